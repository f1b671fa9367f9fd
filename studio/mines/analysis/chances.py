"""The chance of a mine in every covered cell, and the total to assume where none is given."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from studio.common.errors import InputError
from studio.common.grid import Cell, Mask, Shape, cell_name, frozen
from studio.common.jobs import UNWATCHED, Job
from studio.common.text import tr, tr_count
from studio.mines.analysis.budget import DEFAULT_LIMITS, Budget, Limits
from studio.mines.analysis.clues import Impossible, plain_mines, read_clues
from studio.mines.analysis.survey import Survey, WrongTotal, conflicting, survey
from studio.mines.analysis.sweep import Floats
from studio.mines.analysis.weights import box_chances, chances_given, estimate, log_ways
from studio.mines.board import Position
from studio.mines.presets import BEGINNER, NAMES, Preset

# How near to 0 and 1 the chance of an unproven cell may come.
_LOWEST, _HIGHEST = float(np.finfo(float).tiny), float(np.nextafter(1.0, 0.0))
# And of a cell that only an assumed total decides, which no rounding may make certain.
_DOUBT = 0.001
_MOST_NAMED = 4

# Beginner was 8 × 8 before Windows 2000, and still is in ranked play.
_STANDARD = (*NAMES, Preset(8, 8, BEGINNER.mines))
# About that of an Intermediate board.
_DENSITY = 1 / 6
_QUICK_WORK = 100_000


class Contradiction(InputError):
    """No layout fits the position. `cells` are the numbers at odds; none if it is the total."""

    def __init__(self, message: str, cells: tuple[Cell, ...] = ()) -> None:
        super().__init__(message)
        self.cells = cells


@dataclass(frozen=True, eq=False)
class Analysis:
    """A position's chances, and the cells that are proven."""

    position: Position
    # NaN on opened cells; 0 and 1 only where `safe` and `mines` say so.
    chances: Floats
    safe: Mask
    mines: Mask
    # If not, the other chances are estimates, and more cells may be provable.
    exact: bool
    survey: Survey = field(repr=False)
    # If the total is only assumed: what would follow if it were right.
    supposing: "Analysis | None" = field(default=None, repr=False)

    @property
    def assumption(self) -> str:
        """For a script's user; empty if the total was given."""
        return (
            f"The number of mines is not given, so the chances assume {self.position.total}. "
            "Only what holds for every total is certain."
        ) * self.position.total_assumed

    @property
    def safe_if_standard(self) -> Mask:
        """The cells that only the total proves safe, if it is assumed and the standard one."""
        position = self.position
        if self.supposing is None or position.total != standard_total(position.shape):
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
        steady = [counts for _, counts in self.survey.counted if counts.totals.bit_count() == 1]
        spots = [spot for counts in steady for box in counts.boxes for spot in box]
        return uncertain & ~self.position.geometry.mask(spots)


def analyze(
    position: Position,
    *,
    job: Job = UNWATCHED,
    limits: Limits = DEFAULT_LIMITS,
    if_safe: Sequence[Cell] = (),
) -> Analysis:
    """Takes all layouts that fit the numbers and the total, and spare `if_safe`, as equally likely.

    An assumed total is chosen anew to suit the numbers; the result's position has it.
    """
    budget, geometry = Budget(limits.work, job), position.geometry
    covered, plain = position.covered, plain_mines(position)
    spared = {spot: (frozenset([spot]), 0) for spot in map(geometry.spot, if_safe)}
    try:
        found = survey(read_clues(position, budget, plain) | spared, position.cols, budget)
    except Impossible as error:
        raise _numbers_at_odds(position, error.spot, job) from None
    plain_count = int(plain.sum())
    free = found.free_cells(int(covered.sum()) - plain_count)
    if position.total_assumed:
        position = replace(position, total=likely_total(position.shape, found, plain_count, free))
    total = position.total - plain_count
    try:
        more_safe, more_mines, free_mines = found.decided_by_total(free, total)
    except WrongTotal as error:
        raise _total_at_odds(
            position, error.fewest + plain_count, error.most + plain_count
        ) from None

    weigh = _estimated if found.too_hard else _exact
    by_cells, free_chance = weigh(found, free, total - len(found.mines), budget)
    flat = np.full(geometry.size, free_chance)
    flat[list(by_cells)] = list(by_cells.values())
    chances = flat.reshape(position.shape).clip(_LOWEST, _HIGHEST)

    safe_spots, mine_spots = found.decided()
    safe = geometry.mask(safe_spots | more_safe)
    mines = geometry.mask(mine_spots | more_mines) | plain
    if free_mines is not None:
        unclued = covered & ~safe & ~mines & ~geometry.mask(by_cells)
        (mines if free_mines else safe)[unclued] = True
    chances[safe], chances[mines], chances[~covered] = 0.0, 1.0, np.nan
    analysis = Analysis(
        position, frozen(chances), frozen(safe), frozen(mines), not found.too_hard, found
    )
    return _for_every_total(analysis, plain) if position.total_assumed else analysis


