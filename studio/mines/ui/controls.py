"""Turns the mouse and the keyboard into the events of a game."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from studio.base.text import tr_later
from studio.mines.recording import Input
from studio.mines.ui.models.game import GameSession
from studio.ui.board_view import Pointer
from studio.ui.models.document import Document
from studio.ui.page import Page, Shell

KEYS = (
    (tr_later("Left click, Space, Enter"), tr_later("Open a cell")),
    (tr_later("Right click, F"), tr_later("Place or remove a flag")),
    (
        tr_later("Both buttons, middle click, Shift+click, Space"),
        tr_later("Open around a number that has all its flags"),
    ),
    (tr_later("Ctrl+click, F"), tr_later("Flag around a number that needs all its covered cells")),
    (tr_later("Arrow keys, Home, End"), tr_later("Move the keyboard cursor")),
)

_Button, _Modifier = Qt.MouseButton, Qt.KeyboardModifier
_BUTTONS = {
    _Button.LeftButton: (Input.LEFT_DOWN, Input.LEFT_UP),
    _Button.RightButton: (Input.RIGHT_DOWN, Input.RIGHT_UP),
    _Button.MiddleButton: (Input.MIDDLE_DOWN, Input.MIDDLE_UP),
}
OPEN_KEYS = Qt.Key.Key_Space, Qt.Key.Key_Return, Qt.Key.Key_Enter


class GameControls(Page):
    manual = "minesweeper"
    uses_middle_button = True

    def __init__(self, shell: Shell, document: Document) -> None:
        super().__init__(shell, document)
        self.session = document.session(GameSession)

    def board_pressed(self, pointer: Pointer) -> None:
        session, cell = self.session, pointer.cell
        left = pointer.button == _Button.LeftButton
        if session.paused:
            session.resume()
        elif left and pointer.modifiers & _Modifier.ShiftModifier:
            session.feed(Input.SHIFT_LEFT_DOWN, cell)
        elif left and pointer.modifiers & _Modifier.ControlModifier:
            if cell is not None:
                session.flag_around(cell)
        elif pointer.button in _BUTTONS:
            session.feed(_BUTTONS[pointer.button][0], cell)

    def board_moved(self, pointer: Pointer) -> None:
        self.session.feed(Input.MOVE, pointer.cell)

    def board_released(self, pointer: Pointer) -> None:
        if pointer.button in _BUTTONS:
            self.session.feed(_BUTTONS[pointer.button][1], pointer.cell)

    def board_left(self) -> None:
        self.session.feed(Input.MOVE, None)

    def board_interrupted(self) -> None:
        self.session.feed(Input.CANCEL, None)

    def take_key(self, event: QKeyEvent) -> bool:
        opens, session = event.key() in OPEN_KEYS, self.session
        if not (opens or event.key() == Qt.Key.Key_F) or not self.view.hasFocus():
            return False
        cell = self.view.cursor_cell
        is_open = session.play.state.opened[cell]
        self.view.show_cursor()
        if event.isAutoRepeat():
            return True
        if session.paused:
            session.resume()
        elif opens:
            session.feed(Input.CHORD if is_open else Input.OPEN, cell)
        elif is_open:
            session.flag_around(cell)
        else:
            session.feed(Input.FLAG, cell)
        return True
