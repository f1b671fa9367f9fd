"""The rules object that the coach, the tuner and the pages work through, and Flood-it's own."""

from abc import ABC, abstractmethod
from bisect import bisect_left
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, Self, cast

import numpy as np

from studio.base.jobs import Job
from studio.board.grid import Labels, Mask, frozen
from studio.board.kind import load
from studio.flood.board import HOLE, FloodBoard, Moves
from studio.flood.rules import NEVER, Flood, Solution, flood_times, regions_of, solves

if TYPE_CHECKING:
    from studio.flood.solver.attempt import Attempt


@dataclass(frozen=True, eq=False)
class State(ABC):
    """A board after some moves. Each kind has a subclass, and `board.after(moves)` gives one."""

    # Whether a move can leave the board further from solved than it was.
    can_harm: ClassVar[bool] = True
    # Its subclass of `Attempt`, which loads on first use.
    solver: ClassVar[str]

    board: FloodBoard
    moves: Moves

    @property
    @abstractmethod
    def current(self) -> FloodBoard:
        """The board as it looks now, which a solver can take as a puzzle of its own."""

    @property
    @abstractmethod
    def solved(self) -> bool: ...

    @property
    @abstractmethod
    def outlined(self) -> Mask | None:
        """The area that the last move made."""

    @abstractmethod
    def options(self) -> dict[int, int]:
        """Lists the moves that make headway, in a fixed order, each with how much it gains.

        It is empty only on a solved board, and playing any of them in turn solves the board.
        """

    @abstractmethod
    def gain(self, move: int) -> Mask:
        """Finds the cells that a move joins to the area that it recolors."""

    @abstractmethod
    def play(self, move: int) -> Self:
        """Makes a move. One that does nothing costs nothing, and returns this same state."""

    def solve(self, **terms: Any) -> Solution:
        """Searches for the shortest way on, with the terms of an `Attempt`."""
        return self._solver.solve(self.current, **terms)

    def solve_for(self, job: Job, **terms: Any) -> Solution:
        """Searches as a step of a job: it reports nothing, and raises Stopped if that ends."""
        best = self.solve(job=job.quiet(), **terms)
        job.check()
        return best

    def solve_within(self, most: int, job: Job) -> Moves | None:
        """Finds a way on of at most so many moves, or returns None if there is provably none.

        Raises Stopped, or UnmetError on a board that is too large to decide.
        """
        return self._solver.solve_within(self.current, most, job=job)

    @property
    def provable(self) -> bool:
        """Whether `solve` goes on until par is proven, if it has no time limit."""
        return self._solver.can_prove(self.current)

    @property
    def _solver(self) -> "type[Attempt[Any]]":
        return cast("type[Attempt[Any]]", load(self.solver))

    def earlier(self, made: int) -> "State":
        """Goes back to the position after the first so many moves."""
        return self.board.after(self.moves[:made])

    def is_safe(self, move: int) -> bool:
        """Tells whether a move is known, without a search, to begin a shortest way on."""
        return False

    def way_on(self, game: Moves) -> Moves | None:
        """Makes moves that solve the board from here out of a whole game, if it can."""
        made = len(self.moves)
        return game[made:] if game[:made] == self.moves else None

    def greedy_moves(self) -> Moves:
        """Plays on by always taking the most, and the first such move on a tie."""
        state = self
        while gains := state.options():
            state = state.play(max(gains, key=gains.__getitem__))
        return state.moves[len(self.moves) :]


@dataclass(frozen=True, eq=False)
class FloodState(State):
    """A flood from the start. A larger flood never needs more moves, so no move does harm."""

    can_harm = False
    solver = "studio.flood.solver.anytime:FloodAttempt"

    # None before the first move. A state that is only solved never needs the start's area.
    _flooded: Mask | None

    @classmethod
    def after(cls, board: FloodBoard, moves: Moves = ()) -> Self:
        return cls(board, moves, frozen(flood_times(board, moves) != NEVER) if moves else None)

    @cached_property
    def flooded(self) -> Mask:
        if self._flooded is not None:
            return self._flooded
        return frozen(self.board.geometry.sides.area_at(self.board.cells, self.board.start))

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
