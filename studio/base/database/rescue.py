"""Keeps rows safe when their file fails: rows that wait, the backup, and salvage."""

import os
import shutil
import sqlite3
import tempfile
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from sqlite3 import Connection
from urllib.parse import quote

from studio.base.atomic import cause_of, clear_drafts, move, remove, set_aside, write_atomically
from studio.base.database.table import (
    FAILURES,
    Damage,
    Row,
    Table,
    connect,
    is_busy,
    is_damage,
    transaction,
)
from studio.base.jobs import UNWATCHED, Job

_PAGE_BYTES = 4096
# Places in SQLite's header. With a count of zero it goes by the file's size.
_WRITE_VERSION, _PAGE_COUNT = 18, slice(28, 32)
_LARGEST_ROWID = 1 << 32
# More than a page holds of rows.
_TRIES_PER_STRIDE = 256


class WaitingRows:
    """Rows that could not be written yet: this studio's, and those in all `NAME.waiting-…`."""

    def __init__(self, database: Path, table: Table) -> None:
        self._table, self._folder = table, database.parent
        self._prefix = f"{database.name}.waiting-"
        self._name = f"{time.time_ns()}-{os.urandom(6).hex()}"
        self._rows: dict[object, Row] = {}
        self._kept = True

    def add(self, rows: Iterable[Row]) -> None:
        self._rows |= {self._table.key_of(row): row for row in rows}
        self._kept = False

    def keep(self, obstacle: Exception) -> str:
        """Writes this studio's rows to their file. Returns what the user should know, if any."""
        if not self._kept:
            try:
                self.write(self._name, self._rows.values())
                self._kept = True
            except FAILURES as error:
                # The system names a full or read-only disk more plainly than SQLite does.
                obstacle = error
        return cause_of(obstacle) if self._rows and not is_busy(obstacle) else ""

    def apply(self, connection: Connection) -> list[Path]:
        """Writes all rows into a database, oldest first. Returns the files that held them."""
        table = self._table
        try:
            files = sorted(p for p in self._folder.iterdir() if p.name.startswith(self._prefix))
            for file in files:
                table.apply(connection, sound_rows(file, table, deletions=True).values())
        finally:
            table.apply(connection, self._rows.values())
        return files

    def write(self, name: str, rows: Iterable[Row]) -> None:
        clear_drafts(self._folder)
        with closing(self._table.in_memory()) as memory:
            for row in rows:
                self._table.insert(memory, row)
            save_copy(memory, self._folder / f"{self._prefix}{name}")


def backup_of(path: Path) -> Path:
    return Path(f"{path}.backup")


def copy_database(source: Connection, target: Connection, job: Job = UNWATCHED) -> None:
    with transaction(source, "DEFERRED"):
        # A busy source fails here, whereas `backup` would wait for it forever.
        source.execute("PRAGMA schema_version")
        source.backup(target, pages=1024, progress=lambda *_: job.check())


def save_copy(source: Connection, path: Path, job: Job = UNWATCHED) -> None:
    def fill(draft: Path) -> None:
        with closing(connect(draft)) as target:
            target.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")
            copy_database(source, target, job)

    write_atomically(path, fill)


def amend_backup(path: Path, table: Table, key: Sequence[object], values: Row) -> None:
    changes = ", ".join(f"{column} = ?" for column in values)
    query = f"UPDATE {table.name} SET {changes} {table.by_key}"
    uri = f"file:{quote(bytes(backup_of(path)))}?mode=rw"
    with suppress(sqlite3.Error), closing(connect(uri)) as backup:
        backup.execute(query, [*values.values(), *key])


@contextmanager
def opened_untouched(path: Path) -> Iterator[Connection]:
    """Opens a database for reading, but takes no lock and writes nothing beside it."""
    if Path(f"{path}-wal").exists():
        with _scratch_copy(path) as copy, closing(connect(copy)) as connection:
            yield connection
    else:
        # This needs no room on a full disk, but it would ignore a write-ahead log.
        with closing(connect(f"file:{quote(bytes(path))}?immutable=1")) as connection:
            yield connection


