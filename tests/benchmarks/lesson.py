"""Prints the CPU milliseconds of a frame of the lesson's tree: the median, and the slowest.

The window is 1920×1080, and the search stands at step 60,000 of a random board of 6 colors.
"""

import os
import statistics
import tempfile
import time
from dataclasses import replace
from pathlib import Path

from PySide6.QtWidgets import QApplication

from studio.app.window import MainWindow
from studio.board.tilings import TILINGS
from studio.flood.board import FloodPuzzle
from studio.flood.textbook.trail import to_step
from studio.flood.ui.lesson.tree_view import TreeView
from studio.ui.models.document import Document, Mode
from studio.ui.task import running_jobs, shut_down
from tests.benchmarks.flood_window import wait
from tests.flood.solver.reference import random_board


def frames(change):
    times = []
    for _ in range(40):
        began = time.thread_time()
        change()
        QApplication.processEvents()
        times.append(1000 * (time.thread_time() - began))
    return f"{statistics.median(times):.1f} / {max(times):.1f}"


def measure(window, board):
    document = Document(window.profile, [FloodPuzzle(board)])
    window.add_document(document)
    document.show(Mode.REPLAY, "watch")
    session, bar = window.page.session, window.page.findChild(TreeView).horizontalScrollBar()
    session.run_to(to_step(60_000))
    while running_jobs() or session.running:
        wait(0.05)
    print(
        f"{board.rows}×{board.cols} {board.tiling}: {len(session.place.branches)} nodes;",
        f"step {frames(lambda: session.replay.seek(session.replay.step - 1))};",
        f"scroll {frames(lambda: bar.setValue(bar.value() - 40))};",
        f"page {frames(lambda: bar.setValue(bar.value() - bar.pageStep()))}",
    )


def main():
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    application = QApplication([])
    with tempfile.TemporaryDirectory() as folder:
        window = MainWindow(Path(folder))
        window.resize(1920, 1080)
        window.show()
        application.processEvents()
        for name in "square", "hexagon", "triangle":
            measure(window, replace(random_board(0, 14, 14, 6), tiling=TILINGS[name]))
        measure(window, random_board(0, 256, 256, 6))
        shut_down(1000)


if __name__ == "__main__":
    main()
