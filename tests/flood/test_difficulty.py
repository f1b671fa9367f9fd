import math
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings

from studio.base.jobs import Job, Stopped
from studio.board.grid import cells_of
from studio.flood.design.difficulty import Grade, assess, find_fork, forcing_areas
from tests.flood.boards import random_board
from tests.flood.repainting import LESSON, children, needed, owned, position, stripes, tiled_boards


def largest(choices):
    return max(choices, key=lambda color: len(owned(choices[color])))


def gains(here):
    return {color: len(owned(there)) - len(owned(here)) for color, there in children(here).items()}


def habits(here):
    """How often the rating's player makes each move."""
    gain = gains(here)
    most = [color for color in gain if gain[color] == max(gain.values())]
    return {c: 0.9 * (c in most) / len(most) + 0.1 * gain[c] / sum(gain.values()) for c in gain}


def chance_of_par(here):
    good = {c: there for c, there in children(here).items() if needed(there) < needed(here)}
    return sum(habits(here)[c] * chance_of_par(there) for c, there in good.items()) if good else 1


@settings(max_examples=80)
@given(tiled_boards())
def test_the_figures_match_brute_force(board):
    here, greedy = position(board), []
    while after := children(here):
        greedy.append(largest(after))
        here = after[greedy[-1]]
    here, steps, chances = position(board), [], []
    while after := children(here):
        good = {color: there for color, there in after.items() if needed(there) < needed(here)}
        steps.append((tuple(good), len(good) < len(after)))
        chances.append(sum(habits(here)[color] for color in good))
        here = good[largest(good)]

    found = assess(board)
    assert (len(found.best), found.greedy) == (len(steps), tuple(greedy))
    assert found.first_moves == (steps[0][0] if steps else ())
    assert found.decisions == [step for step, (_, wrong) in enumerate(steps) if wrong]
    assert found.chances == pytest.approx(chances)


def test_the_odds_are_near_the_players_exact_chance():
    boards = [random_board(5, 5, 4, np.random.default_rng(seed)) for seed in range(30)]
    errors = [abs(assess(b).bits + math.log2(chance_of_par(position(b)))) for b in boards]
    assert np.median(errors) < 0.2 and np.quantile(errors, 0.9) < 1


def test_a_small_trap_ranks_above_long_levels_with_none():
    trap = assess(LESSON)
    assert (len(trap.best), trap.greedy_gap, trap.first_moves) == (4, 3, (2,))
    assert trap.grade is Grade.MEDIUM
    long = [assess(random_board(3, 24, 3, np.random.default_rng(seed))) for seed in range(40)]
    plain = [found for found in long if not found.greedy_gap]
    assert len(plain) > 5 and all(len(f.best) > 9 and f.score < trap.score for f in plain)


@pytest.mark.parametrize("colors", [2, 3, 6])
def test_stripes_are_long_and_trivial(colors):
    found = assess(stripes(12, colors))
    assert (len(found.best), found.decisions, found.grade) == (22, [], Grade.TRIVIAL)


@settings(max_examples=60)
@given(tiled_boards())
def test_the_fork_is_greedy_plays_first_mistake(board):
    fork = find_fork(board, board.after().greedy_moves(), board.after().solve().moves)
    par = needed(position(board))
    assert len(fork.best) == par and board.after(fork.best).solved
    assert fork.best[: fork.step] == fork.line[: fork.step]
    if fork.loss:
        after = board.after(fork.line[: fork.step + 1]).current
        assert fork.step + 1 + needed(position(after)) > par
        color, often, enough = fork.repeated
        assert often == fork.line[fork.step :].count(color) > enough
        assert enough == fork.best[fork.step :].count(color)


@settings(max_examples=30)
@given(tiled_boards())
def test_the_areas_that_force_par_match_brute_force(board):
    par, expected = needed(position(board)), np.zeros(board.shape, bool)
    for cell in set(cells_of(board.solid)) - owned(position(board)):
        from_cell = position(replace(board, start=cell))
        painted = ((there[0], *position(board)[1:]) for there in children(from_cell).values())
        expected[cell] = any(needed(there) < par for there in painted)
    assert (forcing_areas(board, par) == expected).all()


def test_no_word_is_given_without_a_proof():
    board = random_board(24, 24, 6, np.random.default_rng(0))
    assert assess(board, time_limit=0) is None
    job = Job()
    job.stop()
    with pytest.raises(Stopped):
        assess(board, job=job)
