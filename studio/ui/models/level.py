"""One entry of a pack."""

from dataclasses import dataclass, replace
from typing import Any

from studio.board.board import Board
from studio.board.kind import Kind, Rating, Result
from studio.board.puzzle import Puzzle


@dataclass(eq=False, slots=True)
class Level:
    """Keeps its identity while its puzzle is edited and the pack is reordered."""

    puzzle: Puzzle
    # What the solver has shown about this very board since it was opened.
    result: Result | None = None
    # With the board that it is about, so that an edit voids it.
    _rated: tuple[Board, Rating] | None = None

    @property
    def rating(self) -> Rating | None:
        rated = self._rated
        return rated[1] if rated and rated[0].plays_like(self.puzzle.board) else None

    def rate(self, rating: Rating) -> None:
        self._rated = self.puzzle.board, rating

    @property
    def proven(self) -> bool:
        return self.result is not None and self.result.optimal

    @property
    def kind(self) -> Kind[Any]:
        return self.puzzle.kind

    @property
    def over_limit(self) -> bool:
        """Whether par is proven to lie above the move limit."""
        limit = self.kind.limit(self.puzzle)
        return limit is not None and self.result is not None and limit < self.result.lower_bound

    @property
    def best_known(self) -> int | None:
        moves = self.kind.stored_moves(self.puzzle) if self.result is None else self.result.moves
        return None if moves is None else len(moves)

    def record(self, result: Result) -> None:
        """Keeps the better of each bound, the file's included. It is no edit."""
        stored = self.kind.stored_moves(self.puzzle)
        if self.result is not None:
            result = result.merged(self.result)
        elif stored and len(stored) < len(result.moves) and self.kind.solves(self.puzzle, stored):
            result = replace(result, moves=stored)
        self.result = result

    def to_save(self) -> Puzzle:
        if self.result is None:
            return self.puzzle
        solved: Puzzle = self.kind.with_solution(self.puzzle, self.result.moves)
        return solved
