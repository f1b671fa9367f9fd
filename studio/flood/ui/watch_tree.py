"""Shows the search tree, beside the table of nodes per limit."""

from functools import lru_cache

from PySide6.QtCore import QModelIndex, QSize, Qt, Signal
from PySide6.QtGui import QBrush, QColor, QIcon, QKeyEvent, QPainter, QPalette, QPen, QPixmap
from PySide6.QtWidgets import (
    QFrame,
    QHeaderView,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QTreeView,
    QVBoxLayout,
    QWidget,
)

from studio.base.text import tr, tr_later
from studio.flood.textbook.search import Event, EventKind, TextbookSearch
from studio.flood.textbook.trail import to_node
from studio.flood.ui.models.watch_tree import Fate, LimitTable, SearchTree
from studio.ui.models.document import Index
from studio.ui.style import theme
from studio.ui.widgets.controls import Text, row

_TABLE_WIDTH = 136
_WIDEST_ROW = tr_later("{color}: cut, {total} > {limit}")


class TreePane(QWidget):
    # With the goal of going to the row that was activated.
    chosen = Signal(object)

    def __init__(self, search: TextbookSearch, event: Event) -> None:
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
        self.table.verticalHeader().setMinimumSectionSize(1)
        self.table.verticalHeader().setDefaultSectionSize(self.fontMetrics().height())
        header = self.table.horizontalHeader()
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.ResizeToContents)
        header.setSectionResizeMode(1, QHeaderView.ResizeMode.Stretch)
        header.setHighlightSections(False)
        for view in self.tree, self.table:
            view.setFrameShape(QFrame.Shape.NoFrame)
            # A click leaves the arrow keys to the replay.
            view.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        # The tree's own header would scroll out of sight with a deep path.
        heading = Text(tr("Color: depth + bound"), "muted", wrap=False)
        heading.setFixedHeight(header.sizeHint().height())
        column = QVBoxLayout()
        column.setSpacing(0)
        column.addWidget(heading)
        column.addWidget(self.tree)
        self.setLayout(row(column, self.table))

    def sizeHint(self) -> QSize:
        return QSize(2 * _TABLE_WIDTH, 90)

    def show_event(self, search: TextbookSearch, event: Event, running: bool) -> None:
        self._limits.show(event.limits)
        self.table.scrollToBottom()
        self._branches.show(search, event)
        path = self._branches.current_path()
        if running or path[0] != self._top_of(self.tree.currentIndex()):
            self.tree.collapseAll()
        if running:
            # The path changes too fast to read.
            path = path[:1]
        else:
            for index in path:
                self.tree.expand(index)
            if event.kind is EventKind.BACKTRACKED:
                # After a step over, this shows why the branch failed.
                last = self._branches.rowCount(path[-1]) - 1
                self.tree.expand(self._branches.index(last, 0, path[-1]))
        self.tree.setCurrentIndex(path[-1])
        self.tree.scrollTo(path[-1])

    def _top_of(self, index: QModelIndex) -> QModelIndex:
        return self._top_of(index.parent()) if index.parent().isValid() else index

    def _choose(self, index: QModelIndex) -> None:
        branch = self._branches.branch(index)
        self.chosen.emit(to_node(branch.limit, branch.path))


class _TreeView(QTreeView):
    def __init__(self, branches: SearchTree) -> None:
        super().__init__(headerHidden=True, uniformRowHeights=True, indentation=11)
        self.setAccessibleName(tr("Search tree"))
        self.setToolTip(tr("Double-click a row to go back to it."))
        self._branches = branches
        self.setModel(branches)
        self.expanded.connect(self._make_room)
        self.setItemDelegate(_FateDelegate(branches, self))
        self.setIconSize(QSize(12, 12))
        self.setSelectionMode(QTreeView.SelectionMode.NoSelection)
        self.setExpandsOnDoubleClick(False)
        self.setHorizontalScrollMode(QTreeView.ScrollMode.ScrollPerPixel)
        self.header().setStretchLastSection(False)

    def scrollTo(
        self, index: Index, hint: QTreeView.ScrollHint = QTreeView.ScrollHint.EnsureVisible
    ) -> None:
        """Scrolls a deep row into sight. Qt alone would stop at the column's left edge."""
        super().scrollTo(index, hint)
        self._make_room(index)

    def _make_room(self, index: Index) -> None:
        branch = self._branches.branch(index)
        depth = len(branch.path) + self.isExpanded(index)
        text = tr(_WIDEST_ROW).format(color=0, total=f"{depth} + 00", limit=branch.limit)
        width = self.fontMetrics().horizontalAdvance(text) + 2 * self.iconSize().width() + 4
        width += (depth + 1) * self.indentation()
        self.setColumnWidth(0, max(width, self.viewport().width()))
        self.updateGeometries()
        self.horizontalScrollBar().setValue(self.horizontalScrollBar().maximum())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # Text is for the page; and Qt's asterisk, which opens every row, might open millions.
        if event.text().isprintable() and event.text():
            event.ignore()
        else:
            super().keyPressEvent(event)


@lru_cache(maxsize=64)
def _chip(color: str) -> QIcon:
    """Makes a color's icon, with an edge so that a color like the panel's shows too."""
    pixmap = QPixmap(48, 48)
    pixmap.fill(QColor(color))
    with QPainter(pixmap) as painter:
        painter.setPen(QPen(QColor(128, 128, 128, 150), 8))
        painter.drawRect(pixmap.rect())
    return QIcon(pixmap)


class _FateDelegate(QStyledItemDelegate):
    def __init__(self, branches: SearchTree, view: QTreeView) -> None:
        super().__init__(view)
        self._branches, self._view = branches, view

    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        super().initStyleOption(option, index)
        look = theme()
        inks = {Fate.OPEN: look.text, Fate.CUT: look.bad, Fate.SOLVED: look.good}
        ink = inks.get(self._branches.fate(index), look.muted)
        option.palette.setColor(QPalette.ColorRole.Text, QColor(ink))
        if not option.icon.isNull():
            option.icon = _chip(index.data(Qt.ItemDataRole.DecorationRole).name())
        # A selection would tint the row's color, so the current row is shaded instead.
        if index == self._view.currentIndex():
            option.backgroundBrush = QBrush(QColor(look.hover))
