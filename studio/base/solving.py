"""What a search knows about a board of either game, while it runs and when it ends."""

from dataclasses import dataclass, replace
from typing import Any, Generic, Self, TypeVar

REPORT_SECONDS = 0.05

Move = TypeVar("Move", covariant=True)


@dataclass(frozen=True)
class Bounded(Generic[Move]):
    """Moves that solve the board, and a proven bound below which no solution exists."""

    moves: tuple[Move, ...]
    lower_bound: int
    nodes: int = 0
    seconds: float = 0.0

    @property
    def optimal(self) -> bool:
        return len(self.moves) == self.lower_bound

    def merged(self, earlier: Self) -> Self:
        """Returns this search's figures, with the better of each bound."""
        moves = min(earlier.moves, self.moves, key=len)
        return replace(self, moves=moves, lower_bound=max(earlier.lower_bound, self.lower_bound))


Best = TypeVar("Best", bound=Bounded[Any], covariant=True)


@dataclass(frozen=True)
class BestSoFar(Generic[Best]):
    """The report of a search that is still running."""

    best: Best
