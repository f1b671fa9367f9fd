"""Limits counted in work rather than seconds, so that an answer never depends on the machine."""

from collections.abc import Collection, Iterable, Iterator
from itertools import islice
from typing import TypeVar

from studio.base.jobs import UNWATCHED, Job

Item = TypeVar("Item")

_BATCH = 500
# A unit of work is roughly a microsecond, and never keeps more than about 100 bytes.
DEFAULT_WORK = 2_000_000


class TooHard(Exception):
    """The budget ran out."""


class Budget:
    def __init__(self, work: int, job: Job = UNWATCHED, parent: "Budget | None" = None) -> None:
        self.left = work
        self.job = job
        self._parent = parent

    def share(self, work: int) -> "Budget":
        """Makes a budget for one attempt, which draws on this one."""
        return Budget(min(work, self.left), self.job, self)

    def spend(self, work: int) -> None:
        """Pays in advance. Work that cannot be paid for costs nothing, as it is not done."""
        if work > self.left:
            raise TooHard
        self.left -= work
        if self._parent is not None:
            self._parent.spend(work)
        elif self.job is not UNWATCHED:
            self.job.check()

    def paced(self, items: Collection[Item]) -> Iterable[Item]:
        """Passes the items on, and checks the job now and then if there are many."""
        return items if len(items) < _BATCH else self._in_batches(iter(items))

    def _in_batches(self, items: Iterator[Item]) -> Iterator[Item]:
        while batch := list(islice(items, _BATCH)):
            self.job.check()
            yield from batch
