"""A Minesweeper board, what a player sees of one, and the puzzles that files make of them."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, ClassVar, Self

import numpy as np

from studio.base.errors import InputError
from studio.base.text import tr
from studio.board.board import Board
from studio.board.grid import Cell, Grid, Mask, cell_name, frozen
from studio.board.kind import Kind, kind_named
from studio.board.puzzle import PuzzleBase
from studio.mines.recording import Recording

# The cells of a board. OPEN is a safe cell that is open from the start.
SAFE, MINE, OPEN = 0, 1, 2
# The cells of a position, besides the numbers 0 to 8.
COVERED, FLAGGED = -1, -2
# Of both.
HOLE = Board.hole


@dataclass(frozen=True, eq=False)
class MineBoard(Board):
    """A game begins with the OPEN cells opened, zeros spreading; `start` is the first click."""

    # If so, the OPEN cells are the clues: exactly those show, there is no start, and the player
    # opens nothing, but marks each other cell as mine or safe.
    pencil: bool = False

    def __post_init__(self) -> None:
        if self.pencil:
            object.__setattr__(self, "start", None)
        super().__post_init__()
        if self.start is not None and self.cells[self.start] == MINE:
            raise InputError(tr("the start, {cell}, is a mine").format(cell=cell_name(self.start)))

    @classmethod
    def from_mines(cls, mines: Mask, start: Cell | None = None) -> "MineBoard":
        return cls(mines.astype(np.int8), start)

    def can_start_on(self, value: int) -> bool:
        return value != MINE

    @property
    def variant(self) -> str:
        return " ".join(filter(None, ("pencil" * self.pencil, super().variant)))

    @cached_property
    def clues(self) -> Mask:
        return frozen(self.cells == OPEN)

    @cached_property
    def mines(self) -> Mask:
        return frozen(self.cells == MINE)

    @cached_property
    def total(self) -> int:
        return int(self.mines.sum())

    @cached_property
    def counts(self) -> Grid:
        """The mines that each cell touches, or -1 for a mine."""
        return frozen(np.where(self.mines, np.int8(-1), self.geometry.touching.count(self.mines)))

    def position(self, opened: Mask) -> "Position":
        return Position(
            np.where(opened, self.counts, np.int8(COVERED)), total=self.total, tiling=self.tiling
        )


@dataclass(frozen=True, eq=False)
class Position(Board):
    """All that analysis may see. It takes a FLAGGED cell as merely covered."""

    total: int = 0
    # If so, nobody gave the total: it serves for chances, and proves nothing.
    total_assumed: bool = False

    def with_total(self, total: int) -> Self:
        """Sets a total that someone gave, and so is no longer assumed."""
        return replace(self, total=total, total_assumed=False)

    @property
    def covered(self) -> Mask:
        return self.cells < 0


@dataclass(frozen=True)
class MinePuzzle(PuzzleBase):
    game: ClassVar[str] = "mines"

    board: MineBoard
    recording: Recording | None = None

    @property
    def kind(self) -> Kind[Any]:
        return kind_named("pencil" if self.board.pencil else "mines")

    def unplayed(self) -> Self:
        return replace(self, recording=None)


@dataclass(frozen=True)
class PositionPuzzle(PuzzleBase):
    """Numbers with no known board behind them: it can be analyzed, and played only as a quiz."""

    game: ClassVar[str] = "mines"

    board: Position
    # Typed with no total, which a script must then give. No file stores this.
    lacks_total: bool = field(default=False, compare=False)

    @property
    def kind(self) -> Kind[Any]:
        return kind_named("position")
