import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from studio.base.errors import UnmetError
from studio.flood.board import HOLE, FloodBoard
from studio.flood.rules import solves
from studio.flood.state import FloodState


def walk(cells, start):
    area, todo = {start}, [start]
    while todo:
        r, c = todo.pop()
        for near in (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1):
            inside = 0 <= near[0] < len(cells) and 0 <= near[1] < len(cells[0])
            if inside and near not in area and cells[near] == cells[start]:
                area.add(near)
                todo.append(near)
    return area


@given(
    arrays(np.int8, st.tuples(st.integers(1, 6), st.integers(1, 7)), elements=st.integers(-1, 3)),
    st.lists(st.integers(0, 3), max_size=12),
)
def test_moves_match_repainting_cell_by_cell(cells, moves):
    start = (cells.shape[0] // 2, cells.shape[1] // 3)
    cells[start] = 0
    board = FloodBoard(cells.copy(), start)
    state = FloodState.after(board)
    for color in moves:
        for cell in walk(cells, start):
            cells[cell] = color
        state = state.play(color)
    expected = walk(cells, start)
    assert set(map(tuple, np.argwhere(state.flooded))) == expected
    assert (FloodState.after(board, tuple(moves)).flooded == state.flooded).all()
    assert solves(board, moves) == state.solved == (len(expected) == (cells != HOLE).sum())


def test_a_move_that_gains_nothing_costs_nothing():
    state = FloodState.after(FloodBoard(np.array([[0, 1, 2]])))
    assert state.play(2).moves == state.play(0).moves == ()
    assert state.play(1).moves == (1,)


def test_cells_cut_off_by_holes_are_named():
    with pytest.raises(UnmetError, match="row 1, column 3"):
        FloodBoard(np.array([[0, HOLE, 2]])).check_solvable()
