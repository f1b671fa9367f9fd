"""Minesweeper Arbiter's .avf. Its parts are found by searching, as filler lies between them."""

import re

from studio.files.errors import at_byte, located
from studio.files.source import Source
from studio.mines.board import MinePuzzle
from studio.mines.files.binary import Bytes
from studio.mines.files.replays.tape import Tape, arbiter_date, name_of
from studio.mines.recording import Credit, Input

_LEVELS = {3: (8, 8, 10), 4: (16, 16, 40), 5: (16, 30, 99)}
_CUSTOM = 6
_TEXT = re.compile(rb"\[[0-3]\|[^\]]{0,400}\]")
_FIRST_EVENT = re.compile(rb".[\x00\x01]\x01", re.DOTALL)
# The file ends with lines of text, of which the last names the program.
_PLAYER = re.compile(rb"\r([^\r]*)\r[^\r]+\s*\Z")
_MARKS_ON = 17
_INPUTS = {
    1: Input.MOVE,
    3: Input.LEFT_DOWN,
    5: Input.LEFT_UP,
    21: Input.LEFT_UP,
    9: Input.RIGHT_DOWN,
    17: Input.RIGHT_UP,
    145: Input.RIGHT_UP,
    33: Input.MIDDLE_DOWN,
    65: Input.MIDDLE_UP,
    193: Input.MIDDLE_UP,
    11: Input.SHIFT_LEFT_DOWN,
}


def is_avf(data: bytes) -> bool:
    return len(data) > 6 and data[5] in (*_LEVELS, _CUSTOM) and bool(_TEXT.search(data, 0, 2**18))


def read(source: Source) -> list[MinePuzzle]:
    file = Bytes(source.data, 5)
    level = file.number()
    if level == _CUSTOM:
        cols, rows, total = file.number() + 1, file.number() + 1, file.number(2)
    elif level in _LEVELS:
        rows, cols, total = _LEVELS[level]
    else:
        raise file.unknown_version()
    places = (file.take(2) for _ in range(total))
    tape = Tape(source, file.board((rows, cols), ((row - 1, col - 1) for row, col in places)))
    text = _TEXT.search(file.data, file.at)
    first = text and _FIRST_EVENT.search(file.data, text.end())
    if not (text and first):
        raise file.cut_off()
    file.at = first.start()
    while True:
        code, x_high, low, x_low, hundredths, y_high, high, y_low = file.take(8)
        # Arbiter's clock starts at 1, and a 0 ends the list.
        seconds = (high << 8 | low) - 1
        if seconds < 0:
            player = _PLAYER.search(file.data, max(file.at, len(file.data) - 1000))
            date = arbiter_date(text[0].decode("latin-1"))
            credit = Credit("Arbiter", name_of(player[1]) if player else "", date)
            return tape.puzzles(credit, file.data[text.start() - 2] == _MARKS_ON)
        if code not in _INPUTS:
            raise file.unknown_event(code)
        with located(at_byte(file.at - 8)):
            ms = 1000 * seconds + 10 * hundredths
            tape.add(ms, _INPUTS[code], x_high << 8 | x_low, y_high << 8 | y_low)
