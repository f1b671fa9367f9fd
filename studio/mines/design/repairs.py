"""Makes a painted board fair, changing as little as it can find."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

import numpy as np

from studio.common.errors import UnmetError
from studio.common.grid import Mask, count_around, label_areas
from studio.common.jobs import UNWATCHED, Job, Steps
from studio.common.text import tr
from studio.mines.analysis.clues import cell_at, distance, mask_of, spots_in
from studio.mines.analysis.play import FLAGGED, OPENED, UNDECIDED, Play, Reasoning
from studio.mines.board import MINE, OPEN, SAFE, MineBoard
from studio.mines.design.fairness import begin, has_beginning

# These bound the cells played in trials: for one choice, and for taking needless changes back.
_TRIAL_CELLS, _TIDYING_CELLS = 20_000, 200_000
_MOST_TRIALS, _FEWEST_TRIALS = 40, 3
_MOST_CELLS, _MOST_PASSES = 1_500_000, 300


def open_cells(board: MineBoard, *, job: Job = UNWATCHED) -> MineBoard:
    """Keeps every mine, and opens unlocked cells from the start until the board is proven fair."""
    board = _with_beginning(board, job)
    play, random = begin(board, job), Random(0)
    safe_cells = board.cells.size - board.total
    given = []
    while not play.advance():
        job.report(Steps(safe_cells - play.safe_left, safe_cells))
        allowed = play.mask(UNDECIDED) & ~board.mines & ~board.locked
        if not allowed.any():
            raise UnmetError(tr("logic gets stuck where every safe cell is locked; unlock some"))
        for _ in range(_batch(board, play)):
            if not (allowed := allowed & play.mask(UNDECIDED)).any():
                break
            options = _sample(allowed & _beside(play), random, _trials(board))
            options += _sample(allowed & (board.counts == 0), random, _trials(board) // 3)
            spot = min(
                options or _sample(allowed, random, _trials(board)),
                key=lambda spot: _left_after_opening(play, spot),
            )
            given.append(spot)
            play.open([spot])
            play.advance(Reasoning.TWO_NUMBERS)

    def opening(spots: list[int]) -> MineBoard:
        return board.with_cells(np.where(mask_of(spots, board.shape), np.int8(OPEN), board.cells))

    if len(given) * board.cells.size <= _TIDYING_CELLS:
        for spot in given[:-1]:
            if begin(opening(fewer := [s for s in given if s != spot]), job).advance():
                given = fewer
    return opening(given)


def move_mines(board: MineBoard, *, seed: int = 0, job: Job = UNWATCHED) -> MineBoard:
    """Moves unlocked mines to unlocked cells until the board is proven fair."""
    board = original = _with_beginning(board, job)
    random = Random(seed)
    movable = ~board.locked & (board.cells != OPEN)
    if board.start is not None:
        movable[board.start] = False
    for _ in range(min(_MOST_CELLS // board.cells.size, _MOST_PASSES)):
        play = begin(board, job)
        if play.advance():
            return _tidied(original, board, job)
        if not (movable & board.mines).any() or not (movable & ~board.mines).any():
            break
        moved = _with_mines(board, _move_while_playing(board, play, movable, random))
        board = moved if moved != board else _move_any(board, play, movable, random)
    raise UnmetError(
        tr("found no way to make this board fair by moving unlocked mines; try opening cells")
    )


def _move_while_playing(board: MineBoard, play: Play, movable: Mask, random: Random) -> Mask:
    """Moves mines among the undecided cells for as long as that gets the game further."""
    safe_cells = board.cells.size - board.total
    while not play.won:
        play.job.report(Steps(safe_cells - play.safe_left, safe_cells))
        best = play
        for _ in range(_batch(board, play)):
            loose = play.mask(UNDECIDED) & movable
            for move in _moves(play.mines, loose & _beside(play), loose, random, _trials(board)):
                trial = play.fork()
                for spot in move:
                    trial.toggle(spot)
                trial.advance(Reasoning.TWO_NUMBERS)
                best = min(best, trial, key=lambda play: play.safe_left)
            if best is play:
                return play.mines
            play = best
        play.advance()
    return play.mines


def _move_any(board: MineBoard, play: Play, movable: Mask, random: Random) -> MineBoard:
    """Makes the best of some moves near where the game is stuck, even if none helps at once."""
    near = _beside(play) | (play.mask(FLAGGED) & (count_around(play.mask(UNDECIDED)) > 0))
    for _ in range(random.randrange(3)):
        near |= count_around(near) > 0
    while near.any() and not (near & movable).any():
        near |= count_around(near) > 0
    options = []
    for move in _moves(board.mines, near & movable, movable, random, _trials(board)):
        option = _with_mines(board, board.mines ^ mask_of(move, board.shape))
        trial = begin(option, play.job)
        trial.advance()
        if trial.won:
            return option
        options.append((trial.safe_left, option))
    return min(options, key=lambda option: option[0])[1] if options else board


def _moves(
    mines: Mask, near: Mask, allowed: Mask, random: Random, count: int
) -> Iterator[tuple[int, int]]:
    """Pairs of a mine and a safe cell, one of them in `near` and the other mostly close to it."""
    firsts = spots_in(near)
    partners = {True: spots_in(allowed & ~mines), False: spots_in(allowed & mines)}
    for _ in range(count if firsts else 0):
        first = random.choice(firsts)
        if others := partners[bool(mines[cell_at(first)])]:
            others = random.sample(others, min(len(others), random.choice((1, 4, 16, 64))))
            yield first, min(others, key=lambda other: distance(first, other))


def _tidied(original: MineBoard, board: MineBoard, job: Job) -> MineBoard:
    """Takes back the moves that later ones made needless."""
    taken = spots_in(original.mines & ~board.mines)
    placed = spots_in(board.mines & ~original.mines)
    pairs = sorted(((a, b) for a in taken[:50] for b in placed[:50]), key=lambda p: distance(*p))
    restored = set[int]()
    for pair in pairs[: min(_TIDYING_CELLS // board.cells.size, 4 * len(taken))]:
        if restored.isdisjoint(pair):
            option = _with_mines(board, board.mines ^ mask_of(pair, board.shape))
            if begin(option, job).advance():
                board = option
                restored.update(pair)
    return board


def _with_beginning(board: MineBoard, job: Job) -> MineBoard:
    """Gives a board that has no beginning the start cell from which logic gets furthest."""
    if has_beginning(board):
        return board
    if board.mines.all():
        raise UnmetError(tr("this board has no safe cell to start from"))
    lowest = board.counts == board.counts[~board.mines].min()
    labels = label_areas(lowest, diagonal=True)[lowest]
    _, firsts, sizes = np.unique(labels, return_index=True, return_counts=True)
    spots = np.array(spots_in(lowest))[firsts[np.argsort(-sizes, kind="stable")]].tolist()
    untouched = Play(board.mines, job)
    start = min(
        spots[: _trials(board)],
        key=lambda spot: _left_after_opening(untouched, spot, Reasoning.MINE_TOTAL),
    )
    return replace(board, start=cell_at(start))


def _left_after_opening(play: Play, spot: int, up_to: Reasoning = Reasoning.TWO_NUMBERS) -> int:
    trial = play.fork()
    trial.open([spot])
    trial.advance(up_to)
    return trial.safe_left


def _with_mines(board: MineBoard, mines: Mask) -> MineBoard:
    safe = np.where(board.cells == OPEN, np.int8(OPEN), np.int8(SAFE))
    return board.with_cells(np.where(mines, np.int8(MINE), safe))


def _beside(play: Play) -> Mask:
    """The undecided cells that touch a number."""
    return play.mask(UNDECIDED) & (count_around(play.mask(OPENED)) > 0)


def _sample(mask: Mask, random: Random, count: int) -> list[int]:
    spots = spots_in(mask)
    return random.sample(spots, min(len(spots), count))


def _trials(board: MineBoard) -> int:
    return max(min(_TRIAL_CELLS // board.cells.size, _MOST_TRIALS), _FEWEST_TRIALS)


def _batch(board: MineBoard, play: Play) -> int:
    """How many changes to make before reasoning in full again, which is slow on large boards."""
    return 1 + len(play.clues()) // 60 if board.cells.size > 2500 else 1
