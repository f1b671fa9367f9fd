"""A puzzle as plain JSON values and back, for .puzzle files and share codes.

Rows and columns count from 1. A field that has its default value is left out.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, TypeVar

import numpy as np

from studio.base.text import tr
from studio.board.grid import Cell, Grid, check_size
from studio.board.puzzle import PackDetails, Puzzle
from studio.files.errors import FormatError, quoted
from studio.files.limits import FileBudget
from studio.files.native.json_text import dump, parse
from studio.files.text.marks import POSITION_CELLS, Marks, color_marks
from studio.flood.board import DEFAULT_SYMBOLS, MAX_COLORS, FloodBoard, FloodPuzzle, Moves
from studio.mines.board import MineBoard, MinePuzzle, Position, PositionPuzzle
from studio.mines.recording import Credit, Event, Input, Recording, Standing, iso_date

Entry = dict[str, Any]
Value = TypeVar("Value")

_MINES = Marks(".*o")
_LOCKS = Marks(".#")
_SHADE = re.compile("#[0-9a-fA-F]{6}")
_LARGEST_NUMBER = 2**31 - 1


# Plain text, under the names of the fields that hold it.
_PUZZLE_TEXTS = ("title", "note")
_PACK_TEXTS = ("title", "author", "about")
_PACK_KEYS = {"format", "version", "puzzles"}
_BOARD_KEYS = {"game", "start", "cells", "locks"}
_FLOOD_KEYS = _BOARD_KEYS | {"symbols", "palette", "solution", "limit", "history", "played"}
_POSITION_KEYS = _BOARD_KEYS | {"total", "total_assumed"}
_PENCIL_KEYS = _BOARD_KEYS | {"pencil"}
_RECORDING_KEYS = _BOARD_KEYS | {
    "events",
    "question_marks",
    "left_chord",
    "standing",
    "recorded_by",
}


def details_entry(details: PackDetails) -> Entry:
    return {"title": ""} | _text_fields(details, _PACK_TEXTS)


def details_of(fields: Entry) -> PackDetails:
    fields = fields | {"title": str(fields.get("title") or "")}
    return PackDetails(**_texts(fields, _PACK_TEXTS, _PACK_KEYS))


def _text_fields(owner: Puzzle | PackDetails, names: Sequence[str]) -> Entry:
    unknown: Entry = parse(owner.unknown) if owner.unknown else {}
    return unknown | {name: text for name in names if (text := getattr(owner, name))}


def _texts(entry: Entry, names: Sequence[str], known: set[str]) -> dict[str, Any]:
    """A key that holds no text is another program's, even if it has the name of one of ours."""
    texts, unknown = {}, {}
    for key, value in entry.items():
        if key in names and isinstance(value, str):
            texts[key] = value
        elif key not in known:
            unknown[key] = value
    return texts | {"unknown": dump(unknown, compact=True)} if unknown else texts


def entry_of(puzzle: Puzzle) -> Entry:
    board = puzzle.board
    entry: Entry = {"game": puzzle.game}
    for key, value in _text_fields(puzzle, _PUZZLE_TEXTS).items():
        # An unknown key that came through a change of kind may be one that this kind reads.
        while _is_read(puzzle, key, value) or key in entry:
            key = f"other_{key}"
        entry[key] = value
    if board.start is not None:
        entry["start"] = [int(board.start[0]) + 1, int(board.start[1]) + 1]
    entry |= _own_fields(puzzle)
    entry["cells"] = marks_of(entry).rows(board.cells)
    if board.locks is not None:
        entry["locks"] = _LOCKS.rows(board.locks.astype(np.int8))
    return entry


def _is_read(puzzle: Puzzle, key: str, value: object) -> bool:
    """Whether `puzzle_of` would take this key as a part of such a puzzle."""
    match puzzle:
        case FloodPuzzle():
            return key in _FLOOD_KEYS
        case PositionPuzzle():
            return key in _POSITION_KEYS
        case MinePuzzle(board=board):
            tells_kind = key == "total" or (key == "pencil" and value is True)
            return tells_kind or key in (_PENCIL_KEYS if board.pencil else _RECORDING_KEYS)


