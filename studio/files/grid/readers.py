"""Reads grids: cuts the text into tables, and lets each game say what their labels mean.

The plain cut is taken, unless a game's rules prove another. A pack's first grids speak for all.
"""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from studio.base.errors import InputError
from studio.base.text import tr
from studio.board.geometry import SQUARES
from studio.board.grid import MAX_SIDE
from studio.board.kind import games
from studio.board.puzzle import Puzzle
from studio.board.tilings import TILINGS
from studio.files.errors import FormatError, no_board
from studio.files.grid import bulk
from studio.files.grid.labels import Draft, Evidence, Sense, Sheet
from studio.files.grid.rows import Row
from studio.files.grid.tables import Cutter, Doubt, Table
from studio.files.source import Source
from studio.files.storage import storage_named

_SAMPLE_TABLES = 4
# The formats that allow any cut, besides none being named.
_LOOSE = (None, "typed", "position", "joined", "xlsx")
_LINK = re.compile(r"https?://([\w.-]{1,60})")


def read_grids(source: Source) -> Sequence[Puzzle]:
    sheet = sheet_of(source)
    _join_or_offer(sheet)
    note_short_end(sheet)
    _note_spaces(sheet)
    return puzzles_of(sheet)


def sheet_of(source: Source) -> Sheet:
    doubts = Doubt.JOINED if source.format == "joined" else Doubt.NONE
    if source.format in _LOOSE:
        doubts = _best_cut(source, doubts)
    sheet = Sheet(source)
    if not doubts and (drafts := bulk.grid_drafts(source)):
        for draft in drafts:
            source.job.check()
            sheet.add(draft)
    else:
        source.found.is_typed = bool(doubts)
        add_tables(sheet, Cutter(source, doubts, titles=source.format != "rows").tables())
    return sheet


def add_tables(sheet: Sheet, tables: Iterable[Table]) -> None:
    """Takes rectangles, and refuses a text that has none."""
    for table in tables:
        rows, first = table.rows, table.rows[0]
        cells = "".join([sheet.encode(row.cells) for row in rows])
        draft = Draft(first.line.number, (len(rows), len(first.cells)), cells, table.title)
        draft.start, draft.total, draft.tiling = table.start, table.total, table.tiling
        draft.unbroken = first.unbroken
        lines = range(first.line.number, rows[-1].line.number + 1)
        draft.row_lines = lines if len(lines) == len(rows) else [row.line.number for row in rows]
        if not sheet.drafts and draft.tiling is SQUARES:
            _offer_staggered(sheet.source, rows)
        sheet.add(draft)
    if not sheet.drafts:
        raise _no_grid(sheet.source.text[:4096].strip())


def _offer_staggered(source: Source, rows: list[Row]) -> None:
    """Offers the tilings that shift their odd rows, if those are indented."""
    indents = [len(row.line.text) - len(row.line.text.lstrip(" ")) for row in rows]
    is_staggered = len(rows) > 2 and indents[0] < indents[1] and indents[2:] == indents[:-2]
    if is_staggered and source.tiling is None and not rows[0].unbroken:
        for tiling in TILINGS.values():
            first, second = (tiling.geometry((2, 1)).center((row, 0))[0] for row in (0, 1))
            if tiling.period[1] == 1 and first < second:
                source.offer(
                    SQUARES.title().lower(), tiling.title().lower(), {"tiling": tiling.name}
                )


def _no_grid(text: str) -> FormatError:
    """Says what the text is instead."""
    if link := _LINK.search(text):
        cause = tr("this is a link to {site}, and not one that the studio can read a board from")
        return FormatError(cause, 1, site=link[1])
    if re.match(r"<[\w?!]", text):
        return FormatError(tr("this is XML or HTML, from which no board is read"), 1)
    return no_board()


