"""Play mode on a tab that deals one game after another."""

from dataclasses import dataclass

from studio.base.text import tr, tr_count
from studio.flood.board import MAX_COLORS
from studio.flood.dealing import NAMES, Preset
from studio.flood.ui.models.game import Game
from studio.flood.ui.models.keeper import GameKeeper
from studio.flood.ui.models.series import CUSTOM_LEVEL, SLACK, FloodSeries, stored_preset
from studio.flood.ui.play import GamePage
from studio.flood.ui.statistics import show_statistics, wins_text
from studio.ui.dealing import GameBox, PresetBox, ask_custom_level
from studio.ui.models.document import Document
from studio.ui.models.settings import SHOW_PAR
from studio.ui.page import Shell
from studio.ui.statistics import streak_text
from studio.ui.widgets.controls import action_button, number_box, row
from studio.ui.widgets.panel import PENDING, Figures

_SLACKS = [slack for slack, _ in SLACK.choices]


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
        self._presets = PresetBox(NAMES, tr("Starts a new game"))
        self._presets.chosen.connect(self._play_preset)
        self._presets.show_preset(series.deal.preset)
        self._slack = GameBox(tr("Spare moves"), tr("A game under way stays as it was dealt."))
        for slack in _SLACKS:
            self._slack.addItem(tr_count("{n} move to spare", "{n} moves to spare", slack))
        self._slack.setCurrentIndex(_SLACKS.index(self.settings.get(SLACK)))
        self._slack.activated.connect(self._choose_slack)
        new = self.command(tr("New game"), series.new_game, "F2")
        self._back = self.command(tr("Back to the game that you left"), series.go_back, "Shift+F2")
        self._new, self._onward = action_button(new), action_button(new, "primary")
        self.panel.section("", self._presets, self._slack)
        self.panel.section(
            "",
            *self.standing,
            self.figures,
            row(self._new, self._onward, *map(action_button, (self.restart, self.review))),
            row(action_button(self._back, "link"), None),
        )
        self.add_help_section()
        self._records = Figures()
        statistics = self.command(
            tr("Statistics…"), lambda: show_statistics(shell, series.deal.preset), "F4"
        )
        link = row(action_button(statistics, "link"), None)
        self.panel.section(tr("Records"), self._records, link)
        self._keeper.changed.connect(self.show_game)
        series.counted.connect(self.show_game)
        self.watch_series(series)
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
        self._back.setVisible(self._series.left is not None)
        self._records.show_values(
            {tr("Wins"): wins_text(records), tr("Wins in a row"): streak_text(records.streak)}
        )

    def _choose_slack(self, index: int) -> None:
        self.settings.set(SLACK, _SLACKS[index])
        self._keeper.follow()
        if self._keeper.entry.slack != _SLACKS[index]:
            self.shell.confirm(tr("A game under way stays as it was dealt."))
        self.view.setFocus()

    def _play_preset(self, preset: Preset | None) -> None:
        preset = preset or self._ask_custom()
        if preset is None:
            self._presets.show_preset(self._series.deal.preset)
        else:
            self._series.new_game(preset)

    def _ask_custom(self) -> Preset | None:
        last = stored_preset(self.settings, CUSTOM_LEVEL)
        colors = number_box(tr("Colors"), 2, MAX_COLORS, last.colors)
        remark = tr(
            "Where par cannot be proven in seconds, the limit rests on the best solution found."
        )
        chosen = ask_custom_level(self.shell, CUSTOM_LEVEL, last[:2], 2, colors, lambda *_: remark)
        return Preset(chosen[0], chosen[1], chosen[2]) if chosen else None
