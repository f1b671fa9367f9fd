"""The steps of the search. Each holds the whole of its state, so it can go on from any of them."""

import math
from dataclasses import dataclass
from enum import Enum, auto

from studio.flood.board import Moves
from studio.flood.solution import LimitTried

# A point in the course of the search: the limit, then a path. Later points compare greater.
Order = tuple[float, ...]


class Kind(Enum):
    """What happened at a step of the search."""

    STARTED = auto()
    TRIED = auto()
    SKIPPED = auto()
    CUT = auto()
    BACKTRACKED = auto()
    LIMIT_RAISED = auto()
    SOLVED = auto()


# Not frozen, as that would double the search's time.
@dataclass(slots=True, eq=False)
class Node:
    """A position in the search tree."""

    parent: "Node | None"
    path: Moves
    flooded: int
    estimate: int
    # Filled in by `TextbookSearch.frontier` on demand, as most nodes are cut before they need it.
    frontier: int = 0


@dataclass(slots=True, eq=False)
class Event:
    """One step of the search."""

    kind: Kind
    # Counts the events from 0.
    number: int
    limit: int
    # Where the search stands afterward.
    node: Node
    # The color tried, skipped or taken back; otherwise -1.
    color: int
    # Nodes visited under this limit, the root and those cut included.
    nodes: int
    failed: tuple[LimitTried, ...]

    @property
    def order(self) -> Order:
        """The event's place in the search. Unlike `number`, it is known before it is reached."""
        here = self.limit, *self.node.path
        match self.kind:
            case Kind.SKIPPED | Kind.BACKTRACKED:
                return *here, self.color, math.inf
            case Kind.CUT | Kind.SOLVED:
                return *here, -1
            case _:
                return here

    @property
    def limits(self) -> tuple[LimitTried, ...]:
        return *self.failed, LimitTried(self.limit, self.nodes, self.kind is Kind.SOLVED or None)

    @property
    def total_nodes(self) -> int:
        return self.nodes + sum(tried.nodes for tried in self.failed)
