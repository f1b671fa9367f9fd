"""A Free Flood-it board, its moves, and the puzzle that a file makes of it."""

from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np

from studio.base.errors import InputError
from studio.base.text import tr
from studio.board.grid import Cell, Mask, cells_of, frozen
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


def played_anywhere(puzzle: FloodPuzzle, target: str | None = None) -> FreePuzzle:
    """Puts a painting under the free rules. Moves that were made under other rules are dropped."""
    if target is not None and target not in puzzle.board.symbols:
        text = tr("the target, {symbol}, is not one of the board's colors")
        raise InputError(text.format(symbol=target))
    board = FreeBoard(**_values(FloodBoard, puzzle.board), target=target)
    if isinstance(puzzle, FreePuzzle):
        return puzzle if target is None else puzzle.with_board(board)
    return replace(FreePuzzle(**_values(FloodPuzzle, puzzle.unplayed())), board=board)


def played_from_start(puzzle: FreePuzzle) -> FloodPuzzle:
    """Puts a painting under Flood-it's rules, with the start on its first cell."""
    start = next(iter(cells_of(puzzle.board.solid)), (0, 0))
    board = FloodBoard(**_values(FloodBoard, puzzle.board) | {"start": start})
    return FloodPuzzle(**_values(FloodPuzzle, puzzle.unplayed()) | {"board": board})


def _values(shape: type, value: object) -> dict[str, Any]:
    return {field.name: getattr(value, field.name) for field in fields(shape)}
