"""The faults of a pack, in a small window that follows the edits beside it."""

from functools import partial
from itertools import zip_longest

from PySide6.QtCore import QTimer
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QDialog, QTableWidget, QTableWidgetItem, QVBoxLayout

from studio.base.text import as_sentence, plain_tip, tr, tr_count
from studio.board.puzzle import Puzzle
from studio.files.publishing import Finding, Fix, check_pack
from studio.ui.levels import as_cards
from studio.ui.models.document import Document, Level, Mode
from studio.ui.page import Shell
from studio.ui.style import theme
from studio.ui.task import Task
from studio.ui.widgets.controls import ProgressLine, Text, Tone, button, row

_PAUSE_MS, _MOST_FIXES = 150, 2


def tally(findings: list[Finding]) -> str:
    """Counts the findings. A board that is blank, undecided or unchecked is not faultless."""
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


def _cells_of(finding: Finding, puzzle: Puzzle) -> list[QTableWidgetItem]:
    number, title = finding.index + 1, puzzle.title[:200]
    name = f"{number}. {title}" if title else tr("Level {number}").format(number=number)
    texts = tr("Fault") if finding.fault else tr("Warning"), name, finding.message
    cells = [QTableWidgetItem(text) for text in texts]
    cells[0].setForeground(QColor(theme().bad if finding.fault else theme().warn))
    for cell in cells:
        cell.setToolTip(plain_tip(cell.text()))
    return cells


class CheckWindow(QDialog):
    """Lists the findings. It closes with its tab, and when a game that it would spoil begins."""

    def __init__(self, shell: Shell, document: Document) -> None:
        super().__init__(window := shell.area.window())
        self.setWindowTitle(tr("Check before publishing"))
        self._shell, self.document = shell, document
        self._known: dict[Puzzle, list[Finding]] = {}
        self._first, self._fixed = True, False
        # Each finding of the last check, with its level.
        self._found: list[tuple[Finding, Level]] = []
        self.table = QTableWidget(0, 3)
        as_cards(self.table, 40)
        self.table.setProperty("role", "findings")
        self.table.setAccessibleName(self.windowTitle())
        self.table.setSelectionBehavior(QTableWidget.SelectionBehavior.SelectRows)
        header = self.table.horizontalHeader()
        for section, width in enumerate((72, 150)):
            header.setSectionResizeMode(section, header.ResizeMode.Fixed)
            self.table.setColumnWidth(section, width)
        self.headline, self._line = Text(role="title"), ProgressLine(self.windowTitle())
        self._fixes = [button("", partial(self._fix, way), "primary") for way in range(_MOST_FIXES)]
        column = QVBoxLayout(self)
        for widget in self.headline, self._line, self.table:
            column.addWidget(widget)
        column.addLayout(row(*self._fixes, None, button(tr("Close"), self.reject)))
        self.resize(600, 300)
        self.move(window.geometry().right() - 612, window.geometry().bottom() - 360)
        self._worker = Task(self, self._show_findings, self._line.show_steps, shows_error=True)
        self._worker.changed.connect(self._show_state)
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._check)
        self.table.itemSelectionChanged.connect(self._go)
        self.table.clicked.connect(self._go)
        self.table.activated.connect(lambda index: self.table.selectRow(index.row()))
        for signal in document.history.indexChanged, document.puzzle_changed:
            signal.connect(self._check_soon)
        document.page_changed.connect(self._follow_mode)
        self.finished.connect(self._end)
        self._offer(())
        self._check()

    def _check_soon(self) -> None:
        self._worker.cancel()
        self._offer(())
        self._pause.start()

    def _check(self) -> None:
        # An edit cancels the check, so its findings are always about the levels as they are.
        puzzles, known = [level.to_save() for level in self.document.levels], self._known
        self.headline.say(tr("Checking…"))
        self._worker.start(lambda job: list(check_pack(puzzles, job, known=known)))

    def _show_state(self) -> None:
        self._line.setVisible(self._worker.busy and self._worker.progress is not None)
        if self._worker.error:
            self.headline.say(as_sentence(self._worker.error), "bad")

    def _show_findings(self, found: list[Finding]) -> None:
        found.sort(key=lambda finding: (not finding.fault, finding.minor))
        self.table.clearSelection()
        self._found = [(finding, self.document.levels[finding.index]) for finding in found]
        self.table.setRowCount(len(found))
        for place, (finding, level) in enumerate(self._found):
            for column, cell in enumerate(_cells_of(finding, level.puzzle)):
                self.table.setItem(place, column, cell)
        self.headline.say(tally(found), _tone_of(found))
        # A fix leads on to the next fault. After any other edit, the level on show stays.
        onward = self._fixed and _tone_of(found) == "bad"
        wanted = [it.index == self.document.row and (it.fault or not onward) for it in found]
        if any(wanted) and not self._first:
            self.table.selectRow(wanted.index(True))
        elif self._first or onward:
            self.table.selectRow(0)
        self._first = self._fixed = False

    def _go(self) -> None:
        if not (chosen := self.table.selectionModel().selectedRows()):
            self._offer(())
            return
        finding, level = self._found[chosen[0].row()]
        if level is not self.document.level and level in self.document.levels:
            self._shell.settle()
            self.document.choose(self.document.levels.index(level))
        self._offer(() if self._worker.busy or self._pause.isActive() else finding.fixes)

    def _offer(self, fixes: tuple[Fix, ...]) -> None:
        for control, fix in zip_longest(self._fixes, fixes):
            control.setText(fix.label if fix else "")
            control.setVisible(fix is not None)

    def _fix(self, way: int) -> None:
        finding, level = self._found[self.table.selectionModel().selectedRows()[0].row()]
        label, make = finding.fixes[way]
        self._shell.settle()
        if not self._pause.isActive() and (mended := self._shell.wait_for(label, make)):
            self.document.choose(self.document.levels.index(level))
            self.document.show(Mode.DESIGN)
            self.document.edit(mended, label)
            self._fixed = True
            self.table.setFocus()

    def _follow_mode(self) -> None:
        if self.document.mode is Mode.PLAY:
            self.reject()

    def _end(self) -> None:
        self._pause.stop()
        self._worker.cancel()
        self.deleteLater()
