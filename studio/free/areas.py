"""Plays Free Flood-it on a graph of regions, which is quick however many moves there are."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from studio.flood.board import HOLE, MAX_COLORS, Moves
from studio.flood.rules import regions_of
from studio.free.board import FreeBoard

# Moves on a graph, each a region and its new color.
Plan = list[tuple[int, int]]


class Graph(NamedTuple):
    colors: Sequence[int]
    neighbors: Sequence[Sequence[int]]

    def distances_from(self, start: int) -> list[int]:
        distances, queue = [-1] * len(self.colors), [start]
        distances[start] = 0
        for region in queue:
            for other in self.neighbors[region]:
                if distances[other] < 0:
                    distances[other] = distances[region] + 1
                    queue.append(other)
        return distances


class Areas:
    """Regions as they merge. An area is known by one of its regions."""

    def __init__(self, graph: Graph) -> None:
        self._merged_into = list(range(len(graph.colors)))
        self._colors = list(graph.colors)
        # Regions in or beside each area.
        self._rims: list[Iterable[int]] = list(graph.neighbors)

    def _area(self, region: int) -> int:
        merged_into = self._merged_into
        while (above := merged_into[region]) != region:
            merged_into[region] = merged_into[above]
            region = above
        return region

    def play(self, region: int, color: int) -> bool:
        """Makes a move, and tells whether it was one: the area must have another color."""
        area = self._area(region)
        if self._colors[area] in (color, HOLE):
            return False
        self._colors[area] = color
        rim = set(map(self._area, self._rims[area])) - {area}
        for joined in [other for other in rim if self._colors[other] == color]:
            self._merged_into[joined] = area
            rim.update(self._rims[joined])
        self._rims[area] = rim
        return True

    def colors(self) -> list[int]:
        return [self._colors[self._area(region)] for region in range(len(self._colors))]


def played(board: FreeBoard, moves: Iterable[int]) -> tuple[Moves, FreeBoard]:
    """Returns those of the moves that do something, and the board after them."""
    regions = regions_of(board)
    areas, made = Areas(Graph(regions.colors, regions.neighbors)), []
    for move in moves:
        spot, color = divmod(move, MAX_COLORS)
        exists = 0 <= spot < board.cells.size and color < board.colors
        if exists and areas.play(regions.labels.item(spot), color):
            made.append(move)
    return tuple(made), board.with_cells(np.array(areas.colors(), np.int8)[regions.labels])


def is_solved(board: FreeBoard) -> bool:
    return len({*board.used_colors, board.target_color} - {None}) <= 1


def solves(board: FreeBoard, moves: Moves) -> bool:
    made, end = played(board, moves)
    return len(made) == len(moves) and is_solved(end)
