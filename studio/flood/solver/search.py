"""Drives the kernel on one board: gives it memory and threads, and runs its rounds in slices."""

import ctypes
import math
from functools import lru_cache
from typing import cast

import numpy as np
from numpy.typing import NDArray

from studio.base.jobs import Job
from studio.base.kernels.layout import LANES, WORD, Layout, SharedState, Sizes
from studio.board.grid import Labels
from studio.flood.board import FloodBoard, Moves
from studio.flood.solver.crew import Crew
from studio.flood.solver.kernel import KERNEL
from studio.flood.solver.kernel.state import (
    COLOR_SLOTS,
    SharedCensus,
    SharedSearch,
    SharedWorker,
    Stage,
)

# For each child that a proof's batch has room for, its stack has room for so many rows and steps.
_ROWS_PER_CHILD, _STEPS_PER_CHILD = 2, 6
# Steps and places on the stack are 32-bit numbers.
MOST_CHILDREN = 2**31 // COLOR_SLOTS
_INTS = ctypes.POINTER(ctypes.c_int32)


# The kernel checks no index, so these layouts must be enough. They are cached, since working them
# out takes a good part of a small board's time.
@lru_cache(maxsize=16)
def _for_board(cells: int, sides: int) -> Layout:
    return SharedSearch.layout(
        dict.fromkeys(("color_of", "members", "neighbors_at", "horizon", "moves"), cells + 1)
        | dict.fromkeys(("first_row", "first_step", "batch_size", "expanded"), cells + 1)
        | dict.fromkeys(("neighbors", "borders"), sides * cells)
        | {"scratch": 4 * cells + COLOR_SLOTS}
        | dict.fromkeys(("board_color", "members_at", "borders_at", "playing"), COLOR_SLOTS + 1)
        | dict.fromkeys(("unclaimed", "unfinished", "children_made", "solved_step"), 1)
    )


@lru_cache(maxsize=16)
def _for_worker(words: int, colors: int) -> Layout:
    return SharedWorker.layout(
        dict.fromkeys(("reached", "ahead", "further", "outlook"), words * WORD)
        | dict.fromkeys(("group_first", "group_last", "group_best", "group_fork", "pending"), LANES)
        | {"finished": colors, "tally": WORD, "unions": words * LANES}
    )


