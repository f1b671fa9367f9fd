"""The steps of a replay, as a list model."""

from PySide6.QtCore import QAbstractListModel, QObject, Qt

from studio.mines.slides import Tone
from studio.models.document import ROOT, Index
from studio.render.mines_timelines import ListedTimeline

TONE_ROLE = Qt.ItemDataRole.UserRole


class StepList(QAbstractListModel):
    """One row for each step that has a title."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.timeline: ListedTimeline | None = None

    def show(self, timeline: ListedTimeline | None) -> None:
        self.beginResetModel()
        self.timeline = timeline
        self.endResetModel()

    @property
    def first_step(self) -> int:
        return self.timeline.first_step if self.timeline else 0

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() or self.timeline is None else self.timeline.length

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        if self.timeline is None or not index.isValid():
            return None
        if role == Qt.ItemDataRole.DisplayRole:
            return f"{index.row() + 1}.  {self.timeline.title(index.row() + self.first_step)[0]}"
        return self.tone(index.row()) if role == TONE_ROLE else None

    def tone(self, row: int) -> Tone:
        return self.timeline.title(row + self.first_step)[1] if self.timeline else ""

    def marked(self) -> list[int]:
        """Lists the steps that are guesses, or that cost clicks."""
        rows = range(self.rowCount())
        return [row + self.first_step for row in rows if self.tone(row) in ("warn", "bad")]

    def retitle(self) -> None:
        if rows := self.rowCount():
            self.dataChanged.emit(self.index(0), self.index(rows - 1))
