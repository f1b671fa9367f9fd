"""Any file or pasted text to puzzles."""

import errno
import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, BinaryIO

from studio.base.errors import InputError
from studio.base.jobs import UNWATCHED, Job
from studio.base.text import tr
from studio.board.puzzle import PackDetails, Puzzle
from studio.files.errors import FormatError, NoBoardsError, located, quoted
from studio.files.limits import MAX_BYTES, check_bytes
from studio.files.registry import FORMATS, GRID, Format
from studio.files.source import Alternative, Source, Start, start_cell
from studio.flood.board import FloodPuzzle
from studio.flood.rules import solves
from studio.mines.board import MinePuzzle, PositionPuzzle
from studio.mines.files.roles import parse_roles

# In a larger pack, each stored solution is checked when its level is shown.
_MOST_CHECKED = 200
_MOST_CELLS_CHECKED = 300_000
_LARGEST_WITH_RIVALS = 2**16


@dataclass(frozen=True)
class Reading:
    """The puzzles of a file, and how it was understood."""

    puzzles: tuple[Puzzle, ...]
    details: PackDetails
    format: Format
    notes: tuple[str, ...] = ()
    # The other ways in which the file can be read.
    alternatives: tuple[Alternative, ...] = ()
    # True if nothing speaks for the reading that was taken.
    must_ask: bool = False
    # True for a position whose file does not say how many mines it has.
    total_guessed: bool = False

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


def read_file(path: str | os.PathLike[str], **choices: Any) -> Reading:
    """Takes the choices of `read_bytes`."""
    return read_bytes(file_bytes(path), name=os.fspath(path), **choices)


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


def read_bytes(
    data: bytes,
    *,
    name: str = "",
    format: str | None = None,
    game: str | None = None,
    start: Start | None = None,
    mines: int | None = None,
    signs: str | None = None,
    job: Job = UNWATCHED,
) -> Reading:
    """`format`, `game`, `start` and `signs` override detection; `mines` is a position's total."""
    source = Source(data, name, format, game, start, mines, job)
    source.signs = None if signs is None else parse_roles(signs)
    try:
        check_bytes(len(data))
        if format is None:
            taken, puzzles = _read_detected(source)
        else:
            taken = FORMATS.get(format) or Format(format, "")
            puzzles = _read(source, taken)
        puzzles = _as_chosen(source, puzzles)
    except FormatError as error:
        error.name = name
        raise
    except InputError as error:
        raise FormatError(str(error), name=name) from None
    found = source.found
    return Reading(
        tuple(puzzles),
        found.details,
        taken,
        (*source.text_notes, *found.notes),
        tuple(found.alternatives),
        found.must_ask,
        found.total_guessed,
    )


def _read(source: Source, entry: Format) -> Sequence[Puzzle]:
    if entry.read is None:
        raise FormatError(tr("no format is called {name}").format(name=quoted(entry.name)))
    source.rewind()
    puzzles = entry.read(source)
    if not puzzles:
        raise NoBoardsError
    return puzzles


def _read_detected(source: Source) -> tuple[Format, Sequence[Puzzle]]:
    from studio.files.detection import candidates_for

    formats, blamed = candidates_for(source)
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
        if len(source.data) <= _LARGEST_WITH_RIVALS:
            for rival in formats[index + 1 :]:
                if _reads_otherwise(source, rival, puzzles):
                    source.offer(tr(entry.label), tr(rival.label), {"format": rival.name})
        return FORMATS["typed"] if entry is GRID and source.found.is_typed else entry, puzzles
    raise errors[blamed.name]


def _reads_otherwise(source: Source, entry: Format, puzzles: Sequence[Puzzle]) -> bool:
    try:
        others = _read(source.for_trial(), entry)
    except InputError:
        return False
    return [other.board.shape for other in others] != [puzzle.board.shape for puzzle in puzzles]


def _as_chosen(source: Source, puzzles: Sequence[Puzzle]) -> list[Puzzle]:
    """Applies the user's choices, and drops stored solutions that are none."""
    if source.game is not None:
        wanted = [puzzle for puzzle in puzzles if puzzle.game == source.game]
        if not wanted:
            raise wrong_game(source.game)
        if len(wanted) < len(puzzles):
            source.note(tr("The puzzles of the other game were left out."))
        puzzles = wanted
    check = len(puzzles) <= _MOST_CHECKED
    check = check and sum(puzzle.board.cells.size for puzzle in puzzles) <= _MOST_CELLS_CHECKED
    chosen = []
    for number, puzzle in enumerate(puzzles, 1):
        source.job.check()
        if source.start is not None:
            with located(tr("puzzle {number}").format(number=number)):
                puzzle = _with_start(puzzle, source.start)
        match puzzle:
            case FloodPuzzle(solution=solution):
                if check and solution is not None and not solves(puzzle.board, solution):
                    puzzle = replace(puzzle, solution=None)
                    source.note(
                        tr(
                            "The solution stored with puzzle {number} does not flood its board, "
                            "and was dropped."
                        ).format(number=number)
                    )
            case PositionPuzzle():
                if source.mines is not None:
                    puzzle = replace(puzzle, board=puzzle.board.with_total(source.mines))
            case MinePuzzle():
                pass
        chosen.append(puzzle)
    return chosen


def wrong_game(wanted: str, name: str = "") -> FormatError:
    if wanted == FloodPuzzle.game:
        return FormatError(tr("the file holds Minesweeper, not Flood-it"), name=name)
    return FormatError(tr("the file holds Flood-it, not Minesweeper"), name=name)


def _with_start(puzzle: Puzzle, start: Start) -> Puzzle:
    cell = start_cell(start, puzzle.board.shape)
    match puzzle:
        case FloodPuzzle():
            # This drops the moves if they were made from another start.
            return puzzle.with_board(replace(puzzle.board, start=cell))
        case MinePuzzle():
            return replace(puzzle, board=replace(puzzle.board, start=cell))
        case PositionPuzzle():
            return puzzle
