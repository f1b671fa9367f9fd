"""The studio's own short code for a puzzle.

A share code is "ps", the version of a .puzzle file that would hold it, ":" and, in base 64: the
number of Flood-it colors or 0 for any other game,
rows - 1, columns - 1, the range of the cell values, the cells as digits in that range, any other
fields as JSON, and a checksum.
"""

import base64
import json
import re
import zlib
from collections.abc import Iterable, Iterator
from functools import cache

import numpy as np
from numpy.typing import NDArray

from studio.base.text import tr
from studio.board.puzzle import Puzzle
from studio.files import native
from studio.files.errors import FormatError, located
from studio.files.grid.codes import codes_of
from studio.files.grid.sample import Fit, Sample
from studio.files.limits import FileBudget
from studio.files.source import Source
from studio.files.storage import Entry

_BEGINNING = re.compile(r"\bps\d{1,3}:(?=\S)", re.ASCII)

# Cells go in groups, since one number for a whole large board would take quadratic time.
_GROUP = 256
_DEFLATED, _HAS_START = 0x80, 0x40
# Never change: codes that people hold were compressed against it.
_COMMON = b'"events":[["locks":["total":"history":"played":"palette":["#"limit":"solution":"title":'
_SYMBOLS = "123456789abcdefghijklmnopqrstuvwxyz0"


def recognize(sample: Sample) -> Fit | None:
    return Fit.SURE if sample.lines_with(_BEGINNING) else None


def _encode(puzzle: Puzzle) -> tuple[str, int]:
    """Returns the code, and how many bytes it unpacks to."""
    entry = native.entry_of(puzzle)
    board = puzzle.board
    kind = len(entry["symbols"]) if puzzle.game == "flood" else 0
    defaults = _defaults(kind)
    start = entry.pop("start", None)
    rest = {k: v for k, v in entry.items() if k != "cells" and defaults.get(k, ...) != v}
    low, high = int(board.cells.min()), int(board.cells.max())
    body = bytes((board.rows - 1, board.cols - 1, low % 256, high - low + 1))
    if start != defaults.get("start"):
        kind |= _HAS_START
        body += bytes(index - 1 for index in start)
    body += _pack((board.cells - low).ravel().tolist(), high - low + 1)
    body += native.checked(native.dump(rest, compact=True))[1:-1].encode(errors="backslashreplace")
    squeezer = zlib.compressobj(9, wbits=-15, zdict=_COMMON)
    deflated = squeezer.compress(body) + squeezer.flush()
    data = min(bytes([kind]) + body, bytes([kind | _DEFLATED]) + deflated, key=len)
    # Chat programs take underscores for emphasis, so base 64 for URLs would not survive them.
    digits = base64.b64encode(data + _checksum(data), b"+-").decode().rstrip("=")
    return f"ps{native.version_for(puzzle)}:{digits}", len(body)


def write(puzzles: Iterable[Puzzle]) -> Iterator[str]:
    size = unpacked = 0
    for code, length in map(_encode, puzzles):
        size, unpacked = size + len(code), unpacked + length
        yield code + "\n"
    FileBudget(size).unpack(unpacked)


def read(source: Source) -> list[Puzzle]:
    puzzles = []
    for line, code in codes_of(source, _BEGINNING):
        with located(line):
            entry = _entry(*_decode(code, source.budget), source.budget)
            puzzles.append(native.puzzle_of(entry, source.budget))
    return puzzles


def _defaults(colors: int) -> Entry:
    if not colors:
        return {"game": "mines"}
    return {"game": "flood", "start": [1, 1], "symbols": _SYMBOLS[:colors]}


def _checksum(data: bytes) -> bytes:
    return zlib.crc32(data).to_bytes(4)[1:]


def _damaged() -> FormatError:
    return FormatError(tr("the share code is damaged or cut off"))


def _decode(code: str, budget: FileBudget) -> tuple[int, bytes]:
    version, _, text = code.removeprefix("ps").partition(":")
    if not 0 < int(version) <= native.VERSION:
        raise FormatError(tr("a newer Puzzle Studio made this code; update the studio to open it"))
    text = text.rstrip(".,;)!=").replace("-", "/")
    try:
        data = base64.b64decode(text + "=" * (-len(text) % 4), validate=True)
        if len(data) < 5 or _checksum(data[:-3]) != data[-3:]:
            raise _damaged()
        body = data[1:-3]
        if data[0] & _DEFLATED:
            body = zlib.decompressobj(-15, _COMMON).decompress(body, budget.left_to_unpack + 1)
    except (ValueError, zlib.error):
        raise _damaged() from None
    budget.unpack(len(body))
    return data[0], body


def _entry(kind: int, body: bytes, budget: FileBudget) -> Entry:
    entry = _defaults(kind & ~(_DEFLATED | _HAS_START))
    at = 6 if kind & _HAS_START else 4
    if len(body) < at or not body[3]:
        raise _damaged()
    rows, cols, low, base = body[0] + 1, body[1] + 1, body[2], body[3]
    if kind & _HAS_START:
        entry["start"] = [body[4] + 1, body[5] + 1]
    budget.boards(1, rows * cols)
    values, at = _unpack(body, at, rows * cols, base)
    rest = b"{%b}" % body[at:]
    native.checked(rest.decode("latin-1"))
    try:
        entry |= json.loads(rest)
    except (ValueError, RecursionError):
        raise _damaged() from None
    cells = (values + low).astype(np.int8).reshape(rows, cols)
    return entry | {"cells": native.storage_for(entry).marks(entry).rows(cells)}


def _group_length(count: int, base: int) -> int:
    return (int(base**count - 1).bit_length() + 7) // 8


def _pack(values: list[int], base: int) -> bytes:
    data = b""
    for start in range(0, len(values), _GROUP):
        group, number = values[start : start + _GROUP], 0
        for value in reversed(group):
            number = number * base + value
        data += number.to_bytes(_group_length(len(group), base))
    return data


@cache
def _powers(base: int) -> NDArray[np.int64]:
    return base ** np.arange(next(size for size in (32, 16, 8, 4) if base**size < 2**63))


def _unpack(data: bytes, at: int, count: int, base: int) -> tuple[NDArray[np.int64], int]:
    """Returns the values that begin at `at`, and where they end."""
    if base == 1:
        return np.zeros(count, np.int64), at
    # Python cuts each group into words that fit 63 bits, and NumPy cuts those into digits.
    powers = _powers(base)
    digits, word, words = len(powers), base ** len(powers), []
    for start in range(0, count, _GROUP):
        left = min(count - start, _GROUP)
        end = at + _group_length(left, base)
        number, at = int.from_bytes(data[at:end]), end
        for _ in range(0, left, digits):
            number, rest = divmod(number, word)
            words.append(rest)
    return (np.array(words)[:, None] // powers % base).ravel()[:count], at
