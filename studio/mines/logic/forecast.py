"""Forecasts what opening a cell leads to where none is safe, and finds the coin tosses.

A toss is a pair of layouts that no number can ever tell apart. Whoever meets one loses half the
time, however well they play. So a risk that is part of a toss costs nothing extra, and a cell whose
every risk is of that kind may as well be opened at once.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache, reduce
from itertools import combinations, product
from math import prod
from operator import and_
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from studio.board.geometry import NO_CELL, Geometry
from studio.board.grid import Mask, Scalar, spots_in
from studio.mines.board import MineBoard
from studio.mines.logic.budget import Budget, TooHard
from studio.mines.logic.chances import Analysis
from studio.mines.logic.clues import Clue, Clues, Spots, simplify, split
from studio.mines.logic.endgame import Endgame, all_layouts
from studio.mines.logic.sweep import Floats, Tally, tally
from studio.mines.logic.weights import PLAIN_CELLS, complement, log_binomials

# A larger position is looked at as its safest groups, amid this many cells of average density.
_SAMPLE_CELLS = PLAIN_CELLS // 2

_LARGEST_POCKET = 200
_MOST_TOSSES, _UNLIKELY = 12, 0.003
_MARGIN = 4


@dataclass(frozen=True)
class Group:
    """Clues that share cells, with the count of their layouts."""

    clues: tuple[Clue, ...]
    counts: Tally

    @property
    def cells(self) -> list[int]:
        return [cell for box in self.counts.boxes for cell in box]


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
        self.mines = set(spots_in(analysis.mines))
        self.total = analysis.position.total - len(self.mines)
        counted = analysis.survey.counted
        self.whole = len(self.chance) <= PLAIN_CELLS
        if not self.whole:
            counted = self._safest(counted)
        self.groups = [group for pair in counted for group in self._without_mines(*pair, budget)]
        self.group_of = {cell: i for i, group in enumerate(self.groups) for cell in group.cells}
        self.free = len(self.chance) - len(self.group_of)
        if not self.whole:
            grouped = sum(self.chance[cell] for cell in self.group_of)
            self.total = round(grouped + (self.total - grouped) / self.free * _SAMPLE_CELLS)
            self.free = _SAMPLE_CELLS
        self._others: dict[frozenset[int], tuple[Floats, int]] = {}
        self._weights: dict[tuple[frozenset[int], int], Floats] = {}
        self.layouts = float(self._weight(frozenset(), self.free)[0, 0])

    def _safest(self, counted: list[tuple[Clues, Tally]]) -> list[tuple[Clues, Tally]]:
        kept, room = [], _SAMPLE_CELLS
        for pair in sorted(
            counted, key=lambda pair: min(self.chance.get(box[0], 1.0) for box in pair[1].boxes)
        ):
            if pair[1].size <= room:
                kept.append(pair)
                room -= pair[1].size
        return kept

    def _without_mines(self, clues: Clues, counts: Tally, budget: Budget) -> Iterator[Group]:
        if all(box[0] not in self.mines for box in counts.boxes):
            yield Group(tuple(clues.values()), counts)
            return
        for part in split(simplify(clues, set(), self.mines, budget), budget):
            if part_counts := tally(group := tuple(part.values()), budget):
                yield Group(group, part_counts)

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
            ways, fewest = self._other_groups(touched)
            spare = self.total - fewest
            loose = np.exp(log_binomials(free, spare))
            mined = loose * np.arange(len(loose)) / max(free, 1)
            both = np.array([np.convolve(ways, loose), np.convolve(ways, mined)])
            self._weights[touched, free] = complement(both, spare, spare + 1)
        return self._weights[touched, free]

    def _other_groups(self, touched: frozenset[int]) -> tuple[Floats, int]:
        if touched not in self._others:
            ways, fewest = np.ones(1), 0
            for index, group in enumerate(self.groups):
                if index not in touched:
                    ways = np.convolve(ways, group.counts.table[0])
                    fewest += group.counts.fewest
            self._others[touched] = ways, fewest
        return self._others[touched]


class _Toss(NamedTuple):
    """A shape of toss, as steps from its first cell within a `_framed` grid."""

    mines: list[int]
    # The safe cells that those could swap with, and the cells whose numbers would tell.
    safe: list[int]
    telling: list[int]
    # Where the tiling has this shape, as a mask and as its bits.
    places: Mask
    place_bits: int


@lru_cache(maxsize=8)
def _usual_tosses(geometry: Geometry) -> list[_Toss]:
    """Lists the shapes of two cells side by side, and of four in a ring."""
    sides, touching, period = (
        geometry.sides.on_plane,
        geometry.touching.on_plane,
        geometry.tiling.period,
    )
    tosses = []
    for first in product(range(period[0]), range(period[1])):
        places = np.zeros(geometry.shape, np.bool_)
        places[first[0] :: period[0], first[1] :: period[1]] = True
        places = _framed(places, 0)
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
            steps = (
                [
                    (row - first[0]) * (geometry.cols + 2 * _MARGIN) + col - first[1]
                    for row, col in part
                ]
                for part in (mines, safe, telling)
            )
            tosses.append(_Toss(next(steps), next(steps), next(steps), places, _bits(places)))
    return tosses


def _framed(grid: NDArray[Scalar], margin: int) -> NDArray[Scalar]:
    """Flattens a grid with more cells all round, so that no toss runs off it."""
    framed = np.full([side + 2 * _MARGIN for side in grid.shape], margin, grid.dtype)
    framed[_MARGIN:-_MARGIN, _MARGIN:-_MARGIN] = grid
    return framed.ravel()


def _bits(mask: Mask) -> int:
    return int.from_bytes(np.packbits(mask, bitorder="little").tobytes(), "little")


class Tosses:
    """For each cell, the chance of losing a toss that opening it would settle."""

    def __init__(self, analysis: Analysis, forecast: Forecast, budget: Budget) -> None:
        # Tosses that the cell is part of, and tosses that exist only if it is a mine.
        self.inside: defaultdict[int, float] = defaultdict(float)
        self.beside: defaultdict[int, float] = defaultdict(float)
        self.unavoidable: int | None = None
        with suppress(TooHard):
            self._weigh(analysis, forecast, budget)

    def _weigh(self, analysis: Analysis, forecast: Forecast, budget: Budget) -> None:
        for mines, safe, missing in _possible_tosses(analysis, forecast):
            chance = forecast.chance_that(safe, mines + missing, budget)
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
    """Finds the likeliest tosses: their mines, their safe cells, and the mines that they still
    lack."""
    covered = analysis.position.covered
    undecided = _framed(covered & ~analysis.mines, 0)
    # A cell cannot tell the layouts apart if it is a mine, a hole, or off the board.
    silent = _framed(np.where(covered, analysis.chances, ~analysis.position.solid), 1)
    found = []
    for mines, safe, telling, places, _ in _usual_tosses(forecast.geometry):
        corners = np.flatnonzero(undecided & places)
        fitting = corners[undecided[np.add.outer(mines + safe, corners)].all(axis=0)]
        rough = silent[np.add.outer(mines + telling, fitting)].prod(axis=0)
        rough *= (1 - silent[np.add.outer(safe, fitting)]).prod(axis=0)
        for index in np.argsort(-rough, kind="stable")[:_MOST_TOSSES]:
            if rough[index] < _UNLIKELY:
                break
            found.append((rough[index], int(fitting[index]), mines, safe, telling))
    spots = _framed(np.arange(covered.size).reshape(covered.shape), NO_CELL)

    def placed(corner: int, steps: list[int]) -> list[int]:
        return [spot for step in steps if (spot := int(spots[corner + step])) in forecast.chance]

    return [
        (placed(corner, mines), placed(corner, safe), placed(corner, telling))
        for _, corner, mines, safe, telling in sorted(found, reverse=True)
    ]


def has_toss(board: MineBoard, mines: Mask) -> bool:
    """Tells whether these mines would hide a usual toss, which rules out many unfair boards."""
    silent, mined = _bits(_framed(mines | ~board.solid, 1)), _bits(_framed(mines, 0))

    def everywhere(cells: int, steps: list[int]) -> int:
        return reduce(and_, [cells >> step if step >= 0 else cells << -step for step in steps])

    return any(
        hidden & everywhere(mined, here) & everywhere(~silent, there)
        for toss in _usual_tosses(board.geometry)
        if (hidden := everywhere(silent, toss.telling) & toss.place_bits)
        for here, there in ((toss.mines, toss.safe), (toss.safe, toss.mines))
    )


def sealed_guess(forecast: Forecast, budget: Budget) -> int | None:
    """Finds the best cell of a group that nothing elsewhere can shed light on, if there is one."""
    for group in forecast.groups:
        ways = group.counts.table[0]
        if len(ways) > 1 or ways[0] > _LARGEST_POCKET:
            continue
        cells = sorted(group.cells)
        enclosed = all(forecast.neighbors(cell).issubset(cells) for cell in cells)
        if enclosed:
            layouts = all_layouts([group.clues], cells, group.counts.fewest, budget)
            return list(Endgame(forecast.geometry, cells, layouts, budget).improvements())[-1][0]
        if ways[0] == 2 and _looks_the_same(group, cells, forecast, budget):
            return cells[0]
    return None


def _looks_the_same(group: Group, cells: list[int], forecast: Forecast, budget: Budget) -> bool:
    """Tells whether each cell outside the group touches as many mines in both its layouts."""
    first, second = (
        Counter(
            neighbor
            for index, cell in enumerate(cells)
            if layout >> index & 1
            for neighbor in forecast.neighbors(cell).difference(cells)
        )
        for layout in all_layouts([group.clues], cells, group.counts.fewest, budget)
    )
    return first == second
