"""Drives the kernel on one problem: gives it memory, and runs it a slice at a time.

Where the whole board is too wide to sweep, bands of it give solutions and bounds. Those searches
yield after each sweep, and go on with more effort for as long as memory allows.
"""

import ctypes
from collections.abc import Callable, Generator, Iterable, Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from studio.base.kernels.layout import LANES, WORD
from studio.base.parallel import MemoryCap
from studio.board.geometry import NO_CELL
from studio.board.grid import Grid, Labels, Mask, Shape
from studio.mines.clicks.kernel import KERNEL
from studio.mines.clicks.kernel.state import (
    BLOCK,
    CHOICE,
    FREE,
    HEAD,
    RANKS,
    ROOTED,
    WIDEST,
    Shared,
    Stage,
)
from studio.mines.clicks.problem import Problem

# Called after each slice with its work and the plans that it extended. It may raise.
Pause = Callable[[int, int], None]
_SLICE_WORK = 2_000_000
# The effort that the kernel expects of a step, by the frontier's width.
_WIDTHS = np.arange(WIDEST + 1)
_EFFORT = np.minimum(16 * 1.1**_WIDTHS, 2.0**40).astype(np.int64) + _WIDTHS
# The room in a pool for a plan's two children.
_WORDS_PER_PLAN = 2 * (HEAD + 10)
_BYTES_PER_PLAN = 16 * _WORDS_PER_PLAN + 20 + BLOCK // 8
# The trail holds the chords of all plans ever kept. It gets room for this many to a plan.
_LEAST_CHORDS, _BYTES_PER_CHORD = 32, 8
# Places in a pool are 32-bit numbers.
_MOST_PLANS = 2**30 // _WORDS_PER_PLAN
# A sweep gets this much under any cap.
_UNCAPPED_BYTES = 2**18


_FIRST_HEIGHT, _MOST_HEIGHT = 12, 32
_FIRST_BEAM, _WIDER_BEAM = 16, 4
_FIRST_PLANS, _MORE_PLANS = 4096, 8
# Bands for a bound begin this high. Each cut between two loses about a click in three cells.
_FIRST_BOUND_HEIGHT = 10


class Swept(NamedTuple):
    chords: Mask
    cost: int


class Slit(NamedTuple):
    """Parts the `upper` cells from their other neighbors, within the `zone`."""

    upper: Mask
    zone: Mask


@lru_cache(maxsize=4)
def directions(shape: Shape) -> list[Labels]:
    """Lists keys that sweep a board in straight lines: by columns, by rows, and aslant."""
    rows, cols = np.indices(shape, np.int32).reshape(2, -1)
    forward = [cols, rows, rows + cols, rows - cols]
    forward += [rows + 2 * cols, 2 * rows + cols, rows - 2 * cols, 2 * rows - cols]
    return [keys - keys.min() for keys in (*forward, *(-keys for keys in forward))]


def _graph(problem: Problem, slit: Slit | None) -> tuple[Labels, Grid, Labels]:
    """Returns each node's neighbors, kind and hub.

    With a slit, each cell has a twin, which is all that the other side sees of it. A twin is open
    and chords for nothing, so no solution costs more than it did.
    """
    table, kinds, size = problem.geometry.touching.table, problem.kinds(), problem.root
    if slit is None:
        return table, kinds, problem.hub_of
    upper, zone = slit.upper.ravel(), (slit.zone & ~problem.hubs).ravel()
    parted = (table != NO_CELL) & (upper[table] != upper[:, None]) & zone[table] & zone[:, None]
    twins = np.zeros((2, size), np.int8)
    twins[0, parted.any(axis=1) & problem.choices.ravel()] = CHOICE | FREE | ROOTED
    hub_of = np.where(problem.hub_of == size, 2 * size, problem.hub_of)
    return (
        np.vstack([np.where(parted, table + size, table), np.where(parted, table, NO_CELL)]),
        np.hstack([kinds[:, :-1], twins, kinds[:, -1:]]),
        np.pad(hub_of, (0, size), "edge"),
    )


