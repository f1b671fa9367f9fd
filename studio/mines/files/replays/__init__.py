"""What the replays of other programs share: a tape to read into, and gestures to write from.

Programs differ on all but the plainest use of the buttons, and know no keyboard. So each click is
written anew: one button for an opening or a flag, and both for a chord.
"""

import re
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from itertools import chain

from studio.base.errors import UnmetError
from studio.base.text import tr, tr_later
from studio.board.grid import Cell, Shape
from studio.files.errors import FormatError, printable
from studio.files.limits import LONGEST_GAME
from studio.files.source import Source, decode
from studio.mines.board import OPEN, MineBoard, MinePuzzle
from studio.mines.playthrough import Playthrough, Score
from studio.mines.recording import Action, Credit, Event, Input, Recording, Standing
from studio.mines.rules import QUESTION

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


def unknown_event(code: int) -> FormatError:
    return FormatError(tr("the event code {code} is unknown"), code=code)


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
        self,
        credit: Credit,
        question_marks: bool = False,
        left_chord: bool = False,
        standing: Standing = Standing.UNKNOWN,
    ) -> list[MinePuzzle]:
        events = (*self.events, self._idle) if self._idle else tuple(self.events)
        recording = Recording(events, question_marks, left_chord, standing, credit)
        return [MinePuzzle(self._board, recording=recording if events else None)]


CELL_SIZE = 16

_PRESSES = (Input.LEFT_DOWN, Input.RIGHT_DOWN, Input.MIDDLE_DOWN, Input.SHIFT_LEFT_DOWN)
_RELEASES = (Input.LEFT_UP, Input.RIGHT_UP, Input.MIDDLE_UP)
# What goes down for each action, and what comes up.
_BUTTONS = {
    Action.OPEN: ([Input.LEFT_DOWN], [Input.LEFT_UP]),
    Action.FLAG: ([Input.RIGHT_DOWN], [Input.RIGHT_UP]),
    Action.CHORD: ([Input.LEFT_DOWN, Input.RIGHT_DOWN], [Input.LEFT_UP, Input.RIGHT_UP]),
}
_CAUTIONS = {
    Standing.AIDED: tr_later("The game was aided, and is marked so."),
    Standing.NO_LUCK: tr_later("Mines moved during this game, so it is not marked as classic."),
    Standing.KNOWN_BOARD: tr_later("The game was played on a known board, and is marked so."),
    Standing.UNKNOWN: tr_later(
        "Nothing shows that the game was fair, so it is marked as one on a known board."
    ),
}


@dataclass(frozen=True)
class Gestures:
    """All that a replay's writer needs besides the board."""

    # On the game's clock: at most 0 until the first cell opens, and the last at the game's time.
    events: list[Event]
    score: Score
    standing: Standing
    credit: Credit
    question_marks: bool
    flagless: bool


def pixel_of(cell: Cell | None, shape: Shape) -> tuple[int, int]:
    """Returns the x and y of a cell's middle, or of the point that stands for off the board."""
    if cell is None:
        return shape[1] * CELL_SIZE, shape[0] * CELL_SIZE
    return cell[1] * CELL_SIZE + CELL_SIZE // 2, cell[0] * CELL_SIZE + CELL_SIZE // 2


def _first_click(puzzle: MinePuzzle) -> Cell | None:
    recording = puzzle.recording or Recording(())
    play = Playthrough(puzzle.board, replace(recording, events=()))
    for event in recording.events:
        if (move := play.feed(event)) and play.started_ms is not None:
            return move.cell
    return None


def start_read_back(puzzle: MinePuzzle) -> Cell | None:
    """Returns the first click, which stands for the start in a replay."""
    return puzzle.board.start and _first_click(puzzle)


def refusal(puzzle: MinePuzzle) -> str | None:
    if puzzle.recording is None:
        return tr("there is no recorded game on this board")
    if (puzzle.board.cells == OPEN).any():
        return tr("a replay cannot hold cells that are open from the start")
    return None if _first_click(puzzle) else tr("no cell is opened in the recorded game")


def caution(puzzle: MinePuzzle) -> str | None:
    text = puzzle.recording and _CAUTIONS.get(puzzle.recording.standing)
    return tr(text) if text else None


def has_question_marks(puzzle: MinePuzzle) -> bool:
    recording = puzzle.recording
    if recording is None:
        return False
    toggled = any(event.input is Input.TOGGLE_QUESTION_MARKS for event in recording.events)
    return (recording.question_marks or toggled) and any(
        move.mark == QUESTION for move in Playthrough(puzzle.board, recording).moves
    )


def gestures_of(puzzle: MinePuzzle, question_marks: bool) -> Gestures:
    """Spells out a game that has no `refusal`. Without `question_marks`, such cells stay blank."""
    recording = puzzle.recording
    assert recording is not None
    play = Playthrough(puzzle.board, replace(recording, events=()))
    events = _on_game_clock(play, _spelled_out(play, recording, question_marks))
    if len(events) >= LONGEST_GAME or events[-1].ms - events[0].ms > LONGEST_MS:
        raise UnmetError(tr("the replay is too long"))
    flagless = all(move.action is not Action.FLAG for move in play.moves)
    marks = question_marks and recording.question_marks
    program, player, date = recording.credit
    credit = Credit(one_line(program), one_line(player), date)
    return Gestures(events, play.score(), recording.standing, credit, marks, flagless)


def _spelled_out(
    play: Playthrough, recording: Recording, question_marks: bool
) -> list[list[Event]]:
    """Feeds the recording to `play`, and returns what is written for each of its events."""
    written: list[list[Event]] = []
    # The last press since the last click, and the last right click.
    pressed: int | None = None
    flagged = 0
    for index, event in enumerate(recording.events):
        before, click = play.state, copy(play.mouse).feed(event, play.state)
        if before.over:
            break
        move, kind = play.feed(event), event.input
        kept = kind is Input.MOVE or (question_marks and kind is Input.TOGGLE_QUESTION_MARKS)
        written.append([event] if kept else [])
        if kind in _PRESSES:
            pressed = index
        # A wasted click before the start confuses ms_toollib about which buttons are down.
        if click is None or (move is None and play.started_ms is None):
            continue
        wipes_mark = click.action is Action.FLAG and before.marks[click.cell] == QUESTION
        if wipes_mark and not question_marks:
            continue
        if click.absorbs_right:
            written[flagged] = []
        elif kind is Input.RIGHT_DOWN:
            flagged = index
        down, up = _BUTTONS[click.action]
        at = pressed if pressed is not None and kind in _RELEASES else index
        ms, _, cell = recording.events[at]
        written[at] += [Event(ms, button, cell or click.cell) for button in down]
        written[index] += [Event(event.ms, button, click.cell) for button in up]
        pressed = None
    return written


def _on_game_clock(play: Playthrough, written: list[list[Event]]) -> list[Event]:
    """Moves the events to the game's clock, which never runs backward, unlike a recorder's."""
    assert play.started_ms is not None
    first = next(move.event for move in play.moves if move.action is not Action.FLAG)
    end = play.score().time_ms
    events: list[Event] = []
    for index, group in enumerate(written):
        for ms, kind, cell in group:
            if events or kind is not Input.MOVE:
                ms = min(ms - play.started_ms, end if index > first else 0)
                events.append(Event(max(ms, events[-1].ms) if events else ms, kind, cell))
    if events[-1].ms < end:
        events.append(Event(end, Input.MOVE, events[-1].cell))
    return events
