import json
import math
import threading
import time

import numpy as np
import pytest

from studio.base.errors import UnmetError
from studio.base.jobs import Job, Stopped
from studio.base.parallel import Cores
from studio.board.tilings import TILINGS
from studio.flood.rules import regions_of
from studio.free.areas import solves
from studio.free.solver.anytime import FreeAttempt
from studio.free.solver.parts import Part, parts_of
from studio.free.solver.search import Search
from tests.free.reference import board_of, level_board, noise, par, par_by_patches, wins

solve, solve_within = FreeAttempt.solve, FreeAttempt.solve_within


def assert_par(board, expected, **terms):
    found = solve(board, **terms)
    assert (len(found.moves), found.lower_bound) == (expected, expected)
    assert wins(board, found.moves)


@pytest.mark.parametrize("tiling", TILINGS)
@pytest.mark.parametrize("target", [None, "1"])
def test_par_is_that_of_a_search_over_all_boards(tiling, target):
    for seed in range(12):
        rows, cols, colors = [(3, 3, 3), (2, 4, 4), (4, 4, 2), (1, 8, 3)][seed % 4]
        board = noise(rows, cols, colors, seed, 0.3 * (seed > 3), target, tiling)
        assert_par(board, expected := par(board))
        assert wins(board, solve_within(board, expected))
        assert solve_within(board, expected - 1) is None


@pytest.mark.parametrize("tiling", ["square", "hexagon", "triangle"])
def test_the_bounds_cut_off_no_solution(tiling):
    """Only exact rounds run here, so no beam or greedy game can hide a bound that is too high."""
    for seed in range(24):
        rows, cols, colors = [(4, 6, 5), (2, 12, 4), (5, 6, 3), (4, 5, 6)][seed % 4]
        board = noise(rows, cols, colors, seed, target=[None, None, "1"][seed % 3], tiling=tiling)
        (part,), expected = parts_of(regions_of(board)), par_by_patches(board)
        if board.target_color in {*part.colors, None}:
            search = Search(part.graph, part.distances)
            for limit in expected - 1, expected:
                search.begin(limit, board.target_color, 0, 4096)
                while not search.advance():
                    pass
                plan = search.plan()
                assert search.exhaustive
                assert (plan and len(plan)) == (expected if limit == expected else None)


@pytest.mark.parametrize(
    ("rows", "target", "expected"),
    [
        (["11"], None, 0),
        (["11"], "2", 1),
        (["__"], "2", 0),
        (["121"], "2", 2),
        (["121"], "4", 2),
        (["1_2_2"], None, 1),
        (["1_2_2"], "1", 2),
        (["121_121_3"], None, 3),
    ],
)
def test_targets_and_parts(rows, target, expected):
    assert_par(board_of(*rows, target=target), expected)


def test_the_published_levels(shared):
    for line in (shared / "free" / "levels.jsonl").read_text("utf-8").splitlines():
        level = json.loads(line)
        if level["par"] is not None and level["sketch_seconds"] < 5:
            assert_par(level_board(level), level["par"])


def test_a_plan_that_fails_in_play_is_replaced_by_one_as_short(monkeypatch):
    board, offer = board_of("12312131", "3_______", "21______"), Part.offer
    expected, size = len(solve(board).moves), len(parts_of(regions_of(board))[0].reach)
    monkeypatch.setattr(Part, "offer", lambda p, plan: len(p.reach) == size or offer(p, plan))
    tried, fall_back = [], FreeAttempt._try_first_moves
    monkeypatch.setattr(FreeAttempt, "_try_first_moves", lambda a: tried.append(fall_back(a)))
    assert_par(board, expected)
    assert tried


@pytest.mark.parametrize("terms", [{"cores": Cores(4)}, {"cores": Cores(1), "memory_mb": 3}])
def test_threads_and_a_tight_cap_change_no_par(terms):
    board, threads = noise(10, 10, 6, 3), threading.active_count()
    assert_par(board, len(solve(board, cores=Cores(1)).moves), **terms)
    # It falls if a helper reuses the identity of a QThread from an earlier test.
    assert threading.active_count() <= threads


def test_with_too_little_memory_it_ends_with_true_bounds():
    board = noise(11, 11, 6, 0)
    found = solve(board, memory_mb=0.1)
    assert found.lower_bound < len(found.moves)
    assert wins(board, found.moves)


def test_it_reports_bounds_limits_and_patches_until_it_is_stopped():
    board, reports = noise(16, 16, 6, 1), []

    def watch(progress):
        reports.append(progress)
        if progress.patch is not None and any(t.found is None for t in progress.best.limits):
            job.stop()

    found = solve(board, job=(job := Job(watch)))
    assert not found.optimal
    assert all(solves(board, report.best.moves) for report in reports)
    lowers = [report.best.lower_bound for report in reports]
    assert lowers == sorted(lowers)
    patch = reports[-1].patch
    assert len(np.unique(board.geometry.sides.areas(patch)[patch])) == 1
    with pytest.raises(Stopped):
        solve_within(board, found.lower_bound + 1, job=job)


def test_it_goes_on_from_what_is_known_and_ignores_what_is_wrong():
    board = noise(8, 8, 4, 2)
    best = solve(board).moves
    assert solve(board, known=best, at_least=len(best)).nodes == 0
    assert_par(board, len(best), known=best[:-1])


@pytest.mark.parametrize("holes", [0, 0.45])
def test_a_board_too_large_to_prove_gets_a_solution_and_a_bound(holes):
    board, began = noise(96, 96, 5, 0, holes, "2"), time.perf_counter()
    found = solve(board, time_limit=0.3)
    assert time.perf_counter() - began < 10
    assert solves(board, found.moves)
    assert 40 < found.lower_bound < len(found.moves)


def test_no_answer_is_given_for_a_limit_that_cannot_be_decided(monkeypatch):
    monkeypatch.setattr(FreeAttempt, "large_seconds", 0.05)
    board = noise(48, 48, 5, 0)
    assert not FreeAttempt.can_prove(board)
    with pytest.raises(UnmetError):
        solve_within(board, solve(board, time_limit=0).lower_bound + 2)


def test_many_small_parts_are_provable():
    cells = noise(60, 60, 3, 0).cells.copy()
    cells[::3], cells[:, ::3] = -1, -1
    board = noise(60, 60, 3, 0).with_cells(cells)
    found = solve(board, time_limit=math.inf)
    assert FreeAttempt.can_prove(board)
    assert found.optimal
    assert solves(board, found.moves)
