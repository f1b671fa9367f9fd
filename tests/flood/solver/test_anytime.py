"""Progress, stopping, memory, large boards and many boards."""

import itertools
import math
import threading
import tracemalloc
from contextlib import ExitStack

import numpy as np
import pytest

from studio.base.errors import UnmetError
from studio.base.jobs import Job, Stopped
from studio.base.parallel import SHARED_MEMORY, solve_each
from studio.flood.board import HOLE, FloodBoard
from studio.flood.coach import hint, review
from studio.flood.rules import regions_of, solves
from studio.flood.solver import anytime, attempt, solve, solve_within
from studio.flood.solver.greedy import estimate
from studio.flood.state import FloodState
from tests.flood.solver.reference import random_board

OUT_OF_REACH = random_board(0, 32, 32, 8)


@pytest.fixture(autouse=True)
def every_report(monkeypatch):
    monkeypatch.setattr(attempt, "REPORT_SECONDS", 0)


def stopping_job(when):
    job = Job(lambda progress: when(progress) and job.stop())
    return job


def proving(progress):
    return any(tried.found is None for tried in progress.best.limits)


def test_the_bounds_close_in_on_par():
    board, reports = random_board(1, 21, 21, 6), []
    solution = solve(board, job=Job(reports.append))
    assert solution.optimal
    steps = [report.best for report in reports] + [solution]
    assert all(solves(board, moves) for moves in {step.moves for step in steps})
    for before, after in itertools.pairwise(steps):
        assert before.lower_bound <= after.lower_bound <= len(after.moves) <= len(before.moves)
        assert before.nodes <= after.nodes
    assert len({step.lower_bound for step in steps}) > 2
    running = [r for r in reports if proving(r) and r.path]
    assert running and all(r.best.limits[-1].found is None for r in running)
    assert solution.limits[-1].limit == len(solution.moves) - 1
    assert [tried.found for tried in solution.limits] == [False] * len(solution.limits)


@pytest.mark.parametrize("in_a_proof", [False, True])
def test_stopped_it_returns_both_bounds(in_a_proof):
    job = stopping_job(lambda progress: proving(progress) == in_a_proof)
    solution = solve(OUT_OF_REACH, job=job)
    assert solves(OUT_OF_REACH, solution.moves)
    assert 8 < solution.lower_bound < len(solution.moves)


@pytest.mark.parametrize("time_limit", [0, 0.05])
def test_out_of_time_it_returns_both_bounds(time_limit):
    solution = solve(OUT_OF_REACH, time_limit=time_limit)
    assert solves(OUT_OF_REACH, solution.moves)
    assert 8 < solution.lower_bound < len(solution.moves)


def test_a_stopped_question_has_no_answer():
    bound = estimate(regions_of(OUT_OF_REACH))[1]
    with pytest.raises(Stopped):
        solve_within(OUT_OF_REACH, bound + 8, job=stopping_job(lambda progress: True))


def test_a_known_solution_is_checked_and_improved():
    board = random_board(2, 12, 12, 6)
    best = solve(board).moves
    assert solve(board, known=best).moves == best
    for known in (best[:-1], (), (99, -1), (*best, 0), tuple(range(6)) * 300):
        solution = solve(board, known=known)
        assert solution.optimal and len(solution.moves) == len(best)
        assert solves(board, solution.moves)


def test_the_solution_depends_on_neither_memory_nor_watching(monkeypatch):
    # With beams this narrow, it is often the proof that first finds a shortest solution.
    monkeypatch.setattr(anytime, "_FIRST_WIDTH", 1)
    monkeypatch.setattr(anytime, "_SECOND_WIDTH", 1)
    monkeypatch.setattr(anytime, "_UNCAPPED_ROOM", 100)
    monkeypatch.setattr(anytime, "_PROOF_PER_BEAM", 4)
    found_by_proof = 0
    for seed in range(25):
        board = random_board(seed, 13, 13, 6)
        solution = solve(board)
        found_by_proof += any(tried.found for tried in solution.limits)
        assert solve(board, memory_mb=0).moves == solution.moves
        assert solve(board, job=Job(lambda progress: None)).moves == solution.moves
    assert found_by_proof > 5


def test_memory_stays_under_the_cap_and_is_given_back():
    board, peaks, pars = random_board(1, 21, 21, 6), {}, set()
    for cap in (1, 512):
        tracemalloc.start()
        pars.add(len(solve(board, memory_mb=cap).moves))
        left, peaks[cap] = np.array(tracemalloc.get_traced_memory()) / 2**20
        tracemalloc.stop()
        assert left < 0.05
    assert peaks[1] <= 1 < peaks[512] < 64
    assert len(pars) == 1


