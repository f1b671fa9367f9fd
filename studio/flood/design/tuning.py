"""Tunes a board: changes one cell at a time, until it is proven to meet a target."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, zip_longest

import numpy as np

from studio.base.errors import InputError, UnmetError
from studio.base.jobs import UNWATCHED, Job, Stopped
from studio.base.text import tr, tr_count
from studio.board.grid import Cell, Mask, cells_of
from studio.flood.board import HOLE, FloodBoard, Moves
from studio.flood.design.counting import BestSolutions, best_solutions, count_text
from studio.flood.design.difficulty import Difficulty, Grade, assess
from studio.flood.rules import flood_times, solves
from studio.flood.solution import Solution
from studio.flood.solver import can_prove, solve

# Effort is counted in tries, not seconds, so that a seed gives the same board on any machine.
TRIES_WITHOUT_PROGRESS = 2000
# The highest pars are rare, so the search holds out this many times longer when one move short.
LAST_STEP_PATIENCE = 4
# Until this many tries have failed, a change is kept only if it brings par itself nearer.
FRUGAL_TRIES = 60
# Large areas cannot be worn down a cell at a time. After this many failures, whole ones change too.
TRIES_BEFORE_AREAS = 500
# The share of tries that change a cell the wrong way by the tie-break; par may gain all the same.
WILD_SHARE = 0.2
# A change that the known solution survives cannot raise par. This share is tried, for variety.
IDLE_SHARE = 0.15
# A change toward a single best solution is chosen by how few of this many solutions survive it.
SAMPLED_SOLUTIONS = 16
# Of this many changes that spare too many or none, the best is tried all the same.
CHANGES_PER_SECOND_BEST = 20
WALLS = 100
# Such tries are well aimed and costly, so fewer may fail in a row.
NARROWING_PATIENCE = 300


@dataclass(frozen=True)
class Unique:
    """Exactly one best solution, at the par that the board has."""


# A number is a par.
Target = int | Grade | Unique


@dataclass(frozen=True)
class Tuned:
    """The nearest board found, with a solution that is proven best."""

    original: FloodBoard
    board: FloodBoard
    moves: Moves
    target: Target
    tries: int = 0
    # Each is worked out only for the target that needs it.
    difficulty: Difficulty | None = None
    best: BestSolutions | None = None

    @property
    def par(self) -> int:
        return len(self.moves)

    @property
    def shortfall(self) -> float:
        """The way to the target: positive if the board must get harder, and negative if easier."""
        match self.target:
            case int():
                return self.target - self.par
            case Grade():
                assert self.difficulty is not None
                return self.difficulty.shortfall(self.target)
            case Unique():
                assert self.best is not None
                return math.log2(self.best.count)

    @property
    def gap(self) -> float:
        return abs(self.shortfall)

    @property
    def reached(self) -> bool:
        return not self.gap

    @property
    def changed(self) -> Mask:
        changed: Mask = self.board.cells != self.original.cells
        return changed

    @property
    def standing(self) -> str:
        """Where the board is, by the target's measure."""
        if self.best is not None:
            return tr("par {par}, {detail}").format(
                par=self.par, detail=count_text(self.best.count)
            )
        if self.difficulty is not None:
            return tr("par {par}, {detail}").format(par=self.par, detail=self.difficulty.word)
        return tr("par {par}").format(par=self.par)

    @property
    def sentence(self) -> str:
        count = int(self.changed.sum())
        if isinstance(self.target, int):
            return _par_sentence(self.par, self.target, count)
        if self.reached and not count:
            return tr("The board is there already: {standing}.").format(standing=self.standing)
        if self.reached:
            return tr_count(
                "Changing {n} cell gives {standing}.",
                "Changing {n} cells gives {standing}.",
                count,
                standing=self.standing,
            )
        if not count:
            return tr("The target was not reached, and no change was found that brings it nearer.")
        return tr_count(
            "The target was not reached. The nearest found, with {n} cell changed: {standing}.",
            "The target was not reached. The nearest found, with {n} cells changed: {standing}.",
            count,
            standing=self.standing,
        )


def _par_sentence(par: int, target: int, count: int) -> str:
    if par == target and not count:
        return tr("Par is {par} already.").format(par=par)
    if par == target:
        return tr_count(
            "Changing {n} cell makes par {par}.",
            "Changing {n} cells makes par {par}.",
            count,
            par=par,
        )
    if not count:
        return tr("No change was found that brings par nearer to {target}.").format(target=target)
    return tr_count(
        "Par {target} was not reached. The nearest found is {par}, with {n} cell changed.",
        "Par {target} was not reached. The nearest found is {par}, with {n} cells changed.",
        count,
        target=target,
        par=par,
    )


