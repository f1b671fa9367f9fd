"""The inputs of Flood-it contests and solvers.

judge (POJ 4007)  n and n × n colors, repeated until a 0 or the end
puchert           rows, columns, the start counted from 0, and a word for each cell
99problems        rows, columns, colors, the cells, and perhaps the optimum that the file claims
lines             one square board on each line
floodtest         no header: grids of 19 × 19 in six colors, which start in the center
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from math import prod
from string import ascii_lowercase
from typing import Any

from studio.base.text import tr
from studio.board.grid import MAX_SIDE, Cell, Shape, check_size
from studio.board.puzzle import Puzzle
from studio.files.errors import FormatError, located, quoted
from studio.files.grid import plain, splitting
from studio.files.grid.labels import Draft, Sheet
from studio.files.grid.plain import SHORTEST_BOARD_LINE, rows_text, square_side
from studio.files.grid.sample import Fit, Sample
from studio.files.grid.splitting import Row
from studio.files.limits import check_matches, check_puzzles
from studio.files.source import Source
from studio.flood.board import FloodPuzzle
from studio.flood.files import storage
from studio.flood.files.colors import flood_puzzles, one_per_line
from studio.flood.files.storage import filled, marks_from

_JUDGE_SIZE = re.compile(r"\s*+([1-9][0-9]?)(?!\S)")
_NO_SPACE = str.maketrans("", "", " \n")
_ALPHABET = "123456789" + ascii_lowercase + "0"


class _Words:
    """The words of a file, across its lines."""

    def __init__(self, source: Source) -> None:
        self.line, self.rest = 1, self._each(source)

    def _each(self, source: Source) -> Iterator[str]:
        for row in splitting.below_headings(source):
            self.line = row.line.number
            if "" in row.words:
                raise self.error(tr("a cell is empty"))
            yield from row.words

    def error(self, cause: str, word: str = "", **fields: Any) -> FormatError:
        return FormatError(cause, self.line, text=quoted(word), **fields)

    def number(self, word: str | None = None) -> int:
        if (word := word or next(self.rest, None)) is None:
            raise self.error(tr("the file ends where a number should follow"))
        if not splitting.is_integer(word):
            raise self.error(tr("expected a number, not {text}"), word)
        return int(word)

    def shape(self, rows: int, cols: int) -> Shape:
        with located(self.line):
            check_size(rows, cols)
        return rows, cols

    def colors(self, count: int, words: Iterator[str]) -> list[str]:
        if len(found := list(islice(words, count))) < count:
            cause = tr("the file ends after {found} of the board's {count} cells")
            raise self.error(cause, found=len(found), count=count)
        return found

    def digits(self, side: int) -> Iterator[str]:
        """Yields colors of one digit. A whole row may be written without spaces."""
        count = 0
        for word in self.rest:
            is_whole_row = len(word) == side and not count % side
            if not (word.isascii() and word.isdigit() and (len(word) == 1 or is_whole_row)):
                raise self.error(tr("expected a color from 0 to 5, not {text}"), word)
            count += len(word)
            yield from word

    def finish(self) -> None:
        if (word := next(self.rest, None)) is not None:
            raise self.error(tr("{text} follows the end of the board"), word)


def _claim(sample: Sample, is_header: bool, is_usual: bool = False) -> Fit | None:
    """Yields to the plain grid if the lines make one, unless they have this format's layout."""
    if sample.source.named_game == "mines":
        return None
    if sample.is_even:
        return Fit.POSSIBLE if is_usual and sample.rows[0].numbers else Fit.UNLIKELY
    return Fit.LIKELY if is_header else Fit.POSSIBLE


def recognize_judge(sample: Sample) -> Fit | None:
    if side := sample.header(1):
        row = sample.body[1]
        is_header = bool(row.numbers) and (not row.unbroken or [len(row.cells)] == side)
        return _claim(sample, is_header and row.form != sample.body[0].form, side != [0])
    # The whole input on one line.
    numbers = sample.rows[0].numbers if len(sample.rows) == 1 else []
    return _claim(sample, False, numbers == [0]) if numbers[-1:] == [0] else None


