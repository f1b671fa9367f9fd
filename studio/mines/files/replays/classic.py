"""Reads the replays of Arbiter, Viennasweeper and Minesweeper Clone."""

import re
from collections.abc import Iterable, Iterator
from math import cos, sin, sqrt

from studio.base.text import tr
from studio.files.errors import FormatError
from studio.files.source import Source
from studio.mines.board import MineBoard, MinePuzzle
from studio.mines.files.binary import Bytes
from studio.mines.files.replays import common
from studio.mines.files.replays.common import MOUSE_INPUTS, Tape, name_of, unknown_version
from studio.mines.recording import Credit, Input, Standing

# Minesweeper Arbiter's .avf.
_LEVELS = {3: (8, 8, 10), 4: (16, 16, 40), 5: (16, 30, 99)}
_CUSTOM = 6
_TEXT = re.compile(rb"\[[0-3]\|[^\]]{0,400}\]")
_FIRST_EVENT = re.compile(rb".[\x00\x01]\x01", re.DOTALL)
# The file ends with lines of text, of which the last names the program.
_PLAYER = re.compile(rb"\r([^\r]*)\r[^\r]+\s*\Z")
_MARKS_ON = 17
_AVF_INPUTS = dict(zip((1, 3, 5, 9, 17, 33, 65), MOUSE_INPUTS.values(), strict=True))
_AVF_INPUTS |= {21: Input.LEFT_UP, 145: Input.RIGHT_UP, 193: Input.MIDDLE_UP}
_AVF_INPUTS |= {11: Input.SHIFT_LEFT_DOWN}


def is_avf(data: bytes) -> bool:
    return len(data) > 6 and data[5] in (*_LEVELS, _CUSTOM) and bool(_TEXT.search(data, 0, 2**18))


def read_avf(source: Source) -> list[MinePuzzle]:
    """Finds the parts by searching, as filler lies between them."""
    with Bytes(source.data, 5) as file:
        if (level := file.number()) == _CUSTOM:
            cols, rows, total = file.number() + 1, file.number() + 1, file.number(2)
        elif level in _LEVELS:
            rows, cols, total = _LEVELS[level]
        else:
            raise unknown_version()
        tape = Tape(source, file.board((rows, cols), total, first=1, x_first=False))
        text = _TEXT.search(file.data, file.at)
        first = text and _FIRST_EVENT.search(file.data, text.end())
        file.at = first.start() if first else len(file.data)
        while True:
            code, x_high, low, x_low, hundredths, y_high, high, y_low = file.take(8)
            # Arbiter's clock starts at 1, and a 0 ends the list.
            if (seconds := (high << 8 | low) - 1) < 0:
                break
            ms, kind = 1000 * seconds + 10 * hundredths, common.input_of(code, _AVF_INPUTS)
            tape.add(ms, kind, x_high << 8 | x_low, y_high << 8 | y_low)
    assert text is not None
    player = _PLAYER.search(file.data, max(file.at, len(file.data) - 1000))
    date = common.arbiter_date(text[0].decode("latin-1"))
    credit = Credit("Arbiter", name_of(player[1]) if player else "", date)
    return tape.puzzles(credit, file.data[text.start() - 2] == _MARKS_ON, Standing.UNKNOWN)


# Viennasweeper's .rmv, versions 1 and 2: a table of sizes, and then the sections.
_RMV_MARK = b"*rmv"
_SIZES = {1: "4x3H2x2H6x", 2: "6x2H2x2H8x"}
# A new date, and a cell's new look, with the bytes that each takes.
_SKIPPED = {0: 4, **dict.fromkeys((*range(9, 15), *range(18, 28)), 2)}
_ENDS = (15, 16, 17)
_SHORT_MOVE = 28
# Version 1 measures from the corner of the window.
_ORIGINS = {1: (12, 56), 2: (0, 0)}


def is_rmv(data: bytes) -> bool:
    return data.startswith(_RMV_MARK)


