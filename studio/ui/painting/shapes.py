"""Small helpers for vector drawing: colors, paths and simple figures."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen

INK, PAPER, GOLD = QColor("#16171c"), QColor("#ffffff"), QColor("#ffc93c")

Color = QColor | str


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


@lru_cache(maxsize=256)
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
