"""Finds the cells that break a rule, or that do not fit the name of their cluster."""

import numpy as np

from studio.base.jobs import Job
from studio.board.grid import Grid, Mask
from studio.files.picture.pixels import LUMA, Indexes
from studio.mines.board import COVERED, FLAGGED, Position
from studio.mines.files.picture import glyphs
from studio.mines.files.picture.looks import Looks
from studio.mines.logic import Contradiction, analyze


def square_counts(mask: Mask) -> Grid:
    """Counts the mask's cells in each three by three square, on many boards at once."""
    tall = mask.astype(np.int8)
    tall[..., 1:, :] += mask[..., :-1, :]
    tall[..., :-1, :] += mask[..., 1:, :]
    counts = tall.copy()
    counts[..., 1:] += tall[..., :-1]
    counts[..., :-1] += tall[..., 1:]
    return counts


def deduce(cells: Grid, inked: Mask) -> tuple[Mask, Mask, Mask]:
    """Finds the cells that break a rule, the mines and the safe cells, going on past a fault."""
    hidden, numbers = cells < 0, (cells >= 0) & inked | (cells > 0)
    # A blank zero has opened its neighbors. One that is written may be the clue of a pencil puzzle.
    wrong = hidden & (square_counts((cells == 0) & ~inked) > 0)
    mines, safe = np.zeros((2, *cells.shape), np.bool_)
    for _ in range(3):
        undecided = hidden & ~mines & ~safe
        unknown = undecided & ~wrong
        missing, room = cells - square_counts(mines), square_counts(undecided)
        wrong |= numbers & (missing > room)
        filled = square_counts(numbers & ~wrong & (missing == room)) > 0
        mines |= unknown & filled
        missing = cells - square_counts(mines)
        wrong |= numbers & (missing < 0)
        safe |= unknown & ~filled & (square_counts(numbers & ~wrong & (missing == 0)) > 0)
    return wrong | numbers & (cells > square_counts(hidden & ~safe)), mines, safe


def wrong_flags(cells: Grid, safe: Mask) -> Mask:
    """Finds flags on safe cells, and numbers with too many: slips, or a misreading."""
    flags = cells == FLAGGED
    found: Mask = flags & safe | (cells > 0) & (square_counts(flags) > cells)
    return found


_LEAST_TINT = 25
_QUICK = 50_000


def against_the_rules(cells: Grid, inked: Mask, job: Job) -> Mask:
    wrong = deduce(cells, inked)[0]
    if not wrong.any():
        try:
            analyze(Position(cells, total_assumed=True), job=job, work=_QUICK)
        except Contradiction as error:
            for cell in error.cells:
                wrong[cell] = True
    return wrong


def of_flags(cells: Grid, clusters: Indexes, looks: Looks) -> Mask:
    """Finds wrong flags, and one like no other: the pointer, unless it is colored and on a mine."""
    _, mines, safe = deduce(cells, looks.inked.reshape(cells.shape))
    alone = np.bincount(clusters)[clusters].reshape(cells.shape) == 1
    colored = np.ptp(looks.ink, axis=1).reshape(cells.shape) > _LEAST_TINT
    return np.asarray(wrong_flags(cells, safe) | alone & (cells == FLAGGED) & ~(colored & mines))


def painted_flags(cells: Grid, clusters: Indexes, inked: Mask) -> Mask:
    """Finds flags that are only a color: a rare kind of covered cell, always on a mine."""
    blank = (cells == COVERED) & ~inked
    sizes = np.bincount(clusters[blank], minlength=clusters.max() + 1)
    mines = np.bincount(clusters[blank & deduce(cells, inked)[1]], minlength=len(sizes))
    painted = (sizes > 1) & (2 * sizes < sizes.max()) & (mines > 0.8 * sizes)
    return np.asarray(painted[clusters] & ~(cells == FLAGGED).any())


def strays(looks: Looks, clusters: Indexes, names: Grid) -> Mask:
    """Finds digits with another's shape, and blank cells partly covered or on the wrong ground."""
    own, each = names[clusters], np.arange(len(looks))
    misfit = glyphs.misfits(looks.outline)[:, :9]
    other_digit = (own > 0) & (misfit[each, own] > misfit.min(axis=1) + 0.02)
    gaps = looks.ground_gaps(looks.means(clusters))
    across = np.where((own < 0)[:, None] != (names < 0), gaps, np.inf).min(axis=1)
    other_ground = (across < 15) & (gaps[each, clusters] > 2 * across + 8)
    spread, blank = (looks.sketch @ LUMA).std(axis=1), ~looks.inked
    covered = spread > 12 + 2 * (np.median(spread[blank]) if blank.any() else 0)
    return np.asarray(other_digit | blank & (other_ground | covered))
