"""Play mode."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from studio.base.text import as_sentence, tr, tr_count
from studio.board.grid import Cell
from studio.flood.board import HOLE
from studio.flood.coach import options
from studio.flood.ui.common import board_details, color_swatches, moves_text
from studio.flood.ui.limit_box import LimitBox
from studio.flood.ui.models.coach import Coach
from studio.flood.ui.models.game import Game, record_on
from studio.flood.ui.models.par import LivePar
from studio.flood.ui.models.search import SearchSession
from studio.flood.ui.spread import Spread
from studio.ui.board_view import Pointer
from studio.ui.models.document import Document, Mode
from studio.ui.models.settings import SHOW_PAR
from studio.ui.page import Page, Shell
from studio.ui.par_words import par_text
from studio.ui.widgets.controls import Text, Tone, action_button, row
from studio.ui.widgets.panel import Figures, Headline
from studio.ui.widgets.swatches import SwatchList


class GamePage(Page):
    """A subclass lays out the panel, then calls `show_game`."""

    manual = "solving#Play"
    restart_key = "F2"

    def __init__(self, shell: Shell, document: Document) -> None:
        super().__init__(shell, document)
        self.game, self.coach = document.session(Game), document.session(Coach)
        self._par = document.session(LivePar)
        self.undoable = self.game
        self._spread = Spread(self)
        self._hovered = HOLE
        self.colors = SwatchList(tr("Colors to play"), side=48, notes=True)
        self.colors.chosen.connect(self.game.play)
        self.colors.hovered.connect(self._hover)
        self.under.addWidget(self.colors)
        self._headline = Headline()
        self._outcome, self.figures = Text(), Figures()
        self.standing = self._headline, self._outcome
        self.restart = self.command(tr("Restart"), lambda: self.game.go_to(0), self.restart_key)
        self.review = self.command(
            tr("Review"),
            lambda: self.document.show(Mode.PLAY, "review"),
            self._letter("R"),
            tip=tr("Shows which of your moves lost ground."),
        )
        self._par.find()
        self.game.update_record()
        self.coach.changed.connect(self._take_advice)
        self._par.changed.connect(self._take_par)

    def board_words(self) -> str:
        return board_details(self.game.board)

    def prompt(self) -> str:
        return tr("Click a cell or a color, or press its key, to flood from the ring.")

    def par_badge(self) -> str:
        result = self.document.level.result
        return par_text(result) if result else ""

    def limit_figures(self) -> dict[str, object]:
        game = self.game
        return {} if game.limit is None else {tr("Moves left"): max(game.limit - game.played, 0)}

    def board_pressed(self, pointer: Pointer) -> None:
        if pointer.button == Qt.MouseButton.LeftButton:
            self._play_cell(pointer.cell)

    def board_moved(self, pointer: Pointer) -> None:
        self._hover(self._color_at(pointer.cell))

    def board_left(self) -> None:
        self._hover(HOLE)

    def board_cursor_moved(self, cell: Cell, modifiers: Qt.KeyboardModifier) -> None:
        self._hover(self._color_at(cell))

    def take_key(self, event: QKeyEvent) -> bool:
        if (color := self.colors.index_of_key(event.text())) is not None:
            self.game.play(color)
        elif event.key() in (Qt.Key.Key_Space, Qt.Key.Key_Return) and self.view.hasFocus():
            self._play_cell(self.view.cursor_cell)
        else:
            return False
        return True

    def setting_changed(self, setting: object) -> None:
        self.show_game()

    def _letter(self, key: str) -> str:
        """A command's key, which gives way to a color of the same name."""
        return f"Alt+Shift+{key}" if {key, key.lower()} & set(self.game.board.symbols) else key

    def add_help_section(self) -> None:
        self._hint = self.command(
            tr("Hint"),
            self.coach.ask_hint,
            self._letter("H"),
            tip=tr("A game with help earns no star."),
        )
        self._costs = self.command(
            tr("Color costs"),
            lambda: self.coach.show_costs(not self.coach.shows_costs),
            self._letter("C"),
            tip=tr("Shows how many moves each color would add to the best total."),
        )
        self._costs.setCheckable(True)
        self._solve = self.command(tr("Solve from here"), self._solve_from_here, "Shift+F5")
        self._advice = Text()
        self.panel.section(
            tr("Help"),
            row(action_button(self._hint), action_button(self._costs)),
            action_button(self._solve),
            self._advice,
        )

    def _color_at(self, cell: Cell | None) -> int:
        return HOLE if cell is None else int(self.game.state.current.cells[cell])

    def _play_cell(self, cell: Cell | None) -> None:
        self.game.play(self._color_at(cell))

    def _hover(self, color: int) -> None:
        if color != self._hovered:
            self._hovered = color
            self._show_board()

    def _solve_from_here(self) -> None:
        self.document.session(SearchSession).start(self.game.state.moves)
        self.document.show(Mode.REPLAY)

    def _take_advice(self) -> None:
        if self.coach.hint or self.coach.costs:
            self.game.note_help()
        self.show_game()

    def _take_par(self) -> None:
        self.game.update_record()
        self.show_game()

    def _show_board(self) -> None:
        game, hint = self.game, self.coach.hint
        gain = game.state.gain(self._hovered)
        status = self.prompt()
        if gain.any() and not game.over:
            status = tr_count(
                "Color {symbol} floods {n} more cell.",
                "Color {symbol} floods {n} more cells.",
                int(gain.sum()),
                symbol=game.board.symbols[self._hovered],
            )
        elif hint is not None:
            gain = game.state.gain(hint.color)
        self._spread.show(game.state, None if game.over else gain)
        self.set_status(status, self.board_words())

    def show_game(self) -> None:
        game, coach = self.game, self.coach
        self._show_board()
        self._show_colors()
        self._headline.text.say(moves_text(game.played))
        self._headline.badge.say(self.par_badge() if self.settings.get(SHOW_PAR) else "")
        self._outcome.say(*self._describe_outcome())
        flooded, solid = game.state.flooded.sum(), np.count_nonzero(game.board.cells != HOLE)
        figures: dict[str, object] = {
            tr("Cells flooded"): tr("{part} of {whole}").format(
                part=f"{flooded:,}", whole=f"{solid:,}"
            )
        }
        self.figures.show_values(figures | self.limit_figures())
        solvable = not self._par.error
        self.restart.setEnabled(game.played > 0)
        self.review.setEnabled(game.played > 0 and solvable)
        for action in self._hint, self._costs, self._solve:
            action.setEnabled(solvable and not game.state.solved)
        self._costs.setChecked(coach.shows_costs)
        thinking = tr("Looking for the best move…") if coach.hinter.busy else ""
        self._advice.say(coach.hint.sentence if coach.hint else thinking)

    def _show_colors(self) -> None:
        state, coach = self.game.state, self.coach
        useful = [] if self.game.over else options(state)
        swatches = color_swatches(state.board)
        for color, swatch in enumerate(swatches):
            cost = coach.costs.get(color)
            note = "" if cost is None else f"+{cost.least}" if cost.proven else "?"
            name = f"{swatch.name} {note}".strip()
            swatches[color] = replace(swatch, note=note, name=name, dim=color not in useful)
        self.colors.show_swatches(swatches)
        self.colors.ring(coach.hint.color if coach.hint else -1)

    def _describe_outcome(self) -> tuple[str, Tone]:
        game, result = self.game, self.document.level.result
        if self._par.error:
            return as_sentence(self._par.error), "bad"
        if game.state.solved and not game.won:
            return tr("Flooded, but over the limit."), "bad"
        if not game.won:
            return tr("Out of moves. Undo, or restart.") if game.over else "", "bad"
        if result is None or not result.optimal:
            return tr("Flooded!"), "good"
        over = game.played - len(result.moves)
        if over == 0:
            record = record_on(self.document.profile.progress, game.board)
            if record and record.par:
                return "★ " + tr("Flooded in par! No shorter solution exists."), "good"
            return tr("Flooded in par, with help. In 24 hours you can try for the star."), "good"
        if not self.settings.get(SHOW_PAR):
            return tr("Flooded! A shorter solution exists."), "good"
        return tr_count("Flooded, {n} move over par.", "Flooded, {n} moves over par.", over), "good"


class PlayPage(GamePage):
    """A board that was painted or loaded."""

    def __init__(self, shell: Shell, document: Document) -> None:
        super().__init__(shell, document)
        self._limit = LimitBox(self.view)
        self._limit.chosen.connect(self.game.set_limit)
        onward = self.next_level_command(lambda: self.game.won, self._letter("N"))
        self.panel.section(
            tr("Game"),
            *self.standing,
            action_button(onward, "primary"),
            self.figures,
            self._limit,
            row(action_button(self.restart), action_button(self.review)),
        )
        self.add_help_section()
        self.show_game()

    def limit_figures(self) -> dict[str, object]:
        record = record_on(self.document.profile.progress, self.game.board)
        return super().limit_figures() | ({tr("Your best"): record.moves} if record else {})

    def show_game(self) -> None:
        super().show_game()
        self._limit.show_limit(self.game.limit, self.document.level.result)
