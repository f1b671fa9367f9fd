"""What the solvers of both kinds share: the terms of a search, its findings and its reports."""

import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeVar

from studio.base.errors import UnmetError
from studio.base.jobs import UNWATCHED, Job, Timed
from studio.base.kernels.loader import Kernel
from studio.base.parallel import SHARED_CORES, Cores, memory_cap
from studio.base.solving import REPORT_SECONDS
from studio.base.text import tr
from studio.flood.board import FloodBoard, Moves
from studio.flood.rules import LimitTried, SearchProgress, Solution

AnyBoard = TypeVar("AnyBoard", bound=FloodBoard)

# Whoever shows a report plays its moves on the board, so a larger board is reported less often.
_CELLS_PER_REPORT = 4096
# Painting takes time from the threads that search, so reports slow down once a search is long.
_LONG_SECONDS, _SLOWER = 0.5, 3


@dataclass
class Attempt(ABC, Generic[AnyBoard]):
    """Finds a solution at once, then better ones and higher bounds until the two meet."""

    kernel: ClassVar[Kernel]
    # With no time limit, a board that is too large to prove gets this long.
    large_seconds: ClassVar[float]

    board: AnyBoard
    # It gets SearchProgress.
    job: Job = UNWATCHED
    # With `math.inf`, it does not give up on a large board.
    time_limit: float | None = None
    memory_mb: float | None = None
    cores: Cores = SHARED_CORES
    # The best solution so far, which is dropped unless it wins; and a bound that must be proven.
    known: Moves | None = None
    at_least: int = 0
    # It ends once it can tell whether so many moves will do.
    enough: int | None = None

    def __post_init__(self) -> None:
        # Before the clock starts, since it is no part of the search.
        self.kernel.load()
        self._began = self._next_report = time.perf_counter()
        self._large = not self.can_prove(self.board)
        gives_up = self._large and self.time_limit is None
        self._timed = Timed(self.job, self.large_seconds if gives_up else self.time_limit)
        self._memory, self._nodes = memory_cap(self.memory_mb), 0
        self._limits: dict[int, LimitTried] = {}

    @staticmethod
    @abstractmethod
    def can_prove(board: AnyBoard) -> bool:
        """Tells whether `solve` with no time limit goes on until par is proven."""

    @classmethod
    def solve(cls, board: AnyBoard, **terms: Any) -> Solution:
        """Finds the shortest solution; or, stopped or out of time, the best so far and a bound."""
        attempt = cls(board, **terms)
        attempt._run()
        return attempt._solution()

    @classmethod
    def solve_within(cls, board: AnyBoard, most: int, *, job: Job = UNWATCHED) -> Moves | None:
        """Finds a solution of at most this many moves, or None if there is provably none."""
        attempt = cls(board, job, enough=most)
        attempt._run()
        if attempt.at_least <= most and len(moves := attempt._take_stock()) <= most:
            return moves
        if attempt.at_least > most:
            return None
        job.check()
        raise UnmetError(tr("the board has too many areas for an exact search"))

    @abstractmethod
    def _run(self) -> None: ...

    @abstractmethod
    def _take_stock(self) -> Moves:
        """Brings `at_least` up to date, and returns the best solution so far."""

    @property
    def _seconds(self) -> float:
        return time.perf_counter() - self._began

    def _solution(self) -> Solution:
        moves, limits = self._take_stock(), tuple(self._limits.values())
        return Solution(moves, self.at_least, self._nodes, self._seconds, limits)

    def _check(self, progress: Callable[[Solution], SearchProgress] = SearchProgress) -> None:
        """Reports if it is time to, and raises Stopped if the search must end."""
        if self.job.watched and (now := time.perf_counter()) >= self._next_report:
            size = self.board.cells.size / _CELLS_PER_REPORT
            slower = _SLOWER if self._seconds > _LONG_SECONDS else 1
            self._next_report = now + REPORT_SECONDS * max(size, slower)
            self.job.report(progress(self._solution()))
        self._timed.check()
