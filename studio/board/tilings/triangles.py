"""Triangles that point up where row and column add up to an even number, and else down."""

from math import sqrt

from studio.base.text import tr_later
from studio.board.geometry import Corners, Tiling


class Triangles(Tiling):
    name, label = "triangle", tr_later("Triangles")
    # With sides of 1.5, a triangle has about the area of a square.
    unit = (3 / 4, 3 / 4 * sqrt(3))
    period = (2, 2)

    def corners(self, row: int, col: int) -> Corners:
        if (row + col) % 2 == 0:
            return (col + 1, row), (col + 2, row + 1), (col, row + 1)
        return (col, row), (col + 2, row), (col + 1, row + 1)
