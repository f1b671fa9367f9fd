import numpy as np
import pytest

from studio.base.color import differences, lab_of, rgb_of
from studio.flood.board import HOLE, FloodBoard
from studio.flood.design.shading import TOLD_APART, joined, shade
from studio.flood.rules import solves
from studio.flood.textbook import solve_textbook

LOOKS = ("#202030", "#d03030", "#f0e8c8")


def face(outside):
    """A red square with two dark eyes."""
    cells = np.full((10, 10), outside)
    cells[2:8, 2:8] = 1
    cells[3, 3] = cells[3, 6] = 0
    return FloodBoard(cells, (2, 2), symbols=("1", "2", "3"), palette=LOOKS)


def lab(board):
    return lab_of(rgb_of(board.palette))


@pytest.mark.parametrize("outside", [HOLE, 2])
@pytest.mark.parametrize(("split", "fill"), [(True, False), (False, True), (True, True)])
def test_the_wanted_par_is_reached_and_the_drawing_stays(outside, split, fill):
    drawing = face(outside)
    shaded = shade(drawing, 6, np.random.default_rng(1), split=split, fill=fill)
    board, figure = shaded.board, drawing.cells != outside
    assert len(solve_textbook(board).moves) == len(shaded.solution.moves) == 6
    assert solves(board, shaded.solution.moves) and board.locks is None
    apart = differences(lab(board), lab(board))
    assert apart[~np.eye(board.colors, dtype=bool)].min() >= TOLD_APART
    # Each cell of the figure is still nearest to the color that it had.
    nearest = differences(lab(board)[board.cells], lab(drawing))
    assert np.array_equal(nearest.argmin(axis=2)[figure], drawing.cells[figure])
    untouched = ~figure & (drawing.cells != HOLE) if not fill else figure & (not split)
    assert not nearest.min(axis=2)[untouched].any()
    assert (board.cells == HOLE).any() == (outside == HOLE and not fill)


def test_a_par_out_of_reach_gives_the_nearest_with_its_true_par():
    shaded = shade(face(2), 1, np.random.default_rng(1), split=True, fill=False)
    assert (len(shaded.solution.moves), shaded.solution.optimal) == (2, True)


def test_with_nothing_allowed_the_drawing_is_left_as_it_is():
    assert shade(face(2), 9, np.random.default_rng(1), split=False, fill=False).board == face(2)


@pytest.mark.parametrize("seed", range(20))
def test_parts_are_joined_by_filling_only_holes(seed):
    rng = np.random.default_rng(seed)
    cells = np.where(rng.random((9, 11)) < 0.3, rng.integers(3, size=(9, 11)), HOLE)
    cells[4, 4] = 0
    board = joined(FloodBoard(cells, (4, 4)))
    assert not board.cut_off.any()
    assert np.array_equal(board.cells[cells != HOLE], cells[cells != HOLE])


def test_a_bridge_takes_the_shortest_way():
    cells = np.array([[0, -1, -1, 1], [0, 0, -1, 1], [0, -1, -1, 1]])
    assert joined(FloodBoard(cells)).cells.tolist() == [
        [0, -1, -1, 1],
        [0, 0, 1, 1],
        [0, -1, -1, 1],
    ]
