"""Any file or pasted text to puzzles."""

import errno
import os
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path, PurePath
from typing import Any, BinaryIO

from studio.base.errors import InputError
from studio.base.text import tr
from studio.board.kind import games
from studio.board.puzzle import Puzzle
from studio.files.errors import FormatError, NoBoardsError, quoted
from studio.files.limits import MAX_BYTES, check_bytes
from studio.files.registry import FORMATS, GRID
from studio.files.source import ZIP_MARK, Findings, Source, tiling_named
from studio.files.storage import Clue, Format, storage_named

# In a larger pack, each stored solution is checked when its level is shown.
_MOST_CHECKED, _MOST_CELLS_CHECKED = 200, 300_000
# Only a file up to this size is read in several formats, and gains from loading fewer.
_SMALL = 2**16

# Letters, digits and separators, without a size such as 9x9 or the word that begins a pzprv3 file.
_BARE = re.compile(rb"(?:(?!\dx\d|(?i:pzprv3))[\w \t\r\n,*.])*+")
# Every binary format has one, so their modules stay unloaded for text.
_CONTROL_BYTE = re.compile(rb"[\0-\x08]")


@dataclass(kw_only=True)
class Reading(Findings):
    """The puzzles of a file, and how it was understood."""

    puzzles: tuple[Puzzle, ...]
    format: Format

    @property
    def title(self) -> str:
        return self.details.title

    @property
    def taken(self) -> str:
        """What was chosen over the alternatives."""
        return tr("; ").join(dict.fromkeys(other.instead_of for other in self.alternatives))

    def assumptions(self, advice: Callable[[str, object], str]) -> Iterator[str]:
        """Sentences for a script's user. `advice` says how to set an option, counting from 1."""
        yield from self.notes
        for other in self.alternatives:
            ways = [
                advice(key, (value[0] + 1, value[1] + 1) if isinstance(value, tuple) else value)
                for key, value in other.options.items()
            ]
            yield f"Read as {other.instead_of}; for {other.label}, {' and '.join(ways)}."


def file_bytes(path: str | os.PathLike[str]) -> bytes:
    with open_file(path) as file:
        return stream_bytes(file, os.fspath(path))


def open_file(path: str | os.PathLike[str]) -> BinaryIO:
    try:
        # Windows would call a folder forbidden.
        if Path(path).is_dir():
            raise IsADirectoryError(errno.EISDIR, os.strerror(errno.EISDIR))
        return Path(path).open("rb")
    except (OSError, ValueError) as error:
        raise _unreadable(error, os.fspath(path)) from None


def stream_bytes(stream: BinaryIO, name: str) -> bytes:
    """Refuses a file that is too large unread, and an endless stream at the limit."""
    try:
        if stream.seekable():
            here = stream.tell()
            check_bytes(stream.seek(0, os.SEEK_END) - here)
            stream.seek(here)
        data = stream.read(MAX_BYTES + 1)
        check_bytes(len(data))
    except (OSError, FormatError) as error:
        raise _unreadable(error, name) from None
    return data


def _unreadable(error: Exception, name: str) -> FormatError:
    return FormatError(getattr(error, "strerror", None) or str(error), name=name)


def read_bytes(data: bytes, *, tiling: str | None = None, **choices: Any) -> Reading:
    """Reads the puzzles. The choices are the fields of `Source`, with the tiling by its name."""
    source = Source(data, **choices)
    try:
        source.tiling = None if tiling is None else tiling_named(tiling)
        check_bytes(len(data))
        for game in games():
            storage_named(game).check_options(source)
        if source.format is None:
            taken, puzzles = _read_detected(source)
        else:
            taken = FORMATS.get(source.format) or Format(source.format, "")
            puzzles = _read(source, taken)
        puzzles = _as_chosen(source, puzzles)
    except InputError as error:
        fault = error if isinstance(error, FormatError) else FormatError(str(error))
        fault.name = source.name
        raise fault from None
    found = source.found
    if found.meaning and all(other.instead_of != found.meaning for other in found.alternatives):
        found.notes += (tr("Read as {meaning}.").format(meaning=found.meaning),)
    found.notes = source.text_notes + found.notes
    return Reading(**vars(found), puzzles=tuple(puzzles), format=taken)


def _read(source: Source, entry: Format) -> Sequence[Puzzle]:
    if entry.read is None:
        raise FormatError(tr("no format is called {name}").format(name=quoted(entry.name)))
    source.rewind()
    if not (puzzles := entry.read(source)):
        raise NoBoardsError
    return puzzles


