"""The boards that games are dealt on. A size and a seed name one for good."""

import hashlib
import math
from datetime import date
from typing import NamedTuple

import numpy as np

from studio.base.jobs import UNWATCHED, Job
from studio.base.text import tr, tr_count, tr_later
from studio.board.grid import MAX_SIDE
from studio.flood.board import DEFAULT_SYMBOLS, MAX_COLORS, FloodBoard
from studio.flood.design.palette import with_palette
from studio.flood.solution import Solution
from studio.flood.solver import solve

# The named sizes are proven a hundred times sooner.
_SEARCH_SECONDS = 4.0


class Preset(NamedTuple):
    rows: int
    cols: int
    colors: int
    daily: bool = False

    @property
    def name(self) -> str:
        return tr(NAMES[self]) if self in NAMES else self.size

    @property
    def size(self) -> str:
        return tr_count(
            "{rows} × {cols}, {n} color",
            "{rows} × {cols}, {n} colors",
            self.colors,
            rows=self.rows,
            cols=self.cols,
        )

    @property
    def dealable(self) -> bool:
        fits = 2 <= self.rows <= MAX_SIDE and 2 <= self.cols <= MAX_SIDE
        return self == DAILY if self.daily else fits and 2 <= self.colors <= MAX_COLORS


CLASSIC, DAILY = Preset(14, 14, 6), Preset(14, 14, 6, daily=True)
NAMES = {
    Preset(9, 9, 4): tr_later("Small"),
    CLASSIC: tr_later("Classic"),
    Preset(18, 18, 6): tr_later("Large"),
    Preset(12, 12, 9): tr_later("Many colors"),
    DAILY: tr_later("Board of the day"),
}


class Deal(NamedTuple):
    preset: Preset
    seed: str

    @classmethod
    def new(cls, preset: Preset) -> "Deal":
        fresh = np.random.default_rng().bytes(16).hex()
        return cls(preset, date.today().isoformat() if preset.daily else fresh)

    def board(self) -> FloodBoard:
        """Makes the board. This must never change: all releases deal the same board of the day."""
        rows, cols, colors, _ = self.preset
        stream = hashlib.shake_256(f"flood {rows} {cols} {colors} {self.seed}".encode())
        cells = np.frombuffer(stream.digest(4 * rows * cols), ">u4") % colors
        if cells.min() == cells.max():
            cells[-1] = (cells[0] + 1) % colors
        return with_palette(FloodBoard(cells.reshape(rows, cols), symbols=DEFAULT_SYMBOLS[:colors]))

    def measure(self, job: Job = UNWATCHED) -> Solution:
        """Solves the board, for its move limit. The day's is proven, however slow the machine."""
        seconds = math.inf if self.preset.daily else _SEARCH_SECONDS
        best = solve(self.board(), job=job.quiet(), time_limit=seconds)
        job.check()
        return best
