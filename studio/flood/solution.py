"""What a search knows about a board, while it runs and when it ends."""

from dataclasses import dataclass, replace
from enum import Enum, auto

from studio.flood.board import Moves


@dataclass(frozen=True)
class LimitTried:
    """One round of IDA*. The limit counts real moves."""

    limit: int
    nodes: int
    # None while the round is unfinished.
    found: bool | None


@dataclass(frozen=True)
class Solution:
    """Moves that flood the board, and a proven bound below which no solution exists."""

    moves: Moves
    lower_bound: int
    nodes: int = 0
    seconds: float = 0.0
    limits: tuple[LimitTried, ...] = ()

    @property
    def optimal(self) -> bool:
        return len(self.moves) == self.lower_bound

    def merged(self, earlier: "Solution") -> "Solution":
        """This search's figures, with the better of each bound."""
        return replace(
            self,
            moves=min(earlier.moves, self.moves, key=len),
            lower_bound=max(earlier.lower_bound, self.lower_bound),
        )


class Phase(Enum):
    LOADING = auto()  # reading the compiled solver from its cache
    COMPILING = auto()  # once per installation; a greedy solution stands in
    IMPROVING = auto()
    PROVING = auto()


@dataclass(frozen=True)
class SearchProgress:
    best: Solution
    phase: Phase
    # The real moves of the path being tried.
    path: Moves = ()
