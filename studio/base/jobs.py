"""How a long function is stopped and reports progress, whoever runs it; what a search reports."""

import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Generic, Self, TypeVar

REPORT_SECONDS = 0.05

Move = TypeVar("Move", covariant=True)


class Stopped(Exception):
    """Raised inside a stopped job that has no partial result to return."""


@dataclass(frozen=True)
class Steps:
    """Progress for jobs that only count."""

    done: int
    total: int


class Job:
    """Long functions take `job: Job = UNWATCHED` and look at it at least every 20 ms."""

    def __init__(
        self, on_progress: Callable[[object], None] | None = None, parent: "Job | None" = None
    ) -> None:
        self._on_progress = on_progress
        self._parent = parent
        self._stopped = False

    def stop(self) -> None:
        """May be called from any thread."""
        self._stopped = True

    @property
    def stopped(self) -> bool:
        return self._stopped or (self._parent is not None and self._parent.stopped)

    @property
    def watched(self) -> bool:
        """Whether anyone reads the reports, which may be costly to make."""
        return self._on_progress is not None

    def check(self) -> None:
        if self.stopped:
            raise Stopped

    def report(self, progress: object) -> None:
        """Takes an immutable value that stands alone: a watcher may see only the latest."""
        if self._on_progress is not None:
            self._on_progress(progress)

    def quiet(self) -> "Job":
        """A job for a step of this one: it stops with it and reports nothing."""
        return Job(parent=self)


class Timed(Job):
    """A step of another job, which also stops when its time is up."""

    def __init__(
        self,
        parent: Job,
        seconds: float | None,
        on_progress: Callable[[object], None] | None = None,
    ) -> None:
        super().__init__(on_progress, parent)
        self._end = None if seconds is None else time.perf_counter() + seconds

    @property
    def stopped(self) -> bool:
        return super().stopped or (self._end is not None and time.perf_counter() >= self._end)


UNWATCHED = Job()


@dataclass(frozen=True)
class Bounded(Generic[Move]):
    """Moves that solve the board, and a proven bound below which no solution exists."""

    moves: tuple[Move, ...]
    lower_bound: int
    nodes: int = 0
    seconds: float = 0.0

    @property
    def optimal(self) -> bool:
        return len(self.moves) == self.lower_bound

    def merged(self, earlier: Self) -> Self:
        """Returns this search's figures, with the better of each bound."""
        return replace(
            self,
            moves=min(earlier.moves, self.moves, key=len),
            lower_bound=max(earlier.lower_bound, self.lower_bound),
        )


Best = TypeVar("Best", bound=Bounded[Any], covariant=True)


@dataclass(frozen=True)
class BestSoFar(Generic[Best]):
    """The report of a search that is still running."""

    best: Best
