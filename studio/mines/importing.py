"""Adds other programs' replays to the player's history."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from studio.base.errors import StudioError
from studio.base.jobs import UNWATCHED, Job, Steps
from studio.base.records import is_time
from studio.base.text import tr
from studio.files.errors import FormatError
from studio.files.reading import file_bytes, read_bytes
from studio.mines.board import MinePuzzle
from studio.mines.game_log import Aid, Game, GameLog
from studio.mines.playthrough import Playthrough
from studio.mines.presets import Category, Deal
from studio.mines.recording import Standing

_SUFFIXES = ".avf", ".evf", ".mvf", ".rawvf", ".rmv"
_TERMS = {
    Standing.FAIR: (Deal.SAFE, Aid.NONE),
    Standing.FAIR_OPENING: (Deal.OPENING, Aid.NONE),
    Standing.FAIR_NO_GUESS: (Deal.NO_GUESS, Aid.NONE),
    Standing.NO_LUCK: (Deal.NO_LUCK, Aid.UNVOUCHED),
}


@dataclass
class Imported:
    added: int = 0
    # The files whose games the history had already, and a message for each that was skipped.
    known: list[Path] = field(default_factory=list)
    problems: dict[Path, str] = field(default_factory=dict)
    # Where the last game went. None is with the painted and loaded boards.
    category: Category | None = None


def import_replays(log: GameLog, paths: Sequence[Path], job: Job = UNWATCHED) -> Imported:
    """Adds files, and the replays in folders at any depth. A stopped job keeps what it added."""
    files, result = [file for path in paths for file in _files(path, job)], Imported()
    for done, path in enumerate(files):
        if job.stopped:
            break
        job.report(Steps(done, len(files)))
        try:
            _add(log, path, result)
        except (StudioError, OSError) as error:
            result.problems[path] = str(error)
    return result


def _files(path: Path, job: Job) -> Iterator[Path]:
    if not path.is_dir():
        yield path
    for file in path.rglob("*"):
        job.check()
        if file.suffix.lower() in _SUFFIXES and file.is_file():
            yield file


def _add(log: GameLog, path: Path, result: Imported) -> None:
    reading, added = read_bytes(file_bytes(path), name=str(path)), []
    for puzzle in reading.puzzles:
        if not isinstance(puzzle, MinePuzzle) or (recording := puzzle.recording) is None:
            continue
        play = Playthrough(puzzle.board, recording)
        if play.started_ms is None:
            continue
        # Arbiter's files have no word for a game's standing, and are the ones that rankings take.
        standing = Standing.FAIR if reading.format.name == "avf" else recording.standing
        deal, aids = _TERMS.get(standing, (Deal.SAFE, Aid.UNVOUCHED))
        board, date = puzzle.board, recording.credit.date
        painted = board.clues.any() or not board.solid.all()
        began = date.timestamp() if date and is_time(date.timestamp()) else path.stat().st_mtime
        game = Game(play, None if painted else deal, aids)
        added.append(log.add_imported(game, recording, began))
        result.category = None if painted else Category(game.preset, deal)
    if not added:
        raise FormatError(tr("it holds no recorded game of Minesweeper"), name=str(path))
    result.added += sum(added)
    result.known += [] if any(added) else [path]
