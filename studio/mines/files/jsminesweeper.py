"""JSMinesweeper's .mine: width x height x mines, and then the rows of a position."""

import re
from collections.abc import Iterable, Iterator

import numpy as np

from studio.base.text import tr
from studio.files.errors import FormatError, at_line
from studio.files.grid.claims import Claim, Fit, Sample
from studio.files.grid.labels import Sheet
from studio.files.grid.rows import below_headings
from studio.files.grid.sized import draft_below, misfit
from studio.files.grid.writers import rows_text
from studio.files.pack import first_position
from studio.files.source import Source
from studio.files.text.marks import Marks
from studio.mines.board import COVERED, FLAGGED, MinePuzzle, Position, PositionPuzzle
from studio.mines.files.grids import POSITION_VALUES, cell_values

_HEADER = re.compile(r"(\d{1,9})x(\d{1,9})x(\d{1,9})", re.IGNORECASE | re.ASCII)
# JSMinesweeper's letters, and those of its author's Java solver.
_READ = {**POSITION_VALUES, **dict.fromkeys("Hh?Im", COVERED), **dict.fromkeys("OM", FLAGGED)}
_WRITTEN = Marks("FH012345678", FLAGGED)


def recognize(sample: Sample) -> Claim | None:
    """The same header may stand above other signs, which are then read as typed ones."""
    if not (sample.body and _HEADER.fullmatch(sample.body[0].words[0])):
        return None
    rows = sample.body[1:]
    is_own = all(cell in _READ for row in rows for cell in row.cells)
    return Claim(Fit.SURE if is_own else Fit.LIKELY)


def read(source: Source) -> list[PositionPuzzle]:
    rows = below_headings(source)
    first = next(rows, None)
    header = first and _HEADER.fullmatch(first.words[0])
    if not (first and header):
        raise FormatError(tr("expected width, height and mines, as in 9x9x10"), at_line(1))
    width, height, total = map(int, header.groups())
    sheet = Sheet(source)
    sheet.add(draft_below(sheet, first, rows, (height, width)))
    if extra := next(rows, None):
        raise misfit(extra.line.number, height, width)
    grid = sheet.drafts[0].grid(cell_values(sheet, _READ))
    if total > np.count_nonzero(grid < 0):
        raise FormatError(tr("there are more mines than covered cells"), at_line(first.line.number))
    return [PositionPuzzle(Position(grid, total=total), source.found.details.title)]


def write(puzzles: Iterable[MinePuzzle | PositionPuzzle]) -> Iterator[str]:
    for puzzle in puzzles:
        position = first_position(puzzle)
        yield f"{position.cols}x{position.rows}x{position.total}\n"
        yield rows_text(_WRITTEN.rows(position.cells))


def caution(puzzle: MinePuzzle | PositionPuzzle) -> str | None:
    match puzzle:
        case MinePuzzle():
            return tr("Only what the player sees at the start is kept, and not the mines.")
        case PositionPuzzle(board=position):
            assumed = tr("The mine total is only assumed, but this format states it as a fact.")
            return assumed if position.total_assumed else None
