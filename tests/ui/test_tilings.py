"""The painters and the board view follow a scene's geometry, whatever its tiling."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QColor
from PySide6.QtTest import QTest

from studio.base.jobs import UNWATCHED
from studio.board.geometry import SQUARES, Squares
from studio.board.tilings import TILINGS
from studio.flood.board import FloodBoard
from studio.flood.design.palette import palette_of
from studio.flood.ui.scene import FloodScene
from studio.ui.board_area import BoardArea
from studio.ui.board_view import BoardInput
from studio.ui.export.stills import painted

BOARD = FloodBoard(np.random.default_rng(0).integers(0, 4, (11, 6), np.int8))
TILINGS = pytest.mark.parametrize("tiling", [SQUARES, TILINGS["hexagon"], TILINGS["triangle"]])


def scene_on(tiling, **marks):
    class Tiled(FloodScene):
        geometry = tiling.geometry(BOARD.shape)

    return Tiled(BOARD, **marks)


@TILINGS
def test_each_cell_has_its_color_up_to_its_corners(qapp, tiling):
    scene = scene_on(tiling)
    image = painted(scene, 60, UNWATCHED)
    for cell, color in list(np.ndenumerate(BOARD.cells))[1:]:
        corners = np.array(scene.geometry.polygon(cell))
        for x, y in 60 * (0.8 * corners + 0.2 * corners.mean(axis=0)):
            assert image.pixelColor(int(x), int(y)) == QColor(palette_of(BOARD)[color])


def test_the_fast_way_for_squares_paints_what_the_general_way_does(qapp):
    marks = {"flooded": BOARD.cells == 0, "marked": BOARD.cells == 1, "dimmed": BOARD.cells == 2}
    images = [painted(scene_on(tiling, **marks), 40, UNWATCHED) for tiling in (SQUARES, Squares())]
    fast, general = (np.array(image.constBits(), int).reshape(-1, 4) for image in images)
    # They differ at the corners of the outline, and where two hairlines meet.
    assert (abs(fast - general).max(axis=1) > 4).mean() < 0.005


@TILINGS
def test_the_board_fits_and_a_click_near_any_corner_hits_its_cell(qtbot, tiling):
    class Clicks(BoardInput):
        def board_pressed(self, pointer):
            self.cell = pointer.cell

    area, clicks, scene = BoardArea(), Clicks(), scene_on(tiling)
    qtbot.addWidget(area)
    area.resize(500, 500)
    area.view.board_model.show(scene)
    area.attach(clicks)
    area.show()
    assert 480 < area.view.height() <= 500
    for cell in np.ndindex(BOARD.shape):
        corners = np.array(scene.geometry.polygon(cell))
        for x, y in area.view.cell_size * (0.8 * corners + 0.2 * corners.mean(axis=0)):
            point = QPoint(round(x), round(y))
            QTest.mouseClick(area.view.viewport(), Qt.MouseButton.LeftButton, pos=point)
            assert clicks.cell == cell
