"""The kinds of puzzle that a file can hold."""

from collections.abc import Iterable

from studio.board.grid import Cell
from studio.board.puzzle import NO_DETAILS, PackDetails
from studio.flood.board import FloodPuzzle
from studio.mines.board import MinePuzzle, Position, PositionPuzzle

Puzzle = FloodPuzzle | MinePuzzle | PositionPuzzle


class Pack(list[Puzzle]):
    """A list that remembers its file's title and the like, so that they can be saved with it."""

    def __init__(self, puzzles: Iterable[Puzzle] = (), details: PackDetails = NO_DETAILS) -> None:
        super().__init__(puzzles)
        self.details = details


def first_position(puzzle: MinePuzzle | PositionPuzzle) -> Position:
    """What a player sees once the board's start has been clicked."""
    from studio.mines.rules import after_start

    match puzzle:
        case PositionPuzzle():
            return puzzle.board
        case MinePuzzle(board=board):
            return after_start(board).position


def default_start(puzzle: Puzzle) -> Cell | None:
    """The start of a board that is read from a format that stores none."""
    match puzzle:
        case FloodPuzzle():
            return 0, 0
        case MinePuzzle() | PositionPuzzle():
            return None
