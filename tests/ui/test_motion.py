"""The state changes at once, and only the drawing follows."""

import numpy as np
import pytest

from studio.flood.board import FloodBoard, FloodPuzzle
from studio.mines import faces
from studio.mines.board import MineBoard
from studio.ui.models.document import Mode
from studio.ui.models.settings import ANIMATION, CLASSIC
from tests.driver import RIGHT
from tests.mines.ui.table import open_board, state

# A click at the left opens all up to the wall of mines, and leaves the last column.
WALLED = MineBoard((np.indices((5, 12))[1] == 10).astype(np.int8))


def frames(studio, count=24):
    """Returns frames of the newest motion, at even steps of its time, and that time."""
    clock, motion = list(studio.view.motions._running.items())[-1]
    return [motion(studio.scene, share) for share in np.linspace(0, 1, count)], clock.duration()


def first_frames(scenes, shows):
    return np.argmax([shows(scene) for scene in scenes], axis=0)


def test_an_opening_ripples_in_the_order_of_the_queue_within_a_quarter_second(studio):
    open_board(studio, WALLED)
    studio.click((2, 0))
    assert state(studio).opened.sum() == 50 == (studio.scene.tiles < faces.RAISED).sum()
    scenes, ms = frames(studio)
    begun = first_frames(scenes, lambda scene: scene.tiles & faces.FACE < faces.RAISED)
    in_queue = begun.ravel()[state(studio).spread]
    assert ms <= 250 and (np.diff(in_queue) >= 0).all() and in_queue[-1] > in_queue[0] + 5
    assert np.array_equal(scenes[-1].tiles, studio.scene.tiles)


def test_a_click_during_a_motion_counts_at_once_and_then_all_comes_to_rest(studio):
    open_board(studio, WALLED)
    studio.click((2, 0))
    studio.click((0, 10), RIGHT)
    assert state(studio).flags == 1
    assert frames(studio)[0][0].tiles[0, 10] >> faces.PHASE == faces.PHASES
    studio.wait(lambda: not studio.view.motions._running)
    assert studio.view.motions.frame(studio.scene) is studio.scene


def test_a_loss_spreads_from_the_mine(studio):
    open_board(studio, WALLED)
    studio.click((2, 0))
    studio.click((4, 10))
    shown = first_frames(frames(studio)[0], lambda s: s.tiles & faces.FACE == faces.MINE_FACE)
    assert (np.diff(shown[:4, 10]) < 0).all()


def test_a_won_board_shows_its_picture(studio):
    open_board(studio, WALLED)
    for cell in (2, 0), *((row, 11) for row in range(5)):
        assert not (studio.scene.tiles & faces.PICTURE).any()
        studio.click(cell)
    assert (studio.scene.tiles & faces.PICTURE).all()


@pytest.mark.parametrize(("setting", "value"), [(ANIMATION, False), (CLASSIC, True)])
def test_nothing_moves_in_classic_or_without_animation(studio, setting, value):
    studio.window.profile.settings.set(setting, value)
    open_board(studio, WALLED)
    studio.click((2, 0))
    assert state(studio).opened.any() and not studio.view.motions._running


def test_a_won_flood_is_played_again_in_one_color_before_its_stars(studio):
    studio.open_puzzles([FloodPuzzle(FloodBoard(np.array([[0, 1, 2, 3]])))], Mode.PLAY)
    studio.wait_idle()
    studio.key("2", "3", "4")
    assert studio.scene.stars == (3, 3)
    scenes, _ = frames(studio)
    again = [scene for scene in scenes if scene.beneath and not scene.stars]
    assert list(dict.fromkeys(int(scene.flooded.sum()) for scene in again)) == [0, 2, 3, 4]
    assert all((scene.board.cells == 3).all() for scene in again)
    assert scenes[-1].stars == (3, 3)
    studio.key("Ctrl+Z")
    assert studio.view.motions.frame(studio.scene).stars is None
