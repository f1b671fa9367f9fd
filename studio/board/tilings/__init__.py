"""The tilings that a board can have, by the names that files and options use."""

from studio.board.geometry import SQUARES, Tiling
from studio.board.tilings.hexagons import Hexagons
from studio.board.tilings.triangles import Triangles

_IN_ROWS = [Hexagons(), Triangles()]

TILINGS: dict[str, Tiling] = {
    tiling.name: tiling for tiling in (SQUARES, *_IN_ROWS, *(each.transposed for each in _IN_ROWS))
}
