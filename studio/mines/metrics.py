"""How much work a board is. Cells that are open from the start make no difference here."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from studio.board.grid import Labels, Mask
from studio.mines.board import MineBoard


class _Work(NamedTuple):
    """What 3BV counts: the openings, and the numbers outside them."""

    zeros: Mask
    areas: Labels
    openings: int
    # Numbers that touch no zero, so that each needs a click of its own.
    lone: Mask


@lru_cache(maxsize=4)
def _work(board: MineBoard) -> _Work:
    zeros, touching = board.counts == 0, board.geometry.touching
    lone = (board.counts > 0) & ~touching.beside(zeros)
    areas = touching.areas(zeros)
    return _Work(zeros, areas, _distinct(areas[zeros]), lone)


def _distinct(labels: Labels) -> int:
    return int(np.count_nonzero(np.bincount(labels)))


def openings(board: MineBoard) -> int:
    """Counts the connected groups of zeros."""
    return _work(board).openings


def three_bv(board: MineBoard) -> int:
    """Counts the fewest left clicks that clear the board without chording."""
    return openings(board) + int(_work(board).lone.sum())


def solved_three_bv(board: MineBoard, opened: Mask) -> int:
    """Counts the 3BV that is done. An opening counts once it is open to its rim."""
    work = _work(board)
    covered = board.solid & ~opened
    unfinished = work.zeros & (covered | board.geometry.touching.beside(covered))
    return work.openings - _distinct(work.areas[unfinished]) + int((work.lone & opened).sum())
