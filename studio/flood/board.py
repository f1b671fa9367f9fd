"""A Flood-it board, and the puzzle that a file makes of it."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, ClassVar, Self, cast

import numpy as np

from studio.base.errors import InputError, UnmetError
from studio.base.text import tr
from studio.board.board import Board
from studio.board.geometry import SQUARES, Tiling
from studio.board.grid import Cell, Mask, cell_name, cells_of, check_size, frozen
from studio.board.kind import load
from studio.board.puzzle import Puzzle

if TYPE_CHECKING:
    from studio.flood.kind import FloodKind
    from studio.flood.state import State

HOLE = -1
MAX_COLORS = 36
DEFAULT_SYMBOLS = tuple("123456789abcdefghijklmnopqrstuvwxyz0")

# A move is `spot * MAX_COLORS + color`. Where every move is made at the start, the spot is 0.
Moves = tuple[int, ...]


def color_of(move: int) -> int:
    return move % MAX_COLORS


@dataclass(frozen=True, eq=False)
class FloodBoard(Board):
    """A grid of colors and HOLEs. Colors, and so moves, are indexes into `symbols`."""

    hole: ClassVar[int] = HOLE
    rules: ClassVar[str] = "studio.flood.state:FloodState"

    start: Cell = (0, 0)
    # What the file calls each color. A color may be absent from the cells.
    symbols: tuple[str, ...] = DEFAULT_SYMBOLS[:6]
    # One "#rrggbb" per symbol, or empty for the studio's own colors.
    palette: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        super().__post_init__()
        if len(self.symbols) > MAX_COLORS:
            text = tr("a board has at most {most} colors, not {count}")
            raise InputError(text.format(most=MAX_COLORS, count=len(self.symbols)))
        if self.start is not None and self.cells[self.start] == HOLE:
            raise InputError(tr("the start, {cell}, is a hole").format(cell=cell_name(self.start)))

    @property
    def colors(self) -> int:
        return len(self.symbols)

    @property
    def target_color(self) -> int | None:
        """The color that the board must end in, if there is one."""
        return None

    @property
    def used_colors(self) -> list[int]:
        return sorted(set(self.cells.tobytes()) - {HOLE % 256})

    @property
    def labeled(self) -> Mask:
        """The cells that show their color's symbol."""
        return self.solid

    def after(self, moves: Moves = ()) -> "State":
        """Plays moves by this board's rules."""
        state: State = load(self.rules).after(self, moves)
        return state

    def move_at(self, cell: Cell, color: int) -> int:
        """Makes the move that gives a color to the start's area, or with no start to the cell's."""
        return color

    def cell_of(self, move: int) -> Cell:
        return self.start

    def can_start_on(self, value: int) -> bool:
        return value != HOLE

    @cached_property
    def cut_off(self) -> Mask:
        """The cells that holes part from the start. With any, the board has no solution."""
        solid = self.solid
        # Even with no holes, a single column of triangles falls apart.
        if solid.all() and self.tiling is SQUARES:
            return frozen(~solid)
        return frozen(solid & ~self.geometry.sides.area_at(solid, self.start))

    def check_solvable(self) -> None:
        if self.cut_off.any():
            first = cell_name(cells_of(self.cut_off)[0])
            raise UnmetError(tr("holes cut {cell} off from the start").format(cell=first))


@dataclass(frozen=True)
class FloodPuzzle(Puzzle):
    game: ClassVar[str] = "flood"

    board: FloodBoard
    # The shortest solution known. Read from a file, it proves only "at most".
    solution: Moves | None = None
    # How many moves the player is allowed. It is never par.
    limit: int | None = None
    # A game under way: its moves, of which the first `played` are made and the rest can be redone.
    history: Moves = ()
    played: int = 0

    def __post_init__(self) -> None:
        # A color can be taken off a board on which it flooded nothing, and its moves go with it.
        colors = self.board.colors
        if self.solution and max(map(color_of, self.solution)) >= colors:
            object.__setattr__(self, "solution", _among(self.solution, colors))
        if self.history and max(map(color_of, self.history)) >= colors:
            object.__setattr__(self, "played", len(_among(self.history[: self.played], colors)))
            object.__setattr__(self, "history", _among(self.history, colors))

    @property
    def kind(self) -> "FloodKind":
        return cast("FloodKind", super().kind)

    def unplayed(self) -> Self:
        return replace(self, solution=None, history=(), played=0)

    def unsolved(self) -> Self:
        return replace(self, solution=None)


def _among(moves: Moves, colors: int) -> Moves:
    return tuple(move for move in moves if color_of(move) < colors)


def blank_puzzle(
    rows: int, cols: int, colors: int, tiling: Tiling = SQUARES, start: Cell = (0, 0)
) -> FloodPuzzle:
    check_size(rows, cols)
    if not 1 <= colors <= MAX_COLORS:
        raise InputError(
            tr("a board has 1 to {most} colors, not {count}").format(most=MAX_COLORS, count=colors)
        )
    cells = np.zeros((rows, cols), np.int8)
    return FloodPuzzle(FloodBoard(cells, start, symbols=DEFAULT_SYMBOLS[:colors], tiling=tiling))
