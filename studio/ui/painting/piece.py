"""A cell or an area that is being drawn: its outline, and the depth that all games give it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import compress
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPainterPath, QPen

from studio.board.geometry import SQUARES, Geometry, Point
from studio.board.grid import Mask
from studio.ui.painting.shapes import PAPER, Color, blend, placed, stroke
from studio.ui.painting.theme import Theme

# In cell sizes.
GAP, RADIUS, _PEN = 0.06, 0.18, 0.28
# A printed coordinate is a whole number of these parts of a cell.
_STEPS = 100
_PALE = 0.9
# Points and directions are complex numbers, x + yj.
_Points = NDArray[np.complex128]


class _Sides:
    """All sides of all cells, clockwise around each. A side that two cells share is here twice."""

    def __init__(self, geometry: Geometry) -> None:
        tiling, parts, count = geometry.tiling, [], 0
        spots = np.arange(geometry.size).reshape(geometry.shape)
        for row, col in np.ndindex(tiling.period):
            alike = spots[row :: tiling.period[0], col :: tiling.period[1]].reshape(-1, 1)
            shifts = (np.concatenate(np.divmod(alike, geometry.cols), 1) - (row, col))[:, ::-1]
            corners = np.array(geometry.polygon((row, col))) @ (1, 1j)
            starts = (shifts * tiling.pitch @ (1, 1j))[:, None] + corners
            sides = count + np.arange(starts.size).reshape(starts.shape)
            parts.append(
                (alike.repeat(len(corners)), starts.ravel(), np.roll(sides, -1, 1).ravel())
            )
            count += starts.size
        # For each side its cell, where it begins, and the next side of that cell.
        self.spot, self.start, self.next = map(np.concatenate, zip(*parts, strict=True))
        self.end = self.start[self.next]
        # The same side in the cell across it has the same middle. Where there is none, it is -1.
        middles = np.rint((self.start + self.end).view(np.float64).reshape(-1, 2) / tiling.unit)
        middles = middles @ (1, 1 << 20)
        order = middles.argsort()
        same = np.flatnonzero(middles[order[1:]] == middles[order[:-1]])
        self.twin = np.full(count, -1)
        self.twin[order[same]], self.twin[order[same + 1]] = order[same + 1], order[same]
        steps = self.end - self.start
        ways, self.way = np.unique(np.round(steps / abs(steps), 6), return_inverse=True)
        self.ways = tuple(ways.tolist())


_sides = lru_cache(maxsize=8)(_Sides)


class Outline:
    """The border of the mask's cells, in cell sizes from `origin`, and then stretched."""

    def __init__(
        self, geometry: Geometry, mask: Mask, origin: Point = (0, 0), stretch: Point = (1, 1)
    ) -> None:
        self._sides = sides = _sides(geometry)
        self._origin, self._stretch = complex(*origin), stretch
        inside = mask.ravel()[sides.spot]
        self._shared = inside & inside[sides.twin] & (sides.twin >= 0)
        border = (inside & ~self._shared).nonzero()[0]
        # Turning about a side's end, through the cells that are inside, finds the next side.
        following = sides.next[border]
        while (inner := self._shared[following]).any():
            following[inner] = sides.next[sides.twin[following[inner]]]
        then, loop_of = border.searchsorted(following).tolist(), {}
        for first in range(len(then)):
            side = first
            while side not in loop_of:
                loop_of[side], side = first, then[side]
        order = np.fromiter(loop_of, np.intp)
        turns = (sides.way[border] != sides.way[following])[order]
        border, following = border[order[turns]], following[order[turns]]
        self._turns = sides.way[border], sides.way[following]
        self._corners = self._placed(sides.end[border])
        self._loops = list(compress(loop_of.values(), turns.tolist()))

    # The sprites of all colors and sizes ask for the same few paths.
    @lru_cache(maxsize=8192)  # noqa: B019
    def path(
        self, inset: float = 0, radius: float = 0, top: float = 0, bottom: float = 0
    ) -> QPainterPath:
        """Rounds the border and moves it inward, and its upper or lower sides further still."""
        bends = _bends(self._sides.ways, inset, radius, top, bottom)[self._turns]
        return self._joined((self._corners[:, None] + bends).view(np.float64))

    def polygons(self, inset: float, scale: int) -> QPainterPath:
        """Returns `path` with sharp corners, scaled up and rounded to whole numbers."""
        bends = _bends(self._sides.ways, inset, 0, 0, 0)[(*self._turns, 0)]
        return self._joined(np.rint((self._corners + bends)[:, None].view(np.float64) * scale))

    @cached_property
    def seams(self) -> QPainterPath:
        """The sides that two of the cells share."""
        sides, result = self._sides, QPainterPath()
        once = self._shared & (sides.twin > sides.twin[sides.twin])
        for a, b in self._placed(np.stack([sides.start[once], sides.end[once]], 1)).tolist():
            result.moveTo(a.real, a.imag)
            result.lineTo(b.real, b.imag)
        return result

    def _placed(self, points: _Points) -> _Points:
        points = points - self._origin
        return points.real * self._stretch[0] + 1j * self._stretch[1] * points.imag

    def _joined(self, corners: NDArray[Any]) -> QPainterPath:
        """Makes closed loops of rows that hold a point, and perhaps the curve that begins there."""
        result, last = QPainterPath(), -1
        for loop, (x, y, *curve) in zip(self._loops, corners.tolist(), strict=True):
            if loop == last:
                result.lineTo(x, y)
            else:
                result.closeSubpath()
                result.moveTo(x, y)
            if curve:
                result.quadTo(*curve)
            last = loop
        result.closeSubpath()
        return result


