"""The list of a replay's steps, or in hindsight of its runs of costly clicks."""

from bisect import bisect_right
from collections.abc import Sequence

from PySide6 import QtWidgets
from PySide6.QtCore import QAbstractListModel, QModelIndex, Qt
from PySide6.QtGui import QColor, QPainter, QPalette
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from studio.base.text import tr
from studio.mines.ui.figures import seconds
from studio.mines.ui.models.replay import ReplaySession
from studio.mines.ui.painting.par_timelines import HindsightTimeline
from studio.mines.ui.painting.timelines import ClickTimeline, ListedTimeline
from studio.ui.models.document import ROOT, Index
from studio.ui.style import theme

TONE_ROLE, TIME_ROLE = Qt.ItemDataRole.UserRole, Qt.ItemDataRole.UserRole + 1


class _Steps(QAbstractListModel):
    _timeline: ListedTimeline | None = None
    # The step that each row leads to.
    rows: Sequence[int] = ()
    _runs: Sequence[tuple[list[int], int]] = ()

    def show(self, timeline: ListedTimeline) -> None:
        rows: Sequence[int] = range(timeline.first_step, timeline.first_step + timeline.length)
        if isinstance(timeline, HindsightTimeline):
            self._runs = timeline.costly_runs()
            rows = [steps[0] for steps, _ in self._runs]
        if (timeline, rows) != (self._timeline, self.rows):
            self.beginResetModel()
            self._timeline, self.rows = timeline, rows
            self.endResetModel()
        elif rows:
            self.dataChanged.emit(self.index(0), self.index(len(rows) - 1))

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        if (timeline := self._timeline) is None or not index.isValid():
            return None
        row, step = index.row(), self.rows[index.row()]
        if isinstance(timeline, HindsightTimeline):
            return _run_text(*self._runs[row]) if role == Qt.ItemDataRole.DisplayRole else None
        if role == Qt.ItemDataRole.DisplayRole:
            return f"{row + 1}.  {timeline.title(step).headline}"
        if role == TIME_ROLE and isinstance(timeline, ClickTimeline):
            return timeline.pause_ms(step)
        return timeline.title(step).tone if role == TONE_ROLE else None


def _run_text(steps: list[int], lost: int) -> str:
    many, one = tr("Clicks {first} to {last}: {lost} lost"), tr("Click {first}: {lost} lost")
    text = many if len(steps) > 1 else one
    return text.format(first=steps[0] + 1, last=steps[-1] + 1, lost=lost)


class _StepDelegate(QStyledItemDelegate):
    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        if (time_ms := index.data(TIME_ROLE)) is not None:
            chosen = option.state & QStyle.StateFlag.State_Selected
            painter.setPen(option.palette.highlightedText().color() if chosen else theme().muted)
            right = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
            painter.drawText(option.rect.adjusted(0, 0, -6, 0), right, seconds(time_ms, 2))

    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        super().initStyleOption(option, index)
        if (tone := index.data(TONE_ROLE)) in ("warn", "bad"):
            option.palette.setColor(QPalette.ColorRole.Text, QColor(getattr(theme(), tone)))
            option.font.setBold(True)


class StepList(QListView):
    def __init__(self, session: ReplaySession) -> None:
        super().__init__(uniformItemSizes=True)
        self.setAccessibleName(tr("Steps"))
        self._session, self._steps = session, _Steps(self)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setLayoutMode(QListView.LayoutMode.Batched)
        self.setModel(self._steps)
        self.setItemDelegate(_StepDelegate(self))
        policy = QtWidgets.QSizePolicy.Policy
        self.setSizePolicy(policy.Preferred, policy.Ignored)
        self.setMinimumHeight(60)
        self.selectionModel().currentChanged.connect(self._choose_row)
        # A long list is laid out in batches, and cannot scroll to a row before its turn.
        self.verticalScrollBar().rangeChanged.connect(lambda: self.scrollTo(self.currentIndex()))

    def follow(self) -> None:
        self.setVisible((listed := self._session.listed) is not None)
        if listed is not None:
            self._steps.show(listed)
            self.setCurrentIndex(self._index_on_show())
            self.scrollTo(self.currentIndex())

    def _index_on_show(self) -> QModelIndex:
        return self._steps.index(bisect_right(self._steps.rows, self._session.place) - 1)

    def _choose_row(self, index: QModelIndex) -> None:
        if index.isValid() and index != self._index_on_show():
            self._session.seek_listed(self._steps.rows[index.row()])
