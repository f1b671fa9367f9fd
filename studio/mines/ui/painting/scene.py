"""Paints a Minesweeper board with a slide's letters, tints and signs, on any thread."""

from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen

from studio.board.board import Board
from studio.board.geometry import Geometry, Tiling
from studio.board.grid import Cell, cell_name
from studio.mines import faces
from studio.mines.faces import Tiles, describe, tile_text
from studio.mines.slides import Annotation, Annotations, Sign, Slide, color_of
from studio.mines.ui.painting import art
from studio.mines.ui.painting.art import Colors, colors_for, path, stroke
from studio.mines.ui.painting.tiles import draw_tile
from studio.ui.painting.scene import TileScene
from studio.ui.painting.shapes import CellPainter

# Up to here one call per cell is quickest; past it, NumPy assembles one image.
_MOST_STAMPED = 2000
# Vector cells are drawn at this size and scaled, so that their bevels keep their proportions.
_VECTOR_SIDE = 44
_FORMAT = QImage.Format.Format_RGB32

Edges = NDArray[np.int64]
# All carry white letters. Green and red are left to mean safe and mine, and the first two, which
# most reasons need, stay apart for color-blind eyes.
_HUES = "#1f66e5", "#c95a00", "#9440d8", "#00808f", "#cf2f86", "#7a7400", "#8a5230", "#52708f"
_SMALLEST_BADGE, _TINT, _DIMMED = 12.0, 0.75, 0.6
_MOST_AT_A_GLANCE = 150
_RING = "M.06 .06 L.94 .06 .94 .94 .06 .94 Z"
_HALVES = "M0 0 L1 0 1 1 0 1 Z", "M0 0 L1 0 0 1 Z", "M1 0 L1 1 0 1 Z"


