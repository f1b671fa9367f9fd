"""Logs an unexpected error, explains it, and puts the user's work in safety. It needs no Qt."""

import logging
import os
import shutil
import sys
import time
import traceback
from contextlib import suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path
from types import TracebackType
from typing import TYPE_CHECKING

from studio.base.errors import StudioError
from studio.base.paths import data_folder
from studio.base.text import as_sentence, tr

if TYPE_CHECKING:
    from studio.app.window import MainWindow

_LOG_NAME = "errors.log"
_COMMAND_LINE = "Solving, analyzing and converting need no window: see puzzle-studio --help."


class _Log(RotatingFileHandler):
    def doRollover(self) -> None:
        """Copies and empties the log, which Windows would not rename if another studio has it."""
        with suppress(OSError):
            shutil.copyfile(self.baseFilename, f"{self.baseFilename}.1")
            os.truncate(self.baseFilename, 0)


def refuse(problem: str, error: Exception | None = None) -> None:
    """Says why there will be no window. Whoever started it by a click sees no standard error."""
    trace = "".join(traceback.format_exception(error)) if error else ""
    log = data_folder() / _LOG_NAME
    try:
        log.parent.mkdir(parents=True, exist_ok=True)
        with log.open("a", encoding="utf-8", errors="backslashreplace") as file:
            file.write(f"{time.strftime('%Y-%m-%d %H:%M:%S')} ERROR {problem}\n{trace}")
        details = f"The details are in {log}.\n" if trace else ""
    except OSError:
        details = trace
    if sys.stderr is None:
        _show_box(f"{as_sentence(problem)}\n\n{details}".strip())
    else:
        print(f"puzzle-studio: {problem}\n{details}{_COMMAND_LINE}", file=sys.stderr, flush=True)


def _show_box(text: str) -> None:
    if sys.platform == "win32":
        import ctypes

        error_icon, in_front = 0x10, 0x10000
        ctypes.windll.user32.MessageBoxW(None, text, "Puzzle Studio", error_icon | in_front)


def start_log(folder: Path) -> None:
    handlers: list[logging.Handler] = [logging.StreamHandler()] if sys.stderr else []
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
        handlers.append(_Log(folder / _LOG_NAME, "a", 1 << 20, 1, "utf-8"))
    # On a full disk each line would otherwise bring a traceback.
    logging.raiseExceptions = False
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s", handlers=handlers)


def explain_errors(window: "MainWindow") -> None:
    def explain(
        kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        if isinstance(error, StudioError):
            window.tell(as_sentence(str(error)), "bad")
            return
        logging.error("unexpected error", exc_info=(kind, error, trace))
        if window.recovery.closed:
            return
        stored = window.recovery.store_now()
        safe = tr("Your work is safe.") if stored else tr("Save your work now.")
        what = tr("Something went wrong in the studio ({error}). The details are in {log}.").format(
            error=f"{kind.__name__}: {error}"[:160], log=window.profile.folder / _LOG_NAME
        )
        window.banner.hold("error", f"{what} {safe}", "bad")

    sys.excepthook = explain
