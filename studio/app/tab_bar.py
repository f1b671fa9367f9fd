"""Tabs that narrow to fit, as a browser's do."""

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QTabBar, QToolButton

from studio.base.text import tr
from studio.ui.style import icon
from studio.ui.widgets.controls import named

_SIDE = QTabBar.ButtonPosition.RightSide
_WIDEST, _WIDEST_CROWDED, _NARROWEST = 190, 140, 58
# Around a tab's text; and what its button takes.
_PADDING, _CLOSER = 14, 26


class TabBar(QTabBar):
    """When they are crowded, the current tab keeps its name and its button, and the rest share."""

    close_requested = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(tr("Open files"))
        self.setDrawBase(False)
        self.setExpanding(False)
        self.setMovable(True)
        self.setUsesScrollButtons(True)
        # Names that begin alike differ at their ends.
        self.setElideMode(Qt.TextElideMode.ElideMiddle)
        self._widths: list[int] = []

    @property
    def least_room(self) -> int:
        return _WIDEST_CROWDED + _NARROWEST * (self.count() - 1)

    @property
    def wanted_room(self) -> int:
        return sum(self._widths)

    def fit(self, room: int) -> None:
        places, current = range(self.count()), self.currentIndex()
        measure = self.fontMetrics().horizontalAdvance
        widths = [min(measure(self.tabText(at)) + _PADDING + _CLOSER, _WIDEST) for at in places]
        if crowded := sum(widths) > room:
            widths[current] = min(widths[current], _WIDEST_CROWDED)
            room -= widths[current]
            others = sorted((at for at in places if at != current), key=widths.__getitem__)
            for done, at in enumerate(others):
                share = max(room // (len(others) - done), _NARROWEST)
                widths[at] = min(widths[at] - _CLOSER, share)
                room -= widths[at]
        self._widths = widths
        for at in places:
            closer, wanted = self.tabButton(at, _SIDE), at == current or not crowded
            if wanted != (closer is not None):
                self.setTabButton(at, _SIDE, self._closer() if wanted else None)
                if closer is not None:
                    closer.deleteLater()
        # Setting it makes Qt lay the tabs out again.
        self.setElideMode(self.elideMode())
        self.updateGeometry()

    def tabSizeHint(self, index: int) -> QSize:
        size = super().tabSizeHint(index)
        return QSize(self._widths[index], size.height()) if index < len(self._widths) else size

    def minimumTabSizeHint(self, index: int) -> QSize:
        return self.tabSizeHint(index)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        place = self.tabAt(event.position().toPoint())
        if event.button() == Qt.MouseButton.MiddleButton and place >= 0:
            self.close_requested.emit(place)

    def _closer(self) -> QToolButton:
        closer = named(QToolButton(), tr("Close tab"))
        closer.setProperty("role", "flat")
        closer.setIcon(icon("close"))
        closer.setIconSize(QSize(14, 14))
        closer.setFixedSize(22, 22)
        closer.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        closer.clicked.connect(self._close)
        return closer

    def _close(self) -> None:
        for place in range(self.count()):
            if self.tabButton(place, _SIDE) is self.sender():
                self.close_requested.emit(place)
                return
