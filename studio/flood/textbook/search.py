"""IDA* as a sequence of events. Solving a board and watching the search both read it."""

import time
from collections.abc import Iterator
from itertools import pairwise

from studio.common.jobs import UNWATCHED, Job, Timed
from studio.common.solving import REPORT_SECONDS
from studio.flood.board import FloodBoard
from studio.flood.regions import regions_of
from studio.flood.solution import LimitTried, SearchProgress, Solution
from studio.flood.solver.greedy import greedy_moves
from studio.flood.textbook.bounds import ESTIMATES, Bound, CellBits
from studio.flood.textbook.events import Event, Kind, Node

NO_COLOR = -1
# Events times cells: a few milliseconds of search at most.
STRIDE_WORK, DISTANCE_STRIDE_WORK = 50_000, 2_000


class TextbookSearch:
    """IDA* on one board with one bound. It never changes, so threads can share it."""

    def __init__(self, board: FloodBoard, bound: Bound = Bound.COLORS) -> None:
        board.check_solvable()
        self.board = board
        self.bound = bound
        self.bits = CellBits(board)
        self._estimate = ESTIMATES[bound]
        self._next_color = dict(pairwise([NO_COLOR, *self.bits.of_color]))
        start = self.bits.start
        self.root = Node(None, (), start, self._estimate(self.bits, start))
        self.first = Event(Kind.STARTED, 0, self.root.estimate, self.root, NO_COLOR, 1, ())
        work = DISTANCE_STRIDE_WORK if bound is Bound.DISTANCE else STRIDE_WORK
        # How many events pass between two looks at the clock or at a stop request.
        self.stride = max(1, work // board.cells.size)

    def frontier(self, node: Node) -> int:
        if not node.frontier:
            node.frontier = self.bits.frontier(node.flooded)
        return node.frontier

    def child(self, node: Node, color: int) -> Node | None:
        """The position after a move, or None if the move floods nothing."""
        gained = self.frontier(node) & self.bits.of_color[color]
        if not gained:
            return None
        flooded = node.flooded | gained
        return Node(node, (*node.path, color), flooded, self._estimate(self.bits, flooded))

    @staticmethod
    def cuts(node: Node, limit: int) -> bool:
        return len(node.path) + node.estimate > limit

    def events_after(self, event: Event, every: int = 1) -> Iterator[Event]:
        """The rest of the search: the events whose number `every` divides, and the last one."""
        kind, number, limit, node = event.kind, event.number, event.limit, event.node
        color, nodes, failed = event.color, event.nodes, event.failed
        started, tried, skipped, cut, backtracked, raised, solved = Kind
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
            if job.stopped or event.kind is Kind.SOLVED:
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
    greedy = greedy_moves(regions_of(board))
    for event in search.run(search.first, timed):
        moves = event.node.path if event.kind is Kind.SOLVED else greedy
        seconds = time.perf_counter() - began
        best = Solution(moves, event.limit, event.total_nodes, seconds, event.limits)
        job.report(SearchProgress(best, event.node.path))
    return best