def _for_round(words: int, children: int, sifted: int, own: Sizes) -> Layout:
    return SharedSearch.layout(
        dict.fromkeys(("child_steps", "child_ranks", "order", "spare_order"), children)
        | dict.fromkeys(("codes", "spare_codes"), children + 1)
        | {"table": (sifted // LANES + 1) * words * WORD}
        | own
    )


@lru_cache(maxsize=64)
def _for_beam(words: int, colors: int, depth: int, width: int) -> Layout:
    children = width * colors
    # A wave of children is laid after the states kept, before it is sifted.
    rows = 1 + min(children, width + width // 4 + 2 * LANES)
    own = {"children": children * words, "stack": rows * words, "steps": width * (depth + 2)}
    return _for_round(words, children, rows, own)


@lru_cache(maxsize=32)
def _for_proof(words: int, colors: int, depth: int, room: int) -> Layout:
    # However full the stack is, one state's children fit at each depth.
    children, reserve = max(room, colors), colors * (depth + 2) + 1
    own = {
        "children": children * 2 * words,
        "stack": (_ROWS_PER_CHILD * room + reserve) * words,
        "steps": _STEPS_PER_CHILD * room + reserve,
    }
    return _for_round(words, children, children, own)


class Search(Crew):
    """The rounds on one board, for one thread at a time. Limits and bounds count real moves."""

    slice_work = 3_000_000

    def __init__(self, board: FloodBoard) -> None:
        geometry = board.geometry
        # Kept here, since the state has only their addresses.
        self._cells, self._beside = board.cells, geometry.sides.table
        state = SharedSearch(
            stage=Stage.MAP,
            cells=self._cells.ctypes.data,
            size=geometry.size,
            beside=self._beside.ctypes.data,
            sides=geometry.sides.most,
            start=geometry.spot(board.start),
        )
        self._graph_memory = state.lay_out(_for_board(geometry.size, geometry.sides.most))
        super().__init__(KERNEL, state, SharedWorker)
        self._leader.leads = True
        self.advance()
        self.regions: int = state.regions
        self.colors: int = state.colors
        self._words: int = state.words
        self._lane_memory = self._equip(self._leader)
        self._worker_bytes = self._lane_memory.size
        self._fixed_bytes = self._graph_memory.size + self._worker_bytes

    def _equip(self, worker: SharedState) -> NDArray[np.uint8]:
        return worker.lay_out(_for_worker(self._words, self.colors))

    def _depth(self, limit: int) -> int:
        """Converts a limit to moves that are not free, of which no path has more than regions."""
        return max(-1, min(limit - self.colors, self.regions))

    def _sizes(self, limit: int) -> tuple[int, int, int]:
        return self._words, self.colors, self._depth(limit)

    def beam_bytes(self, limit: int, width: int) -> float:
        layout = _for_beam(*self._sizes(limit), width)
        countable = max(layout.sizes["order"], layout.sizes["steps"]) < 2**31
        return self._fixed_bytes + layout.size if countable else math.inf

    def proof_bytes(self, limit: int, room: int) -> int:
        return self._fixed_bytes + _for_proof(*self._sizes(limit), room).size

    def room_within(self, limit: int, memory: int) -> int:
        """How many children a proof's batches can have, in this many bytes."""
        one, two = (self.proof_bytes(limit, room) for room in (LANES, 2 * LANES))
        return max((memory - one) // (two - one) + 1, 0) * LANES

    def begin_beam(self, limit: int, width: int) -> None:
        """Looks for at most `limit` moves, keeping the `width` best states of each depth."""
        self._begin(limit, width, 0, width * self.colors, _for_beam(*self._sizes(limit), width))

    def begin_proof(self, limit: int, room: int, spared: int = 0) -> None:
        """Decides whether `limit` moves are enough, in batches of at most `room` children.

        With `spared`, all but about that many of each batch may be merged. Such a round is far
        quicker, but can only show that the moves are too few.
        """
        self._begin(limit, 0, spared, room, _for_proof(*self._sizes(limit), room))

    def _begin(self, limit: int, width: int, spared: int, room: int, layout: Layout) -> None:
        state = self._state
        self.close()
        self._round_memory = state.lay_out(layout)
        state.stage, state.limit = Stage.BEGIN, self._depth(limit)
        state.width, state.spared = width, spared
        state.children_room = room
        state.stack_room, state.steps_room = _ROWS_PER_CHILD * room, _STEPS_PER_CHILD * room
        self._leader.over = False

    def count_layout(self, par: int, room: int) -> Layout:
        """Lays out a count with room for this many sets, a power of two, and as many failures."""
        words, colors, depths = self._words, self.colors, par + 2
        blocks = room // LANES + min(depths, room)
        return SharedCensus.layout(
            {"near": self.regions * (self.regions // LANES + 1)}
            | dict.fromkeys(("members", "borders"), colors * words)
            | dict.fromkeys(("ahead", "spread", "fresh"), words)
            | dict.fromkeys(("left", "untried", "playing", "last_block", "failed"), depths)
            | dict.fromkeys(("gains", "tried"), depths * colors)
            | {"path": depths * (2 * words + 1), "sets": room * (words + 1), "slots": 2 * room}
            | {
                "leads_to": room * colors,
                "failures": blocks * self.regions,
                "earlier_block": blocks,
            }
        )

    def best_moves(self, par: int, room: int, job: Job) -> tuple[list[int], Labels] | None:
        """Maps all best solutions, unless the room is too small.

        Returns the colors, and for each set where each color leads. Set 0 is nowhere, 1 is the
        flooded board, and the last is the start.
        """
        state, layout = self._state, self.count_layout(par, room)
        census = SharedCensus(par=par, set_room=room, block_room=layout.sizes["earlier_block"])
        _memory = census.lay_out(layout)
        state.stage, self._leader.census = Stage.COUNT, ctypes.addressof(census)
        job.check()
        while not self.advance():
            job.check()
        if state.stage == Stage.FAILED:
            return None
        table = ctypes.string_at(census.leads_to, 4 * census.count * self.colors)
        colors = ctypes.cast(state.board_color, _INTS)[: self.colors]
        return colors, np.frombuffer(table, np.int32).reshape(census.count, self.colors)

    def _ended_in(self, stage: Stage) -> bool:
        return bool(self._leader.over and self._state.stage == stage)

    @property
    def found(self) -> bool:
        """Whether `moves` is a solution. A merged round never gives one."""
        return self._ended_in(Stage.FOUND) and not self._state.merged

    @property
    def moves(self) -> Moves:
        """The solution if one was found; during a round, the path being tried."""
        return tuple(ctypes.cast(self._state.moves, _INTS)[: self._state.move_count])

    @property
    def refuted(self) -> bool:
        """Whether the round has proven that its limit is too low."""
        return self._ended_in(Stage.FAILED) and not self._state.dropped

    @property
    def cramped(self) -> bool:
        """Whether a depth has not fitted in one batch."""
        return bool(self._state.split)

    @property
    def exhaustive(self) -> bool:
        """Whether a beam has cut only what it is safe to cut."""
        return not self._state.dropped

    @property
    def lower_bound(self) -> int:
        """What this round has proven, once it has had a slice."""
        state = self._state
        depth: int = state.root_bound
        if self.refuted:
            depth = max(depth, state.limit + 1)
        elif self.found and self.exhaustive and not self.cramped:
            # Every shallower depth was searched in full before this one.
            depth = state.move_count - self.colors
        return depth + self.colors

    @property
    def nodes(self) -> int:
        """The states that this round has expanded."""
        return cast(int, self._state.nodes)
