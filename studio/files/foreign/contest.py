"""A contest's input: the number of cases, and then each board's size and its rows."""

from collections.abc import Sequence
from itertools import chain

from studio.base.text import tr
from studio.board.grid import check_size
from studio.board.puzzle import Puzzle
from studio.files.errors import FormatError, at_line, located, no_board, quoted
from studio.files.grid.claims import Claim, Fit, Sample
from studio.files.grid.labels import Sheet
from studio.files.grid.readers import puzzles_of
from studio.files.grid.rows import Row, below_headings
from studio.files.grid.sized import draft_below
from studio.files.source import Source


def recognize(sample: Sample) -> Claim | None:
    """Without a count, the first size would be followed by a row, and not by another size."""
    if len(sample.body) < 3:
        return None
    count, size, *rows = sample.body[:4]
    if len(count.numbers) != 1 or count.words[0][0] == "0" or not (shape := _shape(size, rows[0])):
        return None
    if len(rows) < 2 or min(shape) < 2 or len(rows[1].cells) != shape[1]:
        return None
    # Two or three numbers may also be the first row of a small board.
    looks_like_row = size.form == (rows[0].unbroken, shape[1])
    is_small = count.numbers[0] == shape[1] and looks_like_row
    return None if is_small else Claim(Fit.LIKELY)


def _shape(size: Row, first_row: Row) -> tuple[int, int] | None:
    """n, or rows and columns in either order. A last number may be that of colors or mines."""
    numbers, cols = size.numbers, len(first_row.cells)
    if not 0 < len(numbers) <= 3 or cols not in numbers[:2]:
        return None
    return numbers[0] if numbers[:2][-1] == cols else numbers[1], cols


def read(source: Source) -> Sequence[Puzzle]:
    sheet, rows = Sheet(source), below_headings(source)
    if (first := next(rows, None)) is None:
        raise no_board()
    if len(first.numbers) != 1:
        raise _unexpected(first, tr("expected the number of boards, not {text}"))
    count, last = first.numbers[0], first.line.number
    for done in range(count):
        size, row = next(rows, None), next(rows, None)
        if size is None or row is None:
            cause = tr("the file ends after {found} of its {count} boards")
            raise FormatError(cause.format(found=done, count=count), at_line(last))
        if not (shape := _shape(size, row)):
            raise _unexpected(size, tr("expected a board's size, not {text}"))
        with located(size.line.number):
            check_size(*shape)
        sheet.add(draft_below(sheet, size, chain([row], rows), shape))
        last = sheet.drafts[-1].row_lines[-1]
    if (extra := next(rows, None)) and set(extra.words) != {"0"}:
        raise _unexpected(extra, tr("{text} follows the end of the board"))
    return puzzles_of(sheet) if count > 0 else []


def _unexpected(row: Row, cause: str) -> FormatError:
    return FormatError(cause.format(text=quoted(row.line.text)), at_line(row.line.number))
