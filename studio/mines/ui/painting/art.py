"""Minesweeper's colors and small drawings. All are vectors that need no font.

Each drawing fills the unit square, so the caller scales the painter to the cell.
"""

from enum import StrEnum, auto
from functools import cache
from itertools import pairwise
from string import Template

from PySide6.QtCore import QByteArray, QRectF
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPolygonF, QTransform
from PySide6.QtSvg import QSvgRenderer

from studio.base.paths import resource
from studio.ui.painting.shapes import PAPER, Color, blend, path, stroke
from studio.ui.painting.theme import Theme

# The hues of 1 to 12, on light and on dark. The first eight are the customary ones.
_NUMBERS = (
    "1238e0 0c7a22 d31b1b 0b0b78 7d0f0f 067575 111111 626262 8a21c9 a85400 c2157c 5c6400",
    "6fb0ff 63cf74 ff6f6a b59bff e8a163 4fd3d0 f2f2f2 a3a7b0 e08cff ffd24d ff8fc7 c3d655",
)


class Colors:
    def __init__(self, theme: Theme) -> None:
        def pick(*choices: str) -> str:
            """Takes a light and a dark color, and then Classic's if they differ."""
            return (choices[-2:] if theme.classic else choices)[theme.dark]

        # A covered cell; one that is written on; and a mine that a designer has painted.
        self.raised = pick("#6fa4fb", "#4b6fd6", "#c2c6ce", "#4b5160")
        self.muted = pick("#d3dbec", "#485069", "#c2c6ce", "#4b5160")
        self.painted = pick("#2b3354", "#e4e9f7")
        # Opened ground, the shadow on it, and Classic's lines between its cells.
        self.flat = pick("#f6f5f2", "#252939", "#e2e4e9", "#21242b")
        self.shaded = pick("#8f97b8", "#05060c", "#777c88", "#30343f")
        self.line = pick("#a9adb8", "#363a46")
        # What the tiles lie in, and the plate around that.
        self.tray, self.plate = pick("#5570b0", "#0e1019"), pick("#d5dcee", "#2e3349")
        self.ink, self.faint = theme.text, pick("#4f5770", "#c0c6d8")
        self.safe, self.danger = pick("#0b7a3d", "#5fe09a"), pick("#d92626", "#ff5a52")
        self.warning, self.clue = pick("#b85c00", "#ffb347"), pick("#1f62f0", "#7aa2ff")
        self.numbers = [f"#{color}" for color in pick(*_NUMBERS).split()]


colors_for = cache(Colors)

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
    "-": "M1 5 L5 5",
    "<": "M5.5 2 L.5 5 5.5 8",
    ">": "M.5 2 L5.5 5 .5 8",
    "~": "M-1.4 6.6 C-.8 .8 1.4 1.8 2.4 5 3.4 8.2 5.6 9.2 6.2 3.4",
}


def draw_text(
    painter: QPainter, text: str, color: Color, height: float, weight: float, room: float = 0.68
) -> None:
    """Draws centered text that is at most `room` wide. `weight` is a share of `height`."""
    advance = 7.3 + 10 * weight
    width = advance * (len(text) - 1) + 6
    scale = min(height / 10, room / width)
    line = QPainterPath()
    for index, character in enumerate(text):
        line.addPath(path(_GLYPHS[character]).translated(index * advance - width / 2, -5))
    placed = QTransform(scale, 0, 0, scale, 0.5, 0.5).map(line)
    stroke(painter, placed, color, 10 * scale * weight)


def draw(painter: QPainter, name: str, **values: object) -> None:
    """Draws a picture of resources/art, with these colors and numbers filled in."""
    picture = QSvgRenderer(QByteArray(_template(name).substitute(values).encode()))
    picture.render(painter, QRectF(0, 0, 1, 1))


@cache
def _template(name: str) -> Template:
    return Template(resource("art", f"{name}.svg").read_text(encoding="utf-8"))


def draw_cross(painter: QPainter, color: str, reach: float, width: float) -> None:
    low, high = 0.5 - reach, 0.5 + reach
    stroke(painter, path(f"M{low} {low} L{high} {high} M{high} {low} L{low} {high}"), color, width)


def draw_bevel(
    painter: QPainter, outer: QPolygonF, inner: QPolygonF, colors: Colors, sunk: bool = False
) -> None:
    """Draws Classic's rim between two closed, clockwise polygons, lit from the top left."""
    lit = blend(colors.raised, PAPER, QColor(colors.raised).lightnessF() ** 1.2 * 1.2)
    rims = {True: QPainterPath(), False: QPainterPath()}
    for (a, b), (c, d) in zip(pairwise(outer.toList()), pairwise(inner.toList()), strict=True):
        rims[(b.x() - a.x() > b.y() - a.y()) != sunk].addPolygon(QPolygonF([a, b, d, c]))
    painter.fillPath(rims[True], lit)
    painter.fillPath(rims[False], QColor(colors.shaded))


class Mood(StrEnum):
    """The look on the face above the board. Each names a part of face.svg."""

    CALM = auto()
    TENSE = auto()
    WON = auto()
    LOST = auto()
    ASLEEP = auto()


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


def draw_segments(painter: QPainter, text: str, lit: Color) -> None:
    painter.fillRect(QRectF(0, 0, 1, 1), QColor("#170b0b"))
    width = 1 / (len(text) + 0.2)
    for index, sign in enumerate(text):
        place = QTransform(width, 0, 0, 1, (index + 0.1) * width, 0)
        for bit, segment in enumerate(_SEGMENTS):
            color = lit if _LIT[sign] >> bit & 1 else "#331313"
            painter.fillPath(place.map(path(segment)), QColor(color))
