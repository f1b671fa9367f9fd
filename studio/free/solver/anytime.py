"""Solves a board by playing one area of each part throughout."""

from dataclasses import replace
from typing import Any

import numpy as np

from studio.board.grid import cells_of
from studio.flood.board import HOLE
from studio.flood.rules import regions_of
from studio.flood.solution import Solution
from studio.flood.solver.greedy import estimate
from studio.free.board import FreeBoard


def solve(board: FreeBoard, **terms: Any) -> Solution:
    regions, parts = regions_of(board), board.geometry.sides.areas(board.solid)
    moves, final = [], board.target_color
    for part in np.unique(parts[board.solid]):
        cell = cells_of(parts == part)[0]
        colors = estimate(replace(regions, start=int(regions.labels[cell])))[0]
        last = colors[-1] if colors else int(board.cells[cell])
        final = last if final is None else final
        moves += [board.move_at(cell, color) for color in colors + (final,) * (last != final)]
    return Solution(
        tuple(moves), len({*regions.colors, final} - {HOLE, None}) - bool(final is not None)
    )