@dataclass(frozen=True, eq=False)
class MineScene(TileScene):
    tiles: Tiles
    tiling: Tiling
    notes: Annotations = field(default_factory=dict)
    spotlight: bool = False

    @classmethod
    def of(cls, board: Board, tiles: Tiles, slide: Slide | None = None) -> "MineScene":
        """Lays the tiles out on the board, of which it takes only the tiling and the holes."""
        tiles = np.where(board.solid, tiles, np.int32(faces.HOLE_FACE))
        if slide is None:
            return cls(tiles, board.tiling)
        notes = slide.notes
        return cls(faces.under_notes(tiles, notes), board.tiling, notes, slide.spotlight)

    @property
    def geometry(self) -> Geometry:
        return self.tiling.geometry(self.shape)

    def text(self, cell: Cell) -> str:
        return tile_text(int(self.tiles[cell]))

    def describe(self, cell: Cell) -> str:
        marks = self.notes[cell].describe() if cell in self.notes else []
        return f"{cell_name(cell)}: " + ", ".join([describe(int(self.tiles[cell])), *marks])

    def draw(self, cells: CellPainter) -> None:
        painter, size = cells.painter, cells.size
        rows, cols = cells.visible_part
        if rows.start < rows.stop and cols.start < cols.stop:
            part = self.tiles[rows, cols]
            rect = cells.square((rows.start, cols.start))
            rect.setSize(QSizeF(part.shape[1], part.shape[0]) * size)
            paint_mines(painter, part, rect, cells.theme.dark, vector=not cells.is_raster)
        self.paint_above(painter, size)

    def paint_tile(self, painter: QPainter, size: float, tile: int) -> None:
        MineScene(np.array([[tile]], np.int32), self.tiling).paint(painter, size)

    def paint_above(self, painter: QPainter, size: float) -> None:
        if not self.notes:
            return
        cells = self.cell_painter(painter, size)
        if self.spotlight:
            _dim_the_rest(cells, self.notes, colors_for(False))
        _paint_notes(cells, self.notes, self.tiles, colors_for(False))

    def paint_labels(self, painter: QPainter, size: float) -> None:
        _paint_badges(self.cell_painter(painter, size), self.notes, colors_for(False))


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
    """Picks the pixels of full-size tiles. A cell that is one short drops one beside its bevel."""
    kept = np.ones((len(edges) - 1, side), np.bool_)
    kept[np.diff(edges) < side, side // 5] = False
    return np.flatnonzero(kept)


def letter_colors(letter: str, colors: Colors) -> tuple[str, str]:
    """Returns the colors of a badge and of the letter on it."""
    hue = color_of(letter)
    return (colors.ink, colors.flat) if hue is None else (_HUES[hue], "#ffffff")


def _paint_notes(cells: CellPainter, notes: Annotations, tiles: Tiles, colors: Colors) -> None:
    painter, size = cells.painter, cells.size
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for cell, note in notes.items():
        painter.save()
        painter.translate(cells.square(cell).topLeft())
        painter.scale(size, size)
        _draw_note(painter, note, int(tiles[cell]) & faces.FACE, colors)
        painter.restore()
    painter.restore()
    _paint_badges(cells, notes, colors)


def _paint_badges(cells: CellPainter, notes: Annotations, colors: Colors) -> None:
    """Draws the letters. Each juts out of its cell, so as not to hide the digit."""
    painter, size = cells.painter, cells.size
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    side, font = max(0.5 * size, _SMALLEST_BADGE), painter.font()
    font.setBold(True)
    font.setPixelSize(round(0.8 * side))
    painter.setFont(font)
    for cell, note in notes.items():
        if note.letter:
            corner, (fill, ink) = cells.square(cell), letter_colors(note.letter, colors)
            left, top = (max(at + 0.38 * size - side, 0) for at in (corner.x(), corner.y()))
            badge = QRectF(left, top, side, side)
            painter.setPen(QPen(QColor(colors.flat), 1))
            painter.setBrush(QColor(fill))
            painter.drawRoundedRect(badge, side / 4, side / 4)
            painter.setPen(QColor(ink))
            painter.drawText(badge, Qt.AlignmentFlag.AlignCenter, note.letter)
    painter.restore()


def _dim_the_rest(cells: CellPainter, notes: Annotations, colors: Colors) -> None:
    """Dims all but the marked cells and their neighbors, unless the board is seen at a glance."""
    geometry = cells.geometry
    if geometry.size > _MOST_AT_A_GLANCE:
        marked, veil = geometry.mask(map(geometry.spot, notes)), QColor(colors.flat)
        veil.setAlphaF(_DIMMED)
        cells.fill(~(marked | geometry.touching.beside(marked)), veil)


def _draw_note(painter: QPainter, note: Annotation, face: int, colors: Colors) -> None:
    shapes = _HALVES[1:] if len(note.tints) > 1 else _HALVES
    for letter, shape in zip(sorted(note.tints), shapes, strict=False):
        hue = QColor(letter_colors(letter, colors)[0])
        # Over gray the badge's own color would be muddy.
        lightness = 0.38 if colors is art.DARK else 0.7
        alpha = _TINT if face == faces.RAISED else _TINT / 2
        tint = QColor.fromHslF(hue.hslHueF(), min(hue.hslSaturationF(), 0.8), lightness, alpha)
        painter.fillPath(path(shape), tint)
    if note.letter and not note.fresh:
        stroke(painter, path(_RING), letter_colors(note.letter, colors)[0], 0.11)
    if note.sign is not None:
        _draw_sign(painter, note.sign, note.fresh, face, colors)


def _draw_sign(painter: QPainter, sign: Sign, fresh: bool, face: int, colors: Colors) -> None:
    """Draws a verdict. What is only supposed is hollow and never green, so nobody clicks it."""
    blank = face == faces.RAISED
    if sign is Sign.GUESS:
        if face != faces.HIT:
            stroke(painter, path("M.5 .02 L.98 .5 .5 .98 .02 .5 Z"), colors.warning, 0.08)
        if blank:
            art.draw_text(painter, "?", colors.ink, 0.34, 0.22)
    elif sign is Sign.SAFE:
        if blank:
            painter.fillPath(art.circle(0.5, 0.5, 0.33), QColor(colors.safe))
            stroke(painter, path("M.33 .51 L.45 .64 .68 .37"), colors.flat, 0.1)
        if fresh or not blank:
            stroke(painter, path(_RING), colors.safe, 0.11)
    elif sign is Sign.MINE:
        if blank:
            art.draw_mine(painter, colors.ink, colors.raised)
        if fresh:
            stroke(painter, path(_RING), colors.danger, 0.09)
    elif sign is not Sign.WRONG_FLAG:
        if sign is Sign.IF_MINE:
            art.draw_mine(painter, colors.ink, colors.ink)
            painter.fillPath(art.circle(0.5, 0.5, 0.17), QColor(colors.flat))
        else:
            stroke(painter, path("M.3 .52 L.44 .67 .71 .35"), colors.ink, 0.07)
        dashes = QPen(QColor(colors.ink), 0.08 if fresh else 0.03)
        dashes.setDashPattern([2, 2] if fresh else [4, 6])
        painter.strokePath(path(_RING), dashes)
