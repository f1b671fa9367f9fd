import json

import numpy as np
import pytest

from studio.board.grid import cells_of
from studio.mines.metrics import openings, solved_three_bv, three_bv
from studio.mines.rules import GameState
from tests.mines.games import drawn, scattered


def test_reference_boards(shared):
    cases = [json.loads(line) for line in (shared / "mines/boards.jsonl").read_text().splitlines()]
    boards = [drawn(" ".join(case["rows"])) for case in cases]
    assert cases
    assert [(three_bv(b), openings(b)) for b in boards] == [
        (c["bbbv"], c["openings"]) for c in cases
    ]


@pytest.mark.parametrize("seed", range(20))
def test_each_click_of_a_perfect_game_solves_one(seed):
    board = scattered(seed, (7, 12), seed + 1)
    state, clicks = GameState.begin(board), 0
    for cell in cells_of(board.counts == 0) + cells_of(board.counts > 0):
        if not state.opened[cell]:
            state, clicks = state.open(cell), clicks + 1
            assert solved_three_bv(board, state.opened) == clicks
    assert state.over and clicks == three_bv(board)


def test_an_opening_counts_only_when_open_to_its_rim():
    board = drawn("...*")
    assert solved_three_bv(board, np.array([[True, True, False, False]])) == 0
    assert solved_three_bv(board, np.array([[True, True, True, False]])) == 1
