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
from studio.files.errors import FormatError, located, no_board, quoted
from studio.files.grid.claims import Fit, Sample, codes_of
from studio.files.grid.labels import Draft, Sheet
from studio.files.grid.readers import puzzles_of
from studio.files.grid.rows import Row, below_headings, is_integer
from studio.files.source import Source

# A third number, that of the colors, says nothing that the cells do not.
_SEED = re.compile(
    r"(?<!\w)(\d{1,9})[xX×](\d{1,9})(?:[xX×_-]\d\d?(?=[_\-;/|,=]))?[_\-;/|,=]([\w*.]+)$", re.ASCII
)


def draft_below(sheet: Sheet, header: Row, rows: Iterator[Row], shape: Shape) -> Draft:
    """Takes as many of the rows as `shape` has."""
    lines, cells = [header.line.number], ""
    for row in islice(rows, max(shape[0], 0)):
        lines.append(row.line.number)
        if len(row.cells) != shape[1] or "" in row.words:
            raise misfit(lines[-1], *shape)
        cells += sheet.encode(row.cells)
    if len(lines) <= shape[0]:
        raise cut_off(lines[-1], len(lines) - 1, shape[0])
    return Draft(lines[0], shape, cells, row_lines=lines[1:])


def misfit(line: int, rows: int, cols: int) -> FormatError:
    cause = tr("this row does not fit a board of {rows} rows and {cols} columns")
    return FormatError(cause, line, rows=rows, cols=cols)


def cut_off(line: int, found: int, rows: int) -> FormatError:
    cause = tr("the file ends after {found} of the board's {rows} rows")
    return FormatError(cause, line, found=found, rows=rows)


def header_number(header: dict[str, str], key: str, default: str = "") -> int:
    value = header.get(key.lower(), default)
    if not is_integer(value):
        raise FormatError(tr("the header gives no number for {key}"), key=key)
    return int(value)


def recognize_contest(sample: Sample) -> Fit | None:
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
    return None if is_small else Fit.LIKELY


def _shape(size: Row, first_row: Row) -> tuple[int, int] | None:
    """n, or rows and columns in either order. A last number may be that of colors or mines."""
    numbers, cols = size.numbers, len(first_row.cells)
    if not 0 < len(numbers) <= 3 or cols not in numbers[:2]:
        return None
    return numbers[0] if numbers[:2][-1] == cols else numbers[1], cols


def read_contest(source: Source) -> Sequence[Puzzle]:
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
            raise FormatError(cause, last, found=done, count=count)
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
    return FormatError(cause, row.line.number, text=quoted(row.line.text))


def recognize_seeds(sample: Sample) -> Fit | None:
    """A title such as "3x3-easy" has a grid below it."""
    seed = _SEED.search(sample.head[-1])
    if seed is None or len(seed[3]) < 4:
        return None
    return Fit.SURE if seed[3].isdigit() or len(seed[3]) == int(seed[1]) * int(seed[2]) else None


def read_seeds(source: Source) -> Sequence[Puzzle]:
    sheet = Sheet(source)
    for line, code in codes_of(source, _SEED):
        with located(line):
            if not (seed := _SEED.fullmatch(code)):
                raise FormatError(tr("expected a size and cells, as in 3x2_121332"))
            cols, rows, cells = int(seed[1]), int(seed[2]), seed[3]
            check_size(rows, cols)
            if len(cells) != rows * cols:
                cause = tr("{count} cells do not make a board of {rows} rows and {cols} columns")
                raise FormatError(cause, count=len(cells), rows=rows, cols=cols)
        if rows != cols:
            source.note(tr("The first number of the size was taken as the width."))
        sheet.add(Draft(line, (rows, cols), cells))
    return puzzles_of(sheet) if sheet.drafts else []
