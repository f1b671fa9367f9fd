"""Measures the color of each cell, and groups the colors into a palette."""

from dataclasses import dataclass, replace

import numpy as np

from studio.base.jobs import Job
from studio.board.grid import Grid, Labels, Mask
from studio.files.picture.decode import Picture
from studio.files.picture.frame import Frame, colors_around, colors_at
from studio.files.picture.mosaic import GRAINY, grain, is_paper
from studio.files.picture.pixels import ALIKE, LUMA, Colors, Floats, distance, palettes, repeats
from studio.flood.board import MAX_COLORS

# Colors this near are always one, and this far apart always two.
_SAME, _DIFFERENT = 7.0, 60.0
# Marks sit in the middle of a cell, and gaps, outlines and round corners at its rim, so the color
# is taken on a ring between them.
_ANGLES = (np.arange(16) + 0.5) * np.pi / 8
_CIRCLE = np.stack([np.sin(_ANGLES), np.cos(_ANGLES)], axis=1)
_RING = np.clip(0.355 * _CIRCLE, -0.32, 0.32)
_MIDDLE = np.concatenate([0.2 * _CIRCLE[::2], [[0, 0]]])
_RIM = np.clip(0.6 * _CIRCLE, -0.41, 0.41)
_SMALLEST_MARKED, _INK = 12, 50
# Folds change paper by less than this, once the light is evened out.
_SAME_PAPER = 33.0
# Glare moves every channel toward this value.
_GLARE = 330
_PALE, _MOST_TINT, _MOST_SHADED = 140, 52, 4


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
    colors, solid = samples.colors, samples.solid
    # A cell that is half covered must not found a color of its own.
    trusted = solid & samples.whole if (solid & samples.whole).any() else solid
    if samples.paper:
        colors, palette = _evened(frame, colors, trusted, job)
    if count or not samples.paper:
        palette = _palette(colors[trusted], count, job)
    if count and len(palette) < count:
        palette = _palette(colors[solid], count, job)
    apart = np.stack([*(distance(colors[solid], c) for c in palette), np.full(solid.sum(), np.inf)])
    nearest, second = np.partition(apart, 1, axis=0)[:2]
    share, spread = (0.7, _SAME_PAPER) if samples.paper else (0.4, 12)
    unsure = (nearest > share * second) | (nearest > spread + 4 * np.median(nearest))
    chosen = apart.argmin(axis=0).astype(np.int8)
    if samples.paper:
        # Evening out the light must not hide that one color may be two.
        unsure |= _misplaced(_shared(frame, colors, samples.colors)[solid], chosen)
    return palette, chosen, unsure


def _misplaced(colors: Colors, groups: Grid) -> Mask:
    """Finds the cells of paper that are another color than most of their group.

    A fold may shade a few cells as much, so those alone do not count.
    """
    apart = np.zeros(len(colors))
    for index in np.unique(groups):
        own = groups == index
        apart[own] = distance(colors[own], np.median(colors[own], axis=0))
    return np.asarray((apart > _SAME_PAPER) & ((apart > _DIFFERENT).sum() > _MOST_SHADED))


def _palette(colors: Colors, count: int | None, job: Job) -> Colors:
    """Merges the nearest groups until `count` are left, or else up to the widest leap."""
    stages, gaps = _merging(colors, job)
    if count:
        return next(palette for palette in stages if len(palette) <= count)
    # Noise gives a steady rise of distances; the step up to a real difference is a leap.
    leaps = np.diff(np.log(np.minimum(gaps, _DIFFERENT)))
    leaps[:-MAX_COLORS] = -1
    return stages[int(leaps.argmax())]


