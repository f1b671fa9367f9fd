"""Random boards: ordinary ones, and those that logic alone clears."""

import numpy as np

from studio.common.errors import InputError, UnmetError
from studio.common.grid import Cell, Mask, Shape, around, cell_name, check_size
from studio.common.jobs import UNWATCHED, Job
from studio.common.text import tr, tr_count
from studio.mines.analysis.tosses import has_toss
from studio.mines.board import MineBoard
from studio.mines.design.fairness import begin
from studio.mines.design.growing import grow

Seed = int | np.random.Generator | None

# Drawing whole boards until one is fair favors none of them, but works only up to about
# Expert's density. After that many cells or draws, boards are grown instead.
_DRAWN_CELLS, _MOST_DRAWS, _DENSEST_DRAWN = 40_000, 300, 0.23
_MOST_GROWN = 4


def check_settings(
    shape: Shape, mines: int, *, opening: bool = False, first: Cell | None = None
) -> None:
    """Raises unless the first click, wherever it falls if it is not given, can be kept clear."""
    rows, cols = shape
    check_size(rows, cols)
    if not 0 <= mines < rows * cols:
        raise InputError(
            tr("a {rows} × {cols} board takes 0 to {most} mines, not {mines}").format(
                rows=rows, cols=cols, most=rows * cols - 1, mines=mines
            )
        )
    if first is not None and not (0 <= first[0] < rows and 0 <= first[1] < cols):
        raise InputError(
            tr("the start, {cell}, is outside the {rows} × {cols} board").format(
                cell=cell_name(first), rows=rows, cols=cols
            )
        )
    if opening and mines > (most := _room(shape, first or _center(shape))):
        raise UnmetError(
            tr_count(
                "for the first click to open an area, this board can have at most {n} mine",
                "for the first click to open an area, this board can have at most {n} mines",
                most,
            )
        )


def deal(
    shape: Shape, mines: int, first: Cell | None = None, *, opening: bool = False, seed: Seed = None
) -> MineBoard:
    """A uniformly random board on which `first` is safe, or with `opening` a zero."""
    check_settings(shape, mines, opening=opening and first is not None, first=first)
    kept_clear = _kept_clear(shape, first, opening)
    return MineBoard.from_mines(_scatter(kept_clear, mines, np.random.default_rng(seed)), first)


def deal_no_guess(
    shape: Shape, mines: int, start: Cell | None = None, *, seed: Seed = None, job: Job = UNWATCHED
) -> MineBoard:
    """A board that is proven fair from its start cell, which is a zero where that can be."""
    check_settings(shape, mines, first=start)
    random = np.random.default_rng(seed)
    starts = [_center(shape), (0, 0)] if start is None else [start]
    for opening in (True, False):
        for cell in starts:
            if opening and mines > _room(shape, cell):
                continue
            if board := _find_fair(shape, mines, cell, opening, random, job):
                return board
    raise UnmetError(
        tr_count(
            "found no {rows} × {cols} board with {n} mine that can be cleared without guessing; "
            "try another size, mine count or start cell",
            "found no {rows} × {cols} board with {n} mines that can be cleared without guessing; "
            "try another size, mine count or start cell",
            mines,
            rows=shape[0],
            cols=shape[1],
        )
    )


def _find_fair(
    shape: Shape, mines: int, start: Cell, opening: bool, random: np.random.Generator, job: Job
) -> MineBoard | None:
    kept_clear = _kept_clear(shape, start, opening)
    draws = min(_DRAWN_CELLS // kept_clear.size, _MOST_DRAWS)
    if opening and mines > _DENSEST_DRAWN * kept_clear.size:
        draws = 0
    for _ in range(draws if opening else max(draws, 1)):
        job.check()
        layout = _scatter(kept_clear, mines, random)
        if not opening and mines <= len(list(around(start, shape))):
            # A start that shows a number gets anywhere only if that number is the total.
            beside = _kept_clear(shape, start, opening=True) & ~kept_clear
            layout = _scatter(~beside, mines, random)
        if opening and has_toss(layout):
            continue
        board = MineBoard.from_mines(layout, start)
        if begin(board, job).advance():
            return board
    for _ in range(_MOST_GROWN if opening else 0):
        board = MineBoard.from_mines(_scatter(kept_clear, mines, random), start)
        if grown := grow(board, random, job):
            return grown
    return None


def _center(shape: Shape) -> Cell:
    return shape[0] // 2, shape[1] // 2


def _room(shape: Shape, start: Cell) -> int:
    return shape[0] * shape[1] - 1 - len(list(around(start, shape)))


def _kept_clear(shape: Shape, first: Cell | None, opening: bool) -> Mask:
    clear = np.zeros(shape, np.bool_)
    if first is not None:
        for cell in (first, *(around(first, shape) if opening else ())):
            clear[cell] = True
    return clear


def _scatter(kept_clear: Mask, mines: int, random: np.random.Generator) -> Mask:
    layout = np.zeros(kept_clear.shape, np.bool_)
    layout.flat[random.choice(np.flatnonzero(~kept_clear), mines, replace=False)] = True
    return layout
