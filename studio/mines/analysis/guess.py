"""Chooses the guess that is most likely to win the game."""

from dataclasses import dataclass

import numpy as np

from studio.common.grid import Cell
from studio.common.jobs import UNWATCHED, Job
from studio.mines.analysis.chances import Analysis


@dataclass(frozen=True)
class Guess:
    cell: Cell
    # Whether this risk has to be taken sooner or later.
    unavoidable: bool = False


def best_guess(analysis: Analysis, job: Job = UNWATCHED) -> Guess | None:
    if not (analysis.position.covered & ~analysis.mines).any():
        return None
    return Guess(divmod(int(np.nanargmin(analysis.chances)), analysis.position.cols))
