"""Hexagons with a point up. The odd rows lie half a cell to the right."""

from math import sqrt

from studio.base.text import tr_later
from studio.board.geometry import Corners, Tiling


class Hexagons(Tiling):
    name, label = "hexagon", tr_later("Hexagons")
    unit = (1 / 2, sqrt(3) / 6)
    period = (2, 1)

    def corners(self, row: int, col: int) -> Corners:
        x, y = 2 * col + row % 2, 3 * row
        return (x + 1, y), (x + 2, y + 1), (x + 2, y + 3), (x + 1, y + 4), (x, y + 3), (x, y + 1)
