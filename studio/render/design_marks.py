"""What Design draws above a board of either game."""

from collections.abc import Callable

from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QPainter, QPainterPath, QPen, QPolygonF

from studio.common.editing import Box, Symmetry
from studio.common.grid import Mask, Shape
from studio.render import shapes

_SMALLEST_DETAILED = 8


def paint_locks(painter: QPainter, locks: Mask, size: float) -> None:
    """Hatched in light and dark, to show on any color."""
    if size < _SMALLEST_DETAILED:
        shapes.fill_cells(painter, locks, size, QColor(128, 128, 128, 120))
        return
    for shift, color in (0, QColor(0, 0, 0, 110)), (1, QColor(255, 255, 255, 130)):
        painter.setBrushOrigin(shift, 0)
        shapes.fill_cells(painter, locks, size, QBrush(color, Qt.BrushStyle.BDiagPattern))


def paint_changes(
    painter: QPainter, changed: Mask, size: float, paint_before: Callable[[QPainter, float], None]
) -> None:
    """Outlines each changed cell, and shows in its corner what it was."""
    if size >= 2 * _SMALLEST_DETAILED:
        corners = QPainterPath()
        for cell in shapes.visible_cells(painter, changed, size):
            corner = shapes.cell_rect(cell, size).adjusted(0, 0, -0.45 * size, -0.45 * size)
            corners.addPolygon(
                QPolygonF([corner.topLeft(), corner.topRight(), corner.bottomLeft()])
            )
        if not corners.isEmpty():
            painter.save()
            painter.setClipPath(corners, Qt.ClipOperation.IntersectClip)
            paint_before(painter, size)
            painter.restore()
    shapes.outline_cells(painter, changed, size, width=min(max(size // 10, 1), 4))


def paint_selection(painter: QPainter, box: Box, size: float) -> None:
    rect = QRectF(box.left * size, box.top * size, box.cols * size, box.rows * size)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for pen in _two_tone(2, Qt.PenStyle.DotLine):
        painter.setPen(pen)
        painter.drawRect(rect.adjusted(1, 1, -1, -1))


def paint_symmetry(painter: QPainter, symmetry: Symmetry, shape: Shape, size: float) -> None:
    """The mirror lines, or a small cross at the center of a turn."""
    x, y = shape[1] * size / 2, shape[0] * size / 2
    arm = max(size / 2, 8)
    across, down = {
        Symmetry.NONE: (0, 0),
        Symmetry.LEFT_RIGHT: (0, y),
        Symmetry.TOP_BOTTOM: (x, 0),
        Symmetry.BOTH: (x, y),
    }.get(symmetry, (arm, arm))
    lines = QLineF(x - across, y, x + across, y), QLineF(x, y - down, x, y + down)
    for pen in _two_tone(1, Qt.PenStyle.DashLine):
        painter.setPen(pen)
        for line in lines:
            if not line.isNull():
                painter.drawLine(line)


def _two_tone(width: int, style: Qt.PenStyle) -> tuple[QPen, QPen]:
    return QPen(shapes.INK, width), QPen(shapes.PAPER, width, style)
