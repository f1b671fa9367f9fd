"""Colors as the formats with a fixed alphabet write them."""

import re
from functools import lru_cache

import numpy as np

from studio.board.grid import Grid
from studio.files.grid.color_names import shade_of
from studio.files.text.marks import HOLE_MARK, Marks, with_hole_mark
from studio.flood.board import DEFAULT_SYMBOLS, HOLE, FloodBoard

_PLAIN_LABEL = re.compile(r"[^\W_]\w*")


def used_colors(board: FloodBoard) -> list[int]:
    return sorted(set(board.cells.tobytes()) - {HOLE % 256})


def marks_from(alphabet: str, board: FloodBoard, keep_symbols: bool = True) -> Marks:
    """Needs an alphabet with a character for each color that the board uses."""
    if keep_symbols and set(alphabet).issuperset(board.symbols):
        return with_hole_mark("".join(board.symbols))
    used = used_colors(board)
    if keep_symbols and all(board.symbols[color] in set(alphabet) for color in used):
        chosen = {color: board.symbols[color] for color in used}
    elif used[-1] < len(alphabet):
        chosen = {color: alphabet[color] for color in used}
    else:
        chosen = dict(zip(used, alphabet, strict=False))
    return with_hole_mark("".join(chosen.get(color, "?") for color in range(board.colors)))


@lru_cache(64)
def plain_labels(symbols: tuple[str, ...]) -> tuple[str, ...]:
    """The symbols, unless a reader could take one for a separator, a mine or a formula."""
    plain = all(_PLAIN_LABEL.fullmatch(s) or (shade_of(s) and " " not in s) for s in symbols)
    return symbols if plain else DEFAULT_SYMBOLS[: len(symbols)]


def label_rows(board: FloodBoard, labels: tuple[str, ...]) -> list[list[str]]:
    with_hole = (*labels, HOLE_MARK)
    return [[with_hole[color] for color in row] for row in board.cells.tolist()]


def filled(board: FloodBoard) -> Grid:
    """For formats without holes, which take the start's color."""
    return np.where(board.cells == HOLE, board.cells[board.start], board.cells)
