"""Where the whole board is too wide to sweep, bands of it give solutions and bounds.

Both functions yield after each sweep, and go on with more effort for as long as memory allows.
"""

from collections.abc import Callable, Generator, Iterator
from itertools import pairwise

import numpy as np

from studio.board.grid import Labels, Mask, Shape
from studio.mines.clicks.problem import Problem
from studio.mines.clicks.search import Search, Slit, Swept, directions

NewSearch = Callable[[Problem, Slit | None], Search]

_FIRST_HEIGHT, _MOST_HEIGHT = 12, 32
_FIRST_BEAM, _WIDER_BEAM = 16, 4
_FIRST_PLANS, _MORE_PLANS = 4096, 8
# Bands for a bound begin this high. Each cut between two loses about a click in three cells.
_FIRST_BOUND_HEIGHT = 10


def _band(problem: Problem, axis: int, first: int, end: int) -> Mask:
    """Rows if the axis is 0, and otherwise columns."""
    band = np.zeros_like(problem.choices)
    band.swapaxes(0, axis)[max(first, 0) : end] = True
    return band


def shorter_solutions(problem: Problem, chords: Mask, new_search: NewSearch) -> Iterator[Swept]:
    """Chooses the chords of one band after another anew, with ever wider bands and beams."""
    best = Swept(chords, problem.cost(chords))
    height, plans, has_room = _FIRST_HEIGHT, _FIRST_BEAM, True
    while has_room:
        has_room = False
        for axis, shift in (0, 0), (1, 0), (0, height // 2), (1, height // 2):
            for first in range(-shift, problem.geometry.shape[axis], height):
                band = _band(problem, axis, first, first + height)
                search = new_search(problem.given(best.chords, band), None)
                search.arrange(
                    [directions(band.shape)[axis]], passes=2 if plans == _FIRST_BEAM else 6
                )
                swept = search.sweep(plans, may_drop=True)
                # One that is merely as good may open the way for the next band.
                if swept and swept.cost <= best.cost:
                    best = Swept(swept.chords | (best.chords & ~band), swept.cost)
                has_room |= search.can_grow(plans)
                yield best
        height, plans = min(height + 4, _MOST_HEIGHT), plans * _WIDER_BEAM


def lower_bounds(problem: Problem, new_search: NewSearch) -> Iterator[int]:
    """Adds up the shares of ever fewer bands, and then joins the last two at one end.

    Each number that it yields is a lower bound.
    """
    shape = problem.geometry.shape
    axis, orders, had_room = int(shape[1] < shape[0]), directions(shape), True
    lines, length = sorted(shape)

    def share(first: int, end: int) -> Generator[int, None, int]:
        nonlocal had_room
        band = problem.share(_band(problem, axis, first, end))
        cost = yield from _proven(new_search(band, None), [orders[axis], *orders])
        if cost is not None:
            return cost
        had_room, middle = False, (first + end) // 2
        if middle == first:
            return 0
        return (yield from share(first, middle)) + (yield from share(middle, end))

    bands = max(2, -(-lines // _FIRST_BOUND_HEIGHT))
    while bands > 1 and had_room:
        total = 0
        for first, end in pairwise(lines * cut // bands for cut in range(bands + 1)):
            total += yield from share(first, end)
            yield total
        bands = bands * 4 // 5
    line = (lines + 1) // 2
    for tip in range(length - line, 0, -2) if had_room else ():
        slit = Slit(_band(problem, axis, 0, line), _band(problem, 1 - axis, 0, tip))
        keys = _around_slit(shape, axis, line, tip)
        if (
            cost := (yield from _proven(new_search(problem, slit), [keys, keys.max() - keys]))
        ) is None:
            return
        yield cost


def _proven(search: Search, orders: list[Labels]) -> Generator[int, None, int | None]:
    """Sweeps with ever more room, and returns the fewest clicks, or None if memory runs out."""
    plans = _FIRST_PLANS
    search.arrange(orders[:1], passes=3)
    while not (swept := search.sweep(plans)) and search.can_grow(plans):
        yield 0
        if plans == _FIRST_PLANS:
            search.arrange(orders, passes=8)
        plans *= _MORE_PLANS
    return swept.cost if swept else None


def _around_slit(shape: Shape, axis: int, line: int, tip: int) -> Labels:
    """Makes keys that go up one side of a slit, round its tip and back, for cells and twins."""
    places = np.indices(shape).reshape(2, -1) + 0.5
    aside, along = places[axis] - line, places[1 - axis] - tip
    way = np.where(along < 0, np.pi / 2 - along / line, np.arctan2(abs(aside), along))
    keys = np.rint(2 * line * way * np.sign(aside)).astype(np.int32)
    both: Labels = np.concatenate([keys, -keys]) + abs(keys).max()
    return both
