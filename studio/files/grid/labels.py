"""Boards as a text file labels them, before the labels are given a meaning."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum, auto
from typing import Any, NamedTuple

import numpy as np

from studio.base.text import tr
from studio.board.geometry import SQUARES, Tiling
from studio.board.grid import Cell, Grid, Shape, cell_name, check_size
from studio.board.puzzle import Puzzle
from studio.board.tilings import TILINGS
from studio.files.errors import FormatError, located, no_board, quoted
from studio.files.grid.margins import Total
from studio.files.grid.splitting import Row
from studio.files.marks import color_key, shade_of
from studio.files.source import Source

# Labels of several characters are stood in for by private-use characters.
_FIRST_STAND_IN, _STAND_INS = 0xF0000, 0xFFFE


@dataclass(slots=True)
class Draft:
    """A board of labels, of either game. Cells and moves have one character for each label."""

    line: int
    shape: Shape
    cells: str
    title: str = ""
    start: Cell | None = None
    limit: int | None = None
    solution: str | None = None
    history: str = ""
    played: int = 0
    # The line of each row, if each has its own.
    row_lines: Sequence[int] = ()
    total: Total | None = None
    # Whether the cells of a row stood side by side.
    unbroken: bool = False
    tiling: Tiling = SQUARES

    def grid(self, values: dict[int, int]) -> Grid:
        """Makes the cells. `values` maps characters to cell values, as unsigned bytes."""
        data = self.cells.translate(values).encode("latin-1")
        return np.frombuffer(data, np.int8).reshape(self.shape)


class Sheet:
    """The drafts of one file, and the labels that they share."""

    def __init__(self, source: Source, drafts: Iterable[Draft] = ()) -> None:
        self.source = source
        self.drafts: list[Draft] = []
        self.characters: set[str] = set()
        self.tilings: set[Tiling] = set()
        self._erase: dict[int, None] = {}
        self._stand_ins: dict[str, str] = {}
        self._labels: dict[str, str] = {}
        for draft in drafts:
            self.add(draft)

    def encode(self, labels: Sequence[str]) -> str:
        if isinstance(labels, str):
            return labels
        joined = "".join(labels)
        if len(joined) == len(labels):
            return joined
        known = self._stand_ins
        return "".join([known.get(label) or self._stand_in(label) for label in labels])

    def _stand_in(self, label: str) -> str:
        if len(label) == 1:
            return self._stand_ins.setdefault(label, label)
        key = color_key(label) if shade_of(label) else label
        if key not in self._stand_ins:
            if len(self._labels) == _STAND_INS:
                raise FormatError(tr("the cells are too many different words to be a board"))
            character = chr(_FIRST_STAND_IN + len(self._labels))
            self._stand_ins[key] = character
            self._labels[character] = label
        return self._stand_ins.setdefault(label, self._stand_ins[key])

    def label(self, character: str) -> str:
        return self._labels.get(character, character)

    @property
    def labels(self) -> set[str]:
        return set(map(self.label, self.characters))

    def add(self, draft: Draft) -> None:
        self.source.job.check()
        (rows, cols), labels = draft.shape, draft.cells
        with located(draft.line):
            check_size(rows, cols)
            if len(labels) != rows * cols:
                cause = tr("{count} cells do not make a board of {rows} rows and {cols} columns")
                raise FormatError(cause, count=len(labels), rows=rows, cols=cols)
            self.source.budget.boards(1, len(labels))
            for moves in draft.history, draft.solution:
                if moves:
                    self.source.budget.moves(len(moves))
                    labels += moves
        # Several times quicker than a set, and most boards bring no new label.
        if new := labels.translate(self._erase):
            self.characters.update(new)
            self._erase |= dict.fromkeys(map(ord, new))
        draft.tiling = self.source.tiling or draft.tiling
        self.tilings.add(draft.tiling)
        self.drafts.append(draft)

    def add_rows(self, rows: list[Row], **fields: Any) -> None:
        """Adds a rectangle of rows, with any other fields of a draft."""
        first, cells = rows[0], "".join([self.encode(row.cells) for row in rows])
        lines: Sequence[int] = range(first.line.number, rows[-1].line.number + 1)
        lines = lines if len(lines) == len(rows) else [row.line.number for row in rows]
        draft = Draft(first.line.number, (len(rows), len(first.cells)), cells, **fields)
        draft.row_lines, draft.unbroken = lines, first.unbroken
        if not (first.unbroken or (self.drafts and self.source.tiling is None)):
            _check_stagger(self.source, rows)
        self.add(draft)

    def no_board(self) -> FormatError:
        """Makes the error for a text that holds no board, which says what it is instead."""
        if link := re.search(r"https?://([\w.-]{1,60})", text := self.source.text[:4096].strip()):
            cause = tr(
                "this is a link to {site}, and not one that the studio can read a board from"
            )
            return FormatError(cause, 1, site=link[1])
        if re.match(r"<[\w?!]", text):
            return FormatError(tr("this is XML or HTML, from which no board is read"), 1)
        return no_board()

    def find(self, character: str) -> tuple[int, Cell]:
        """Returns the line and the cell where a label first occurs."""
        draft = next(draft for draft in self.drafts if character in draft.cells)
        cell = divmod(draft.cells.index(character), draft.shape[1])
        return draft.row_lines[cell[0]] if draft.row_lines else draft.line, cell

    def wrong_cell(self, character: str, complaint: str) -> FormatError:
        """Makes an error at a label's first cell. `complaint` has the fields {label} and {cell}."""
        line, cell = self.find(character)
        cause = complaint.format(label=quoted(self.label(character)), cell=cell_name(cell))
        return FormatError(cause, line)


def _check_stagger(source: Source, rows: list[Row]) -> None:
    """If every other row is indented, offers the tilings that shift their odd rows."""
    indents = [len(row.line.text) - len(row.line.text.lstrip(" ")) for row in rows]
    # Numbers that line up at the right begin unevenly too, but end alike.
    ends = {len(row.line.text.rstrip()) for row in rows}
    if len(rows) < 3 or len(ends) < 2 or indents[0] == indents[1] or indents[2:] != indents[:-2]:
        return
    for name, tiling in TILINGS.items():
        first, second = (tiling.geometry((2, 1)).center((row, 0))[0] for row in (0, 1))
        if tiling.period[1] > 1 or first >= second:
            continue
        if source.tiling is None:
            source.offer(SQUARES.title().lower(), tiling.title().lower(), {"tiling": name})
        elif source.tiling is tiling and indents[0] > indents[1]:
            cause = tr("this tiling indents the second row, not the first; put a row of _ above it")
            raise FormatError(cause, rows[0].line.number)


class Evidence(IntEnum):
    """How much speaks for a sheet being of a game, most first."""

    # Its own signs show the whole board, and every number agrees with it.
    CERTAIN = auto()
    # The game's rules confirm it.
    PROVEN = auto()
    # It has the game's signs, but a fault too, or too little to test.
    LIKELY = auto()
    # It has the game's signs, and cannot be read.
    FAULTY = auto()
    # Nothing speaks for or against it.
    PLAIN = auto()
    # It is only offered.
    POSSIBLE = auto()
    NONE = auto()


class Sense(NamedTuple):
    """What one game makes of a sheet."""

    # What the sheet is taken for, as in "a Minesweeper board".
    label: str
    evidence: Evidence
    # Uses the sheet up, or raises the game's complaint.
    puzzles: Callable[[], Sequence[Puzzle]]
    flaws: int = 0
    # Whether another game is worth offering.
    has_rivals: bool = True
