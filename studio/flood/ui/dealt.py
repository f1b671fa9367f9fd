"""Play mode on a tab that deals one game after another, and the statistics of those games."""

from dataclasses import dataclass
from statistics import fmean
from typing import cast

from PySide6.QtWidgets import QSizePolicy, QWidget

from studio.base.records import Records
from studio.base.text import tr, tr_count
from studio.board.geometry import SQUARES
from studio.board.tilings import TILINGS
from studio.flood.board import MAX_COLORS
from studio.flood.dealing import Entry, GameLog, Preset, named_presets
from studio.flood.kind import FLOOD
from studio.flood.ui.models.game import Game
from studio.flood.ui.models.series import (
    SLACKS,
    FloodSeries,
    GameKeeper,
    level_setting,
    slack_setting,
    statistics_of,
    stored_preset,
)
from studio.flood.ui.play import GamePage
from studio.ui.dealing import GameBox, add_result_command, ask_custom_level
from studio.ui.models.document import Document
from studio.ui.models.settings import SHOW_PAR
from studio.ui.page import Shell
from studio.ui.statistics import Column, StatisticsDialog, rank, streak_text
from studio.ui.widgets.controls import Text, action_button, number_box, row
from studio.ui.widgets.panel import NO_VALUE, PENDING, Figures, figure
from studio.ui.widgets.tiling_chooser import TilingChooser


@dataclass
class _Steps:
    """Before the first move, Undo takes back the deal."""

    game: Game
    series: FloodSeries

    def canUndo(self) -> bool:
        return self.game.canUndo() if self.game.history else self.series.left is not None

    def canRedo(self) -> bool:
        return self.game.canRedo()

    def undo(self) -> None:
        (self.game.undo if self.game.history else self.series.go_back)()

    def redo(self) -> None:
        self.game.redo()


