"""Sets up and plays Minesweeper games in the window."""

import re

import numpy as np
import pytest
from PySide6.QtWidgets import QLabel

from studio.board.grid import cells_of
from studio.mines import design, faces
from studio.mines.board import MinePuzzle
from studio.mines.presets import BEGINNER, Deal
from studio.mines.ui.models import series
from studio.mines.ui.models.game import GameSession
from studio.ui.models.document import Mode
from tests.mines.games import drawn

# From the start, the 1-2-1 proves the middle of the top row safe, between two mines.
ONE_TWO_ONE = drawn("*.*... ...... ......", start=(2, 5))


@pytest.fixture
def table(studio, monkeypatch):
    """The window with a Beginner game waiting, whose deals are seeded."""
    rng = np.random.default_rng(7)
    for deal in design.deal, design.deal_no_guess:
        monkeypatch.setattr(series, deal.__name__, lambda *a, f=deal, **k: f(*a, **k, seed=rng))
    studio.key("Ctrl+G")
    return studio


def open_board(studio, board, mode=Mode.PLAY, recording=None):
    return studio.open_puzzles([MinePuzzle(board, recording=recording)], mode)


def session(studio):
    return studio.document.session(GameSession)


def state(studio):
    return session(studio).play.state


def faces_of(studio):
    return studio.scene.tiles & faces.FACE


def accented(studio, bit):
    return cells_of(studio.scene.tiles & bit > 0)


def lettered(studio):
    return {note.letter: cell for cell, note in studio.scene.notes.items() if note.letter}


def words(studio):
    """With each badge as [A]."""
    labels = (label for label in studio.window.findChildren(QLabel) if label.isVisible())
    text = re.sub("</?div[^>]*>", "", "\n".join(label.text() for label in labels))
    return re.sub(r"<b [^>]*>&nbsp;(.)&nbsp;</b>", r"[\1]", text)


def ask(studio, *keys):
    for key in keys:
        studio.key(key)
        studio.wait_idle()
    return words(studio)


def insist(studio, *keys):
    """Presses keys, and takes each offer to give the mines away."""
    for key in keys:
        studio.key(key)
        if "give the mines away" in studio.banner:
            studio.click_button("Do it anyway")


def clear_board(studio):
    for cell in cells_of(~state(studio).board.mines):
        if not state(studio).opened[cell]:
            studio.click(cell)


def history(studio):
    return session(studio).statistics.history((BEGINNER, Deal.OPENING))
