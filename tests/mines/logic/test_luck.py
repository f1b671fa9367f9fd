from collections import Counter

import numpy as np
import pytest

from studio.board.tilings import TILINGS
from studio.mines.design import deal
from studio.mines.logic import analyze, best_cell, luck
from studio.mines.logic.luck import no_luck
from studio.mines.rules import GameState, Outcome, after_start
from tests.mines.logic.brute import board_of, cells_in, layouts, painted, sealed_cells, shaped_board


def click(state, *cells):
    """Opens the cells under the rule, and checks that all that showed still holds."""
    board = no_luck(state, cells)
    assert board.position(state.opened) == state.position
    state = GameState(board, state.opened, state.marks)
    for cell in cells:
        state = state.open(cell)
    return state


@pytest.mark.parametrize("tiling", TILINGS.values(), ids=repr)
def test_the_rule_against_brute_force(tiling):
    random, met = np.random.default_rng(0), Counter()
    for _ in range(90):
        state, clicks = after_start(shaped_board(random, tiling, (3, 5), 0.22)), []
        while not state.over:
            ways, covered = layouts(state.position), sorted(cells_in(state.covered))
            clicks.append(cell := covered[random.integers(len(covered))])
            mined, was_mine = sum(cell in mines for mines in ways), state.board.mines[cell]
            if mined in (0, len(ways)):
                kind, lives = "proven", not mined
            elif set(covered) == frozenset.union(*ways):
                kind, lives = "forced", True
            else:
                lives = sealed_cells(state.position, cell) is not None
                kind = "sealed" if lives else "needless"
            state = click(state, cell)
            assert lives == (not state.hit)
            met[kind, lives == was_mine] += 1
        again = after_start(state.board)
        for cell in clicks:
            again = again.open(cell)
        assert (again.position, again.hit) == (state.position, state.hit)
    assert all(met[kind, True] for kind in ("forced", "needless")) and met["proven", False]


def test_a_toss_is_forced_while_other_cells_are_safe():
    board = board_of("*o..", ".oo.", "**o.", "ooo.", "....")
    state = GameState(board, board.clues.copy(), np.zeros(board.shape, np.int8))
    assert analyze(state.position).safe.any()
    assert not click(state, (0, 0)).hit and not click(state, (1, 0)).hit


def test_a_chord_that_must_hit_a_mine_does():
    state = GameState.begin(board_of("*o."))
    assert not click(state, (0, 0)).hit and click(state, (0, 0), (0, 2)).hit


def test_a_guess_is_needless_while_the_start_is_covered():
    state = GameState.begin(board_of("....", "...*", start=(0, 0)))
    assert click(state, (0, 2)).hit and not click(state, (0, 0)).hit


@pytest.mark.parametrize("seed", range(4))
def test_logic_wins_every_expert_game(seed):
    state = GameState.begin(deal((16, 30), 99, seed=seed))
    while not state.over:
        analysis = analyze(state.position)
        state = click(state, *cells_in(analysis.safe) or [best_cell(analysis)])
    assert state.outcome is Outcome.WON


def test_where_the_analysis_cannot_decide_the_player_lives(monkeypatch):
    board, position = painted((16, 30), density=0.25, shown=0.4, seed=1)
    state = GameState(board, position.opened.copy(), np.zeros(board.shape, np.int8))
    doubtful = sorted(cells_in(board.mines & ~analyze(position).mines))[::12]
    monkeypatch.setattr(luck, "_LUCK_WORK", 0)
    monkeypatch.setattr(luck, "_WORK_PER_CELL", 0)
    assert len(doubtful) > 3 and not any(click(state, cell).hit for cell in doubtful)
