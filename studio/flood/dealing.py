"""The boards that games are dealt on. A size and a seed name one for good."""

import math
from datetime import date
from typing import NamedTuple, cast

import numpy as np

from studio.base.jobs import UNWATCHED, Job
from studio.base.text import tr, tr_count, tr_later
from studio.board.geometry import SQUARES, Tiling
from studio.board.grid import MAX_SIDE
from studio.board.kind import KINDS, kind_named
from studio.board.tilings import TILINGS
from studio.flood.board import MAX_COLORS, FloodPuzzle, blank_puzzle
from studio.flood.design.palette import with_palette
from studio.flood.kind import FLOOD, FloodKind
from studio.flood.solution import Solution

# The named sizes are proven far sooner.
_SEARCH_SECONDS = 4.0


class Preset(NamedTuple):
    """The games that compete for one record."""

    rows: int
    cols: int
    colors: int
    daily: bool = False
    tiling: str = SQUARES.name
    game: str = FLOOD.name

    @property
    def kind(self) -> FloodKind:
        return cast(FloodKind, kind_named(self.game))

    @property
    def name(self) -> str:
        return tr(named_presets(self.kind, TILINGS[self.tiling]).get(self, "")) or self.size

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
        if self.tiling not in TILINGS or self.game not in KINDS:
            return False
        if not isinstance(self.kind, FloodKind):
            return False
        fits = 2 <= self.rows <= MAX_SIDE and 2 <= self.cols <= MAX_SIDE
        return (
            self == daily_preset(self.kind)
            if self.daily
            else fits and 2 <= self.colors <= MAX_COLORS
        )

    def on(self, tiling: Tiling) -> "Preset":
        """Finds the preset with about as many cells and the same proportions on another tiling."""
        old, new = TILINGS[self.tiling].pitch, tiling.pitch
        wider = math.sqrt(old[0] / old[1] * new[1] / new[0])
        rows, cols = np.rint([self.rows / wider, self.cols * wider]).clip(2, MAX_SIDE)
        return Preset(int(rows), int(cols), self.colors, False, tiling.name, self.game)


def daily_preset(kind: FloodKind) -> Preset:
    return Preset(*kind.daily, daily=True, game=kind.name)


def named_presets(kind: FloodKind, tiling: Tiling) -> dict[Preset, str]:
    """Lists a tiling's sizes and the board of the day, with names that are not yet translated."""
    sizes = {Preset(*size, game=kind.name).on(tiling): name for size, name in kind.presets.items()}
    return sizes | {daily_preset(kind): tr_later("Board of the day")}


class Deal(NamedTuple):
    preset: Preset
    seed: str

    @classmethod
    def new(cls, preset: Preset) -> "Deal":
        fresh = np.random.default_rng().bytes(16).hex()
        return cls(preset, date.today().isoformat() if preset.daily else fresh)

    def puzzle(self) -> FloodPuzzle:
        rows, cols, colors, _, tiling, _ = preset = self.preset
        blank = blank_puzzle(rows, cols, colors, TILINGS[tiling]).board
        cells = preset.kind.dealt_cells(blank.geometry, colors, self.seed)
        return preset.kind.adopt(FloodPuzzle(with_palette(blank.with_cells(cells))))

    def measure(self, job: Job = UNWATCHED) -> Solution:
        """Solves the board, for its move limit. The day's is proven, however slow the machine."""
        seconds = math.inf if self.preset.daily else _SEARCH_SECONDS
        best = self.preset.kind.solve(self.puzzle(), job=job.quiet(), time_limit=seconds)
        job.check()
        return best
