"""A quick solution and a lower bound in plain Python, for a board of any size."""

from collections import Counter

from studio.flood.board import HOLE, Moves
from studio.flood.regions import Regions


class _Flood:
    """A flood over neighbor lists that makes each free move as soon as it can."""

    def __init__(self, regions: Regions) -> None:
        self._regions = regions
        self._reached = {regions.start}
        self._unreached = Counter(regions.colors)
        self._unreached[regions.colors[regions.start]] -= 1
        del self._unreached[HOLE]
        self.frontier: dict[int, list[int]] = {}
        self.moves: list[int] = []
        self.absorb([regions.start])

    def absorb(self, flooded: list[int]) -> None:
        colors, neighbors = self._regions.colors, self._regions.neighbors
        while True:
            for region in flooded:
                for neighbor in neighbors[region]:
                    if neighbor not in self._reached:
                        self._reached.add(neighbor)
                        self._unreached[colors[neighbor]] -= 1
                        self.frontier.setdefault(colors[neighbor], []).append(neighbor)
            free = next((color for color in self.frontier if not self._unreached[color]), None)
            if free is None:
                return
            self.moves.append(free)
            flooded = self.frontier.pop(free)


def lower_bound(regions: Regions) -> int:
    flood, steps = _Flood(regions), 0
    while flood.frontier:
        waiting, flood.frontier = flood.frontier, {}
        flood.absorb([region for group in waiting.values() for region in group])
        steps += 1
    return steps + len(flood.moves)


def greedy_moves(regions: Regions) -> Moves:
    flood = _Flood(regions)
    while flood.frontier:
        color = max(flood.frontier, key=lambda color: len(flood.frontier[color]))
        flood.moves.append(color)
        flood.absorb(flood.frontier.pop(color))
    return tuple(flood.moves)
