"""Coin tosses: layouts that no number can ever tell apart.

Whoever meets one loses half the time, however well they play. So a risk that is part of a toss
costs nothing extra, and a cell whose every risk is of that kind may as well be opened at once.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache, reduce
from operator import and_

import numpy as np
from numpy.typing import NDArray

from studio.common.geometry import NO_CELL
from studio.common.grid import Mask, Scalar
from studio.mines.analysis.budget import Budget, TooHard
from studio.mines.analysis.chances import Analysis
from studio.mines.analysis.endgame import Endgame, all_layouts
from studio.mines.analysis.outlook import Group, Outlook

_LARGEST_POCKET = 200
_MOST_TOSSES, _UNLIKELY = 12, 0.003


# The usual tosses on squares: mines, the safe cells that they could swap with, and the cells whose
# numbers would tell.
_PATTERNS = (
    ([(0, 0)], [(0, 1)], [(row, col) for row in (-1, 0, 1) for col in (-1, 2)]),
    ([(0, 0)], [(1, 0)], [(row, col) for row in (-1, 2) for col in (-1, 0, 1)]),
    ([(0, 0), (1, 1)], [(0, 1), (1, 0)], [(-1, -1), (-1, 2), (2, -1), (2, 2)]),
)


@lru_cache
def _patterns(cols: int) -> list[list[list[int]]]:
    """Turns the patterns into steps within a `_framed` grid."""
    return [[[row * (cols + 2) + col for row, col in part] for part in each] for each in _PATTERNS]


def _framed(grid: NDArray[Scalar], margin: int) -> NDArray[Scalar]:
    """Flattens a grid with one more cell all round, so that no pattern runs off it."""
    framed = np.full((grid.shape[0] + 2, grid.shape[1] + 2), margin, grid.dtype)
    framed[1:-1, 1:-1] = grid
    return framed.ravel()


class Tosses:
    """For each cell, the chance of losing a toss that opening it would settle."""

    def __init__(self, analysis: Analysis, outlook: Outlook, budget: Budget) -> None:
        # Tosses that the cell is part of, and tosses that exist only if it is a mine.
        self.inside: defaultdict[int, float] = defaultdict(float)
        self.beside: defaultdict[int, float] = defaultdict(float)
        self.unavoidable: int | None = None
        with suppress(TooHard):
            self._weigh(analysis, outlook, budget)

    def _weigh(self, analysis: Analysis, outlook: Outlook, budget: Budget) -> None:
        for mines, safe, missing in _possible_tosses(analysis, outlook):
            chance = outlook.chance_that(safe, mines + missing, budget)
            for cell in mines + safe:
                self.inside[cell] += chance
                if outlook.whole and chance > outlook.chance[cell] * (1 - 1e-9):
                    self.unavoidable = cell
                    return
            for cell in missing:
                self.beside[cell] += chance


def _possible_tosses(
    analysis: Analysis, outlook: Outlook
) -> list[tuple[list[int], list[int], list[int]]]:
    """The likeliest tosses: their mines, their safe cells, and the mines that they still lack."""
    covered = analysis.position.covered
    undecided = _framed(covered & ~analysis.mines, 0)
    # A cell cannot tell the layouts apart if it is a mine, or off the board.
    silent = _framed(np.where(covered, analysis.chances, 0.0), 1)
    corners = np.flatnonzero(undecided)
    found = []
    for mines, safe, telling in _patterns(analysis.position.cols):
        fitting = corners[undecided[np.add.outer(mines + safe, corners)].all(axis=0)]
        rough = silent[np.add.outer(mines + telling, fitting)].prod(axis=0)
        rough *= (1 - silent[np.add.outer(safe, fitting)]).prod(axis=0)
        for index in np.argsort(-rough, kind="stable")[:_MOST_TOSSES]:
            if rough[index] < _UNLIKELY:
                break
            found.append((rough[index], int(fitting[index]), mines, safe, telling))
    spots = _framed(np.arange(covered.size).reshape(covered.shape), NO_CELL)

    def placed(corner: int, steps: list[int]) -> list[int]:
        return [spot for step in steps if (spot := int(spots[corner + step])) in outlook.chance]

    return [
        (placed(corner, mines), placed(corner, safe), placed(corner, telling))
        for _, corner, mines, safe, telling in sorted(found, reverse=True)
    ]


def has_toss(mines: Mask) -> bool:
    """Whether a board hides one of the usual tosses: a quick way to rule out many unfair ones."""
    silent = int.from_bytes(np.packbits(_framed(mines, 1), bitorder="little"), "little")
    mined = int.from_bytes(np.packbits(_framed(mines, 0), bitorder="little"), "little")

    def everywhere(cells: int, steps: list[int]) -> int:
        return reduce(and_, [cells >> step if step >= 0 else cells << -step for step in steps])

    return any(
        everywhere(silent, telling) & everywhere(mined, here) & everywhere(~silent, there)
        for first, second, telling in _patterns(mines.shape[1])
        for here, there in ((first, second), (second, first))
    )


def certain_tosses(outlook: Outlook, budget: Budget, *, total_known: bool) -> Iterator[list[int]]:
    """Cells that hold one of just two layouts, which no number and no total can tell apart."""
    total_known &= outlook.whole
    if total_known and round(outlook.layouts) == 2:
        yield sorted(outlook.chance)
        return
    even = {
        cell
        for cell, index in outlook.group_of.items()
        if abs(outlook.chance[cell] - 0.5) < 1e-6
        and (total_known or outlook.groups[index].counts.totals.bit_count() == 1)
    }
    while even:
        touching = outlook.geometry.touching.lists
        cells = [min(even)]
        even.remove(cells[0])
        # What swapping the two layouts does to the mines in each cell, and to each number.
        sign, changes = {cells[0]: 1}, Counter[int]()
        for cell in cells:
            changes.update(dict.fromkeys(touching[cell], sign[cell]))
            near = {other for between in touching[cell] for other in (between, *touching[between])}
            for other in sorted(even & near):
                pair = [cell, other]
                if not (
                    outlook.chance_that([], pair, budget) or outlook.chance_that(pair, [], budget)
                ):
                    sign[other] = -sign[cell]
                    cells.append(other)
                    even.remove(other)
        telling = {cell for cell, change in changes.items() if change}
        if not sum(sign.values()) and telling <= outlook.mines.union(cells):
            yield cells


def sealed_guess(outlook: Outlook, budget: Budget) -> int | None:
    """The best cell of a group that nothing elsewhere can shed light on, if there is one."""
    for group in outlook.groups:
        ways = group.counts.table[0]
        if len(ways) > 1 or ways[0] > _LARGEST_POCKET:
            continue
        cells = sorted(group.cells)
        enclosed = all(outlook.neighbors(cell).issubset(cells) for cell in cells)
        if enclosed:
            layouts = all_layouts([group.clues], cells, group.counts.fewest, budget)
            return list(Endgame(outlook.geometry, cells, layouts, budget).improvements())[-1][0]
        if ways[0] == 2 and _looks_the_same(group, cells, outlook, budget):
            return cells[0]
    return None


def _looks_the_same(group: Group, cells: list[int], outlook: Outlook, budget: Budget) -> bool:
    """Whether each cell outside the group touches as many mines in both its layouts."""
    first, second = (
        Counter(
            neighbor
            for index, cell in enumerate(cells)
            if layout >> index & 1
            for neighbor in outlook.neighbors(cell).difference(cells)
        )
        for layout in all_layouts([group.clues], cells, group.counts.fewest, budget)
    )
    return first == second
