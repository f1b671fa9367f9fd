"""A Free Flood-it board, its moves, and the puzzle that a file makes of it."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import ClassVar

import numpy as np

from studio.board.grid import Cell, Mask, frozen
from studio.flood.board import MAX_COLORS, FloodBoard, FloodPuzzle
from studio.flood.rules import regions_of

# A cell this far from its region's edge is as good a place for a mark as any.
_DEEP_ENOUGH = 3


@dataclass(frozen=True, eq=False)
class FreeBoard(FloodBoard):
    """Flood-it's colors with no start. Holes may cut it into parts."""

    rules: ClassVar[str] = "studio.free.rules:FreeState"

    start: None = None  # type: ignore[assignment]
    # The symbol that the board must end in, or None for any. It goes when its color does.
    target: str | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "start", None)
        if self.target not in self.symbols:
            object.__setattr__(self, "target", None)
        super().__post_init__()

    @property
    def variant(self) -> str:
        return f"{super().variant} free {self.target_color}"

    @property
    def target_color(self) -> int | None:
        return None if self.target is None else self.symbols.index(self.target)

    @cached_property
    def cut_off(self) -> Mask:
        return frozen(np.zeros(self.shape, np.bool_))

    @cached_property
    def labeled(self) -> Mask:
        """One cell of each area."""
        return self.geometry.mask(middle_spots(self)) & self.solid

    def move_at(self, cell: Cell, color: int) -> int:
        return self.geometry.spot(cell) * MAX_COLORS + color

    def cell_of(self, move: int) -> Cell:
        return self.geometry.cell(move // MAX_COLORS)


@dataclass(frozen=True)
class FreePuzzle(FloodPuzzle):
    game: ClassVar[str] = "free-flood"

    board: FreeBoard


@lru_cache(maxsize=4)
def middle_spots(board: FreeBoard) -> list[int]:
    """Chooses for each region the cell that its moves name: well inside, and near its center."""
    regions, geometry = regions_of(board), board.geometry
    labels, around = regions.labels.ravel(), geometry.sides.table
    inside = ((labels[around] == labels[:, None]) & (around >= 0)).all(axis=1)
    depth, off_center = np.zeros(labels.size), np.zeros(labels.size)
    for _ in range(_DEEP_ENOUGH):
        depth += inside
        inside &= inside[around].all(axis=1)
    for places in geometry.centers.reshape(-1, 2).T:
        off_center += (places - (np.bincount(labels, places) / regions.sizes)[labels]) ** 2
    order = np.lexsort((off_center.round(6), -depth, labels))
    return list(order[np.cumsum([0, *regions.sizes[:-1]])].tolist())
