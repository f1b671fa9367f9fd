"""The list of a pack's levels, and their small pictures."""

from collections.abc import Sequence

from PySide6 import QtGui, QtWidgets
from PySide6.QtCore import (
    QEvent,
    QItemSelection,
    QItemSelectionModel,
    QModelIndex,
    QPoint,
    QRect,
    Qt,
    QTimer,
    Signal,
)
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QWidget

from studio.base.jobs import Steps
from studio.base.text import tr
from studio.ui.models import edits
from studio.ui.models.document import Document, Level, Mode
from studio.ui.models.pack_solver import PackSolver
from studio.ui.page import screens_of
from studio.ui.painting.scene import Scene
from studio.ui.style import icon, theme
from studio.ui.widgets.controls import Painted, ProgressLine, Text, button, column, icon_button, row

_WIDTH = 204
_ROW_HEIGHT, _LINE = 68, 19
_THUMBNAIL = 56
GLANCE_MS = 50


def picture_of(scene: Scene, side: int, scale: float) -> QtGui.QPixmap:
    """Paints the board in the middle of a square."""
    pixels = round(side * scale)
    board = scene.fitted(pixels, theme())
    left, top = (board.width() - pixels) // 2, (board.height() - pixels) // 2
    picture = QtGui.QPixmap.fromImage(board.copy(left, top, pixels, pixels))
    picture.setDevicePixelRatio(scale)
    return picture


def as_cards(view: QtWidgets.QAbstractItemView, height: int = 0) -> None:
    """Takes a view's trimmings off. A table's rows get this height."""
    view.setAccessibleName(tr("Levels"))
    view.setProperty("role", "levels")
    view.setTabKeyNavigation(False)
    view.setEditTriggers(QtWidgets.QTableView.EditTrigger.NoEditTriggers)
    view.setSelectionMode(QtWidgets.QTableView.SelectionMode.SingleSelection)
    view.setFrameShape(QtWidgets.QFrame.Shape.NoFrame)
    view.setVerticalScrollMode(QtWidgets.QTableView.ScrollMode.ScrollPerPixel)
    view.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    if isinstance(view, QtWidgets.QTableView):
        view.horizontalHeader().hide()
        view.horizontalHeader().setSectionResizeMode(QtWidgets.QHeaderView.ResizeMode.Stretch)
        view.verticalHeader().hide()
        view.verticalHeader().setSectionResizeMode(QtWidgets.QHeaderView.ResizeMode.Fixed)
        view.verticalHeader().setDefaultSectionSize(height)
        view.setShowGrid(False)


def draw_card(
    painter: QPainter,
    option: QtWidgets.QStyleOptionViewItem,
    document: Document,
    row: int,
    inset: int,
    side: int,
) -> None:
    """Draws a level's ground, and in its corner its picture."""
    if option.state & QtWidgets.QStyle.StateFlag.State_Selected:
        look, focused = theme(), option.state & QtWidgets.QStyle.StateFlag.State_HasFocus
        painter.setPen(QtGui.QPen(QColor(look.accent if focused else look.control), 2))
        painter.setBrush(QColor(look.control))
        painter.drawRoundedRect(option.rect.adjusted(1, 1, -1, -1), 6, 6)
    puzzle, scale = document.levels[row].puzzle, painter.device().devicePixelRatioF()
    screens = screens_of(puzzle)
    scene_of = (document.mode is Mode.DESIGN and screens.picture) or screens.thumbnail
    key, picture = f"{id(scene_of)} {hash(puzzle.board)} {side} {scale} {theme()}", QtGui.QPixmap()
    if not QtGui.QPixmapCache.find(key, picture):
        QtGui.QPixmapCache.insert(key, picture := picture_of(scene_of(puzzle), side, scale))
    painter.drawPixmap(option.rect.topLeft() + QPoint(inset, inset), picture)


