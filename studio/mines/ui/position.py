"""Design mode for a position: paint or type numbers, and see what follows from them."""

from collections import deque
from collections.abc import Mapping
from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QKeyEvent, QValidator
from PySide6.QtWidgets import QSpinBox

from studio.base.text import tr, tr_count, tr_later
from studio.board import editing
from studio.board.board import Board
from studio.board.grid import MAX_SIDE, Cell, Grid
from studio.mines import faces
from studio.mines.board import COVERED, FLAGGED, HOLE, Position, PositionPuzzle
from studio.mines.logic import assume_total, standard_total
from studio.mines.logic.hints import if_standard
from studio.mines.pencil.uniqueness import as_pencil
from studio.mines.slides import Slide
from studio.mines.ui.design import hole_swatch, tile_swatch
from studio.mines.ui.figures import size_text
from studio.mines.ui.lesson import LessonSection, advice_slide
from studio.mines.ui.models.advisor import Advisor
from studio.mines.ui.page import MinePage
from studio.mines.ui.painting.scene import MineScene
from studio.ui.board_view import Pointer
from studio.ui.design.page import DesignPage
from studio.ui.design.tools import Brush
from studio.ui.models.document import Document
from studio.ui.page import Shell
from studio.ui.painting.scene import Scene
from studio.ui.widgets.controls import Text, action_button, button, named, row
from studio.ui.widgets.panel import Section
from studio.ui.widgets.swatches import Swatch

_KEYS_KEPT = 1000


class Typist:
    """One run of keys. The board grows with it: the first row sets the width while the rows
    below are blank, and a row that is begun past the last is added."""

    def __init__(self, position: Position, caret: Cell) -> None:
        self.position = position
        # It may be just past the end of a row, so that Enter after a full row skips none.
        self._caret = caret
        self._before: deque[tuple[Position, Cell]] = deque(maxlen=_KEYS_KEPT)

    @property
    def row(self) -> int:
        return self._caret[0]

    @property
    def cursor(self) -> Cell:
        """The cell that the next sign goes to, or the nearest that there is."""
        return editing.nearest_cell(self._target() or self._caret, self.position.shape)

    def put(self, value: int) -> bool:
        """Types one cell. Returns False at the end of the last row."""
        if (cell := self._target()) is not None:
            shape = max(self.position.rows, cell[0] + 1), max(self.position.cols, cell[1] + 1)
            self._before.append((self.position, self._caret))
            self.position = _with_cell(editing.resize(self.position, shape, COVERED), cell, value)
            self._caret = cell[0], cell[1] + 1
        return cell is not None

    def next_row(self) -> None:
        if self.row < min(self.position.rows, MAX_SIDE - 1):
            self._before.append((self.position, self._caret))
            self._caret = self.row + 1, 0

    def back(self) -> None:
        """Takes back the last key; with none left, covers the cell before the caret."""
        if self._before:
            self.position, self._caret = self._before.pop()
        elif self._caret != (0, 0):
            row, col = self._caret
            self._caret = (row, col - 1) if col else (row - 1, self.position.cols - 1)
            self.position = _with_cell(self.position, self._caret, COVERED)

    def ended(self) -> Position:
        """Cuts the position off after the last cell typed, or else after the cursor's."""
        carets = [self._caret, *(caret for _, caret in reversed(self._before))][:-1]
        last = next(((row, col - 1) for row, col in carets if col), self.cursor)
        return editing.resize(self.position, (last[0] + 1, last[1] + 1), COVERED)

    def _target(self) -> Cell | None:
        (row, col), position = self._caret, self.position
        widens = row == 0 and col < MAX_SIDE and (position.cells[1:] == COVERED).all()
        if col < position.cols or widens:
            return row, col
        return (row + 1, 0) if row + 1 < position.rows else None


def _with_cell(position: Position, cell: Cell, value: int) -> Position:
    return editing.paint(position, editing.Box(*cell, 1, 1).mask(position.shape), value)


_UNKNOWN = -1


class _TotalBox(QSpinBox):
    """Empty for a total that is not known."""

    def __init__(self) -> None:
        super().__init__(minimum=_UNKNOWN)
        self.setKeyboardTracking(False)
        self.lineEdit().setPlaceholderText("?")
        # Where the arrows begin.
        self.assumed = 0

    def textFromValue(self, value: int) -> str:
        return "" if value == _UNKNOWN else super().textFromValue(value)

    def valueFromText(self, text: str) -> int:
        return super().valueFromText(text) if text else _UNKNOWN

    def validate(self, text: str, place: int) -> tuple[QValidator.State, str, int]:
        return super().validate(text, place) if text else (QValidator.State.Acceptable, "", 0)

    def stepBy(self, steps: int) -> None:
        super().stepBy(self.assumed - _UNKNOWN if self.value() == _UNKNOWN else steps)


