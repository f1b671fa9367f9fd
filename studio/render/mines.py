"""Paints a Minesweeper board, for the screen, thumbnails and exports alike, on any thread."""

from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRectF, QSizeF
from PySide6.QtGui import QImage, QPainter

from studio.common.grid import Cell, cell_name
from studio.mines.slides import Annotations
from studio.mines.tiling import Tiles, describe, tile_text
from studio.render.mines_art import colors_for
from studio.render.mines_notes import dim_the_rest, paint_badges, paint_notes
from studio.render.mines_tiles import draw_tile
from studio.render.scene import TileScene

# Up to here one call per cell is quickest; past it, NumPy assembles one image.
_MOST_STAMPED = 2000
# Vector cells are drawn at this size and scaled, so that their bevels keep their proportions.
_VECTOR_SIDE = 44
_FORMAT = QImage.Format.Format_RGB32

Edges = NDArray[np.int64]


@dataclass(frozen=True, eq=False)
class MineScene(TileScene):
    tiles: Tiles
    dark: bool = False
    notes: Annotations = field(default_factory=dict)
    spotlight: bool = False

    def text(self, cell: Cell) -> str:
        return tile_text(int(self.tiles[cell]))

    def describe(self, cell: Cell) -> str:
        marks = self.notes[cell].describe() if cell in self.notes else []
        return f"{cell_name(cell)}: " + ", ".join([describe(int(self.tiles[cell])), *marks])

    def paint(self, painter: QPainter, size: float) -> None:
        cells = self.cell_painter(painter, size)
        rows, cols = cells.visible_part
        if rows.start < rows.stop and cols.start < cols.stop:
            part = self.tiles[rows, cols]
            rect = cells.square((rows.start, cols.start))
            rect.setSize(QSizeF(part.shape[1], part.shape[0]) * size)
            paint_mines(painter, part, rect, self.dark, vector=not cells.is_raster)
        self.paint_above(painter, size)

    def paint_tile(self, painter: QPainter, size: float, tile: int) -> None:
        MineScene(np.array([[tile]], np.int32), self.dark).paint(painter, size)

    def paint_above(self, painter: QPainter, size: float) -> None:
        if not self.notes:
            return
        cells = self.cell_painter(painter, size)
        if self.spotlight:
            dim_the_rest(cells, self.notes, colors_for(self.dark))
        paint_notes(cells, self.notes, self.tiles, colors_for(self.dark))

    def paint_labels(self, painter: QPainter, size: float) -> None:
        paint_badges(self.cell_painter(painter, size), self.notes, colors_for(self.dark))


def paint_mines(
    painter: QPainter, tiles: Tiles, rect: QRectF, dark: bool = False, vector: bool = False
) -> None:
    """Fills the rectangle with the tiles. To repaint part of a board, pass that part."""
    painter.save()
    if vector:
        _paint_paths(painter, tiles, rect, dark)
    else:
        # Each cell is drawn for the very device pixels that it covers, so nothing is resampled.
        to_device = painter.deviceTransform()
        painter.setWorldTransform(to_device.inverted()[0], True)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)
        target = to_device.mapRect(rect)
        ys = _edges(target.top(), target.bottom(), tiles.shape[0])
        xs = _edges(target.left(), target.right(), tiles.shape[1])
        if xs[-1] > xs[0] and ys[-1] > ys[0]:
            (_stamp if tiles.size <= _MOST_STAMPED else _assemble)(painter, tiles, ys, xs, dark)
    painter.restore()


def _edges(low: float, high: float, cells: int) -> Edges:
    # The nudge makes halves round the same way whichever part of the board is painted.
    return np.floor(np.linspace(low, high, cells + 1) + 0.501).astype(np.int64)


def _paint_paths(painter: QPainter, tiles: Tiles, rect: QRectF, dark: bool) -> None:
    rows, cols = tiles.shape
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.translate(rect.topLeft())
    painter.scale(rect.width() / cols / _VECTOR_SIDE, rect.height() / rows / _VECTOR_SIDE)
    for line in tiles.tolist():
        for tile in line:
            draw_tile(painter, tile, _VECTOR_SIDE, _VECTOR_SIDE, colors_for(dark))
            painter.translate(_VECTOR_SIDE, 0)
        painter.translate(-cols * _VECTOR_SIDE, _VECTOR_SIDE)


@lru_cache(maxsize=512)
def _tile_image(tile: int, width: int, height: int, dark: bool) -> QImage:
    image = QImage(width, height, _FORMAT)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        draw_tile(painter, tile, width, height, colors_for(dark))
    return image


def _stamp(painter: QPainter, tiles: Tiles, ys: Edges, xs: Edges, dark: bool) -> None:
    columns = list(zip(xs.tolist(), np.diff(xs).tolist(), strict=False))
    for y, height, line in zip(ys.tolist(), np.diff(ys).tolist(), tiles.tolist(), strict=False):
        for (x, width), tile in zip(columns, line, strict=True):
            if width and height:
                painter.drawImage(x, y, _tile_image(tile, width, height, dark))


def _assemble(painter: QPainter, tiles: Tiles, ys: Edges, xs: Edges, dark: bool) -> None:
    height, width = int(np.diff(ys).max()), int(np.diff(xs).max())
    used = np.flatnonzero(np.bincount(tiles.ravel()))
    images = [_tile_image(tile, width, height, dark) for tile in used.tolist()]
    atlas = np.stack([np.frombuffer(image.constBits(), np.uint32) for image in images])
    # One line of pixels for each tile and each of its rows; the image is made of such lines.
    lines = atlas.reshape(-1, width)
    first_line = np.empty(used[-1] + 1, np.int64)
    first_line[used] = np.arange(len(used)) * height
    first_lines = first_line[tiles]
    row, row_in_tile = np.divmod(_kept(ys, height), height)
    pixels = lines.take(first_lines[row] + row_in_tile[:, None], axis=0).reshape(len(row), -1)
    if pixels.shape[1] != xs[-1] - xs[0]:
        pixels = pixels.take(_kept(xs, width), axis=1)
    image = QImage(pixels.data, pixels.shape[1], pixels.shape[0], pixels.strides[0], _FORMAT)
    painter.drawImage(int(xs[0]), int(ys[0]), image)


def _kept(edges: Edges, side: int) -> Edges:
    """Which pixels of full-size tiles to use: a cell that is one short drops one by its bevel."""
    kept = np.ones((len(edges) - 1, side), np.bool_)
    kept[np.diff(edges) < side, side // 5] = False
    return np.flatnonzero(kept)
