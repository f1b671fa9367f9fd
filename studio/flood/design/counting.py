"""Counts a board's best solutions. resources/manual/difficulty.md gives the method.

The solver's dominance and free moves drop solutions, so this search is cut by the bound alone.
"""

from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from studio.base.errors import UnmetError
from studio.base.jobs import UNWATCHED, Job, Stopped, Timed
from studio.base.parallel import MemoryCap, memory_cap
from studio.base.text import tr, tr_count
from studio.board.grid import Labels, Mask
from studio.flood.board import HOLE, FloodBoard, Moves
from studio.flood.rules import regions_of

# Many flooded sets at once: a row for each region, and in it a bit for each set.
Sets = NDArray[np.uint64]

_WORD = 64
_NOWHERE = -1
# Regions times children in one batch. It keeps a step to milliseconds, and its arrays small.
_BATCH_BITS = 1 << 21
# What Python spends on a set in a dict, besides the set's own bytes.
_ENTRY_BYTES = 140
_ROWS_PER_SUM = 4096


@dataclass(frozen=True, eq=False)
class BestSolutions:
    """All best solutions, as the paths through layers of flooded sets."""

    colors: list[int]
    # For each move, set and color: the set that it leads to in the next layer, or _NOWHERE.
    leads_to: list[Labels]
    # For each layer and set: the ways to finish in par. A last 0 answers for _NOWHERE.
    ways: list[NDArray[Any]]

    @property
    def count(self) -> int:
        return int(self.ways[0][0])

    @property
    def par(self) -> int:
        return len(self.leads_to)

    def solution(self, index: int) -> Moves:
        """Returns the solution at a place, counted from 0 in the order of a dictionary."""
        if not 0 <= index < self.count:
            raise IndexError(index)
        moves, at = [], 0
        for leads_to, ways in zip(self.leads_to, self.ways[1:], strict=True):
            for color, child in zip(self.colors, leads_to[at], strict=True):
                if index < int(ways[child]):
                    moves.append(color)
                    at = child
                    break
                index -= int(ways[child])
        return tuple(moves)

    def index(self, moves: Moves) -> int:
        """The place of one of the best solutions."""
        index = at = 0
        for color, leads_to, ways in zip(moves, self.leads_to, self.ways[1:], strict=True):
            column = self.colors.index(color)
            index += sum(ways[leads_to[at, :column]].tolist())
            at = leads_to[at, column]
        return index


def count_text(count: int) -> str:
    return tr_count("{count} best solution", "{count} best solutions", count, count=f"{count:,}")


def best_solutions(
    board: FloodBoard,
    par: int,
    *,
    job: Job = UNWATCHED,
    time_limit: float | None = None,
    memory_mb: float | None = None,
) -> BestSolutions:
    """Finds all solutions of a proven par. Raises UnmetError if time or memory runs out."""
    board.check_solvable()
    timed = Timed(job, time_limit)
    try:
        with ExitStack() as held:
            graph = _Graph(board, timed)
            layers = list(_layers(graph, par, _claimer(memory_cap(memory_mb), held)))
            return _summed(graph.colors, layers, timed)
    except Stopped:
        job.check()
        raise UnmetError(tr("the time ran out before the best solutions were counted")) from None


def _claimer(memory: MemoryCap, held: ExitStack) -> Callable[[int], None]:
    """Reserves as the search grows, so that a small count leaves the cap to other searches."""
    most, granted = memory.on_offer, 0

    def claim(needed: int) -> None:
        nonlocal granted
        if granted < needed <= most:
            granted += held.enter_context(memory.reserve(min(2 * needed, most) - granted))
        if granted < needed:
            raise UnmetError(tr("the memory ran out before the best solutions were counted"))

    return claim


