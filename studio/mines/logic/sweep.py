"""Counts the layouts of one group of clues exactly.

Cells that touch the same numbers form a box. The sweep decides box after box, and merges the
partial layouts that leave the same needs. Two packings into big integers make that quick:

- A state holds each clue's remaining need in five bits, the top one a guard against borrowing.
- A polynomial holds the number of layouts with k mines in its k-th field of `width` bits, so
  placing a mine is a shift and joining two halves is a product.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from itertools import combinations
from math import comb
from operator import or_

import numpy as np
from numpy.typing import NDArray

from studio.mines.logic.budget import Budget, TooHard
from studio.mines.logic.clues import Clue, Spots

Floats = NDArray[np.float64]
Layer = dict[int, int]

_FIELD, _GUARD = 5, 16
_WORD = 32
# Counts must fit a float.
_WIDEST = 992
_MOST_CLUES = 1500
# A wide layer is never alone, so a sweep that could not afford this many gives up early.
_LAYERS_AHEAD = 30
# A box is no larger than the cells that one number touches, whose need must stay under the guard.
_CHOICES = [[comb(size, mines) for mines in range(size + 1)] for size in range(_GUARD)]
_CACHED_GROUPS, _CACHED_WORK = 2000, 3000

# Each clue that is under way multiplies the states by about this much.
_GROWTH = 1.7
_FEW_CLUES = 5
_MOST_STARTS = 24


@dataclass(frozen=True)
class Tally:
    """The layouts of one group, as polynomials that count from `fewest` mines."""

    boxes: list[list[int]]
    ways: int
    # For each box, the mines in it summed over the layouts.
    mined: list[int]
    width: int
    fewest: int
    # With marked cells, each mine among them moves a layout this many fields further.
    period: int
    work: int

    @cached_property
    def size(self) -> int:
        return sum(map(len, self.boxes))

    @cached_property
    def totals(self) -> int:
        """A bit for each number of mines that the group can hold."""
        field = (1 << self.width) - 1
        shifts = enumerate(range(0, self.ways.bit_length(), self.width), self.fewest)
        return sum(1 << mines for mines, shift in shifts if self.ways >> shift & field)

    @cached_property
    def table(self) -> Floats:
        """By mine count: the layouts, then for each box those with a mine in a given cell of it."""
        fields = -(-self.ways.bit_length() // self.width)
        fields += -fields % (self.period or 1)
        length = fields * self.width // 8
        packed = b"".join([row.to_bytes(length, "little") for row in (self.ways, *self.mined)])
        words = np.frombuffer(packed, "<u4").reshape(-1, self.width // _WORD)
        table: Floats = words @ 2.0 ** np.arange(0, self.width, _WORD)
        table = table.reshape(-1, fields)
        table /= np.array([1, *map(len, self.boxes)])[:, None]
        return table

    def decided(self, totals: int | None = None) -> tuple[list[int], list[int]]:
        """Finds the cells safe in every layout of these totals, and those mined in all."""
        kept = -1
        if totals is not None:
            field = (1 << self.width) - 1
            counts = range(self.fewest, totals.bit_length())
            kept = sum(field << (k - self.fewest) * self.width for k in counts if totals >> k & 1)
        safe: list[int] = []
        mines: list[int] = []
        for box, mined in zip(self.boxes, self.mined, strict=True):
            if not mined & kept:
                safe += box
            elif not (len(box) * self.ways - mined) & kept:
                mines += box
        return safe, mines


class Sweep:
    """The states that can be reached after each box. Marked cells need not touch any clue."""

    def __init__(self, group: Sequence[Clue], budget: Budget, marked: Spots = frozenset()) -> None:
        if len(group) > _MOST_CLUES:
            raise TooHard
        budget.spend(10 + 8 * len(group))
        self._budget = budget
        self.boxes, self._units = _boxes_in_order(group, marked, budget)
        self._goal = _GUARD * ((1 << _FIELD * len(group)) // ((1 << _FIELD) - 1))
        self._start = self._goal + sum(need << _FIELD * i for i, (_, need) in enumerate(group))
        self._state_work = 1 + len(group) // 150
        self._layers = self._reach()

    @property
    def possible(self) -> bool:
        return self._goal in self._layers[-1]

    def _reach(self) -> list[set[int]]:
        guards, budget = self._goal, self._budget
        # `room - state` keeps its guards while no clue needs more mines than it has cells left.
        room = 2 * guards + sum(map(int.__mul__, map(len, self.boxes), self._units))
        layers = [{self._start}]
        for box, unit in zip(self.boxes, self._units, strict=True):
            if _LAYERS_AHEAD * len(layers[-1]) > budget.left:
                raise TooHard
            room -= len(box) * unit
            takes = [mines * unit for mines in range(len(box) + 1)]
            budget.spend(1 + len(layers[-1]) * len(takes) * self._state_work // 3)
            layers.append(
                {
                    after
                    for state in budget.paced(layers[-1])
                    for taken in takes
                    if (after := state - taken) & (room - after) & guards == guards
                }
            )
        return layers

    def layouts(self, bits: dict[int, int]) -> list[int]:
        """Lists every layout, as the sum of the bits of its mines."""
        ahead = {self._goal: [0]}
        for index in reversed(range(len(self.boxes))):
            box, layer = [bits[cell] for cell in self.boxes[index]], dict[int, list[int]]()
            for after, endings in ahead.items():
                for count in range(len(box) + 1):
                    if (state := after + count * self._units[index]) in self._layers[index]:
                        picks = list(map(sum, combinations(box, count)))
                        self._budget.spend(1 + len(picks) * len(endings) // 10)
                        layer.setdefault(state, []).extend([p | e for p in picks for e in endings])
            ahead = layer
        return ahead[self._start]

    def count(self) -> int:
        return self._completions([0] * len(self.boxes), 0)[0][0][self._start]

    def polynomials(self, shifts: list[int], trim: int) -> tuple[int, list[int], int]:
        """Counts the layouts and each box's mines, and returns the empty low bits left off too.

        A mine in box i moves a layout `shifts[i]` bits. With `trim`, the width of a field, the
        empty fields are cut at every step, which pays in large groups.
        """
        budget = self._budget
        ahead, cut_ahead = self._completions(shifts, trim)
        behind, cut_behind = {self._start: 1}, 0
        mined = []
        for index, (box, unit) in enumerate(zip(self.boxes, self._units, strict=True)):
            live, reached, total = ahead[index + 1], dict[int, int](), 0
            lengths = (64 + max(behind.values()).bit_length()) * max(live.values()).bit_length()
            budget.spend(2 + len(live) * (1 + lengths // 600_000))
            for mines, choices in enumerate(_CHOICES[len(box)]):
                taken, shift, joined = mines * unit, mines * shifts[index], 0
                for state, ways in budget.paced(behind.items()):
                    if (after := state - taken) in live:
                        reached[after] = reached.get(after, 0) + (ways * choices << shift)
                        if mines:
                            joined += ways * live[after]
                if joined:
                    total += joined * mines * choices << shift
            if trim:
                total = total << cut_behind + cut_ahead[index + 1] >> cut_ahead[0]
                cut_behind += _trim(reached, trim)
            mined.append(total)
            behind = reached
        return ahead[0][self._start], mined, cut_ahead[0]

    def _completions(self, shifts: list[int], trim: int) -> tuple[list[Layer], list[int]]:
        """Counts the ways to finish from each state that has any, and each layer's cut bits."""
        budget = self._budget
        ahead, cuts = [{self._goal: 1}], [0]
        for index in reversed(range(len(self.boxes))):
            reachable, later, layer = self._layers[index], ahead[-1], dict[int, int]()
            budget.spend(1 + len(later) * (1 + max(later.values()).bit_length() // 800))
            for mines, choices in enumerate(_CHOICES[len(self.boxes[index])]):
                taken, shift = mines * self._units[index], mines * shifts[index]
                for after, ways in budget.paced(later.items()):
                    if (state := after + taken) in reachable:
                        layer[state] = layer.get(state, 0) + (ways * choices << shift)
            cuts.append(cuts[-1] + _trim(layer, trim) if trim else 0)
            ahead.append(layer)
        return ahead[::-1], cuts[::-1]


def _trim(layer: Layer, width: int) -> int:
    cut = _empty_bits(reduce(or_, layer.values()), width)
    if cut:
        for state in layer:
            layer[state] >>= cut
    return cut


def _empty_bits(polynomial: int, width: int) -> int:
    return ((polynomial & -polynomial).bit_length() - 1) // width * width


def _boxes_in_order(
    group: Sequence[Clue], marked: Spots, budget: Budget
) -> tuple[list[list[int]], list[int]]:
    """Lists the boxes, and for each what one mine in it takes from a state."""
    touched: dict[int, tuple[int, ...]] = dict.fromkeys(marked, ())
    for index, (cells, _) in enumerate(group):
        for cell in cells:
            touched[cell] = (*touched.get(cell, ()), index)
    boxes: dict[tuple[tuple[int, ...], bool], list[int]] = {}
    for cell in sorted(touched):
        boxes.setdefault((touched[cell], cell in marked), []).append(cell)
    links = [0] * len(group)
    for members, _ in boxes:
        bits = sum([1 << index for index in members])
        for index in members:
            links[index] |= bits
    rank = {clue: place for place, clue in enumerate(_finishing_order(links, budget))}
    keys = sorted(boxes, key=lambda key: sorted([rank[clue] for clue in key[0]]) or [len(group)])
    units = [sum([1 << _FIELD * index for index in members]) for members, _ in keys]
    return [boxes[key] for key in keys], units


_cache: dict[tuple[tuple[Clue, ...], Spots], Tally] = {}


def tally(group: tuple[Clue, ...], budget: Budget, marked: Spots = frozenset()) -> Tally | None:
    """Counts the group's layouts, or returns None if it has none."""
    if (known := _cache.get((group, marked))) is not None and known.work <= budget.left:
        # Charged in full, so that what was asked before cannot change an answer.
        budget.spend(known.work)
        return known
    before = budget.left
    sweep = Sweep(group, budget, marked)
    if not sweep.possible:
        return None
    cells = sum(map(len, sweep.boxes))
    large = cells > 60
    # A box's sum can reach the layouts times its cells.
    bits = (sweep.count().bit_length() if large else cells) + 4
    width = bits + -bits % _WORD
    if width > _WIDEST:
        raise TooHard
    period = 1 + min(cells, len(marked) + sum(need for _, need in group)) if marked else 0
    shifts = [width * (1 + period * (box[0] in marked)) for box in sweep.boxes]
    ways, mined, cut = sweep.polynomials(shifts, width if large and not marked else 0)
    if not marked and (empty := _empty_bits(ways, width)):
        ways, mined, cut = ways >> empty, [row >> empty for row in mined], cut + empty
    result = Tally(sweep.boxes, ways, mined, width, cut // width, period, before - budget.left)
    if result.work <= _CACHED_WORK:
        if len(_cache) >= _CACHED_GROUPS:
            forget()
        _cache[group, marked] = result
    return result


def forget() -> None:
    _cache.clear()


def _finishing_order(links: list[int], budget: Budget) -> Sequence[int]:
    """Orders the clues, since the cost grows exponentially with those begun but not finished.

    `links[i]` has a bit for each clue that shares a cell with clue i, and for i itself.
    """
    size = len(links)
    if size <= _FEW_CLUES:
        return range(size)
    budget.spend(2 * size)
    best = _greedy(links, min(range(size), key=lambda clue: links[clue].bit_count()))
    cost = _cost(links, best)
    # Look for a better order only for as long as that is cheap beside the sweep itself.
    for attempt in range(_MOST_STARTS):
        if cost < 40 * size * (attempt + 1):
            break
        budget.spend(8 * size)
        order = _greedy(links, attempt * 7919 % size if attempt else best[-1])
        cost, best = min((cost, best), (_cost(links, order), order))
    return best


def _greedy(links: list[int], first: int) -> list[int]:
    """Always finishes the clue that begins the fewest others; the oldest wins a tie."""
    order: list[int] = []
    under_way = [first]
    untouched = (1 << len(links)) - 1 - (1 << first)
    while under_way:
        counts = [(links[clue] & untouched).bit_count() for clue in under_way]
        order.append(under_way.pop(counts.index(min(counts))))
        begun = links[order[-1]] & untouched
        if not begun and not under_way:
            begun = untouched & -untouched
        untouched ^= begun
        while begun:
            under_way.append(begun.bit_length() - 1)
            begun ^= 1 << under_way[-1]
    return order


def _cost(links: list[int], order: list[int]) -> float:
    begun, cost = 0, 0.0
    for finished, clue in enumerate(order):
        begun |= links[clue]
        cost += _GROWTH ** min(begun.bit_count() - finished, 500)
    return cost
