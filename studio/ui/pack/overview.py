"""All levels at a glance, so that the curve of a pack can be seen."""

import math
from functools import partial

from PySide6.QtCore import QModelIndex, QPoint, QRect, QSize, QStringListModel, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QDialog, QListView, QStyleOptionViewItem, QVBoxLayout, QWidget

from studio.base.text import tr
from studio.ui.levels import GLANCE_MS, as_cards, draw_card, draw_line, verdict_of
from studio.ui.models.document import Document, Index, Level
from studio.ui.models.pack_solver import PackSolver
from studio.ui.models.par import par_text
from studio.ui.page import screens_of
from studio.ui.style import theme
from studio.ui.widgets.controls import Painted, Text, button, row
from studio.ui.widgets.panel import BarChart

_WIDTH, _HEIGHT, _THUMBNAIL, _LINE = 138, 182, 96, 19
# The chart shows this many levels, which include those in view.
_CHARTED = 100


class OverviewDialog(QDialog):
    def __init__(self, parent: QWidget, document: Document) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Overview"))
        self.grid = _Grid(document)
        self.grid.chosen.connect(self.accept)
        hint = tr("The chart shows how hard each level is. Click a level or a bar to go to it.")
        column = QVBoxLayout(self)
        column.addWidget(self.grid.chart)
        column.addWidget(self.grid)
        column.addLayout(row(Text(hint, "muted", False), None, button(tr("Close"), self.reject)))
        self.resize(parent.size() * 0.86)
        self.grid.setFocus()


class _Levels(QStringListModel):
    """Leaves counting its rows to C++, since a QListView asks about each at every layout."""

    def __init__(self, parent: QWidget, document: Document) -> None:
        super().__init__([""] * len(document.levels), parent)
        self._document = document

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        if index.isValid() and role == Qt.ItemDataRole.AccessibleDescriptionRole:
            level = self._document.levels[index.row()]
            return f"{_par(self._document, level)}. {verdict_of(level)[0]}"
        return self._document.data(index, role)


class _Grid(QListView):
    chosen = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__(flow=QListView.Flow.LeftToRight, isWrapping=True, uniformItemSizes=True)
        self._document = document
        self.chart, self._first_charted = BarChart(tr("Difficulty"), 96), 0
        # A few bars stand over their cards.
        self.chart.setMaximumWidth(_WIDTH * min(len(document.levels), _CHARTED))
        self.chart.clicked.connect(lambda bar: self._choose(self._first_charted + bar))
        self.setModel(_Levels(self, document))
        self.setGridSize(QSize(_WIDTH, _HEIGHT))
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setItemDelegate(Painted(self, partial(_paint_card, document)))
        as_cards(self)
        self.setCurrentIndex(self.model().index(document.row, 0))
        self.clicked.connect(self.chosen)
        self._glance = QTimer(self, singleShot=True, interval=GLANCE_MS)
        self._glance.timeout.connect(self._rate)
        document.dataChanged.connect(self._follow)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.scrollTo(self.currentIndex())

    def moveCursor(
        self, action: QListView.CursorAction, modifiers: Qt.KeyboardModifier
    ) -> QModelIndex:
        """Left and right go on into the next row."""
        if step := {action.MoveLeft: -1, action.MoveRight: 1}.get(action):
            return self.model().index(self.currentIndex().row() + step, 0)
        return super().moveCursor(action, modifiers)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.chosen.emit()
        else:
            super().keyPressEvent(event)

    def keyboardSearch(self, search: str) -> None:
        """Qt's own would read every title."""

    def paintEvent(self, event: QPaintEvent) -> None:
        self._chart_ratings()
        super().paintEvent(event)
        self._glance.start()

    def _first_in_view(self) -> int:
        return max(self.indexAt(QPoint(1, 0)).row(), 0)

    def _charted(self) -> list[Level]:
        return self._document.levels[self._first_charted : self._first_charted + _CHARTED]

    def _chart_ratings(self) -> None:
        last = max(len(self._document.levels) - _CHARTED, 0)
        self._first_charted = min(self._first_in_view(), last)
        shares = list(map(_hardness, self._charted()))
        numbers = [str(self._first_charted + bar + 1) for bar in range(len(shares))]
        self.chart.show_values(shares, len(shares), numbers, top=1)

    def _choose(self, row: int) -> None:
        self.setCurrentIndex(self.model().index(row, 0))
        self.chosen.emit()

    def _rate(self) -> None:
        if self.isVisible():
            first, room = self._first_in_view(), self.viewport().size()
            count = room.width() // _WIDTH * (room.height() // _HEIGHT + 2)
            levels = dict.fromkeys(self._document.levels[first : first + count] + self._charted())
            PackSolver.of(self._document).glance_at(levels, thorough=True)

    def _follow(self) -> None:
        self.viewport().update()


def _paint_card(
    document: Document, painter: QPainter, option: QStyleOptionViewItem, row: int
) -> None:
    level, corner = document.levels[row], option.rect.topLeft() + QPoint(10, 10)
    draw_card(painter, option, document, row, 10, _THUMBNAIL)
    line = QRect(corner.x(), corner.y() + _THUMBNAIL + 7, _WIDTH - 16, _LINE)
    name = f"{row + 1}. {level.puzzle.title}" if level.puzzle.title else document.level_name(row)
    draw_line(painter, line, name, theme().text)
    draw_line(painter, line.translated(0, _LINE), _par(document, level), theme().muted, True)
    draw_line(painter, line.translated(0, 2 * _LINE), *verdict_of(level), True)


def _hardness(level: Level) -> float:
    """Puts any kind's rating on one scale from 0 to 1. A level with no rating counts as 0."""
    rank = level.rating.rank if level.rating else math.inf
    return rank / (rank + level.kind.middle_rank) if rank < math.inf else 0


def _par(document: Document, level: Level) -> str:
    if level.result:
        return par_text(level.result)
    return screens_of(level.puzzle).caption(document.profile, level).text
