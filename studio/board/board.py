"""What every board is: a grid of small numbers, which lets one set of tools paint them all."""

from dataclasses import dataclass, field, fields, replace
from typing import ClassVar, Self

import numpy as np

from studio.base.errors import InputError
from studio.base.text import tr
from studio.board.geometry import SQUARES, Geometry, Tiling
from studio.board.grid import Cell, Grid, Mask, Shape, cell_name, check_size, frozen


@dataclass(frozen=True, eq=False)
class Board:
    """An immutable value. The arrays given to it become read-only."""

    # The value of a place where the board has no cell.
    hole: ClassVar[int] = -3

    cells: Grid
    start: Cell | None = None
    # Cells that tuning and repairs may not change; None when there are none.
    locks: Mask | None = None
    tiling: Tiling = field(default=SQUARES, kw_only=True)

    def __post_init__(self) -> None:
        check_size(*self.cells.shape)
        object.__setattr__(self, "cells", frozen(np.ascontiguousarray(self.cells, np.int8)))
        if self.locks is not None:
            object.__setattr__(self, "locks", frozen(self.locks) if self.locks.any() else None)
        if self.start is not None and not self.contains(self.start):
            raise InputError(
                tr("the start, {cell}, is outside the {rows} × {cols} board").format(
                    cell=cell_name(self.start), rows=self.rows, cols=self.cols
                )
            )

    def __eq__(self, other: object) -> bool:
        return isinstance(other, type(self)) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def _identity(self) -> tuple[object, ...]:
        values = (getattr(self, each.name) for each in fields(self))
        return self.shape, *(v.tobytes() if isinstance(v, np.ndarray) else v for v in values)

    @property
    def rows(self) -> int:
        return int(self.cells.shape[0])

    @property
    def cols(self) -> int:
        return int(self.cells.shape[1])

    @property
    def shape(self) -> Shape:
        return self.rows, self.cols

    @property
    def geometry(self) -> Geometry:
        return self.tiling.geometry(self.cells.shape)

    @property
    def variant(self) -> str:
        """Names the rules, where the same cells can be played by several. It is stored."""
        return "" if self.tiling is SQUARES else self.tiling.name

    @property
    def solid(self) -> Mask:
        """The places that are cells, and not holes."""
        solid: Mask = self.cells != self.hole
        return solid

    @property
    def locked(self) -> Mask:
        return np.zeros(self.shape, np.bool_) if self.locks is None else self.locks

    def contains(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.rows and 0 <= cell[1] < self.cols

    def plays_like(self, other: "Board") -> bool:
        """Tells whether the two differ at most in looks and locks."""
        same_rules = (self.variant, self.start) == (other.variant, other.start)
        return same_rules and np.array_equal(self.cells, other.cells)

    def with_cells(self, cells: Grid) -> Self:
        return replace(self, cells=cells)

    def can_start_on(self, value: int) -> bool:
        """Tells whether the start cell may hold this value. The tools keep others off it."""
        return True
