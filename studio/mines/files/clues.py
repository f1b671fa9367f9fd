"""Turns grids of numbers into pencil puzzles if they allow one layout, and else into positions."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from studio.base.text import tr
from studio.board.geometry import SQUARES, Tiling
from studio.board.grid import Grid, Mask
from studio.files.source import Source
from studio.mines.board import FLAGGED, MinePuzzle, Position, PositionPuzzle
from studio.mines.files.meanings import is_scattered
from studio.mines.logic import assume_total
from studio.mines.logic.budget import Budget
from studio.mines.pencil.uniqueness import NotUnique, Unproven, pencil_board

# What one file may spend on proofs: enough for the largest board, and more as the file grows.
_FREE_WORK, _WORK_PER_BYTE, _MOST_WORK = 3_500_000, 40, 15_000_000
# In a long pack only the first totals are fitted to the numbers. Analysis fits them anyway.
_MOST_CELLS_FITTED = 10_000


class ClueGrid(NamedTuple):
    # Numbers, COVERED, FLAGGED and HOLE.
    cells: Grid
    total: int | None = None
    title: str = ""
    # Covered cells that are known to have no mine.
    safe: Mask | None = None
    tiling: Tiling = SQUARES


def clue_puzzles(
    source: Source, grids: Iterable[ClueGrid], *, typed: bool = False
) -> Iterator[MinePuzzle | PositionPuzzle]:
    """Yields a puzzle for each grid. A `typed` one stays a position if it looks like a game."""
    work = min(_FREE_WORK + _WORK_PER_BYTE * len(source.data), _MOST_WORK)
    budget, fitted = Budget(work, source.job), 0
    for cells, total, title, safe, tiling in grids:
        source.job.check()
        total = total if source.mines is None else source.mines
        position = Position(cells, total=total or 0, total_assumed=total is None, tiling=tiling)
        if not (typed and (source.format == "position" or _looks_played(position))):
            try:
                board = pencil_board(position, safe=safe, budget=budget)
            except Unproven:
                if not typed:
                    source.note(tr("Clues that are too hard to check were read as a position."))
            except NotUnique:
                pass
            else:
                yield MinePuzzle(board, title)
                continue
        if total is None:
            fitted += cells.size
            position = assume_total(position, source.job, fitted <= _MOST_CELLS_FITTED)
            source.found.total_guessed = True
            guess = tr("The number of mines is not given, so {count} is a guess.")
            source.note(guess, count=position.total)
        yield PositionPuzzle(position, title, lacks_total=total is None)


def _looks_played(position: Position) -> bool:
    return bool((position.cells == FLAGGED).any()) or not is_scattered(position)
