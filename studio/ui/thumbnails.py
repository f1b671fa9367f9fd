"""Small pictures of puzzles, drawn by the board's own painter."""

from PySide6.QtGui import QPixmap, QPixmapCache

from studio.board.puzzle import Puzzle
from studio.ui.page import screens_of
from studio.ui.painting.scene import Scene
from studio.ui.style import theme


def thumbnail(puzzle: Puzzle, side: int, scale: float, designing: bool = False) -> QPixmap:
    screens = screens_of(puzzle)
    scene_of = (designing and screens.picture) or screens.thumbnail
    key = f"{id(scene_of)} {hash(puzzle.board)} {side} {scale} {hash(theme())}"
    picture = QPixmap()
    if not QPixmapCache.find(key, picture):
        picture = picture_of(scene_of(puzzle), side, scale)
        QPixmapCache.insert(key, picture)
    return picture


def picture_of(scene: Scene, side: int, scale: float) -> QPixmap:
    """Paints the board in the middle of a square."""
    pixels = round(side * scale)
    board = scene.fitted(pixels, theme())
    left, top = (board.width() - pixels) // 2, (board.height() - pixels) // 2
    picture = QPixmap.fromImage(board.copy(left, top, pixels, pixels))
    picture.setDevicePixelRatio(scale)
    return picture
