"""What the cells of a pencil board show, in the numbers of `studio.mines.tiling`."""

from studio.mines import tiling
from studio.mines.pencil.marking import Mark, Marking


def marking_tiles(marking: Marking) -> tiling.Tiles:
    tiles = tiling.pencil_tiles(marking.board, marking.mines)
    tiles[marking.marks == Mark.SAFE] = tiling.PAPER_SAFE
    tiles[marking.broken] |= tiling.AT_ODDS
    return tiles
