"""Writes plain grids."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from studio.board.grid import Cell
from studio.board.puzzle import Puzzle
from studio.files.errors import printable
from studio.files.pack import default_start
from studio.files.text.marks import POSITION_CELLS, Marks, color_marks
from studio.flood.board import DEFAULT_SYMBOLS, FloodBoard, FloodPuzzle
from studio.flood.files.colors import FLOODTEST_SHAPE, FLOODTEST_START, is_floodtest, square_side
from studio.flood.files.numbering import label_rows, plain_labels
from studio.mines.board import MinePuzzle, PositionPuzzle

SHORTEST_BOARD_LINE = 36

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


def _headed(puzzles: Iterable[Puzzle], quote: str = "") -> Iterator[tuple[str, Puzzle]]:
    """Yields each puzzle with the lines above it. One column needs a heading, not to pass for a
    format that begins with a number, and one row in a pack, not to be joined to its neighbor."""
    following = iter(puzzles)
    puzzle, gap = next(following, None), ""
    while puzzle is not None:
        after, (rows, cols) = next(following, None), puzzle.board.shape
        title = printable(puzzle.title).strip().replace('"', '"' + quote)
        is_headed = title or cols == 1 or (rows == 1 and (gap or after))
        yield gap + (quote + f"# {title}".rstrip() + quote + "\n" if is_headed else ""), puzzle
        puzzle, gap = after, "\n"


def write_grids(puzzles: Iterable[Puzzle]) -> Iterator[str]:
    for above, puzzle in _headed(puzzles):
        rows = _cell_rows(puzzle)
        yield above + rows_text(rows, " " * _needs_spaces(puzzle, rows))


def write_csv(puzzles: Iterable[Puzzle]) -> Iterator[str]:
    # A title is one quoted cell that begins with #, so that no spreadsheet runs it as a formula.
    pieces = [above + rows_text(_cell_rows(each), ",") for above, each in _headed(puzzles, '"')]
    # Without a byte order mark, Excel takes the file for the system's code page.
    if not all(map(str.isascii, pieces)):
        yield "\ufeff"
    yield from pieces


def write_counts(puzzles: Iterable[MinePuzzle]) -> Iterator[str]:
    for above, puzzle in _headed(puzzles):
        rows = ([f"{count:2}" for count in row] for row in puzzle.board.counts.tolist())
        yield above + rows_text(rows, " ")


def write_bits(puzzles: Iterable[MinePuzzle]) -> Iterator[str]:
    for above, puzzle in _headed(puzzles):
        yield above + rows_text(_BITS.rows(puzzle.board.cells), " ")


def start_in_text(
    puzzle: Puzzle, write: Callable[[list[FloodPuzzle]], Iterator[str]] = write_grids
) -> Cell | None:
    """A plain text stores no start, but that of a floodtest board is read as the center."""
    if isinstance(puzzle, FloodPuzzle) and puzzle.board.shape == FLOODTEST_SHAPE:
        text = "".join(write([FloodPuzzle(puzzle.board)])).replace("\n", "")
        if is_floodtest(text):
            return FLOODTEST_START
    return default_start(puzzle)
