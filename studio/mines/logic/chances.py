"""The chance of a mine in every covered cell, and the total to assume where none is given.

Chances come from the counts of layouts, and are estimated where a group is too large to count.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate
from operator import mul

import numpy as np

from studio.base.errors import InputError
from studio.base.jobs import UNWATCHED, Job
from studio.base.text import tr, tr_count
from studio.board.grid import Cell, Mask, cell_name, frozen
from studio.mines.board import Position
from studio.mines.logic.budget import DEFAULT_WORK, Budget, TooHard
from studio.mines.logic.clues import Clue, ClueReader, Impossible, cells_under
from studio.mines.logic.survey import PositionSurvey, WrongTotal, conflicting
from studio.mines.logic.sweep import Floats, Tally
from studio.mines.presets import BEGINNER, NAMES, Preset

# How near to 0 and 1 the chance of an unproven cell may come.
_LOWEST, _HIGHEST = float(np.finfo(float).tiny), float(np.nextafter(1.0, 0.0))
# And of a cell that only an assumed total decides, which no rounding may make certain.
_DOUBT = 0.001
_MOST_NAMED = 4
# Chances that differ by less than this are equal.
ROUNDING = 1e-10

# Beginner was 8 × 8 before Windows 2000, and still is in ranked play.
_STANDARD = (*NAMES, Preset(8, 8, BEGINNER.mines))
# About that of an Intermediate board.
_DENSITY = 1 / 6
_QUICK_WORK = 100_000

# Up to this many cells, no count of layouts can overflow or underflow a float.
PLAIN_CELLS = 960

_ROUNDS = 30
_DAMPING = 0.5
_BATCH = 2000
# Log odds stay within this, so that no estimate looks like a proof.
_SUREST = 7.0


class Contradiction(InputError):
    """No layout fits the position. `cells` are the numbers at odds; none if it is the total."""

    def __init__(self, message: str, cells: tuple[Cell, ...] = ()) -> None:
        super().__init__(message)
        self.cells = cells


@dataclass(frozen=True, eq=False)
class Analysis:
    """A position's chances, and the cells that are proven."""

    position: Position
    # NaN on opened cells and holes; 0 and 1 only where `safe` and `mines` say so.
    chances: Floats
    safe: Mask
    mines: Mask
    # If not, the other chances are estimates, and more cells may be provable.
    exact: bool
    survey: PositionSurvey = field(repr=False)
    # If the total is only assumed: what would follow if it were right.
    supposing: "Analysis | None" = field(default=None, repr=False)

    @property
    def assumption(self) -> str:
        """A sentence about the assumed total, for a script's user; empty if it was given."""
        return (
            f"The number of mines is not given, so the chances assume {self.position.total}. "
            "Only what holds for every total is certain."
        ) * self.position.total_assumed

    @property
    def safe_if_standard(self) -> Mask:
        """The cells that only the total proves safe, if it is assumed and the standard one."""
        position = self.position
        if self.supposing is None or position.total != standard_total(position):
            return np.zeros_like(self.safe)
        return self.supposing.safe & ~self.safe

    @property
    def rough(self) -> Mask:
        """The cells whose chance is an estimate, or rests on an assumed total."""
        uncertain = self.position.covered & ~self.safe & ~self.mines
        if not self.exact:
            return uncertain
        if self.supposing is None:
            return np.zeros_like(uncertain)
        # A group that always holds as many mines has the same chances whatever the total.
        spots = [spot for counts in self.survey.counted if counts.steady for spot in counts.cells]
        return uncertain & ~self.position.geometry.mask(spots)


