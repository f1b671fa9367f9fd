"""Changes a random board while playing it, where luck would never give the board that is wanted.

To make it fair: whenever logic is stuck, one number's undecided cells are emptied or filled, in
trade with undecided cells elsewhere. To make it evil: from each hard step, the mines that no number
touches are shuffled until the game comes to another. Both keep every earlier step valid.
"""

from random import Random

import numpy as np

from studio.base.jobs import Job
from studio.board.grid import Mask, spots_in
from studio.mines.board import MineBoard
from studio.mines.design.fairness import (
    EVIL_QUARTERS,
    EVIL_STEPS,
    STEP_WORK,
    Difficulty,
    HardStep,
    begin,
    is_evil,
    next_hard_step,
)
from studio.mines.logic.clues import Clue
from studio.mines.logic.deduction import CLEARED, OPENED, UNDECIDED, Deducer, Reasoning
from studio.mines.logic.forecast import has_toss

# Gives up after playing this many cells, or this many times.
_MOST_CELLS, _MOST_PASSES = 1_300_000, 30
_CLUES_COMPARED, _CLUES_PER_TRADE, _FEWEST_TO_FILL = 6, 20, 4

# An evil board may take playing this many cells. A shuffle costs as much as this many more.
_EVIL_CELLS, _OVERHEAD = 30_000_000, 500
# The shuffles that one step gets. Hard steps can be rare, so the early ones get more and more.
_PATIENCE, _MOST_PATIENCE = 100, 4000


def grow(
    board: MineBoard, seeds: np.random.Generator, job: Job, difficulty: Difficulty | None = None
) -> MineBoard | None:
    """Makes a proven fair board with the same start and total, or None if it gives up.

    It is no harder than `difficulty`, but may be easier.
    """
    up_to = difficulty.up_to if difficulty else Reasoning.MINE_TOTAL
    random = Random(int(seeds.integers(2**62)))
    for attempt in range(min(_MOST_CELLS // board.cells.size, _MOST_PASSES)):
        play = begin(board, job)
        # Filling walls the game in, so each pass that fails does less of it.
        _play_through(play, random, 0.8**attempt, difficulty)
        board = board.with_mines(play.mines if play.won else _shaken(play, random))
        if play.won and begin(board, job).advance(up_to):
            return board
    return None


def _play_through(
    play: Deducer, random: Random, filling: float, difficulty: Difficulty | None
) -> None:
    """Plays and trades until it wins or no trade is left."""
    density = play.mines_left / max(play.mines_left + play.safe_left, 1)
    pool = play.undecided()
    up_to = Reasoning.ONE_NUMBER if difficulty is Difficulty.EASY else Reasoning.TWO_NUMBERS
    while not play.advance(up_to):
        lacks_hard_step = difficulty is Difficulty.HARD and play.hardest < Reasoning.MANY_NUMBERS
        if lacks_hard_step and play.advance(Reasoning.MANY_NUMBERS):
            break
        if play.mines_left + play.safe_left < 0.75 * len(pool):
            pool = play.undecided()
        numbers = list(play.clues())
        traded = False
        # A long frontier takes several trades at once, as reading it again is slow.
        for _ in range(1 + len(numbers) // _CLUES_PER_TRADE):
            # Emptying pushes mines ahead of the game, to end in one lump; filling draws them back.
            crowded = play.mines_left > density * (play.mines_left + play.safe_left)
            fill = crowded and len(numbers) > _FEWEST_TO_FILL and random.random() < filling
            chosen = random.sample(numbers, min(len(numbers), _CLUES_COMPARED))
            options = [clue for clue in map(play.clue, chosen) if clue[0]]
            options.sort(key=lambda clue: len(clue[0]) - clue[1] if fill else clue[1])
            traded |= any(
                _trade(play, clue, mine, pool, random)
                for mine in (fill, not fill)
                for clue in options
            )
            play.advance(Reasoning.ONE_NUMBER)
        if not traded:
            break


def _trade(play: Deducer, clue: Clue, mine: bool, pool: list[int], random: Random) -> bool:
    """Makes all the clue's cells mines, or all safe, if other undecided cells can balance that."""
    cells, need = clue
    wrong = [spot for spot in sorted(cells) if play.is_mine[spot] != mine]
    elsewhere = play.mines_left - need if mine else play.safe_left - (len(cells) - need)
    if elsewhere < len(wrong):
        return False
    while wrong:
        other = random.choice(pool)
        if play.state[other] == UNDECIDED and play.is_mine[other] == mine and other not in cells:
            play.toggle(wrong.pop())
            play.toggle(other)
    return True


def _shaken(play: Deducer, random: Random) -> Mask:
    """Fills safe cells that the game did not reach with mines from the edge of what it did."""
    mines, beside = play.mines, play.geometry.touching.beside
    unreached = spots_in(play.mask(UNDECIDED) & ~mines)
    edge = mines & beside(play.mask(OPENED))
    wall = edge & beside(play.mask(UNDECIDED))
    wall = wall if wall.any() else edge
    if 2 * mines.sum() > (~play.mask(CLEARED)).sum():
        # Behind the wall lie only more walls, so clear a wide band.
        while (mines & wall).sum() < len(unreached) // 2 and wall.any() and not wall.all():
            play.job.check()
            wall |= beside(wall)
    givers = spots_in(mines & wall)
    count = min(len(givers), (len(unreached) + 1) // 2)
    mines.flat[random.sample(unreached, count)] = True
    mines.flat[random.sample(givers, count)] = False
    return mines


def make_evil(
    board: MineBoard, room: Mask, random: np.random.Generator, job: Job
) -> MineBoard | None:
    """Moves the mines within `room` until the board is evil. Returns None if it gives up."""
    assert board.start is not None
    first_click = HardStep(0, {board.geometry.spot(board.start)}, set(), True)
    path, tried, ever_won = [(Deducer(board, job, STEP_WORK), first_click)], 0, False
    for done in range(_EVIL_CELLS // (board.cells.size + _OVERHEAD)):
        job.check()
        # A step from which no game is won may have a 50/50 behind it.
        promising = ever_won and path[-1][1].quarter < 2
        if tried > min(_PATIENCE + promising * done // 2, _MOST_PATIENCE):
            # With so many steps and still no win, the fault lies far back.
            back = len(path) if len(path) > 2 * EVIL_STEPS else random.geometric(2 / 3)
            del path[max(len(path) - back, 1) :]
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
