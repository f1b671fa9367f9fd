"""Solves boards: a solution at once, then better ones and higher bounds until the two meet."""

import math
import time
from collections.abc import Generator, Iterable
from contextlib import suppress
from functools import partial

from studio.base.errors import UnmetError
from studio.base.jobs import UNWATCHED, Job, Stopped
from studio.base.kernels.layout import LANES
from studio.base.parallel import SHARED_CORES, Cores, MemoryCap, cores_for, memory_cap, solve_each
from studio.base.solving import REPORT_SECONDS
from studio.base.text import tr
from studio.flood.board import HOLE, FloodBoard, Moves
from studio.flood.rules import LimitTried, SearchProgress, Solution, regions_of, solves
from studio.flood.solver.greedy import estimate
from studio.flood.solver.kernel import KERNEL
from studio.flood.solver.search import MOST_CHILDREN, Search

MAX_REGIONS = 1024
# The greedy solution often meets the bound on a board this small.
_TINY_CELLS = 25

# Each beam is wider than the last. The first few run under any cap, so the cap cannot change what
# they find; they take well under 1 MB on common boards.
_FIRST_WIDTH, _SECOND_WIDTH, _WIDENING, _UNCAPPED_WIDTH = 16, 128, 4, 512
# A wider beam runs when the next round of the proof should take this many times its nodes.
_PROOF_PER_BEAM = 2
# Limits rise by two, and such a round takes about this many times the nodes of the one before.
_GROWTH = 6
# Merging at first spares this many states times the square of the colors: with many colors it
# gains little. Each time that it proves nothing it spares more, which takes more nodes.
_FIRST_SPARED, _SPARING, _RETRY_GROWTH = 2, 4, 2
# It also spares at least one state in this many of the nodes expected.
_NODES_PER_SPARED = 60
# On a large board the limits stay far below par, where few need be spared.
_LARGE_SPARED = 16
# On a board this small the last round is mostly over at once, so it is tried first, and
# with this many times more states spared.
_QUICK_REGIONS, _QUICK_SPARING = 256, 6
# A proof's room for children: a generous amount, and more for each node expected.
_SPARE_ROOM, _ROOM_PER_NODE = 16384, 2
# It gets this much under any cap. With less, the lanes run nearly empty.
_UNCAPPED_ROOM = 1024

# With no time limit, a large board gets this much work, 1 to 2 s, and never more than this time.
_LARGE_WORK, _LARGE_SECONDS = 2_000_000_000, 4.0

# Whoever shows a report plays its moves on the board, so a larger board is reported less often.
_CELLS_PER_REPORT = 4096
# Painting takes time from the threads that search, so reports slow down once a search is long.
_LONG_SECONDS, _SLOWER = 0.5, 3


def can_prove(board: FloodBoard) -> bool:
    """Whether `solve` with no time limit goes on until par is proven, however long that takes."""
    if board.cells.size <= MAX_REGIONS:
        return True
    colors = regions_of(board).colors
    return len(colors) - colors.count(HOLE) <= MAX_REGIONS


def solve(
    board: FloodBoard,
    *,
    job: Job = UNWATCHED,
    time_limit: float | None = None,
    memory_mb: float | None = None,
    cores: Cores = SHARED_CORES,
    known: Moves | None = None,
    at_least: int = 0,
) -> Solution:
    """Finds the shortest solution; or, stopped or out of time, the best so far and a bound.

    Reports SearchProgress. It goes on from `known`, which is ignored unless it floods the board,
    and from `at_least`, which must be proven. With no time limit it soon gives up on a board that
    it cannot prove; with `math.inf` it does not.
    """
    attempt = _Attempt(board, job, time_limit, memory_cap(memory_mb), cores)
    if known is not None and solves(board, known):
        attempt.start_from(tuple(known))
    attempt.so_far.lower = at_least
    attempt.run()
    return attempt.so_far.solution()