def analyze(
    position: Position,
    *,
    job: Job = UNWATCHED,
    work: int = DEFAULT_WORK,
    if_safe: Sequence[Cell] = (),
) -> Analysis:
    """Takes all layouts that fit the numbers and the total, and spare `if_safe`, as equally likely.

    An assumed total is chosen anew to suit the numbers; the result's position has it.
    """
    budget = Budget(work, job)
    try:
        surveyed = PositionSurvey(position, budget, [position.geometry.spot(c) for c in if_safe])
    except Impossible as error:
        raise _numbers_at_odds(position, error.spot, job) from None
    if position.total_assumed:
        position = replace(position, total=_likely_total(position, surveyed))
    try:
        safe, mines = map(frozen, surveyed.proven(position.total))
    except WrongTotal:
        raise _total_at_odds(position.total, surveyed.total_range()) from None

    by_spot, free_chance = _weighed(surveyed, position.total - surveyed.placed, budget)
    chances = np.where(position.covered, _unproven(free_chance), np.nan)
    chances.put(list(by_spot), list(by_spot.values()))
    chances[safe], chances[mines] = 0.0, 1.0
    analysis = Analysis(position, frozen(chances), safe, mines, not surveyed.too_hard, surveyed)
    if not position.total_assumed:
        return analysis
    # Only what the numbers prove alone stays certain.
    safe, mines = map(frozen, surveyed.proven())
    chances = frozen(np.where(safe | mines, chances, chances.clip(_DOUBT, 1 - _DOUBT)))
    return replace(analysis, chances=chances, safe=safe, mines=mines, supposing=analysis)


def linked_cells(analysis: Analysis, cell: Cell, budget: Budget) -> tuple[Mask, Floats]:
    """Finds the covered cells that could shed light on this one, and the chances if it is safe.

    They are those whose chance or expected number then changes. Raises TooHard.
    """
    position = analysis.position.with_total(analysis.position.total)
    given = analyze(position, job=budget.job, work=budget.left, if_safe=[cell])
    if not given.exact:
        raise TooHard
    budget.spend(position.cells.size + sum(counts.work for counts in given.survey.counted))
    shift = np.nan_to_num(given.chances - analysis.chances).ravel()
    # The table's NO_CELL picks the appended entry.
    number_shift = np.append(shift, 0)[position.geometry.touching.table].sum(axis=1)
    linked = (np.maximum(abs(shift), abs(number_shift)) > ROUNDING).reshape(position.shape)
    return linked & position.covered & ~analysis.mines, given.chances


def percent(chance: float) -> str:
    """Rounds a chance for display, but never to a certainty."""
    if 0 < chance < 0.01:
        return "<1%"
    if 0.99 < chance < 1:
        return ">99%"
    return f"{chance:.0%}"


def _weighed(found: PositionSurvey, total: int, budget: Budget) -> tuple[dict[int, float], float]:
    """Gives the chance of each cell in a group and of a free cell, exactly if all were counted."""
    varied = [counts for counts in found.counted if not counts.steady]
    if found.too_hard:
        clues = [clue for group in found.too_hard + found.groups for clue in group.values()]
        chances, log_odds = _estimate(clues, found.free, total, budget)
        free_chance, weights = 1 / (1 + math.exp(-log_odds)), []
        for counts in budget.paced(varied):
            logs = _log_ways(counts) + log_odds * np.arange(len(counts.table[0]))
            weights.append(np.exp(logs - logs.max()) / np.maximum(counts.table[0], 1))
    else:
        spare = total - sum([counts.fewest for counts in found.counted])
        chances, (weights, free_chance) = {}, _exact_weights(varied, found.free, spare, budget.job)
    rest = iter(weights)
    for counts in found.counted:
        if counts.steady:
            ways, mined = counts.ways, counts.mined
        else:
            ways, *mined = counts.table.dot(next(rest)).tolist()
        for box, part in zip(counts.boxes, mined, strict=True):
            chance = _unproven(part / ways)
            for cell in box:
                chances[cell] = chance
    return chances, free_chance


def _unproven(chance: float) -> float:
    return _LOWEST if chance <= 0 else _HIGHEST if chance >= 1 else chance


def _numbers_at_odds(position: Position, near: int, job: Job) -> Contradiction:
    budget, geometry = Budget(DEFAULT_WORK, job), position.geometry
    numbers = (position.cells > 0) | position.opened & geometry.touching.beside(position.covered)
    clues = ClueReader(position).read(numbers, np.zeros_like(numbers), budget)
    cells = geometry.cells(conflicting(clues, geometry, near, budget))
    text = tr("the {number} at {cell}")
    named = [text.format(number=position.cells[c], cell=cell_name(c)) for c in cells[:_MOST_NAMED]]
    if len(cells) == 1:
        text = tr("{number} has too few covered neighbors")
    else:
        text = tr("these numbers contradict each other: {numbers}")
    if len(cells) > len(named):
        named.append(tr("and {count} more").format(count=len(cells) - len(named)))
    return Contradiction(text.format(number=named[0], numbers=tr("; ").join(named)), cells)


