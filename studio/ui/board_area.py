"""Fits the board into the room there is, centers it, and zooms it."""

from dataclasses import dataclass

from PySide6.QtCore import QMargins, QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from studio.ui.board_view import BoardInput, BoardView
from studio.ui.models.settings import Setting, Settings
from studio.ui.widgets.controls import discard

LARGEST_FITTED = 88
# Smaller cells than the first give an overview, in which nobody wants their next game.
_SMALLEST_KEPT, _LARGEST_ZOOMED = 12, 128


@dataclass(frozen=True)
class KeptSize:
    """A cell size that holds for every board of a game. It is 0 while they are fitted."""

    settings: Settings
    setting: Setting[int]

    def get(self) -> int:
        size = self.settings.get(self.setting)
        return size if _SMALLEST_KEPT <= size <= _LARGEST_ZOOMED else 0

    def set(self, size: int) -> None:
        self.settings.set(self.setting, size)


class BoardFrame(QWidget):
    """Lies behind the board and reaches past it by its margins."""

    def margins(self, cell_size: int) -> QMargins:
        return QMargins()

    def lay_around(self, rect: QRect) -> None:
        self.setGeometry(rect)


class BoardArea(QWidget):
    arranged = Signal()
    # A zoom has been kept as this cell size, or with 0 is no longer.
    size_kept = Signal(int)

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.view = BoardView(self)
        self._frame: BoardFrame | None = None
        self._smallest, self._largest = 1, LARGEST_FITTED
        # None while the board is fitted to the room.
        self._zoomed: float | None = None
        self._kept: KeptSize | None = None
        # Whether a fitted board scrolls, and only sideways.
        self.too_wide = False
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(160, 160)
        self.setFocusProxy(self.view)
        self.view.board_model.modelReset.connect(self.drop_zoom)
        self.view.zoom_requested.connect(self.zoom)

    def attach(
        self,
        owner: BoardInput,
        frame: BoardFrame | None = None,
        smallest: int = 1,
        largest: int = LARGEST_FITTED,
        kept: KeptSize | None = None,
    ) -> None:
        """Hands the board to a page. Fitted cells are `smallest` to `largest` wide, or scroll."""
        self._kept = kept
        if self._kept_size():
            self._zoomed = None
        if owner is not self.view.input:
            self.view.motions.stop()
        self.view.input = owner
        self.view.panning = False
        self.view.viewport().unsetCursor()
        if self._frame is not frame:
            discard(self._frame)
        self._frame, self._smallest, self._largest = frame, smallest, largest
        if frame is not None:
            frame.setParent(self)
            frame.lower()
            frame.show()
        self.arrange()

    def fit(self) -> None:
        if self._kept:
            self._kept.set(0)
            self.size_kept.emit(0)
        self.drop_zoom()

    def drop_zoom(self) -> None:
        self._zoomed = None
        self.arrange()

    def zoom(self, factor: float, anchor: QPoint | None = None) -> None:
        """Keeps the cell at `anchor`, a point of the viewport, where it is on the screen."""
        view, before = self.view, max(self.view.cell_size, 1)
        anchor = view.viewport().rect().center() if anchor is None else anchor
        on_board, in_area = anchor + view.scrolled(), anchor + view.pos()
        zoomed = min(max((self._zoomed or before) * factor, 1), _LARGEST_ZOOMED)
        if self._kept and round(zoomed) >= _SMALLEST_KEPT:
            self._kept.set(round(zoomed))
            self.size_kept.emit(round(zoomed))
        self._zoomed = zoomed
        self.arrange()
        view.updateGeometries()
        view.scroll_to(on_board * (view.cell_size / before) - in_area + view.pos())

    def arrange(self) -> None:
        size = round(self._zoomed or self._kept_size() or self._fitted_size())
        margins = self._margins(size)
        room = self.rect().marginsRemoved(margins)
        board = self.view.board_size(size)
        width, height = board.width(), board.height()
        bar = self.view.verticalScrollBar().sizeHint().width()
        tall = height + (bar if width > room.width() else 0) > room.height()
        wide = width + (bar if tall else 0) > room.width()
        on, off = Qt.ScrollBarPolicy.ScrollBarAlwaysOn, Qt.ScrollBarPolicy.ScrollBarAlwaysOff
        self.view.setHorizontalScrollBarPolicy(on if wide else off)
        self.view.setVerticalScrollBarPolicy(on if tall else off)
        extent = QSize(width + bar * tall, height + bar * wide).boundedTo(room.size())
        spare = (room.size() - extent) / 2
        place = QRect(room.topLeft() + QPoint(spare.width(), spare.height()), extent)
        self.view.set_cell_size(size)
        self.view.setGeometry(place)
        if self._frame is not None:
            self._frame.lay_around(place.marginsAdded(margins))
        self.too_wide = wide and not (tall or self._zoomed or self._kept_size())
        self.arranged.emit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.arrange()

    def _kept_size(self) -> int:
        return self._kept.get() if self._kept else 0

    def _margins(self, size: int) -> QMargins:
        return QMargins() if self._frame is None else self._frame.margins(size)

    def _fitted_size(self) -> int:
        wide, high = self.view.cells.extent
        size = int(min(self.width() / wide, self.height() / high, self._largest))
        while size > self._smallest:
            board = self.view.board_size(size)
            if board == board.boundedTo(self.size().shrunkBy(self._margins(size))):
                return size
            size -= 1
        return self._smallest
