"""Runs a job in a QThread and brings its reports and result to the GUI thread."""

import gc
import sys
from collections.abc import Callable
from typing import Any, Generic, TypeVar

from PySide6 import QtCore
from PySide6.QtCore import QObject, Signal, Slot

from studio.base.errors import StudioError
from studio.base.jobs import Job, Stopped
from studio.base.text import tr

# Compilers and deep recursion overrun the 512 KB that macOS gives a thread.
_STACK_BYTES = 16 << 20
# The GUI thread waits this long for the GIL after each call into Qt, while a job runs Python.
_SWITCH_SECONDS = 0.0002
# A report waits this long, so that painting and input that are due get a turn of their own first.
_BREATHER_MS = 8

# A thread outlives a task that has lost interest in it, so that nobody waits for it to end.
_threads: set["_JobThread"] = set()


Value = TypeVar("Value")


class _Failures(QObject):
    # With a message for the user.
    happened = Signal(str)


# The window shows these, so that no task fails unseen.
FAILURES = _Failures()


class Task(QObject, Generic[Value]):
    """Runs one job at a time in a QThread. Use it from the GUI thread, where it also calls back.

    `done` gets the job's value, and `report` its progress, each just before `changed`. A failure
    goes to the window's banner, unless the owner `shows_error` in a place of its own.
    """

    # Any of `value`, `progress`, `error` and `busy`.
    changed = Signal()
    # The job has returned or failed.
    ended = Signal()

    def __init__(
        self,
        parent: QObject,
        done: Callable[[Value], object] | None = None,
        report: Callable[[Any], object] | None = None,
        shows_error: bool = False,
    ) -> None:
        super().__init__(parent)
        self.value: Value | None = None
        self.progress: Any = None
        self.error = ""
        self._done, self._report, self._shows_error = done, report, shows_error
        self._thread: _JobThread | None = None
        self._subject: object = None

    @property
    def busy(self) -> bool:
        return self._thread is not None

    def start(
        self, work: Callable[[Job], Value], keep_value: bool = False, subject: object = None
    ) -> None:
        """Cancels the job before it. `work` must touch no widget and no mutable state."""
        if self._thread is not None:
            self._thread.abandon()
        self.value = self.value if keep_value else None
        self.progress, self.error, self._subject = None, "", subject
        _collect_on_gui_thread()
        sys.setswitchinterval(_SWITCH_SECONDS)
        self._thread = _JobThread(work, self)
        self._thread.start()
        self.changed.emit()

    def ensure(
        self, subject: object, work: Callable[[Job], Value], keep_value: bool = False
    ) -> None:
        """Starts the job, unless one for an equal subject is running or has run to its end."""
        if self._subject is None or subject != self._subject:
            self.start(work, keep_value, subject)

    def stop(self) -> None:
        """Asks the job to end; what it returns is still delivered."""
        if self._thread is not None:
            self._thread.job.stop()

    def cancel(self) -> None:
        """Asks the job to end, and delivers nothing more from it."""
        if self._thread is not None:
            self._thread.abandon()
            self._thread = self._subject = None
            self.changed.emit()

    def clear(self) -> None:
        """Cancels the job, and forgets what it or an earlier one brought."""
        self.value, self.progress, self.error, self._subject = None, None, "", None
        self.cancel()

    def _take_report(self, progress: object) -> None:
        self.progress = progress
        if self._report is not None:
            self._report(progress)
        self.changed.emit()

    def _deliver(self, value: Value, error: Exception | None) -> None:
        self._thread = None
        if error is None:
            self.value = value
            if self._done is not None:
                self._done(value)
        elif isinstance(error, StudioError):
            self.error = str(error)
            if not self._shows_error:
                FAILURES.happened.emit(self.error)
        elif not isinstance(error, Stopped):
            self.error = tr("An unexpected error stopped this work.")
            sys.excepthook(type(error), error, error.__traceback__)
        self.changed.emit()
        self.ended.emit()


class _JobThread(QtCore.QThread):
    reported = Signal()

    def __init__(self, work: Callable[[Job], object], task: Task[Any]) -> None:
        super().__init__()
        self.job = Job(self._report)
        self._work = work
        self._task: Task[Any] | None = task
        self._outcome: tuple[object, Exception | None] = None, None
        self._latest: object = None
        self._report_pending = False
        self.setStackSize(_STACK_BYTES)
        self._breather = QtCore.QTimer(self, singleShot=True, interval=_BREATHER_MS)
        self._breather.timeout.connect(self._pass_report)
        self.reported.connect(self._breather.start)
        self.finished.connect(self._pass_outcome)
        task.destroyed.connect(self.abandon)
        _threads.add(self)

    def run(self) -> None:
        try:
            self._outcome = self._work(self.job), None
        except Exception as error:
            self._outcome = None, error

    @Slot()
    def abandon(self) -> None:
        self._task = None
        self.job.stop()

    def _report(self, progress: object) -> None:
        # At most one report waits in the event queue, however fast they come.
        self._latest = progress
        if not self._report_pending:
            self._report_pending = True
            self.reported.emit()

    @Slot()
    def _pass_report(self) -> None:
        self._report_pending = False
        if self._task is not None:
            self._task._take_report(self._latest)

    @Slot()
    def _pass_outcome(self) -> None:
        self.wait()
        self._breather.stop()
        if self._report_pending:
            self._pass_report()
        self.deleteLater()
        _threads.discard(self)
        if self._task is not None:
            self._task._deliver(*self._outcome)


def cancel_tasks(owner: QObject) -> None:
    """Cancels the owner's tasks, and those of its children at any depth."""
    for task in owner.findChildren(Task):
        task.cancel()


def running_jobs() -> int:
    return len(_threads)


def shut_down(patience_ms: int) -> bool:
    """Cancels every job, and tells whether all of them ended in time."""
    deadline = QtCore.QDeadlineTimer(patience_ms)
    for thread in _threads:
        thread.abandon()
    ended = all(thread.wait(deadline) for thread in _threads)
    if ended and not gc.isenabled():
        QtCore.QAbstractEventDispatcher.instance().aboutToBlock.disconnect(_collect_if_due)
        gc.enable()
    return ended


def _collect_on_gui_thread() -> None:
    """Keeps the cycle collector out of other threads, where it would destroy widgets."""
    if gc.isenabled():
        gc.disable()
        QtCore.QAbstractEventDispatcher.instance().aboutToBlock.connect(_collect_if_due)


def _collect_if_due() -> None:
    young, middle, old = gc.get_count()
    if young > 5_000:
        # A full collection takes tens of milliseconds, so it is rare.
        gc.collect(2 if old > 50 else 1 if middle > 5 else 0)
