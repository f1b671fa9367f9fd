"""Prints the longest gap, in milliseconds, in the window's event loop during a Flood-it search.

The search is of a board that it cannot finish, and includes loading or compiling the solver.
`python -m tests.benchmarks.flood window` runs this for a first launch and a second.
"""

import itertools
import os
import tempfile
import time
from pathlib import Path

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QApplication

from studio.app.window import MainWindow
from studio.flood.board import FloodPuzzle
from studio.flood.solver.loader import LOADER
from studio.models.document import Document, Mode
from studio.workers.worker import running_jobs, shut_down
from tests.flood.solver.reference import random_board

SEARCH_SECONDS = 5


def wait(seconds):
    loop = QEventLoop()
    QTimer.singleShot(round(1000 * seconds), loop.quit)
    loop.exec()


def main(argv=None):
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    application = QApplication([])
    with tempfile.TemporaryDirectory() as folder:
        window = MainWindow(Path(folder))
        window.show()
        puzzles = [FloodPuzzle(random_board(0, 32, 32, 8))]
        window.add_document(Document(window.profile, puzzles, mode=Mode.REPLAY))
        window.findChild(QAction, "solve").trigger()
        application.processEvents()
        ticks = []
        timer = QTimer(interval=5, timerType=Qt.TimerType.PreciseTimer)
        timer.timeout.connect(lambda: ticks.append(time.perf_counter()))
        timer.start()
        while LOADER.kernel is None and running_jobs():
            wait(0.1)
        wait(SEARCH_SECONDS)
        if not running_jobs():
            raise SystemExit("the search was not running")
        shut_down(1000)
        print(f"{1000 * max(later - earlier for earlier, later in itertools.pairwise(ticks)):.1f}")


if __name__ == "__main__":
    main()
