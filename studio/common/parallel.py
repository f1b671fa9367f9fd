"""Many boards, on all cores."""

import os
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Sized
from itertools import islice, takewhile
from typing import TypeVar

from studio.common.errors import UnmetError
from studio.common.jobs import UNWATCHED, Job

Board = TypeVar("Board")
Answer = TypeVar("Answer")

# One board can take as long as a hundred others; the other threads go on meanwhile.
_AHEAD_PER_THREAD = 128
_NAP_SECONDS = 0.01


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
