"""Tells whether logic clears a board and how hard that is."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

import numpy as np

from studio.base.jobs import UNWATCHED, Job, Steps
from studio.base.text import tr, tr_count, tr_later
from studio.board.grid import Mask, frozen, spots_in
from studio.mines.board import MineBoard
from studio.mines.logic.budget import DEFAULT_WORK
from studio.mines.logic.clues import cells_under
from studio.mines.logic.deduction import OPENED, UNDECIDED, Deducer, Reasoning
from studio.mines.pencil.uniqueness import uniqueness


class Difficulty(StrEnum):
    """The values are words of the command line."""

    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    # Hard again and again: see `is_evil`.
    EVIL = "evil"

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
    Difficulty.EVIL: (Reasoning.MINE_TOTAL, tr_later("Fair, evil")),
}
EVIL_STEPS, EVIL_QUARTERS = 5, 3
# For each of a board's hard steps, of which there can be hundreds.
STEP_WORK = 200_000


class HardStep(NamedTuple):
    """A moment at which one number and two are stuck, and all that can be proven then."""

    quarter: int
    safe: set[int]
    mines: set[int]
    # If not, more may be provable.
    exact: bool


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
    # For each time that logic needs more than two numbers, the cells that it then proves safe.
    hard: tuple[Mask, ...] = ()
    evil: bool = False

    @property
    def difficulty(self) -> Difficulty:
        return Difficulty.EVIL if self.evil else Difficulty.of(self.hardest)


def has_beginning(board: MineBoard) -> bool:
    return board.start is not None or bool(board.clues.any())


def begin(board: MineBoard, job: Job = UNWATCHED, work: int = DEFAULT_WORK) -> Deducer:
    """Begins a game with its open cells and its first click."""
    play = Deducer(board, job, work)
    play.open(spots_in(board.clues))
    if board.start is not None:
        play.open([board.geometry.spot(board.start)])
    return play


def next_hard_step(play: Deducer) -> HardStep | None:
    """Plays by one number and two until they are stuck. None if it wins, or has to guess."""
    if play.advance(Reasoning.TWO_NUMBERS):
        return None
    safe, mines = play.provable()
    return HardStep(play.quarter, safe, mines, play.exact) if safe else None


def _hard_steps(board: MineBoard, job: Job) -> tuple[list[HardStep], bool]:
    """Lists a board's hard steps, and tells whether they lead to a win."""
    play, steps = begin(board, job, STEP_WORK), []
    while step := next_hard_step(play):
        steps.append(step)
        play.conclude(Reasoning.MANY_NUMBERS, (), step.safe, step.mines)
    return steps, play.won


def is_evil(steps: Sequence[HardStep], won: bool) -> bool:
    spread = len({step.quarter for step in steps}) >= EVIL_QUARTERS
    return won and len(steps) >= EVIL_STEPS and spread and all(step.exact for step in steps)


def is_fair(board: MineBoard, difficulty: Difficulty | None, job: Job) -> bool:
    """Tells whether a board is proven fair, and of that difficulty if one is given."""
    if difficulty is Difficulty.EVIL:
        return is_evil(*_hard_steps(board, job))
    play = begin(board, job)
    if difficulty is None:
        return play.advance()
    return play.advance(difficulty.up_to) and Difficulty.of(play.hardest) is difficulty


def verdict(board: MineBoard, *, job: Job = UNWATCHED, work: int = DEFAULT_WORK) -> Verdict:
    if board.pencil:
        found = uniqueness(board, job=job, work=work)
        return Verdict(found.unique, found.summary, board.clues, found.undecided, Reasoning.NONE)
    play = begin(board, job, work)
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
    steps, won = _hard_steps(board, job) if play.hardest > Reasoning.TWO_NUMBERS else ([], False)
    hard = tuple(frozen(board.geometry.mask(step.safe)) for step in steps)
    opened = frozen(play.mask(OPENED))
    return Verdict(fair, summary, opened, frozen(stuck), play.hardest, hard, is_evil(steps, won))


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
