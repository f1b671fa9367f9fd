"""Small pictures of puzzles, drawn by the board's own painter."""

import math

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPixmap, QPixmapCache

from studio.board.puzzle import Puzzle
from studio.ui.page import screens_of
from studio.ui.painting.scene import Scene
from studio.ui.style import theme


def thumbnail(puzzle: Puzzle, side: int, scale: float) -> QPixmap:
    key = f"{type(puzzle).__name__} {hash(puzzle.board)} {side} {scale} {theme().dark}"
    picture = QPixmap()
    if not QPixmapCache.find(key, picture):
        picture = picture_of(screens_of(puzzle).thumbnail(puzzle), side, scale)
        QPixmapCache.insert(key, picture)
    return picture


def picture_of(scene: Scene, side: int, scale: float) -> QPixmap:
    """Paints the board in the middle of a square."""
    pixels = round(side * scale)
    # Cells of whole pixels, then scaled down smoothly, so that all come out equally wide.
    cell = math.ceil(pixels / max(scene.geometry.extent))
    board = scene.pixels(cell)
    whole = QPixmap(board.expandedTo(board.transposed()))
    whole.fill(Qt.GlobalColor.transparent)
    with QPainter(whole) as painter:
        painter.translate(
            (whole.width() - board.width()) // 2, (whole.height() - board.height()) // 2
        )
        scene.paint(painter, cell, theme())
    picture = whole.scaledToWidth(pixels, Qt.TransformationMode.SmoothTransformation)
    picture.setDevicePixelRatio(scale)
    return picture
