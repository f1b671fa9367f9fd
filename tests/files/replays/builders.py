"""Replays in other programs' formats, built from the formats' descriptions.

The board is 4 wide and 3 high, so that a swap of the axes shows:

    ...*        001*
    ....        0122
    ..*.        01*1
"""

import struct
from math import cos, sin, sqrt

ROWS, COLS = 3, 4
MINES = [(0, 3), (2, 2)]
BITMAP = bytes([0x10, 0x20])
COUNTS = [[0, 0, 1, -1], [0, 1, 2, 2], [0, 1, -1, 1]]

# Milliseconds, code, row and column. An opening, a flag, a chord of both buttons, and two clicks.
WON = [
    (0, "lc", 0, 0),
    (0, "lr", 0, 0),
    (200, "mv", 1, 2),
    (300, "rc", 2, 2),
    (350, "rr", 2, 2),
    (400, "rc", 0, 3),
    (450, "rr", 0, 3),
    (900, "lc", 1, 2),
    (950, "rc", 1, 2),
    (1230, "lr", 1, 2),
]
LOST = [*WON[:3], (70_000, "lc", 2, 2), (70_120, "lr", 2, 2)]
UNFINISHED = [*WON[:5], (600, "mv", 2, 3)]
BY_MIDDLE = [*WON[:7], (900, "mc", 1, 2), (1230, "mr", 1, 2)]

_CODES = {"mv": 1, "lc": 2, "lr": 3, "rc": 4, "rr": 5, "mc": 6, "mr": 7, "pf": 8, "cc": 9}


def pixels(events, size=16):
    return [(ms, code, col * size + 5, row * size + 9) for ms, code, row, col in events]