def _merging(colors: Colors, job: Job) -> tuple[tuple[Colors, ...], Floats]:
    """Lists ever smaller palettes, and the widest gap that was closed for each."""
    some = colors[:: len(colors) // 20_000 + 1]
    stages, gaps = zip(*palettes(some, np.ones(len(some), np.intp), _SAME / 2, job), strict=True)
    return stages, np.maximum.accumulate([_SAME, *gaps])


def without_shades(cells: Grid, patches: Labels, palette: Colors, merge: bool) -> tuple[Grid, Mask]:
    """Finds patches that may be a common color under a highlight or a shadow.

    With `merge`, a patch of one cell gets that color: it is the cell under the pointer.
    """
    sizes = np.bincount(cells[cells >= 0], minlength=len(palette))
    shaded = np.zeros(cells.shape, np.bool_)
    merged = cells.copy()
    for color in np.flatnonzero(sizes).tolist():
        own, alone = cells == color, sizes[color] == 1
        apart = distance(palette, palette[color])
        near = apart < np.where(alone & _same_hue(palette, palette[color]), 3, 2) * ALIKE
        near &= sizes > sizes[color] * (3 if alone else 8)
        # On a large board, a color that only one cell has may be a mark.
        shaded |= own & alone & (sizes.sum() > 50 * len(palette))
        if near.any() and np.ptp(patches[own]) == 0:
            shaded |= own
            if merge and alone:
                merged[own] = np.where(near, apart, np.inf).argmin()
    return merged, shaded


def _same_hue(colors: Colors, color: Colors) -> Mask:
    """Finds the colors with this one's hue. Grays have none."""
    tints, tint = colors - colors.mean(axis=1, keepdims=True), color - color.mean()
    lengths = np.linalg.norm(tints, axis=1) * np.linalg.norm(tint)
    return np.asarray(tints @ tint > 0.99 * lengths + 20)


def _backdrop(frame: Frame, colors: Colors, grains: Floats) -> tuple[Mask, Mask]:
    """Finds the cells where a pale, smooth backdrop shows through, and those that are in doubt."""
    pale = (colors.min(axis=2) > _PALE) & (np.ptp(colors, axis=2) < _MOST_TINT) & frame.inside
    # JPEG wipes the grain off some cells.
    rough = _shared(frame, _unlit(colors), grains[..., None].astype(np.float32))[..., 0]
    rough /= min(0.25 * np.quantile(grains, 0.85), 1.2 * GRAINY)
    holes, none = pale & (rough < 1), np.zeros_like(pale)
    # If the grain is only noise, a large area of one color is smooth too. But it is no gradient.
    if holes.sum() > 3 and np.median(grains) < 2 * GRAINY and np.ptp(colors[holes], 0).max() < 8:
        return none, none
    # Light washes the grain out of a few cells of white paper.
    if (pale & (rough < 0.6)).sum() <= 0.1 * pale.sum():
        return none, holes
    return holes, pale & (rough > 0.85) & (rough < 1.25)


def _evened(frame: Frame, colors: Colors, solid: Mask, job: Job) -> tuple[Colors, Colors]:
    """Returns the colors with the light evened out, and their palette."""
    x, y = ((frame.centers - frame.centers.mean(axis=(0, 1))) / frame.crop.size).reshape(-1, 2).T
    waves, shade = np.stack([x, y, x * x, x * y, y * y], axis=1), np.log(_GLARE - colors)
    # Glare is the smooth light that best explains the small steps between neighbors.
    pairs = frame.pairs[:, solid.flat[frame.pairs].all(axis=0)]
    small = pairs[:, distance(*colors.reshape(-1, 3)[pairs]) < ALIKE]
    slopes, changes = np.subtract(*waves[small]), np.subtract(*shade.reshape(-1, 3)[small])
    weights = np.linalg.solve(slopes.T @ slopes + 0.03 * np.eye(5), slopes.T @ changes)
    glare = ((waves - waves.mean(axis=0)) @ weights).reshape(colors.shape).astype(np.float32)
    results = []
    for share in 0, 1:
        even = (_GLARE - np.exp(shade - share * glare)).clip(0)
        seen, lit = (_shared(frame, _unlit(even), each) for each in (_unlit(even), even))
        stages, gaps = _merging(seen[solid], job)
        last = max(int(np.searchsorted(gaps, _SAME_PAPER)), len(stages) - MAX_COLORS + 4) - 1
        # Shades of one hue are two colors if they are further apart than folds explain.
        for palette in stages[last::-1][:4]:
            groups = distance(seen[solid][:, None], palette).argmin(axis=1)
            if not _misplaced(lit[solid], groups).any():
                break
        results.append((seen, palette))
    # Folds can pass for glare, but taking that away makes more colors, not fewer.
    return min(results, key=lambda result: len(result[1]))


def _unlit(colors: Colors) -> Colors:
    """Plays down brightness, in which the folds of one sheet differ."""
    return np.asarray(colors * (150 / (colors @ LUMA + 30))[..., None] ** 0.6, np.float32)


def _shared(frame: Frame, colors: Colors, measures: Colors) -> Colors:
    """Averages the measures over neighbors of one color."""
    pairs = frame.pairs[:, distance(*colors.reshape(-1, 3)[frame.pairs]) < 14]
    cells, others = np.concatenate([pairs, pairs[::-1]], axis=1)
    shared = measures.reshape(frame.geometry.size, -1).copy()
    for _ in range(4):
        np.add.at(shared, cells, shared[others])
        shared /= 1 + np.bincount(cells, minlength=len(shared))[:, None]
    return shared.reshape(measures.shape)
