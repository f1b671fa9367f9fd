"""One game: a proof if it is within reach, and otherwise ever better solutions and bounds."""

import math
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np

from studio.base.errors import UnmetError
from studio.base.jobs import UNWATCHED, Job, Stopped, Timed
from studio.base.parallel import memory_cap
from studio.base.solving import REPORT_SECONDS, BestSoFar, Bounded
from studio.base.text import tr
from studio.board.grid import Mask, cells_of
from studio.mines.board import MineBoard
from studio.mines.clicks.kernel import KERNEL
from studio.mines.clicks.problem import Greedy, Problem, spell, weak_bound
from studio.mines.clicks.search import Search, directions, lower_bounds, shorter_solutions
from studio.mines.recording import Action, Click
from studio.mines.rules import BLANK, FLAG, GameState

# Action.FLAG is a right click: it also takes off a wrong flag or a question mark.
ClickSolution = Bounded[Click]

# With no time limit a search ends after this much work, 10 to 20 s.
_PATIENCE = 12_000_000_000
_LARGE_CELLS = 3900
# The proof has this much work to itself, and then this many times as much as each bound.
_HEAD_START, _PROOF_SHARE = 100_000_000, 4
_FIRST_PLANS, _MORE_PLANS = 1024, 6
# The first order is found quickly. Beyond this effort no better one would make a proof possible.
_HOPELESS = 10**10


def solve(board: MineBoard, **terms: Any) -> ClickSolution:
    """Finds the fewest clicks that clear a board. It takes the terms of `solve_from`."""
    if board.pencil:
        raise UnmetError(tr("a pencil puzzle has no fewest clicks, since nothing is opened"))
    return solve_from(GameState.begin(board), **terms)


def solve_from(
    state: GameState,
    *,
    job: Job = UNWATCHED,
    time_limit: float | None = None,
    memory_mb: float | None = None,
    known: ClickSolution | None = None,
) -> ClickSolution:
    """Finds the fewest clicks that finish a game; or, if cut short, the best so far and a bound.

    Reports BestSoFar. With no time limit it ends after a fixed amount of work; with `math.inf` it
    goes on for as long as it can improve. `known` is an earlier result for the same game. With no
    memory cap of its own it draws on the shared one. A lost game is taken as if no mine was hit.
    """
    # Before the clock starts, since it is no part of the search.
    KERNEL.load()
    attempt = _Attempt(state, job, time_limit, memory_mb)
    if known is not None:
        attempt.start_from(known)
    with suppress(Stopped):
        attempt.run()
    return attempt.solution()


def _forced_clicks(state: GameState) -> tuple[list[Click], GameState]:
    """Makes the clicks that must come anyway: wrong flags come off, and the start opens."""
    board = state.board
    wrong = (state.marks == FLAG) & ~board.mines
    clicks = [Click(Action.FLAG, cell) for cell in cells_of(wrong)]
    state = replace(state, marks=np.where(wrong, np.int8(BLANK), state.marks), hit=())
    if (
        board.start is not None
        and state.can_open(board.start)
        and np.array_equal(state.opened, GameState.begin(board).opened)
    ):
        return [*clicks, Click(Action.OPEN, board.start)], state.open(board.start)
    return clicks, state


