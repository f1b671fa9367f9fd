"""What the formats share that state a board's size, and perhaps its mines, above its rows."""

from collections.abc import Iterator
from itertools import islice

from studio.base.text import tr
from studio.board.grid import Shape
from studio.files.errors import FormatError, at_line
from studio.files.grid.labels import Draft, Sheet
from studio.files.grid.rows import Row, is_integer
from studio.mines.board import MineBoard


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
    return FormatError(
        tr("this row does not fit a board of {rows} rows and {cols} columns").format(
            rows=rows, cols=cols
        ),
        at_line(line),
    )


def cut_off(line: int, found: int, rows: int) -> FormatError:
    return FormatError(
        tr("the file ends after {found} of the board's {rows} rows").format(found=found, rows=rows),
        at_line(line),
    )


def header_number(header: dict[str, str], key: str, default: str = "") -> int:
    value = header.get(key.lower(), default)
    if not is_integer(value):
        raise FormatError(tr("the header gives no number for {key}").format(key=key))
    return int(value)


def check_total(board: MineBoard, total: int) -> None:
    if board.total != total:
        raise FormatError(
            tr("the header gives {total} as the number of mines, but the board has {found}").format(
                total=total, found=board.total
            )
        )
