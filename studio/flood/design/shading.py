"""Makes a drawing a puzzle: its parts joined, and its flat areas broken into shades."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from studio.base.color import differences, lab_of, look_of, rgb_of
from studio.base.jobs import UNWATCHED, Job, Stopped, Timed
from studio.board.grid import Cell, Mask
from studio.flood.board import DEFAULT_SYMBOLS, HOLE, FloodBoard
from studio.flood.design.palette import palette_of, without_unused_colors
from studio.flood.design.tuning import Target, climb
from studio.flood.rules import Solution

# In CIE76. A new shade is at least this far from every other color.
TOLD_APART = 14.0
# One that is farther from its own color would hide the drawing.
_FARTHEST_SHADE = 30.0
# A color gains a shade for each of these shares of the cells that it has.
_SHARES = 0.08, 0.25, 0.6
# More colors make a proof slow, and a game hard to read.
_MOST_COLORS = 12
# Pale blue, cream, mint, lilac and navy: the one least like the drawing fills its holes.
_PAPERS = ("#bfdcf5", "#f7e6b5", "#bfe8c8", "#e3cdf2", "#22335c")
_SECONDS_A_TRY, _SECONDS_TO_TUNE = 0.7, 6.0


@dataclass(frozen=True)
class Shaded:
    """A board that looks like the drawing, and what is known of its par."""

    board: FloodBoard
    solution: Solution


def joined(board: FloodBoard) -> FloodBoard:
    """Builds thin bridges over the holes to every part that they cut off, in that part's color."""
    if not board.cut_off.any():
        return board
    solid, cells = board.solid, board.cells.copy()
    sides = board.geometry.sides
    parts = sides.areas(solid)
    came_from: dict[Cell, Cell] = {board.start: board.start}
    waiting, reached = deque([board.start]), {parts[board.start]}
    # Breadth first, where a solid cell costs nothing to cross and a hole costs one.
    while waiting:
        here = waiting.popleft()
        for side in sides.of(here):
            if side in came_from:
                continue
            came_from[side] = here
            (waiting.appendleft if solid[side] else waiting.append)(side)
            if solid[side] and parts[side] not in reached:
                reached.add(parts[side])
                step = here
                while cells[step] == HOLE:
                    cells[step], step = cells[side], came_from[step]
    return board.with_cells(cells)


def background_of(board: FloodBoard) -> Mask:
    """The holes, or else the areas of the rim's commonest color that touch the rim."""
    if not board.solid.all():
        return ~board.solid
    sides = board.geometry.sides
    rim = sides.count(np.ones(board.shape, np.bool_)) < sides.most
    areas = sides.areas(board.cells)
    return np.isin(areas, areas[rim & (board.cells == np.bincount(board.cells[rim]).argmax())])


def shade(
    drawing: FloodBoard,
    par: int,
    rng: np.random.Generator,
    *,
    split: bool,
    fill: bool,
    job: Job = UNWATCHED,
) -> Shaded:
    """Shades a drawing until its par is as near to `par` as can be found, reporting the best.

    `split` lets the drawing's large areas take shades of their own color, and `fill` its
    background. No cell takes any other color.
    """
    background = background_of(drawing)
    plain = _filled(drawing) if fill else joined(drawing)
    loose = (plain.cells != HOLE) & np.where(background, fill, split)
    plain, kin = _with_shades(plain, loose)
    loose &= np.array([len(family) > 1 for family in kin])[plain.cells]
    speckled = plain.cells.copy()
    speckled[plain.solid] = [rng.choice(kin[color]) for color in plain.cells[plain.solid]]
    order = rng.permutation(np.flatnonzero(loose))
    # A bound comes at once, and the first proof may take long.
    job.report(_tidied(Shaded(plain, plain.after().solve(time_limit=0))))
    # Par grows with the number of speckles, near enough to halve the range each time.
    tried: list[Shaded] = []
    fewest, most, count = 0, len(order), 0
    while fewest <= most:
        cells = plain.cells.copy()
        cells.flat[order[:count]] = speckled.flat[order[:count]]
        board = plain.with_cells(cells)
        found = board.after().solve_for(job, time_limit=_SECONDS_A_TRY)
        tried.append(Shaded(board, found))
        nearest = min(tried, key=lambda each: _miss(each.solution, par))
        job.report(_tidied(nearest))
        if found.optimal and len(found.moves) == par:
            return _tidied(nearest)
        fewest, most = (count + 1, most) if len(found.moves) < par else (fewest, count - 1)
        count = (fewest + most) // 2
    if len(tried) > 1 and nearest.solution.optimal:
        nearest = _tuned(nearest, par, ~loose, kin, rng, job)
    return _tidied(nearest)


