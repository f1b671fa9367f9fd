"""The rules of Minesweeper. Play, saved games and replays all go through here."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from studio.board.grid import Cell, Grid, Mask, cells_of, frozen
from studio.mines.board import MineBoard, Position
from studio.mines.recording import Action, Click

# What the player has put on a covered cell.
BLANK, FLAG, QUESTION = 0, 1, 2

# Cells in the order in which they opened, as spots.
Spread = NDArray[np.int32]
NO_SPREAD: Spread = frozen(np.empty(0, np.int32))


class Outcome(StrEnum):
    """The values are stored in users' statistics."""

    PLAYING = "playing"
    WON = "won"
    LOST = "lost"


def spread_from(board: MineBoard, closed: Mask, cells: Iterable[Cell]) -> Spread:
    """Opens safe cells breadth first: each zero queues its neighbors that are still `closed`."""
    table, is_zero = board.geometry.touching.table, (board.counts == 0).ravel()
    # The table's NO_CELL picks the last entry, which never waits.
    waiting, order = np.append(closed, False), list[int]()
    queue = list(map(board.geometry.spot, cells))
    # Each round takes all that the queue holds, which gives the same order as one cell at a time.
    while queue:
        order += queue
        waiting[taken := np.array(queue)] = False
        met = table[taken[is_zero[taken]]].ravel()
        queue = list(dict.fromkeys(met[waiting[met]].tolist()))
    return frozen(np.array(order, np.int32))


@dataclass(frozen=True, eq=False)
class GameState:
    """A board in play. A move that changes nothing returns this same state."""

    board: MineBoard
    # Safe cells only: the mines that were opened are in `hit`.
    opened: Mask
    marks: Grid
    hit: tuple[Cell, ...] = ()
    # What the move that led here opened.
    spread: Spread = field(default_factory=lambda: NO_SPREAD)

    @classmethod
    def begin(cls, board: MineBoard) -> "GameState":
        covered = cls(board, np.zeros(board.shape, np.bool_), np.zeros(board.shape, np.int8))
        if board.pencil:
            return replace(covered, opened=board.clues)
        return covered.reveal(cells_of(board.clues))

    def __post_init__(self) -> None:
        frozen(self.opened)
        frozen(self.marks)

    @cached_property
    def outcome(self) -> Outcome:
        if self.hit:
            return Outcome.LOST
        cleared = np.count_nonzero(self.opened) == np.count_nonzero(self.board.safe)
        return Outcome.WON if cleared else Outcome.PLAYING

    @property
    def over(self) -> bool:
        return self.outcome is not Outcome.PLAYING

    @cached_property
    def covered(self) -> Mask:
        return frozen(self.board.solid & ~self.opened)

    @property
    def flags(self) -> int:
        return int(np.count_nonzero(self.marks == FLAG))

    @cached_property
    def position(self) -> Position:
        return self.board.position(self.opened)

    def can_open(self, cell: Cell) -> bool:
        return bool(not self.over and self.covered[cell] and self.marks[cell] != FLAG)

    def chord_cells(self, cell: Cell) -> list[Cell]:
        """Lists what a chord would open: nothing unless the flags around equal the number."""
        neighbors = self.board.geometry.touching.of(cell)
        flags = sum(self.marks[other] == FLAG for other in neighbors)
        if not self.opened[cell] or flags != self.board.counts[cell]:
            return []
        return [other for other in neighbors if self.can_open(other)]

    def forced_flags(self, cell: Cell) -> list[Cell]:
        """Lists the unflagged neighbors of an open number that needs every covered neighbor."""
        covered = [other for other in self.board.geometry.touching.of(cell) if self.covered[other]]
        if not self.opened[cell] or len(covered) != self.board.counts[cell]:
            return []
        return [other for other in covered if self.marks[other] != FLAG]

    def would_open(self, click: Click) -> list[Cell]:
        """Lists the cells that a click would open directly."""
        if click.action is Action.CHORD:
            return self.chord_cells(click.cell)
        return [click.cell] if click.action is Action.OPEN and self.can_open(click.cell) else []

    def open(self, cell: Cell) -> "GameState":
        return self.reveal([cell] if self.can_open(cell) else [])

    def chord(self, cell: Cell) -> "GameState":
        return self.reveal(self.chord_cells(cell))

    def mark(self, cell: Cell, question_marks: bool = False) -> "GameState":
        """Goes one step through blank, flag and, if they are on, question mark."""
        if self.over or not self.covered[cell]:
            return self
        marks = self.marks.copy()
        following = {BLANK: FLAG, FLAG: QUESTION if question_marks else BLANK, QUESTION: BLANK}
        marks[cell] = following[int(marks[cell])]
        return replace(self, marks=marks, spread=NO_SPREAD)

    def reveal(self, cells: list[Cell]) -> "GameState":
        """Opens covered cells, and all that their zeros reach."""
        if not cells:
            return self
        mines, counts = self.board.mines, self.board.counts
        safe = [cell for cell in cells if not mines[cell]]
        if any(counts[cell] == 0 for cell in safe):
            spread = spread_from(self.board, self.covered & (self.marks != FLAG), safe)
        else:
            # Most clicks open no zero, and need not prepare the whole board for a search.
            spread = frozen(np.array(list(map(self.board.geometry.spot, safe)), np.int32))
        return self.with_open(spread, tuple(cell for cell in cells if mines[cell]))

    def with_open(self, spread: Spread, hit: tuple[Cell, ...] = ()) -> "GameState":
        opened, marks = self.opened.copy(), self.marks.copy()
        opened.ravel()[spread] = True
        marks.ravel()[spread] = BLANK
        return GameState(self.board, opened, marks, hit, spread)


def after_start(board: MineBoard) -> GameState:
    """Begins a game, and clicks the board's start if it has one."""
    state = GameState.begin(board)
    return state if board.start is None else state.open(board.start)
