"""The log of a player's games and the records that follow from it, for any kind of game."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from heapq import nsmallest
from itertools import groupby
from pathlib import Path
from typing import ClassVar, Generic, NamedTuple, Protocol, Self, TypeVar

from studio.base.database import Database, Row, Table
from studio.base.jobs import UNWATCHED, Job

BEST, RECENT = 5, 10
_PAGE = 500
# In seconds since 1970. Not every system can turn a later time into a date.
_YEAR_3000 = 32_503_680_000


class Played(Protocol):
    """One game in a log. A game that was given up is not finished."""

    @property
    def played(self) -> float:
        """When it was last played, in seconds since 1970."""

    @property
    def finished(self) -> bool: ...

    @property
    def won(self) -> bool: ...

    @property
    def aided(self) -> bool: ...

    @property
    def counted(self) -> bool:
        """Whether it began as a game for the records. An aid on the way does not take it out."""

    @property
    def cost(self) -> int | None:
        """What a winner keeps low, such as the time, if that is known."""


AnyEntry = TypeVar("AnyEntry", bound=Played)
AnyCategory = TypeVar("AnyCategory")


class Streak(NamedTuple):
    """Wins in a row."""

    now: int
    longest: int


@dataclass(frozen=True)
class Records(Generic[AnyEntry]):
    """What the counted games add up to. Anything but a win without aid ends a streak."""

    games: int
    wins: int
    # The wins without aid and their costs, oldest first, and the BEST cheapest of them.
    unaided: list[AnyEntry]
    costs: list[int]
    best: list[AnyEntry]
    streak: Streak
    # Whether each of the last RECENT games was won without aid.
    recent: list[bool]

    @classmethod
    def of(cls, history: Iterable[AnyEntry]) -> Self:
        """Sums up a history that comes oldest first."""
        games = [entry for entry in history if entry.counted]
        results = [entry.won and not entry.aided for entry in games]
        unaided = [entry for entry, won in zip(games, results, strict=True) if won]
        priced = [entry for entry in unaided if entry.cost is not None]
        runs = [sum(run) for _, run in groupby(results)] or [0]
        return cls(
            len(games),
            sum(entry.won for entry in games),
            unaided,
            [entry.cost or 0 for entry in priced],
            nsmallest(BEST, priced, key=lambda entry: entry.cost or 0),
            Streak(runs[-1], max(runs)),
            results[-RECENT:],
        )


class Log(ABC, Generic[AnyEntry, AnyCategory]):
    """One game's history in SQLite. A category is the games that compete for one record."""

    table: ClassVar[Table]
    # The columns, or expressions, that an entry is made from.
    columns: ClassVar[Sequence[str]]

    def __init__(self, path: Path, read_only: bool = False) -> None:
        self.database = Database(path, self.table, read_only)

    def close(self) -> None:
        self.database.close()

    def history(self, category: AnyCategory | None = None, job: Job = UNWATCHED) -> list[AnyEntry]:
        """Reads a category's games, oldest first."""
        entries: list[AnyEntry] = []
        for page in self.pages(category):
            job.check()
            entries += page
        return entries[::-1]

    def pages(self, category: AnyCategory | None) -> Iterator[list[AnyEntry]]:
        """Reads the history, newest first. Other threads can use the log between two pages."""
        where, terms = self._condition(category)
        query = f"WHERE {where} AND (played, rowid) < (?, ?) ORDER BY played DESC, rowid DESC"
        columns, last = [*self.columns, "rowid"], [math.inf, 0]
        while rows := self.database.select(columns, f"{query} LIMIT {_PAGE}", [*terms, *last]):
            last = [rows[-1]["played"], rows[-1]["rowid"]]
            yield [e for e in map(self._entry, rows) if e.finished or not self._is_in_play(e)]

    def work_out(self, entry: AnyEntry, job: Job = UNWATCHED) -> AnyEntry:
        """Completes an entry with what takes long to find."""
        return entry

    @abstractmethod
    def exported(self, job: Job = UNWATCHED) -> list[dict[str, object]]:
        """Lists the games for `stats`, oldest first. The keys are public."""

    def _select(self, clause: str, values: Sequence[object]) -> list[AnyEntry]:
        return [self._entry(row) for row in self.database.select(self.columns, clause, values)]

    @abstractmethod
    def _entry(self, row: Row) -> AnyEntry: ...

    @abstractmethod
    def _condition(self, category: AnyCategory | None) -> tuple[str, Sequence[object]]:
        """Returns the SQL that picks a category's rows, and its values."""

    @abstractmethod
    def _is_in_play(self, entry: AnyEntry) -> bool:
        """Tells whether one of this program's tabs holds the game, which is then not given up."""


def is_time(value: object) -> bool:
    return isinstance(value, int | float) and 0 <= value < _YEAR_3000


def utc_text(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