def _packed(bits: NDArray[Any]) -> Sets:
    """The last axis as words, filled up with zeros."""
    whole = np.zeros((*bits.shape[:-1], -(-bits.shape[-1] // _WORD) * _WORD), np.uint8)
    whole[..., : bits.shape[-1]] = bits
    return np.packbits(whole, axis=-1).view(np.uint64)


def _unpacked(words: Sets) -> NDArray[np.uint8]:
    return np.unpackbits(words.view(np.uint8), axis=-1)


class _Graph:
    """The regions, sorted by color, and what can be asked of many sets of them at once."""

    def __init__(self, board: FloodBoard, job: Job) -> None:
        regions, self.job = regions_of(board), job
        order = [r for r in np.argsort(regions.colors).tolist() if regions.colors[r] != HOLE]
        place = {region: index for index, region in enumerate(order)}
        colors, self._color_starts, self._color_of = np.unique(
            np.array(regions.colors)[order], return_index=True, return_inverse=True
        )
        self.colors: list[int] = colors.tolist()
        self.size = len(order)
        self.start = np.packbits(np.arange(self.size) == place[regions.start]).tobytes()
        near = [[region, *regions.neighbors[region]] for region in order]
        self._near = np.array([place[region] for group in near for region in group])
        self._near_starts = np.cumsum([0, *map(len, near[:-1])])

    def children(self, parents: list[bytes]) -> tuple[Sets, Mask]:
        """Plays each color on each parent. Returns the sets by color, and which of them grew."""
        rows = np.frombuffer(b"".join(parents), np.uint8).reshape(len(parents), -1)
        sets = _packed(np.unpackbits(rows, axis=1, count=self.size).T)
        grown = self._grown(sets)
        children = np.repeat(sets[:, None], len(self.colors), axis=1)
        children[np.arange(self.size), self._color_of] = grown
        gains = _unpacked(self._by_color(grown & ~sets)).ravel() != 0
        return children.reshape(self.size, -1), gains

    def may_finish(self, sets: Sets, wanted: Mask, moves: int) -> Mask:
        """Which of the wanted sets the bound allows so many moves to finish. It plays a color
        that can be ended if there is one, and otherwise all colors for the price of one."""
        left = self._by_color(~sets)
        slack = moves - _unpacked(left).sum(axis=0, dtype=np.int32)
        while True:
            self.job.check()
            alive: Mask = wanted & (slack >= 0)
            unfinished = np.bitwise_or.reduce(left) & np.packbits(alive).view(np.uint64)
            if not unfinished.any():
                return alive
            grown = self._grown(sets)
            ended = left & ~self._by_color(~grown)
            blind = unfinished & ~np.bitwise_or.reduce(ended)
            sets = sets | grown & (ended | blind)[self._color_of]
            left &= ~ended
            slack -= _unpacked(blind)

    def _grown(self, sets: Sets) -> Sets:
        grown: Sets = np.bitwise_or.reduceat(sets[self._near], self._near_starts)
        return grown

    def _by_color(self, sets: Sets) -> Sets:
        present: Sets = np.bitwise_or.reduceat(sets, self._color_starts)
        return present


def _layers(graph: _Graph, par: int, claim: Callable[[int], None]) -> Iterator[Labels]:
    """Searches breadth first, and yields for each move where each color leads from each set."""
    colors, width = len(graph.colors), len(graph.start)
    batch = max(_BATCH_BITS // (graph.size * colors * _WORD), 1) * _WORD
    layer, kept_bytes = [graph.start], 0
    for moves_left in reversed(range(par)):
        # The table, and as much again for its sums.
        kept_bytes += 8 * len(layer) * colors
        claim(kept_bytes)
        leads_to = np.full((len(layer), colors), _NOWHERE, np.int32)
        found: dict[bytes, int] = {}
        for first in range(0, len(layer), batch):
            graph.job.check()
            children, alive = graph.children(layer[first : first + batch])
            # The only move of a whole layer must be right, which spares long corridors the bound.
            if len(layer) > 1 or alive.sum() > 1 or not moves_left:
                alive = graph.may_finish(children, alive, moves_left)
            chosen = np.flatnonzero(alive)
            rows = np.packbits(_unpacked(children)[:, chosen].T.copy(), axis=1)
            keys = rows.view(f"V{width}").ravel().tolist()
            color, parent = np.divmod(chosen, len(alive) // colors)
            leads_to[first + parent, color] = [found.setdefault(key, len(found)) for key in keys]
            claim(kept_bytes + (len(layer) + len(found)) * (width + _ENTRY_BYTES))
        yield leads_to
        layer = list(found)


def _summed(colors: list[int], layers: list[Labels], job: Job) -> BestSolutions:
    """Sums the ways from the flooded board back to the start, and drops the sets on none."""
    tables: list[Labels] = []
    ways: list[NDArray[Any]] = [np.array([1, 0])]
    renumbered = np.array([0, _NOWHERE], np.int32)
    while layers:
        leads_to, later = layers.pop(), ways[-1]
        if int(later.max()) * len(colors) >= 2**63:
            later = later.astype(object)
        sums = np.zeros(len(leads_to), later.dtype)
        for first in range(0, len(leads_to), _ROWS_PER_SUM):
            job.check()
            rows = slice(first, first + _ROWS_PER_SUM)
            leads_to[rows] = renumbered[leads_to[rows]]
            sums[rows] = later[leads_to[rows]].sum(axis=1)
        live = np.flatnonzero(sums)
        renumbered = np.full(len(leads_to) + 1, _NOWHERE, np.int32)
        renumbered[live] = np.arange(len(live))
        tables.append(leads_to[live])
        ways.append(np.append(sums[live], 0))
    return BestSolutions(colors, tables[::-1], ways[::-1])
