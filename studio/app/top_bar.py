"""The tabs, the three modes, and undo and redo."""

from collections.abc import Sequence

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from studio.app.tab_bar import TabBar
from studio.app.workspace import Workspace
from studio.base.text import plain_tip
from studio.ui.widgets.controls import action_button, icon_button, row

_GAP = 12
_LONGEST_TIP = 400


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
        self.tabs = TabBar()
        self.tabs.close_requested.connect(self._close)
        self.tabs.currentChanged.connect(self._switch)
        self.tabs.tabMoved.connect(workspace.move)
        switch = row(*(action_button(action, "mode") for action in modes), spacing=4)
        switch.setContentsMargins(0, 0, 0, 5)
        solver = action_button(solve)
        solver.setIcon(solve.icon())
        tools = row(*map(icon_button, steps), solver, spacing=4)
        tools.setContentsMargins(0, 0, 0, 5)
        self._switch_row, self._tools = switch, tools
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(8, 0, 12, 0)
        self._grid.setHorizontalSpacing(_GAP)
        self._grid.setVerticalSpacing(0)
        self._grid.addWidget(self.tabs, 0, 0, Qt.AlignmentFlag.AlignBottom)
        self._grid.addLayout(switch, 0, 1)
        self._grid.addLayout(tools, 0, 3)
        self._grid.setColumnStretch(0, 5)
        self._grid.setColumnStretch(2, 1)
        self._own_row = False
        # The tabs follow the window's width, and must not hold it.
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        workspace.touched.connect(self.follow)

    def follow(self) -> None:
        documents, current = self._workspace.documents, self._workspace.current
        with QSignalBlocker(self.tabs):
            while self.tabs.count() > len(documents):
                self.tabs.removeTab(0)
            while self.tabs.count() < len(documents):
                self.tabs.addTab("")
            for place, name in enumerate(self._workspace.names()):
                document = documents[place]
                text = name.replace("&", "&&") + (" •" if document.modified else "")
                if text != self.tabs.tabText(place):
                    self.tabs.setTabText(place, text)
                self.tabs.setTabToolTip(place, plain_tip(str(document.path or name[:_LONGEST_TIP])))
            if current is not None:
                self.tabs.setCurrentIndex(documents.index(current))
        self._fit()
        self.setVisible(bool(documents))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        """Tabs that would be too narrow to read beside the buttons get a row of their own."""
        if not self.tabs.count():
            return
        margins = self._grid.contentsMargins()
        whole = self.width() - margins.left() - margins.right()
        beside = whole - sum(part.sizeHint().width() for part in (self._switch_row, self._tools))
        beside -= 3 * _GAP
        own_row = beside < self.tabs.least_room
        if own_row != self._own_row:
            self._own_row = own_row
            place = (1, 0, 1, 4) if own_row else (0, 0, 1, 1)
            self._grid.removeWidget(self.tabs)
            self._grid.addWidget(self.tabs, *place, Qt.AlignmentFlag.AlignBottom)
        self.tabs.fit(whole if own_row else beside)
        self._grid.setColumnMinimumWidth(0, 0 if own_row else min(self.tabs.wanted_room, beside))

    def _close(self, place: int) -> None:
        self.close_requested.emit(self._workspace.documents[place])

    def _switch(self, place: int) -> None:
        self._workspace.switch_to(self._workspace.documents[place])
