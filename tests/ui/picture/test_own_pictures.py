"""What the studio paints, it reads back."""

import random
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from studio.board.tilings import TILINGS
from studio.files.errors import FormatError
from studio.files.picture import read_picture
from studio.flood.board import FloodBoard
from studio.flood.files.picture import adopted
from studio.flood.ui.scene import FloodScene
from studio.mines import faces
from studio.mines.board import MineBoard, MinePuzzle, Position, PositionPuzzle
from studio.mines.ui.painting.scene import MineScene
from studio.ui.export import export
from studio.ui.painting.theme import DARK, LIGHT
from tests.files.helpers import read
from tests.files.picture.screenshots import encode, on_page, random_cells, same_areas
from tests.files.picture.skins import game

pytestmark = pytest.mark.usefixtures("qapp")
CELLS = random_cells(random.Random(1), 9, 12, 5)


def screenshot(scene, theme):
    board = Image.fromqimage(scene.image(28, theme)).convert("RGBA")
    stage = Image.new("RGBA", board.size, theme.stage)
    return encode(on_page(Image.alpha_composite(stage, board), theme.stage))


@pytest.mark.parametrize("name", ["flood", "free-flood"])
@pytest.mark.parametrize("tiling", TILINGS.values(), ids=str)
def test_an_exported_png_keeps_its_game_tiling_holes_and_start(tiling, name):
    cells = CELLS.copy()
    cells[3, 4] = -1
    puzzle = adopted(FloodBoard(cells, (2, 5), tiling=tiling), name)
    (again,) = read(export("png", [puzzle])).puzzles
    assert (again.game, again.board.tiling, again.board.start) == (name, tiling, puzzle.board.start)
    assert same_areas(again.board.cells, cells) and not again.board.solid[3, 4]


@pytest.mark.parametrize("tiling", list(TILINGS.values())[1:], ids=str)
def test_an_exported_png_of_minesweeper_off_squares_is_refused_for_that(tiling):
    board = MineBoard.from_mines(CELLS == 0, tiling=tiling)
    pencil = replace(board.with_clues(CELLS == 1), pencil=True)
    position = Position(np.where(CELLS == 1, board.counts, -1), tiling=tiling)
    for puzzle in MinePuzzle(board), MinePuzzle(pencil), PositionPuzzle(position):
        for name in None, "mines", "flood":
            with pytest.raises(FormatError, match="Minesweeper, which can be read only on squares"):
                read(export("png", [puzzle]), game=name)


@pytest.mark.parametrize("theme", [LIGHT, DARK], ids=["light", "dark"])
def test_screenshots_of_the_window(theme):
    for tiling in TILINGS.values():
        board = read_picture(screenshot(FloodScene(FloodBoard(CELLS, tiling=tiling)), theme)).board
        assert board.tiling is tiling and same_areas(board.cells, CELLS)
    position = Position(game(2, (16, 16, 40), 0.5))
    scene = MineScene.of(position, faces.position_tiles(position))
    assert np.array_equal(read_picture(screenshot(scene, theme)).cells, position.cells)