def draw_line(painter: QPainter, rect: QRect, text: str, color: str, whole: bool = False) -> None:
    """Draws a line of text, cut short to fit, or set smaller if it must stay `whole`."""
    painter.save()
    font, metrics = painter.font(), painter.fontMetrics()
    if not whole:
        text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, rect.width())
    elif (width := metrics.horizontalAdvance(text)) > rect.width():
        font.setPixelSize(max(painter.fontInfo().pixelSize() * rect.width() // width, 1))
        painter.setFont(font)
    painter.setPen(QColor(color))
    painter.drawText(rect, Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine, text)
    painter.restore()


def verdict_of(level: Level) -> tuple[str, str]:
    """Returns the level's fault or difficulty in words, and their color."""
    if level.over_limit:
        return tr("Limit below par"), theme().bad
    if (rating := level.rating) is None:
        return "", theme().muted
    return tr(rating.word), theme().bad if rating.fault else theme().muted


class LevelList(QtWidgets.QTableView):
    """Dragging a level moves it. A QListView would ask the model about every row at each layout."""

    about_to_choose = Signal()

    def __init__(self, document: Document, menu: QtWidgets.QMenu) -> None:
        super().__init__()
        self._document, self._menu = document, menu
        self._pressed_at: QPoint | None = None
        self._drop_row: int | None = None
        self.setModel(document)
        self.setItemDelegate(Painted(self, self._paint_level))
        as_cards(self, _ROW_HEIGHT)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSelectionMode(QtWidgets.QTableView.SelectionMode.ExtendedSelection)
        document.page_changed.connect(self.follow)
        # Each change of what is in view ends in a repaint, and scrolling makes many.
        self._glance = QTimer(self, singleShot=True, interval=GLANCE_MS)
        self._glance.timeout.connect(self._find_pars)
        self.follow()

    def follow(self) -> None:
        document, selection = self._document, QItemSelection()
        chosen = document.chosen
        rows = (row for row, level in enumerate(document.levels) if level in chosen)
        for index in map(document.index, rows if len(chosen) > 1 else [document.row]):
            selection.select(index, index)
        flag = QItemSelectionModel.SelectionFlag
        self.selectionModel().setCurrentIndex(document.index(document.row), flag.NoUpdate)
        if chosen != self._selected_levels():
            self.selectionModel().select(selection, flag.ClearAndSelect)
        self.scrollTo(self.currentIndex())
        self.viewport().update()

    def resizeEvent(self, event: QtGui.QResizeEvent) -> None:
        super().resizeEvent(event)
        self.scrollTo(self.currentIndex())

    def selectionChanged(self, selected: QItemSelection, deselected: QItemSelection) -> None:
        super().selectionChanged(selected, deselected)
        document, current = self._document, self.currentIndex().row()
        if not (levels := self._selected_levels()):
            self.follow()
            return
        document.selected = levels
        if document.levels[current] not in levels:
            current = self.selectionModel().selection().first().top()
        if current != document.row:
            self.about_to_choose.emit()
            document.choose(current)
        document.touched.emit()

    def _selected_levels(self) -> set[Level]:
        levels, selection = self._document.levels, self.selectionModel().selection()
        spans = map(selection.at, range(selection.count()))
        return {level for span in spans for level in levels[span.top() : span.bottom() + 1]}

    def event(self, event: QEvent) -> bool:
        # While the list has the keyboard, these keys mean its levels and not the board's cells.
        if isinstance(event, QtGui.QKeyEvent):
            deletes = event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace)
            if deletes or event.matches(QtGui.QKeySequence.StandardKey.SelectAll):
                event.accept()
            if deletes and event.type() == QEvent.Type.KeyPress:
                if self._document.mode is Mode.DESIGN:
                    self.about_to_choose.emit()
                    edits.delete(self._document)
                return True
        return super().event(event)

    def contextMenuEvent(self, event: QtGui.QContextMenuEvent) -> None:
        if self._document.mode is Mode.DESIGN:
            self._menu.popup(event.globalPos())

    def moveCursor(
        self, action: QtWidgets.QTableView.CursorAction, modifiers: Qt.KeyboardModifier
    ) -> QModelIndex:
        if action in (action.MoveHome, action.MoveEnd):
            # In a table they would stay in the row.
            modifiers |= Qt.KeyboardModifier.ControlModifier
        return super().moveCursor(action, modifiers)

    def mousePressEvent(self, event: QtGui.QMouseEvent) -> None:
        index = self.indexAt(event.position().toPoint())
        if not index.isValid():
            return
        if event.modifiers() or not self.selectionModel().isSelected(index):
            super().mousePressEvent(event)
        else:
            # The other selected levels stay so, since this may begin a drag of them all.
            self.about_to_choose.emit()
            self._document.choose(index.row())
        if event.button() == Qt.MouseButton.LeftButton and not event.modifiers():
            self._pressed_at = event.position().toPoint()

    def mouseMoveEvent(self, event: QtGui.QMouseEvent) -> None:
        point = event.position().toPoint()
        if self._pressed_at is None or self._document.mode is not Mode.DESIGN:
            return
        if (
            point - self._pressed_at
        ).manhattanLength() > 2 * QtWidgets.QApplication.startDragDistance():
            beyond = min(point.y(), 0) + max(point.y() - self.viewport().height(), 0)
            self.verticalScrollBar().setValue(self.verticalOffset() + beyond)
            place = (point.y() + self.verticalOffset()) // _ROW_HEIGHT
            self._drop_row = min(max(place, 0), len(self._document.levels) - 1)
            self.viewport().update()

    def mouseReleaseEvent(self, event: QtGui.QMouseEvent) -> None:
        target, pressed = self._drop_row, self._pressed_at
        self._drop_row = self._pressed_at = None
        self.viewport().update()
        if target is not None and target != self._document.row:
            edits.move(self._document, target)
        elif target is None and pressed is not None:
            self.selectRow(self.indexAt(pressed).row())

    def paintEvent(self, event: QtGui.QPaintEvent) -> None:
        super().paintEvent(event)
        self._glance.start()
        if self._drop_row is not None and self._drop_row != self._document.row:
            rect = self.visualRect(self._document.index(self._drop_row))
            y = rect.top() if self._drop_row < self._document.row else rect.bottom() - 1
            with QPainter(self.viewport()) as painter:
                painter.fillRect(QRect(rect.left(), y, rect.width(), 3), QColor(theme().accent))

    def _find_pars(self) -> None:
        """Solves the rows in view, so that a pack's length is no matter, but never in Play."""
        if QtWidgets.QApplication.activeModalWidget() is not None:
            # The overview has levels of its own in view.
            return
        document, first = self._document, max(self.rowAt(0), 0)
        rows = self.viewport().height() // _ROW_HEIGHT + 2
        wanted = document.mode is not Mode.PLAY
        PackSolver.of(document).glance_at(document.levels[first : first + rows] if wanted else ())

    def _paint_level(
        self, painter: QPainter, option: QtWidgets.QStyleOptionViewItem, row: int
    ) -> None:
        document, rect, look = self._document, option.rect, theme()
        level = document.levels[row]
        caption = screens_of(level.puzzle).caption(document.profile, level)
        playing = document.mode is Mode.PLAY
        lines = [((not playing and caption.spoiler) or caption.text, look.muted)]
        # Flood-it's difficulty is known only once the overview has asked, so it stays there.
        if not playing and (verdict := verdict_of(level))[0]:
            lines += [verdict] * (level.kind.has_secrets or verdict[1] == look.bad)
        draw_card(painter, option, document, row, 6, _THUMBNAIL)
        top = rect.top() + (_ROW_HEIGHT - _LINE * (len(lines) + 1)) // 2
        line = QRect(rect.left() + _THUMBNAIL + 15, top, rect.width() - _THUMBNAIL - 19, _LINE)
        title = line.adjusted(0, 0, -20 * caption.done, 0)
        draw_line(painter, title, document.level_name(row), look.text)
        for place, (words, color) in enumerate(lines, 1):
            draw_line(painter, line.translated(0, place * _LINE), words, color, whole=True)
        if caption.done:
            mark = icon("star", "#e6a417") if caption.star else icon("check", look.good)
            mark.paint(painter, QRect(line.right() - 19, top, 20, 20))


class LevelPanel(QWidget):
    """Shown only when the pack has several levels."""

    def __init__(
        self, document: Document, buttons: Sequence[QtGui.QAction], menu: QtWidgets.QMenu
    ) -> None:
        super().__init__()
        self.document = document
        self._solver = PackSolver.of(document)
        self.list = LevelList(document, menu)
        self._heading = Text(role="heading")
        self._heading.setContentsMargins(8, 0, 0, 0)
        self._solving, self._count = QWidget(), Text(role="muted", wrap=False)
        self._line = ProgressLine(tr("Solving all levels"))
        stop = button(tr("Stop"), self._solver.solving.stop, "link")
        self._solving.setLayout(row(self._count, None, stop))
        self.setFixedWidth(_WIDTH)
        self._buttons = QWidget()
        self._buttons.setLayout(row(*map(icon_button, buttons), spacing=0))
        parts = self._heading, self.list, self._solving, self._line, self._buttons
        self.setLayout(column(*parts, spacing=6))
        self.setContentsMargins(6, 16, 4, 10)
        document.page_changed.connect(self._follow)
        self._solver.solving.changed.connect(self._follow)
        document.modelReset.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        self._heading.setText(tr("Levels").upper() + f"  {len(self.document.levels):,}")
        self._buttons.setVisible(self.document.mode is Mode.DESIGN)
        steps = self._solver.solving.progress or Steps(0, len(self.document.levels))
        text = tr("Solved {done} of {total}")
        self._count.setText(text.format(done=steps.done, total=steps.total))
        self._line.show_steps(steps)
        for widget in self._solving, self._line:
            widget.setVisible(self._solver.solving.busy)
