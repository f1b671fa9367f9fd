"""Fills and outlines the cells of any tiling, with a faster way for squares."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QImage, QPaintEngine, QPainter, QPen, QPolygonF

from studio.board.geometry import SQUARES, Geometry
from studio.board.grid import Cell, Mask, cells_of, runs
from studio.ui.painting.theme import LIGHT, Theme

INK = QColor("#16171c")
PAPER = QColor("#ffffff")
# In cell sizes. On a screen the lines between cells are one pixel wide.
_RULE_WIDTH = 0.02

# A row of x1, y1, x2, y2 for each line.
_Lines = NDArray[np.float64]


class CellPainter:
    """Paints on a board whose corner is the painter's origin, and whose cells are `size` wide."""

    def __init__(self, painter: QPainter, geometry: Geometry, size: float, theme: Theme) -> None:
        self.theme = theme
        self.painter, self.geometry, self.size = painter, geometry, size
        self.is_raster = painter.paintEngine().type() == QPaintEngine.Type.Raster

    @staticmethod
    def of(
        painter: QPainter, geometry: Geometry, size: float, theme: Theme = LIGHT
    ) -> "CellPainter":
        kind = _SquarePainter if geometry.tiling is SQUARES else CellPainter
        return kind(painter, geometry, size, theme)

    def square(self, cell: Cell) -> QRectF:
        """Returns the square of one cell size around the cell's center, in which marks go."""
        (x, y), size = self.geometry.center(cell), self.size
        return QRectF((x - 0.5) * size, (y - 0.5) * size, size, size)

    def polygon(self, cell: Cell, inset: float = 0) -> QPolygonF:
        """Returns the cell's edge, moved in by about `inset` pixels."""
        center, corners = QPointF(*self.geometry.center(cell)), self.geometry.polygon(cell)
        scale = self.size - 2 * inset
        return QPolygonF([center * self.size + (QPointF(*at) - center) * scale for at in corners])

    @cached_property
    def visible_part(self) -> tuple[slice, slice]:
        """The rows and columns that the painter's clip lets through, and one more all around."""
        (rows, cols), size = self.geometry.shape, self.size
        if not self.painter.hasClipping():
            return slice(0, rows), slice(0, cols)
        clip = self.painter.clipBoundingRect()
        top, left = self.geometry.cell_at(clip.left() / size, clip.top() / size)
        bottom, right = self.geometry.cell_at(clip.right() / size, clip.bottom() / size)
        return _span(top, bottom, rows), _span(left, right, cols)

    def visible(self, mask: Mask) -> list[Cell]:
        return cells_of(self._clipped(mask))

    def fill(self, mask: Mask, fill: QColor | QBrush) -> None:
        self._begin(Qt.PenStyle.NoPen, fill)
        for cell in self.visible(mask):
            self.painter.drawPolygon(self.polygon(cell))
        self.painter.restore()

    def fill_each(self, argb: NDArray[np.uint32]) -> None:
        """Fills each cell with its own color."""
        for color in np.unique(argb[argb != 0]).tolist():
            self.fill(argb == color, QColor.fromRgba(color))

    def outline(self, mask: Mask, width: float) -> None:
        """Draws a white line around the cells, with a dark edge so that it shows on every color."""
        lines = self.geometry.outline(self._clipped(mask)) * self.size
        # The line stays inside the board, where the view cannot cut it off.
        inset = width / 2 + 1
        far = np.array(self.geometry.extent * 2) * self.size - inset
        lines = np.clip(lines, inset, np.maximum(far, inset))
        self._stroke(lines, INK, width + 2)
        self._stroke(lines, PAPER, width)

    def rule(self, mask: Mask, color: QColor) -> None:
        """Draws a hairline between each two of the cells."""
        lines = [QLineF(*line) for line in self._inner_edges(self._clipped(mask)).tolist()]
        self._begin(QPen(color, 0 if self.is_raster else _RULE_WIDTH), Qt.BrushStyle.NoBrush)
        self.painter.scale(self.size, self.size)
        if lines:
            self.painter.drawLines(lines)
        self.painter.restore()

    def _inner_edges(self, mask: Mask) -> _Lines:
        geometry = self.geometry
        pairs = geometry.sides.pairs(np.arange(mask.size).reshape(mask.shape))
        shared = [
            sorted(
                set.intersection(*(set(geometry.polygon(cell)) for cell in geometry.cells(pair)))
            )
            for pair in pairs[:, mask.ravel()[pairs].all(axis=0)].T.tolist()
        ]
        return np.array(shared, np.float64).reshape(-1, 4)

    def _stroke(self, lines: _Lines, color: QColor, width: float) -> None:
        self.painter.setPen(QPen(color, width, c=Qt.PenCapStyle.RoundCap))
        for line in lines.tolist():
            self.painter.drawLine(QLineF(*line))

    def _begin(self, pen: QPen | Qt.PenStyle, fill: QColor | QBrush | Qt.BrushStyle) -> None:
        """Saves the painter and turns smoothing off, which would leave seams between cells."""
        self.painter.save()
        self.painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        self.painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)
        self.painter.setPen(pen)
        self.painter.setBrush(fill)

    def _clipped(self, mask: Mask) -> Mask:
        clipped = np.zeros_like(mask)
        clipped[self.visible_part] = mask[self.visible_part]
        return clipped


