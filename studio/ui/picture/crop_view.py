"""The picture, with a frame round the board that the user can move."""

import numpy as np
from PySide6 import QtGui
from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QPen, QPolygonF, QTransform
from PySide6.QtWidgets import QSizePolicy, QWidget

from studio.base.text import tr
from studio.board.grid import Cell, Mask, cells_of
from studio.files.picture.decode import Picture
from studio.files.picture.frame import Crop, Frame
from studio.files.picture.pixels import Floats
from studio.ui.painting.shapes import INK, PAPER
from studio.ui.style import theme

_GRIP, _PADDING, _SMALLEST_DRAG = 8, 8, 12
MOST_FLAGS = 2000
_MOST_RULED = 5000
_CURRENT = QColor("#ffe14d")
_ARROWS: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}
_Shape = Qt.CursorShape
# The sides that are held, as their places in a Crop.
Sides = tuple[int, ...]
_CURSORS: dict[Sides, Qt.CursorShape] = {
    (0,): _Shape.SizeHorCursor, (2,): _Shape.SizeHorCursor,
    (1,): _Shape.SizeVerCursor, (3,): _Shape.SizeVerCursor,
    (0, 1): _Shape.SizeFDiagCursor, (2, 3): _Shape.SizeFDiagCursor,
    (0, 3): _Shape.SizeBDiagCursor, (2, 1): _Shape.SizeBDiagCursor,
}  # fmt: skip


def _polygon(corners: Floats, share: float = 1) -> QPolygonF:
    middle = corners.mean(axis=0)
    return QPolygonF([QPointF(x, y) for x, y in (middle + share * (corners - middle)).tolist()])


def _stroke(painter: QPainter, shape: QPolygonF, *pens: QPen) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for pen in pens:
        pen.setCosmetic(True)
        painter.setPen(pen)
        painter.drawPolygon(shape)


def flag_doubt(painter: QPainter, corners: Floats) -> None:
    """Draws a striped border, which shows on any color and leaves the cell's own in view."""
    _stroke(painter, _polygon(corners, 0.85), QPen(INK, 2), QPen(PAPER, 2, Qt.PenStyle.DotLine))


def flag_current(painter: QPainter, corners: Floats) -> None:
    _stroke(painter, _polygon(corners), QPen(INK, 4), QPen(_CURRENT, 2))


