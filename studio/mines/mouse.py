"""The classic mouse rules: presses and releases in, whole clicks out."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from studio.board.grid import Cell
from studio.mines.recording import Event, Input
from studio.mines.rules import GameState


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
_WHOLE = {kind: action for action, kind in WHOLE_INPUTS.items()}


@dataclass
class Mouse:
    """The buttons that are held, and what letting go of them would do."""

    question_marks: bool = False
    left_chord: bool = False
    cell: Cell | None = None
    _left: bool = False
    _right: bool = False
    _middle: bool = False
    # What releasing a button would do now; None once a chord has used up the held buttons.
    _armed: Action | None = None
    _idle_right: bool = False

    @property
    def held(self) -> bool:
        return self._left or self._right or self._middle

    def pressed(self, state: GameState) -> list[Cell]:
        """The cells that look pressed."""
        if self.cell is None or self._armed is None:
            return []
        cells = [self.cell]
        if self._release_action(self.cell, state) is Action.CHORD:
            cells += state.board.geometry.touching.of(self.cell)
        return [cell for cell in cells if state.can_open(cell)]

    def feed(self, event: Event, state: GameState) -> Click | None:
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

    def _move_button(self, kind: Input, state: GameState) -> Click | None:
        match kind:
            case Input.LEFT_DOWN | Input.SHIFT_LEFT_DOWN:
                chords = self._right or self._middle or kind is Input.SHIFT_LEFT_DOWN
                self._left, self._armed = True, Action.CHORD if chords else Action.OPEN
            case Input.MIDDLE_DOWN:
                self._middle, self._armed = True, Action.CHORD
            case Input.RIGHT_DOWN:
                self._right = True
                if self._left or self._middle:
                    self._armed = Action.CHORD
                elif self.cell is not None:
                    self._idle_right = bool(state.opened[self.cell])
                    return Click(Action.FLAG, self.cell)
            case Input.LEFT_UP if self._left:
                self._left = False
                return self._release(state)
            case Input.RIGHT_UP if self._right:
                self._right = False
                return self._release(state)
            case Input.MIDDLE_UP if self._middle:
                self._middle = False
                return self._release(state)
            case Input.CANCEL:
                self._left = self._right = self._middle = self._idle_right = False
                self._armed = None
            case _:
                pass
        return None

    def _release_action(self, cell: Cell, state: GameState) -> Action | None:
        if self._armed is Action.OPEN and self.left_chord and state.opened[cell]:
            return Action.CHORD
        return self._armed

    def _release(self, state: GameState) -> Click | None:
        click = None
        if self.cell is not None and (action := self._release_action(self.cell, state)):
            click = Click(action, self.cell, self._idle_right)
        self._armed, self._idle_right = None, False
        return click
