import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from studio.board import editing
from studio.board.board import Board
from studio.board.editing import Box, Piece
from studio.board.geometry import SQUARES
from studio.board.grid import cells_of
from studio.board.symmetry import LEFT_RIGHT, Symmetry, least_turn
from studio.board.tilings import TILINGS
from studio.flood.board import HOLE, FloodBoard

cells = st.tuples(st.integers(0, 8), st.integers(0, 10))
BOARD = FloodBoard(np.arange(6).reshape(2, 3), (1, 2), np.array([[True, False, False]] * 2))


@given(cells, cells)
def test_a_line_is_a_shortest_path_of_cells_that_share_sides(a, b):
    line = editing.line_mask(geometry := SQUARES.geometry((9, 11)), a, b)
    assert geometry.sides.area_at(line, a)[b]
    assert line[a]
    assert line.sum() == abs(a[0] - b[0]) + abs(a[1] - b[1]) + 1


@given(
    st.sampled_from([s for s in Symmetry if s.center(SQUARES.geometry((9, 9)))]),
    st.integers(0, 8),
    st.integers(0, 8),
)
def test_a_spread_mask_has_the_symmetry(symmetry, row, col):
    spread = symmetry.spread(SQUARES.geometry((9, 9)), Box(row, col, 1, 1).mask((9, 9)))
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
    pasted = BOARD.with_cells(Piece.of(SQUARES, block, (top, left)).laid_on(BOARD))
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


each_tiling = pytest.mark.parametrize("tiling", TILINGS.values(), ids=repr)


def numbered(tiling, shape):
    """Every cell has a value of its own."""
    cells = np.arange(np.prod(shape)).reshape(shape)
    return Board(cells, (0, 1), cells == 2, tiling=tiling)


def places(board):
    """Where each value lies, from the middle of them all."""
    cells = sorted(cells_of(board.solid), key=lambda cell: board.cells[cell])
    points = np.array([board.geometry.center(cell) for cell in cells])
    return points - points.mean(axis=0)


@each_tiling
def test_no_line_leaks(tiling):
    geometry, rng = tiling.geometry((9, 11)), np.random.default_rng(1)
    for a, b in rng.integers(1, 8, (200, 2, 2)).tolist():
        line = editing.line_mask(geometry, tuple(a), tuple(b))
        assert line[tuple(a)] and geometry.sides.area_at(line, tuple(a))[tuple(b)]


@each_tiling
@pytest.mark.parametrize("shape", [(1, 3), (4, 4), (3, 6), (6, 5), (5, 7)])
def test_flips_and_turns_move_every_cell_as_they_would_a_picture(tiling, shape):
    board = numbered(tiling, shape)
    x, y = places(board).T
    for change, expected in (
        (lambda b: editing.flip(b, True), (-x, y)),
        (lambda b: editing.flip(b, False), (x, -y)),
        (editing.rotate, (-y, x)),
    ):
        moved = change(board)
        assert np.allclose(places(moved).T, expected)
        assert (moved.cells[moved.start], moved.cells[moved.locked].tolist()) == (1, [2])
        for _ in range(11):
            moved = change(moved)
        assert np.allclose(places(moved).T, (x, y))
        assert moved.rows <= board.rows + 1 and moved.cols <= board.cols + 1


@each_tiling
def test_a_piece_keeps_its_shape_wherever_it_goes_and_comes_back(tiling):
    empty = Board(np.full((30, 30), Board.hole), tiling=tiling)
    piece = Piece.of(tiling, np.arange(12).reshape(3, 4), (13, 12))
    shape = places(empty.with_cells(piece.laid_on(empty)))
    for end in np.ndindex(3, 3):
        shifted = piece.shifted((1, 1), end)
        assert np.allclose(places(empty.with_cells(shifted.laid_on(empty))), shape)
    for motion in LEFT_RIGHT, least_turn(tiling):
        moved = piece.moved(motion)
        assert np.allclose(places(empty.with_cells(moved.laid_on(empty))), shape @ motion)
        for _ in range(11):
            moved = moved.moved(motion)
        assert np.array_equal(moved.cells, piece.cells)


@each_tiling
@pytest.mark.parametrize("shape", [(9, 9), (10, 13), (12, 12)])
def test_a_symmetric_drawing_is_its_own_image_and_is_known_as_such(tiling, shape):
    geometry, rng = tiling.geometry(shape), np.random.default_rng(2)
    turns = {"half": 2, "third": 3, "quarter": 4, "sixth": 6}
    suited = [each for each in Symmetry if each.center(geometry)]
    assert len(suited) == (6 if tiling is SQUARES else 7)
    for symmetry in suited:
        values = rng.integers(0, 100, geometry.size)[symmetry.orbits(geometry)]
        assert Symmetry.of(Board(values, tiling=tiling)) is symmetry
        center = complex(*symmetry.center(geometry))
        for cell in np.ndindex(shape):
            point = complex(*geometry.center(cell)) - center
            if parts := turns.get(symmetry.value.partition("-")[0]):
                point *= np.exp(2j * np.pi / parts)
            elif symmetry is not Symmetry.NONE:
                point = point.conjugate() * (-1 if symmetry is Symmetry.LEFT_RIGHT else 1)
            image = geometry.cell_at((center + point).real, (center + point).imag)
            assert not Box(0, 0, *shape).contains(image) or values[image] == values[cell]


@each_tiling
def test_another_tiling_keeps_the_drawing_and_its_proportions(tiling):
    board = numbered(SQUARES, (9, 12))
    other = editing.retile(board, tiling, editing.shape_on(tiling, board))
    width, height = other.geometry.extent
    assert other.tiling is tiling and width / height == pytest.approx(12 / 9, rel=0.1)
    assert editing.retile(other, SQUARES, editing.shape_on(SQUARES, other)) == board


@pytest.mark.parametrize("tiling", TILINGS.values(), ids=str)
def test_trimming_moves_the_outline_without_shearing_it(tiling):
    cells = np.full((9, 9), Board.hole, np.int8)
    cells[3:6, 3:7] = np.arange(12).reshape(3, 4)
    board = Board(cells, (4, 4), cells == 7, tiling=tiling)
    trimmed = editing.trim(board)
    assert trimmed.rows <= 4 and trimmed.cols <= 5
    shifts = board.geometry.centers[board.solid] - trimmed.geometry.centers[trimmed.solid]
    assert np.allclose(shifts, shifts[0])
    assert (trimmed.cells[trimmed.start], trimmed.cells[trimmed.locked].tolist()) == (5, [7])
