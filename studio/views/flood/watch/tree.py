"""The search tree, beside the table of nodes per limit."""

from PySide6.QtCore import QModelIndex, QSize, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QPalette
from PySide6.QtWidgets import (
    QFrame,
    QHeaderView,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QTreeView,
    QWidget,
)

from studio.common.text import tr
from studio.flood.textbook.events import Event
from studio.flood.textbook.search import Search
from studio.flood.textbook.trail import to_node
from studio.models.document import Index
from studio.models.flood.watch_tree import Fate, LimitTable, SearchTree
from studio.views.style import theme
from studio.views.widgets.controls import row

_TABLE_WIDTH = 136


class TreePane(QWidget):
    # With the goal of going to the row that was activated.
    chosen = Signal(object)

    def __init__(self, search: Search, event: Event) -> None:
        super().__init__()
        self._branches = SearchTree(search, event, self)
        self._limits = LimitTable(self)
        self.tree = _TreeView(self._branches)
        self.tree.activated.connect(self._choose)
        self.table = QTableView()
        self.table.setAccessibleName(tr("Nodes per limit"))
        self.table.setModel(self._limits)
        self.table.setShowGrid(False)
        self.table.setTabKeyNavigation(False)
        self.table.setFixedWidth(_TABLE_WIDTH)
        self.table.verticalHeader().hide()
        self.table.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 4)
        header = self.table.horizontalHeader()
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header.setStretchLastSection(True)
        header.setHighlightSections(False)
        for view in self.tree, self.table:
            view.setFrameShape(QFrame.Shape.NoFrame)
            # A click leaves the arrow keys to the replay.
            view.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setLayout(row(self.tree, self.table))

    def sizeHint(self) -> QSize:
        return QSize(2 * _TABLE_WIDTH, 130)

    def show_event(self, search: Search, event: Event, running: bool) -> None:
        self._limits.show(event.limits)
        self.table.scrollToBottom()
        self._branches.show(search, event)
        path = self._branches.current_path()
        if running:
            # The path changes too fast to read.
            self.tree.collapseAll()
            path = path[:1]
        else:
            for limit in range(self._branches.rowCount()):
                if limit != path[0].row() and path[0] != self._top_of(self.tree.currentIndex()):
                    self.tree.collapse(self._branches.index(limit, 0))
            for index in path:
                self.tree.expand(index)
        self.tree.setCurrentIndex(path[-1])
        self.tree.scrollTo(path[-1])

    def _top_of(self, index: QModelIndex) -> QModelIndex:
        return self._top_of(index.parent()) if index.parent().isValid() else index

    def _choose(self, index: QModelIndex) -> None:
        branch = self._branches.branch(index)
        self.chosen.emit(to_node(branch.limit, branch.path))


class _TreeView(QTreeView):
    def __init__(self, branches: SearchTree) -> None:
        super().__init__(headerHidden=True, uniformRowHeights=True, indentation=13)
        self.setAccessibleName(tr("Search tree"))
        self.setToolTip(
            tr("Color: moves made + bound, against the limit.\nDouble-click to go there.")
        )
        self.setModel(branches)
        self.setItemDelegate(_FateDelegate(branches, self))
        self.setIconSize(QSize(12, 12))
        self.setExpandsOnDoubleClick(False)
        self.setHorizontalScrollMode(QTreeView.ScrollMode.ScrollPerPixel)
        self.header().setStretchLastSection(False)
        self.header().setResizeContentsPrecision(0)
        self.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # Text is for the page; and Qt's asterisk, which opens every row, might open millions.
        if event.text().isprintable() and event.text():
            event.ignore()
        else:
            super().keyPressEvent(event)


class _FateDelegate(QStyledItemDelegate):
    def __init__(self, branches: SearchTree, parent: QWidget) -> None:
        super().__init__(parent)
        self._branches = branches

    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        super().initStyleOption(option, index)
        look = theme()
        inks = {Fate.OPEN: look.text, Fate.CUT: look.bad, Fate.SOLVED: look.good}
        ink = inks.get(self._branches.fate(index), look.muted)
        option.palette.setColor(QPalette.ColorRole.Text, QColor(ink))
