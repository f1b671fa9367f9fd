"""Minesweeper boards as Discord messages, with each covered cell behind spoiler bars."""

import re
from collections.abc import Iterable, Iterator

import numpy as np

from studio.base.text import tr
from studio.board.grid import check_size
from studio.files.errors import located, no_board
from studio.files.grid.claims import Fit, Sample
from studio.files.grid.sized import misfit
from studio.files.source import Source
from studio.mines.board import MINE, OPEN, SAFE, MineBoard, MinePuzzle
from studio.mines.files.grids import check_counts

# Indexed by a cell's count, which is -1 for a mine.
_NAMES = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "boom")
_COUNTS = {
    **{f":{name}:": count for count, name in enumerate(_NAMES[:-1])},
    **{str(count): count for count in range(9)},
    **dict.fromkeys((":blue_square:", "🟦"), 0),
}
_EMOJI = r":\w{1,40}:|[^\s|]"
_CELL = re.compile(rf"\|\| ?({_EMOJI}) ?\|\||({_EMOJI})")
_SPOILER = re.compile(r"\|\| ?(?::\w{1,40}:|[0-8💣💥🟦]) ?\|\|")

# Reported by the authors of other generators.
_MOST_SPOILERS = 99


def recognize(sample: Sample) -> Fit | None:
    return Fit.SURE if sample.lines_with(_SPOILER) else None


def caution(puzzle: MinePuzzle) -> str | None:
    board = puzzle.board
    if int((board.cells != OPEN).sum()) - (board.start is not None) <= _MOST_SPOILERS:
        return None
    return tr("Discord may not show a message with more than 99 spoilers.")


def write(puzzles: Iterable[MinePuzzle]) -> Iterator[str]:
    for puzzle in puzzles:
        board = puzzle.board
        for row, counts in enumerate(board.counts.tolist()):
            for col, count in enumerate(counts):
                shown = board.cells[row, col] == OPEN or (row, col) == board.start
                yield f":{_NAMES[count]}:" if shown else f"||:{_NAMES[count]}:||"
            yield "\n"


def read(source: Source) -> list[MinePuzzle]:
    """Any other emoji is a mine; the numbers are checked against the mines."""
    rows: list[list[tuple[str, str]]] = []
    first = 1
    for line in source.lines():
        if "||" not in line.text and not any(name in line.text for name in list(_COUNTS)[:9]):
            continue
        first = first if rows else line.number
        rows.append(_CELL.findall(line.text))
        with located(line.number):
            check_size(len(rows), len(rows[-1]))
        if len(rows[-1]) != len(rows[0]):
            raise misfit(line.number, len(rows), len(rows[0]))
    if not rows:
        raise no_board()
    counts = np.array([[_COUNTS.get(a or b, -1) for a, b in row] for row in rows], np.int8)
    shown = np.array([[not hidden for hidden, _ in row] for row in rows]) & (counts >= 0)
    cells = np.where(counts < 0, MINE, np.where(shown, OPEN, SAFE)).astype(np.int8)
    start = None
    if shown.sum() == 1:
        start = divmod(int(shown.argmax()), shown.shape[1])
        cells[start] = SAFE
    board = MineBoard(cells, start)
    with located(first):
        check_counts(counts, board)
    return [MinePuzzle(board)]
