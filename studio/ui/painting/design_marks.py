"""Paints what Design shows above a board of any game."""

from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QColor, QPainterPath, QPen, QPolygonF, QTransform

from studio.board.grid import Mask
from studio.board.symmetry import Symmetry
from studio.ui.painting.cells import CellPainter, codes_of
from studio.ui.painting.piece import Outline, Piece
from studio.ui.painting.scene import Scene
from studio.ui.painting.shapes import INK, PAPER, path, stroke

_SMALLEST_WITH_CORNER = 16


def paint_locks(cells: CellPainter, locks: Mask) -> None:
    if cells.detailed:
        cells.stamp(codes_of(locks), _draw_hatching)
    else:
        cells.fill(locks, QColor(128, 128, 128, 120))


def _draw_hatching(piece: Piece, _: int) -> None:
    """Hatches a cell in light and dark, to show on any color."""
    lines = path(" ".join(f"M{x / 4 - 1} 1 L{x / 4 + 1} -1" for x in range(-6, 7)))
    for shift, color in (0, "#6e000000"), (piece.snap(0.03), "#82ffffff"):
        stroke(piece.painter, lines.translated(shift, 0), color, piece.snap(0.02))


def paint_changes(cells: CellPainter, changed: Mask, before: Scene) -> None:
    """Outlines each changed cell, and shows in its corner what it was."""
    painter, size, corners = cells.painter, cells.size, QPainterPath()
    for cell in cells.visible(changed) if size >= _SMALLEST_WITH_CORNER else ():
        polygon = [QPointF(*corner) * size for corner in cells.geometry.polygon(cell)]
        first, reach = polygon[0], 0.55 * size / QLineF(*polygon[:2]).length()
        ends = (first + (other - first) * reach for other in (polygon[1], polygon[-1]))
        corners.addPolygon(QPolygonF([first, *ends]))
    if not corners.isEmpty():
        painter.save()
        painter.setClipPath(corners, Qt.ClipOperation.IntersectClip)
        before.draw(cells)
        painter.restore()
    cells.outline(changed)


def paint_selection(cells: CellPainter, selected: Mask) -> None:
    border = QTransform.fromScale(cells.size, cells.size).map(
        Outline(cells.geometry, selected).path()
    )
    _stroke_two_tone(cells, border, 2, Qt.PenStyle.DotLine)


def paint_symmetry(cells: CellPainter, symmetry: Symmetry) -> None:
    """Draws the mirror lines, or a small cross at the center of a turn."""
    size = cells.size
    x, y = (length * size for length in symmetry.center(cells.geometry) or (0, 0))
    arm = max(size / 2, 8)
    across, down = {
        Symmetry.NONE: (0, 0),
        Symmetry.LEFT_RIGHT: (0, y),
        Symmetry.TOP_BOTTOM: (x, 0),
        Symmetry.BOTH: (x, y),
    }.get(symmetry, (arm, arm))
    lines = path(f"M{x - across} {y} L{x + across} {y} M{x} {y - down} L{x} {y + down}")
    _stroke_two_tone(cells, lines, 1, Qt.PenStyle.DashLine)


def _stroke_two_tone(
    cells: CellPainter, line: QPainterPath, width: int, style: Qt.PenStyle
) -> None:
    for pen in QPen(INK, width), QPen(PAPER, width, style):
        cells.painter.strokePath(line, pen)
