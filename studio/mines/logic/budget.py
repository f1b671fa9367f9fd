"""Limits counted in work rather than seconds, so that an answer never depends on the machine."""

from collections.abc import Callable, Collection, Iterable, Iterator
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
    def __init__(self, work: int, job: Job = UNWATCHED) -> None:
        self.left = work
        self.job = job

    def within(self, work: int, attempt: Callable[..., Item], *arguments: object) -> Item:
        """Makes an attempt, and holds back all but this much work from it."""
        held_back = max(self.left - work, 0)
        self.left -= held_back
        try:
            return attempt(*arguments)
        finally:
            self.left += held_back

    def spend(self, work: int) -> None:
        """Pays in advance. Work that cannot be paid for costs nothing, as it is not done."""
        if work > self.left:
            raise TooHard
        self.left -= work
        if self.job is not UNWATCHED:
            self.job.check()

    def paced(self, items: Collection[Item]) -> Iterable[Item]:
        """Passes the items on, and checks the job now and then if there are many."""
        return items if len(items) < _BATCH else self._in_batches(iter(items))

    def _in_batches(self, items: Iterator[Item]) -> Iterator[Item]:
        while batch := list(islice(items, _BATCH)):
            self.job.check()
            yield from batch
