"""What the views of both games' readings share: a chosen cell, swatches, doubts and undo."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QKeySequence, QPainter
from PySide6.QtWidgets import QVBoxLayout, QWidget

from studio.common.grid import Cell, Mask, Shape
from studio.common.text import tr
from studio.models.board import Scene
from studio.render import shapes
from studio.views.board_area import BoardArea
from studio.views.board_view import BoardInput, Pointer
from studio.views.picture.crop_view import flag_current, flag_doubt
from studio.views.widgets.controls import make_action
from studio.views.widgets.swatches import SwatchList

_SMALLEST_FLAGGED = 6


@dataclass(frozen=True, eq=False)
class _ReadScene(Scene):
    """A board's scene, with its doubtful cells flagged."""

    board: Scene
    doubtful: Mask

    @property
    def shape(self) -> Shape:
        return self.board.shape

    def text(self, cell: Cell) -> str:
        return self.board.text(cell)

    def describe(self, cell: Cell) -> str:
        words = self.board.describe(cell)
        return tr("{cell}, doubtful").format(cell=words) if self.doubtful[cell] else words

    def paint(self, painter: QPainter, size: float) -> None:
        self.board.paint(painter, size)
        cells = self.cell_painter(painter, size)
        if size < _SMALLEST_FLAGGED:
            cells.fill(self.doubtful, shapes.INK)
            return
        for cell in cells.visible(self.doubtful):
            flag_doubt(painter, cells.square(cell))


class ReadView(QWidget, BoardInput):
    """Choose a cell, then what it is."""

    changed = Signal()
    cell_chosen = Signal(object)

    def __init__(self, swatches_name: str, take_back: Callable[[], None]) -> None:
        super().__init__()
        self._doubtful: Mask | None = None
        area = BoardArea()
        area.attach(self)
        self.view = area.view
        self.view.setAccessibleName(tr("Board as it was read"))
        self.swatches = SwatchList(swatches_name, side=36)
        self._next = make_action(self, tr("Next doubtful"), self.go_to_doubt, "F3")
        self._undo = make_action(self, tr("Undo"), take_back, QKeySequence.StandardKey.Undo)
        self.addActions([self._next, self._undo])
        self._layout = QVBoxLayout(self)
        self._layout.setContentsMargins(0, 0, 0, 0)
        self._layout.addWidget(area, 1)
        self._layout.addWidget(self.swatches)

    def show_scene(self, scene: Scene | None, doubtful: Mask | None = None) -> None:
        self._doubtful = doubtful
        self._next.setEnabled(doubtful is not None and bool(doubtful.any()))
        shown = None if scene is None or doubtful is None else _ReadScene(scene, doubtful)
        self.view.board_model.show(shown)

    def choose(self, cell: Cell) -> None:
        if self._doubtful is not None and np.less(cell, self._doubtful.shape).all():
            self.view.move_cursor(cell)
            self.view.viewport().update()
            self.follow_choice(cell)
            self.cell_chosen.emit(cell)

    def follow_choice(self, cell: Cell) -> None: ...

    def go_to_doubt(self) -> None:
        if self._doubtful is None or not self._doubtful.any():
            return
        cols, (row, col) = self._doubtful.shape[1], self.view.cursor_cell
        places = np.flatnonzero(self._doubtful)
        following = np.searchsorted(places, row * cols + col, side="right") % len(places)
        self.choose(divmod(int(places[following]), cols))

    def board_pressed(self, pointer: Pointer) -> None:
        if pointer.cell is not None:
            self.choose(pointer.cell)

    def board_cursor_moved(self, cell: Cell, modifiers: Qt.KeyboardModifier) -> None:
        self.choose(cell)

    def paint_overlay(self, painter: QPainter, size: float) -> None:
        if self.view.cursor_shown and self.view.hasFocus():
            return
        rows, cols = self.view.board_model.shape
        inside = QRectF(4, 4, cols * size - 8, rows * size - 8)
        flag_current(painter, shapes.cell_rect(self.view.cursor_cell, size) & inside)
