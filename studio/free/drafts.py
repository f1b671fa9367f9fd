"""Makes boards that look designed: symmetric rings, bands and inlays, with large areas."""

from collections.abc import Callable
from random import Random

import numpy as np

from studio.base.jobs import Job
from studio.board.editing import line_mask
from studio.board.geometry import Geometry
from studio.board.grid import Grid, Mask
from studio.board.symmetry import Symmetry
from studio.flood.board import FloodBoard
from studio.flood.rules import regions_of
from studio.free.areas import Graph
from studio.free.board import FreeBoard

# A board gets an area for so many cells, up to a number that is still quick to prove.
_CELLS_PER_AREA, _MOST_AREAS = 9, 44
_MOST_SHAPES, _MOST_TRIES, _CELLS_TRIED = 40, 8, 8192
# On the way to a par: the changes to one painting, and how many paintings are begun.
_STEPS, _BEGINNINGS = 600, 8
# By value, since the board of the day must not change when a symmetry is added.
_SYMMETRIES = "left-right", "both", "half-turn", "half-turn", "quarter-turn", "sixth-turn"


class _Painter:
    def __init__(self, geometry: Geometry, colors: int, seed: str, par: int = 0) -> None:
        self._geometry, self._colors, self._random = geometry, colors, Random(seed)
        possible = [each for each in map(Symmetry, _SYMMETRIES) if each.center(geometry)]
        self._symmetry = possible[self._below(len(possible))]
        self._wanted = max(min(geometry.size // _CELLS_PER_AREA, _MOST_AREAS), colors + 1)
        # The width of a band, in cells. A high par needs thin ones.
        self._unit = max(round((geometry.size / max(self._wanted, par**2)) ** 0.5 / 4), 1)
        self._least_area = min(3 * self._unit**2, geometry.size // (4 * self._wanted) + 1)

    def _below(self, count: int) -> int:
        # Python promises the same numbers in every version only for this method.
        return int(self._random.random() * count)

    def _grown(self, mask: Mask, steps: int, square: bool) -> Mask:
        around = self._geometry.touching if square else self._geometry.sides
        for _ in range(steps * self._unit):
            mask = mask | around.beside(mask)
        return mask

    def _with_shape(self, cells: Grid) -> Grid:
        """Paints a cell or a straight line, with up to three rings around it."""
        geometry = self._geometry
        row, col = start = self._below(geometry.rows), self._below(geometry.cols)
        reach = self._below(max(geometry.shape))
        ends = start, start, (row + reach * (geometry.sides.most == 4), col), (row, col + reach)
        core = line_mask(geometry, start, ends[self._below(len(ends))])
        # A triangle's own neighbors make a ragged ring.
        square = geometry.sides.most == 3 or self._below(3) > 0
        layers = [self._grown(self._symmetry.spread(geometry, core), self._below(2), square)]
        for _ in range(1 + self._below(3)):
            layers.append(self._grown(layers[-1], 1 + self._below(3) // 2, square))
        cells, color = cells.copy(), int(cells[start])
        for layer in reversed(layers):
            color = (color + 1 + self._below(self._colors - 1)) % self._colors
            cells[layer] = color
        return self._without_slivers(cells)

    def _with_area_recolored(self, cells: Grid) -> Grid:
        geometry = self._geometry
        area = geometry.sides.area_at(cells, geometry.cell(self._below(geometry.size)))
        color = np.int8(self._below(self._colors))
        return self._without_slivers(np.where(self._symmetry.spread(geometry, area), color, cells))

    def _without_slivers(self, cells: Grid) -> Grid:
        sides = self._geometry.sides
        labels = sides.areas(cells)
        small = (np.bincount(labels.ravel()) < self._least_area)[labels]
        while small.any():
            before = small
            for color in range(self._colors):
                taken = small & sides.beside(~small & (cells == color))
                cells[taken], small = color, small & ~taken
            if (small == before).all():
                break
        return cells

    def _worth(self, cells: Grid) -> tuple[int, int]:
        areas = int(self._geometry.sides.areas(cells).max()) + 1
        return len(np.unique(cells)), -abs(areas - self._wanted)

    def paint(self) -> Grid:
        """Adds shapes, keeping those that bring in a color or come nearer to the areas wanted."""
        cells = np.full(self._geometry.shape, self._below(self._colors), np.int8)
        worth = self._worth(cells)
        for _ in range(_MOST_SHAPES):
            painted = self._with_shape(cells)
            if (new := self._worth(painted)) > worth:
                cells, worth = painted, new
            if worth >= (self._colors, -self._wanted // 8):
                break
        # A board too small for its shapes gets its missing colors a cell at a time.
        for color in sorted(set(range(self._colors)) - set(cells.flat)):
            common = np.flatnonzero(cells == np.bincount(cells.ravel()).argmax())
            if len(common) > 1:
                cells.flat[common[self._below(len(common))]] = color
        return cells

    def approach(self, miss: Callable[[Grid], int]) -> tuple[int, Grid]:
        """Paints on, keeping each change that misses the aim by no more than before."""
        least = miss(cells := self.paint())
        for _ in range(_STEPS):
            if not least:
                break
            changed = (self._with_shape if self._below(2) else self._with_area_recolored)(cells)
            if (missed := miss(changed)) <= least:
                least, cells = missed, changed
        return least, cells


def _radius(board: FreeBoard) -> int:
    regions = regions_of(board)
    graph = Graph(regions.colors, regions.neighbors)
    return min(max(graph.distances_from(region)) for region in range(len(graph.colors)))


def designed_cells(geometry: Geometry, colors: int, seed: str) -> Grid:
    """Paints a board. A seed must give the same one for good, since it names a dealt game.

    Of a few, it takes the one with no area near to all others, which is seldom an easy one.
    """
    tries = min(_MOST_TRIES, 1 + _CELLS_TRIED // geometry.size)
    drafts = (_Painter(geometry, colors, f"{seed} {each}").paint() for each in range(tries))
    return max(drafts, key=lambda cells: _radius(FreeBoard(cells, tiling=geometry.tiling)))


def designed_to_par(like: FloodBoard, par: int, seed: str, job: Job) -> FloodBoard:
    """Paints a board with every color, as near to a par as whole shapes can bring it."""

    def miss(cells: Grid) -> int:
        board = like.with_cells(cells)
        best = board.after().solve_for(job)
        return abs(len(best.moves) - par) + par * (like.colors - len(board.used_colors))

    tries = []
    for each in range(_BEGINNINGS):
        tries.append(_Painter(like.geometry, like.colors, f"{seed} {each}", par).approach(miss))
        if not tries[-1][0]:
            break
    return like.with_cells(min(tries, key=lambda tried: tried[0])[1])
