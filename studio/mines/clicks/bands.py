"""Where the whole board is too wide to sweep, bands of it give solutions and bounds.

Both functions yield after each sweep, and go on with more effort for as long as memory allows.
"""

from collections.abc import Callable, Generator, Iterator
from itertools import pairwise

import numpy as np

from studio.board.grid import Mask
from studio.mines.clicks.problem import Problem
from studio.mines.clicks.search import DIRECTIONS, Search, Swept

NewSearch = Callable[[Problem], Search]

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
                search = new_search(problem.given(best.chords, band))
                search.arrange([DIRECTIONS[axis]], passes=2 if plans == _FIRST_BEAM else 6)
                swept = search.sweep(plans, may_drop=True)
                # One that is merely as good may open the way for the next band.
                if swept and swept.cost <= best.cost:
                    best = Swept(swept.chords | (best.chords & ~band), swept.cost)
                has_room |= search.can_grow(plans)
                yield best
        height, plans = min(height + 4, _MOST_HEIGHT), plans * _WIDER_BEAM


def lower_bounds(problem: Problem, new_search: NewSearch) -> Iterator[int]:
    """Adds up the shares of ever fewer bands. Each number that it yields is a lower bound."""
    axis = min(0, 1, key=lambda axis: problem.geometry.shape[axis])
    lines, had_room = problem.geometry.shape[axis], True

    def share(first: int, end: int) -> Generator[int, None, int]:
        nonlocal had_room
        search, plans = new_search(problem.share(_band(problem, axis, first, end))), _FIRST_PLANS
        search.arrange([DIRECTIONS[axis]], passes=3)
        while not (swept := search.sweep(plans)) and search.can_grow(plans):
            yield 0
            if plans == _FIRST_PLANS:
                search.arrange(DIRECTIONS, passes=8)
            plans *= _MORE_PLANS
        if swept:
            return swept.cost
        had_room, middle = False, (first + end) // 2
        del search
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
