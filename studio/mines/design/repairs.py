"""Makes a painted board fair, changing as little as it can find."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import product
from random import Random

import numpy as np

from studio.base.errors import UnmetError
from studio.base.jobs import UNWATCHED, Job
from studio.base.text import tr
from studio.board.grid import Mask, spots_in
from studio.mines.board import MineBoard
from studio.mines.design.fairness import begin, has_beginning
from studio.mines.logic.deduction import FLAGGED, UNDECIDED, Deducer, Reasoning

# These bound the cells played in trials: for one choice, and for taking needless changes back.
_TRIAL_CELLS, _TIDYING_CELLS = 20_000, 200_000
_MOST_TRIALS, _FEWEST_TRIALS = 40, 3
# Moving gives up after playing this many cells, or this many games that get no further.
_MOST_CELLS, _PATIENCE = 2_000_000, 12


def open_cells(board: MineBoard, *, job: Job = UNWATCHED) -> MineBoard:
    """Keeps every mine, and opens unlocked cells from the start until the board is proven fair."""
    board = _with_beginning(board, job)
    play, random = begin(board, job), Random(0)
    given = []
    while not play.advance():
        job.report(play.progress)
        allowed = play.mask(UNDECIDED) & ~board.mines & ~board.locked
        if not allowed.any():
            raise UnmetError(tr("logic gets stuck where every safe cell is locked; unlock some"))
        for _ in range(_batch(board, play)):
            if not (allowed := allowed & play.mask(UNDECIDED)).any():
                break
            options = _sample(allowed & play.frontier(), random, _trials(board))
            options += _sample(allowed & (board.counts == 0), random, _trials(board) // 3)
            spot = min(
                options or _sample(allowed, random, _trials(board)),
                key=lambda spot: _left_after_opening(play, spot),
            )
            given.append(spot)
            play.open([spot])
            play.advance(Reasoning.TWO_NUMBERS)

    def opening(spots: list[int]) -> MineBoard:
        return board.with_clues(board.clues | board.geometry.mask(spots))

    if len(given) * board.cells.size <= _TIDYING_CELLS:
        for spot in given[:-1]:
            if begin(opening(fewer := [s for s in given if s != spot]), job).advance():
                given = fewer
    return opening(given)


def move_mines(board: MineBoard, *, seed: int = 0, job: Job = UNWATCHED) -> MineBoard:
    """Moves unlocked mines to unlocked cells until the board is proven fair."""
    board = original = _with_beginning(board, job)
    random = Random(seed)
    movable = board.covered & ~board.locked
    if board.start is not None:
        movable[board.start] = False
    fewest_left, patience = board.cells.size, _PATIENCE
    for _ in range(_MOST_CELLS // board.cells.size):
        play = begin(board, job)
        if play.advance():
            return _tidied(original, board, job)
        patience = _PATIENCE if play.safe_left < fewest_left else patience - 1
        fewest_left = min(fewest_left, play.safe_left)
        if not (patience and (movable & board.mines).any() and (movable & ~board.mines).any()):
            break
        moved = board.with_mines(_move_while_playing(board, play, movable, random))
        board = moved if moved != board else _move_any(board, play, movable, random)
    raise UnmetError(
        tr(
            "found no way to make this board fair by moving unlocked mines; "
            "try another start cell, fewer locks, or opening cells"
        )
    )


def _move_while_playing(board: MineBoard, play: Deducer, movable: Mask, random: Random) -> Mask:
    """Moves mines among the undecided cells for as long as that gets the game further."""
    while not play.won:
        play.job.report(play.progress)
        before = play
        for _ in range(_batch(board, play)):
            loose, trials = play.mask(UNDECIDED) & movable, _trials(board)
            moves = _moves(play, loose & play.frontier(), loose, random, trials)
            play = (
                _furthest(play, moves)
                or _furthest(play, _clearings(play, loose, random, trials))
                or play
            )
        if play is before:
            break
        play.advance()
    return play.mines


def _furthest(play: Deducer, changes: Iterable[Sequence[int]]) -> Deducer | None:
    """Returns the game after the change that opens the most cells, if any opens one."""
    best = play
    for change in changes:
        trial = play.fork()
        for spot in change:
            trial.toggle(spot)
        trial.advance(Reasoning.TWO_NUMBERS)
        if trial.safe_left < best.safe_left:
            best = trial
    return None if best is play else best


def _clearings(play: Deducer, allowed: Mask, random: Random, count: int) -> Iterator[list[int]]:
    """Yields moves that take all the undecided mines away from one number, the fewest that any
    has."""
    loose = set(spots_in(allowed))
    safe = spots_in(allowed & ~play.mines)
    options = [
        (mines, cells)
        for cells, _ in play.clues().values()
        if loose.issuperset(mines := [spot for spot in sorted(cells) if play.is_mine[spot]])
    ]
    fewest = min((len(mines) for mines, _ in options), default=0)
    options = [option for option in options if len(option[0]) == fewest]
    for _ in range(count if options else 0):
        mines, cells = random.choice(options)
        homes = [s for s in random.sample(safe, min(len(safe), 16 * fewest)) if s not in cells]
        if len(homes) >= fewest:
            yield mines + sorted(homes, key=partial(play.geometry.distance, mines[0]))[:fewest]


def _move_any(board: MineBoard, play: Deducer, movable: Mask, random: Random) -> MineBoard:
    """Makes the best of some moves near where the game is stuck, even if none helps at once."""
    beside = board.geometry.touching.beside
    near = play.frontier() | (play.mask(FLAGGED) & beside(play.mask(UNDECIDED)))
    for _ in range(random.randrange(3)):
        near |= beside(near)
    while near.any() and not (near & movable).any():
        near |= beside(near)
    options = []
    for move in _moves(Deducer(board), near & movable, movable, random, _trials(board)):
        option = board.with_mines(board.mines ^ board.geometry.mask(move))
        trial = begin(option, play.job)
        trial.advance()
        if trial.won:
            return option
        options.append((trial.safe_left, option))
    return min(options, key=lambda option: option[0])[1] if options else board


def _moves(
    play: Deducer, near: Mask, allowed: Mask, random: Random, count: int
) -> Iterator[tuple[int, int]]:
    """Yields pairs of a mine and a safe cell, one of them in `near` and the other mostly close to
    it."""
    firsts, mines = spots_in(near), play.mines
    partners = {True: spots_in(allowed & ~mines), False: spots_in(allowed & mines)}
    for _ in range(count if firsts else 0):
        first = random.choice(firsts)
        if others := partners[bool(play.is_mine[first])]:
            others = random.sample(others, min(len(others), random.choice((1, 4, 16, 64))))
            yield first, min(others, key=partial(play.geometry.distance, first))


def _tidied(original: MineBoard, board: MineBoard, job: Job) -> MineBoard:
    """Takes back the moves that later ones made needless."""
    taken = spots_in(original.mines & ~board.mines)
    placed = spots_in(board.mines & ~original.mines)
    pairs = sorted(product(taken[:50], placed[:50]), key=lambda p: board.geometry.distance(*p))
    restored = set[int]()
    for pair in pairs[: min(_TIDYING_CELLS // board.cells.size, 4 * len(taken))]:
        if restored.isdisjoint(pair):
            option = board.with_mines(board.mines ^ board.geometry.mask(pair))
            if begin(option, job).advance():
                board = option
                restored.update(pair)
    return board


def _with_beginning(board: MineBoard, job: Job) -> MineBoard:
    """Gives a board that has no beginning the start cell from which logic gets furthest."""
    if has_beginning(board):
        return board
    if not board.safe.any():
        raise UnmetError(tr("this board has no safe cell to start from"))
    lowest = board.counts == board.counts[board.safe].min()
    labels = board.geometry.touching.areas(lowest)[lowest]
    _, firsts, sizes = np.unique(labels, return_index=True, return_counts=True)
    spots = np.array(spots_in(lowest))[firsts[np.argsort(-sizes, kind="stable")]].tolist()
    untouched = Deducer(board, job)
    start = min(
        spots[: _trials(board)],
        key=lambda spot: _left_after_opening(untouched, spot, Reasoning.MINE_TOTAL),
    )
    return replace(board, start=board.geometry.cell(start))


def _left_after_opening(play: Deducer, spot: int, up_to: Reasoning = Reasoning.TWO_NUMBERS) -> int:
    trial = play.fork()
    trial.open([spot])
    trial.advance(up_to)
    return trial.safe_left


def _sample(mask: Mask, random: Random, count: int) -> list[int]:
    spots = spots_in(mask)
    return random.sample(spots, min(len(spots), count))


def _trials(board: MineBoard) -> int:
    return max(min(_TRIAL_CELLS // board.cells.size, _MOST_TRIALS), _FEWEST_TRIALS)


def _batch(board: MineBoard, play: Deducer) -> int:
    """Tells how many changes to make before reasoning in full again, which is slow on large
    boards."""
    return 1 + len(play.clues()) // 60 if board.cells.size > 2500 else 1
