"""What a search knows about a board, while it runs and when it ends."""

import math
from dataclasses import dataclass

from studio.base.jobs import BestSoFar, Bounded
from studio.board.grid import Mask
from studio.flood.board import Moves


@dataclass(frozen=True)
class LimitTried:
    """One round of IDA*. The limit counts real moves."""

    limit: int
    nodes: int
    # None while the round is unfinished.
    found: bool | None


@dataclass(frozen=True)
class Solution(Bounded[int]):
    limits: tuple[LimitTried, ...] = ()


def stars_goals(par: int) -> tuple[int, int]:
    """Returns the most moves that earn three stars, and two."""
    return par, par + max(2, math.ceil(par / 7))


@dataclass(frozen=True)
class SearchProgress(BestSoFar[Solution]):
    # The real moves of the path being tried.
    path: Moves = ()
    # Or the cells being tried, where the search is not over moves.
    patch: Mask | None = None
