"""The connected parts of a board, and what is known about each: plans and lower bounds."""

from dataclasses import replace

from studio.flood.board import HOLE
from studio.flood.rules import Regions
from studio.flood.solver.greedy import estimate
from studio.free.areas import Areas, Graph, Plan

# This many nearly always find the center.
_CENTER_TRIES = 6


class Part:
    """Methods take the color to end in, or None for any. That changes par by one at most."""

    def __init__(self, graph: Graph, regions: Regions) -> None:
        self.graph = graph
        # The board's regions, for each place where the part occurs.
        self.copies: list[list[int]] = []
        # For each region, the distance to the farthest one that is known.
        self.reach = graph.distances_from(0)
        for _ in range(_CENTER_TRIES):
            center = self.reach.index(min(self.reach))
            self.distances = graph.distances_from(center)
            if max(self.distances) == self.reach[center]:
                break
            outermost = self.distances.index(max(self.distances))
            self.reach = list(map(max, self.reach, graph.distances_from(outermost)))
        self.colors = set(graph.colors)
        self._least: dict[int | None, int] = {None: max(min(self.reach), len(self.colors) - 1)}
        colors, neighbors = list(graph.colors), list(map(list, graph.neighbors))
        greedy = estimate(replace(regions, colors=colors, neighbors=neighbors, start=center))[0]
        self._plans = {(graph.colors[0], *greedy)[-1]: [(center, color) for color in greedy]}

    def least(self, last: int | None) -> int:
        absent = last is not None and last not in self.colors
        return max(self._least[None] + absent, self._least.get(last, 0))

    def most(self, last: int | None) -> int:
        return min(len(plan) + (last not in (None, own)) for own, plan in self._plans.items())

    def plan(self, last: int | None) -> Plan:
        own = min(self._plans, key=lambda own: (len(self._plans[own]), own != last))
        plan = self._plans[own]
        return plan if last is None or last == own else [*plan, (plan[-1][0] if plan else 0, last)]

    def needs(self, last: int | None, moves: int) -> None:
        """Takes a proven lower bound."""
        self._least[last] = max(self.least(last), moves)
        self._least[None] = max(self._least[None], moves - 1)

    def offer(self, plan: Plan) -> None:
        """Plays a plan by the rules, and keeps it if it wins and is the shortest to its color."""
        areas = Areas(self.graph)
        made = [move for move in plan if areas.play(*move)]
        last, *others = set(areas.colors())
        if not others and len(made) < self.most(last):
            self._plans[last] = made


def parts_of(regions: Regions) -> list[Part]:
    """Splits a board where holes cut it, smallest part first. Equal parts are solved once."""
    parts: dict[Graph, Part] = {}
    number: dict[int, int] = {}
    for first, color in enumerate(regions.colors):
        if color == HOLE or first in number:
            continue
        number[first], members = 0, [first]
        for region in members:
            for other in regions.neighbors[region]:
                if other not in number:
                    number[other] = len(members)
                    members.append(other)
        graph = Graph(
            tuple([regions.colors[region] for region in members]),
            tuple([tuple(map(number.__getitem__, regions.neighbors[at])) for at in members]),
        )
        part = parts.get(graph) or parts.setdefault(graph, Part(graph, regions))
        part.copies.append(members)
    return sorted(parts.values(), key=lambda part: len(part.reach))
