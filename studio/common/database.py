"""Opens the SQLite files that keep the user's results."""

import logging
import sqlite3
import time
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

_DAMAGED = ("SQLITE_CORRUPT", "SQLITE_NOTADB")


def set_aside(path: Path) -> Path:
    """Renames a damaged file, which someone may still be able to rescue."""
    return path.rename(path.with_name(f"{path.name}.damaged-{time.time_ns()}"))


def open_database(path: Path, migrations: Sequence[Sequence[str]]) -> sqlite3.Connection:
    """Never fails: a damaged file is set aside, and an unusable one gives way to memory.

    `migrations[n]` holds the statements that lead from version n to n + 1.
    """
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            return _open(path, migrations)
        except sqlite3.DatabaseError as error:
            if not getattr(error, "sqlite_errorname", "").startswith(_DAMAGED):
                raise
            logging.warning("%s is damaged, and is kept as %s", path, set_aside(path).name)
            return _open(path, migrations)
    except (OSError, sqlite3.Error) as error:
        logging.warning("%s cannot be used, so new results are not kept: %s", path, error)
        return _open(":memory:", migrations)


def _open(path: Path | str, migrations: Sequence[Sequence[str]]) -> sqlite3.Connection:
    connection = sqlite3.connect(path, timeout=2, isolation_level=None)
    try:
        with closing(connection.execute("PRAGMA quick_check")) as check:
            if check.fetchone()[0] != "ok":
                damage = sqlite3.DatabaseError("the integrity check failed")
                damage.sqlite_errorname = _DAMAGED[0]
                raise damage
        # With a write-ahead log a write does not wait for the disk, nor for another copy's reads.
        connection.execute("PRAGMA journal_mode = WAL")
        connection.execute("PRAGMA synchronous = NORMAL")
        connection.execute("BEGIN IMMEDIATE")
        version = connection.execute("PRAGMA user_version").fetchone()[0]
        if version > len(migrations):
            raise sqlite3.DatabaseError("it was written by a newer version")
        for statements in migrations[version:]:
            for statement in statements:
                connection.execute(statement)
        connection.execute(f"PRAGMA user_version = {len(migrations)}")
        connection.execute("COMMIT")
    except sqlite3.Error:
        connection.close()
        raise
    return connection
