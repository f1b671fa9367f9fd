"""What the player has done on each board, wherever that board is filed."""

import hashlib
import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

from studio.base.database import Database, Row, Table, is_count
from studio.board.board import Board

# The names of the values. They are stored in users' files.
FLOOD_GAME, FLOOD_RECORD, FLOOD_HELP = "flood-game", "flood-record", "flood-help"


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
