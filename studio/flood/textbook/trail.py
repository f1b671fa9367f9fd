"""Moving back and forth in a search of any length, in bounded memory.

Only some events are kept. The search runs again from the nearest to reach those between.
"""

import math
import time
from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice

from studio.base.jobs import UNWATCHED, Job
from studio.base.solving import REPORT_SECONDS
from studio.flood.textbook.search import Event, EventKind, Node, TextbookSearch

MOST_MARKS = 1024
# How many events before the one on show are kept, and so how much of the tree can be seen.
STRIDES_BEHIND, MOST_BEHIND = 60, 30_000
# Far enough that a small search is known to its end before the first step is taken.
STRIDES_AHEAD = 30

# False for every event before some point, and true from there on.
Goal = Callable[[Event], bool]


@dataclass(frozen=True)
class Trail:
    """Bookmarks from which any step of a search can be reached again."""

    search: TextbookSearch
    # The first event, and others at least `spacing` apart.
    marks: tuple[Event, ...]
    spacing: int
    farthest: Event

    @classmethod
    def begin(cls, search: TextbookSearch) -> "Trail":
        return cls(search, (search.first,), search.stride, search.first)

    @property
    def finished(self) -> bool:
        return self.farthest.kind is EventKind.SOLVED

    @property
    def known_steps(self) -> int:
        """How many steps the search is known to have. An unfinished one has at least one more."""
        return self.farthest.number + (not self.finished)

    def passing(self, event: Event) -> "Trail":
        if event.number <= self.farthest.number:
            return self
        marks, spacing = self.marks, self.spacing
        if event.number >= marks[-1].number + spacing:
            marks = (*marks, event)
        if len(marks) > MOST_MARKS:
            marks, spacing = marks[::2], 2 * spacing
        return replace(self, marks=marks, spacing=spacing, farthest=event)

    def mark_before(self, goal: Goal) -> Event:
        return self.marks[max(bisect_left(self.marks, True, key=goal) - 1, 0)]


@dataclass(slots=True, eq=False)
class Branch:
    """A node's place in the drawn tree, where each leaf has a column of its own."""

    node: Node
    limit: int
    parent: "Branch | None"
    # The number of the event that came to it, or -1 if that is before those kept.
    born: int
    # The columns of its first and last leaf.
    first: int
    last: int


def lay_out(events: Sequence[Event]) -> list[Branch]:
    """Lists the nodes that a run of events visits, in order, after those that lead to the first."""
    arrivals = EventKind.STARTED, EventKind.TRIED, EventKind.LIMIT_RAISED
    visits = [(event.node, event.limit, event.number) for event in events if event.kind in arrivals]
    above = events[0].node.parent if events[0].kind in arrivals else events[0].node
    while above:
        visits.insert(0, (above, events[0].limit, -1))
        above = above.parent
    branches: list[Branch] = []
    path: list[Branch] = []
    column = 0
    for node, limit, born in visits:
        depth = len(node.path)
        # Only a first child stands in the column of the node before it.
        column += depth < len(path)
        path[depth:] = [Branch(node, limit, path[depth - 1] if depth else None, born, column, 0)]
        branches.append(path[-1])
        for branch in path:
            branch.last = column
    return branches


@dataclass(frozen=True)
class Place:
    """The step on show, with the steps around it."""

    trail: Trail
    event: Event
    # An unbroken run of events that holds `event`, so that single steps need no search.
    nearby: list[Event]
    # The tree that they grow.
    branches: list[Branch]

    @classmethod
    def reach(cls, trail: Trail, since: Event, goal: Goal, ahead: int = 0) -> "Place":
        """Searches on to the goal and so many events past it, and keeps them all."""
        events, nearby = chain([since], trail.search.events_after(since)), []
        for event in events:
            nearby.append(event)
            if goal(event):
                break
        nearby += islice(events, ahead)
        return cls(trail.passing(nearby[-1]), event, nearby, lay_out(nearby))

    def at(self, number: int) -> "Place | None":
        offset = number - self.nearby[0].number
        return replace(self, event=self.nearby[offset]) if 0 <= offset < len(self.nearby) else None


def to_step(number: int) -> Goal:
    return lambda event: event.number >= number


def to_node(limit: int, path: tuple[int, ...] = ()) -> Goal:
    return lambda event: event.order >= (limit, *path)


def to_end(event: Event) -> bool:
    return event.kind is EventKind.SOLVED


def over_branch(search: TextbookSearch, event: Event) -> Goal:
    """Aims at where the color just tried, or else the next to be tried, is taken back."""
    if event.kind not in (EventKind.TRIED, EventKind.CUT):
        following = search.events_after(event)
        event = next((later for later in following if later.kind != EventKind.SKIPPED), event)
        if event.kind is not EventKind.TRIED:
            return to_step(event.number)
    end = event.limit, *event.node.path, math.inf
    return lambda later: later.order >= end


def travel(trail: Trail, goal: Goal, job: Job = UNWATCHED) -> Place:
    """Goes to the first event that meets the goal, or the last of all, unless it is stopped."""
    search, reported = trail.search, time.perf_counter()
    before = event = trail.mark_before(goal)
    for event in search.events_after(before, search.stride):
        trail = trail.passing(event)
        if goal(event) or event.kind is EventKind.SOLVED:
            break
        if job.stopped:
            goal = to_step(event.number)
            break
        if time.perf_counter() - reported >= REPORT_SECONDS:
            job.report(Place.reach(trail, before, to_step(event.number)))
            reported = time.perf_counter()
        before = event

    for later in search.events_after(trail.farthest, search.stride):
        if job.stopped or trail.farthest.number > event.number + STRIDES_AHEAD * search.stride:
            break
        trail = trail.passing(later)
    behind = min(STRIDES_BEHIND * search.stride, MOST_BEHIND)
    oldest = before.number - behind
    since = trail.mark_before(to_step(oldest))
    if oldest > 0:
        since = next(search.events_after(since, oldest))
    return Place.reach(trail, since, goal, behind // 8)
