"""The tabs, the three modes, and undo and redo."""

from typing import cast

from PySide6.QtCore import QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QMouseEvent
from PySide6.QtWidgets import QMenu, QTabBar, QToolButton, QWidget

from studio.app.menus import Menus
from studio.app.workspace import Workspace
from studio.base.text import plain_tip, tr
from studio.ui.style import icon
from studio.ui.widgets.controls import action_button, icon_button, named, row

_LONGEST_TIP = 400
_SIDE = QTabBar.ButtonPosition.RightSide
_WIDEST, _NARROWEST = 200, 132


class TopBar(QWidget):
    def __init__(self, workspace: Workspace, menus: Menus) -> None:
        super().__init__()
        self.tabs = TabBar(workspace, menus.tabs)
        self.tabs.close_requested.connect(menus.close_requested)
        self._list = named(QToolButton(), tr("Tabs"))
        self._list.setToolTip(tr("Tabs"))
        self._list.setProperty("role", "flat")
        self._list.setIcon(icon("tabs"))
        self._list.setMenu(menus.tabs)
        self._list.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self._list.setFocusPolicy(Qt.FocusPolicy.TabFocus)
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
        workspace.touched.connect(self.follow)

    def follow(self) -> None:
        self.tabs.follow()
        self._list.setVisible(self.tabs.count() > 2)
        self.setVisible(self.tabs.count() > 0)


class TabBar(QTabBar):
    """Crowded tabs narrow only while they can still be read, and then scroll."""

    close_requested = Signal(object)

    def __init__(self, workspace: Workspace, menu: QMenu) -> None:
        super().__init__(drawBase=False, expanding=False, movable=True, usesScrollButtons=True)
        self._workspace, self._menu = workspace, menu
        self.setAccessibleName(tr("Open files"))
        # Names that begin alike differ at their ends.
        self.setElideMode(Qt.TextElideMode.ElideMiddle)
        self.currentChanged.connect(self._switch)
        self.tabMoved.connect(workspace.move)

    def follow(self) -> None:
        documents, current = self._workspace.documents, self._workspace.current
        with QSignalBlocker(self):
            while self.count() > len(documents):
                self.removeTab(0)
            while self.count() < len(documents):
                self.setTabButton(self.addTab(""), _SIDE, self._closer())
            for place, name in enumerate(self._workspace.names()):
                document = documents[place]
                text = name.replace("&", "&&") + (" •" if document.modified else "")
                if text != self.tabText(place):
                    self.setTabText(place, text)
                self.setTabToolTip(place, plain_tip(str(document.path or name[:_LONGEST_TIP])))
            if current is not None:
                self.setCurrentIndex(documents.index(current))

    def tabSizeHint(self, index: int) -> QSize:
        return super().tabSizeHint(index).boundedTo(QSize(_WIDEST, _WIDEST))

    def minimumTabSizeHint(self, index: int) -> QSize:
        return self.tabSizeHint(index).boundedTo(QSize(_NARROWEST, _WIDEST))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        place = self.tabAt(event.position().toPoint())
        if event.button() == Qt.MouseButton.MiddleButton and place >= 0:
            self.close_requested.emit(self._workspace.documents[place])

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self.setCurrentIndex(self.tabAt(event.pos()))
        self._menu.popup(event.globalPos())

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
        closers = [self.tabButton(place, _SIDE) for place in range(self.count())]
        self.close_requested.emit(
            dict(zip(closers, self._workspace.documents, strict=True))[cast(QWidget, self.sender())]
        )

    def _switch(self, place: int) -> None:
        self._workspace.switch_to(self._workspace.documents[place])
