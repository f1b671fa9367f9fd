import numpy as np
import pytest
from PySide6.QtCore import QRect
from PySide6.QtGui import QImage, QPainter

from studio.board.geometry import SQUARES
from studio.mines import faces
from studio.mines.ui.painting import scene as mines
from studio.mines.ui.painting.scene import MineScene
from studio.ui.painting.theme import DARK, LIGHT


def pixels(tiles, size, scale=1, dark=False, clips=(None,)):
    height, width = (int(side * size * scale + 0.501) for side in tiles.shape)
    image = QImage(width, height, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(scale)
    image.fill(0xFFFF00FF)
    for clip in clips:
        with QPainter(image) as painter:
            if clip is not None:
                painter.setClipRect(clip)
            MineScene(tiles, SQUARES).paint(painter, size, DARK if dark else LIGHT)
    return np.frombuffer(image.constBits(), np.uint32).reshape(height, width).copy()


TILES = np.random.default_rng(0).integers(0, faces.PAINTED_MINE + 1, (7, 11), np.int32)


@pytest.mark.parametrize("dark", [False, True])
def test_everything_that_a_cell_can_show_differs_even_in_gray(qapp, dark):
    codes = [*range(faces.PAINTED_MINE + 1), *range(faces.COUNT + 1, faces.COUNT + 9)]
    codes += range(faces.CHANCE, faces.NEARLY_MINE + 1)
    accents = "START FAIR_START STUCK CLUE SAFE_PICK CURRENT PROVEN_MINE AT_ODDS"
    tiles = codes + [faces.RAISED | getattr(faces, name) for name in accents.split()]
    outlines = set()
    for tile in tiles:
        gray = pixels(np.array([[tile]], np.int32), 32, dark=dark).view(np.uint8).reshape(32, 32, 4)
        outlines.add((np.abs(np.diff(gray[..., :3].mean(axis=2), axis=0)) > 8).tobytes())
    assert len(outlines) == len(tiles)


@pytest.mark.parametrize(("size", "scale"), [(20, 2), (20, 1.5)])
def test_a_scaled_display_gets_cells_drawn_for_its_own_pixels(qapp, size, scale):
    assert np.array_equal(pixels(TILES, size, scale), pixels(TILES, size * scale))


@pytest.mark.parametrize(("size", "scale"), [(16, 1), (15, 1.5), (13, 1.25)])
def test_painting_in_parts_leaves_no_seam(qapp, size, scale):
    parts = [QRect(x, y, 52, 48) for x in range(0, 200, 52) for y in range(0, 130, 48)]
    assert np.array_equal(pixels(TILES, size, scale, clips=parts), pixels(TILES, size, scale))


def test_large_boards_are_assembled_from_the_same_pixels(qapp, monkeypatch):
    stamped = pixels(TILES, 12)
    monkeypatch.setattr(mines, "_MOST_STAMPED", 0)
    assert np.array_equal(pixels(TILES, 12), stamped)
    for size in 0.4, 1, 4.5:
        assert (pixels(TILES, size) != 0xFFFF00FF).all()
