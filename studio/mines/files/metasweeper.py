"""Metasweeper's .board: "key: value" lines, and then the mines, the player's view, or both."""

from collections.abc import Iterator, Mapping
from itertools import islice

import numpy as np

from studio.base.text import tr
from studio.board.grid import Grid, Shape, cell_name, cells_of, check_size
from studio.files.errors import FormatError, at_line, located, quoted
from studio.files.grid.claims import Claim, Sample
from studio.files.grid.sized import check_total, cut_off, header_number, misfit
from studio.files.source import Line, Source
from studio.mines.board import (
    COVERED,
    FLAGGED,
    OPEN,
    MineBoard,
    MinePuzzle,
    Position,
    PositionPuzzle,
)
from studio.mines.files.grids import check_counts
from studio.mines.files.meanings import NUMBERS

_MINE = -1
# What only a lost game shows: the mine that was hit, the other mines, and wrong flags.
_LOST = dict.fromkeys("X💥@💣", COVERED) | dict.fromkeys("#❌", FLAGGED)
_VIEW = NUMBERS | dict.fromkeys("U⬜?❓", COVERED) | dict.fromkeys("F🚩", FLAGGED) | _LOST
_SECTIONS = {"[real]": NUMBERS | dict.fromkeys("*💣", _MINE), "[view]": _VIEW}
_KEYS = ("rows", "columns", "mines", "comment")


def recognize(sample: Sample) -> Claim | None:
    """A chat may have swallowed the first line, which looks like a heading."""
    head = [text.lower() for text in sample.head]
    sized = any(text.startswith("columns:") for text in head)
    is_board = head[0].lstrip("# ").startswith("minesweeper-board v")
    return Claim() if is_board or (sized and not _SECTIONS.keys().isdisjoint(head)) else None


def read(source: Source) -> list[MinePuzzle | PositionPuzzle]:
    header: dict[str, str] = {}
    grids: dict[str, tuple[Grid, list[int]]] = {}
    lines, last = source.lines(), 1
    for line in lines:
        last, text = line.number, line.text.strip()
        key = text.partition(":")[0].strip().lower()
        if key in _SECTIONS and key not in grids:
            with located(last):
                shape = header_number(header, "rows"), header_number(header, "columns")
                check_size(*shape)
            grids[key] = _grid(source, lines, last, shape, _SECTIONS[key])
        elif key in _KEYS and not grids:
            header[key] = (line.as_typed if key == "comment" else text).partition(":")[2].strip()
        elif grids and (set(text) <= _VIEW.keys() or not (":" in text or text.startswith("#"))):
            raise misfit(last, *shape)
    with located(last):
        if not grids:
            raise FormatError(tr("there is neither a [real] nor a [view] section"))
        total = header_number(header, "mines")
    note = header.get("comment", "")
    if "[real]" not in grids:
        view, numbers = grids["[view]"]
        if not 0 <= total <= np.count_nonzero(view < 0):
            raise FormatError(tr("there are more mines than covered cells"), at_line(numbers[0]))
        return [PositionPuzzle(Position(view, total=total), note=note)]
    real, numbers = grids["[real]"]
    board = MineBoard.from_mines(real == _MINE)
    check_counts(real, board, numbers)
    with located(numbers[0]):
        check_total(board, total)
    if "[view]" in grids:
        board = _with_view(source, board, *grids["[view]"])
    return [MinePuzzle(board, note=note)]


def _grid(
    source: Source, lines: Iterator[Line], last: int, shape: Shape, meanings: Mapping[str, int]
) -> tuple[Grid, list[int]]:
    """With the number of each row's line."""
    rows: list[list[int]] = []
    numbers = []
    for line in islice(lines, shape[0]):
        last, signs = line.number, line.text.strip()
        if len(signs) != shape[1]:
            raise misfit(last, *shape)
        for col, sign in enumerate(signs):
            if sign not in meanings:
                cause = tr("{label} at {cell} is not a Minesweeper cell")
                cell = cell_name((len(rows), col))
                raise FormatError(cause.format(label=quoted(sign), cell=cell), at_line(last))
        if not _LOST.keys().isdisjoint(signs) and meanings is _VIEW:
            source.note(tr("The game was lost. The mines that it shows were taken as covered."))
        rows.append([meanings[sign] for sign in signs])
        numbers.append(last)
    if len(rows) < shape[0]:
        raise cut_off(last, len(rows), shape[0])
    return np.array(rows, np.int8), numbers


def _with_view(source: Source, board: MineBoard, view: Grid, numbers: list[int]) -> MineBoard:
    """The cells that the player has opened are open from the start."""
    for cell in cells_of((view >= 0) & board.mines):
        cause = tr("{cell} is open in [view], but a mine in [real]")
        raise FormatError(cause.format(cell=cell_name(cell)), at_line(numbers[cell[0]]))
    check_counts(view, board, numbers)
    if ((view >= 0) | board.mines).all():
        source.note(tr("The game was won. Its board was read with every cell covered."))
        return board
    if (view == FLAGGED).any():
        source.note(tr("The flags were left out."))
    return board.with_cells(np.where(view >= 0, np.int8(OPEN), board.cells))
