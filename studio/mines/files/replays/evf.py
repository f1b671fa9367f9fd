"""Metasweeper's .evf. Versions 3 and 4 are read, and 4 is written."""

import struct
from collections.abc import Iterable, Iterator
from datetime import timedelta

from studio.base.text import tr
from studio.board.grid import check_size
from studio.files.errors import at_byte, located
from studio.files.source import Source
from studio.mines.board import MineBoard, MinePuzzle
from studio.mines.files.binary import Bytes, bitmap_length, pack_mines, unpack_mines
from studio.mines.files.grids import check_total
from studio.mines.files.replays import gestures
from studio.mines.files.replays.gestures import CELL_SIZE, gestures_of, pixel_of
from studio.mines.files.replays.tape import (
    BUTTONS,
    EPOCH,
    MODES,
    MOUSE_INPUTS,
    NO_RULES,
    Tape,
    date_after,
    name_of,
    standing_in_mode,
)
from studio.mines.metrics import three_bv
from studio.mines.recording import STUDIO, Credit, Input, Standing
from studio.mines.rules import Outcome

# Code, milliseconds, x and y.
_Record = tuple[int, int, int, int]

# The bits of the summary, and one of the settings.
_WON, _FAIR, _NO_FLAGS, _CONVERTED = 0x80, 0x20, 0x10, 0x08
_MARKS_ON = 0x80
_INPUTS = MOUSE_INPUTS | {8: Input.FLAG}
_CODES = {kind: code for code, kind in _INPUTS.items()}
_OTHER_BUTTON = 9
_TOGGLES = dict(enumerate(BUTTONS, 10))
_NUMBER_METRIC, _TEXT_METRIC = 200, 201
# The events that the mouse did not make, and the bytes that follow their time: the game's end, a
# cell's new look, and a metric, whose text comes on top.
_SKIPPED = {
    **dict.fromkeys((81, 82, 83, 99), 0),
    **dict.fromkeys(range(100, 122), 2),
    _NUMBER_METRIC: 10,
    _TEXT_METRIC: 2,
}
_PAUSE = 255


def is_evf(data: bytes) -> bool:
    if len(data) < 15 or data[0] not in (3, 4):
        return False
    rows, cols, total = data[3], data[4], int.from_bytes(data[5:7])
    mode = int.from_bytes(data[8:10])
    return total < rows * cols and data[7] > 0 and (mode < 256 or mode == NO_RULES)


def read(source: Source) -> list[MinePuzzle]:
    file = Bytes(source.data)
    version = file.number()
    if version not in (3, 4):
        raise file.unknown_version()
    summary, settings, rows, cols = file.take(4)
    total, cell_size, mode = file.number(2), file.number(), file.number(2)
    with located(at_byte(3)):
        check_size(rows, cols)
    credit, writer = _read_description(file, version, summary)
    with located(at_byte(file.at)):
        shape = rows, cols
        board = MineBoard.from_mines(unpack_mines(file.take(bitmap_length(shape)), shape))
        check_total(board, total)
        tape = Tape(source, board, cell_size)
    held: set[Input] = set()
    for code, ms, x, y in _records_3(file) if version == 3 else _records_4(source, file):
        with located(at_byte(file.at - 1)):
            tape.add(ms, _input(file, code, held), x, y)
    standing = standing_in_mode(source, mode)
    # Only a win may have the bit. The studio marks its other unfair games by their mode.
    vouched = summary & _FAIR or (writer == STUDIO.encode() and not summary & _WON)
    if standing.fair and not vouched:
        standing = Standing.UNKNOWN
    return tape.puzzles(credit, bool(settings & _MARKS_ON), standing=standing)


