"""Minesweeper Clone's .mvf: 0.96, 0.97, 2006 and 2007. It holds samples of the mouse."""

from collections.abc import Iterable, Iterator
from math import cos, sin, sqrt
from typing import NamedTuple

from studio.base.text import tr
from studio.files.errors import at_byte, located
from studio.files.source import Source
from studio.mines.board import MineBoard, MinePuzzle
from studio.mines.files.binary import Bytes
from studio.mines.files.replays.tape import BUTTONS, Tape, date_of, name_of
from studio.mines.recording import Credit, Input, Standing

_PROGRAM = "Minesweeper Clone"
_MARK = b"\x11Minesweeper Clone"
# A stored time that is further than this from the mouse's is not believed.
_SLIP_MS = 30
# Before 0.97 a file began with its width, height and mines, and had only the three levels.
_OLD_MARKS = (b"\x08\x08\x00\x0a", b"\x10\x10\x00\x28", b"\x1e\x10\x00\x63")
# The time, a name of 100 letters, and a checksum of 20 bytes between two zeros.
_OLD_TAIL = 3 + 100 + 22
_STANDINGS = {1: Standing.FAIR, 2: Standing.FAIR, 3: Standing.KNOWN_BOARD, 4: Standing.AIDED}


class _Sample(NamedTuple):
    ms: int
    x: int
    y: int
    # Whether the left, right and middle button are down.
    held: tuple[int, int, int]


def is_mvf(data: bytes) -> bool:
    return data.startswith(_MARK) or (data.startswith(_OLD_MARKS) and _has_old_tail(data))


def _has_old_tail(data: bytes) -> bool:
    return len(data) > 6 + 2 * data[3] + _OLD_TAIL and data[-1] == data[-22] == 0


def read(source: Source) -> list[MinePuzzle]:
    file = Bytes(source.data)
    if file.data.startswith(_OLD_MARKS):
        board, (marks, _) = file.mine_list(), file.take(2)
        tape, player = _tape(source, file, board, _old_samples(file)), file.data[-122:-22]
        return tape.puzzles(Credit(_PROGRAM, name_of(player)), bool(marks))
    if file.take(len(_MARK)) != _MARK:
        raise file.unknown_version()
    years = file.take(file.number())
    if years not in (b"2004-2005", b"2004-2006", b"2004-2007"):
        raise file.unknown_version()
    is_097 = years.endswith(b"5")
    _author, version, _unknown = file.take(file.number()), file.take(file.number()), file.take(3)
    month, day, year = file.number(), file.number(), file.number(2)
    date, _level = date_of(year, month, day, *file.take(3)), file.number()
    standing = _STANDINGS.get(file.number(), Standing.UNKNOWN)
    time_ms = 1000 * file.number(2) + 10 * file.number() if is_097 else file.number(3)
    # The 3BV and the clicks.
    file.take(10 * is_097)
    marks, cols, rows, total = *file.take(3), file.number(2)
    places = (file.take(2) for _ in range(total))
    board = file.board((rows, cols), ((row - 1, col - 1) for col, row in places))
    # The ranking sites know version 0.97 by this name.
    program = "0.97 beta" if is_097 else f"{_PROGRAM} {name_of(version)}"
    credit = Credit(program, name_of(file.take(file.number())), date)
    tape = _tape(source, file, board, _samples(file, is_097))
    _start_clock(tape, time_ms)
    return tape.puzzles(credit, bool(marks), standing=standing)


def _start_clock(tape: Tape, time_ms: int) -> None:
    """Moves the first release to where Clone's clock started, which can be a sample earlier."""
    events = tape.events
    first = next((at for at, event in enumerate(events) if event.input is Input.LEFT_UP), None)
    if first is not None and 0 < events[first].ms - (start := events[-1].ms - time_ms) <= _SLIP_MS:
        events[: first + 1] = [e._replace(ms=min(e.ms, start)) for e in events[: first + 1]]


def _old_samples(file: Bytes) -> Iterator[_Sample]:
    if not _has_old_tail(file.data):
        file.at = len(file.data)
        raise file.error(tr("the file is cut off, or is of a version before 0.8"))
    tail = Bytes(file.data, len(file.data) - _OLD_TAIL)
    end, time_ms = tail.at, 1000 * tail.number(2) + 10 * tail.number()
    last = 0
    while file.at + 8 <= end:
        ms, held = 1000 * file.number() + 10 * file.number(), file.number()
        x, y, _ = file.number(2, signed=True), file.number(2, signed=True), file.number()
        # One byte holds only 255 seconds.
        ms = last + (ms - last) % 256_000
        # The count of samples is not stored, and other bytes may follow them.
        if ms > time_ms:
            return
        yield _Sample(ms, x, y, (held & 1, held >> 2 & 1, held >> 1 & 1))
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
            yield _Sample(1000 * (time >> 7 & 0x3FF) + 10 * (time & 0x7F), x, y, held)
        else:
            yield _Sample(time & 0x3FFFFF, x - 32, y - 32, held)


def _unshuffling(key: int, size: int) -> list[list[int]]:
    """Lists, for each byte of a sample, what each of its values adds to the true bits.

    The key yields a decimal digit for each stored bit. Sorted by these, the bits are in order.
    """
    near, far = sqrt(key), sqrt(key + 1000)
    waves = (
        cos(sqrt(near + 1000) + 1000),
        sin(sqrt(far)),
        cos(sqrt(near + 1000)),
        sin(sqrt(near) + 1000),
        cos(sqrt(far + 1000)),
        sin(sqrt(far + 1000)),
    )
    digits = "".join(f"{round(abs(wave) * 1e8) % 10**8:08}" for wave in waves[:size])
    order = sorted(range(8 * size), key=digits.__getitem__)
    worth = [1 << order.index(stored) for stored in range(8 * size)]
    return [
        [sum(worth[8 * byte + bit] for bit in range(8) if value >> bit & 1) for value in range(256)]
        for byte in range(size)
    ]


def _tape(source: Source, file: Bytes, board: MineBoard, samples: Iterable[_Sample]) -> Tape:
    tape, before = Tape(source, board), (0, 0, 0)
    for ms, x, y, held in samples:
        changes = list(zip(BUTTONS, before, held, strict=True))
        kinds = [down for (down, _), was, now in changes if now > was]
        kinds += [up for (_, up), was, now in changes if now < was]
        with located(at_byte(file.at - 1)):
            for kind in kinds or [Input.MOVE]:
                tape.add(ms, kind, x, y)
        before = held
    return tape
