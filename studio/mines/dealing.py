"""Deals random boards, of a chosen 3BV if asked. It loads none of the logic."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from studio.base.errors import InputError, UnmetError
from studio.base.jobs import UNWATCHED, Job
from studio.base.text import tr, tr_count
from studio.board.geometry import SQUARES, Tiling
from studio.board.grid import Cell, Mask, Shape, check_size
from studio.mines.board import HOLE, MINE, MineBoard
from studio.mines.metrics import three_bv

# The work is counted in cells, so that a seed gives the same board on any machine. A look at a
# board costs as much as this many more, and playing it by logic so many times as much.
_MOST_WORK, _OVERHEAD, _PLAYING = 24_000_000, 1500, 12
# Each time that so many tries bring no new best, it strays one further, up to a limit.
_STALLED, _FURTHEST, _HOPELESS = 100, 2, 3000

Seed = int | np.random.Generator | None

_DRAWN_CELLS, _MOST_DRAWS, _FEWEST_SAMPLED = 40_000, 300, 8


class Span(NamedTuple):
    """A range of 3BV, with both ends."""

    low: int
    high: int

    def miss(self, board: MineBoard) -> int:
        """Tells by how much the board lies above the range, or below it if negative."""
        value = three_bv(board)
        return value - min(max(value, self.low), self.high)


def steer(
    board: MineBoard,
    span: Span,
    room: Mask,
    random: np.random.Generator,
    job: Job,
    holds: Callable[[MineBoard], bool] | None = None,
) -> MineBoard:
    """Moves one mine at a time until the 3BV is within `span`, keeping `holds` true."""
    miss, idle = span.miss(board), 0
    best, first = abs(miss), three_bv(board)
    looks = _MOST_WORK // (board.cells.size + _OVERHEAD)
    while miss and looks > 0 and idle < _HOPELESS:
        job.check()
        moved = _move_a_mine(board, room, random, clumping=miss > 0 and looks % 4 > 0)
        new_miss, looks, idle = span.miss(moved), looks - 1, idle + 1
        if abs(new_miss) < max(abs(miss), best + min(idle // _STALLED, _FURTHEST)):
            looks -= _PLAYING if holds else 0
            if holds is None or holds(moved):
                board, miss = moved, new_miss
        if abs(miss) < best:
            best, idle = abs(miss), 0
    if miss:
        text = tr("found no such board with a 3BV of {low} to {high}; try a range nearer to {near}")
        raise UnmetError(text.format(**span._asdict(), near=first))
    return board


def _move_a_mine(
    board: MineBoard, room: Mask, random: np.random.Generator, clumping: bool
) -> MineBoard:
    """Moves a random mine. `clumping` favors clumps, which leave more zeros and a lower 3BV."""
    mines = board.mines.copy()
    givers, takers = np.flatnonzero(mines), np.flatnonzero(room & ~mines)
    if not (givers.size and takers.size):
        return board
    choices = 4 if clumping else 1
    givers, takers = random.choice(givers, choices), random.choice(takers, choices)
    company = board.geometry.touching.count(mines).ravel()
    mines.flat[givers[company[givers].argmin()]] = False
    mines.flat[takers[company[takers].argmax()]] = True
    return board.with_mines(mines)


def check_settings(
    shape: Shape, mines: int, *, opening: bool = False, tiling: Tiling = SQUARES
) -> None:
    """Raises unless the first click, wherever it falls, can be kept clear."""
    blank = blank_board(shape, mines, None, tiling, None)
    if opening:
        busiest = blank.geometry.touching.count(blank.solid).argmax()
        _check_opening(replace(blank, start=blank.geometry.cell(int(busiest))), mines)


def blank_board(
    shape: Shape, mines: int, start: Cell | None, tiling: Tiling, holes: Mask | None
) -> MineBoard:
    """Makes the board that is dealt onto, or raises if it cannot take the mines."""
    check_size(*shape)
    cells = np.zeros(shape, np.int8) if holes is None else holes * np.int8(HOLE)
    size = cells.size - int(np.count_nonzero(cells))
    if not 0 <= mines < size:
        text = tr("a {rows} × {cols} board takes 0 to {most} mines, not {mines}")
        raise InputError(text.format(rows=shape[0], cols=shape[1], most=size - 1, mines=mines))
    return MineBoard(cells, start, tiling=tiling)


def _check_opening(blank: MineBoard, mines: int) -> None:
    if mines > (most := int(room_for_mines(blank, opening=True).sum())):
        raise UnmetError(
            tr_count(
                "for the first click to open an area, this board can have at most {n} mine",
                "for the first click to open an area, this board can have at most {n} mines",
                most,
            )
        )


def check_span(shape: Shape, mines: int, span: Span) -> None:
    """Raises if it is plain that no board has such a 3BV."""
    if span.low > span.high:
        text = tr("the lowest 3BV, {low}, is above the highest, {high}")
        raise InputError(text.format(**span._asdict()))
    most = shape[0] * shape[1] - mines
    if span.low > most or span.high < 1:
        text = tr("a 3BV of {low} to {high} is impossible here: it is never under 1 or over {most}")
        raise UnmetError(text.format(**span._asdict(), most=most))


def usual_span(shape: Shape, mines: int, tiling: Tiling = SQUARES) -> Span:
    """Estimates the 3BV of nine boards in ten."""
    draws = max(draws_for(shape), _FEWEST_SAMPLED)
    values = [three_bv(deal(shape, mines, tiling=tiling, seed=seed)) for seed in range(draws)]
    return Span(*np.percentile(values, [5, 95]).round().astype(int).tolist())


def deal(
    shape: Shape,
    mines: int,
    first: Cell | None = None,
    *,
    opening: bool = False,
    three_bv: Span | None = None,
    tiling: Tiling = SQUARES,
    holes: Mask | None = None,
    seed: Seed = None,
    job: Job = UNWATCHED,
) -> MineBoard:
    """Deals a random board on which `first` is safe, or with `opening` a zero.

    All such boards are equally likely, unless `three_bv` asks for rare ones.
    """
    blank, random = blank_board(shape, mines, first, tiling, holes), np.random.default_rng(seed)
    room = room_for_mines(blank, opening)
    if opening:
        _check_opening(blank, mines)
    draw = partial(scattered, blank, room, mines, random)
    if three_bv is None:
        return draw()
    check_span(shape, mines, three_bv)
    board = nearest(draw, draws_for(shape), three_bv, job)
    return steer(board, three_bv, room, random, job)


def draws_for(shape: Shape, most: int = _MOST_DRAWS) -> int:
    """Tells how many boards of this size may be drawn in search of one."""
    return min(_DRAWN_CELLS // (shape[0] * shape[1]), most)


def nearest(draw: Callable[[], MineBoard], draws: int, span: Span, job: Job) -> MineBoard:
    """Draws boards until one has a 3BV within `span`, or else returns the nearest."""
    by_miss: dict[int, MineBoard] = {}
    for _ in range(max(draws, 1)):
        job.check()
        by_miss.setdefault(abs(span.miss(board := draw())), board)
        if 0 in by_miss:
            break
    return by_miss[min(by_miss)]


def room_for_mines(board: MineBoard, opening: bool) -> Mask:
    """Finds the cells that may take a mine: not the start, nor with `opening` those beside it."""
    room = board.solid.copy()
    if start := board.start:
        for cell in (start, *(board.geometry.touching.of(start) if opening else ())):
            room[cell] = False
    return room


def scattered(blank: MineBoard, room: Mask, mines: int, random: np.random.Generator) -> MineBoard:
    cells, spots = blank.cells.copy(), room.ravel().nonzero()[0]
    cells.put(spots[random.choice(len(spots), mines, replace=False)], MINE)
    return MineBoard(cells, blank.start, tiling=blank.tiling)
