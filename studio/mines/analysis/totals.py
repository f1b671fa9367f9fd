"""The mine total to reckon with when a position does not come with one."""

from dataclasses import replace

from studio.common.grid import Shape
from studio.common.jobs import UNWATCHED, Job
from studio.mines.analysis.budget import Budget
from studio.mines.analysis.clues import Impossible, plain_mines, read_clues
from studio.mines.analysis.survey import Survey, survey
from studio.mines.board import Position
from studio.mines.presets import BEGINNER, NAMES, Preset

# Beginner was 8 × 8 before Windows 2000, and still is in ranked play.
_STANDARD = (*NAMES, Preset(8, 8, BEGINNER.mines))
# About that of an Intermediate board.
_DENSITY = 1 / 6
_QUICK_WORK = 100_000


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
