import math

import numpy as np
import pytest
from hypothesis import given, settings

from studio.base.jobs import Job, Stopped
from studio.flood.design.difficulty import Grade, assess, most_cells_moves
from studio.flood.design.generator import random_board
from tests.flood.repainting import LESSON, children, needed, owned, position, small_boards, stripes


def largest(choices):
    return max(choices, key=lambda color: len(owned(choices[color])))


@settings(max_examples=50)
@given(small_boards())
def test_the_figures_match_brute_force(board):
    here, greedy = position(board), []
    while after := children(here):
        greedy.append(largest(after))
        here = after[greedy[-1]]
    here, steps, chance = position(board), [], 1
    while after := children(here):
        good = {color: there for color, there in after.items() if needed(there) < needed(here)}
        steps.append((tuple(good), len(good) < len(after)))
        chance *= len(good) / len(after)
        here = good[largest(good)]

    found = assess(board)
    assert most_cells_moves(board) == tuple(greedy)
    assert (found.par, found.greedy) == (len(steps), len(greedy))
    assert found.first_moves == (steps[0][0] if steps else ())
    assert found.decisions == sum(wrong for _, wrong in steps)
    assert found.bits == pytest.approx(-math.log2(chance))


def test_the_lesson_beats_greedy_play_by_three():
    found = assess(LESSON)
    assert (found.par, found.greedy_gap, found.first_moves, found.word) == (4, 3, (2,), "Easy")


@pytest.mark.parametrize("colors", [2, 3, 6])
def test_stripes_are_long_and_trivial(colors):
    found = assess(stripes(12, colors))
    assert (found.par, found.decisions, found.level) == (22, 0, Grade.TRIVIAL)


def test_no_word_is_given_without_a_proof():
    board = random_board(24, 24, 6, np.random.default_rng(0))
    assert assess(board, time_limit=0) is None
    job = Job()
    job.stop()
    with pytest.raises(Stopped):
        assess(board, job=job)
