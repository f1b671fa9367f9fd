"""How quickly Minesweeper answers, offscreen at 1280 × 800. QT_SCALE_FACTOR sets the scale."""

import statistics
import tempfile
import time
from pathlib import Path

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from studio.app.window import MainWindow
from studio.board.grid import cells_of
from studio.mines.board import MinePuzzle
from studio.mines.design import deal, deal_no_guess, verdict
from studio.mines.ui.models.findings import Findings
from studio.mines.ui.models.game import GameSession
from studio.ui.models.document import Document, Mode
from studio.ui.task import running_jobs, shut_down
from tests.benchmarks.reporting import report_at_most
from tests.benchmarks.window import run_until

LEFT = Qt.MouseButton.LeftButton
EXPERT = (16, 30), 99


def cpu_ms(work, *arguments):
    """The time of all threads, which other programs on the machine do not lengthen."""
    began = time.process_time()
    work(*arguments)
    return 1000 * (time.process_time() - began)


def show(window, board, mode=Mode.PLAY):
    for document in list(window.workspace.documents):
        window.workspace.remove(document)
    window.add_document(Document(window.profile, [MinePuzzle(board)], mode=mode))
    QApplication.processEvents()
    run_until(lambda: not running_jobs() and not window.recovery.busy)
    return window.workspace.current


def send(window, event, cell):
    """One mouse event, and all the painting that follows from it."""
    view = window.area.view
    event(view.viewport(), LEFT, pos=view.center_of(cell))
    QApplication.processEvents()


def click_ms(window, cell):
    send(window, QTest.mousePress, cell)
    return cpu_ms(send, window, QTest.mouseRelease, cell)


def clicks(window):
    times = []
    for seed in range(5):
        board = deal(*EXPERT, (8, 15), opening=True, seed=seed)
        session = show(window, board).session(GameSession)
        for cell in [board.start, *cells_of(~board.mines)]:
            if not session.play.state.opened[cell]:
                times.append(click_ms(window, cell))
    report_at_most(
        f"Click to repaint on Expert, median of {len(times)}", statistics.median(times), 8
    )
    report_at_most("Click to repaint on Expert, 99th percentile", np.percentile(times, 99), 8)


def opening(window):
    times = []
    for seed in range(7):
        board = deal((256, 256), 200, (128, 128), opening=True, seed=seed)
        session = show(window, board).session(GameSession)
        window.area.zoom(0.15)
        times.append(click_ms(window, board.start))
        assert session.play.state.opened.sum() > 60_000
    report_at_most("A 256 × 256 opening, click to repaint, median", statistics.median(times), 100)


def repaints(window):
    for shape in (16, 30), (40, 50), (64, 64), (100, 100), (256, 256):
        show(window, deal(shape, shape[0] * shape[1] // 6, seed=0), Mode.DESIGN)
        times = [cpu_ms(window.area.view.viewport().repaint) for _ in range(15)]
        report_at_most(
            f"Full repaint of {shape[0]} × {shape[1]}, median", statistics.median(times), 16
        )


def verdicts(window):
    def stroke(cell):
        send(window, QTest.mouseClick, cell)
        run_until(lambda: document.session(Findings).of(verdict))
        QApplication.processEvents()

    rng, times = np.random.default_rng(0), []
    for seed in range(10):
        board = deal_no_guess(*EXPERT, seed=seed)
        document = show(window, board, Mode.DESIGN)
        for cell in rng.choice(cells_of(~board.mines), 5, replace=False).tolist():
            times.append(cpu_ms(stroke, tuple(cell)))
    report_at_most(
        "Verdict on screen after a stroke on Expert, median", statistics.median(times), 200
    )
    report_at_most("Verdict on screen after a stroke on Expert, longest", max(times), 200)


def main(argv=None):
    application = QApplication.instance() or QApplication([])
    with tempfile.TemporaryDirectory() as folder:
        window = MainWindow(Path(folder))
        window.resize(1280, 800)
        window.show()
        application.processEvents()
        print(f"CPU time at display scale {window.devicePixelRatioF():g}")
        for measure in clicks, opening, repaints, verdicts:
            measure(window)
        for document in list(window.workspace.documents):
            window.workspace.remove(document)
        window.close()
        shut_down(5000)


if __name__ == "__main__":
    main()
