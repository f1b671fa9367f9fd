"""The edits that painting tools make, on a board of any game and tiling."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import dist, hypot
from typing import TypeVar

import numpy as np

from studio.board.board import Board
from studio.board.geometry import Cells, Geometry, Points, Tiling
from studio.board.grid import MAX_SIDE, Cell, Grid, Mask, Shape, cells_of, check_size
from studio.board.symmetry import LEFT_RIGHT, STAY, TOP_BOTTOM, turn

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
        rows = slice(max(self.top, 0), max(self.top + self.rows, 0))
        return rows, slice(max(self.left, 0), max(self.left + self.cols, 0))

    def mask(self, shape: Shape) -> Mask:
        mask = np.zeros(shape, np.bool_)
        mask[self.slices] = True
        return mask

    def contains(self, cell: Cell) -> bool:
        return 0 <= cell[0] - self.top < self.rows and 0 <= cell[1] - self.left < self.cols

    def within(self, shape: Shape) -> "Box":
        last = self.top + self.rows - 1, self.left + self.cols - 1
        return Box.between(nearest_cell((self.top, self.left), shape), nearest_cell(last, shape))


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


def spares_start(board: Board, cells: Grid) -> bool:
    """Tells whether painting the board like this would leave out the start."""
    return board.start is not None and not board.can_start_on(int(cells[board.start]))


def paint(board: AnyBoard, mask: Mask | bool, values: int | Grid) -> AnyBoard:
    """Paints the masked cells, but for a start that could not take the new value."""
    cells = np.where(mask, values, board.cells).astype(np.int8)
    if spares_start(board, cells):
        cells[board.start] = board.cells[board.start]
    return board.with_cells(cells)


@dataclass(frozen=True, eq=False)
class Piece:
    """Cells that are lifted off a board, to be moved or turned. They may lie past its edge."""

    tiling: Tiling
    cells: Cells
    values: Grid
    # Where its middle is meant to be. The cells snap to the tiling, and must not drift by that.
    middle: Points

    @classmethod
    def of(cls, tiling: Tiling, block: Grid, corner: Cell) -> "Piece":
        cells = np.argwhere(np.ones(block.shape)) + corner
        return cls(tiling, cells, block.ravel(), tiling.centers(cells).mean(axis=0))

    @property
    def box(self) -> Box:
        return Box.between(self.cells.min(axis=0).tolist(), self.cells.max(axis=0).tolist())

    def shifted(self, start: Cell, end: Cell) -> "Piece":
        before, after = self.tiling.centers(np.array([start, end]))
        return self.moved(STAY, self.middle + after - before)

    def moved(self, motion: Points, middle: Points | None = None) -> "Piece":
        """Mirrors or turns the piece, and lays it on the nearest cells that it fits."""
        middle = self.middle if middle is None else middle
        points = self.tiling.centers(self.cells)
        points = (points - points.mean(axis=0)) @ motion + middle
        return replace(self, cells=next(_fits(self.tiling, points)), middle=middle)

    def mask(self, geometry: Geometry) -> Mask:
        return geometry.mask(self.cells[geometry.holds(self.cells)] @ (geometry.cols, 1))

    def laid_on(self, board: Board) -> Grid:
        values, inside = board.cells.copy(), board.geometry.holds(self.cells)
        values[tuple(self.cells[inside].T)] = self.values[inside]
        return values


def _fits(tiling: Tiling, points: Points) -> Iterator[Cells]:
    """Yields the cells that the points become when they are slid a little, nearest first."""
    under = tiling.geometry((1, 1)).cell_at(*points[0])
    slides = tiling.centers(np.argwhere(np.ones((3, 3))) - 1 + under) - points[0]
    for slide in sorted(slides, key=lambda slide: round(hypot(*slide), 6)):
        if (cells := tiling.cells_at(points + slide)) is not None:
            yield cells


def lock(board: AnyBoard, mask: Mask, locked: bool) -> AnyBoard:
    return replace(board, locks=np.where(mask, locked, board.locked))


def move_start(board: AnyBoard, cell: Cell) -> AnyBoard:
    return replace(board, start=cell) if board.can_start_on(int(board.cells[cell])) else board


def flip(board: AnyBoard, left_right: bool) -> AnyBoard:
    return _rearranged(board, LEFT_RIGHT if left_right else TOP_BOTTOM, board.tiling)


def rotate(board: AnyBoard) -> AnyBoard:
    """Turns the board a quarter clockwise, so that a tiling's rows become its columns."""
    return _rearranged(board, turn(4), board.tiling.transposed)


