"""The rules object that the coach, the rating, the tuner and the pages work through.

Each kind of Flood-it has a subclass, and `board.after(moves)` gives one.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, ClassVar, Self

from studio.base.jobs import Job
from studio.board.grid import Mask
from studio.flood.board import FloodBoard, Moves
from studio.flood.solution import Solution


@dataclass(frozen=True, eq=False)
class State(ABC):
    """A board after some moves."""

    # Whether a move can leave the board further from solved than it was.
    can_harm: ClassVar[bool] = True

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

    @abstractmethod
    def solve(self, **terms: Any) -> Solution:
        """Searches for the shortest way on, with the terms of `studio.flood.solver.solve`."""

    @abstractmethod
    def solve_within(self, most: int, job: Job) -> Moves | None:
        """Finds a way on of at most so many moves, or returns None if there is provably none.

        Raises Stopped, or UnmetError on a board that is too large to decide.
        """

    @property
    def provable(self) -> bool:
        """Whether `solve` goes on until par is proven, if it has no time limit."""
        return True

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
