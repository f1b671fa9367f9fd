"""What a search of one board has found so far, and whether it may go on."""

import math
import time

from studio.common.jobs import Job, Stopped
from studio.common.solving import REPORT_SECONDS
from studio.flood.board import FloodBoard, Moves
from studio.flood.regions import regions_of
from studio.flood.solution import LimitTried, SearchProgress, Solution
from studio.flood.solver.greedy import estimate
from studio.flood.solver.search import Search

# Whoever shows a report plays its moves on the board, so a larger board is reported less often.
_CELLS_PER_REPORT = 4096
# Painting takes time from the threads that search, so reports slow down once a search is long.
_LONG_SECONDS, _SLOWER = 0.5, 3


class Ledger:
    def __init__(self, board: FloodBoard, job: Job, time_limit: float | None) -> None:
        self.began = self._next_report = time.perf_counter()
        self.deadline = math.inf if time_limit is None else self.began + time_limit
        self._board, self._job = board, job
        self.best: Moves | None = None
        self.lower = self.nodes = 0
        self.limits: list[LimitTried] = []

    def offer(self, moves: Moves) -> None:
        if self.best is None or len(moves) < len(self.best):
            self.best = moves

    def estimate(self) -> None:
        moves, bound = estimate(regions_of(self._board))
        self.offer(moves)
        self.lower = max(self.lower, bound)

    def solution(self) -> Solution:
        if self.best is None or (self.best and not self.lower):
            self.estimate()
        assert self.best is not None
        seconds = time.perf_counter() - self.began
        return Solution(self.best, self.lower, self.nodes, seconds, tuple(self.limits))

    def check(self, search: Search | None = None) -> None:
        """Reports if it is time to, and raises Stopped if the search must end."""
        now = time.perf_counter()
        if now >= self._next_report and self._job.watched:
            size, age = self._board.cells.size / _CELLS_PER_REPORT, now - self.began
            self._next_report = now + REPORT_SECONDS * max(
                size, _SLOWER if age > _LONG_SECONDS else 1
            )
            self._job.report(SearchProgress(self.solution(), search.moves if search else ()))
        if self._job.stopped or now >= self.deadline:
            raise Stopped
