"""Moving back and forth in a search of any length, in bounded memory.

Only some events are kept. The search runs again from the nearest to reach those between.
"""

import math
import time
from bisect import bisect_left
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import chain, islice

from studio.base.jobs import UNWATCHED, Job
from studio.flood.textbook.search import REPORT_SECONDS, Event, EventKind, TextbookSearch

MOST_MARKS = 1024
MOST_NEARBY = 250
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


@dataclass(frozen=True)
class Place:
    """The step on show, with the steps around it."""

    trail: Trail
    event: Event
    # An unbroken run of events that holds `event`, so that single steps need no search.
    nearby: tuple[Event, ...]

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
        following = (
            later for later in search.events_after(event) if later.kind != EventKind.SKIPPED
        )
        event = next(following, event)
        if event.kind is not EventKind.TRIED:
            return to_step(event.number)
    end = event.limit, *event.node.path, math.inf
    return lambda later: later.order >= end


def travel(trail: Trail, goal: Goal, job: Job = UNWATCHED) -> Place:
    """Goes to the first event that meets the goal, or the last of all, unless it is stopped."""
    search, reported = trail.search, time.perf_counter()
    radius = min(4 * search.stride, MOST_NEARBY)
    behind = deque([trail.mark_before(goal)], maxlen=2)
    for event in search.events_after(behind[-1], search.stride):
        trail = trail.passing(event)
        if goal(event) or event.kind is EventKind.SOLVED:
            break
        if job.stopped:
            return Place(trail, event, (event,))
        behind.append(event)
        if time.perf_counter() - reported >= REPORT_SECONDS:
            reported = time.perf_counter()
            job.report(Place(trail, event, (event,)))

    events = chain([behind[0]], search.events_after(behind[0]))
    passed: deque[Event] = deque(maxlen=radius)
    for event in events:
        passed.append(event)
        if goal(event):
            break
    nearby = (*passed, *islice(events, radius))
    for later in search.events_after(trail.farthest, search.stride):
        if job.stopped or trail.farthest.number > event.number + STRIDES_AHEAD * search.stride:
            break
        trail = trail.passing(later)
    return Place(trail.passing(nearby[-1]), event, nearby)