@lru_cache(maxsize=1024)
def _bends(
    ways: tuple[complex, ...], inset: float, radius: float, top: float, bottom: float
) -> _Points:
    """Finds, for each two directions, where a corner's curve begins, bends and ends."""
    bends = np.zeros((len(ways), len(ways), 3), np.complex128)
    for before, after in np.ndindex(bends.shape[:2]):
        first, second = ways[before], ways[after]
        if abs(sine := (second / first).imag) > 1e-3:
            # The border runs clockwise, so an upper side points right.
            a, b = (inset + max(top * way.real, -bottom * way.real) for way in (first, second))
            meeting = (a * second - b * first) / sine
            # An inner corner bends around its neighbor's outer one, where there is less room.
            reach = radius * min(abs(sine) / (1 + (second / first).real), 1.25)
            reach *= 1 if sine > 0 else 0.6
            bends[before, after] = meeting - reach * first, meeting, meeting + reach * second
    return bends


def shaded(color: Color, depth: float) -> QColor:
    """Puts a color in the shade. Shadows are bluish, since black makes warm colors muddy."""
    return blend(QColor(color).darker(round(100 + 60 * depth)), "#141c60", 0.22 * depth)


@lru_cache(maxsize=256)
def _slab_colors(color: str, gloss: float) -> tuple[QColor, QColor, QColor]:
    """Returns the colors of a slab's front side, its lit edge and its face."""
    return shaded(color, 0.7), blend(color, PAPER, gloss), QColor(color)


