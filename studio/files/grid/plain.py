"""Reads and writes plain grids, and reads boards whose size stands before their cells.

The plain cut is taken, unless a game's rules prove another. A pack's first grids speak for all.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain, islice
from math import isqrt

from studio.base.errors import InputError
from studio.base.text import tr
from studio.board.grid import MAX_SIDE, Shape, check_size
from studio.board.kind import KINDS, games, kind_named
from studio.board.puzzle import Puzzle
from studio.files.errors import FormatError, located, no_board, printable
from studio.files.grid.codes import codes_of
from studio.files.grid.labels import Draft, Evidence, Sense, Sheet
from studio.files.grid.sample import Fit, Sample
from studio.files.grid.splitting import Row, below_headings, is_integer
from studio.files.grid.tables import SAMPLE_TABLES, Cutter, Doubt
from studio.files.limits import check_matches, check_puzzles
from studio.files.marks import palette_for
from studio.files.source import Line, Source
from studio.files.storage import P, storage_named, storage_of

# The formats that allow any cut, besides none being named.
_LOOSE = (None, "typed", "position", "joined", "xlsx")
# A shorter text is read in no time anyway.
_SHORTEST_IN_BULK = 2**16
_BLOCK = re.compile(r"(\n*+)((?:[\d_*., ]++(?:\n|\Z))*+)", re.ASCII)
_STATED_KIND = re.compile(rf"""# kind: ({"|".join(KINDS)})[,;\t]*$""", re.MULTILINE)


def read_grids(source: Source) -> Sequence[Puzzle]:
    source.found.kind = stated[1] if (stated := _STATED_KIND.match(source.text)) else None
    # A format may be named after a kind, too.
    if (kind := source.found.kind or source.format or "") in KINDS:
        source.found.game = kind_named(kind).game
    sheet = sheet_of(source)
    _join_or_offer(sheet)
    _note_spaces(sheet)
    note_short_end(sheet)
    return puzzles_of(sheet)


