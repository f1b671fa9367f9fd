"""What a designer has in hand: tool, ink, selection, and the stroke under way."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from studio.board import editing
from studio.board.board import Board
from studio.board.editing import Box, Piece
from studio.board.grid import Mask
from studio.board.symmetry import Symmetry


class Improvement(NamedTuple):
    """A board that the studio has worked out for the designer, and what to say of it."""

    board: Board
    message: str
    # With a board that is unchanged: the cells that stand in the way, if any do.
    obstacle: Mask | None = None
    # The board that it was made from, if not the one on show.
    origin: Board | None = None


@dataclass(frozen=True, eq=False)
class Floating:
    """Cells that were just pasted or moved, and the board beneath, which a next move restores."""

    piece: Piece
    beneath: Board

    @cached_property
    def result(self) -> Board:
        return editing.paint(self.beneath, True, self.piece.laid_on(self.beneath))

    @property
    def spares_start(self) -> bool:
        return editing.spares_start(self.beneath, self.piece.laid_on(self.beneath))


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
        # Which of the page's overlays is shown, if any.
        self.overlay = ""
        self.tuning_goal = ""
        # What the two lists of formats showed at the last export.
        self.exported_as: tuple[str, ...] = ()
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

    def take(self, tool: str) -> None:
        self.tool = tool
        self.changed.emit()

    def selected(self, board: Board) -> Mask:
        """Returns the selected cells, or else all."""
        if self.floating is not None:
            return self.floating.piece.mask(board.geometry)
        return (self.selection or Box(0, 0, *board.shape)).mask(board.shape)

    def lift(self, board: Board, blank: int) -> Floating:
        """Returns the selected cells, afloat."""
        assert self.selection is not None
        if self.floating is not None:
            return self.floating
        box = self.selection.within(board.shape)
        piece = Piece.of(board.tiling, board.cells[box.slices], (box.top, box.left))
        return Floating(piece, editing.paint(board, box.mask(board.shape), blank))

    def hold(self, floating: Floating) -> None:
        self.floating, self.selection = floating, floating.piece.box

    def follow(self, board: Board) -> None:
        """Drops what belonged to the board before this one."""
        self.draft, self.before, self.remark = None, None, ""
        if self.floating is not None and self.floating.result != board:
            self.floating = self.selection = None
        if self.selection is not None and not self.selection.mask(board.shape).any():
            self.selection = None

    def forget_board(self) -> None:
        self.selection = self.floating = self.draft = self.before = self.target_par = None
        self.remark = ""
