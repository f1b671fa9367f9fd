"""Tells whether logic clears a board and how hard that is, and makes a painted board fair."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import partial
from itertools import product
from random import Random
from typing import NamedTuple

import numpy as np

from studio.base.errors import UnmetError
from studio.base.jobs import UNWATCHED, Job, Steps
from studio.base.text import tr, tr_count, tr_later
from studio.board.grid import Mask, frozen, spots_in
from studio.mines.board import MineBoard
from studio.mines.logic.budget import DEFAULT_LIMITS, Limits
from studio.mines.logic.clues import cells_under
from studio.mines.logic.deduction import FLAGGED, OPENED, UNDECIDED, Deducer, Reasoning
from studio.mines.pencil.uniqueness import uniqueness

# These bound the cells played in trials: for one choice, and for taking needless changes back.
_TRIAL_CELLS, _TIDYING_CELLS = 20_000, 200_000
_MOST_TRIALS, _FEWEST_TRIALS = 40, 3
# Moving gives up after playing this many cells, or this many games that get no further.
_MOST_CELLS, _PATIENCE = 2_000_000, 12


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
STEP_LIMITS = Limits(200_000)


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


def begin(board: MineBoard, job: Job = UNWATCHED, limits: Limits = DEFAULT_LIMITS) -> Deducer:
    """Begins a game with its open cells and its first click."""
    play = Deducer(board, job, limits)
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
    play, steps = begin(board, job, STEP_LIMITS), []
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


def open_cells(board: MineBoard, *, job: Job = UNWATCHED) -> MineBoard:
    """Keeps every mine, and opens unlocked cells from the start until the board is proven fair."""
    board = _with_beginning(board, job)
    play, random = begin(board, job), Random(0)
    given = []
    while not play.advance():
        job.report(play.progress)
        allowed = play.mask(UNDECIDED) & ~board.mines & ~board.locked
        if not allowed.any():
            raise UnmetError(tr("logic gets stuck where every safe cell is locked; unlock some"))
        for _ in range(_batch(board, play)):
            if not (allowed := allowed & play.mask(UNDECIDED)).any():
                break
            options = _sample(allowed & play.frontier(), random, _trials(board))
            options += _sample(allowed & (board.counts == 0), random, _trials(board) // 3)
            spot = min(
                options or _sample(allowed, random, _trials(board)),
                key=lambda spot: _left_after_opening(play, spot),
            )
            given.append(spot)
            play.open([spot])
            play.advance(Reasoning.TWO_NUMBERS)

    def opening(spots: list[int]) -> MineBoard:
        return board.with_clues(board.clues | board.geometry.mask(spots))

    if len(given) * board.cells.size <= _TIDYING_CELLS:
        for spot in given[:-1]:
            if begin(opening(fewer := [s for s in given if s != spot]), job).advance():
                given = fewer
    return opening(given)


def move_mines(board: MineBoard, *, seed: int = 0, job: Job = UNWATCHED) -> MineBoard:
    """Moves unlocked mines to unlocked cells until the board is proven fair."""
    board = original = _with_beginning(board, job)
    random = Random(seed)
    movable = board.covered & ~board.locked
    if board.start is not None:
        movable[board.start] = False
    fewest_left, patience = board.cells.size, _PATIENCE
    for _ in range(_MOST_CELLS // board.cells.size):
        play = begin(board, job)
        if play.advance():
            return _tidied(original, board, job)
        patience = _PATIENCE if play.safe_left < fewest_left else patience - 1
        fewest_left = min(fewest_left, play.safe_left)
        if not (patience and (movable & board.mines).any() and (movable & ~board.mines).any()):
            break
        moved = board.with_mines(_move_while_playing(board, play, movable, random))
        board = moved if moved != board else _move_any(board, play, movable, random)
    raise UnmetError(
        tr(
            "found no way to make this board fair by moving unlocked mines; "
            "try another start cell, fewer locks, or opening cells"
        )
    )


def _move_while_playing(board: MineBoard, play: Deducer, movable: Mask, random: Random) -> Mask:
    """Moves mines among the undecided cells for as long as that gets the game further."""
    while not play.won:
        play.job.report(play.progress)
        before = play
        for _ in range(_batch(board, play)):
            loose, trials = play.mask(UNDECIDED) & movable, _trials(board)
            moves = _moves(play, loose & play.frontier(), loose, random, trials)
            play = (
                _furthest(play, moves)
                or _furthest(play, _clearings(play, loose, random, trials))
                or play
            )
        if play is before:
            break
        play.advance()
    return play.mines


def _furthest(play: Deducer, changes: Iterable[Sequence[int]]) -> Deducer | None:
    """Returns the game after the change that opens the most cells, if any opens one."""
    best = play
    for change in changes:
        trial = play.fork()
        for spot in change:
            trial.toggle(spot)
        trial.advance(Reasoning.TWO_NUMBERS)
        if trial.safe_left < best.safe_left:
            best = trial
    return None if best is play else best


def _clearings(play: Deducer, allowed: Mask, random: Random, count: int) -> Iterator[list[int]]:
    """Yields moves that take all the undecided mines away from one number, the fewest that any
    has."""
    loose = set(spots_in(allowed))
    safe = spots_in(allowed & ~play.mines)
    options = [
        (mines, cells)
        for cells, _ in play.clues().values()
        if loose.issuperset(mines := [spot for spot in sorted(cells) if play.is_mine[spot]])
    ]
    fewest = min((len(mines) for mines, _ in options), default=0)
    options = [option for option in options if len(option[0]) == fewest]
    for _ in range(count if options else 0):
        mines, cells = random.choice(options)
        homes = [s for s in random.sample(safe, min(len(safe), 16 * fewest)) if s not in cells]
        if len(homes) >= fewest:
            yield mines + sorted(homes, key=partial(play.geometry.distance, mines[0]))[:fewest]


def _move_any(board: MineBoard, play: Deducer, movable: Mask, random: Random) -> MineBoard:
    """Makes the best of some moves near where the game is stuck, even if none helps at once."""
    beside = board.geometry.touching.beside
    near = play.frontier() | (play.mask(FLAGGED) & beside(play.mask(UNDECIDED)))
    for _ in range(random.randrange(3)):
        near |= beside(near)
    while near.any() and not (near & movable).any():
        near |= beside(near)
    options = []
    for move in _moves(Deducer(board), near & movable, movable, random, _trials(board)):
        option = board.with_mines(board.mines ^ board.geometry.mask(move))
        trial = begin(option, play.job)
        trial.advance()
        if trial.won:
            return option
        options.append((trial.safe_left, option))
    return min(options, key=lambda option: option[0])[1] if options else board


def _moves(
    play: Deducer, near: Mask, allowed: Mask, random: Random, count: int
) -> Iterator[tuple[int, int]]:
    """Yields pairs of a mine and a safe cell, one of them in `near` and the other mostly close to
    it."""
    firsts, mines = spots_in(near), play.mines
    partners = {True: spots_in(allowed & ~mines), False: spots_in(allowed & mines)}
    for _ in range(count if firsts else 0):
        first = random.choice(firsts)
        if others := partners[bool(play.is_mine[first])]:
            others = random.sample(others, min(len(others), random.choice((1, 4, 16, 64))))
            yield first, min(others, key=partial(play.geometry.distance, first))


def _tidied(original: MineBoard, board: MineBoard, job: Job) -> MineBoard:
    """Takes back the moves that later ones made needless."""
    taken = spots_in(original.mines & ~board.mines)
    placed = spots_in(board.mines & ~original.mines)
    pairs = sorted(product(taken[:50], placed[:50]), key=lambda p: board.geometry.distance(*p))
    restored = set[int]()
    for pair in pairs[: min(_TIDYING_CELLS // board.cells.size, 4 * len(taken))]:
        if restored.isdisjoint(pair):
            option = board.with_mines(board.mines ^ board.geometry.mask(pair))
            if begin(option, job).advance():
                board = option
                restored.update(pair)
    return board


def _with_beginning(board: MineBoard, job: Job) -> MineBoard:
    """Gives a board that has no beginning the start cell from which logic gets furthest."""
    if has_beginning(board):
        return board
    if not board.safe.any():
        raise UnmetError(tr("this board has no safe cell to start from"))
    lowest = board.counts == board.counts[board.safe].min()
    labels = board.geometry.touching.areas(lowest)[lowest]
    _, firsts, sizes = np.unique(labels, return_index=True, return_counts=True)
    spots = np.array(spots_in(lowest))[firsts[np.argsort(-sizes, kind="stable")]].tolist()
    untouched = Deducer(board, job)
    start = min(
        spots[: _trials(board)],
        key=lambda spot: _left_after_opening(untouched, spot, Reasoning.MINE_TOTAL),
    )
    return replace(board, start=board.geometry.cell(start))


def _left_after_opening(play: Deducer, spot: int, up_to: Reasoning = Reasoning.TWO_NUMBERS) -> int:
    trial = play.fork()
    trial.open([spot])
    trial.advance(up_to)
    return trial.safe_left


def _sample(mask: Mask, random: Random, count: int) -> list[int]:
    spots = spots_in(mask)
    return random.sample(spots, min(len(spots), count))


def _trials(board: MineBoard) -> int:
    return max(min(_TRIAL_CELLS // board.cells.size, _MOST_TRIALS), _FEWEST_TRIALS)


def _batch(board: MineBoard, play: Deducer) -> int:
    """Tells how many changes to make before reasoning in full again, which is slow on large
    boards."""
    return 1 + len(play.clues()) // 60 if board.cells.size > 2500 else 1
