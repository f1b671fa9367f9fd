"""The painter and the board view follow a scene's geometry, whatever its tiling."""

import math
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPointF, QRect, Qt
from PySide6.QtGui import QAccessible, QColor, QImage, QPainter
from PySide6.QtTest import QTest

from studio.board.geometry import SQUARES
from studio.board.tilings import TILINGS
from studio.flood.board import FloodBoard
from studio.flood.design.palette import palette_of
from studio.flood.ui.scene import FloodScene
from studio.mines import faces
from studio.mines.board import HOLE, MineBoard
from studio.mines.ui.painting.art import colors_for
from studio.mines.ui.painting.scene import MineScene
from studio.ui.board_area import BoardArea
from studio.ui.board_view import BoardInput
from studio.ui.painting.cells import whole_scale
from studio.ui.painting.piece import Outline
from studio.ui.painting.theme import DARK, LIGHT

pytestmark = pytest.mark.usefixtures("qapp")

BOARD = FloodBoard(np.random.default_rng(0).integers(0, 4, (11, 6), np.int8))
TILES = np.random.default_rng(0).integers(0, faces.HOLE_FACE + 1, (7, 11), np.int32)
THEMES = [replace(theme, classic=classic) for theme in (LIGHT, DARK) for classic in (False, True)]
each_tiling = pytest.mark.parametrize("tiling", TILINGS.values(), ids=repr)
each_theme = pytest.mark.parametrize("theme", THEMES, ids=lambda t: f"{t.dark}-{t.classic}")


def pixels_of(image):
    return np.array(image.constBits()).reshape(image.height(), image.width(), 4)


def near_corners(geometry, cell, share):
    corners = np.array(geometry.polygon(cell))
    return share * corners + (1 - share) * corners.mean(axis=0)


@each_tiling
@pytest.mark.parametrize("theme", THEMES[:2])
def test_each_cell_has_its_exact_color(tiling, theme):
    board = replace(BOARD, tiling=tiling)
    image = FloodScene(board).image(60, theme)
    for cell, color in list(np.ndenumerate(board.cells))[1:]:
        for x, y in whole_scale(tiling, 60) * near_corners(board.geometry, cell, 0.6):
            assert image.pixelColor(int(x), int(y)) == QColor(palette_of(board)[color])


@each_tiling
def test_an_outline_holds_its_cells_and_has_the_length_of_their_free_sides(tiling):
    rng = np.random.default_rng(2)
    for shape in (1, 1), (1, 5), (4, 1), (7, 8):
        geometry, mask = tiling.geometry(shape), rng.random(shape) < 0.6
        border, corners = Outline(geometry, mask).path(), geometry.polygon((0, 0))
        for cell in np.ndindex(shape):
            assert border.contains(QPointF(*geometry.center(cell)) + QPointF(0, 0.01)) == mask[cell]
        free_sides = mask.sum() * len(corners) - geometry.sides.count(mask)[mask].sum()
        assert border.length() == pytest.approx(free_sides * math.dist(*corners[:2]))


@each_tiling
@pytest.mark.parametrize("size", [60, 61])
def test_a_gap_parts_two_cells_exactly_where_their_colors_differ(tiling, size):
    board = replace(BOARD, tiling=tiling)
    pixels = pixels_of(FloodScene(board).image(size))
    centers, colors = board.geometry.centers.reshape(-1, 2), board.cells.ravel()
    for one, other in board.geometry.sides.pairs(np.arange(colors.size).reshape(BOARD.shape)).T:
        x, y = whole_scale(tiling, size) * (centers[one] + centers[other]) / 2
        assert (pixels[int(y), int(x), 3] == 255) == (colors[one] == colors[other])


