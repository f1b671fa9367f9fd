"""Games under way, as other programs save them."""

from dataclasses import replace

import numpy as np

from studio.base.text import tr
from studio.files.source import Source
from studio.flood.board import FloodPuzzle
from studio.flood.rules import flood_times


def without_idle_moves(source: Source, puzzle: FloodPuzzle) -> FloodPuzzle:
    """Other programs count a move that floods nothing; here it is no move at all."""
    if not puzzle.history:
        return puzzle
    gaining = set(np.unique(flood_times(puzzle.board, puzzle.history)).tolist())
    kept = [time for time in range(1, len(puzzle.history) + 1) if time in gaining]
    if len(kept) < len(puzzle.history):
        source.note(tr("Moves that flood nothing were left out."))
    return replace(
        puzzle,
        history=tuple(puzzle.history[time - 1] for time in kept),
        played=sum(time <= puzzle.played for time in kept),
    )
