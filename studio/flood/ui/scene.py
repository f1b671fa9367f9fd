"""Paints a Flood-it board, and a list of moves step by step."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainterPath, qGray

from studio.base.text import tr
from studio.board.geometry import Geometry
from studio.board.grid import Cell, Labels, Mask, cell_name
from studio.flood.board import HOLE, FloodBoard, Moves, color_of
from studio.flood.design.palette import palette_of
from studio.flood.rules import NEVER, flood_times
from studio.flood.state import State
from studio.ui.painting import shapes
from studio.ui.painting.cells import CellPainter, codes_of
from studio.ui.painting.piece import Piece
from studio.ui.painting.scene import Look, Scene, Timeline

# In pixels. Below these cell sizes a detail would be noise.
_SMALLEST_OUTLINED, _SMALLEST_LABELED, _SMALLEST_PIN = 6, 13, 22
_THICKNESS, _SHOWING_THROUGH = 0.08, 0.55
MOST_STARS, _LARGEST_STAR = 3, 46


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
    # Where moves are played, each with its number, or with the "#rrggbb" that is played.
    pins: Mapping[Cell, str] = field(default_factory=dict)
    # On a board of one color, the painting. It shows faintly where it is flooded.
    beneath: FloodBoard | None = None
    # Over a board that is won: the stars that it earns, and how many places have come into view.
    stars: tuple[int, float] | None = None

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
        board, solid, colors = self.board, self.board.solid, palette_of(self.board)
        if self.canvas:
            cells.mark_holes(solid)
        # The flood has no lines inside, so that it reads as one area.
        dry = solid if self.flooded is None else solid & ~self.flooded
        wet = colors
        if self.beneath is not None:
            flood, board = colors[board.cells.max()], self.beneath
            wet = tuple(_toned(QColor(flood), QColor(color)) for color in colors)
        codes = codes_of(solid, board.cells + len(colors) * dry)
        if cells.detailed:
            looks = [(color, False) for color in wet] + [(color, True) for color in colors]
            cells.areas(codes, _draw_area, looks)
            self._draw_marks(cells, dry)
        else:
            cells.fill_each(codes, wet + colors)
            if self.marked is not None:
                cells.fill(self.marked, QColor(255, 255, 255, 150))
        if self.dimmed is not None:
            cells.fill(self.dimmed & solid, QColor(20, 21, 26, 150))
        if self.flooded is not None and self.stars is None and cells.pixels >= _SMALLEST_OUTLINED:
            cells.outline(self.flooded)
        if self.stars is not None:
            _draw_stars(cells, *self.stars)
        elif board.start is not None:
            labeled = self.numbers is None and self.symbols and self.flooded is None
            cells.draw_at(board.start, _draw_start, (colors[board.cells[board.start]], labeled))
        self.draw_labels(cells)

    def draw_labels(self, cells: CellPainter) -> None:
        for cell, text in self.pins.items():
            cells.draw_at(cell, _draw_pin, text)

    def _draw_marks(self, cells: CellPainter, dry: Mask) -> None:
        board, colors = self.board, palette_of(self.board)
        written = np.zeros(self.shape, np.bool_)
        if cells.pixels >= _SMALLEST_LABELED and self.numbers is not None:
            written = (self.numbers > 0) & board.solid
            used, places = np.unique(self.numbers * len(colors) + board.cells, return_inverse=True)
            labels = [(str(n // len(colors)), colors[n % len(colors)]) for n in used.tolist()]
            cells.stamp(codes_of(written, places.reshape(self.shape)), _draw_label, labels)
        elif cells.pixels >= _SMALLEST_LABELED and self.symbols:
            written, symbols = dry & board.labeled, [symbol[:3] for symbol in board.symbols]
            labels = list(zip(symbols, colors, strict=False))
            cells.stamp(codes_of(written, board.cells), _draw_label, labels)
        if self.marked is not None:
            dots = [(color, aside) for aside in (False, True) for color in colors]
            codes = codes_of(self.marked & board.solid, board.cells + len(colors) * written)
            cells.stamp(codes, _draw_dot, dots)


def pins_of(board: FloodBoard, move: int | None) -> dict[Cell, str]:
    """Marks where a move is played, unless all are played at the start."""
    if move is None or board.start:
        return {}
    return {board.cell_of(move): palette_of(board)[color_of(move)]}


def numbered(board: FloodBoard, moves: Moves) -> dict[Cell, str]:
    """Labels each cell where moves are played with their numbers, as in "1–3,5"."""
    runs: dict[Cell, list[str]] = {}
    for cell, run in groupby(enumerate(moves, 1), lambda turn: board.cell_of(turn[1])):
        first, *rest = (number for number, _ in run)
        runs.setdefault(cell, []).append(f"{first}–{rest[-1]}" if rest else str(first))
    return {cell: ",".join(texts) for cell, texts in runs.items()}


class MoveTimeline(Timeline):
    """Shows any step of a game without playing up to it, with the next move's cells dotted."""

    def __init__(self, board: FloodBoard, moves: Moves = ()) -> None:
        self.board, self.moves, self.length = board, moves, len(moves)
        self.colors = palette_of(board)

    @cached_property
    def _end(self) -> State:
        return self.board.after(self.moves)

    @cached_property
    def flooded_counts(self) -> list[int]:
        times = flood_times(self.board, self.moves)
        gains = np.bincount(times[times != NEVER], minlength=self.length + 1)
        counts: list[int] = gains.cumsum().tolist()
        return counts

    def state(self, step: int) -> State:
        return self._end.earlier(step) if step else self.board.after()

    def move_after(self, step: int) -> int | None:
        return self.moves[step] if step < self.length else None

    def gain_after(self, step: int) -> Mask | None:
        return self.state(step).gain(self.moves[step]) if step < self.length else None

    def scene(self, step: int, look: Look) -> FloodScene:
        state, marked = self.state(step), self.gain_after(step)
        pins = pins_of(self.board, self.move_after(step))
        return FloodScene(state.current, state.outlined, marked, symbols=look.symbols, pins=pins)

    def label(self, step: int) -> str:
        return tr("Move {step} of {length}").format(step=step, length=self.length)


