"""Long files that a program wrote, read a board at a time instead of a line at a time.

Each function returns None at the first thing out of the ordinary. The general reader then takes
the file from its beginning, so it alone knows of titles, doubts and faults.
"""

import re
from collections.abc import Iterator
from functools import lru_cache

from studio.board.grid import MAX_SIDE
from studio.files.grid.labels import Draft
from studio.files.limits import check_puzzles
from studio.files.source import Source
from studio.files.text import PIECE

SHORTEST_TEXT = 2**16

_SIZE = re.compile(r"\s*+(0|[1-9]\d?)(?!\S)")
_BLOCK = re.compile(r"(\n*+)(.+(?:\n.+)*+)")
_NO_SPACE = dict.fromkeys(map(ord, " \t\r\n"))
_FIGURES = b"0123456789_*."


def _pieces(source: Source, allowed: bytes, boundary: str) -> Iterator[str | None]:
    """Yields the text with Unix line ends, cut at a `boundary`, or None for an unusual piece."""
    text, start = source.text, 0
    if len(text) < SHORTEST_TEXT or not text.isascii():
        yield None
    if "\r\n" in text[:PIECE]:
        boundary = boundary.replace("\n", "\r\n")
    while start < len(text):
        source.progress(start, len(text))
        end = text.find(boundary, start + PIECE // 4, start + 2 * PIECE) + len(boundary)
        if end < len(boundary) and len(text) - start > 2 * PIECE:
            yield None
        end = end if end >= len(boundary) else len(text)
        piece = text[start:end].replace("\r\n", "\n")
        yield None if piece.encode().translate(None, allowed + b"\n") else piece
        start = end


def _count_first(source: Source, allowed: bytes, boundary: str) -> bool:
    """Tells whether the whole text is ordinary, and refuses too many boards before any is made."""
    count = 0
    for piece in _pieces(source, allowed, boundary):
        if piece is None:
            return False
        parts = [part.strip() for part in piece.split(boundary)]
        # Rows that each have a blank line after them are not boards.
        boards = sum(("\n" in part) if boundary == "\n\n" else bool(part) for part in parts)
        if not boards and any(parts):
            return False
        count += boards
        check_puzzles(count)
    return True


def count_lines(source: Source) -> None:
    """Refuses too many one-line boards before any is made."""
    _count_first(source, _FIGURES + b"abcdefghijklmnopqrstuvwxyz", "\n")


def grid_drafts(source: Source) -> list[Draft] | None:
    """Reads grids of one-character cells."""
    allowed = _FIGURES + b" ,"
    if not _count_first(source, allowed, "\n\n"):
        return None
    drafts, line = [], 1
    for piece in filter(None, _pieces(source, allowed, "\n\n")):
        body = piece.rstrip("\n")
        for block in _BLOCK.finditer(body):
            line += len(block[1])
            if not (found := _grid(block[2], line)):
                return None
            drafts.append(found)
            line += found.shape[0] - 1
        line += len(piece) - len(body)
    return drafts


def _grid(block: str, line: int) -> Draft | None:
    length, rows = block.find("\n") + 1, block.count("\n") + 1
    if length < 3 or len(block) + 1 != rows * length or block[length - 1 :: length].strip("\n"):
        return None
    separator = block[1] if block[1] in " ," else ""
    cells = block[::2] if separator else block.replace("\n", "")
    if separator and (length % 2 or block[1::2].count(separator) != len(cells) - rows):
        return None
    if " " in cells or "," in cells or rows > MAX_SIDE:
        return None
    shape = rows, len(cells) // rows
    return Draft(line, shape, cells, row_lines=range(line, line + rows), unbroken=not separator)


@lru_cache(MAX_SIDE)
def _judge_board(side: int) -> re.Pattern[str]:
    return re.compile(rf" ?\r?(?:\n\d(?: \d){{{side - 1}}} ?\r?){{{side}}}(?=\n|$)")


def judge_drafts(source: Source) -> list[Draft] | None:
    """Reads the judge's usual layout: the size on a line, and then a line for each row."""
    text = source.text
    if len(text) < SHORTEST_TEXT or not text.isascii():
        return None
    drafts: list[Draft] = []
    at, line = 0, 1
    while (size := _SIZE.match(text, at)) and (side := int(size[1])):
        if not len(drafts) % 64:
            source.progress(at, len(text))
        if not (board := _judge_board(side).match(text, size.end())):
            return None
        line += size[0].count("\n")
        drafts.append(Draft(line, (side, side), board[0].translate(_NO_SPACE)))
        check_puzzles(len(drafts))
        at, line = board.end(), line + side
    rest = text[size.end() if size else at :]
    return None if rest and not rest.isspace() else drafts
