"""Measures the color of each cell, and groups the colors into a palette."""

from dataclasses import dataclass, replace

import numpy as np

from studio.base.jobs import Job
from studio.board.grid import Grid, Mask
from studio.files.picture.decode import Picture
from studio.files.picture.frame import Frame, colors_around, colors_at
from studio.files.picture.mosaic import GRAINY, grain, is_pale, is_paper
from studio.files.picture.pixels import (
    ALIKE,
    LUMA,
    Colors,
    Floats,
    Indexes,
    distance,
    palettes,
    repeats,
)
from studio.flood.board import MAX_COLORS

# Colors nearer than the first are always one, and further apart than the second always two.
# On paper the noise is averaged away, so nothing is left to choose between them.
_FLAT, _PAPER = (7.0, 60.0), (30.0, 31.0)
# Marks sit in the middle of a cell, and gaps, outlines and round corners at its rim, so the color
# is taken on a ring between them.
_ANGLES = (np.arange(16) + 0.5) * np.pi / 8
_CIRCLE = np.stack([np.sin(_ANGLES), np.cos(_ANGLES)], axis=1)
_RING = np.clip(0.355 * _CIRCLE, -0.32, 0.32)
_MIDDLE = np.concatenate([0.2 * _CIRCLE[::2], [[0, 0]]])
_RIM = np.clip(0.6 * _CIRCLE, -0.41, 0.41)
_SMALLEST_MARKED, _INK = 12, 50
# A fold changes paper by less than this from one cell to the next.
_FOLD = 20.0


@dataclass(frozen=True, eq=False)
class Samples:
    """What each cell of a frame shows."""

    colors: Colors
    solid: Mask
    # Whether nothing covers it, and whether its color reaches as far out as that of most cells.
    whole: Mask
    shapely: Mask
    # Whether something is drawn in its middle, and whether that is a ring, dot or square.
    marked: Mask
    dotted: Mask
    # Whether the cells are of grainy paper.
    paper: bool = False