def avf(events, marks=False):
    codes = {"mv": 1, "lc": 3, "lr": 5, "rc": 9, "rr": 17, "mc": 33, "mr": 65}
    data = bytes([52, 0, 0, 0, 0, 6, COLS - 1, ROWS - 1, 0, len(MINES)])
    data += bytes(index + 1 for mine in MINES for index in mine)
    data += b"filler with a lone [ in it" + bytes([17 if marks else 127, 9])
    seconds = events[-1][0] / 1000 + 1
    data += b"[3|W4H3M2|1.1.2026.12:00:00:0000|1.12:00:01:0000|B3T%.2f]" % seconds + b"\7" * 5
    for ms, code, x, y in pixels(events):
        high, low = divmod(ms // 1000 + 1, 256)
        data += bytes([codes[code], x >> 8, low, x & 255, ms % 1000 // 10, y >> 8, high, y & 255])
    return data + bytes(8) + b"cs=" + b"x" * 17 + b"\rSkin: 1\rA Player\rMinesweeper Arbiter 0.52\r"


def _evf_head(version, summary, mode, size):
    return struct.pack(">5BHBHH", version, summary, 0, ROWS, COLS, len(MINES), size, mode, 3)


def evf_3(events, summary=0, mode=0, size=20):
    data = _evf_head(3, summary, mode, size) + events[-1][0].to_bytes(3)
    data += b"\0".join([b"Demo", "玩家".encode(), b"", b"", b"0", b"0", b"XX", b"", BITMAP])
    for ms, code, x, y in pixels(events, size):
        data += bytes([_CODES[code]]) + ms.to_bytes(3) + struct.pack(">HH", x, y)
    return data + b"\xff"


def evf_4(events, summary=0, mode=0, size=20, last=b""):
    """`last` goes before the end of the events."""
    data = _evf_head(4, summary, mode, size) + events[-1][0].to_bytes(4) + b"XX" + bytes(16)
    data += b"Demo\0" + b"Converter\0utf-8\0" * bool(summary & 8) + b"A Player\0\0\0\0\2id"
    data += BITMAP + b"\0\1speed\0"
    before = 0, 0, 0
    for ms, code, x, y in pixels(events, size):
        wait = ms - before[0]
        while wait > 255:
            data += b"\xff" + min(wait, 60_000).to_bytes(2)
            wait -= min(wait, 60_000)
        data += struct.pack(">BBhh", _CODES[code], wait, x - before[1], y - before[2])
        before = ms, x, y
    return data + last + b"\0\0\3sum"


def rawvf(events, more=""):
    text = f"RawVF_Version: Rev5\nWidth: 4\nHeight: 3\nMines: 2\n{more}Board:\n000*\n0000\n00*0\n"
    text += "Events:\n0.000 start\n"
    for ms, code, x, y in pixels(events):
        text += f"{ms / 1000:.2f} {code} {x // 16 + 1} {y // 16 + 1} ({x} {y})\nnumber1 3 1\n"
    return text.encode()


def rmv(events, version, mode=0, flags=(), marks=False):
    size, (left, top) = (16, (12, 56)) if version == 1 else (24, (0, 0))
    texts = [b"\nLEVEL:Custom#\n"] * (version == 1) + [b"Vienna Minesweeper.", b"\0\1\1A"]
    board = bytes([0, 0, 0, 1, COLS, ROWS, 0, len(MINES)])
    board += bytes(index for row, col in MINES for index in (col, row))
    flagged = bytes([0, len(flags), *(index for row, col in flags for index in (col, row))])
    settings = bytes([marks, 0, mode, 3] + [3, 0, size] * (version == 2))
    sections = [*texts, board, flagged if flags else b"", settings]
    sections += [b"\0\1\3key\5value"] * (version == 2)
    # The first press is not recorded.
    moves, before = b"\0date" * (version == 1), (0, 0, 0)
    for ms, code, x, y in pixels(events[1:], size):
        wait, right, down = ms - before[0], x - before[1], y - before[2]
        if version == 2 and code == "mv" and wait < 256 and max(abs(right), abs(down)) < 8:
            moves += bytes([28, wait, right % 16 << 4 | down % 16])
        else:
            moves += bytes([_CODES[code]]) + ms.to_bytes(3)
            moves += struct.pack(">Bhh", 0, x + left, y + top) + bytes([9, 0, 0])
        before = ms, x, y
    moves += b"\x11" + events[-1][0].to_bytes(3)
    head = b"*rmv" + version.to_bytes(2) + b"\1\5" * (version == 2) + bytes(4)
    head += b"".join(len(section).to_bytes(2) for section in sections)
    return head + len(moves).to_bytes(4) + b"\0\3" + b"".join(sections) + moves + b"sum"


def _samples(events):
    """The time, the place, and whether the left, middle and right button are down."""
    held = dict.fromkeys("lmr", 0)
    for ms, code, x, y in pixels(events):
        if code != "mv":
            held[code[0]] = int(code[1] == "c")
        yield ms, x, y, *held.values()


def mvf(events, year, mode=1, key=4321, marks=False, time_ms=0):
    """The year 2005 stands for version 0.97."""
    version = b"version 0.97 beta" if year == 2005 else b"%d release 1" % year
    texts = b"Minesweeper Clone", b"2004-%d" % year, b"x" * 24, version
    data = b"".join(bytes([len(text)]) + text for text in texts)
    data += b"???" + bytes([1, 2, 7, 220, 12, 0, 0, 4, mode])
    hundredths = struct.pack(">HB", time_ms // 1000, time_ms % 1000 // 10)
    data += hundredths if year == 2005 else time_ms.to_bytes(3)
    data += struct.pack(">5H", 3, 3, 0, 0, 0) * (year == 2005)
    data += bytes([marks, COLS, ROWS, 0, len(MINES)])
    data += bytes(index + 1 for row, col in MINES for index in (col, row))
    data += b"\1A" + key.to_bytes(2) + len(events).to_bytes(3)
    a, b = sqrt(key), sqrt(key + 1000)
    c, d = sqrt(a + 1000), sqrt(b + 1000)
    waves = [cos(c + 1000), sin(sqrt(b)), cos(c), sin(sqrt(a) + 1000), cos(d), sin(d)]
    size = 5 if year == 2005 else 6
    digits = "".join(f"{abs(wave):.8f}"[2:] for wave in waves[:size])
    places = [at for digit in "0123456789" for at, found in enumerate(digits) if found == digit]
    for ms, x, y, left, middle, right in _samples(events):
        bits = right | middle << 1 | left << 2
        if year == 2005:
            bits |= y << 3 | x << 12 | ms % 1000 // 10 << 21 | ms // 1000 << 28
        else:
            bits |= y + 32 << 3 | x + 32 << 14 | ms << 25
        stored = sum((bits >> bit & 1) << place for bit, place in enumerate(places))
        data += stored.to_bytes(size, "little")
    return data + b"checksum"


def mvf_096(events):
    """It knows only the three levels. This Beginner has mines in row 8 and at the ends of 6."""
    mines = [(7, col) for col in range(8)] + [(5, 0), (5, 7)]
    data = bytes([8, 8, 0, 10, *(index for row, col in mines for index in (col, row)), 0, 0])
    for ms, x, y, left, middle, right in _samples(events):
        held = left | middle << 1 | right << 2
        data += struct.pack(">3BHHB", ms // 1000 % 256, ms % 1000 // 10, held, x, y, 0)
    data += b"\0\0\1\0\0\0" + struct.pack(">HB", ms // 1000, ms % 1000 // 10)
    return data + b"A Player".ljust(100) + b"\0" + b"c" * 20 + b"\0"


def board_file(*sections, size=(ROWS, COLS), mines=2):
    head = "# MINESWEEPER-BOARD v0.1\n# Render: ascii\n\nauthor: A Player\n\n"
    head += f"rows: {size[0]}\ncolumns: {size[1]}\nmines: {mines}\n\ngame_mode: classic\n\n"
    return (head + "\n\n".join(section.replace(" ", "\n") for section in sections)).encode()


REAL = "[real] 001* 0122 01*1"
# By the extension, each a function of the events.
REPLAYS = {
    "avf": avf,
    "3.evf": evf_3,
    "4.evf": evf_4,
    "rawvf": rawvf,
    "1.rmv": lambda events, **more: rmv(events, 1, **more),
    "2.rmv": lambda events, **more: rmv(events, 2, **more),
    "097.mvf": lambda events, **more: mvf(events, 2005, **more),
    "2006.mvf": lambda events, **more: mvf(events, 2006, **more),
    "2007.mvf": lambda events, **more: mvf(events, 2007, **more),
}


def samples():
    yield from (build(WON) for build in REPLAYS.values())
    yield evf_4(WON, last=b"\x64\0\2\2\xc9\0\x27\x10text\0")
    yield mvf_096(WON)
    yield from (board_file(REAL), board_file(REAL, "[view] 001U 012U 01FU"))
    yield board_file("[view] 0️⃣0️⃣1️⃣⬜ 0️⃣1️⃣2️⃣❓ 0️⃣1️⃣🚩⬜")
