"""The painting tools. Each turns a drag into a draft board, which becomes one undo step."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from studio.base.text import tr_later
from studio.board import editing
from studio.board.board import Board
from studio.board.editing import Box
from studio.board.grid import Cell, Mask
from studio.ui.models.editor import Editor, Floating


@dataclass
class Tool:
    """One use of a tool, from the press at `origin` to the release."""

    name: ClassVar[str]  # of its icon too
    label: ClassVar[str]
    keys: ClassVar[tuple[str, ...]]
    hint: ClassVar[str]
    # From the keyboard, Space both begins and ends it.
    two_points: ClassVar[bool] = False
    paints: ClassVar[bool] = True

    editor: Editor
    board: Board
    ink: int
    # What a cell holds once it is moved away.
    blank: int
    origin: Cell
    control: bool = False
    # Whether it was last asked to put the start where no game can start.
    refused: bool = False

    def __post_init__(self) -> None:
        self._last = self.origin
        self._trail = np.zeros(self.board.shape, np.bool_)

    def drag(self, place: Cell, shift: bool) -> Board:
        """Returns the board as it would be if the drag ended here, which may be off the board."""
        return self.board

    def _painted(self, mask: Mask) -> Board:
        return self._inked(self.editor.symmetry.spread(self.board.geometry, mask))

    def _inked(self, mask: Mask) -> Board:
        self.refused = editing.spares_start(self.board, np.where(mask, self.ink, self.board.cells))
        return editing.paint(self.board, mask, self.ink)

    def _trace(self, place: Cell) -> Mask:
        """Returns every cell passed so far. Joining the points leaves no gap in a fast drag."""
        self._trail |= editing.line_mask(self.board.geometry, self._last, place)
        self._last = place
        return self._trail

    def _on_board(self, place: Cell) -> Cell:
        return editing.nearest_cell(place, self.board.shape)


class Brush(Tool):
    name, label, keys = "brush", tr_later("Brush"), ("B",)
    hint = tr_later("Drag to paint. Shift+click draws a line from the last cell.")

    def drag(self, place: Cell, shift: bool) -> Board:
        return self._painted(self._trace(place))


class Line(Tool):
    name, label, keys, two_points = "line", tr_later("Line"), ("L",), True
    hint = tr_later("Drag to draw a line.")

    def drag(self, place: Cell, shift: bool) -> Board:
        return self._painted(editing.line_mask(self.board.geometry, self.origin, place))


class Rectangle(Tool):
    name, label, keys, two_points = "rectangle", tr_later("Rectangle"), ("U", "P"), True
    hint = tr_later("Drag to fill a rectangle. Shift makes it a square.")

    def drag(self, place: Cell, shift: bool) -> Board:
        if shift:
            row, col = self.origin
            down, right = place[0] - row, place[1] - col
            side = max(abs(down), abs(right))
            place = row + (side if down >= 0 else -side), col + (side if right >= 0 else -side)
        return self._painted(Box.between(self.origin, place).mask(self.board.shape))


class Bucket(Tool):
    name, label, keys = "bucket", tr_later("Bucket"), ("G", "F")
    hint = tr_later("Click to fill an area.")

    def drag(self, place: Cell, shift: bool) -> Board:
        return self._painted(self.board.geometry.sides.area_at(self.board.cells, self.origin))


class Replace(Tool):
    name, label, keys = "replace", tr_later("Replace"), ("C",)
    hint = tr_later("Click a cell to repaint every cell like it.")

    def drag(self, place: Cell, shift: bool) -> Board:
        return self._inked(self.board.cells == self.board.cells[self.origin])


class Picker(Tool):
    name, label, keys = "picker", tr_later("Picker"), ("I",)
    hint = tr_later("Click a cell to paint with what it holds.")
    paints = False

    def drag(self, place: Cell, shift: bool) -> Board:
        self.editor.ink = int(self.board.cells[self._on_board(place)])
        return self.board


class Select(Tool):
    name, label, keys, two_points = "select", tr_later("Select and move"), ("M", "R"), True
    hint = tr_later("Drag to select, then drag the selection to move it. Esc clears it.")
    paints = False

    def __post_init__(self) -> None:
        box = self.editor.selection
        moves = box is not None and box.contains(self.origin)
        self._lifted = self.editor.lift(self.board, self.blank) if moves else None

    def drag(self, place: Cell, shift: bool) -> Board:
        if self._lifted is None:
            self.editor.selection = Box.between(self.origin, self._on_board(place))
            self.editor.floating = None
            return self.board
        moved = Floating(self._lifted.piece.shifted(self.origin, place), self._lifted.beneath)
        self.editor.hold(moved)
        self.refused = moved.spares_start
        return moved.result


class Start(Tool):
    name, label, keys = "start", tr_later("Set the start"), ("S",)
    hint = tr_later("Click the cell where play starts.")
    paints = False

    def drag(self, place: Cell, shift: bool) -> Board:
        moved = editing.move_start(self.board, self._on_board(place))
        self.refused = moved.start != self._on_board(place)
        return moved


class Lock(Tool):
    name, label, keys = "lock", tr_later("Lock"), ("K",)
    hint = tr_later(
        "Drag to lock or unlock cells against automatic changes. Ctrl+click takes all cells alike."
    )
    paints = False

    def drag(self, place: Cell, shift: bool) -> Board:
        if self.control:
            mask = self.board.cells == self.board.cells[self.origin]
        else:
            mask = self.editor.symmetry.spread(self.board.geometry, self._trace(place))
        return editing.lock(self.board, mask, not self.board.locked[self.origin])


class Pan(Tool):
    name, label, keys = "pan", tr_later("Pan"), ("H",)
    hint = tr_later("Drag to move a zoomed board. Ctrl+wheel zooms.")
    paints = False


TOOLS: dict[str, type[Tool]] = {
    tool.name: tool
    for tool in (Brush, Line, Rectangle, Bucket, Replace, Picker, Select, Start, Lock, Pan)
}
