"""How many nodes each bound visits on one board, beside the fast search."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from studio.common.jobs import UNWATCHED, Job, Timed
from studio.flood.board import FloodBoard
from studio.flood.solution import Solution
from studio.flood.solver import solve
from studio.flood.textbook.bounds import Bound
from studio.flood.textbook.events import Event, Kind
from studio.flood.textbook.search import TextbookSearch

# On more cells, one evaluation of the distance bound takes too long to step through its search.
MOST_CELLS_FOR_DISTANCE = 32 * 32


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
    def finished(self) -> bool:
        solved = all(event.kind is Kind.SOLVED for event in self.reached.values())
        return solved and self.fast is not None and self.fast.optimal


def bounds_for(board: FloodBoard) -> list[Bound]:
    small = board.cells.size <= MOST_CELLS_FOR_DISTANCE
    return [bound for bound in Bound if small or bound is not Bound.DISTANCE]


def compare(
    board: FloodBoard, so_far: Comparison, seconds: float, job: Job = UNWATCHED
) -> Comparison:
    """Gives each unfinished search this many more seconds, and reports as the counts grow."""
    for bound in reversed(bounds_for(board)):
        search = TextbookSearch(board, bound)
        for event in search.run(so_far.reached.get(bound, search.first), Timed(job, seconds)):
            job.report(so_far := so_far.including(bound, event))
    if so_far.fast is None or not so_far.fast.optimal:
        # The fast search cannot be resumed, so it gets its earlier time again.
        spent = so_far.fast.seconds if so_far.fast else 0
        fast = solve(board, job=job.quiet(), time_limit=spent + seconds)
        if fast.optimal or so_far.fast is None or fast.nodes > so_far.fast.nodes:
            so_far = replace(so_far, fast=fast)
    return so_far
