"""How the game log is stored: its table, and a recording as one compressed value."""

import hashlib
import json
import zlib
from collections.abc import Callable
from typing import Any

import numpy as np

from studio.base.database import Row, Table, is_count
from studio.base.records import is_time
from studio.board.geometry import SQUARES
from studio.board.tilings import TILINGS
from studio.mines.board import MineBoard
from studio.mines.presets import Deal
from studio.mines.recording import STUDIO, Credit, Event, Input, Recording, Standing, iso_date
from studio.mines.rules import Outcome

_MIGRATIONS = [
    [
        """CREATE TABLE games (
            id TEXT PRIMARY KEY, played REAL, rows INTEGER, cols INTEGER, mines INTEGER,
            deal TEXT, aids INTEGER, resumable INTEGER, outcome TEXT, time_ms INTEGER,
            left_clicks INTEGER, right_clicks INTEGER, chords INTEGER,
            three_bv INTEGER, solved_three_bv INTEGER, layout BLOB, game BLOB)""",
        "CREATE INDEX by_layout ON games (layout)",
        "CREATE INDEX by_level ON games (rows, cols, mines, deal, played)",
    ],
    [
        "ALTER TABLE games ADD COLUMN wasted INTEGER",
        "ALTER TABLE games ADD COLUMN zini INTEGER",
        # The fewest clicks that were found, and the fewest that are possible. Par if they meet.
        "ALTER TABLE games ADD COLUMN fewest INTEGER",
        "ALTER TABLE games ADD COLUMN fewest_bound INTEGER",
        "CREATE INDEX by_result ON games (rows, cols, mines, deal, aids, outcome, time_ms)",
        "CREATE INDEX not_dealt ON games (deal, played) WHERE deal IS NULL",
    ],
    [
        # Empty for squares.
        "ALTER TABLE games ADD COLUMN tiling TEXT",
        "ALTER TABLE games ADD COLUMN imported INTEGER",
        # What the coach has learned from the game, as JSON.
        "ALTER TABLE games ADD COLUMN lessons TEXT",
        "DROP INDEX by_level",
        "DROP INDEX by_result",
        "CREATE INDEX by_level ON games (rows, cols, mines, tiling, deal, played)",
        "CREATE INDEX by_result ON games (rows, cols, mines, tiling, deal, aids, outcome, time_ms)",
    ],
]
# These follow from the recording, and are empty until they have been worked out.
_DERIVED = "wasted", "zini", "fewest", "fewest_bound"


def _is_recording(packed: Any) -> bool:
    try:
        # The stream ends with a checksum.
        return not packed or bool(zlib.decompress(packed))
    except (zlib.error, TypeError):
        return False


_SOUND: dict[str, Callable[[Any], bool]] = {
    "id": lambda value: isinstance(value, str),
    "played": is_time,
    "deal": {None, *Deal}.__contains__,
    "tiling": {None, *TILINGS}.__contains__,
    "imported": lambda value: value in (None, 1),
    "lessons": lambda value: isinstance(value, str | None),
    "aids": lambda value: is_count(value, 1 << 16),
    "resumable": lambda value: value in (0, 1),
    "outcome": set(Outcome).__contains__,
    "layout": lambda value: isinstance(value, bytes | None),
    "game": _is_recording,
    **dict.fromkeys(_DERIVED, lambda value: value is None or is_count(value)),
}


def _flaws(row: Row) -> list[str]:
    flaws = [name for name, value in row.items() if not _SOUND.get(name, is_count)(value)]
    # What is stored after a broken recording cannot be trusted either.
    return [*flaws, *_DERIVED] if "game" in flaws else flaws


GAMES = Table("games", ("id",), _MIGRATIONS, _flaws, ("layout", "game", "lessons", *_DERIVED))


def layout_key(board: MineBoard) -> bytes:
    """Names where the mines lie. It is stored in users' files, so it must never change."""
    key = f"{board.rows},{board.cols}:".encode() + np.packbits(board.mines).tobytes()
    if board.tiling is not SQUARES or not board.solid.all():
        key += board.tiling.name.encode() + np.packbits(board.solid).tobytes()
    return hashlib.sha256(key).digest()[:16]


def pack(board: MineBoard, recording: Recording) -> bytes:
    game = {
        "shape": board.shape,
        "cells": board.cells.tobytes().hex(),
        "start": board.start,
        "tiling": board.tiling.name,
        "by": recording.credit[:2],
        "question_marks": recording.question_marks,
        "left_chord": recording.left_chord,
        "standing": recording.standing,
        "date": recording.credit.date and recording.credit.date.isoformat(),
        "events": recording.events,
    }
    return zlib.compress(json.dumps(game, separators=(",", ":")).encode(), 3)


def unpack(packed: bytes) -> tuple[MineBoard, Recording]:
    game = json.loads(zlib.decompress(packed))
    cells = np.frombuffer(bytes.fromhex(game["cells"]), np.int8).reshape(game["shape"])
    inputs = {kind.value: kind for kind in Input}
    events = (Event(ms, inputs[kind], cell and tuple(cell)) for ms, kind, cell in game["events"])
    # An earlier version stored none, and its row's aids say all that spoke against the game.
    standing = Standing.stored_as(game.get("standing", Standing.FAIR))
    credit = Credit(*game.get("by", [STUDIO]))._replace(date=iso_date(game.get("date")))
    tiling = TILINGS[game.get("tiling", SQUARES.name)]
    return (
        MineBoard(cells, game["start"] and tuple(game["start"]), tiling=tiling),
        Recording(tuple(events), game["question_marks"], game["left_chord"], standing, credit),
    )