class Search:
    """The sweeps of one problem, for one thread at a time."""

    def __init__(
        self, problem: Problem, memory: MemoryCap, pause: Pause, slit: Slit | None = None
    ) -> None:
        self._kernel = KERNEL.load()
        self._problem, self._memory, self._pause = problem, memory, pause
        around, kinds, hub_of = self._arrays = _graph(problem, slit)
        cells, count = len(hub_of), int(np.count_nonzero(kinds[0] & CHOICE))
        self._chorded = np.empty(cells, np.bool_)
        self._state = state = Shared(
            cells=cells,
            around=around.ctypes.data,
            most_around=around.shape[1],
            kind=kinds.ctypes.data,
            hub_of=hub_of.ctypes.data,
            chorded=self._chorded.ctypes.data,
            effort_of=_EFFORT.ctypes.data,
        )
        # A choice touches itself, the root, and neighbors that may each take two clicks to flag.
        most_touched = 2 + 2 * around.shape[1]
        self._graph_memory = state.allocate(
            dict.fromkeys(("users_at", "marks", "waiting", "gain_bit", "link_bit"), 2 * cells + 1)
            | dict.fromkeys(("touched_at", "tried_for", "part_of", "place"), cells + 1)
            | dict.fromkeys(("choices", "order", "widths", "part_at", "part_effort"), count + 1)
            | dict.fromkeys(("touched", "users"), most_touched * count)
            | dict.fromkeys(("gain_node", "link_node", "near", "with_gain", "with_link"), WORD)
            | {"tally": max(RANKS, count) + 2, "needs": 2 * WORD * (WORD + 1)}
        )
        self._run(Stage.MAP)

    def _run(self, stage: Stage) -> bool:
        state = self._state
        state.stage = stage
        while state.stage < Stage.DONE:
            state.work, state.nodes, state.pause_at = 0, 0, _SLICE_WORK
            self._kernel(ctypes.addressof(state))
            self._pause(state.work, state.nodes)
        return bool(state.stage == Stage.DONE)

    def arrange(self, orders: Iterable[Labels], passes: int) -> int:
        """Sorts by each array of keys, keeps the best order so far, and returns its effort."""
        self._state.passes = passes
        for keys in (order.astype(np.int64) for order in orders):
            self._state.keys, self._state.last_key = keys.ctypes.data, int(keys.max())
            self._run(Stage.LINE_UP)
        return int(self._state.effort)

    def can_grow(self, plans: int) -> bool:
        """Whether a sweep with more plans than the last could do better."""
        too_wide = self._state.stage == Stage.TOO_WIDE
        return not too_wide and self._plans_within(self._memory.on_offer) > plans

    def _plans_within(self, granted: int) -> int:
        each = _BYTES_PER_PLAN + _LEAST_CHORDS * _BYTES_PER_CHORD
        return max(1, min(self._spare(granted) // each, _MOST_PLANS))

    def _spare(self, granted: int) -> int:
        return max(granted - self._graph_memory.size, _UNCAPPED_BYTES)

    def sweep(self, plans: int, *, may_drop: bool = False) -> Swept | None:
        """Keeps at most this many plans at a step, or what fits. None if it ran out of room.

        Unless it may drop plans for lack of room, no other chords cost less.
        """
        state = self._state
        wanted = plans * (_BYTES_PER_PLAN + max(state.count, _LEAST_CHORDS) * _BYTES_PER_CHORD)
        with self._memory.reserve(self._graph_memory.size + wanted) as granted:
            state.most_plans = plans = min(plans, self._plans_within(granted))
            state.may_drop = may_drop
            state.pool_room = _WORDS_PER_PLAN * plans + 8 * WORD
            chords = (self._spare(granted) - plans * _BYTES_PER_PLAN) // _BYTES_PER_CHORD
            state.trail_room = max(1, min(chords, 2**30))
            block = state.allocate(
                dict.fromkeys(("pool", "next_pool"), state.pool_room)
                | dict.fromkeys(("children", "ranked"), 2 * plans)
                | {"plans": plans, "table": (plans // LANES + 1) * BLOCK}
                | {"trail": 2 * state.trail_room}
            )
            done = self._run(Stage.BEGIN)
            del block
        chorded = self._chorded[: self._problem.root].reshape(self._problem.geometry.shape).copy()
        return Swept(chorded, self._problem.plain_cost + state.cost) if done else None


def _band(problem: Problem, axis: int, first: int, end: int) -> Mask:
    """Rows if the axis is 0, and otherwise columns."""
    band = np.zeros_like(problem.choices)
    band.swapaxes(0, axis)[max(first, 0) : end] = True
    return band


def shorter_solutions(
    problem: Problem, chords: Mask, memory: MemoryCap, pause: Pause
) -> Iterator[Swept]:
    """Chooses the chords of one band after another anew, with ever wider bands and beams."""
    best = Swept(chords, problem.cost(chords))
    height, plans, has_room = _FIRST_HEIGHT, _FIRST_BEAM, True
    while has_room:
        has_room = False
        for axis, shift in (0, 0), (1, 0), (0, height // 2), (1, height // 2):
            for first in range(-shift, problem.geometry.shape[axis], height):
                band = _band(problem, axis, first, first + height)
                search = Search(problem.given(best.chords, band), memory, pause)
                search.arrange([directions(band.shape)[axis]], 2 if plans == _FIRST_BEAM else 6)
                swept = search.sweep(plans, may_drop=True)
                # One that is merely as good may open the way for the next band.
                if swept and swept.cost <= best.cost:
                    best = Swept(swept.chords | (best.chords & ~band), swept.cost)
                has_room |= search.can_grow(plans)
                yield best
        height, plans = min(height + 4, _MOST_HEIGHT), plans * _WIDER_BEAM


def lower_bounds(problem: Problem, memory: MemoryCap, pause: Pause) -> Iterator[int]:
    """Adds up the shares of ever fewer bands, and then joins the last two at one end.

    Each number that it yields is a lower bound.
    """
    shape = problem.geometry.shape
    axis, orders, had_room = int(shape[1] < shape[0]), directions(shape), True
    lines, length = sorted(shape)

    def share(first: int, end: int) -> Generator[int, None, int]:
        nonlocal had_room
        band = problem.share(_band(problem, axis, first, end))
        cost = yield from _proven(Search(band, memory, pause), [orders[axis], *orders])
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
        cost = yield from _proven(Search(problem, memory, pause, slit), [keys, keys.max() - keys])
        if cost is None:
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
