"""Viennasweeper's .rmv, versions 1 and 2: a table of sizes, and then the sections."""

from collections.abc import Iterator

from studio.base.text import tr
from studio.files.errors import FormatError, at_byte, located
from studio.files.source import Source
from studio.mines.board import MineBoard, MinePuzzle
from studio.mines.files.binary import Bytes
from studio.mines.files.replays.tape import (
    MOUSE_INPUTS,
    Tape,
    date_after,
    name_of,
    standing_in_mode,
)
from studio.mines.recording import Credit, Input

_MARK = b"*rmv"
# A new date, and a cell's new look, with the bytes that each takes.
_SKIPPED = {0: 4, **dict.fromkeys((*range(9, 15), *range(18, 28)), 2)}
_ENDS = (15, 16, 17)
_SHORT_MOVE = 28
# Version 1 measures from the corner of the window.
_ORIGINS = {1: (12, 56), 2: (0, 0)}


def is_rmv(data: bytes) -> bool:
    return data.startswith(_MARK)


def read(source: Source) -> list[MinePuzzle]:
    file = Bytes(source.data)
    mark, version = file.take(4), file.number(2)
    if mark != _MARK or version not in _ORIGINS:
        raise file.unknown_version()
    file.at, texts, header = (10, 3, 28) if version == 1 else (12, 2, 30)
    *text_sizes, _, flags_size, settings_size = (file.number(2) for _ in range(texts + 3))
    file.at = header
    *_, program, about_player = (file.take(size) for size in text_sizes)
    date, board = date_after(10**6 * file.number(4)), file.mine_list()
    try:
        tape, settings = _read_game(source, file, board, version, flags_size, settings_size)
    except FormatError as error:
        source.note(
            tr("The board was read, but not the moves made on it ({cause}).").format(cause=error)
        )
        return [MinePuzzle(board)]
    # After the count of its fields, the first is the name with its length.
    player = about_player[3:][: sum(about_player[2:3])]
    utf_8 = version > 1 or settings[4:5] == b"\1"
    name = "Viennasweeper" if program.startswith(b"Vienna") else name_of(program)
    credit = Credit(name, name_of(player, utf_8), date)
    return tape.puzzles(credit, bool(settings[0]), standing=standing_in_mode(source, settings[2]))


def _read_game(
    source: Source, file: Bytes, board: MineBoard, version: int, flags_size: int, settings_size: int
) -> tuple[Tape, bytes]:
    flags = [file.take(2) for _ in range(file.number(2) if flags_size else 0)]
    settings = file.take(settings_size)
    if settings_size < (3 if version == 1 else 7):
        raise file.error(tr("the game's settings are missing"))
    size = 16 if version == 1 else settings[6]
    with located(at_byte(file.at - 1)):
        tape = Tape(source, board, size)
    # Each extension has a name and a value.
    for _ in range(0 if version == 1 else 2 * file.number(2)):
        file.take(file.number())
    for col, row in flags:
        tape.add(0, Input.FLAG, col * size, row * size)
    left, top = _ORIGINS[version]
    for index, (ms, kind, x, y) in enumerate(_records(source, file)):
        with located(at_byte(file.at - 1)):
            if not index and kind is Input.LEFT_UP:
                # The recording begins with the clock, in the middle of the first click.
                tape.add(ms, Input.LEFT_DOWN, x - left, y - top)
            tape.add(ms, kind, x - left, y - top)
    return tape, settings


def _records(source: Source, file: Bytes) -> Iterator[tuple[int, Input, int, int]]:
    ms = x = y = 0
    while (code := file.number()) not in _ENDS:
        source.job.check()
        if code in _SKIPPED:
            file.take(_SKIPPED[code])
        elif code in MOUSE_INPUTS:
            ms, _buttons = file.number(3), file.number()
            x, y = file.number(2, signed=True), file.number(2, signed=True)
            yield ms, MOUSE_INPUTS[code], x, y
        elif code == _SHORT_MOVE:
            ms += file.number()
            # Each half of the byte is a signed number.
            right, down = ((half ^ 8) - 8 for half in divmod(file.number(), 16))
            x, y = x + right, y + down
            yield ms, Input.MOVE, x, y
        else:
            raise file.unknown_event(code)
