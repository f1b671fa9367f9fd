"""Reads and writes the grids of other Minesweeper programs.

mine     JSMinesweeper: width x height x mines, and then the rows of a position
uva      UVa 10189: "rows columns" and a grid, repeated until "0 0"
board    Metasweeper: "key: value" lines, and then the mines, the player's view, or both
discord  a message with each covered cell behind spoiler bars
"""

import re
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from studio.base.text import tr
from studio.board.grid import Grid, cell_name, cells_of, check_size
from studio.board.puzzle import Puzzle
from studio.files.errors import FormatError, located, no_board
from studio.files.grid.labels import Sheet
from studio.files.grid.plain import draft_below, header_number, misfit, rows_text, unbroken_rows
from studio.files.grid.sample import Fit, Sample
from studio.files.grid.splitting import DIGIT_NAMES, below_headings
from studio.files.marks import Marks
from studio.files.source import Source
from studio.mines.board import FLAGGED, OPEN, MineBoard, MinePuzzle, Position, PositionPuzzle
from studio.mines.files import grids
from studio.mines.files.grids import check_counts
from studio.mines.files.meanings import MINED, NUMBERS, cell_values
from studio.mines.files.storage import first_position

_HEADER = re.compile(r"(\d{1,9})x(\d{1,9})x(\d{1,9})", re.IGNORECASE | re.ASCII)
# JSMinesweeper's letters, and those of its author's Java solver.
_READ = grids.view_signs(covered=".Hh?Im", flags="FOM")
_WRITTEN = Marks("FH012345678", FLAGGED)

_COUNTS = Marks("*012345678", -1)

# What only a lost game shows: the mine that was hit, the other mines, and wrong flags.
_LOST = "X💥@💣#❌"
_VIEW = grids.view_signs(covered="U⬜?❓X💥@💣", flags="F🚩#❌")
_SECTIONS = {"[real]": NUMBERS | dict.fromkeys("*💣", MINED), "[view]": _VIEW}
_KEYS = ("rows", "columns", "mines", "comment")
# Indexed by a cell's count, which is -1 for a mine.
_NAMES = (*DIGIT_NAMES, "boom")
_EMOJI_COUNTS = {f":{name}:": count for count, name in enumerate(_NAMES[:-1])}
_EMOJI_COUNTS |= NUMBERS | {":blue_square:": 0, "🟦": 0}
_EMOJI = r":\w{1,40}:|[^\s|]"
_CELL = re.compile(rf"\|\| ?({_EMOJI}) ?\|\||({_EMOJI})")
_SPOILER = re.compile(r"\|\| ?(?::\w{1,40}:|[0-8💣💥🟦]) ?\|\|")
# Reported by the authors of other generators.
_MOST_SPOILERS = 99


def recognize_mine(sample: Sample) -> Fit | None:
    """Claims the header, but surely only above this format's own signs."""
    if not (sample.body and _HEADER.fullmatch(sample.body[0].words[0])):
        return None
    is_own = all(cell in _READ for row in sample.body[1:] for cell in row.cells)
    return Fit.SURE if is_own else Fit.LIKELY


def read_mine(source: Source) -> list[PositionPuzzle]:
    rows = below_headings(source)
    first = next(rows, None)
    header = first and _HEADER.fullmatch(first.words[0])
    if not (first and header):
        raise FormatError(tr("expected width, height and mines, as in 9x9x10"), 1)
    width, height, total = map(int, header.groups())
    sheet = Sheet(source)
    draft = draft_below(sheet, first.line.number, rows, (height, width))
    if extra := next(rows, None):
        raise misfit(extra.line.number, height, width)
    position = _position(draft.grid(cell_values(sheet, _READ)), total, first.line.number)
    return [PositionPuzzle(position, source.found.details.title)]


def _position(cells: Grid, total: int, line: int) -> Position:
    if not 0 <= total <= np.count_nonzero(cells < 0):
        raise FormatError(tr("there are more mines than covered cells"), line)
    return Position(cells, total=total)


def write_mine(puzzle: MinePuzzle | PositionPuzzle) -> Iterator[str]:
    position = first_position(puzzle)
    yield f"{position.cols}x{position.rows}x{position.total}\n"
    yield rows_text(_WRITTEN.rows(position.cells))


def mine_caution(puzzle: MinePuzzle | PositionPuzzle) -> str | None:
    if isinstance(puzzle, MinePuzzle):
        return tr("Only what the player sees at the start is kept, and not the mines.")
    assumed = tr("The mine total is only assumed, but this format states it as a fact.")
    return assumed if puzzle.board.total_assumed else None


def recognize_uva(sample: Sample) -> Fit | None:
    """Claims mines under a size, but less surely if the size looks like a row."""
    if not sample.header(2):
        return None
    signs = {cell for row in sample.body[1:21] for cell in row.cells}
    is_closed = sample.body[-1].numbers == [0, 0] and not all(map(str.isalnum, signs))
    if not (is_closed or "*" in signs or signs == {"."}):
        return None
    return Fit.POSSIBLE if sample.body[0].form == sample.body[1].form else Fit.LIKELY


def read_uva(source: Source) -> Sequence[Puzzle]:
    """Reads the problem's input, or its output, which is plain grids under titles."""
    if source.text.lstrip().startswith("Field"):
        return grids.read_boards(source)
    sheet, rows, size = Sheet(source), below_headings(source), list[int]()
    for header in rows:
        if (size := header.numbers) == [0, 0]:
            if extra := next(rows, None):
                raise FormatError(tr("there is more after the closing 0"), extra.line.number)
            break
        if len(size) != 2:
            raise header.error(tr("expected the numbers of rows and columns, not {text}"))
        draft_below(sheet, header.line.number, rows, (size[0], size[1]))
    # A lone grid under its size may as well be a position.
    return grids.mine_puzzles(
        sheet, any_signs=bool(source.format or sheet.drafts[1:] or size == [0, 0])
    )


