"""Draws sets of cells. The board's corner is at (0, 0), and a cell is `size` wide."""

import math

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QImage, QPaintEngine, QPainter

from studio.common.grid import Cell, Mask, Shape, cells_of

INK = QColor("#16171c")
PAPER = QColor("#ffffff")


def cell_rect(cell: Cell, size: float) -> QRectF:
    return QRectF(cell[1] * size, cell[0] * size, size, size)


def ink_on(color: QColor) -> QColor:
    """Black or white, whichever reads better on this color."""
    luminance = 0.2126 * color.redF() ** 2.2 + 0.7152 * color.greenF() ** 2.2
    return INK if luminance + 0.0722 * color.blueF() ** 2.2 > 0.2 else PAPER


def is_raster(painter: QPainter) -> bool:
    return painter.paintEngine().type() == QPaintEngine.Type.Raster


def visible_part(painter: QPainter, shape: Shape, size: float) -> tuple[slice, slice]:
    """The rows and columns that the painter's clip lets through, and one more all round."""
    if not painter.hasClipping():
        return slice(0, shape[0]), slice(0, shape[1])
    clip = painter.clipBoundingRect()

    def span(low: float, high: float, count: int) -> slice:
        return slice(max(int(low // size) - 1, 0), min(math.ceil(high / size) + 1, count))

    return span(clip.top(), clip.bottom(), shape[0]), span(clip.left(), clip.right(), shape[1])


def visible_cells(painter: QPainter, mask: Mask, size: float) -> list[Cell]:
    return cells_of(_clipped(painter, mask, size))


def draw_pixels(painter: QPainter, argb: NDArray[np.uint32], size: float) -> None:
    """Fills each cell with its own color, in one call however many there are."""
    rows, cols = argb.shape
    pixels = np.ascontiguousarray(argb)
    image = QImage(pixels.data, cols, rows, 4 * cols, QImage.Format.Format_ARGB32)
    # Qt scales this format several times faster.
    image = image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.drawImage(QRectF(0, 0, cols * size, rows * size), image)
    painter.restore()


def fill_cells(painter: QPainter, mask: Mask, size: float, fill: QColor | QBrush) -> None:
    if isinstance(fill, QColor) and is_raster(painter):
        draw_pixels(painter, mask * np.uint32(fill.rgba()), size)
        return
    row, first, end = runs(_clipped(painter, mask, size))
    boxes = np.stack([first, row, end - first, np.ones_like(row)], axis=1) * size
    _fill_boxes(painter, boxes, fill)


def outline_cells(
    painter: QPainter, mask: Mask, size: float, color: QColor = PAPER, width: float = 2
) -> None:
    """A line round the cells, with a dark edge so that it shows on every color."""
    padded = np.pad(_clipped(painter, mask, size), 1)
    y, left, right = runs(padded[1:, 1:-1] != padded[:-1, 1:-1])
    x, top, bottom = runs((padded[1:-1, 1:] != padded[1:-1, :-1]).T)
    ends = np.concatenate([np.stack([left, y, right, y], 1), np.stack([x, top, x, bottom], 1)])
    # The line stays inside the board, where the view cannot cut it off.
    inset = width / 2 + 1
    far = np.array(mask.shape[::-1] * 2) * size - inset
    points = np.clip(ends * size, inset, np.maximum(far, inset))
    for fill, thickness in (INK, width + 2), (color, width):
        boxes = np.hstack(
            [points[:, :2] - thickness / 2, points[:, 2:] - points[:, :2] + thickness]
        )
        _fill_boxes(painter, boxes, fill)


def draw_dot(painter: QPainter, center: QPointF, radius: float, color: QColor) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(color)
    painter.drawEllipse(center, radius, radius)


def _clipped(painter: QPainter, mask: Mask, size: float) -> Mask:
    part = visible_part(painter, (mask.shape[0], mask.shape[1]), size)
    clipped = np.zeros_like(mask)
    clipped[part] = mask[part]
    return clipped


def runs(mask: Mask) -> tuple[NDArray[np.intp], NDArray[np.intp], NDArray[np.intp]]:
    """The row, first column and end column of each unbroken run of cells."""
    padded = np.pad(mask, ((0, 0), (1, 1)))
    rows, cols = np.nonzero(padded[:, 1:] != padded[:, :-1])
    return rows[::2], cols[::2], cols[1::2]


def _fill_boxes(painter: QPainter, boxes: NDArray[np.float64], fill: QColor | QBrush) -> None:
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(fill)
    if len(boxes):
        painter.drawRects([QRectF(*box) for box in boxes.tolist()])
    painter.restore()
