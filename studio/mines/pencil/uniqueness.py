"""Whether a board's open cells and its mine total allow only one layout. No cell is opened."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import product

from studio.base.jobs import UNWATCHED, Job
from studio.base.text import tr, tr_count
from studio.board.editing import Box
from studio.board.grid import Cell, Mask, frozen, spots_in
from studio.mines.board import MineBoard
from studio.mines.logic.budget import DEFAULT_LIMITS, Budget, Limits
from studio.mines.logic.clues import clues_within
from studio.mines.logic.survey import PositionSurvey, survey

_WINDOW, _WINDOW_STEP = 8, 4
_REACHES = 2, 4, 6


@dataclass(frozen=True, eq=False)
class Uniqueness:
    # None if there are too many cases to try.
    unique: bool | None
    # The cells that are a mine in one fitting layout and safe in another.
    undecided: Mask
    # If not, `undecided` may also hold cells that a longer search would decide.
    exact: bool

    @property
    def summary(self) -> str:
        if self.unique:
            return tr("Every mine follows from the clues and the mine total.")
        if self.unique is None:
            return tr("There are too many cases to tell whether only one solution fits.")
        if not self.exact:
            return tr("More than one solution fits the clues.")
        return tr_count(
            "More than one solution fits the clues: {n} cell is not decided.",
            "More than one solution fits the clues: {n} cells are not decided.",
            int(self.undecided.sum()),
        )


def uniqueness(
    board: MineBoard, *, job: Job = UNWATCHED, limits: Limits = DEFAULT_LIMITS
) -> Uniqueness:
    """Checks any board as a pencil puzzle: a zero does not spread, and the start is no clue."""
    found = _survey(board, Budget(limits.work, job), thorough=True)
    if found.unique is None and _differs_somewhere(
        board, found.undecided, Budget(limits.work, job)
    ):
        return replace(found, unique=False)
    return found


def is_unique(
    board: MineBoard, *, job: Job = UNWATCHED, limits: Limits = DEFAULT_LIMITS
) -> bool | None:
    """Checks as `uniqueness` does, but looks for a second layout before it counts large groups."""
    budget = Budget(limits.work, job)
    found = _survey(board, budget, thorough=False)
    if found.unique is not None:
        return found.unique
    if _differs_somewhere(board, found.undecided, budget):
        return False
    return _survey(board, Budget(limits.work, job), thorough=True).unique


def differs_near(board: MineBoard, cell: Cell, job: Job = UNWATCHED) -> bool:
    """Looks quickly for a second layout that differs near a cell. False proves nothing."""
    boxes = (Box.around(cell, reach) for reach in _REACHES)
    return _differs(board, board.covered, boxes, Budget(DEFAULT_LIMITS.work, job))


def _survey(board: MineBoard, budget: Budget, thorough: bool) -> Uniqueness:
    surveyed = PositionSurvey(board.position(board.clues), budget, thorough=thorough)
    safe, mines = surveyed.proven(board.total)
    undecided, exact = frozen(board.covered & ~(safe | mines)), not surveyed.found.too_hard
    if not undecided.any():
        return Uniqueness(True, undecided, True)
    return Uniqueness(False if exact else None, undecided, exact)


def _differs_somewhere(board: MineBoard, undecided: Mask, budget: Budget) -> bool:
    corners = product(*(range(0, side, _WINDOW_STEP) for side in board.shape))
    boxes = (Box(top, left, _WINDOW, _WINDOW) for top, left in corners)
    return _differs(board, undecided, boxes, budget)


def _differs(board: MineBoard, unknown: Mask, boxes: Iterable[Box], budget: Budget) -> bool:
    """Looks for a second layout that differs only in one of the boxes and beside no clue."""
    touching = board.geometry.touching
    free = unknown & ~touching.beside(board.clues)
    free_cells, free_mines = int(free.sum()), int((free & board.mines).sum())
    if 0 < free_mines < free_cells:
        return True
    for box in boxes:
        budget.job.check()
        inside = unknown & ~free & box.mask(board.shape)
        found = survey(clues_within(board, board.clues, inside), board.cols, budget, thorough=False)
        total = int((inside & board.mines).sum()) + free_mines
        by_total = found.decided_by_total(free_cells, total)[:2]
        if not found.too_hard and set(spots_in(inside)).difference(*by_total, *found.decided()):
            return True
    return False