def read_rmv(source: Source) -> list[MinePuzzle]:
    with Bytes(source.data) as file:
        mark, version = file.unpack("4sH")
        if mark != _RMV_MARK or version not in _ORIGINS:
            raise unknown_version()
        *text_sizes, flags_size, settings_size = file.unpack(_SIZES[version])
        *_, program, about_player = (file.take(size) for size in text_sizes)
        date, board = common.date_after(10**6 * file.number(4)), file.mine_list()
    try:
        with file:
            flags = [file.take(2) for _ in range(file.number(2) if flags_size else 0)]
            settings = file.take(settings_size)
            tape = _rmv_tape(source, file, board, version, flags, settings)
    except FormatError as error:
        source.note(tr("The board was read, but not the moves made on it ({cause})."), cause=error)
        return [MinePuzzle(board)]
    # After the count of its fields, the first is the name with its length.
    player = about_player[3:][: sum(about_player[2:3])]
    utf_8 = version > 1 or settings[4:5] == b"\1"
    name = "Viennasweeper" if program.startswith(b"Vienna") else name_of(program)
    credit = Credit(name, name_of(player, utf_8), date)
    return tape.puzzles(credit, bool(settings[0]), common.standing_in_mode(source, settings[2]))


def _rmv_tape(
    source: Source, file: Bytes, board: MineBoard, version: int, flags: list[bytes], settings: bytes
) -> Tape:
    if len(settings) < (3 if version == 1 else 7):
        raise FormatError(tr("the game's settings are missing"))
    size = 16 if version == 1 else settings[6]
    tape = Tape(source, board, size)
    # Each extension has a name and a value.
    for _ in range(0 if version == 1 else 2 * file.number(2)):
        file.take(file.number())
    for col, row in flags:
        tape.add(0, Input.FLAG, col * size, row * size)
    (left, top), ms, x, y = _ORIGINS[version], 0, 0, 0
    while (code := file.number()) not in _ENDS:
        source.job.check()
        if code in _SKIPPED:
            file.take(_SKIPPED[code])
            continue
        kind = Input.MOVE if code == _SHORT_MOVE else common.input_of(code, MOUSE_INPUTS)
        if code == _SHORT_MOVE:
            ms += file.number()
            # Each half of the byte is a signed number.
            right, down = ((half ^ 8) - 8 for half in divmod(file.number(), 16))
            x, y = x + right, y + down
        else:
            ms, x, y = file.number(3), *file.unpack("xhh")
        if kind is Input.LEFT_UP and len(tape.events) == len(flags):
            # The recording begins with the clock, in the middle of the first click.
            tape.add(ms, Input.LEFT_DOWN, x - left, y - top)
        tape.add(ms, kind, x - left, y - top)
    return tape


# Minesweeper Clone's .mvf, of 0.96, 0.97, 2006 and 2007. It holds samples of the mouse.
_PROGRAM = "Minesweeper Clone"
_MARK = b"\x11Minesweeper Clone"
_YEARS = (b"2004-2005", b"2004-2006", b"2004-2007")
# A stored time that is further than this from the mouse's is not believed.
_SLIP_MS = 30
# Before 0.97 a file began with its width, height and mines, and had only the three levels.
_OLD_MARKS = (b"\x08\x08\x00\x0a", b"\x10\x10\x00\x28", b"\x1e\x10\x00\x63")
# The time, a name of 100 letters, and a checksum of 20 bytes between two zeros.
_OLD_TAIL = 3 + 100 + 22
_STANDINGS = {1: Standing.FAIR, 2: Standing.FAIR, 3: Standing.KNOWN_BOARD, 4: Standing.AIDED}


# Milliseconds, x, y, and whether the left, right and middle button are down.
_Sample = tuple[int, int, int, tuple[int, int, int]]


def is_mvf(data: bytes) -> bool:
    return data.startswith(_MARK) or (data.startswith(_OLD_MARKS) and _has_old_tail(data))


def _has_old_tail(data: bytes) -> bool:
    return len(data) > 6 + 2 * data[3] + _OLD_TAIL and data[-1] == data[-22] == 0


