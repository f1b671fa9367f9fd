"""Numbers as equations over covered cells, and what one or two of them prove.

Cells and numbers are known by their spots, as in `Geometry`.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence

import numpy as np

from studio.board.grid import Mask, spots_in
from studio.mines.board import MineBoard, Position
from studio.mines.logic.budget import Budget

Spots = frozenset[int]
# Undecided cells, and how many mines they hold.
Clue = tuple[Spots, int]
# Clues by the spot of their number.
Clues = dict[int, Clue]
# For each undecided cell, spots that include all the numbers that it touches.
Touching = Mapping[int, Sequence[int]] | Sequence[Sequence[int]]


class Impossible(Exception):
    """No layout fits the numbers at and around `spot`."""

    def __init__(self, spot: int) -> None:
        super().__init__(spot)
        self.spot = spot


def plain_mines(position: Position) -> Mask:
    """Finds the mines that one number proves alone. Most are, and whole arrays are fastest."""
    covered, touching = position.covered, position.geometry.touching
    return covered & touching.beside(position.cells == touching.count(covered))


def read_clues(position: Position, budget: Budget, mines: Mask | None = None) -> Clues:
    """Reads every number that still says something, given that `mines` are proven."""
    undecided, needs, touching = position.covered, position.cells, position.geometry.touching
    if mines is not None:
        undecided, needs = undecided & ~mines, needs - touching.count(mines)
    counts = touching.count(undecided)
    telling = position.opened & ((counts > 0) | (needs != 0))
    near = touching.table[telling.ravel()]
    # The table's NO_CELL picks the appended entry.
    cells = near[np.frombuffer(undecided.tobytes() + b"\0", np.bool_)[near]].tolist()
    ends = counts[telling].cumsum().tolist()
    numbers = zip(
        budget.paced(spots_in(telling)), [0, *ends], ends, needs[telling].tolist(), strict=False
    )
    return {spot: (frozenset(cells[start:end]), need) for spot, start, end, need in numbers}


def clues_within(board: MineBoard, opened: Mask, inside: Mask) -> Clues:
    """Reads what the numbers say of the cells `inside`, if all other mines stay where they are."""
    touching = board.geometry.touching
    cells, mines = frozenset(spots_in(inside)), frozenset(spots_in(inside & board.mines))
    numbers = spots_in(opened & touching.beside(inside))
    under = {number: cells.intersection(touching.table[number].tolist()) for number in numbers}
    return {number: (near, len(near & mines)) for number, near in under.items()}


def cells_under(clues: Iterable[Clue]) -> set[int]:
    return set().union(*(cells for cells, _ in clues))


def numbers_by_cell(clues: Clues, budget: Budget) -> dict[int, list[int]]:
    touching = defaultdict(list)
    for number, (cells, _) in budget.paced(clues.items()):
        for cell in cells:
            touching[cell].append(number)
    return touching


def sharing(cells: Iterable[int], clues: Clues, touching: Touching) -> list[int]:
    """Lists, in reading order, the numbers that touch any of these cells."""
    return sorted({number for cell in cells for number in touching[cell] if number in clues})


def simplify(clues: Clues, safe: set[int], mines: set[int], budget: Budget) -> Clues:
    """Takes decided cells out of the clues, and adds to them all that single numbers then prove."""
    left, touching = dict(clues), None
    waiting: Collection[int] = clues
    while True:
        decided: list[int] = []
        for number in budget.paced(waiting):
            cells, need = left[number]
            if not (safe.isdisjoint(cells) and mines.isdisjoint(cells)):
                need -= len(cells & mines)
                cells = cells - safe - mines
                left[number] = cells, need
            if 0 < need < len(cells):
                continue
            if need and need != len(cells):
                raise Impossible(number)
            (mines if need else safe).update(cells)
            decided += cells
            del left[number]
        if not decided:
            return left
        touching = touching or numbers_by_cell(left, budget)
        waiting = sharing(touching.keys() & decided, left, touching)


def telling_pairs(
    numbers: Iterable[int], clues: Clues, touching: Touching
) -> Iterator[tuple[tuple[int, int], Spots, Spots]]:
    """Compares these numbers with their neighbors. Yields each pair that decides cells, with the
    safe ones and the mines."""
    for number in numbers:
        cells, need = clues[number]
        for other in sharing(cells, clues, touching):
            others, lead = clues[other][0], need - clues[other][1]
            # One needs all the cells that it does not share, to make up its lead over the other.
            if lead >= 0 and len(cells - others) == lead and cells != others:
                yield (number, other), others - cells, cells - others
            elif lead <= 0 and len(others - cells) == -lead and cells != others:
                yield (number, other), cells - others, others - cells


def split(clues: Clues, budget: Budget) -> Iterator[Clues]:
    """Splits the clues into groups that share no cell, each in reading order."""
    touching = numbers_by_cell(clues, budget)
    seen = set()
    for first in budget.paced(sorted(clues)):
        if first in seen:
            continue
        seen.add(first)
        members = [first]
        for index, number in enumerate(members, 1):
            if not index % 1000:
                budget.job.check()
            for cell in clues[number][0]:
                for other in touching.pop(cell, ()):
                    if other not in seen:
                        seen.add(other)
                        members.append(other)
        yield {number: clues[number] for number in sorted(members)}
