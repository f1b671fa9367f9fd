"""Puzzle Studio: design, solve and play Flood-it and Minesweeper.

`__all__` is the whole public interface. Importing it is quick, and nothing in it imports Qt.
"""

from __future__ import annotations

import os
import warnings
from dataclasses import dataclass
from typing import TYPE_CHECKING

from studio.common.errors import InputError, UnmetError

if TYPE_CHECKING:
    from studio.flood.board import FloodBoard
    from studio.flood.solution import Solution
    from studio.formats.puzzle import Puzzle

__all__ = ["InputError", "SolveResult", "UnmetError", "load", "solve"]


@dataclass(frozen=True)
class SolveResult:
    """The fields that `puzzle-studio solve --json` prints."""

    moves: int
    # In the file's own color symbols.
    solution: list[str]
    optimal: bool
    lower_bound: int
    nodes: int
    seconds: float

    @classmethod
    def of(cls, board: FloodBoard, found: Solution) -> SolveResult:
        symbols = [board.symbols[color] for color in found.moves]
        return cls(
            len(symbols),
            symbols,
            bool(found.optimal),
            int(found.lower_bound),
            int(found.nodes),
            found.seconds,
        )


def load(
    path: str | os.PathLike[str], *, format: str | None = None, game: str | None = None
) -> list[Puzzle]:
    """The puzzles of a file. Raises InputError, and warns of whatever had to be assumed."""
    from studio.formats.errors import FormatError
    from studio.formats.reading import read_file

    reading = read_file(path, format=format, game=game)
    if reading.must_ask:
        cause = 'a grid of 0 and 1 fits both games; pass game="flood" or game="mines"'
        raise FormatError(cause, name=os.fspath(path))
    notes = list(reading.notes)
    for other in reading.alternatives:
        if "start" not in other.options:
            choice = ", ".join(f"{key}={value!r}" for key, value in other.options.items())
            notes.append(f"Read as {other.instead_of}; for {other.label}, pass {choice}.")
    for note in notes:
        warnings.warn(f"{os.fspath(path)}: {note}", stacklevel=2)
    return list(reading.puzzles)


def solve(puzzle: Puzzle, *, time_limit: float | None = None) -> SolveResult:
    """Solves a Flood-it puzzle. Raises UnmetError if holes cut some of its cells off."""
    from studio.flood import solver
    from studio.flood.board import FloodPuzzle

    if not isinstance(puzzle, FloodPuzzle):
        raise InputError("solve takes one Flood-it puzzle, such as load(path)[0]")
    return SolveResult.of(puzzle.board, solver.solve(puzzle.board, time_limit=time_limit))