def check_header(path: Path) -> None:
    """Raises `Damage` for what SQLite would take for a new file, or for a write-protected one."""
    with suppress(OSError), path.open("rb") as file:
        header = file.read(_WRITE_VERSION + 1)
        if header[_WRITE_VERSION:] > b"\2" or (not header and backup_of(path).exists()):
            raise Damage("the header is damaged")


def retire(path: Path, table: Table) -> Path:
    """Sets a damaged file aside, with its sound rows left waiting. Returns its new name."""
    # Windows refuses this while another studio has the file open, before any work is wasted.
    path.rename(path)
    # These are older than any other rows that wait, and the name sorts first.
    WaitingRows(path, table).write(f"0{time.time_ns()}", salvage(path, table))
    aside = set_aside(path)
    with suppress(OSError):
        move(Path(f"{path}-wal"), Path(f"{aside}-wal"))
    with suppress(OSError):
        remove(Path(f"{path}-shm"))
    return aside


def salvage(path: Path, table: Table) -> list[Row]:
    """Returns a damaged file's sound rows, after those of its backup that it has lost."""
    found = sound_rows(path, table)
    older = sound_rows(backup_of(path), table)
    return [*(row for rowid, row in older.items() if rowid not in found), *found.values()]


def sound_rows(path: Path, table: Table, deletions: bool = False) -> dict[int, Row]:
    """Returns by rowid the rows that SQLite can still reach, and whose values make sense."""
    rows = {}
    with suppress(FileNotFoundError), _scratch_copy(path) as copy:
        with copy.open("r+b") as file:
            file.write(_first_page(table, copy.with_name("model")))
        with closing(connect(copy)) as connection:
            # Otherwise SQLite refuses a file that is shorter than it should be.
            connection.execute("PRAGMA writable_schema = ON")
            for rowid, row in _reachable_rows(connection, table):
                if sound := table.mended(row, deletions):
                    rows[rowid] = sound
    return rows


@contextmanager
def _scratch_copy(path: Path) -> Iterator[Path]:
    """Copies a file with its write-ahead log, which SQLite then checks and applies.

    This process must have no connection to it: closing any handle drops SQLite's locks on Unix.
    """
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        copy = Path(folder, "copy")
        for _ in range(5):
            changed = path.stat().st_mtime_ns
            shutil.copyfile(path, copy)
            try:
                shutil.copyfile(f"{path}-wal", f"{copy}-wal")
            except FileNotFoundError:
                Path(f"{copy}-wal").unlink(missing_ok=True)
            # Otherwise a running studio has emptied its log into the file meanwhile.
            if path.stat().st_mtime_ns == changed:
                break
        yield copy


def _first_page(table: Table, scratch: Path) -> bytearray:
    """Returns a sound header and schema. The first table of any file starts on its second page."""
    with closing(connect(scratch)) as model:
        model.executescript(
            f"PRAGMA page_size = {_PAGE_BYTES}; PRAGMA synchronous = OFF;"
            f"CREATE TABLE {table.name} ({', '.join(table.columns)})"
        )
    page = bytearray(scratch.read_bytes()[:_PAGE_BYTES])
    page[_PAGE_COUNT] = bytes(4)
    return page


def _reachable_rows(connection: Connection, table: Table) -> Iterator[tuple[int, Row]]:
    """Reads the whole table or, if that fails, row by row, striding over what cannot be read."""
    essential = ", ".join(column for column in table.columns if column not in table.spare)

    def read(columns: str, *first: int) -> list[tuple[int, Row]] | None:
        clause = "WHERE rowid >= ? LIMIT 1" if first else ""
        try:
            query = f"SELECT rowid, {columns} FROM {table.name} {clause}"
            cursor = connection.execute(query, first)
            names = [column[0] for column in cursor.description[1:]]
            return [(rowid, dict(zip(names, values, strict=True))) for rowid, *values in cursor]
        except (sqlite3.DatabaseError, UnicodeError, MemoryError) as error:
            if not is_damage(error):
                raise
            return None

    if (rows := read("*")) is not None:
        yield from rows
        return
    rowid = failures = 0
    while rowid < _LARGEST_ROWID:
        rows = read("*", rowid) or read(essential, rowid)
        if rows == []:
            return
        if rows is None:
            failures += 1
            rowid += 1 << failures // _TRIES_PER_STRIDE
        else:
            yield from rows
            rowid, failures = max(rows[0][0], rowid) + 1, 0
