"""Writes plain grids."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from studio.common.grid import Cell
from studio.flood.board import DEFAULT_SYMBOLS, FloodBoard, FloodPuzzle
from studio.formats.errors import printable
from studio.formats.grid.numbering import label_rows, plain_labels
from studio.formats.grid.readers import (
    FLOODTEST_SHAPE,
    FLOODTEST_START,
    SHORTEST_BOARD_LINE,
    is_floodtest,
    square_side,
)
from studio.formats.puzzle import Puzzle, default_start
from studio.formats.text.marks import POSITION_CELLS, Marks, color_marks
from studio.mines.board import MinePuzzle, PositionPuzzle

_STARS = Marks(".*.")
_BITS = Marks("010")


def rows_text(rows: Iterable[Sequence[str]], separator: str = "") -> str:
    return "".join([separator.join(row) + "\n" for row in rows])


def _cell_rows(puzzle: Puzzle) -> Sequence[Sequence[str]]:
    """Strings if each cell is one character."""
    match puzzle:
        case FloodPuzzle():
            return _color_rows(puzzle.board)
        case MinePuzzle():
            return _STARS.rows(puzzle.board.cells)
        case PositionPuzzle():
            return POSITION_CELLS.rows(puzzle.board.cells)


def _color_rows(board: FloodBoard) -> Sequence[Sequence[str]]:
    labels = plain_labels(board.symbols)
    if board.cols == 1 and any(len(label) > 1 for label in labels):
        # Alone on its line, "10" would be read as two cells.
        labels = DEFAULT_SYMBOLS[: len(labels)]
    if all(len(label) == 1 for label in labels):
        return color_marks(labels).rows(board.cells)
    return label_rows(board, labels)


def _needs_spaces(puzzle: Puzzle, rows: Sequence[Sequence[str]]) -> bool:
    """Whether unbroken rows would be read back as something else."""
    board = puzzle.board
    if (
        board.shape == FLOODTEST_SHAPE
        and isinstance(rows[0], str)
        and is_floodtest("".join(map(str, rows)))
    ):
        return board.start != FLOODTEST_START
    if board.cols >= SHORTEST_BOARD_LINE and square_side(board.cols):
        return True
    # Letters side by side may spell a title.
    return isinstance(board, FloodBoard) and not all(
        isinstance(row, str) and row.replace("_", "0").isdigit() for row in rows
    )


def _heading(puzzle: Puzzle, index: int) -> str:
    """A one-row board needs one, or the blank line above would join it to the board before."""
    title = printable(puzzle.title).strip()
    return f"# {title}".rstrip() if title or (index and puzzle.board.rows == 1) else ""


def _above(puzzle: Puzzle, index: int) -> str:
    heading = _heading(puzzle, index)
    return "\n" * bool(index) + (heading and heading + "\n")


def write_grids(puzzles: Iterable[Puzzle]) -> Iterator[str]:
    for index, puzzle in enumerate(puzzles):
        rows = _cell_rows(puzzle)
        yield _above(puzzle, index) + rows_text(rows, " " * _needs_spaces(puzzle, rows))


def write_csv(puzzles: Iterable[Puzzle]) -> Iterator[str]:
    pieces = []
    for index, puzzle in enumerate(puzzles):
        # One quoted cell that begins with #, so that no spreadsheet runs a title as a formula.
        heading = _heading(puzzle, index).replace('"', '""')
        above = "\n" * bool(index) + (heading and f'"{heading}"\n')
        pieces.append(above + rows_text(_cell_rows(puzzle), ","))
    # Without a byte order mark, Excel takes the file for the system's code page.
    if not all(map(str.isascii, pieces)):
        yield "\ufeff"
    yield from pieces


def write_counts(puzzles: Iterable[MinePuzzle]) -> Iterator[str]:
    for index, puzzle in enumerate(puzzles):
        yield _above(puzzle, index)
        yield rows_text(
            ([f"{count:2}" for count in row] for row in puzzle.board.counts.tolist()), " "
        )


def write_bits(puzzles: Iterable[MinePuzzle]) -> Iterator[str]:
    for index, puzzle in enumerate(puzzles):
        yield _above(puzzle, index)
        yield rows_text(_BITS.rows(puzzle.board.cells), " ")


def start_in_text(
    puzzle: Puzzle, write: Callable[[list[FloodPuzzle]], Iterator[str]] = write_grids
) -> Cell | None:
    """A plain text stores no start, but that of a floodtest board is read as the center."""
    if isinstance(puzzle, FloodPuzzle) and puzzle.board.shape == FLOODTEST_SHAPE:
        text = "".join(write([FloodPuzzle(puzzle.board)])).replace("\n", "")
        if is_floodtest(text):
            return FLOODTEST_START
    return default_start(puzzle)
