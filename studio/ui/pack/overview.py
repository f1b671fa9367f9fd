"""All levels at a glance, so that the curve of a pack can be seen."""

import math

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QRect, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import (
    QDialog,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QVBoxLayout,
    QWidget,
)

from studio.base.text import tr
from studio.ui.levels import GLANCE_MS, as_cards, draw_card, draw_line, thumbnail, verdict_of
from studio.ui.models.document import ROOT, Document, Index, Mode
from studio.ui.models.level import Level
from studio.ui.models.pack_solver import PackSolver
from studio.ui.models.par import par_text
from studio.ui.page import screens_of
from studio.ui.style import theme
from studio.ui.widgets.controls import Text, button, row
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


class _Wrapped(QAbstractTableModel):
    """The levels in rows. A QListView would lay out every one of them at each resize."""

    def __init__(self, parent: QWidget, document: Document) -> None:
        super().__init__(parent)
        self.document, self.across = document, 1

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else -(-len(self.document.levels) // self.across)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else self.across

    def place(self, index: Index) -> int | None:
        place = index.row() * self.across + index.column()
        return place if index.isValid() and place < len(self.document.levels) else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        return Qt.ItemFlag.NoItemFlags if self.place(index) is None else super().flags(index)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        if (place := self.place(index)) is None:
            return None
        if role == Qt.ItemDataRole.AccessibleDescriptionRole:
            level = self.document.levels[place]
            return f"{_par(self.document, level)}. {verdict_of(level)[0]}"
        return self.document.data(self.document.index(place), role)


class _Grid(QTableView):
    chosen = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document, self._model = document, _Wrapped(self, document)
        self.chart, self._first_charted = BarChart(tr("Difficulty"), 96), 0
        self.chart.clicked.connect(self._choose_bar)
        self.setModel(self._model)
        self.setItemDelegate(_Cards(self, self._model))
        as_cards(self, _HEIGHT)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setCurrentIndex(self._model.index(document.row, 0))
        self.clicked.connect(self._choose)
        self._glance = QTimer(self, singleShot=True, interval=GLANCE_MS)
        self._glance.timeout.connect(self._rate)
        document.dataChanged.connect(self._follow)

    @property
    def place(self) -> int:
        return self._model.place(self.currentIndex()) or 0

    def resizeEvent(self, event: QResizeEvent) -> None:
        place, across = self.place, max(event.size().width() // _WIDTH, 1)
        if across != self._model.across:
            self._model.beginResetModel()
            self._model.across = across
            self._model.endResetModel()
            self.setCurrentIndex(self._model.index(*divmod(place, across)))
        super().resizeEvent(event)
        self.scrollTo(self.currentIndex())

    def moveCursor(
        self, action: QTableView.CursorAction, modifiers: Qt.KeyboardModifier
    ) -> QModelIndex:
        across, count = self._model.across, len(self._document.levels)
        page = across * max(self.viewport().height() // _HEIGHT, 1)
        step = {
            action.MoveLeft: -1,
            action.MoveRight: 1,
            action.MoveUp: -across if self.place >= across else 0,
            action.MoveDown: across,
            action.MovePageUp: -page,
            action.MovePageDown: page,
            action.MoveHome: -count,
            action.MoveEnd: count,
        }.get(action, 0)
        return self._model.index(*divmod(min(max(self.place + step, 0), count - 1), across))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._choose(self.currentIndex())
        else:
            super().keyPressEvent(event)

    def keyboardSearch(self, search: str) -> None:
        """Qt's own would read every title."""

    def paintEvent(self, event: QPaintEvent) -> None:
        self._chart_ratings()
        super().paintEvent(event)
        self._glance.start()

    def _in_view(self) -> list[Level]:
        first, rows = max(self.rowAt(0), 0), self.viewport().height() // _HEIGHT + 2
        across = self._model.across
        return self._document.levels[first * across : (first + rows) * across]

    def _charted(self) -> list[Level]:
        return self._document.levels[self._first_charted : self._first_charted + _CHARTED]

    def _chart_ratings(self) -> None:
        """Each kind has a scale of its own. A level with no rating counts as 0."""
        last = max(len(self._document.levels) - _CHARTED, 0)
        self._first_charted = min(max(self.rowAt(0), 0) * self._model.across, last)
        ranks = [
            (level.kind, level.rating.rank if level.rating else math.inf)
            for level in self._charted()
        ]
        ranks = [(kind, rank if rank < math.inf else 0) for kind, rank in ranks]
        highest = dict(sorted(ranks, key=lambda pair: pair[1]))
        shares = [rank / (highest[kind] or 1) for kind, rank in ranks]
        numbers = [str(self._first_charted + bar + 1) for bar in range(len(shares))]
        self.chart.show_values(shares, len(shares), numbers)

    def _choose_bar(self, bar: int) -> None:
        self.setCurrentIndex(
            self._model.index(*divmod(self._first_charted + bar, self._model.across))
        )
        self.chosen.emit()

    def _rate(self) -> None:
        if self.isVisible():
            PackSolver.of(self._document).glance_at(
                dict.fromkeys(self._in_view() + self._charted()), thorough=True
            )

    def _follow(self) -> None:
        self.viewport().update()

    def _choose(self, index: Index) -> None:
        if self._model.place(index) is not None:
            self.chosen.emit()


class _Cards(QStyledItemDelegate):
    def __init__(self, view: QWidget, model: _Wrapped) -> None:
        super().__init__(view)
        self._model = model

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        if (place := self._model.place(index)) is None:
            return
        document, rect, look = self._model.document, option.rect, theme()
        level = document.levels[place]
        painter.save()
        draw_card(painter, option)
        left, top = rect.left() + 10, rect.top() + 10
        scale = painter.device().devicePixelRatioF()
        picture = thumbnail(level.puzzle, _THUMBNAIL, scale, document.mode is Mode.DESIGN)
        painter.drawPixmap(left, top, picture)
        title = level.puzzle.title
        line = QRect(left, top + _THUMBNAIL + 7, rect.width() - 16, _LINE)
        name = f"{place + 1}. {title}" if title else document.level_name(place)
        draw_line(painter, line, name, look.text)
        draw_line(painter, line.translated(0, _LINE), _par(document, level), look.muted, True)
        draw_line(painter, line.translated(0, 2 * _LINE), *verdict_of(level), True)
        painter.restore()


def _par(document: Document, level: Level) -> str:
    if level.result:
        return par_text(level.result)
    return screens_of(level.puzzle).caption(document.profile, level).text
