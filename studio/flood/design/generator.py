"""New Flood-it boards: random ones, boards of a given par, and packs that get harder."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

import numpy as np

from studio.base.errors import InputError, UnmetError
from studio.base.jobs import UNWATCHED, Job, Steps, Stopped, Timed
from studio.base.text import tr, tr_count
from studio.board.geometry import Geometry
from studio.board.grid import Cell, Labels, check_size, frozen
from studio.flood.board import DEFAULT_SYMBOLS, MAX_COLORS, FloodBoard, FloodPuzzle
from studio.flood.design.difficulty import assess
from studio.flood.design.tuning import climb, narrow
from studio.flood.rules import regions_of
from studio.flood.solver import solve
from studio.flood.solver.greedy import lower_bound

# The clock only ever ends a search in an error, so a seed cannot give two different boards.
GIVE_UP_SECONDS = 45.0
# A pack ends at the highest par among this many random boards.
PAR_SAMPLES = 12
# Raising a large board's par by more than this takes minutes.
LARGE_BOARD_CLIMB = 5
# Counting takes far longer than a proof, so it gets a board of this share of the cells.
COUNTABLE_SHARE = 0.5
UNIQUE_DRAFTS = 20
CANDIDATES_PER_LEVEL = 4
MOST_CANDIDATES_PER_LEVEL = 24


def random_board(
    rows: int, cols: int, colors: int, rng: np.random.Generator, start: Cell = (0, 0)
) -> FloodBoard:
    """Makes a board that is not solved already, unless it has only one cell or one color."""
    check_size(rows, cols)
    if not 1 <= colors <= MAX_COLORS:
        raise InputError(
            tr("a board has 1 to {most} colors, not {count}").format(most=MAX_COLORS, count=colors)
        )
    while True:
        cells = rng.integers(colors, size=(rows, cols), dtype=np.int8)
        if cells.min() != cells.max() or min(colors, cells.size) == 1:
            return FloodBoard(cells, start, symbols=DEFAULT_SYMBOLS[:colors])


def generate(
    rows: int,
    cols: int,
    colors: int,
    rng: np.random.Generator,
    *,
    par: int | None = None,
    unique: bool = False,
    start: Cell = (0, 0),
    job: Job = UNWATCHED,
) -> FloodPuzzle:
    """Makes a puzzle. With a par, or a `unique` best solution, the board shows every color that it
    has room for, and its solution is proven."""
    board = random_board(rows, cols, colors, rng, start)
    if unique:
        return _unique(board, par, rng, job)
    if par is None:
        return FloodPuzzle(board)
    _check_possible(board, par)
    timed = Timed(job, GIVE_UP_SECONDS, on_progress=job.report if job.watched else None)
    pars = []
    for draft, stretch in _drafts(board, par, rng, job):
        try:
            tuned = climb(draft, par, rng, job=timed, keep_colors=True)
        except Stopped:
            break
        if tuned.reached:
            cells = tuned.board.cells[np.ix_(*stretch)]
            return FloodPuzzle(board.with_cells(cells), solution=tuned.moves)
        pars.append(tuned.par)
    job.check()
    if not pars:
        raise UnmetError(tr("no board of par {par} was found and proven in time").format(par=par))
    raise UnmetError(
        tr("no board of par {par} was found; the nearest had par {nearest}").format(
            par=par, nearest=min(pars, key=lambda found: abs(found - par))
        )
    )


def _unique(board: FloodBoard, par: int | None, rng: np.random.Generator, job: Job) -> FloodPuzzle:
    """Narrows a few boards of the par in turn, or else random ones."""
    if par is not None:
        _check_possible(board, par)
    timed = Timed(job, GIVE_UP_SECONDS, on_progress=job.report if job.watched else None)
    with suppress(Stopped):
        for _ in range(UNIQUE_DRAFTS):
            draft, stretch = _coarse(board, rng, COUNTABLE_SHARE)
            if par is None:
                draft = _with_every_color(draft, rng)
            elif par <= _par(draft, timed) + LARGE_BOARD_CLIMB:
                shape, start = draft.shape, draft.start
                draft = generate(*shape, draft.colors, rng, par=par, start=start, job=timed).board
            else:
                draft = generate(
                    *board.shape, board.colors, rng, par=par, start=board.start, job=timed
                ).board
                stretch = _unstretched(board)
            tuned = narrow(draft, rng, job=timed, keep_colors=True)
            if tuned.reached:
                cells = tuned.board.cells[np.ix_(*stretch)]
                return FloodPuzzle(board.with_cells(cells), solution=tuned.moves)
    job.check()
    raise UnmetError(tr("no board with a single best solution was found"))


def generate_pack(
    rows: int, cols: int, colors: int, count: int, rng: np.random.Generator, *, job: Job = UNWATCHED
) -> list[FloodPuzzle]:
    """Levels whose difficulty score never falls, with pars from low to a hard random board's."""
    if count < 1:
        raise InputError(tr("a pack has at least one level"))
    board = random_board(rows, cols, colors, rng)
    lowest, _ = _possible_pars(board)
    _check_possible(board, lowest)
    samples = [_with_every_color(_coarse(board, rng)[0], rng) for _ in range(PAR_SAMPLES)]
    last = max(lowest, *(_par(sample, job) for sample in samples))
    first = min(max(lowest, last - 2 * count, last // 3), last)
    levels: list[tuple[float, FloodPuzzle]] = []
    for par in np.linspace(first, last, count).round().astype(int).tolist():
        job.report(Steps(len(levels), count))
        levels.append(_next_level(board, par, levels, rng, job))
    # Now and then no candidate beats the level before it; difficulty then counts for more than par.
    levels.sort(key=lambda level: level[0])
    return [
        replace(puzzle, title=tr("Level {number}").format(number=number))
        for number, (_, puzzle) in enumerate(levels, 1)
    ]


def _next_level(
    like: FloodBoard,
    par: int,
    levels: list[tuple[float, FloodPuzzle]],
    rng: np.random.Generator,
    job: Job,
) -> tuple[float, FloodPuzzle]:
    """Picks, of a few boards of this par, the easiest that is harder than every level so far."""
    floor = max((score for score, _ in levels), default=0.0)
    candidates: list[tuple[float, FloodPuzzle]] = []
    while len(candidates) < MOST_CANDIDATES_PER_LEVEL:
        puzzle = generate(*like.shape, like.colors, rng, par=par, job=job.quiet())
        difficulty = assess(puzzle.board, job=job, time_limit=GIVE_UP_SECONDS)
        if difficulty is None:
            raise UnmetError(tr("boards of this size are too slow to grade; choose a smaller one"))
        candidates.append((difficulty.score, puzzle))
        harder = [candidate for candidate in candidates if candidate[0] > floor]
        if harder and len(candidates) >= CANDIDATES_PER_LEVEL:
            return min(harder, key=lambda candidate: candidate[0])
    return max(candidates, key=lambda candidate: candidate[0])


def _par(board: FloodBoard, job: Job) -> int:
    solution = solve(board, job=job.quiet())
    job.check()
    return len(solution.moves)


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


def _possible_pars(board: FloodBoard) -> tuple[int, int]:
    """Proven bounds for any board of this size and these colors.

    Every color but the start's needs a move. And the cells at one distance from the start can
    be flooded, after those nearer, by a move for each of them or for each other color.
    """
    rings = np.bincount(_distances(board.geometry, board.start).ravel())[1:]
    return max(1, _colors_shown(board) - 1), int(np.minimum(rings, board.colors - 1).sum())


def _check_possible(board: FloodBoard, par: int) -> None:
    if par < 1:
        raise InputError(tr("par is at least 1, not {par}").format(par=par))
    lowest, highest = _possible_pars(board)
    if par > highest:
        raise UnmetError(
            tr_count(
                "no such board exists: at this size and with these colors, {n} move always does",
                "no such board exists: at this size and with these colors, {n} moves always do",
                highest,
            )
        )
    if par < lowest:
        raise UnmetError(
            tr("no such board exists: {colors} colors need at least {least} moves").format(
                colors=board.colors, least=lowest
            )
        )


# For each row and each column of a board, the one of its draft that it repeats.
Stretch = list[Labels]


def _unstretched(board: FloodBoard) -> Stretch:
    return [np.arange(side, dtype=np.int32) for side in board.shape]


def _coarse(
    board: FloodBoard, rng: np.random.Generator, share: float = 1
) -> tuple[FloodBoard, Stretch]:
    """Makes a random board small enough to prove quickly, and says how to stretch it.

    Repeating rows and columns keeps a par, but only on squares, which are all that is generated.
    """
    most_cells = share * min(max(14_400 // board.colors**2, 144), 576)
    shape = list(board.shape)
    while shape[0] * shape[1] > most_cells:
        shape[shape[1] > shape[0]] -= 1
    stretch = [
        np.arange(full, dtype=np.int32) * small // full
        for full, small in zip(board.shape, shape, strict=True)
    ]
    start = int(stretch[0][board.start[0]]), int(stretch[1][board.start[1]])
    return random_board(shape[0], shape[1], board.colors, rng, start), stretch


def _drafts(
    board: FloodBoard, par: int, rng: np.random.Generator, job: Job
) -> Iterator[tuple[FloodBoard, Stretch]]:
    """Boards to tune, the most natural looking first."""
    coarse, stretch = _coarse(board, rng)
    whole = coarse.shape == board.shape
    distances = _distances(board.geometry, board.start)
    farthest = int(distances.max())
    if par <= lower_bound(regions_of(coarse)):
        yield _with_every_color(_planted(coarse, par, rng), rng), stretch
    elif whole or par > farthest or par <= _par(coarse, job) + LARGE_BOARD_CLIMB:
        yield _with_every_color(coarse, rng), stretch
    # Stripes have little to decide, but they reach any par up to the distance to the far corner.
    if whole or par <= farthest:
        stripes = distances * min(par, farthest) // farthest % board.colors
        yield _with_every_color(board.with_cells(stripes.astype(np.int8)), rng), _unstretched(board)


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