def solve_within(board: FloodBoard, most: int, *, job: Job = UNWATCHED) -> Moves | None:
    """Finds a solution of at most this many moves, or returns None if there is provably none."""
    attempt = _Attempt(board, job, None, memory_cap(None), SHARED_CORES, enough=most)
    attempt.run()
    best = attempt.so_far.best
    if best is not None and len(best) <= most:
        return best
    if attempt.so_far.lower > most:
        return None
    job.check()
    raise UnmetError(
        tr("a board with more than {most} areas is too large for an exact search").format(
            most=MAX_REGIONS
        )
    )


def solve_all(
    boards: Iterable[FloodBoard],
    *,
    jobs: int | None = None,
    job: Job = UNWATCHED,
    time_limit: float | None = None,
    memory_mb: float | None = None,
) -> Generator[Solution | UnmetError, None, None]:
    """Solves many boards on all cores. With fewer left than cores, the idle ones help."""
    one = partial(solve, cores=cores_for(jobs))
    return solve_each(one, boards, jobs=jobs, job=job, time_limit=time_limit, memory_mb=memory_mb)


class _Findings:
    """What the search of one board has found so far, and whether it may go on."""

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


class _Attempt:
    """Chooses the rounds for one board.

    The beams form a fixed series, each looking for less than the last one found. The answer is
    the solution of the first beam to reach par, whatever else found one before it. That is why
    neither timing nor the memory cap, which alter the rounds of the proof, alter the answer.
    """

    def __init__(
        self,
        board: FloodBoard,
        job: Job,
        time_limit: float | None,
        memory: MemoryCap,
        cores: Cores,
        enough: int | None = None,
    ) -> None:
        board.check_solvable()
        # Before the clock starts, since it is no part of the search.
        KERNEL.load()
        self.so_far = _Findings(board, job, time_limit)
        self._board, self._memory, self._cores, self._enough = board, memory, cores, enough
        self._timed, self._large = time_limit is not None, not can_prove(board)
        self._width = _FIRST_WIDTH
        # For the next round of the proof: the nodes expected, and the states to spare.
        self._expected = self._spared = 0
        # The next beam looks for at most this many moves.
        self._beam_limit = board.cells.size if enough is None else min(enough, board.cells.size)

    def start_from(self, known: Moves) -> None:
        self.so_far.offer(known)
        self._beam_limit = min(self._beam_limit, len(known) - 1)

    def run(self) -> None:
        if self._large or self._board.cells.size <= _TINY_CELLS:
            self.so_far.estimate()
            if self._settled:
                return
        with suppress(Stopped), self._cores:
            if self._large:
                self._improve_large()
            else:
                self._prove(Search(self._board))

    @property
    def _goal(self) -> int:
        """The limit whose failure would settle the matter."""
        if self._enough is not None:
            return self._enough
        return self._beam_limit if self.so_far.best is None else len(self.so_far.best) - 1

    @property
    def _settled(self) -> bool:
        best, goal = self.so_far.best, self._goal
        return self.so_far.lower > goal or (best is not None and len(best) <= goal)

    @property
    def _answered(self) -> bool:
        """Whether it is settled, and no later beam could put its own solution in place."""
        return self._settled and (self._enough is not None or self._beam_limit < self.so_far.lower)

    def _prove(self, search: Search) -> None:
        """Gives the two bounds about equal work, until they meet."""
        so_far = self.so_far
        self._spared = _LARGE_SPARED if self._large else math.ceil(_FIRST_SPARED * search.colors**2)
        while not self._settled:
            worth = self._expected // (_PROOF_PER_BEAM * (self._goal + 1))
            due = self._width <= max(worth, 0 if self._large else _SECOND_WIDTH)
            if due and self._run_beam(search):
                continue
            # Only the last limit is needed for the proof; every other one shows the bound rise.
            limit = so_far.lower + (self._goal - so_far.lower) % 2
            if search.regions <= _QUICK_REGIONS and not self._expected:
                limit, self._spared = self._goal, _QUICK_SPARING * self._spared
            if not (self._run_proof(search, limit) or self._run_beam(search)):
                return
        while not self._answered and self._run_beam(search):
            pass

    def _improve_large(self) -> None:
        so_far = self.so_far
        if not self._timed:
            so_far.deadline = so_far.began + _LARGE_SECONDS
        so_far.check()
        # A beam finds a bound for each move, and each step of a bound covers much of the board.
        first_beam = 2 * self._goal * so_far.lower * len(regions_of(self._board).colors)
        affordable = first_beam <= _LARGE_WORK
        if not (affordable or self._timed):
            return
        search = Search(self._board)
        self._width = width = min(self._width, LANES // search.colors)
        while affordable and not self._settled and self._run_beam(search):
            affordable, width = search.work * self._width / width <= _LARGE_WORK, self._width
        if self._timed and not self._settled:
            self._prove(search)

    def _run_beam(self, search: Search) -> bool:
        """Returns False if the next beam does not fit in memory."""
        so_far, limit, needed = self.so_far, self._beam_limit, not self._settled
        size = search.beam_bytes(limit, self._width)
        with self._memory.reserve(size) as granted:
            if granted < size and self._width > (_FIRST_WIDTH if self._large else _UNCAPPED_WIDTH):
                return False
            search.begin_beam(limit, self._width)
            self._finish_round(search)
        self._width = max(self._width * _WIDENING, _SECOND_WIDTH)
        if search.found:
            moves = search.moves
            self._beam_limit = len(moves) - 1
            if so_far.best is None or len(moves) <= len(so_far.best):
                so_far.best = moves
        # A beam that never had to drop a state was a whole round of the proof.
        if needed and search.exhaustive:
            reached = search.lower_bound if search.found else limit
            so_far.limits.append(LimitTried(reached, search.nodes, search.found))
        so_far.check()
        return True

    def _run_proof(self, search: Search, limit: int) -> bool:
        """Returns False if not even the smallest batches fit, which takes a very large board."""
        so_far = self.so_far
        wanted = _SPARE_ROOM + _ROOM_PER_NODE * self._expected
        size = search.proof_bytes(limit, wanted)
        with self._memory.reserve(size) as granted:
            room = wanted if granted == size else search.room_within(limit, granted)
            if self._large and not room:
                return False
            room = min(max(room, 0 if self._large else _UNCAPPED_ROOM), MOST_CHILDREN)
            search.begin_proof(limit, room, min(self._spared, room))
            so_far.limits.append(LimitTried(limit, 0, None))
            over = self._finish_round(search, proving=True, room_to_grow=room == wanted)
        so_far.limits.pop()
        if search.found:
            so_far.offer(search.moves)
        if search.found or search.refuted:
            so_far.limits.append(LimitTried(limit, search.nodes, search.found))
            self._expected = _GROWTH * search.nodes
            if not self._large:
                self._spared = max(self._spared, self._expected // _NODES_PER_SPARED)
        elif over:
            self._expected, self._spared = _RETRY_GROWTH * search.nodes, _SPARING * self._spared
        else:
            self._expected = _RETRY_GROWTH * max(search.nodes, room)
        so_far.check()
        return True

    def _finish_round(
        self, search: Search, proving: bool = False, room_to_grow: bool = False
    ) -> bool:
        """Returns False if it gave up a round that would be quicker with more room."""
        so_far, before = self.so_far, self.so_far.nodes
        try:
            while True:
                over = search.advance()
                so_far.nodes = before + search.nodes
                so_far.lower = max(so_far.lower, search.lower_bound)
                if over:
                    return True
                if proving:
                    so_far.limits[-1] = LimitTried(so_far.limits[-1].limit, search.nodes, None)
                so_far.check(search)
                if room_to_grow and search.cramped:
                    return False
                search.hire(self._cores, self._memory)
        finally:
            search.end_round()
