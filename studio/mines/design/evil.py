"""Deals boards that need hard reasoning again and again.

The mines that no number touches can be laid anew without changing anything that was proven. So
from each hard step they are shuffled until the game soon comes to another, or else it steps back.
"""

import numpy as np

from studio.base.jobs import Job
from studio.board.grid import Mask
from studio.mines.board import MineBoard
from studio.mines.design.fairness import (
    EVIL_QUARTERS,
    EVIL_STEPS,
    STEP_LIMITS,
    HardStep,
    is_evil,
    next_hard_step,
)
from studio.mines.logic.deduction import Deducer, Reasoning
from studio.mines.logic.forecast import has_toss

# It gives up after playing this many cells. A shuffle costs as much as this many more.
_MOST_CELLS, _OVERHEAD = 30_000_000, 500
# The shuffles that one step gets. Hard steps can be rare, so the early ones get more and more.
_PATIENCE, _MOST_PATIENCE = 100, 4000


def make_evil(
    board: MineBoard, room: Mask, random: np.random.Generator, job: Job
) -> MineBoard | None:
    """Moves the mines within `room` until the board is evil. Returns None if it gives up."""
    assert board.start is not None
    first_click = HardStep(0, {board.geometry.spot(board.start)}, set(), True)
    path, tried, ever_won = [(Deducer(board, job, STEP_LIMITS), first_click)], 0, False
    for done in range(_MOST_CELLS // (board.cells.size + _OVERHEAD)):
        job.check()
        # A step from which no game is won may have a 50/50 behind it.
        promising = ever_won and path[-1][1].quarter < 2
        if tried > min(_PATIENCE + promising * done // 2, _MOST_PATIENCE):
            del path[max(len(path) - random.geometric(2 / 3), 1) :]
            tried, ever_won = 0, False
        play, last, tried = path[-1][0].fork(), path[-1][1], tried + 1
        play.shuffle_unseen(room, random)
        if has_toss(board, play.mines):
            continue
        play.conclude(Reasoning.MANY_NUMBERS, (), last.safe, last.mines)
        steps = [step for _, step in path[1:]]
        if play.advance(Reasoning.TWO_NUMBERS):
            if is_evil(steps, won=True):
                return board.with_mines(play.mines)
            ever_won = True
        elif _helps(steps, play.quarter) and (step := next_hard_step(play)) and step.exact:
            path.append((play, step))
            tried, ever_won = 0, False
    return None


def _helps(steps: list[HardStep], quarter: int) -> bool:
    """Tells whether one more step in this quarter is of use, and leaves enough quarters ahead."""
    quarters = {step.quarter for step in steps}
    lacking = EVIL_QUARTERS - len(quarters)
    wanted = quarter not in quarters or lacking <= 0 or len(steps) + lacking < EVIL_STEPS
    return wanted and len(quarters.union(range(quarter, 4))) >= EVIL_QUARTERS
