"""All that blocks: questions, which a test can answer in the user's place, and waits for jobs."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtGui import QColor
from PySide6.QtWidgets import (
    QColorDialog,
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QFormLayout,
    QLayout,
    QMessageBox,
    QProgressDialog,
    QWidget,
)

from studio.base.jobs import Job
from studio.base.text import tr
from studio.ui.task import Task
from studio.ui.widgets.controls import ProgressLine, Text

Result = TypeVar("Result")
_PATIENCE_MS = 350
_GRACE_MS = 1500
_NO_INPUT = QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents


class Dialogs:
    def __init__(self, parent: QWidget | None = None) -> None:
        self.parent = parent

    def run(self, dialog: QDialog) -> bool:
        """Runs a dialog, which can still be read until control returns to the event loop."""
        accepted = dialog.exec() == QDialog.DialogCode.Accepted
        dialog.deleteLater()
        return accepted

    def ask(self, question: str, detail: str, answers: Sequence[str]) -> int | None:
        """Returns the chosen answer's place, or None for Cancel. The first is the default."""
        box = QMessageBox(QMessageBox.Icon.NoIcon, "Puzzle Studio", "", parent=self.parent)
        box.setTextFormat(Qt.TextFormat.PlainText)
        box.setText(f"{question}\n\n{detail}".strip())
        buttons = [box.addButton(answer, QMessageBox.ButtonRole.AcceptRole) for answer in answers]
        box.addButton(tr("Cancel"), QMessageBox.ButtonRole.RejectRole)
        box.setDefaultButton(buttons[0])
        self.run(box)
        return next((i for i, each in enumerate(buttons) if each is box.clickedButton()), None)

    def files_to_open(self, folder: Path) -> list[Path]:
        names, _ = QFileDialog.getOpenFileNames(self.parent, tr("Open"), str(folder))
        return [Path(name) for name in names]

    def folder_to_open(self, folder: Path) -> list[Path]:
        name = QFileDialog.getExistingDirectory(self.parent, tr("Open"), str(folder))
        return [Path(name)] if name else []

    def file_to_save(self, title: str, suggestion: Path, kind: str) -> Path | None:
        picker = QFileDialog(self.parent, title, str(suggestion.parent))
        picker.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        picker.setNameFilter(f"{kind} (*{suggestion.suffix})")
        # The picker adds the suffix itself, so that it asks before replacing that very file.
        picker.setDefaultSuffix(suggestion.suffix)
        picker.selectFile(suggestion.name)
        return Path(picker.selectedFiles()[0]) if self.run(picker) else None

    def color(self, current: str) -> str | None:
        color = QColorDialog.getColor(QColor(current), self.parent, tr("Change color"))
        return color.name() if color.isValid() else None


class FormDialog(QDialog):
    """Labeled fields above a button that says what will happen."""

    def __init__(self, parent: QWidget, title: str, verb: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self._form = QFormLayout(self)
        self._form.setContentsMargins(20, 20, 20, 16)
        self._form.setHorizontalSpacing(16)
        self._form.setVerticalSpacing(10)
        self._form.setSizeConstraint(QLayout.SizeConstraint.SetFixedSize)
        buttons = QDialogButtonBox()
        self.confirm = buttons.addButton(verb, QDialogButtonBox.ButtonRole.AcceptRole)
        self.cancel = buttons.addButton(tr("Cancel"), QDialogButtonBox.ButtonRole.RejectRole)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        buttons.setMinimumWidth(300)
        self._form.addRow(buttons)

    def show_field(self, field: QWidget, shown: bool) -> None:
        self._form.setRowVisible(field, shown)

    def add(self, label: str, field: QWidget) -> None:
        """Adds a field, which takes the whole width if it has no label."""
        place = self._form.rowCount() - 1
        if label:
            self._form.insertRow(place, label, field)
        else:
            self._form.insertRow(place, field)
        if self.focusWidget() is None and field.focusPolicy() != Qt.FocusPolicy.NoFocus:
            field.setFocus()


def wait_for(parent: QWidget, label: str, work: Callable[[Job], Result]) -> Result | None:
    """Runs a job, behind a progress dialog if it is slow. None if it is canceled, or fails.

    The user can change nothing before it returns, so what the caller read beforehand still holds.
    """
    loop = QEventLoop()
    line = ProgressLine(label)
    task: Task[Result] = Task(loop, report=line.show_steps)
    task.start(work)
    task.ended.connect(loop.quit)
    QTimer.singleShot(_PATIENCE_MS, loop, loop.quit)
    loop.exec(_NO_INPUT)
    if task.busy:
        dialog = _progress_dialog(parent, label, line)
        dialog.canceled.connect(loop.quit)
        dialog.show()
        loop.exec()
        if dialog.isActiveWindow():
            parent.activateWindow()
        dialog.hide()
    if task.busy:
        # A job that ends anyway, such as a save, still reports what it did. One that hangs is left.
        task.stop()
        QTimer.singleShot(_GRACE_MS, loop, loop.quit)
        loop.exec(_NO_INPUT)
    value = task.value
    # The connections between the two would keep both, and the value, for good.
    task.clear()
    loop.deleteLater()
    line.window().deleteLater()
    return value


def _progress_dialog(parent: QWidget, label: str, line: ProgressLine) -> QProgressDialog:
    dialog = QProgressDialog(parent)
    dialog.setWindowTitle("Puzzle Studio")
    dialog.setWindowModality(Qt.WindowModality.ApplicationModal)
    dialog.setLabel(Text(label, wrap=False))
    dialog.setBar(line)
    dialog.setCancelButtonText(tr("Cancel"))
    dialog.setMinimumWidth(340)
    return dialog
