"""The rules of Free Flood-it: a move gives any area another color, and it joins its like."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from studio.board.grid import Mask
from studio.flood.board import HOLE, MAX_COLORS, Moves, color_of
from studio.flood.rules import regions_of
from studio.free.board import FreeBoard


class Areas:
    """A board's regions as they merge. An area is known by one of its regions."""

    def __init__(self, board: FreeBoard) -> None:
        regions = regions_of(board)
        self._board, self._labels = board, regions.labels
        self._merged_into = list(range(len(regions.colors)))
        self._colors = list(regions.colors)
        # Regions in or beside each area.
        self._rims: list[Iterable[int]] = list(regions.neighbors)

    def _area(self, region: int) -> int:
        merged_into = self._merged_into
        while (above := merged_into[region]) != region:
            merged_into[region] = merged_into[above]
            region = above
        return region

    def play(self, move: int) -> bool:
        """Makes a move, and tells whether it was one: its cell must have another color."""
        spot, color = divmod(move, MAX_COLORS)
        if not (0 <= spot < self._labels.size and color < self._board.colors):
            return False
        area = self._area(self._labels.item(spot))
        if self._colors[area] in (color, HOLE):
            return False
        self._colors[area] = color
        rim = set(map(self._area, self._rims[area])) - {area}
        for joined in [other for other in rim if self._colors[other] == color]:
            self._merged_into[joined] = area
            rim.update(self._rims[joined])
        self._rims[area] = rim
        return True

    def board(self) -> FreeBoard:
        colors = [self._colors[self._area(region)] for region in range(len(self._colors))]
        return self._board.with_cells(np.array(colors, np.int8)[self._labels])


def solves(board: FreeBoard, moves: Iterable[int]) -> bool:
    areas = Areas(board)
    return all(map(areas.play, moves)) and is_solved(areas.board())


def is_solved(board: FreeBoard) -> bool:
    colors = set(np.unique(board.cells).tolist()) - {HOLE}
    return len(colors) <= 1 and (board.target is None or colors <= {board.target_color})


@dataclass(frozen=True, eq=False)
class FreeState:
    """A board after some moves."""

    board: FreeBoard
    moves: Moves
    # The board as it looks now, which a solver can take as a puzzle of its own.
    current: FreeBoard

    @classmethod
    def after(cls, board: FreeBoard, moves: Moves = ()) -> "FreeState":
        if not moves:
            return cls(board, (), board)
        areas = Areas(board)
        return cls(board, tuple(filter(areas.play, moves)), areas.board())

    @cached_property
    def solved(self) -> bool:
        return is_solved(self.current)

    def area(self, move: int) -> Mask:
        """Finds the cells that a move would recolor."""
        return self.board.geometry.sides.area_at(self.current.cells, self.board.cell_of(move))

    def play(self, move: int) -> "FreeState":
        """Makes a move. One that changes nothing costs nothing, and returns this same state."""
        cells, color = self.current.cells, color_of(move)
        if cells[self.board.cell_of(move)] in (color, HOLE):
            return self
        painted = self.board.with_cells(np.where(self.area(move), np.int8(color), cells))
        return FreeState(self.board, (*self.moves, move), painted)
