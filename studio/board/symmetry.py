"""Mirrors and turns, on any tiling that has them."""

from enum import Enum
from functools import lru_cache
from itertools import pairwise, product
from math import cos, dist, pi, sin

import numpy as np

from studio.board.board import Board
from studio.board.geometry import Geometry, Point, Points, Tiling
from studio.board.grid import Labels, Mask, frozen

# Each is a matrix that multiplies rows of points.
STAY = np.identity(2)
LEFT_RIGHT, TOP_BOTTOM = np.diag([-1.0, 1.0]), np.diag([1.0, -1.0])


def turn(parts: int, steps: int = 1) -> Points:
    """Turns clockwise by so many of a full turn's parts."""
    angle = 2 * pi * steps / parts
    return np.array([[cos(angle), sin(angle)], [-sin(angle), cos(angle)]])


class Symmetry(Enum):
    NONE = "none"
    LEFT_RIGHT = "left-right"
    TOP_BOTTOM = "top-bottom"
    BOTH = "both"
    HALF_TURN = "half-turn"
    THIRD_TURN = "third-turn"
    QUARTER_TURN = "quarter-turn"
    SIXTH_TURN = "sixth-turn"

    @classmethod
    def of(cls, board: Board, values: Labels | Mask | None = None) -> "Symmetry":
        """Finds the richest symmetry of the board's cells, or of these values on it."""
        flat = (board.cells if values is None else values).ravel()
        orbits = {symmetry: symmetry.orbits(board.geometry).ravel() for symmetry in cls}
        kept = [symmetry for symmetry in cls if (flat == flat[orbits[symmetry]]).all()]
        return max(kept, key=lambda each: (orbits[each] != np.arange(flat.size)).sum())

    def center(self, geometry: Geometry) -> Point | None:
        """Finds its fixed point, near the board's middle. None if the tiling lacks it."""
        return _center(self, geometry)

    def orbits(self, geometry: Geometry) -> Labels:
        """Gives each cell the first spot among its images, so `flat[orbits]` is symmetric.

        An image may lie off the board, as half of the ragged edge of hexagons does.
        """
        return _orbits(self, geometry)

    def spread(self, geometry: Geometry, mask: Mask) -> Mask:
        """Adds the cells' images."""
        orbits = self.orbits(geometry)
        hit = np.zeros(geometry.size, np.bool_)
        hit[orbits[mask]] = True
        return hit[orbits]


_TURNS = {
    Symmetry.HALF_TURN: 2,
    Symmetry.THIRD_TURN: 3,
    Symmetry.QUARTER_TURN: 4,
    Symmetry.SIXTH_TURN: 6,
}
_MOTIONS = {
    Symmetry.NONE: [],
    Symmetry.LEFT_RIGHT: [LEFT_RIGHT],
    Symmetry.TOP_BOTTOM: [TOP_BOTTOM],
    Symmetry.BOTH: [LEFT_RIGHT, TOP_BOTTOM, turn(2)],
    **{kind: [turn(parts, step) for step in range(1, parts)] for kind, parts in _TURNS.items()},
}


def least_turn(tiling: Tiling) -> Points:
    """Finds the smallest turn that lays the tiling on itself."""
    return turn(max(n for kind, n in _TURNS.items() if kind.center(tiling.geometry((1, 1)))))


@lru_cache
def _center(symmetry: Symmetry, geometry: Geometry) -> Point | None:
    tiling = geometry.tiling
    middle = tuple(geometry.centers.mean(axis=(0, 1)))
    row, col = geometry.cell_at(*middle)
    near = list(product(range(row - 1, row + 2), range(col - 1, col + 2)))
    points = [geometry.center(cell) for cell in near]
    for polygon in map(geometry.polygon, near):
        edges = pairwise([*polygon, polygon[0]])
        points += [*polygon, *(((x1 + x2) / 2, (y1 + y2) / 2) for (x1, y1), (x2, y2) in edges)]
    patch = tiling.centers(np.array(near))
    for point in sorted(set(points), key=lambda point: (round(dist(point, middle), 6), point)):
        images = [(patch - point) @ motion + point for motion in _MOTIONS[symmetry]]
        if not images or tiling.cells_at(np.concatenate(images)) is not None:
            return point
    return None


@lru_cache(maxsize=32)
def _orbits(symmetry: Symmetry, geometry: Geometry) -> Labels:
    first = np.arange(geometry.size, dtype=np.int32)
    if (center := symmetry.center(geometry)) is not None:
        for motion in _MOTIONS[symmetry]:
            images = (geometry.centers.reshape(-1, 2) - center) @ motion + center
            cells = geometry.tiling.cells_at(images)
            assert cells is not None
            inside = geometry.holds(cells)
            first[inside] = np.minimum(first[inside], cells[inside] @ (geometry.cols, 1))
    return frozen(first.reshape(geometry.shape))
