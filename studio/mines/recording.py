"""A game as its player's input, and the classic mouse rules that make whole clicks of it."""

from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from enum import Enum, StrEnum, auto
from typing import TYPE_CHECKING, NamedTuple

from studio.board.grid import Cell

if TYPE_CHECKING:
    from studio.mines.rules import GameState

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
        """Reads a stored standing. A missing one, or a word of a later release, is UNKNOWN."""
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


class Action(Enum):
    """What a whole click does to a cell."""

    OPEN = auto()
    FLAG = auto()
    CHORD = auto()


class Click(NamedTuple):
    action: Action
    cell: Cell
    # A chord that began with a right press which changed nothing: the two count as one click.
    absorbs_right: bool = False


# The input that makes each action with no buttons.
WHOLE_INPUTS = {Action.OPEN: Input.OPEN, Action.FLAG: Input.FLAG, Action.CHORD: Input.CHORD}
_RELEASES = {
    Input.LEFT_DOWN: Input.LEFT_UP,
    Input.SHIFT_LEFT_DOWN: Input.LEFT_UP,
    Input.RIGHT_DOWN: Input.RIGHT_UP,
    Input.MIDDLE_DOWN: Input.MIDDLE_UP,
}
_WHOLE = {kind: action for action, kind in WHOLE_INPUTS.items()}


@dataclass
class Mouse:
    """The buttons that are held, and what letting go of them would do."""

    question_marks: bool = False
    left_chord: bool = False
    cell: Cell | None = None
    # Each is named by the input that lets go of it.
    _buttons: frozenset[Input] = frozenset()
    # What releasing a button would do now; None once a chord has used up the held buttons.
    _armed: Action | None = None
    _idle_right: bool = False

    @property
    def held(self) -> bool:
        return bool(self._buttons)

    def pressed(self, state: "GameState") -> list[Cell]:
        """The cells that look pressed."""
        if self.cell is None or self._armed is None:
            return []
        cells = [self.cell]
        if self._release_action(self.cell, state) is Action.CHORD:
            cells += state.board.geometry.touching.of(self.cell)
        return [cell for cell in cells if state.can_open(cell)]

    def feed(self, event: Event, state: "GameState") -> Click | None:
        kind = event.input
        cell = event.cell if event.cell is not None and state.board.contains(event.cell) else None
        if kind in _WHOLE:
            return None if cell is None else Click(_WHOLE[kind], cell)
        if kind is Input.TOGGLE_QUESTION_MARKS:
            self.question_marks = not self.question_marks
        elif kind is Input.TOGGLE_LEFT_CHORD:
            self.left_chord = not self.left_chord
        else:
            self.cell = cell
            return self._move_button(kind, state)
        return None

    def _move_button(self, kind: Input, state: "GameState") -> Click | None:
        if kind in _RELEASES:
            self._buttons |= {_RELEASES[kind]}
            if len(self._buttons) > 1 or kind in (Input.MIDDLE_DOWN, Input.SHIFT_LEFT_DOWN):
                self._armed = Action.CHORD
            elif kind is Input.LEFT_DOWN:
                self._armed = Action.OPEN
            elif self.cell is not None:
                self._idle_right = bool(state.opened[self.cell])
                return Click(Action.FLAG, self.cell)
        elif kind in self._buttons:
            self._buttons -= {kind}
            return self._release(state)
        elif kind is Input.CANCEL:
            self._buttons, self._armed, self._idle_right = frozenset(), None, False
        return None

    def _release_action(self, cell: Cell, state: "GameState") -> Action | None:
        if self._armed is Action.OPEN and self.left_chord and state.opened[cell]:
            return Action.CHORD
        return self._armed

    def _release(self, state: "GameState") -> Click | None:
        click = None
        if self.cell is not None and (action := self._release_action(self.cell, state)):
            click = Click(action, self.cell, self._idle_right)
        self._armed, self._idle_right = None, False
        return click
