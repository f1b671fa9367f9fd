"""How much a file may hold. The sides and colors of a board are limited by the board itself."""

from studio.common.text import tr
from studio.formats.errors import FormatError

MAX_BYTES = 64 * 2**20
MAX_PUZZLES = 200_000
MAX_PIXELS = 50_000_000
# Packed formats can describe far more cells than they have bytes.
MAX_CELLS = 2 * MAX_BYTES


def check_bytes(count: int) -> None:
    if count > MAX_BYTES:
        raise FormatError(tr("a file may hold at most {most} MB").format(most=MAX_BYTES >> 20))


def check_puzzles(count: int) -> None:
    if count > MAX_PUZZLES:
        raise FormatError(tr("a file may hold at most {most:,} puzzles").format(most=MAX_PUZZLES))


def check_cells(count: int) -> None:
    if count > MAX_CELLS:
        raise FormatError(tr("a file may hold at most {most:,} cells").format(most=MAX_CELLS))
