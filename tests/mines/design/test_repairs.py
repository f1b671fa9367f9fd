from dataclasses import replace

import numpy as np
import pytest

from studio.base.errors import UnmetError
from studio.board.symmetry import Symmetry
from studio.mines.board import OPEN
from studio.mines.design import deal, deal_no_guess, move_mines, open_cells, verdict
from tests.mines.logic.brute import board_of, is_fair, random_board


def locked_at_random(seed):
    board = deal((16, 30), 99, (8, 8), opening=seed % 2 == 0, seed=seed)
    locks = np.random.default_rng(seed).random(board.shape) < 0.2
    # A mine locked beside the start would leave no way to begin.
    locks[7:10, 7:10] = False
    return replace(board, locks=locks)


@pytest.mark.parametrize("seed", range(5))
def test_moving_a_few_unlocked_mines_makes_expert_fair(seed):
    board = locked_at_random(seed)
    fair = move_mines(board)
    assert verdict(fair).fair
    assert (fair.total, fair.start) == (99, board.start)
    assert (fair.locked == board.locked).all()
    assert not (board.locked & (fair.cells != board.cells)).any()
    assert (board.mines & ~fair.mines).sum() <= 8


@pytest.mark.parametrize("seed", range(5))
def test_opening_a_few_unlocked_cells_keeps_every_mine(seed):
    board = locked_at_random(seed)
    fair = open_cells(board)
    assert verdict(fair).fair
    assert (fair.mines == board.mines).all()
    assert not (board.locked & (fair.cells == OPEN)).any()
    assert (fair.cells == OPEN).sum() <= 8


def test_small_repairs_are_fair_by_brute_force_and_get_a_start():
    random = np.random.default_rng(13)
    for _ in range(25):
        board = random_board(random, most_cells=16, most_mines=4)
        assert is_fair(open_cells(board))
    for seed in range(10):
        assert is_fair(move_mines(deal((4, 4), 4, seed=seed)))


@pytest.mark.parametrize("repair", [move_mines, open_cells])
def test_a_fair_board_stays_as_it_is(repair):
    board = deal_no_guess((9, 9), 15, seed=0)
    assert repair(board) == board


@pytest.mark.parametrize("repair", [move_mines, open_cells])
def test_what_cannot_be_repaired_is_refused(repair):
    toss = board_of("o..*", "....")
    with pytest.raises(UnmetError):
        repair(replace(toss, locks=np.ones(toss.shape, bool)))
    with pytest.raises(UnmetError, match="no safe cell"):
        repair(board_of("**"))


def test_moving_gives_up_where_no_layout_is_fair():
    with pytest.raises(UnmetError, match="or opening cells"):
        move_mines(board_of(".*", "..", start=(0, 0)))


@pytest.mark.parametrize("repair", [move_mines, open_cells])
@pytest.mark.parametrize("symmetry", [Symmetry.LEFT_RIGHT, Symmetry.BOTH, Symmetry.HALF_TURN])
def test_a_repair_keeps_the_symmetry(repair, symmetry):
    repaired = 0
    for seed in range(8):
        dealt = deal((12, 13), 36, seed=seed)
        board = dealt.with_mines(dealt.mines.ravel()[symmetry.orbits(dealt.geometry)])
        fair = repair(board)
        assert verdict(fair).fair and fair.total == board.total
        assert (fair.cells == fair.cells.ravel()[symmetry.orbits(board.geometry)]).all()
        repaired += (fair.cells != board.cells).any()
    assert repaired >= 3


@pytest.mark.parametrize("repair", [move_mines, open_cells])
def test_the_symmetry_goes_if_locks_leave_no_other_way(repair):
    board = deal((12, 12), 36, seed=1)
    board = board.with_mines(board.mines.ravel()[Symmetry.LEFT_RIGHT.orbits(board.geometry)])
    board = replace(board, locks=np.indices(board.shape).sum(axis=0) % 2 == 0)
    fair = repair(board)
    assert verdict(fair).fair and Symmetry.of(fair) is Symmetry.NONE
    assert not (board.locked & (fair.cells != board.cells)).any()
