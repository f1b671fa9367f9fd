"""The fewest clicks on other tilings, whose numbers see up to 12 cells."""

import pytest

from studio.board.board import Board
from studio.mines.clicks import solve_from
from tests.base.test_geometry import each_tiling
from tests.mines.clicks import test_anytime
from tests.mines.clicks.reference import breadth_first_clicks, clears, random_game

pytestmark = each_tiling


@pytest.fixture(autouse=True)
def tiled(tiling, monkeypatch):
    monkeypatch.setattr(Board, "geometry", property(lambda board: tiling.geometry(board.shape)))


def test_against_every_sequence_of_clicks():
    for seed, shape in enumerate([(1, 9), (2, 6), (3, 4), (4, 3), (2, 7)] * 12):
        state = random_game(seed, *shape)
        solution, fewest = solve_from(state), breadth_first_clicks(state)
        assert (len(solution.moves), solution.lower_bound) == (fewest, fewest), seed
        assert clears(state, solution.moves), seed


def test_bands_and_beams_stay_on_their_side_of_par(monkeypatch):
    test_anytime.test_bands_and_beams_stay_on_their_side_of_par(monkeypatch)


def test_the_kernel_writes_only_inside_its_arrays(monkeypatch):
    test_anytime.test_the_kernel_writes_only_inside_its_arrays(monkeypatch)
