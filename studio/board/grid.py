"""Cells, grids and connected areas. Code counts from 0; messages count from 1."""

from collections.abc import Iterator
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from studio.base.errors import InputError
from studio.base.text import tr

MAX_SIDE = 256

Cell = tuple[int, int]
Shape = tuple[int, int]
Grid = NDArray[np.int8]
Mask = NDArray[np.bool_]
Labels = NDArray[np.int32]

Scalar = TypeVar("Scalar", bound=np.generic)


def cell_name(cell: Cell) -> str:
    return tr("row {row}, column {column}").format(row=cell[0] + 1, column=cell[1] + 1)


def check_size(rows: int, cols: int) -> None:
    if not (1 <= rows <= MAX_SIDE and 1 <= cols <= MAX_SIDE):
        raise InputError(
            tr("a board has 1 to {most} rows and columns, not {rows} × {cols}").format(
                most=MAX_SIDE, rows=rows, cols=cols
            )
        )


def frozen(array: NDArray[Scalar]) -> NDArray[Scalar]:
    """Makes the array read-only, so that threads and undo steps can share it, and returns it."""
    array.flags.writeable = False
    return array


def cells_of(mask: Mask) -> list[Cell]:
    rows, cols = np.nonzero(mask)
    return list(zip(rows.tolist(), cols.tolist(), strict=True))


def spots_in(mask: Mask) -> list[int]:
    """Lists the mask's cells as `row * cols + col`."""
    spots: list[int] = mask.ravel().nonzero()[0].tolist()
    return spots


def runs(mask: Mask) -> tuple[NDArray[np.intp], NDArray[np.intp], NDArray[np.intp]]:
    """Finds the row, first column and end column of each unbroken run of cells."""
    padded = np.pad(mask, ((0, 0), (1, 1)))
    rows, cols = np.nonzero(padded[:, 1:] != padded[:, :-1])
    return rows[::2], cols[::2], cols[1::2]


def around(cell: Cell, shape: Shape) -> Iterator[Cell]:
    """The up to eight cells that touch this one."""
    row, col = cell
    for r in range(max(row - 1, 0), min(row + 2, shape[0])):
        for c in range(max(col - 1, 0), min(col + 2, shape[1])):
            if r != row or c != col:
                yield r, c


def count_around(mask: Mask) -> Grid:
    """For each cell, how many of its eight neighbors are in the mask."""
    padded = np.zeros((mask.shape[0] + 2, mask.shape[1] + 2), np.int8)
    padded[1:-1, 1:-1] = mask
    columns = padded[:-2] + padded[1:-1] + padded[2:]
    counts: Grid = columns[:, :-2] + columns[:, 1:-1] + columns[:, 2:] - padded[1:-1, 1:-1]
    return counts


def neighbor_pairs(grid: NDArray[Scalar], diagonal: bool = False) -> NDArray[Scalar]:
    """Two rows that hold the values of each pair of neighboring cells, each pair once."""
    pairs = [(grid[:, :-1], grid[:, 1:]), (grid[:-1], grid[1:])]
    if diagonal:
        pairs += [(grid[:-1, :-1], grid[1:, 1:]), (grid[:-1, 1:], grid[1:, :-1])]
    return np.array([np.concatenate(side, axis=None) for side in zip(*pairs, strict=True)])


def label_areas(values: NDArray[Any], diagonal: bool = False) -> Labels:
    """Numbers the connected areas of equal value from 0, in reading order."""
    root = np.arange(values.size, dtype=np.int32)
    first, second = neighbor_pairs(root.reshape(values.shape), diagonal)
    joined = values.ravel()[first] == values.ravel()[second]
    # Union-find in whole-array steps: hook each root to a smaller one, then flatten the trees.
    while joined.any():
        first, second = first[joined], second[joined]
        np.minimum.at(root, np.maximum(first, second), np.minimum(first, second))
        while ((higher := root[root]) != root).any():
            root = higher
        first, second = root[first], root[second]
        joined = first != second
    number = np.cumsum(root == np.arange(values.size), dtype=np.int32) - 1
    return number[root].reshape(values.shape)


def area_at(values: NDArray[Any], cell: Cell) -> Mask:
    """The cells connected to this one through its own value: up, down, left and right."""
    labels = label_areas(values == values[cell])
    area: Mask = labels == labels[cell]
    return area
