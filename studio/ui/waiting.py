"""Waits for a job whose result the next step needs, with the window alive meanwhile."""

from collections.abc import Callable
from typing import Any, TypeVar

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtWidgets import QProgressDialog, QWidget

from studio.base.errors import StudioError
from studio.base.jobs import Job, Steps
from studio.base.text import tr
from studio.ui.task import Task
from studio.ui.widgets.controls import ProgressLine, Text

Result = TypeVar("Result")
_PATIENCE_MS = 350
_GRACE_MS = 1500
_NO_INPUT = QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents


def wait_for(parent: QWidget, label: str, work: Callable[[Job], Result]) -> Result | None:
    """None if the user cancels. A job that is not quick gets a progress dialog.

    The user can change nothing before it returns, so what the caller read beforehand still holds.
    """
    loop = QEventLoop()
    task: Task[Result] = Task(loop, shows_error=True)
    task.start(work)
    task.ended.connect(loop.quit)
    QTimer.singleShot(_PATIENCE_MS, loop, loop.quit)
    loop.exec(_NO_INPUT)
    if task.busy:
        dialog = _Progress(parent, label, task)
        task.changed.connect(dialog.follow)
        dialog.canceled.connect(loop.quit)
        dialog.show()
        loop.exec()
        if dialog.isActiveWindow():
            parent.activateWindow()
        dialog.hide()
        dialog.deleteLater()
    if task.busy:
        # A job that ends anyway, such as a save, still reports what it did. One that hangs is left.
        task.stop()
        QTimer.singleShot(_GRACE_MS, loop, loop.quit)
        loop.exec(_NO_INPUT)
    task.cancel()
    if task.error:
        raise StudioError(task.error)
    return task.value


class _Progress(QProgressDialog):
    def __init__(self, parent: QWidget, label: str, task: Task[Any]) -> None:
        super().__init__(parent)
        self._task = task
        self._line = ProgressLine(label)
        self.setWindowTitle("Puzzle Studio")
        self.setWindowModality(Qt.WindowModality.ApplicationModal)
        self.setLabel(Text(label, wrap=False))
        self.setBar(self._line)
        self.setCancelButtonText(tr("Cancel"))
        self.setMinimumWidth(340)
        self._line.setRange(0, 0)

    def follow(self) -> None:
        if isinstance(progress := self._task.progress, Steps):
            self._line.setRange(0, 1000)
            self._line.show_steps(progress)
