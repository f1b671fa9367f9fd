"""Minesweeper's colors and small drawings. All are paths: they need no font and never blur.

Each drawing fills the unit square, so the caller scales the painter to the cell.
"""

from enum import Enum, auto
from functools import cache
from itertools import pairwise

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPolygonF, QRadialGradient, QTransform

from studio.ui.painting import shapes
from studio.ui.painting.shapes import INK, PAPER, Color, blend, circle, path, stroke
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


_SPIKES = "M.5 .16 L.5 .84 M.16 .5 L.84 .5 M.27 .27 L.73 .73 M.73 .27 L.27 .73"


def draw_mine(painter: QPainter, body: Color, shine: Color) -> None:
    """Draws a flat mine, as a sign."""
    stroke(painter, path(_SPIKES), body, 0.07)
    painter.fillPath(circle(0.5, 0.5, 0.235), QColor(body))
    painter.fillPath(circle(0.425, 0.425, 0.06), QColor(shine))


def draw_ball(painter: QPainter, radius: float, lit: Color, shaded: Color) -> None:
    light = QRadialGradient(0.5 - 0.35 * radius, 0.5 - 0.45 * radius, 1.45 * radius)
    light.setStops([(0, QColor(lit)), (1, QColor(shaded))])
    painter.fillPath(circle(0.5, 0.5, radius), light)


def draw_solid_mine(painter: QPainter, on_dark: bool) -> None:
    """Draws a mine as a ball of steel that lies on the ground."""
    lit, shaded = ("#f4f6ff", "#59617f") if on_dark else ("#737c9e", "#0d0f1a")
    _draw_shadow(painter, QRectF(0.24, 0.7, 0.56, 0.17))
    stroke(painter, path(_SPIKES), blend(lit, shaded, 0.65), 0.095)
    draw_ball(painter, 0.265, lit, shaded)
    painter.fillPath(circle(0.41, 0.39, 0.05), PAPER)


def draw_flag(painter: QPainter, colors: Colors) -> None:
    foot = "M.53 .2 L.6 .2 .6 .66 .68 .68 .68 .72 .76 .74 .76 .8 .28 .8 .28 .74 .43 .72 .43 .68"
    painter.fillPath(path(foot + " .53 .66 Z"), QColor(colors.ink))
    painter.fillPath(path("M.6 .17 L.6 .57 .2 .37 Z"), QColor(colors.danger))


def draw_standing_flag(painter: QPainter, colors: Colors, unfurled: float = 1) -> None:
    """Draws a flag on its shadow. One that is being planted is higher, and still furled."""
    _draw_shadow(painter, QRectF(0.22, 0.72, 0.2 + 0.32 * unfurled, 0.11))
    painter.translate(0.36, -0.25 * max(1 - 1.6 * unfurled, 0))
    stroke(painter, path("M0 .19 L0 .76 M-.08 .77 L.08 .77"), colors.ink, 0.07)
    cloth = QTransform.fromScale(unfurled, 1).map(path("M.04 .17 L.44 .355 .04 .54 Z"))
    # A white hem parts the cloth from the tile for eyes that see both equally bright.
    stroke(painter, cloth, PAPER, 0.085)
    stroke(painter, cloth, "#f5332f", 0.035)
    painter.fillPath(cloth, QColor("#f5332f"))
    fold = QTransform.fromScale(unfurled, 1).map(path("M.025 .375 L.46 .36 .025 .56 Z"))
    painter.fillPath(fold, QColor("#c81a26"))


def draw_clock(painter: QPainter, colors: Colors) -> None:
    stroke(painter, circle(0.5, 0.54, 0.25), colors.faint, 0.08)
    stroke(painter, path("M.5 .54 L.59 .44 M.42 .17 L.58 .17"), colors.faint, 0.08)


def draw_record(painter: QPainter, colors: Colors) -> None:
    with shapes.placed(painter, QPointF(0.52, 0.5), 0.36):
        shapes.draw_star(painter, PAPER)


def _draw_shadow(painter: QPainter, rect: QRectF) -> None:
    for spread in 0, 0.025:
        shadow = QPainterPath()
        shadow.addEllipse(rect.adjusted(-spread, -spread, spread, spread))
        painter.fillPath(shadow, QColor(11, 13, 36, 40))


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


def draw_face(painter: QPainter, mood: Mood, flat: bool) -> None:
    draw_ball(painter, 0.34, "#ffd93b" if flat else "#fff09a", "#ffd93b" if flat else "#f59f0b")
    if flat:
        stroke(painter, circle(0.5, 0.5, 0.34), INK, 0.032)
    stroke(painter, path(_FEATURES[mood]), INK, 0.04)
    for x in (0.385, 0.615):
        if mood is Mood.WON:
            lens = f"M{x - 0.11} .38 C{x - 0.11} .56 {x + 0.11} .56 {x + 0.11} .38 Z"
            painter.fillPath(path(lens), INK)
        elif mood in (Mood.CALM, Mood.TENSE):
            painter.fillPath(circle(x, 0.41, 0.045 if mood is Mood.CALM else 0.058), INK)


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