class _Attempt:
    """Chooses the sweeps for one game, and keeps what they find. Counts omit the forced clicks."""

    def __init__(
        self, state: GameState, job: Job, limit: float | None, memory_mb: float | None
    ) -> None:
        self._began = time.perf_counter()
        self._job, self._timed = job, Timed(job, limit)
        self._patience = _PATIENCE if limit is None else None
        self._memory = memory_cap(memory_mb)
        self._forced, state = _forced_clicks(state)
        self._problem = Problem.of(state)
        self._chords: Mask = np.zeros_like(self._problem.choices)
        self._cost, self._lower = self._problem.plain_cost, 0
        self._clicks: tuple[Click, ...] | None = None
        self._estimated = False
        self._next_report = self._began + REPORT_SECONDS
        self._work = self._proof_work = self._nodes = 0
        # For each bound, a task that yields after each sweep, and the work that it has had.
        self._work_on: dict[Iterator[bool], int] = {}

    def start_from(self, known: ClickSolution) -> None:
        chords = np.zeros_like(self._chords)
        for action, cell, _ in known.moves:
            chords[cell] |= action is Action.CHORD
        self._offer(chords, self._problem.cost(chords))
        self._lower = known.lower_bound - len(self._forced)

    def solution(self) -> ClickSolution:
        self._estimate()
        if self._clicks is None:
            self._clicks = (*self._forced, *spell(self._problem, self._chords))
        lower = len(self._forced) + self._lower
        assert lower <= len(self._clicks)
        seconds = time.perf_counter() - self._began
        return ClickSolution(self._clicks, lower, self._nodes, seconds)

    @property
    def _settled(self) -> bool:
        return self._lower >= self._cost

    def _offer(self, chords: Mask, cost: int) -> None:
        if cost < self._cost:
            self._chords, self._cost, self._clicks = chords, cost, None

    def _estimate(self) -> None:
        if not (self._estimated or self._settled):
            self._estimated = True
            self._lower = max(self._lower, weak_bound(self._problem))
            if self._timed.stopped and self._chords.size > _LARGE_CELLS:
                return
            greedy = Greedy(self._problem)
            greedy.play(self._timed)
            self._offer(greedy.chords, self._problem.cost(greedy.chords))

    def _pause(self, work: int = 0, nodes: int = 0) -> None:
        self._work += work
        self._nodes += nodes
        if self._job.watched and (asked := time.perf_counter()) >= self._next_report:
            self._job.report(BestSoFar(self.solution()))
            # Spelling out a large board's clicks may take a fifth of the time, and no more.
            self._next_report = asked + max(REPORT_SECONDS, 5 * (time.perf_counter() - asked))
        if self._timed.stopped or (self._patience and self._work > self._patience):
            raise Stopped

    def run(self) -> None:
        if self._chords.size > _LARGE_CELLS:
            self._estimate()
        if self._settled:
            return
        self._work_on = {self._raise_bound(): 0, self._shorten(): 0}
        try:
            self._prove()
            self._narrow_bounds(math.inf)
        finally:
            # They refer to this attempt, whose arrays should not wait for the garbage collector.
            self._work_on.clear()

    def _prove(self) -> None:
        def share_time(work: int, nodes: int) -> None:
            self._pause(work, nodes)
            self._proof_work += work
            self._narrow_bounds((self._proof_work - _HEAD_START) / _PROOF_SHARE)

        search, plans = Search(self._problem, self._memory, share_time), _FIRST_PLANS
        orders = directions(self._chords.shape)
        if search.arrange(orders[:4], passes=2) > _HOPELESS:
            return
        while not (swept := search.sweep(plans)):
            if plans == _FIRST_PLANS:
                search.arrange(orders, passes=8)
            elif not search.can_grow(plans):
                return
            plans *= _MORE_PLANS
        self._offer(*swept)
        self._lower = swept.cost

    def _narrow_bounds(self, share: float) -> None:
        """Works on each bound in turn until it has had this much work, or can do no better."""
        while self._work_on and not self._settled:
            task, before = min(self._work_on, key=self._work_on.__getitem__), self._work
            if self._work_on[task] >= share:
                return
            self._estimate()
            if next(task, False):
                self._work_on[task] += self._work - before
            else:
                del self._work_on[task]
        if self._settled:
            raise Stopped

    def _shorten(self) -> Iterator[bool]:
        for swept in shorter_solutions(self._problem, self._chords, self._memory, self._pause):
            self._offer(*swept)
            yield True

    def _raise_bound(self) -> Iterator[bool]:
        for bound in lower_bounds(self._problem, self._memory, self._pause):
            self._lower = max(self._lower, bound)
            yield True