def _own_fields(puzzle: Puzzle) -> Entry:
    match puzzle:
        case FloodPuzzle():
            return _flood_fields(puzzle)
        case MinePuzzle(recording=recording):
            if puzzle.board.pencil:
                return {"pencil": True}
            return {} if recording is None else _recording_fields(recording)
        case PositionPuzzle(board=position):
            assumed = {"total_assumed": True} if position.total_assumed else {}
            return {"total": int(position.total)} | assumed


def _flood_fields(puzzle: FloodPuzzle) -> Entry:
    symbols = puzzle.board.symbols
    marks = color_marks(symbols)
    joined = "".join(symbols)
    entry: Entry = {"symbols": joined if len(joined) == len(symbols) else list(symbols)}
    if puzzle.board.palette:
        entry["palette"] = list(puzzle.board.palette)
    if puzzle.solution is not None:
        entry["solution"] = marks.text(puzzle.solution)
    if puzzle.limit is not None:
        entry["limit"] = int(puzzle.limit)
    if puzzle.history:
        entry |= {"history": marks.text(puzzle.history), "played": int(puzzle.played)}
    return entry


def _recording_fields(recording: Recording) -> Entry:
    entry: Entry = {
        name: True for name in ("question_marks", "left_chord") if getattr(recording, name)
    }
    if recording.standing is not Standing.UNKNOWN:
        entry["standing"] = recording.standing.value
    program, player, date = recording.credit
    credit = {"program": program, "player": player, "date": date and date.isoformat()}
    if any(credit.values()):
        entry["recorded_by"] = {key: text for key, text in credit.items() if text}
    entry["events"] = [
        [int(ms), kind.value, *(int(index) + 1 for index in cell or ())]
        for ms, kind, cell in recording.events
    ]
    return entry


def marks_of(entry: Entry) -> Marks:
    """The characters in which this entry's cells are written."""
    game = _field(entry, "game", str, "")
    if game == FloodPuzzle.game:
        return color_marks(_symbols(entry))
    if game == MinePuzzle.game:
        return POSITION_CELLS if "total" in entry else _MINES
    raise FormatError(tr('"game" must be "flood" or "mines", not {text}').format(text=quoted(game)))


def spend_on_games(entry: object, budget: FileBudget) -> None:
    """To be called before `puzzle_of` builds the entry's moves and events."""
    if isinstance(entry, dict):
        for key in ("solution", "history"):
            if isinstance(entry.get(key), str):
                budget.moves(len(entry[key]))
        if isinstance(events := entry.get("events"), list):
            movements = sum(type(event) is list and _MOVE in event for event in events)
            budget.events(len(events), len(events) - movements)


def puzzle_of(entry: object) -> Puzzle:
    """Raises InputError for anything that `entry_of` could not have made."""
    if not isinstance(entry, dict):
        raise FormatError(tr("expected an object in braces"))
    marks = marks_of(entry)
    cells = _grid(entry, "cells", marks)
    start = _cell(entry["start"], "start") if entry.get("start") is not None else None
    entry["title"] = _field(entry, "title", str, "")
    locks = None
    if entry.get("locks") is not None:
        locks = _grid(entry, "locks", _LOCKS).astype(np.bool_)
        if locks.shape != cells.shape:
            raise _invalid("locks")
    if marks is POSITION_CELLS:
        total, assumed = _count(entry, "total") or 0, _field(entry, "total_assumed", bool, False)
        position = Position(cells, start, locks, total, assumed)
        return PositionPuzzle(position, **_texts(entry, _PUZZLE_TEXTS, _POSITION_KEYS))
    if marks is _MINES and entry.get("pencil") is True:
        pencil = MineBoard(cells, None, locks, pencil=True)
        return MinePuzzle(pencil, **_texts(entry, _PUZZLE_TEXTS, _PENCIL_KEYS))
    if marks is _MINES:
        mines = MineBoard(cells, start, locks)
        texts = _texts(entry, _PUZZLE_TEXTS, _RECORDING_KEYS)
        return MinePuzzle(mines, recording=_recording(entry, mines), **texts)
    symbols = _symbols(entry)
    board = FloodBoard(cells, start or (0, 0), locks, symbols, _palette(entry, len(symbols)))
    history, played = _moves(entry, "history", marks) or (), _count(entry, "played") or 0
    if played > len(history):
        raise _invalid("played")
    solution = _moves(entry, "solution", marks)
    limit, texts = _count(entry, "limit"), _texts(entry, _PUZZLE_TEXTS, _FLOOD_KEYS)
    return FloodPuzzle(
        board, solution=solution, limit=limit, history=history, played=played, **texts
    )


