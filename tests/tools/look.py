"""Redraws the picture of the manual's page on the look."""

import numpy as np
from PySide6.QtGui import QColor, QGuiApplication, QImage, QPainter

from studio.base.paths import resource
from studio.board.grid import cells_of
from studio.board.tilings import TILINGS
from studio.flood.board import FloodBoard
from studio.flood.design.palette import with_palette
from studio.flood.ui.scene import FloodScene
from studio.mines.design import deal
from studio.mines.faces import game_tiles
from studio.mines.rules import after_start
from studio.mines.ui.painting.scene import MineScene
from studio.ui.painting.theme import DARK, LIGHT

SHAPES = {"square": (6, 7), "hexagon": (7, 7), "triangle": (5, 9)}
CARD, SIDE = 228, 204


def mines(shape, tiling):
    state = after_start(deal(shape, 8, (2, 3), opening=True, seed=4, tiling=tiling))
    board = state.board
    for cell in cells_of(board.mines & board.geometry.touching.beside(state.opened))[::2]:
        state = state.mark(cell)
    return MineScene.of(board, game_tiles(state))


def flood(shape, tiling):
    cells = np.random.default_rng(1).integers(0, 4, shape, np.int8)
    return FloodScene(with_palette(FloodBoard(cells, tiling=tiling)))


if __name__ == "__main__":
    application = QGuiApplication(["", "-platform", "offscreen"])
    image = QImage(3 * CARD, 2 * CARD, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        for row, make in enumerate((mines, flood)):
            for col, (name, shape) in enumerate(SHAPES.items()):
                theme, scene = DARK if (row + col) % 2 else LIGHT, make(shape, TILINGS[name])
                board = scene.image(SIDE // max(scene.geometry.extent), theme)
                painter.fillRect(col * CARD, row * CARD, CARD, CARD, QColor(theme.stage))
                left, top = (CARD - board.width()) // 2, (CARD - board.height()) // 2
                painter.drawImage(col * CARD + left, row * CARD + top, board)
    assert image.save(str(resource("manual", "look.png")))
