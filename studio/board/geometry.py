"""Where a board's cells lie and which are neighbors, all derived from the corners of a cell.

Rules use only neighbors, and views only polygons and outlines. Loops and kernels know a cell by
its spot, `row * cols + col`. Points are (x, y) in cell sizes, from the board's top left corner.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from functools import cached_property, lru_cache
from itertools import pairwise, product
from math import dist
from pkgutil import resolve_name
from typing import Any

import numpy as np
from numpy.typing import NDArray

from studio.base.text import tr, tr_later
from studio.board.grid import Cell, Grid, Labels, Mask, Scalar, Shape, frozen

Point = tuple[float, float]
# How many rows down and columns right one cell is from another.
Step = tuple[int, int]
Corners = tuple[tuple[int, int], ...]
# Rows of x and y, and rows of row and column.
Points = NDArray[np.float64]
Cells = NDArray[np.intp]
_Part = tuple[slice, slice]

# In a table of neighbors, where the board ends.
NO_CELL = -1
# No tiling has neighbors more rows or columns apart than this.
_REACH = 2


class Tiling(ABC):
    """A way to cover the plane with cells that stand in rows and columns."""

    # For files and options, and for people.
    name: str
    label: str
    # The length of one step of `corners`, in x and in y.
    unit: Point = (1.0, 1.0)
    # After how many rows and columns the pattern repeats.
    period: Shape = (1, 1)

    @abstractmethod
    def corners(self, row: int, col: int) -> Corners:
        """Lists a cell's corners clockwise, in whole numbers so that shared corners are equal."""

    def geometry(self, shape: tuple[int, ...]) -> "Geometry":
        return _geometry(self, shape)

    def title(self) -> str:
        return tr(self.label)

    @cached_property
    def pitch(self) -> Points:
        """How far apart the columns and the rows are, as x and y."""
        step = np.subtract(self.corners(*self.period)[0], self.corners(0, 0)[0])
        return np.array(step * self.unit / self.period[::-1])

    def centers(self, cells: Cells) -> Points:
        rows, cols = np.moveaxis(cells % self.period, -1, 0)
        centers: Points = cells[..., ::-1] * self.pitch + self._offsets[rows, cols]
        return centers

    def cells_at(self, centers: Points) -> Cells | None:
        """Finds the cells with these centers. None if any of the points is no cell's center."""
        cells, found = np.zeros(centers.shape, np.intp), np.zeros(len(centers), np.bool_)
        for first in np.ndindex(self.period):
            steps = ((centers - self._offsets[first]) / self.pitch)[:, ::-1]
            periods = (steps - first) / self.period
            whole = np.rint(periods)
            fits = (np.abs(periods - whole) < 1e-6).all(axis=1)
            cells[fits], found[fits] = whole[fits] * self.period + first, True
        return cells if found.all() else None

    @cached_property
    def _offsets(self) -> Points:
        """For each cell of one period, how far its center is from where the pitch alone puts it."""
        cells = np.moveaxis(np.indices(self.period), 0, -1)
        means = [np.mean(self.corners(*cell), axis=0) for cell in np.ndindex(self.period)]
        offsets: Points = np.reshape(means, cells.shape) * self.unit - cells[..., ::-1] * self.pitch
        return offsets

    @cached_property
    def transposed(self) -> "Tiling":
        """The same tiling with rows and columns swapped."""
        return self if self is SQUARES else _InColumns(self)

    def __repr__(self) -> str:
        return self.name

    def __reduce__(self) -> tuple[Any, ...]:
        # Tilings are compared by identity, which must survive the way to another process.
        return _named, (self.name,)


def _named(name: str) -> Tiling:
    tiling: Tiling = resolve_name("studio.board.tilings:TILINGS")[name]
    return tiling


class _InColumns(Tiling):
    def __init__(self, rows: Tiling) -> None:
        self.transposed = rows
        self.name = f"{rows.name}-columns"
        self.unit, self.period = rows.unit[::-1], rows.period[::-1]

    def title(self) -> str:
        return tr("{tiling} in columns").format(tiling=self.transposed.title())

    def corners(self, row: int, col: int) -> Corners:
        return tuple((y, x) for x, y in reversed(self.transposed.corners(col, row)))


class Squares(Tiling):
    name, label = "square", tr_later("Squares")

    def corners(self, row: int, col: int) -> Corners:
        return (col, row), (col + 1, row), (col + 1, row + 1), (col, row + 1)


SQUARES = Squares()


