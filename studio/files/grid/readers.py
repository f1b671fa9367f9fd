"""Reads grids: cuts the text into tables, and lets each game say what their labels mean.

The plain cut is taken, unless a game's rules prove another. A pack's first grids speak for all.
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from studio.base.errors import InputError
from studio.base.text import tr
from studio.board.grid import MAX_SIDE
from studio.board.kind import games
from studio.board.puzzle import Puzzle
from studio.files.grid.labels import Draft, Evidence, Sense, Sheet
from studio.files.grid.tables import Cutter, Doubt
from studio.files.limits import check_puzzles
from studio.files.source import Source
from studio.files.storage import storage_named

_SAMPLE_TABLES = 4
# The formats that allow any cut, besides none being named.
_LOOSE = (None, "typed", "position", "joined", "xlsx")
# A shorter text is read in no time anyway.
_SHORTEST_IN_BULK = 2**16
_BLOCK = re.compile(r"((?:\r?\n)*+)((?:[\d_*., ]++\r?(?:\n|\Z))*+)", re.ASCII)


def read_grids(source: Source) -> Sequence[Puzzle]:
    sheet = sheet_of(source)
    _join_or_offer(sheet)
    _note_spaces(sheet)
    note_short_end(sheet)
    return puzzles_of(sheet)


def sheet_of(source: Source) -> Sheet:
    doubts = Doubt.JOINED if source.format == "joined" else Doubt.NONE
    if source.format in _LOOSE:
        doubts = _best_cut(source, doubts)
    if not doubts and (sheet := _in_bulk(source)):
        return sheet
    source.found.is_typed = bool(doubts)
    return Cutter(source, doubts).cut()


def _in_bulk(source: Source) -> Sheet | None:
    """Reads a long file that a program wrote, a board at a time instead of a line at a time.

    It gives up at the first thing out of the ordinary, and leaves all faults to the cutter.
    """
    text, at, line, drafts = source.text, 0, 1, []
    while at < len(text) >= _SHORTEST_IN_BULK and (found := _BLOCK.match(text, at)):
        source.job.check()
        at, line = found.end(), line + found[1].count("\n")
        if not (block := found[2].replace("\r", "").rstrip("\n")) and at == len(text):
            break
        rows, length = block.count("\n") + 1, block.find("\n") + 1
        separator = block[1:2].strip("0123456789_*.")
        cells = block[::2] if separator else block.replace("\n", "")
        is_even = length > 2 and block[length - 1 :: length] == "\n" * (rows - 1)
        is_even &= len(block) + 1 == rows * length and rows <= MAX_SIDE
        is_parted = not separator or block[1::2].count(separator) == len(block) // 2 - rows + 1
        if (
            not (is_even and is_parted)
            or (separator and length % 2)
            or "," in cells
            or " " in cells
        ):
            return None
        drafts.append(draft := Draft(line, (rows, len(cells) // rows), cells))
        draft.row_lines, draft.unbroken = range(line, line := line + rows), not separator
        check_puzzles(len(drafts))
    return Sheet(source, drafts) if drafts else None


def _best_cut(source: Source, plain: Doubt) -> Doubt:
    """Tries each way out of the doubts that come up, on the first tables."""
    ways = [plain]
    sheets: dict[Doubt, Sheet] = {}
    for way in ways:
        cutter = Cutter(source.for_trial(), way)
        with suppress(InputError):
            sheet = cutter.cut(_SAMPLE_TABLES)
            if all(_cells(sheet) != _cells(other) for other in sheets.values()):
                sheets[way] = sheet
        ways += [way | doubt for doubt in cutter.doubts if way | doubt not in ways]
    if list(sheets) == [plain]:
        return plain
    ranks = {}
    for way, sheet in sheets.items():
        _, sense = _senses(sheet)[0]
        # A cut that is merely likely may stand in for a plain one that is no rectangle.
        needed = Evidence.PROVEN if plain in sheets else Evidence.LIKELY
        if way == plain or sense.evidence <= needed:
            is_merged = Doubt.JOINED in way and Doubt.BLANK_CELLS not in way
            cells = sum(len(draft.cells) for draft in sheet.drafts)
            ranks[way] = sense.evidence, sense.flaws, is_merged, -cells
    return min(ranks, key=ranks.__getitem__, default=plain)


def _cells(sheet: Sheet) -> list[object]:
    return [(draft.shape, draft.cells, draft.total) for draft in sheet.drafts]


def _senses(sheet: Sheet) -> list[tuple[str, Sense]]:
    """Asks the game that the user or the file has named, or else all. The best comes first."""
    named = sheet.source.named_game
    asked = [named] if named else [game for game in games() if not storage_named(game).read_as]
    senses = [(game, type(storage_named(game)).sense(sheet)) for game in asked]
    return sorted(senses, key=lambda pair: pair[1].evidence)


def puzzles_of(sheet: Sheet) -> Sequence[Puzzle]:
    """Takes the game with the best evidence, and offers the others that are possible."""
    source, ((_, best), *others) = sheet.source, _senses(sheet)
    puzzles = best.puzzles()
    for game, other in others:
        if other.evidence <= Evidence.POSSIBLE and best.has_rivals:
            source.offer(
                source.found.meaning or best.label, tr(games()[game].label), {"game": game}
            )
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
