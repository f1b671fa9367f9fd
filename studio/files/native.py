"""The studio's own .puzzle file, and the plain JSON values of a puzzle, which share codes hold too.

Rows and columns count from 1. A field that has its default value is left out. Every version that
was released must stay readable.
"""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import pairwise
from json.encoder import encode_basestring
from typing import Any

import numpy as np

from studio.base.errors import InputError
from studio.base.jobs import UNWATCHED, Job
from studio.base.text import tr
from studio.board.geometry import SQUARES
from studio.board.grid import Grid, check_size
from studio.board.kind import all_kinds, games
from studio.board.puzzle import NO_DETAILS, PackDetails, Puzzle
from studio.board.tilings import TILINGS
from studio.files import storage
from studio.files.errors import FormatError, quoted
from studio.files.grid.sample import Fit, Sample
from studio.files.grid.splitting import note_text
from studio.files.limits import LONGEST_GAME, MAX_EVENTS, FileBudget, check_puzzles
from studio.files.marks import Marks
from studio.files.source import Source, tiling_named, used_up, watched, without_quote_marks
from studio.files.storage import Entry, Storage, field_of

VERSION = 2
_LOCKS = Marks(".#")

# Plain text, under the names of the fields that hold it.
_PUZZLE_TEXTS = ("title", "note")
_PACK_TEXTS = ("title", "author", "about")
_PACK_KEYS = {"format", "version", "puzzles"}
_BOARD_KEYS = {"game", "tiling", "start", "cells", "locks"}


def _text_fields(owner: Puzzle | PackDetails, names: Sequence[str]) -> Entry:
    try:
        unknown: Entry = json.loads(owner.unknown) if owner.unknown else {}
    except RecursionError:
        raise _too_deep() from None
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
    return storage.storage_of(puzzle).version(puzzle) if puzzle.board.tiling is SQUARES else 2


def entry_of(puzzle: Puzzle) -> Entry:
    board, kind = puzzle.board, storage.storage_of(puzzle)
    entry: Entry = {"game": puzzle.game}
    own = kind.fields(puzzle)
    for key, value in _text_fields(puzzle, _PUZZLE_TEXTS).items():
        # An unknown key that came through a change of kind may be one that this kind reads.
        while (
            key in entry
            or key in _BOARD_KEYS
            or key in kind.keys
            or storage_for(entry | own | {key: value}) is not kind
        ):
            key = f"other_{key}"
        entry[key] = value
    if board.tiling is not SQUARES:
        entry["tiling"] = board.tiling.name
    if board.start is not None:
        entry["start"] = [int(board.start[0]) + 1, int(board.start[1]) + 1]
    entry |= own
    entry["cells"] = kind.marks(entry).rows(board.cells)
    if board.locks is not None:
        entry["locks"] = _LOCKS.rows(board.locks.astype(np.int8))
    return entry


def storage_for(entry: Entry) -> Storage[Any]:
    *later, first = _storages(field_of(entry, "game", str, ""))
    return next((kind for kind in later if kind.claims(entry)), first)


@cache
def _storages(game: str) -> list[Storage[Any]]:
    if game not in games():
        cause = tr('"game" must be one of {names}, not {text}')
        raise FormatError(cause, names=", ".join(games()), text=quoted(game))
    return [storage.storage_named(kind.name) for kind in reversed(all_kinds()) if kind.game == game]


