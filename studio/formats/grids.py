"""Plain grids and one-line boards, for both games."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain, islice
from math import isqrt

from studio.common.grid import MAX_SIDE, Cell, cell_name
from studio.common.text import tr, tr_count
from studio.formats.errors import FormatError, at_line, quoted
from studio.formats.mine_grids import (
    MINE_MARKS,
    POSITION_MARKS,
    mine_puzzles,
    position_puzzles,
    read_uva_input,
)
from studio.formats.puzzle import Puzzle
from studio.formats.rows import Row, is_simple, note_title, rows_of
from studio.formats.sheet import Draft, Sheet
from studio.formats.source import Source
from studio.formats.tables import Table, core_of, is_prose, tables_of, too_tall

SHORTEST_BOARD_LINE = 36
FLOODTEST_SHAPE, FLOODTEST_START, FLOODTEST_COLORS = (19, 19), (9, 9), frozenset("123456")

_SIZE_TITLE = re.compile(r"(\d{1,3}) ?[x×] ?(\d{1,3})")
# Such labels come from a file that is no grid, or from a damaged one.
_NO_COLOR = re.compile(r"""[\x00-\x1f\x7f-\x9f\ufffd\[\](){}<>"'?!:=\\]|^[-,;/]$|^-?\d*[.,]\d""")


def square_side(length: int) -> int:
    """The side of a square of this many cells, or 0."""
    side = isqrt(length)
    return side if side * side == length else 0


def read_grids(source: Source) -> Sequence[Puzzle]:
    return read_tables(source, tables_of(source))


def read_bare_rows(source: Source) -> Sequence[Puzzle]:
    return read_tables(source, tables_of(source, titles=False))


def read_positions(source: Source) -> Sequence[Puzzle]:
    return position_puzzles(_sheet_of(source, tables_of(source)))


def read_mine_grids(source: Source) -> Sequence[Puzzle]:
    return mine_puzzles(_sheet_of(source, tables_of(source)))


def read_uva(source: Source) -> Sequence[Puzzle]:
    """The problem's input, or its output, which is plain grids under titles."""
    is_output = source.text.lstrip().startswith("Field")
    return read_mine_grids(source) if is_output else read_uva_input(source)


def read_floodtest(source: Source) -> Sequence[Puzzle]:
    sheet = _sheet_of(source, tables_of(source))
    for draft in sheet.drafts:
        if draft.shape != FLOODTEST_SHAPE:
            raise FormatError(
                tr("a floodtest board is 19 × 19, not {rows} × {cols}").format(
                    rows=draft.shape[0], cols=draft.shape[1]
                ),
                at_line(draft.line),
            )
        draft.start = FLOODTEST_START
    return sheet.flood_puzzles()


def read_tables(source: Source, tables: Iterable[Table]) -> Sequence[Puzzle]:
    sheet = _sheet_of(source, tables)
    _note_short_end(sheet)
    return _puzzles(sheet)


def _sheet_of(source: Source, tables: Iterable[Table]) -> Sheet:
    sheet = Sheet(source)
    unbroken = True
    for table in tables:
        rows = _without_index(source, _without_size(source, table.rows))
        _check_rectangle(rows)
        if len(rows) > MAX_SIDE:
            raise too_tall(rows)
        cells = "".join([sheet.encode(row.cells) for row in rows])
        draft = Draft(rows[0].line.number, (len(rows), len(rows[0].cells)), cells, table.title)
        unbroken &= rows[0].unbroken
        draft.start = table.start or _floodtest_start(source, draft, rows[0])
        sheet.add(draft)
    if not sheet.drafts:
        raise FormatError(tr("no board was found in the text"), at_line(1))
    if unbroken and source.format is None:
        _offer_lines(sheet)
    return sheet


def _floodtest_start(source: Source, draft: Draft, row: Row) -> Cell | None:
    if not (row.unbroken and draft.shape == FLOODTEST_SHAPE and source.start is None):
        return None
    if not FLOODTEST_COLORS.issuperset(draft.cells) or source.game == "mines":
        return None
    if source.format != "floodtest":
        source.offer(
            tr("a floodtest board, which starts in the center"),
            tr("a start at the top left"),
            {"start": (0, 0)},
        )
    return FLOODTEST_START


def _without_size(source: Source, rows: list[Row]) -> list[Row]:
    """Takes off a first line that gives the size, if it cannot be a row itself."""
    if len(rows) < 2 or len(rows[0].words) > 2:
        return rows
    first, second = rows[:2]
    if len(first.cells) == len(second.cells) and first.unbroken == second.unbroken:
        return rows
    written = _SIZE_TITLE.fullmatch(first.line.text.strip())
    size = [int(side) for side in written.groups()] if written else first.numbers
    if len(size) == 1:
        size *= 2
    if sorted(size) != sorted((len(rows) - 1, len(second.cells))):
        return rows
    source.note(tr("Line {number} was taken as the size.").format(number=first.line.number))
    return rows[1:]


def _without_index(source: Source, rows: list[Row]) -> list[Row]:
    """Takes off the numbering that pandas and spreadsheets put above and left of a table."""
    if len(rows) < 2 or rows[0].unbroken or rows[0].indent != rows[1].indent + 1:
        return rows
    index = [row.cells[0] for row in rows[1:]]
    if index not in ([str(n + first) for n in range(len(index))] for first in (0, 1)):
        return rows
    source.note(tr("The numbering of the rows and columns was left out."))
    return [row._replace(cells=row.cells[1:]) for row in rows[1:]]


