"""Finds the few numbers behind a conclusion: that a cell is decided, or that nothing fits."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from studio.mines.analysis.budget import Budget, TooHard
from studio.mines.analysis.clues import (
    Clue,
    Clues,
    Impossible,
    distance,
    numbers_by_cell,
    simplify,
    split,
)
from studio.mines.analysis.sweep import Sweep

Test = Callable[[Sequence[int]], bool]


def shrink(numbers: Sequence[int], suffice: Test) -> list[int]:
    """Drops numbers, the last first, for as long as those left suffice, as all of them must.

    Unless `suffice` runs out of budget, none of those returned can be spared.
    """
    kept = list(numbers)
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
    clues: Clues, near: int, budget: Budget, safe: Sequence[int] = (), mines: Sequence[int] = ()
) -> list[int]:
    """Numbers that allow no layout with these cells safe and those mined, as `clues` allow none."""

    def conflict(numbers: Sequence[int]) -> bool:
        budget.spend(5 + 3 * len(numbers))
        try:
            left = simplify({n: clues[n] for n in numbers}, set(safe), set(mines), budget)
        except Impossible:
            return True
        groups = sorted(split(left, budget), key=len)
        return not all(Sweep(tuple(group.values()), budget).possible for group in groups)

    return shrink(sorted(clues, key=lambda number: distance(number, near)), conflict)


def any_layout(clues: Clues, budget: Budget) -> set[int]:
    """The mines of one layout that fits the numbers, whatever its total."""
    mines = set[int]()
    for group in split(simplify(clues, set(), mines, budget), budget):
        mines |= Sweep(tuple(group.values()), budget).layout()
    return mines


class ShortestProof:
    """Searches for the fewest numbers that prove a cell safe.

    If some layout with a mine in the cell fits the numbers chosen so far, a proof must include a
    number which that layout breaks. A layout close to one that fits everything breaks very few.
    """

    def __init__(self, clues: Clues, layout: set[int], budget: Budget) -> None:
        self._clues, self._layout, self._budget = clues, layout, budget
        self._numbers_at = numbers_by_cell(clues, budget)
        # Each pass of the search meets all the cases of the one before.
        self._broken: dict[tuple[int, frozenset[int]], list[int] | None] = {}

    def within(self, cell: int, size: int) -> list[int] | None:
        """A proof by at most `size` numbers, or None if there is none."""
        return self._extend(cell, frozenset(), size, frozenset())

    def _extend(
        self, cell: int, chosen: frozenset[int], size: int, tried: frozenset[int]
    ) -> list[int] | None:
        self._budget.spend(2)
        if (cell, chosen) not in self._broken:
            self._broken[cell, chosen] = self._numbers_broken(cell, chosen)
        if (broken := self._broken[cell, chosen]) is None:
            return sorted(chosen)
        for number in broken if len(chosen) < size else ():
            if number not in tried:
                if proof := self._extend(cell, chosen | {number}, size, tried):
                    return proof
                tried |= {number}
        return None

    def _numbers_broken(self, cell: int, chosen: frozenset[int]) -> list[int] | None:
        """By a layout that fits the chosen numbers with a mine in the cell, if there is one."""
        flipped = self._repair([self._clues[number] for number in sorted(chosen)], {cell}, {cell})
        if flipped is None:
            return None
        self._budget.spend(5 * len(flipped))
        touched = {number for spot in flipped for number in self._numbers_at[spot]} - chosen
        return sorted(number for number in touched if self._surplus(self._clues[number], flipped))

    def _surplus(self, clue: Clue, flipped: set[int]) -> int:
        changed = clue[0] & flipped
        return len(changed) - 2 * len(changed & self._layout)

    def _repair(self, clues: list[Clue], flipped: set[int], fixed: set[int]) -> set[int] | None:
        """The cells in which some layout that fits the clues differs from the known one."""
        self._budget.spend(2 + len(clues))
        best = None
        for clue in clues:
            if surplus := self._surplus(clue, flipped):
                loose = clue[0] - fixed
                options = loose & self._layout if surplus > 0 else loose - self._layout
                if len(options) < abs(surplus):
                    return None
                if best is None or len(options) < len(best):
                    best = options
        if best is None:
            return flipped
        for cell in sorted(best, key=lambda cell: (len(self._numbers_at[cell]), cell)):
            fixed = fixed | {cell}
            if repaired := self._repair(clues, flipped | {cell}, fixed):
                return repaired
        return None
