"""The kinds of puzzle that a file can hold."""

from studio.board.grid import Cell
from studio.board.puzzle import Puzzle
from studio.flood.board import FloodPuzzle
from studio.mines.board import MinePuzzle, Position, PositionPuzzle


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
    return (0, 0) if isinstance(puzzle, FloodPuzzle) else None
