"""Small helpers for vector drawing: colors, paths, and the outline of any set of cells."""

import math
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache, cached_property, lru_cache
from itertools import pairwise

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen

from studio.board.geometry import Point, Tiling
from studio.board.grid import Cell

INK, PAPER, GOLD = QColor("#16171c"), QColor("#ffffff"), QColor("#ffc93c")

Color = QColor | str
# A corner or a step, in the tiling's whole numbers.
_Corner = tuple[int, int]


def blend(base: Color, other: Color, share: float) -> QColor:
    a, b = QColor(base), QColor(other)
    pairs = (a.redF(), b.redF()), (a.greenF(), b.greenF()), (a.blueF(), b.blueF())
    return QColor.fromRgbF(*(low + share * (high - low) for low, high in pairs))


def ink_on(color: QColor) -> QColor:
    """Picks black or white, whichever reads better on this color."""
    luminance = 0.2126 * color.redF() ** 2.2 + 0.7152 * color.greenF() ** 2.2
    return INK if luminance + 0.0722 * color.blueF() ** 2.2 > 0.2 else PAPER


def springy(done: float) -> float:
    """Eases a size from 0 to 1 with a small overshoot."""
    return 1 + 2.7 * (done - 1) ** 3 + 1.7 * (done - 1) ** 2


@cache
def path(commands: str) -> QPainterPath:
    """Reads the absolute M, L, C and Z commands of SVG's path notation."""
    result = QPainterPath()
    for command, arguments in re.findall(r"([MLCZ])([^MLCZ]*)", commands):
        numbers = [float(number) for number in arguments.split()]
        points = [QPointF(x, y) for x, y in zip(numbers[::2], numbers[1::2], strict=True)]
        if command == "M":
            result.moveTo(points[0])
        elif command == "Z":
            result.closeSubpath()
        elif command == "L":
            for point in points:
                result.lineTo(point)
        else:
            for index in range(0, len(points), 3):
                result.cubicTo(points[index], points[index + 1], points[index + 2])
    return result


def circle(x: float, y: float, radius: float) -> QPainterPath:
    result = QPainterPath()
    result.addEllipse(QPointF(x, y), radius, radius)
    return result


def stroke(painter: QPainter, shape: QPainterPath, color: Color, width: float) -> None:
    round_ends = Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin
    painter.strokePath(shape, QPen(QColor(color), width, Qt.PenStyle.SolidLine, *round_ends))


def draw_dot(painter: QPainter, center: QPointF, radius: float, color: QColor) -> None:
    painter.fillPath(circle(center.x(), center.y(), radius), color)


def draw_star(painter: QPainter, color: Color) -> None:
    """Draws a solid star of radius 1 around the origin."""
    star = path(
        "M0 -.9 L.28 -.32 .9 -.22 .45 .22 .56 .84 0 .55 -.56 .84 -.45 .22 -.9 -.22 -.28 -.32 Z"
    )
    for shape, shade in (star.translated(0, 0.12), blend(color, INK, 0.4)), (star, QColor(color)):
        painter.fillPath(shape, shade)
        stroke(painter, shape, shade, 0.16)


@contextmanager
def placed(painter: QPainter, corner: QPointF, scale: float = 1.0) -> Iterator[None]:
    """Moves the painter's origin to the corner and scales it, for the length of the block."""
    painter.save()
    try:
        painter.translate(corner)
        painter.scale(scale, scale)
        yield
    finally:
        painter.restore()


class Outline:
    """The border of some cells, in cell sizes from `origin`."""

    def __init__(
        self,
        tiling: Tiling,
        cells: Iterable[Cell],
        origin: Point = (0, 0),
        unit: Point | None = None,
    ) -> None:
        self._unit, self._origin = unit or tiling.unit, origin
        # For each side of each cell, the corner that comes next around that cell.
        self._next: dict[tuple[_Corner, _Corner], _Corner] = {}
        for cell in cells:
            corners = tiling.corners(*cell)
            sides = pairwise((*corners, corners[0]))
            self._next.update(zip(sides, corners[2:] + corners[:2], strict=True))

    def path(
        self, inset: float = 0, radius: float = 0, top: float = 0, bottom: float = 0
    ) -> QPainterPath:
        """Rounds the border and moves it inward, and its upper or lower sides further still."""
        result, terms = QPainterPath(), (self._unit, inset, radius, top, bottom)
        for loop in self._loops:
            go_to = result.moveTo
            for x, y, before, after in loop:
                x1, y1, x2, y2, x3, y3 = _rounded_corner(before, after, *terms)
                go_to(x + x1, y + y1)
                if radius:
                    result.quadTo(x + x2, y + y2, x + x3, y + y3)
                go_to = result.lineTo
            result.closeSubpath()
        return result

    @cached_property
    def seams(self) -> QPainterPath:
        """The sides that two of the cells share."""
        result = QPainterPath()
        for a, b in self._next:
            if a < b and (b, a) in self._next:
                result.moveTo(*self._point(a))
                result.lineTo(*self._point(b))
        return result

    @cached_property
    def _loops(self) -> list[list[tuple[float, float, _Corner, _Corner]]]:
        """Each closed border as its corners, with the steps that lead to and from them."""
        loops, following = [], self._next
        border = {(a, b): None for a, b in following if (b, a) not in following}
        while border:
            loop, (a, b) = [], next(reversed(border))
            while (a, b) in border:
                del border[a, b]
                c = following[a, b]
                while (c, b) in following:
                    c = following[c, b]
                before, after = (b[0] - a[0], b[1] - a[1]), (c[0] - b[0], c[1] - b[1])
                if before[0] * after[1] != before[1] * after[0]:
                    loop.append((*self._point(b), before, after))
                a, b = b, c
            loops.append(loop)
        return loops

    def _point(self, corner: _Corner) -> Point:
        (across, down), (x, y) = self._unit, self._origin
        return corner[0] * across - x, corner[1] * down - y


@lru_cache(maxsize=4096)
def _rounded_corner(
    before: _Corner,
    after: _Corner,
    unit: Point,
    inset: float,
    radius: float,
    top: float,
    bottom: float,
) -> tuple[float, ...]:
    """Finds where the curve begins, where the two moved sides meet, and where the curve ends."""
    steps = (complex(x * unit[0], y * unit[1]) for x, y in (before, after))
    first, second = (step / abs(step) for step in steps)
    # The border runs clockwise, so an upper side points right.
    a, b = (inset + max(top * way.real, -bottom * way.real) for way in (first, second))
    turn = second / first
    meeting = (a * second - b * first) / turn.imag
    reach = radius * math.sqrt((1 - turn.real) / (1 + turn.real))
    # An inner corner bends around its neighbor's outer one, where there is less room.
    reach = min(reach, 1.25 * radius) * (1 if turn.imag > 0 else 0.6)
    points = meeting - reach * first, meeting, meeting + reach * second
    return tuple(part for point in points for part in (point.real, point.imag))