class _SquarePainter(CellPainter):
    """Paints all cells as one scaled image, or else a run of cells as one rectangle."""

    def square(self, cell: Cell) -> QRectF:
        return cell_rect(cell, self.size)

    def fill(self, mask: Mask, fill: QColor | QBrush) -> None:
        if isinstance(fill, QColor) and self.is_raster:
            self.fill_each(mask * np.uint32(fill.rgba()))
            return
        row, first, end = runs(self._clipped(mask))
        self._fill_boxes(
            np.stack([first, row, end - first, np.ones_like(row)], 1) * self.size, fill
        )

    def fill_each(self, argb: NDArray[np.uint32]) -> None:
        if not self.is_raster:
            super().fill_each(argb)
            return
        (rows, cols), pixels = argb.shape, np.ascontiguousarray(argb)
        image = QImage(pixels.data, cols, rows, 4 * cols, QImage.Format.Format_ARGB32)
        # Qt scales this format several times faster.
        image = image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)
        self._begin(Qt.PenStyle.NoPen, Qt.BrushStyle.NoBrush)
        self.painter.drawImage(QRectF(0, 0, cols * self.size, rows * self.size), image)
        self.painter.restore()

    def _inner_edges(self, mask: Mask) -> _Lines:
        top, left = (span.start for span in self.visible_part)
        mask = mask[self.visible_part]
        y, x1, x2 = runs(mask[1:] & mask[:-1])
        x, y1, y2 = runs(mask.T[1:] & mask.T[:-1])
        lines = np.stack([x1, y + 1, x2, y + 1], 1), np.stack([x + 1, y1, x + 1, y2], 1)
        return np.concatenate(lines, dtype=np.float64) + np.array([left, top] * 2, np.float64)

    def _stroke(self, lines: _Lines, color: QColor, width: float) -> None:
        starts, ends = lines[:, :2], lines[:, 2:]
        self._fill_boxes(np.hstack([starts - width / 2, ends - starts + width]), color)

    def _fill_boxes(self, boxes: NDArray[np.float64], fill: QColor | QBrush) -> None:
        self._begin(Qt.PenStyle.NoPen, fill)
        if len(boxes):
            self.painter.drawRects([QRectF(*box) for box in boxes.tolist()])
        self.painter.restore()


def _span(first: int, last: int, count: int) -> slice:
    return slice(max(first - 1, 0), min(max(last + 2, 0), count))


def cell_rect(cell: Cell, size: float) -> QRectF:
    return QRectF(cell[1] * size, cell[0] * size, size, size)


def ink_on(color: QColor) -> QColor:
    """Picks black or white, whichever reads better on this color."""
    luminance = 0.2126 * color.redF() ** 2.2 + 0.7152 * color.greenF() ** 2.2
    return INK if luminance + 0.0722 * color.blueF() ** 2.2 > 0.2 else PAPER


def draw_dot(painter: QPainter, center: QPointF, radius: float, color: QColor) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(color)
    painter.drawEllipse(center, radius, radius)
