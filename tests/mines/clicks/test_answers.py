"""The fewest clicks, against known answers and a search through every click."""

import json
from pathlib import Path

import pytest

from studio.mines.board import MineBoard
from studio.mines.clicks import solve, solve_from, zini
from studio.mines.recording import Action, Click
from studio.mines.rules import GameState
from tests.mines.clicks.reference import (
    after,
    board_of,
    breadth_first_clicks,
    clears,
    random_board,
    random_game,
)

CASES = [
    json.loads(line) for line in (Path(__file__).parent / "cases.jsonl").read_text().splitlines()
]


def test_the_known_answers():
    assert len(CASES) == 120
    for case in CASES:
        board = board_of(case["rows"])
        solution = solve(board)
        assert (len(solution.moves), solution.lower_bound) == (case["clicks"], case["clicks"])
        assert clears(GameState.begin(board), solution.moves)
        assert zini(board) == case["zini"]


def test_zini_of_the_reference_boards(shared):
    for line in (shared / "mines/boards.jsonl").read_text().splitlines():
        case = json.loads(line)
        assert zini(board_of(case["rows"])) == case["zini"]


@pytest.mark.parametrize("shape", [(1, 9), (2, 6), (3, 3), (3, 4), (4, 4)])
def test_against_every_sequence_of_clicks(shape):
    for seed in range(60):
        state = random_game(seed, *shape)
        solution = solve_from(state)
        fewest = breadth_first_clicks(state, wrong_flags=state.opened.size < 10)
        assert (len(solution.moves), solution.lower_bound) == (fewest, fewest), seed
        assert clears(state, solution.moves), seed


def test_the_start_is_the_first_click():
    board = MineBoard(board_of(["..*.."]).cells, start=(0, 1))
    assert solve(board).moves[0] == Click(Action.OPEN, (0, 1))
    assert len(solve(board).moves) == 3


def test_each_click_of_a_best_solution_leaves_one_fewer():
    state = GameState.begin(random_board(1, 16, 16, 40))
    clicks = solve_from(state).moves
    for made, click in enumerate(clicks, 1):
        state = after(state, click.action, click.cell)
        assert solve_from(state).lower_bound == len(clicks) - made


def test_a_lost_game_is_taken_as_it_stood():
    state = GameState.begin(board_of(["..*.."])).open((0, 0))
    assert solve_from(state.open((0, 2))).moves == solve_from(state).moves != ()
