"""What a designer has in hand: tool, ink, selection, and the stroke under way."""

from dataclasses import dataclass
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from studio.board.board import Board
from studio.board.editing import Box, Symmetry
from studio.board.grid import Grid, Mask


class Improvement(NamedTuple):
    """A board that the studio has worked out for the designer, and what to say of it."""

    board: Board
    message: str
    # With a board that is unchanged: the cells that stand in the way, if any do.
    obstacle: Mask | None = None


@dataclass(frozen=True, eq=False)
class Floating:
    """Cells that were just pasted or moved, and the board beneath, which a next move restores."""

    block: Grid
    beneath: Board
    result: Board


class Editor(QObject):
    """Whoever changes a field emits `changed`."""

    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.tool = "brush"
        # Each kind of puzzle has paints of its own.
        self.kind: object = None
        self._inks: dict[object, int | None] = {}
        self.symmetry = Symmetry.NONE
        self.shows_order = False
        self.tuning_goal = 0
        # None while the target follows the board's own par.
        self.target_par: int | None = None
        self.selection: Box | None = None
        self.floating: Floating | None = None
        # The board in the middle of a drag.
        self.draft: Board | None = None
        # The board before the studio's last change, whose cells are marked until the next edit.
        self.before: Board | None = None
        self.remark = ""

    @property
    def ink(self) -> int | None:
        return self._inks.get(self.kind)

    @ink.setter
    def ink(self, ink: int | None) -> None:
        self._inks[self.kind] = ink

    def follow(self, board: Board) -> None:
        """Drops what belonged to the board before this one."""
        self.draft, self.before, self.remark = None, None, ""
        if self.floating is not None and self.floating.result != board:
            self.floating = None
        if self.selection is not None and not self.selection.mask(board.shape).any():
            self.selection = None

    def forget_board(self) -> None:
        self.selection = self.floating = self.draft = self.before = self.target_par = None
        self.remark = ""