def read_judge(source: Source) -> list[FloodPuzzle]:
    sheet = Sheet(source, _usual_judge_drafts(source) or _judge_drafts(source))
    if max(sheet.characters, default="0") > "5":
        source.note(tr("There are colors above 5, which the judge does not allow."))
    return flood_puzzles(sheet)


def _usual_judge_drafts(source: Source) -> list[Draft] | None:
    """Reads the size on a line and a line for each row, a board at a time. Others give None."""
    text, drafts, at, line = source.text, list[Draft](), 0, 1
    while size := _JUDGE_SIZE.match(text, at):
        source.job.check()
        side, line = int(size[1]), line + size[0].count("\n")
        rows = re.compile(rf" ?(?:\n[0-9](?: [0-9]){{{side - 1}}} ?){{{side}}}(?=\n|$)")
        if not (board := rows.match(text, size.end())):
            return None
        drafts.append(Draft(line, (side, side), board[0].translate(_NO_SPACE)))
        check_puzzles(len(drafts))
        at, line = board.end(), line + side
    return drafts if text[at:].strip() in ("", "0") else None


def _judge_drafts(source: Source) -> Iterator[Draft]:
    words = _Words(source)
    # With blank lines inside the boards, counting lines says nothing.
    has_whole_rows = "\n\n" not in source.text[:4096].strip()
    while (word := next(words.rest, "0")) != "0":
        side, line = words.number(word), words.line
        if word.startswith("0"):
            raise words.error(tr("expected a board's size, not {text}"), word)
        shape = words.shape(side, side)
        yield Draft(line, shape, "".join(words.colors(side * side, words.digits(side))))
        # The format ignores line ends, so a row that lacks a cell would borrow the next number.
        if words.line - line == side + 1 and side > 1 and has_whole_rows:
            note = tr(
                "The board on line {number} runs over more lines than it has rows: "
                "a cell may be missing."
            )
            source.note(note, number=line)
    if next(words.rest, None) is not None:
        if source.format is None:
            raise words.error(tr("there is more after the closing 0"))
        source.note(tr("What follows the closing 0 was left out."))


def write_judge(puzzles: Iterable[FloodPuzzle]) -> Iterator[str]:
    for puzzle in puzzles:
        board = puzzle.board
        yield f"{board.rows}\n" + rows_text(marks_from("012345", board).rows(filled(board)), " ")
    yield "0\n"


def recognize_puchert(sample: Sample) -> Fit | None:
    if not ((size := sample.header(2)) and len(sample.body[1].numbers) == 2):
        return None
    return _claim(sample, any(len(row.numbers) != 2 for row in sample.body[2:3]), size[1] == 2)


def read_puchert(source: Source) -> list[FloodPuzzle]:
    sheet, words = Sheet(source), _Words(source)
    shape = words.shape(words.number(), words.number())
    start, line = (words.number(), words.number()), words.line
    cells = sheet.encode(words.colors(prod(shape), words.rest))
    words.finish()
    sheet.add(Draft(line, shape, cells, source.found.details.title, start))
    return flood_puzzles(sheet)


def write_puchert(puzzle: FloodPuzzle) -> Iterator[str]:
    board = puzzle.board.with_cells(filled(puzzle.board))
    yield f"{board.rows} {board.cols}\n{board.start[0]} {board.start[1]}\n"
    yield rows_text(storage.label_rows(board, storage.plain_labels(board.symbols)), " ")


def recognize_99problems(sample: Sample) -> Fit | None:
    if not (header := sample.header(3)):
        return None
    first, second, last = sample.body[0], sample.body[1], sample.body[-1]
    # A grid of three columns with one faulty row has the words for a small board by chance.
    is_grid = first.form == second.form or (len(last.words) == 3 and last is not second)
    if (is_grid or prod(header[:2]) < 4) and not sample.is_even and last.numbers != [0]:
        return None
    return _claim(sample, len(second.words) > 4)


