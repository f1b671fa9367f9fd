"""One square board on each line."""

from collections.abc import Iterable, Iterator, Sequence
from math import isqrt
from string import ascii_lowercase

from studio.base.text import tr
from studio.board.grid import MAX_SIDE, Cell
from studio.board.puzzle import Puzzle
from studio.files.errors import FormatError, no_board
from studio.files.grid import bulk
from studio.files.grid.claims import Fit, Sample
from studio.files.grid.labels import Draft, Sheet
from studio.files.grid.readers import note_short_end, one_grid, puzzles_of
from studio.files.grid.rows import Row, is_heading, note_text, rows_of
from studio.files.grid.writers import SHORTEST_BOARD_LINE, square_side
from studio.files.source import Source
from studio.flood.board import FloodPuzzle
from studio.flood.files.colors import one_per_line
from studio.flood.files.storage import FLOODTEST_START, filled, is_floodtest, marks_from

_ALPHABET = "123456789" + ascii_lowercase + "0"


def recognize(sample: Sample) -> Fit | None:
    """Unbroken lines of a square length from 36 up are boards, unless they make a square."""
    rows = [row for row in sample.rows if not _is_title(row)]
    lengths = [len(row.cells) if row.unbroken else 0 for row in rows]
    if not (rows and square_side(lengths[0]) and max(lengths) >= SHORTEST_BOARD_LINE):
        return None
    first, length = rows[0].line.number, lengths[0]
    together = sum(row.line.number == first + offset for offset, row in enumerate(rows))
    if length < SHORTEST_BOARD_LINE:
        return Fit.UNLIKELY
    if length in (together, lengths.count(length)):
        return None
    return Fit.LIKELY if together < 2 else Fit.SURE


def _is_title(row: Row) -> bool:
    """Letters of a square length are a board even if they spell something, but for a capital."""
    if row.unbroken and square_side(len(row.cells)) and (text := row.words[0]).isalnum():
        return len(text) < SHORTEST_BOARD_LINE and row.has_word and not text.encode().islower()
    return is_heading(row) and (row.unbroken or 2 * len(set(row.cells)) > len(row.cells))


def read(source: Source) -> Sequence[Puzzle]:
    bulk.count_lines(source)
    sheet, title, noted = Sheet(source), "", False
    for row in rows_of(source.lines()):
        if _is_title(row):
            title = row.title()
            if not (noted or row.comment_mark):
                note_text(source, row.line.number, title)
                noted = True
            continue
        if not (side := square_side(len(row.cells))) or "" in row.words:
            cause = tr("{count} cells do not make a square board").format(count=len(row.cells))
            raise FormatError(cause, row.line.number)
        cells = sheet.encode(row.cells)
        sheet.add(Draft(row.line.number, (side, side), cells, title, unbroken=row.unbroken))
        title = ""
    if not (drafts := sheet.drafts):
        raise no_board()
    length = len(drafts[0].cells)
    is_small = source.format is None and max(len(drafts), length) <= MAX_SIDE
    if is_small and all(len(draft.cells) == length for draft in drafts):
        source.offer(one_per_line(isqrt(length)), one_grid(len(drafts), length), {"format": "grid"})
    note_short_end(sheet)
    return puzzles_of(sheet)


def write(puzzles: Iterable[FloodPuzzle]) -> Iterator[str]:
    for puzzle in puzzles:
        yield marks_from(_ALPHABET, puzzle.board).line(filled(puzzle.board)) + "\n"


def start(puzzle: FloodPuzzle) -> Cell:
    return FLOODTEST_START if is_floodtest(next(write([puzzle])).strip()) else (0, 0)


def caution(puzzle: FloodPuzzle) -> str | None:
    if puzzle.board.cells.size >= SHORTEST_BOARD_LINE:
        return None
    return tr("Lines for boards under 6 × 6 are read back as a grid, unless you choose otherwise.")
