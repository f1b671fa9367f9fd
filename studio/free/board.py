"""A Free Flood-it board, its moves, and the puzzle that a file makes of it."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, ClassVar

import numpy as np

from studio.board.grid import Cell, Mask, frozen
from studio.flood.board import MAX_COLORS, FloodBoard, FloodPuzzle, Moves

if TYPE_CHECKING:
    from studio.free.rules import FreeState


@dataclass(frozen=True, eq=False)
class FreeBoard(FloodBoard):
    """Flood-it's colors with no start. Holes may cut it into parts."""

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
        from studio.free.areas import middle_spots

        return self.geometry.mask(middle_spots(self)) & self.solid

    def after(self, moves: Moves = ()) -> "FreeState":
        from studio.free.rules import FreeState

        return FreeState.after(self, moves)

    def move_at(self, cell: Cell, color: int) -> int:
        return self.geometry.spot(cell) * MAX_COLORS + color

    def cell_of(self, move: int) -> Cell:
        return self.geometry.cell(move // MAX_COLORS)


@dataclass(frozen=True)
class FreePuzzle(FloodPuzzle):
    game: ClassVar[str] = "free-flood"

    board: FreeBoard
