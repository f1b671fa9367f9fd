import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from studio.board import editing
from studio.board.editing import Box, Symmetry
from studio.board.geometry import SQUARES
from studio.flood.board import HOLE, FloodBoard

cells = st.tuples(st.integers(0, 8), st.integers(0, 10))
BOARD = FloodBoard(np.arange(6).reshape(2, 3), (1, 2), np.array([[True, False, False]] * 2))


@given(cells, cells)
def test_a_line_is_a_shortest_path_of_cells_that_share_sides(a, b):
    line = editing.line_mask(geometry := SQUARES.geometry((9, 11)), a, b)
    assert geometry.sides.area_at(line, a)[b]
    assert line[a]
    assert line.sum() == abs(a[0] - b[0]) + abs(a[1] - b[1]) + 1


@given(st.sampled_from(Symmetry), st.integers(0, 8), st.integers(0, 8))
def test_a_spread_mask_has_the_symmetry(symmetry, row, col):
    spread = symmetry.spread(Box(row, col, 1, 1).mask((9, 9)))
    images = {
        Symmetry.NONE: [spread],
        Symmetry.LEFT_RIGHT: [np.fliplr(spread)],
        Symmetry.TOP_BOTTOM: [np.flipud(spread)],
        Symmetry.BOTH: [np.fliplr(spread), np.flipud(spread)],
        Symmetry.HALF_TURN: [np.rot90(spread, 2)],
        Symmetry.QUARTER_TURN: [np.rot90(spread)],
    }
    assert spread[row, col]
    assert spread.sum() <= 4
    assert all((image == spread).all() for image in images[symmetry])


@given(st.integers(-4, 4), st.integers(-4, 4))
def test_a_pasted_block_is_cut_at_every_edge(top, left):
    block = np.array([[1, 2], [3, 4]], np.int8)
    pasted = editing.paste(BOARD, block, Box(top, left, 2, 2))
    for row, col in np.ndindex(2, 3):
        inside = 0 <= row - top < 2 and 0 <= col - left < 2
        expected = block[row - top, col - left] if inside else BOARD.cells[row, col]
        assert pasted.cells[row, col] == expected


def test_the_start_and_the_locks_turn_with_the_board():
    turned = editing.rotate(BOARD)
    assert turned.cells.tolist() == [[3, 0], [4, 1], [5, 2]]
    assert turned.start == (2, 0)
    assert turned.locked[0].all()


def test_a_start_that_falls_off_lands_on_a_solid_cell():
    holed = editing.paint(BOARD, np.ones((2, 3), bool), HOLE)
    assert holed.cells.tolist() == [[HOLE] * 3, [HOLE, HOLE, 5]]
    smaller = editing.resize(holed, (1, 2), blank=0)
    assert (smaller.start, smaller.cells.tolist()) == ((0, 1), [[HOLE, 0]])


def test_growing_and_shrinking_about_the_center_restores_the_board():
    grown = editing.resize(BOARD, (5, 7), 0, centered=True)
    assert grown.start == (2, 4)
    assert editing.resize(grown, (2, 3), 0, centered=True) == BOARD
