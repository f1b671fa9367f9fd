"""The board as it was read, where the user corrects single cells."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QPainter
from PySide6.QtWidgets import QVBoxLayout, QWidget

from studio.common.grid import Cell, Mask, Shape
from studio.common.text import tr
from studio.flood.board import HOLE
from studio.formats.picture.corrections import Correction, Role, corrected
from studio.formats.picture.reading import Reading
from studio.render import shapes
from studio.render.flood import FloodScene
from studio.views.board_area import BoardArea
from studio.views.board_view import BoardInput, Pointer
from studio.views.picture.crop_view import flag_current, flag_doubt
from studio.views.widgets.controls import action_button, make_action, row
from studio.views.widgets.swatches import Swatch, SwatchList

_SMALLEST_FLAGGED = 6


@dataclass(frozen=True, eq=False)
class _ReadScene:
    flood: FloodScene
    doubtful: Mask

    @property
    def shape(self) -> Shape:
        return self.flood.shape

    def text(self, cell: Cell) -> str:
        return self.flood.text(cell)

    def describe(self, cell: Cell) -> str:
        words = self.flood.describe(cell)
        return tr("{cell}, doubtful").format(cell=words) if self.doubtful[cell] else words

    def paint(self, painter: QPainter, size: float) -> None:
        self.flood.paint(painter, size)
        if size < _SMALLEST_FLAGGED:
            shapes.fill_cells(painter, self.doubtful, size, shapes.INK)
            return
        for cell in shapes.visible_cells(painter, self.doubtful, size):
            flag_doubt(painter, shapes.cell_rect(cell, size))


class ResultView(QWidget, BoardInput):
    """Choose a cell, then its color."""

    changed = Signal()
    cell_chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        # With the corrections made.
        self.reading: Reading | None = None
        self._as_read: Reading | None = None
        self._corrections: list[Correction] = []
        self._area = BoardArea()
        self._area.attach(self)
        self.view = self._area.view
        self.view.setAccessibleName(tr("Board as it was read"))
        self.swatches = SwatchList(tr("Color of the chosen cell"), side=36)
        self.swatches.chosen.connect(self._paint)
        self._next = make_action(self, tr("Next doubtful"), self._go_to_doubt, "F3")
        self._start = make_action(self, tr("Start here"), lambda: self._correct(Role.START))
        self._undo = make_action(self, tr("Undo"), self._take_back, QKeySequence.StandardKey.Undo)
        self.addActions([self._next, self._undo])
        buttons = [action_button(action) for action in (self._next, self._start, self._undo)]
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self._area, 1)
        layout.addWidget(self.swatches)
        layout.addLayout(row(None, *buttons, None))
        self.show_reading(None)

    def show_reading(self, reading: Reading | None) -> None:
        self._as_read = reading
        self._refresh()
        if self.reading is not None:
            self.choose(self.reading.board.start)
            self._go_to_doubt()

    def choose(self, cell: Cell) -> None:
        if self.reading is not None and self.reading.board.contains(cell):
            board = self.reading.board
            self.view.move_cursor(cell)
            self.view.viewport().update()
            self.swatches.ring(int(board.cells[cell]) % (board.colors + 1))
            self._start.setEnabled(cell != board.start and bool(board.cells[cell] != HOLE))
            self.cell_chosen.emit(cell)

    def board_pressed(self, pointer: Pointer) -> None:
        if pointer.cell is not None:
            self.choose(pointer.cell)

    def board_cursor_moved(self, cell: Cell, modifiers: Qt.KeyboardModifier) -> None:
        self.choose(cell)

    def take_key(self, event: QKeyEvent) -> bool:
        if self.reading is None:
            return False
        board = self.reading.board
        if event.text() in board.symbols:
            self._paint(board.symbols.index(event.text()))
        elif event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self._correct(Role.HOLE)
        else:
            return False
        return True

    def paint_overlay(self, painter: QPainter, size: float) -> None:
        if self.view.cursor_shown and self.view.hasFocus():
            return
        rows, cols = self.view.board_model.shape
        inside = QRectF(4, 4, cols * size - 8, rows * size - 8)
        flag_current(painter, shapes.cell_rect(self.view.cursor_cell, size) & inside)

    def _paint(self, index: int) -> None:
        if self.reading is not None:
            palette = self.reading.board.palette
            self._correct(palette[index] if index < len(palette) else Role.HOLE)

    def _correct(self, value: str | Role) -> None:
        if self.reading is None:
            return
        cell = self.view.cursor_cell
        was_doubtful = self.reading.doubtful[cell]
        self._corrections.append(Correction(self.reading.frame, cell, value))
        self._refresh()
        self.choose(cell)
        if was_doubtful and not self.reading.doubtful[cell]:
            self._go_to_doubt()

    def _take_back(self) -> None:
        undone = self._corrections.pop()
        self._refresh()
        if self.reading is not None:
            self.choose(undone.cell_in(self.reading.frame) or self.view.cursor_cell)

    def _go_to_doubt(self) -> None:
        if self.reading is None or not self.reading.doubtful.any():
            return
        cols, (row, col) = self.reading.board.cols, self.view.cursor_cell
        places = np.flatnonzero(self.reading.doubtful)
        following = np.searchsorted(places, row * cols + col, side="right") % len(places)
        self.choose(divmod(int(places[following]), cols))

    def _refresh(self) -> None:
        self.reading = reading = self._as_read and corrected(self._as_read, self._corrections)
        self._next.setEnabled(reading is not None and bool(reading.doubtful.any()))
        self._undo.setEnabled(bool(self._corrections))
        if reading is None:
            self._start.setEnabled(False)
            self.view.board_model.show(None)
            self.swatches.show_swatches([])
        else:
            board = reading.board
            self.view.board_model.show(_ReadScene(FloodScene(board, canvas=True), reading.doubtful))
            swatches = [
                Swatch(symbol, look, tr("Color {symbol}").format(symbol=symbol))
                for symbol, look in zip(board.symbols, board.palette, strict=True)
            ]
            self.swatches.show_swatches([*swatches, Swatch("", None, tr("Hole"))])
        self.changed.emit()