def puzzle_of(entry: object, budget: FileBudget) -> Puzzle:
    """Builds the puzzle, and raises InputError for anything that `entry_of` could not have made."""
    if not isinstance(entry, dict):
        raise FormatError(tr("expected an object in braces"))
    kind = storage_for(entry)
    board: dict[str, Any] = {
        "cells": _grid(entry, "cells", kind.marks(entry)),
        "start": None if entry.get("start") is None else storage.cell_of(entry["start"], "start"),
        "tiling": tiling_named(field_of(entry, "tiling", str, SQUARES.name)),
    }
    if entry.get("locks") is not None:
        board["locks"] = _grid(entry, "locks", _LOCKS).astype(np.bool_)
        if board["locks"].shape != board["cells"].shape:
            raise storage.invalid("locks")
    entry["title"] = field_of(entry, "title", str, "")
    texts = _texts(entry, _PUZZLE_TEXTS, _BOARD_KEYS | kind.keys)
    puzzle: Puzzle = kind.puzzle(entry, board, budget, **texts)
    return puzzle


def _grid(entry: Entry, key: str, marks: Marks) -> Grid:
    if not (rows := storage.strings_of(entry, key)):
        raise storage.invalid(key)
    check_size(len(rows), len(rows[0]))
    return marks.grid(rows)


def dump(value: object, compact: bool = False) -> str:
    try:
        text = (_COMPACT if compact else _SPACED).encode(value)
    except RecursionError:
        raise _too_deep() from None
    # Python reads 1e999 as infinity, and would write a word that is no JSON.
    return _STRING_OR_INFINITY.sub(lambda m: m[1] or "1e999", text) if "Infinity" in text else text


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


SIGNATURE = "puzzle-studio"

_SIGNED = re.compile(rf'"format"\s*:\s*"{SIGNATURE}"')
# The brace may follow a chat's greeting, a code fence or a comment.
_OPENING = re.compile(r'\{\s*(?:"|\Z)')
_PUZZLE_KEY = re.compile(r'"game"\s*:')
_HEAD = 4096
# The lists that have a line for each item, and what writes an item.
_ONE_PER_LINE: dict[str, Callable[[Any], str]]
_ONE_PER_LINE = {"cells": encode_basestring, "locks": encode_basestring, "events": dump}


def recognize(sample: Sample) -> Fit | None:
    data, name = sample.source.data, sample.source.name
    text = _text(data, "replace") if b"{" in data[:_HEAD] else ""
    head = text[:_HEAD].lstrip()
    is_named = name.lower().endswith(".puzzle") and _OPENING.match(head)
    # A web page has a format of its own.
    return Fit.SURE if not head.startswith("<") and (is_named or _SIGNED.search(text)) else None


def write_native(
    puzzles: Sequence[Puzzle], details: PackDetails = NO_DETAILS, job: Job = UNWATCHED
) -> Iterator[str]:
    version = max(map(version_for, puzzles), default=1)
    head = {"format": SIGNATURE, "version": version, "title": ""}
    head |= _text_fields(details, _PACK_TEXTS)
    yield "{\n" + checked("".join(f" {dump(key)}: {dump(head[key])},\n" for key in head))
    yield ' "puzzles": ['
    for index, puzzle in enumerate(watched(puzzles, job)):
        yield checked("," * bool(index) + "\n" + _entry_text(entry_of(puzzle)))
    yield "\n ]\n}\n"


def _entry_text(entry: dict[str, Any]) -> str:
    """Indents little: 100,000 boards of 19 × 19 must fit the limit on a file's size."""
    lists = [(key, entry.pop(key)) for key in _ONE_PER_LINE if isinstance(entry.get(key), list)]
    text = "  " + dump(entry)[:-1]
    for key, items in lists:
        text += f', "{key}": [\n   ' + ",\n   ".join(map(_ONE_PER_LINE[key], items)) + "\n  ]"
    return text + "}"


def read_native(source: Source) -> list[Puzzle]:
    try:
        return read_pack(source, _text(source.data))
    except UnicodeDecodeError as error:
        line = 1 + error.object.count(b"\n", 0, error.start)
        if error.end >= len(error.object):
            raise FormatError(tr("the file is cut off"), line) from None
        raise FormatError(tr("a .puzzle file must be saved as UTF-8"), line) from None


