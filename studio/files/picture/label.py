"""The note in an exported PNG that gives its grid, which tiny or hollow boards do not show."""

import re
from typing import NamedTuple

from studio.board.grid import MAX_SIDE, Cell, Shape

KEYWORD = "Puzzle Studio"
_FORM = "1: {} x {} cells of {} pixels, start {},{}"
_PATTERN = re.compile(_FORM.replace("{}", "([1-9][0-9]{0,2})"))


class Label(NamedTuple):
    shape: Shape
    start: Cell
    cell_size: int

    def text(self) -> str:
        return _FORM.format(*self.shape, self.cell_size, self.start[0] + 1, self.start[1] + 1)

    @classmethod
    def parse(cls, text: str, image_size: tuple[int, int]) -> "Label | None":
        """None unless it still fits the image, which may have been cropped since."""
        if (match := _PATTERN.fullmatch(text)) is None:
            return None
        rows, cols, size, row, col = map(int, match.groups())
        fits = image_size == (cols * size, rows * size) and max(rows, cols) <= MAX_SIDE
        if not fits or row > rows or col > cols:
            return None
        return cls((rows, cols), (row - 1, col - 1), size)
