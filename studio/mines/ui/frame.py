"""The raised border around a board, with its mine counter, face and clock."""

from PySide6.QtCore import QMargins, QMarginsF, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPolygonF
from PySide6.QtWidgets import QAbstractButton, QLabel, QWidget

from studio.base.text import tr
from studio.board.grid import Shape
from studio.mines import faces
from studio.mines.ui.models.settings import CELL_SIZE
from studio.mines.ui.painting import art
from studio.mines.ui.painting.art import Mood
from studio.mines.ui.painting.tiles import draw_tile
from studio.ui.board_area import BoardFrame, KeptSize
from studio.ui.board_view import BoardView
from studio.ui.page import Page
from studio.ui.painting.piece import Piece
from studio.ui.painting.shapes import GOLD, PAPER, blend, draw_star, ink_on, placed
from studio.ui.style import theme

_BORDER, _RIM = 12, QMarginsF(3, 3, 3, 3)
# The header grows with the cells, but stays legible and takes at most this share of the room.
_LOWEST, _MOST_OF_HEIGHT = 40, 0.2
# Its counters and face need this many times its height.
_HEADER_WIDTH = 5
_DIGIT_WIDTH = 0.58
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


class Counter(QLabel):
    """A label, so that a screen reader reads it."""

    def __init__(self, parent: QWidget, name: str, sign: str) -> None:
        super().__init__("000", parent)
        self.record, self._sign = False, sign
        self.setAccessibleDescription(name)
        self.setToolTip(name)

    def paintEvent(self, event: QPaintEvent) -> None:
        colors, text, side = art.colors_for(theme()), self.text(), self.height()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if theme().classic:
                painter.scale(self.width(), side)
                art.draw_segments(painter, text, GOLD if self.record else "#ff4438")
                return
            piece = Piece.box(painter, QRectF(self.rect()), side, theme())
            ground = GOLD if self.record else QColor(colors.flat)
            piece.sink(
                ground, blend(ground, colors.shaded, 0.5) if self.record else colors.shaded, 0.2
            )
            room = self.width() / side
            with placed(painter, QPointF(0.05 - room / 2, -0.3), 0.62):
                if self.record:
                    with placed(painter, QPointF(0.52, 0.5), 0.36):
                        draw_star(painter, PAPER)
                else:
                    art.draw(painter, self._sign, **vars(colors), unfurled=1, lift=0)
            painter.translate(-0.23, -0.48)
            art.draw_text(painter, text, ink_on(ground), 0.4, 0.2, room - 1)


class Face(QAbstractButton):
    """The button above the board that starts a new game."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.mood = Mood.CALM
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            piece = Piece.box(painter, QRectF(self.rect()), self.height(), theme())
            draw_tile(piece, faces.PRESSED if self.isDown() else faces.RAISED)
            if self.hasFocus():
                piece.ring(theme().text, 0.05)
            with piece.unit_square(lift=0 if self.isDown() or theme().classic else 0.05):
                art.draw(
                    painter, "face", mood=self.mood, head="disc" if theme().classic else "ball"
                )


class MineFrame(BoardFrame):
    def __init__(self, view: BoardView, face_name: str) -> None:
        super().__init__()
        self._view = view
        self.mines = Counter(self, tr("Mines left"), "standing-flag")
        self.clock = Counter(self, tr("Seconds"), "clock")
        self.face = Face(self)
        self.face.setAccessibleName(face_name)
        self.face.setToolTip(face_name)

    def margins(self, cell_size: int) -> QMargins:
        header = self._header_height(cell_size)
        # A narrow board gets a wide border, to leave the header its room.
        missing = _HEADER_WIDTH * header - self._view.board_size(cell_size).width()
        side = _BORDER + max(missing, 0) // 2
        return QMargins(side, header + 2 * _BORDER, side, _BORDER + 4 * (not theme().classic))

    def show_game(self, mines_left: int, mood: Mood, record: bool = False) -> None:
        self._show_number(self.mines, mines_left)
        if mood != self.face.mood:
            self.face.mood = mood
            self.face.update()
        if record != self.clock.record:
            self.clock.record = record
            self.clock.update()

    def show_time(self, time_ms: int) -> None:
        self._show_number(self.clock, time_ms // 1000)

    def lay_around(self, rect: QRect) -> None:
        super().lay_around(rect)
        # A zoom changes the header even where the frame already fills the room.
        self._place()
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        colors, rect = art.colors_for(theme()), QRectF(self.rect())
        board = self._view.geometry().translated(-self.pos())
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if not theme().classic:
                with placed(painter, QPointF()):
                    Piece.box(painter, rect, 80, theme()).raise_up(colors.plate, 0.06, gloss=0.12)
                return
            painter.fillRect(rect, QColor(colors.raised))
            wells = (QRectF(well).marginsAdded(_RIM) for well in (self._header(), board))
            for outer in rect, *wells:
                rims = QPolygonF(outer), QPolygonF(outer.marginsRemoved(_RIM))
                art.draw_bevel(painter, *rims, colors, sunk=outer is not rect)

    def _header_height(self, cell_size: int) -> int:
        room = (self.parentWidget() or self).size()
        highest = min(int(room.height() * _MOST_OF_HEIGHT), room.width() // (_HEADER_WIDTH + 1))
        # Nor should it dwarf a small board.
        beside_board = self._view.board_size(cell_size).width() // 7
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
        across, down = (8, 6) if theme().classic else (0, 2)
        room = self._header().adjusted(across, down, -across, -down)
        side = room.height()
        self.face.setGeometry(room.x() + (room.width() - side) // 2, room.y(), side, side)
        for counter in self.mines, self.clock:
            width = round(side * _DIGIT_WIDTH * (len(counter.text()) + 0.2))
            left = room.x() if counter is self.mines else room.right() + 1 - width
            counter.setGeometry(left, room.y(), width, side)
