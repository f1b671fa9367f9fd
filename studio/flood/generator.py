"""New Flood-it boards: random ones, boards of a given par, and packs that get harder."""

import numpy as np

from studio.common.errors import InputError
from studio.common.grid import Cell, check_size
from studio.common.text import tr
from studio.flood.board import DEFAULT_SYMBOLS, MAX_COLORS, FloodBoard


def random_board(
    rows: int, cols: int, colors: int, rng: np.random.Generator, start: Cell = (0, 0)
) -> FloodBoard:
    """Never solved already, unless there is only one cell or one color."""
    check_size(rows, cols)
    if not 1 <= colors <= MAX_COLORS:
        raise InputError(
            tr("a board has 1 to {most} colors, not {count}").format(most=MAX_COLORS, count=colors)
        )
    while True:
        cells = rng.integers(colors, size=(rows, cols), dtype=np.int8)
        if cells.min() != cells.max() or min(colors, cells.size) == 1:
            return FloodBoard(cells, start, symbols=DEFAULT_SYMBOLS[:colors])
