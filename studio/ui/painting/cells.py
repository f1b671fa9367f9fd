"""Paints the cells of any tiling, in layers.

A layer is an array of codes and a function that draws one code. For a screen or a picture, each
code is drawn once as a sprite, cut to its cell, and NumPy joins the sprites into an image. For a
vector file the same function draws whole areas.
"""

import math
from collections.abc import Callable, Hashable, Sequence
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QImage, QPaintEngine, QPainter

from studio.board.geometry import SQUARES, Geometry, Points, Tiling
from studio.board.grid import Cell, Mask, cells_of
from studio.ui.painting.piece import Outline, Piece, PrintedPiece
from studio.ui.painting.shapes import INK, PAPER, placed
from studio.ui.painting.theme import LIGHT, Theme

# Each code is an index into the layer's values, or else the value itself. Negative is nothing.
Codes = NDArray[np.integer[Any]]
# It must be a plain function, as sprites are cached under it.
Draw = Callable[[Piece, Any], None]
Values = Sequence[Hashable] | None

FORMAT = QImage.Format.Format_ARGB32_Premultiplied
# In device pixels. Below it, depth and drawings are noise, and cells are flat colors.
SMALLEST_DETAILED = 8
# A vector file is drawn as if its cells had so many pixels.
_VECTOR_PIXELS = 128
# Past this many cells, the depth of areas would make a vector file huge.
MOST_VECTOR_CELLS = 2500
_NEIGHBOR_BITS = 16


def whole_scale(tiling: Tiling, pixels: float) -> Points:
    """Finds the cell size, across and down, at which columns and rows are whole pixels apart."""
    return np.maximum(np.floor(tiling.pitch * pixels + 0.5), 1) / tiling.pitch


