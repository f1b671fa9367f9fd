"""The faults of a pack, in a small window that follows the edits beside it."""

from functools import partial

from PySide6.QtCore import QAbstractTableModel, Qt, QTimer
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QDialog, QHeaderView, QPushButton, QTableView, QVBoxLayout

from studio.base.jobs import Steps
from studio.base.text import as_sentence, plain_tip, tr, tr_count
from studio.board.puzzle import Puzzle
from studio.files.publishing.check import check_pack
from studio.files.publishing.publisher import Finding, Fix
from studio.ui.levels import as_cards
from studio.ui.models.document import ROOT, Document, Index, Mode
from studio.ui.models.level import Level
from studio.ui.page import Shell
from studio.ui.style import theme
from studio.ui.task import Task
from studio.ui.widgets.controls import ProgressLine, Text, Tone, button, row

_PAUSE_MS = 150


def tally(findings: list[Finding]) -> str:
    """A board that is blank, undecided or not checked is not called faultless."""
    faults = sum(finding.fault for finding in findings)
    counts = [tr_count("{n} fault", "{n} faults", faults)] if faults else []
    if all(finding.minor for finding in findings):
        counts.append(tr("No faults found"))
    if warnings := len(findings) - faults:
        counts.append(tr_count("{n} warning", "{n} warnings", warnings))
    return " · ".join(counts)


def _tone_of(findings: list[Finding]) -> Tone:
    if any(finding.fault for finding in findings):
        return "bad"
    return "good" if all(finding.minor for finding in findings) else "warn"


class _Findings(QAbstractTableModel):
    def __init__(self, parent: QDialog) -> None:
        super().__init__(parent)
        self.found: list[Finding] = []
        # As they were when they were checked.
        self.levels: list[Level] = []
        self.puzzles: list[Puzzle] = []

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.found)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else 3

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        finding = self.found[index.row()]
        number, title = finding.index + 1, self.puzzles[finding.index].title[:200]
        name = f"{number}. {title}" if title else tr("Level {number}").format(number=number)
        text = (tr("Fault") if finding.fault else tr("Warning"), name, finding.message)
        if role == Qt.ItemDataRole.ForegroundRole and not index.column():
            return QColor(theme().bad if finding.fault else theme().warn)
        if role == Qt.ItemDataRole.ToolTipRole:
            return plain_tip(text[index.column()])
        return text[index.column()] if role == Qt.ItemDataRole.DisplayRole else None


class CheckWindow(QDialog):
    """It closes with its tab, and when a game begins, which it would give away."""

    def __init__(self, shell: Shell, document: Document) -> None:
        super().__init__(window := shell.area.window())
        self.setWindowTitle(tr("Check before publishing"))
        self._shell, self.document = shell, document
        self._known: dict[Puzzle, list[Finding]] = {}
        self._fixed = False
        self._model, self.table = _Findings(self), QTableView()
        self.table.setModel(self._model)
        as_cards(self.table, 40)
        self.table.setProperty("role", "findings")
        self.table.setAccessibleName(self.windowTitle())
        self.table.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        for section, width in enumerate((72, 150)):
            self.table.horizontalHeader().setSectionResizeMode(
                section, QHeaderView.ResizeMode.Fixed
            )
            self.table.setColumnWidth(section, width)
        self.headline, self._line = Text(role="title"), ProgressLine(self.windowTitle())
        self._fixes: list[QPushButton] = []
        self._fix_row, self._closer = row(), button(tr("Close"), self.reject)
        column = QVBoxLayout(self)
        for widget in self.headline, self._line, self.table:
            column.addWidget(widget)
        column.addLayout(row(self._fix_row, None, self._closer))
        self.resize(600, 300)
        self.move(window.geometry().right() - 612, window.geometry().bottom() - 360)
        self._worker = Task(self, self._show_findings, self._show_steps, shows_error=True)
        self._worker.ended.connect(self._show_error)
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._check)
        self.table.selectionModel().selectionChanged.connect(self._go)
        self.table.clicked.connect(self._go)
        self.table.activated.connect(lambda index: self.table.selectRow(index.row()))
        for signal in document.history.indexChanged, document.puzzle_changed:
            signal.connect(self._check_soon)
        document.page_changed.connect(self._follow_mode)
        self.finished.connect(self._end)
        self._check()

    def _check_soon(self) -> None:
        self._worker.cancel()
        self._drop_fixes()
        self._pause.start()

    def _check(self) -> None:
        levels, known = list(self.document.levels), self._known
        puzzles = [level.to_save() for level in levels]
        self.headline.say(tr("Checking…"))
        self._worker.start(
            lambda job: (levels, puzzles, list(check_pack(puzzles, job, known=known)))
        )

    def _show_error(self) -> None:
        if self._worker.error:
            self.headline.say(as_sentence(self._worker.error), "bad")

    def _show_steps(self, steps: Steps) -> None:
        self._line.show_steps(steps)
        self._line.show()

    def _show_findings(self, outcome: tuple[list[Level], list[Puzzle], list[Finding]]) -> None:
        model, first = self._model, not self._model.levels
        model.beginResetModel()
        model.levels, model.puzzles, found = outcome
        model.found = sorted(found, key=lambda finding: (not finding.fault, finding.minor))
        model.endResetModel()
        self._line.hide()
        self.headline.say(tally(found), _tone_of(found))
        # A fix leads on to the next fault. After any other edit, the level on show stays.
        onward, self._fixed = first or (self._fixed and _tone_of(found) == "bad"), False
        here = (
            place
            for place, each in enumerate(model.found)
            if each.index == self.document.row and (each.fault or not onward)
        )
        if (place := 0 if first else next(here, 0 if onward else None)) is not None:
            self.table.selectRow(place)

    def _go(self) -> None:
        chosen = self.table.selectionModel().selectedRows()
        if not chosen:
            return
        finding = self._model.found[chosen[0].row()]
        level = self._model.levels[finding.index]
        if level is not self.document.level and level in self.document.levels:
            self._shell.settle()
            self.document.choose(self.document.levels.index(level))
        self._drop_fixes()
        if not (self._worker.busy or self._pause.isActive()):
            self._offer(finding.fixes, level)

    def _drop_fixes(self) -> None:
        while self._fixes:
            self._fixes[-1].hide()
            self._fixes.pop().deleteLater()

    def _offer(self, fixes: tuple[Fix, ...], level: Level) -> None:
        for fix in fixes:
            self._fixes.append(button(fix.label, partial(self._fix, fix, level), "primary"))
            self._fix_row.addWidget(self._fixes[-1])
            self.setTabOrder(self._fixes[-1], self._closer)
            self.setTabOrder([self.table, *self._fixes][-2], self._fixes[-1])

    def _fix(self, fix: Fix, level: Level) -> None:
        self._shell.settle()
        if not self._pause.isActive() and (mended := self._shell.wait_for(fix.label, fix.make)):
            self.document.choose(self.document.levels.index(level))
            self.document.show(Mode.DESIGN)
            self.document.edit(mended, fix.label)
            self._fixed = True
            self.table.setFocus()

    def _follow_mode(self) -> None:
        if self.document.mode is Mode.PLAY:
            self.reject()

    def _end(self) -> None:
        self._pause.stop()
        self._worker.cancel()
        self.deleteLater()