def test_a_board_too_large_to_prove_gets_better_than_greedy(monkeypatch):
    monkeypatch.setattr(anytime, "_LARGE_WORK", 10**8)
    board = random_board(3, 45, 45, 6, holes=0.05, anywhere=True)
    greedy, bound = estimate(regions_of(board))
    solution = solve(board)
    assert not anytime.FloodAttempt.can_prove(board) and solves(board, solution.moves)
    assert bound == solution.lower_bound < len(solution.moves) < len(greedy)
    assert solve_within(board, bound - 1) is None
    assert solves(board, solve_within(board, len(solution.moves)))
    with pytest.raises(UnmetError, match="too many areas"):
        solve_within(board, bound + 3)


def test_the_largest_board_gets_a_solution_and_a_bound():
    board = random_board(4, 256, 256, 36)
    solution = solve(board)
    assert solves(board, solution.moves)
    assert 256 < solution.lower_bound < len(solution.moves)


@pytest.mark.parametrize("jobs", [1, 3, None])
def test_many_boards_come_back_in_order(jobs):
    boards = [random_board(seed, 14 - seed % 10, 14, 6) for seed in range(30)]
    expected = [solve(board).moves for board in boards]
    boards.insert(7, FloodBoard(np.array([[0, HOLE, 1]])))
    results = list(solve_each(solve, boards, jobs=jobs))
    assert isinstance(results.pop(7), UnmetError)
    assert [result.moves for result in results] == expected
    assert list(solve_each(solve, [], jobs=jobs)) == []


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize("closed", [True, False])
def test_an_endless_series_is_lazy_and_can_be_ended(jobs, closed):
    threads, job = threading.active_count(), Job()
    boards = itertools.chain([random_board(0, 5, 5, 3)], itertools.repeat(OUT_OF_REACH))
    results = solve_each(solve, boards, jobs=jobs, job=job)
    assert next(results).optimal
    (results.close if closed else job.stop)()
    assert list(results) == []
    assert threading.active_count() <= threads


def test_it_goes_on_from_the_bounds_of_a_stopped_search():
    board = random_board(1, 23, 23, 6)
    refuted_two = stopping_job(lambda report: [t.found for t in report.best.limits][1:2] == [False])
    first, reports = solve(board, job=refuted_two), []
    assert not first.optimal
    second = solve(board, job=Job(reports.append), known=first.moves, at_least=first.lower_bound)
    assert second.optimal and len(second.moves) == len(solve(board).moves)
    assert all(report.best.lower_bound >= first.lower_bound for report in reports)
    assert min(tried.limit for tried in second.limits) >= first.lower_bound


def test_with_a_time_limit_a_large_board_goes_on_closing_its_bounds(monkeypatch):
    monkeypatch.setattr(anytime, "_LARGE_WORK", 10**7)
    board = random_board(3, 45, 45, 6, holes=0.05, anywhere=True)
    quick = solve(board)

    def both_better(report):
        best = report.best
        return best.lower_bound >= quick.lower_bound + 3 and len(best.moves) < len(quick.moves)

    solution = solve(board, job=stopping_job(both_better), time_limit=math.inf)
    assert solves(board, solution.moves)
    assert quick.lower_bound + 3 <= solution.lower_bound <= len(solution.moves) < len(quick.moves)


def test_a_round_that_outgrows_its_room_is_run_again_with_more(monkeypatch):
    board = random_board(1, 21, 21, 6)
    roomy = solve(board)
    monkeypatch.setattr(anytime, "_SPARE_ROOM", 64)
    monkeypatch.setattr(anytime, "_UNCAPPED_ROOM", 0)
    cramped = solve(board, at_least=roomy.lower_bound - 1)
    assert cramped.moves == roomy.moves and cramped.optimal and cramped.nodes < 3 * roomy.nodes


def test_every_kind_of_search_draws_on_the_shared_cap(monkeypatch):
    board = random_board(1, 21, 21, 6)
    state, par = FloodState.after(board), len(solve(board).moves)
    monkeypatch.setattr(SHARED_MEMORY, "megabytes", 64)
    searches = [
        lambda: solve(board),
        lambda: solve_within(board, par - 1),
        lambda: hint(state, time_limit=None),
        lambda: review(board, (), time_limit=None),
    ]
    with ExitStack() as others:
        for _ in range(5):
            others.enter_context(SHARED_MEMORY.reserve(math.inf))
        for search in searches:
            tracemalloc.start()
            search()
            peak = tracemalloc.get_traced_memory()[1]
            tracemalloc.stop()
            assert peak < 2**20
