"""Finds all that a set of clues proves, with and without the mine total, and which few of them
prove it. It uses only integers."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import reduce
from itertools import accumulate, zip_longest

import numpy as np

from studio.board.geometry import Geometry
from studio.board.grid import Mask
from studio.mines.board import Position
from studio.mines.logic.budget import Budget, Item, TooHard
from studio.mines.logic.clues import (
    Clue,
    ClueReader,
    Clues,
    Impossible,
    cells_under,
    compare_pairs,
    simplify,
    split,
)
from studio.mines.logic.sweep import Sweep, Tally, tally

# A group that takes more work than this is first cut down by local reasoning.
_QUICK_WORK = 8_000
_WINDOW, _WINDOW_STEP = 7, 4


class WrongTotal(Exception):
    """No layout that fits the clues has the number of mines that was asked."""


class Survey:
    """Counts every group that the budget allows, or only the easy ones. Raises Impossible."""

    def __init__(self, clues: Clues, cols: int, budget: Budget, thorough: bool = True) -> None:
        # Cells that were decided on the way, and so are in no group.
        self.safe: set[int] = set()
        self.mines: set[int] = set()
        # The groups that were counted, and their tallies.
        self.groups: list[Clues] = []
        self.counted: list[Tally] = []
        self._count(simplify(clues, self.safe, self.mines, budget), budget, _QUICK_WORK)
        if self.too_hard:
            left = {number: clue for group in self.too_hard for number, clue in group.items()}
            left = compare_pairs(left, self.safe, self.mines, budget)
            left = budget.within(budget.left // 3, self._count_windows, left, cols, budget)
            self._count(left, budget, budget.left if thorough else _QUICK_WORK)
        # How many mines lie in no group and no free cell.
        self.placed = len(self.mines)

    def _count(self, clues: Clues, budget: Budget, work_each: int) -> None:
        self.too_hard: list[Clues] = []
        for group in sorted(split(clues, budget), key=len):
            try:
                self.counted.append(_tally(group, budget, work_each))
                self.groups.append(group)
            except TooHard:
                self.too_hard.append(group)

    def _count_windows(self, clues: Clues, cols: int, budget: Budget) -> Clues:
        """Counts each small square of the board alone: what some clues prove, all of them do."""
        windows: dict[tuple[int, int], Clues] = {}
        for number in budget.paced(sorted(clues)):
            row, col = number // cols + 1, number % cols + 1
            for top in range((row - _WINDOW) // _WINDOW_STEP + 1, row // _WINDOW_STEP + 1):
                for left in range((col - _WINDOW) // _WINDOW_STEP + 1, col // _WINDOW_STEP + 1):
                    windows.setdefault((top, left), {})[number] = clues[number]
        for window in budget.paced(windows.values()):
            if budget.left < 50:
                break
            window = simplify(window, self.safe, self.mines, budget)
            with suppress(TooHard):
                # The window has none of the cells that were decided before.
                safe, mines = _tally(window, budget, _QUICK_WORK).decided()
                self.safe.update(safe)
                self.mines.update(mines)
        return simplify(clues, self.safe, self.mines, budget)

    def decided(self, totals: Sequence[int] = ()) -> tuple[set[int], set[int]]:
        """Collects the safe cells and the mines, if each group holds one of its `totals` or any."""
        safe, mines = set(self.safe), set(self.mines)
        for counts, fitting in zip_longest(self.counted, totals[: len(self.counted)]):
            more_safe, more_mines = counts.decided(fitting)
            safe.update(more_safe)
            mines.update(more_mines)
        return safe, mines

    def free_cells(self, cells: int) -> int:
        """Counts how many of the `cells` that were undecided before the survey touch no clue."""
        grouped = sum(counts.size for counts in self.counted)
        grouped += sum(len(cells_under(group.values())) for group in self.too_hard)
        return cells - len(self.safe) - len(self.mines) - grouped

    def totals(self) -> list[int]:
        """Lists how many mines may lie outside the free cells.

        A group too hard to count adds some totals that it cannot reach.
        """
        sums = bin(reduce(_spread, self._group_totals(), 1))[:1:-1]
        return [mines for mines, digit in enumerate(sums, self.placed) if digit == "1"]

    def _group_totals(self) -> list[int]:
        return [*map(Tally.totals, self.counted), *map(_bounds, self.too_hard)]

    def decided_by_total(self, free: int, total: int) -> tuple[set[int], set[int], bool | None]:
        """Finds the safe cells and the mines if there are `total` mines, and whether the free cells
        are then all mines (True) or all safe (False). Raises WrongTotal."""
        total -= self.placed
        options = self._group_totals()
        # Bit k of before[i] is set if the groups before the i-th can hold k mines together.
        before = list(accumulate(options, _spread, initial=1))
        wanted = _span(max(total - free, 0), min(total, before[-1].bit_length())) & before[-1]
        if not wanted:
            raise WrongTotal
        free_mines = None
        if free and wanted == 1 << total:
            free_mines = False
        elif free and total >= free and wanted == 1 << total - free:
            free_mines = True
        if wanted == before[-1]:
            return *self.decided(), free_mines
        for index in reversed(range(len(options))):
            totals, counts = options[index], range(options[index].bit_length())
            options[index] &= sum(1 << k for k in counts if before[index] << k & wanted)
            wanted = _spread(wanted, totals, up=False)
        return *self.decided(options), free_mines


class PositionSurvey(Survey):
    """Surveys a whole position, given that the `spared` spots are safe."""

    def __init__(
        self, position: Position, budget: Budget, spared: Sequence[int] = (), thorough: bool = True
    ) -> None:
        reader = ClueReader(position)
        self._position, self._plain = position, reader.plain_mines
        clues = reader.read(position.opened ^ reader.full, self._plain, budget)
        for spot in spared:
            if self._plain.flat[spot]:
                raise Impossible(spot)
            clues[spot] = frozenset([spot]), 0
        super().__init__(clues, position.cols, budget, thorough)
        plain = int(np.count_nonzero(self._plain))
        self.placed += plain
        self.free = self.free_cells(int(np.count_nonzero(position.covered)) - plain)

    def total_range(self) -> range:
        totals = self.totals()
        return range(totals[0], totals[-1] + self.free + 1)

    def proven(self, total: int | None = None) -> tuple[Mask, Mask]:
        """Finds the safe cells and the mines, with a total or for any. Raises WrongTotal."""
        if total is None:
            (safe, mines), free_mines = self.decided(), None
        else:
            safe, mines, free_mines = self.decided_by_total(self.free, total)
        position = self._position
        masks = np.zeros(position.shape, np.bool_), self._plain.copy()
        for mask, spots in zip(masks, (safe, mines), strict=True):
            if spots:
                mask.put(list(spots), True)
        if free_mines is not None:
            beside_number = position.geometry.touching.beside(position.opened)
            masks[free_mines][position.covered & ~beside_number & ~masks[0]] = True
        return masks


def _tally(group: Clues, budget: Budget, work: int) -> Tally:
    if (counts := budget.within(work, tally, tuple(group.values()), budget)) is None:
        raise Impossible(next(iter(group)))
    return counts


def _bounds(group: Clues) -> int:
    """Sets a bit for each total that a set of clues with no cell in common does not rule out."""
    used = set[int]()
    fewest = 0
    for cells, need in group.values():
        if used.isdisjoint(cells):
            used |= cells
            fewest += need
    return _span(fewest, fewest + len(cells_under(group.values())) - len(used))


def _span(low: int, high: int) -> int:
    return (2 << high) - (1 << low) if low <= high else 0


def _spread(bits: int, steps: int, up: bool = True) -> int:
    """Forms every sum (or difference) of a member of one bit set and a member of the other."""
    result = 0
    while steps:
        step = steps.bit_length() - 1
        steps ^= 1 << step
        result |= bits << step if up else bits >> step
    return result


def shrink(items: Sequence[Item], suffice: Callable[[Sequence[Item]], bool]) -> list[Item]:
    """Drops items, the last first, for as long as those left suffice, as all of them must.

    Unless `suffice` runs out of budget, none of those returned can be spared.
    """
    kept = list(items)
    with suppress(TooHard):
        size = 1
        while size < len(kept) and not suffice(kept[:size]):
            size *= 2
        del kept[size:]
        while size > 1:
            size //= 2
            for end in range(len(kept), 0, -size):
                if suffice(fewer := kept[: max(end - size, 0)] + kept[end:]):
                    kept = fewer
    return kept


def conflicting(
    clues: Clues,
    geometry: Geometry,
    near: int,
    budget: Budget,
    total: Clue | None = None,
    mine: bool | None = None,
) -> list[int]:
    """Finds a few numbers that allow no layout, as all of `clues` together must not.

    It may take the `total` of all undecided cells, and suppose whether the cell `near` is a mine.
    """

    def conflict(numbers: Sequence[int]) -> bool:
        budget.spend(5 + 3 * len(numbers) if total is None else 20 + 5 * len(numbers))
        some = {n: clues[n] for n in numbers} | supposed
        try:
            if total is None:
                groups = sorted(split(simplify(some, set(), set(), budget), budget), key=len)
                return not all(Sweep(tuple(group.values()), budget).possible() for group in groups)
            found = Survey(some, geometry.cols, budget)
            found.decided_by_total(found.free_cells(len(total[0])), total[1])
        except (Impossible, WrongTotal):
            return True
        return False

    supposed = {} if mine is None else {near: (frozenset([near]), int(mine))}
    if total is not None and total[1] in (0, len(total[0])):
        return []
    return shrink(sorted(clues, key=lambda number: geometry.distance(number, near)), conflict)
