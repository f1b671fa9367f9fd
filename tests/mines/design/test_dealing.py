from itertools import combinations, product

import numpy as np
import pytest

from studio.base.errors import InputError, UnmetError
from studio.base.jobs import Job, Stopped
from studio.mines.board import MineBoard
from studio.mines.design import check_settings, deal, deal_no_guess, verdict
from studio.mines.logic import analyze
from studio.mines.logic.forecast import has_toss
from tests.mines.logic.brute import beginning, cells_in, is_fair, spread


def cleared_by_analysis(board):
    """Sees only positions, unlike the generator's own game."""
    opened = beginning(board)
    while (safe := analyze(board.position(opened)).safe).any():
        opened = spread(board, opened, cells_in(safe))
    return bool((opened == board.safe).all())


def test_a_seed_gives_the_same_board():
    assert deal((9, 9), 10, (0, 0), seed=1) == deal((9, 9), 10, (0, 0), seed=1)
    assert deal((9, 9), 10, (0, 0), seed=1) != deal((9, 9), 10, (0, 0), seed=2)
    assert deal_no_guess((9, 9), 30, seed=1) == deal_no_guess((9, 9), 30, seed=1)


def test_mines_fall_evenly_outside_the_first_click():
    random = np.random.default_rng(0)
    safe = np.mean([deal((4, 4), 5, (0, 0), seed=random).mines for _ in range(2000)], axis=0)
    assert safe[0, 0] == 0 and abs(safe.ravel()[1:] - 5 / 15).max() < 0.04
    assert deal((4, 4), 7, (1, 1), opening=True, seed=random).counts[1, 1] == 0


@pytest.mark.parametrize(
    ("shape", "mines", "start"),
    [
        ((1, 1), 0, None),
        ((1, 40), 12, None),
        ((2, 30), 12, None),
        ((3, 60), 50, (0, 0)),
        ((9, 9), 35, (0, 4)),
        ((9, 9), 72, (4, 4)),
        ((9, 9), 77, None),
        ((9, 9), 80, None),
        ((16, 30), 99, None),
        ((16, 30), 170, (15, 29)),
        ((16, 30), 400, None),
        ((40, 40), 330, None),
    ],
)
def test_a_no_guess_board_is_cleared_by_logic(shape, mines, start):
    for seed in range(2):
        board = deal_no_guess(shape, mines, start, seed=seed)
        assert (board.shape, board.total, board.start) == (shape, mines, start or board.start)
        assert cleared_by_analysis(board)


def test_the_largest_board_can_be_dealt():
    board = deal_no_guess((256, 256), 13000, seed=0)
    assert board.total == 13000 and verdict(board).fair


@pytest.mark.parametrize("shape", [(1, 2), (1, 5), (2, 2), (2, 3), (3, 3)])
def test_tiny_settings_are_refused_just_when_no_fair_board_exists(shape):
    cells = list(product(*map(range, shape)))
    for start, total in product({(0, 0), (shape[0] // 2, shape[1] // 2)}, range(len(cells))):
        boards = (
            MineBoard(np.array([cell in mines for cell in cells]).reshape(shape), start)
            for mines in combinations(set(cells) - {start}, total)
        )
        if any(map(is_fair, boards)):
            assert is_fair(deal_no_guess(shape, total, start, seed=0))
        else:
            with pytest.raises(UnmetError, match="without guessing"):
                deal_no_guess(shape, total, start, seed=0)


@pytest.mark.parametrize(
    ("shape", "mines", "first"),
    [
        ((0, 5), 0, None),
        ((5, 257), 1, None),
        ((3, 3), 9, None),
        ((3, 3), -1, None),
        ((3, 3), 1, (3, 0)),
    ],
)
def test_senseless_settings_are_bad_input(shape, mines, first):
    for dealer in (deal, deal_no_guess):
        with pytest.raises(InputError):
            dealer(shape, mines, first)


def test_an_opening_needs_room():
    deal((4, 4), 12, (0, 0), opening=True)
    with pytest.raises(UnmetError, match="at most 7 mines"):
        check_settings((4, 4), 8, opening=True)
    with pytest.raises(UnmetError, match="at most 12 mines"):
        deal((4, 4), 13, (0, 0), opening=True)


def test_a_stopped_job_stops():
    job = Job()
    job.stop()
    with pytest.raises(Stopped):
        deal_no_guess((100, 100), 3000, job=job)


def test_the_quick_rejection_refuses_no_fair_board():
    boards = [deal((6, 8), 11, (2, 3), opening=True, seed=seed) for seed in range(300)]
    rejected = [board for board in boards if has_toss(board, board.mines)]
    assert 30 < len(rejected) < 270
    assert not any(verdict(board).fair for board in rejected)
