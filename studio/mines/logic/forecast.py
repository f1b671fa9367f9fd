"""Forecasts what opening a cell leads to where none is safe, and the tosses that it may settle.

A toss is a pair of layouts that no number can ever tell apart. Whoever meets one loses half the
time, however well they play. So a risk that is part of a toss costs nothing extra, and a cell whose
every risk is of that kind may as well be opened at once.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache, reduce
from itertools import combinations, product
from math import prod

import numpy as np

from studio.board.geometry import NO_CELL, Geometry
from studio.board.grid import Labels, Mask, spots_in
from studio.mines.board import MineBoard
from studio.mines.logic.budget import Budget, TooHard
from studio.mines.logic.chances import PLAIN_CELLS, Analysis
from studio.mines.logic.clues import Clue, Spots, simplify, split
from studio.mines.logic.sweep import Floats, Tally, tally

# A larger position is looked at as its safest groups, amid this many cells of average density.
_SAMPLE_CELLS = PLAIN_CELLS // 2

_MOST_TOSSES, _UNLIKELY = 12, 0.003
_MARGIN = 4


@dataclass(frozen=True)
class Outcomes:
    """What follows if a cell is safe. Lists go by the numbers that it can show."""

    shares: list[float]
    # The boxes that are linked to the cell, and their chances of a mine.
    boxes: list[list[int]]
    chances: list[list[float]]
    # The groups that went into those boxes. The others are taken to stay as they are.
    touched: frozenset[int]
    # How many cells still touch no number, and their chance of a mine.
    free: int
    free_chances: list[float]


class Forecast:
    """The undecided cells of an exact analysis, in independent groups."""

    def __init__(self, analysis: Analysis, budget: Budget) -> None:
        undecided = analysis.position.covered & ~analysis.mines
        chances = analysis.chances[undecided].tolist()
        self.chance: dict[int, float] = dict(zip(spots_in(undecided), chances, strict=True))
        self.geometry = analysis.position.geometry
        counts = self.geometry.touching.count(undecided)[undecided].tolist()
        self.neighbor_count: dict[int, int] = dict(zip(self.chance, counts, strict=True))
        self._neighbors: dict[int, Spots] = {}
        mines = set(spots_in(analysis.mines))
        self.total = analysis.position.total - len(mines)
        self.whole = len(self.chance) <= PLAIN_CELLS
        kept = analysis.survey.counted if self.whole else self._safest(analysis.survey.counted)
        self.groups = [group for counts in kept for group in _without(mines, counts, budget)]
        self.group_of = {cell: i for i, group in enumerate(self.groups) for cell in group.cells}
        self.free = len(self.chance) - len(self.group_of)
        if not self.whole:
            grouped = sum(self.chance[cell] for cell in self.group_of)
            self.total = round(grouped + (self.total - grouped) / self.free * _SAMPLE_CELLS)
            self.free = _SAMPLE_CELLS
        self._weights: dict[tuple[frozenset[int], int], Floats] = {}
        self.layouts = float(self._weight(frozenset(), self.free)[0, 0])

    def _safest(self, groups: list[Tally]) -> Iterator[Tally]:
        room = _SAMPLE_CELLS
        for group in sorted(groups, key=lambda g: min(self.chance.get(c, 1.0) for c in g.cells)):
            if group.size <= room:
                yield group
                room -= group.size

    def neighbors(self, cell: int) -> Spots:
        if cell not in self._neighbors:
            near = self.geometry.touching.table[cell].tolist()
            self._neighbors[cell] = frozenset([spot for spot in near if spot in self.chance])
        return self._neighbors[cell]

    def outcomes(self, cell: int, budget: Budget, *, everywhere: bool = False) -> Outcomes:
        """Works out the chances under each number that the cell could show.

        The cell must have an undecided neighbor. With `everywhere`, all groups are touched.
        """
        neighbors = self.neighbors(cell)
        linked = neighbors.union(self.group_of) - {cell} if everywhere else neighbors
        clues, touched, free = self._around([cell], linked)
        counts = tally(clues, budget, marked=neighbors)
        assert counts is not None
        table = counts.table.reshape(len(counts.table), -1, counts.period)
        weight = self._weight(touched, free)[:, : counts.period]
        table = table[:, :, : weight.shape[1]]
        sums = table @ weight[0]
        possible = sums[0] > 0
        layouts = sums[0, possible]
        return Outcomes(
            (layouts / layouts.sum()).tolist(),
            counts.boxes,
            (sums[1:, possible] / layouts).T.tolist(),
            touched,
            free,
            (table[0, possible] @ weight[1] / layouts).tolist(),
        )

    def chance_that(self, safe: Collection[int], mines: Collection[int], budget: Budget) -> float:
        """Gives the chance that these cells are safe and those are mines; rough if all are free."""
        clues, touched, free = self._around(safe, mines)
        if not touched:
            chance = self.chance
            return prod(chance[cell] for cell in mines) * prod(1 - chance[cell] for cell in safe)
        clues = tuple(
            (cells.difference(mines), n - len(cells.intersection(mines))) for cells, n in clues
        )
        if any(not 0 <= need <= len(cells) for cells, need in clues):
            return 0.0
        if (counts := tally(clues, budget)) is None:
            return 0.0
        ways = counts.table[0]
        weight = self._weight(touched, free)[0, counts.fewest + len(mines) :][: len(ways)]
        return float(ways[: len(weight)] @ weight) / self.layouts

    def _around(
        self, safe: Collection[int], others: Collection[int]
    ) -> tuple[tuple[Clue, ...], frozenset[int], int]:
        """Collects the clues of these cells' groups, less the safe cells.

        It also returns those groups, and how many free cells are left.
        """
        groups = [self.group_of[cell] for cell in (*safe, *others) if cell in self.group_of]
        touched = frozenset(groups)
        clues = tuple(
            (cells, need) if cells.isdisjoint(safe) else (cells.difference(safe), need)
            for index in sorted(touched)
            for cells, need in self.groups[index].clues
        )
        return clues, touched, self.free - (len(safe) + len(others) - len(groups))

    def _weight(self, touched: frozenset[int], free: int) -> Floats:
        """Counts the layouts of all but the touched groups, by the mines in those groups.

        The second row counts only the layouts with a mine in a given free cell.
        """
        if (touched, free) not in self._weights:
            others = [group for index, group in enumerate(self.groups) if index not in touched]
            ways = reduce(np.convolve, [group.table[0] for group in others], np.ones(1))
            spare = self.total - sum(group.fewest for group in others)
            mines = np.arange(spare + 1)
            loose = np.append(1, (free + 1 - mines[1:]) / mines[1:]).cumprod()
            rows = [np.convolve(ways, row) for row in (loose, loose * mines / max(free, 1))]
            self._weights[touched, free] = np.array([row[spare::-1] for row in rows])
        return self._weights[touched, free]


def _without(mines: set[int], group: Tally, budget: Budget) -> Iterable[Tally]:
    """Takes proven mines out of a group, which may then fall apart."""
    if mines.isdisjoint(group.cells):
        return [group]
    parts = split(simplify(dict(enumerate(group.clues)), set(), mines, budget), budget)
    return filter(None, [tally(tuple(part.values()), budget) for part in parts])


@lru_cache(maxsize=4)
def _usual_tosses(geometry: Geometry) -> list[list[Labels]]:
    """Lists the shapes of two cells side by side, and of four in a ring, wherever they can lie.

    Each has two tables of spots, with a column for each place: its mines and then as many safe
    cells that those could swap with, and the cells whose numbers would tell.
    """
    sides, touching = geometry.sides.on_plane, geometry.touching.on_plane
    (rows, cols), tosses = geometry.tiling.period, []
    spots = np.arange(geometry.size).reshape(geometry.shape)
    spots = np.pad(spots, _MARGIN, constant_values=NO_CELL)
    for first in product(range(rows), range(cols)):
        down, right = np.mgrid[: geometry.rows : rows, : geometry.cols : cols].reshape(2, -1)
        later = sorted(cell for cell in sides(first) if cell > first)
        shapes = [([first], [cell]) for cell in later] + [
            ([first, last], [one, other])
            for one, other in combinations(later, 2)
            for last in set(sides(one)) & set(sides(other)) - {first}
        ]
        for mines, safe in shapes:
            seen = Counter(cell for mine in mines for cell in touching(mine))
            seen.subtract(cell for other in safe for cell in touching(other))
            telling = sorted(cell for cell in seen if seen[cell] and cell not in mines + safe)
            parts = [np.array(part)[:, :, None] + _MARGIN for part in (mines + safe, telling)]
            tosses.append([spots[part[:, 0] + down, part[:, 1] + right] for part in parts])
    return tosses


class Tosses:
    """For each cell, the chance of losing a toss that opening it would settle."""

    def __init__(self, analysis: Analysis, forecast: Forecast, budget: Budget) -> None:
        # Tosses that the cell is part of, and tosses that exist only if it is a mine.
        self.inside: defaultdict[int, float] = defaultdict(float)
        self.beside: defaultdict[int, float] = defaultdict(float)
        self.unavoidable: int | None = None
        for mines, safe, missing in _possible_tosses(analysis, forecast):
            try:
                chance = forecast.chance_that(safe, mines + missing, budget)
            except TooHard:
                return
            for cell in mines + safe:
                self.inside[cell] += chance
                if forecast.whole and chance > forecast.chance[cell] * (1 - 1e-9):
                    self.unavoidable = cell
                    return
            for cell in missing:
                self.beside[cell] += chance


def _possible_tosses(
    analysis: Analysis, forecast: Forecast
) -> list[tuple[list[int], list[int], list[int]]]:
    """Finds the likeliest tosses: their mines, their safe cells, and the mines that they lack."""
    position = analysis.position
    # NO_CELL picks the appended entries. A mine, a hole or the board's edge can tell nothing.
    undecided = np.append(position.covered & ~analysis.mines, False)
    silent = np.append(np.where(position.covered, analysis.chances, ~position.solid), 1)
    found = []
    for toss in _usual_tosses(forecast.geometry):
        fits = undecided[toss[0]].all(axis=0)
        (mines, safe), telling = np.split(toss[0][:, fits], 2), toss[1][:, fits]
        rough = silent[np.vstack([mines, telling])].prod(axis=0) * (1 - silent[safe]).prod(axis=0)
        for at in np.argsort(-rough, kind="stable")[:_MOST_TOSSES]:
            if rough[at] >= _UNLIKELY:
                lacking = [spot for spot in telling[:, at].tolist() if undecided[spot]]
                found.append((rough[at], mines[:, at].tolist(), safe[:, at].tolist(), lacking))
    return [toss[1:] for toss in sorted(found, reverse=True)]


def has_toss(board: MineBoard, mines: Mask) -> bool:
    """Tells whether these mines would hide a usual toss, which rules out many unfair boards."""
    # A mine is 1, a safe cell -1, and a hole or NO_CELL 0.
    signs = np.frombuffer((2 * mines.view(np.int8) - board.solid).tobytes() + b"\0", np.int8)
    silent = signs >= 0
    for cells, telling in _usual_tosses(board.geometry):
        hidden = cells.compress(silent.take(telling).all(axis=0), axis=1)
        toss, found = sorted([-1, 1] * (len(cells) // 2)), signs.take(hidden).T.tolist()
        if toss in found or toss[::-1] in found:
            return True
    return False