class Neighbors:
    """One kind of neighbors on one board: those across a side, or all that touch."""

    def __init__(self, shape: Shape, period: Shape, steps: dict[Cell, list[Step]]) -> None:
        self._shape, self._period = shape, period
        # The steps to the neighbors, for each cell of the tiling's first period.
        self._steps = steps
        # How many neighbors a cell can have.
        self.most = max(map(len, steps.values()))

    def of(self, cell: Cell) -> list[Cell]:
        rows, cols = self._shape
        return [(r, c) for r, c in self.on_plane(cell) if 0 <= r < rows and 0 <= c < cols]

    def on_plane(self, cell: Cell) -> list[Cell]:
        """Lists a cell's neighbors as if the board had no edge."""
        row, col = cell
        steps = self._steps[row % self._period[0], col % self._period[1]]
        return [(row + down, col + right) for down, right in steps]

    @cached_property
    def table(self) -> Labels:
        """The neighbors' spots, in a row of `most` for each spot. NO_CELL can stand anywhere."""
        spots = np.arange(self._shape[0] * self._shape[1], dtype=np.int32).reshape(self._shape)
        table = np.full((*self._shape, self.most), NO_CELL, np.int32)
        for index, _, here, there in self._shifts:
            table[(*here, index)] = spots[there]
        return frozen(table.reshape(spots.size, self.most))

    @cached_property
    def lists(self) -> list[tuple[int, ...]]:
        """The neighbors' spots for each spot, for loops in Python."""
        # One int object for each spot takes a third of the memory.
        spots = np.arange(len(self.table)).astype(object)
        lists = list(zip(*spots[self.table.T].tolist(), strict=True))
        for spot in np.flatnonzero((self.table == NO_CELL).any(axis=1)).tolist():
            lists[spot] = tuple([other for other in self.table[spot].tolist() if other != NO_CELL])
        return lists

    def count(self, mask: Mask) -> Grid:
        """Counts, for each cell, its neighbors that are in the mask."""
        counts = np.zeros(self._shape, np.int8)
        for _, _, here, there in self._shifts:
            counts[here] += mask[there]
        return counts

    def beside(self, mask: Mask) -> Mask:
        """Finds the cells with a neighbor in the mask, whether or not they are in it themselves."""
        found = np.zeros(self._shape, np.bool_)
        for _, _, here, there in self._shifts:
            found[here] |= mask[there]
        return found

    def pairs(self, values: NDArray[Scalar]) -> NDArray[Scalar]:
        """Returns two rows that hold the values of each pair of neighbors, each pair once."""
        pairs = [
            (values[here], values[there]) for _, step, here, there in self._shifts if step > (0, 0)
        ]
        return np.array([np.concatenate(side, axis=None) for side in zip(*pairs, strict=True)])

    def areas(self, values: NDArray[Any]) -> Labels:
        """Numbers the connected areas of equal value from 0, in reading order."""
        first, second = self.pairs(np.arange(values.size, dtype=np.int32).reshape(values.shape))
        return self.linked(first, second, values.ravel()[first] == values.ravel()[second])

    def linked(self, first: NDArray[Any], second: NDArray[Any], joined: Mask) -> Labels:
        """Numbers, in the same way, the areas that the `joined` pairs of spots make."""
        spots = np.arange(self._shape[0] * self._shape[1], dtype=np.int32)
        root = spots.copy()
        # Union-find in whole-array steps: hook each root to a smaller one, then flatten the trees.
        while joined.any():
            first, second = first[joined], second[joined]
            np.minimum.at(root, np.maximum(first, second), np.minimum(first, second))
            while ((higher := root[root]) != root).any():
                root = higher
            first, second = root[first], root[second]
            joined = first != second
        number = np.cumsum(root == spots, dtype=np.int32) - 1
        return number[root].reshape(self._shape)

    def area_at(self, values: NDArray[Any], cell: Cell) -> Mask:
        """Finds the cells that are connected to this one through its own value."""
        labels = self.areas(values == values[cell])
        area: Mask = labels == labels[cell]
        return area

    @cached_property
    def _shifts(self) -> list[tuple[int, Step, _Part, _Part]]:
        """Each step with its index, the cells that can take it, and the cells that they reach."""
        shifts = []
        for first, steps in self._steps.items():
            for index, step in enumerate(steps):
                rows, cols = map(_shift, first, step, self._period, self._shape)
                shifts.append((index, step, (rows[0], cols[0]), (rows[1], cols[1])))
        return shifts


def _shift(first: int, by: int, period: int, size: int) -> tuple[slice, slice]:
    """Slices the rows or columns of one period that stay on the board, before and after a step."""
    start = first if first + by >= 0 else (first + by) % period - by
    end = max(min(size, size - by), start)
    return slice(start, end, period), slice(start + by, end + by, period)