def shape_on(tiling: Tiling, board: Board) -> Shape:
    """Finds the rows and columns that keep the drawing's proportions on another tiling."""
    old, new = (each.pitch[::-1] / each.pitch.max() for each in (board.tiling, tiling))
    rows, cols = np.rint(board.shape * old / new).clip(1, MAX_SIDE).astype(int).tolist()
    return rows, cols


def retile(board: AnyBoard, tiling: Tiling, shape: Shape) -> AnyBoard:
    """Stretches the drawing over another tiling."""
    check_size(*shape)
    sizes = list(zip(board.shape, shape, strict=True))
    source = np.ix_(*((2 * np.arange(new) + 1) * old // (2 * new) for old, new in sizes))
    cells, start = board.cells[source], board.start
    if start is not None:
        row, col = (
            (2 * at + 1) * new // (2 * old) for at, (old, new) in zip(start, sizes, strict=True)
        )
        cells[row, col], start = board.cells[start], (row, col)
    return replace(board, cells=cells, locks=board.locked[source], start=start, tiling=tiling)


def resize(board: AnyBoard, shape: Shape, blank: int, centered: bool = False) -> AnyBoard:
    """Keeps the drawing. A start that falls off moves to the nearest cell that is left."""
    check_size(*shape)
    # A shift by part of a period would shear the drawing.
    sizes = zip(shape, board.shape, board.tiling.period, strict=True)
    top, left = (int((new - old) / 2 / period) * period * centered for new, old, period in sizes)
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


def trim(board: AnyBoard) -> AnyBoard:
    """Cuts off the rows and columns of holes around the outline, as far as the tiling allows."""
    if not len(solid := np.argwhere(board.solid)):
        return board
    corner = solid.min(axis=0) // board.tiling.period * board.tiling.period
    kept = Box.between(corner.tolist(), solid.max(axis=0).tolist())
    start = board.start and (board.start[0] - kept.top, board.start[1] - kept.left)
    cells, locks = board.cells[kept.slices], board.locked[kept.slices]
    return replace(board, cells=cells, locks=locks, start=start)


def nearest_cell(cell: Cell, shape: Shape) -> Cell:
    return min(max(cell[0], 0), shape[0] - 1), min(max(cell[1], 0), shape[1] - 1)


def _rearranged(board: AnyBoard, motion: Points, tiling: Tiling) -> AnyBoard:
    """Moves every cell. Where they then fill no rectangle, holes make up the smallest one."""
    for kept in np.ones(board.shape, np.bool_), board.solid:
        if not kept.any():
            return board
        fits = _fits(tiling, board.geometry.centers[kept] @ motion)
        placed = (cells - cells.min(axis=0) // tiling.period * tiling.period for cells in fits)
        cells = min(placed, key=lambda cells: (cells.max(axis=0) + 1).prod())
        shape = cells.max(axis=0) + 1
        if shape.prod() == len(cells):
            break
    values, locks = np.full(shape, board.hole, np.int8), np.zeros(shape, np.bool_)
    values[tuple(cells.T)], locks[tuple(cells.T)] = board.cells[kept], board.locked[kept]
    start = board.start and tuple(cells[cells_of(kept).index(board.start)].tolist())
    return replace(board, cells=values, locks=locks, start=start, tiling=tiling)
