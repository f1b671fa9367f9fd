"""Tells whether logic, counting the mines included, clears a board, and how hard that is."""

from dataclasses import dataclass, replace
from enum import StrEnum

import numpy as np

from studio.base.jobs import UNWATCHED, Job, Steps
from studio.base.text import tr, tr_count, tr_later
from studio.board.grid import Mask, frozen, spots_in
from studio.mines.board import OPEN, MineBoard
from studio.mines.logic.budget import DEFAULT_LIMITS, Limits
from studio.mines.logic.clues import cells_under
from studio.mines.logic.deduction import OPENED, UNDECIDED, Deducer, Reasoning
from studio.mines.pencil.uniqueness import uniqueness


class Difficulty(StrEnum):
    """The values are words of the command line."""

    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"

    @classmethod
    def of(cls, hardest: Reasoning) -> "Difficulty":
        return next(difficulty for difficulty in cls if hardest <= difficulty.up_to)

    @property
    def up_to(self) -> Reasoning:
        return _TERMS[self][0]

    @property
    def word(self) -> str:
        """Its name in the level list, not yet translated."""
        return _TERMS[self][1]


_TERMS = {
    Difficulty.EASY: (Reasoning.ONE_NUMBER, tr_later("Fair, easy")),
    Difficulty.MEDIUM: (Reasoning.TWO_NUMBERS, tr_later("Fair, medium")),
    Difficulty.HARD: (Reasoning.MINE_TOTAL, tr_later("Fair, hard")),
}


@dataclass(frozen=True, eq=False)
class Verdict:
    """Whether logic clears a board, and where it gets stuck."""

    # None if the board has no beginning, or is too hard to decide.
    fair: bool | None
    summary: str
    opened: Mask
    # The cells that logic leaves undecided.
    stuck: Mask
    hardest: Reasoning


def has_beginning(board: MineBoard) -> bool:
    return board.start is not None or bool((board.cells == OPEN).any())


def begin(board: MineBoard, job: Job = UNWATCHED, limits: Limits = DEFAULT_LIMITS) -> Deducer:
    """Begins a game with its open cells and its first click."""
    play = Deducer(board, job, limits)
    play.open(spots_in(board.cells == OPEN))
    if board.start is not None:
        play.open([board.geometry.spot(board.start)])
    return play


def is_fair(board: MineBoard, difficulty: Difficulty | None, job: Job) -> bool:
    """Tells whether a board is proven fair, and of that difficulty if one is given."""
    play = begin(board, job)
    if difficulty is None:
        return play.advance()
    return play.advance(difficulty.up_to) and Difficulty.of(play.hardest) is difficulty


def verdict(board: MineBoard, *, job: Job = UNWATCHED, limits: Limits = DEFAULT_LIMITS) -> Verdict:
    if board.pencil:
        found = uniqueness(board, job=job, limits=limits)
        return Verdict(found.unique, found.summary, board.clues, found.undecided, Reasoning.NONE)
    play = begin(board, job, limits)
    fair: bool | None = None
    stuck = np.zeros(board.shape, np.bool_)
    if not has_beginning(board):
        summary = tr("Set a start cell, or open some cells, to see whether this board is fair.")
    elif play.advance():
        fair, summary = True, tr("Can be cleared without guessing.")
    elif play.exact:
        fair, stuck = False, play.mask(UNDECIDED)
        summary = tr_count(
            "Needs a guess: logic gets stuck with {n} safe cell left.",
            "Needs a guess: logic gets stuck with {n} safe cells left.",
            play.safe_left,
        )
    else:
        stuck = play.mask(UNDECIDED)
        summary = tr("Undecided: no way on was found, but there are too many cases to try all.")
    return Verdict(fair, summary, frozen(play.mask(OPENED)), frozen(stuck), play.hardest)


def fair_starts(board: MineBoard, *, job: Job = UNWATCHED) -> Mask:
    """Finds the start cells from which the board, with its open cells, is proven fair."""
    base = begin(replace(board, start=None), job)
    if base.advance():
        return board.safe
    spots = spots_in(_promising(board, base))
    spots.sort(key=lambda spot: base.number[spot])
    fair = np.zeros(board.shape, np.bool_)
    # Knowing more never hurts. So where a game fails even when given every start that failed
    # before, none of the cells that it opened is a fair start.
    failed, unfair = base, base.mask(OPENED)
    for done, spot in enumerate(spots):
        job.check()
        if fair.flat[spot] or unfair.flat[spot]:
            continue
        job.report(Steps(done, len(spots)))
        helped = failed.fork()
        helped.open([spot])
        if not helped.advance():
            failed = helped
            unfair |= failed.mask(OPENED)
            continue
        play = base.fork()
        play.open([spot])
        # Every zero of an opening gives the same game.
        same = play.mask(OPENED) & ~base.mask(OPENED) & (board.counts == 0)
        play.advance(Reasoning.TWO_NUMBERS)
        if (play.mask(OPENED) & fair).any() or play.advance():
            fair |= same
            fair.flat[spot] = True
        else:
            unfair |= play.mask(OPENED)
    return fair


def _promising(board: MineBoard, base: Deducer) -> Mask:
    """Leaves out lone numbers, which prove nothing safe while the total leaves room to spare."""
    covered = base.mask(UNDECIDED)
    clues = base.clues().values()
    frontier = cells_under(clues)
    free = int(covered.sum()) - len(frontier)
    spare_mines = base.mines_left - sum(need for _, need in clues)
    touching = board.geometry.touching
    if spare_mines > touching.most and free - base.mines_left > touching.most + 1:
        near = board.geometry.mask(frontier)
        covered &= near | touching.beside(near) | ~touching.beside(board.mines & covered)
    return covered & ~board.mines
