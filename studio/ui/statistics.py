"""The statistics of any game: a choice of level, its records, and a table of its games."""

from collections.abc import Callable, Mapping, Sequence
from itertools import islice
from pathlib import Path
from typing import Any, Generic, NamedTuple

from PySide6.QtCore import QAbstractTableModel, QDateTime, QObject, Qt
from PySide6.QtWidgets import QDialog, QHeaderView, QPushButton, QTableView, QWidget

from studio.base.atomic import write_atomically
from studio.base.jobs import Job
from studio.base.records import AnyCategory, AnyEntry, Log, Played, Records, Streak
from studio.base.text import tr
from studio.results import results_csv
from studio.ui.dealing import GameBox
from studio.ui.models.document import ROOT, Index
from studio.ui.page import Shell
from studio.ui.task import Task, cancel_tasks
from studio.ui.widgets.controls import Text, button, column, named, row
from studio.ui.widgets.panel import PENDING, Figures, Section

_Role = Qt.ItemDataRole


def date_text(seconds: float) -> str:
    return QDateTime.fromSecsSinceEpoch(int(seconds)).toString("yyyy-MM-dd HH:mm")


def streak_text(streak: Streak) -> str:
    return tr("{now} (best {best})").format(now=streak.now, best=streak.longest)


def rank(entry: Played) -> tuple[bool, bool]:
    """Sorts wins without aid first, so that a quick loss never heads a column."""
    return not entry.won, entry.aided


def result_text(entry: Played) -> str:
    name = tr("Won") if entry.won else tr("Lost") if entry.finished else tr("Unfinished")
    return tr("{result}, aided").format(result=name) if entry.aided else name


class Column(NamedTuple, Generic[AnyEntry]):
    name: str
    text: Callable[[AnyEntry], str]
    # The first click on the heading puts the least key first.
    key: Callable[[AnyEntry], tuple[float, ...]]


class History(QAbstractTableModel):
    """Recorded games, one to a row: the date, the result, and then the game's own columns."""

    def __init__(
        self, parent: QObject, columns: Sequence[Column[Any]], result: Callable[[Any], str]
    ) -> None:
        super().__init__(parent)
        self.entries: list[Any] = []
        self._columns: list[Column[Any]] = [
            Column(tr("Date"), lambda e: date_text(e.played), lambda e: (-e.played,)),
            Column(tr("Result"), result, rank),
            *columns,
        ]
        self._order = 0, Qt.SortOrder.AscendingOrder

    def show(self, entries: Sequence[Any]) -> None:
        place, order = self._order
        self.beginResetModel()
        backward = order == Qt.SortOrder.DescendingOrder
        self.entries = sorted(entries, key=self._columns[place].key, reverse=backward)
        self.endResetModel()

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        self._order = column, order
        self.show(self.entries)

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.entries)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self._columns)

    def data(self, index: Index, role: int = _Role.DisplayRole) -> object:
        if index.isValid() and role == _Role.DisplayRole:
            return self._columns[index.column()].text(self.entries[index.row()])
        return None

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole
    ) -> object:
        if orientation == Qt.Orientation.Horizontal and role == _Role.DisplayRole:
            return self._columns[section].name
        return None


class StatisticsDialog(QDialog, Generic[AnyEntry, AnyCategory]):
    """A game's subclass fills the rows of the layout, and says which category is chosen."""

    def __init__(
        self,
        parent: QWidget,
        log: Log[AnyEntry, AnyCategory],
        columns: Sequence[Column[AnyEntry]],
        note: str,
        result: Callable[[AnyEntry], str] = result_text,
    ) -> None:
        super().__init__(parent)
        self._log, self._figures = log, list[Figures]()
        self._loader: Task[None] = Task(self, report=self._show_whole)
        self.preset = GameBox[Any](tr("Level"), chosen=lambda preset: self.load())
        self.history = History(self, columns, result)
        self.table = self._make_table()
        self._exporter = QPushButton(tr("Export all as CSV…"), autoDefault=False)
        self.choices, self.top = row(self.preset), QWidget()
        self.games = row(self.table, spacing=20)
        self.foot = row(Text(note, "muted"), self._exporter, button(tr("Close"), self.reject))
        self.foot.setStretch(0, 1)
        self.setLayout(layout := column(self.choices, self.top, self.games, self.foot, spacing=14))
        layout.setContentsMargins(20, 16, 20, 16)
        layout.setStretchFactor(self.games, 1)

    def category(self) -> AnyCategory | None:
        raise NotImplementedError

    def figures(self, records: Records[AnyEntry]) -> Sequence[Mapping[str, object]]:
        """Returns the names and values for each `section`, in their order."""
        raise NotImplementedError

    def section(self, heading: str) -> Section:
        self._figures.append(figures := Figures())
        (section := Section(heading)).add(figures)
        return section

    def run(self, shell: Shell, export_name: str) -> bool:
        self._exporter.clicked.connect(lambda: self._export(shell, export_name))
        return shell.dialogs.run(self)

    def chosen(self) -> AnyEntry | None:
        index = self.table.currentIndex()
        return self.history.entries[index.row()] if index.isValid() else None

    def done(self, result: int) -> None:
        cancel_tasks(self)
        super().done(result)

    def load(self) -> None:
        """Shows the newest games at once. The rest of a long history follows."""
        log, category = self._log, self.category()
        pages = list(islice(log.pages(category), 2))
        newest, whole = pages[0][::-1] if pages else [], len(pages) < 2
        self.show_records(Records.of(newest) if whole else None)
        self.history.show(newest)

        def read(job: Job) -> None:
            history = newest if whole else log.history(category, job)
            if not whole:
                job.report((history, Records.of(history)))
            for entry in reversed(history):
                job.check()
                log.work_out(entry, job)

        self._loader.start(read)

    def show_records(self, records: Records[AnyEntry] | None) -> None:
        """Takes None while the history is being read."""
        sections = self.figures(records or Records.of([]))
        for figures, values in zip(self._figures, sections, strict=True):
            figures.show_values(values if records else dict.fromkeys(values, PENDING))

    def _show_whole(self, loaded: tuple[list[AnyEntry], Records[AnyEntry]]) -> None:
        chosen = self.chosen() if self.table.currentIndex().row() > 0 else None
        self.show_records(loaded[1])
        self.history.show(loaded[0])
        if chosen is not None:
            rows = (at for at, e in enumerate(self.history.entries) if e.played == chosen.played)
            self.table.selectRow(next(rows, 0))

    def _make_table(self) -> QTableView:
        table = named(QTableView(showGrid=False), tr("Games"))
        table.setTabKeyNavigation(False)
        table.setModel(self.history)
        table.setWordWrap(False)
        table.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        table.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        table.verticalHeader().hide()
        table.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 8)
        header = table.horizontalHeader()
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        for place, digits in enumerate((18, 17)):
            header.setSectionResizeMode(place, QHeaderView.ResizeMode.Interactive)
            header.resizeSection(place, self.fontMetrics().horizontalAdvance("0" * digits))
        table.sortByColumn(0, Qt.SortOrder.AscendingOrder)
        table.setSortingEnabled(True)
        return table

    def _export(self, shell: Shell, name: str) -> None:
        log, path = self._log, shell.dialogs.file_to_save(tr("Export"), Path.home() / name, "CSV")
        if path is None:
            return

        def write(job: Job) -> bool:
            write_atomically(path, results_csv(log.exported(job)).encode())
            return True

        if shell.wait_for(tr("Saving…"), write):
            shell.confirm(tr("Saved {name}").format(name=path.name))
