"""Reads binary files from the front, and reads and writes .mbf boards."""

import re
import struct
from collections.abc import Iterator
from typing import Any

import numpy as np

from studio.base.text import tr
from studio.board.grid import Mask, Shape, cell_name, cells_of, check_size
from studio.files.errors import FormatError, at_byte, located
from studio.files.grid.sample import Fit, Sample
from studio.files.source import Source
from studio.mines.board import MineBoard, MinePuzzle

_HEX = re.compile(rb"(?:\s*[0-9a-fA-F]{2})++\s*")
_LARGEST_MBF = 4 + 2 * 255 * 255


class Bytes(located):
    """Numbers are big-endian. As a context, it places any complaint at the last byte taken."""

    def __init__(self, data: bytes, at: int = 0) -> None:
        self.data, self.at = data, at

    def place(self) -> str:
        return at_byte(max(min(self.at, len(self.data)) - 1, 0))

    def take(self, count: int) -> bytes:
        self.at += count
        if self.at > len(self.data):
            raise FormatError(tr("the file is cut off"))
        return self.data[self.at - count : self.at]

    def number(self, size: int = 1, signed: bool = False) -> int:
        return int.from_bytes(self.take(size), signed=signed)

    def unpack(self, layout: str) -> tuple[Any, ...]:
        """Takes the fields of a `struct` layout."""
        return struct.unpack(f">{layout}", self.take(struct.calcsize(f">{layout}")))

    def string(self) -> bytes:
        """Takes a string that ends with a zero."""
        end = self.data.find(0, self.at)
        return self.take((len(self.data) if end < 0 else end) + 1 - self.at)[:-1]

    def board(self, shape: Shape, total: int, first: int = 0, x_first: bool = True) -> MineBoard:
        """Takes two bytes for each mine, which count from `first`."""
        check_size(*shape)
        grid = np.zeros(shape, np.bool_)
        for _ in range(total):
            row, col = (index - first for index in self.take(2)[:: -1 if x_first else 1])
            if not (0 <= row < shape[0] and 0 <= col < shape[1]) or grid[row, col]:
                cause = tr("the mine at {cell} is off the board or listed twice")
                raise FormatError(cause, cell=cell_name((row, col)))
            grid[row, col] = True
        return MineBoard.from_mines(grid)

    def mine_list(self, first: int = 0) -> MineBoard:
        """Takes the width, the height, the number of mines, and the x and y of each."""
        width, height, total = self.unpack("BBH")
        return self.board((height, width), total, first)


def unpack_mines(data: bytes, shape: Shape) -> Mask:
    """Reads one bit for each cell, row by row, the highest bit first."""
    bits = np.unpackbits(np.frombuffer(data, np.uint8), count=shape[0] * shape[1])
    return bits.view(np.bool_).reshape(shape)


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
    is_board = 4 < len(decoded) < len(data) and has_mbf_length(decoded)
    return Fit.LIKELY if is_board and b"\n" not in data.strip() else None


def read_mbf(source: Source) -> list[MinePuzzle]:
    with Bytes(_mbf_bytes(source.data)) as file:
        board = file.mine_list()
    if file.at < len(file.data):
        raise FormatError(tr("there is more after the last mine"), at_byte(file.at))
    return [MinePuzzle(board)]


def write_mbf(puzzle: MinePuzzle) -> Iterator[bytes]:
    board = puzzle.board
    yield bytes((board.cols, board.rows)) + board.total.to_bytes(2)
    yield bytes(index for row, col in cells_of(board.mines) for index in (col, row))
