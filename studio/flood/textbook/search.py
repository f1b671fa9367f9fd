"""IDA* as a sequence of events. Solving, watching and comparing the bounds all read it.

An event holds the whole of the search's state, so the search can go on from any of them.
"""

import math
import time
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import partial
from itertools import pairwise

from studio.base.jobs import UNWATCHED, Job, Timed
from studio.base.solving import REPORT_SECONDS
from studio.flood.board import FloodBoard, Moves
from studio.flood.rules import LimitTried, SearchProgress, Solution, regions_of
from studio.flood.solver import solve
from studio.flood.solver.greedy import estimate
from studio.flood.textbook.bounds import COUNTED_MOVES, Bound, CellBits

# A point in the course of the search: the limit, then a path. Later points compare greater.
Order = tuple[float, ...]
NO_COLOR = -1
# Events times cells: a few milliseconds of search at most.
STRIDE_WORK, SLOW_STRIDE_WORK = 50_000, 2_000
_SLOW = Bound.DISTANCE, Bound.AREAS
# On more cells, one evaluation of a slow bound takes too long to step through its search.
MOST_CELLS_FOR_SLOW = 32 * 32


class EventKind(Enum):
    """What happened at a step of the search."""

    STARTED = auto()
    TRIED = auto()
    SKIPPED = auto()
    CUT = auto()
    BACKTRACKED = auto()
    LIMIT_RAISED = auto()
    SOLVED = auto()


# Not frozen, as that would double the search's time.
@dataclass(slots=True, eq=False)
class Node:
    """A position in the search tree."""

    parent: "Node | None"
    path: Moves
    flooded: int
    estimate: int
    # Filled in by `TextbookSearch.child` on demand, as most nodes are cut before they need it.
    frontier: int = 0


@dataclass(slots=True, eq=False)
class Event:
    """One step of the search."""

    kind: EventKind
    # Counts the events from 0.
    number: int
    limit: int
    # Where the search stands afterward.
    node: Node
    # The color tried, skipped or taken back; otherwise -1.
    color: int
    # Nodes visited under this limit, the root and those cut included.
    nodes: int
    failed: tuple[LimitTried, ...]

    @property
    def order(self) -> Order:
        """The event's place in the search. Unlike `number`, it is known before it is reached."""
        here = self.limit, *self.node.path
        match self.kind:
            case EventKind.SKIPPED | EventKind.BACKTRACKED:
                return *here, self.color, math.inf
            case EventKind.CUT | EventKind.SOLVED:
                return *here, -1
            case _:
                return here

    @property
    def limits(self) -> tuple[LimitTried, ...]:
        found = self.kind is EventKind.SOLVED or None
        return *self.failed, LimitTried(self.limit, self.nodes, found)

    @property
    def total_nodes(self) -> int:
        return self.nodes + sum(tried.nodes for tried in self.failed)


