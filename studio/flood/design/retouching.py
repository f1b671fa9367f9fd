"""The changes that a painter would make to a board, at random."""

from collections.abc import Sequence
from functools import cached_property
from typing import TypeVar

import numpy as np

from studio.board.grid import Cell, Grid, Labels, Mask, cells_of
from studio.board.symmetry import Symmetry
from studio.flood.board import HOLE, FloodBoard, Moves
from studio.flood.rules import flood_times, regions_of

Choice = TypeVar("Choice")

# An area of fewer cells is a speck.
_LEAST_AREA = 3
# A board with this share of its cells in specks is no painting, and one more does it no harm.
_SPECKLED = 0.25
# This share of the specks is placed blindly, and the others are the best of a few drafts.
_BLIND_SHARE, _DRAFTS = 0.2, 4


def specks_on(board: FloodBoard) -> int:
    """Counts the cells in tiny areas."""
    regions = regions_of(board)
    areas = zip(regions.sizes, regions.colors, strict=True)
    return sum(size for size, color in areas if size < _LEAST_AREA and color != HOLE)


class Retoucher:
    """Makes random changes that keep a board's symmetry, locks and holes, in its own colors.

    With `kin`, single cells change, each among the colors that are listed for its own.
    """

    def __init__(
        self, original: FloodBoard, rng: np.random.Generator, kin: Sequence[Sequence[int]] = ()
    ) -> None:
        self._original, self._rng, self._sides = original, rng, original.geometry.sides
        used = original.used_colors
        self._colors = used if len(used) > 1 else list(range(original.colors))
        self.kin = kin
        self.is_painting = not kin and specks_on(original) < _SPECKLED * original.solid.sum()
        self._free = original.solid & ~self._with_images(original.locked)
        self.cells = cells_of(self._free) if len(self._colors) > 1 else []

    def painted(self, board: FloodBoard, where: Mask, colors: int | Grid) -> FloodBoard:
        """Paints cells and their images."""
        where = self._with_images(where) & self._free
        return board.with_cells(np.where(where, colors, board.cells))

    def move_border(self, board: FloodBoard) -> FloodBoard:
        """Lets an area advance into a neighbor, along their whole border or in a bulge."""
        area, other = self._two_areas(board)
        taken = area & self._sides.beside(other)
        if not taken.any():
            return board
        if self._rng.random() < 0.5:
            taken = self._blob(area, self._pick(cells_of(taken)))
        return self.painted(board, taken, int(board.cells[other][0]))

    def recolor_area(self, board: FloodBoard) -> FloodBoard:
        area, other = self._two_areas(board)
        return self.painted(board, other if other.any() else area, self._pick(self._colors))

    def split_area(self, board: FloodBoard) -> FloodBoard:
        """Gives part of an area another color: a band along a border, or a round patch."""
        area, other = self._two_areas(board)
        part = area & self._sides.beside(other)
        if self._rng.random() < 0.5 or not part.any():
            part = self._blob(area, self._pick(cells_of(area)))
        return self.painted(board, part, self._pick(self._colors))

    def speck(self, board: FloodBoard, direction: int) -> FloodBoard:
        """Changes one cell, mostly to have fewer equal neighbors if `direction` is 1, or more."""
        drafts = []
        for _ in range(1 if self._rng.random() < _BLIND_SHARE else _DRAFTS):
            cell = self._pick(self.cells)
            old = int(board.cells[cell])
            colors = self.kin[old] if self.kin else self._colors
            color = self._pick([color for color in colors if color != old])
            beside = [int(board.cells[side]) for side in self._sides.of(cell)]
            drafts.append((direction * (beside.count(old) - beside.count(color)), cell, color))
        _, cell, color = max(drafts, key=lambda draft: draft[0])
        return self.painted(board, self._only(cell), color)

    def wall(self, board: FloodBoard, solution: Moves, other: Moves) -> FloodBoard:
        """Puts a cell of one move's color behind a wall of the move before, where two solutions
        differ. Two moves can often swap, and no single cell can prevent that."""
        second = max((at for at, move in enumerate(solution) if move != other[at]), default=0)
        times = flood_times(board, solution)
        if not (second and (late := cells_of(self._free & (times >= second - 1)))):
            return board
        cell = self._only(self._pick(late))
        wall = self._sides.beside(cell) & (times < second)
        return self.painted(self.painted(board, wall, solution[second - 1]), cell, solution[second])

    def _pick(self, choices: Sequence[Choice]) -> Choice:
        return choices[int(self._rng.integers(len(choices)))]

    def _only(self, cell: Cell) -> Mask:
        return self._original.geometry.mask([self._original.geometry.spot(cell)])

    def _two_areas(self, board: FloodBoard) -> tuple[Mask, Mask]:
        """Picks an area, a large one more often, and one of its neighbors if it has any."""
        regions = regions_of(board)
        region = regions.labels[self._pick(self.cells)]
        other = self._pick(regions.neighbors[region] or [-1])
        return regions.labels == region, regions.labels == other

    def _blob(self, area: Mask, middle: Cell) -> Mask:
        """Grows a patch from a cell for a few steps, inside an area."""
        blob = self._only(middle)
        for _ in range(self._rng.integers(1, 2 + int(area.sum() ** 0.5 / 3))):
            blob |= self._original.geometry.touching.beside(blob) & area
        return blob

    def _with_images(self, mask: Mask) -> Mask:
        hit = np.zeros(mask.size, np.bool_)
        hit[self._orbits[mask]] = True
        return hit[self._orbits]

    @cached_property
    def _orbits(self) -> Labels:
        """Gives one number to the cells that any of the board's symmetries lay on each other."""
        board = self._original
        spots = np.arange(board.cells.size, dtype=np.int32).reshape(board.shape)
        images = [symmetry.orbits(board.geometry) for symmetry in Symmetry]
        if board.rows == board.cols and board.tiling.transposed is board.tiling:
            images.append(np.minimum(spots, spots.T))
        kept = [each for each in images if (board.cells.ravel()[each] == board.cells).all()]
        orbits = spots
        for each in kept * 2:
            first = orbits.ravel().copy()
            np.minimum.at(first, each, orbits)
            orbits = first[each]
        return orbits
