"""Moves one mine at a time toward a wanted 3BV or difficulty, where luck would never get there."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from studio.common.grid import Mask
from studio.common.jobs import Job
from studio.mines.board import MineBoard
from studio.mines.metrics import three_bv

# The work is counted in cells, so that a seed gives the same board on any machine. A look at a
# board costs as much as this many more, and playing it by logic so many times as much.
_MOST_WORK, _OVERHEAD, _PLAYING = 24_000_000, 1500, 12
# Each time that so many tries bring no new best, it strays one further, up to a limit.
_STALLED, _FURTHEST, _HOPELESS = 100, 2, 3000


class Span(NamedTuple):
    """A range of 3BV, with both ends."""

    low: int
    high: int

    def miss(self, board: MineBoard) -> int:
        """By how much the board lies above the range, or below it if negative."""
        value = three_bv(board)
        return value - min(max(value, self.low), self.high)


def steer(
    board: MineBoard,
    span: Span,
    kept_clear: Mask,
    random: np.random.Generator,
    job: Job,
    holds: Callable[[MineBoard], bool] | None = None,
) -> MineBoard | None:
    """A board within `span` of which `holds` is still true, or None if it gives up."""
    miss, idle = span.miss(board), 0
    best = abs(miss)
    looks = _MOST_WORK // (board.cells.size + _OVERHEAD)
    while miss and looks > 0 and idle < _HOPELESS:
        job.check()
        moved = _move_a_mine(board, kept_clear, random, clumping=miss > 0 and looks % 4 > 0)
        new_miss, looks, idle = span.miss(moved), looks - 1, idle + 1
        if abs(new_miss) < max(abs(miss), best + min(idle // _STALLED, _FURTHEST)):
            looks -= _PLAYING if holds else 0
            if holds is None or holds(moved):
                board, miss = moved, new_miss
        if abs(miss) < best:
            best, idle = abs(miss), 0
    return None if miss else board


def _move_a_mine(
    board: MineBoard, kept_clear: Mask, random: np.random.Generator, clumping: bool
) -> MineBoard:
    """Mines in clumps leave more zeros, and so a lower 3BV."""
    mines = board.mines.copy()
    givers, takers = np.flatnonzero(mines), np.flatnonzero(~mines & ~kept_clear)
    if not (givers.size and takers.size):
        return board
    choices = 4 if clumping else 1
    givers, takers = random.choice(givers, choices), random.choice(takers, choices)
    company = board.geometry.touching.count(mines).ravel()
    mines.flat[givers[company[givers].argmin()]] = False
    mines.flat[takers[company[takers].argmax()]] = True
    return MineBoard.from_mines(mines, board.start)
