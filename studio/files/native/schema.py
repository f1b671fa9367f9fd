"""Turns a puzzle into plain JSON values and back, for .puzzle files and share codes.

Rows and columns count from 1. A field that has its default value is left out.
"""

import json
import re
from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np

from studio.base.text import tr
from studio.board.geometry import SQUARES
from studio.board.grid import Grid, check_size
from studio.board.kind import all_kinds, games
from studio.board.puzzle import PackDetails, Puzzle
from studio.files.errors import FormatError, quoted
from studio.files.limits import LONGEST_GAME, MAX_EVENTS, FileBudget
from studio.files.marks import Marks
from studio.files.source import tiling_named
from studio.files.storage import (
    Entry,
    Storage,
    cell_of,
    field_of,
    invalid,
    storage_named,
    storage_of,
    strings_of,
)

VERSION = 2
_LOCKS = Marks(".#")

# Plain text, under the names of the fields that hold it.
_PUZZLE_TEXTS = ("title", "note")
_PACK_TEXTS = ("title", "author", "about")
_PACK_KEYS = {"format", "version", "puzzles"}
_BOARD_KEYS = {"game", "tiling", "start", "cells", "locks"}


def details_entry(details: PackDetails) -> Entry:
    return {"title": ""} | _text_fields(details, _PACK_TEXTS)


def details_of(fields: Entry) -> PackDetails:
    fields = fields | {"title": str(fields.get("title") or "")}
    return PackDetails(**_texts(fields, _PACK_TEXTS, _PACK_KEYS))


def _text_fields(owner: Puzzle | PackDetails, names: Sequence[str]) -> Entry:
    unknown: Entry = parse(owner.unknown) if owner.unknown else {}
    return unknown | {name: text for name in names if (text := getattr(owner, name))}


def _texts(entry: Entry, names: Sequence[str], known: set[str]) -> dict[str, Any]:
    """Takes a key that holds no text for another program's, even if we have one of its name."""
    texts, unknown = {}, {}
    for key, value in entry.items():
        if key in names and isinstance(value, str):
            texts[key] = value
        elif key not in known:
            unknown[key] = value
    return texts | {"unknown": dump(unknown, compact=True)} if unknown else texts


# Decoded, a list takes thirty times the room of its text. One puzzle may have as many lists, items
# and strings as the longest game, whose events are like [0, "open", 1, 1], besides its movements.
_MOST_LISTS = LONGEST_GAME + 10_000
_MARKS_PER_LIST = {"[{": 1, ",": 4, '"': 2}
_STRING_OR_INFINITY = re.compile(r'("(?:[^"\\]++|\\.)*+")|Infinity')
_SPACED = json.JSONEncoder(ensure_ascii=False)
_COMPACT = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"))


def version_for(puzzle: Puzzle) -> int:
    """Returns the first version that holds the puzzle, so that older studios open what they can."""
    return storage_of(puzzle).version(puzzle) if puzzle.board.tiling is SQUARES else 2


def entry_of(puzzle: Puzzle) -> Entry:
    board, storage = puzzle.board, storage_of(puzzle)
    entry: Entry = {"game": puzzle.game}
    own = storage.fields(puzzle)
    for key, value in _text_fields(puzzle, _PUZZLE_TEXTS).items():
        # An unknown key that came through a change of kind may be one that this kind reads.
        while (
            key in entry
            or key in _BOARD_KEYS
            or key in storage.keys
            or storage_for(entry | own | {key: value}) is not storage
        ):
            key = f"other_{key}"
        entry[key] = value
    if board.tiling is not SQUARES:
        entry["tiling"] = board.tiling.name
    if board.start is not None:
        entry["start"] = [int(board.start[0]) + 1, int(board.start[1]) + 1]
    entry |= own
    entry["cells"] = storage.marks(entry).rows(board.cells)
    if board.locks is not None:
        entry["locks"] = _LOCKS.rows(board.locks.astype(np.int8))
    return entry


def storage_for(entry: Entry) -> Storage[Any]:
    *later, first = _storages(field_of(entry, "game", str, ""))
    return next((storage for storage in later if storage.claims(entry)), first)


@cache
def _storages(game: str) -> list[Storage[Any]]:
    if game not in games():
        cause = tr('"game" must be one of {names}, not {text}')
        raise FormatError(cause, names=", ".join(games()), text=quoted(game))
    return [storage_named(kind.name) for kind in reversed(all_kinds()) if kind.game == game]


def puzzle_of(entry: object, budget: FileBudget) -> Puzzle:
    """Builds the puzzle, and raises InputError for anything that `entry_of` could not have made."""
    if not isinstance(entry, dict):
        raise FormatError(tr("expected an object in braces"))
    storage = storage_for(entry)
    board: dict[str, Any] = {
        "cells": _grid(entry, "cells", storage.marks(entry)),
        "start": None if entry.get("start") is None else cell_of(entry["start"], "start"),
        "tiling": tiling_named(field_of(entry, "tiling", str, SQUARES.name)),
    }
    if entry.get("locks") is not None:
        board["locks"] = _grid(entry, "locks", _LOCKS).astype(np.bool_)
        if board["locks"].shape != board["cells"].shape:
            raise invalid("locks")
    entry["title"] = field_of(entry, "title", str, "")
    texts = _texts(entry, _PUZZLE_TEXTS, _BOARD_KEYS | storage.keys)
    puzzle: Puzzle = storage.puzzle(entry, board, budget, **texts)
    return puzzle


def _grid(entry: Entry, key: str, marks: Marks) -> Grid:
    rows = strings_of(entry, key)
    if not rows:
        raise invalid(key)
    check_size(len(rows), len(rows[0]))
    return marks.grid(rows)


def dump(value: object, compact: bool = False) -> str:
    try:
        text = (_COMPACT if compact else _SPACED).encode(value)
    except RecursionError:
        raise _too_deep() from None
    # Python reads 1e999 as infinity, and would write a word that is no JSON.
    if "Infinity" in text:
        return _STRING_OR_INFINITY.sub(lambda found: found[1] or "1e999", text)
    return text


def parse(text: str) -> Any:
    """Reads what `dump` wrote."""
    try:
        return json.loads(text)
    except RecursionError:
        raise _too_deep() from None


def _too_deep() -> FormatError:
    return FormatError(tr("the lists are nested too deeply"))


def checked(text: str) -> str:
    """Returns the text of one puzzle, unless it is too costly to decode."""
    if len(text) > _MOST_LISTS:
        most = min(_MOST_LISTS + text.count('"mv"'), MAX_EVENTS)
        if any(sum(map(text.count, m)) > each * most for m, each in _MARKS_PER_LIST.items()):
            cause = tr("a puzzle may hold at most {most:,} events, or as many lists of other data")
            raise FormatError(cause, most=LONGEST_GAME)
    return text
