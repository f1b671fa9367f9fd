"""Game IDs, links and save files of Simon Tatham's Flood and Mines. Sizes are width x height."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, ClassVar, NamedTuple
from urllib.parse import unquote

from studio.base.text import tr
from studio.board.grid import Cell, Shape, check_size
from studio.board.kind import games, load
from studio.board.puzzle import Puzzle
from studio.files.errors import FormatError, located, quoted
from studio.files.grid.codes import codes_of
from studio.files.grid.sample import Fit, Sample
from studio.files.source import Source
from studio.files.storage import storage_named

_MOST_RECORDS = 100_000
_SETTING = r"(?:[cmnXY]\d{1,9}|a)"
# The size is followed by a description, or by settings or a seed, which are refused with advice.
# A side alone may as well be the label of a row, or an hour.
_BEGINNING = re.compile(
    rf"(?<![^\s#])\d{{1,9}}[x×]\d{{1,9}}(?:{_SETTING}{{0,8}}(?::|%3[Aa])(?:\w| [\d,]{{4}})"
    r"|(?:[cmn]\d{1,5}){1,2}(?:#|%23|$)|(?:#|%23)\d{9})|^\d{1,3}:\d{4,},",
    re.ASCII,
)
_ID = re.compile(rf"(\d{{1,9}})(?:[x×](\d{{1,9}}))?{_SETTING}{{0,8}}(?:([:#])(.*))?", re.ASCII)
_RECORD = re.compile(r"(\w+) *:(\d{1,9}):(.*)", re.ASCII)

# The line, key and value of a saved game's record.
Record = tuple[int, str, str]


class TathamId(NamedTuple):
    line: int
    shape: Shape
    description: re.Match[str]


class TathamGame:
    """One of his games. `Storage.tatham` names a subclass."""

    # What follows the colon in an ID.
    description: ClassVar[re.Pattern[str]]

    def read(self, source: Source, ids: list[TathamId]) -> Sequence[Puzzle]:
        raise NotImplementedError

    def read_save(self, source: Source, saved: TathamId, steps: list[Record], made: int) -> Puzzle:
        """Reads a saved game, in which the steps after the first `made` were undone."""
        source.note(tr("The board was read, but not the moves made on it."))
        return self.read(source, [saved])[0]

    def describe(self, puzzle: Any) -> str:
        raise NotImplementedError


@cache
def _games() -> dict[str, TathamGame]:
    return {game: load(name)() for game in games() if (name := storage_named(game).tatham)}


def recognize_ids(sample: Sample) -> Fit | None:
    return Fit.SURE if sample.lines_with(_BEGINNING) else None


def recognize_save(sample: Sample) -> Fit | None:
    return Fit.SURE if sample.head[0].startswith("SAVEFILE:") else None


def read_ids(source: Source) -> list[Puzzle]:
    """Gives each game all its IDs at once, so that they can share their colors."""
    found = [_parse(line, unquote(code)) for line, code in codes_of(source, _BEGINNING)]
    read = {
        game: iter(game.read(source, [each for owner, each in found if owner is game]))
        for game in _games().values()
    }
    return [next(read[game]) for game, _ in found]


def _parse(line: int, code: str) -> tuple[TathamGame, TathamId]:
    with located(line):
        if not (parts := _ID.fullmatch(code)):
            raise FormatError(tr("{text} is not a game code"), text=quoted(code))
        width, height, mark, text = parts.groups()
        if mark != ":":
            cause = tr(
                "this Tatham ID gives only a seed or settings, and no cells; copy the game ID, "
                "which has a colon, from Game > Specific"
            )
            raise FormatError(cause)
        shape = int(height or width), int(width)
        check_size(*shape)
        for game in _games().values():
            if description := game.description.fullmatch(text):
                return game, TathamId(line, shape, description)
        raise not_an_id()


def not_an_id() -> FormatError:
    return FormatError(tr("the ID is cut off, or is not one of Tatham's Flood or Mines"))


def game_id(puzzle: Puzzle) -> str:
    return f"{puzzle.board.cols}x{puzzle.board.rows}:{_games()[puzzle.game].describe(puzzle)}"


def write_id(puzzle: Puzzle) -> Iterator[str]:
    yield game_id(puzzle) + "\n"


def start(puzzle: Puzzle) -> Cell | None:
    return (0, 0) if puzzle.game == "flood" else puzzle.board.start


def refusal(puzzle: Puzzle) -> str | None:
    cause = tr("Tatham's game takes no board of fewer than {least} cells")
    return cause.format(least=2) if puzzle.game == "flood" and puzzle.board.cells.size < 2 else None


def caution(puzzle: Puzzle) -> str | None:
    """Warns only, since the studio reads such an ID back and scripts may rely on that."""
    text = tr("Tatham's Mines takes no board of fewer than 10 cells, or 9 in older versions.")
    return text if puzzle.game == "mines" and puzzle.board.cells.size < 10 else None


def read_save(source: Source) -> list[Puzzle]:
    fields: dict[str, tuple[int, str]] = {}
    steps: list[Record] = []
    last = 1
    for last, text, _ in source.lines():
        record = _RECORD.fullmatch(text.strip())
        if not record or len(record[3]) != int(record[2]):
            raise FormatError(tr("the record is damaged or cut off"), last)
        key, _, value = record.groups()
        if key in ("MOVE", "SOLVE", "RESTART"):
            steps.append((last, key, value))
        else:
            fields[key] = last, value
        if len(steps) + len(fields) > _MOST_RECORDS:
            raise FormatError(tr("the replay is too long"), last)
    for key in ("GAME", "CPARAMS", "DESC", "NSTATES", "STATEPOS"):
        if key not in fields:
            raise FormatError(tr("the record {key} is missing"), last, key=key)
    line, game = fields["GAME"]
    if game not in ("Flood", "Mines"):
        cause = tr("this is a game of {game}, not of Flood or Mines")
        raise FormatError(cause, line, game=quoted(game))
    line, description = fields["DESC"]
    owner, saved = _parse(line, f"{fields['CPARAMS'][1]}:{description}")
    states = [str(number + 1) for number in range(len(steps) + 1)]
    if fields["NSTATES"][1] != states[-1] or fields["STATEPOS"][1] not in states:
        raise FormatError(tr("the list of moves is damaged or cut off"), last)
    return [owner.read_save(source, saved, steps, states.index(fields["STATEPOS"][1]))]
