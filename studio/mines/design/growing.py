"""Makes a random board fair while playing it, for sizes and densities where luck never would.

Whenever logic is stuck, one number's undecided cells are emptied or filled, in trade with cells
that are still undecided elsewhere. That keeps every earlier step valid (see `Deducer.toggle`).
"""

from random import Random

import numpy as np

from studio.base.jobs import Job
from studio.board.grid import Mask, spots_in
from studio.mines.board import MineBoard
from studio.mines.design.fairness import Difficulty, begin
from studio.mines.logic.clues import Clue
from studio.mines.logic.deduction import CLEARED, OPENED, UNDECIDED, Deducer, Reasoning

# Gives up after playing this many cells, or this many times.
_MOST_CELLS, _MOST_PASSES = 1_300_000, 30
# With this few cells undecided, exact reasoning is cheap and the total may finish the game.
_ENDING = 24
_LARGEST_POCKET = 20
_CLUES_COMPARED, _CLUES_PER_TRADE, _FEWEST_TO_FILL = 6, 20, 4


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
        changed = _play_through(play, random, 0.8**attempt, difficulty)
        if play.won and not changed:
            return board
        mines = play.mines
        if not play.won:
            _shake(play, mines, random)
        board = board.with_mines(mines)
        if play.won and begin(board, job).advance(up_to):
            return board
    return None


def _play_through(
    play: Deducer, random: Random, filling: float, difficulty: Difficulty | None
) -> bool:
    """Plays and trades until it wins or no trade is left. Returns whether a mine moved."""
    density = play.mines_left / max(play.mines_left + play.safe_left, 1)
    pool = play.undecided()
    changed = False
    up_to = difficulty.up_to if difficulty else Reasoning.MINE_TOTAL
    while not play.advance(min(up_to, Reasoning.TWO_NUMBERS)):
        undecided = play.mines_left + play.safe_left
        if undecided <= _ENDING and play.fork().advance(up_to):
            play.advance(up_to)
            break
        lacks_hard_step = difficulty is Difficulty.HARD and play.hardest < Reasoning.MANY_NUMBERS
        if lacks_hard_step and play.advance(Reasoning.MANY_NUMBERS):
            break
        if undecided < 0.75 * len(pool):
            pool = play.undecided()
            if _fill_pockets(play, pool, random):
                changed = True
                continue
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
        changed = True
    return changed


def _fill_pockets(play: Deducer, pool: list[int], random: Random) -> bool:
    """Fills the small areas that flags have walled in, while there are still mines to trade."""
    undecided = play.mask(UNDECIDED)
    areas = play.geometry.touching.areas(undecided)
    reachable = areas[play.frontier()]
    small = np.bincount(areas.ravel())[areas] <= _LARGEST_POCKET
    walled_in = undecided & small & ~np.isin(areas, reachable)
    cells = frozenset(spots_in(walled_in))
    mines = sum(play.is_mine[spot] for spot in cells)
    return mines < len(cells) and _trade(play, (cells, mines), True, pool, random)


def _trade(play: Deducer, clue: Clue, mine: bool, pool: list[int], random: Random) -> bool:
    """Makes all the clue's cells mines, or all safe, if other undecided cells can balance that."""
    cells, need = clue
    wrong = [spot for spot in sorted(cells) if play.is_mine[spot] != mine]
    elsewhere = play.mines_left - need if mine else play.safe_left - (len(cells) - need)
    if elsewhere < len(wrong):
        return False
    for spot in wrong:
        while True:
            other = random.choice(pool)
            if (
                play.state[other] == UNDECIDED
                and play.is_mine[other] == mine
                and other not in cells
            ):
                break
        play.toggle(spot)
        play.toggle(other)
    return True


def _shake(play: Deducer, mines: Mask, random: Random) -> None:
    """Fills safe cells that the game did not reach with mines from the edge of what it did."""
    unreached, beside = spots_in(play.mask(UNDECIDED) & ~mines), play.geometry.touching.beside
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
