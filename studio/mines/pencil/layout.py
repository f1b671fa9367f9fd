"""Finds the only layout that numbers allow, and the numbers that allow only a given layout."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import fields, replace
from typing import NamedTuple, TypeVar

import numpy as np

from studio.base.errors import UnmetError
from studio.base.jobs import UNWATCHED, Job
from studio.base.text import tr, tr_later
from studio.board.grid import Cell, Mask, cell_name, cells_of, spots_in
from studio.board.puzzle import Puzzle
from studio.mines.board import (
    HOLE,
    MINE,
    OPEN,
    SAFE,
    MineBoard,
    MinePuzzle,
    Position,
    PositionPuzzle,
)
from studio.mines.logic.budget import DEFAULT_LIMITS, Budget, TooHard
from studio.mines.logic.clues import Impossible
from studio.mines.logic.survey import PositionSurvey, WrongTotal

Other = TypeVar("Other", bound=Puzzle)

WALLED_IN = tr_later("a mine touches only other mines, so without the total no clue can decide it")
# The survey pays only for its counting. This is for the rest, which grows with the numbers.
_WORK_PER_POSITION, _WORK_PER_NUMBER = 500, 20
# Clues that are added together lie further apart than this, so that few say the same.
_APART = 3


class NotUnique(UnmetError):
    """The numbers do not allow exactly one layout, or that could not be proven."""


class Unproven(NotUnique):
    def __init__(self) -> None:
        super().__init__(tr("there are too many cases to tell whether only one layout fits"))


class _Proven(NamedTuple):
    mines: Mask
    undecided: Mask
    # If not, a longer search might decide more.
    exact: bool


def pencil_board(
    position: Position,
    job: Job = UNWATCHED,
    *,
    safe: Mask | None = None,
    budget: Budget | None = None,
) -> MineBoard:
    """Makes the numbers the clues of a pencil board. Raises NotUnique.

    An assumed total is not used. `safe` cells are known to have no mine, and become clues too.
    """
    shown = position.opened if safe is None else position.opened | safe
    try:
        proven = _prove(position, shown, budget or Budget(10 * DEFAULT_LIMITS.work, job))
    except TooHard:
        raise Unproven from None
    except (Impossible, WrongTotal):
        raise NotUnique(tr("no layout of mines fits the numbers")) from None
    if not proven.undecided.any():
        cells = np.where(proven.mines, MINE, np.where(shown, OPEN, SAFE))
        cells[~position.solid] = HOLE
        return MineBoard(cells, locks=position.locks, pencil=True, tiling=position.tiling)
    if not proven.exact:
        raise Unproven
    if position.total_assumed:
        cause = tr("without a mine total, several layouts fit: {cell} may or may not be a mine")
    else:
        cause = tr("several layouts fit the numbers: {cell} may or may not be a mine")
    raise NotUnique(cause.format(cell=cell_name(cells_of(proven.undecided)[0])))


def as_pencil(puzzle: PositionPuzzle, job: Job = UNWATCHED) -> MinePuzzle:
    """Keeps the title, the note and all else that every puzzle has. Raises NotUnique."""
    common = {field.name: getattr(puzzle, field.name) for field in fields(Puzzle)}
    common["board"] = pencil_board(puzzle.board, job)
    return MinePuzzle(**common)


def with_pencil_puzzles(puzzles: Iterable[Other]) -> list[Other | MinePuzzle]:
    """Turns each position into a pencil puzzle. Raises UnmetError if one cannot be, or none is."""
    turned: list[Other | MinePuzzle] = []
    for number, puzzle in enumerate(puzzles, 1):
        try:
            turned.append(as_pencil(puzzle) if isinstance(puzzle, PositionPuzzle) else puzzle)
        except NotUnique as error:
            raise UnmetError(f"puzzle {number}: {error}") from None
    if not any(isinstance(each, MinePuzzle) and each.board.pencil for each in turned):
        raise UnmetError("there is no position to turn into a pencil puzzle")
    return turned


def walled_in(board: MineBoard) -> Mask:
    """The mines that touch no safe cell, of which only the total can tell."""
    return board.mines & ~board.geometry.touching.beside(board.safe)


def without_total(board: MineBoard, job: Job = UNWATCHED) -> MineBoard:
    """Adds clues to a pencil board until they allow one layout whatever the total.

    None of them can be spared, as far as a fixed amount of work can tell.
    """
    if walled_in(board).any():
        raise NotUnique(tr(WALLED_IN))
    clues, added = board.clues.copy(), list[Cell]()
    while (undecided := _undecided(board, clues, Budget(10 * DEFAULT_LIMITS.work, job))).any():
        for cell in _telling(board, clues, undecided):
            clues[cell] = True
            added.append(cell)
    budget = Budget(2 * DEFAULT_LIMITS.work, job)
    with suppress(TooHard):
        for cell in added:
            fewer = clues.copy()
            fewer[cell] = False
            if not _undecided(board, fewer, budget).any():
                clues = fewer
    return board.with_clues(clues)


def _undecided(board: MineBoard, clues: Mask, budget: Budget) -> Mask:
    return _prove(replace(board.position(clues), total_assumed=True), clues, budget).undecided


def _telling(board: MineBoard, clues: Mask, undecided: Mask) -> list[Cell]:
    """Picks new clues that are or touch the most undecided cells, well apart from each other."""
    worth = (board.geometry.touching.count(undecided) + undecided) * (board.safe & ~clues)
    picked = []
    for row, col in sorted(cells_of(worth > 0), key=lambda cell: -worth[cell]):
        if worth[row, col]:
            picked.append((row, col))
            top, left = max(row - _APART, 0), max(col - _APART, 0)
            worth[top : row + _APART + 1, left : col + _APART + 1] = 0
    return picked


def _prove(position: Position, safe: Mask, budget: Budget) -> _Proven:
    """Raises Impossible or WrongTotal if no layout fits, and TooHard if it cannot even begin."""
    budget.spend(_WORK_PER_POSITION + _WORK_PER_NUMBER * int(safe.sum()) + safe.size // 20)
    spared = spots_in(safe & position.covered)
    surveyed = PositionSurvey(position, budget.share(DEFAULT_LIMITS.work), spared)
    clear, mines = surveyed.proven(None if position.total_assumed else position.total)
    return _Proven(mines, position.covered & ~(clear | mines), not surveyed.found.too_hard)