class CellPainter:
    """Paints on a board whose corner is the painter's origin, and whose cells are `size` wide."""

    def __init__(
        self, painter: QPainter, geometry: Geometry, size: float, theme: Theme = LIGHT
    ) -> None:
        self.painter, self.geometry, self.size, self.theme = painter, geometry, size, theme
        self.is_raster = painter.paintEngine().type() == QPaintEngine.Type.Raster
        to_device = painter.deviceTransform()
        self._scale = np.array([to_device.m11(), to_device.m22()]) * size
        if not self.is_raster:
            self._scale = whole_scale(geometry.tiling, _VECTOR_PIXELS)
        self._pitch = tuple(max(round(x), 1) for x in self._scale * geometry.tiling.pitch)
        # How many device pixels a cell is wide.
        self.pixels = self._pitch[0] / float(geometry.tiling.pitch[0])

    @property
    def is_sharp(self) -> bool:
        """Whether sprites fall on the device's own pixels."""
        return bool(np.abs(self._scale * self.geometry.tiling.pitch - self._pitch).max() < 1e-4)

    @property
    def detailed(self) -> bool:
        if self.is_raster:
            return self.pixels >= SMALLEST_DETAILED
        return self.geometry.size <= MOST_VECTOR_CELLS

    def square(self, cell: Cell) -> QRectF:
        """Returns the square of one cell size around the cell's center, in which marks go."""
        (x, y), size = self.geometry.center(cell), self.size
        return QRectF((x - 0.5) * size, (y - 0.5) * size, size, size)

    def visible(self, mask: Mask) -> list[Cell]:
        rows, cols = self._visible_part
        return [(row + rows.start, col + cols.start) for row, col in cells_of(mask[rows, cols])]

    def draw_at(self, cell: Cell, draw: Draw, value: object) -> None:
        """Draws on one cell, with no cache, and free to reach past it."""
        with placed(self.painter, self.square(cell).center(), self.size):
            self.painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            draw(self._mold(cell).piece(self.painter, self.theme), value)

    def stamp(self, codes: Codes, draw: Draw, values: Values = None) -> None:
        """Draws each cell by itself."""
        if self.is_raster:
            self._assemble(codes, draw, values, joined=False)
            return
        # A PDF stores a picture once, however often it is drawn.
        with placed(self.painter, QPointF(), self.size):
            self.painter.scale(*(1 / self._scale))
            self.painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
            for mold, (rows, cols) in self._molds(slice(0, None), slice(0, None)):
                part, sprites = codes[rows, cols], _sprites(mold, draw, self.theme)
                left, top = mold.corner(rows.start, cols.start)
                for row, col in cells_of(part >= 0):
                    code = part.item(row, col)
                    image = sprites[values[code] if values else code, 0][0]
                    self.painter.drawImage(left + col * mold.width, top + row * mold.height, image)

    def areas(self, codes: Codes, draw: Draw, values: Values = None) -> None:
        """Draws neighbors that have the same code as one shape."""
        if self.is_raster:
            self._assemble(codes, draw, values, joined=True)
            return
        kind = PrintedPiece if self.painter.paintEngine().type() == QPaintEngine.Type.Pdf else Piece
        with placed(self.painter, QPointF(), self.size):
            for code in np.unique(codes[codes >= 0]).tolist():
                outline = Outline(self.geometry, codes == code)
                piece = kind(self.painter, outline, self.theme, self.pixels)
                draw(piece, values[code] if values else code)

    def fill_each(self, codes: Codes, colors: Sequence[str]) -> None:
        """Fills the cells with flat colors, each "#rrggbb" or "#aarrggbb"."""
        (self.stamp if self.is_raster else self.areas)(codes, Piece.fill, colors)

    def fill(self, mask: Mask, color: QColor) -> None:
        self.fill_each(codes_of(mask), [color.name(QColor.NameFormat.HexArgb)])

    def mark_holes(self, solid: Mask) -> None:
        """Shows faintly where a designer can paint cells back."""
        self.stamp(codes_of(~solid), _draw_hole)

    def outline(self, mask: Mask) -> None:
        """Draws a white line around the cells, with a dark edge so that it shows on every color."""
        self.areas(codes_of(mask), _draw_outline)

    @cached_property
    def _visible_part(self) -> tuple[slice, slice]:
        """The rows and columns that the painter's clip lets through, and one more all around."""
        (rows, cols), size = self.geometry.shape, self.size
        if not self.painter.hasClipping():
            return slice(0, rows), slice(0, cols)
        clip = self.painter.clipBoundingRect()
        top, left = self.geometry.cell_at(clip.left() / size, clip.top() / size)
        bottom, right = self.geometry.cell_at(clip.right() / size, clip.bottom() / size)
        return _span(top, bottom, rows), _span(left, right, cols)

    def _mold(self, cell: Cell) -> "_Mold":
        down, across = self.geometry.tiling.period
        return _mold(self.geometry.tiling, (cell[0] % down, cell[1] % across), self._pitch)

    def _molds(self, rows: slice, cols: slice) -> list[tuple["_Mold", tuple[slice, slice]]]:
        """Parts these cells by their place in the tiling's period."""
        down, across = self.geometry.tiling.period
        return [
            (self._mold((row, col)), (slice(row, rows.stop, down), slice(col, cols.stop, across)))
            for row in range(rows.start, rows.start + down)
            for col in range(cols.start, cols.start + across)
        ]

    def _assemble(self, codes: Codes, draw: Draw, values: Values, joined: bool) -> None:
        rows, cols = self._visible_part
        drawn = codes[rows, cols] >= 0
        ys, xs = (np.flatnonzero(drawn.any(axis)).tolist() for axis in (1, 0))
        if not ys:
            return
        rows = slice(rows.start + ys[0], rows.start + ys[-1] + 1)
        cols = slice(cols.start + xs[0], cols.start + xs[-1] + 1)
        painter, to_device = self.painter, self.painter.deviceTransform()
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)
        painter.setWorldTransform(to_device.inverted()[0], True)
        painter.translate(round(to_device.dx()), round(to_device.dy()))
        if not self.is_sharp:
            painter.scale(*(self._scale * self.geometry.tiling.pitch / self._pitch))
        padded = np.pad(codes, 2, constant_values=-1) if joined else None
        for mold, part in self._molds(rows, cols):
            keys = codes[part].astype(np.int64) << _NEIGHBOR_BITS
            if keys.size:
                if padded is not None:
                    keys |= mold.alike(padded, part)
                pixels = _sprites(mold, draw, self.theme).join(keys, values)
                image = QImage(pixels.data, pixels.shape[1], pixels.shape[0], FORMAT)
                painter.drawImage(*mold.corner(part[0].start, part[1].start), image)
        painter.restore()


