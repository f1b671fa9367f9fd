"""The kinds of puzzle. Shared code asks a puzzle's `Kind`, and so imports no game."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pkgutil import resolve_name
from typing import Any, ClassVar, Generic, TypeVar

from studio.base.errors import InputError
from studio.base.jobs import Job
from studio.base.solving import Bounded
from studio.base.text import tr_count, tr_later

# In the order of menus and of sorted packs.
KINDS = {
    "flood": "studio.flood.kind:FLOOD",
    "free-flood": "studio.free.kind:FREE",
    "mines": "studio.mines.kind:MINES",
    "position": "studio.mines.kind:POSITION",
    "pencil": "studio.mines.kind:PENCIL",
}

P = TypeVar("P")
# Its moves are of whatever type the kind's solver gives.
Result = Bounded[Any]


@dataclass(frozen=True)
class Rating:
    """One word for a level: how hard it is, or what is wrong with it."""

    # Not yet translated.
    word: str
    # Orders the levels of one kind.
    rank: float = math.inf
    fault: bool = False


UNDECIDED = Rating(tr_later("Undecided"))


class Kind(Generic[P]):
    """How one kind of puzzle is solved, rated and described, and where its other parts are."""

    # As in `KINDS`; and as in files and `--game`, where several kinds can be one game.
    name: ClassVar[str]
    game: ClassVar[str]
    # For `info`.
    label: ClassVar[str]

    # Each part is named as "module:object", and loaded when it is first needed.
    storage: ClassVar[str]
    publisher: ClassVar[str]
    drawing: ClassVar[str]
    screens: ClassVar[str]
    ways_in: ClassVar[str]
    # Only a game's first kind needs these.
    commands: ClassVar[str]
    picture_reader: ClassVar[str]
    picture_views: ClassVar[str]

    # The `Rating.rank` of a level that is neither easy nor hard, for charts.
    middle_rank: ClassVar[float] = 10
    has_par: ClassVar[bool] = True
    # Where it is a mistake even to ask for one.
    why_no_answer: ClassVar[str] = ""
    # Whether verdicts would give away what a player must find out. Such a kind's files hold no
    # solution, and its levels are rated as soon as they are in view.
    has_secrets: ClassVar[bool] = False
    # For a pack's summary, with {proven}, {total} and {span}. Not yet translated.
    par_summary: ClassVar[str] = ""

    def solve(self, puzzle: P, known: Result | None = None, **terms: Any) -> Result:
        """Searches for par, going on from what is known.

        The terms are `job`, `time_limit`, `memory_mb` and `cores`, and all are optional.
        """
        raise InputError(self.why_no_answer)

    def moves_text(self, count: int) -> str:
        return tr_count("{n} move", "{n} moves", count)

    def spell(self, puzzle: P, moves: Sequence[Any]) -> list[Any]:
        """Turns moves into the JSON values that scripts get."""
        return list(moves)

    def stored_moves(self, puzzle: P) -> tuple[Any, ...] | None:
        """Returns the solution that the puzzle's file gave. It has not been checked."""
        return None

    def solves(self, puzzle: P, moves: tuple[Any, ...]) -> bool:
        return False

    def with_solution(self, puzzle: P, moves: tuple[Any, ...]) -> P:
        return puzzle

    def limit(self, puzzle: P) -> int | None:
        """Returns how many moves the player is allowed."""
        return None

    def rate(self, puzzle: P, seconds: float, job: Job) -> Rating:
        raise NotImplementedError

    def facts(self, puzzle: P) -> tuple[dict[str, Any], list[str]]:
        """Returns what `info` says of the puzzle: its JSON fields, and phrases for people."""
        raise NotImplementedError


@cache
def load(name: str) -> Any:
    """Imports "module:object"."""
    return resolve_name(name)


@cache
def kind_named(name: str) -> Kind[Any]:
    kind: Kind[Any] = load(KINDS[name])
    return kind


def all_kinds() -> list[Kind[Any]]:
    return list(map(kind_named, KINDS))


def games() -> dict[str, Kind[Any]]:
    """Returns each game's first kind, by the game's name."""
    return {kind.game: kind for kind in all_kinds() if kind.name == kind.game}
