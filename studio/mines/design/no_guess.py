"""Deals boards that logic alone clears."""

import hashlib
from dataclasses import dataclass, replace
from datetime import date
from functools import partial
from itertools import count, product

import numpy as np

from studio.base.errors import UnmetError
from studio.base.jobs import UNWATCHED, Job
from studio.base.text import tr, tr_count
from studio.board.geometry import SQUARES, Tiling
from studio.board.grid import Cell, Mask, Shape
from studio.mines import dealing
from studio.mines.board import MineBoard
from studio.mines.dealing import Seed, Span, room_for_mines, scattered
from studio.mines.design.fairness import Difficulty, is_fair
from studio.mines.design.growing import grow, make_evil
from studio.mines.logic.forecast import has_toss

# Drawing whole boards until one is fair favors none of them, but works only up to about
# Expert's density. Beyond that, or when the draws run out, boards are grown instead.
_DENSEST_DRAWN, _MOST_GROWN = 0.23, 4
# A grown board may come out easier than was asked. More are then grown, up to this many cells.
_GROWN_CELLS, _MOST_REGROWN = 130_000, 1000
# Fair boards that are tried before the nearest to a range of 3BV is steered into it.
_FAIR_DRAWS = 3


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
    blank, random = (
        dealing.blank_board(shape, mines, start, tiling, holes),
        np.random.default_rng(seed),
    )
    draw = partial(_FairDealer(mines, difficulty, random, job).deal, blank)
    if three_bv is None:
        return draw()
    dealing.check_span(shape, mines, three_bv)
    board = dealing.nearest(draw, dealing.draws_for(shape, _FAIR_DRAWS), three_bv, job)
    room = room_for_mines(board, opening=not board.counts[board.start])
    return dealing.steer(
        board, three_bv, room, random, job, lambda moved: is_fair(moved, difficulty, job)
    )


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
                drawn = scattered(started, room, self.mines, self.random)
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
        draws = dealing.draws_for(blank.shape)
        if opening and self.mines > _DENSEST_DRAWN * blank.solid.sum():
            return None
        beside_start = room & ~room_for_mines(blank, opening=True)
        for _ in range(draws if opening else max(draws, 1)):
            self.job.check()
            board = scattered(blank, room, self.mines, self.random)
            if not opening and self.mines <= beside_start.sum():
                # A start that shows a number gets anywhere only if that number is the total.
                board = scattered(blank, beside_start, self.mines, self.random)
            if opening and has_toss(board, board.mines):
                continue
            if is_fair(board, self.difficulty, self.job):
                return board
        return None

    def _grown(self, blank: MineBoard, room: Mask) -> MineBoard | None:
        failures = 0
        for _ in range(max(min(_GROWN_CELLS // room.size, _MOST_REGROWN), _MOST_GROWN)):
            drawn = scattered(blank, room, self.mines, self.random)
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
