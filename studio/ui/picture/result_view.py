"""The right half of the picture dialog, which each game fills: what was read, or what is drawn."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeVar

import numpy as np
from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QKeySequence, QPainter
from PySide6.QtWidgets import QLabel, QLayout, QSpinBox, QVBoxLayout, QWidget

from studio.base.text import as_sentence, tr, tr_count
from studio.board.geometry import Geometry
from studio.board.grid import Cell, Mask
from studio.board.puzzle import Puzzle
from studio.files.picture.decode import Picture
from studio.files.picture.reading import Memory, Reading
from studio.ui.board_area import BoardArea
from studio.ui.board_view import BoardInput, Pointer
from studio.ui.painting import shapes
from studio.ui.painting.cells import CellPainter
from studio.ui.painting.scene import Scene
from studio.ui.picture.crop_view import MOST_FLAGS, flag_current, flag_doubt
from studio.ui.task import Task
from studio.ui.widgets.controls import Tone, make_action, row
from studio.ui.widgets.swatches import SwatchList

_SMALLEST_FLAGGED = 6

Result = TypeVar("Result")
Read = TypeVar("Read", bound=Reading)
Correction = TypeVar("Correction")


@dataclass(frozen=True, eq=False)
class _ReadScene(Scene):
    """A board's scene, with its doubtful cells flagged."""

    board: Scene
    doubtful: Mask

    @property
    def geometry(self) -> Geometry:
        return self.board.geometry

    def text(self, cell: Cell) -> str:
        return self.board.text(cell)

    def describe(self, cell: Cell) -> str:
        words = self.board.describe(cell)
        return tr("{cell}, doubtful").format(cell=words) if self.doubtful[cell] else words

    def draw(self, cells: CellPainter) -> None:
        self.board.draw(cells)
        if cells.size < _SMALLEST_FLAGGED:
            cells.fill(self.doubtful, shapes.INK)
            return
        for cell in cells.visible(self.doubtful)[:MOST_FLAGS]:
            flag_doubt(cells.painter, np.multiply(self.geometry.polygon(cell), cells.size))


class ResultView(QWidget, BoardInput, Generic[Result]):
    """Shows what one game makes of a `Reading` or a `Drawing`, with the controls that change it."""

    changed = Signal()
    cell_chosen = Signal(object)

    hint: ClassVar[str]
    squares_only: ClassVar[bool] = False
    # Whether the user came for the solution, so that the puzzle opens in Replay.
    solves: ClassVar[bool] = False

    def __init__(self, name: str) -> None:
        super().__init__()
        # What was corrected in earlier pictures, of any game.
        self.past: Sequence[Memory] = ()
        self._result: Result | None = None
        self.doubtful: Mask | None = None
        self.task: Task[Any] = Task(self, self._take, self._take, shows_error=True)
        self.task.changed.connect(self.changed)
        area = BoardArea()
        area.attach(self)
        self.view = area.view
        self.view.setAccessibleName(name)
        self._layout = QVBoxLayout(self)
        self._layout.setContentsMargins(0, 0, 0, 0)
        self._layout.addWidget(area, 1)

    def show_result(self, result: Result | None) -> None:
        if result is not self._result:
            before, self._result = self._result, result
            self.task.clear()
            self._begin(fresh=before is None)
            self.changed.emit()

    @property
    def ready(self) -> bool:
        """Whether `puzzle` gives what the controls ask for."""
        return self._result is not None

    def summary(self) -> tuple[str, Tone] | None:
        """Describes the puzzle. With None, what was said before stands for the moment."""
        if self.task.error:
            return as_sentence(self.task.error), "bad"
        return self._summary() if self.ready else None

    def puzzle(self, title: str) -> Puzzle:
        raise NotImplementedError

    def memory(self, laid_on: Picture | None) -> Memory | None:
        """Returns what helps with later pictures. `laid_on` is given if the user laid a frame."""
        return None

    def choose(self, cell: Cell) -> None:
        self.view.move_cursor(cell)

    def _begin(self, fresh: bool) -> None:
        """Starts on another result, or on none. It is `fresh` unless only the frame was moved."""
        raise NotImplementedError

    def _take(self, value: Any) -> None:
        """Shows what the task reported or returned."""

    def _summary(self) -> tuple[str, Tone]:
        raise NotImplementedError


