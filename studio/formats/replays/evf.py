"""Metasweeper's .evf, versions 3 and 4."""

from collections.abc import Iterator

from studio.common.grid import check_size
from studio.common.text import tr
from studio.formats.binary import Bytes
from studio.formats.bitmap import bitmap_length, unpack_mines
from studio.formats.errors import at_byte, located
from studio.formats.replays.rawvf import check_total
from studio.formats.replays.tape import Tape
from studio.formats.source import Source
from studio.mines.board import MineBoard, MinePuzzle
from studio.mines.recording import Input

# Code, milliseconds, x and y.
_Record = tuple[int, int, int, int]

_CONVERTED, _MARKS_ON = 0x08, 0x80
_LEFT = (Input.LEFT_DOWN, Input.LEFT_UP)
_RIGHT = (Input.RIGHT_DOWN, Input.RIGHT_UP)
_MIDDLE = (Input.MIDDLE_DOWN, Input.MIDDLE_UP)
_INPUTS = dict(enumerate((Input.MOVE, *_LEFT, *_RIGHT, *_MIDDLE, Input.FLAG), 1))
_OTHER_BUTTON = 9
_TOGGLES = {10: _LEFT, 11: _RIGHT, 12: _MIDDLE}
_GAME_EVENTS = (81, 82, 83, 99)
_PAUSE = 255


def is_evf(data: bytes) -> bool:
    if len(data) < 15 or data[0] not in (3, 4):
        return False
    rows, cols, total = data[3], data[4], int.from_bytes(data[5:7])
    return total < rows * cols and data[7] > 0 and data[8] == 0


def read_evf(source: Source) -> list[MinePuzzle]:
    file = Bytes(source.data)
    version = file.number()
    if version not in (3, 4):
        raise file.error(tr("this version of the format is unknown"))
    summary, settings, rows, cols = file.take(4)
    total, cell_size = file.number(2), file.number()
    with located(at_byte(3)):
        check_size(rows, cols)
    _skip_description(file, version, summary)
    with located(at_byte(file.at)):
        shape = rows, cols
        board = MineBoard.from_mines(unpack_mines(file.take(bitmap_length(shape)), shape))
        check_total(board, total)
        tape = Tape(source, board, cell_size)
    held: set[Input] = set()
    for code, ms, x, y in _records_3(file) if version == 3 else _records_4(source, file):
        with located(at_byte(file.at - 1)):
            tape.add(ms, _input(file, code, held), x, y)
    return tape.puzzles(bool(settings & _MARKS_ON))


def _skip_description(file: Bytes, version: int, summary: int) -> None:
    """Mode, 3BV, times and names: the game is played again, so none is needed."""
    if version == 3:
        file.take(7)
        file.skip_strings(8)
    else:
        file.take(26)
        file.skip_strings(6 if summary & _CONVERTED else 4)
        file.take(file.number(2))


def _records_3(file: Bytes) -> Iterator[_Record]:
    while (code := file.number()) not in (0, 255):
        yield code, file.number(3), file.number(2), file.number(2)


def _records_4(source: Source, file: Bytes) -> Iterator[_Record]:
    file.skip_strings(file.number(2))
    ms = x = y = 0
    while code := file.number():
        source.job.check()
        ms += file.number(2 if code == _PAUSE else 1)
        if code != _PAUSE and code not in _GAME_EVENTS:
            x += file.number(2, signed=True)
            y += file.number(2, signed=True)
            yield code, ms, x, y


def _input(file: Bytes, code: int, held: set[Input]) -> Input:
    """Some codes mean different things according to the buttons that are `held`."""
    if code == _OTHER_BUTTON:
        kind = Input.RIGHT_DOWN if Input.LEFT_DOWN in held else Input.LEFT_DOWN
    elif code in _TOGGLES:
        down, up = _TOGGLES[code]
        kind = up if down in held else down
    elif code in _INPUTS:
        kind = _INPUTS[code]
    else:
        raise file.error(tr("the event code {code} is unknown").format(code=code))
    for down, up in _TOGGLES.values():
        if kind is down:
            held.add(down)
        elif kind is up:
            held.discard(down)
    return kind
