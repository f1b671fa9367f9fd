"""Random input at a table, which the window's own random test seldom reaches."""

import os
import random

import numpy as np

from studio.board.grid import cells_of
from studio.mines.playthrough import Playthrough
from studio.mines.ui.models.settings import DEAL, LEFT_CHORD, QUESTION_MARKS
from studio.ui.models.document import Mode
from tests.driver import LEFT, MIDDLE, RIGHT
from tests.mines.ui.table import session

KEYS = [
    *"PHCRGNTOF12",
    "F2",
    "F3",
    "F5",
    "Shift+H",
    "Esc",
    "Space",
    "Right",
    "End",
    "Ctrl+3",
    "Ctrl+Shift+C",
]
KEYS += ["Ctrl+2", "Ctrl+Z", "Ctrl+Y"] * 4
SETTINGS = [(DEAL, "safe"), (DEAL, "no-guess")]
SETTINGS += [(setting, on) for setting in (LEFT_CHORD, QUESTION_MARKS) for on in (True, False)]


def test_whatever_is_done_the_recording_plays_the_same_game(table):
    rng, moves = random.Random(int(os.environ.get("RANDOM_USE_SEED", "1"))), 0
    for _ in range(400):
        chance, board = rng.random(), session(table).play.board
        cell = rng.choice(cells_of(~board.mines if rng.random() < 0.9 else board.cells >= 0))
        if chance < 0.3:
            table.click(cell)
        elif chance < 0.6:
            rng.choice([table.press, table.release])(cell, rng.choice([LEFT, RIGHT, MIDDLE]))
        elif chance < 0.96:
            table.key(rng.choice(KEYS))
        elif chance < 0.995:
            table.window.profile.settings.set(*rng.choice(SETTINGS))
        else:
            table.restart()
        live = session(table).play
        again = Playthrough(live.board, live.recording)
        assert again.score() == live.score() and again.mouse == live.mouse
        assert np.array_equal(again.state.marks, live.state.marks)
        assert [event.ms for event in live.events] == sorted(event.ms for event in live.events)
        assert live.board == table.document.puzzle.board
        moves += table.document.mode is Mode.PLAY and bool(live.moves)
    assert moves > 50
