"""The rules of Flood-it. Play, replay and the check of a solution all go through here.

They see a board as a graph of regions: areas of one color, and which of them touch.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, Self

import numpy as np

from studio.base.jobs import Job
from studio.board.grid import Labels, Mask, frozen
from studio.flood.board import HOLE, FloodBoard, Moves
from studio.flood.solution import Solution
from studio.flood.state import State

NEVER = np.iinfo(np.int32).max


@dataclass(frozen=True, eq=False)
class Regions:
    """Areas of holes are regions too, with the color HOLE and no neighbors."""

    labels: Labels
    colors: list[int]
    sizes: list[int]
    neighbors: list[list[int]]
    start: int


@lru_cache(maxsize=4)
def regions_of(board: FloodBoard) -> Regions:
    sides = board.geometry.sides
    labels = frozen(sides.areas(board.cells))
    count = int(labels.max()) + 1
    colors = np.empty(count, np.int8)
    colors[labels] = board.cells
    first, second = sides.pairs(labels.astype(np.int64))
    touch = (first != second) & (colors[first] != HOLE) & (colors[second] != HOLE)
    first, second = first[touch], second[touch]
    links = np.sort(np.concatenate([first * count + second, second * count + first]))
    links = links[np.diff(links, prepend=-1) != 0]
    ends = np.searchsorted(links, np.arange(count + 1) * count).tolist()
    targets = (links % count).tolist()
    return Regions(
        labels,
        colors.tolist(),
        np.bincount(labels.ravel()).tolist(),
        [targets[ends[region] : ends[region + 1]] for region in range(count)],
        int(labels[board.start or (0, 0)]),
    )


class Flood:
    """A flood that changes as it spreads. It begins with the start's region."""

    def __init__(self, regions: Regions) -> None:
        self.regions = regions
        # Each region that is flooded or on the frontier, in order, and the one that reached it.
        self.reached_from = {regions.start: regions.start}
        # For each color that would flood something, those regions.
        self.frontier: defaultdict[int, list[int]] = defaultdict(list)
        self.spread([regions.start])

    def spread(self, flooded: Iterable[int]) -> list[int]:
        """Floods regions that were taken off the frontier, and returns those that join it."""
        colors, neighbors = self.regions.colors, self.regions.neighbors
        reached_from, frontier, joined = self.reached_from, self.frontier, []
        for region in flooded:
            for neighbor in neighbors[region]:
                if neighbor not in reached_from:
                    reached_from[neighbor] = region
                    frontier[colors[neighbor]].append(neighbor)
                    joined.append(neighbor)
        return joined

    def play(self, color: int) -> list[int]:
        """Makes a move, and returns the regions that it floods."""
        flooded = self.frontier.pop(color, [])
        self.spread(flooded)
        return flooded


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
class FloodState(State):
    """A flood from the start. A larger flood never needs more moves, so no move does harm."""

    can_harm = False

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
        if not self.moves:
            return self.board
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

    @property
    def outlined(self) -> Mask:
        return self.flooded

    def options(self) -> dict[int, int]:
        gains = np.bincount(self.board.cells[self.frontier]).tolist()
        return {color: gain for color, gain in enumerate(gains) if gain}

    def gain(self, move: int) -> Mask:
        gained: Mask = self.frontier & (self.board.cells == move)
        return gained

    def play(self, move: int) -> Self:
        gained = self.gain(move)
        if not gained.any():
            return self
        return type(self)(self.board, (*self.moves, move), frozen(self.flooded | gained))

    def solve(self, **terms: Any) -> Solution:
        from studio.flood.solver import solve

        return solve(self.current, **terms)

    def solve_within(self, most: int, job: Job) -> Moves | None:
        from studio.flood.solver import solve_within

        return solve_within(self.current, most, job=job)

    @property
    def provable(self) -> bool:
        from studio.flood.solver import can_prove

        return can_prove(self.current)

    def earlier(self, made: int) -> "FloodState":
        return FloodState(self.board, self.moves[:made], self._times <= made)

    @cached_property
    def _times(self) -> Labels:
        return flood_times(self.board, self.moves)

    def is_safe(self, move: int) -> bool:
        """A move is safe if it ends a color, or is the only one."""
        left = (self.board.cells == move) & ~self.flooded
        return bool(left.any() and self.frontier[left].all()) or list(self.options()) == [move]

    def way_on(self, game: Moves) -> Moves:
        """A whole game floods the board from any position, and is cut to the moves still needed."""
        board, places = self.current, range(1, len(game) + 1)
        start = bisect_left(places, True, key=lambda at: not solves(board, game[at:]))
        useful = set(np.unique(flood_times(board, game[start:])).tolist())
        return tuple(color for time, color in enumerate(game[start:], 1) if time in useful)

    def greedy_moves(self) -> Moves:
        """Plays on regions, which the tuner needs for speed."""
        regions = regions_of(self.current)
        flood, moves = Flood(regions), []

        def gain(color: int) -> int:
            return sum(map(regions.sizes.__getitem__, flood.frontier[color]))

        while flood.frontier:
            moves.append(max(sorted(flood.frontier), key=gain))
            flood.play(moves[-1])
        return tuple(moves)