def _read_detected(source: Source) -> tuple[Format, Sequence[Puzzle]]:
    formats, blamed = _candidates(source)
    errors: dict[str, InputError] = {}
    for index, entry in enumerate(formats):
        try:
            puzzles = _read(source, entry)
        except NoBoardsError:
            raise
        except InputError as error:
            # Without its traceback, which holds all that was read.
            errors[entry.name] = error.with_traceback(None)
            continue
        for rival in formats[index + 1 :] if len(source.data) <= _SMALL else ():
            with suppress(InputError):
                others = _read(source.for_trial(), rival)
                if [each.board.shape for each in others] != [each.board.shape for each in puzzles]:
                    source.offer(tr(entry.label), tr(rival.label), {"format": rival.name})
        return FORMATS["typed"] if entry is GRID and source.found.is_typed else entry, puzzles
    raise errors[blamed.name]


def _as_chosen(source: Source, puzzles: Sequence[Puzzle]) -> list[Puzzle]:
    """Applies the user's choices, and drops stored solutions that are none."""
    game, read_as = source.chosen_game, source.named_game
    if game and source.target is not None and "target" not in storage_named(game).options:
        raise FormatError(tr("{game} has no target color"), game=tr(games()[game].label))
    if source.game is not None:
        if not (wanted := [puzzle for puzzle in puzzles if puzzle.game in (game, read_as)]):
            raise wrong_game(source.game, puzzles[0])
        if len(wanted) < len(puzzles):
            source.note(tr("The puzzles of the other game were left out."))
        puzzles = wanted
    check = len(puzzles) <= _MOST_CHECKED
    check = check and sum(puzzle.board.cells.size for puzzle in puzzles) <= _MOST_CELLS_CHECKED
    if not (check or game or source.tiling or source.start):
        return list(puzzles)
    chosen = []
    for number, puzzle in enumerate(puzzles, 1):
        source.job.check()
        if source.tiling and source.tiling is not puzzle.board.tiling:
            if puzzle != puzzle.unplayed():
                source.note(tr("Moves that were made on another tiling were left out."))
            puzzle = puzzle.with_board(replace(puzzle.board, tiling=source.tiling))
        kind = game if game and puzzle.game == read_as != game else puzzle.kind.name
        try:
            puzzle = storage_named(kind).chosen(puzzle, source)
        except InputError as error:
            raise FormatError(str(error), tr("puzzle {number}").format(number=number)) from None
        moves = puzzle.kind.stored_moves(puzzle) if check else None
        if moves is not None and not puzzle.kind.solves(puzzle, moves):
            puzzle = puzzle.unsolved()
            note = tr(
                "The solution stored with puzzle {number} does not flood its board, "
                "and was dropped."
            )
            source.note(note, number=number)
        chosen.append(puzzle)
    return chosen


def wrong_game(wanted: str, found: Puzzle, name: str = "") -> FormatError:
    labels = {"found": tr(games()[found.game].label), "wanted": tr(games()[wanted].label)}
    return FormatError(tr("the file holds {found}, not {wanted}"), name=name, **labels)


def _candidates(source: Source) -> tuple[list[Format], Format]:
    """Returns the formats to try, in order, and the one whose complaint to show if all fail."""
    # Bare cells hold no signature or pattern, so the formats that are told by one stay unloaded.
    if len(source.data) <= _SMALL and _BARE.fullmatch(source.data):
        return _by_text(source, [Clue.LAYOUT])
    # A workbook is read as the text that its cells hold.
    binary = [] if source.data.startswith(ZIP_MARK) else [f for f in FORMATS.values() if f.magic]
    is_binary = _CONTROL_BYTE.search(source.data, 0, 2**17)
    found = [entry for entry in binary if is_binary and entry.magic and entry.magic(source.data)]
    named = [entry for entry in binary if PurePath(source.name).suffix.lower() in entry.extensions]
    if not (found or named):
        return _by_text(source, list(Clue))
    # Text may be saved under any name.
    tried = list(dict.fromkeys(found + named)) if found else [*named, GRID]
    return tried, named[0] if named and named[0] in found else tried[0]


def _by_text(source: Source, clues: list[Clue]) -> tuple[list[Format], Format]:
    from studio.files.grid.sample import Fit, Sample

    sample = Sample(source)
    fits: dict[Format, Fit] = {}
    for clue in clues:
        # The studio writes these above a grid whose cells could pass for a size.
        if clue is Clue.LAYOUT and re.fullmatch(r"#|# kind: .*", sample.head[0]):
            break
        for entry in FORMATS.values():
            if entry.sign and entry.sign[0] is clue and (fit := entry.sign[1](sample)):
                if fit is Fit.SURE:
                    return [entry], entry
                fits[entry] = fit
    fits[GRID] = Fit.POSSIBLE
    formats = sorted(fits, key=fits.__getitem__)
    return formats, formats[0] if fits[formats[0]] is Fit.LIKELY else GRID
