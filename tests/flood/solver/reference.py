"""Boards for the solver's tests, and a breadth-first search that shares nothing with it."""

import numpy as np

from studio.board.geometry import SQUARES
from studio.flood.board import DEFAULT_SYMBOLS, HOLE, FloodBoard


def random_board(seed, rows, cols, colors, holes=0.0, anywhere=False, tiling=SQUARES):
    rng = np.random.default_rng(seed)
    cells = rng.integers(colors, size=(rows, cols))
    cells[rng.random(cells.shape) < holes] = HOLE
    start = tuple(rng.integers(cells.shape).tolist()) if anywhere else (0, 0)
    cells[start] = rng.integers(colors)
    board = FloodBoard(cells, start, symbols=DEFAULT_SYMBOLS[:colors], tiling=tiling)
    return board.with_cells(np.where(board.cut_off, HOLE, cells))


def breadth_first_par(board):
    """Over sets of flooded cells, held as bits with a spare column between the rows."""
    stride = board.cols + 1
    of_color = {}
    for (row, col), color in np.ndenumerate(board.cells):
        if color != HOLE:
            of_color[color] = of_color.get(color, 0) | 1 << row * stride + col

    def play(area, cells):
        while True:
            wider = area | cells & (area << 1 | area >> 1 | area << stride | area >> stride)
            if wider == area:
                return area
            area = wider

    start = 1 << board.start[0] * stride + board.start[1]
    areas, moves = {play(start, of_color[board.cells[board.start]])}, 0
    seen, whole = set(areas), sum(of_color.values())
    while whole not in areas:
        areas = {play(area, cells) for area in areas for cells in of_color.values()} - seen
        seen |= areas
        moves += 1
    return moves
