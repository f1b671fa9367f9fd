"""A game as its player's input. Feeding it to the mouse rules plays the game again."""

from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from enum import StrEnum
from typing import NamedTuple

from studio.board.grid import Cell

STUDIO = "Puzzle Studio"


class Input(StrEnum):
    """The values are stored in users' files: add to them, and change none."""

    MOVE = "mv"
    LEFT_DOWN = "lc"
    LEFT_UP = "lr"
    RIGHT_DOWN = "rc"
    RIGHT_UP = "rr"
    MIDDLE_DOWN = "mc"
    MIDDLE_UP = "mr"
    SHIFT_LEFT_DOWN = "sc"
    TOGGLE_QUESTION_MARKS = "mt"
    TOGGLE_LEFT_CHORD = "lt"
    # Whole actions, which need no buttons: the keyboard's, and flags placed before a replay.
    OPEN = "open"
    FLAG = "flag"
    CHORD = "chord"
    # Lets go of every button without acting: after a pause, an undo or a lost pointer.
    CANCEL = "cancel"


class Standing(StrEnum):
    """How far a game is known to be fair. The values are stored in users' files."""

    # Unaided, on a board dealt for this game: at random, to open at the first click, or to need
    # no guess. Rankings keep the three apart.
    FAIR = "fair"
    FAIR_OPENING = "fair-opening"
    FAIR_NO_GUESS = "fair-no-guess"
    # Hidden mines moved during the game, and the board is where they ended.
    NO_LUCK = "no-luck"
    KNOWN_BOARD = "known-board"
    AIDED = "aided"
    UNKNOWN = "unknown"

    @property
    def fair(self) -> bool:
        return self in (Standing.FAIR, Standing.FAIR_OPENING, Standing.FAIR_NO_GUESS)

    @classmethod
    def stored_as(cls, value: object) -> "Standing":
        """Nothing, or a word of a later release, proves nothing."""
        return next((standing for standing in cls if standing == value), cls.UNKNOWN)


class Event(NamedTuple):
    # Milliseconds on the recorder's clock, which may start before the game's does.
    ms: int
    input: Input
    # None when the pointer is off the board.
    cell: Cell | None


def iso_date(text: object) -> datetime | None:
    """Reads a date in ISO 8601, which is in UTC unless it names a zone. None if it is no date."""
    with suppress(ValueError, OverflowError):
        date = datetime.fromisoformat(str(text))
        return date.replace(tzinfo=date.tzinfo or UTC).astimezone(UTC)
    return None


class Credit(NamedTuple):
    """Who recorded a game, with which program, and when its first cell opened, as far as known."""

    program: str = ""
    player: str = ""
    date: datetime | None = None

    @property
    def converted(self) -> bool:
        """Whether a replay that the studio writes of this game is no original."""
        return self.program != STUDIO


@dataclass(frozen=True)
class Recording:
    events: tuple[Event, ...]
    # The settings at the first event.
    question_marks: bool = False
    left_chord: bool = False
    # Remarks on the game, which plays the same with any.
    standing: Standing = field(default=Standing.UNKNOWN, compare=False)
    credit: Credit = field(default=Credit(), compare=False)