def _for_every_total(supposing: Analysis, plain: Mask) -> Analysis:
    """Keeps as certain only what the numbers prove alone."""
    safe, mines = map(supposing.position.geometry.mask, supposing.survey.decided())
    mines |= plain
    chances = np.where(safe | mines, supposing.chances, supposing.chances.clip(_DOUBT, 1 - _DOUBT))
    return replace(
        supposing,
        chances=frozen(chances),
        safe=frozen(safe),
        mines=frozen(mines),
        supposing=supposing,
    )


def percent(chance: float) -> str:
    """Rounds a chance for display, but never to a certainty."""
    if 0 < chance < 0.01:
        return "<1%"
    if 0.99 < chance < 1:
        return ">99%"
    return f"{chance:.0%}"


def number_name(position: Position, cell: Cell) -> str:
    return tr("the {number} at {cell}").format(number=position.cells[cell], cell=cell_name(cell))


def _exact(found: Survey, free: int, total: int, budget: Budget) -> tuple[dict[int, float], float]:
    tallies = [counts for _, counts in found.counted]
    by_box, free_chance = box_chances(tallies, free, total, budget.job)
    return _by_cell(found, by_box), free_chance


def _estimated(
    found: Survey, free: int, total: int, budget: Budget
) -> tuple[dict[int, float], float]:
    groups = found.too_hard + [group for group, _ in found.counted]
    clues = [clue for group in groups for clue in group.values()]
    chances, log_odds = estimate(clues, free, total, budget)
    by_box = []
    for _, counts in budget.paced(found.counted):
        logs = log_ways(counts)
        logs += log_odds * np.arange(len(logs))
        shares = np.exp(logs - logs.max())
        by_box.append(chances_given(counts, shares / shares.sum()))
    return chances | _by_cell(found, by_box), float(1 / (1 + np.exp(-log_odds)))


def _by_cell(found: Survey, by_box: list[Floats]) -> dict[int, float]:
    return {
        cell: chance
        for (_, counts), chances in zip(found.counted, by_box, strict=True)
        for box, chance in zip(counts.boxes, chances.tolist(), strict=True)
        for cell in box
    }


def _numbers_at_odds(position: Position, near: int, job: Job) -> Contradiction:
    budget, geometry = Budget(DEFAULT_LIMITS.work, job), position.geometry
    cells = geometry.cells(conflicting(read_clues(position, budget), geometry, near, budget))
    named = [number_name(position, cell) for cell in cells[:_MOST_NAMED]]
    if len(cells) == 1:
        message = tr("{number} has too few covered neighbors").format(number=named[0])
    else:
        if len(cells) > len(named):
            named.append(tr("and {count} more").format(count=len(cells) - len(named)))
        message = tr("these numbers contradict each other: {numbers}").format(
            numbers=tr("; ").join(named)
        )
    return Contradiction(message, cells)


def _total_at_odds(position: Position, fewest: int, most: int) -> Contradiction:
    total = position.total
    if total < fewest:
        message = tr_count(
            "the numbers need at least {n} mine, but the total is {total}",
            "the numbers need at least {n} mines, but the total is {total}",
            fewest,
            total=total,
        )
    elif total > most:
        message = tr_count(
            "there is room for at most {n} mine, but the total is {total}",
            "there is room for at most {n} mines, but the total is {total}",
            most,
            total=total,
        )
    else:
        message = tr("no layout that fits the numbers has a mine total of {total}").format(
            total=total
        )
    return Contradiction(message)


def standard_total(shape: Shape) -> int | None:
    """Phones show Expert on its side."""
    sides = sorted(shape)
    return next((size.mines for size in _STANDARD if [size.rows, size.cols] == sides), None)


def likely_total(shape: Shape, found: Survey, certain: int, free: int) -> int:
    """The standard total if the numbers allow it, or else one that leaves the `free` cells
    ordinarily dense. `certain` mines were taken out before the survey."""
    grouped = [certain + mines for mines in found.totals()]
    standard = standard_total(shape)
    if standard is not None and any(0 <= standard - mines <= free for mines in grouped):
        return standard
    return grouped[(len(grouped) - 1) // 3] + max(round(free * _DENSITY), free > 1)


def assume_total(position: Position, job: Job = UNWATCHED, fitted: bool = True) -> Position:
    """The position with a total that is marked as assumed. Unless it is `fitted`, or if the
    numbers allow none, it goes by the size alone."""
    if fitted and (surveyed := _quick_survey(position, job)):
        total = likely_total(position.shape, *surveyed)
    else:
        total = standard_total(position.shape) or round(int(position.covered.sum()) * _DENSITY)
    return replace(position, total=total, total_assumed=True)


def total_range(position: Position, job: Job = UNWATCHED) -> range:
    """No total outside it fits the numbers. It is empty if they are found to be at odds."""
    if not (surveyed := _quick_survey(position, job)):
        return range(0)
    found, certain, free = surveyed
    totals = found.totals()
    return range(certain + totals[0], certain + totals[-1] + free + 1)


def _quick_survey(position: Position, job: Job) -> tuple[Survey, int, int] | None:
    """With the number of certain mines and of free cells."""
    budget, plain = Budget(_QUICK_WORK, job), plain_mines(position)
    try:
        found = survey(read_clues(position, budget, plain), position.cols, budget, thorough=False)
    except Impossible:
        return None
    certain = int(plain.sum())
    return found, certain, found.free_cells(int(position.covered.sum()) - certain)
