"""Words and swatches that several Flood-it screens use."""

from collections.abc import Iterable

from studio.base.text import tr, tr_count
from studio.flood.board import FloodBoard
from studio.flood.dealing import Preset
from studio.flood.design.palette import palette_of
from studio.flood.solver import MAX_REGIONS
from studio.ui.widgets.swatches import Swatch


def color_swatches(board: FloodBoard, colors: Iterable[int] | None = None) -> list[Swatch]:
    """One swatch for each color given, or for each of the board's."""
    swatches = [
        Swatch(symbol, look, tr("Color {symbol}").format(symbol=symbol))
        for symbol, look in zip(board.symbols, palette_of(board), strict=True)
    ]
    return swatches if colors is None else [swatches[color] for color in colors]


def board_details(board: FloodBoard) -> str:
    return Preset(*board.shape, board.colors).size


def moves_text(count: int) -> str:
    return tr_count("{n} move", "{n} moves", count)


def too_large_sentence() -> str:
    text = tr("Boards of over {most} areas are too large to prove. Solve (F5) narrows the bounds.")
    return text.format(most=MAX_REGIONS)
