"""Makes a painted board fair with few changes, which keep its symmetry where they can."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import product
from random import Random

import numpy as np

from studio.base.errors import UnmetError
from studio.base.jobs import UNWATCHED, Job
from studio.base.text import tr
from studio.board.grid import Mask, spots_in
from studio.board.symmetry import Symmetry
from studio.mines.board import MineBoard
from studio.mines.dealing import room_for_mines
from studio.mines.design.fairness import begin, has_beginning, is_fair
from studio.mines.logic.deduction import FLAGGED, UNDECIDED, Deducer, Reasoning

# These bound the cells played in trials: for one choice, and for taking needless changes back.
_TRIAL_CELLS, _TIDYING_CELLS = 20_000, 200_000
_MOST_TRIALS, _FEWEST_TRIALS = 40, 3
# Moving gives up after playing this many cells, or this many games that get no further.
_MOST_CELLS, _PATIENCE = 2_000_000, 12


def open_cells(board: MineBoard, *, job: Job = UNWATCHED) -> MineBoard:
    """Keeps every mine, and opens unlocked cells from the start until the board is proven fair."""
    return _repaired(board, _Repair.by_opening, job)


def move_mines(board: MineBoard, *, job: Job = UNWATCHED) -> MineBoard:
    """Moves unlocked mines to unlocked cells until the board is proven fair."""
    return _repaired(board, _Repair.by_moving, job)


def _repaired(board: MineBoard, method: Callable[["_Repair"], MineBoard], job: Job) -> MineBoard:
    board = board if has_beginning(board) else _with_best_start(board, job)
    if (symmetry := Symmetry.of(board)) is not Symmetry.NONE:
        with suppress(UnmetError):
            return method(_Repair(board, symmetry, job))
    return method(_Repair(board, Symmetry.NONE, job))


class _Repair:
    """One attempt, in which a cell changes only together with its images under the symmetry."""

    def __init__(self, board: MineBoard, symmetry: Symmetry, job: Job) -> None:
        self._board, self._symmetry, self._random, self._job = board, symmetry, Random(0), job
        self._orbits, self._trials = symmetry.orbits(board.geometry).ravel(), _trials(board)

    def _images(self, spots: list[int]) -> list[int]:
        if self._symmetry is Symmetry.NONE:
            return spots
        return spots_in(np.isin(self._orbits, self._orbits[spots]))

    def _whole(self, cells: Mask) -> Mask:
        """Keeps the cells whose images are all among them."""
        return ~self._symmetry.spread(self._board.geometry, ~cells)

    def _sample(self, cells: Mask, count: int) -> list[int]:
        spots = spots_in(cells)
        return self._random.sample(spots, min(len(spots), count))

    def by_opening(self) -> MineBoard:
        board, play = self._board, begin(self._board, self._job)
        allowed, given = self._whole(board.safe & ~board.locked), []
        while not play.advance():
            self._job.report(play.progress)
            if not (allowed := allowed & play.mask(UNDECIDED)).any():
                text = tr("logic gets stuck where every safe cell is locked; unlock some")
                raise UnmetError(text)
            for _ in range(_batch(play)):
                options = self._sample(allowed & play.frontier(), self._trials)
                options += self._sample(allowed & (board.counts == 0), self._trials // 3)
                options = options or self._sample(allowed, self._trials)
                given.append(min(options, key=lambda spot: _left_after(play, self._images([spot]))))
                play.open(self._images(given[-1:]))
                play.advance(Reasoning.TWO_NUMBERS)
                if not (allowed := allowed & play.mask(UNDECIDED)).any():
                    break

        def opening(spots: list[int]) -> MineBoard:
            return board.with_clues(board.clues | board.geometry.mask(self._images(spots)))

        for spot in given[:-1] if len(given) * board.cells.size <= _TIDYING_CELLS else ():
            if is_fair(opening(fewer := [s for s in given if s != spot]), None, self._job):
                given = fewer
        return opening(given)

    def by_moving(self) -> MineBoard:
        board = self._board
        movable = self._whole(room_for_mines(board, opening=False) & board.covered & ~board.locked)
        fewest_left, patience = board.cells.size, _PATIENCE
        for _ in range(_MOST_CELLS // board.cells.size):
            play = begin(board, self._job)
            if play.advance():
                return self._tidied(board)
            patience = _PATIENCE if play.safe_left < fewest_left else patience - 1
            fewest_left = min(fewest_left, play.safe_left)
            if not (patience and (movable & board.mines).any() and (movable & ~board.mines).any()):
                break
            moved = board.with_mines(self._move_while_playing(play, movable))
            board = moved if moved != board else self._move_any(board, play, movable)
        raise UnmetError(
            tr(
                "found no way to make this board fair by moving unlocked mines; "
                "try another start cell, fewer locks, or opening cells"
            )
        )

    def _move_while_playing(self, play: Deducer, movable: Mask) -> Mask:
        """Moves mines among the undecided cells for as long as that gets the game further."""
        while not play.advance():
            self._job.report(play.progress)
            before = play
            for _ in range(_batch(play)):
                loose = self._whole(play.mask(UNDECIDED) & movable)
                moves = self._moves(play.mines, loose & play.frontier(), loose)
                moved = _furthest(play, moves) or _furthest(play, self._clearings(play, loose))
                play = moved or play
            if play is before:
                break
        return play.mines

    def _move_any(self, board: MineBoard, play: Deducer, movable: Mask) -> MineBoard:
        """Makes the best of some moves near where the game is stuck, even if none helps at once."""
        beside = board.geometry.touching.beside
        near = play.frontier() | (play.mask(FLAGGED) & beside(play.mask(UNDECIDED)))
        for _ in range(self._random.randrange(3)):
            near |= beside(near)
        while near.any() and not (near & movable).any() and (beside(near) & ~near).any():
            near |= beside(near)
        options = []
        for move in self._moves(board.mines, near & movable, movable):
            option = board.with_mines(board.mines ^ board.geometry.mask(move))
            if (trial := begin(option, self._job)).advance():
                return option
            options.append((trial.safe_left, option))
        return min(options, key=lambda option: option[0])[1] if options else board

    def _moves(self, mines: Mask, near: Mask, allowed: Mask) -> Iterator[list[int]]:
        """Yields mines and as many safe cells: some in `near`, and the others mostly close by."""
        firsts, random, distance = spots_in(near), self._random, self._board.geometry.distance
        partners = spots_in(allowed & mines), spots_in(allowed & ~mines)
        for _ in range(self._trials if firsts else 0):
            first = random.choice(firsts)
            if others := partners[int(mines.flat[first])]:
                others = random.sample(others, min(len(others), random.choice((1, 4, 16, 64))))
                yield from self._balanced(mines, [first, min(others, key=partial(distance, first))])

    def _clearings(self, play: Deducer, allowed: Mask) -> Iterator[list[int]]:
        """Yields moves that take all the undecided mines from a number that has the fewest."""
        loose, safe = set(spots_in(allowed)), spots_in(allowed & ~play.mines)
        options = [
            (mines, cells)
            for cells, _ in play.clues().values()
            if loose.issuperset(mines := [spot for spot in sorted(cells) if play.is_mine[spot]])
        ]
        fewest = min((len(mines) for mines, _ in options), default=0)
        options = [option for option in options if len(option[0]) == fewest]
        for _ in range(self._trials if options else 0):
            mines, cells = self._random.choice(options)
            homes = self._random.sample(safe, min(len(safe), 16 * fewest))
            homes.sort(key=partial(play.geometry.distance, mines[0]))
            homes = [spot for spot in homes if spot not in cells]
            yield from self._balanced(play.mines, mines + homes[:fewest])

    def _balanced(self, mines: Mask, spots: list[int]) -> Iterator[list[int]]:
        """Yields the spots with their images, if as many of those are mines as are safe."""
        move = self._images(spots)
        if 2 * mines.ravel()[move].sum() == len(move):
            yield move

    def _tidied(self, board: MineBoard) -> MineBoard:
        """Takes back the moves that later ones made needless."""
        original, geometry = self._board.mines, board.geometry
        taken, placed = spots_in(original & ~board.mines), spots_in(board.mines & ~original)
        pairs = sorted(product(taken[:50], placed[:50]), key=lambda pair: geometry.distance(*pair))
        for pair in pairs[: min(_TIDYING_CELLS // board.cells.size, 4 * len(taken))]:
            restored = geometry.mask(self._images(list(pair)))
            option = board.with_mines(np.where(restored, original, board.mines))
            if option.total == board.total and option != board and is_fair(option, None, self._job):
                board = option
        return board


def _with_best_start(board: MineBoard, job: Job) -> MineBoard:
    """Gives the board the start cell from which logic gets furthest."""
    if not board.safe.any():
        raise UnmetError(tr("this board has no safe cell to start from"))
    lowest = board.counts == board.counts[board.safe].min()
    labels = board.geometry.touching.areas(lowest)[lowest]
    _, firsts, sizes = np.unique(labels, return_index=True, return_counts=True)
    largest = firsts[np.argsort(-sizes, kind="stable")[: _trials(board)]]
    spots = np.flatnonzero(lowest)[largest].tolist()
    play = Deducer(board, job)
    start = min(spots, key=lambda spot: _left_after(play, [spot], Reasoning.MINE_TOTAL))
    return replace(board, start=board.geometry.cell(start))


def _left_after(play: Deducer, opened: list[int], up_to: Reasoning = Reasoning.TWO_NUMBERS) -> int:
    trial = play.fork()
    trial.open(opened)
    trial.advance(up_to)
    return trial.safe_left


def _furthest(play: Deducer, moves: Iterable[list[int]]) -> Deducer | None:
    """Returns the game after the move that opens the most cells, if any opens one."""
    best = play
    for move in moves:
        trial = play.fork()
        for spot in move:
            trial.toggle(spot)
        trial.advance(Reasoning.TWO_NUMBERS)
        best = min(best, trial, key=lambda game: game.safe_left)
    return None if best is play else best


def _batch(play: Deducer) -> int:
    """Tells how many changes to make between rounds of full reasoning, slow on large boards."""
    return 1 + len(play.clues()) // 60 if play.geometry.size > 2500 else 1


def _trials(board: MineBoard) -> int:
    return max(min(_TRIAL_CELLS // board.cells.size, _MOST_TRIALS), _FEWEST_TRIALS)
