"""Paints what Design shows above a board of any game."""

from collections.abc import Callable

from PySide6.QtCore import QLineF, Qt
from PySide6.QtGui import QBrush, QColor, QPainter, QPainterPath, QPen, QPolygonF

from studio.board.grid import Mask
from studio.board.symmetry import Symmetry
from studio.ui.painting.shapes import INK, PAPER, CellPainter

_SMALLEST_DETAILED = 8


def paint_locks(cells: CellPainter, locks: Mask) -> None:
    """Hatches the cells in light and dark, to show on any color."""
    if cells.size < _SMALLEST_DETAILED:
        cells.fill(locks, QColor(128, 128, 128, 120))
        return
    for shift, color in (0, QColor(0, 0, 0, 110)), (1, QColor(255, 255, 255, 130)):
        cells.painter.setBrushOrigin(shift, 0)
        cells.fill(locks, QBrush(color, Qt.BrushStyle.BDiagPattern))


def paint_changes(
    cells: CellPainter, changed: Mask, paint_before: Callable[[QPainter, float], None]
) -> None:
    """Outlines each changed cell, and shows in its corner what it was."""
    painter, size = cells.painter, cells.size
    if size >= 2 * _SMALLEST_DETAILED:
        corners = QPainterPath()
        for cell in cells.visible(changed):
            corner = cells.square(cell).adjusted(0, 0, -0.45 * size, -0.45 * size)
            corners.addPolygon(
                QPolygonF([corner.topLeft(), corner.topRight(), corner.bottomLeft()])
            )
        if not corners.isEmpty():
            painter.save()
            painter.setClipPath(corners, Qt.ClipOperation.IntersectClip)
            paint_before(painter, size)
            painter.restore()
    cells.outline(changed, width=min(max(size // 10, 1), 4))


def paint_selection(cells: CellPainter, selected: Mask) -> None:
    lines = [QLineF(*line) for line in (cells.geometry.outline(selected) * cells.size).tolist()]
    for pen in _two_tone(2, Qt.PenStyle.DotLine):
        cells.painter.setPen(pen)
        cells.painter.drawLines(lines)


def paint_symmetry(cells: CellPainter, symmetry: Symmetry) -> None:
    """Draws the mirror lines, or a small cross at the center of a turn."""
    painter, size = cells.painter, cells.size
    x, y = (length * size for length in symmetry.center(cells.geometry) or (0, 0))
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
    return QPen(INK, width), QPen(PAPER, width, style)
