"""A board as a graph of regions, its areas of one color, and a flood that spreads over it."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from studio.common.grid import Labels, frozen
from studio.flood.board import HOLE, FloodBoard


@dataclass(frozen=True, eq=False)
class Regions:
    """Areas of holes are regions too, with the color HOLE and no neighbors."""

    labels: Labels
    colors: list[int]
    sizes: list[int]
    neighbors: list[list[int]]
    start: int


@lru_cache(maxsize=4)
def regions_of(board: FloodBoard) -> Regions:
    sides = board.geometry.sides
    labels = frozen(sides.areas(board.cells))
    count = int(labels.max()) + 1
    colors = np.empty(count, np.int8)
    colors[labels] = board.cells
    first, second = sides.pairs(labels.astype(np.int64))
    touch = (first != second) & (colors[first] != HOLE) & (colors[second] != HOLE)
    first, second = first[touch], second[touch]
    links = np.sort(np.concatenate([first * count + second, second * count + first]))
    links = links[np.diff(links, prepend=-1) != 0]
    ends = np.searchsorted(links, np.arange(count + 1) * count).tolist()
    targets = (links % count).tolist()
    return Regions(
        labels,
        colors.tolist(),
        np.bincount(labels.ravel()).tolist(),
        [targets[ends[region] : ends[region + 1]] for region in range(count)],
        int(labels[board.start]),
    )


class Flood:
    """A flood that changes as it spreads. It begins with the start's region."""

    def __init__(self, regions: Regions) -> None:
        self.regions = regions
        # Each region that is flooded or on the frontier, in order, and the one that reached it.
        self.reached_from = {regions.start: regions.start}
        # For each color that would flood something, those regions.
        self.frontier: defaultdict[int, list[int]] = defaultdict(list)
        self.spread([regions.start])

    def spread(self, flooded: Iterable[int]) -> list[int]:
        """Floods regions that were taken off the frontier, and returns those that join it."""
        colors, neighbors = self.regions.colors, self.regions.neighbors
        reached_from, frontier, joined = self.reached_from, self.frontier, []
        for region in flooded:
            for neighbor in neighbors[region]:
                if neighbor not in reached_from:
                    reached_from[neighbor] = region
                    frontier[colors[neighbor]].append(neighbor)
                    joined.append(neighbor)
        return joined

    def play(self, color: int) -> list[int]:
        """Makes a move, and returns the regions that it floods."""
        flooded = self.frontier.pop(color, [])
        self.spread(flooded)
        return flooded