class ReadView(ResultView[Read], Generic[Read, Correction]):
    """Lets the user choose a cell, and then what it is. The corrections outlive a new frame."""

    def __init__(self, swatches_name: str) -> None:
        super().__init__(tr("Board as it was read"))
        # With the corrections made.
        self.reading: Read | None = None
        self._corrections: list[Correction] = []
        self.swatches = SwatchList(swatches_name, side=36)
        self._next = make_action(self, tr("Next doubtful"), self.go_to_doubt, "F3")
        self._undo = make_action(self, tr("Undo"), self._take_back, QKeySequence.StandardKey.Undo)
        self.addActions([self._next, self._undo])
        self._layout.addWidget(self.swatches)

    def _correct(self, correction: Correction) -> None:
        self._corrections.append(correction)
        self._apply()

    def _take_back(self) -> None:
        self._corrections.pop()
        self._apply()

    def _apply(self) -> None:
        """Makes the corrections, and calls `_show` then or later."""
        raise NotImplementedError

    def _show(self, reading: Read | None, scene: Scene | None = None) -> None:
        self.reading, self.doubtful = reading, reading.doubtful if reading else None
        self._next.setEnabled(reading is not None and bool(reading.doubtful.any()))
        self._undo.setEnabled(bool(self._corrections))
        self.view.board_model.show(
            _ReadScene(scene, reading.doubtful) if reading and scene else None
        )

    def _size(self, reading: Read) -> str:
        raise NotImplementedError

    def _summary(self) -> tuple[str, Tone]:
        assert self.reading is not None
        parts = [self._size(self.reading)]
        if doubts := int(self.reading.doubtful.sum()):
            parts.append(
                tr_count(
                    "{n} cell is doubtful, and has a striped border.",
                    "{n} cells are doubtful, and have a striped border.",
                    doubts,
                )
            )
        if self.reading.frame.may_go_on:
            parts.append(tr("The board may go on past the frame."))
        return " ".join(parts), "warn" if len(parts) > 1 else ""

    def choose(self, cell: Cell) -> None:
        if self.doubtful is not None and np.less(cell, self.doubtful.shape).all():
            self.view.move_cursor(cell)
            self.view.viewport().update()
            self.follow_choice(cell)
            self.cell_chosen.emit(cell)

    def follow_choice(self, cell: Cell) -> None: ...

    def go_to_doubt(self) -> None:
        if self.doubtful is None or not self.doubtful.any():
            return
        cols, (row, col) = self.doubtful.shape[1], self.view.cursor_cell
        places = np.flatnonzero(self.doubtful)
        following = np.searchsorted(places, row * cols + col, side="right") % len(places)
        self.choose(divmod(int(places[following]), cols))

    def board_pressed(self, pointer: Pointer) -> None:
        if pointer.cell is not None:
            self.choose(pointer.cell)

    def board_cursor_moved(self, cell: Cell, modifiers: Qt.KeyboardModifier) -> None:
        self.choose(cell)

    def paint_overlay(self, painter: QPainter, size: float) -> None:
        if not (self.view.cursor_shown and self.view.hasFocus()):
            flag_current(painter, np.multiply(self.view.cells.polygon(self.view.cursor_cell), size))


def labeled(box: QSpinBox) -> QLayout:
    label = QLabel(box.accessibleName())
    label.setBuddy(box)
    box.setKeyboardTracking(False)
    return row(label, box, spacing=6)


def show_number(box: QSpinBox, value: int) -> None:
    """Sets the box without a signal. If the value stays, so does what the user is typing."""
    if value != box.value():
        with QSignalBlocker(box):
            box.setValue(value)
