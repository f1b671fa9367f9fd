"""The statistics with 100,000 games of one level, against 100. Offscreen, in CPU time."""

import os
import tempfile
import time
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import numpy as np
from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QApplication, QWidget

from studio.board.grid import cells_of
from studio.mines.design import deal
from studio.mines.game_log import Game, GameLog
from studio.mines.game_table import GAMES
from studio.mines.playthrough import Playthrough
from studio.mines.presets import BEGINNER, Category, Deal
from studio.mines.recording import Event, Input
from studio.mines.ui.statistics import MineStatistics
from studio.ui.dialogs import Dialogs
from studio.ui.task import shut_down
from tests.benchmarks.reporting import report_at_most

CATEGORY = Category(BEGINNER, Deal.OPENING)


def fill(path, count):
    board, rng = deal((9, 9), 10, (4, 4), opening=True, seed=0), np.random.default_rng(0)
    play = Playthrough(board)
    for index, cell in enumerate([board.start, *cells_of(~board.mines)]):
        play.feed(Event(200 * index, Input.OPEN, cell))
    with closing(GameLog(path)) as log:
        log.save(Game(play, CATEGORY.deal))
        log.work_out(log.history(CATEGORY)[0])
        (row,) = log.database.select(GAMES.columns)
        times = rng.integers(5000, 60_000, count - 1).tolist()
        rows = (row | {"id": f"{n:032}", "played": n, "time_ms": t} for n, t in enumerate(times))
        log.database.put(*rows)


def measure(path, count):
    """Milliseconds until it is on screen, of the longest pause, and until all games are in."""
    parent, loop, timer = QWidget(), QEventLoop(), QTimer(interval=5)
    began, ticks = time.process_time(), [time.thread_time()]
    with closing(GameLog(path)) as log:
        profile = SimpleNamespace(store=lambda *_: log)
        shell = SimpleNamespace(area=parent, profile=profile, dialogs=Dialogs())
        dialog = MineStatistics(shell, CATEGORY)
        dialog.show()
        QApplication.processEvents()
        shown, ticks = time.thread_time() - ticks[0], [time.thread_time()]
        timer.timeout.connect(lambda: ticks.append(time.thread_time()))
        timer.timeout.connect(lambda: len(dialog.history.entries) == count and loop.quit())
        timer.start()
        loop.exec()
        loaded = time.process_time() - began
        dialog.reject()
        shut_down(60_000)
    return 1000 * shown, 1000 * np.diff(ticks).max(), 1000 * loaded


def main():
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    application = QApplication([])
    with tempfile.TemporaryDirectory() as folder:
        paths = {count: Path(folder, f"{count}.sqlite") for count in (100, 100_000)}
        for count, path in paths.items():
            fill(path, count)
        # The first dialog also loads the fonts.
        _, few, many = (measure(paths[count], count) for count in (100, 100, 100_000))
    report_at_most("Statistics of 100,000 games on screen", many[0], 150)
    report_at_most("The same, against 100 games", many[0] / few[0], 4, "times")
    report_at_most("Longest pause while the rest is read", many[1], 150)
    print(f"All games are in the list after {many[2] / 1000:.1f} s")
    application.quit()


if __name__ == "__main__":
    main()
