"""The rule of No luck: a guess that has to be made is safe, and a needless one hits a mine.

No number that shows ever changes, so a game plays the same by the classic rules on its last board.
"""

from collections.abc import Sequence
from contextlib import suppress

import numpy as np

from studio.base.jobs import UNWATCHED, Job
from studio.board.editing import Box
from studio.board.grid import MAX_SIDE, Cell, Mask, spots_in
from studio.mines.board import MineBoard
from studio.mines.logic.budget import DEFAULT_WORK, Budget, TooHard
from studio.mines.logic.chances import analyze
from studio.mines.logic.clues import Impossible, clues_within
from studio.mines.logic.review import known_safe, sealed_cells
from studio.mines.logic.survey import Survey, WrongTotal
from studio.mines.rules import GameState

# The work for each of the two parts of No luck's verdict, and on a large board for each cell.
_LUCK_WORK, _WORK_PER_CELL = 20_000, 40
# How far from the click mines may move, attempt by attempt.
_REACHES = 1, 2, 4, 8, MAX_SIDE


def no_luck(state: GameState, cells: Sequence[Cell], job: Job = UNWATCHED) -> MineBoard:
    """Returns the board on which to open these covered cells, which one click or chord opens.

    Forced and needless mean what they do in a review. Where that cannot be decided, it is forced.
    """
    board = state.board
    work = max(_LUCK_WORK, _WORK_PER_CELL * board.cells.size)
    analysis = analyze(state.position, job=job, work=work)
    safe = known_safe(analysis, board.start)
    guessed = [cell for cell in cells if not safe[cell]]
    if not guessed or any(analysis.mines[cell] for cell in guessed):
        return board
    needless = False
    with suppress(TooHard):
        if analysis.exact and safe.any():
            needless = sealed_cells(analysis, cells, safe, Budget(work, job)) is None
    if needless == any(board.mines[cell] for cell in guessed):
        return board
    wanted = board.geometry.mask(map(board.geometry.spot, guessed[:1] if needless else guessed))
    loose = state.covered & ~safe & ~analysis.mines
    free = loose & ~wanted & ~board.geometry.touching.beside(state.opened)
    budget = Budget(DEFAULT_WORK, job)
    for reach in _REACHES:
        inside = wanted | loose & ~free & Box.around(guessed[0], reach).mask(board.shape)
        with suppress(Impossible, WrongTotal, TooHard):
            return _moved(state, inside, free, dict.fromkeys(spots_in(wanted), needless), budget)
    # No layout spares all the cells of this chord.
    return board


def _moved(
    state: GameState, inside: Mask, free: Mask, wanted: dict[int, bool], budget: Budget
) -> MineBoard:
    """Lays the mines `inside` anew, with those `wanted`; the `free` cells make up the total.

    Each cell stays as it is for as long as some layout allows that. Raises if there is none.
    """
    board, geometry = state.board, state.board.geometry
    total, cells = int((board.mines & (inside | free)).sum()), set(spots_in(inside))
    clues = clues_within(board, state.opened, inside)
    while True:
        clues |= {spot: (frozenset([spot]), int(mine)) for spot, mine in wanted.items()}
        found = Survey(clues, board.cols, budget)
        if found.too_hard:
            raise TooHard
        safe, mines, _ = found.decided_by_total(int(free.sum()), total)
        if not (undecided := cells - safe - mines):
            break
        wanted = {min(undecided): bool(board.mines.flat[min(undecided)])}
    spots = np.random.default_rng(sorted(cells)).permutation(np.flatnonzero(free)).tolist()
    spots.sort(key=lambda spot: not board.mines.flat[spot])
    laid = geometry.mask([*mines, *spots[: total - len(mines)]])
    return board.with_mines(board.mines & ~inside & ~free | laid)
