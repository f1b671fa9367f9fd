"""The answer that `solve` prints as JSON, and that the Python function returns."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from studio.board.kind import Result
    from studio.board.puzzle import Puzzle


@dataclass(frozen=True)
class SolveResult:
    """The fields that `puzzle-studio solve --json` prints."""

    moves: int
    # Flood-it: the file's own color symbols. Minesweeper: [action, row, column], counted from 1.
    solution: list[Any]
    optimal: bool
    lower_bound: int
    nodes: int
    seconds: float

    @classmethod
    def of(cls, puzzle: Puzzle, found: Result) -> SolveResult:
        moves = puzzle.kind.spell(puzzle, found.moves)
        return cls(
            len(moves),
            moves,
            bool(found.optimal),
            int(found.lower_bound),
            int(found.nodes),
            found.seconds,
        )
