"""A task that tells of each event by a signal of its own."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QObject, Signal

from studio.common.jobs import Job
from studio.workers.task import Task, cancel_tasks, running_jobs, shut_down

__all__ = ["Worker", "cancel_workers", "running_jobs", "shut_down"]

cancel_workers = cancel_tasks


class Worker(Task[Any]):
    progressed = Signal(object)
    finished = Signal(object)
    failed = Signal(str)
    busy_changed = Signal(bool)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent, shows_error=True)
        self._done, self._report = self.finished.emit, self.progressed.emit

    def start(self, work: Callable[[Job], Any], keep_value: bool = False) -> None:
        super().start(work)
        self.busy_changed.emit(True)

    def cancel(self) -> None:
        if self.busy:
            super().cancel()
            self.busy_changed.emit(False)

    def _deliver(self, value: Any, error: Exception | None) -> None:
        super()._deliver(value, error)
        if self.error:
            self.failed.emit(self.error)
        self.busy_changed.emit(self.busy)