class CropView(QWidget):
    # A new rectangle was drawn, or sides of the frame were moved. Both carry a Crop.
    drawn = Signal(object)
    adjusted = Signal(object)
    cell_clicked = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.frame: Frame | None = None
        # Whether a key moves a side by a whole cell rather than by a pixel.
        self.by_cells = False
        self._image = QImage()
        self._grid = QPainterPath()
        self._doubtful: list[Cell] = []
        self._current: Cell | None = None
        self._zoomed = True
        self._shown = QRectF()
        self._pressed: QPointF | None = None
        self._held: Sides = ()
        self._dragged: Crop | None = None
        self.setAccessibleName(tr("Picture"))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(200, 160)
        self.setMouseTracking(True)

    def show_picture(self, picture: Picture | None) -> None:
        if picture is None or not self._image.isNull():
            return
        data, (height, width) = picture.pixels.tobytes(), picture.pixels.shape[:2]
        image = QImage(data, width, height, 3 * width, QImage.Format.Format_RGB888)
        self._image = image.convertToFormat(QImage.Format.Format_RGB32)
        self.set_zoomed(self._zoomed)

    def show_frame(self, frame: Frame, doubtful: Mask | None = None) -> None:
        if frame != self.frame:
            self.frame, self._grid = frame, QPainterPath()
            for corners in frame.corners[frame.inside] if frame.geometry.size < _MOST_RULED else ():
                self._grid.addPolygon(_polygon(corners))
                self._grid.closeSubpath()
        self._doubtful = [] if doubtful is None else cells_of(doubtful)[:MOST_FLAGS]
        # The view holds still while it can, so that the user does not lose their place.
        needed = self._around(_rect(frame.crop), 0.08)
        if not self._shown.contains(needed):
            self.set_zoomed(self._zoomed)
        self.update()

    def show_current(self, cell: Cell | None) -> None:
        self._current = cell
        self.update()

    def set_zoomed(self, zoomed: bool) -> None:
        self._zoomed = zoomed
        self._shown = QRectF(self._image.rect())
        if zoomed and self.frame is not None:
            self._shown = self._around(_rect(self.frame.crop), 0.18)
        self.update()

    def to_view(self) -> QTransform:
        """Maps the picture's pixels to the widget's."""
        room, shown = self.rect().adjusted(_PADDING, _PADDING, -_PADDING, -_PADDING), self._shown
        scale = min(room.width() / max(shown.width(), 1), room.height() / max(shown.height(), 1))
        offset = QRectF(room).center() - shown.center() * scale
        return QTransform(scale, 0, 0, scale, offset.x(), offset.y())

    def paintEvent(self, event: QtGui.QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(theme().stage))
            to_view = self.to_view()
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, to_view.m11() < 3)
            painter.drawImage(to_view.mapRect(QRectF(self._image.rect())), self._image)
            if self._dragged is not None:
                self._paint_frame(painter, self._dragged)
            elif self.frame is not None:
                self._paint_cells(painter, self.frame)
                self._paint_frame(painter, self.frame.crop)
            if self.hasFocus():
                painter.setPen(QPen(QColor(theme().accent), 2))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawRect(self.rect().adjusted(1, 1, -1, -1))

    def mousePressEvent(self, event: QtGui.QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and not self._image.isNull():
            self._pressed, self._held = event.position(), self._sides_at(event.position())

    def mouseMoveEvent(self, event: QtGui.QMouseEvent) -> None:
        position = event.position()
        if self._pressed is None:
            self.setCursor(_CURSORS.get(self._sides_at(position), _Shape.CrossCursor))
            return
        point = self._in_picture(position)
        if self._held and self.frame is not None:
            sides = [point[i % 2] if i in self._held else s for i, s in enumerate(self.frame.crop)]
            self._dragged = self._tidy(sides)
        elif self._dragged or (position - self._pressed).manhattanLength() > _SMALLEST_DRAG:
            self._dragged = self._tidy([*self._in_picture(self._pressed), *point])
        self.update()

    def mouseReleaseEvent(self, event: QtGui.QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton or self._pressed is None:
            return
        dragged, self._dragged, self._pressed = self._dragged, None, None
        if dragged is not None:
            (self.adjusted if self._held else self.drawn).emit(dragged)
        elif self.frame is not None:
            place = np.subtract(self._in_picture(event.position()), self.frame.origin)
            cell = self.frame.geometry.cell_at(*place / self.frame.scale)
            if self.frame.geometry.holds(np.array(cell)):
                self.cell_clicked.emit(cell)
        self.update()

    def keyPressEvent(self, event: QtGui.QKeyEvent) -> None:
        if event.key() not in _ARROWS or self.frame is None:
            super().keyPressEvent(event)
            return
        right, down = _ARROWS[event.key()]
        step = 10 if event.modifiers() & Qt.KeyboardModifier.ControlModifier else 1
        across, along = self.frame.pitch if self.by_cells else (1, 1)
        corner = 2 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 0
        sides = list(self.frame.crop)
        sides[corner] += right * across * step
        sides[corner + 1] += down * along * step
        if sides[0] + 0.5 < sides[2] and sides[1] + 0.5 < sides[3]:
            self.adjusted.emit(self._tidy(sides))

    def _around(self, board: QRectF, share: float) -> QRectF:
        margin = share * max(board.width(), board.height())
        return board.adjusted(-margin, -margin, margin, margin) & QRectF(self._image.rect())

    def _paint_frame(self, painter: QPainter, crop: Crop) -> None:
        rect = self.to_view().mapRect(_rect(crop))
        outside = QPainterPath()
        outside.addRect(self.to_view().mapRect(QRectF(self._image.rect())).united(rect))
        outside.addRect(rect)
        painter.fillPath(outside, QColor(0, 0, 0, 120))
        for color, width in (INK, 3), (PAPER, 1):
            painter.setPen(QPen(color, width))
            painter.drawRect(rect)
        painter.setPen(INK)
        painter.setBrush(PAPER)
        for x in rect.left(), rect.center().x(), rect.right():
            for y in rect.top(), rect.center().y(), rect.bottom():
                if QPointF(x, y) != rect.center():
                    painter.drawRect(QRectF(x - 4, y - 4, 8, 8))

    def _paint_cells(self, painter: QPainter, frame: Frame) -> None:
        painter.save()
        painter.setTransform(self.to_view())
        painter.strokePath(self._grid, QPen(QColor(0, 0, 0, 70), 0))
        for cell in self._doubtful:
            flag_doubt(painter, frame.corners[cell])
        if self._current and frame.geometry.holds(np.array(self._current)):
            flag_current(painter, frame.corners[self._current])
        painter.restore()

    def _sides_at(self, position: QPointF) -> Sides:
        if self.frame is None:
            return ()
        rect = self.to_view().mapRect(_rect(self.frame.crop))
        if not rect.adjusted(-_GRIP, -_GRIP, _GRIP, _GRIP).contains(position):
            return ()
        x, y = position.x(), position.y()
        across = min((abs(x - rect.left()), 0), (abs(x - rect.right()), 2))
        along = min((abs(y - rect.top()), 1), (abs(y - rect.bottom()), 3))
        return tuple(side for gap, side in (across, along) if gap <= _GRIP)

    def _in_picture(self, position: QPointF) -> tuple[float, float]:
        point = self.to_view().inverted()[0].map(position)
        return point.x(), point.y()

    def _tidy(self, sides: list[float]) -> Crop:
        """Puts the sides in order, inside the picture, and a pixel apart at least."""

        def span(ends: list[float], length: int) -> tuple[float, float]:
            low = min(max(min(ends), 0), length - 1)
            return low, min(max(*ends, low + 1), length)

        left, right = span(sides[::2], self._image.width())
        top, bottom = span(sides[1::2], self._image.height())
        return Crop(left, top, right, bottom)


def _rect(crop: Crop) -> QRectF:
    return QRectF(QPointF(crop.left, crop.top), QPointF(crop.right, crop.bottom))
