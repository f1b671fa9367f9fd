"""The edits that painting tools make, on a board of either game."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum
from math import dist
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from studio.board.board import Board
from studio.board.geometry import Geometry
from studio.board.grid import Cell, Grid, Mask, Shape, check_size

AnyBoard = TypeVar("AnyBoard", bound=Board)


@dataclass(frozen=True)
class Box:
    """A rectangle of cells, which may reach past the board."""

    top: int
    left: int
    rows: int
    cols: int

    @classmethod
    def between(cls, a: Cell, b: Cell) -> "Box":
        return cls(min(a[0], b[0]), min(a[1], b[1]), abs(a[0] - b[0]) + 1, abs(a[1] - b[1]) + 1)

    @classmethod
    def around(cls, cell: Cell, reach: int) -> "Box":
        return cls(cell[0] - reach, cell[1] - reach, 2 * reach + 1, 2 * reach + 1)

    @property
    def slices(self) -> tuple[slice, slice]:
        return (
            slice(max(self.top, 0), max(self.top + self.rows, 0)),
            slice(max(self.left, 0), max(self.left + self.cols, 0)),
        )

    def mask(self, shape: Shape) -> Mask:
        mask = np.zeros(shape, np.bool_)
        mask[self.slices] = True
        return mask

    def contains(self, cell: Cell) -> bool:
        return 0 <= cell[0] - self.top < self.rows and 0 <= cell[1] - self.left < self.cols

    def within(self, shape: Shape) -> "Box":
        last = self.top + self.rows - 1, self.left + self.cols - 1
        return Box.between(nearest_cell((self.top, self.left), shape), nearest_cell(last, shape))

    def moved(self, down: int, right: int) -> "Box":
        return replace(self, top=self.top + down, left=self.left + right)


def line_mask(geometry: Geometry, a: Cell, b: Cell) -> Mask:
    """Draws a line whose cells join by their sides, since a step across a corner would leak a
    flood. Either end may lie off the board."""
    (left, top), goal = geometry.center(a), geometry.center(b)

    def astray(cell: Cell) -> float:
        x, y = geometry.center(cell)
        return abs((x - left) * (goal[1] - top) - (y - top) * (goal[0] - left))

    line = [a]
    while way := dist(geometry.center(line[-1]), goal):
        sides = geometry.sides.on_plane(line[-1])
        line.append(min((c for c in sides if dist(geometry.center(c), goal) < way), key=astray))
    return geometry.mask(map(geometry.spot, filter(Box(0, 0, *geometry.shape).contains, line)))


class Symmetry(Enum):
    NONE = "none"
    LEFT_RIGHT = "left-right"
    TOP_BOTTOM = "top-bottom"
    BOTH = "both"
    HALF_TURN = "half-turn"
    QUARTER_TURN = "quarter-turn"

    def spread(self, mask: Mask) -> Mask:
        """Adds the cells' images. A board that is not square has only the half turn."""
        if self in (Symmetry.LEFT_RIGHT, Symmetry.BOTH):
            mask = mask | mask[:, ::-1]
        if self in (Symmetry.TOP_BOTTOM, Symmetry.BOTH):
            mask = mask | mask[::-1]
        if self in (Symmetry.HALF_TURN, Symmetry.QUARTER_TURN):
            mask = mask | mask[::-1, ::-1]
        if self is Symmetry.QUARTER_TURN and mask.shape[0] == mask.shape[1]:
            mask = mask | np.rot90(mask)
        return mask


def spares_start(board: Board, cells: Grid) -> bool:
    """Tells whether painting the board like this would leave out the start."""
    return board.start is not None and not board.can_start_on(int(cells[board.start]))


def paint(board: AnyBoard, mask: Mask, values: int | Grid) -> AnyBoard:
    """Paints the masked cells, but for a start that could not take the new value."""
    cells = np.where(mask, values, board.cells).astype(np.int8)
    if spares_start(board, cells):
        cells[board.start] = board.cells[board.start]
    return board.with_cells(cells)


def paste(board: AnyBoard, block: Grid, box: Box) -> AnyBoard:
    return paint(board, box.mask(board.shape), overlaid(board, block, box))


def overlaid(board: Board, block: Grid, box: Box) -> Grid:
    values = board.cells.copy()
    target = values[box.slices]
    top, left = max(-box.top, 0), max(-box.left, 0)
    target[:] = block[top : top + target.shape[0], left : left + target.shape[1]]
    return values


def lock(board: AnyBoard, mask: Mask, locked: bool) -> AnyBoard:
    return replace(board, locks=np.where(mask, locked, board.locked))


def move_start(board: AnyBoard, cell: Cell) -> AnyBoard:
    return replace(board, start=cell) if board.can_start_on(int(board.cells[cell])) else board


def flip(board: AnyBoard, left_right: bool) -> AnyBoard:
    return _rearranged(board, np.fliplr if left_right else np.flipud)


def rotate(board: AnyBoard) -> AnyBoard:
    """Turns the board a quarter clockwise."""
    return _rearranged(board, lambda grid: np.rot90(grid, -1))


def resize(board: AnyBoard, shape: Shape, blank: int, centered: bool = False) -> AnyBoard:
    """Keeps the drawing. A start that falls off moves to the nearest cell that is left."""
    check_size(*shape)
    top, left = (
        int((new - old) / 2) if centered else 0 for new, old in zip(shape, board.shape, strict=True)
    )
    there = Box(top, left, *board.shape).slices
    here = Box(-top, -left, *shape).slices
    cells, locks = np.full(shape, blank, np.int8), np.zeros(shape, np.bool_)
    cells[there], locks[there] = board.cells[here], board.locked[here]
    start = board.start
    if start is not None:
        start = nearest_cell((start[0] + top, start[1] + left), shape)
        if not board.can_start_on(int(cells[start])):
            cells[start] = blank
    return replace(board, cells=cells, locks=locks, start=start)


def nearest_cell(cell: Cell, shape: Shape) -> Cell:
    return min(max(cell[0], 0), shape[0] - 1), min(max(cell[1], 0), shape[1] - 1)


def _rearranged(board: AnyBoard, move: Callable[[NDArray[Any]], NDArray[Any]]) -> AnyBoard:
    start = board.start
    if start is not None:
        row, col = np.argwhere(move(Box(*start, 1, 1).mask(board.shape)))[0].tolist()
        start = row, col
    return replace(board, cells=move(board.cells), locks=move(board.locked), start=start)