def tune(
    board: FloodBoard, target: Target, rng: np.random.Generator, *, job: Job = UNWATCHED
) -> Tuned:
    """Changes few cells, and no hole or locked cell.

    It reports, and when stopped returns, the nearest board so far. It raises Stopped only if
    the board as given was not measured yet.
    """
    if isinstance(target, Unique):
        nearest = narrow(board, rng, job=job)
    else:
        nearest = climb(board, target, rng, job=job, frugal_tries=FRUGAL_TRIES)
    try:
        for nearest in _without_needless_changes(nearest, job):  # noqa: B020
            job.report(nearest)
    except Stopped:
        pass
    return nearest


def climb(
    board: FloodBoard,
    target: int | Grade,
    rng: np.random.Generator,
    *,
    job: Job,
    frugal_tries: int = 0,
    keep_colors: bool = False,
    kin: Sequence[Sequence[int]] = (),
) -> Tuned:
    """Changes cell after cell toward a par or a grade. At an equal gap, it seeks fewer equal
    neighbors to rise and more to fall.

    With `kin`, a free cell changes only among those listed for its color.
    """
    kin = kin or [range(board.colors)] * board.colors
    if isinstance(target, int) and target < 0:
        raise InputError(tr("par cannot be negative"))
    nearest = current = _measured(Tuned(board, board, _proven(board, job), target), job)
    free = cells_of(_free(board))
    # Scores are far apart, and each takes many proofs.
    tries_before_areas = 0 if isinstance(target, Grade) else TRIES_BEFORE_AREAS
    patience = min(TRIES_WITHOUT_PROGRESS, 20 * len(free) * (board.colors - 1))
    tries = last_gain = last_progress = 0
    while not nearest.reached and not job.stopped:
        if tries - last_progress >= patience * (LAST_STEP_PATIENCE if nearest.gap == 1 else 1):
            break
        job.report(replace(nearest, tries=tries))
        tries += 1
        direction = 1 if current.shortfall > 0 else -1
        cell, color, merit = _propose(current.board, free, kin, direction, rng)
        where: Cell | Mask = cell
        if direction < 0 and tries - last_gain > tries_before_areas and tries % 2:
            area = board.geometry.sides.area_at(current.board.cells, cell)
            where, merit = area & ~board.locked, -1
        changed = _painted(current.board, where, color)
        if keep_colors and current.board.cells[cell] not in changed.cells:
            continue
        idle = direction > 0 and merit <= 0 and solves(changed, current.moves)
        if idle and rng.random() > IDLE_SHARE:
            continue
        tried = _tried(current, changed, job)
        if tried is None:
            continue
        if tried.gap < current.gap:
            nearest = current = tried
            last_gain = last_progress = tries
        elif tried.gap == current.gap and merit >= 0 and tries - last_gain > frugal_tries:
            if merit > 0 and tried.par == current.par:
                last_progress = min(tries, last_gain + 4 * patience)
            current = tried
    return replace(nearest, tries=tries)


def narrow(
    board: FloodBoard, rng: np.random.Generator, *, job: Job, keep_colors: bool = False
) -> Tuned:
    """Changes cell after cell toward a single best solution, and leaves par as it is."""
    nearest = current = _measured(Tuned(board, board, _proven(board, job), Unique()), job)
    changes = _telling_changes(current, rng, job)
    patience = min(NARROWING_PATIENCE, board.cells.size * board.colors)
    tries = last_gain = 0
    while not (nearest.reached or job.stopped) and tries - last_gain < patience:
        job.report(replace(nearest, tries=tries))
        tries += 1
        if (changed := next(changes, None)) is None:
            changes = _telling_changes(current, rng, job)
            continue
        if keep_colors and not np.isin(board.cells, changed.cells).all():
            continue
        tried = _tried(current, changed, job)
        if tried is None:
            continue
        if tried.gap < current.gap or (tried.gap == current.gap and tries - last_gain > 10):
            current, changes = tried, _telling_changes(tried, rng, job)
            if tried.gap < nearest.gap:
                nearest, last_gain = tried, tries
    return replace(nearest, tries=tries)


