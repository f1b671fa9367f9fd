from dataclasses import replace

import numpy as np

from studio.flood.board import FloodBoard, FloodPuzzle
from studio.mines.board import HOLE, MineBoard, MinePuzzle
from studio.mines.design import deal_no_guess

HOSTILE = "</script><!-- <script>alert(1)</script> <img src=x> $title {n} \\< &amp; \ud800 \u2028\0"


def flood(text, **fields):
    cells = [[-1 if mark == "_" else int(mark) - 1 for mark in row] for row in text.split()]
    return FloodPuzzle(FloodBoard(np.array(cells, np.int8)), **fields)


def mines(text, start=None, pencil=False):
    cells = [[HOLE if mark == "_" else ".*o".index(mark) for mark in row] for row in text.split()]
    return MinePuzzle(MineBoard(np.array(cells, np.int8), start, pencil=pencil))


def dealt(shape, total, seed=1, **terms):
    """Deals a board that needs no guess from its middle."""
    start = shape[0] // 2, shape[1] // 2
    return MinePuzzle(deal_no_guess(shape, total, start, seed=seed, **terms))


def with_board(puzzle, **changes):
    return replace(puzzle, board=replace(puzzle.board, **changes))


# Par is 3, by 2, 4, 3.
SPLASH = flood("1122 1223 2233 4443", title="Splash")
CORNERS = mines("*... .... .... .*.*", start=(0, 3))
