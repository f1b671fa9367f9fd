from dataclasses import replace

import numpy as np
import pytest

from studio.base.paths import resource
from studio.mines.design import deal, deal_no_guess
from studio.mines.logic import analyze, autoplay, best_cell
from tests.files.helpers import read_file
from tests.mines.logic.brute import (
    beginning,
    board_of,
    cells_in,
    layouts,
    random_board,
    spread,
    touching,
)
from tests.mines.logic.checker import check


def replay(board, steps):
    """Each step with the cells that were open and flagged before it; then checks the ending."""
    opened, flags = beginning(replace(board, start=None)), set()
    for step in steps:
        assert len(step.slides(board.total)) == step.length and (step.opens or step.flags)
        assert not any(opened[cell] or cell in flags for cell in step.opens + step.flags)
        assert step.lost == any(board.mines[cell] for cell in step.opens)
        assert all(board.mines[cell] for cell in step.flags)
        if step.opens != (board.start,):
            yield step, opened, frozenset(flags)
        flags.update(step.flags)
        opened = spread(board, opened, step.opens)
    assert steps[-1].lost or (opened == board.safe).all()


def test_every_step_is_proven_or_a_forced_guess():
    random = np.random.default_rng(10)
    for _ in range(40):
        board = random_board(random, most_cells=16)
        for step, opened, _ in replay(board, autoplay(board)):
            position = board.position(opened)
            possible = layouts(position)
            if step.guess:
                assert cells_in(~opened) == set().union(*possible)
                assert step.opens == (best_cell(analyze(position)),)
                assert step.chance == pytest.approx(np.mean([step.opens[0] in m for m in possible]))
            else:
                assert all(m.isdisjoint(step.opens) and m.issuperset(step.flags) for m in possible)


def test_each_step_follows_from_the_flags_before_it():
    samples = read_file(resource("samples", "minesweeper.puzzle")).puzzles
    boards = [sample.board for sample in samples if not sample.board.pencil]
    names = set()
    for board in boards + [deal_no_guess((9, 9), 22, seed=seed) for seed in range(20)]:
        for step, opened, flags in replay(board, autoplay(board)):
            proven = dict.fromkeys(step.opens, False) | dict.fromkeys(step.flags, True)
            assert check(board.position(opened), step.slides(board.total), flags) == proven
            names.add(step.why.label)
            if step.why.label != "One number":
                position = board.position(opened)
                for number in cells_in(opened):
                    near = touching(number, board) - cells_in(opened)
                    assert near <= flags or len(near & flags) < position.cells[number] < len(near)
    assert names >= {"One number", "1-1 pattern", "1-2-1 pattern", "What if", "Counting the mines"}


def test_expert_games_end_in_a_win_or_a_lost_guess():
    endings = set()
    for seed in range(8):
        board = deal((16, 30), 99, (0, 0), seed=seed)
        steps = [step for step, _, _ in replay(board, autoplay(board))]
        assert all(step.guess for step in steps if step.lost)
        endings.add(steps[-1].lost)
    assert endings == {True, False}


def test_it_plays_on_from_a_game_in_progress():
    board = board_of("..*..", start=(0, 0))
    steps = autoplay(board, opened=np.array([[True, True, False, False, False]]))
    assert [(step.opens, step.flags) for step in steps] == [((), ((0, 2),)), (((0, 3), (0, 4)), ())]
    assert steps[0].slides(1)[0].text.startswith("[A] needs 1 mine and has just one cell left")


def test_a_board_of_mines_alone_needs_no_step():
    assert autoplay(board_of("**")) == []
