"""Many boards, on all cores."""

import os
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor

from studio.common.errors import UnmetError
from studio.common.jobs import UNWATCHED, Job
from studio.flood.board import FloodBoard
from studio.flood.solution import Solution
from studio.flood.solver.anytime import solve


def solve_all(
    boards: Iterable[FloodBoard],
    *,
    jobs: int | None = None,
    job: Job = UNWATCHED,
    time_limit: float | None = None,
    memory_mb: float = 512,
) -> Iterator[Solution | UnmetError]:
    """Each board's result, in order. Once `job` is stopped, it ends early."""
    threads = jobs or os.cpu_count() or 1
    searches = job.quiet()

    def solve_one(board: FloodBoard) -> Solution | UnmetError:
        try:
            return solve(board, job=searches, time_limit=time_limit, memory_mb=memory_mb / threads)
        except UnmetError as error:
            return error

    pool = ThreadPoolExecutor(threads)
    pending: deque[Future[Solution | UnmetError]] = deque()
    try:
        for board in boards:
            pending.append(pool.submit(solve_one, board))
            if len(pending) > 16 * threads:
                yield pending.popleft().result()
            if job.stopped:
                return
        while pending and not job.stopped:
            yield pending.popleft().result()
    finally:
        searches.stop()
        pool.shutdown(cancel_futures=True)
