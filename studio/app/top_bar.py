"""The tabs, the three modes, and undo and redo."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtGui import QContextMenuEvent, QMouseEvent
from PySide6.QtWidgets import QTabBar, QWidget

from studio.base.text import plain_tip, tr
from studio.ui.style import icon
from studio.ui.widgets.controls import action_button, icon_button, row

if TYPE_CHECKING:
    from studio.app.window import MainWindow

_WIDEST, _NARROWEST = 200, 132


class TopBar(QWidget):
    def __init__(self, window: MainWindow) -> None:
        super().__init__()
        self.tabs, menus = TabBar(window), window.menus
        menus.tabs.setIcon(icon("tabs"))
        menus.tabs.menuAction().setIconVisibleInMenu(False)
        self._list = icon_button(menus.tabs.menuAction())
        solver = action_button(menus.solve)
        solver.setIcon(menus.solve.icon())
        modes = (action_button(action, "mode") for action in menus.modes.values())
        buttons = row(self._list, None, *modes, spacing=4)
        buttons.addSpacing(24)
        buttons.addLayout(row(*map(icon_button, menus.steps), solver, spacing=4))
        buttons.setContentsMargins(0, 0, 0, 5)
        self.setLayout(layout := row(self.tabs, buttons, spacing=4))
        layout.setContentsMargins(8, 0, 12, 0)
        layout.setAlignment(self.tabs, Qt.AlignmentFlag.AlignBottom)
        window.workspace.touched.connect(self.follow)

    def follow(self) -> None:
        self.tabs.follow()
        self._list.setVisible(self.tabs.count() > 2)
        self.setVisible(self.tabs.count() > 0)


class TabBar(QTabBar):
    """Crowded tabs narrow only while they can still be read, and then scroll."""

    def __init__(self, window: MainWindow) -> None:
        super().__init__(drawBase=False, expanding=False, movable=True, usesScrollButtons=True)
        self._window, self._workspace = window, window.workspace
        self.setAccessibleName(tr("Open files"))
        # Names that begin alike differ at their ends.
        self.setElideMode(Qt.TextElideMode.ElideMiddle)
        self.setTabsClosable(True)
        self.tabCloseRequested.connect(self._close)
        self.currentChanged.connect(self._switch)
        self.tabMoved.connect(self._workspace.move)

    def follow(self) -> None:
        documents, current = self._workspace.documents, self._workspace.current
        with QSignalBlocker(self):
            while self.count() > len(documents):
                self.removeTab(0)
            while self.count() < len(documents):
                self.addTab("")
            for place, name in enumerate(self._workspace.names()):
                document = documents[place]
                text = name.replace("&", "&&") + (" •" if document.modified else "")
                if text != self.tabText(place):
                    self.setTabText(place, text)
                self.setTabToolTip(place, plain_tip(str(document.path or name)))
            if current is not None:
                self.setCurrentIndex(documents.index(current))

    def tabSizeHint(self, index: int) -> QSize:
        return super().tabSizeHint(index).boundedTo(QSize(_WIDEST, _WIDEST))

    def minimumTabSizeHint(self, index: int) -> QSize:
        return self.tabSizeHint(index).boundedTo(QSize(_NARROWEST, _WIDEST))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        # Only newer versions of Qt close a tab at a middle click themselves.
        if event.button() != Qt.MouseButton.MiddleButton:
            super().mouseReleaseEvent(event)
        elif (place := self.tabAt(event.position().toPoint())) >= 0:
            self._close(place)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self.setCurrentIndex(self.tabAt(event.pos()))
        self._window.menus.tabs.popup(event.globalPos())

    def _close(self, place: int) -> None:
        self._window.close_document(self._workspace.documents[place])

    def _switch(self, place: int) -> None:
        self._workspace.switch_to(self._workspace.documents[place])
