"""The tabs, the three modes, and undo and redo."""

from collections.abc import Sequence

from PySide6.QtCore import QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QTabBar, QToolButton, QWidget

from studio.app.workspace import Workspace
from studio.common.text import plain_tip, tr
from studio.views.style import icon
from studio.views.widgets.controls import action_button, icon_button, named, row


class TopBar(QWidget):
    close_requested = Signal(object)

    def __init__(
        self,
        workspace: Workspace,
        modes: Sequence[QAction],
        steps: Sequence[QAction],
        solve: QAction,
    ) -> None:
        super().__init__()
        self._workspace = workspace
        self.tabs = named(QTabBar(), tr("Open files"))
        self.tabs.setDrawBase(False)
        self.tabs.setExpanding(False)
        self.tabs.setMovable(True)
        self.tabs.setUsesScrollButtons(True)
        self.tabs.setElideMode(Qt.TextElideMode.ElideNone)
        self.tabs.currentChanged.connect(self._switch)
        self.tabs.tabMoved.connect(workspace.move)
        switch = row(*(action_button(action, "mode") for action in modes), spacing=4)
        switch.setContentsMargins(0, 0, 0, 5)
        solver = action_button(solve)
        solver.setIcon(solve.icon())
        tools = row(None, *map(icon_button, steps), solver, spacing=4)
        tools.setContentsMargins(0, 0, 0, 5)
        layout = row(self.tabs, switch, tools, spacing=12)
        layout.setContentsMargins(8, 0, 12, 0)
        layout.setAlignment(self.tabs, Qt.AlignmentFlag.AlignBottom)
        layout.setStretch(0, 5)
        layout.setStretch(2, 3)
        self.setLayout(layout)
        workspace.touched.connect(self.follow)

    def follow(self) -> None:
        documents, current = self._workspace.documents, self._workspace.current
        with QSignalBlocker(self.tabs):
            while self.tabs.count() > len(documents):
                self.tabs.removeTab(0)
            while self.tabs.count() < len(documents):
                place = self.tabs.addTab("")
                self.tabs.setTabButton(place, QTabBar.ButtonPosition.RightSide, self._closer())
            for place, document in enumerate(documents):
                name = self.fontMetrics().elidedText(
                    document.name, Qt.TextElideMode.ElideRight, 150
                )
                text = name.replace("&", "&&") + (" •" if document.modified else "")
                if text != self.tabs.tabText(place):
                    self.tabs.setTabText(place, text)
                self.tabs.setTabToolTip(place, plain_tip(str(document.path)) * bool(document.path))
            if current is not None:
                self.tabs.setCurrentIndex(documents.index(current))
        self.setVisible(bool(documents))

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
        for place, document in enumerate(self._workspace.documents):
            if self.tabs.tabButton(place, QTabBar.ButtonPosition.RightSide) is self.sender():
                self.close_requested.emit(document)
                return

    def _switch(self, place: int) -> None:
        self._workspace.switch_to(self._workspace.documents[place])