def sheet_of(source: Source) -> Sheet:
    doubts = Doubt.JOINED if source.format == "joined" else Doubt.NONE
    if source.format in _LOOSE and not source.found.kind:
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
    check_matches(r"(?:\A|\n\n)[0-9_*., ]++\n[0-9_*.]", text, "\n\n")
    while at < len(text) >= _SHORTEST_IN_BULK and (found := _BLOCK.match(text, at)):
        source.job.check()
        at, line = found.end(), line + len(found[1])
        if not (block := found[2].removesuffix("\n")) and at == len(text):
            break
        rows, length = block.count("\n") + 1, block.find("\n") + 1
        separator = block[1:2].strip("0123456789_*.")
        cells = block[::2] if separator else block.replace("\n", "")
        is_even = length > 2 and block[length - 1 :: length] == "\n" * (rows - 1)
        is_even &= len(block) + 1 == rows * length and rows <= MAX_SIDE
        if separator:
            is_even &= not length % 2 and block[1::2].count(separator) == len(cells) - rows
        if not is_even or "," in cells or " " in cells:
            return None
        drafts.append(draft := Draft(line, (rows, len(cells) // rows), cells))
        draft.row_lines, draft.unbroken = range(line, line := line + rows), not separator
        check_puzzles(len(drafts))
    return Sheet(source, drafts) if drafts else None


def _best_cut(source: Source, plain: Doubt) -> Doubt:
    """Tries each way out of the doubts that come up, on the first tables."""
    ways, sheets, seen = [plain], dict[Doubt, Sheet](), []
    for way in ways:
        cutter = Cutter(source.for_trial(), way)
        with suppress(InputError):
            sheet = cutter.cut(SAMPLE_TABLES)
            if (found := [(d.shape, d.cells, d.total) for d in sheet.drafts]) not in seen:
                seen.append(found)
                sheets[way] = sheet
        ways += [way | doubt for doubt in cutter.doubts if way | doubt not in ways]
    if list(sheets) == [plain]:
        return plain
    ranks = {}
    for way, sheet in sheets.items():
        _, sense = _senses(sheet)[0]
        # A cut that is merely likely may stand in for a plain one that is no rectangle.
        needed = Evidence.PROVEN if plain in sheets or " " in sheet.characters else Evidence.LIKELY
        if way == plain or sense.evidence <= needed:
            is_merged = Doubt.JOINED in way and Doubt.BLANK_CELLS not in way
            cells = sum(len(draft.cells) for draft in sheet.drafts)
            ranks[way] = sense.evidence, sense.flaws, is_merged, -cells
    return min(ranks, key=ranks.__getitem__, default=plain)


def _senses(sheet: Sheet) -> list[tuple[str, Sense]]:
    """Asks the game that the user or the file has named, or else all. The best comes first."""
    named = sheet.source.named_game
    asked = [named] if named else [game for game in games() if not storage_named(game).read_as]
    senses = [(game, type(storage_named(game)).sense(sheet)) for game in asked]
    return sorted(senses, key=lambda pair: pair[1].evidence)


def puzzles_of(sheet: Sheet) -> Sequence[Puzzle]:
    """Takes the game with the best evidence, and offers the others that are possible."""
    source = sheet.source
    # Among other text, a lone row of unusual signs is a piece of a sentence or of a program.
    if source.found.notes and not source.is_named and all(d.shape[0] == 1 for d in sheet.drafts):
        signs = [label for label in sheet.labels if not re.fullmatch(r"-?\d+|[\w.*?]", label)]
        if signs and not palette_for(signs):
            raise sheet.no_board()
    (_, best), *others = _senses(sheet)
    puzzles = best.puzzles()
    for game, other in others:
        if other.evidence <= Evidence.POSSIBLE and best.has_rivals:
            taken = source.found.meaning or best.label
            source.offer(taken, tr(games()[game].label), {"game": game})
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
    if not is_integer(value := header.get(key.lower(), default)):
        raise FormatError(tr("the header gives no number for {key}"), key=key)
    return int(value)


def recognize_contest(sample: Sample) -> Fit | None:
    """Recognizes a count above a size. Without one, the first number would be above a row."""
    if len(sample.body) < 4 or not sample.header(1) or sample.body[0].words[0][0] == "0":
        return None
    count, size, first, second = sample.body[:4]
    rows, cols = _shape(size, first) or (0, 0)
    # Two or three numbers may also be the first row of a small board.
    is_small = count.numbers == [cols] and size.form == first.form
    return None if is_small or rows < 2 or not 1 < cols == len(second.cells) else Fit.LIKELY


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
    if not (seed := _SEED.search(sample.head[-1])) or len(seed[3]) < 4:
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


# An unbroken line of a square length from this up is read as a whole board.
SHORTEST_BOARD_LINE = 36


def rows_text(rows: Iterable[Sequence[str]], separator: str = "") -> str:
    return "\n".join(map(separator.join, rows)) + "\n"


def headed(puzzles: Iterable[P], quote: str = "") -> Iterator[tuple[str, P]]:
    """Yields each puzzle with the lines above it. One column needs a heading, not to pass for a
    format that begins with a number, and one row in a pack, not to be joined to its neighbor."""
    following = iter(puzzles)
    puzzle, gap = next(following, None), ""
    while puzzle is not None:
        after, (rows, cols) = next(following, None), puzzle.board.cells.shape
        title = puzzle.title and printable(puzzle.title).strip().replace('"', '"' + quote)
        is_headed = title or cols == 1 or (rows == 1 and (gap or after))
        yield gap + (quote + f"# {title}".rstrip() + quote + "\n" if is_headed else ""), puzzle
        puzzle, gap = after, "\n"


def write_grids(puzzles: Iterable[Puzzle], separator: str = "", quote: str = "") -> list[str]:
    """Begins with the kind, if the cells do not show it."""
    pieces, written = [], []
    for above, puzzle in headed(puzzles, quote):
        rows, cols = storage_of(puzzle).grid_rows(puzzle), puzzle.board.cols
        is_like_a_board = cols >= SHORTEST_BOARD_LINE and square_side(cols) > 0
        gap = separator or " " * (is_like_a_board or not isinstance(rows[0], str))
        pieces.append(above + rows_text(rows, gap))
        written.append(puzzle)
    kind = storage_of(written[0]).kind_to_state(written)
    return [f"# kind: {kind}\n", *pieces] if kind else pieces


def write_csv(puzzles: Iterable[Puzzle]) -> list[str]:
    # A title is one quoted cell that begins with #, so that no spreadsheet runs it as a formula.
    pieces = write_grids(puzzles, ",", '"')
    # Without a byte order mark, Excel takes the file for the system's code page.
    return pieces if all(map(str.isascii, pieces)) else ["\ufeff", *pieces]


def square_side(length: int) -> int:
    """Returns the side of a square of this many cells, or 0."""
    return side if (side := isqrt(length)) ** 2 == length else 0
