"""ColorFill's game IDs: ;ColorFill;width;height;colors;start;cells;played;steps;"""

import re
from collections.abc import Iterable, Iterator

from studio.base.text import tr
from studio.board.grid import Cell, Shape, check_size
from studio.files.errors import FormatError, located
from studio.files.grid.claims import Claim, Sample
from studio.files.grid.codes import codes_of
from studio.files.grid.labels import Draft, Sheet
from studio.files.source import Source
from studio.flood.board import FloodPuzzle
from studio.flood.files.colors import flood_puzzles
from studio.flood.files.history import without_idle_moves
from studio.flood.files.numbering import filled, marks_from

_BEGINNING = re.compile(r"(?:; ?)?ColorFill ?;", re.IGNORECASE)
_ID = re.compile(
    r";?\w+;(\d{1,9});(\d{1,9});\d{1,9};(-[1-5]|\d{1,9});([^\W_]+);(\d{1,9});(\d+)[;,]*", re.ASCII
)


def recognize(sample: Sample) -> Claim | None:
    return Claim() if sample.lines_with(_BEGINNING) else None


def _named_starts(shape: Shape) -> list[Cell]:
    """The cells that the starts -1 to -5 stand for."""
    rows, cols = shape
    return [(0, 0), (0, cols - 1), (rows - 1, 0), (rows - 1, cols - 1), (rows // 2, cols // 2)]


def read(source: Source) -> list[FloodPuzzle]:
    sheet = Sheet(source)
    for line, code in codes_of(source, _BEGINNING):
        source.job.check()
        with located(line):
            sheet.add(_draft(line, code))
    return [without_idle_moves(source, puzzle) for puzzle in flood_puzzles(sheet)]


def _draft(line: int, code: str) -> Draft:
    fields = _ID.fullmatch(code)
    if not fields:
        raise FormatError(tr("the ColorFill ID is damaged or cut off"))
    width, height, start, played = map(int, fields.group(1, 2, 3, 5))
    cells, steps = fields.group(4, 6)
    check_size(height, width)
    if len(cells) != width * height:
        raise wrong_count(len(cells), (height, width))
    # A step is the rank of a color among those present. The first is the start's own color.
    ranks = dict(zip("123456789", sorted(set(cells)), strict=False))
    if played >= len(steps) or not ranks.keys() >= set(steps):
        raise FormatError(tr("the moves do not fit the board"))
    cell = _named_starts((height, width))[-start - 1] if start < 0 else divmod(start, width)
    history = "".join(ranks[step] for step in steps[1:])
    return Draft(line, (height, width), cells, start=cell, history=history, played=played)


def wrong_count(found: int, shape: Shape) -> FormatError:
    return FormatError(
        tr("the ID has {found} cells, but {rows} rows and {cols} columns need {count}").format(
            found=found, rows=shape[0], cols=shape[1], count=shape[0] * shape[1]
        )
    )


def write(puzzles: Iterable[FloodPuzzle]) -> Iterator[str]:
    for puzzle in puzzles:
        board = puzzle.board
        marks = marks_from("123456", board)
        cells = marks.line(filled(board))
        ranks = dict(zip(sorted(set(cells)), "123456", strict=False))
        moves = marks.text((board.cells[board.start], *puzzle.history))
        steps = "".join(ranks.get(move, "") for move in moves)
        played = sum(move in ranks for move in moves[1 : puzzle.played + 1])
        named = _named_starts(board.shape)
        row, col = board.start
        start = -named.index(board.start) - 1 if board.start in named else row * board.cols + col
        colors = max(int(max(cells)), 2)
        yield f";ColorFill;{board.cols};{board.rows};{colors};{start};{cells};{played};{steps};\n"