def _toned(flood: QColor, paint: QColor) -> str:
    """Makes the flood's color as much lighter or darker as the paint is. A mix would be muddy."""
    lighter = _SHOWING_THROUGH * (qGray(paint.rgb()) - qGray(flood.rgb())) / 255
    lightness = min(max(flood.lightnessF() + lighter, 0), 1)
    return QColor.fromHslF(flood.hslHueF(), flood.hslSaturationF(), lightness).name()


def _draw_area(piece: Piece, look: tuple[str, bool]) -> None:
    color, ruled = look
    if piece.theme.classic:
        piece.fill(color)
        piece.rule(shapes.blend(color, shapes.INK, 0.17), around=True)
    else:
        piece.raise_up(color, _THICKNESS)
    if ruled:
        piece.rule(QColor(0, 0, 0, 44 if piece.theme.classic else 26))


def _draw_label(piece: Piece, label: tuple[str, str]) -> None:
    piece.write(label[0], shapes.ink_on(QColor(label[1])))


def _draw_dot(piece: Piece, dot: tuple[str, bool]) -> None:
    color, aside = dot
    with piece.unit_square() as painter:
        mark = shapes.circle(0.78, 0.22, 0.07) if aside else shapes.circle(0.5, 0.48, 0.125)
        painter.fillPath(mark, shapes.ink_on(QColor(color)))


def _draw_start(piece: Piece, look: tuple[str, bool]) -> None:
    color, labeled = look
    ring = shapes.circle(0, -0.02, piece.room * (0.38 if labeled else 0.27))
    shapes.stroke(piece.painter, ring, shapes.ink_on(QColor(color)), max(0.07, 1 / piece.pixels))


def _draw_pin(piece: Piece, label: str) -> None:
    text = "" if label.startswith("#") else label
    # It stays legible on small cells, and then covers their neighbors.
    scale = max(1.1 if text else 0.8, _SMALLEST_PIN / piece.pixels / piece.room)
    piece.painter.scale(scale, scale)
    longer = 0.15 * piece.room * max(len(text) - 2, 0)
    layers = (0.03, 0.52, shapes.INK), (0, 0.45, shapes.PAPER), (0, 0.33, QColor(label))
    for down, share, color in layers[: 2 if text else 3]:
        radius, pill = share * piece.room, QPainterPath()
        box = QRectF(-radius - longer, down - radius, 2 * (radius + longer), 2 * radius)
        pill.addRoundedRect(box, radius, radius)
        piece.painter.fillPath(pill, color)
    # A long text is set small to fit a cell, but here it has the room.
    piece.painter.scale(*[1.35 if longer else 1] * 2)
    piece.write(text, shapes.INK)


def _draw_stars(cells: CellPainter, earned: int, shown: float) -> None:
    """Draws the stars on a plate in the middle of the board. Each pops up in turn."""
    painter, (width, height) = cells.painter, cells.geometry.extent
    room = QRectF(0, 0, width * cells.size, height * cells.size)
    radius = min(room.width() / 9, room.height() / 4, _LARGEST_STAR)
    with shapes.placed(painter, room.center(), radius):
        plate = QPainterPath()
        plate.addRoundedRect(QRectF(-3.9, -1.45, 7.8, 3), 1.5, 1.5)
        painter.fillPath(plate, QColor(16, 18, 36, round(205 * min(shown, 1))))
        for place in range(min(math.ceil(shown), MOST_STARS)):
            with shapes.placed(
                painter, QPointF(2.3 * (place - 1), 0), shapes.springy(min(shown - place, 1))
            ):
                shapes.draw_star(painter, shapes.GOLD if place < earned else "#596080")
