"""A table in a file that may be busy, full, read-only or damaged."""

import logging
import os
import sqlite3
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from sqlite3 import Connection
from typing import TypeVar

from studio.common.atomic import clear_drafts, set_aside, write_atomically
from studio.common.database.raw import image_of
from studio.common.database.table import Damage, Row, Table, TooNew
from studio.common.errors import UnmetError
from studio.common.held import is_held, move, remove
from studio.common.jobs import UNWATCHED, Job

Answer = TypeVar("Answer")

# Long enough for another copy's write, and too short to be felt.
_PATIENCE_S = 0.03
# A larger file takes too long to check while the window waits.
_SMALL_BYTES = 1 << 20
_FAILURES = sqlite3.Error, UnicodeError, MemoryError, OSError, UnmetError, TooNew
_BUSY = "SQLITE_BUSY", "SQLITE_LOCKED", "SQLITE_PROTOCOL"
_NOT_DAMAGE = *_BUSY, "SQLITE_FULL", "SQLITE_IOERR", "SQLITE_CANTOPEN", "SQLITE_INTERRUPT"
_NOT_ALLOWED = "SQLITE_READONLY", "SQLITE_PERM"


class Database:
    """Any thread may use it. It never fails, and never waits long for another program.

    While the file cannot be written, a copy in memory stands in for it. New rows then wait in a
    file beside it, `NAME.waiting-…`, which is emptied into the database by `retry` or at the next
    opening. The sound rows of a damaged file take the same way into a new one.
    """

    def __init__(self, path: Path, table: Table, read_only: bool = False) -> None:
        self.path, self._table, self._read_only = path, table, read_only
        # Called, in any thread, when `damaged`, `trouble` or `standing_in` may have changed.
        self.on_change: Callable[[], object] = lambda: None
        self.damaged = False
        self.set_aside_as: Path | None = None
        # Why the rows that wait cannot be written; or, if read-only, why none can be read.
        self.trouble = ""
        self.standing_in = False
        self._guard = threading.RLock()
        self._connection: Connection | None = None
        self._file: os.stat_result | None = None
        # The damaged file that could not be set aside yet.
        self._condemned: os.stat_result | None = None
        self._waiting: dict[object, Row] = {}
        self._waiting_file = Path(f"{path}.waiting-{time.time_ns()}-{os.urandom(6).hex()}")
        self._waiting_is_kept = True
        self._closed = False
        if read_only:
            self._stand_in()
        else:
            self._connect()

    def select(
        self, columns: Sequence[str], clause: str = "", values: Sequence[object] = ()
    ) -> list[Row]:
        """Only values that make sense."""
        return self._use(lambda db: self._table.select(db, columns, clause, values), [])

    def count(self, clause: str, values: Sequence[object] = ()) -> int:
        query = f"SELECT count(*) FROM {self._table.name} {clause}"
        return self._use(lambda db: int(db.execute(query, values).fetchone()[0]), 0)

    def distinct(self, columns: Sequence[str], clause: str = "") -> list[Row]:
        return self.select(columns, f"{clause} GROUP BY {', '.join(columns)}")

    def put(self, *rows: Row) -> None:
        """All or none. A row that has nothing but its key deletes the one with that key."""

        def write(connection: Connection) -> None:
            with _transaction(connection):
                self._table.apply(connection, rows)

        with self._guard:
            self._use(write, None)
            if self.standing_in:
                self._waiting |= {self._table.key_of(row): row for row in rows}
                self._waiting_is_kept = False

    def amend(self, key: Sequence[object], values: Row) -> None:
        """Changes some values of the row with this key, if there is one; even the key itself."""
        table = self._table
        with self._guard:
            for row in self.select(table.columns, table.by_key, key):
                self.put({column: row[column] for column in table.key}, row | values)

    def retry(self) -> None:
        """To be called now and then, while a copy in memory stands in."""
        with self._guard:
            if self.standing_in and not self._read_only and not self._closed:
                self._connect()

    @property
    def unchecked(self) -> bool:
        """Whether the file is too large for opening to have looked it over."""
        return self._file is not None and self._file.st_size > _SMALL_BYTES

    def check(self, job: Job = UNWATCHED) -> None:
        """Looks the file over, and holds up no other thread meanwhile."""
        file = self._file
        try:
            with closing(sqlite3.connect(self.path)) as own:
                own.set_progress_handler(lambda: job.stopped, 100_000)
                _check_integrity(own)
        except _FAILURES as error:
            with self._guard:
                if self._file is file and self._is_damage(error):
                    self._recover(error)

    def close(self) -> None:
        with self._guard:
            self.retry()
            self._disconnect()
            self._closed = True

    def _use(self, work: Callable[[Connection], Answer], fallback: Answer) -> Answer:
        with self._guard:
            if self._file is not None and not self._file_is_in_place(self._file):
                # Another copy has set it aside.
                self._connect()
            # At worst a file gives way to a new one, that to memory, and that is mended once.
            for _ in range(4):
                if self._connection is None:
                    break
                try:
                    return work(self._connection)
                except _FAILURES as error:
                    self._recover(error)
            return fallback

    def _file_is_in_place(self, file: os.stat_result) -> bool:
        try:
            return os.path.samestat(file, self.path.stat())
        except OSError:
            return False

    def _recover(self, error: Exception) -> None:
        logging.warning("%s: %s", self.path, error)
        self.damaged |= self._is_damage(error)
        self._disconnect()
        if self.damaged and not self._read_only:
            self._connect()
        else:
            self._stand_in()
            self.on_change()

    def _connect(self) -> None:
        if not self.standing_in:
            self._disconnect()
        try:
            try:
                self._open_file()
            except _FAILURES as error:
                if self.damaged or not self._is_damage(error):
                    raise
                logging.warning("%s: %s", self.path, error)
                self.damaged = True
                self._open_file()
        except _FAILURES as error:
            if self._connection is None:
                self._stand_in()
            self._keep_waiting_rows(error)
        self.on_change()

    def _open_file(self) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        if self._condemned and not self._file_is_in_place(self._condemned):
            # Another copy has set it aside meanwhile.
            self.damaged, self._condemned = False, None
        if self.damaged:
            self._set_file_aside()
        table = self._table
        connection = sqlite3.connect(
            self.path, timeout=_PATIENCE_S, isolation_level=None, check_same_thread=False
        )
        try:
            table.version_of(connection)
            # With a write-ahead log a write waits neither for the disk nor for another's reads.
            connection.execute("PRAGMA journal_mode = WAL")
            connection.execute("PRAGMA synchronous = NORMAL")
            with _transaction(connection):
                table.migrate(connection)
                if (file := self.path.stat()).st_size <= _SMALL_BYTES:
                    self._check_all(connection)
                emptied = self._take_waiting_rows(connection)
            if emptied:
                # The rows must be on the disk before their other copy goes.
                connection.execute("PRAGMA wal_checkpoint")
            # A refusal is not waited out here, since `retry` comes back to it.
            for path in emptied:
                path.unlink(missing_ok=True)
        except BaseException:
            connection.close()
            raise
        self._disconnect()
        self._connection, self._file, self.trouble = connection, file, ""
        self._waiting, self._waiting_is_kept = {}, True

    def _check_all(self, connection: Connection) -> None:
        _check_integrity(connection)
        self._table.select(connection, self._table.columns, "", ())

    def _set_file_aside(self) -> None:
        with suppress(FileNotFoundError):
            self._condemned = self.path.stat()
            # Windows refuses this while another copy has it open, before any work is wasted.
            self.path.rename(self.path)
        if image := bytes(image_of(self.path)):
            # They are older than any row that waits, and the name sorts first.
            rescued = Path(f"{self.path}.waiting-0{time.time_ns()}")
            self._write_rows(rescued, self._table.rows_in(image))
            self.set_aside_as = aside = set_aside(self.path)
            logging.warning("%s is damaged, and is kept as %s", self.path, aside.name)
            with suppress(OSError):
                move(Path(f"{self.path}-wal"), Path(f"{aside}-wal"))
            with suppress(OSError):
                remove(Path(f"{self.path}-shm"))
        self.damaged, self._condemned = False, None

    def _stand_in(self) -> None:
        """Fills memory with what the file holds, and with what waits to get into it."""
        table, image = self._table, bytearray()
        connection = table.in_memory(0)
        try:
            if image := image_of(self.path):
                # Memory can have no write-ahead log.
                image[18:20] = b"\1\1"
                connection.deserialize(image)
            table.migrate(connection)
            if self.damaged or self._read_only or len(image) <= _SMALL_BYTES:
                self._check_all(connection)
        except _FAILURES as error:
            self.damaged |= self._is_damage(error)
            if self._read_only and not self.damaged:
                self.trouble = _reason(error)
            connection.close()
            connection = table.in_memory()
            table.apply(connection, table.rows_in(bytes(image)))
        with suppress(*_FAILURES):
            self._take_waiting_rows(connection)
        self._connection, self.standing_in = connection, True

    def _take_waiting_rows(self, connection: Connection) -> list[Path]:
        """Returns the files that they came from, which may be those of other copies."""
        table, prefix = self._table, f"{self.path.name}.waiting-"
        files = []
        try:
            files = sorted(p for p in self.path.parent.iterdir() if p.name.startswith(prefix))
            for file in files:
                table.apply(connection, table.rows_in(bytes(image_of(file)), deletions=True))
        finally:
            table.apply(connection, self._waiting.values())
        return files

    def _keep_waiting_rows(self, error: Exception) -> None:
        if not self._waiting_is_kept:
            try:
                self._write_rows(self._waiting_file, self._waiting.values())
                self._waiting_is_kept = True
            except _FAILURES as cause:
                # The system names a full or read-only disk more plainly than SQLite does.
                error = cause
        passing = is_held(error) or getattr(error, "sqlite_errorname", "").startswith(_BUSY)
        self.trouble = _reason(error) if self._waiting and not passing else ""

    def _write_rows(self, path: Path, rows: Iterable[Row]) -> None:
        clear_drafts(path.parent)
        with closing(self._table.in_memory()) as connection:
            for row in rows:
                self._table.insert(connection, row)
            write_atomically(path, connection.serialize())

    def _disconnect(self) -> None:
        if self._connection is not None:
            self._connection.close()
        self._connection, self._file, self.standing_in = None, None, False

    def _is_damage(self, error: Exception) -> bool:
        name = getattr(error, "sqlite_errorname", "")
        if name == "SQLITE_READONLY":
            # One byte of the header can forbid writing too.
            return _forbids_writing(self.path)
        passing = name.startswith(_NOT_DAMAGE + _NOT_ALLOWED)
        return not (passing or isinstance(error, OSError | UnmetError | TooNew))


@contextmanager
def _transaction(connection: Connection) -> Iterator[None]:
    connection.execute("BEGIN IMMEDIATE")
    with connection:
        yield


def _check_integrity(connection: Connection) -> None:
    if connection.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
        raise Damage("the integrity check failed")


def _forbids_writing(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            return file.read(19)[18:] > b"\2"
    except OSError:
        return False


def _reason(error: Exception) -> str:
    return str(getattr(error.__cause__ or error, "strerror", None) or error)