def _invalid(key: str) -> FormatError:
    return FormatError(tr('"{field}" does not hold a valid value').format(field=key))


def _field(entry: Entry, key: str, kind: type[Value], default: Value) -> Value:
    value = entry.get(key)
    if value is None:
        return default
    if type(value) is not kind:
        raise _invalid(key)
    return value


def _count(entry: Entry, key: str) -> int | None:
    if entry.get(key) is None:
        return None
    value = _field(entry, key, int, 0)
    if not 0 <= value <= _LARGEST_NUMBER:
        raise _invalid(key)
    return value


def _strings(entry: Entry, key: str) -> list[str]:
    values: list[str] = _field(entry, key, list, [])
    if not set(map(type, values)) <= {str}:
        raise _invalid(key)
    return values


def _cell(value: object, key: str) -> Cell:
    if not (isinstance(value, list) and list(map(type, value)) == [int, int]):
        raise _invalid(key)
    return value[0] - 1, value[1] - 1


def _grid(entry: Entry, key: str, marks: Marks) -> Grid:
    rows = _strings(entry, key)
    if not rows:
        raise _invalid(key)
    check_size(len(rows), len(rows[0]))
    return marks.grid(rows)


def _symbols(entry: Entry) -> tuple[str, ...]:
    written = entry.get("symbols", "".join(DEFAULT_SYMBOLS[:6]))
    return _checked_symbols(written if type(written) is str else tuple(_strings(entry, "symbols")))


@lru_cache(64)
def _checked_symbols(written: Sequence[str]) -> tuple[str, ...]:
    """Cached, so that the boards of a long pack share one tuple."""
    if not (0 < len(written) <= MAX_COLORS and len(set(written)) == len(written) and all(written)):
        raise _invalid("symbols")
    return tuple(written)


def _palette(entry: Entry, colors: int) -> tuple[str, ...]:
    palette = tuple(_strings(entry, "palette"))
    if palette and not (len(palette) == colors and all(map(_SHADE.fullmatch, palette))):
        raise _invalid("palette")
    return palette


def _moves(entry: Entry, key: str, marks: Marks) -> Moves | None:
    if entry.get(key) is None:
        return None
    moves = marks.values(_field(entry, key, str, ""))
    if moves is None or min(moves, default=0) < 0:
        raise _invalid(key)
    return moves


def _recording(entry: Entry, board: MineBoard) -> Recording | None:
    if entry.get("events") is None:
        return None
    events = []
    # Checked once and shared, since a long game comes back to each cell many times.
    cells: dict[tuple[object, ...], Cell | None] = {(): None}
    try:
        for ms, kind, *place in _field(entry, "events", list, list[Any]()):
            if (key := tuple(place)) not in cells:
                cells[key] = cell = _cell(place, "events")
                if not board.contains(cell):
                    raise ValueError
            if not (isinstance(ms, int) and abs(ms) <= _LARGEST_NUMBER):
                raise ValueError
            events.append(Event(ms, _INPUTS[kind], cells[key]))
    except (ValueError, TypeError, KeyError):
        raise _invalid("events") from None
    return Recording(
        tuple(events),
        _field(entry, "question_marks", bool, False),
        _field(entry, "left_chord", bool, False),
        Standing.stored_as(entry.get("standing")),
        _credit(entry.get("recorded_by")),
    )


def _credit(stored: object) -> Credit:
    """What cannot be understood counts as unknown, since the game plays the same without it."""
    fields = stored if isinstance(stored, dict) else {}
    program, player, date = (
        v if isinstance(v := fields.get(k), str) else "" for k in Credit._fields
    )
    return Credit(program, player, iso_date(date))


_INPUTS = {kind.value: kind for kind in Input}
_MOVE = Input.MOVE.value
