"""The search tree as far as it has grown, and the table of nodes per limit."""

from collections.abc import Sequence
from enum import Enum, auto
from functools import cached_property
from typing import Any

from PySide6.QtCore import QAbstractItemModel, QAbstractTableModel, QModelIndex, QObject, Qt
from PySide6.QtGui import QColor

from studio.base.text import tr
from studio.flood.board import Moves
from studio.flood.design.palette import palette_of
from studio.flood.solution import LimitTried
from studio.flood.textbook.search import Event, EventKind, Node, TextbookSearch
from studio.ui.models.document import ROOT, Index

# Past this many rows the tree forgets all but the current path; any row can be made again.
MOST_BRANCHES = 1500

_Role = Qt.ItemDataRole
_DISPLAY = _Role.DisplayRole
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class Fate(Enum):
    """What the search has made of a branch so far."""

    OPEN = auto()
    SKIPPED = auto()
    CUT = auto()
    FAILED = auto()
    SOLVED = auto()


class Branch:
    """A row: a limit, or a color under it."""

    def __init__(
        self, search: TextbookSearch, parent: "Branch | None", row: int, limit: int, path: Moves
    ) -> None:
        self._search = search
        self.parent, self.row, self.limit, self.path = parent, row, limit, path
        self.children: list[Branch] = []
        # How many rows the views were told that it has; None until one asks.
        self.shown: int | None = None

    @cached_property
    def node(self) -> Node | None:
        """The search's node, or None for a color that floods nothing."""
        above = self.parent and self.parent.node
        return self._search.child(above, self.path[-1]) if above else self._search.root