def codes_of(mask: Mask, codes: Codes | int = 0) -> Codes:
    """Keeps the codes of the mask's cells, and leaves the others undrawn."""
    return np.where(mask, codes, -1)


class _Mold:
    """The pixels of one cell of the tiling's period, in a sprite that is as large as the period."""

    def __init__(self, tiling: Tiling, cell: Cell, pitch: tuple[int, ...]) -> None:
        self.tiling, self.cell, self.pitch = tiling, cell, pitch
        self.height, self.width = pitch[1] * tiling.period[0], pitch[0] * tiling.period[1]
        geometry, scale = tiling.geometry((1, 1)), np.divide(pitch, tiling.pitch)
        # Python's own floats, with which each sprite reckons several times faster.
        self.scale: list[float] = scale.tolist()
        center, polygon = geometry.center(cell), np.array(geometry.polygon(cell))
        self._neighbors = geometry.touching.on_plane(cell)
        sides = polygon + np.roll(polygon, 1, axis=0) - 2 * np.array(center)
        # A drawing fills the circle inside the cell, and the corners that a square has beyond it.
        self._room = 1 if tiling is SQUARES else 0.93 * float(np.hypot(*sides.T).min())
        # A pixel belongs to the cell that holds its center. The nudge leaves none on a side.
        corners = polygon * scale - (0.5013, 0.5007)
        self._origin = np.ceil(corners.min(axis=0)).astype(int)
        ys, xs = np.indices((self.height, self.width), sparse=True)
        self.owned = np.ones((self.height, self.width), np.bool_)
        for (x1, y1), (x2, y2) in pairwise([*corners - self._origin, corners[0] - self._origin]):
            self.owned &= (x2 - x1) * (ys - y1) > (y2 - y1) * (xs - x1)
        # Each pixel's nearest corner, and for each corner the bits of the neighbors not at it.
        self.nearest = np.argmin([np.hypot(xs - x, ys - y) for x, y in corners - self._origin], 0)
        others = list(enumerate(tiling.corners(*near) for near in self._neighbors))
        self.far = [
            sum((at not in own) << bit for bit, own in others) for at in tiling.corners(*cell)
        ]
        self.center = QPointF(*(center * scale - self._origin))
        around = np.array([*map(geometry.center, self._neighbors)]) - center
        points = np.concatenate([corners - self._origin, around]).round(3)
        self._likeness = tiling, pitch, *points.ravel().tolist()

    def __eq__(self, other: object) -> bool:
        """Lets cells with the same pixels and the same order of neighbors share their sprites."""
        return isinstance(other, _Mold) and self._likeness == other._likeness

    def __hash__(self) -> int:
        return hash(self._likeness)

    def corner(self, row: int, col: int) -> tuple[int, int]:
        """Returns where the sprite of such a cell begins, in device pixels."""
        left, top = self._origin.tolist()
        across, down = self.pitch
        return left + (col - self.cell[1]) * across, top + (row - self.cell[0]) * down

    def piece(self, painter: QPainter, theme: Theme, alike: int = 0) -> Piece:
        """Makes the piece of this cell and of the neighbors whose bits are set."""
        outline = _outline(self.tiling, self.cell, alike)
        return Piece(painter, outline, theme, self.scale[0], self._room, self.tiling is SQUARES)

    def alike(self, padded: Codes, part: tuple[slice, slice]) -> Codes:
        """Sets a bit for each neighbor that is joined to its cell. Two rings of -1 pad all."""
        own, bits = padded[2:, 2:][part], np.uint16(0)
        for bit, (row, col) in enumerate(self._neighbors):
            others = padded[2 + row - self.cell[0] :, 2 + col - self.cell[1] :][part]
            bits = bits | (others == own) * np.uint16(1 << bit)
        joined: Codes = _joined(self.tiling, self.cell)[bits]
        return joined


