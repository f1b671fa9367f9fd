"""Deals random boards: ordinary ones, those that logic alone clears, and those of a chosen 3BV."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import date
from functools import partial
from itertools import count, product
from typing import NamedTuple

import numpy as np

from studio.base.errors import InputError, UnmetError
from studio.base.jobs import UNWATCHED, Job
from studio.base.text import tr, tr_count
from studio.board.geometry import SQUARES, Tiling
from studio.board.grid import Cell, Mask, Shape, check_size
from studio.mines.board import HOLE, MINE, MineBoard
from studio.mines.design.fairness import Difficulty, is_fair
from studio.mines.design.growing import grow, make_evil
from studio.mines.logic.forecast import has_toss
from studio.mines.metrics import three_bv

# The work is counted in cells, so that a seed gives the same board on any machine. A look at a
# board costs as much as this many more, and playing it by logic so many times as much.
_MOST_WORK, _OVERHEAD, _PLAYING = 24_000_000, 1500, 12
# Each time that so many tries bring no new best, it strays one further, up to a limit.
_STALLED, _FURTHEST, _HOPELESS = 100, 2, 3000

Seed = int | np.random.Generator | None

# Drawing whole boards until one is fair favors none of them, but works only up to about
# Expert's density. After that many cells or draws, boards are grown instead.
_DRAWN_CELLS, _MOST_DRAWS, _DENSEST_DRAWN = 40_000, 300, 0.23
_MOST_GROWN = 4
# A grown board may come out easier than was asked. More are then grown, up to this many cells.
_GROWN_CELLS, _MOST_REGROWN = 130_000, 1000
# Fair boards that are tried before the nearest to a range of 3BV is steered into it.
_FAIR_DRAWS = 3
_FEWEST_SAMPLED = 8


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
    blank = _blank(shape, mines, None, tiling, None)
    if opening:
        busiest = blank.geometry.touching.count(blank.solid).argmax()
        _check_opening(replace(blank, start=blank.geometry.cell(int(busiest))), mines)


def _blank(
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
    draws = max(min(_DRAWN_CELLS // (shape[0] * shape[1]), _MOST_DRAWS), _FEWEST_SAMPLED)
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
    blank, random = _blank(shape, mines, first, tiling, holes), np.random.default_rng(seed)
    room = room_for_mines(blank, opening)
    if opening:
        _check_opening(blank, mines)
    draw = partial(_scattered, blank, room, mines, random)
    if three_bv is None:
        return draw()
    check_span(shape, mines, three_bv)
    board = _nearest(draw, min(_DRAWN_CELLS // room.size, _MOST_DRAWS), three_bv, job)
    return steer(board, three_bv, room, random, job)


def deal_no_guess(
    shape: Shape,
    mines: int,
    start: Cell | None = None,
    *,
    difficulty: Difficulty | None = None,
    three_bv: Span | None = None,
    tiling: Tiling = SQUARES,
    holes: Mask | None = None,
    seed: Seed = None,
    job: Job = UNWATCHED,
) -> MineBoard:
    """Deals a board that is proven fair from its start cell, which is a zero where that can be."""
    blank, random = _blank(shape, mines, start, tiling, holes), np.random.default_rng(seed)
    draw = partial(_FairDealer(mines, difficulty, random, job).deal, blank)
    if three_bv is None:
        return draw()
    check_span(shape, mines, three_bv)
    board = _nearest(draw, min(_DRAWN_CELLS // blank.cells.size, _FAIR_DRAWS), three_bv, job)
    room = room_for_mines(board, opening=not board.counts[board.start])
    return steer(board, three_bv, room, random, job, lambda moved: is_fair(moved, difficulty, job))


def daily_board(day: date) -> MineBoard:
    """Deals the board of the day: Intermediate, fair from its start, and of medium difficulty.

    This must never change, as all releases deal the same one. So it rests on no random generator.
    """
    blank = MineBoard(np.zeros((16, 16), np.int8), (8, 8))
    spots = np.flatnonzero(room_for_mines(blank, opening=True))

    def candidate(number: int) -> MineBoard:
        stream = hashlib.shake_256(f"mines {day.isoformat()} {number}".encode())
        order = np.frombuffer(stream.digest(4 * len(spots)), ">u4").argsort(kind="stable")
        return blank.with_mines(blank.geometry.mask(spots[order[:40]]))

    return next(b for b in map(candidate, count()) if is_fair(b, Difficulty.MEDIUM, UNWATCHED))


def _nearest(draw: Callable[[], MineBoard], draws: int, span: Span, job: Job) -> MineBoard:
    by_miss: dict[int, MineBoard] = {}
    for _ in range(max(draws, 1)):
        job.check()
        by_miss.setdefault(abs(span.miss(board := draw())), board)
        if 0 in by_miss:
            break
    return by_miss[min(by_miss)]


@dataclass
class _FairDealer:
    mines: int
    difficulty: Difficulty | None
    random: np.random.Generator
    job: Job

    def deal(self, blank: MineBoard) -> MineBoard:
        starts = [blank.start] if blank.start else _usual_starts(blank)
        for opening, start in product((True, False), starts):
            started = replace(blank, start=start)
            room = room_for_mines(started, opening)
            if self.mines > room.sum():
                continue
            if self.difficulty is Difficulty.EVIL:
                drawn = _scattered(started, room, self.mines, self.random)
                if board := make_evil(drawn, room, self.random, self.job):
                    return board
                # That search is long, and gains nothing from another start.
                break
            if board := self._drawn(started, room, opening):
                return board
            if opening and (board := self._grown(started, room)):
                return board
        raise UnmetError(self._failure(blank))

    def _drawn(self, blank: MineBoard, room: Mask, opening: bool) -> MineBoard | None:
        draws = min(_DRAWN_CELLS // room.size, _MOST_DRAWS)
        if opening and self.mines > _DENSEST_DRAWN * blank.solid.sum():
            return None
        beside_start = room & ~room_for_mines(blank, opening=True)
        for _ in range(draws if opening else max(draws, 1)):
            self.job.check()
            board = _scattered(blank, room, self.mines, self.random)
            if not opening and self.mines <= beside_start.sum():
                # A start that shows a number gets anywhere only if that number is the total.
                board = _scattered(blank, beside_start, self.mines, self.random)
            if opening and has_toss(board, board.mines):
                continue
            if is_fair(board, self.difficulty, self.job):
                return board
        return None

    def _grown(self, blank: MineBoard, room: Mask) -> MineBoard | None:
        failures = 0
        for _ in range(max(min(_GROWN_CELLS // room.size, _MOST_REGROWN), _MOST_GROWN)):
            drawn = _scattered(blank, room, self.mines, self.random)
            grown = grow(drawn, self.random, self.job, self.difficulty)
            if grown and (self.difficulty is None or is_fair(grown, self.difficulty, self.job)):
                return grown
            if (failures := failures + (grown is None)) == _MOST_GROWN:
                break
        return None

    def _failure(self, blank: MineBoard) -> str:
        if self.difficulty is not None:
            return tr(
                "found no board of that difficulty that can be cleared without guessing; "
                "try another difficulty, tiling, size, mine count or start cell"
            )
        return tr_count(
            "found no {rows} × {cols} board with {n} mine that can be cleared without guessing; "
            "try another size, mine count or start cell",
            "found no {rows} × {cols} board with {n} mines that can be cleared without guessing; "
            "try another size, mine count or start cell",
            self.mines,
            rows=blank.rows,
            cols=blank.cols,
        )


def _usual_starts(blank: MineBoard) -> list[Cell]:
    """Lists the cell nearest the center, and the first, whose opening takes less room."""
    rows, cols = blank.solid.nonzero()
    middle = (abs(rows - blank.rows // 2) + abs(cols - blank.cols // 2)).argmin()
    return [(int(rows[at]), int(cols[at])) for at in (middle, 0)]


def room_for_mines(board: MineBoard, opening: bool) -> Mask:
    """Finds the cells that may take a mine: not the start, nor with `opening` those beside it."""
    room = board.solid.copy()
    if start := board.start:
        for cell in (start, *(board.geometry.touching.of(start) if opening else ())):
            room[cell] = False
    return room


def _scattered(blank: MineBoard, room: Mask, mines: int, random: np.random.Generator) -> MineBoard:
    cells, spots = blank.cells.copy(), room.ravel().nonzero()[0]
    cells.put(spots[random.choice(len(spots), mines, replace=False)], MINE)
    return MineBoard(cells, blank.start, tiling=blank.tiling)