def _read_description(file: Bytes, version: int, summary: int) -> tuple[Credit, bytes]:
    """Returns the credit, and the name of the program that wrote this very file.

    The game is played again, so its 3BV and its time are not needed.
    """
    if version == 3:
        file.take(5)
        program, player, _, _, digits, *_ = file.strings(8)
        start, writer = int(digits) if digits.isdigit() and len(digits) < 20 else 0, program
    else:
        file.take(8)
        start, _end = file.number(8), file.number(8)
        program = writer = file.strings(1)[0]
        if summary & _CONVERTED:
            writer, _encoding = file.strings(2)
        player, _contest, _nickname = file.strings(3)
        file.take(file.number(2))
    return Credit(name_of(program, True), name_of(player, True), date_after(start)), writer


def _records_3(file: Bytes) -> Iterator[_Record]:
    while (code := file.number()) not in (0, 255):
        yield code, file.number(3), file.number(2), file.number(2)


def _records_4(source: Source, file: Bytes) -> Iterator[_Record]:
    file.strings(file.number(2))
    ms = x = y = 0
    while code := file.number():
        source.job.check()
        ms += file.number(2 if code == _PAUSE else 1)
        if code in _SKIPPED:
            file.take(_SKIPPED[code])
            file.strings(code == _TEXT_METRIC)
        elif code != _PAUSE:
            x += file.number(2, signed=True)
            y += file.number(2, signed=True)
            yield code, ms, x, y


def _input(file: Bytes, code: int, held: set[Input]) -> Input:
    """Decodes an event, whose meaning may depend on the buttons that are `held`."""
    if code == _OTHER_BUTTON:
        kind = Input.RIGHT_DOWN if Input.LEFT_DOWN in held else Input.LEFT_DOWN
    elif code in _TOGGLES:
        down, up = _TOGGLES[code]
        kind = up if down in held else down
    elif code in _INPUTS:
        kind = _INPUTS[code]
    else:
        raise file.unknown_event(code)
    for down, up in BUTTONS:
        if kind is down:
            held.add(down)
        elif kind is up:
            held.discard(down)
    return kind


def caution(puzzle: MinePuzzle) -> str | None:
    marks = tr("Question marks are not kept.") if gestures.has_question_marks(puzzle) else None
    return " ".join(filter(None, (gestures.caution(puzzle), marks))) or None


def write(puzzles: Iterable[MinePuzzle]) -> Iterator[bytes]:
    """Writes version 4, never as official, and without the checksum that only Metasweeper makes."""
    for puzzle in puzzles:
        # ms_toollib ignores the setting for question marks, and would lose track of the flags.
        board, game = puzzle.board, gestures_of(puzzle, question_marks=False)
        won, time_ms = game.score.outcome is Outcome.WON, game.score.time_ms
        summary = _WON * won | _FAIR * (won and game.standing.fair) | _NO_FLAGS * game.flagless
        summary |= _CONVERTED * game.credit.converted
        yield struct.pack(">5BHB", 4, summary, 0, *board.shape, board.total, CELL_SIZE)
        yield struct.pack(">HHI", MODES[game.standing], three_bv(board), time_ms)
        yield _description(game.credit, time_ms)
        # No metrics follow the mines.
        yield pack_mines(board.mines) + bytes(2)
        last_ms, last_x, last_y = game.events[0].ms, 0, 0
        for ms, kind, cell in game.events:
            wait, (x, y) = ms - last_ms, pixel_of(cell, board.shape)
            while wait > 0xFF:
                pause = min(wait, 0xFFFF)
                yield struct.pack(">BH", _PAUSE, pause)
                wait -= pause
            yield struct.pack(">BBhh", _CODES[kind], wait, x - last_x, y - last_y)
            last_ms, last_x, last_y = ms, x, y
        yield bytes(3)


def _description(credit: Credit, time_ms: int) -> bytes:
    start = max(((credit.date or EPOCH) - EPOCH) // timedelta(microseconds=1), 0)
    converter = (STUDIO, "utf-8") if credit.converted else ()
    # The country is unknown. There is no contest and no nickname, and the device's id is empty.
    names = credit.program, *converter, credit.player, "", ""
    texts = b"".join(name.encode() + b"\0" for name in names)
    return struct.pack(">2sQQ", b"XX", start, start + 1000 * time_ms) + texts + bytes(2)
