"""Tells whether numbers allow only one layout, finds it, and adds clues until they do."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, fields, replace
from itertools import product
from typing import TypeVar

from studio.base.errors import UnmetError
from studio.base.jobs import UNWATCHED, Job
from studio.base.text import tr, tr_count, tr_later
from studio.board.editing import Box
from studio.board.grid import Cell, Mask, cell_name, cells_of, frozen, spots_in
from studio.board.puzzle import Puzzle
from studio.mines.board import MineBoard, MinePuzzle, Position, PositionPuzzle
from studio.mines.logic.budget import DEFAULT_WORK, Budget, TooHard
from studio.mines.logic.clues import Impossible, clues_within
from studio.mines.logic.survey import PositionSurvey, Survey, WrongTotal

_WINDOW, _WINDOW_STEP = 8, 4
_REACHES = 2, 4, 6

Other = TypeVar("Other", bound=Puzzle)

WALLED_IN = tr_later("a mine touches only other mines, so without the total no clue can decide it")
# The survey pays only for its counting. This is for the rest, which grows with the numbers.
_WORK_PER_POSITION, _WORK_PER_NUMBER = 500, 20
# Clues that are added together lie further apart than this, so that few say the same.
_APART = 3


@dataclass(frozen=True, eq=False)
class Uniqueness:
    # None if there are too many cases to try.
    unique: bool | None
    # The cells that are a mine in one fitting layout and safe in another.
    undecided: Mask
    # If not, `undecided` may also hold cells that a longer search would decide.
    exact: bool
    # Those that are proven.
    mines: Mask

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


def uniqueness(board: MineBoard, *, job: Job = UNWATCHED, work: int = DEFAULT_WORK) -> Uniqueness:
    """Checks any board as a pencil puzzle: a zero does not spread, and the start is no clue."""
    found = _prove(board.position(board.clues), Budget(work, job))
    if found.unique is None and _differs_somewhere(board, found, Budget(work, job)):
        return replace(found, unique=False)
    return found


def is_unique(board: MineBoard, *, job: Job = UNWATCHED, work: int = DEFAULT_WORK) -> bool | None:
    """Checks as `uniqueness` does, but looks for a second layout before it counts large groups."""
    budget = Budget(work, job)
    found = _prove(board.position(board.clues), budget, thorough=False)
    if found.unique is not None:
        return found.unique
    if _differs_somewhere(board, found, budget):
        return False
    return _prove(board.position(board.clues), Budget(work, job)).unique


def differs_near(board: MineBoard, cell: Cell, job: Job = UNWATCHED) -> bool:
    """Looks quickly for a second layout that differs near a cell. False proves nothing."""
    boxes = (Box.around(cell, reach) for reach in _REACHES)
    return _differs(board, board.covered, boxes, Budget(DEFAULT_WORK, job))


def _prove(
    position: Position, budget: Budget, spared: Sequence[int] = (), thorough: bool = True
) -> Uniqueness:
    """Raises Impossible or WrongTotal if no layout fits. An assumed total is not used."""
    surveyed = PositionSurvey(position, budget, spared, thorough)
    safe, mines = surveyed.proven(None if position.total_assumed else position.total)
    undecided, exact = frozen(position.covered & ~(safe | mines)), not surveyed.too_hard
    if not undecided.any():
        return Uniqueness(True, undecided, True, mines)
    return Uniqueness(False if exact else None, undecided, exact, mines)


def _differs_somewhere(board: MineBoard, found: Uniqueness, budget: Budget) -> bool:
    corners = product(*(range(0, side, _WINDOW_STEP) for side in board.shape))
    boxes = (Box(top, left, _WINDOW, _WINDOW) for top, left in corners)
    return _differs(board, found.undecided, boxes, budget)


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
        found = Survey(clues_within(board, board.clues, inside), board.cols, budget, thorough=False)
        total = int((inside & board.mines).sum()) + free_mines
        by_total = found.decided_by_total(free_cells, total)[:2]
        if not found.too_hard and set(spots_in(inside)).difference(*by_total):
            return True
    return False


class NotUnique(UnmetError):
    """The numbers do not allow exactly one layout, or that could not be proven."""


class Unproven(NotUnique):
    def __init__(self) -> None:
        super().__init__(tr("there are too many cases to tell whether only one layout fits"))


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
        proven = _paid_proof(position, shown, budget or Budget(10 * DEFAULT_WORK, job))
    except TooHard:
        raise Unproven from None
    except (Impossible, WrongTotal):
        raise NotUnique(tr("no layout of mines fits the numbers")) from None
    if proven.unique:
        holes = position.cells * ~position.solid
        blank = MineBoard(holes, locks=position.locks, pencil=True, tiling=position.tiling)
        return blank.with_mines(proven.mines).with_clues(shown)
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
    while (undecided := _undecided(board, clues, Budget(10 * DEFAULT_WORK, job))).any():
        for cell in _telling(board, clues, undecided):
            clues[cell] = True
            added.append(cell)
    budget = Budget(2 * DEFAULT_WORK, job)
    with suppress(TooHard):
        for cell in added:
            fewer = clues.copy()
            fewer[cell] = False
            if not _undecided(board, fewer, budget).any():
                clues = fewer
    return board.with_clues(clues)


def _undecided(board: MineBoard, clues: Mask, budget: Budget) -> Mask:
    position = replace(board.position(clues), total_assumed=True)
    return _paid_proof(position, clues, budget).undecided


def _telling(board: MineBoard, clues: Mask, undecided: Mask) -> list[Cell]:
    """Picks new clues that are or touch the most undecided cells, well apart from each other."""
    worth = (board.geometry.touching.count(undecided) + undecided) * (board.safe & ~clues)
    picked = []
    for cell in sorted(cells_of(worth > 0), key=lambda cell: -worth[cell]):
        if worth[cell]:
            picked.append(cell)
            worth[Box.around(cell, _APART).slices] = 0
    return picked


def _paid_proof(position: Position, safe: Mask, budget: Budget) -> Uniqueness:
    """Works as `_prove` does, but raises TooHard if the budget does not even let it begin."""
    budget.spend(_WORK_PER_POSITION + _WORK_PER_NUMBER * int(safe.sum()) + safe.size // 20)
    return budget.within(DEFAULT_WORK, _prove, position, budget, spots_in(safe & position.covered))
