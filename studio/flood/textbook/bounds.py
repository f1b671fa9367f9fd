"""Estimates of the moves still needed, which the books call h.

They work on sets of cells as the bits of an integer, so that a flood spreads by shifting.
"""

from collections.abc import Callable
from enum import Enum
from functools import cached_property

import numpy as np

from studio.base.text import tr, tr_later
from studio.board.grid import Mask
from studio.flood.board import HOLE, FloodBoard


def _packed(mask: Mask) -> int:
    return int.from_bytes(np.packbits(mask, axis=None, bitorder="little").tobytes(), "little")


class CellBits:
    """A board's sets of cells, each with a bit for every spot."""

    def __init__(self, board: FloodBoard) -> None:
        self._geometry = geometry = board.geometry
        self._cells = cells = board.cells
        self.solid = _packed(board.solid)
        self.start = _packed(geometry.sides.area_at(cells, board.start))
        self.of_color = {color: _packed(cells == color) for color in board.used_colors}
        # Each shift that leads to a neighbor, with the cells that have one there, or one alike.
        self._sides: list[tuple[int, int]] = []
        self._alike: list[tuple[int, int]] = []
        pairs = geometry.sides.pairs(np.arange(cells.size).reshape(cells.shape))
        first, second = pairs.min(axis=0), pairs.max(axis=0)
        for shift in np.flatnonzero(np.bincount(second - first)).tolist():
            has = np.zeros(cells.size, np.bool_)
            has[first[second - first == shift]] = True
            self._sides.append((shift, _packed(has)))
            self._alike.append((shift, _packed(has & (cells == np.roll(cells, -shift)).ravel())))

    @cached_property
    def areas(self) -> list[int]:
        labels = self._geometry.sides.areas(self._cells)
        return [_packed(labels == label) for label in np.unique(labels[self._cells != HOLE])]

    def mask(self, cells: int) -> Mask:
        count = self._geometry.size
        packed = np.frombuffer(cells.to_bytes(count // 8 + 1, "little"), np.uint8)
        bits = np.unpackbits(packed, count=count, bitorder="little")
        return bits.reshape(self._geometry.shape).astype(np.bool_)

    def frontier(self, flooded: int) -> int:
        """Finds the cells that one move, of their own color, would flood."""
        near = flooded
        for shift, has in self._sides:
            near |= (flooded & has) << shift | flooded >> shift & has
        found, grown = 0, near & self.solid ^ flooded
        while grown != found:
            found = grown
            for shift, has in self._alike:
                grown |= (grown & has) << shift | grown >> shift & has
        return found


class Bound(Enum):
    """A way to estimate the moves still needed."""

    NONE = tr_later("None")
    COLORS = tr_later("Colors left")
    DISTANCE = tr_later("Colors left + distance")
    # It overestimates, as one move can flood several areas. It is there to be seen failing.
    AREAS = tr_later("Areas left (wrong)")

    @property
    def label(self) -> str:
        return tr(self.value)

    @property
    def admissible(self) -> bool:
        """Whether it never overestimates, so that the first solution found is a shortest."""
        return self is not Bound.AREAS


def _colors_left(bits: CellBits, flooded: int) -> list[int]:
    unflooded = bits.solid ^ flooded
    return [left for cells in bits.of_color.values() if (left := cells & unflooded)]


def _easier_game(bits: CellBits, flooded: int) -> list[int]:
    """Plays a game in which a move may play every color at once.

    It may not do so while a color can be finished, so each color still costs its last move.
    """
    moves: list[int] = []
    while left := _colors_left(bits, flooded):
        frontier = bits.frontier(flooded)
        for cells in [cells for cells in left if cells & frontier == cells] or [frontier]:
            moves.append(cells)
            flooded |= cells
    return moves


# Each lists the moves that it counts, as the cells that they flood. The estimate is their number.
COUNTED_MOVES: dict[Bound, Callable[[CellBits, int], list[int]]] = {
    Bound.NONE: lambda bits, flooded: [],
    Bound.COLORS: _colors_left,
    Bound.DISTANCE: _easier_game,
    Bound.AREAS: lambda bits, flooded: [area for area in bits.areas if not area & flooded],
}
