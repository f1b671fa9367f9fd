"""Chooses the clues of a pencil puzzle: opens every safe cell, and then takes clues away.

Those that plain logic can do without go first. That keeps the puzzle solvable by people, and
leaves little for the exact test, which is dear only where long reasoning is needed.
"""

from dataclasses import replace
from enum import StrEnum

import numpy as np

from studio.base.errors import InputError, UnmetError
from studio.base.jobs import UNWATCHED, Job, Steps
from studio.base.text import tr, tr_later
from studio.board.editing import Box, paint
from studio.board.geometry import SQUARES, Tiling
from studio.board.grid import Cell, Mask, Shape, cells_of, check_size, spots_in
from studio.board.symmetry import Symmetry
from studio.mines.board import SAFE, MineBoard
from studio.mines.dealing import Seed
from studio.mines.logic.budget import DEFAULT_WORK, Budget
from studio.mines.logic.clues import Clues, compare_pairs, simplify
from studio.mines.pencil.uniqueness import differs_near, is_unique, uniqueness
from studio.mines.rules import after_start

# How far from a clue logic is asked to make up for it.
_REACH = 5
# The work that one test may take for each cell, attempt by attempt. A few orders lead to very long
# proofs, and trying another order is quicker than seeing them through.
_WORK_PER_CELL = *[50] * 8, 100, 100, 200, 200, 500, 500, 5000


class Ease(StrEnum):
    """The values are stored in users' settings."""

    EASY = "easy"
    MEDIUM = "medium"
    SPARE = "spare"

    @property
    def label(self) -> str:
        return tr(_LABELS[self])


_LABELS = {
    Ease.EASY: tr_later("Easy: one number at a time"),
    Ease.MEDIUM: tr_later("Medium: two numbers together"),
    Ease.SPARE: tr_later("Hard: no clue to spare"),
}


class Undecidable(UnmetError):
    """No choice of clues decides these `cells`."""

    def __init__(self, cells: Mask) -> None:
        super().__init__(tr("no clues can decide the marked cells; unlock cells near them"))
        self.cells = cells


def generate(
    shape: Shape,
    mines: int,
    ease: Ease = Ease.SPARE,
    *,
    tiling: Tiling = SQUARES,
    seed: Seed = None,
    job: Job = UNWATCHED,
) -> MineBoard:
    check_size(*shape)
    cells, rng = shape[0] * shape[1], np.random.default_rng(seed)
    if cells == 1:
        raise InputError(tr("a pencil puzzle needs at least two cells"))
    if not 0 < mines < cells:
        text = tr("a {rows} × {cols} pencil puzzle takes 1 to {most} mines, not {mines}")
        raise InputError(text.format(most=cells - 1, mines=mines, rows=shape[0], cols=shape[1]))
    board = MineBoard.from_mines((rng.permutation(cells) < mines).reshape(shape), None, tiling)
    return choose_clues(board, ease, symmetry=Symmetry.NONE, seed=rng, job=job)


def choose_clues(
    board: MineBoard,
    ease: Ease = Ease.SPARE,
    *,
    symmetry: Symmetry | None = None,
    seed: Seed = None,
    job: Job = UNWATCHED,
) -> MineBoard:
    """Makes a pencil board with the same mines and one solution. Locked cells stay as they are.

    Clues come and go together with their images under the symmetry, by default that of the mines.
    With every safe cell open the total decides the rest, so only locks can make it Undecidable.
    """
    rng, choices = np.random.default_rng(seed), board.safe & ~board.locked
    full = replace(board.with_clues(choices | board.clues), pencil=True)
    found = uniqueness(full, job=job)
    if found.unique is False:
        raise Undecidable(found.undecided)
    symmetry = symmetry or Symmetry.of(board.with_clues(board.safe))
    orbits, images = symmetry.orbits(board.geometry), dict[int, list[Cell]]()
    for cell in cells_of(choices):
        images.setdefault(int(orbits[cell]), []).append(cell)
    for work in _WORK_PER_CELL if found.unique else ():
        order = list(images.values())
        rng.shuffle(order)
        chosen = _thinned(full, order, ease is Ease.MEDIUM, job)
        if ease is not Ease.SPARE:
            return chosen
        chosen = _thinned(chosen, order, True, job)
        if (spare := _without_spare_clues(chosen, order, work, job)) is not None:
            return spare
    raise UnmetError(tr("there are too many cases to prove which clues are needed"))


def _thinned(board: MineBoard, order: list[list[Cell]], pairs: bool, job: Job) -> MineBoard:
    """Drops each clue whose own cell and neighbors follow from the clues near it."""
    geometry, touching = board.geometry, board.geometry.touching.lists
    covered, spots = set(spots_in(board.covered)), np.arange(geometry.size).reshape(board.shape)
    clues: Clues = {
        spot: (frozenset(covered.intersection(touching[spot])), int(board.counts.flat[spot]))
        for spot in spots_in(board.clues)
    }
    for done, images in enumerate(order):
        job.check()
        job.report(Steps(done, len(order)))
        if not (dropped := clues.keys() & map(geometry.spot, images)):
            continue
        wanted = dropped.union(*(clues[spot][0] for spot in dropped))
        told = {
            n: (clues[n][0] | dropped.intersection(touching[n]), clues[n][1])
            for spot in dropped
            for n in touching[spot]
            if n in clues and n not in dropped
        }
        within = (
            n for cell in images for n in spots[Box.around(cell, _REACH).slices].ravel().tolist()
        )
        near = {n: clues[n] for n in within if n in clues and n not in dropped} | told
        safe, mines, budget = set[int](), set[int](), Budget(10**6, job)
        left = simplify(near, safe, mines, budget)
        if pairs and not wanted <= safe | mines:
            compare_pairs(left, safe, mines, budget)
        if wanted <= safe | mines:
            clues |= told
            for spot in dropped:
                del clues[spot]
    return board.with_clues(geometry.mask(clues))


def _without_spare_clues(
    board: MineBoard, order: list[list[Cell]], work: int, job: Job
) -> MineBoard | None:
    """Drops every clue that the others imply. One pass will do, as a needed clue stays needed.

    A few hard cases are put off, and then get more work. None if that leaves any unproven.
    """
    order, cells = [images for images in order if board.clues[images[0]]], board.cells.size
    for each, most_put_off in (work, 2 + cells // 50), (10 * work, 0):
        # Within the default, so that whoever asks later is told that it is unique.
        allowed, put_off = min(each * max(cells, 400), DEFAULT_WORK), []
        for done, images in enumerate(order):
            job.report(Steps(done, len(order)))
            fewer = paint(board, board.geometry.mask(map(board.geometry.spot, images)), SAFE)
            if differs_near(fewer, images[0], job):
                continue
            unique = is_unique(fewer, job=job, work=allowed)
            if unique:
                board = fewer
            elif unique is None:
                put_off.append(images)
            if len(put_off) > most_put_off:
                return None
        order = put_off
    return board


def on_paper(board: MineBoard) -> MineBoard:
    """Makes the pencil board whose clues are what shows after the first click."""
    return replace(board.with_clues(after_start(board).opened), pencil=True)


def solvable_on_paper(board: MineBoard, job: Job = UNWATCHED) -> bool | None:
    return is_unique(on_paper(board), job=job)


def with_clues_added(board: MineBoard, job: Job = UNWATCHED) -> MineBoard:
    """Keeps all that shows, and adds what it takes to solve it by two numbers at a time."""
    printed = on_paper(board)
    return choose_clues(replace(printed, locks=printed.clues), Ease.MEDIUM, seed=0, job=job)