def _telling_changes(tuned: Tuned, rng: np.random.Generator, job: Job) -> Iterator[FloodBoard]:
    """Boards that differ a little: first those that a few best solutions survive and most do
    not. Playing a sample of them costs far less than counting."""
    board, best = tuned.board, tuned.best
    assert best is not None
    size = min(best.count, SAMPLED_SOLUTIONS)
    sample = [best.solution(index * best.count // size) for index in range(size)]
    allowed = _free(board)[..., None] & (board.cells[..., None] != np.arange(board.colors))
    changes = rng.permutation(np.argwhere(allowed)).tolist()
    singles = (_painted(board, (row, col), color) for row, col, color in changes)
    walls = _walls(board, sample, rng)
    later: list[tuple[int, FloodBoard]] = []
    for changed in filter(None, chain.from_iterable(zip_longest(singles, walls))):
        if job.stopped:
            return
        survivors = sum(solves(changed, moves) for moves in sample)
        if 0 < survivors <= size // 2:
            yield changed
        else:
            later.append((survivors or size, changed))
        if len(later) == CHANGES_PER_SECOND_BEST:
            yield min(later, key=lambda change: change[0])[1]
            later.clear()
    yield from (changed for _, changed in later)


def _walls(
    board: FloodBoard, sample: list[Moves], rng: np.random.Generator
) -> Iterator[FloodBoard]:
    """Yields boards with a cell of one move's color behind a wall of the move before. Two moves can
    often swap, above all the last two, and no single cell can prevent that."""
    free = _free(board)
    for _ in range(WALLS):
        moves, other = (sample[at] for at in rng.choice(len(sample), 2, replace=False))
        second = max(at for at, color in enumerate(moves) if color != other[at])
        times = flood_times(board, moves)
        late = cells_of(free & (times >= second - 1))
        if not late:
            continue
        cell = late[rng.integers(len(late))]
        cells = board.cells.copy()
        cells[cell] = moves[second]
        for side in board.geometry.sides.of(cell):
            if free[side] and times[side] < second:
                cells[side] = moves[second - 1]
        yield board.with_cells(cells)


def _tried(tuned: Tuned, board: FloodBoard, job: Job) -> Tuned | None:
    """Measures a changed board. None if stopped, if it cannot be, or if it loses a fixed par."""
    if not can_prove(board):
        return None
    try:
        moves = _proven(board, job, tuned.moves)
        if isinstance(tuned.target, Unique) and len(moves) != tuned.par:
            return None
        return _measured(replace(tuned, board=board, moves=moves), job)
    except (Stopped, UnmetError):
        return None


def _measured(tuned: Tuned, job: Job) -> Tuned:
    match tuned.target:
        case int():
            return tuned
        case Unique():
            return replace(tuned, best=best_solutions(tuned.board, tuned.par, job=job))
        case Grade():
            solution = Solution(tuned.moves, tuned.par)
            difficulty = assess(tuned.board, job=job, time_limit=None, solution=solution)
            if difficulty is None:
                raise UnmetError(tr("this board's difficulty cannot be worked out"))
            return replace(tuned, difficulty=difficulty)


def _free(board: FloodBoard) -> Mask:
    free: Mask = (board.cells != HOLE) & ~board.locked
    return free


def _proven(board: FloodBoard, job: Job, known: Moves | None = None) -> Moves:
    solution = solve(board, job=job.quiet(), known=known)
    if not solution.optimal:
        job.check()
        raise UnmetError(tr("this board has too many areas for its par to be proven"))
    return solution.moves


def _painted(board: FloodBoard, where: Cell | Mask, color: int) -> FloodBoard:
    cells = board.cells.copy()
    cells[where] = color
    return board.with_cells(cells)


def _propose(
    board: FloodBoard,
    free: list[Cell],
    kin: Sequence[Sequence[int]],
    direction: int,
    rng: np.random.Generator,
) -> tuple[Cell, int, int]:
    """A cell, its new color, and how far that moves the count of equal neighbors the right way."""
    drafts = []
    for _ in range(1 if rng.random() < WILD_SHARE else 4):
        cell = free[rng.integers(len(free))]
        old = int(board.cells[cell])
        choices = kin[old]
        color = choices[(choices.index(old) + int(rng.integers(1, len(choices)))) % len(choices)]
        beside = [int(board.cells[side]) for side in board.geometry.sides.of(cell)]
        drafts.append((cell, color, direction * (beside.count(old) - beside.count(color))))
    return max(drafts, key=lambda draft: draft[2])


def _without_needless_changes(tuned: Tuned, job: Job) -> Iterator[Tuned]:
    """Gives cells their old colors back, one at a time, where that loses no ground."""
    before = None
    while tuned.board != before:
        before = tuned.board
        for cell in cells_of(tuned.changed):
            job.check()
            board = _painted(tuned.board, cell, int(tuned.original.cells[cell]))
            if tried := _tried(tuned, board, job):
                tuned = replace(tried if tried.gap <= tuned.gap else tuned, tries=tuned.tries + 1)
                yield tuned