class DealtPage(GamePage):
    """Play mode for dealt games, with the choice of level and the player's records."""

    manual = "solving#Dealt games"
    restart_key = "F3"

    def __init__(self, shell: Shell, document: Document, series: FloodSeries) -> None:
        self._series, self._keeper = series, document.session(GameKeeper)
        super().__init__(shell, document)
        self.undoable = _Steps(self.game, series)
        preset = series.deal.preset
        self._tilings = TilingChooser(TILINGS[preset.tiling], side=26)
        self._tilings.changed.connect(self._play_tiling)
        self._presets = GameBox(tr("Level"), tr("Starts a new game"), self._play_preset)
        self._presets.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._show_presets()
        tip = tr("A game under way stays as it was dealt.")
        self._slack = GameBox(tr("Spare moves"), tip, self._choose_slack).offer(
            {n: tr_count("{n} move to spare", "{n} moves to spare", n) for n in SLACKS},
            self.settings.get(slack_setting(preset.kind)),
        )
        new = self.command(tr("New game"), series.new_game, "F2")
        back = self.command(
            tr("Back to the game that you left"),
            series.go_back,
            "Shift+F2",
            visible=lambda: series.left,
        )
        result = add_result_command(self, self._result_words, lambda: self._keeper.entry.finished)
        self._new, self._onward = action_button(new), action_button(new, "primary")
        self.panel.section("", self._tilings, self._presets, self._slack)
        self.panel.section(
            "",
            *self.standing,
            self.figures,
            row(self._new, self._onward, *map(action_button, (self.restart, self.review))),
            row(action_button(back, "link"), action_button(result, "link"), None),
        )
        self.add_help_section()
        self._records = Figures()
        statistics = self.command(
            tr("Statistics…"), lambda: show_statistics(shell, preset.game, preset), "F4"
        )
        link = row(action_button(statistics, "link"), None)
        self.panel.section(tr("Records"), self._records, link)
        self._keeper.changed.connect(self.show_game)
        series.counted.connect(self.show_game)
        self.show_game()

    def board_words(self) -> str:
        preset, seed = self._series.deal
        return f"{seed} · {preset.size}" if preset.daily else preset.size

    def prompt(self) -> str:
        return tr("F2 deals the next board.") if self.game.over else super().prompt()

    def par_badge(self) -> str:
        result = self.document.level.result
        if result is None or result.optimal:
            return super().par_badge()
        return tr("Best found {moves}").format(moves=len(result.moves))

    def limit_figures(self) -> dict[str, object]:
        entry = self._keeper.entry
        if entry.limit is None:
            return {tr("Move limit"): tr("being worked out…"), tr("Moves left"): PENDING}
        text = "{limit}"
        if self.settings.get(SHOW_PAR):
            text = tr("{limit} (best found + {slack})")
            text = tr("{limit} (par + {slack})") if entry.best == entry.par else text
        limit = text.format(limit=entry.limit, slack=entry.slack)
        return {tr("Move limit"): limit, **super().limit_figures()}

    def show_game(self) -> None:
        super().show_game()
        records, over = self._series.records, self.game.over
        self._new.setVisible(not over)
        self._onward.setVisible(over)
        wins = tr("{part} of {whole}").format(part=records.wins, whole=records.games)
        wins, streak = wins if records.games else NO_VALUE, streak_text(records.streak)
        self._records.show_values({tr("Wins"): wins, tr("Wins in a row"): streak})

    def _result_words(self) -> tuple[list[str], bool]:
        entry, (preset, seed) = self._keeper.entry, self._series.deal
        moves = preset.kind.moves_text(entry.moves)
        outcome = tr("Won in {moves}") if entry.won else tr("Lost after {moves}")
        level = [preset.name, seed if preset.daily else TILINGS[preset.tiling].title()]
        par = [tr("Par {moves}").format(moves=entry.par)] if entry.par else []
        return [tr(preset.kind.label), *level, outcome.format(moves=moves), *par], entry.aided

    def _show_presets(self) -> None:
        preset = self._series.deal.preset
        levels = [*named_presets(preset.kind, self._tilings.tiling), preset]
        names = {each: each.name for each in levels} | {None: tr("Custom…")}
        self._presets.offer(names, preset, {each: each.size for each in levels})

    def _choose_slack(self, slack: int) -> None:
        self.settings.set(slack_setting(self._series.deal.preset.kind), slack)
        self._keeper.follow()
        if self._keeper.entry.slack != slack:
            self.shell.confirm(tr("A game under way stays as it was dealt."))
        self.view.setFocus()

    def _play_tiling(self) -> None:
        """Deals the same named size on the chosen tiling, or as many cells."""
        preset, tiling = self._series.deal.preset, self._tilings.tiling
        names = (named_presets(preset.kind, each) for each in (TILINGS[preset.tiling], tiling))
        twin = dict(zip(*names, strict=True)).get(preset)
        self._series.new_game(twin if twin and not twin.daily else preset.on(tiling))

    def _play_preset(self, preset: Preset | None) -> None:
        preset = preset or self._ask_custom()
        if preset is None:
            self._show_presets()
        else:
            self._series.new_game(preset)

    def _ask_custom(self) -> Preset | None:
        preset = self._series.deal.preset
        last = stored_preset(self.settings, preset.game, custom=True)
        colors = number_box(tr("Colors"), 2, MAX_COLORS, last.colors)
        remark = tr(
            "Where par cannot be proven in seconds, the limit rests on the best solution found."
        )
        setting = level_setting(preset.game, custom=True)
        chosen = ask_custom_level(self.shell, setting, last[:2], 2, colors, lambda *_: remark)
        return Preset(chosen[0], chosen[1], chosen[2], False, *preset[4:]) if chosen else None


def show_statistics(shell: Shell, game: str = FLOOD.name, preset: Preset | None = None) -> None:
    first = preset or stored_preset(shell.profile.settings, game)
    dialog = FloodStatistics(shell.area.window(), statistics_of(shell.profile), first)
    dialog.run(shell, "flood-it.csv")


def _long_name(preset: Preset) -> str:
    tiling = TILINGS[preset.tiling]
    return preset.name + f" · {tiling.title()}" * (tiling is not SQUARES)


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
        self.setWindowTitle(tr("{game} statistics").format(game=tr(first.kind.label)))
        self.resize(760, 560)
        played = [preset for preset in log.presets() if preset.game == first.game]
        named = named_presets(first.kind, TILINGS[first.tiling])
        self.preset.offer({each: _long_name(each) for each in (*named, first, *played)}, first)
        self._size = Text("", "muted", False)
        self.choices.addWidget(self._size, 1)
        sections = self.section(tr("All games")), self.section(tr("Without aid"))
        self.top.setLayout(row(*sections, spacing=48))
        self.load()

    def category(self) -> Preset:
        return cast(Preset, self.preset.value)

    def load(self) -> None:
        preset = self.category()
        self._size.say("" if preset.name == preset.size else preset.size)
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
