"""Sets of cells as the bits of an integer, so that a flood spreads by shifting."""

import numpy as np

from studio.common.grid import Mask, area_at
from studio.flood.board import HOLE, FloodBoard


class CellBits:
    def __init__(self, board: FloodBoard) -> None:
        self._shape = board.shape
        # A spare column keeps a shift from wrapping into the next row.
        self._stride = board.cols + 1
        cells = board.cells
        self.solid = self._pack(cells != HOLE)
        self.start = self._pack(area_at(cells, board.start))
        self.of_color = {
            color: self._pack(cells == color) for color in np.unique(cells[cells != HOLE]).tolist()
        }
        self._like_right = self._pack(cells[:, :-1] == cells[:, 1:])
        self._like_below = self._pack(cells[:-1] == cells[1:])

    def _pack(self, mask: Mask) -> int:
        padded = np.zeros((self._shape[0], self._stride), np.bool_)
        padded[: mask.shape[0], : mask.shape[1]] = mask
        return int.from_bytes(np.packbits(padded, bitorder="little").tobytes(), "little")

    def mask(self, cells: int) -> Mask:
        rows, cols = self._shape
        count = rows * self._stride
        packed = np.frombuffer(cells.to_bytes(count // 8 + 1, "little"), np.uint8)
        bits = np.unpackbits(packed, count=count, bitorder="little")
        return bits.reshape(rows, self._stride)[:, :cols].astype(np.bool_)

    def frontier(self, flooded: int) -> int:
        """The cells that one move, of their own color, would flood."""
        stride, right, below = self._stride, self._like_right, self._like_below
        beside = flooded << 1 | flooded >> 1 | flooded << stride | flooded >> stride
        found, grown = 0, (beside | flooded) & self.solid ^ flooded
        while grown != found:
            found = grown
            grown |= (found & right) << 1 | found >> 1 & right
            grown |= (found & below) << stride | found >> stride & below
        return found
