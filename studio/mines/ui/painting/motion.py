"""How a Minesweeper board moves: an opening ripples, a flag is planted, and the end spreads."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from studio.board.grid import Cell
from studio.mines import faces
from studio.mines.faces import Tiles
from studio.mines.rules import Spread
from studio.mines.ui.painting.scene import MineScene

# One cell changes in this time, and an opening's last cell begins after the second.
_CELL_MS, _RIPPLE_MS, _ENDING_MS = 130, 110, 650
# An opening of this many cells takes the whole of that time.
_LARGE_OPENING = 30
_GLOW_MS, _GLOW_ALPHAS = 260, (60, 120, 130, 105, 80, 55, 30, 12)
LOSS, WIN, RECORD = "ff3b30", "ffffff", "ffc93c"


@dataclass(frozen=True, eq=False)
class Wave:
    """Turns the tiles of `before` into those of `after`, each after its own delay."""

    before: Tiles
    after: Tiles
    delays_ms: NDArray[np.float64]
    # The "rrggbb" of a light that rides on the wave.
    glow: str = ""

    @classmethod
    def opening(cls, before: Tiles, after: Tiles, spread: Spread) -> "Wave":
        """Follows the order of the queue. A flag, which has no spread, moves at once."""
        delays = np.zeros(after.shape)
        # Each ring of the queue is longer than the last, and should take the same time.
        order = np.arange(len(spread)) / max(len(spread), _LARGE_OPENING)
        delays.ravel()[spread] = _RIPPLE_MS * np.sqrt(order)
        return cls(before, after, delays)

    @classmethod
    def ending(cls, before: Tiles, after: MineScene, origin: Cell, glow: str) -> "Wave":
        """Spreads in a circle from the last click."""
        distance = after.distances(origin)
        return cls(before, after.tiles, _ENDING_MS * distance / max(distance.max(), 1), glow)

    @property
    def ms(self) -> int:
        return round(self.delays_ms.max()) + (_GLOW_MS if self.glow else _CELL_MS)

    def __call__(self, scene: MineScene, share: float) -> MineScene:
        age = share * self.ms - self.delays_ms
        # A cell that has changed again since is left alone.
        moving = (scene.tiles == self.after) & (self.before != self.after) & (age < _CELL_MS)
        to_go = np.ceil(faces.PHASES * (1 - np.maximum(age, 0) / _CELL_MS)).astype(np.int32)
        changing = np.where(age < 0, self.before, scene.tiles | to_go << faces.PHASE)
        scene = replace(scene, tiles=np.where(moving, changing, scene.tiles))
        if not self.glow:
            return scene
        level = np.floor(age / _GLOW_MS * len(_GLOW_ALPHAS)).astype(np.int32)
        lit = (level < len(_GLOW_ALPHAS)) & (scene.tiles != faces.HOLE_FACE)
        colors = [f"#{alpha:02x}{self.glow}" for alpha in _GLOW_ALPHAS]
        return replace(scene, glow=(np.where(lit, level, -1), colors))
