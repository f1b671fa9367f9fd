"""How quickly the window answers, offscreen at 1280 × 800. Times are wall-clock."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from functools import partial
from itertools import pairwise
from pathlib import Path

from studio.base.paths import resource
from tests.files.helpers import read_file

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

import numpy as np
from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from studio.app.window import MainWindow
from studio.flood.board import FloodPuzzle
from studio.flood.solver.kernel import KERNEL
from studio.flood.ui.models.search import SearchSession
from studio.ui.models.document import Document, Mode
from studio.ui.models.settings import SYMBOLS
from studio.ui.task import running_jobs, shut_down
from tests.benchmarks.reporting import report_at_most
from tests.flood.boards import random_board

FIRST_PAINT = """
import os
from studio.app import launch
from studio.cli import main

def application(make=launch._application):
    from studio.app.start_page import StartPage
    StartPage.paintEvent = lambda self, event: os._exit(0)
    return make()

launch._application = application
main([])
"""
BARE_WINDOW = """
import os, numpy
from PySide6.QtWidgets import QApplication, QLabel
application, label = QApplication([]), QLabel("text")
label.show()
application.processEvents()
os._exit(0)
"""


def run_until(condition):
    """Runs the event loop, and returns the longest gap between its ticks in milliseconds."""
    loop, timer, ticks = QEventLoop(), QTimer(), [time.perf_counter()]
    timer.setTimerType(Qt.TimerType.PreciseTimer)
    timer.timeout.connect(lambda: (ticks.append(time.perf_counter()), condition() and loop.quit()))
    timer.start(1)
    loop.exec()
    timer.stop()
    return 1000 * max(after - before for before, after in pairwise(ticks))


def run_for(seconds):
    end = time.perf_counter() + seconds
    return run_until(lambda: time.perf_counter() > end)


def milliseconds(work):
    began = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - began)


def show(window, side, colors, mode):
    for document in list(window.workspace.documents):
        window.workspace.remove(document)
    board = random_board(side, side, colors, np.random.default_rng(side))
    window.add_document(Document(window.profile, [FloodPuzzle(board)], mode=mode))
    return window.workspace.current


def start_up(folder):
    environment = os.environ | {"PUZZLE_STUDIO_DATA": str(folder / "start")}

    def launch(code):
        command = [sys.executable, "-c", code]
        return milliseconds(lambda: subprocess.run(command, env=environment, check=True))

    ours, bare = np.median([(launch(FIRST_PAINT), launch(BARE_WINDOW)) for _ in range(15)], axis=0)
    report_at_most("From the command to the first paint, median", ours, 1000)
    print(f"That is {ours / bare:.1f} times an empty window with NumPy and Qt loaded")


def live_par(window):
    document = show(window, 14, 6, Mode.DESIGN)
    view, rng, times = window.area.view, np.random.default_rng(0), []

    def stroke():
        QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=view.center_of(cell))
        run_until(lambda: document.level.result and document.level.result.optimal)
        window.repaint()

    for _ in range(60):
        run_for(0.1)
        cell = tuple(rng.integers(14, size=2).tolist())
        document.editor.ink = (int(document.puzzle.board.cells[cell]) + 1) % 6
        times.append(milliseconds(stroke))
    report_at_most("Proven par after a stroke, 14 × 14, median", statistics.median(times), 50)


def searching(window):
    search = show(window, 30, 10, Mode.REPLAY).session(SearchSession)
    report_at_most("Longest gap in the event loop during a 30 × 30 search", run_for(5), 50)
    search.worker.stop()
    report_at_most(
        "Stop answered", milliseconds(lambda: run_until(lambda: not search.worker.busy)), 100
    )


def repaints(window):
    window.profile.settings.set(SYMBOLS, True)
    for side in 14, 44, 64, 100, 256:
        replay = show(window, side, 6, Mode.REPLAY).session(SearchSession)
        run_for(0.3)
        # A large board is searched until Stop.
        gap = run_for(1)
        replay.worker.stop()
        run_until(lambda: not running_jobs())
        replay.replay.seek(replay.replay.length // 2)
        run_for(0.4)
        times = [milliseconds(window.area.view.viewport().repaint) for _ in range(15)]
        report_at_most(
            f"Full repaint of {side} × {side} in mid-replay, median", statistics.median(times), 16
        )
    report_at_most("Longest gap in the event loop while solving 256 × 256", gap, 50)


def long_list(window, folder):
    digits = np.random.default_rng(0).integers(49, 55, (100_000, 197), np.uint8)
    digits[:, -1] = 10
    (folder / "list.txt").write_bytes(digits.tobytes())
    before = window.workspace.current
    QTimer.singleShot(0, lambda: window.opener.open_paths([folder / "list.txt"]))
    began = time.perf_counter()
    gap = run_until(lambda: window.workspace.current is not before)
    print(f"100,000 boards open in {time.perf_counter() - began:.1f} s; longest gap {gap:.0f} ms")
    run_until(lambda: not running_jobs())
    view, times = window.host.levels.list, []
    for place in range(1, 30):
        view.verticalScrollBar().setValue(place * 200_000)
        times.append(milliseconds(view.viewport().repaint))
    report_at_most("A jump to unseen levels of that list, median", statistics.median(times), 16)


def changing_pages(window):
    document = Document(window.profile, read_file(resource("samples", "flood-it.puzzle")).puzzles)
    window.add_document(document)
    run_until(lambda: not running_jobs())
    times = {"mode": [], "level": []}
    for row in range(1, len(document.levels)):
        mode = list(Mode)[row % len(Mode)]
        for name, change in (
            ("mode", partial(document.show, mode)),
            ("level", partial(document.choose, row)),
        ):
            times[name].append(milliseconds(change) + milliseconds(QApplication.processEvents))
            run_for(0.05)
    for name, taken in times.items():
        report_at_most(
            f"A change of {name} in Flood-it's samples, median", statistics.median(taken), 50
        )


def idle(window):
    run_until(lambda: not running_jobs() and not window.recovery.busy)
    loop, began = QEventLoop(), time.process_time()
    QTimer.singleShot(3000, loop.quit)
    loop.exec()
    report_at_most("CPU time in 3 s of idling", 1000 * (time.process_time() - began), 5)


def main(argv=None):
    KERNEL.load()
    application = QApplication.instance() or QApplication([])
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        start_up(folder)
        window = MainWindow(folder)
        window.resize(1280, 800)
        window.show()
        application.processEvents()
        live_par(window)
        idle(window)
        changing_pages(window)
        searching(window)
        repaints(window)
        long_list(window, folder)
        window.close()
        shut_down(5000)


if __name__ == "__main__":
    main()