def read_99problems(source: Source) -> list[FloodPuzzle]:
    sheet, words = Sheet(source), _Words(source)
    shape = words.shape(words.number(), words.number())
    colors, line = words.number(), words.line
    cells = words.colors(prod(shape), words.rest)
    for cell in dict.fromkeys(cells):
        if not (splitting.is_integer(cell) and 0 <= int(cell) <= colors):
            cause = tr("expected a color from 1 to {most}, not {text}")
            raise words.error(cause, cell, most=colors)
    limit = max(words.number(next(words.rest, "0")), 0) or None
    words.finish()
    sheet.add(Draft(line, shape, sheet.encode(cells), source.found.details.title, limit=limit))
    return flood_puzzles(sheet)


def write_99problems(puzzle: FloodPuzzle) -> Iterator[str]:
    """Writes the optimum as unknown: a stored solution or a limit proves none."""
    board = puzzle.board
    cells = " ".join(map(str, (filled(board).ravel() + 1).tolist()))
    yield f"{board.rows} {board.cols} {storage.used_colors(board)[-1] + 1}\n{cells}\n0\n"


def read_floodtest(source: Source) -> list[FloodPuzzle]:
    sheet = plain.sheet_of(source)
    for draft in sheet.drafts:
        if draft.shape != storage.FLOODTEST_SHAPE:
            cause = tr("a floodtest board is 19 × 19, not {rows} × {cols}")
            raise FormatError(cause, draft.line, rows=draft.shape[0], cols=draft.shape[1])
        draft.start = storage.FLOODTEST_START
    return flood_puzzles(sheet)


def write_floodtest(puzzle: FloodPuzzle) -> Iterator[str]:
    yield rows_text(marks_from("123456", puzzle.board).rows(filled(puzzle.board))) + "\n"


def recognize_lines(sample: Sample) -> Fit | None:
    """Claims unbroken lines of a square length from 36 up, unless they make a square."""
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
    """Tells a title from a board. Small letters of a square length are a board, even a word."""
    if isinstance(text := row.cells, str) and square_side(len(text)) and text.isalnum():
        return len(text) < SHORTEST_BOARD_LINE and row.has_word and not text.encode().islower()
    return splitting.is_heading(row) and (row.unbroken or 2 * len(set(row.cells)) > len(row.cells))


def read_lines(source: Source) -> Sequence[Puzzle]:
    check_matches(r"^[0-9]{4}.*", source.text, "\n")
    sheet, title = Sheet(source), ""
    for row in splitting.rows_of(source.lines()):
        if _is_title(row):
            title = row.title()
            # One note is enough for a pack in which every board has a title.
            if not (source.found.notes or row.comment_mark):
                splitting.note_text(source, row.line.number, title)
            continue
        if not (side := square_side(len(row.cells))) or not (row.unbroken or all(row.cells)):
            cause = tr("{count} cells do not make a square board").format(count=len(row.cells))
            raise FormatError(cause, row.line.number)
        cells = sheet.encode(row.cells)
        sheet.add(Draft(row.line.number, (side, side), cells, title, unbroken=row.unbroken))
        title = ""
    if not sheet.drafts:
        raise sheet.no_board()
    drafts, length = sheet.drafts, len(sheet.drafts[0].cells)
    is_small = source.format is None and max(len(drafts), length) <= MAX_SIDE
    if is_small and all(len(draft.cells) == length for draft in drafts):
        other = plain.one_grid(len(drafts), length)
        source.offer(one_per_line(square_side(length)), other, {"format": "grid"})
    plain.note_short_end(sheet)
    return plain.puzzles_of(sheet)


def write_lines(puzzle: FloodPuzzle) -> Iterator[str]:
    yield marks_from(_ALPHABET, puzzle.board).line(filled(puzzle.board)) + "\n"


def lines_start(puzzle: FloodPuzzle) -> Cell:
    is_floodtest = puzzle.board.shape == storage.FLOODTEST_SHAPE
    is_floodtest = is_floodtest and bool(storage.is_floodtest(next(write_lines(puzzle)).strip()))
    return storage.FLOODTEST_START if is_floodtest else (0, 0)


def lines_caution(puzzle: FloodPuzzle) -> str | None:
    if puzzle.board.cells.size >= SHORTEST_BOARD_LINE:
        return None
    return tr("Lines for boards under 6 × 6 are read back as a grid, unless you choose otherwise.")