def _miss(solution: Solution, par: int) -> int:
    return max(abs(len(solution.moves) - par), abs(solution.lower_bound - par))


def _tuned(
    near: Shaded, par: int, fixed: Mask, kin: list[list[int]], rng: np.random.Generator, job: Job
) -> Shaded:
    locked = replace(near.board, locks=fixed)
    try:
        tuned = climb(locked, Target(par), rng, job=Timed(job, _SECONDS_TO_TUNE), kin=kin)
    except Stopped:
        job.check()
        return near
    return Shaded(replace(tuned.board, locks=None), Solution(tuned.moves, tuned.par))


def _filled(board: FloodBoard) -> FloodBoard:
    """Fills the holes with a quiet color that the drawing does not have."""
    holes, palette = board.cells == HOLE, palette_of(board)
    if not holes.any():
        return board
    room = differences(lab_of(rgb_of(_PAPERS)), lab_of(rgb_of(palette))).min(axis=1)
    paper = _shade_of(_PAPERS[np.minimum(room, 2.5 * TOLD_APART).argmax()], palette)
    if paper is None:
        return joined(board)
    cells = np.where(holes, np.int8(board.colors), board.cells)
    return _in_palette(replace(board, start=(0, 0), cells=cells), (*palette, paper))


def _with_shades(board: FloodBoard, loose: Mask) -> tuple[FloodBoard, list[list[int]]]:
    """The board with more colors, and for each color the shades that it may become."""
    palette = list(palette_of(board))
    kin = [[color] for color in range(board.colors)]
    counts = np.bincount(board.cells[loose], minlength=board.colors)
    shares = counts / max(int(loose.sum()), 1)
    for least in _SHARES:
        for color in np.argsort(-shares).tolist():
            if shares[color] < least or len(palette) >= max(_MOST_COLORS, board.colors + 2):
                break
            if look := _shade_of(palette[color], palette):
                kin[color].append(len(palette))
                kin.append(kin[color])
                palette.append(look)
    return _in_palette(board, tuple(palette)), kin


def _shade_of(look: str, taken: Sequence[str]) -> str | None:
    """The tint or shade nearest to `look` that can be told from all the colors taken."""
    if len(taken) >= len(DEFAULT_SYMBOLS):
        return None
    rgb, steps = rgb_of([look]).astype(float), np.linspace(0, 0.45, 46)[:, None]
    shades = np.concatenate([rgb * (1 - steps), rgb + (255 - rgb) * steps]).round()
    lab = lab_of(shades)
    free = differences(lab, lab_of(rgb_of(taken))).min(axis=1) >= TOLD_APART
    apart = np.where(free, differences(lab, lab_of(rgb))[:, 0], np.inf)
    return look_of(shades[apart.argmin()]) if apart.min() <= _FARTHEST_SHADE else None


def _tidied(shaded: Shaded) -> Shaded:
    """Drops the shades that no cell took."""
    board = shaded.board
    used = board.used_colors
    moves = tuple(used.index(move) for move in shaded.solution.moves if move in used)
    return Shaded(without_unused_colors(board), replace(shaded.solution, moves=moves))


def _in_palette(board: FloodBoard, palette: tuple[str, ...]) -> FloodBoard:
    return replace(board, symbols=DEFAULT_SYMBOLS[: len(palette)], palette=palette)