def _total_at_odds(total: int, fitting: range) -> Contradiction:
    if total < fitting[0]:
        text = tr_count(
            "the numbers need at least {n} mine, but the total is {total}",
            "the numbers need at least {n} mines, but the total is {total}",
            fitting[0],
            total=total,
        )
    elif total > fitting[-1]:
        text = tr_count(
            "there is room for at most {n} mine, but the total is {total}",
            "there is room for at most {n} mines, but the total is {total}",
            fitting[-1],
            total=total,
        )
    else:
        text = tr("no layout that fits the numbers has a mine total of {total}").format(total=total)
    return Contradiction(text)


def standard_total(position: Position) -> int | None:
    """Looks up the usual total for a size, either way up: phones show Expert on its side."""
    if position.variant or not position.solid.all():
        return None
    sides = sorted(position.shape)
    return next((size.mines for size in _STANDARD if [size.rows, size.cols] == sides), None)


def _likely_total(position: Position, surveyed: PositionSurvey) -> int:
    """Chooses the standard total if it fits, or else one that makes free cells ordinarily dense."""
    grouped, free, standard = surveyed.totals(), surveyed.free, standard_total(position)
    if standard is not None and any(0 <= standard - mines <= free for mines in grouped):
        return standard
    return grouped[(len(grouped) - 1) // 3] + max(round(free * _DENSITY), free > 1)


def assume_total(position: Position, job: Job = UNWATCHED, fitted: bool = True) -> Position:
    """Gives the position a total that is marked as assumed.

    Unless it is `fitted` to the numbers, or if they allow none, it goes by the size alone.
    """
    if fitted and (surveyed := _quick_survey(position, job)):
        total = _likely_total(position, surveyed)
    else:
        total = standard_total(position) or round(int(position.covered.sum()) * _DENSITY)
    return replace(position, total=total, total_assumed=True)


def total_range(position: Position, job: Job = UNWATCHED) -> range:
    """Bounds the totals that fit the numbers. It is empty if they are found to be at odds."""
    return surveyed.total_range() if (surveyed := _quick_survey(position, job)) else range(0)


def _quick_survey(position: Position, job: Job) -> PositionSurvey | None:
    try:
        return PositionSurvey(position, Budget(_QUICK_WORK, job), thorough=False)
    except Impossible:
        return None


def _exact_weights(
    tallies: Sequence[Tally], free: int, spare: int, job: Job
) -> tuple[list[Floats], float]:
    """Weighs each group's layouts by the ways to place the other `spare` mines, and gives the
    chance of a mine in a free cell."""
    ways = [counts.table[0] for counts in tallies]
    loose = range(max(spare + len(ways) - sum(map(len, ways)), 0), min(spare, free) + 1)
    logs = list(accumulate([math.log((free + 1 - k) / k) for k in loose[1:]], initial=0.0))
    total = spare - loose[0]
    if free + sum([counts.size for counts in tallies]) <= PLAIN_CELLS:
        parts = [np.array(list(map(math.exp, logs))), *ways]
        weights = _outside(parts, total, job)
    else:
        parts = _tilted([np.array(logs), *map(_log_ways, tallies)], total, job)
        weights = _outside(parts, total, job)
        for weight, part, whole in zip(weights[1:], parts[1:], ways, strict=True):
            weight *= part / np.maximum(whole, 1)
    shares = (parts[0] * weights[0]).tolist()
    return weights[1:], sum(map(mul, shares, loose)) / sum(shares) / max(free, 1)


def _log_ways(counts: Tally) -> Floats:
    ways = counts.table[0]
    logs: Floats = np.log(ways, out=np.full(len(ways), -np.inf), where=ways > 0)
    return logs


def _tilted(logs: list[Floats], total: int, job: Job) -> list[Floats]:
    """Weights each mine by the same factor, which changes no chance, so that the expected total is
    the real one. Then the terms that matter are the largest, and only the others underflow."""
    lengths = [len(part) for part in logs]
    starts = np.cumsum([0, *lengths[:-1]])
    flat = np.concatenate(logs)
    mines = np.arange(len(flat)) - np.repeat(starts, lengths)
    low, high = -750.0, 750.0
    for _ in range(26):
        job.check()
        tilt = (low + high) / 2
        ways = flat + tilt * mines
        ways = np.exp(ways - np.repeat(np.maximum.reduceat(ways, starts), lengths))
        ways /= np.repeat(np.add.reduceat(ways, starts), lengths)
        low, high = (tilt, high) if (ways * mines).sum() < total else (low, tilt)
    return np.split(ways, starts[1:])


def _outside(parts: list[Floats], total: int, job: Job) -> list[Floats]:
    """Counts, for each mine count of each part, the ways in which the others make up the total."""
    # Multiply the parts in pairs, then hand each the weight of everything else on the way down.
    tree, pairs = list(parts), range(0, 2 * len(parts) - 2, 2)
    for at in pairs:
        job.check()
        tree.append(np.correlate(tree[at], tree[at + 1][::-1], "full"))
    outside = [np.zeros(len(tree[-1]))]
    outside[0][total] = 1
    for parent, at in enumerate(reversed(pairs)):
        job.check()
        outside += [np.correlate(outside[parent], other) for other in tree[at : at + 2]]
    return outside[::-1][: len(parts)]


def _estimate(
    clues: list[Clue], free: int, total: int, budget: Budget
) -> tuple[dict[int, float], float]:
    """Gives the chance of each cell under the clues, and the log odds of a mine in a free cell."""
    cells = sorted(cells_under(clues))
    index = {cell: i for i, cell in enumerate(cells)}
    # Row i lists the cells of clue i, padded with one more cell, which is never a mine.
    members = np.full((len(clues), max(len(spots) for spots, _ in clues)), len(cells))
    for row, (spots, _) in enumerate(budget.paced(clues)):
        members[row, : len(spots)] = [index[spot] for spot in spots]
    real = members < len(cells)
    needs = np.array([need for _, need in clues])
    messages = np.zeros(members.shape)
    evidence = np.zeros(len(cells) + 1)
    prior = _log_odds(total, len(cells) + free)
    for _ in range(_ROUNDS):
        for start in range(0, len(clues), _BATCH):
            budget.job.check()
            rows = slice(start, start + _BATCH)
            heard = _chance(prior + evidence[members[rows]] - messages[rows]) * real[rows]
            said = _messages(heard.T, needs[rows]).T * real[rows]
            messages[rows] += (1 - _DAMPING) * (said - messages[rows])
        evidence = np.bincount(members.ravel(), messages.ravel(), len(cells) + 1).astype(float)
        expected = float(_chance(prior + evidence[:-1]).sum() + free * _chance(np.array(prior)))
        prior += _log_odds(total, len(cells) + free) - _log_odds(expected, len(cells) + free)
    chances = _chance(prior + evidence[:-1]).tolist()
    return dict(zip(cells, chances, strict=True)), float(np.clip(prior, -_SUREST, _SUREST))


def _log_odds(mines: float, cells: int) -> float:
    return float(np.log((mines + 0.01) / (cells - mines + 0.01)))


def _chance(log_odds: Floats) -> Floats:
    chances: Floats = 1 / (1 + np.exp(-np.clip(log_odds, -_SUREST, _SUREST)))
    return chances


def _messages(chances: Floats, needs: np.ndarray) -> Floats:
    """Gives each cell of each clue the log odds that its other cells leave a mine to it."""
    most, clues = chances.shape
    # placed[i][k]: the chance of k mines before cell i. fits[k]: that the rest then meet the need.
    placed = np.zeros((most, most + 2, clues))
    placed[0, 0] = 1
    for i in range(most - 1):
        placed[i + 1] = placed[i] * (1 - chances[i])
        placed[i + 1, 1:] += placed[i, :-1] * chances[i]
    fits = np.zeros((most + 2, clues))
    fits[needs, np.arange(clues)] = 1
    odds = np.empty((most, clues))
    for i in reversed(range(most)):
        mine, safe = (placed[i, :-1] * fits[1:]).sum(0), (placed[i] * fits).sum(0)
        odds[i] = (mine + 1e-30) / (safe + 1e-30)
        fits[:-1] = fits[:-1] * (1 - chances[i]) + fits[1:] * chances[i]
    logs: Floats = np.clip(np.log(odds), -_SUREST, _SUREST)
    return logs
