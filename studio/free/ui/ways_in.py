"""The ways into Free Flood-it."""

import numpy as np

from studio.base.text import tr_later
from studio.board.tilings import TILINGS
from studio.flood.board import blank_puzzle
from studio.flood.design.palette import in_standard_colors
from studio.flood.ui.scene import FloodScene
from studio.flood.ui.ways_in import NEW_BOARD, NEW_SERIES, STATISTICS
from studio.free.kind import FREE
from studio.ui.ways_in import Way, WaysIn, dealing, later


def _picture() -> FloodScene:
    board = FREE.adopt(in_standard_colors(blank_puzzle(6, 11, 4, TILINGS["triangle"]))).board
    lines = "__2233322__ _230010032_ 23011111032"
    rows = [[-1 if mark == "_" else int(mark) for mark in line] for line in lines.split()]
    return FloodScene(board.with_cells(np.array(rows + rows[::-1])))


_samples = Way(
    tr_later("Free Flood-it samples"), lambda shell: shell.open_sample("free-flood-it.puzzle")
)

WAYS_IN = WaysIn(
    FREE.label,
    new=[Way(tr_later("Free Flood-it board…"), later(NEW_BOARD, FREE))],
    play=[
        Way(FREE.label, dealing(NEW_SERIES, FREE.name)),
        Way(tr_later("Free Flood-it of the day"), dealing(NEW_SERIES, FREE.name, True)),
    ],
    samples=[_samples],
    statistics=[Way(tr_later("Free Flood-it statistics"), later(STATISTICS, FREE.name))],
    start_page={25: _samples._replace(label=tr_later("Play Free Flood-it"), picture=_picture)},
    blank=lambda: FREE.adopt(in_standard_colors(blank_puzzle(12, 12, 4))),
)
