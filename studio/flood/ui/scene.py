"""Paints a Flood-it board, and a list of moves step by step."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QImage, QPainter, QPen

from studio.base.text import tr
from studio.board.geometry import Geometry
from studio.board.grid import Cell, Labels, Mask, Shape, cell_name
from studio.flood.board import HOLE, FloodBoard, Moves
from studio.flood.design.palette import palette_of
from studio.flood.rules import NEVER, FloodState, flood_times
from studio.ui.painting import shapes
from studio.ui.painting.scene import Look, Scene, Timeline
from studio.ui.painting.shapes import CellPainter

# Below these cell sizes a detail would be noise, and slow to draw.
_SMALLEST_OUTLINED = 5
_SMALLEST_DETAILED = 9
_SMALLEST_LABELED = 13
_DOT = "•"


@dataclass(frozen=True, eq=False)
class FloodScene(Scene):
    # The colors as they look now.
    board: FloodBoard
    # Outlined.
    flooded: Mask | None = None
    # Dotted: the cells of the next move.
    marked: Mask | None = None
    # Darkened.
    dimmed: Mask | None = None
    # Written on the cells where it is above 0, in place of symbols.
    numbers: Labels | None = None
    symbols: bool = False
    # Shows holes as a faint checkerboard, so that a designer sees the whole canvas.
    canvas: bool = False
    # Where moves are played, each with its number, or with no text for a plain pin.
    pins: Mapping[Cell, str] = field(default_factory=dict)

    @property
    def shape(self) -> Shape:
        return self.board.shape

    @property
    def geometry(self) -> Geometry:
        return self.board.geometry

    def text(self, cell: Cell) -> str:
        color = self.board.cells[cell]
        return "" if color == HOLE else self.board.symbols[color]

    def describe(self, cell: Cell) -> str:
        hole = self.board.cells[cell] == HOLE
        parts = [tr("hole") if hole else tr("color {symbol}").format(symbol=self.text(cell))]
        if cell == self.board.start:
            parts.append(tr("start"))
        if self.flooded is not None and self.flooded[cell]:
            parts.append(tr("flooded"))
        if self.marked is not None and self.marked[cell]:
            parts.append(tr("marked"))
        if self.numbers is not None and self.numbers[cell] > 0:
            parts.append(tr("flooded at move {move}").format(move=self.numbers[cell]))
        return f"{cell_name(cell)}: {', '.join(parts)}"

    def draw(self, cells: CellPainter) -> None:
        painter, size = cells.painter, cells.size
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if self.canvas and not self._solid.all():
            odd = np.add.outer(range(self.board.rows), range(self.board.cols)) % 2
            cells.fill_each(np.array([0x18808898, 0x38808898], np.uint32)[odd])
        cells.fill_each(self._pixels)
        if size >= _SMALLEST_DETAILED:
            # The flood has no lines inside, so that it reads as one area.
            cells.rule(self._dry, QColor(0, 0, 0, 44))
            self._paint_marks(cells)
        elif self.marked is not None:
            cells.fill(self.marked, QColor(255, 255, 255, 150))
        if self.dimmed is not None:
            cells.fill(self.dimmed & self._solid, QColor(20, 21, 26, 150))
        if self.flooded is not None and size >= _SMALLEST_OUTLINED:
            cells.outline(self.flooded, width=2 if size >= 14 else 1)
        self._paint_start(cells)
        painter.restore()

    def bare(self) -> Scene:
        return FloodScene(self.board)

    @cached_property
    def _colors(self) -> list[QColor]:
        return [QColor(name) for name in palette_of(self.board)]

    @cached_property
    def _inks(self) -> list[QColor]:
        return [shapes.ink_on(color) for color in self._colors]

    @cached_property
    def _solid(self) -> Mask:
        solid: Mask = self.board.cells != HOLE
        return solid

    @cached_property
    def _pixels(self) -> NDArray[np.uint32]:
        # HOLE is -1, so it takes the last entry.
        table = np.array([color.rgba() for color in self._colors] + [0], np.uint32)
        return table[self.board.cells]

    @property
    def _dry(self) -> Mask:
        return self._solid if self.flooded is None else self._solid & ~self.flooded

    def _paint_marks(self, cells: CellPainter) -> None:
        written = np.zeros(self.shape, np.bool_)
        if cells.size >= _SMALLEST_LABELED and self.numbers is not None:
            written = self.numbers > 0
        elif cells.size >= _SMALLEST_LABELED and self.symbols:
            written = self._dry
        for cell in cells.visible(written):
            label = self.text(cell)[:3] if self.numbers is None else str(self.numbers[cell])
            self._stamp(cells, cell, label)
        if self.marked is not None:
            for cell in cells.visible(self.marked):
                self._stamp(cells, cell, _DOT, in_corner=bool(written[cell]))

    def _stamp(self, cells: CellPainter, cell: Cell, mark: str, in_corner: bool = False) -> None:
        painter, size, rect = cells.painter, cells.size, cells.square(cell)
        ink = self._inks[self.board.cells[cell]]
        if in_corner:
            rect = QRectF(rect.x() + 0.55 * size, rect.y(), 0.45 * size, 0.45 * size)
        if cells.is_raster:
            scale = painter.deviceTransform().m11()
            painter.drawImage(rect, _mark_image(mark, ink.rgb(), round(rect.width() * scale)))
        else:
            _draw_mark(painter, rect, mark, ink)

    def _paint_start(self, cells: CellPainter) -> None:
        painter, size, rect = cells.painter, cells.size, cells.square(self.board.start)
        labeled = self.symbols and self.flooded is None
        radius = size * (0.4 if labeled else 0.27)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.setPen(QPen(self._inks[self.board.cells[self.board.start]], max(size / 14, 1)))
        painter.drawEllipse(rect.center(), radius, radius)


class MoveTimeline(Timeline):
    """Shows any step of a game without playing up to it, with the next move's cells dotted."""

    def __init__(self, board: FloodBoard, moves: Moves = ()) -> None:
        self.board, self.moves, self.length = board, moves, len(moves)
        self.colors = palette_of(board)

    @cached_property
    def times(self) -> Labels:
        return flood_times(self.board, self.moves)

    @cached_property
    def flooded_counts(self) -> list[int]:
        gains = np.bincount(self.times[self.times != NEVER], minlength=self.length + 1)
        counts: list[int] = gains.cumsum().tolist()
        return counts

    def state(self, step: int) -> FloodState:
        if step == 0:
            return FloodState.after(self.board)
        return FloodState(self.board, self.moves[:step], self.times <= step)

    def gain_after(self, step: int) -> Mask | None:
        return self.times == step + 1 if step < self.length else None

    def scene(self, step: int, look: Look) -> Scene:
        state = self.state(step)
        return FloodScene(state.current, state.flooded, self.gain_after(step), symbols=look.symbols)

    def label(self, step: int) -> str:
        return tr("Move {step} of {length}").format(step=step, length=self.length)


def _draw_mark(painter: QPainter, rect: QRectF, mark: str, ink: QColor) -> None:
    if mark == _DOT:
        shapes.draw_dot(painter, rect.center(), max(rect.width() / 8, 2), ink)
        return
    font = QFont()
    font.setBold(True)
    font.setPixelSize(max(round(rect.width() * (0.58, 0.5, 0.38)[min(len(mark), 3) - 1]), 1))
    painter.setFont(font)
    painter.setPen(ink)
    painter.drawText(rect, Qt.AlignmentFlag.AlignCenter, mark)


@lru_cache(maxsize=512)
def _mark_image(mark: str, ink: int, pixels: int) -> QImage:
    image = QImage(pixels, pixels, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(0)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        _draw_mark(painter, QRectF(QPointF(), image.size()), mark, QColor(ink))
    return image
