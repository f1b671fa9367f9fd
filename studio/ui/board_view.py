"""The board: a table view that paints whole scenes and hands raw input to its page."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
from PySide6 import QtCore, QtGui
from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QAbstractButton, QFrame, QHeaderView, QTableView, QWidget

from studio.base.text import tr
from studio.board.editing import Box
from studio.board.geometry import SQUARES, Geometry, Points
from studio.board.grid import Cell, Shape
from studio.ui.models.document import ROOT, Index
from studio.ui.models.settings import ANIMATION
from studio.ui.painting.cells import CellPainter, whole_scale
from studio.ui.painting.piece import Piece
from studio.ui.painting.scene import Scene
from studio.ui.painting.shapes import INK
from studio.ui.style import theme

if TYPE_CHECKING:
    from studio.ui.page import Page

_DISPLAY = Qt.ItemDataRole.DisplayRole
_ACCESSIBLE = Qt.ItemDataRole.AccessibleTextRole
# Turns the scene on show into a frame, at a share of the motion's time. The scene may have
# changed since the motion began, so that a click during one needs no care.
Motion = Callable[[Any, float], Scene]
_Hint: TypeAlias = QTableView.ScrollHint
_CURSOR_KEYS = {
    Qt.Key.Key_Left, Qt.Key.Key_Right, Qt.Key.Key_Up, Qt.Key.Key_Down,
    Qt.Key.Key_Home, Qt.Key.Key_End, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown,
}  # fmt: skip


class BoardModel(QtCore.QAbstractTableModel):
    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.scene: Scene | None = None
        self.shape: Shape = 0, 0

    def show(self, scene: Scene | None, changed: Box | None = None) -> None:
        """Shows the scene. `changed` may narrow the repaint to the cells that differ."""
        shape, old = (0, 0) if scene is None else scene.shape, self.scene
        if shape != self.shape or (scene and old and scene.geometry.tiling != old.geometry.tiling):
            self.beginResetModel()
            self.scene, self.shape = scene, shape
            self.endResetModel()
        elif scene is not None:
            self.scene = scene
            rows, cols = (changed or Box(0, 0, *shape)).slices
            last = self.index(min(rows.stop, shape[0]) - 1, min(cols.stop, shape[1]) - 1)
            self.dataChanged.emit(self.index(rows.start, cols.start), last)

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else self.shape[0]

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else self.shape[1]

    def data(self, index: Index, role: int = _DISPLAY) -> object:
        if self.scene is None or not index.isValid():
            return None
        if role == _DISPLAY:
            return self.scene.text((index.row(), index.column()))
        if role == _ACCESSIBLE:
            return self.scene.describe((index.row(), index.column()))
        return None


def animate(page: "Page", motion: Motion, ms: int) -> None:
    """Starts a motion on the page's board, unless the user wants none."""
    if page.view.input is page and page.settings.get(ANIMATION) and not theme().classic:
        page.view.motions.start(motion, ms)


class Motions(QObject):
    """The motions that are under way. No timer runs while there are none."""

    moved = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._running: dict[QtCore.QVariantAnimation, Motion] = {}

    def start(self, motion: Motion, ms: int) -> None:
        clock = QtCore.QVariantAnimation(self, startValue=0.0, endValue=1.0, duration=ms)
        self._running[clock] = motion
        clock.valueChanged.connect(self.moved)
        clock.finished.connect(self._drop_finished)
        clock.start()
        self.moved.emit()

    def stop(self) -> None:
        for clock in self._running:
            clock.stop()
        self._drop_finished()

    def frame(self, scene: Scene) -> Scene:
        # The oldest comes last, as it shows what was there before all the others.
        for clock, motion in reversed(self._running.items()):
            scene = motion(scene, clock.currentValue())
        return scene

    def _drop_finished(self) -> None:
        for clock in list(self._running):
            if clock.state() != QtCore.QVariantAnimation.State.Running:
                del self._running[clock]
                clock.deleteLater()
                self.moved.emit()


@dataclass(frozen=True)
class Pointer:
    """A mouse event, in cells."""

    # None off the board.
    cell: Cell | None
    # Where it would be on an endless board.
    place: Cell
    button: Qt.MouseButton
    modifiers: Qt.KeyboardModifier


class BoardInput:
    """What a board view tells its owner. A double click arrives as a second press."""

    # Otherwise the middle button pans.
    uses_middle_button = False
    # Otherwise the keyboard cursor is not drawn.
    uses_cursor = True

    def board_pressed(self, pointer: Pointer) -> None: ...

    def board_moved(self, pointer: Pointer) -> None: ...

    def board_released(self, pointer: Pointer) -> None: ...

    def board_left(self) -> None:
        """Called when the pointer leaves the board with no button held."""

    def board_interrupted(self) -> None:
        """Called when the focus is lost, so that a held button may never be released."""

    def board_cursor_moved(self, cell: Cell, modifiers: Qt.KeyboardModifier) -> None:
        """Called when an arrow key has moved the keyboard cursor."""

    def take_key(self, event: QtGui.QKeyEvent) -> bool:
        """Sees each key before the view does, and returns True to keep it."""
        return False

    def paint_overlay(self, painter: QtGui.QPainter, size: float) -> None:
        """Draws above the scene."""


