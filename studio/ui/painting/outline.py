"""Traces the border of any set of cells, and turns it into paths."""

from functools import cached_property, lru_cache
from itertools import compress
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PySide6.QtGui import QPainterPath

from studio.board.geometry import Geometry, Point
from studio.board.grid import Mask

# Points and directions are complex numbers, x + yj.
_Points = NDArray[np.complex128]


class _Sides:
    """All sides of all cells, clockwise around each. A side that two cells share is here twice."""

    def __init__(self, geometry: Geometry) -> None:
        tiling, parts, count = geometry.tiling, [], 0
        spots = np.arange(geometry.size).reshape(geometry.shape)
        for row, col in np.ndindex(tiling.period):
            alike = spots[row :: tiling.period[0], col :: tiling.period[1]].reshape(-1, 1)
            shifts = (np.concatenate(np.divmod(alike, geometry.cols), 1) - (row, col))[:, ::-1]
            corners = np.array(geometry.polygon((row, col))) @ (1, 1j)
            starts = (shifts * tiling.pitch @ (1, 1j))[:, None] + corners
            sides = count + np.arange(starts.size).reshape(starts.shape)
            parts.append(
                (alike.repeat(len(corners)), starts.ravel(), np.roll(sides, -1, 1).ravel())
            )
            count += starts.size
        # For each side its cell, where it begins, and the next side of that cell.
        self.spot, self.start, self.next = map(np.concatenate, zip(*parts, strict=True))
        self.end = self.start[self.next]
        # The same side in the cell across it has the same middle. Where there is none, it is -1.
        middles = np.rint((self.start + self.end).view(np.float64).reshape(-1, 2) / tiling.unit)
        middles = middles @ (1, 1 << 20)
        order = middles.argsort()
        same = np.flatnonzero(middles[order[1:]] == middles[order[:-1]])
        self.twin = np.full(count, -1)
        self.twin[order[same]], self.twin[order[same + 1]] = order[same + 1], order[same]
        steps = self.end - self.start
        ways, self.way = np.unique(np.round(steps / abs(steps), 6), return_inverse=True)
        self.ways = tuple(ways.tolist())


_sides = lru_cache(maxsize=8)(_Sides)


class Outline:
    """The border of the mask's cells, in cell sizes from `origin`, and then stretched."""

    def __init__(
        self, geometry: Geometry, mask: Mask, origin: Point = (0, 0), stretch: Point = (1, 1)
    ) -> None:
        self._sides = sides = _sides(geometry)
        self._origin, self._stretch = complex(*origin), stretch
        inside = mask.ravel()[sides.spot]
        self._shared = inside & inside[sides.twin] & (sides.twin >= 0)
        border = (inside & ~self._shared).nonzero()[0]
        # Turning about a side's end, through the cells that are inside, finds the next side.
        following = sides.next[border]
        while (inner := self._shared[following]).any():
            following[inner] = sides.next[sides.twin[following[inner]]]
        then, loop_of = border.searchsorted(following).tolist(), {}
        for first in range(len(then)):
            side = first
            while side not in loop_of:
                loop_of[side], side = first, then[side]
        order = np.fromiter(loop_of, np.intp)
        turns = (sides.way[border] != sides.way[following])[order]
        border, following = border[order[turns]], following[order[turns]]
        self._turns = sides.way[border], sides.way[following]
        self._corners = self._placed(sides.end[border])
        self._loops = list(compress(loop_of.values(), turns.tolist()))

    # The sprites of all colors and sizes ask for the same few paths.
    @lru_cache(maxsize=8192)  # noqa: B019
    def path(
        self, inset: float = 0, radius: float = 0, top: float = 0, bottom: float = 0
    ) -> QPainterPath:
        """Rounds the border and moves it inward, and its upper or lower sides further still."""
        bends = _bends(self._sides.ways, inset, radius, top, bottom)[self._turns]
        return self._joined((self._corners[:, None] + bends).view(np.float64))

    def polygons(self, inset: float, scale: int) -> QPainterPath:
        """Returns `path` with sharp corners, scaled up and rounded to whole numbers."""
        bends = _bends(self._sides.ways, inset, 0, 0, 0)[(*self._turns, 0)]
        return self._joined(np.rint((self._corners + bends)[:, None].view(np.float64) * scale))

    @cached_property
    def seams(self) -> QPainterPath:
        """The sides that two of the cells share."""
        sides, result = self._sides, QPainterPath()
        once = self._shared & (sides.twin > sides.twin[sides.twin])
        for a, b in self._placed(np.stack([sides.start[once], sides.end[once]], 1)).tolist():
            result.moveTo(a.real, a.imag)
            result.lineTo(b.real, b.imag)
        return result

    def _placed(self, points: _Points) -> _Points:
        points = points - self._origin
        return points.real * self._stretch[0] + 1j * self._stretch[1] * points.imag

    def _joined(self, corners: NDArray[Any]) -> QPainterPath:
        """Makes closed loops of rows that hold a point, and perhaps the curve that begins there."""
        result, last = QPainterPath(), -1
        for loop, (x, y, *curve) in zip(self._loops, corners.tolist(), strict=True):
            if loop == last:
                result.lineTo(x, y)
            else:
                result.closeSubpath()
                result.moveTo(x, y)
            if curve:
                result.quadTo(*curve)
            last = loop
        result.closeSubpath()
        return result


@lru_cache(maxsize=1024)
def _bends(
    ways: tuple[complex, ...], inset: float, radius: float, top: float, bottom: float
) -> _Points:
    """Finds, for each two directions, where a corner's curve begins, bends and ends."""
    bends = np.zeros((len(ways), len(ways), 3), np.complex128)
    for before, after in np.ndindex(bends.shape[:2]):
        first, second = ways[before], ways[after]
        if abs(sine := (second / first).imag) > 1e-3:
            # The border runs clockwise, so an upper side points right.
            a, b = (inset + max(top * way.real, -bottom * way.real) for way in (first, second))
            meeting = (a * second - b * first) / sine
            # An inner corner bends around its neighbor's outer one, where there is less room.
            reach = radius * min(abs(sine) / (1 + (second / first).real), 1.25)
            reach *= 1 if sine > 0 else 0.6
            bends[before, after] = meeting - reach * first, meeting, meeting + reach * second
    return bends
