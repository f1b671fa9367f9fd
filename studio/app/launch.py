"""Starts the window, or says what is missing for it and how to get that."""

import builtins
import gc
import os
import re
import signal
import sys
from typing import TYPE_CHECKING, NoReturn

from studio.app.crash_handler import explain_errors, refuse, start_log
from studio.app.handover import Mailbox
from studio.base.paths import data_folder
from studio.ui.painting.qt_platform import try_plugin

if TYPE_CHECKING:
    from PySide6.QtWidgets import QApplication

_QUIT_PATIENCE_MS, _LISTEN_MS = 300, 50
_DEBIAN_PACKAGES = (
    "libegl1 libgl1 libdbus-1-3 libfontconfig1 libglib2.0-0 libxkbcommon-x11-0 libx11-xcb1 "
    "libxcb-cursor0 libxcb-icccm4 libxcb-image0 libxcb-keysyms1 libxcb-randr0 "
    "libxcb-render-util0 libxcb-shape0 libxcb-xfixes0 libxcb-xkb1"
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
    mailbox = Mailbox(data_folder())
    if paths and mailbox.send(paths):
        return 0
    plain_import = builtins.__import__
    problem = _obstacle()
    # PySide's hook reads the source of every module that is imported, for features not used here.
    builtins.__import__ = plain_import
    if problem:
        refuse(problem)
        return 1
    from PySide6.QtCore import QTimer

    from studio.app.window import MainWindow
    from studio.ui.task import shut_down

    application = _application()
    start_log(data_folder())
    window = MainWindow(data_folder())
    explain_errors(window)
    window.show()
    gc.freeze()
    gc.enable()

    def start() -> None:
        window.start(paths)
        # Its lock is slow to load, and should not hold up the first paint.
        QTimer.singleShot(_LISTEN_MS, window, lambda: mailbox.listen(window))

    QTimer.singleShot(0, window, start)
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


def _obstacle() -> str | None:
    """Imports Qt, and says why it could not open a window: it would abort with a wrong hint."""
    try:
        import PySide6.QtWidgets  # noqa: F401
    except ImportError as error:
        if isinstance(error, ModuleNotFoundError) and not getattr(sys, "frozen", False):
            return "Qt is not installed. Install it with: pip install PySide6-Essentials"
        return missing_library(str(error))
    platform = os.environ.get("QT_QPA_PLATFORM", "")
    if not sys.platform.startswith("linux") or platform not in ("", "xcb"):
        return None
    if not platform and os.environ.get("WAYLAND_DISPLAY"):
        return None
    if not os.environ.get("DISPLAY"):
        return (
            "There is no display: neither DISPLAY nor WAYLAND_DISPLAY is set. "
            "Start the studio from a desktop, or connect with ssh -X."
        )
    try:
        try_plugin("xcb")
    except OSError as error:
        return missing_library(str(error))
    return None


def missing_library(loader_message: str) -> str:
    found = re.search(r"(lib[\w.+-]+\.so[\d.]*): cannot open", loader_message)
    if found is None:
        return f"Qt cannot be loaded: {loader_message}\nUnpack or install the studio again."
    return (
        f"Qt needs the system library {found[1]}, which is missing.\n"
        f"On Debian or Ubuntu, this installs all that it needs:\n"
        f"  sudo apt install {_DEBIAN_PACKAGES}\n"
        f"On Fedora: sudo dnf install '{found[1]}()(64bit)'"
    )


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
