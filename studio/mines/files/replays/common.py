"""What the readers of replays share: buttons, modes, names, dates, and a tape to read into."""

import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from itertools import chain

from studio.base.text import tr
from studio.board.grid import Cell
from studio.files.errors import FormatError, printable
from studio.files.source import Source, decode
from studio.mines.board import MineBoard, MinePuzzle
from studio.mines.recording import Credit, Event, Input, Recording, Standing

LONGEST_MS = 2**31 - 1
BUTTONS = (
    (Input.LEFT_DOWN, Input.LEFT_UP),
    (Input.RIGHT_DOWN, Input.RIGHT_UP),
    (Input.MIDDLE_DOWN, Input.MIDDLE_UP),
)
# As .evf and .rmv number them.
MOUSE_INPUTS = dict(enumerate((Input.MOVE, *chain(*BUTTONS)), 1))
NO_RULES = 0xFFFF
# The numbers by which .evf and .rmv name a game's mode.
MODES = {
    Standing.FAIR: 0,
    Standing.KNOWN_BOARD: 1,
    Standing.AIDED: 2,
    Standing.FAIR_OPENING: 4,
    Standing.FAIR_NO_GUESS: 5,
    Standing.NO_LUCK: 9,
    # No mode says so, and ms_toollib calls any win fair, whatever the file's bit for that.
    Standing.UNKNOWN: 1,
}
_DENSITY = 3
_STANDINGS = {mode: standing for standing, mode in reversed(MODES.items())}
# In these, a chord or a flag sets off further chords.
_RECURSIVE = range(11, 17)
EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_LONGEST_NAME = 255
# Day, month, year and time. After the seconds comes one spare digit, and then the milliseconds.
_ARBITER_DATE = re.compile(r"(\d\d?)\.(\d\d?)\.(\d{4})\.(\d\d?):(\d\d?):(\d\d?):\d(\d{1,3})")


def unknown_version() -> FormatError:
    return FormatError(tr("this version of the format is unknown"))


def input_of(code: int, inputs: Mapping[int, Input]) -> Input:
    if code not in inputs:
        raise FormatError(tr("the event code {code} is unknown"), code=code)
    return inputs[code]


def standing_in_mode(source: Source, mode: int) -> Standing:
    if mode in _RECURSIVE:
        source.note(tr("The game had recursive chords, so it may not play back as it was played."))
    return Standing.FAIR if mode == _DENSITY else _STANDINGS.get(mode, Standing.UNKNOWN)


def one_line(name: str) -> str:
    """Makes a player's or a program's name fit into any replay's header."""
    return printable(name[:_LONGEST_NAME]).strip()


def name_of(data: bytes, utf_8: bool = False) -> str:
    """Decodes a name. Most programs write it in the code page of the player's system."""
    data = data[:_LONGEST_NAME]
    with suppress(FormatError):
        return one_line(data.decode(errors="replace") if utf_8 or data.isascii() else decode(data))
    return ""


def date_of(*parts: int) -> datetime | None:
    """Makes a date from the year down. A player's local time stands for UTC, as in ms_toollib."""
    with suppress(ValueError):
        year, month, day, hour, minute, second, ms = (*parts, 0)[:7]
        return datetime(year, month, day, hour, minute, second, 1000 * ms, UTC)
    return None


def arbiter_date(text: str) -> datetime | None:
    """Finds a date such as 17.4.2018.19:45:57:5503, as .avf and most .rawvf files have it."""
    if not (found := _ARBITER_DATE.search(text)):
        return None
    day, month, year, *time = map(int, found.groups())
    return date_of(year, month, day, *time)


def date_after(microseconds: int) -> datetime | None:
    """Counts from 1970. Zero stands for no date."""
    with suppress(OverflowError):
        return EPOCH + timedelta(microseconds=microseconds) if microseconds else None
    return None


class Tape:
    """Collects a game's events, which a file gives in pixels."""

    def __init__(self, source: Source, board: MineBoard, cell_size: int = 16) -> None:
        if cell_size < 1:
            raise FormatError(tr("the size of a cell must be at least 1 pixel"))
        self._source, self._board, self._cell_size = source, board, cell_size
        self.events: list[Event] = []
        self._idle: Event | None = None

    def add(self, ms: int, kind: Input, x: int, y: int) -> None:
        self._source.job.check()
        place = y // self._cell_size, x // self._cell_size
        cell: Cell | None = place if self._board.contains(place) else None
        if abs(ms) > LONGEST_MS:
            raise FormatError(tr("the replay is too long"))
        # A move within one cell is most of a file, and matters only as the time at which it ends.
        if kind is Input.MOVE and self.events and self.events[-1].cell == cell:
            self._idle = Event(ms, kind, cell)
        else:
            self._source.budget.events(1, len(self.events) + 1)
            self.events.append(Event(ms, kind, cell))
            self._idle = None

    def puzzles(
        self, credit: Credit, marks: bool, standing: Standing, left_chord: bool = False
    ) -> list[MinePuzzle]:
        events = (*self.events, self._idle) if self._idle else tuple(self.events)
        recording = Recording(events, marks, left_chord, standing, credit)
        return [MinePuzzle(self._board, recording=recording if events else None)]
