"""A board as a graph of regions: areas of one color, and which of them touch."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from studio.common.grid import Labels, frozen, label_areas, neighbor_pairs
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
    labels = frozen(label_areas(board.cells))
    count = int(labels.max()) + 1
    colors = np.empty(count, np.int8)
    colors[labels] = board.cells
    first, second = neighbor_pairs(labels.astype(np.int64))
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
