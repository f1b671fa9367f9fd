"""Prints the longest gap, in milliseconds, in the window's event loop during a Flood-it search.

The search is of a board that it cannot finish, and includes loading the solver.
`python -m tests.benchmarks.flood window` runs this.
With --prove it prints the seconds from Solve to a proven par instead.
"""

import argparse
import itertools
import os
import tempfile
import time
from pathlib import Path

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QApplication

from studio.app.window import MainWindow
from studio.base.parallel import SHARED_CORES, cores
from studio.flood.board import FloodPuzzle
from studio.ui.models.document import Document, Mode
from studio.ui.task import running_jobs, shut_down
from tests.flood.solver.reference import random_board

SEARCH_SECONDS = 5


def wait(seconds):
    loop = QEventLoop()
    QTimer.singleShot(round(1000 * seconds), loop.quit)
    loop.exec()


def longest_gap():
    ticks = []
    timer = QTimer(interval=5, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(lambda: ticks.append(time.perf_counter()))
    timer.start()
    wait(SEARCH_SECONDS)
    if not running_jobs():
        raise SystemExit("the search was not running")
    return 1000 * max(later - earlier for earlier, later in itertools.pairwise(ticks))


def seconds_to_prove(level):
    began = time.perf_counter()
    while not (level.result and level.result.optimal):
        wait(0.05)
    return time.perf_counter() - began


def main(argv=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--prove", metavar="SEED,SIDE", help="a random board of 6 colors")
    parser.add_argument("--cores", type=int, default=cores())
    arguments = parser.parse_args(argv)
    SHARED_CORES.idle = arguments.cores
    seed, side = map(int, (arguments.prove or "0,32").split(","))
    puzzles = [FloodPuzzle(random_board(seed, side, side, 6 if arguments.prove else 10))]
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    application = QApplication([])
    with tempfile.TemporaryDirectory() as folder:
        window = MainWindow(Path(folder))
        window.show()
        document = Document(window.profile, puzzles, mode=Mode.REPLAY)
        window.add_document(document)
        window.findChild(QAction, "solve").trigger()
        application.processEvents()
        figure = seconds_to_prove(document.level) if arguments.prove else longest_gap()
        shut_down(1000)
        print(f"{figure:.2f}")


if __name__ == "__main__":
    main()
