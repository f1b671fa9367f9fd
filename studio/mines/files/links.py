"""Finds the links that spell out a board in pasted text, and reads those of the ZiNi calculators.

LlamaSweeper and JSMinesweeper share a board as `b=SIZE&m=MINES`, with five cells in each digit.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import pairwise
from urllib.parse import unquote

import numpy as np

from studio.base.text import tr
from studio.board.grid import Shape, check_size
from studio.files.errors import FormatError, located
from studio.files.grid.claims import Fit, Sample
from studio.files.grid.rows import note_text
from studio.files.source import Source
from studio.mines.board import MineBoard, MinePuzzle

# An e-mail wraps no line that is shorter than this.
_WRAPPED = 60
_REST_OF_LINK = re.compile(r"[\s>]*([0-9a-z.]+)[/)>\]]*")

_BOARD_LINK = re.compile(
    r"\b(?=(?:m=\w*+&)?b=(?P<size>\d{2,18}|[123])\b)(?:b=\d+&(?:\w+=\w*&){0,3})?"
    r"m=(?P<cells>\w*)(?P<clicks>&c=)?",
    re.ASCII,
)
_PRESETS = {"1": (9, 9), "2": (16, 16), "3": (16, 30)}
_BITS = {ord(digit): f"{int(digit, 32):05b}" for digit in "0123456789abcdefghijklmnopqrstuv"}


@dataclass
class Link:
    """A link that was found, with a character for each cell that it spells."""

    line: int
    parts: re.Match[str]
    shape: Shape
    cells: bytearray

    @property
    def size(self) -> int:
        return self.shape[0] * self.shape[1]

    def wrong_length(self) -> FormatError:
        if len(self.cells) < self.size:
            cause = tr("the link is cut off: it lacks cells of its {rows} × {cols} board")
        else:
            cause = tr("the link has more cells than its {rows} × {cols} board")
        return FormatError(cause, self.line, rows=self.shape[0], cols=self.shape[1])


def claim_links(sample: Sample, pattern: re.Pattern[str]) -> Fit | None:
    """Declines a link in a comment, or beside a grid, where it only says whose the board is."""
    lines = [(text, bool(pattern.search(_unescaped(text)))) for text in sample.head]
    if not any(linked and not text.startswith(("# ", "// ")) for text, linked in lines):
        return None
    lengths = [0 if linked else len(text) for text, linked in lines]
    return (
        None if any(1 < one == other < _WRAPPED for one, other in pairwise(lengths)) else Fit.SURE
    )


def links_in(
    source: Source,
    pattern: re.Pattern[str],
    shape_of: Callable[[re.Match[str]], Shape],
    spelling: Mapping[int, str],
) -> list[Link]:
    """Finds each link, and joins one that was wrapped. Lines without any are named in a note.

    `spelling` gives the cells that each character of the pattern's group `cells` stands for.
    """
    links: list[Link] = []

    def extend(link: Link, text: str) -> None:
        # More than this is too long, whatever it spells.
        link.cells += text[: 2 * link.size + 9].lower().translate(spelling).encode()

    for line in source.lines():
        text, before = _unescaped(line.text), len(links)
        for parts in pattern.finditer(text):
            source.job.check()
            with located(line.number):
                link = Link(line.number, parts, shape_of(parts), bytearray())
                check_size(*link.shape)
                source.budget.boards(1, link.size)
            extend(link, parts["cells"] or "")
            links.append(link)
        if len(links) > before:
            continue
        is_open = links and len(links[-1].cells) < links[-1].size
        if is_open and (rest := _REST_OF_LINK.fullmatch(text)):
            extend(links[-1], rest[1])
            continue
        source.budget.text_line(len(links))
        if any(map(str.isalnum, text[:_WRAPPED])):
            note_text(source, line.number, line.as_typed.strip())
    return links


def _unescaped(text: str) -> str:
    """Undoes the escapes of a redirecting link, of HTML and of JSON."""
    return unquote(text).replace("&amp;", "&").replace("\\/", "/").strip(" \t\"'`<")


def recognize(sample: Sample) -> Fit | None:
    return claim_links(sample, _BOARD_LINK)


def read(source: Source) -> list[MinePuzzle]:
    puzzles = []
    for link in links_in(source, _BOARD_LINK, _shape, _BITS):
        source.job.check()
        if link.cells.strip(b"01"):
            raise FormatError(tr("the link's mines may hold only 0 to 9 and a to v"), link.line)
        if not 0 <= len(link.cells) - link.size < 5:
            raise link.wrong_length()
        if link.parts["clicks"]:
            source.note(tr("The board was read, but not the moves made on it."))
        mines = np.frombuffer(link.cells, np.uint8, link.size) == ord("1")
        puzzles.append(MinePuzzle(MineBoard.from_mines(mines.reshape(link.shape))))
    return puzzles


def _shape(parts: re.Match[str]) -> Shape:
    """The first half of the digits is the width, and the rest the height."""
    size, half = parts["size"], len(parts["size"]) // 2
    return _PRESETS.get(size) or (int(size[half:]), int(size[:half]))