def write_uva(puzzles: Iterable[MinePuzzle]) -> Iterator[str]:
    """Writes the output that UVa 10189 asks for."""
    for index, puzzle in enumerate(puzzles):
        yield "\n" * bool(index) + f"Field #{index + 1}:\n"
        yield rows_text(_COUNTS.rows(puzzle.board.counts))


def recognize_board(sample: Sample) -> Fit | None:
    """Claims the file even without its first line, which a chat takes for a heading."""
    head = [text.lower() for text in sample.head]
    sized = any(text.startswith("columns:") for text in head)
    is_board = head[0].lstrip("# ").startswith("minesweeper-board v")
    return Fit.SURE if is_board or (sized and not _SECTIONS.keys().isdisjoint(head)) else None


def read_board(source: Source) -> list[MinePuzzle | PositionPuzzle]:
    header: dict[str, str] = {}
    sections: dict[str, tuple[Grid, Sequence[int]]] = {}
    lines, last = source.lines(), 1
    for line in lines:
        last, text = line.number, line.text.strip()
        key = text.partition(":")[0].strip().lower()
        if key in _SECTIONS and key not in sections:
            with located(last):
                shape = header_number(header, "rows"), header_number(header, "columns")
            draft = draft_below(sheet := Sheet(source), last, unbroken_rows(lines), shape)
            sections[key] = draft.grid(cell_values(sheet, _SECTIONS[key])), draft.row_lines
            if key == "[view]" and not sheet.labels.isdisjoint(_LOST):
                source.note(tr("The game was lost. The mines that it shows were taken as covered."))
        elif key in _KEYS and not sections:
            header[key] = (line.as_typed if key == "comment" else text).partition(":")[2].strip()
        elif sections and (set(text) <= _VIEW.keys() or not (":" in text or text.startswith("#"))):
            raise misfit(last, *shape)
    with located(last):
        if not sections:
            raise FormatError(tr("there is neither a [real] nor a [view] section"))
        total = header_number(header, "mines")
    note = header.get("comment", "")
    if "[real]" not in sections:
        view, numbers = sections["[view]"]
        return [PositionPuzzle(_position(view, total, numbers[0]), note=note)]
    real, numbers = sections["[real]"]
    board = MineBoard.from_mines(real == MINED)
    check_counts(real, board, numbers)
    with located(numbers[0]):
        grids.check_total(board, total)
    if "[view]" in sections:
        board = _with_view(source, board, *sections["[view]"])
    return [MinePuzzle(board, note=note)]


def _with_view(source: Source, board: MineBoard, view: Grid, numbers: Sequence[int]) -> MineBoard:
    """Makes the cells that the player has opened open from the start."""
    for cell in cells_of((view >= 0) & board.mines):
        cause = tr("{cell} is open in [view], but a mine in [real]")
        raise FormatError(cause, numbers[cell[0]], cell=cell_name(cell))
    check_counts(view, board, numbers)
    if ((view >= 0) | board.mines).all():
        source.note(tr("The game was won. Its board was read with every cell covered."))
        return board
    if (view == FLAGGED).any():
        source.note(tr("The flags were left out."))
    return board.with_cells(np.where(view >= 0, np.int8(OPEN), board.cells))


def recognize_discord(sample: Sample) -> Fit | None:
    return Fit.SURE if sample.lines_with(_SPOILER) else None


def discord_caution(puzzle: MinePuzzle) -> str | None:
    board = puzzle.board
    if int((board.cells != OPEN).sum()) - (board.start is not None) <= _MOST_SPOILERS:
        return None
    return tr("Discord may not show a message with more than 99 spoilers.")


def write_discord(puzzle: MinePuzzle) -> Iterator[str]:
    board = puzzle.board
    for row, counts in enumerate(board.counts.tolist()):
        for col, count in enumerate(counts):
            shown = board.cells[row, col] == OPEN or (row, col) == board.start
            yield f":{_NAMES[count]}:" if shown else f"||:{_NAMES[count]}:||"
        yield "\n"


def read_discord(source: Source) -> list[MinePuzzle]:
    """Takes any other emoji for a mine, and checks the numbers against the mines."""
    rows: list[list[tuple[str, str]]] = []
    first = 1
    for line in source.lines():
        if "||" not in line.text and not any(name in line.text for name in list(_EMOJI_COUNTS)[:9]):
            continue
        first = first if rows else line.number
        rows.append(_CELL.findall(line.text))
        with located(line.number):
            check_size(len(rows), len(rows[-1]))
        if len(rows[-1]) != len(rows[0]):
            raise misfit(line.number, len(rows), len(rows[0]))
    if not rows:
        raise no_board()
    counts = np.array([[_EMOJI_COUNTS.get(a or b, -1) for a, b in row] for row in rows], np.int8)
    shown = np.array([[not hidden for hidden, _ in row] for row in rows]) & (counts >= 0)
    # A single cell that shows is the start.
    start = cells_of(shown)[0] if shown.sum() == 1 else None
    board = MineBoard.from_mines(counts < 0, start)
    board = board if start else board.with_cells(np.where(shown, np.int8(OPEN), board.cells))
    with located(first):
        check_counts(counts, board)
    return [MinePuzzle(board)]
