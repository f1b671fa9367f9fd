"""Minesweeper's colors and small drawings. All are paths: they need no font and never blur.

Each drawing fills the unit square, so the caller scales the painter to the cell.
"""

import re
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QTransform


@dataclass(frozen=True)
class Colors:
    raised: str
    lit: str
    shaded: str
    pressed: str
    flat: str
    line: str
    ink: str
    faint: str
    safe: str
    danger: str
    warning: str
    clue: str
    # A pencil board's cells, those that hold a clue, and its rules.
    paper: str
    paper_clue: str
    paper_line: str
    # The classic hues of 1 to 8: blue, green, red, navy, maroon, teal, black, gray.
    numbers: tuple[str, ...]


LIGHT = Colors(
    raised="#c2c6ce",
    lit="#fbfcfe",
    shaded="#777c88",
    pressed="#b3b8c2",
    flat="#e2e4e9",
    line="#a9adb8",
    ink="#1b1d22",
    faint="#585d69",
    safe="#0b7a3d",
    danger="#d92626",
    warning="#b85c00",
    clue="#1f62f0",
    paper="#ffffff",
    paper_clue="#e9ebef",
    paper_line="#a9adb8",
    numbers=(
        "#1238e0",
        "#0c7a22",
        "#d31b1b",
        "#0b0b78",
        "#7d0f0f",
        "#067575",
        "#111111",
        "#626262",
    ),
)
DARK = Colors(
    raised="#4b5160",
    lit="#7c8497",
    shaded="#30343f",
    pressed="#3a3f4c",
    flat="#21242b",
    line="#363a46",
    ink="#eef0f5",
    faint="#b6bccb",
    safe="#5fe09a",
    danger="#ff5a52",
    warning="#ffb347",
    clue="#7aa2ff",
    paper="#21242b",
    paper_clue="#3a3f4c",
    paper_line="#565c6c",
    numbers=(
        "#6fb0ff",
        "#63cf74",
        "#ff6f6a",
        "#b59bff",
        "#e8a163",
        "#4fd3d0",
        "#f2f2f2",
        "#a3a7b0",
    ),
)


def colors_for(dark: bool) -> Colors:
    return DARK if dark else LIGHT


def blend(base: str, other: str, share: float) -> QColor:
    a, b = QColor(base), QColor(other)
    pairs = (a.redF(), b.redF()), (a.greenF(), b.greenF()), (a.blueF(), b.blueF())
    return QColor.fromRgbF(*(low + share * (high - low) for low, high in pairs))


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


def stroke(painter: QPainter, shape: QPainterPath, color: QColor | str, width: float) -> None:
    round_ends = Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin
    painter.strokePath(shape, QPen(QColor(color), width, Qt.PenStyle.SolidLine, *round_ends))


def circle(x: float, y: float, radius: float) -> QPainterPath:
    result = QPainterPath()
    result.addEllipse(QPointF(x, y), radius, radius)
    return result


# Center lines in a box 6 wide and 10 high.
_GLYPHS = {
    "0": "M3 0 C1 0 0 2 0 5 0 8 1 10 3 10 5 10 6 8 6 5 6 2 5 0 3 0",
    "1": "M.6 2 L3.2 0 3.2 10 M.4 10 L5.8 10",
    "2": "M.2 1.7 C.8 .5 1.8 0 3 0 4.7 0 5.8 1.1 5.8 2.7 5.8 5.2 2.5 7 .2 10 L6 10",
    "3": "M.3 1.1 C1 .4 1.9 0 3 0 4.6 0 5.6 1 5.6 2.4 5.6 3.9 4.4 4.8 2.4 4.8"
    " 4.7 4.8 6 5.7 6 7.3 6 9 4.7 10 2.9 10 1.7 10 .7 9.6 0 8.8",
    "4": "M4.8 10 L4.8 0 -.3 7.2 6.5 7.2",
    "5": "M5.5 0 L1 0 .6 4.5 C1.3 4 2.1 3.8 3 3.8 4.8 3.8 6 5 6 6.8"
    " 6 8.8 4.7 10 2.9 10 1.7 10 .7 9.6 0 8.9",
    "6": "M5.2 .5 C4.6 .2 4 0 3.4 0 1.2 0 0 2.2 0 5.8 0 8.6 1.2 10 3.1 10"
    " 4.8 10 6 8.8 6 7 6 5.2 4.8 4.1 3.2 4.1 1.8 4.1 .6 4.9 .1 6.2",
    "7": "M0 0 L6 0 2.2 10",
    "8": "M3 4.7 C-.6 4.7 -.6 0 3 0 6.6 0 6.6 4.7 3 4.7 -1.1 4.7 -1.1 10 3 10 7.1 10 7.1 4.7 3 4.7",
    "9": "M.8 9.5 C1.4 9.8 2 10 2.6 10 4.8 10 6 7.8 6 4.2 6 1.4 4.8 0 2.9 0"
    " 1.2 0 0 1.2 0 3 0 4.8 1.2 5.9 2.8 5.9 4.2 5.9 5.4 5.1 5.9 3.8",
    "?": "M.3 1.6 C.9 .5 1.9 0 3.1 0 4.7 0 5.8 1 5.8 2.4 5.8 4.5 3 4.4 3 6.4 M3 9.9 L3 10",
    "<": "M5.5 2 L.5 5 5.5 8",
    ">": "M.5 2 L5.5 5 .5 8",
    "~": "M-1.4 6.6 C-.8 .8 1.4 1.8 2.4 5 3.4 8.2 5.6 9.2 6.2 3.4",
}


