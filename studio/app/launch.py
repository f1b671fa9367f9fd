"""Starts the window. Qt is imported only once it is known to work."""

import gc
import os
import signal
import sys
from importlib import import_module
from typing import TYPE_CHECKING, NoReturn

from studio.app.crash_handler import explain_errors, refuse, start_log
from studio.app.preflight import obstacle
from studio.common.paths import data_folder

if TYPE_CHECKING:
    from PySide6.QtWidgets import QApplication

_QUIT_PATIENCE_MS = 300
_LOADED_BEFORE_QT = (
    "studio.app.tab_store",
    "studio.common.database",
    "studio.common.editing",
    "studio.common.parallel",
    "studio.formats.picture",
    "studio.formats.reading",
    "studio.formats.writing",
    "studio.mines.presets",
    "studio.mines.tiling",
    "studio.models.level",
    "studio.models.progress",
)


def run(paths: list[str]) -> int:
    try:
        return _run(paths)
    except Exception as error:
        refuse(f"The studio cannot run ({type(error).__name__}: {error}).", error)
        return 1
    finally:
        gc.enable()


def _run(paths: list[str]) -> int:
    # Start-up makes many objects that all stay, so looking for garbage among them only costs time.
    gc.disable()
    # No matrix here is large enough to need BLAS threads, and NumPy loads sooner without them.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # PySide reads the source of each module that is imported after it, so these come first.
    for name in _LOADED_BEFORE_QT:
        import_module(name)
    if problem := obstacle():
        refuse(problem)
        return 1
    from PySide6.QtCore import QTimer

    from studio.app.window import MainWindow
    from studio.workers.task import shut_down

    application = _application()
    start_log(data_folder())
    window = MainWindow(data_folder())
    explain_errors(window)
    window.show()
    gc.freeze()
    gc.enable()
    QTimer.singleShot(0, window, lambda: window.start(paths))
    # Python's own handler would not run while Qt waits. Unsaved work is in the tab store.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    status = application.exec()
    if not window.recovery.closed:
        window.recovery.close(())
        window.profile.close()
    if not shut_down(_QUIT_PATIENCE_MS):
        # Everything is saved, and Qt would abort over the thread that is still running.
        _end_process(status)
    return status


def _end_process(status: int) -> NoReturn:
    if sys.platform == "win32":
        import _winapi

        # There even os._exit runs Qt's destructors, which crash while its objects live.
        _winapi.TerminateProcess(_winapi.GetCurrentProcess(), status)
    os._exit(status)


def _application() -> "QApplication":
    from PySide6.QtCore import QMessageLogContext, QtMsgType, qInstallMessageHandler
    from PySide6.QtWidgets import QApplication

    if isinstance(running := QApplication.instance(), QApplication):
        return running
    heard: list[str] = []

    def listen(kind: QtMsgType, context: QMessageLogContext, message: str) -> None:
        heard.append(message.partition("\n")[0])
        if kind == QtMsgType.QtFatalMsg:
            # Qt's first complaint names the cause; its later advice fits only one of many.
            refuse(f"The window cannot be opened: {heard[0].strip()}.")
            _end_process(1)

    previous = qInstallMessageHandler(listen)
    application = QApplication(sys.argv[:1])
    qInstallMessageHandler(previous)
    application.setApplicationName("puzzle-studio")
    # Wayland finds the window's menu entry and icon by this name.
    application.setDesktopFileName("puzzle-studio")
    return application
