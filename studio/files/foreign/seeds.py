"""A board as one word: width x height, a separator, and the cells row by row."""

import re
from collections.abc import Sequence

from studio.base.text import tr
from studio.board.grid import check_size
from studio.board.puzzle import Puzzle
from studio.files.errors import FormatError, located
from studio.files.grid.claims import Claim, Sample
from studio.files.grid.codes import codes_of
from studio.files.grid.labels import Draft, Sheet
from studio.files.grid.readers import puzzles_of
from studio.files.source import Source

# A third number, that of the colors, says nothing that the cells do not.
_SEED = re.compile(
    r"(?<!\w)(\d{1,9})[xX×](\d{1,9})(?:[xX×_-]\d\d?(?=[_\-;/|,=]))?[_\-;/|,=]([\w*.]+)$", re.ASCII
)


def recognize(sample: Sample) -> Claim | None:
    """A title such as "3x3-easy" has a grid below it."""
    seed = _SEED.search(sample.head[-1])
    if seed is None or len(seed[3]) < 4:
        return None
    return Claim() if seed[3].isdigit() or len(seed[3]) == int(seed[1]) * int(seed[2]) else None


def read(source: Source) -> Sequence[Puzzle]:
    sheet = Sheet(source)
    for line, code in codes_of(source, _SEED):
        with located(line):
            if not (seed := _SEED.fullmatch(code)):
                raise FormatError(tr("expected a size and cells, as in 3x2_121332"))
            cols, rows, cells = int(seed[1]), int(seed[2]), seed[3]
            check_size(rows, cols)
            if len(cells) != rows * cols:
                cause = tr("{count} cells do not make a board of {rows} rows and {cols} columns")
                raise FormatError(cause.format(count=len(cells), rows=rows, cols=cols))
        if rows != cols:
            source.note(tr("The first number of the size was taken as the width."))
        sheet.add(Draft(line, (rows, cols), cells))
    return puzzles_of(sheet) if sheet.drafts else []
