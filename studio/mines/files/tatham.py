"""The game IDs of Tatham's Mines, whose mines are masked so that an ID gives nothing away."""

import hashlib
import re
from collections.abc import Iterable, Iterator

from studio.base.text import tr
from studio.board.grid import Shape
from studio.board.puzzle import Puzzle
from studio.files.errors import FormatError, located
from studio.files.source import Source
from studio.files.tatham import TathamGame, TathamId, not_an_id
from studio.mines.board import MineBoard, MinePuzzle
from studio.mines.files.binary import bitmap_length, pack_mines, unpack_mines


class TathamMines(TathamGame):
    description = re.compile(r"r.*|(?:(\d{1,9}),(\d{1,9}),)?([mu]?)([0-9a-fA-F]+)[,;.]*", re.ASCII)
    keeps_start = True

    def read(self, source: Source, ids: list[TathamId]) -> list[MinePuzzle]:
        puzzles = []
        for line, shape, description in ids:
            source.job.check()
            with located(line):
                source.budget.boards(1, shape[0] * shape[1])
                puzzles.append(MinePuzzle(_board(shape, *description.groups())))
        return puzzles

    def describe(self, puzzle: MinePuzzle) -> str:
        return _description(puzzle.board, "m")

    def caution(self, puzzle: Puzzle) -> str | None:
        """Warns only, since the studio reads such an ID back and scripts may rely on that."""
        if puzzle.board.cells.size >= 10:
            return None
        return tr("Tatham's Mines takes no board of fewer than 10 cells, or 9 in older versions.")


def write_plain(puzzles: Iterable[MinePuzzle]) -> Iterator[str]:
    for puzzle in puzzles:
        yield f"{puzzle.board.cols}x{puzzle.board.rows}:{_description(puzzle.board, 'u')}\n"


def _board(shape: Shape, x: str | None, y: str, mask: str, digits: str | None) -> MineBoard:
    if digits is None:
        cause = tr("this Tatham game has no mines yet; copy its game ID after the first click")
        raise FormatError(cause)
    if len(digits) != _hex_length(shape):
        raise not_an_id()
    data = bytes.fromhex(digits + "0" * (len(digits) % 2))
    mines = unpack_mines(_unmasked(data, shape) if mask == "m" else data, shape)
    return MineBoard.from_mines(mines, None if x is None else (int(y), int(x)))


def _description(board: MineBoard, mask: str) -> str:
    data = pack_mines(board.mines)
    digits = (_masked(data, board.shape) if mask == "m" else data).hex()[: _hex_length(board.shape)]
    start = "" if board.start is None else f"{board.start[1]},{board.start[0]},"
    return start + mask + digits


def _hex_length(shape: Shape) -> int:
    return (shape[0] * shape[1] + 3) // 4


def _stirred(data: bytes, key: bytes) -> bytes:
    blocks = range(len(data) // 20 + 1)
    stream = b"".join(
        hashlib.sha1(b"%b%d" % (key, n), usedforsecurity=False).digest() for n in blocks
    )
    return (int.from_bytes(data) ^ int.from_bytes(stream[: len(data)])).to_bytes(len(data))


def _second_half(data: bytes, key: bytes, shape: Shape) -> bytes:
    """Stirs the second half, and clears the bits after the last cell, which are hashed too."""
    data = _stirred(data, key)
    spare = -(shape[0] * shape[1]) % 8
    return data[:-1] + bytes([data[-1] >> spare << spare])


def _unmasked(data: bytes, shape: Shape) -> bytes:
    half = bitmap_length(shape) // 2
    second = _second_half(data[half:], data[:half], shape)
    return _stirred(data[:half], second) + second


def _masked(data: bytes, shape: Shape) -> bytes:
    half = bitmap_length(shape) // 2
    first = _stirred(data[:half], data[half:])
    return first + _second_half(data[half:], first, shape)