class BoardView(QTableView):
    """A table for the keyboard and for screen readers, whose cells lie where the tiling says."""

    # The cell under the pointer or the keyboard cursor, or None.
    pointed = Signal(object)
    zoom_requested = Signal(float, QtCore.QPoint)

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.input = BoardInput()
        self.cell_size = 0
        # Whether the left button pans too.
        self.panning = False
        # The keyboard cursor shows once the keyboard is used, and hides at a click.
        self.cursor_shown = False
        self.board_model, self.motions = BoardModel(self), Motions(self)
        self._pan_from: QtCore.QPoint | None = None
        self.motions.moved.connect(self.viewport().update)
        self.board_model.modelReset.connect(self.motions.stop)
        self.board_model.dataChanged.connect(self._update_around)
        self.setModel(self.board_model)
        self.setAccessibleName(tr("Board"))
        for header in self.horizontalHeader(), self.verticalHeader():
            header.hide()
            header.setMinimumSectionSize(1)
            header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        # The table's corner button would lie over the first cells.
        for button in self.findChildren(QAbstractButton):
            button.hide()
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setMouseTracking(True)
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.setEditTriggers(QTableView.EditTrigger.NoEditTriggers)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self.viewport().setAutoFillBackground(False)
        # `scrollTo` is called for the keyboard only: scrolling at a click would move the board.
        self.setAutoScroll(False)

    @property
    def cursor_cell(self) -> Cell:
        index = self.currentIndex()
        return max(index.row(), 0), max(index.column(), 0)

    @property
    def cells(self) -> Geometry:
        scene = self.board_model.scene
        return scene.geometry if scene else SQUARES.geometry((1, 1))

    def board_size(self, cell_size: int) -> QtCore.QSize:
        extent = self._scale(cell_size) * self.cells.extent
        return QtCore.QSize(*np.ceil(extent - 1e-6).astype(int).tolist())

    def move_cursor(self, cell: Cell, reveal: bool = True) -> None:
        index = self.board_model.index(*cell)
        self.setCurrentIndex(index)
        if reveal:
            self.scrollTo(index)

    def show_cursor(self, shown: bool = True) -> None:
        if shown != self.cursor_shown:
            self.cursor_shown = shown
            self.viewport().update()

    def set_cell_size(self, size: int) -> None:
        self.cell_size = size
        # The headers serve only Page Up and Page Down.
        across, down = np.ceil(self._scale(size) * self.cells.tiling.pitch).tolist()
        self.horizontalHeader().setDefaultSectionSize(int(across))
        self.verticalHeader().setDefaultSectionSize(int(down))
        self.updateGeometries()
        self.viewport().update()

    def center_of(self, cell: Cell) -> QtCore.QPoint:
        """Returns the cell's center in the viewport's coordinates."""
        center = self._scale(self.cell_size) * self.cells.center(cell)
        return QtCore.QPointF(*center).toPoint() - self.scrolled()

    def scrolled(self) -> QtCore.QPoint:
        return QtCore.QPoint(self.horizontalScrollBar().value(), self.verticalScrollBar().value())

    def scroll_to(self, offset: QtCore.QPoint) -> None:
        self.horizontalScrollBar().setValue(offset.x())
        self.verticalScrollBar().setValue(offset.y())

    def visualRect(self, index: Index) -> QtCore.QRect:
        if not index.isValid():
            return QtCore.QRect()
        corners = self._scale(self.cell_size) * self.cells.polygon((index.row(), index.column()))
        box = QtCore.QRectF(
            QtCore.QPointF(*corners.min(axis=0)), QtCore.QPointF(*corners.max(axis=0))
        )
        return box.toAlignedRect().translated(-self.scrolled())

    def indexAt(self, point: QtCore.QPoint) -> QtCore.QModelIndex:
        return self.board_model.index(*self._place_at(QtCore.QPointF(point)))

    def scrollTo(self, index: Index, hint: _Hint = _Hint.EnsureVisible) -> None:
        cell, room = self.visualRect(index), self.viewport().rect()
        shift = cell.center() - room.center()
        if hint is not _Hint.PositionAtCenter:
            both = room | cell
            shift = both.topLeft() + both.bottomRight() - room.bottomRight()
        self.scroll_to(self.scrolled() + shift)

    def updateGeometries(self) -> None:
        board, room = self.board_size(self.cell_size), self.viewport().size()
        for bar, whole, shown in (
            (self.horizontalScrollBar(), board.width(), room.width()),
            (self.verticalScrollBar(), board.height(), room.height()),
        ):
            bar.setRange(0, max(whole - shown, 0))
            bar.setPageStep(shown)
            bar.setSingleStep(max(self.cell_size, 8))

    def paintEvent(self, event: QtGui.QPaintEvent) -> None:
        scene, size = self.board_model.scene, self.cell_size
        if scene is None or not size:
            return
        with QtGui.QPainter(self.viewport()) as painter:
            painter.setClipRect(event.rect())
            painter.translate(-self.scrolled())
            painter.scale(*(self._scale(size) / size))
            self.motions.frame(scene).paint(painter, size, theme())
            self.input.paint_overlay(painter, size)
            if self.cursor_shown and self.hasFocus() and self.input.uses_cursor:
                cells = CellPainter(painter, scene.geometry, size, theme())
                cells.draw_at(self.cursor_cell, _draw_cursor, self.devicePixelRatioF())
                scene.draw_labels(cells)

    def mousePressEvent(self, event: QtGui.QMouseEvent) -> None:
        self.show_cursor(False)
        middle = event.button() == Qt.MouseButton.MiddleButton
        if self.panning or (middle and not self.input.uses_middle_button):
            self._pan_from = event.position().toPoint() + self.scrolled()
            return
        pointer = self._pointer(event)
        if pointer.cell is not None:
            self.move_cursor(pointer.cell, reveal=False)
        self.input.board_pressed(pointer)

    def mouseDoubleClickEvent(self, event: QtGui.QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QtGui.QMouseEvent) -> None:
        if self._pan_from is not None:
            self.scroll_to(self._pan_from - event.position().toPoint())
            return
        pointer = self._pointer(event)
        self.pointed.emit(pointer.cell)
        self.input.board_moved(pointer)

    def mouseReleaseEvent(self, event: QtGui.QMouseEvent) -> None:
        if self._pan_from is not None:
            self._pan_from = None
            self.input.board_interrupted()
        else:
            self.input.board_released(self._pointer(event))

    def wheelEvent(self, event: QtGui.QWheelEvent) -> None:
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            factor = 1.25 ** (event.angleDelta().y() / 120)
            self.zoom_requested.emit(factor, event.position().toPoint())
        elif not self.verticalScrollBar().maximum():
            QtCore.QCoreApplication.sendEvent(self.horizontalScrollBar(), event)
        else:
            super().wheelEvent(event)

    def leaveEvent(self, event: QtCore.QEvent) -> None:
        self.pointed.emit(None)
        self.input.board_left()

    def focusInEvent(self, event: QtGui.QFocusEvent) -> None:
        if event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason):
            self.show_cursor()
        super().focusInEvent(event)

    def focusOutEvent(self, event: QtGui.QFocusEvent) -> None:
        self._pan_from = None
        self.input.board_interrupted()
        super().focusOutEvent(event)

    def keyPressEvent(self, event: QtGui.QKeyEvent) -> None:
        if self.input.take_key(event):
            return
        if event.key() not in _CURSOR_KEYS:
            event.ignore()
            return
        in_sight = self.viewport().rect()
        if not self.cursor_shown and not in_sight.contains(self.center_of(self.cursor_cell)):
            # The cursor comes to where the user has scrolled, and not the other way round.
            self.move_cursor(self._place_at(QtCore.QPointF(in_sight.center())), reveal=False)
        self.show_cursor()
        super().keyPressEvent(event)
        event.accept()
        self.scrollTo(self.currentIndex())
        self.pointed.emit(self.cursor_cell)
        self.input.board_cursor_moved(self.cursor_cell, event.modifiers())

    def _place_at(self, point: QtCore.QPointF) -> Cell:
        """Finds the cell under a point of the viewport, on an endless board."""
        point, scale = point + QtCore.QPointF(self.scrolled()), self._scale(self.cell_size)
        return self.cells.cell_at(*((point.x(), point.y()) / scale).tolist())

    def _scale(self, cell_size: int) -> Points:
        """Stretches the cells a little, so that all cover their device pixels alike."""
        ratio = self.devicePixelRatioF()
        return whole_scale(self.cells.tiling, cell_size * ratio) / ratio

    def _update_around(self, first: Index, last: Index) -> None:
        """Repaints changed cells, and their neighbors, which share their borders and shadows."""
        changed, reach = self.visualRect(first) | self.visualRect(last), 2 * self.cell_size
        self.viewport().update(changed.adjusted(-reach, -reach, reach, reach))

    def _pointer(self, event: QtGui.QMouseEvent) -> Pointer:
        position, room = event.position(), self.viewport().size()
        place = self._place_at(position)
        in_view = 0 <= position.x() < room.width() and 0 <= position.y() < room.height()
        cell = place if in_view and self.board_model.hasIndex(*place) else None
        return Pointer(cell, place, event.button(), event.modifiers())


def _draw_cursor(piece: Piece, ratio: float) -> None:
    width = min(2.5 * ratio / piece.pixels, 0.2)
    piece.ring(INK, 1.8 * width)
    piece.ring("#ffe14d", width)
