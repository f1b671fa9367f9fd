"""What a position with no safe cell would look like after one more cell is opened."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from math import prod

import numpy as np

from studio.common.grid import spots_in
from studio.mines.analysis.budget import Budget
from studio.mines.analysis.chances import Analysis
from studio.mines.analysis.clues import (
    Clue,
    Clues,
    Spots,
    simplify,
    split,
)
from studio.mines.analysis.sweep import Floats, Tally, tally
from studio.mines.analysis.weights import PLAIN_CELLS, complement, log_binomials

# A larger position is looked at as its safest groups, amid this many cells of average density.
_SAMPLE_CELLS = PLAIN_CELLS // 2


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
    """Lists go by the numbers that a cell can show; `shares` are their chances if it is safe."""

    shares: list[float]
    # The boxes that are linked to the cell, and their chances of a mine.
    boxes: list[list[int]]
    chances: list[list[float]]
    # The groups that went into those boxes. The others are taken to stay as they are.
    touched: frozenset[int]
    # How many cells still touch no number, and their chance of a mine.
    free: int
    free_chances: list[float]


class Outlook:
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
        """The cell must have an undecided neighbor. With `everywhere`, all groups are touched."""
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
        """The chance that these cells are safe and those are mines; rough for free cells alone."""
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
        """The clues of these cells' groups less the safe cells, the groups, the free cells left."""
        groups = [self.group_of[cell] for cell in (*safe, *others) if cell in self.group_of]
        touched = frozenset(groups)
        clues = tuple(
            (cells, need) if cells.isdisjoint(safe) else (cells.difference(safe), need)
            for index in sorted(touched)
            for cells, need in self.groups[index].clues
        )
        return clues, touched, self.free - (len(safe) + len(others) - len(groups))

    def _weight(self, touched: frozenset[int], free: int) -> Floats:
        """By the mines in the touched groups: the layouts of everything else, and how many of
        those have a mine in a given free cell."""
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
