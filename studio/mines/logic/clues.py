"""Numbers as equations over covered cells, and what one or two of them prove.

Cells and numbers are known by their spots, as in `Geometry`.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress

from studio.board.grid import Mask, spots_in
from studio.mines.board import MineBoard, Position
from studio.mines.logic.budget import Budget, TooHard

Spots = frozenset[int]
# Undecided cells, and how many mines they hold.
Clue = tuple[Spots, int]
# Clues by the spot of their number.
Clues = dict[int, Clue]
# For each undecided cell, spots that include all the numbers that it touches.
Touching = Mapping[int, Sequence[int]] | Sequence[Sequence[int]]

# Looking at so few again is quicker than finding those that changed.
_FEW_CLUES = 30


class Impossible(Exception):
    """No layout fits the numbers at and around `spot`."""

    def __init__(self, spot: int) -> None:
        super().__init__(spot)
        self.spot = spot


class ClueReader:
    """Reads a position's numbers. Most prove mines alone, which whole arrays find fastest."""

    def __init__(self, position: Position) -> None:
        self._covered, self._touching = position.covered, position.geometry.touching
        # How many of a number's covered neighbors are safe.
        self._spare = self._touching.count(self._covered) - position.cells
        # The numbers that need all their cells, and those cells.
        self.full: Mask = self._spare == 0
        self.plain_mines = self._covered & self._touching.beside(self.full)

    def read(self, numbers: Mask, mines: Mask, budget: Budget) -> Clues:
        """Reads these numbers, given that `mines` are proven."""
        spots, clues = numbers.ravel().nonzero()[0], {}
        near = self._touching.table.take(spots, 0).tolist()
        spares = self._spare.take(spots).tolist()
        # The table's NO_CELL picks the appended entry.
        undecided = (self._covered ^ mines).tobytes() + b"\0"
        for spot, others, spare in zip(budget.paced(spots.tolist()), near, spares, strict=True):
            cells = [cell for cell in others if undecided[cell]]
            clues[spot] = frozenset(cells), len(cells) - spare
        return clues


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
        if len(left) < _FEW_CLUES:
            waiting = sorted(left)
            continue
        touching = touching or numbers_by_cell(left, budget)
        waiting = sharing(touching.keys() & decided, left, touching)


def telling_pairs(
    numbers: Iterable[int], clues: Clues, touching: Touching
) -> Iterator[tuple[tuple[int, int], Spots, Spots]]:
    """Compares these numbers with their neighbors. Yields each pair that decides cells, with the
    safe ones and the mines."""
    # Each pair is compared once.
    waiting = dict(clues)
    for number in numbers:
        cells, need = waiting.pop(number)
        for other in sharing(cells, waiting, touching):
            others, its_need = waiting[other]
            shared = len(cells & others)
            # One needs all the cells that it does not share, to make up its lead over the other.
            if len(cells) - shared == need - its_need and cells != others:
                yield (number, other), others - cells, cells - others
            elif len(others) - shared == its_need - need and cells != others:
                yield (number, other), cells - others, others - cells


def compare_pairs(clues: Clues, safe: set[int], mines: set[int], budget: Budget) -> Clues:
    """Adds all that pairs of numbers prove to the decided cells, and returns the clues left."""
    changed, touching = clues, numbers_by_cell(clues, budget)
    with suppress(TooHard):
        while changed:
            for pair, more_safe, more_mines in telling_pairs(
                budget.paced(changed), clues, touching
            ):
                if not (safe.isdisjoint(more_mines) and mines.isdisjoint(more_safe)):
                    raise Impossible(pair[0])
                safe |= more_safe
                mines |= more_mines
            before, clues = clues, simplify(clues, safe, mines, budget)
            changed = {number: clue for number, clue in clues.items() if clue is not before[number]}
            budget.spend(len(clues) // 2 + 4 * len(changed))
    return clues


def split(clues: Clues, budget: Budget) -> Iterable[Clues]:
    """Splits the clues into groups that share no cell, each in reading order."""
    # A union-find, in which each number points to a later one of its group.
    later: dict[int, int] = {}
    first_at: dict[int, int] = {}
    numbers = sorted(clues)
    for number in budget.paced(numbers):
        for cell in clues[number][0]:
            other = first_at.setdefault(cell, number)
            while other != number:
                later[other], other = number, later.get(other, number)
    for number in reversed(numbers):
        later[number] = later.get(later.get(number, number), number)
    groups: dict[int, Clues] = defaultdict(dict)
    for number in numbers:
        groups[later[number]][number] = clues[number]
    return groups.values()
