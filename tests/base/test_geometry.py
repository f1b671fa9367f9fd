"""Checks all that follows from a cell's corners against formulas for the neighbors."""

from itertools import product

import numpy as np
import pytest

from studio.board.geometry import NO_CELL, SQUARES, Squares
from studio.board.tilings import TILINGS as NAMED


def square_steps(row, col):
    sides = [(-1, 0), (1, 0), (0, -1), (0, 1)]
    return sides, [*sides, *product((-1, 1), repeat=2)]


def hexagon_steps(row, col):
    sides = [(0, -1), (0, 1), *product((-1, 1), (row % 2, row % 2 - 1))]
    return sides, sides


def triangle_steps(row, col):
    base = -1 if (row + col) % 2 else 1
    touching = [*product((0, base), range(-2, 3)), *product((-base,), range(-1, 2))]
    return [(0, -1), (0, 1), (base, 0)], [step for step in touching if any(step)]


def in_columns(steps):
    return lambda row, col: [[step[::-1] for step in kind] for kind in steps(col, row)]


# A second instance of Squares has no fast paths.
TILINGS = {
    SQUARES: square_steps,
    Squares(): square_steps,
    NAMED["hexagon"]: hexagon_steps,
    NAMED["triangle"]: triangle_steps,
    NAMED["hexagon-columns"]: in_columns(hexagon_steps),
    NAMED["triangle-columns"]: in_columns(triangle_steps),
}
each_tiling = pytest.mark.parametrize("tiling", TILINGS, ids=repr)
SHAPES = [(1, 1), (1, 6), (5, 1), (2, 2), (3, 2), (6, 7), (7, 6)]


@each_tiling
@pytest.mark.parametrize("kind", [0, 1], ids=["sides", "touching"])
def test_neighbors_agree_with_the_formulas(tiling, kind):
    rng = np.random.default_rng(1)
    for shape in SHAPES:
        geometry, cells = tiling.geometry(shape), list(np.ndindex(shape))
        neighbors = (geometry.sides, geometry.touching)[kind]
        near = {
            (r, c): {(r + down, c + right) for down, right in TILINGS[tiling](r, c)[kind]}
            & {*cells}
            for r, c in cells
        }
        mask = rng.random(shape) < 0.5
        counts, labels = neighbors.count(mask), neighbors.areas(mask)
        assert np.array_equal(neighbors.beside(mask), counts > 0)
        for spot, cell in enumerate(cells):
            assert (geometry.spot(cell), geometry.cell(spot)) == (spot, cell)
            assert sorted(neighbors.of(cell)) == sorted(near[cell])
            spots = [geometry.spot(other) for other in neighbors.of(cell)]
            assert list(neighbors.lists[spot]) == spots
            assert [other for other in neighbors.table[spot] if other != NO_CELL] == spots
            assert counts[cell] == sum(mask[other] for other in near[cell])
            area = [cell]
            for member in area:
                area += [c for c in near[member] if mask[c] == mask[cell] and c not in area]
            expected = geometry.mask(map(geometry.spot, area))
            assert np.array_equal(labels == labels[cell], expected)
            assert np.array_equal(neighbors.area_at(mask, cell), expected)
        pairs = neighbors.pairs(np.arange(len(cells)).reshape(shape)).T.tolist()
        assert sorted(map(geometry.cells, pairs)) == sorted(
            (cell, other) for cell in cells for other in near[cell] if cell < other
        )


def test_squares_keep_the_order_that_seeded_boards_depend_on():
    geometry = SQUARES.geometry((3, 3))
    assert geometry.sides.lists[4] == (1, 7, 3, 5)
    assert geometry.touching.lists[4] == (0, 1, 2, 3, 5, 6, 7, 8)


@each_tiling
def test_a_point_near_a_corner_is_in_its_cell_on_and_off_the_board(tiling):
    geometry = tiling.geometry((4, 5))
    for cell in product(range(-3, 8), repeat=2):
        center = np.array(geometry.center(cell))
        for corner in geometry.polygon(cell):
            assert geometry.cell_at(*(0.99 * np.array(corner) + 0.01 * center).tolist()) == cell


def test_a_point_on_a_square_s_edge_is_in_the_next_cell():
    geometry = SQUARES.geometry((4, 5))
    for x, y in product(np.arange(-2, 7, 0.5).tolist(), repeat=2):
        assert geometry.cell_at(x, y) == (y // 1, x // 1)


@each_tiling
def test_the_extent_holds_every_corner(tiling):
    for shape in SHAPES:
        geometry = tiling.geometry(shape)
        corners = np.concatenate([geometry.polygon(cell) for cell in np.ndindex(shape)])
        assert tuple(corners.max(axis=0)) == geometry.extent
