"""Shares the cores, and one cap on memory, among searches that run at the same time."""

import os
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sized
from contextlib import contextmanager
from itertools import islice, takewhile
from typing import TypeVar

from studio.base.errors import UnmetError
from studio.base.jobs import UNWATCHED, Job

Board = TypeVar("Board")
Answer = TypeVar("Answer")

# One board can take as long as a hundred others; the other threads go on meanwhile.
_AHEAD_PER_THREAD = 128
_NAP_SECONDS = 0.01
DEFAULT_MEMORY_MB = 512
# No search gets all that is free, so a hint asked for during a long proof still finds room.
_LARGEST_SHARE = 0.75


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Cores:
    """Counts the threads that search, each in a `with` block, so that idle cores can help."""

    def __init__(self, count: int) -> None:
        # Below 0, helpers should leave.
        self.idle = count
        self._turn = threading.Lock()

    def __enter__(self) -> None:
        with self._turn:
            self.idle -= 1

    def __exit__(self, *_: object) -> None:
        with self._turn:
            self.idle += 1


# For every search that is given no cores of its own.
SHARED_CORES = Cores(cores())


def cores_for(jobs: int | None) -> Cores:
    return Cores(min(jobs, cores())) if jobs else SHARED_CORES


def solve_each(
    solve: Callable[..., Answer],
    boards: Iterable[Board],
    *,
    jobs: int | None = None,
    job: Job = UNWATCHED,
    time_limit: float | None = None,
    memory_mb: float | None = None,
) -> Generator[Answer | UnmetError, None, None]:
    """Yields each board's result, in order. The time limit is for each, the memory for all.

    Once `job` is stopped, the results end early. Closing the generator stops its threads.
    """
    threads = jobs or cores()
    if isinstance(boards, Sized):
        threads = min(threads, len(boards))
    # A search takes up to about 1 MB whatever its cap.
    threads = max(1, int(min(threads, threads if memory_mb is None else memory_mb)))
    share = None if memory_mb is None else memory_mb / threads
    searches = job.quiet()

    def solve_one(board: Board) -> Answer | UnmetError:
        try:
            return solve(board, job=searches, time_limit=time_limit, memory_mb=share)
        except UnmetError as error:
            return error

    wanted = takewhile(lambda _: not job.stopped, boards)
    if threads == 1:
        yield from map(solve_one, wanted)
        return
    from concurrent.futures import ThreadPoolExecutor

    pool = ThreadPoolExecutor(threads)
    try:
        pending = deque(
            pool.submit(solve_one, b) for b in islice(wanted, _AHEAD_PER_THREAD * threads)
        )
        while pending and not job.stopped:
            if not pending[0].done():
                # Waking for every small board would keep taking the GIL from those who solve them.
                time.sleep(_NAP_SECONDS)
                continue
            result = pending.popleft().result()
            pending.extend(pool.submit(solve_one, board) for board in islice(wanted, 1))
            yield result
    finally:
        searches.stop()
        pool.shutdown(cancel_futures=True)


class MemoryCap:
    """A cap that any thread may reserve from. Nobody waits: a search makes do with its grant."""

    def __init__(self, megabytes: float) -> None:
        # A change applies to the reservations made after it.
        self.megabytes = megabytes
        self._reserved = 0
        self._turn = threading.Lock()

    @property
    def on_offer(self) -> int:
        """The most bytes that a reservation would get now."""
        return int(min(_LARGEST_SHARE * max(self.megabytes * 2**20 - self._reserved, 0), 2**62))

    @contextmanager
    def reserve(self, wanted: float) -> Iterator[int]:
        """Grants at most this many bytes, and perhaps none, until the block ends."""
        with self._turn:
            granted = int(min(wanted, self.on_offer))
            self._reserved += granted
        try:
            yield granted
        finally:
            with self._turn:
                self._reserved -= granted


# For every search that is given no cap of its own. The window keeps it at the user's setting.
SHARED_MEMORY = MemoryCap(DEFAULT_MEMORY_MB)


def memory_cap(megabytes: float | None) -> MemoryCap:
    """A cap of this size for one caller alone, or else the shared one."""
    return SHARED_MEMORY if megabytes is None else MemoryCap(megabytes)
