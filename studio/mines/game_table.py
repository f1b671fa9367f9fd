"""How the game log is stored: its table, and a recording as one compressed value."""

import json
import zlib
from collections.abc import Callable
from typing import Any

import numpy as np

from studio.base.database import Row, Table, is_count
from studio.base.records import is_time
from studio.mines.board import MineBoard
from studio.mines.presets import Deal
from studio.mines.recording import Credit, Event, Input, Recording, Standing, iso_date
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
]
# These follow from the recording, and are empty until they have been worked out.
_DERIVED = "wasted", "zini", "fewest", "fewest_bound"
_DEALS, _OUTCOMES = {None, *Deal}, set(Outcome)


def _is_recording(packed: Any) -> bool:
    try:
        # The stream ends with a checksum.
        return not packed or bool(zlib.decompress(packed))
    except (zlib.error, TypeError):
        return False


_SOUND: dict[str, Callable[[Any], bool]] = {
    "id": lambda value: isinstance(value, str),
    "played": is_time,
    "deal": _DEALS.__contains__,
    "aids": lambda value: is_count(value, 1 << 16),
    "resumable": lambda value: value in (0, 1),
    "outcome": _OUTCOMES.__contains__,
    "layout": lambda value: isinstance(value, bytes | None),
    "game": _is_recording,
    **dict.fromkeys(_DERIVED, lambda value: value is None or is_count(value)),
}


def _flaws(row: Row) -> list[str]:
    flaws = [name for name, value in row.items() if not _SOUND.get(name, is_count)(value)]
    # What is stored after a broken recording cannot be trusted either.
    return [*flaws, *_DERIVED] if "game" in flaws else flaws


GAMES = Table("games", ("id",), _MIGRATIONS, _flaws, spare=("layout", "game", *_DERIVED))


def pack(board: MineBoard, recording: Recording) -> bytes:
    game = {
        "shape": board.shape,
        "cells": board.cells.tobytes().hex(),
        "start": board.start,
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
    credit = Credit(date=iso_date(game.get("date")))
    return (
        MineBoard(cells, game["start"] and tuple(game["start"])),
        Recording(tuple(events), game["question_marks"], game["left_chord"], standing, credit),
    )
