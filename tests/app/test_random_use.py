"""Thousands of random actions. pytest-qt fails on any exception or Qt warning."""

import gc
import os
import random
import threading
from collections import Counter
from dataclasses import replace
from functools import cache
from types import FunctionType

import numpy as np
from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtGui import QAction
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QDialog, QSpinBox

from studio.board.kind import games
from studio.board.tilings import TILINGS
from studio.files.writing import write_bytes
from studio.flood.board import FloodPuzzle
from studio.free.kind import FREE
from studio.mines.board import MineBoard, MinePuzzle, PositionPuzzle
from studio.mines.logic import sweep
from studio.ui.models.document import Document, Mode
from studio.ui.models.settings import LANGUAGE, THEME
from studio.ui.page import Page
from tests.driver import LEFT, MIDDLE, PLAIN, RIGHT, ScriptedDialogs, import_the_window
from tests.flood.ui.boards import LESSON, puzzle, random_puzzle

SEED = int(os.environ.get("RANDOM_USE_SEED", "1"))
ROUNDS, ACTIONS = 3, 700
KEYS = [*"123456BLUGCIMSKHWDXYZEORNTF", "Space", "Return", "Esc", "Tab", "F2", "Del"]
KEYS += ["Left", "Right", "Up", "Down", "Home", "End"]
COMMON = ["Ctrl+1", "Ctrl+2", "Ctrl+3", "F5", "Ctrl+Z", "Ctrl+Z", "Ctrl+Y", "Ctrl+PgDown"]
MODIFIERS = [PLAIN] * 6 + [Qt.KeyboardModifier.ShiftModifier, Qt.KeyboardModifier.ControlModifier]
CACHE = type(cache(print))


class RandomDialogs(ScriptedDialogs):
    def __init__(self, parent, rng, files):
        super().__init__(parent, None)
        self.rng, self.files = rng, files

    def _next(self, what):
        return self._fill_in

    def _fill_in(self, dialog):
        for box in dialog.findChildren(QSpinBox):
            box.setValue(self.rng.randint(1, 7))
        for box in dialog.findChildren(QComboBox):
            box.setCurrentIndex(self.rng.randrange(box.count()))
        return self.rng.random() < 0.7

    def ask(self, question, detail, answers):
        return self.rng.randrange(len(answers))

    def files_to_open(self, folder):
        return [self.rng.choice(self.files)]

    def file_to_save(self, title, suggestion, kind):
        return self.files[0].with_name(f"saved{self.rng.randrange(3)}{suggestion.suffix}")

    def color(self, current):
        return f"#{self.rng.randrange(1 << 24):06x}"


def sample_files(folder):
    field = MineBoard.from_mines(np.random.default_rng(1).random((6, 9)) < 0.15)
    position = field.position((field.counts >= 0) & (np.arange(9) < 4))
    on_hexagons = FloodPuzzle(replace(puzzle(LESSON).board, tiling=TILINGS["hexagon"]))
    packs = [
        [puzzle(LESSON), random_puzzle(7), puzzle("12_3"), puzzle("1")],
        [replace(random_puzzle(9), limit=5)],
        [MinePuzzle(field), puzzle("1_2 324"), PositionPuzzle(position)],
        [MinePuzzle(field)],
        [FREE.adopt(puzzle(LESSON)), FREE.adopt(puzzle("123 312"))],
        [FREE.adopt(on_hexagons), MinePuzzle(replace(field, tiling=TILINGS["triangle"]))],
        [on_hexagons],
    ]
    contents = [write_bytes(pack, "puzzle") for pack in packs] + [b"0 1\n1 1\n", b"1 2\n1 2 3\n"]
    files = [folder / f"{number}.puzzle" for number in range(len(contents))]
    for path, data in zip(files, contents, strict=True):
        path.write_bytes(data)
    return files


