"""How a Minesweeper board moves: an opening ripples, a flag is planted, and the end spreads."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from studio.board.grid import Cell
from studio.mines import faces
from studio.mines.faces import Tiles
from studio.mines.rules import NO_SPREAD, Outcome, Spread
from studio.mines.ui.painting.scene import MineScene

# One cell changes in this time, and an opening's last cell begins after the second.
_CELL_MS, _RIPPLE_MS, _ENDING_MS = 130, 110, 650
# A wave over fewer cells, or over a shorter way, takes less than that.
_LARGE_OPENING, _LONG_WAY = 30, 10
_GLOW_MS, _GLOW_ALPHAS = 260, (60, 120, 130, 105, 80, 55, 30, 12)
_LOSS, _WIN, _RECORD = "ff3b30", "ffffff", "ffc93c"


class Cause(NamedTuple):
    """The click that has changed the board."""

    cell: Cell
    outcome: Outcome
    spread: Spread = NO_SPREAD
    record: bool = False


class Wave:
    """Turns the tiles that were on show into those of a new scene, each after its own delay."""

    def __init__(self, before: Tiles, after: MineScene, cause: Cause) -> None:
        self._before, self._after, self._glow = before, after.tiles, ""
        if cause.outcome is Outcome.PLAYING:
            # Each ring of the queue is longer than the last, and should take the same time.
            order = np.arange(len(cause.spread)) / max(len(cause.spread), _LARGE_OPENING)
            self._delays = np.zeros(after.shape)
            self._delays.ravel()[cause.spread] = _RIPPLE_MS * np.sqrt(order)
        else:
            distance = after.distances(cause.cell)
            self._delays = _ENDING_MS * distance / max(distance.max(), _LONG_WAY)
            self._glow = (
                _LOSS if cause.outcome is Outcome.LOST else _RECORD if cause.record else _WIN
            )
        self.ms = round(self._delays.max()) + (_GLOW_MS if self._glow else _CELL_MS)

    def __call__(self, scene: MineScene, share: float) -> MineScene:
        age = share * self.ms - self._delays
        # A cell that has changed again since is left alone.
        moving = (scene.tiles == self._after) & (self._before != self._after) & (age < _CELL_MS)
        to_go = np.ceil(faces.PHASES * (1 - np.maximum(age, 0) / _CELL_MS)).astype(np.int32)
        changing = np.where(age < 0, self._before, scene.tiles | to_go << faces.PHASE)
        scene = replace(scene, tiles=np.where(moving, changing, scene.tiles))
        if not self._glow:
            return scene
        level = np.floor(age / _GLOW_MS * len(_GLOW_ALPHAS)).astype(np.int32)
        lit = (level < len(_GLOW_ALPHAS)) & (scene.tiles != faces.HOLE_FACE)
        colors = [f"#{alpha:02x}{self._glow}" for alpha in _GLOW_ALPHAS]
        return replace(scene, glow=(np.where(lit, level, -1), colors))
