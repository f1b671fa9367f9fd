"""Finds the few numbers behind a conclusion: that a cell is decided, or that nothing fits."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from studio.common.geometry import Geometry
from studio.mines.analysis.budget import Budget, Item, TooHard
from studio.mines.analysis.clues import Clues, Impossible, simplify, split
from studio.mines.analysis.survey import survey
from studio.mines.analysis.sweep import Sweep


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
    safe: Sequence[int] = (),
    mines: Sequence[int] = (),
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

    return shrink(sorted(clues, key=lambda number: geometry.distance(number, near)), conflict)


def needed_with_total(
    clues: Clues, cols: int, spot: int, cells: int, total: int, budget: Budget
) -> list[int]:
    """The numbers that decide a cell, given that `cells` undecided ones hold `total` mines."""

    def suffice(numbers: Sequence[int]) -> bool:
        budget.spend(20 + 5 * len(numbers))
        found = survey({number: clues[number] for number in sorted(numbers)}, cols, budget)
        safe, mines, free_mines = found.decided_by_total(found.free_cells(cells), total)
        if any(spot in clues[number][0] for number in numbers):
            return spot in safe or spot in mines
        return free_mines is not None

    return [] if total in (0, cells) else shrink(sorted(clues), suffice)
