"""Flood-it by repainting cells and trying everything: slow, and independent of the product."""

from functools import lru_cache

import numpy as np
from hypothesis import strategies as st

from studio.base.jobs import UNWATCHED
from studio.board.geometry import SQUARES
from studio.flood.board import HOLE, FloodBoard, blank_puzzle
from studio.flood.design import generator
from studio.flood.design.tuning import Target
from tests.base.test_geometry import TILINGS

# From the peers' teaching example: par 4, by 2 0 1 2 alone; taking the most cells needs 7.
LESSON = FloodBoard(
    np.array([int(digit) for digit in "0112200001201210"]).reshape(4, 4), symbols=("0", "1", "2")
)


def stripes(side, colors):
    return FloodBoard(np.indices((side, side)).sum(0) % colors, symbols=tuple("123456"[:colors]))


@st.composite
def small_boards(draw, side=4, colors=4, tilings=(SQUARES,)):
    """Solvable boards with holes and any start."""
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    shape = rng.integers(1, side + 1, 2) if rng.random() < 0.25 else (side, side)
    cells = rng.integers(colors, size=shape)
    cells[rng.random(cells.shape) < 0.1] = HOLE
    start = tuple(rng.integers(cells.shape).tolist())
    cells[start] = rng.integers(colors)
    tiling = draw(st.sampled_from(tilings))
    board = FloodBoard(cells, start, symbols=tuple("123456"[:colors]), tiling=tiling)
    return board.with_cells(np.where(board.cut_off, HOLE, cells))


def tiled_boards(side=4, colors=4):
    return small_boards(side, colors, list(TILINGS))


def generate(rows, cols, colors, rng, start=(0, 0), tiling=SQUARES, job=UNWATCHED, **target):
    blank = blank_puzzle(rows, cols, colors, tiling, start)
    return generator.generate(blank, Target(**target), rng, job)


def position(board):
    return tuple(map(tuple, board.cells.tolist())), board.start, board.tiling


@lru_cache(maxsize=10_000)
def owned(here):
    rows, start, tiling = here
    area, todo = {start}, [start]
    while todo:
        r, c = todo.pop()
        for y, x in ((r + down, c + right) for down, right in TILINGS[tiling](r, c)[0]):
            inside = 0 <= y < len(rows) and 0 <= x < len(rows[0])
            if inside and (y, x) not in area and rows[y][x] == rows[r][c]:
                area.add((y, x))
                todo.append((y, x))
    return area


def repaint(here, color):
    rows = [list(row) for row in here[0]]
    for r, c in owned(here):
        rows[r][c] = color
    return tuple(map(tuple, rows)), *here[1:]


def colors_left(here):
    area = owned(here)
    rows = here[0]
    return {v for r, row in enumerate(rows) for c, v in enumerate(row) if (r, c) not in area} - {
        HOLE
    }


def children(here):
    """The position after each color that floods something."""
    after = {color: repaint(here, color) for color in sorted(colors_left(here))}
    return {color: there for color, there in after.items() if owned(there) != owned(here)}


@lru_cache(maxsize=100_000)
def needed(here):
    return min((1 + needed(there) for there in children(here).values()), default=0)
