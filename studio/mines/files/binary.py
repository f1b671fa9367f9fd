"""Reads binary files from the front, packs mines as bits, and reads and writes .mbf boards."""

import re
from collections.abc import Iterable, Iterator

import numpy as np

from studio.base.text import tr
from studio.board.grid import Cell, Mask, Shape, cell_name, cells_of, check_size
from studio.files.errors import FormatError, at_byte, located
from studio.files.grid.claims import Fit, Sample
from studio.files.source import Source
from studio.mines.board import MineBoard, MinePuzzle

_HEX = re.compile(rb"(?:\s*[0-9a-fA-F]{2})++\s*")
_LARGEST_MBF = 4 + 2 * 255 * 255


class Bytes:
    """Numbers are big-endian."""

    def __init__(self, data: bytes, at: int = 0) -> None:
        self.data = data
        self.at = at

    def error(self, cause: str) -> FormatError:
        return FormatError(cause, at_byte(max(min(self.at, len(self.data)) - 1, 0)))

    def unknown_version(self) -> FormatError:
        return self.error(tr("this version of the format is unknown"))

    def unknown_event(self, code: int) -> FormatError:
        return self.error(tr("the event code {code} is unknown").format(code=code))

    def cut_off(self) -> FormatError:
        self.at = len(self.data)
        return self.error(tr("the file is cut off"))

    def take(self, count: int) -> bytes:
        self.at += count
        if self.at > len(self.data):
            raise self.cut_off()
        return self.data[self.at - count : self.at]

    def number(self, size: int = 1, signed: bool = False) -> int:
        return int.from_bytes(self.take(size), signed=signed)

    def strings(self, count: int) -> list[bytes]:
        """Takes strings that each end with a zero."""
        found = []
        for _ in range(count):
            if (end := self.data.find(b"\0", self.at)) < 0:
                raise self.cut_off()
            found.append(self.take(end + 1 - self.at)[:-1])
        return found

    def board(self, shape: Shape, mines: Iterable[Cell]) -> MineBoard:
        """Takes the mines one by one, so that an error points to the one at fault."""
        with located(at_byte(self.at - 1)):
            check_size(*shape)
        grid = np.zeros(shape, np.bool_)
        for cell in mines:
            if not (0 <= cell[0] < shape[0] and 0 <= cell[1] < shape[1]) or grid[cell]:
                raise self.error(
                    tr("the mine at {cell} is off the board or listed twice").format(
                        cell=cell_name(cell)
                    )
                )
            grid[cell] = True
        return MineBoard.from_mines(grid)

    def mine_list(self) -> MineBoard:
        """Reads the width, the height, the number of mines, and the x and y of each."""
        width, height, total = self.number(), self.number(), self.number(2)
        places = (self.take(2) for _ in range(total))
        return self.board((height, width), ((y, x) for x, y in places))


def bitmap_length(shape: Shape) -> int:
    return (shape[0] * shape[1] + 7) // 8


def pack_mines(mines: Mask) -> bytes:
    """Packs one bit for each cell, row by row, the highest bit first."""
    return np.packbits(mines).tobytes()


def unpack_mines(data: bytes, shape: Shape) -> Mask:
    bits = np.unpackbits(np.frombuffer(data, np.uint8), count=shape[0] * shape[1])
    return bits.astype(np.bool_).reshape(shape)


def _mbf_bytes(data: bytes) -> bytes:
    """Decodes a file that was pasted as hexadecimal digits."""
    if len(data) < 4 * _LARGEST_MBF and _HEX.fullmatch(data):
        return bytes.fromhex(data.decode())
    return data


def has_mbf_length(data: bytes) -> bool:
    """Checks the length, which a long text can have by chance; so there, no mine may repeat."""
    if len(data) != 4 + 2 * int.from_bytes(data[2:4]):
        return False
    places = set(zip(data[4::2], data[5::2], strict=True))
    return 0 not in data[:2] and (len(data) < 4096 or 4 + 2 * len(places) == len(data))


def recognize_hex(sample: Sample) -> Fit | None:
    """Claims one line with a mine. Without one, "12340000" is more likely a row of colors."""
    data = sample.source.data
    decoded = _mbf_bytes(data)
    if 4 < len(decoded) < len(data) and has_mbf_length(decoded) and b"\n" not in data.strip():
        return Fit.LIKELY
    return None


def read_mbf(source: Source) -> list[MinePuzzle]:
    file = Bytes(_mbf_bytes(source.data))
    board = file.mine_list()
    if file.at < len(file.data):
        raise FormatError(tr("there is more after the last mine"), at_byte(file.at))
    return [MinePuzzle(board)]


def write_mbf(puzzles: Iterable[MinePuzzle]) -> Iterator[bytes]:
    for puzzle in puzzles:
        board = puzzle.board
        yield bytes((board.cols, board.rows)) + board.total.to_bytes(2)
        yield bytes(index for row, col in cells_of(board.mines) for index in (col, row))
