"""The kinds of puzzle that a file can hold."""

from studio.flood.board import FloodPuzzle
from studio.mines.board import MinePuzzle, PositionPuzzle

Puzzle = FloodPuzzle | MinePuzzle | PositionPuzzle