class TextbookSearch:
    """IDA* on one board with one bound. It never changes, so threads can share it."""

    def __init__(self, board: FloodBoard, bound: Bound = Bound.COLORS) -> None:
        board.check_solvable()
        self.board = board
        self.bound = bound
        self.bits = CellBits(board)
        self.counted_moves = partial(COUNTED_MOVES[bound], self.bits)
        self._next_color = dict(pairwise([NO_COLOR, *self.bits.of_color]))
        start = self.bits.start
        self.root = Node(None, (), start, len(self.counted_moves(start)))
        self.first = Event(EventKind.STARTED, 0, self.root.estimate, self.root, NO_COLOR, 1, ())
        work = SLOW_STRIDE_WORK if bound in _SLOW else STRIDE_WORK
        # How many events pass between two looks at the clock or at a stop request.
        self.stride = max(1, work // board.cells.size)

    def child(self, node: Node, color: int) -> Node | None:
        """The position after a move, or None if the move floods nothing."""
        node.frontier = node.frontier or self.bits.frontier(node.flooded)
        gained = node.frontier & self.bits.of_color[color]
        if not gained:
            return None
        flooded = node.flooded | gained
        return Node(node, (*node.path, color), flooded, len(self.counted_moves(flooded)))

    @staticmethod
    def cuts(node: Node, limit: int) -> bool:
        return len(node.path) + node.estimate > limit

    def events_after(self, event: Event, every: int = 1) -> Iterator[Event]:
        """The rest of the search: the events whose number `every` divides, and the last one."""
        kind, number, limit, node = event.kind, event.number, event.limit, event.node
        color, nodes, failed = event.color, event.nodes, event.failed
        started, tried, skipped, cut, backtracked, raised, solved = EventKind
        while kind is not solved:
            arrived = kind is tried or kind is raised or kind is started
            following = self._next_color.get(NO_COLOR if arrived else color)
            if arrived and self.cuts(node, limit):
                kind, color = cut, NO_COLOR
            elif arrived and node.flooded == self.bits.solid:
                kind, color = solved, NO_COLOR
            elif kind is not cut and following is not None:
                color = following
                if child := self.child(node, color):
                    kind, node, nodes = tried, child, nodes + 1
                else:
                    kind = skipped
            elif node.parent:
                kind, color, node = backtracked, node.path[-1], node.parent
            else:
                failed = (*failed, LimitTried(limit, nodes, False))
                kind, color, limit, nodes = raised, NO_COLOR, limit + 1, 1
            number += 1
            if not number % every or kind is solved:
                yield Event(kind, number, limit, node, color, nodes, failed)

    def run(self, start: Event, job: Job) -> Iterator[Event]:
        """Searches on until solved or stopped. Yields an event now and then, and the last one."""
        event, reported = start, time.perf_counter()
        for event in self.events_after(start, self.stride):
            if job.stopped or event.kind is EventKind.SOLVED:
                break
            if time.perf_counter() - reported >= REPORT_SECONDS:
                yield event
                reported = time.perf_counter()
        yield event


def solve_textbook(
    board: FloodBoard,
    *,
    job: Job = UNWATCHED,
    time_limit: float | None = None,
    bound: Bound = Bound.COLORS,
) -> Solution:
    """Finds par; or, stopped or out of time, a greedy solution and the limit that was reached."""
    began, timed = time.perf_counter(), Timed(job, time_limit)
    search = TextbookSearch(board, bound)
    greedy, _ = estimate(regions_of(board))
    for event in search.run(search.first, timed):
        moves = event.node.path if event.kind is EventKind.SOLVED else greedy
        seconds = time.perf_counter() - began
        least = event.limit if bound.admissible else 0
        best = Solution(moves, least, event.total_nodes, seconds, event.limits)
        job.report(SearchProgress(best, event.node.path))
    return best


@dataclass(frozen=True)
class Comparison:
    # How far each bound's search has come.
    reached: Mapping[Bound, Event] = field(default_factory=dict)
    fast: Solution | None = None

    def including(self, bound: Bound, event: Event) -> "Comparison":
        if bound in self.reached and self.reached[bound].number >= event.number:
            return self
        return replace(self, reached={**self.reached, bound: event})

    @property
    def par(self) -> int | None:
        """The fewest moves, once the fast search has proven them."""
        return len(self.fast.moves) if self.fast and self.fast.optimal else None

    @property
    def finished(self) -> bool:
        solved = all(event.kind is EventKind.SOLVED for event in self.reached.values())
        return solved and self.par is not None


def bounds_for(board: FloodBoard) -> list[Bound]:
    small = board.cells.size <= MOST_CELLS_FOR_SLOW
    return [bound for bound in Bound if small or bound not in _SLOW]


def compare(
    board: FloodBoard, so_far: Comparison, seconds: float, job: Job = UNWATCHED
) -> Comparison:
    """Gives each unfinished search this many more seconds, and reports as the counts grow."""
    for bound in reversed(bounds_for(board)):
        search = TextbookSearch(board, bound)
        for event in search.run(so_far.reached.get(bound, search.first), Timed(job, seconds)):
            job.report(so_far := so_far.including(bound, event))
    if so_far.par is None:
        # The fast search cannot be resumed, so it gets its earlier time again.
        spent = so_far.fast.seconds if so_far.fast else 0
        fast = solve(board, job=job.quiet(), time_limit=spent + seconds)
        if fast.optimal or so_far.fast is None or fast.nodes > so_far.fast.nodes:
            so_far = replace(so_far, fast=fast)
    return so_far
