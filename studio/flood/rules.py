"""The rules of Flood-it. Play, replay and the check of a solution all go through here."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from studio.common.grid import Labels, Mask, area_at, frozen
from studio.flood.board import HOLE, FloodBoard, Moves
from studio.flood.regions import regions_of

NEVER = np.iinfo(np.int32).max


def flood_times(board: FloodBoard, moves: Iterable[int]) -> Labels:
    """The move at which each cell is flooded: 0 for the start's area, NEVER if it is not."""
    regions = regions_of(board)
    times = [NEVER] * len(regions.colors)
    reached = {regions.start}
    own_color = regions.colors[regions.start]
    frontier: dict[int, list[int]] = {own_color: [regions.start]}
    for time, color in enumerate((own_color, *moves)):
        for region in frontier.pop(color, ()):
            times[region] = time
            for neighbor in regions.neighbors[region]:
                if neighbor not in reached:
                    reached.add(neighbor)
                    frontier.setdefault(regions.colors[neighbor], []).append(neighbor)
    return frozen(np.array(times, np.int32)[regions.labels])


def solves(board: FloodBoard, moves: Iterable[int]) -> bool:
    return bool(((flood_times(board, moves) != NEVER) | (board.cells == HOLE)).all())


@dataclass(frozen=True, eq=False)
class FloodState:
    """A board after some moves."""

    board: FloodBoard
    moves: Moves
    flooded: Mask

    @classmethod
    def after(cls, board: FloodBoard, moves: Moves = ()) -> "FloodState":
        flooded = flood_times(board, moves) != NEVER if moves else area_at(board.cells, board.start)
        return cls(board, moves, frozen(flooded))

    @property
    def color(self) -> int:
        return self.moves[-1] if self.moves else int(self.board.cells[self.board.start])

    @cached_property
    def current(self) -> FloodBoard:
        """The board as it looks now, which a solver can take as a puzzle of its own."""
        return self.board.with_cells(np.where(self.flooded, np.int8(self.color), self.board.cells))

    @cached_property
    def frontier(self) -> Mask:
        """The cells that one move, of their own color, would flood."""
        beside = np.zeros_like(self.flooded)
        beside[1:] |= self.flooded[:-1]
        beside[:-1] |= self.flooded[1:]
        beside[:, 1:] |= self.flooded[:, :-1]
        beside[:, :-1] |= self.flooded[:, 1:]
        regions = regions_of(self.board)
        touched = np.zeros(len(regions.colors), np.bool_)
        touched[regions.labels[beside & ~self.flooded & (self.board.cells != HOLE)]] = True
        return frozen(touched[regions.labels])

    @property
    def solved(self) -> bool:
        return bool((self.flooded | (self.board.cells == HOLE)).all())

    def gain(self, color: int) -> Mask:
        gained: Mask = self.frontier & (self.board.cells == color)
        return gained

    def play(self, color: int) -> "FloodState":
        """A move that gains nothing costs nothing: it returns this same state."""
        gained = self.gain(color)
        if not gained.any():
            return self
        return FloodState(self.board, (*self.moves, color), frozen(self.flooded | gained))
