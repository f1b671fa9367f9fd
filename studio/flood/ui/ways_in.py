"""The ways into Flood-it."""

import numpy as np
from PySide6.QtGui import QKeySequence

from studio.base.text import tr_later
from studio.board.grid import Grid
from studio.flood.board import HOLE, FloodBoard, FloodPuzzle, blank_puzzle
from studio.flood.design.palette import in_standard_colors, with_palette
from studio.flood.state import FloodState
from studio.flood.ui.scene import FloodScene
from studio.ui.models.document import Mode
from studio.ui.models.settings import SHOW_PAR, SYMBOLS
from studio.ui.ways_in import Way, WaysIn, dealing, designing, later

NEW_BOARD = "studio.flood.ui.new_board:new_board"
STATISTICS = "studio.flood.ui.dealt:show_statistics"
NEW_SERIES = "studio.flood.ui.models.series:new_series"
_SAMPLES = "flood-it.puzzle"
_BOARD = ("312045", "112304", "020331", "403152", "551240", "240413")
_HEART = ("_00_00_", "0500000", "0000000", "0000000", "_00000_", "__000__", "___0___")
# A level that is large enough to be worth watching.
_SHOWPIECE = 25


def blank_board() -> FloodPuzzle:
    return in_standard_colors(blank_puzzle(12, 12, 6))


def _cells(lines: tuple[str, ...]) -> Grid:
    return np.array([[HOLE if mark == "_" else int(mark) for mark in line] for line in lines])


def _under_way() -> FloodScene:
    state = FloodState.after(with_palette(FloodBoard(_cells(_BOARD))), (1, 2, 0, 3))
    return FloodScene(state.current, state.flooded, state.gain(1))


_play = dealing(NEW_SERIES)
_daily = Way(tr_later("Board of the day"), dealing(NEW_SERIES, "flood", True))
_samples = Way(tr_later("Flood-it samples"), lambda shell: shell.open_sample(_SAMPLES))

WAYS_IN = WaysIn(
    tr_later("Flood-it"),
    new=[Way(tr_later("Flood-it board…"), later(NEW_BOARD), QKeySequence.StandardKey.New)],
    play=[Way(tr_later("Flood-it"), _play, "Ctrl+Shift+G"), _daily],
    samples=[_samples],
    statistics=[Way(tr_later("Flood-it statistics"), later(STATISTICS))],
    start_page={
        20: Way(
            tr_later("Play Flood-it"),
            _play,
            picture=lambda: FloodScene(with_palette(FloodBoard(_cells(_BOARD)))),
        ),
        30: Way(
            tr_later("Watch a best solution"),
            lambda shell: shell.open_sample(_SAMPLES, Mode.REPLAY, _SHOWPIECE),
            picture=_under_way,
        ),
        40: Way(
            tr_later("Paint a puzzle"),
            designing(blank_board),
            picture=lambda: FloodScene(FloodBoard(_cells(_HEART), (1, 1)), canvas=True),
        ),
        50: _daily,
        60: _samples,
    },
    blank=blank_board,
    settings=(SYMBOLS, SHOW_PAR),
    keys="studio.flood.ui.screens:KEYS",
    series={"flood-it": "studio.flood.ui.models.series:FloodSeries"},
)
