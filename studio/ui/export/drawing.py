"""What the drawn exports ask of each kind of puzzle, and how they set text: never shortened."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic, NamedTuple, TypeVar
from unicodedata import category

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QTextLayout, QTextOption

from studio.base.jobs import UNWATCHED, Job
from studio.base.text import tr
from studio.board.kind import load
from studio.board.puzzle import Puzzle
from studio.files.storage import Warn
from studio.ui.painting.scene import Look, Scene, Timeline
from studio.ui.painting.shapes import INK

P = TypeVar("P", bound=Puzzle)

# Vectors are drawn with cells of this size, at which the painters show every detail.
VECTOR_CELL = 40
# A line's height and the place of its baseline, in font sizes.
_LEADING, _BASELINE = 1.4, 1.05
_MOST_NAMED = 20
# Controls, joiners, selectors and spaces need no glyph.
_INVISIBLE = {"Cc", "Cf", "Mn", "Zl", "Zp", "Zs"}
_NOT_XML = re.compile(r"[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


@dataclass(frozen=True)
class Figure:
    """A board on a printed page, with what is set around it."""

    caption: str
    scene: Scene
    # A row of squares under the board, each with its color and its symbol.
    swatches: Sequence[tuple[str, str]] = ()
    # How to read a solution. It stands once, under the heading of the solutions.
    legend: str = ""
    # A fault, which is printed under the board and told to the author.
    remark: str = ""


class Drawing(Generic[P]):
    """Draws one kind of puzzle for export. It may use QtGui, but no widget."""

    # Whether a picture of the puzzle differs with and without its solution.
    hides_solution = False

    def name_and_rule(self) -> tuple[str, str]:
        """Returns the game's name, and its rule as a booklet states it."""
        raise NotImplementedError

    def still(self, puzzle: P, look: Look, solved: bool) -> Scene:
        """Returns the picture for a PNG or an SVG."""
        raise NotImplementedError

    def timeline(self, puzzle: P, job: Job) -> Timeline:
        """Returns the puzzle's stored moves, or else a solution, for a GIF."""
        raise NotImplementedError

    def figures(self, puzzle: P, look: Look, job: Job) -> tuple[Figure, Figure]:
        """Returns a PDF's question and answer. With symbols, both read in black and white."""
        raise NotImplementedError

    def png_note(self, puzzle: P, cell: int) -> str:
        """Returns what the picture reader needs to know of a PNG with cells of this size."""
        return ""


def drawing_of(puzzle: Puzzle) -> Drawing[Any]:
    drawing: Drawing[Any] = load(puzzle.kind.drawing)()
    return drawing


class Strip(NamedTuple):
    """A line of text, a board or a gap: something that a page break may not divide."""

    height: float
    # Paints it with its top left corner at the point.
    draw: Callable[[QPainter, QPointF], None] = lambda painter, corner: None


def without_controls(text: str) -> str:
    """Drops only what XML forbids and no font can show: control codes and halves of characters."""
    return _NOT_XML.sub("", text)


def text_lines(
    text: str,
    width: float,
    size: int,
    color: QColor = INK,
    job: Job = UNWATCHED,
    *,
    bold: bool = False,
    centered: bool = False,
) -> list[Strip]:
    """Wraps the text. Each paragraph runs in the direction of its own script."""
    option = QTextOption(Qt.AlignmentFlag.AlignHCenter if centered else Qt.AlignmentFlag.AlignLeft)
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    font = QFont()
    font.setPixelSize(size)
    font.setBold(bold)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)

    def draw(layout: QTextLayout, number: int, painter: QPainter, corner: QPointF) -> None:
        line = layout.lineAt(number)
        painter.setPen(color)
        line.draw(painter, corner + QPointF(0, _BASELINE * size - line.ascent()))

    strips = []
    for paragraph in text.strip().splitlines():
        layout = QTextLayout(without_controls(paragraph), font)
        layout.setTextOption(option)
        layout.setCacheEnabled(True)
        layout.beginLayout()
        while (line := layout.createLine()).isValid():
            job.check()
            line.setLineWidth(width)
            strips.append(Strip(_LEADING * size, partial(draw, layout, line.lineNumber())))
        layout.endLayout()
    return strips


def height_of(strips: Iterable[Strip]) -> float:
    return sum(strip.height for strip in strips)


def draw_strips(painter: QPainter, strips: Iterable[Strip], left: float, top: float) -> float:
    """Draws each under the last, and returns where they end."""
    clip = painter.clipBoundingRect() if painter.hasClipping() else None
    for strip in strips:
        # Letters may reach out of their line.
        if clip is None or clip.top() - 2 * strip.height < top < clip.bottom() + strip.height:
            strip.draw(painter, QPointF(left, top))
        top += strip.height
    return top


def check_fonts(texts: Iterable[str], warn: Warn) -> None:
    """Warns of the characters that would come out as empty boxes."""
    metrics = QFontMetrics(QFont())
    missing = [
        sign
        for sign in dict.fromkeys(without_controls("".join(texts)))
        if category(sign) not in _INVISIBLE and not metrics.inFontUcs4(ord(sign))
    ]
    if missing:
        text = tr("No font on this computer has these characters, so they show as boxes: {signs}")
        warn(text.format(signs=" ".join(missing[:_MOST_NAMED])))
