"""How a long function reports progress and is stopped, whoever runs it."""

import time
from collections.abc import Callable
from dataclasses import dataclass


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