_mold = lru_cache(maxsize=64)(_Mold)


@lru_cache(maxsize=8192)
def _outline(tiling: Tiling, cell: Cell, alike: int) -> Outline:
    """Traces the cell and its neighbors, on a patch with two periods before and after it."""
    down, across = tiling.period
    patch = tiling.geometry((5 * down, 5 * across))
    cell = cell[0] + 2 * down, cell[1] + 2 * across
    near = [near for bit, near in enumerate(patch.touching.on_plane(cell)) if alike >> bit & 1]
    return Outline(patch, patch.mask(map(patch.spot, [cell, *near])), patch.center(cell))


@lru_cache
def _joined(tiling: Tiling, cell: Cell) -> Codes:
    """For each set of a cell's neighbors, keeps those that sides connect to the cell."""
    geometry = tiling.geometry((1, 1))
    bits = {near: 1 << bit for bit, near in enumerate(geometry.touching.on_plane(cell))}
    beside = {
        near: sum(bits.get(other, 0) for other in geometry.sides.on_plane(near))
        for near in (cell, *bits)
    }
    sets = np.arange(1 << len(bits))
    reached = sets & beside[cell]
    for near in [*bits] * math.ceil(len(bits) / 4):
        reached |= np.where(reached & bits[near], sets & beside[near], 0)
    return reached


class _Sprites(dict[tuple[Hashable, int], tuple[QImage, NDArray[np.uint32]]]):
    """The sprites of one layer and mold, by value and neighbors. Each is drawn when first used."""

    def __init__(self, mold: _Mold, draw: Draw, theme: Theme) -> None:
        self._mold, self._draw, self._theme = mold, draw, theme
        self._empty = np.zeros(mold.owned.shape, np.uint32)

    def __missing__(self, key: tuple[Hashable, int]) -> tuple[QImage, NDArray[np.uint32]]:
        (value, alike), mold, pixels = key, self._mold, self._empty.copy()
        parts = [alike | far for far in mold.far]
        if len(parts) == 3 and alike.bit_count() > 3 and alike not in parts:
            # Triangles have thousands of sets of neighbors, but each of their corners only 16.
            pixels = mold.nearest.choose([self[value, part][1] for part in parts])
            return self.setdefault(key, (QImage(), pixels))
        image = QImage(pixels.data, mold.width, mold.height, FORMAT)
        with QPainter(image) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(mold.center)
            painter.scale(*mold.scale)
            self._draw(mold.piece(painter, self._theme, alike), value)
        pixels *= mold.owned
        return self.setdefault(key, (image, pixels))

    def join(self, keys: Codes, values: Values) -> NDArray[np.uint32]:
        """Lays sprites side by side. A key holds a code above the bits of its neighbors."""
        keys = np.maximum(keys, -1)
        # Asked for the values alone, NumPy would first import its masked arrays, in 15 ms.
        used, atlas = np.unique(keys, return_counts=True)[0], []
        for key in used.tolist():
            code, alike = divmod(key, 1 << _NEIGHBOR_BITS)
            value = values[code] if values else code
            atlas.append(self._empty if code < 0 else self[value, alike][1])
        # The image is made of the sprites' lines of pixels.
        height = self._mold.height
        lines = (used.searchsorted(keys) * height)[:, None] + np.arange(height)[:, None]
        return np.concatenate(atlas).take(lines, axis=0).reshape(len(keys) * height, -1)


_sprites = lru_cache(maxsize=48)(_Sprites)


def _span(first: int, last: int, count: int) -> slice:
    return slice(max(first - 1, 0), min(max(last + 2, 0), count))


def _draw_hole(piece: Piece, _: int) -> None:
    piece.painter.fillPath(
        piece.edge(0.04), QColor(128, 136, 152, 16 if piece.theme.classic else 40)
    )


def _draw_outline(piece: Piece, _: int) -> None:
    width = min(piece.snap(0.06), 6 / piece.pixels)
    piece.ring(INK, width + piece.snap(0.035))
    piece.ring(PAPER, width)
    # A ring's corners are rounder than the area's own, which would show beyond them.
    piece.ring(PAPER, piece.snap(0.02))
