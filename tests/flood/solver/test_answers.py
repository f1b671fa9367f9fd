"""The solver's answers, beside independent searches and published pars."""

import math
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from studio.base.errors import UnmetError
from studio.flood.board import DEFAULT_SYMBOLS, HOLE, FloodBoard
from studio.flood.rules import regions_of, solves
from studio.flood.solver import anytime, solve, solve_within
from studio.flood.solver.anytime import MAX_REGIONS
from studio.flood.solver.greedy import estimate
from studio.flood.state import FloodState
from studio.flood.textbook import solve_textbook
from tests.flood.solver.reference import breadth_first_par, random_board


def boards(side, colors):
    sides = st.sampled_from([side, side, side, side - 1, 2, 1])
    holes = st.sampled_from([0, 0.1, 0.25])
    counts = st.sampled_from(range(colors, 0, -1))
    return st.builds(
        random_board, st.integers(0, 2**32), sides, sides, counts, holes, st.booleans()
    )


def assert_proven(board, solution, par):
    assert (len(solution.moves), solution.lower_bound) == (par, par)
    assert solves(board, solution.moves)


@settings(max_examples=150)
@given(boards(side=7, colors=5))
def test_par_is_that_of_breadth_first_search(board):
    par = breadth_first_par(board)
    assert_proven(board, solve(board), par)
    # Without the least that a search is always given, a cap of 0 is felt even on these boards.
    with patch.multiple(anytime, _UNCAPPED_WIDTH=0, _UNCAPPED_ROOM=0):
        assert_proven(board, solve(board, memory_mb=0), par)
    assert solve_within(board, par - 1) is None
    moves = solve_within(board, par)
    assert len(moves) == par and solves(board, moves)
    greedy, bound = estimate(regions_of(board))
    assert bound <= par and solves(board, greedy)


@given(boards(side=5, colors=6))
def test_par_is_that_of_the_textbook_search(board):
    assert_proven(board, solve(board), len(solve_textbook(board).moves))


@pytest.mark.parametrize("colors", [12, 36])
def test_many_colors(colors):
    for seed in range(10):
        board = random_board(seed, 3, 4, colors, anywhere=True)
        assert_proven(board, solve(board), breadth_first_par(board))


@pytest.mark.parametrize("length", [1, 2, 63, 64, 65, 128, 129, 256])
def test_a_strip_needs_a_move_for_each_cell(length):
    board = FloodBoard(np.arange(length).reshape(-1, 1) % 3)
    assert_proven(board, solve(board), length - 1)


def test_a_board_with_the_most_regions_is_proven():
    board = FloodBoard(np.indices((32, 32)).sum(0) % 5)
    assert len(regions_of(board).colors) == MAX_REGIONS
    assert_proven(board, solve(board), 62)


def test_a_large_board_with_few_regions_is_proven():
    small = random_board(1, 8, 8, 5, holes=0.1)
    large = small.with_cells(np.kron(small.cells, np.ones((32, 32), np.int8)))
    assert anytime.FloodAttempt.can_prove(large)
    assert_proven(large, solve(large), len(solve(small).moves))


def test_every_move_of_a_solution_floods_something():
    state = FloodState.after(random_board(2, 12, 12, 9))
    moves = solve(state.board).moves
    for color in moves:
        state = state.play(color)
    assert state.solved and state.moves == moves


def test_cells_that_holes_cut_off_are_named():
    board = FloodBoard(np.array([[0, HOLE, 1]]))
    for call in (lambda: solve(board), lambda: solve_within(board, 5)):
        with pytest.raises(UnmetError, match="row 1, column 3"):
            call()


@pytest.mark.parametrize("most", [-(10**30), -1, 0, 10**30])
def test_any_number_of_moves_can_be_asked_about(most):
    assert (solve_within(random_board(3, 6, 6, 4), most) is None) == (most <= 0)


@pytest.mark.parametrize(
    ("name", "count"),
    [("pc19", 300), ("b10c15", 50), ("b10c35", 50), ("b12c12", 25), ("b18c6", 25), ("b24c4", 25)],
)
def test_published_pars(shared, name, count):
    lines = (shared / "flood" / f"{name}.txt").read_text().split()
    pars = (shared / "flood" / f"{name}.optimal").read_text().split()
    for line, par in zip(lines[:count], pars, strict=False):
        cells = np.unique(list(line), return_inverse=True)[1].reshape(math.isqrt(len(line)), -1)
        board = FloodBoard(cells, symbols=DEFAULT_SYMBOLS)
        assert_proven(board, solve(board), int(par))
