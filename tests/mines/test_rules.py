from types import SimpleNamespace

import numpy as np
import pytest

from studio.board.geometry import SQUARES
from studio.board.grid import cells_of
from studio.mines import faces
from studio.mines.board import COVERED, Position
from studio.mines.rules import FLAG, GameState, Outcome
from tests.mines.games import drawn, scattered
from tests.mines.logic.brute import touching


@pytest.mark.parametrize("shape", [(9, 14), (26, 31)])
@pytest.mark.parametrize("seed", range(8))
def test_an_opening_spreads_in_queue_order_around_flags(seed, shape):
    board = scattered(seed, shape, 8)
    state = GameState.begin(board)
    for cell in cells_of(scattered(seed + 99, board.shape, 12).mines):
        state = state.mark(cell)
    zeros = cells_of((board.counts == 0) & (state.marks != FLAG))
    order = [zeros[len(zeros) // 2 + seed]]
    for cell in order:
        if board.counts[cell] == 0:
            order += [
                c for c in sorted(touching(cell, board)) if c not in order and not state.marks[c]
            ]
    after = state.open(order[0])
    assert [divmod(index, board.cols) for index in after.spread.tolist()] == order
    assert cells_of(after.opened) == sorted(order)
    assert np.array_equal(after.marks, state.marks)


def test_the_largest_board_opens_in_one_click():
    state = GameState.begin(scattered(0, (256, 256), 0)).open((100, 3))
    assert state.outcome is Outcome.WON and len(state.spread) == 256 * 256


def test_flags_block_clicks_and_only_go_on_covered_cells():
    state = GameState.begin(drawn("*..*")).mark((0, 0)).open((0, 1))
    assert state.open((0, 0)) is state
    assert state.mark((0, 1)) is state
    assert state.mark((0, 0)).flags == 0


def test_a_win_needs_no_flags_and_ends_the_game():
    state = GameState.begin(drawn("*..")).open((0, 2))
    assert state.outcome is Outcome.WON
    assert state.open((0, 0)) is state and state.mark((0, 0)) is state
    assert faces.game_tiles(state).tolist() == [[faces.FLAG_FACE, 1, 0]]


def test_a_loss_shows_the_hit_the_other_mines_and_wrong_flags():
    state = GameState.begin(drawn("***..")).mark((0, 2)).mark((0, 3)).open((0, 0))
    assert state.outcome is Outcome.LOST
    assert faces.game_tiles(state).tolist() == [
        [faces.HIT, faces.MINE_FACE, faces.FLAG_FACE, faces.WRONG_FLAG, faces.RAISED]
    ]


def test_cells_open_from_the_start_spread():
    assert GameState.begin(drawn("o..*.")).opened.tolist() == [[True, True, True, False, False]]


def test_a_number_names_the_flags_that_it_forces():
    state = GameState.begin(drawn("*o*.."))
    assert state.forced_flags((0, 1)) == [(0, 0), (0, 2)]
    assert state.mark((0, 0)).forced_flags((0, 1)) == [(0, 2)]
    assert GameState.begin(drawn("*o.")).forced_flags((0, 1)) == []


def test_only_certainty_is_shown_as_0_or_100():
    chances = np.array([[0, 1e-9, 0.0099, 0.5, 0.9977, 1 - 1e-9, 1]])
    position = Position(np.full(chances.shape, COVERED))
    analysis = SimpleNamespace(position=position, chances=chances, rough=chances >= 0)
    tiles = faces.with_chances(np.full(chances.shape, faces.RAISED), analysis)[0]
    texts = [faces.chance_text(tile & faces.FACE) for tile in tiles.tolist()]
    assert texts == ["0", "<1", "<1", "50", ">99", ">99", "100"]
    assert (tiles & faces.ESTIMATE > 0).tolist() == [False, *[True] * 5, False]


def test_logic_is_stuck_at_its_edge_and_in_walled_off_areas():
    cells = np.array(list("o???*??"))[None]
    assert cells_of(
        faces.stuck_place(SQUARES.geometry(cells.shape), cells == "?", cells == "o")
    ) == [(0, 1), (0, 5), (0, 6)]
