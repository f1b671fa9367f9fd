"""Cell values written as one character each."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np

from studio.base.text import tr
from studio.board.grid import Grid, cell_name
from studio.files.errors import FormatError, quoted

HOLE_MARK = "_"
# The label of a cell that a file lists among its holes. Unlike the mark, it means nothing else.
LISTED_HOLE = "hole"
MINE_MARKS = frozenset(("*", "-1", "💣", "💥"))


class Marks:
    """`characters` stand for the values from `lowest` upward, and HOLE_MARK for any `hole`."""

    def __init__(self, characters: str, lowest: int = 0, hole: int | None = None) -> None:
        marks = dict(enumerate(characters, lowest)) | ({} if hole is None else {hole: HOLE_MARK})
        self.characters = "".join(marks.values())
        self._to_mark = {value % 256: mark for value, mark in marks.items()}
        self._to_byte = {ord(mark): value % 256 for value, mark in marks.items()}
        self._erase = dict.fromkeys(self._to_byte)

    def text(self, values: Iterable[int]) -> str:
        return "".join([self._to_mark[value % 256] for value in map(int, values)])

    def line(self, cells: Grid) -> str:
        return cells.tobytes().decode("latin-1").translate(self._to_mark)

    def rows(self, cells: Grid) -> list[str]:
        line, width = self.line(cells), cells.shape[1]
        return [line[start : start + width] for start in range(0, len(line), width)]

    def values(self, text: str) -> tuple[int, ...] | None:
        """None if the text holds any other character."""
        if text.translate(self._erase):
            return None
        return tuple(memoryview(text.translate(self._to_byte).encode("latin-1")).cast("b"))

    def grid(self, rows: Sequence[str]) -> Grid:
        width = len(rows[0])
        if len(set(map(len, rows))) > 1:
            index = next(index for index, row in enumerate(rows) if len(row) != width)
            raise FormatError(tr("row {row} is not as long as the first row"), row=index + 1)
        line = "".join(rows)
        if others := line.translate(self._erase):
            raise FormatError(
                tr("{label} at {cell} is not one of {marks}"),
                label=quoted(others[0]),
                cell=cell_name(divmod(line.index(others[0]), width)),
                marks=quoted(self.characters),
            )
        data = line.translate(self._to_byte).encode("latin-1")
        return np.frombuffer(data, np.int8).reshape(len(rows), width)


@lru_cache(64)
def with_hole_mark(colors: str) -> Marks:
    """Returns the marks of a board of colors, whose holes come just before its first color."""
    return Marks(colors, hole=-1)
