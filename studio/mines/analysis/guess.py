"""Chooses the guess that is most likely to win the game. Its effort is bounded by work."""

from contextlib import suppress
from dataclasses import dataclass, field

import numpy as np

from studio.common.grid import Cell
from studio.common.jobs import UNWATCHED, Job
from studio.mines.analysis.budget import Budget, TooHard
from studio.mines.analysis.chances import Analysis
from studio.mines.analysis.endgame import Endgame, all_layouts
from studio.mines.analysis.lookahead import Lookahead
from studio.mines.analysis.outlook import Outlook
from studio.mines.analysis.tosses import Tosses, sealed_guess

_LOOKAHEAD_WORK, _TOSS_WORK, _ENDGAME_WORK = 20_000, 8_000, 90_000
_ENDGAME_LAYOUTS, _ENDGAME_CELLS = 1000, 100
# With this few layouts the search is quicker than a look-ahead that would tell it where to begin.
_FEW_LAYOUTS = 100


@dataclass(frozen=True)
class Guess:
    cell: Cell
    # Whether this risk has to be taken sooner or later.
    unavoidable: bool = False
    # The exact search that chose the cell, which can say what another would win.
    search: Endgame | None = field(default=None, compare=False, repr=False)


def best_guess(analysis: Analysis, job: Job = UNWATCHED) -> Guess | None:
    """For a position with no safe cell. None if every covered cell is a mine."""
    undecided = analysis.position.covered & ~analysis.mines
    if not undecided.any():
        return None
    if (supposing := analysis.supposing) is not None:
        if not supposing.safe.any() and (guess := best_guess(supposing, job)):
            return guess
    elif analysis.exact:
        with suppress(TooHard):
            if guess := _considered_guess(analysis, job):
                return guess
    # Among cells of the same risk, one with few neighbors is the most likely to prove something.
    geometry = analysis.position.geometry
    risks = analysis.chances + 1e-9 * geometry.touching.count(undecided)
    return Guess(geometry.cell(int(np.where(undecided, risks, np.inf).argmin())))


def _considered_guess(analysis: Analysis, job: Job) -> Guess | None:
    outlook = Outlook(analysis, Budget(_LOOKAHEAD_WORK, job))
    if not outlook.layouts:
        # Only the stand-in for a large position can have none.
        return None
    endgame_budget = Budget(_ENDGAME_WORK, job)
    if outlook.layouts < _FEW_LAYOUTS and (guess := _searched(outlook, None, endgame_budget)):
        return guess
    with suppress(TooHard):
        if (spot := sealed_guess(outlook, Budget(_TOSS_WORK, job))) is not None:
            return Guess(outlook.geometry.cell(spot), unavoidable=True)
    tosses = Tosses(analysis, outlook, Budget(_TOSS_WORK, job))
    if tosses.unavoidable is not None:
        return Guess(outlook.geometry.cell(tosses.unavoidable), unavoidable=True)
    spot = Lookahead(outlook, tosses, Budget(_LOOKAHEAD_WORK, job)).best()
    rated = None if spot is None else Guess(outlook.geometry.cell(spot))
    return _searched(outlook, spot, endgame_budget) or rated


def _searched(outlook: Outlook, favorite: int | None, budget: Budget) -> Guess | None:
    """The best cell by exact search. If that is cut short, one proven no worse than `favorite`."""
    if outlook.layouts > _ENDGAME_LAYOUTS or len(outlook.chance) > _ENDGAME_CELLS:
        return None
    cells = sorted(outlook.chance)
    best = None
    try:
        groups = [group.clues for group in outlook.groups]
        endgame = Endgame(
            outlook.geometry, cells, all_layouts(groups, cells, outlook.total, budget), budget
        )
        for cell, _ in endgame.improvements(favorite):
            best = Guess(outlook.geometry.cell(cell), search=endgame)
    except TooHard:
        return None if favorite is None else best
    return best
