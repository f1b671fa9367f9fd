"""What a database holds: its schema through all versions, and which values make sense."""

import sqlite3
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from sqlite3 import Connection
from typing import Any

from studio.base.atomic import is_held
from studio.base.errors import UnmetError
from studio.base.text import tr

Row = dict[str, Any]
# A version this high is a damaged number.
_NO_VERSION = 1 << 16
# Long enough for another studio's write, and too short to be felt.
_PATIENCE_S = 0.03
_BUSY = "SQLITE_BUSY", "SQLITE_LOCKED", "SQLITE_PROTOCOL"
_STOPPED = "SQLITE_INTERRUPT"
_DISK = "SQLITE_FULL", "SQLITE_IOERR", "SQLITE_CANTOPEN", "SQLITE_READONLY", "SQLITE_PERM"


class Damage(sqlite3.DatabaseError):
    """What SQLite takes for sound, but the studio never wrote."""


class TooNew(Exception):
    """A newer version of the program wrote the database."""


# All that using a database can raise. A damaged length can exhaust the memory.
FAILURES = sqlite3.Error, UnicodeError, MemoryError, OSError, UnmetError, TooNew


def is_busy(error: Exception) -> bool:
    return is_held(error) or getattr(error, "sqlite_errorname", "").startswith(_BUSY)


def is_damage(error: Exception) -> bool:
    passing = getattr(error, "sqlite_errorname", "").startswith((*_BUSY, *_DISK, _STOPPED))
    return not (passing or isinstance(error, OSError | UnmetError | TooNew))


def connect(name: Path | str) -> Connection:
    """Opens a file, or what a string names in SQLite's own notation, for use in any thread."""
    uri = isinstance(name, str)
    return sqlite3.connect(
        name, timeout=_PATIENCE_S, isolation_level=None, check_same_thread=False, uri=uri
    )


@contextmanager
def transaction(connection: Connection, kind: str = "IMMEDIATE") -> Iterator[None]:
    connection.execute(f"BEGIN {kind}")
    with connection:
        yield


def is_count(value: object, limit: int = 1 << 53) -> bool:
    return type(value) is int and 0 <= value < limit


@dataclass(frozen=True)
class Table:
    name: str
    key: tuple[str, ...]
    # `migrations[n]` leads from version n to n + 1. Columns are only ever added, at the end.
    migrations: Sequence[Sequence[str]]
    # The columns of a row, or of a part of one, whose values make no sense.
    flaws: Callable[[Row], Collection[str]]
    # The columns without which a row is still worth keeping.
    spare: Collection[str] = ()
    # What to keep when a new row meets an old one with its key.
    merge: Callable[[Row, Row], Row] | None = None

    @cached_property
    def columns(self) -> list[str]:
        with closing(self.in_memory()) as model:
            return [column[1] for column in model.execute(f"PRAGMA table_info({self.name})")]

    @property
    def by_key(self) -> str:
        return "WHERE " + " AND ".join(f"{column} = ?" for column in self.key)

    def key_of(self, row: Row) -> tuple[object, ...]:
        return tuple(row[column] for column in self.key)

    def in_memory(self, version: int | None = None) -> Connection:
        connection = connect(":memory:")
        self._run(connection, self.migrations[:version])
        return connection

    def version_of(self, connection: Connection) -> int:
        version: int = connection.execute("PRAGMA user_version").fetchone()[0]
        if len(self.migrations) < version < _NO_VERSION:
            raise TooNew(tr("it was written by a newer version"))
        tables = "SELECT type, name FROM sqlite_master"
        found = connection.execute(tables).fetchall()
        with closing(self.in_memory(version)) as model:
            expected = model.execute(tables).fetchall()
            parts = [f"PRAGMA {kind}_info({name})" for kind, name in expected]
            alike = all(list(connection.execute(p)) == list(model.execute(p)) for p in parts)
        if not (alike and is_count(version, _NO_VERSION) and bool(found) == bool(expected)):
            raise Damage("the schema is not that of its version")
        return version

    def migrate(self, connection: Connection) -> None:
        """Brings the schema up to date, within the caller's transaction."""
        if missing := self.migrations[self.version_of(connection) :]:
            self._run(connection, missing)
            connection.execute(f"PRAGMA user_version = {len(self.migrations)}")

    def select(
        self, connection: Connection, columns: Sequence[str], clause: str, values: Sequence[object]
    ) -> list[Row]:
        """Reads rows, and raises `Damage` if any value makes no sense."""
        query = f"SELECT {', '.join(columns)} FROM {self.name} {clause}"
        found = connection.execute(query, values).fetchall()
        rows = [dict(zip(columns, each, strict=True)) for each in found]
        if flaws := next(filter(None, map(self.flaws, rows)), None):
            raise Damage(f"a value of {', '.join(flaws)} makes no sense")
        return rows

    def apply(self, connection: Connection, rows: Iterable[Row]) -> None:
        """Writes rows. One that has nothing but its key deletes the row with that key."""
        for row in rows:
            key = self.key_of(row)
            if self.is_bare(row):
                connection.execute(f"DELETE FROM {self.name} {self.by_key}", key)
                continue
            if self.merge and (old := self.select(connection, self.columns, self.by_key, key)):
                row = self.merge(old[0], row)
            self.insert(connection, row)

    def insert(self, connection: Connection, row: Row) -> None:
        columns, marks = ", ".join(row), ", ".join("?" * len(row))
        query = f"INSERT OR REPLACE INTO {self.name} ({columns}) VALUES ({marks})"
        connection.execute(query, list(row.values()))

    def check(self, connection: Connection, values: bool = True) -> None:
        """Raises `Damage` unless the file's structure, and each of its `values`, is sound."""
        if connection.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
            raise Damage("the integrity check failed")
        if values:
            self.select(connection, self.columns, "", ())

    def mended(self, found: Row, deletions: bool) -> Row | None:
        """Returns a salvaged row without its flawed spare values, or None if it is of no use."""
        row = {column: found.get(column) for column in self.columns}
        flaws = set(self.flaws(row))
        if flaws <= set(self.spare):
            return row | dict.fromkeys(flaws)
        return row if deletions and self.is_bare(row) and flaws.isdisjoint(self.key) else None

    def is_bare(self, row: Row) -> bool:
        return all(value is None or column in self.key for column, value in row.items())

    @staticmethod
    def _run(connection: Connection, migrations: Sequence[Sequence[str]]) -> None:
        for statements in migrations:
            for statement in statements:
                connection.execute(statement)
