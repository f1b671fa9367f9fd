"""One entry of a pack."""

from dataclasses import dataclass, replace

import numpy as np

from studio.common.board import Board
from studio.flood.board import FloodBoard, FloodPuzzle
from studio.flood.rules import solves
from studio.flood.solution import Solution
from studio.formats.puzzle import Puzzle


@dataclass(eq=False, slots=True)
class Level:
    """Keeps its identity while its puzzle is edited and the pack is reordered."""

    puzzle: Puzzle
    # What the solver has shown about this very board since it was opened.
    result: Solution | None = None

    def record(self, result: Solution) -> None:
        """Keeps the better of each bound, the file's included. It is no edit, but it is saved."""
        if self.result is not None:
            result = result.merged(self.result)
        elif (
            isinstance(self.puzzle, FloodPuzzle)
            and (stored := self.puzzle.solution) is not None
            and len(stored) < len(result.moves)
            and solves(self.puzzle.board, stored)
        ):
            result = replace(result, moves=stored)
        self.result = result

    def to_save(self) -> Puzzle:
        if self.result is None or not isinstance(self.puzzle, FloodPuzzle):
            return self.puzzle
        return replace(self.puzzle, solution=self.result.moves)

    @property
    def best_known(self) -> int | None:
        if self.result is not None:
            return len(self.result.moves)
        if isinstance(self.puzzle, FloodPuzzle) and self.puzzle.solution is not None:
            return len(self.puzzle.solution)
        return None


def plays_alike(a: Board, b: Board) -> bool:
    return a.start == b.start and np.array_equal(a.cells, b.cells)


def with_board(puzzle: Puzzle, board: Board) -> Puzzle:
    """The puzzle on another board, less whatever was played or solved on the old one."""
    if plays_alike(puzzle.board, board):
        return replace(puzzle, board=board)  # type: ignore[arg-type]
    if isinstance(puzzle, FloodPuzzle) and isinstance(board, FloodBoard):
        return FloodPuzzle(board, puzzle.title, limit=puzzle.limit)
    return type(puzzle)(board, puzzle.title)  # type: ignore[arg-type]
