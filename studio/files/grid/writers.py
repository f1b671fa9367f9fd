"""Writes plain grids."""

from collections.abc import Iterable, Iterator, Sequence
from math import isqrt

from studio.board.puzzle import Puzzle
from studio.files.errors import printable
from studio.files.storage import P, storage_of

# An unbroken line of a square length from this up is read as a whole board.
SHORTEST_BOARD_LINE = 36


def rows_text(rows: Iterable[Sequence[str]], separator: str = "") -> str:
    return "".join([separator.join(row) + "\n" for row in rows])


def headed(puzzles: Iterable[P], quote: str = "") -> Iterator[tuple[str, P]]:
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
    for above, puzzle in headed(puzzles):
        rows, cols = storage_of(puzzle).grid_rows(puzzle), puzzle.board.cols
        is_like_a_board = cols >= SHORTEST_BOARD_LINE and square_side(cols) > 0
        yield above + rows_text(rows, " " * (is_like_a_board or not isinstance(rows[0], str)))


def write_csv(puzzles: Iterable[Puzzle]) -> Iterator[str]:
    # A title is one quoted cell that begins with #, so that no spreadsheet runs it as a formula.
    pieces = [
        above + rows_text(storage_of(each).grid_rows(each), ",")
        for above, each in headed(puzzles, '"')
    ]
    # Without a byte order mark, Excel takes the file for the system's code page.
    if not all(map(str.isascii, pieces)):
        yield "\ufeff"
    yield from pieces


def square_side(length: int) -> int:
    """Returns the side of a square of this many cells, or 0."""
    side = isqrt(length)
    return side if side * side == length else 0
