"""New Flood-it boards: random ones, boards of a given par, and packs that get harder."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache, partial
from operator import itemgetter

import numpy as np

from studio.base.errors import InputError, UnmetError
from studio.base.jobs import UNWATCHED, Job, Steps, Stopped, Timed
from studio.base.text import tr, tr_count
from studio.board.geometry import Geometry
from studio.board.grid import Cell, Labels, Shape, frozen
from studio.flood.board import FloodBoard, FloodPuzzle
from studio.flood.design.difficulty import assess
from studio.flood.design.tuning import Target, climb
from studio.flood.rules import regions_of
from studio.flood.solver.greedy import estimate

# The clock only ever ends a search in an error, so a seed cannot give two different boards.
GIVE_UP_SECONDS = 45.0
# A pack ends at the highest par among this many random boards.
PAR_SAMPLES = 12
# Raising a large board's par by more than this takes minutes.
LARGE_BOARD_CLIMB = 5
# Counting takes far longer than a proof, so it gets a board of this share of the cells.
COUNTABLE_SHARE = 0.5
# Any one draft may be a dead end for a demand other than par.
MOST_DRAFTS = 20
CANDIDATES_PER_LEVEL = 4
MOST_CANDIDATES_PER_LEVEL = 24


def generate(
    blank: FloodPuzzle, target: Target, rng: np.random.Generator, job: Job = UNWATCHED
) -> FloodPuzzle:
    """Paints a blank puzzle. With any target, the board shows every color that it has room for,
    and its solution is proven."""
    like = blank.board
    like.check_solvable()
    if target == Target():
        return replace(blank, board=blank.kind.draft(like, rng))
    _check_possible(like, target)
    timed = Timed(job, GIVE_UP_SECONDS, on_progress=job.report if job.watched else None)
    misses = []
    with suppress(Stopped):
        for draft in _drafts(blank, target, rng, timed):
            tuned = climb(draft, target, rng, job=timed, is_noise=like.start is not None)
            if tuned.reached and draft.shape != like.shape:
                # Stretching keeps which areas touch on squares, and on other tilings only nearly.
                stretched = like.with_cells(_resized(tuned.board, like.shape).cells)
                tuned = climb(stretched, target, rng, job=timed)
            if tuned.reached:
                return replace(blank, board=tuned.board, solution=tuned.moves)
            misses.append(tuned)
    job.check()
    if not misses:
        raise UnmetError(tr("no such board was found and proven in time"))
    nearest = min(misses, key=lambda tuned: tuned.miss).standing
    text = tr("no such board was found; the nearest had {standing}")
    raise UnmetError(text.format(standing=nearest))


def generate_pack(
    blank: FloodPuzzle, count: int, rng: np.random.Generator, job: Job = UNWATCHED
) -> list[FloodPuzzle]:
    """Makes levels whose rating never falls, with pars from low to a hard random board's."""
    if count < 1:
        raise InputError(tr("a pack has at least one level"))
    like = blank.board
    like.check_solvable()
    lowest = max(1, _colors_shown(like) - 1)
    last = max(lowest, *(_par(_sketch(blank, rng), job) for _ in range(PAR_SAMPLES)))
    first = min(max(lowest, last - 2 * count, last // 3), last)
    levels: list[tuple[float, FloodPuzzle]] = []
    for par in np.linspace(first, last, count).round().astype(int).tolist():
        job.report(Steps(len(levels), count))
        floor = max((score for score, _ in levels), default=0.0)
        make = partial(generate, blank, Target(par), rng, job.quiet())
        levels.append(_next_level(make, floor, job))
    # Now and then no candidate beats the level before it; difficulty then counts for more than par.
    levels.sort(key=itemgetter(0))
    return [
        replace(puzzle, title=tr("Level {number}").format(number=number))
        for number, (_, puzzle) in enumerate(levels, 1)
    ]


def _next_level(
    make: Callable[[], FloodPuzzle], floor: float, job: Job
) -> tuple[float, FloodPuzzle]:
    """Picks, of a few boards, the easiest whose score is above the floor."""
    candidates: list[tuple[float, FloodPuzzle]] = []
    while len(candidates) < MOST_CANDIDATES_PER_LEVEL:
        puzzle = make()
        difficulty = assess(puzzle.board, job=job, time_limit=GIVE_UP_SECONDS)
        if difficulty is None:
            raise UnmetError(tr("boards of this size are too slow to grade; choose a smaller one"))
        candidates.append((difficulty.score, puzzle))
        harder = [candidate for candidate in candidates if candidate[0] > floor]
        if harder and len(candidates) >= CANDIDATES_PER_LEVEL:
            return min(harder, key=itemgetter(0))
    return max(candidates, key=itemgetter(0))


def _par(board: FloodBoard, job: Job) -> int:
    return len(board.after().solve_for(job).moves)


@lru_cache(maxsize=4)
def _distances(geometry: Geometry, start: Cell) -> Labels:
    """Counts the steps from the start to each cell."""
    # The last item stands for NO_CELL, which counts as reached.
    distances = np.append(np.full(geometry.size, -1, np.int32), np.int32(0))
    ring, steps = np.array([geometry.spot(start)]), 0
    while ring.size:
        distances[ring], steps = steps, steps + 1
        beside = geometry.sides.table[ring]
        ring = np.unique(beside[distances[beside] < 0])
    return frozen(distances[:-1].reshape(geometry.shape))


def _colors_shown(board: FloodBoard) -> int:
    return board.colors if board.colors <= board.cells.size else min(2, board.cells.size)


def _check_possible(board: FloodBoard, target: Target) -> None:
    """Refuses what is proven to be out of reach for any board of this size and these colors."""
    par, lowest = target.par, max(1, _colors_shown(board) - 1)
    if target.greedy_gap and board.start and board.colors < 3:
        raise UnmetError(tr("no such board exists: with two colors, every move is forced"))
    if par is None:
        return
    if par < 1:
        raise InputError(tr("par is at least 1, not {par}").format(par=par))
    # The cells at one distance from the start can be flooded, after those nearer, by a move for
    # each of them or for each other color.
    rings = np.bincount(_distances(board.geometry, board.start or (0, 0)).ravel().clip(0))[1:]
    if par > (highest := int(np.minimum(rings, board.colors - 1).sum())):
        raise UnmetError(
            tr_count(
                "no such board exists: at this size and with these colors, {n} move always does",
                "no such board exists: at this size and with these colors, {n} moves always do",
                highest,
            )
        )
    if par < lowest:
        text = tr("no such board exists: {colors} colors need at least {least} moves")
        raise UnmetError(text.format(colors=board.colors, least=lowest))


def _resized(board: FloodBoard, shape: Shape) -> FloodBoard:
    """Repeats rows and columns, or drops some. A start that is shrunk and grown again stays."""
    rows, cols = (np.arange(new) * old // new for old, new in zip(board.shape, shape, strict=True))
    row, col = np.multiply(board.start or (0, 0), shape) // board.shape
    return replace(board, cells=board.cells[np.ix_(rows, cols)], start=(int(row), int(col)))


def _sketch(blank: FloodPuzzle, rng: np.random.Generator, share: float = 1) -> FloodBoard:
    """Makes a random board with every color, shrunk until it is quick to prove."""
    like = blank.board
    most_cells = share * min(max(14_400 // like.colors**2, 144), 576)
    shape = list(like.shape)
    while shape[0] * shape[1] > most_cells:
        shape[shape[1] > shape[0]] -= 1
    return _with_every_color(blank.kind.draft(_resized(like, (shape[0], shape[1])), rng), rng)


def _drafts(
    blank: FloodPuzzle, target: Target, rng: np.random.Generator, job: Job
) -> Iterator[FloodBoard]:
    """Yields boards to tune, the most natural looking first."""
    like, par = blank.board, target.par
    for _ in range(1 if like.start and target == Target(par) else MOST_DRAFTS):
        job.check()
        if par and (painted := blank.kind.draft_for(like, par, rng, job)):
            yield _with_every_color(painted, rng)
            continue
        sketch = _sketch(blank, rng, COUNTABLE_SHARE if target.unique else 1)
        if par is None:
            yield sketch
            continue
        whole, distances = sketch.shape == like.shape, _distances(like.geometry, like.start)
        farthest = int(distances.max())
        if par <= estimate(regions_of(sketch))[1]:
            yield _with_every_color(_planted(sketch, par, rng), rng)
        elif whole or par > farthest or par <= _par(sketch, job) + LARGE_BOARD_CLIMB:
            yield sketch
        # Stripes have little to decide, but reach any par up to the distance to the far corner.
        if (whole or par <= farthest) and not target.greedy_gap:
            stripes = distances * min(par, farthest) // farthest % like.colors
            yield _with_every_color(like.with_cells(stripes.astype(np.int8)), rng)


def _planted(board: FloodBoard, par: int, rng: np.random.Generator) -> FloodBoard:
    """A board that a random sequence of `par` moves floods, a share of the cells at a time."""
    sequence = rng.permutation(board.colors).tolist()
    while len(sequence) <= par:
        sequence.append((sequence[-1] + int(rng.integers(1, board.colors))) % board.colors)
    cells = np.empty(board.shape, np.int8)
    edge, seen = [board.start], {board.start}
    for taken in range(cells.size):
        # Leaning to the newest cell of the edge grows tendrils instead of rings.
        cell = edge.pop(-1 if rng.random() < 0.5 else int(rng.integers(len(edge))))
        cells[cell] = sequence[-(-taken * par // (cells.size - 1))]
        for side in board.geometry.sides.of(cell):
            if side not in seen:
                seen.add(side)
                edge.insert(len(edge) - int(rng.integers(min(len(edge), 2) + 1)), side)
    return board.with_cells(cells)


def _with_every_color(board: FloodBoard, rng: np.random.Generator) -> FloodBoard:
    cells = board.cells.flatten()
    while len(set(cells.tolist())) < _colors_shown(board):
        counts = np.bincount(cells, minlength=board.colors)
        cells[rng.choice(np.flatnonzero(counts[cells] > 1))] = counts.argmin()
    return board.with_cells(cells.reshape(board.shape))
