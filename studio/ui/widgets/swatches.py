"""A row of colored buttons: a palette, or a list of moves."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6 import QtGui
from PySide6.QtCore import QAbstractListModel, QEvent, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QFrame, QListView, QSizePolicy, QStyle, QStyleOptionViewItem

from studio.base.text import plain_tip
from studio.ui.models.document import ROOT, Index
from studio.ui.painting.scene import Scene
from studio.ui.painting.shapes import ink_on
from studio.ui.style import theme
from studio.ui.widgets.controls import Painted

_NOTE_HEIGHT = 16
_SMALLEST_SIDE = 24
_SMALLEST_LETTERS = 9


@dataclass(frozen=True)
class Swatch:
    text: str
    # "#rrggbb", or a one-cell scene to show, or None for an empty outline.
    look: str | Scene | None
    # For the tooltip and for screen readers.
    name: str
    # A few characters under it.
    note: str = ""
    dim: bool = False


class _SwatchModel(QAbstractListModel):
    swatches: Sequence[Swatch] = ()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.swatches)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        if index.isValid() and role == Qt.ItemDataRole.DisplayRole:
            return self.swatches[index.row()].text
        if index.isValid() and role == Qt.ItemDataRole.AccessibleTextRole:
            return self.swatches[index.row()].name
        if index.isValid() and role == Qt.ItemDataRole.ToolTipRole:
            return plain_tip(self.swatches[index.row()].name)
        return None


class SwatchList(QListView):
    """Centered. Too many swatches wrap onto a second row, then shrink, and only then scroll."""

    chosen = Signal(int)
    double_clicked = Signal(int)
    # -1 when the pointer leaves.
    hovered = Signal(int)

    def __init__(self, name: str, side: int = 40, notes: bool = False) -> None:
        super().__init__(flow=QListView.Flow.LeftToRight, isWrapping=True, uniformItemSizes=True)
        self.ringed = -1
        # The swatches before this one are dim.
        self.passed = 0
        self._model = _SwatchModel(self)
        self._side, self._under = side, _NOTE_HEIGHT if notes else 0
        self._tallest = 2 * (side + self._under)
        self.setModel(self._model)
        self.setItemDelegate(Painted(self, self._paint))
        self.setAccessibleName(name)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setSelectionMode(QListView.SelectionMode.NoSelection)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setMouseTracking(True)
        self.viewport().setAutoFillBackground(False)
        self._fit()

    @property
    def swatches(self) -> Sequence[Swatch]:
        return self._model.swatches

    def show_swatches(self, swatches: Sequence[Swatch]) -> None:
        if len(swatches) != len(self.swatches):
            self._model.beginResetModel()
            self._model.swatches = swatches
            self._model.endResetModel()
            self._fit()
        elif swatches and swatches != self.swatches:
            self._model.swatches = swatches
            self._model.dataChanged.emit(self._model.index(0), self._model.index(len(swatches) - 1))

    def index_of_key(self, key: str) -> int | None:
        """Finds the swatch whose text is the key. A longer name answers to its place's digit."""
        texts = [swatch.text for swatch in self.swatches]
        if key and key in texts:
            return texts.index(key)
        place = "1234567890".find(key) if len(key) == 1 else -1
        return place if 0 <= place < len(texts) and len(texts[place]) > 1 else None

    def ring(self, index: int, passed: int = 0) -> None:
        self.scrollTo(self._model.index(index))
        if (index, passed) != (self.ringed, self.passed):
            self.ringed, self.passed = index, passed
            self.viewport().update()

    def resizeEvent(self, event: QtGui.QResizeEvent) -> None:
        self._fit()
        super().resizeEvent(event)

    def mousePressEvent(self, event: QtGui.QMouseEvent) -> None:
        index = self.indexAt(event.position().toPoint())
        if index.isValid() and event.button() == Qt.MouseButton.LeftButton:
            self.chosen.emit(index.row())

    def mouseDoubleClickEvent(self, event: QtGui.QMouseEvent) -> None:
        self.mousePressEvent(event)
        if (index := self.indexAt(event.position().toPoint())).isValid():
            self.double_clicked.emit(index.row())

    def mouseMoveEvent(self, event: QtGui.QMouseEvent) -> None:
        self.hovered.emit(self.indexAt(event.position().toPoint()).row())

    def leaveEvent(self, event: QEvent) -> None:
        self.hovered.emit(-1)

    def keyPressEvent(self, event: QtGui.QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Space, Qt.Key.Key_Return, Qt.Key.Key_Enter):
            if self.currentIndex().isValid():
                self.chosen.emit(self.currentIndex().row())
        elif event.text():
            event.ignore()
        else:
            super().keyPressEvent(event)

    def _fit(self) -> None:
        count = max(len(self.swatches), 1)
        # QListView wraps as if its scroll bar were always there.
        room = self.width() - self.verticalScrollBar().sizeHint().width() - 2

        def rows_at(side: int) -> int:
            return -(-count // max(room // side, 1))

        sides = range(self._side, _SMALLEST_SIDE - 1, -1)
        side = next((s for s in sides if rows_at(s) * (s + self._under) <= self._tallest), sides[0])
        rows = rows_at(side)
        spare = max(room - -(-count // rows) * side, 0)
        if (pitch := QSize(side, side + self._under)) != self.gridSize():
            self.setGridSize(pitch)
            # Makes the view forget the one size that it has noted for all items.
            self.reset()
        self.setViewportMargins(spare // 2, 0, spare // 2, 0)
        self.setFixedHeight(min(rows * pitch.height(), self._tallest) + 2)

    def _paint(self, painter: QPainter, option: QStyleOptionViewItem, row: int) -> None:
        swatch = self.swatches[row]
        side = option.rect.width()
        outer = QRectF(option.rect.x(), option.rect.y(), side, side)
        focused = bool(option.state & QStyle.StateFlag.State_HasFocus)
        if focused or row == self.ringed:
            painter.setPen(QtGui.QPen(QColor(theme().accent if focused else theme().text), 2))
            painter.drawRoundedRect(outer.adjusted(1, 1, -1, -1), 8, 8)
        if swatch.note:
            painter.setPen(QColor(theme().text))
            note = QRectF(outer.x(), outer.bottom(), side, _NOTE_HEIGHT)
            painter.drawText(note, Qt.AlignmentFlag.AlignCenter, swatch.note)
        dim = swatch.dim or row < self.passed
        face = outer.adjusted(3, 3, -3, -3)
        if isinstance(swatch.look, str):
            scale = painter.device().devicePixelRatioF()
            painter.drawPixmap(face.topLeft(), face_picture(swatch, dim, side - 6, scale))
        else:
            _paint_face(painter, face, swatch, dim)


def face_picture(swatch: Swatch, dim: bool, side: int, scale: float) -> QtGui.QPixmap:
    """Paints a swatch, or finds it in the cache: a list of moves repeats a few many times."""
    key = f"swatch {swatch.look} {dim} {side} {scale} {theme().dark} {swatch.text}"
    picture = QtGui.QPixmap()
    if not QtGui.QPixmapCache.find(key, picture):
        picture = QtGui.QPixmap(QSize(side, side) * scale)
        picture.setDevicePixelRatio(scale)
        picture.fill(Qt.GlobalColor.transparent)
        with QPainter(picture) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            _paint_face(painter, QRectF(0, 0, side, side), swatch, dim)
        QtGui.QPixmapCache.insert(key, picture)
    return picture


def _paint_face(painter: QPainter, face: QRectF, swatch: Swatch, dim: bool) -> None:
    ink = QColor(theme().text)
    if swatch.look is None:
        painter.setPen(QtGui.QPen(QColor(theme().muted), 1.2, Qt.PenStyle.DashLine))
    elif isinstance(swatch.look, str):
        fill = QColor(swatch.look)
        fill.setAlphaF(0.3 if dim else 1)
        ink = QColor(theme().muted) if dim else ink_on(fill)
        painter.setPen(QColor(128, 128, 128, 70))
        painter.setBrush(fill)
    else:
        painter.translate(face.topLeft())
        swatch.look.paint(painter, face.width(), theme())
        return
    corner = min(face.width() / 5, 5.5)
    painter.drawRoundedRect(face.adjusted(0.5, 0.5, -0.5, -0.5), corner, corner)
    font = painter.font()
    font.setBold(True)
    share = 0.45 if len(swatch.text) < 3 else 0.25
    font.setPixelSize(max(round(face.width() * share), _SMALLEST_LETTERS))
    # A name gets a line for each of its first two words, cut short if need be.
    lines = swatch.text.split()[:2] if swatch.look else []
    if any(QtGui.QFontMetricsF(font).horizontalAdvance(line) > face.width() - 2 for line in lines):
        lines = [line[:3] for line in lines]
    painter.setFont(font)
    painter.setPen(ink)
    painter.drawText(face, Qt.AlignmentFlag.AlignCenter, "\n".join(lines))
