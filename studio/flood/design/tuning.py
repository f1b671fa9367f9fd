"""Tunes a board: tries a painter's changes, one by one, until it is proven to meet a target."""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import numpy as np

from studio.base.errors import InputError, UnmetError
from studio.base.jobs import UNWATCHED, Job, Stopped, Timed
from studio.base.text import tr, tr_count
from studio.board.grid import Labels, Mask
from studio.flood.board import MAX_COLORS, FloodBoard, Moves
from studio.flood.design.counting import BestSolutions, best_solutions, count_text
from studio.flood.design.difficulty import Difficulty, Grade, assess
from studio.flood.design.retouching import Retoucher, specks_on
from studio.flood.rules import solves

# Effort is counted in tries since the last gain, not in seconds, so that a seed gives the same
# board on any machine. A painting first has its borders moved and its areas recolored.
_TRIES_BEFORE_SPLITS, _TRIES_BEFORE_SPECKS, _PATIENCE = 100, 2000, 3000
# The highest pars are rare, so the search holds out this many times longer when one move short.
_LAST_STEP_PATIENCE = 4
# After each so many tries, one more change in a row may be kept that brings the target no nearer.
_TRIES_PER_SIDESTEP = 40
# A change may take this share of the cells at first, and as much more with each sidestep.
_FIRST_SHARE = 0.06
# This share of the changes is measured even if playing known solutions shows them unpromising.
_UNPROMISING_SHARE = 0.1
_SAMPLED_SOLUTIONS = 16
_SEARCHES, _SPARE_SECONDS = 8, 2.0


@dataclass(frozen=True)
class Target:
    """What a board must have. Every part that is given must hold."""

    par: int | None = None
    grade: Grade | None = None
    # How many moves over par greedy play needs at least.
    greedy_gap: int = 0
    # Exactly one best solution.
    unique: bool = False


@dataclass(frozen=True)
class Tuned:
    """A board on the way to a target, with a solution that is proven best."""

    original: FloodBoard
    board: FloodBoard
    moves: Moves
    target: Target
    tries: int = 0
    # Each is worked out only for a target that needs it.
    difficulty: Difficulty | None = None
    best: BestSolutions | None = None

    @property
    def par(self) -> int:
        return len(self.moves)

    @cached_property
    def greedy_gap(self) -> int:
        return len(self.board.after().greedy_moves()) - self.par

    @property
    def shortfall(self) -> float:
        """The way to the par or the grade: positive if the board must get harder."""
        if self.difficulty and self.target.grade:
            return self.difficulty.shortfall(self.target.grade)
        return 0 if self.target.par is None else self.target.par - self.par

    @property
    def miss(self) -> tuple[float, float]:
        """How far off the target is. Solutions are counted only once all else is met."""
        gap = self.target.greedy_gap and max(self.target.greedy_gap - self.greedy_gap, 0)
        return abs(self.shortfall) + gap, math.log2(self.best.count) if self.best else 0

    @property
    def reached(self) -> bool:
        return not any(self.miss)

    @property
    def changed(self) -> Mask:
        changed: Mask = self.board.cells != self.original.cells
        return changed

    @property
    def standing(self) -> str:
        """Where the board is, by the target's measures."""
        parts = [tr("par {par}").format(par=self.par)]
        if self.difficulty:
            parts.append(tr(self.difficulty.grade.value))
        if self.target.greedy_gap:
            parts.append(tr("greedy play fails by {gap}").format(gap=self.greedy_gap))
        if self.best:
            parts.append(count_text(self.best.count))
        return tr(", ").join(parts)

    @property
    def sentence(self) -> str:
        count, standing = int(self.changed.sum()), self.standing
        if self.reached and not count:
            return tr("The board is there already: {standing}.").format(standing=standing)
        if self.reached:
            text = tr("Changing {cells} gives {standing}.")
        elif count:
            text = tr(
                "The target was not reached. The nearest found, with {cells} changed: {standing}."
            )
        else:
            text = tr("The target was not reached, and no change was found that brings it nearer.")
        return text.format(cells=tr_count("{n} cell", "{n} cells", count), standing=standing)