def _text(data: bytes, errors: str = "strict") -> str:
    """Decodes as `json.loads` does."""
    return without_quote_marks(data.decode(json.detect_encoding(data), errors))


def _line_at(text: str, at: int) -> int:
    return 1 + text.count("\n", 0, at)


def read_pack(source: Source, text: str) -> list[Puzzle]:
    """Reads the text of a .puzzle file, which may be a part of the source."""
    starts = [found.start() for found in _PUZZLE_KEY.finditer(text)]
    check_puzzles(len(starts))
    for start, end in pairwise([0, *starts, len(text)]):
        checked(text[start:end])
    fields = _parsed(source, text)
    if fields.get("format") != SIGNATURE:
        raise FormatError(tr("this is not a Puzzle Studio file"), 1)
    if type(version := fields.get("version")) is not int or version < 1:
        raise FormatError(tr('"version" must be a whole number from 1'), 1)
    if version > VERSION:
        cause = tr(
            "a newer Puzzle Studio saved this file in format version {version}, and this one "
            "reads up to version {known}; update the studio to open it"
        )
        raise FormatError(cause, version=version, known=VERSION)
    if not isinstance(entries := fields.get("puzzles"), list):
        raise FormatError(tr('the list "puzzles" is missing'), 1)
    if str(fields.get("tiling")) in TILINGS.keys() - {SQUARES.name}:
        source.note(tr('"tiling" belongs in each puzzle, and was not read from the pack.'))
    fields["title"] = str(fields.get("title") or "")
    source.found.details = PackDetails(**_texts(fields, _PACK_TEXTS, _PACK_KEYS))
    puzzles, has_lines = [], len(starts) == len(entries)
    for index, entry in enumerate(used_up(entries, source.job)):
        try:
            if version == 1:
                _spare_other_tiling(source, entry)
            puzzles.append(puzzle_of(entry, source.budget))
            source.budget.boards(1, puzzles[-1].board.cells.size)
        except InputError as error:
            cause = tr("puzzle {number}: {cause}").format(number=index + 1, cause=error)
            place = _line_at(text, starts[index]) if has_lines else ""
            raise FormatError(cause, place) from None
    return puzzles


def _spare_other_tiling(source: Source, entry: object) -> None:
    """Keeps another program's key "tiling", which version 1 allowed, under another name."""
    if isinstance(entry, dict) and str(entry.get("tiling", SQUARES.name)) not in TILINGS:
        entry["other_tiling"] = other = entry.pop("tiling")
        note = tr("The tiling {name} is unknown, so the board was read as squares.")
        source.note(note.format(name=quoted(other)))


def _parsed(source: Source, text: str) -> dict[str, Any]:
    def checking(fields: dict[str, Any]) -> dict[str, Any]:
        """Lets other threads run, and the job stop, while `json` is at work."""
        source.job.check()
        return fields

    if not (opening := _OPENING.search(text)):
        return {}
    try:
        fields, end = json.JSONDecoder(object_hook=checking).raw_decode(text, opening.start())
    except (ValueError, RecursionError) as error:
        raise _broken(text, getattr(error, "pos", opening.start())) from None
    if any(mark in text[end:] for mark in "{}"):
        raise _broken(text, len(text) - len(text[end:].lstrip()))
    for first, around in (1, text[: opening.start()]), (_line_at(text, end), text[end:]):
        for number, line in enumerate(around[:_HEAD].split("\n"), first):
            if line.strip() and not line.lstrip().startswith(("```", "//", "#")):
                note_text(source, number, line.strip())
    return dict(fields)


def _broken(text: str, at: int) -> FormatError:
    if not text[-200:].rstrip("` \t\r\n").endswith("}") or not text[at : at + 200].strip():
        return FormatError(tr("the file is cut off"), _line_at(text, len(text) - 1))
    shown = quoted(text[at : at + 20].partition("\n")[0])
    return FormatError(tr("the JSON is broken at {text}"), _line_at(text, at), text=shown)
