"""Drives the kernel on one connected graph: gives it memory and threads, and runs its rounds."""

import ctypes
from collections.abc import Sequence
from itertools import accumulate, chain

import numpy as np
from numpy.typing import NDArray

from studio.base.kernels.layout import LANES, WORD, Layout, SharedState
from studio.flood.solver.crew import Crew
from studio.free.areas import Graph, Plan
from studio.free.solver.kernel import KERNEL
from studio.free.solver.kernel.state import (
    BLOCKS_PER_TASK,
    NONE,
    RANKS_PER_REGION,
    SharedSearch,
    SharedWorker,
    Stage,
)

_OFFERS_PER_PATCH = 2
_INTS = ctypes.POINTER(ctypes.c_int32)


class Search(Crew):
    """The rounds on one graph, for one thread at a time."""

    slice_work = 8_000_000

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
        state = SharedSearch(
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
            | {"hubs": each * count}
            | dict.fromkeys(("by_distance", "distance"), count * count)
            | {"near": count * words, "of_color": each * words, "cost_at": each * (count + 3)}
            | {"first_offer": each * RANKS_PER_REGION * count}
        )
        super().__init__(KERNEL, state, SharedWorker)
        self._lane_memory = self._equip(self._leader)
        self._worker_bytes = self._lane_memory.size
        self.advance()
        self.radius: int = state.radius

    def _equip(self, worker: SharedState) -> NDArray[np.uint8]:
        regions, words, colors = self._state.regions, self._state.words, self._state.colors
        return worker.allocate(
            {"joined": 2 * words, "patch": 2 * words}
            | {"lacking": regions + 8, "lacking_at": colors + 1, "gone": 2 * colors + 2}
            | {"recolored": regions, "layers": regions * (self._state.radius + 1)}
        )

    def _layout(self, room: int) -> Layout:
        state = self._state
        patches = room * state.colors
        offers = _OFFERS_PER_PATCH * patches + 2 * BLOCKS_PER_TASK * LANES
        return SharedSearch.layout(
            {"rows": 2 * state.words * patches, "parts": 2 * patches}
            | {"table": patches // LANES * state.regions, "next_offer": offers}
            | {"offer_rows": 2 * state.words * offers, "offer_parts": 2 * offers}
        )

    def bytes_for(self, room: int) -> int:
        """Counts the memory that a round takes with room for this many patches of each color."""
        return self._layout(room).size + self._graph_memory.size + self._worker_bytes

    def begin(self, limit: int, last: int | None, width: int, room: int) -> None:
        """Looks for at most `limit` moves that end in the color `last`, or with None in any.

        A beam keeps `width` patches of each cost and color; an exact round has 0. The `room` for
        the patches of each color is a multiple of LANES, and no less than the regions.
        """
        state, layout = self._state, self._layout(room)
        self._round_memory = state.lay_out(layout)
        state.stage, state.limit = Stage.BEGIN, limit
        state.target = NONE if last is None else self._colors.index(last)
        state.width, state.room, state.offer_room = width, room, layout.sizes["next_offer"]
        del self._workers[1:]
        self._leader.work = self._leader.nodes = 0

    def plan(self) -> Plan | None:
        """Lists the moves that a round has found, parts first. Call it before `close`."""
        if self._state.found == NONE:
            return None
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

        make(self._state.found)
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
        return sum(worker.nodes for worker in self._workers)
