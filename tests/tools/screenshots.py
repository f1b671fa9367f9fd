"""Redraws the README's screenshots from the real window, offscreen."""

import os
import tempfile
from pathlib import Path

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from studio.app.opening import FLOOD_SAMPLES
from studio.app.window import MainWindow
from studio.common.grid import cells_of, count_around
from studio.mines.board import MineBoard, MinePuzzle
from studio.mines.rules import GameState
from studio.models.document import Document, Mode
from studio.models.settings import ANIMATION, LANGUAGE, THEME
from studio.workers.worker import running_jobs, shut_down

FOLDER = Path(__file__).resolve().parents[2] / "resources" / "manual"


def wait_for_jobs():
    QTest.qWait(50)
    while running_jobs():
        QTest.qWait(50)


def flood(window):
    window.opener.open_sample(FLOOD_SAMPLES, Mode.REPLAY, 13)
    wait_for_jobs()
    window.page.replay.cursor.seek(7)


def mines(window):
    window.profile.settings.set(THEME, "light")
    layout = np.zeros(16 * 30, bool)
    layout[np.random.default_rng(5).choice(layout.size, 99, replace=False)] = True
    board = MineBoard.from_mines(layout.reshape(16, 30))
    window.add_document(Document(window.profile, [MinePuzzle(board, "Expert")], mode=Mode.PLAY))
    view, state = window.area.view, GameState.begin(board)
    QTest.qWait(50)

    def click(cell, button):
        QTest.mouseClick(view.viewport(), button, pos=view.center_of(cell))
        QTest.qWait(300)  # at a person's pace, for the clock

    rows, cols = np.indices(board.shape)
    for cell in cells_of(~board.mines & (cols + rows // 3 < 19)):
        if not state.opened[cell]:
            state = state.open(cell)
            click(cell, Qt.MouseButton.LeftButton)
    for cell in cells_of(board.mines & (count_around(state.opened) > 3)):
        click(cell, Qt.MouseButton.RightButton)
    next(a for a in window.page.findChildren(QAction) if a.text() == "Mine chances").trigger()


def main():
    application = QApplication([])
    with tempfile.TemporaryDirectory() as folder:
        window = MainWindow(Path(folder))
        for setting, value in (THEME, "dark"), (LANGUAGE, "en"), (ANIMATION, False):
            window.profile.settings.set(setting, value)
        window.resize(1280, 800)
        window.show()
        for stage in flood, mines:
            stage(window)
            wait_for_jobs()
            window.grab().save(str(FOLDER / f"{stage.__name__}.png"))
        window.close()
        shut_down(5000)
    application.quit()


if __name__ == "__main__":
    main()