def tune(
    board: FloodBoard, target: Target, rng: np.random.Generator, *, job: Job = UNWATCHED
) -> Tuned:
    """Changes little, and keeps the board's symmetry, colors, holes and locked cells. A target of
    one best solution alone also keeps par, and by how much greedy play fails.

    It reports, and when stopped returns, the nearest board so far. It raises Stopped only if
    the board as given was not measured yet.
    """
    if target == Target(unique=True):
        start = _measured(Tuned(board, board, (), Target()), job)
        target = Target(start.par, greedy_gap=start.greedy_gap, unique=True)
    needs_choices = target.greedy_gap or target.grade not in (None, Grade.TRIVIAL)
    if needs_choices and board.start and len(board.used_colors) == 2:
        raise UnmetError(tr("with two colors every move is forced, so paint a third one first"))
    hand = Retoucher(board, rng)
    found = [_tidied(climb(board, target, rng, job=job), hand, job)]
    # Searches differ much in how they treat a painting, so the gentlest of a few is taken.
    spare = Timed(job, _SPARE_SECONDS)
    with suppress(Stopped):
        while hand.is_painting and found[0].tries and len(found) < _SEARCHES:
            spare.check()
            found.append(_tidied(climb(board, target, rng, job=spare), hand, job))
    specks = specks_on(board)
    return min(found, key=lambda t: (t.miss, max(specks_on(t.board), specks), t.changed.sum()))


