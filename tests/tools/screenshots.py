"""Redraws the README's animation and screenshot from the real window, offscreen."""

import os
import tempfile
from pathlib import Path

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

import numpy as np
from PIL import Image, ImageQt
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from studio.app.window import MainWindow
from studio.base.paths import resource
from studio.board.grid import cells_of
from studio.flood.board import FloodPuzzle
from studio.mines.board import MinePuzzle
from studio.mines.design import deal_no_guess
from studio.mines.logic import autoplay
from studio.ui.models.document import Document, Mode
from studio.ui.models.settings import ANIMATION, LANGUAGE, THEME
from studio.ui.task import running_jobs, shut_down
from tests.benchmarks.window import run_for, run_until
from tests.files.helpers import read_file

FOLDER = Path(__file__).resolve().parents[2] / "resources" / "manual"


def wait_for_jobs():
    # QTest.qWait keeps the GIL, so that a job with a time limit would run out of it.
    run_for(0.05)
    run_until(lambda: not running_jobs())


def flood(window):
    """Paints the sailboat of the samples, color by color, and replays its best solution."""
    samples = read_file(resource("samples", "flood-it.puzzle")).puzzles
    boat = next(sample.board for sample in samples if sample.title == "Sailboat")
    blank = boat.with_cells(np.zeros_like(boat.cells))
    window.resize(1000, 640)
    window.add_document(Document(window.profile, [FloodPuzzle(blank, "Sailboat")]))
    view, frames, pauses = window.area.view, [], []

    def shoot(pause):
        wait_for_jobs()
        frames.append(ImageQt.fromqpixmap(window.grab()).convert("RGB"))
        pauses.append(pause)

    shoot(600)
    for color in range(1, boat.colors):
        window.page.choose_ink(color)
        for count, cell in enumerate(cells_of(boat.cells == color), 1):
            QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=view.center_of(cell))
            if not count % 6:
                shoot(110)
        shoot(250)
    shoot(1400)
    window.menus.solve.trigger()
    wait_for_jobs()
    cursor = window.page.replay
    for step in range(cursor.length + 1):
        cursor.seek(step)
        shoot(1800 if step == cursor.length else 650)
    # One palette, so that a frame stores only what has changed.
    both = np.vstack([frames[-cursor.length - 2], frames[-cursor.length + 2]])
    palette = Image.fromarray(both).quantize(255)
    first, *others = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(FOLDER / "flood.gif", save_all=True, append_images=others, duration=pauses, loop=0)


def play(view, steps):
    buttons = Qt.MouseButton.RightButton, Qt.MouseButton.LeftButton
    for step in steps:
        for button, cells in zip(buttons, (step.flags, step.opens), strict=True):
            for cell in cells:
                QTest.mouseClick(view.viewport(), button, pos=view.center_of(cell))
                QTest.qWait(300)  # at a person's pace, for the clock


def mines(window):
    """An Expert game, played until its hint is a pattern."""
    window.profile.settings.set(THEME, "light")
    window.resize(1280, 720)
    board = deal_no_guess((16, 30), 99, seed=127)
    window.workspace.remove(window.workspace.current)
    window.add_document(Document(window.profile, [MinePuzzle(board, "Expert")], mode=Mode.PLAY))
    view = window.area.view
    QTest.qWait(50)
    steps = list(autoplay(board))
    patterns = [n for n, step in enumerate(steps) if n and "1-2-1" in step.why.label]
    play(view, steps[: patterns[-1]])
    for _ in range(3):
        QTest.keyClick(view, Qt.Key.Key_H)
        wait_for_jobs()
    window.grab().save(str(FOLDER / "mines.png"))


def why(window):
    samples = read_file(resource("samples", "flood-it.puzzle")).puzzles
    document = Document(window.profile, [each for each in samples if each.title == "Bumblebee"])
    window.resize(1100, 560)
    window.add_document(document)
    document.show(Mode.REPLAY, "why")
    wait_for_jobs()
    wait_for_jobs()
    window.page.grab().save(str(FOLDER / "why.png"))
    window.workspace.remove(document)


def games(window):
    """Free Flood-it in Design, beside a game of Minesweeper on hexagons."""
    window.resize(960, 600)
    shots = []
    for pack, title, theme, mode in (
        ("free-flood-it", "Rose window", "dark", Mode.DESIGN),
        ("minesweeper", "Lifebuoy", "light", Mode.PLAY),
    ):
        window.profile.settings.set(THEME, theme)
        samples = read_file(resource("samples", f"{pack}.puzzle")).puzzles
        level = next(each for each in samples if each.title == title)
        window.add_document(document := Document(window.profile, [level], mode=mode))
        wait_for_jobs()
        if mode is Mode.PLAY:
            steps = list(autoplay(level.board))
            play(window.area.view, steps[: len(steps) * 3 // 5])
        wait_for_jobs()
        shots.append(ImageQt.fromqpixmap(window.centralWidget().grab()).convert("RGB"))
        window.workspace.remove(document)
    Image.fromarray(np.hstack(shots)).save(FOLDER / "games.png", optimize=True)


def main():
    application = QApplication([])
    with tempfile.TemporaryDirectory() as folder:
        window = MainWindow(Path(folder))
        for setting, value in (THEME, "dark"), (LANGUAGE, "en"), (ANIMATION, False):
            window.profile.settings.set(setting, value)
        window.show()
        why(window)
        flood(window)
        mines(window)
        window.workspace.remove(window.workspace.current)
        games(window)
        window.close()
        shut_down(5000)
    application.quit()


if __name__ == "__main__":
    main()
