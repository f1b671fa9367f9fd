"""Paints in a real window and is then killed. Run by test_recovery.py."""

import os
import signal
import sys
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from studio.app.window import MainWindow

moment, folder, path = sys.argv[1:]
application = QApplication([])
window = MainWindow(Path(folder))
window.show()
window.start([path])
view = window.area.view
QTest.keyClick(view, "3")
QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=view.center_of((0, 1)))
while not list(Path(folder).glob("tabs/*/*.puzzle")) or window.recovery.busy:
    QTest.qWait(20)


def die(*_):
    os.kill(os.getpid(), getattr(signal, "SIGKILL", signal.SIGTERM))


if moment == "mid-save":
    os.fsync = die
    window.saver.save(window.workspace.current)
else:
    QTest.mousePress(view.viewport(), Qt.MouseButton.LeftButton, pos=view.center_of((0, 0)))
    die()