def _check_rectangle(rows: list[Row]) -> None:
    widths = [len(row.cells) for row in rows]
    if min(widths) != max(widths):
        width = Counter(widths).most_common(1)[0][0]
        index = next(index for index, found in enumerate(widths) if found != width)
        raise FormatError(
            tr_count(
                "row {row} has {n} cell, but row {other} has {width}",
                "row {row} has {n} cells, but row {other} has {width}",
                widths[index],
                row=index + 1,
                other=widths.index(width) + 1,
                width=width,
            ),
            at_line(rows[index].line.number),
        )
    indent = min(row.indent for row in rows)
    for index, row in enumerate(rows):
        if row.indent > indent or (not row.unbroken and "" in row.cells):
            column = 0 if row.indent > indent else row.cells.index("")
            raise FormatError(
                tr("{cell} is empty; write _ for a hole").format(cell=cell_name((index, column))),
                at_line(row.line.number),
            )


def _note_short_end(sheet: Sheet) -> None:
    """A file that was cut at the end of a line still reads, with a smaller last board."""
    *others, last = sheet.drafts
    if (
        len(others) > 1
        and len(last.cells) < len(others[0].cells)
        and all(draft.shape == others[0].shape for draft in others)
    ):
        sheet.source.note(
            tr(
                "The last board, on line {number}, is smaller than all the others: "
                "the file may be cut off."
            ).format(number=last.line)
        )


def _offer_lines(sheet: Sheet) -> None:
    rows, cols = sheet.drafts[0].shape
    side = square_side(cols)
    small_mines = cols < SHORTEST_BOARD_LINE and (
        sheet.source.game == "mines" or "." in sheet.characters
    )
    if side > 1 and len(sheet.drafts) == 1 and not small_mines:
        sheet.source.offer(_one_grid(rows, cols), _one_per_line(side), {"format": "lines"})


def _one_grid(rows: int, cols: int) -> str:
    return tr("one {rows} × {cols} grid").format(rows=rows, cols=cols)


def _one_per_line(side: int) -> str:
    return tr("one {side} × {side} board on each line").format(side=side)


def read_lines(source: Source) -> Sequence[Puzzle]:
    sheet = Sheet(source)
    rows = rows_of(source.lines())
    sample = list(islice(rows, 50))
    core = core_of([row for row in sample if len(row.cells) >= SHORTEST_BOARD_LINE] or sample)
    title, noted = "", False
    for row in chain(sample, rows):
        side = square_side(len(row.cells))
        if not (side > 5 and row.unbroken and not row.is_comment) and is_prose(row, core):
            title = row.title
            if not (noted or row.is_comment):
                note_title(source, row)
                noted = True
            continue
        if not side or "" in row.words:
            raise FormatError(
                tr("{count} cells do not make a square board").format(count=len(row.cells)),
                at_line(row.line.number),
            )
        draft = Draft(row.line.number, (side, side), sheet.encode(row.cells), title)
        draft.start = _floodtest_start(source, draft, row)
        sheet.add(draft)
        title = ""
    drafts = sheet.drafts
    if not drafts:
        raise FormatError(tr("no board was found in the text"), at_line(1))
    length = len(drafts[0].cells)
    if (
        source.format is None
        and max(len(drafts), length) <= MAX_SIDE
        and all(len(draft.cells) == length for draft in drafts)
    ):
        source.offer(
            _one_per_line(isqrt(length)), _one_grid(len(drafts), length), {"format": "grid"}
        )
    _note_short_end(sheet)
    return _puzzles(sheet)


def _puzzles(sheet: Sheet) -> Sequence[Puzzle]:
    source, labels = sheet.source, sheet.labels
    has_mines = not labels.isdisjoint(MINE_MARKS)
    is_position = not has_mines and (
        source.mines is not None
        or source.found.total is not None
        or ("." in labels and len(labels) > 1 and labels <= POSITION_MARKS)
    )
    game = source.game or source.found.game
    if game != "flood":
        if is_position:
            if game is None:
                source.offer(tr("a Minesweeper position"), tr("Flood-it"), {"game": "flood"})
            return position_puzzles(sheet)
        if game == "mines" or has_mines or labels == {"."}:
            return mine_puzzles(sheet)
        if labels <= {"0", "1"}:
            source.offer(tr("Flood-it"), tr("Minesweeper"), {"game": "mines"})
            source.found.must_ask = True
    _check_colors(sheet)
    return sheet.flood_puzzles()


def _check_colors(sheet: Sheet) -> None:
    for character in sorted(sheet.characters):
        label = sheet.label(character)
        if _NO_COLOR.search(label) or label.isspace():
            draft, cell = sheet.find(character)
            raise FormatError(
                tr("{label} at {cell} of this board is not a color").format(
                    label=quoted(label), cell=cell_name(cell)
                ),
                at_line(draft.line),
            )
    words = [label for label in sheet.labels if not is_simple(label)]
    cells = sum(len(draft.cells) for draft in sheet.drafts)
    if (
        words
        and sheet.source.format is None
        and len(sheet.characters) > 0.75 * cells
        and 2 * len(words) >= len(sheet.characters)
    ):
        raise FormatError(tr("no board was found in the text"), at_line(sheet.drafts[0].line))