def _best_cut(source: Source, plain: Doubt) -> Doubt:
    """Tries each way out of the doubts that come up, on the first tables."""
    ways = [plain]
    sheets: dict[Doubt, Sheet] = {}
    for way in ways:
        sheet = Sheet(source.for_trial())
        cutter = Cutter(sheet.source, way)
        with suppress(InputError):
            add_tables(sheet, islice(cutter.tables(), _SAMPLE_TABLES))
            if all(_cells(sheet) != _cells(other) for other in sheets.values()):
                sheets[way] = sheet
        ways += [way | doubt for doubt in cutter.doubts if way | doubt not in ways]
    if list(sheets) == [plain]:
        return plain
    ranks = {}
    for way, sheet in sheets.items():
        sense = _senses(sheet)[0]
        # A cut that is merely likely may stand in for a plain one that is no rectangle.
        needed = Evidence.PROVEN if plain in sheets else Evidence.LIKELY
        if way == plain or sense.evidence <= needed:
            is_merged = Doubt.JOINED in way and Doubt.BLANK_CELLS not in way
            cells = sum(len(draft.cells) for draft in sheet.drafts)
            ranks[way] = sense.evidence, sense.flaws, is_merged, -cells
    # Without any, the rows that look like comments are the ones whose fault is to be named.
    return min(ranks, key=ranks.__getitem__, default=plain)


def _cells(sheet: Sheet) -> list[object]:
    return [(draft.shape, draft.cells, draft.total) for draft in sheet.drafts]


def _senses(sheet: Sheet) -> list[Sense]:
    """Asks the game that the user or the file has named, or else all. The best comes first."""
    named = sheet.source.named_game
    asked = [named] if named else [game for game in games() if not storage_named(game).read_as]
    return sorted(
        (type(storage_named(game)).sense(sheet) for game in asked), key=lambda sense: sense.evidence
    )


def puzzles_of(sheet: Sheet) -> Sequence[Puzzle]:
    """Takes the game with the best evidence, and offers the others that are possible."""
    source, (best, *others) = sheet.source, _senses(sheet)
    puzzles = best.puzzles()
    for other in others:
        if other.evidence <= Evidence.POSSIBLE and best.has_rivals:
            source.offer(source.found.taken or best.label, tr(other.name), {"game": other.game})
            source.found.must_ask |= other.evidence == best.evidence
    return puzzles


def note_short_end(sheet: Sheet) -> None:
    """Warns of a last board that is smaller than all others, as in a file that was cut off."""
    *others, last = sheet.drafts
    is_short = len(others) > 1 and len(last.cells) < len(others[0].cells)
    if is_short and all(draft.shape == others[0].shape for draft in others):
        note = tr(
            "The last board, on line {number}, is smaller than all the others: it may be cut off."
        )
        sheet.source.note(note, number=last.line)


def _note_spaces(sheet: Sheet) -> None:
    """Names a line of spaces beside a lone grid, which may have been meant as covered cells."""
    draft = sheet.drafts[0]
    if len(sheet.drafts) == 1:
        beside = draft.row_lines[0] - 1, draft.row_lines[-1] + 1
        # Where spaces are cells, a row may have been trimmed or typed short.
        least = " " if " " in sheet.characters else " " * draft.shape[1]
        for line in islice(sheet.source.lines(spaces=True), beside[1]):
            if line.number in beside and line.text.startswith(least) and line.text.isspace():
                text = tr("Line {number} has only spaces, and was not taken as a row.")
                sheet.source.note(text, number=line.number)


def _join_or_offer(sheet: Sheet) -> None:
    """Mends a grid that an empty row has parted. Unless one half is one row, that is an offer."""
    source, drafts = sheet.source, sheet.drafts
    if source.format or not 1 < len(drafts) < 5 or drafts[1].title:
        return
    heights, widths = zip(*(draft.shape for draft in drafts), strict=True)
    if len(set(widths)) > 1 or set(heights) == set(widths) or sum(heights) > MAX_SIDE:
        return
    parted = tr("{count} boards parted by blank lines").format(count=len(drafts))
    lines = [line for draft in drafts for line in draft.row_lines]
    # The studio gives a board of one row a heading, if only an empty one.
    is_headed = lines[-1] - lines[0] > len(lines) or (heights[0] == 1 and lines[0] > 1)
    if len(drafts) > 2 or min(heights) > 1 or is_headed:
        source.offer(parted, one_grid(len(lines), widths[0]), {"format": "joined"})
        return
    source.offer(one_grid(len(lines), widths[0]), parted, {"format": "grid"})
    cells, total = "".join(draft.cells for draft in drafts), drafts[0].total or drafts[-1].total
    shape = len(lines), widths[0]
    drafts[:] = [replace(drafts[0], shape=shape, cells=cells, row_lines=lines, total=total)]


def one_grid(rows: int, cols: int) -> str:
    return tr("one {rows} × {cols} grid").format(rows=rows, cols=cols)
