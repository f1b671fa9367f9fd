"""The rules of Free Flood-it: a move gives any area another color, and it joins its like."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from studio.board.grid import Mask
from studio.flood.board import HOLE, MAX_COLORS, Moves, color_of
from studio.flood.rules import regions_of
from studio.flood.state import State
from studio.free.areas import is_solved, played
from studio.free.board import FreeBoard, middle_spots


@dataclass(frozen=True, eq=False)
class FreeState(State):
    solver = "studio.free.solver.anytime:FreeAttempt"

    board: FreeBoard
    _current: FreeBoard

    @classmethod
    def after(cls, board: FreeBoard, moves: Moves = ()) -> Self:
        return cls(board, *played(board, moves)) if moves else cls(board, (), board)

    @property
    def current(self) -> FreeBoard:
        return self._current

    @cached_property
    def solved(self) -> bool:
        return is_solved(self.current)

    @cached_property
    def outlined(self) -> Mask | None:
        return self.area(self.moves[-1]) if self.moves else None

    def area(self, move: int) -> Mask:
        """Finds the cells that a move would recolor."""
        labels = regions_of(self.current).labels
        area: Mask = labels == labels[self.board.cell_of(move)]
        return area

    def options(self) -> dict[int, int]:
        """Lists the moves that join areas; with none left, those that give parts the last color.

        Gains count areas. By cells, a player would feed small areas to a large one, one by one.
        """
        regions, spots = regions_of(self.current), middle_spots(self.current)
        joined = defaultdict(list)
        for region, neighbors in enumerate(regions.neighbors):
            for other in neighbors:
                joined[region, regions.colors[other]].append(other)

        def promise(move: tuple[int, int]) -> tuple[int, int, int]:
            """Breaks ties by what a flip or a turn of the board does not change."""
            merged = move[0], *joined[move]
            reach = len({other for region in merged for other in regions.neighbors[region]})
            return -sum(map(regions.sizes.__getitem__, merged)), -reach, move[1]

        if joined or self.solved:
            order = sorted(joined, key=promise)
            return {spots[at] * MAX_COLORS + color: len(joined[at, color]) for at, color in order}
        last = self.board.target_color
        if last is None:
            last = max(self.current.used_colors, key=regions.colors.count)
        parts = zip(spots, regions.colors, strict=True)
        return {spot * MAX_COLORS + last: 1 for spot, color in parts if color not in (last, HOLE)}

    def gain(self, move: int) -> Mask:
        return self.play(move).area(move) & ~self.area(move)

    def play(self, move: int) -> Self:
        cells, color = self.current.cells, color_of(move)
        if cells[self.board.cell_of(move)] in (color, HOLE):
            return self
        painted = self.board.with_cells(np.where(self.area(move), np.int8(color), cells))
        return type(self)(self.board, (*self.moves, move), painted)

    def way_on(self, game: Moves) -> Moves | None:
        """The player may have made the game's moves in another order, or on other cells."""
        ways = (played(self.current, game[start:]) for start in (len(self.moves), 0))
        return min((moves for moves, end in ways if is_solved(end)), key=len, default=None)