def climb(
    board: FloodBoard,
    target: Target,
    rng: np.random.Generator,
    *,
    job: Job,
    kin: Sequence[Sequence[int]] = (),
    is_noise: bool = False,
) -> Tuned:
    """Keeps each change that brings the target nearer, and sidesteps when none does.

    No color is lost, unless par must fall below the number of colors. `kin` is the Retoucher's.
    A board that `is_noise` has no look to keep, so any cell may change from the start.
    """
    if target.par is not None and target.par < 0:
        raise InputError(tr("par cannot be negative"))
    nearest = current = _measured(Tuned(board, board, (), target), job)
    hand, colors = Retoucher(board, rng, kin), len(board.used_colors)
    hand.is_painting &= not is_noise
    if kin or (target.par is not None and target.par < colors - 1):
        colors = 0
    patience = min(_PATIENCE, 100 * len(hand.cells))
    tries = last_gain = sidesteps = 0
    while not (nearest.reached or job.stopped):
        tries += 1
        stale = tries - last_gain
        if stale > patience * (_LAST_STEP_PATIENCE if nearest.miss == (1, 0) else 1):
            break
        job.report(replace(nearest, tries=tries))
        # A small board runs out of gentle changes sooner.
        changed = _changed(current, hand, stale * _PATIENCE // patience, rng)
        if changed is None or len(changed.used_colors) < colors:
            continue
        best = current.best
        if best and rng.random() > _UNPROMISING_SHARE and not _thins_out(best, changed):
            continue
        # Par cannot rise while its solution still works.
        idle = is_noise and current.shortfall > 0 and _borders(changed) <= _borders(current.board)
        if idle and solves(changed, current.moves):
            continue
        if (tried := _tried(current, changed, job)) is None or tried.miss > current.miss:
            continue
        if tried.miss < current.miss:
            nearest, current, last_gain, sidesteps = tried, tried, tries, 0
        elif hand.is_painting:
            # A long walk would wear the painting away, so it keeps coming back.
            sidesteps += 1
            if sidesteps > stale // _TRIES_PER_SIDESTEP:
                tried, sidesteps = nearest, 0
            current = tried
        elif is_noise or stale > _TRIES_PER_SIDESTEP:
            rougher = _borders(changed) - _borders(current.board)
            current = tried if rougher * current.shortfall >= 0 else current
    return replace(nearest, tries=tries)


def _changed(
    tuned: Tuned, hand: Retoucher, stale: int, rng: np.random.Generator
) -> FloodBoard | None:
    """Makes one change, the bolder the longer the search has been stuck. None if it is unfit."""
    board, luck = tuned.board, rng.random()
    if not hand.is_painting or (stale > _TRIES_BEFORE_SPECKS and rng.random() < 0.5):
        if tuned.best and luck < 0.3:
            first, second = rng.choice(len(sample := _sample(tuned.best)), 2, replace=False)
            changed = hand.wall(board, sample[first], sample[second])
        elif tuned.shortfall < 0 and stale > _TRIES_BEFORE_SPLITS and luck < 0.5 and not hand.kin:
            changed = hand.recolor_area(board)
        else:
            changed = hand.speck(board, int(np.sign(tuned.shortfall)))
        return None if changed == board else changed
    ways = [hand.move_border, hand.recolor_area]
    if stale > _TRIES_BEFORE_SPLITS:
        ways.append(hand.split_area)
    changed = ways[int(luck * len(ways))](board)
    share = (changed.cells != board.cells).sum() / board.solid.sum()
    gentle = 0 < share <= _FIRST_SHARE * (1 + stale // _TRIES_PER_SIDESTEP)
    return changed if gentle and specks_on(changed) <= specks_on(board) else None


def _thins_out(best: BestSolutions, changed: FloodBoard) -> bool:
    """Tells whether some best solutions survive a change and some do not, at a glance."""
    sample = _sample(best)
    return 0 < sum(solves(changed, moves) for moves in sample) < len(sample)


@lru_cache(maxsize=1)
def _sample(best: BestSolutions) -> list[Moves]:
    size = min(best.count, _SAMPLED_SOLUTIONS)
    return [best.solution(index * best.count // size) for index in range(size)]


def _borders(board: FloodBoard) -> int:
    """Counts the sides between unlike cells. Par tends to rise with them."""
    first, second = board.geometry.sides.pairs(board.cells)
    return int(np.count_nonzero(first != second))


def _tried(tuned: Tuned, board: FloodBoard, job: Job) -> Tuned | None:
    """Measures a changed board. None if stopped, or if it cannot be measured."""
    with suppress(Stopped, UnmetError):
        return _measured(Tuned(tuned.original, board, (), tuned.target), job)
    return None


def _measured(tuned: Tuned, job: Job) -> Tuned:
    board, target = tuned.board, tuned.target
    # A large board may be proven by its bounds, but that takes too long for each try.
    state = board.after()
    solution = state.solve_for(job) if state.provable or board is tuned.original else None
    if not (solution and solution.optimal):
        raise UnmetError(tr("this board has too many areas for its par to be proven"))
    difficulty = target.grade and assess(board, job=job, time_limit=None, solution=solution)
    if target.grade and difficulty is None:
        raise UnmetError(tr("this board's difficulty cannot be worked out"))
    tuned = replace(tuned, moves=solution.moves, difficulty=difficulty)
    if target.unique and tuned.reached:
        return replace(tuned, best=best_solutions(board, tuned.par, job=job))
    return tuned


def _tidied(tuned: Tuned, hand: Retoucher, job: Job) -> Tuned:
    """Gives each changed patch its colors back, where that loses no ground and adds no speck."""
    before, old = None, tuned.original.cells
    while tuned.board != before:
        before = tuned.board
        patches: Labels = np.arange(old.size, dtype=np.int32).reshape(old.shape)
        if hand.is_painting:
            patches = before.geometry.sides.areas(old.astype(int) * MAX_COLORS + before.cells)
        for patch in np.unique(patches[tuned.changed]):
            board = hand.painted(tuned.board, patches == patch, old)
            spoiled = hand.is_painting and specks_on(board) > specks_on(tuned.board)
            if job.stopped or spoiled or board == tuned.board:
                continue
            if (tried := _tried(tuned, board, job)) and tried.miss <= tuned.miss:
                tuned = replace(tried, tries=tuned.tries)
    return tuned