def act(studio, rng):
    window, chance = studio.window, rng.random()
    studio.activate()
    if studio.document is None or chance < 0.015:
        studio.key("Ctrl+O")
    elif chance < 0.03 or len(window.workspace.documents) > 4:
        studio.key("Ctrl+W")
    elif chance < 0.43:
        rows, cols = studio.view.board_model.shape
        cells = [
            (rng.randint(-1, rows), rng.randint(-1, cols)) for _ in range(rng.choice([1, 1, 3]))
        ]
        studio.drag(cells, rng.choice([LEFT] * 5 + [RIGHT, RIGHT, MIDDLE]), rng.choice(MODIFIERS))
    elif chance < 0.63:
        studio.key(rng.choice(KEYS))
    elif chance < 0.75:
        studio.key(rng.choice(COMMON))
    elif chance < 0.87:
        buttons = [
            b for b in window.findChildren(QAbstractButton) if b.isVisible() and not menu_of(b)
        ]
        # In Qt 6.9 a click that opens an action's menu returns only once the menu is closed.
        QTimer.singleShot(0, close_popups)
        rng.choice(buttons).click()
    elif chance < 0.95:
        actions = [action for action in window.findChildren(QAction) if action.isVisible()]
        rng.choice([a for a in actions if a.menuRole() != QAction.MenuRole.QuitRole]).trigger()
    else:
        QTest.qWait(10)
    for dialog in window.findChildren(QDialog):
        dialog.close()
    close_popups()
    studio.settle()


def close_popups():
    while popup := QApplication.activePopupWidget():
        popup.close()


def menu_of(button):
    return hasattr(button, "menu") and button.menu()


def python_threads():
    """Python lists each QThread that it has seen as a dummy, for ever; the driver checks those."""
    return {thread for thread in threading.enumerate() if not thread.name.startswith("Dummy")}


def pages_are_gone():
    gc.collect()
    return not any(isinstance(each, Document | Page) for each in gc.get_objects())


def live_objects(studio):
    """With every tab closed, what is left in Qt and in Python."""
    while studio.document is not None:
        studio.window.workspace.remove(studio.document)
    studio.window.profile.settings.set(LANGUAGE, "en")
    studio.window.profile.settings.set(THEME, "light")
    studio.wait(lambda: not studio.window.recovery.busy)
    studio.wait_idle()
    sweep.forget()
    for each in gc.get_objects():
        if isinstance(each, CACHE) and each.__module__.startswith("studio."):
            each.cache_clear()
    # A deleted page may outlast one collection. One that has leaked outlasts them all.
    studio.wait(pages_are_gone, timeout=10_000)
    objects = gc.get_objects()
    # The studio's own objects and closures: Python and PySide fill caches of theirs for long.
    kinds = (each if type(each) is FunctionType else type(each) for each in objects)
    own = Counter(kind.__qualname__ for kind in kinds if str(kind.__module__).startswith("studio."))
    return len(studio.window.findChildren(QObject)), own


def test_random_use_leaves_nothing_behind(studio, tmp_path):
    import_the_window()
    QApplication.clipboard().clear()
    rng = random.Random(SEED)
    scripted = studio.window.dialogs
    studio.window.dialogs = RandomDialogs(studio.window, rng, sample_files(tmp_path))
    threads, counts = python_threads(), []
    visited, tilings = set(), set()
    for _ in range(ROUNDS):
        for _ in range(ACTIONS):
            act(studio, rng)
            if studio.document is not None:
                visited.add((studio.document.puzzle.game, studio.document.mode))
                tilings.add(studio.document.puzzle.board.tiling.name)
        counts.append(live_objects(studio))
    studio.window.dialogs = scripted
    assert visited == {(game, mode) for game in games() for mode in Mode}
    assert tilings >= {"square", "hexagon", "triangle"}
    assert python_threads() <= threads
    (qt_before, own_before), (qt_after, own_after) = counts[0], counts[-1]
    assert qt_after <= qt_before + 20
    # Hundreds of pages and jobs have come and gone between the two counts.
    assert {kind: more for kind, more in (own_after - own_before).items() if more > 20} == {}
