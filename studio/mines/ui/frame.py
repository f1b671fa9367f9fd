"""The raised border around a board, with its mine counter, face and clock."""

from PySide6.QtCore import QMargins, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QLabel, QWidget

from studio.base.text import tr
from studio.board.grid import Shape
from studio.mines.ui.models.settings import CELL_SIZE
from studio.mines.ui.painting import art
from studio.mines.ui.painting.art import Mood
from studio.ui.board_area import BoardFrame, KeptSize
from studio.ui.board_view import BoardView
from studio.ui.page import Page
from studio.ui.style import theme

_BORDER, _BEVEL = 12, 3
# The header grows with the cells, but stays legible and takes at most this share of the room.
_LOWEST, _MOST_OF_HEIGHT = 40, 0.2
# Its counters and face need this many times its height.
_HEADER_WIDTH = 5
_DIGIT_WIDTH = 0.56
# A fitted cell stays large enough to hit; a board that does not fit then scrolls.
_SMALLEST_CELL, _LARGEST_CELL = 14, 56
# A board with a longer side than these would get tiny cells on most screens, and had better
# scroll. At the first size, 60 columns fit a 1280-pixel window without its side panel.
_SMALLEST_BY_SIDE = {50: 20, 72: 22}


def attach_frame(page: Page, frame: BoardFrame | None, shape: Shape, fitted: bool = False) -> None:
    """Unless it is `fitted`, the board takes the cell size that the player has chosen."""
    sizes = (size for side, size in _SMALLEST_BY_SIDE.items() if max(shape) > side)
    smallest, kept = max(sizes, default=_SMALLEST_CELL), KeptSize(page.settings, CELL_SIZE)
    page.shell.area.attach(page, frame, smallest, _LARGEST_CELL, None if fitted else kept)


def _fill_unit_square(painter: QPainter, rect: QRectF) -> None:
    painter.translate(rect.topLeft())
    painter.scale(rect.width(), rect.height())


class Counter(QLabel):
    """A label, so that a screen reader reads it."""

    def __init__(self, parent: QWidget, name: str) -> None:
        super().__init__("000", parent)
        self.setAccessibleDescription(name)
        self.setToolTip(name)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            _fill_unit_square(painter, QRectF(self.rect()))
            art.draw_counter(painter, self.text())


class Face(QAbstractButton):
    """The button above the board that starts a new game."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.mood = Mood.CALM
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def paintEvent(self, event: QPaintEvent) -> None:
        colors, rect = art.colors_for(theme().dark), QRectF(self.rect())
        rims = (colors.shaded, colors.raised) if self.isDown() else (colors.lit, colors.shaded)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillRect(rect, QColor(colors.pressed if self.isDown() else colors.raised))
            art.draw_bevel(painter, rect, _BEVEL, *rims)
            if self.hasFocus():
                painter.setPen(QPen(QColor(colors.clue), 2))
                painter.drawRect(rect.adjusted(1, 1, -1, -1))
            _fill_unit_square(painter, rect.translated(self.isDown(), self.isDown()))
            art.draw_face(painter, self.mood)


class MineFrame(BoardFrame):
    def __init__(self, view: BoardView, face_name: str) -> None:
        super().__init__()
        self._view = view
        self.mines, self.clock = Counter(self, tr("Mines left")), Counter(self, tr("Seconds"))
        self.face = Face(self)
        self.face.setAccessibleName(face_name)
        self.face.setToolTip(face_name)

    def margins(self, cell_size: int) -> QMargins:
        header = self._header_height(cell_size)
        # A narrow board gets a wide border, to leave the header its room.
        missing = _HEADER_WIDTH * header - self._view.board_model.shape[1] * cell_size
        side = _BORDER + max(missing, 0) // 2
        return QMargins(side, header + 2 * _BORDER, side, _BORDER)

    def show_game(self, mines_left: int, mood: Mood) -> None:
        self._show_number(self.mines, mines_left)
        if mood is not self.face.mood:
            self.face.mood = mood
            self.face.update()

    def show_time(self, time_ms: int) -> None:
        self._show_number(self.clock, time_ms // 1000)

    def lay_around(self, rect: QRect) -> None:
        super().lay_around(rect)
        # A zoom changes the header even where the frame already fills the room.
        self._place()
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        colors = art.colors_for(theme().dark)
        board = self._view.geometry().translated(-self.pos())
        if board.contains(event.rect()) and not self._view.verticalScrollBar().isVisible():
            return
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillRect(event.rect(), QColor(colors.raised))
            art.draw_bevel(painter, QRectF(self.rect()), _BEVEL, colors.lit, colors.shaded)
            # Behind the scroll bars.
            painter.fillRect(board, QColor(colors.flat))
            for well in self._header(), board:
                rim = QRectF(well).adjusted(-_BEVEL, -_BEVEL, _BEVEL, _BEVEL)
                art.draw_bevel(painter, rim, _BEVEL, colors.shaded, colors.lit)

    def _header_height(self, cell_size: int) -> int:
        room = (self.parentWidget() or self).size()
        highest = min(int(room.height() * _MOST_OF_HEIGHT), room.width() // (_HEADER_WIDTH + 1))
        # Nor should it dwarf a small board.
        beside_board = self._view.board_model.shape[1] * cell_size // 7
        return max(min(cell_size * 7 // 4, highest, beside_board), _LOWEST)

    def _header(self) -> QRect:
        height = self._header_height(self._view.cell_size)
        return QRect(_BORDER, _BORDER, self.width() - 2 * _BORDER, height)

    def _show_number(self, counter: Counter, number: int) -> None:
        text, digits = f"{number:03d}", len(counter.text())
        counter.setText(text)
        if len(text) != digits:
            self._place()

    def _place(self) -> None:
        room = self._header().adjusted(8, 6, -8, -6)
        side = room.height()
        self.face.setGeometry(room.x() + (room.width() - side) // 2, room.y(), side, side)
        for counter in self.mines, self.clock:
            width = round(side * _DIGIT_WIDTH * (len(counter.text()) + 0.2))
            left = room.x() if counter is self.mines else room.right() + 1 - width
            counter.setGeometry(left, room.y(), width, side)
