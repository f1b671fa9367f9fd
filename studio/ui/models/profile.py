"""Opens the user's settings, progress and statistics, and tells the window of trouble with them."""

import hashlib
import json
from collections.abc import Callable
from pathlib import Path
from typing import Any, Protocol, TypeVar, cast

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from studio.base.database import Database, Row, Table, is_count
from studio.base.parallel import SHARED_MEMORY
from studio.base.text import tr
from studio.board.board import Board
from studio.ui.models.settings import MEMORY_MB, Settings
from studio.ui.task import Task, cancel_tasks

# The names of the values. They are stored in users' files.
FLOOD_GAME, FLOOD_RECORD, FLOOD_HELP = "flood-game", "flood-record", "flood-help"
_RETRY_MS = 1000


def _is_game(game: Any) -> bool:
    moves, played, limit = game
    sound = isinstance(moves, list) and all(is_count(move) for move in moves)
    return sound and is_count(played) and isinstance(limit, int | None)


def _is_record(record: Any) -> bool:
    sound = is_count(record["moves"]) and isinstance(record["par"], bool)
    return sound and (record.get("unaided") is None or is_count(record["unaided"]))


# What a reader may take for granted. Under any other name stands a value of any shape.
_SHAPES: dict[str, Callable[[Any], bool]] = {
    FLOOD_GAME: lambda value: _is_game(value["origin"]) and _is_game(value["game"]),
    FLOOD_RECORD: _is_record,
    FLOOD_HELP: is_count,
}


def _flaws(row: Row) -> list[str]:
    board, name, text = row["board"], row["name"], row["value"]
    if not (isinstance(board, bytes) and isinstance(name, str)):
        return ["board", "name"]
    try:
        value = json.loads(text)
        sound = isinstance(text, str) and _SHAPES.get(name.partition(" ")[0], lambda _: True)(value)
    except (ValueError, TypeError, LookupError, RecursionError):
        sound = False
    return [] if sound else ["value"]


def _merge(old: Row, new: Row) -> Row:
    """Keeps the better record, since one that waited for a busy file may meet another there."""
    if new["name"] != FLOOD_RECORD:
        return new
    return min(new, old, key=_rank)


def _rank(row: Row) -> tuple[int, bool]:
    record = json.loads(row["value"])
    return record["moves"], not record["par"]


_TABLE = Table(
    "progress",
    ("board", "name"),
    [["CREATE TABLE progress (board BLOB, name TEXT, value TEXT, PRIMARY KEY (board, name))"]],
    _flaws,
    merge=_merge,
)


class Progress:
    """Named JSON values per board."""

    def __init__(self, path: Path) -> None:
        self.database = Database(path, _TABLE)

    def get(self, board: Board, name: str) -> Any:
        rows = self.database.select(_TABLE.columns, _TABLE.by_key, (_fingerprint(board), name))
        return json.loads(rows[0]["value"]) if rows else None

    def put(self, board: Board, name: str, value: object) -> None:
        self.database.put({"board": _fingerprint(board), "name": name, "value": json.dumps(value)})

    def close(self) -> None:
        self.database.close()


def _fingerprint(board: Board) -> bytes:
    """Names a board without its looks and locks. It is in users' files, so it must never change."""
    row, col = board.start or (-1, -1)
    rules = board.variant and f",{board.variant}"
    head = f"{board.rows},{board.cols},{row},{col}{rules}:".encode()
    return hashlib.sha256(head + board.cells.tobytes()).digest()[:16]


class Store(Protocol):
    """A database in the user's folder."""

    database: Database


AnyStore = TypeVar("AnyStore", bound=Store)


class Profile(QObject):
    # A topic, and what the user should know of it; empty once that no longer holds.
    noticed = Signal(str, str)
    _changed = Signal()

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self.folder = folder
        self.settings = Settings(folder / "settings.ini")
        self._stores: dict[str, Store] = {}
        self.settings.changed.connect(self._cap_memory)
        self._cap_memory()
        self._said: dict[str, str] = {}
        self._retry = QTimer(self, singleShot=True, interval=_RETRY_MS)
        self._retry.timeout.connect(self._retry_databases)
        # A database may be used in any thread, and in the middle of painting.
        self._changed.connect(self._look_after_files, Qt.ConnectionType.QueuedConnection)
        self._changed.emit()

    def _cap_memory(self) -> None:
        SHARED_MEMORY.megabytes = self.settings.get(MEMORY_MB)

    @property
    def progress(self) -> Progress:
        return self.store("progress.sqlite", Progress)

    def store(self, file_name: str, open_store: Callable[[Path], AnyStore]) -> AnyStore:
        """Returns the store in this file of the user's folder, which is opened on first use."""
        if file_name not in self._stores:
            self._stores[file_name] = store = open_store(self.folder / file_name)
            store.database.on_change = self._changed.emit
            self._changed.emit()
            if store.database.unchecked:
                Task[None](self).start(store.database.check)
        return cast(AnyStore, self._stores[file_name])

    def close(self) -> None:
        self.settings.flush()
        cancel_tasks(self)
        while self._stores:
            self._stores.popitem()[1].database.close()

    def _retry_databases(self) -> None:
        for store in self._stores.values():
            store.database.retry()

    def _look_after_files(self) -> None:
        if aside := self.settings.set_aside_as:
            text = tr("The settings were damaged and have been reset. The old file is {path}")
            self._say("settings", text.format(path=aside))
        for name, store in self._stores.items():
            database = store.database
            if aside := database.set_aside_as:
                text = tr("{name} was damaged. All sound results are kept. The old file is {path}")
                self._say(f"{name} damaged", text.format(name=name, path=aside))
            text = tr("New results cannot be written to {name}: {cause}")
            self._say(name, database.trouble and text.format(name=name, cause=database.trouble))
            if database.standing_in and not self._retry.isActive():
                self._retry.start()

    def _say(self, topic: str, text: str) -> None:
        if text != self._said.get(topic, ""):
            self._said[topic] = text
            self.noticed.emit(topic, text)
