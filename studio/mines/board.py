"""A Minesweeper board, what a player sees of one, and the puzzles that files make of them."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, ClassVar, Self

import numpy as np

from studio.base.errors import InputError
from studio.base.text import tr
from studio.board.board import Board
from studio.board.geometry import SQUARES, Tiling
from studio.board.grid import Cell, Grid, Mask, cell_name, frozen
from studio.board.kind import Kind, kind_named
from studio.board.puzzle import Puzzle
from studio.mines.recording import Recording

# The cells of a board. OPEN is a safe cell that is open from the start.
SAFE, MINE, OPEN = 0, 1, 2
# The cells of a position, besides the numbers from 0.
COVERED, FLAGGED = -1, -2
# Of both: no cell, no mine and no number.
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
        if self.start is not None and not self.can_start_on(value := int(self.cells[self.start])):
            mine, hole = tr("the start, {cell}, is a mine"), tr("the start, {cell}, is a hole")
            raise InputError((mine if value == MINE else hole).format(cell=cell_name(self.start)))

    @classmethod
    def from_mines(cls, mines: Mask, start: Cell | None = None, tiling: Tiling = SQUARES) -> Self:
        return cls(mines.astype(np.int8), start, tiling=tiling)

    def with_mines(self, mines: Mask) -> Self:
        """Lays the mines anew. The holes, and the open cells that get no mine, stay."""
        cells = np.where(mines, np.int8(MINE), np.where(self.mines, np.int8(SAFE), self.cells))
        return self.with_cells(np.where(self.solid, cells, np.int8(HOLE)))

    def with_clues(self, clues: Mask) -> Self:
        """Makes exactly these of the safe cells open from the start."""
        return self.with_cells(np.where(self.safe, clues * np.int8(OPEN), self.cells))

    def can_start_on(self, value: int) -> bool:
        return value not in (MINE, HOLE)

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
    def safe(self) -> Mask:
        """The cells with no mine. A hole is not one of them."""
        return frozen(self.solid & ~self.mines)

    @cached_property
    def covered(self) -> Mask:
        """The cells that are not open from the start."""
        return frozen(self.solid & ~self.clues)

    @cached_property
    def total(self) -> int:
        return int(self.mines.sum())

    @cached_property
    def counts(self) -> Grid:
        """The mines that each cell touches, or -1 for a mine and HOLE for a hole."""
        others = np.where(self.mines, np.int8(-1), np.int8(HOLE))
        return frozen(np.where(self.safe, self.geometry.touching.count(self.mines), others))

    def position(self, opened: Mask) -> "Position":
        cells = np.where(opened | ~self.solid, self.counts, np.int8(COVERED))
        return Position(cells, total=self.total, tiling=self.tiling)


@dataclass(frozen=True, eq=False)
class Position(Board):
    """All that analysis may see. It takes a FLAGGED cell as merely covered."""

    total: int = 0
    # If so, nobody gave the total: it serves for chances, and proves nothing.
    total_assumed: bool = False

    def with_total(self, total: int) -> Self:
        """Sets a total that someone gave, and so is no longer assumed."""
        return replace(self, total=total, total_assumed=False)

    def with_flags(self, flags: Mask) -> Self:
        """Flags exactly these of the covered cells."""
        return self.with_cells(
            np.where(self.covered, np.where(flags, FLAGGED, COVERED), self.cells)
        )

    @cached_property
    def opened(self) -> Mask:
        return frozen(self.cells >= 0)

    @cached_property
    def covered(self) -> Mask:
        return frozen(self.solid ^ self.opened)


@dataclass(frozen=True)
class MinePuzzle(Puzzle):
    game: ClassVar[str] = "mines"

    board: MineBoard
    recording: Recording | None = None

    @property
    def kind(self) -> Kind[Any]:
        return kind_named("pencil" if self.board.pencil else "mines")

    def unplayed(self) -> Self:
        return replace(self, recording=None)


@dataclass(frozen=True)
class PositionPuzzle(Puzzle):
    """Numbers with no known board behind them: it can be analyzed, and played only as a quiz."""

    game: ClassVar[str] = "mines"

    board: Position
    # Typed with no total, which a script must then give. No file stores this.
    lacks_total: bool = field(default=False, compare=False)

    @property
    def kind(self) -> Kind[Any]:
        return kind_named("position")
