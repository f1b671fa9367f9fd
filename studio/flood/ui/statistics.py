"""Flood-it's columns and figures in the statistics."""

from statistics import fmean

from PySide6.QtWidgets import QWidget

from studio.base.records import Records
from studio.base.text import tr
from studio.flood.dealing import NAMES, Preset
from studio.flood.game_log import Entry, GameLog
from studio.flood.ui.models.series import LEVEL, statistics_of, stored_preset
from studio.ui.page import Shell
from studio.ui.statistics import Column, StatisticsDialog, rank
from studio.ui.widgets.controls import Text, row
from studio.ui.widgets.panel import NO_VALUE, figure


def show_statistics(shell: Shell, preset: Preset | None = None) -> None:
    first = preset or stored_preset(shell.profile.settings, LEVEL)
    dialog = FloodStatistics(shell.area.window(), statistics_of(shell.profile), first)
    dialog.run(shell, "flood-it.csv")


def wins_text(records: Records[Entry]) -> str:
    wins = tr("{part} of {whole}").format(part=records.wins, whole=records.games)
    return wins if records.games else NO_VALUE


class FloodStatistics(StatisticsDialog[Entry, Preset]):
    def __init__(self, parent: QWidget, log: GameLog, first: Preset) -> None:
        columns: list[Column[Entry]] = [
            Column(tr("Moves"), lambda e: str(e.moves), lambda e: (*rank(e), e.moves)),
            Column(tr("Limit"), lambda e: figure(e.limit, "d"), lambda e: (e.limit or 0,)),
            Column(tr("Par"), lambda e: figure(e.par, "d"), lambda e: (e.par or 0,)),
            Column(
                tr("Over par"),
                lambda e: figure(e.over_par, "d"),
                lambda e: (e.over_par is None, e.aided, e.over_par or 0),
            ),
        ]
        note = tr(
            "A game counts from its first move, and its first ending decides it. Leaving it "
            "unfinished is no win. Undo, a restart, hints, color costs or a look at the solution "
            "make it aided: it can still be won, but it ends a streak."
        )
        super().__init__(parent, log, columns, note)
        self.setWindowTitle(tr("Flood-it statistics"))
        self.resize(760, 560)
        self._presets = list(dict.fromkeys([*NAMES, first, *log.presets()]))
        self.preset.addItems([preset.name for preset in self._presets])
        self.preset.setCurrentIndex(self._presets.index(first))
        self.preset.currentIndexChanged.connect(self.load)
        self._size = Text("", "muted", False)
        self.choices.addWidget(self._size, 1)
        sections = self.section(tr("All games")), self.section(tr("Without aid"))
        self.top.setLayout(row(*sections, spacing=48))
        self.load()

    def category(self) -> Preset:
        return self._presets[self.preset.currentIndex()]

    def load(self) -> None:
        self._size.say(self.category().size if self.category() in NAMES else "")
        super().load()

    def figures(self, records: Records[Entry]) -> list[dict[str, object]]:
        games, overs = records.games, records.costs
        return [
            {
                tr("Games"): games,
                tr("Wins"): records.wins,
                tr("Win rate"): figure(records.wins / games if games else None, ".0%"),
                tr("Games won without aid"): len(records.unaided),
            },
            {
                tr("Games won in par"): overs.count(0),
                tr("Mean moves over par"): figure(fmean(overs) if overs else None, ".1f"),
                tr("Wins in a row"): records.streak.now,
                tr("Longest streak"): records.streak.longest,
            },
        ]
