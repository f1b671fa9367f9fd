"""Counts the layouts of one group of clues exactly.

Cells that touch the same numbers form a box. The sweep decides box after box, and merges the
partial layouts that leave the same needs. Two packings into big integers make that quick:

- A state holds each clue's remaining need in five bits, the top one a guard against borrowing.
- A polynomial holds the number of layouts with k mines in its k-th field of `width` bits, so
  placing a mine is a shift and joining two halves is a product.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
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
_POWERS = 2.0 ** np.arange(0, _WIDEST, _WORD)
_MOST_CLUES = 1500
# A wide layer is never alone, so a sweep that could not afford this many gives up early.
_LAYERS_AHEAD = 30
# Polynomials cost a unit of work for each so many bits that are added, or multiplied. That comes
# to nothing for short ones.
_ADDED_BITS, _MULTIPLIED_BITS, _SHORT = 800, 600_000, 740
# A group of more cells is first counted plainly, to size its fields and drop the dead ends.
_FEW_CELLS = 60
# For each number of mines in a box: their layouts, and those with a mine in a given cell. A box is
# no larger than the cells that one number touches, whose need must stay under the guard.
_CHOICES = [
    [(comb(size, mines), mines and comb(size - 1, mines - 1)) for mines in range(size + 1)]
    for size in range(_GUARD)
]
_CACHED_GROUPS, _CACHED_WORK = 2000, 3000

# About how many states there are while so many clues are under way.
_STATES = [1.7 ** min(clues, 500) for clues in range(_MOST_CLUES + 1)]
_FEW_CLUES = 5
_MOST_STARTS = 24


@dataclass(slots=True)
class Tally:
    """The layouts of one group, as polynomials that count from `fewest` mines."""

    clues: tuple[Clue, ...]
    boxes: list[list[int]]
    size: int
    ways: int
    # For each box, the layouts with a mine in a given cell of it.
    mined: list[int]
    width: int
    fewest: int
    # With marked cells, each mine among them moves a layout this many fields further.
    period: int
    work: int
    _table: Floats | None = None

    @property
    def cells(self) -> list[int]:
        return [cell for box in self.boxes for cell in box]

    @property
    def steady(self) -> bool:
        """Whether the group always holds as many mines."""
        return not self.ways >> self.width

    def totals(self) -> int:
        """Sets a bit for each number of mines that the group can hold."""
        field, totals, bit, ways = (1 << self.width) - 1, 0, 1 << self.fewest, self.ways
        while ways:
            totals |= bit if ways & field else 0
            bit, ways = 2 * bit, ways >> self.width
        return totals

    @property
    def table(self) -> Floats:
        """By mine count: the layouts, and then each row of `mined`."""
        if self._table is None:
            fields = -(-self.ways.bit_length() // self.width)
            fields += -fields % (self.period or 1)
            length, words = fields * self.width // 8, self.width // _WORD
            packed = b"".join([row.to_bytes(length, "little") for row in (self.ways, *self.mined)])
            digits = np.frombuffer(packed, "<u4").reshape(-1, words)
            self._table = digits.dot(_POWERS[:words]).reshape(-1, fields)
        return self._table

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
            elif not (mined ^ self.ways) & kept:
                mines += box
        return safe, mines


class Sweep:
    """Goes through a group's boxes, there and back. Marked cells need not touch any clue.

    A mine in box i moves a layout `shifts[i]` bits. With `trim`, the width of a field, the empty
    fields are cut at every step, which pays in large groups.
    """

    def __init__(self, group: Sequence[Clue], budget: Budget, marked: Spots = frozenset()) -> None:
        if len(group) > _MOST_CLUES:
            raise TooHard
        budget.spend(10 + 8 * len(group))
        self._budget, self._state_work = budget, 1 + len(group) // 150
        # What a mine in each cell takes from the fields of its clues.
        takes: dict[int, tuple[int, ...]] = dict.fromkeys(marked, ())
        unit, ones, needs, room = 1, 0, 0, 0
        for cells, need in _in_finishing_order(group, budget):
            for cell in cells:
                takes[cell] = takes[cell] + (unit,) if cell in takes else (unit,)
            ones += unit
            needs += need * unit
            room += len(cells) * unit
            unit <<= _FIELD
        boxes: dict[tuple[tuple[int, ...], bool], list[int]] = {}
        for cell in sorted(takes):
            boxes.setdefault((takes[cell], cell in marked), []).append(cell)
        keys = sorted(boxes, key=lambda key: key[0] or (unit,))
        self.boxes, self.size = [boxes[key] for key in keys], len(takes)
        self._units = [sum(key[0]) for key in keys]
        self._goal = _GUARD * ones
        # `room - state` keeps its guards while no clue needs more mines than it has cells left.
        self._start, self._room = self._goal + needs, 2 * self._goal + room
        # Before each box: the ways to reach each state, and the bits that were cut from them.
        self._layers: list[Layer] = []
        self._cuts: list[int] = []

    def possible(self) -> bool:
        return bool(self.forward([0] * len(self.boxes)))

    def count(self) -> int:
        if not self.possible():
            return 0
        self.back([0] * len(self.boxes))
        return self._layers[0][self._start]

    def forward(self, shifts: list[int], trim: int = 0) -> int:
        """Finds the states. If it shifts, it counts the ways to each, and returns the layouts.

        After `back`, it keeps to the states that lead on to a layout.
        """
        guards, room, budget, known = self._goal, self._room, self._budget, self._layers
        layer, cut, live = {self._start: 1}, 0, None
        self._layers = []
        for box, unit, shift in zip(self.boxes, self._units, shifts, strict=True):
            options = _CHOICES[len(box)]
            if known:
                live = known[len(self._layers) + 1]
                cut += _trim(layer, trim)
                self._cuts.append(cut)
                budget.spend(len(layer) * max(layer.values()).bit_length() // _ADDED_BITS)
            elif _LAYERS_AHEAD * len(layer) > budget.left:
                raise TooHard
            else:
                budget.spend(1 + len(layer) * len(options) * self._state_work // 3)
            self._layers.append(layer)
            room -= len(box) * unit
            before, layer = layer, {}
            for state, ways in budget.paced(before.items()):
                for choices, _ in options:
                    if state in live if live else state & (room - state) & guards == guards:
                        layer[state] = layer.get(state, 0) + ways * choices if shift else 1
                    state -= unit
                    ways <<= shift
        self._layers.append(layer)
        return layer.get(guards, 0) << cut

    def back(self, shifts: list[int], trim: int = 0, short: bool = False) -> list[int]:
        """Counts the ways from each state to the end, and returns `Tally.mined` if it shifts."""
        budget, later, cut, mined = self._budget, {self._goal: 1}, 0, []
        for index in reversed(range(len(self.boxes))):
            behind, unit, shift = self._layers[index], self._units[index], shifts[index]
            options, total = _CHOICES[len(self.boxes[index])], 0
            layer: Layer = {}
            for state, ways in budget.paced(later.items()):
                for choices, with_cell in options:
                    if state in behind:
                        layer[state] = layer.get(state, 0) + ways * choices
                        if with_cell and shift:
                            total += ways * with_cell * behind[state]
                    state += unit
                    ways <<= shift
            work = 3 + 2 * len(later) if shift else 1 + len(later)
            if not short:
                bits = max(later.values()).bit_length()
                others = 64 + max([behind[state] for state in layer]).bit_length() if shift else 0
                work += len(later) * (bits // _ADDED_BITS + bits * others // _MULTIPLIED_BITS)
            budget.spend(work)
            if trim:
                total <<= cut + self._cuts[index]
                cut += _trim(layer, trim)
            mined.append(total)
            self._layers[index] = later = layer
        return mined[::-1]

    def layouts(self, bits: dict[int, int]) -> list[int]:
        """Lists every layout, as the sum of the bits of its mines."""
        self.possible()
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


def _trim(layer: Layer, width: int) -> int:
    cut = width and _empty_bits(reduce(or_, layer.values()), width)
    if cut:
        for state in layer:
            layer[state] >>= cut
    return cut


def _empty_bits(polynomial: int, width: int) -> int:
    return ((polynomial & -polynomial).bit_length() - 1) // width * width


_cache: dict[tuple[tuple[Clue, ...], Spots], Tally] = {}


def tally(group: tuple[Clue, ...], budget: Budget, marked: Spots = frozenset()) -> Tally | None:
    """Counts the group's layouts, or returns None if it has none."""
    if (known := _cache.get((group, marked))) and known.work <= budget.left:
        # Charged in full, so that what was asked before cannot change an answer.
        budget.spend(known.work)
        return known
    before = budget.left
    sweep = Sweep(group, budget, marked)
    large = sweep.size > _FEW_CELLS
    bits = sweep.count().bit_length() if large else sweep.size
    if large and not bits:
        return None
    # The work depends on the width, and the look-ahead was fitted with these bits to spare.
    width = -(-(bits + 4) // _WORD) * _WORD
    if width > _WIDEST:
        raise TooHard
    period = 1 + min(sweep.size, len(marked) + sum(need for _, need in group)) if marked else 0
    shifts = [width * (1 + period) if box[0] in marked else width for box in sweep.boxes]
    trim, left = width if large and not marked else 0, budget.left
    if not (ways := sweep.forward(shifts, trim)):
        return None
    if large:
        # That only kept the layers within the budget. The way back pays for them.
        budget.left = left
    mined = sweep.back(shifts, trim, ways.bit_length() < _SHORT)
    cut = 0 if marked else _empty_bits(ways, width)
    ways, mined, work = ways >> cut, [row >> cut for row in mined], before - budget.left
    result = Tally(group, sweep.boxes, sweep.size, ways, mined, width, cut // width, period, work)
    if result.work <= _CACHED_WORK:
        if len(_cache) >= _CACHED_GROUPS:
            forget()
        _cache[group, marked] = result
    return result


def forget() -> None:
    _cache.clear()


def _in_finishing_order(group: Sequence[Clue], budget: Budget) -> Sequence[Clue]:
    """Orders the clues, since the cost grows exponentially with those begun but not finished."""
    size = len(group)
    if size <= _FEW_CLUES:
        return group
    budget.spend(2 * size)
    # A bit for each clue that touches a cell, and for each that shares a cell with a clue.
    touched: dict[int, int] = {}
    for index, (cells, _) in enumerate(group):
        for cell in cells:
            touched[cell] = touched.get(cell, 0) | 1 << index
    links = [0] * size
    for index, (cells, _) in enumerate(group):
        for cell in cells:
            links[index] |= touched[cell]
    cost, best = _greedy(links, links.index(min(links, key=int.bit_count)))
    # Look for a better order only for as long as that is cheap beside the sweep itself.
    for attempt in range(_MOST_STARTS):
        if cost < 40 * size * (attempt + 1):
            break
        budget.spend(8 * size)
        first = attempt * 7919 % size if attempt else best[-1]
        cost, best = min((cost, best), _greedy(links, first))
    return [group[index] for index in best]


def _greedy(links: list[int], first: int) -> tuple[float, list[int]]:
    """Returns a cost and its order, which always finishes the clue that begins the fewest others.

    The oldest wins a tie.
    """
    cost, order, under_way = 0.0, [], [first]
    untouched = (1 << len(links)) - 1 - (1 << first)
    while under_way:
        fewest = len(links)
        for clue in under_way:
            if (count := (links[clue] & untouched).bit_count()) < fewest:
                fewest, finished = count, clue
        cost += _STATES[len(under_way) + fewest]
        under_way.remove(finished)
        order.append(finished)
        begun = links[finished] & untouched
        if not begun and not under_way:
            begun = untouched & -untouched
        untouched ^= begun
        while begun:
            under_way.append(begun.bit_length() - 1)
            begun ^= 1 << under_way[-1]
    return cost, order