class TotalSection(Section):
    # None if the total is not known.
    chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.box = named(_TotalBox(), tr("Mines in all"))
        self.box.valueChanged.connect(lambda n: self.chosen.emit(None if n == _UNKNOWN else n))
        self._question = Text()
        self._offer = button("", lambda: self.chosen.emit(self._standard))
        self._standard: int | None = None
        self.add(row(Text(tr("Mines in all"), "muted"), None, self.box))
        self.add(self._question, self._offer)

    def show_total(self, position: Position) -> None:
        total, assumed = position.total, position.total_assumed
        self.box.assumed = total
        self.box.blockSignals(True)
        # Setting either would wipe out a total that is being typed.
        if (most := max(position.cells.size, total)) != self.box.maximum():
            self.box.setMaximum(most)
        if (shown := _UNKNOWN if assumed else total) != self.box.value():
            self.box.setValue(shown)
        self.box.blockSignals(False)
        question = tr("How many mines are there, with the flagged ones?")
        self._question.say(question if assumed else "", "warn")
        self._standard = standard = standard_total(position)
        self._offer.setText(
            tr_count("{n} mine, the standard", "{n} mines, the standard", standard or 0)
        )
        self._offer.setVisible(assumed and standard is not None)


# Besides the inks' own keys: the usual signs, and those that a number pad has.
_SIGNS = dict.fromkeys(".,?#XU-_", COVERED) | dict.fromkeys("F*!P", FLAGGED)
_TYPING = tr_later(
    "Type a number, . or F. Enter: next row. Backspace: back. Ctrl+Enter: the board ends here."
)
_PAINTING = tr_later(
    "Paint, or type row by row: a number, . for covered, F for a flag. The board grows as you type."
)
_HINT = "H"
_COMMANDS = Qt.KeyboardModifier.ControlModifier, Qt.KeyboardModifier.AltModifier
_KEYS: dict[int, str] = {
    Qt.Key.Key_Return: "\n",
    Qt.Key.Key_Enter: "\n",
    Qt.Key.Key_Backspace: "\b",
}


def position_inks(position: Position) -> dict[int, Swatch]:
    """Lists what a cell can show. The keys of 10 to 12 are A to C."""
    numbers = *range(1, position.geometry.touching.most + 1), 0
    inks = {n: tile_swatch(f"{n:X}", n, tr("Open cell")) for n in numbers}
    inks[COVERED] = tile_swatch(".", faces.RAISED, tr("Covered"))
    return inks | {FLAGGED: tile_swatch("F", faces.FLAG_FACE, tr("Flag"))}


