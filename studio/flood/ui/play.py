"""Play mode, for both kinds of Flood-it."""

from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from studio.base.text import as_sentence, tr, tr_count
from studio.board.grid import Cell
from studio.flood.board import HOLE, color_of
from studio.flood.rules import regions_of
from studio.flood.ui.common import (
    ColorText,
    LimitBox,
    board_details,
    chip,
    color_swatches,
    gain_text,
    noted,
)
from studio.flood.ui.models.game import Coach, Game, record_on
from studio.flood.ui.models.search import SearchSession, flood_puzzle
from studio.flood.ui.scene import pins_of
from studio.flood.ui.spread import Spread
from studio.ui.board_view import Pointer
from studio.ui.models.document import Document, Mode
from studio.ui.models.par import ParSearch, bounds_figure, par_text
from studio.ui.models.settings import SHOW_PAR
from studio.ui.page import Page, Shell
from studio.ui.widgets.controls import Tone, action_button, row
from studio.ui.widgets.panel import Figures, Headline
from studio.ui.widgets.swatches import SwatchList

_COSTS = {False: "+0", True: "+1", None: "?"}


class GamePage(Page):
    """A subclass lays out the panel, then calls `show_game`.

    On a board with a start, a color is a move. With none, the player takes it up and picks an area.
    """

    manual = "solving#Play"
    restart_key = "F2"

    def __init__(self, shell: Shell, document: Document) -> None:
        super().__init__(shell, document)
        self.game = game = document.session(Game)
        self.coach, self._par = document.session(Coach), document.session(ParSearch)
        self.undoable = game
        self._spread = Spread(self)
        self._anywhere = game.board.start is None
        # The cell under the pointer, or the color.
        self._pointed: Cell | int | None = None
        self.colors = SwatchList(tr("Colors to play"), side=48, notes=not self._anywhere)
        self.colors.chosen.connect(self._choose_color)
        self.colors.hovered.connect(lambda color: self._point(None if color < 0 else color))
        self.under.addWidget(self.colors)
        self._headline, self._outcome, self.figures = Headline(), ColorText(), Figures()
        self.standing = self._headline, self._outcome
        self.restart = self.command(
            tr("Restart"), lambda: game.go_to(0), self.restart_key, visible=lambda: game.played
        )
        self.review = self.way_to(
            tr("Review"),
            Mode.PLAY,
            "review",
            self._letter("R"),
            tip=tr("Shows which of your moves lost ground."),
            visible=lambda: game.played and not self._par.error,
        )
        self._par.find()
        game.update_record()
        self.coach.changed.connect(self._take_advice)
        self._par.changed.connect(self._take_par)
        self.settings.changed.connect(self.show_game)

    def board_words(self) -> str:
        return board_details(self.game.board)

    def prompt(self) -> str:
        if self.game.over:
            return ""
        if self._anywhere:
            return tr("Choose a color, then click an area to give it that color.")
        return tr("Click a cell or a color, or press its key, to flood from the ring.")

    def par_badge(self) -> str:
        result = self.document.level.result
        return par_text(result) if result else ""

    def limit_figures(self) -> dict[str, object]:
        game = self.game
        return {} if game.limit is None else {tr("Moves left"): max(game.limit - game.played, 0)}

    def board_pressed(self, pointer: Pointer) -> None:
        if pointer.button == Qt.MouseButton.LeftButton:
            self._play(pointer.cell)
        elif self._anywhere and pointer.cell and self.game.board.solid[pointer.cell]:
            self._choose_color(int(self.game.state.current.cells[pointer.cell]))

    def board_moved(self, pointer: Pointer) -> None:
        self._point(pointer.cell)

    def board_left(self) -> None:
        self._point(None)

    def board_cursor_moved(self, cell: Cell, modifiers: Qt.KeyboardModifier) -> None:
        self._point(cell)

    def take_key(self, event: QKeyEvent) -> bool:
        if (color := self.colors.index_of_key(event.text())) is not None:
            self._choose_color(color)
        elif event.key() in (Qt.Key.Key_Space, Qt.Key.Key_Return) and self.view.hasFocus():
            self._play(self.view.cursor_cell)
        else:
            return False
        return True

    def add_help_section(self) -> None:
        def can_help() -> bool:
            return not (self._par.error or self.game.over)

        coach, self._advice = self.coach, ColorText()
        tip = tr("A game with help earns no star.")
        hint = self.command(
            tr("Hint"), coach.ask_hint, self._letter("H"), tip=tip, visible=can_help
        )
        costs = self.command(
            tr("Color costs"),
            lambda: coach.show_costs(not coach.shows_costs),
            self._letter("C"),
            tip=tr("Shows how many moves each color would add to the best total."),
            visible=lambda: can_help() and not self._anywhere,
            checked=lambda: coach.shows_costs,
        )
        solve = self.command(
            tr("Solve from here"), self._solve_from_here, "Shift+F5", visible=can_help
        )
        buttons = row(action_button(hint), action_button(costs)), action_button(solve)
        section = self.panel.section(tr("Help"), *buttons, self._advice)
        hint.visibleChanged.connect(lambda: section.setVisible(hint.isVisible()))

    def show_game(self) -> None:
        game = self.game
        self._show_board()
        self._show_colors()
        self._headline.text.say(self.document.level.kind.moves_text(game.played))
        self._headline.badge.say(self.par_badge() if self.settings.get(SHOW_PAR) else "")
        self._outcome.tell(game.board, *self._describe_outcome())
        self.figures.show_values(self._progress_figure() | self.limit_figures())
        self._advice.tell(game.board, self._describe_hint())

    def _letter(self, key: str) -> str:
        """Returns a command's key, which gives way to a color of the same name."""
        return f"Alt+Shift+{key}" if {key, key.lower()} & set(self.game.board.symbols) else key

    def _move_at(self, place: Cell | int | None) -> int | None:
        """Returns the move that a click on a cell or a color would make."""
        board = self.game.state.current
        if not isinstance(place, tuple):
            return None if self._anywhere else place
        color = self.game.ink if self._anywhere else int(board.cells[place])
        return board.move_at(place, color) if board.solid[place] else None

    def _play(self, place: Cell | int | None) -> None:
        if (move := self._move_at(place)) is not None:
            self.game.play(move)

    def _choose_color(self, color: int) -> None:
        self.game.ink = color
        if self._anywhere:
            self.show_game()
        self._play(color)

    def _point(self, place: Cell | int | None) -> None:
        before, self._pointed = self._move_at(self._pointed), place
        if self._move_at(place) != before:
            self._show_board()

    def _solve_from_here(self) -> None:
        self.document.session(SearchSession).start(self.game.state.moves)
        self.document.show(Mode.REPLAY)

    def _take_advice(self) -> None:
        if hint := self.coach.hinter.value:
            self.game.ink = color_of(hint.move)
        if hint or self.coach.costs:
            self.game.note_help()
        self.show_game()

    def _take_par(self) -> None:
        self.game.update_record()
        self.show_game()

    def _show_board(self) -> None:
        state, hint, status = self.game.state, self.coach.hinter.value, self.prompt()
        move = None if self.game.over else self._move_at(self._pointed)
        gain = None if move is None else state.gain(move)
        # A hinted area must stay marked while the pointer travels to it.
        if hint and (self._anywhere or gain is None or not gain.any()):
            gain = state.gain(hint.move)
        elif move is not None and gain is not None and gain.any():
            status = tr("This move gains {gain}.").format(gain=gain_text(state, move))
        pins = pins_of(state.board, hint.move if hint else None)
        self._spread.show(state, gain, pins=pins, stars=self.game.stars or None)
        self.set_status(status, self.board_words())

    def _show_colors(self) -> None:
        game, coach = self.game, self.coach
        swatches = color_swatches(game.board)
        useful = range(len(swatches)) if self._anywhere else game.state.options()
        for color, swatch in enumerate(swatches):
            note = _COSTS[coach.costs[color]] if color in coach.costs else ""
            swatches[color] = replace(noted(swatch, note), dim=game.over or color not in useful)
        self.colors.show_swatches(swatches)
        in_hand = coach.hinter.value or (self._anywhere and not game.over)
        self.colors.ring(game.ink if in_hand else -1)

    def _progress_figure(self) -> dict[str, object]:
        state = self.game.state
        if self._anywhere or state.outlined is None:
            return {tr("Areas left"): sum(c != HOLE for c in regions_of(state.current).colors)}
        part, whole = f"{state.outlined.sum():,}", f"{state.board.solid.sum():,}"
        return {tr("Cells flooded"): tr("{part} of {whole}").format(part=part, whole=whole)}

    def _describe_hint(self) -> str:
        if (hint := self.coach.hinter.value) is None:
            return tr("Looking for the best move…") if self.coach.hinter.busy else ""
        move = tr("Play {color} at the pin.") if self._anywhere else tr("Play {color}.")
        if hint.proven:
            outlook = tr("It keeps the best total: {total}.")
        else:
            outlook = tr(
                "It can finish in {most}, which is not proven best: the best is at least {least}."
            )
        least, most = hint.total
        return f"{move} {outlook}".format(
            color=chip(hint.move), total=bounds_figure(least, most), least=least, most=most
        )

    def _describe_outcome(self) -> tuple[str, Tone]:
        game, result = self.game, self.document.level.result
        if self._par.error:
            return as_sentence(self._par.error), "bad"
        if game.state.solved and not game.won:
            return tr("Flooded, but over the limit."), "bad"
        if game.over and not game.won:
            return tr("Out of moves. Undo, or restart."), "bad"
        if not game.won:
            target, words = game.board.target_color, tr("End in the color {color}.")
            if is_one_color := len(game.state.current.used_colors) == 1:
                words = tr("One color is left, but the board must end in {color}.")
            words = "" if target is None else words.format(color=chip(target))
            return words, "warn" if is_one_color else ""
        if result is None or not result.optimal:
            words = tr("Flooded!")
        elif game.stars == 3:
            words = tr("Flooded in par! No shorter solution exists.")
        elif not (over := game.played - len(result.moves)):
            words = tr("Flooded in par, with help. In 24 hours you can try for the third star.")
        elif self.settings.get(SHOW_PAR):
            words = tr_count("Flooded, {n} move over par.", "Flooded, {n} moves over par.", over)
        else:
            words = tr("Flooded! A shorter solution exists.")
        return words, "good"


class PlayPage(GamePage):
    """A board that was painted or loaded."""

    def __init__(self, shell: Shell, document: Document) -> None:
        super().__init__(shell, document)
        self._limit = LimitBox(self.view)
        self._limit.chosen.connect(self.game.set_limit)
        onward = self.next_level_command(lambda: self.game.won, self._letter("N"))
        self.panel.section(
            tr("Game"), *self.standing, action_button(onward, "primary"), self.figures, self._limit
        )
        self.add_help_section()
        self.panel.section("", row(action_button(self.restart), action_button(self.review)))
        self.show_game()

    def limit_figures(self) -> dict[str, object]:
        record = record_on(self.document.profile.progress, self.game.board)
        return super().limit_figures() | ({tr("Your best"): record.moves} if record else {})

    def show_game(self) -> None:
        super().show_game()
        own = self.game.limit != flood_puzzle(self.document).limit
        remark = tr("This is only for your game. Save keeps the limit set in Design.") * own
        self._limit.show_limit(self.game.limit, self.document.level.result, remark)
