"""The list of a replay's steps."""

from PySide6.QtCore import QItemSelectionModel, QModelIndex, Qt
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QListView, QSizePolicy, QStyledItemDelegate, QStyleOptionViewItem

from studio.common.text import tr
from studio.models.document import Index
from studio.models.mines.replay import ReplaySession
from studio.models.mines.steps import TONE_ROLE
from studio.render.mines_timelines import ClickTimeline
from studio.views.style import theme


class _ToneDelegate(QStyledItemDelegate):
    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        super().initStyleOption(option, index)
        tone = index.data(TONE_ROLE)
        if tone in ("warn", "bad"):
            option.palette.setColor(QPalette.ColorRole.Text, QColor(getattr(theme(), tone)))
            option.font.setBold(True)


class StepListView(QListView):
    def __init__(self, session: ReplaySession) -> None:
        super().__init__(uniformItemSizes=True)
        self._session, self._following = session, False
        self.setAccessibleName(tr("Steps"))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setLayoutMode(QListView.LayoutMode.Batched)
        self.setModel(session.steps)
        self.setItemDelegate(_ToneDelegate(self))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)
        self.setMinimumHeight(60)
        self.selectionModel().currentChanged.connect(self._choose_row)
        # A long list is laid out in batches, and cannot scroll to a row before its turn.
        self.verticalScrollBar().rangeChanged.connect(lambda: self.scrollTo(self.currentIndex()))

    def follow(self) -> None:
        session, steps, self._following = self._session, self._session.steps, True
        listed = session.replay.step if session.timeline is steps.timeline else session.moves_made
        if steps.timeline is session.timeline or isinstance(steps.timeline, ClickTimeline):
            flags = QItemSelectionModel.SelectionFlag.ClearAndSelect
            self.selectionModel().setCurrentIndex(steps.index(listed - steps.first_step), flags)
            self.scrollTo(self.currentIndex())
        self._following = False

    def _choose_row(self, index: QModelIndex) -> None:
        if index.isValid() and not self._following:
            self._session.seek_listed(index.row() + self._session.steps.first_step)