def draw_text(
    painter: QPainter, text: str, color: QColor | str, height: float, weight: float
) -> None:
    """Draws centered text that stays clear of the bevel. `weight` is a share of `height`."""
    advance = 7.3 + 10 * weight
    width = advance * (len(text) - 1) + 6
    scale = min(height / 10, 0.68 / width)
    line = QPainterPath()
    for index, character in enumerate(text):
        line.addPath(path(_GLYPHS[character]).translated(index * advance - width / 2, -5))
    placed = QTransform(scale, 0, 0, scale, 0.5, 0.5).map(line)
    stroke(painter, placed, color, 10 * scale * weight)


def draw_mine(painter: QPainter, body: str, shine: str) -> None:
    spikes = "M.5 .16 L.5 .84 M.16 .5 L.84 .5 M.28 .28 L.72 .72 M.72 .28 L.28 .72"
    stroke(painter, path(spikes), body, 0.07)
    painter.fillPath(circle(0.5, 0.5, 0.235), QColor(body))
    painter.fillPath(circle(0.425, 0.425, 0.06), QColor(shine))


def draw_flag(painter: QPainter, colors: Colors) -> None:
    foot = "M.53 .2 L.6 .2 .6 .66 .68 .68 .68 .72 .76 .74 .76 .8 .28 .8 .28 .74 .43 .72 .43 .68"
    painter.fillPath(path(foot + " .53 .66 Z"), QColor(colors.ink))
    painter.fillPath(path("M.6 .17 L.6 .57 .2 .37 Z"), QColor(colors.danger))


def draw_cross(painter: QPainter, color: str, reach: float, width: float) -> None:
    low, high = 0.5 - reach, 0.5 + reach
    stroke(painter, path(f"M{low} {low} L{high} {high} M{high} {low} L{low} {high}"), color, width)


def draw_bevel(painter: QPainter, rect: QRectF, depth: float, lit: str, shaded: str) -> None:
    """Draws a rim inside the rectangle, lit from the top left. Swap the colors to sink it."""
    inner = rect.adjusted(depth, depth, -depth, -depth)
    corners = (
        (lit, rect.topLeft(), inner.topLeft()),
        (shaded, rect.bottomRight(), inner.bottomRight()),
    )
    for color, outside, inside in corners:
        rim = QPainterPath(rect.bottomLeft())
        for point in (outside, rect.topRight(), inner.topRight(), inside, inner.bottomLeft()):
            rim.lineTo(point)
        painter.fillPath(rim, QColor(color))


class Mood(Enum):
    """The look on the face above the board."""

    CALM = auto()
    TENSE = auto()
    WON = auto()
    LOST = auto()
    ASLEEP = auto()


_SMILE = "M.33 .59 C.41 .72 .59 .72 .67 .59"
_FEATURES = {
    Mood.CALM: _SMILE,
    Mood.TENSE: "M.5 .57 C.59 .57 .59 .71 .5 .71 .41 .71 .41 .57 .5 .57",
    Mood.WON: _SMILE + " M.17 .43 L.27 .38 .73 .38 .83 .43",
    Mood.LOST: "M.35 .69 C.42 .58 .58 .58 .65 .69 M.33 .36 L.43 .46 M.43 .36 L.33 .46"
    " M.57 .36 L.67 .46 M.67 .36 L.57 .46",
    Mood.ASLEEP: "M.43 .66 L.57 .66 M.31 .43 C.34 .48 .41 .48 .44 .43"
    " M.56 .43 C.59 .48 .66 .48 .69 .43",
}


def draw_face(painter: QPainter, mood: Mood) -> None:
    ink = LIGHT.ink
    painter.fillPath(circle(0.5, 0.5, 0.34), QColor("#ffd93b"))
    stroke(painter, circle(0.5, 0.5, 0.34), ink, 0.032)
    stroke(painter, path(_FEATURES[mood]), ink, 0.04)
    for x in (0.385, 0.615):
        if mood is Mood.WON:
            lens = f"M{x - 0.11} .38 C{x - 0.11} .56 {x + 0.11} .56 {x + 0.11} .38 Z"
            painter.fillPath(path(lens), QColor(ink))
        elif mood in (Mood.CALM, Mood.TENSE):
            painter.fillPath(circle(x, 0.41, 0.045 if mood is Mood.CALM else 0.058), QColor(ink))


# The seven segments, clockwise from the top and then the middle, and the ones each sign lights.
_SEGMENTS = (
    "M.2 .1 L.8 .1 .66 .19 .34 .19 Z",
    "M.84 .115 L.84 .485 .69 .44 .69 .21 Z",
    "M.84 .515 L.84 .885 .69 .79 .69 .56 Z",
    "M.2 .9 L.8 .9 .66 .81 .34 .81 Z",
    "M.16 .515 L.16 .885 .31 .79 .31 .56 Z",
    "M.16 .115 L.16 .485 .31 .44 .31 .21 Z",
    "M.21 .5 L.34 .455 .66 .455 .79 .5 .66 .545 .34 .545 Z",
)
_LIT = dict(zip("0123456789-", b"\x3f\x06\x5b\x4f\x66\x6d\x7d\x07\x7f\x6f\x40", strict=True))


def draw_counter(painter: QPainter, text: str) -> None:
    painter.fillRect(QRectF(0, 0, 1, 1), QColor("#170b0b"))
    width = 1 / (len(text) + 0.2)
    for index, sign in enumerate(text):
        place = QTransform(width, 0, 0, 1, (index + 0.1) * width, 0)
        for bit, segment in enumerate(_SEGMENTS):
            color = "#ff4438" if _LIT[sign] >> bit & 1 else "#331313"
            painter.fillPath(place.map(path(segment)), QColor(color))
