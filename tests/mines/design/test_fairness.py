import json
from dataclasses import replace

import numpy as np
import pytest

from studio.mines.board import OPEN
from studio.mines.design import deal, fair_starts, verdict
from studio.mines.logic import Reasoning
from tests.mines.logic.brute import (
    board_of,
    cells_in,
    layouts,
    opened_by_logic,
    painted,
    random_board,
)


def with_open_cells(board, random, share):
    shown = ~board.mines & (random.random(board.shape) < share)
    return board.with_cells(np.where(shown, OPEN, board.cells))


def test_verdicts_match_brute_force():
    random = np.random.default_rng(11)
    answers = set()
    for _ in range(150):
        board = with_open_cells(random_board(random, most_cells=18), random, 0.1)
        board = replace(board, start=min(cells_in(~board.mines)))
        opened, found = opened_by_logic(board), verdict(board)
        assert (found.opened == opened).all()
        assert found.fair == (opened | board.mines).all()
        certain = frozenset.intersection(*layouts(board.position(opened)))
        assert cells_in(found.stuck) == cells_in(~opened) - certain
        answers.add(found.fair)
    assert answers == {True, False}


def test_boards_from_tathams_generator_are_fair(shared):
    lines = (shared / "mines" / "tatham.jsonl").read_text().splitlines()
    assert lines
    for case in map(json.loads, lines):
        start = case["first_click"]["row"], case["first_click"]["col"]
        assert verdict(board_of(*case["rows"], start=start)).fair is case["no_guess"]


@pytest.mark.parametrize(
    ("rows", "hardest"),
    [
        (["o..*"], Reasoning.NONE),
        (["o..", "..*", "..."], Reasoning.TWO_NUMBERS),
        (["o*o.."], Reasoning.ONE_NUMBER),
        (["o*.."], Reasoning.MINE_TOTAL),
    ],
)
def test_the_hardest_reasoning_is_named(rows, hardest):
    found = verdict(board_of(*rows))
    assert (found.fair, found.hardest) == (True, hardest)


def test_without_a_beginning_or_past_the_limit_there_is_no_verdict():
    assert verdict(board_of("..*")).fair is None
    board, position = painted((20, 20), density=0.4, shown=0.2, seed=0)
    board = board.with_cells(np.where(position.covered, board.cells, OPEN))
    found = verdict(board, work=0)
    assert found.fair is None and found.summary.startswith("Undecided")


def test_fair_starts_are_those_with_a_fair_verdict():
    random = np.random.default_rng(12)
    boards = [random_board(random) for _ in range(40)]
    boards += [deal((9, 9), 14, seed=seed) for seed in range(10)]
    mixed = 0
    for index, board in enumerate(boards):
        board = with_open_cells(board, random, 0.08 * (index % 2))
        safe = cells_in(~board.mines)
        expected = {cell for cell in safe if verdict(replace(board, start=cell)).fair}
        assert cells_in(fair_starts(board)) == expected
        mixed += set() < expected < safe
    assert mixed > 10
