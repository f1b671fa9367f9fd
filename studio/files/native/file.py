"""The studio's own .puzzle file. Every version that was released must stay readable."""

import json
import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

from studio.base.errors import InputError
from studio.base.jobs import UNWATCHED, Job
from studio.base.text import tr
from studio.board.geometry import SQUARES
from studio.board.puzzle import NO_DETAILS, PackDetails, Puzzle
from studio.board.tilings import TILINGS
from studio.files.errors import FormatError, at_line, quoted
from studio.files.grid.claims import Fit, Sample
from studio.files.grid.rows import note_text
from studio.files.limits import check_puzzles
from studio.files.native.schema import (
    VERSION,
    checked,
    details_entry,
    details_of,
    dump,
    entry_of,
    puzzle_of,
    version_for,
)
from studio.files.source import Source, used_up, watched
from studio.files.text import without_quote_marks

SIGNATURE = "puzzle-studio"

_SIGNED = re.compile(rf'"format"\s*:\s*"{SIGNATURE}"')
# The brace may follow a chat's greeting, a code fence or a comment.
_OPENING = re.compile(r'\{\s*(?:"|\Z)')
_PUZZLE_KEY = re.compile(r'"game"\s*:')
_HEAD = 4096
_ONE_PER_LINE = ("cells", "locks", "events")


def recognize(sample: Sample) -> Fit | None:
    data, name = sample.source.data, sample.source.name
    if b"{" not in data[:_HEAD]:
        return None
    text = _text(data, "replace")
    # A web page has a format of its own.
    if text[:_HEAD].lstrip().startswith("<"):
        return None
    is_named = name.lower().endswith(".puzzle") and _OPENING.match(text[:_HEAD].lstrip())
    return Fit.SURE if is_named or _SIGNED.search(text) else None


def write_native(
    puzzles: Sequence[Puzzle], details: PackDetails = NO_DETAILS, job: Job = UNWATCHED
) -> Iterator[str]:
    version = max(map(version_for, puzzles), default=1)
    head = {"format": SIGNATURE, "version": version, **details_entry(details)}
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
        text += f', "{key}": [\n   ' + ",\n   ".join(map(dump, items)) + "\n  ]"
    return text + "}"


def read_native(source: Source) -> list[Puzzle]:
    try:
        text = _text(source.data)
    except UnicodeDecodeError as error:
        if error.end >= len(error.object):
            raise FormatError(
                tr("the file is cut off"), _line_at(error.object, error.end)
            ) from None
        cause = tr("a .puzzle file must be saved as UTF-8")
        raise FormatError(cause, _line_at(error.object, error.start)) from None
    return read_pack(source, text)


def _text(data: bytes, errors: str = "strict") -> str:
    """Decodes as `json.loads` does."""
    return without_quote_marks(data.decode(json.detect_encoding(data), errors))


def _line_at(text: str | bytes, at: int) -> str:
    return at_line(
        1 + (text.count("\n", 0, at) if isinstance(text, str) else text.count(10, 0, at))
    )


def read_pack(source: Source, text: str) -> list[Puzzle]:
    """Reads the text of a .puzzle file, which may be a part of the source."""
    starts = [found.start() for found in _PUZZLE_KEY.finditer(text)]
    check_puzzles(len(starts))
    for start, end in pairwise([0, *starts, len(text)]):
        checked(text[start:end])
    fields = _parsed(source, text)
    if fields.get("format") != SIGNATURE:
        raise FormatError(tr("this is not a Puzzle Studio file"), 1)
    _check_version(fields.get("version"))
    if not isinstance(entries := fields.get("puzzles"), list):
        raise FormatError(tr('the list "puzzles" is missing'), 1)
    source.found.details = details_of(fields)
    puzzles = []
    has_lines = len(starts) == len(entries)
    for index, entry in enumerate(used_up(entries, source.job)):
        try:
            if fields["version"] == 1:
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
        raise FormatError(tr("this is not a Puzzle Studio file"), 1)
    try:
        fields, end = json.JSONDecoder(object_hook=checking).raw_decode(text, opening.start())
    except (ValueError, RecursionError) as error:
        raise _broken(text, getattr(error, "pos", opening.start())) from None
    if any(mark in text[end:] for mark in "{}"):
        raise _broken(text, len(text) - len(text[end:].lstrip()))
    for first, around in (1, text[: opening.start()]), (text.count("\n", 0, end) + 1, text[end:]):
        for number, line in enumerate(around[:_HEAD].split("\n"), first):
            if line.strip() and not line.lstrip().startswith(("```", "//", "#")):
                note_text(source, number, line.strip())
    return dict(fields)


def _broken(text: str, at: int) -> FormatError:
    if not text[-200:].rstrip("` \t\r\n").endswith("}") or not text[at : at + 200].strip():
        return FormatError(tr("the file is cut off"), _line_at(text, len(text) - 1))
    shown = quoted(text[at : at + 20].partition("\n")[0])
    return FormatError(tr("the JSON is broken at {text}"), _line_at(text, at), text=shown)


def _check_version(version: object) -> None:
    if type(version) is not int or version < 1:
        raise FormatError(tr('"version" must be a whole number from 1'), 1)
    if version > VERSION:
        raise FormatError(
            tr(
                "a newer Puzzle Studio saved this file in format version {version}, and this one "
                "reads up to version {known}; update the studio to open it"
            ),
            version=version,
            known=VERSION,
        )