@each_tiling
def test_an_area_has_no_seam_at_any_size(tiling):
    board = FloodBoard(np.zeros((14, 14), np.int8), tiling=tiling)
    for size in [*range(1, 24), 18.75, 37, 50]:
        pixels = pixels_of(FloodScene(board, board.solid).image(size))
        rows, cols = (slice(side // 4, 3 * side // 4) for side in pixels.shape[:2])
        assert len(np.unique(pixels[rows, cols].view(np.uint32))) == 1, size


@each_tiling
def test_a_veil_covers_each_pixel_once(tiling):
    board = FloodBoard(np.zeros((14, 14), np.int8), tiling=tiling)
    for size in 3, 13, 24:
        pixels = pixels_of(FloodScene(board, board.solid, dimmed=board.solid).image(size))
        rows, cols = (slice(side // 4, 3 * side // 4) for side in pixels.shape[:2])
        assert len(np.unique(pixels[rows, cols].view(np.uint32))) == 1, size


@each_tiling
@each_theme
def test_a_hole_is_clear_and_is_called_a_hole(tiling, theme):
    board = MineBoard(np.array([[0, 0, 0], [0, HOLE, 1], [0, 0, 0]]), tiling=tiling)
    scene = MineScene.of(board, faces.design_tiles(board))
    image = scene.image(40, theme)
    for cell in np.ndindex(3, 3):
        x, y = whole_scale(tiling, 40) * board.geometry.center(cell)
        assert image.pixelColor(int(x), int(y)).alpha() == 255 * (cell != (1, 1))
    assert scene.describe((1, 1)).endswith("hole")


@each_theme
def test_everything_that_a_cell_can_show_differs_even_in_gray(theme):
    codes = [*range(faces.QUEUED + 1), *range(faces.COUNT + 1, faces.COUNT + 13)]
    codes += range(faces.CHANCE, faces.NEARLY_MINE + 1)
    accents = "START FAIR_START STUCK CLUE SAFE_PICK CURRENT PROVEN_MINE AT_ODDS"
    tiles = codes + [faces.RAISED | getattr(faces, name) for name in accents.split()]
    outlines = set()
    for tile in tiles:
        gray = pixels_of(MineScene(np.array([[tile]]), SQUARES).image(32, theme))[..., :3].mean(2)
        outlines.add((np.abs(np.diff(gray, axis=0)) > 8).tobytes())
    assert len(outlines) == len(tiles)


@each_theme
def test_numbers_stand_out_from_the_ground(theme):
    def luminance(color):
        parts = np.array(QColor(color).getRgbF()[:3])
        linear = np.where(parts > 0.04045, ((parts + 0.055) / 1.055) ** 2.4, parts / 12.92)
        return linear @ (0.2126, 0.7152, 0.0722) + 0.05

    colors = colors_for(theme)
    for number in colors.numbers:
        low, high = sorted(map(luminance, (number, colors.flat)))
        assert high / low > (4 if theme.classic else 4.5), number


@pytest.mark.parametrize("theme", [LIGHT, DARK], ids=["light", "dark"])
def test_a_tile_is_lit_and_thick_sinks_when_pressed_and_shades_the_ground(theme):
    def lightness(tile):
        image = MineScene(np.array([[tile]]), SQUARES).image(50, theme)
        return [image.pixelColor(25, y).lightness() for y in (1, 22, 44)]

    top, raised, bottom = lightness(faces.RAISED)
    assert top > raised > bottom
    top, pressed, bottom = lightness(faces.PRESSED)
    assert top < pressed < raised
    top, ground, _ = lightness(0)
    assert top < ground != raised


def painted(scene, size, ratio, clips):
    image = QImage(scene.pixels(size * ratio), QImage.Format.Format_ARGB32_Premultiplied)
    image.setDevicePixelRatio(ratio)
    image.fill(0)
    for clip in clips:
        with QPainter(image) as painter:
            painter.setClipRect(clip)
            painter.scale(*(whole_scale(scene.tiling, size * ratio) / ratio / size))
            scene.paint(painter, size)
    return pixels_of(image)


@each_tiling
@pytest.mark.parametrize(("size", "ratio"), [(16, 1), (13, 1.25), (15, 1.5), (12, 2)])
def test_a_scaled_display_painted_in_parts_gets_cells_drawn_for_its_pixels(tiling, size, ratio):
    scene = MineScene(TILES, tiling)
    parts = [QRect(x, y, 52, 48) for x in range(0, 300, 52) for y in range(0, 200, 48)]
    assert np.array_equal(painted(scene, size, ratio, parts), pixels_of(scene.image(size * ratio)))


class Clicks(BoardInput):
    def board_pressed(self, pointer):
        self.cell = pointer.cell


def show(qtbot, board):
    area = BoardArea()
    qtbot.addWidget(area)
    area.resize(500, 500)
    area.view.board_model.show(FloodScene(board))
    area.attach(Clicks())
    area.show()
    return area


@each_tiling
def test_the_board_fits_and_a_click_near_any_corner_hits_its_cell(qtbot, tiling):
    area = show(qtbot, replace(BOARD, tiling=tiling))
    view = area.view
    assert 480 < max(view.height(), view.width()) <= 500
    for cell in np.ndindex(BOARD.shape):
        for x, y in whole_scale(tiling, view.cell_size) * near_corners(view.cells, cell, 0.85):
            point = QPointF(x, y).toPoint()
            QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=point)
            assert view.input.cell == cell


@each_tiling
def test_the_cursor_and_a_screen_reader_reach_the_last_cell_of_a_zoomed_board(qtbot, tiling):
    area = show(qtbot, replace(BOARD, tiling=tiling))
    view = area.view
    area.zoom(4)
    view.show_cursor()
    for key in [Qt.Key.Key_Down] * 11 + [Qt.Key.Key_End]:
        QTest.keyClick(view, key)
    assert view.cursor_cell == (10, 5)
    assert view.viewport().rect().contains(view.visualRect(view.currentIndex()))
    center = view.viewport().mapToGlobal(view.center_of((10, 5)))
    cell = QAccessible.queryAccessibleInterface(view).childAt(center.x(), center.y())
    assert cell.text(QAccessible.Text.Name).startswith("row 11, column 6")
    assert cell.rect().contains(center)