def sample(picture: Picture, frame: Frame, job: Job) -> Samples:
    samples = _of_own(picture, frame) if picture.label else _of_any(picture, frame, job)
    if picture.clear:
        samples.solid[distance(samples.colors, np.array(picture.clear, np.float32)) < ALIKE / 3] = 0
    if not (frame.window and is_paper(grains := grain(picture.pixels, frame))):
        return samples
    holes, unsure = _backdrop(frame, samples.colors, grains)
    # Paper may have the color of the page.
    solid = (samples.solid | frame.inside & (grains > GRAINY / 4)) & ~holes
    # A hole in the very color of a cell may be paper whose grain was lost.
    like = distance(samples.colors[holes][:, None], samples.colors[solid][:: solid.size // 500 + 1])
    unsure[holes] |= like.min(axis=1, initial=np.inf) < ALIKE / 3
    return replace(samples, solid=solid, whole=samples.whole & ~unsure, paper=True)


def _of_own(picture: Picture, frame: Frame) -> Samples:
    """Measures a picture that the studio made, in which most of a cell has its exact color."""
    rings = colors_around(picture.pixels, frame, 0.3, 0.68)
    usual, every = repeats(rings).argmax(axis=2), frame.inside
    colors = np.take_along_axis(rings, usual[..., None, None], 2)[:, :, 0]
    return Samples(colors, every.copy(), every, every, ~every, ~every)


def _of_any(picture: Picture, frame: Frame, job: Job) -> Samples:
    # In small cells the ring would touch the blur from the neighbors, and JPEG's is the widest.
    pitches = frame.cell_size
    shrink = np.clip((pitches / 2 - 2.5) / (0.32 * pitches), 0.4, 1)
    ring = colors_at(picture.pixels, frame, _RING * shrink)
    middle = np.sort(ring, axis=2)[:, :, 7:9].mean(axis=2, keepdims=True)
    tolerance = ALIKE * np.clip(24 / pitches.min(), 1.2, 1.6)
    apart = distance(ring, middle)
    # A glossy cell is as much lighter on one side as it is darker on the other.
    balance = distance(ring[:, :, :8] + ring[:, :, 8:], 2 * middle)
    shaded = (apart < 1.8 * tolerance) & np.tile(balance < 0.5 * tolerance, 2)
    whole = ((apart < tolerance) | shaded).mean(axis=2) > 0.8
    # A frame that is a little off spoils only the ring.
    whole |= distance(colors_at(picture.pixels, frame, _MIDDLE), middle).max(axis=2) < ALIKE / 2
    stray = distance(colors_at(picture.pixels, frame, _RIM * shrink), middle) > 2 * tolerance
    shapely = ~(stray & (stray.mean(axis=(0, 1)) < 0.15)).any(axis=2) | bool(frame.window)
    contrast, dotted = np.zeros(frame.shape), np.zeros(frame.shape, np.bool_)
    for radius in np.arange(0, 0.3, 0.03) if pitches.min() >= _SMALLEST_MARKED else ():
        job.check()
        # By brightness, which JPEG keeps sharp.
        ink = np.abs((colors_at(picture.pixels, frame, radius * _CIRCLE[::2]) - middle) @ LUMA)
        contrast = np.maximum(contrast, ink.max(axis=2))
        dotted |= (ink.min(axis=2) > _INK) & (radius > 0.08)
    # If every cell has its symbol, some are faint.
    marked = contrast > (_INK / 2 if (contrast > _INK / 2).mean() > 0.9 else _INK)
    return Samples(middle[:, :, 0], ~frame.holes(picture.pixels), whole, shapely, marked, dotted)


def group(frame: Frame, samples: Samples, count: int | None, job: Job) -> tuple[Colors, Grid, Mask]:
    """Returns a palette, each solid cell's color in it, and whether that is in doubt."""
    colors, solid, limits = samples.colors, samples.solid, _FLAT
    # A cell that is half covered must not found a color of its own.
    trusted = solid & samples.whole if (solid & samples.whole).any() else solid
    if samples.paper:
        colors, limits = _evened(frame, colors, trusted, job), _PAPER
    palette = _palette(colors[trusted], count, limits, job)
    if count and len(palette) < count:
        palette = _palette(colors[solid], count, limits, job)
    apart = np.stack([*(distance(colors[solid], c) for c in palette), np.full(solid.sum(), np.inf)])
    nearest, second = np.partition(apart, 1, axis=0)[:2]
    spread = max(12, 0.6 * limits[0]) + 4 * np.median(nearest)
    # Two colors that only just stayed apart may be one.
    unsure = (nearest > 0.4 * second) | (nearest > spread) | (second < 1.2 * limits[0])
    return palette, apart.argmin(axis=0).astype(np.int8), unsure


def _palette(colors: Colors, count: int | None, limits: tuple[float, float], job: Job) -> Colors:
    """Merges the nearest groups until `count` are left, or else up to the widest leap."""
    some = colors[:: len(colors) // 20_000 + 1]
    stages = list(palettes(some, np.ones(len(some), np.intp), _FLAT[0] / 2, job))
    if count:
        return next(palette for palette, _ in stages if len(palette) <= count)
    # Noise gives a steady rise of distances; the step up to a real difference is a leap.
    gaps = np.maximum.accumulate([0, *(gap for _, gap in stages)])
    leaps = np.diff(np.log(gaps.clip(*limits)))
    leaps[:-MAX_COLORS] = -1
    return stages[int(leaps.argmax())][0]


def without_strays(
    frame: Frame, cells: Grid, samples: Samples, palette: Colors, merge: bool
) -> tuple[Grid, Mask]:
    """Finds colors of one patch that may be a banner, or a common color in light or shadow.

    With `merge`, such a shade in one cell gets the common color: it is the cell under the pointer.
    """
    sizes = np.bincount(cells[cells >= 0], minlength=len(palette))
    patches, whole = frame.geometry.sides.areas(cells), samples.whole
    merged, stray = cells.copy(), np.zeros_like(whole)
    for color in np.flatnonzero(sizes).tolist():
        own, alone = cells == color, sizes[color] == 1
        # On a large board, a color that only one cell has may be a mark.
        stray |= own & alone & (sizes.sum() > 50 * len(palette))
        # A banner lies beside the cells that it partly covers. The pointer covers only one or two.
        covered = ~whole & frame.geometry.touching.beside(own & whole)
        if covered.sum() > 2 and color != cells[0, 0]:
            stray |= own & (np.ptp(patches[own & whole]) == 0)
        apart = distance(palette, palette[color])
        near = apart < np.where(alone & _same_hue(palette, palette[color]), 3, 2) * ALIKE
        near &= sizes > sizes[color] * (3 if alone else 8)
        if near.any() and np.ptp(patches[own]) == 0:
            stray |= own
            if merge and alone:
                merged[own] = np.where(near, apart, np.inf).argmin()
    return merged, stray


def _same_hue(colors: Colors, color: Colors) -> Mask:
    """Finds the colors with this one's hue. Grays have none."""
    tints, tint = colors - colors.mean(axis=1, keepdims=True), color - color.mean()
    lengths = np.linalg.norm(tints, axis=1) * np.linalg.norm(tint)
    return np.asarray(tints @ tint > 0.99 * lengths + 20)


def _backdrop(frame: Frame, colors: Colors, grains: Floats) -> tuple[Mask, Mask]:
    """Finds the cells where a pale, smooth backdrop shows through, and those that are in doubt."""
    pale = is_pale(colors) & frame.inside
    own = (grains / min(0.25 * np.quantile(grains, 0.85), 1.2 * GRAINY)).clip(0, 2)
    # JPEG wipes the grain off some cells, so a cell's patch has a say. It has only about half, as
    # paper and backdrop may be so alike that they make one patch.
    rough = 0.45 * own + 0.55 * _means(own[..., None], _patches(frame, colors))[..., 0]
    holes, none = pale & (rough < 1), np.zeros_like(pale)
    # If the grain is only noise, a large area of one color is smooth too. But it is no gradient.
    if holes.sum() > 3 and np.median(grains) < 2 * GRAINY and np.ptp(colors[holes], 0).max() < 8:
        return none, none
    # Light washes the grain out of a few cells of white paper.
    if (pale & (rough < 0.6)).sum() <= 0.1 * pale.sum():
        return none, holes
    return holes, pale & (rough > 0.85) & (rough < 1.2)


def _evened(frame: Frame, colors: Colors, trusted: Mask, job: Job) -> Colors:
    """Gives each patch of paper the one color that it would have in even light."""
    groups = _patches(frame, colors)
    for _ in range(2):
        even = _in_even_light(frame, colors, groups, trusted)
        seen = _unlit(_means(even, _patches(frame, even)))
        # Patches of one color that lie far apart tell more about the light than each does alone.
        palette = _palette(seen[trusted], None, _PAPER, job)
        groups = distance(seen[:, :, None], palette).argmin(axis=2)
    return seen


def _in_even_light(frame: Frame, colors: Colors, groups: Indexes, trusted: Mask) -> Colors:
    """Takes away the smooth glare and shadow that best explain how each group's cells differ."""
    x, y = np.moveaxis(2 * (frame.centers - frame.centers.mean((0, 1))) / frame.crop.size, 2, 0)
    terms = np.stack([x**a * y**b for a in range(4) for b in range(4 - a)], axis=2)
    own, groups = colors[trusted], groups[trusted]
    usual, places = _means(own, groups), terms[trusted] - _means(terms[trusted], groups)
    # Glare moves a color toward white, and shadow toward black.
    effects = np.concatenate([it[..., None] * places[:, None] for it in (255 - usual, usual)], 2)
    # So does a fold, which is why a change in brightness counts for little.
    along = usual / (np.linalg.norm(usual, axis=1, keepdims=True) + 1)
    weights = np.eye(3) - 0.97 * along[:, :, None] * along[:, None]
    weighed = (weights @ effects).reshape(own.size, -1).T
    # Where the groups say nothing, the light is taken to be even.
    normal = weighed @ effects.reshape(own.size, -1) + 1000 * np.eye(len(weighed))
    fitted = np.linalg.solve(normal, weighed @ (own - usual).ravel()).reshape(2, -1)
    glare, light = np.moveaxis(terms @ fitted.T, 2, 0)[..., None]
    clear = 255 - (255 - colors) * np.exp(glare - glare[trusted].min())
    return np.asarray(clear / np.exp(light - light[trusted].mean()), np.float32).clip(0)


def _unlit(colors: Colors) -> Colors:
    """Plays down brightness, in which the folds of one sheet differ."""
    return np.asarray(colors * (150 / (colors @ LUMA + 30))[..., None] ** 0.45, np.float32)


def _patches(frame: Frame, colors: Colors) -> Indexes:
    """Gives one number to all the cells that no more than a fold parts."""
    joined = distance(*_unlit(colors).reshape(-1, 3)[frame.pairs]) < _FOLD
    return frame.geometry.sides.linked(frame.pairs[0], frame.pairs[1], joined).astype(np.intp)


def _means(measures: Colors | Floats, groups: Indexes) -> Colors:
    """Gives each cell the mean of its group's measures."""
    sums = np.zeros((groups.max() + 1, measures.shape[-1]))
    np.add.at(sums, groups, measures)
    return np.asarray(sums[groups] / np.bincount(groups.ravel())[groups, None], np.float32)
