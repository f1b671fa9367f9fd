"""The note in an exported PNG that gives its grid, which tiny or hollow boards do not show."""

import re
from typing import NamedTuple

import numpy as np

from studio.board.geometry import SQUARES, Tiling
from studio.board.grid import MAX_SIDE, Cell, Shape
from studio.board.tilings import TILINGS

KEYWORD = "Puzzle Studio"
_FORM = r"1: # x # cells of # pixels(?:, start #,#)?(?:, ([a-z-]+))?"
_PATTERN = re.compile(_FORM.replace("#", "([1-9][0-9]{0,2})"))


class Label(NamedTuple):
    shape: Shape
    # None if a move may be made anywhere.
    start: Cell | None
    cell_size: int
    tiling: Tiling = SQUARES

    @property
    def size(self) -> list[float]:
        """The board's width and height. Its rows and columns are whole pixels apart."""
        pitch = np.maximum(np.floor(self.tiling.pitch * self.cell_size + 0.5), 1)
        return list(pitch / self.tiling.pitch * self.tiling.geometry(self.shape).extent)

    def text(self) -> str:
        start = f", start {self.start[0] + 1},{self.start[1] + 1}" if self.start else ""
        tiling = "" if self.tiling is SQUARES else f", {self.tiling.name}"
        return "1: {} x {} cells of {} pixels".format(*self.shape, self.cell_size) + start + tiling

    @classmethod
    def parse(cls, text: str, image_size: tuple[int, int]) -> "Label | None":
        """Returns None unless it still fits the image, which may have been cropped since."""
        match = _PATTERN.fullmatch(text)
        if not match or not (tiling := TILINGS.get(match[6] or SQUARES.name)):
            return None
        rows, cols, size, row, col = (int(number or 0) for number in match.groups()[:5])
        if max(rows, cols) > MAX_SIDE or row > rows or col > cols:
            return None
        label = cls((rows, cols), (row - 1, col - 1) if row else None, size, tiling)
        return label if np.abs(np.subtract(label.size, image_size)).max() < 1 else None
