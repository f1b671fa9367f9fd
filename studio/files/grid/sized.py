"""Reads boards whose size stands before their cells.

A contest's input is the number of cases, and then each board's size and its rows. A seed is one
word: width x height, a separator, and the cells row by row.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice

from studio.base.text import tr
from studio.board.grid import Shape, check_size
from studio.board.puzzle import Puzzle
from studio.files.errors import FormatError, located, no_board
from studio.files.grid.claims import Fit, Sample, codes_of
from studio.files.grid.labels import Draft, Sheet
from studio.files.grid.readers import puzzles_of
from studio.files.grid.rows import Row, below_headings, is_integer
from studio.files.source import Line, Source

# A third number, that of the colors, says nothing that the cells do not.
_SEED = re.compile(
    r"(?<!\w)(\d{1,9})[xX×](\d{1,9})(?:[xX×_-]\d\d?(?=[_\-;/|,=]))?[_\-;/|,=]([\w*.]+)$", re.ASCII
)


def draft_below(sheet: Sheet, line: int, rows: Iterator[Row], shape: Shape) -> Draft:
    """Adds a board to the sheet, of as many rows as the size on that line has."""
    with located(line):
        check_size(*shape)
    lines, cells = [line], ""
    for row in islice(rows, shape[0]):
        lines.append(row.line.number)
        if len(row.cells) != shape[1] or "" in row.words:
            raise misfit(lines[-1], *shape)
        cells += sheet.encode(row.cells)
    if len(lines) <= shape[0]:
        cause = tr("the file ends after {found} of the board's {rows} rows")
        raise FormatError(cause, lines[-1], found=len(lines) - 1, rows=shape[0])
    sheet.add(draft := Draft(line, shape, cells, row_lines=lines[1:]))
    return draft


def unbroken_rows(lines: Iterator[Line]) -> Iterator[Row]:
    return (Row(line, line.text.strip()) for line in lines)


def misfit(line: int, rows: int, cols: int) -> FormatError:
    cause = tr("this row does not fit a board of {rows} rows and {cols} columns")
    return FormatError(cause, line, rows=rows, cols=cols)


def header_number(header: dict[str, str], key: str, default: str = "") -> int:
    value = header.get(key.lower(), default)
    if not is_integer(value):
        raise FormatError(tr("the header gives no number for {key}"), key=key)
    return int(value)


def recognize_contest(sample: Sample) -> Fit | None:
    """Recognizes a count above a size. Without one, the first number would be above a row."""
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
    return None if is_small else Fit.LIKELY


def _shape(size: Row, first_row: Row) -> tuple[int, int] | None:
    """Reads n, or rows and columns in either order. A last number may count colors or mines."""
    numbers, cols = size.numbers, len(first_row.cells)
    if not 0 < len(numbers) <= 3 or cols not in numbers[:2]:
        return None
    return numbers[0] if numbers[:2][-1] == cols else numbers[1], cols


def read_contest(source: Source) -> Sequence[Puzzle]:
    sheet, rows = Sheet(source), below_headings(source)
    if (first := next(rows, None)) is None:
        raise no_board()
    if len(first.numbers) != 1:
        raise first.error(tr("expected the number of boards, not {text}"))
    count, last = first.numbers[0], first.line.number
    for done in range(count):
        size, row = next(rows, None), next(rows, None)
        if size is None or row is None:
            cause = tr("the file ends after {found} of its {count} boards")
            raise FormatError(cause, last, found=done, count=count)
        if not (shape := _shape(size, row)):
            raise size.error(tr("expected a board's size, not {text}"))
        last = draft_below(sheet, size.line.number, chain([row], rows), shape).row_lines[-1]
    if (extra := next(rows, None)) and set(extra.words) != {"0"}:
        raise extra.error(tr("{text} follows the end of the board"))
    return puzzles_of(sheet) if count > 0 else []


def recognize_seeds(sample: Sample) -> Fit | None:
    """Looks at the last line only, since a title such as "3x3-easy" has a grid below it."""
    seed = _SEED.search(sample.head[-1])
    if seed is None or len(seed[3]) < 4:
        return None
    return Fit.SURE if seed[3].isdigit() or len(seed[3]) == int(seed[1]) * int(seed[2]) else None


def read_seeds(source: Source) -> Sequence[Puzzle]:
    sheet = Sheet(source)
    for line, code in codes_of(source, _SEED):
        if not (seed := _SEED.fullmatch(code)):
            raise FormatError(tr("expected a size and cells, as in 3x2_121332"), line)
        cols, rows, cells = int(seed[1]), int(seed[2]), seed[3]
        if rows != cols:
            source.note(tr("The first number of the size was taken as the width."))
        sheet.add(Draft(line, (rows, cols), cells))
    return puzzles_of(sheet) if sheet.drafts else []
