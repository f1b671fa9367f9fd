"""Cells, grids and connected areas. Code counts from 0; messages count from 1."""

from typing import TypeVar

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
