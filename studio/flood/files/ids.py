"""The game IDs of Tatham's Flood and of ColorFill, which can hold a game under way.

ColorFill's is ;ColorFill;width;height;colors;start;cells;played;steps;
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import starmap
from string import digits

import numpy as np

from studio.base.text import tr
from studio.board.grid import Cell, Shape
from studio.board.puzzle import Puzzle
from studio.files.errors import FormatError
from studio.files.grid.codes import codes_of
from studio.files.grid.labels import Draft, Sheet
from studio.files.grid.sample import Fit, Sample
from studio.files.source import Source
from studio.files.tatham import Record, TathamGame, TathamId
from studio.flood.board import FloodBoard, FloodPuzzle
from studio.flood.files.colors import flood_puzzles
from studio.flood.files.storage import filled, marks_from
from studio.flood.rules import flood_times, regions_of

_BEGINNING = re.compile(r"(?:; ?)?ColorFill ?;", re.IGNORECASE)
_ID = re.compile(
    r";?\w+;(\d{1,9});(\d{1,9});\d{1,9};(-[1-5]|\d{1,9});([^\W_]+);(\d{1,9});(\d+)[;,]*", re.ASCII
)


def recognize_colorfill(sample: Sample) -> Fit | None:
    return Fit.SURE if sample.lines_with(_BEGINNING) else None


def _named_starts(shape: Shape) -> list[Cell]:
    """Lists the cells that the starts -1 to -5 stand for."""
    rows, cols = shape
    return [(0, 0), (0, cols - 1), (rows - 1, 0), (rows - 1, cols - 1), (rows // 2, cols // 2)]


def read_colorfill(source: Source) -> list[FloodPuzzle]:
    sheet = Sheet(source, starmap(_draft, codes_of(source, _BEGINNING)))
    return [without_idle_moves(source, each) for each in flood_puzzles(sheet)]


def _draft(line: int, code: str) -> Draft:
    if not (fields := _ID.fullmatch(code)):
        raise FormatError(tr("the ColorFill ID is damaged or cut off"), line)
    width, height, start, played = map(int, fields.group(1, 2, 3, 5))
    cells, steps = fields.group(4, 6)
    # A step is the rank of a color among those present. The first is the start's own color.
    ranks = dict(zip("123456789", sorted(set(cells)), strict=False))
    if played >= len(steps) or not ranks.keys() >= set(steps):
        raise FormatError(tr("the moves do not fit the board"), line)
    cell = _named_starts((height, width))[-start - 1] if start < 0 else divmod(start, width or 1)
    history = "".join(ranks[step] for step in steps[1:])
    return Draft(line, (height, width), cells, start=cell, history=history, played=played)


def write_colorfill(puzzle: FloodPuzzle) -> Iterator[str]:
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


class TathamFlood(TathamGame):
    description = re.compile(r"(\d+),(\d{0,9})[,;.]*", re.ASCII)

    def read(self, source: Source, ids: list[TathamId]) -> list[FloodPuzzle]:
        return flood_puzzles(Sheet(source, map(_tatham_draft, ids)))

    def read_save(self, source: Source, saved: TathamId, steps: list[Record], made: int) -> Puzzle:
        _replay(draft := _tatham_draft(saved), steps, made)
        return without_idle_moves(source, flood_puzzles(Sheet(source, [draft]))[0])

    def describe(self, puzzle: FloodPuzzle) -> str:
        cells = marks_from(digits, puzzle.board, keep_symbols=False).line(filled(puzzle.board))
        return f"{cells},{_limit(puzzle)}"


def _tatham_draft(found: TathamId) -> Draft:
    cells, limit = found.description.groups()
    return Draft(found.line, found.shape, cells, limit=int(limit or 0) or None)


def _limit(puzzle: FloodPuzzle) -> int:
    """Gives a board without a limit one that can be reached, since Flood needs one."""
    from studio.flood.solver.greedy import estimate

    board = puzzle.board
    if puzzle.limit is not None:
        return puzzle.limit
    if puzzle.solution is not None and board.start == (0, 0) and board.cells.min() >= 0:
        return len(puzzle.solution)
    return len(estimate(regions_of(FloodBoard(filled(board), symbols=board.symbols)))[0])


def _replay(draft: Draft, steps: list[Record], made: int) -> None:
    moves: list[str] = []
    for index, (line, key, value) in enumerate(steps):
        if key == "RESTART":
            if index >= made:
                break
            moves, draft.played = [], 0
        elif key == "MOVE" and re.fullmatch("M[0-9]", value):
            moves.append(value[1])
            draft.played += index < made
        elif re.fullmatch("S(?:[0-9],)*+[0-9]?", value):
            draft.solution = "".join(moves) + value[1::2]
        else:
            raise FormatError(tr("the moves do not fit the board"), line)
    draft.history = "".join(moves)


def without_idle_moves(source: Source, puzzle: FloodPuzzle) -> FloodPuzzle:
    """Drops the moves that flood nothing, which other programs count."""
    if not puzzle.history:
        return puzzle
    gaining = set(np.unique(flood_times(puzzle.board, puzzle.history)).tolist())
    kept = [time for time in range(1, len(puzzle.history) + 1) if time in gaining]
    if len(kept) < len(puzzle.history):
        source.note(tr("Moves that flood nothing were left out."))
    return replace(
        puzzle,
        history=tuple(puzzle.history[time - 1] for time in kept),
        played=sum(time <= puzzle.played for time in kept),
    )
