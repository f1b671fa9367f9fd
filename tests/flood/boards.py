from studio.board.geometry import SQUARES
from studio.flood.board import blank_puzzle
from studio.flood.kind import FLOOD


def random_board(rows, cols, colors, rng, start=(0, 0), tiling=SQUARES):
    """Paints a board as the studio's random fill does."""
    return FLOOD.draft(blank_puzzle(rows, cols, colors, tiling, start).board, rng)