class SearchTree(QAbstractItemModel):
    """The search visits nodes in a fixed order, so one event tells which it has visited.

    Rows are therefore made only when a view asks for them, by the search's own functions.
    """

    def __init__(self, search: TextbookSearch, event: Event, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._begin(search, event)

    def _begin(self, search: TextbookSearch, event: Event) -> None:
        self._search, self._event, self._order = search, event, event.order
        self._colors = list(search.bits.of_color)
        self._top = Branch(search, None, 0, 0, ())
        self._top.node = None
        self.branches = 0

    def show(self, search: TextbookSearch, event: Event) -> None:
        if search is not self._search or self.branches > MOST_BRANCHES:
            self.beginResetModel()
            forgotten = self._top
            self._begin(search, event)
            self.endResetModel()
            del forgotten  # Until the reset ends, the views' indexes point into it.
            return
        before = self._spine()
        self._event, self._order = event, event.order
        self._update(self._top)
        for branch in {*before, *self._spine()}:
            if self._exists(branch):
                self.dataChanged.emit(self._index_of(branch), self._index_of(branch))

    def current_path(self) -> list[QModelIndex]:
        """Lists the rows from the limit's down to the one that the event is about."""
        return [self._index_of(branch) for branch in self._spine()]

    def branch(self, index: Index) -> Branch:
        found: Branch = index.internalPointer() if index.isValid() else self._top
        return found

    def fate(self, index: Index) -> Fate:
        branch, event = self.branch(index), self._event
        if branch.node is None:
            return Fate.SKIPPED
        here = branch.limit, *branch.path
        on_path = here == (event.limit, *event.node.path)[: len(here)]
        if on_path and event.kind is EventKind.SOLVED:
            return Fate.SOLVED
        if self._search.cuts(branch.node, branch.limit) and self._order > here:
            return Fate.CUT
        return Fate.OPEN if on_path else Fate.FAILED

    def index(self, row: int, column: int, parent: Index = ROOT) -> QModelIndex:
        if column != 0 or not 0 <= row < self.rowCount(parent):
            return QModelIndex()
        return self._index_of(self._child(self.branch(parent), row))

    def parent(self, index: Index = ROOT) -> QModelIndex:  # type: ignore[override]
        above = self.branch(index).parent
        return QModelIndex() if above is None else self._index_of(above)

    def rowCount(self, parent: Index = ROOT) -> int:
        return self._rows(self.branch(parent))

    def columnCount(self, parent: Index = ROOT) -> int:
        return 1

    def data(self, index: Index, role: int = _DISPLAY) -> Any:
        if not index.isValid():
            return None
        if role == _DISPLAY:
            return self._text(index)
        path = self.branch(index).path
        if role == _Role.DecorationRole and path:
            return QColor(palette_of(self._search.board)[path[-1]])
        return None

    def _text(self, index: Index) -> str:
        branch, fate = self.branch(index), self.fate(index)
        if not branch.path:
            text = tr("Limit {limit}: no solution") if fate is Fate.FAILED else tr("Limit {limit}")
            return text.format(limit=branch.limit)
        color = self._search.board.symbols[branch.path[-1]]
        if branch.node is None:
            return tr("{color}: skipped").format(color=color)
        total = f"{len(branch.path)} + {branch.node.estimate}"
        if fate is Fate.CUT:
            text = tr("{color}: cut, {total} > {limit}")
        elif fate is Fate.FAILED:
            text = tr("{color}: dead end")
        elif fate is Fate.SOLVED and branch.path == self._event.node.path:
            text = tr("{color}: solved")
        elif self._search.cuts(branch.node, branch.limit):
            text = tr("{color}: {total} > {limit}")
        else:
            text = tr("{color}: {total} ≤ {limit}")
        return text.format(color=color, total=total, limit=branch.limit)

    def _visited(self, branch: Branch) -> int:
        """Counts the branch's children that the search has come to."""
        if branch is self._top:
            return len(self._event.failed) + 1
        if branch.node is None or self._search.cuts(branch.node, branch.limit):
            return 0
        return sum((branch.limit, *branch.path, color) <= self._order for color in self._colors)

    def _rows(self, branch: Branch) -> int:
        if branch.shown is None:
            branch.shown = self._visited(branch)
        return branch.shown

    def _child(self, branch: Branch, row: int) -> Branch:
        for new in range(len(branch.children), row + 1):
            if branch is self._top:
                limit, path = self._search.first.limit + new, branch.path
            else:
                limit, path = branch.limit, (*branch.path, self._colors[new])
            branch.children.append(Branch(self._search, branch, new, limit, path))
            self.branches += 1
        return branch.children[row]

    def _index_of(self, branch: Branch) -> QModelIndex:
        return QModelIndex() if branch is self._top else self.createIndex(branch.row, 0, branch)

    def _exists(self, branch: Branch) -> bool:
        above = branch.parent
        return above is None or (self._exists(above) and branch.row < self._rows(above))

    def _spine(self) -> list[Branch]:
        event = self._event
        last = (event.color,) if event.kind is EventKind.SKIPPED else ()
        spine = [self._child(self._top, len(event.failed))]
        for color in *event.node.path, *last:
            spine.append(self._child(spine[-1], self._colors.index(color)))
        return spine

    def _update(self, branch: Branch) -> None:
        if branch.shown is None:
            return
        shown, visited = branch.shown, self._visited(branch)
        if visited < shown:
            self.beginRemoveRows(self._index_of(branch), visited, shown - 1)
            branch.shown = visited
            self.endRemoveRows()
            del branch.children[visited:]
        elif visited > shown:
            self.beginInsertRows(self._index_of(branch), shown, visited - 1)
            branch.shown = visited
            self.endInsertRows()
        # The children before these were finished, and still are.
        for child in branch.children[max(min(shown, visited) - 1, 0) : visited]:
            self._update(child)


class LimitTable(QAbstractTableModel):
    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._limits: Sequence[LimitTried] = ()

    def show(self, limits: Sequence[LimitTried]) -> None:
        if len(limits) != len(self._limits):
            self.beginResetModel()
            self._limits = limits
            self.endResetModel()
        else:
            self._limits = limits
            self.dataChanged.emit(self.index(0, 0), self.index(len(limits) - 1, 1))

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self._limits)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else 2

    def data(self, index: Index, role: int = _DISPLAY) -> object:
        if index.isValid() and role == _DISPLAY:
            tried = self._limits[index.row()]
            return f"{tried.nodes if index.column() else tried.limit:,}"
        return _RIGHT if index.isValid() and role == _Role.TextAlignmentRole else None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> object:
        if orientation == Qt.Orientation.Horizontal and role == _DISPLAY:
            return tr("Nodes") if section else tr("Limit")
        return _RIGHT if role == _Role.TextAlignmentRole else None
