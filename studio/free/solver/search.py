"""Drives the kernel on one connected graph: gives it memory and threads, and runs its rounds."""

import ctypes
import threading
import time
from collections.abc import Callable, Sequence
from itertools import accumulate, chain
from typing import NamedTuple

import numpy as np

from studio.base.kernels.layout import LANES, WORD, Layout
from studio.base.parallel import Cores
from studio.free.areas import Graph, Plan
from studio.free.solver.kernel import KERNEL
from studio.free.solver.kernel.state import (
    BLOCKS_PER_TASK,
    NONE,
    RANKS_PER_REGION,
    REMEMBERED,
    SharedState,
    SharedWorker,
    Stage,
)

# A few milliseconds.
_SLICE_WORK = 8_000_000
_NAP_SECONDS = 0.0002
_OFFERS_PER_PATCH = 2
_INTS = ctypes.POINTER(ctypes.c_int32)


class Round(NamedTuple):
    """A look for at most `limit` moves that end in the color `last`, or with None in any."""

    limit: int
    last: int | None
    # How many patches a beam keeps of each cost and color. An exact round has 0.
    width: int
    # For the patches of each color: a multiple of LANES, and no less than the regions.
    room: int


class _Worker:
    """One thread's way into the kernel."""

    def __init__(self, state: ctypes.Structure) -> None:
        self._kernel = KERNEL.load()
        self.own = SharedWorker(state=ctypes.addressof(state))
        regions, words = state.regions, state.words
        self.memory = self.own.allocate(
            {"joined": 2 * words, "patch": 2 * words, "recent": REMEMBERED * (words + 1)}
            | {"lacking": regions + 8, "lacking_at": state.colors + 1, "gone": 2 * state.colors + 2}
            | {"recolored": regions, "layers": regions * (state.radius + 1)}
        )
        ctypes.memset(self.own.recent, 0, REMEMBERED * (words + 1) * WORD // 8)

    def advance(self) -> None:
        own = self.own
        own.pause_at = own.work + _SLICE_WORK
        self._kernel(ctypes.addressof(own))


class Search:
    """The rounds on one graph, for one thread at a time."""

    def __init__(self, graph: Graph, distances: Sequence[int]) -> None:
        """The distances are from a region near the center."""
        self.graph, count = graph, len(graph.colors)
        self._colors = colors = sorted(set(graph.colors))
        self._order = sorted(range(count), key=lambda at: (graph.colors[at], -distances[at]))
        number = {region: index for index, region in enumerate(self._order)}
        links = [[number[other] for other in graph.neighbors[region]] for region in self._order]
        lists = {
            "color_at": accumulate(map(graph.colors.count, colors), initial=0),
            "neighbors": chain.from_iterable(links),
            "neighbors_at": accumulate(map(len, links), initial=0),
        }
        self._arrays = {name: np.fromiter(values, np.int32) for name, values in lists.items()}
        words, each = -(-count // WORD), len(colors)
        self._state = state = SharedState(
            regions=count,
            words=words,
            colors=each,
            radius=max(distances),
            **{name: array.ctypes.data for name, array in self._arrays.items()},
        )
        # The kernel checks no index, so these sizes must be enough.
        self._graph_memory = state.allocate(
            dict.fromkeys(("unclaimed", "unfinished", "offered"), 1)
            | dict.fromkeys(("hubs_at", "kept", "top_rank", "allowance"), each + 1)
            | dict.fromkeys(("hubs", "holders", "rarest"), each * count)
            | dict.fromkeys(("by_distance", "distance"), count * count)
            | {"near": count * words, "of_color": each * words, "cost_at": each * (count + 3)}
            | {"first_offer": each * RANKS_PER_REGION * count}
        )
        self._workers = [_Worker(state)]
        self._workers[0].advance()
        self.radius: int = state.radius

    def _layout(self, room: int) -> Layout:
        state = self._state
        patches = room * state.colors
        offers = _OFFERS_PER_PATCH * patches + 2 * BLOCKS_PER_TASK * LANES
        return SharedState.layout(
            {"rows": 2 * state.words * patches, "parts": 2 * patches}
            | {"table": patches // LANES * state.regions, "next_offer": offers}
            | {"offer_rows": 2 * state.words * offers, "offer_parts": 2 * offers}
        )

    def bytes_for(self, room: int) -> int:
        """Counts the memory that a round takes with room for this many patches of each color."""
        return self._layout(room).size + self._graph_memory.size + self._workers[0].memory.size

    def run(self, terms: Round, cores: Cores, between_slices: Callable[[], None]) -> Plan | None:
        """Runs a round, which `between_slices` can end by raising. Idle cores help."""
        state, layout = self._state, self._layout(terms.room)
        memory = state.lay_out(layout)
        state.stage, state.serial, state.limit = Stage.BEGIN, state.serial + 1, terms.limit
        state.target = NONE if terms.last is None else self._colors.index(terms.last)
        state.width, state.room = terms.width, terms.room
        state.offer_room = layout.sizes["next_offer"]
        del self._workers[1:]
        leader, helpers, ended = self._workers[0], [], threading.Event()
        leader.own.work = leader.own.nodes = 0

        # It holds the round's memory too, in case Ctrl+C comes before it is on the list.
        def assist(_memory: object) -> None:
            with cores:
                self._workers.append(worker := _Worker(state))
                while not ended.is_set() and cores.idle >= 0 and self._work(worker):
                    pass
                del worker.memory

        try:
            with cores:
                while self._work(leader):
                    between_slices()
                    for _ in range(cores.idle):
                        helper = threading.Thread(target=assist, args=[memory], daemon=True)
                        helper.start()
                        helpers.append(helper)
        finally:
            ended.set()
            for helper in helpers:
                helper.join()
        return None if state.found == NONE else self._plan(state.found)

    def _work(self, worker: _Worker) -> bool:
        """Does a slice of the round, and tells whether more remains."""
        worker.advance()
        more = bool(self._state.stage != Stage.OVER)
        if more and worker.own.work < worker.own.pause_at:
            time.sleep(_NAP_SECONDS)
        return more

    def _plan(self, patch: int) -> Plan:
        """Lists the moves that make a patch, its parts first."""
        parts, plan = ctypes.cast(self._state.parts, _INTS), []

        def make(patch: int) -> int:
            first, second = map(int, parts[2 * patch : 2 * patch + 2])
            if first == NONE:
                return self._order[second]
            if second != NONE:
                # With the side patches done first, the moves change place least often.
                make(second)
                return make(first)
            plan.append((region := make(first), self._colors[patch // self._state.room]))
            return region

        make(patch)
        return plan

    def latest(self) -> list[int]:
        """Returns the regions of the patch last kept. Call it during a round."""
        state, patch = self._state, self._state.latest
        row = ctypes.string_at(state.rows + patch * state.words * WORD // 4, state.words * 8)
        held = np.flatnonzero(np.unpackbits(np.frombuffer(row, np.uint8), bitorder="little"))
        return [self._order[at] for at in held]

    @property
    def exhaustive(self) -> bool:
        """Whether the last round cut only what it is safe to cut."""
        return not self._state.dropped

    @property
    def most_kept(self) -> int:
        """The most patches that the last round kept of one color."""
        return int(max(ctypes.cast(self._state.kept, _INTS)[: self._state.colors]))

    @property
    def nodes(self) -> int:
        """The patches that the round has tried."""
        return sum(worker.own.nodes for worker in self._workers)

    @property
    def work(self) -> int:
        """A measure of the time that the round has taken, which is the same on every machine."""
        return sum(worker.own.work for worker in self._workers)
