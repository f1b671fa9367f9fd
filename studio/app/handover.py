"""Hands files to the window that is already running, through letters in a folder.

Whoever deletes a letter opens its files. So if the running window is busy or hangs, the sender
takes its letter back, and opens a window of its own.
"""

import json
import os
import platform
import time
import uuid
import zlib
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from studio.base.atomic import write_atomically
from studio.base.errors import UnmetError

if TYPE_CHECKING:
    from studio.app.window import MainWindow

_PATIENCE_SECONDS, _NAP_SECONDS = 2.0, 0.01


class Mailbox:
    def __init__(self, data_folder: Path) -> None:
        # One data folder can serve several screens, as under `ssh -X`.
        screen = platform.node(), os.getenv("DISPLAY"), os.getenv("WAYLAND_DISPLAY")
        self._folder = data_folder / "handover" / f"{zlib.crc32(ascii(screen).encode()):08x}"
        # The lock, for as long as this is the mailbox that listens.
        self._held: object = None

    def send(self, paths: list[str]) -> bool:
        """Tells whether a running window has taken the files."""
        letter = self._folder / f"{uuid.uuid4().hex}.json"
        with suppress(OSError, UnmetError):
            if not self._claim():
                names = [str(Path(path).absolute()) for path in paths]
                write_atomically(letter, json.dumps(names).encode())
                deadline = time.monotonic() + _PATIENCE_SECONDS
                while letter.exists() and time.monotonic() < deadline:
                    time.sleep(_NAP_SECONDS)
                return not _take(letter)
        return False

    def listen(self, window: "MainWindow") -> None:
        """Has the window open what is sent from now on, unless another window does."""
        from PySide6.QtCore import QFileSystemWatcher
        from PySide6.QtWidgets import QApplication

        def read() -> None:
            for letter in self._folder.glob("*.json"):
                # Under a dialog, a new tab would pull the document away from it.
                if QApplication.activeModalWidget() is None and not window.recovery.closed:
                    window.come_forward(_take(letter))

        with suppress(OSError):
            if self._claim():
                QFileSystemWatcher([str(self._folder)], window).directoryChanged.connect(read)
                read()

    def _claim(self) -> bool:
        from filelock import FileLock, Timeout

        self._folder.mkdir(parents=True, exist_ok=True)
        with suppress(Timeout):
            self._held = self._held or FileLock(f"{self._folder}.lock").acquire(blocking=False)
        return self._held is not None


def _take(letter: Path) -> list[Path]:
    """Returns a letter's files, or none if someone else was first."""
    with suppress(OSError, ValueError):
        paths = list(map(Path, json.loads(letter.read_bytes())))
        letter.unlink()
        return paths
    return []
