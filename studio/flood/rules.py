"""The rules of Flood-it. Play, replay and the check of a solution all go through here."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from studio.common.grid import Labels, Mask, frozen
from studio.flood.board import HOLE, FloodBoard, Moves
from studio.flood.regions import Flood, regions_of

NEVER = np.iinfo(np.int32).max


def flood_times(board: FloodBoard, moves: Iterable[int]) -> Labels:
    """The move at which each cell is flooded: 0 for the start's area, NEVER if it is not."""
    regions = regions_of(board)
    flood, times = Flood(regions), [NEVER] * len(regions.colors)
    times[regions.start] = 0
    for time, color in enumerate(moves, 1):
        for region in flood.play(color):
            times[region] = time
    return frozen(np.array(times, np.int32)[regions.labels])


def solves(board: FloodBoard, moves: Iterable[int]) -> bool:
    flood = Flood(regions_of(board))
    for color in moves:
        flood.play(color)
    return not (flood.frontier or board.cut_off.any())


@dataclass(frozen=True, eq=False)
class FloodState:
    """A board after some moves."""

    board: FloodBoard
    moves: Moves
    flooded: Mask

    @classmethod
    def after(cls, board: FloodBoard, moves: Moves = ()) -> "FloodState":
        if moves:
            flooded = flood_times(board, moves) != NEVER
        else:
            flooded = board.geometry.sides.area_at(board.cells, board.start)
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
        beside = self.board.geometry.sides.beside(self.flooded)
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
        """Makes a move. One that floods nothing costs nothing, and returns this same state."""
        gained = self.gain(color)
        if not gained.any():
            return self
        return FloodState(self.board, (*self.moves, color), frozen(self.flooded | gained))
