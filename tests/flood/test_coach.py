from unittest.mock import patch

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from studio.base.jobs import Job
from studio.flood.coach import Span, hint, losing_moves, review
from studio.flood.rules import Solution, solves
from studio.flood.solver import solve
from tests.flood.boards import random_board
from tests.flood.repainting import LESSON, children, needed, position, repaint, tiled_boards

games = st.lists(st.integers(0, 3), max_size=9).map(tuple)


def best_totals(board, moves):
    here = position(board)
    positions = [here] + [here := repaint(here, color) for color in moves]
    return positions, [made + needed(there) for made, there in enumerate(positions)]


@settings(max_examples=50)
@given(tiled_boards(), games)
def test_hints_and_costs_match_brute_force(board, moves):
    state = board.after(moves[:3])
    here = position(state.current)
    costs = {color: 1 + needed(there) - needed(here) for color, there in children(here).items()}
    assert losing_moves(state) == {color: cost > 0 for color, cost in costs.items()}
    advice = hint(state)
    if state.solved:
        assert advice is None
    else:
        total = len(state.moves) + needed(here)
        assert (costs[advice.move], advice.total, advice.proven) == (0, Span(total, total), True)


@settings(max_examples=80)
@given(tiled_boards(), games)
def test_a_review_matches_brute_force(board, moves):
    positions, totals = best_totals(board, moves)
    result = review(board, moves)
    assert len(result.best) == totals[0]
    assert (result.par, result.total) == (Span(totals[0], totals[0]), Span(totals[-1], totals[-1]))
    assert len(result.verdicts) == len(moves)
    for index, verdict in enumerate(result.verdicts):
        lost = totals[index + 1] - totals[index]
        assert verdict.lost == Span(lost, lost)
        here = positions[index]
        if lost and needed(here):
            assert needed(repaint(here, verdict.better)) == needed(here) - 1
        else:
            assert verdict.better is None


@settings(max_examples=60)
@given(tiled_boards(), games, st.randoms())
def test_partial_and_unproven_reviews_claim_nothing_false(board, moves, random):
    def unsure(position, **options):
        hurried = solve(position, time_limit=0, known=options["known"])
        return Solution(hurried.moves, max(0, hurried.lower_bound - random.randint(0, 2)))

    _, totals = best_totals(board, moves)
    reports = []
    with patch("studio.flood.solver.solve", unsure):
        review(board, moves, job=Job(reports.append))
    review(board, moves, job=Job(reports.append))
    assert len(reports) == 2 * (len(moves) + 1)
    for report in reports:
        assert report.par.least <= totals[0] <= report.par.most
        assert report.total.least <= totals[-1] <= report.total.most
        for index, verdict in enumerate(report.verdicts):
            assert verdict.lost.least <= totals[index + 1] - totals[index] <= verdict.lost.most


def test_opening_the_lesson_with_1_costs_one_move():
    assert losing_moves(LESSON.after()) == {1: True, 2: False}
    result = review(LESSON, (1,))
    assert (result.mistakes, result.verdicts[0].better, result.total) == ([0], 2, Span(5, 5))
    assert not review(LESSON, (2, 0, 1, 2)).mistakes


def test_a_board_too_large_to_prove_gets_bounds():
    board = random_board(50, 50, 6, np.random.default_rng(0))
    state = board.after()
    advice = hint(state, time_limit=0)
    assert not advice.proven
    assert set(losing_moves(state, time_limit=0).values()) == {None}
    result = review(board, (advice.move,), time_limit=0)
    assert result.undecided == 1
    assert not result.mistakes


def test_a_stopped_review_returns_what_it_has():
    job = Job(lambda report: job.stop())
    result = review(LESSON, (1, 2, 0, 1, 2), job=job)
    assert result.best is None
    assert len(result.verdicts) == 5
    assert result.verdicts[0].lost == Span(0, 1)


@settings(max_examples=60)
@given(tiled_boards(), games, st.integers(0, 2), st.booleans())
def test_what_the_level_knows_is_used_and_never_contradicted(board, moves, slack, detour):
    best = solve(board).moves
    level = Solution((moves[:1] if detour else ()) + best, max(len(best) - slack, 0))
    _, totals = best_totals(board, moves)
    for time_limit in (0, None):
        found = review(board, moves, time_limit=time_limit, known=level)
        assert level.lower_bound <= found.par.least <= totals[0] <= found.par.most
        assert len(found.best) == found.par.most <= len(level.moves) and solves(board, found.best)
        for index, verdict in enumerate(found.verdicts):
            assert verdict.lost.least <= totals[index + 1] - totals[index] <= verdict.lost.most
        state = board.after(moves)
        if advice := hint(state, time_limit=time_limit, known=[level]):
            assert level.lower_bound <= advice.total.least <= totals[-1] <= advice.total.most
            assert state.gain(advice.move).any() and solves(board, advice.game.moves)


def test_with_par_proven_hints_and_review_need_no_search():
    board = random_board(20, 20, 6, np.random.default_rng(0))
    level = solve(board)
    par = Span(len(level.moves), len(level.moves))
    for made in (0, 1, 9):
        advice = hint(board.after(level.moves[:made]), time_limit=0, known=[level])
        assert (advice.move, advice.total, advice.proven) == (level.moves[made], par, True)
    found = review(board, level.moves[:5], time_limit=0, known=level)
    assert not found.undecided and not found.mistakes and found.par == found.total == par
