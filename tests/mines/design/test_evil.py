import hashlib
from datetime import date, timedelta

import pytest

from studio.base.errors import UnmetError
from studio.board.tilings import TILINGS
from studio.mines.design import Difficulty, daily_board, deal_no_guess, growing, verdict
from studio.mines.logic import analyze
from tests.mines.design import rating
from tests.mines.logic.brute import cells_in


def times_stuck(board):
    """Plays by the rule's words. Lists the quarter of each time, and the cells then proven safe."""
    safe, known, times = cells_in(board.safe), {board.start}, []
    while not safe <= (known := rating.known_by(board, 2, known)):
        opened = board.geometry.mask(map(board.geometry.spot, known & safe))
        analysis = analyze(board.position(opened))
        assert analysis.exact and analysis.safe.any()
        times.append((4 * len(known & safe) // len(safe), cells_in(analysis.safe)))
        known |= cells_in(analysis.safe | analysis.mines)
    return times


@pytest.mark.parametrize(
    ("shape", "mines", "tiling"),
    [((16, 30), 99, "square"), ((16, 16), 45, "square"), ((10, 18), 34, "triangle")],
)
def test_an_evil_board_meets_the_rule(shape, mines, tiling):
    board = deal_no_guess(shape, mines, difficulty=Difficulty.EVIL, tiling=TILINGS[tiling], seed=1)
    quarters, cells = zip(*times_stuck(board), strict=True)
    assert board.total == mines and len(quarters) >= 5 and len(set(quarters)) >= 3
    found = verdict(board)
    assert found.difficulty is Difficulty.EVIL and tuple(map(cells_in, found.hard)) == cells


def test_a_long_game_that_cannot_be_won_is_begun_again():
    board = deal_no_guess((16, 30), 99, (0, 3), difficulty=Difficulty.EVIL, seed=21)
    assert board.start == (0, 3) and len(times_stuck(board)) >= 5


def test_a_board_with_one_hard_step_is_only_hard():
    board = deal_no_guess((16, 16), 40, difficulty=Difficulty.HARD, seed=0)
    found = verdict(board)
    assert found.difficulty is Difficulty.HARD and len(found.hard) == len(times_stuck(board)) > 0


def test_too_few_mines_for_evil_are_refused(monkeypatch):
    monkeypatch.setattr(growing, "_EVIL_CELLS", 200_000)
    with pytest.raises(UnmetError, match="difficulty"):
        deal_no_guess((9, 9), 2, difficulty=Difficulty.EVIL, seed=0)


def test_the_board_of_the_day_never_changes():
    boards = [daily_board(date(2027, 1, 1) + timedelta(days)) for days in range(5)]
    assert len(set(boards)) == 5
    assert all(
        b.total == 40 and rating.cleared_by(b, 2) and not rating.cleared_by(b, 1) for b in boards
    )
    digest = hashlib.sha256(b"".join(board.mines.tobytes() for board in boards)).hexdigest()
    assert digest[:16] == "9f16afe831f50cd4"