class PositionPage(MinePage, DesignPage):
    manual = "mines-records#Typing a position"
    blank = COVERED
    right_ink = COVERED
    own_keys = (*_SIGNS, _HINT)

    def __init__(self, shell: Shell, document: Document) -> None:
        super().__init__(shell, document)
        self.advisor = Advisor(self, checks=True)
        self.advisor.changed.connect(self._follow_advice)
        self._typist: Typist | None = None
        # The row whose keys the last undo step holds.
        self._row_in_step: int | None = None
        self._total = TotalSection()
        self._total.chosen.connect(self._set_total)
        self.total = self._total.box
        self.board_section.add(self._total)
        menu, enter = self.board_menu, ["Ctrl+Return", "Ctrl+Enter"]
        self.command(tr("End the board here"), self._end_board, enter, menu=menu)
        self.command(tr("Turn into a pencil puzzle"), self._turn_into_pencil, menu=menu)
        self._lesson = LessonSection(self, self.advisor.ask_hint)
        self._hint = Section()
        chances = self.add_chances_command("Shift+C")
        self._hint.add(row(action_button(self._lesson.hint), action_button(chances)))
        self._note = Text(tr("Flags are not trusted: they count as covered cells."), "muted")
        self.panel.section(tr("Analysis"), self._hint, self._lesson, self._note)
        self.begin()

    def inks(self) -> Mapping[int, Swatch]:
        return position_inks(self._position) | {HOLE: hole_swatch("/")}

    def scene_of(self, board: Board) -> Scene:
        assert isinstance(board, Position)
        tiles, advisor = faces.position_tiles(board), self.advisor
        if advisor.position != board:
            return MineScene.of(board, tiles)
        return MineScene.of(board, advisor.decorate(tiles), advisor.slide or _if_standard(advisor))

    def random_cells(self, board: Board, rng: np.random.Generator) -> Grid:
        """Shows a third of the numbers of a random board with this many mines."""
        assert isinstance(board, Position)
        mines = (rng.permutation(board.cells.size) < board.total).reshape(board.shape) & board.solid
        shown = ~mines & (rng.random(board.shape) < 1 / 3)
        return np.where(shown, board.geometry.touching.count(mines), np.int8(COVERED))

    def board_edited(self) -> None:
        if self.advisor.position != self._position:
            # The last analysis must not linger, or it would bring back the total before.
            self.advisor.follow(None)
            self.advisor.follow(self._position)
        if self._typist is not None and self._typist.position != self._position:
            self._typist = None
        self._follow_advice()

    def event(self, event: QEvent) -> bool:
        """Keeps what is typed from setting off a shortcut."""
        if (
            isinstance(event, QKeyEvent)
            and event.type() == QEvent.Type.ShortcutOverride
            and self._typed(event)
        ):
            event.accept()
            return True
        return super().event(event)

    def take_key(self, event: QKeyEvent) -> bool:
        if not (text := self._typed(event)):
            if event.key() == Qt.Key.Key_Escape:
                self._typist = None
            return super().take_key(event)
        self.finish_stroke()
        typist = self._typing()
        if text in (signs := self._signs):
            self.editor.ink = signs[text]
            if not typist.put(signs[text]):
                self.shell.tell(tr("The last row is full. Enter adds another."), "warn")
        elif text == "\n":
            typist.next_row()
        elif text == "\b":
            typist.back()
        elif text != " ":
            warning = tr("{key} was not typed: use a number, . or F. Esc ends the typing.")
            self.shell.tell(warning.format(key=f'"{event.text()}"'), "warn")
        if typist.position != self._position:
            self.document.edit_board(typist.position, tr("Typing"), typist.row == self._row_in_step)
            self._row_in_step = typist.row
        self.view.show_cursor()
        self.view.move_cursor(typist.cursor)
        self.view.pointed.emit(typist.cursor)
        self.redraw()
        return True

    def board_pressed(self, pointer: Pointer) -> None:
        self._typist = None
        super().board_pressed(pointer)

    def board_cursor_moved(self, cell: Cell, modifiers: Qt.KeyboardModifier) -> None:
        self._typist = None
        super().board_cursor_moved(cell, modifiers)

    def show_hint(self) -> None:
        if self._typist is not None:
            self.set_status(tr(_TYPING))
        elif self.editor.tool == Brush.name and self.editor.draft is None:
            self.set_status(tr(_PAINTING))
        else:
            super().show_hint()

    def leave(self) -> None:
        super().leave()
        self.advisor.disconnect(self)

    @property
    def _position(self) -> Position:
        return self.document.puzzle_as(PositionPuzzle).board

    @property
    def _signs(self) -> dict[str, int]:
        return _SIGNS | {ink.text: value for value, ink in self.inks().items()}

    def _typed(self, event: QKeyEvent) -> str:
        """Returns what a key types: nothing if it is left to the commands, as few are while
        typing."""
        text = _KEYS.get(event.key()) or event.text().upper()
        # Both together are AltGr, which types.
        is_command = event.modifiers() & (_COMMANDS[0] | _COMMANDS[1]) in _COMMANDS
        is_command |= text == "C" and bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        clears = text == "\b" and self.editor.selection is not None and self._typist is None
        if is_command or clears or not self.view.hasFocus():
            return ""
        is_stray = self._typist is not None and text.isprintable() and text != _HINT
        return text if is_stray or text in self._signs or text in _KEYS.values() else ""

    def _typing(self) -> Typist:
        if self._typist is None:
            self._typist, self._row_in_step = Typist(self._position, self.view.cursor_cell), None
        return self._typist

    def _end_board(self) -> None:
        self.document.edit_board(self._typing().ended(), tr("Resize"))

    def _turn_into_pencil(self) -> None:
        puzzle = self.document.puzzle_as(PositionPuzzle)
        if turned := self.shell.wait_for(tr("Checking…"), partial(as_pencil, puzzle)):
            self.document.edit(turned, tr("Change the rules"))

    def _follow_advice(self) -> None:
        advisor = self.advisor
        # An assumed total follows the numbers.
        position = advisor.analysis.position if advisor.analysis else self._position
        self._total.show_total(position)
        self.set_status(self.hint, size_text(position))
        words = advice_slide(advisor)
        if advisor.analysis and (supposed := _if_standard(advisor)):
            # Without its marks, which would draw the cursor away from the typing.
            words = replace(supposed, notes={})
            if safe := int(advisor.analysis.safe.sum()):
                others = tr_count(
                    "{n} other cell is safe anyway.", "{n} other cells are safe anyway.", safe
                )
                words = replace(words, text=f"{words.text} {others}")
        self._lesson.follow(words)
        for widget in self._hint, self._note:
            widget.setVisible(not advisor.slides)
        self.redraw()

    def _set_total(self, total: int | None) -> None:
        position = self._position
        position = assume_total(position) if total is None else position.with_total(total)
        self.document.edit_board(position, tr("Mines in all"))


def _if_standard(advisor: Advisor) -> Slide | None:
    analysis = advisor.analysis
    shown = analysis and advisor.shows_chances and analysis.safe_if_standard.any()
    return if_standard(analysis) if analysis and shown else None