class Geometry:
    """A tiling cut to a board's rows and columns. Get it from `board.geometry`, which caches it."""

    def __init__(self, tiling: Tiling, shape: Shape) -> None:
        self.tiling, self.shape = tiling, shape
        self.rows, self.cols = shape
        self.size = self.rows * self.cols

    @cached_property
    def sides(self) -> Neighbors:
        """The cells that share a side, as a flood sees them: up, down, left, right on squares."""
        # Seeded boards depend on the order of both kinds of neighbors.
        steps = {
            first: sorted(steps, key=lambda step: abs(step[1]))
            for first, steps in _steps_sharing(self.tiling, 2).items()
        }
        return Neighbors(self.shape, self.tiling.period, steps)

    @cached_property
    def touching(self) -> Neighbors:
        """The cells that share a side or a corner, as a number sees them, in reading order."""
        return Neighbors(self.shape, self.tiling.period, _steps_sharing(self.tiling, 1))

    def spot(self, cell: Cell) -> int:
        return int(cell[0]) * self.cols + int(cell[1])

    def cell(self, spot: int) -> Cell:
        return divmod(spot, self.cols)

    def cells(self, spots: Iterable[int]) -> tuple[Cell, ...]:
        """Lists the cells at these spots, in reading order."""
        return tuple([divmod(spot, self.cols) for spot in sorted(spots)])

    def mask(self, spots: Iterable[int]) -> Mask:
        mask = np.zeros(self.size, np.bool_)
        mask[list(spots)] = True
        return mask.reshape(self.shape)

    def polygon(self, cell: Cell) -> list[Point]:
        """Lists a cell's corners clockwise. The cell may lie off the board."""
        across, down = self.tiling.unit
        return [(x * across, y * down) for x, y in self.tiling.corners(*cell)]

    def center(self, cell: Cell) -> Point:
        xs, ys = zip(*self.polygon(cell), strict=True)
        return sum(xs) / len(xs), sum(ys) / len(ys)

    @cached_property
    def centers(self) -> Points:
        """The x and y of every cell, by row and column."""
        return frozen(self.tiling.centers(np.moveaxis(np.indices(self.shape), 0, -1)))

    def holds(self, cells: Cells) -> Mask:
        """Tells which of the cells are on the board."""
        return np.asarray(((cells >= 0) & (cells < self.shape)).all(axis=-1))

    def distance(self, spot: int, other: int) -> float:
        """Measures the square of the distance between two centers, which serves to sort."""
        return round(dist(self.center(self.cell(spot)), self.center(self.cell(other))) ** 2, 6)

    @cached_property
    def extent(self) -> Point:
        """The board's width and height."""
        rows, cols = self.tiling.period
        last = product(range(self.rows)[-rows:], range(self.cols)[-cols:])
        xs, ys = zip(*(corner for cell in last for corner in self.polygon(cell)), strict=True)
        return max(xs), max(ys)

    def cell_at(self, x: float, y: float) -> Cell:
        """Finds the cell under a point. The tiling goes on past the board, so it may lie off it."""
        (left, top), (across, down) = self.center((0, 0)), self.tiling.pitch.tolist()
        row, col = round((y - top) / down), round((x - left) / across)
        near = product((row, row - 1, row + 1), (col, col - 1, col + 1))
        return next((cell for cell in near if _holds(self.polygon(cell), x, y)), (row, col))


def _holds(polygon: list[Point], x: float, y: float) -> bool:
    """Tells whether a point is inside. One on an edge belongs to the cell right of or below it."""
    crossings = sum(
        (y1 <= y) != (y2 <= y) and x < x1 + (y - y1) * (x2 - x1) / (y2 - y1)
        for (x1, y1), (x2, y2) in pairwise([*polygon, polygon[0]])
    )
    return crossings % 2 == 1


@lru_cache
def _steps_sharing(tiling: Tiling, corners: int) -> dict[Cell, list[Step]]:
    """Finds the steps to the cells that share so many corners, for each cell of one period."""
    steps = [step for step in product(range(-_REACH, _REACH + 1), repeat=2) if any(step)]
    found = {}
    for row, col in product(*map(range, tiling.period)):
        own = set(tiling.corners(row, col))
        found[row, col] = [
            (down, right)
            for down, right in steps
            if len(own.intersection(tiling.corners(row + down, col + right))) >= corners
        ]
    return found


class _TouchingSquares(Neighbors):
    """Sums the 3 × 3 block by rows and then by columns, in half the additions."""

    def count(self, mask: Mask) -> Grid:
        rows, width = mask.shape[0], mask.shape[1] + 1
        # One empty column parts the rows, since flat slices add faster than those with strides.
        padded = np.zeros((rows + 3) * width, np.int8)
        padded.reshape(-1, width)[1:-2, 1:] = mask
        ends = padded[: -2 * width] + padded[2 * width :]
        columns, size = ends + padded[width:-width], rows * width
        counts: Grid = columns[:size] + ends[1 : size + 1] + columns[2 : size + 2]
        return counts.reshape(rows, width)[:, :-1].copy()

    def beside(self, mask: Mask) -> Mask:
        return self.count(mask) > 0


class _SquareGeometry(Geometry):
    """Gives the same answers faster."""

    @cached_property
    def touching(self) -> Neighbors:
        return _TouchingSquares(self.shape, self.tiling.period, _steps_sharing(self.tiling, 1))

    def center(self, cell: Cell) -> Point:
        return cell[1] + 0.5, cell[0] + 0.5

    def distance(self, spot: int, other: int) -> float:
        cols = self.cols
        return (spot // cols - other // cols) ** 2 + (spot % cols - other % cols) ** 2

    def cell_at(self, x: float, y: float) -> Cell:
        return int(y // 1), int(x // 1)


@lru_cache(maxsize=16)
def _geometry(tiling: Tiling, shape: Shape) -> Geometry:
    return (_SquareGeometry if tiling is SQUARES else Geometry)(tiling, shape)
