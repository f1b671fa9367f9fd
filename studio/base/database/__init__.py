"""Keeps a table of the user's results in an SQLite file that may be busy, full or damaged."""

import logging
import os
import threading
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from pathlib import Path
from sqlite3 import Connection
from typing import TypeVar

from studio.base.atomic import cause_of
from studio.base.database import rescue
from studio.base.database.table import (
    FAILURES,
    Row,
    Table,
    connect,
    is_count,
    is_damage,
    transaction,
)
from studio.base.jobs import UNWATCHED, Job

__all__ = ["Database", "Row", "Table", "is_count"]

Answer = TypeVar("Answer")

# A larger file takes too long to check and back up while the window waits.
_SMALL_BYTES = 1 << 20


class Database:
    """Keeps rows in a file. Any thread may use it; it never fails, and never waits long.

    While the file cannot be written, a copy in memory stands in for it. New rows then wait in
    `NAME.waiting-…`, which is emptied into the database by `retry` or at the next opening. What
    is salvaged from a damaged file and from `NAME.backup` takes the same way into a new one.
    """

    def __init__(self, path: Path, table: Table, read_only: bool = False) -> None:
        self.path, self._table, self._read_only = path, table, read_only
        # Called, in any thread, when `set_aside_as`, `trouble` or `standing_in` may have changed.
        self.on_change: Callable[[], object] = lambda: None
        self.set_aside_as: Path | None = None
        # Why the rows that wait cannot be written; or, if read-only, why none can be read.
        self.trouble = ""
        self._guard = threading.RLock()
        self._connection: Connection | None = None
        # The file that the connection is to, and one that is damaged but not yet set aside.
        self._file: os.stat_result | None = None
        self._damaged_file: os.stat_result | None = None
        self._waiting = rescue.WaitingRows(path, table)
        if read_only:
            self._stand_in()
        else:
            self._connect()

    @property
    def standing_in(self) -> bool:
        return self._connection is not None and self._file is None

    @property
    def damaged(self) -> bool:
        return self._is_in_place(self._damaged_file)

    @property
    def unchecked(self) -> bool:
        """Whether the file is so large that opening and closing leave `check` to the caller."""
        return self._file is not None and self._file.st_size > _SMALL_BYTES

    def select(
        self, columns: Sequence[str], clause: str = "", values: Sequence[object] = ()
    ) -> list[Row]:
        """Reads rows, all of whose values make sense."""
        return self._use(lambda db: self._table.select(db, columns, clause, values), [])

    def count(self, clause: str, values: Sequence[object] = ()) -> int:
        query = f"SELECT count(*) FROM {self._table.name} {clause}"
        return self._use(lambda db: int(db.execute(query, values).fetchone()[0]), 0)

    def distinct(self, columns: Sequence[str], clause: str = "") -> list[Row]:
        return self.select(columns, f"{clause} GROUP BY {', '.join(columns)}")

    def put(self, *rows: Row) -> None:
        """Writes all rows or none. One that has nothing but its key deletes the row with it."""

        def write(connection: Connection) -> None:
            with transaction(connection):
                self._table.apply(connection, rows)

        with self._guard:
            self._use(write, None)
            if self.standing_in:
                self._waiting.add(rows)

    def amend(self, key: Sequence[object], values: Row) -> None:
        """Changes some values of the row with this key, if there is one; even the key itself."""
        table = self._table
        with self._guard:
            for row in self.select(table.columns, table.by_key, key):
                old_key = {column: row[column] for column in table.key}
                self.put(old_key, row | values)
                if not old_key.keys().isdisjoint(values):
                    # Or a rescue would bring the row back under both keys.
                    rescue.amend_backup(self.path, table, key, values)

    def retry(self) -> None:
        """Tries the file again. Call it now and then while a copy in memory stands in."""
        with self._guard:
            if self.standing_in and not self._read_only:
                self._connect()

    def check(self, job: Job = UNWATCHED) -> None:
        """Backs the file up if it is sound, and else replaces it. It holds up no other thread."""
        file = self._file
        try:
            with closing(connect(self.path)) as own:
                own.set_progress_handler(lambda: job.stopped, 100_000)
                self._table.check(own, values=not self.unchecked)
                rescue.save_copy(own, rescue.backup_of(self.path), job)
        except FAILURES as error:
            with self._guard:
                if self._is_in_place(file) and self._file is file and is_damage(error):
                    self._recover(error)

    def close(self) -> None:
        with self._guard:
            self.retry()
            if self._is_in_place(self._file) and not self.unchecked:
                self.check()
            self._switch_to(None)

    def _use(self, work: Callable[[Connection], Answer], fallback: Answer) -> Answer:
        with self._guard:
            if self._file is not None and not self._is_in_place(self._file):
                # Another running studio has set it aside.
                self._connect()
            # The tries: the file, a new file, a copy in memory, and that copy's sound rows.
            for _ in range(4):
                if self._connection is None:
                    break
                try:
                    return work(self._connection)
                except FAILURES as error:
                    self._recover(error)
            return fallback

    def _is_in_place(self, file: os.stat_result | None) -> bool:
        try:
            return file is not None and os.path.samestat(file, self.path.stat())
        except OSError:
            return False

    def _switch_to(self, connection: Connection | None, file: os.stat_result | None = None) -> None:
        if self._connection is not None:
            self._connection.close()
        self._connection, self._file = connection, file

    def _note(self, error: Exception) -> None:
        logging.warning("%s: %s", self.path, error)
        if is_damage(error):
            with suppress(OSError):
                self._damaged_file = self.path.stat()

    def _recover(self, error: Exception) -> None:
        """Replaces a connection that has failed: by a new file if damaged, or else by memory."""
        self._note(error)
        if self.damaged and not self._read_only:
            self._switch_to(None)
            self._connect()
        else:
            self._stand_in()
            self.on_change()

    def _connect(self) -> None:
        """Opens the file, or a new one in place of a damaged one, or else stands in for it."""
        if not self.standing_in:
            self._switch_to(None)
        try:
            try:
                self._open_file()
            except FAILURES as error:
                if not is_damage(error):
                    raise
                self._note(error)
                self._open_file()
        except FAILURES as error:
            if self._connection is None:
                self._stand_in()
            self.trouble = self._waiting.keep(error)
        self.on_change()

    def _open_file(self) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        if self.damaged:
            self.set_aside_as = rescue.retire(self.path, self._table)
            logging.warning("%s is damaged, and is kept as %s", self.path, self.set_aside_as.name)
        rescue.check_header(self.path)
        table, connection = self._table, connect(self.path)
        try:
            table.version_of(connection)
            # With a write-ahead log a write waits neither for the disk nor for another's reads.
            connection.executescript(
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA fullfsync = ON"
            )
            with transaction(connection):
                table.migrate(connection)
                if (file := self.path.stat()).st_size <= _SMALL_BYTES:
                    table.check(connection)
                emptied = self._waiting.apply(connection)
            if emptied:
                # The rows must be on the disk before their other copy goes.
                connection.execute("PRAGMA wal_checkpoint")
            for path in emptied:
                path.unlink(missing_ok=True)
        except BaseException:
            connection.close()
            raise
        self._switch_to(connection, file)
        self._damaged_file, self.trouble = None, ""
        self._waiting = rescue.WaitingRows(self.path, table)

    def _stand_in(self) -> None:
        """Fills memory with what the file holds, and with what waits to get into it."""
        table, memory = self._table, connect(":memory:")
        try:
            if self._connection is not None and self._file is not None:
                rescue.copy_database(self._connection, memory)
            elif self.path.exists():
                rescue.check_header(self.path)
                with rescue.opened_untouched(self.path) as source:
                    rescue.copy_database(source, memory)
            table.migrate(memory)
            if self.damaged or self._read_only:
                table.check(memory)
        except FAILURES as error:
            self._note(error)
            if self._read_only and not self.damaged:
                self.trouble = cause_of(error)
            memory.close()
            self._switch_to(None)
            memory = table.in_memory()
            with suppress(*FAILURES):
                table.apply(memory, rescue.salvage(self.path, table))
        with suppress(*FAILURES):
            self._waiting.apply(memory)
        self._switch_to(memory)
