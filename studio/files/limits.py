"""How much a file may hold. The sides and colors of a board are limited by the board itself."""

import re
from typing import NamedTuple

from studio.base.text import tr, tr_later
from studio.files.errors import FormatError

MAX_BYTES = 64 * 2**20
MAX_PUZZLES = 200_000
MAX_PIXELS = 50_000_000
# The moves or events of one game. In the studio's own recordings the pointer's movements do not
# count, since a day's play on the largest board can make more.
LONGEST_GAME = 1_000_000
MAX_EVENTS = 5_000_000
_TEXT_LINES, _TEXT_LINES_PER_BOARD = 10_000, 10


class _Allowance(NamedTuple):
    """Any file may hold `free` of a thing, and `per_byte` more for each byte, up to `most`."""

    amount: str
    free: int
    per_byte: int
    most: int

    def limit(self, size: int) -> int:
        return min(self.free + self.per_byte * size, self.most)


# Only a compressed file can outrun its size, so a .puzzle file meets nothing but `most`. That may
# never be lowered, and is above what MAX_BYTES of one can hold of cells and events.
_UNPACKED = _Allowance(tr_later("{count:,} bytes once unpacked"), 2**21, 100, MAX_BYTES)
_PUZZLES = _Allowance(tr_later("{count:,} puzzles"), 5_000, 1, MAX_PUZZLES)
_CELLS = _Allowance(tr_later("{count:,} cells"), 7_000_000, 500, 2 * MAX_BYTES)
_MOVES = _Allowance(tr_later("{count:,} moves"), 1_000_000, 10, MAX_BYTES // 2)
_EVENTS = _Allowance(tr_later("{count:,} events"), 20_000, 1, MAX_EVENTS)


class FileBudget:
    """What a file of `size` bytes may expand to. A reader spends it before it does the work."""

    def __init__(self, size: int = MAX_BYTES) -> None:
        self._size, self._text_lines = size, 0
        allowances = _UNPACKED, _PUZZLES, _CELLS, _MOVES, _EVENTS
        self._left = {each.amount: each.limit(size) for each in allowances}

    def unpack(self, count: int) -> None:
        self._spend(_UNPACKED, count)

    @property
    def left_to_unpack(self) -> int:
        return self._left[_UNPACKED.amount]

    def boards(self, count: int, cells: int) -> None:
        """Spends on boards that have this many `cells` together."""
        self._spend(_PUZZLES, count)
        self._spend(_CELLS, cells)

    def moves(self, count: int) -> None:
        """Spends on all the moves of one solution, or of one game."""
        if count > LONGEST_GAME:
            raise FormatError(tr("a game may have at most {most:,} moves"), most=LONGEST_GAME)
        self._spend(_MOVES, count)

    def events(self, count: int, length: int) -> None:
        """Spends on more events of a game, which then has this `length`."""
        if length > LONGEST_GAME:
            cause = tr("the replay is too long: a game may have at most {most:,} events")
            raise FormatError(cause, most=LONGEST_GAME)
        self._spend(_EVENTS, count)

    def text_line(self, boards: int) -> None:
        """Counts a line that is no part of a board, when this many boards have been found."""
        self._text_lines += 1
        if self._text_lines > _TEXT_LINES + _TEXT_LINES_PER_BOARD * boards:
            cause = tr("a file may hold at most {most:,} lines of text, and {more} for each board")
            raise FormatError(cause, most=_TEXT_LINES, more=_TEXT_LINES_PER_BOARD)

    def _spend(self, allowance: _Allowance, count: int) -> None:
        self._left[allowance.amount] -= count
        if self._left[allowance.amount] < 0:
            cause = tr("a file may hold at most {amount}")
            if (limit := allowance.limit(self._size)) < allowance.most:
                cause = tr("a file of {size:,} bytes may hold at most {amount}")
            amount = tr(allowance.amount).format(count=limit)
            raise FormatError(cause, size=self._size, amount=amount)


def check_bytes(count: int) -> None:
    if count > MAX_BYTES:
        raise FormatError(tr("a file may hold at most {most} MB"), most=MAX_BYTES >> 20)


def check_matches(pattern: str, text: str, *ends: str) -> None:
    """Refuses a text in which a board's pattern occurs too often, if it has the `ends` for that."""
    if sum(map(text.count, ends)) >= _PUZZLES.most:
        check_puzzles(sum(1 for _ in re.finditer(pattern, text, re.MULTILINE)))


def check_puzzles(count: int) -> None:
    """Refuses too many puzzles, by a quick count before any board is made."""
    if count > _PUZZLES.most:
        FileBudget().boards(count, 0)
