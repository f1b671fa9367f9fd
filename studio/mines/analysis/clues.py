"""Numbers as equations over covered cells, and the rules that use one or two of them.

A cell is known here by its spot: its index in a grid of fixed width with a margin, so that
neighbors are always the same offsets away.
"""

from collections.abc import Collection, Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

from studio.common.grid import MAX_SIDE, Cell, Mask, Scalar, Shape, count_around
from studio.mines.analysis.budget import Budget
from studio.mines.board import Position

STRIDE = MAX_SIDE + 3
AROUND = (-STRIDE - 1, -STRIDE, -STRIDE + 1, -1, 1, STRIDE - 1, STRIDE, STRIDE + 1)
# Where the numbers lie that can share a neighbor with a given one.
NEARBY = tuple(r * STRIDE + c for r in range(-2, 3) for c in range(-2, 3) if r or c)

Spots = frozenset[int]
# Undecided cells, and how many mines they hold.
Clue = tuple[Spots, int]
# Clues by the spot of their number.
Clues = dict[int, Clue]


class Impossible(Exception):
    """No layout fits the numbers at and around `spot`."""

    def __init__(self, spot: int) -> None:
        super().__init__(spot)
        self.spot = spot


def spot_of(cell: Cell) -> int:
    return (int(cell[0]) + 1) * STRIDE + int(cell[1]) + 1


def cell_at(spot: int) -> Cell:
    return spot // STRIDE - 1, spot % STRIDE - 1


def cells_at(spots: Iterable[int]) -> tuple[Cell, ...]:
    return tuple(map(cell_at, sorted(spots)))


def distance(spot: int, other: int) -> int:
    """Squared, as it only serves to sort."""
    return (spot // STRIDE - other // STRIDE) ** 2 + (spot % STRIDE - other % STRIDE) ** 2


def by_spot(grid: NDArray[Scalar], margin: int = 0) -> NDArray[Scalar]:
    rows, cols = grid.shape
    padded = np.full((rows + 2, STRIDE), margin, grid.dtype)
    padded[1:-1, 1 : cols + 1] = grid
    return padded.ravel()


def by_cell(flat: NDArray[Scalar], shape: Shape) -> NDArray[Scalar]:
    return flat.reshape(-1, STRIDE)[1:-1, 1 : shape[1] + 1].copy()


def spots_in(mask: Mask) -> list[int]:
    rows, cols = np.nonzero(mask)
    spots: list[int] = (rows * STRIDE + cols + (STRIDE + 1)).tolist()
    return spots


def mask_of(spots: Collection[int], shape: Shape) -> Mask:
    flat = np.zeros((shape[0] + 2) * STRIDE, np.bool_)
    flat[list(spots)] = True
    return by_cell(flat, shape)


def plain_mines(position: Position) -> Mask:
    """The mines that one number proves alone. Most are, and whole arrays find them fastest."""
    covered = position.covered
    return covered & (count_around(position.cells == count_around(covered)) > 0)


def read_clues(position: Position, budget: Budget, mines: Mask | None = None) -> Clues:
    """Every number that still says something, given that `mines` are proven."""
    undecided, needs = position.covered, position.cells
    if mines is not None:
        undecided, needs = undecided & ~mines, needs - count_around(mines)
    telling = ~position.covered & ((count_around(undecided) > 0) | (needs != 0))
    is_undecided = by_spot(undecided).tobytes()
    need_at = dict(zip(spots_in(telling), needs[telling].tolist(), strict=True))
    return {
        spot: (frozenset([spot + step for step in AROUND if is_undecided[spot + step]]), need)
        for spot, need in budget.paced(need_at.items())
    }


def cells_under(clues: Iterable[Clue]) -> set[int]:
    return set().union(*(cells for cells, _ in clues))


def numbers_by_cell(clues: Clues, budget: Budget) -> dict[int, list[int]]:
    touching: dict[int, list[int]] = {}
    for number, (cells, _) in budget.paced(clues.items()):
        for cell in cells:
            if cell in touching:
                touching[cell].append(number)
            else:
                touching[cell] = [number]
    return touching


def simplify(clues: Clues, safe: set[int], mines: set[int], budget: Budget) -> Clues:
    """Takes decided cells out of the clues, and adds to them all that single numbers then prove."""
    left = dict(clues)
    waiting: Collection[int] = clues
    while waiting:
        woken = set()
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
            del left[number]
            if cells:
                woken.update([number + step for step in NEARBY])
        waiting = sorted(left.keys() & woken)
    return left


def compare(first: Clue, second: Clue) -> tuple[Spots, Spots] | None:
    """The safe cells and the mines that follow when `first` needs all the cells it does not share
    with `second` to make up the difference between them."""
    (cells, need), (others, other_need) = first, second
    own = cells - others
    if len(own) == need - other_need and cells != others:
        return others - cells, own
    return None


def split(clues: Clues, budget: Budget) -> Iterator[Clues]:
    """The groups of clues that share no cell, each in reading order."""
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
