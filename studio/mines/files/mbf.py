"""The .mbf board file: width, height, the number of mines, and the x and y of each."""

import re
from collections.abc import Iterable, Iterator

from studio.base.text import tr
from studio.board.grid import cells_of
from studio.files.errors import FormatError, at_byte
from studio.files.grid.claims import Claim, Fit, Sample
from studio.files.source import Source
from studio.mines.board import MinePuzzle
from studio.mines.files.binary import Bytes

_HEX = re.compile(rb"(?:\s*[0-9a-fA-F]{2})++\s*")
_LARGEST_MBF = 4 + 2 * 255 * 255


def _mbf_bytes(data: bytes) -> bytes:
    """People also paste the file as hexadecimal digits."""
    if len(data) < 4 * _LARGEST_MBF and _HEX.fullmatch(data):
        return bytes.fromhex(data.decode())
    return data


def has_mbf_length(data: bytes) -> bool:
    """And, if it is large, no mine twice, since a long text can have that length by chance."""
    if len(data) != 4 + 2 * int.from_bytes(data[2:4]):
        return False
    places = set(zip(data[4::2], data[5::2], strict=True))
    return 0 not in data[:2] and (len(data) < 4096 or 4 + 2 * len(places) == len(data))


def recognize_hex(sample: Sample) -> Claim | None:
    """Only with a mine and on one line: "12340000" is more likely a row of colors."""
    data = sample.source.data
    decoded = _mbf_bytes(data)
    if 4 < len(decoded) < len(data) and has_mbf_length(decoded) and b"\n" not in data.strip():
        return Claim(Fit.LIKELY)
    return None


def read(source: Source) -> list[MinePuzzle]:
    file = Bytes(_mbf_bytes(source.data))
    board = file.mine_list()
    if file.at < len(file.data):
        raise FormatError(tr("there is more after the last mine"), at_byte(file.at))
    return [MinePuzzle(board)]


def write(puzzles: Iterable[MinePuzzle]) -> Iterator[bytes]:
    for puzzle in puzzles:
        board = puzzle.board
        yield bytes((board.cols, board.rows)) + board.total.to_bytes(2)
        yield bytes(index for row, col in cells_of(board.mines) for index in (col, row))