@dataclass(frozen=True)
class Piece:
    """Its painter measures in cell sizes, and for a single cell from the center."""

    painter: QPainter
    outline: Outline
    theme: Theme
    # How many device pixels make a cell size.
    pixels: float
    # The side of the square that a drawing may fill.
    room: float = 1
    # Whether all sides are level or upright, and so can lie exactly between pixels.
    upright: bool = False

    @classmethod
    def box(cls, painter: QPainter, rect: QRectF, size: float, theme: Theme) -> "Piece":
        """Makes a piece of a rectangle, with the depth of a cell of that size."""
        wide, high = rect.width() / size, rect.height() / size
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(rect.center())
        painter.scale(size, size)
        cell = SQUARES.geometry((1, 1))
        outline = Outline(cell, cell.mask([0]), (0.5, 0.5), (wide, high))
        return cls(painter, outline, theme, painter.deviceTransform().m11(), upright=True)

    def snap(self, length: float) -> float:
        """Rounds a length to whole pixels, and to at least one, so that its edges are sharp."""
        return max(round(length * self.pixels), 1) / self.pixels

    def edge(self, inset: float = 0, top: float = 0, bottom: float = 0) -> QPainterPath:
        """Returns the outline, half a gap and `inset` further in. See `Outline.path`."""
        gap = self.snap(GAP)
        radius = 0 if self.theme.classic else max(RADIUS - inset / 2, 0)
        return self._sharpened(self.outline.path(gap / 2 + inset, radius, top, bottom), gap)

    def fill(self, color: Color) -> None:
        """Fills it flat, and a little further, so that no seam shows where it meets another."""
        self.painter.fillPath(self.outline.path(-2 / self.pixels), QColor(color))

    def rule(self, color: QColor, around: bool = False) -> None:
        """Draws hairlines between its cells, or else around them."""
        width, lines = self.snap(0.02), self.outline.path() if around else self.outline.seams
        if lines.isEmpty():
            return
        pen = QPen(color, width, c=Qt.PenCapStyle.FlatCap)
        with placed(self.painter, QPointF()):
            if not (around or self.theme.classic):
                self.painter.setClipPath(self.edge(), Qt.ClipOperation.IntersectClip)
            self.painter.strokePath(self._sharpened(lines, width), pen)

    def ring(self, color: Color, width: float) -> None:
        stroke(self.painter, self.edge(width / 2), color, width)

    def raise_up(self, color: str, thickness: float, gloss: float = 0.38) -> None:
        """Draws a slab that is lit from above."""
        painter, thickness, line = self.painter, self.snap(thickness), self.snap(0.025)
        front, lit, face = _slab_colors(color, gloss)
        painter.fillPath(self.edge(), front)
        if face.lightnessF() > _PALE:
            # It has no lighter color to be lit in, and needs a border to show on a light ground.
            painter.fillPath(self.edge(line, bottom=thickness - line), face)
        else:
            painter.fillPath(self.edge(bottom=thickness), lit)
            painter.fillPath(self.edge(top=line, bottom=thickness), face)

    def sink(self, color: Color, shadow: Color, depth: float) -> None:
        """Draws a hollow, on whose floor the upper wall casts a soft shadow."""
        steps = min(max(round(depth * self.pixels), 1), 6)
        for step in range(steps + 1):
            share = step / steps
            floor = self.edge(0.25 * depth * share, top=0.75 * depth * share)
            self.painter.fillPath(floor, blend(color, shadow, (1 - share) ** 2))

    def write(self, text: str, ink: QColor) -> None:
        font = QFont()
        font.setBold(True)
        font.setPixelSize((56, 56, 48, 36)[min(len(text), 3)])
        with self.unit_square(lift=0.02) as painter:
            painter.scale(0.01, 0.01)
            painter.setFont(font)
            painter.setPen(ink)
            painter.drawText(QRectF(-450, 0, 1000, 100), Qt.AlignmentFlag.AlignCenter, text)

    @contextmanager
    def unit_square(self, scale: float = 1, lift: float = 0) -> Iterator[QPainter]:
        """Lays the unit square over the middle of the cell, for a drawing."""
        side = self.room * scale
        with placed(self.painter, QPointF(-side / 2, -side / 2 - lift), side):
            yield self.painter

    def _sharpened(self, shape: QPainterPath, width: float) -> QPainterPath:
        """Shifts a shape so that a line of this width along its cells' sides fills whole pixels."""
        shift = -0.5 / self.pixels * (self.upright and round(width * self.pixels) % 2)
        return shape.translated(shift, shift) if shift else shape


class PrintedPiece(Piece):
    """An area in a PDF, drawn in few numbers, since a booklet can hold a hundred thousand.

    Its outline has straight sides and whole coordinates, and a thick pen rounds the corners.
    """

    def raise_up(self, color: str, thickness: float, gloss: float = 0) -> None:
        shape = self.outline.polygons((GAP / 2 + _PEN) / 2, _STEPS)
        self._fill(shape, shaded(color, 0.7), 0, 0)
        self._fill(shape, QColor(color), -0.3 * thickness, 0.5 * thickness)

    def sink(self, color: Color, shadow: Color, depth: float) -> None:
        shape = self.outline.polygons((GAP / 2 + _PEN) / 2, _STEPS)
        self._fill(shape, blend(color, shadow, 0.55), 0, 0)
        self._fill(shape, QColor(color), depth / 8, depth / 8)
        super().rule(blend(color, shadow, 0.3))

    def rule(self, color: QColor, around: bool = False) -> None:
        """Draws nothing: faint lines on a color are lost on paper."""

    def _fill(self, shape: QPainterPath, color: QColor, down: float, inset: float) -> None:
        with placed(self.painter, QPointF(0, down), 1 / _STEPS):
            width = (_PEN - 2 * inset) * _STEPS
            self.painter.setPen(QPen(color, width, j=Qt.PenJoinStyle.RoundJoin))
            self.painter.setBrush(color)
            self.painter.drawPath(shape)