def read_mvf(source: Source) -> list[MinePuzzle]:
    with Bytes(source.data) as file:
        if file.data.startswith(_OLD_MARKS):
            board, (marks, _) = file.mine_list(), file.take(2)
            tape, player = _mvf_tape(source, board, _old_samples(file)), file.data[-122:-22]
            return tape.puzzles(Credit(_PROGRAM, name_of(player)), bool(marks), Standing.UNKNOWN)
        if file.take(len(_MARK)) != _MARK or (years := file.take(file.number())) not in _YEARS:
            raise unknown_version()
        is_097 = years == _YEARS[0]
        _author, version = file.take(file.number()), file.take(file.number())
        month, day, year, *time, _level, mode = file.unpack("3xBBH5B")
        time_ms = 1000 * file.number(2) + 10 * file.number() if is_097 else file.number(3)
        # The 3BV and the clicks.
        file.take(10 * is_097)
        marks, board, player = file.number(), file.mine_list(first=1), file.take(file.number())
        tape = _mvf_tape(source, board, _samples(file, is_097))
    _start_clock(tape, time_ms)
    # The ranking sites know version 0.97 by this name.
    program = "0.97 beta" if is_097 else f"{_PROGRAM} {name_of(version)}"
    credit = Credit(program, name_of(player), common.date_of(year, month, day, *time))
    return tape.puzzles(credit, bool(marks), _STANDINGS.get(mode, Standing.UNKNOWN))


def _start_clock(tape: Tape, time_ms: int) -> None:
    """Moves the first release to where Clone's clock started, which can be a sample earlier."""
    events = tape.events
    first = next((at for at, event in enumerate(events) if event.input is Input.LEFT_UP), None)
    if first is not None and 0 < events[first].ms - (start := events[-1].ms - time_ms) <= _SLIP_MS:
        events[: first + 1] = [e._replace(ms=min(e.ms, start)) for e in events[: first + 1]]


def _old_samples(file: Bytes) -> Iterator[_Sample]:
    if not _has_old_tail(file.data):
        file.at = len(file.data)
        raise FormatError(tr("the file is cut off, or is of a version before 0.8"))
    tail = Bytes(file.data, len(file.data) - _OLD_TAIL)
    end, time_ms = tail.at, 1000 * tail.number(2) + 10 * tail.number()
    last = 0
    while file.at + 8 <= end:
        seconds, hundredths, held, x, y = file.unpack("3Bhhx")
        # One byte holds only 255 seconds.
        ms = last + (1000 * seconds + 10 * hundredths - last) % 256_000
        # The count of samples is not stored, and other bytes may follow them.
        if ms > time_ms:
            return
        yield ms, x, y, (held & 1, held >> 2 & 1, held >> 1 & 1)
        last = ms


def _samples(file: Bytes, is_097: bool) -> Iterator[_Sample]:
    size, pixels = (5, 9) if is_097 else (6, 11)
    tables = _unshuffling(file.number(2), size)
    for _ in range(file.number(3)):
        # From the lowest bit: the right, middle and left button, y, x and the time.
        bits = sum(table[byte] for table, byte in zip(tables, file.take(size), strict=True))
        rest, y = divmod(bits >> 3, 1 << pixels)
        time, x = divmod(rest, 1 << pixels)
        held = bits >> 2 & 1, bits & 1, bits >> 1 & 1
        if is_097:
            yield 1000 * (time >> 7 & 0x3FF) + 10 * (time & 0x7F), x, y, held
        else:
            yield time & 0x3FFFFF, x - 32, y - 32, held


def _unshuffling(key: int, size: int) -> list[list[int]]:
    """Lists, for each byte of a sample, what each of its values adds to the true bits.

    The key yields a decimal digit for each stored bit. Sorted by these, the bits are in order.
    """
    near, far = sqrt(sqrt(key) + 1000), sqrt(key + 1000)
    waves = [cos(near + 1000), sin(sqrt(far)), cos(near), sin(sqrt(sqrt(key)) + 1000)]
    waves += [cos(sqrt(far + 1000)), sin(sqrt(far + 1000))]
    digits = "".join(f"{round(abs(wave) * 1e8) % 10**8:08}" for wave in waves[:size])
    order = sorted(range(8 * size), key=digits.__getitem__)
    worth = [1 << order.index(stored) for stored in range(8 * size)]
    return [
        [sum(worth[8 * byte + bit] for bit in range(8) if value >> bit & 1) for value in range(256)]
        for byte in range(size)
    ]


def _mvf_tape(source: Source, board: MineBoard, samples: Iterable[_Sample]) -> Tape:
    tape, before = Tape(source, board), (0, 0, 0)
    for ms, x, y, held in samples:
        changes = list(zip(common.BUTTONS, before, held, strict=True))
        kinds = [down for (down, _), was, now in changes if now > was]
        kinds += [up for (_, up), was, now in changes if now < was]
        for kind in kinds or [Input.MOVE]:
            tape.add(ms, kind, x, y)
        before = held
    return tape
