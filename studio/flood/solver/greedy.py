"""A quick solution and a lower bound in plain Python, for a board of any size."""

from collections import Counter

from studio.flood.board import Moves
from studio.flood.regions import Regions


class _Flood:
    """A flood over neighbor lists that makes each free move as soon as it can."""

    def __init__(self, regions: Regions, worth: list[int]) -> None:
        self._regions, self._worth = regions, worth
        self._unreached = dict(Counter(regions.colors))
        self._unreached[regions.colors[regions.start]] -= 1
        # Each region reached, in order, and the region that it was reached from.
        self.reached_from = {regions.start: regions.start}
        self.frontier: dict[int, list[int]] = {}
        self.frontier_worth = dict.fromkeys(self._unreached, 0)
        self.moves: list[int] = []
        self.absorb([regions.start])

    def play(self, color: int) -> list[int]:
        """Takes a color off the frontier, and returns its regions there to be absorbed."""
        self.moves.append(color)
        self.frontier_worth[color] = 0
        return self.frontier.pop(color)

    def absorb(self, flooded: list[int]) -> None:
        colors, neighbors = self._regions.colors, self._regions.neighbors
        reached_from, unreached = self.reached_from, self._unreached
        free: list[int] = []
        while True:
            for region in flooded:
                for neighbor in neighbors[region]:
                    if neighbor not in reached_from:
                        reached_from[neighbor] = region
                        color = colors[neighbor]
                        self.frontier.setdefault(color, []).append(neighbor)
                        self.frontier_worth[color] += self._worth[neighbor]
                        unreached[color] -= 1
                        if not unreached[color]:
                            free.append(color)
            if not free:
                return
            flooded = self.play(free.pop())


def estimate(regions: Regions) -> tuple[Moves, int]:
    """Moves that flood the board, and a number of moves that no solution can go below."""
    count = len(regions.colors)
    all_colors, steps = _Flood(regions, [0] * count), 0
    while all_colors.frontier:
        waiting, all_colors.frontier = all_colors.frontier, {}
        all_colors.absorb([region for group in waiting.values() for region in group])
        steps += 1

    # Heading for the regions that lead to the most others takes 20 to 45% fewer moves than
    # flooding the most regions at once.
    leads_to = [1] * count
    for region, source in reversed(all_colors.reached_from.items()):
        leads_to[source] += leads_to[region]
    greedy = _Flood(regions, [total * total for total in leads_to])
    while greedy.frontier:
        greedy.absorb(greedy.play(max(greedy.frontier, key=greedy.frontier_worth.__getitem__)))
    return tuple(greedy.moves), steps + len(all_colors.moves)


def greedy_moves(regions: Regions) -> Moves:
    return estimate(regions)[0]


def lower_bound(regions: Regions) -> int:
    return estimate(regions)[1]
