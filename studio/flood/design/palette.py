"""The colors that a board is shown in."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from studio.base.text import tr_later
from studio.board.grid import Grid
from studio.flood.board import DEFAULT_SYMBOLS, HOLE, MAX_COLORS, FloodBoard, FloodPuzzle

# The look of a board with no palette. Saved boards rely on it, so it never changes. The first six
# stay apart under the three kinds of color blindness. Each later one is the color farthest (CIE76)
# from all before it.
DEFAULT_PALETTE = (
    "#d63339", "#edaf40", "#48bc88", "#4063db", "#5a2472", "#e7fff3",
    "#685038", "#f8a0d0", "#1088b0", "#c8f870", "#c81078", "#688010",
    "#10e8f8", "#d878f0", "#e8b090", "#106048", "#a0a8f8", "#a85818",
    "#883048", "#685878", "#90a098", "#d8e098", "#68f890", "#28a030",
    "#f88088", "#105098", "#e0d0f0", "#b8b820", "#989058", "#b058a0",
    "#b07880", "#106820", "#88d0f8", "#10a0a0", "#10f8d8", "#987810",
)  # fmt: skip
# The sixth above is lost on the light theme, so new boards carry this palette.
STANDARD_PALETTE = (*DEFAULT_PALETTE[:5], "#b888d0", *DEFAULT_PALETTE[6:])
# As a distance in RGB.
_CLEARLY_APART = 45
READY_PALETTES = {
    tr_later("Standard"): STANDARD_PALETTE,
    tr_later("Candy"): ("#df798a", "#f2d06b", "#7cf3a9", "#6a8ee0", "#9a71a0", "#a8ceff"),
    tr_later("Earth"): ("#b54811", "#dba43a", "#739a53", "#2f6f8f", "#6b4a3a", "#c9b79c"),
    tr_later("Jewels"): ("#b51234", "#e98c2f", "#0f9a80", "#2a4fd0", "#b48cf0", "#f0d62b"),
}


def palette_of(board: FloodBoard) -> tuple[str, ...]:
    return board.palette or DEFAULT_PALETTE[: board.colors]


def with_palette(board: FloodBoard, looks: Sequence[str] = STANDARD_PALETTE) -> FloodBoard:
    """Gives the board these looks, and more if they are too few."""
    palette = tuple(looks[: board.colors])
    while len(palette) < board.colors:
        palette += (next_look(palette),)
    return replace(board, palette=palette)


def in_colors_of(model: FloodBoard, board: FloodBoard) -> FloodBoard:
    """Matches the colors by their symbols, or in order if the two boards share none."""
    looks = dict(zip(model.symbols, palette_of(model), strict=True))
    if looks.keys().isdisjoint(board.symbols):
        return with_palette(board, palette_of(model))
    for symbol, own in zip(board.symbols, palette_of(board), strict=True):
        # Another level's own look stays, unless it could be taken for one of the model's.
        is_clear = min(_distance(own, look) for look in looks.values()) > _CLEARLY_APART
        looks.setdefault(symbol, own if is_clear else next_look(tuple(looks.values())))
    return with_palette(board, [looks[symbol] for symbol in board.symbols])


def in_standard_colors(puzzle: FloodPuzzle) -> FloodPuzzle:
    """Gives a new puzzle the standard palette."""
    return replace(puzzle, board=with_palette(puzzle.board))


def without_unused_colors(board: FloodBoard) -> FloodBoard:
    """Removes the colors that no cell has, and numbers the others anew."""
    used, palette = board.used_colors, palette_of(board)
    cells = np.where(board.cells == HOLE, HOLE, np.searchsorted(used, board.cells)).astype(np.int8)
    looks = tuple(palette[color] for color in used)
    return replace(board, cells=cells, symbols=DEFAULT_SYMBOLS[: len(used)], palette=looks)


def next_look(palette: tuple[str, ...]) -> str:
    for ready in READY_PALETTES.values():
        if len(palette) < len(ready) and palette == ready[: len(palette)]:
            return ready[len(palette)]
    return max(STANDARD_PALETTE, key=lambda look: min(_distance(look, own) for own in palette))


def _distance(look: str, other: str) -> float:
    return math.dist(bytes.fromhex(look[1:]), bytes.fromhex(other[1:]))


def add_color(board: FloodBoard) -> FloodBoard:
    numbered = all(symbol.isdecimal() for symbol in board.symbols)
    highest = max(map(int, board.symbols)) if numbered else 0
    # Continue the file's own numbering where it has outgrown single digits.
    following = (str(highest + 1),) if highest > 9 else DEFAULT_SYMBOLS[highest:]
    symbol = next(s for s in following + DEFAULT_SYMBOLS if s not in board.symbols)
    palette = board.palette
    if palette:
        palette += (next_look(palette),)
    return replace(board, symbols=(*board.symbols, symbol), palette=palette)


def remove_color(board: FloodBoard, color: int) -> FloodBoard:
    """Removes a color. Its cells take the one before it, and the others keep their look."""
    cells = board.cells - (board.cells >= max(color, 1)).astype(np.int8)
    symbols, palette = (
        names[:color] + names[color + 1 :] for names in (board.symbols, palette_of(board))
    )
    own = board.palette or palette != DEFAULT_PALETTE[: len(palette)]
    return replace(board, cells=cells, symbols=symbols, palette=palette if own else ())


def change_color(board: FloodBoard, color: int, look: str) -> FloodBoard:
    palette = palette_of(board)
    return replace(board, palette=(*palette[:color], look, *palette[color + 1 :]))


def adopt_colors(board: FloodBoard, cells: Grid, looks: Sequence[str]) -> tuple[FloodBoard, Grid]:
    """Recolors cells of another palette for this board, which gains the looks that it lacks."""
    adopted = cells.copy()
    for color in np.unique(cells[cells != HOLE]).tolist():
        board, adopted[cells == color] = _color_like(board, looks[color].lower(), color)
    return board, adopted


def _color_like(board: FloodBoard, look: str, usual: int) -> tuple[FloodBoard, int]:
    if not board.palette and look in DEFAULT_PALETTE:
        # The studio's own colors keep their numbers too.
        while look not in palette_of(board):
            board = add_color(board)
    own = [each.lower() for each in palette_of(board)]
    if look in own:
        return board, usual if own[usual : usual + 1] == [look] else own.index(look)
    if board.colors < MAX_COLORS:
        return change_color(add_color(board), board.colors, look), board.colors
    return board, own.index(min(own, key=partial(_distance, look)))
