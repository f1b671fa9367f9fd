import numpy as np

from studio.flood.board import HOLE, FloodBoard, FloodPuzzle
from tests.flood.boards import random_board

# Par 4, only by 3 1 2 3; opening with 2 costs a move.
LESSON = "1223 3111 1231 2321"


def puzzle(rows, **fields):
    """Rows of the symbols 1 to 6, with _ for a hole."""
    cells = [[HOLE if mark == "_" else int(mark) - 1 for mark in row] for row in rows.split()]
    return FloodPuzzle(FloodBoard(np.array(cells)), **fields)


def blank(rows=6, cols=8):
    return FloodPuzzle(FloodBoard(np.zeros((rows, cols), np.int8)))


def random_puzzle(side, colors=6, seed=1):
    return FloodPuzzle(random_board(side, side, colors, np.random.default_rng(seed)))


def endless():
    """Within the solver's reach in regions, and far beyond it in time."""
    return random_puzzle(30, 10)


def drawn(studio):
    """The board on show, read through the table model."""
    model = studio.view.model()
    return " ".join(
        "".join(model.index(row, col).data() or "_" for col in range(model.columnCount()))
        for row in range(model.rowCount())
    )
