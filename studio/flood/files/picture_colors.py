"""Measures the color of each cell, and groups the colors into a palette."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from studio.base.jobs import Job
from studio.board.grid import Grid, Labels, Mask
from studio.files.picture.frame import (
    ALIKE,
    LUMA,
    Colors,
    Frame,
    Pixels,
    color_codes,
    colors_around,
    colors_at,
    distance,
)
from studio.flood.board import MAX_COLORS

# Colors this near are always one, and this far apart always two.
_SAME, _DIFFERENT = 7.0, 60.0
_MOST_GROUPS = 150
# Marks sit in the middle of a cell, and gaps, outlines and round corners at its rim, so the color
# is taken on a ring between them.
_ANGLES = (np.arange(16) + 0.5) * np.pi / 8
_CIRCLE = np.stack([np.sin(_ANGLES), np.cos(_ANGLES)], axis=1)
_RING = np.clip(0.355 * _CIRCLE, -0.32, 0.32)
_MIDDLE = np.concatenate([0.2 * _CIRCLE[::2], [[0, 0]]])
_RIM = np.clip(0.6 * _CIRCLE, -0.41, 0.41)
_SMALLEST_MARKED = 12


@dataclass(frozen=True, eq=False)
class Samples:
    """What each cell of a frame shows."""

    colors: Colors
    # Whether nothing covers it, and whether its color reaches as far out as that of most cells.
    whole: Mask
    shapely: Mask
    # Whether something is drawn in its middle, and whether that is a ring, dot or square.
    marked: Mask
    dotted: Mask
    # Whether the cells have gaps between them.
    framed: bool = False


def sample(pixels: Pixels, frame: Frame, job: Job, own: bool = False) -> Samples:
    """Measures the cells. In the studio's `own` pictures, most of a cell has its exact color."""
    if own:
        rings = np.concatenate([colors_around(pixels, frame, share) for share in (0.3, 0.68)], 2)
        codes, every = color_codes(rings), frame.inside
        usual = (codes[..., None] == codes[..., None, :]).sum(axis=3).argmax(axis=2)
        colors = np.take_along_axis(rings, usual[..., None, None], 2)[:, :, 0]
        return Samples(colors, every, every, ~every, ~every)
    # In small cells the ring would touch the blur from the neighbors, and JPEG's is the widest.
    pitches = frame.cell_size
    shrink = np.clip((pitches / 2 - 2.5) / (0.32 * pitches), 0.4, 1)
    ring = colors_at(pixels, frame, _RING * shrink)
    middle = np.sort(ring, axis=2)[:, :, 7:9].mean(axis=2, keepdims=True)
    tolerance = ALIKE * np.clip(24 / pitches.min(), 1.2, 1.6)
    apart = distance(ring, middle)
    # A glossy cell is as much lighter on one side as it is darker on the other.
    balance = distance(ring[:, :, :8] + ring[:, :, 8:], 2 * middle)
    shaded = (apart < 1.8 * tolerance) & np.tile(balance < 0.5 * tolerance, 2)
    whole = ((apart < tolerance) | shaded).mean(axis=2) > 0.8
    # A frame that is a little off spoils only the ring.
    whole |= distance(colors_at(pixels, frame, _MIDDLE), middle).max(axis=2) < ALIKE / 2
    stray = distance(colors_at(pixels, frame, _RIM * shrink), middle) > 2 * tolerance
    shapely = ~(stray & (stray.mean(axis=(0, 1)) < 0.15)).any(axis=2)
    marked, dotted = np.zeros((2, *frame.shape), np.bool_)
    for radius in np.arange(0, 0.3, 0.03) if pitches.min() >= _SMALLEST_MARKED else ():
        job.check()
        # By brightness, which JPEG keeps sharp.
        ink = np.abs((colors_at(pixels, frame, radius * _CIRCLE[::2]) - middle) @ LUMA) > 50
        marked |= ink.any(axis=2)
        dotted |= ink.all(axis=2) & (radius > 0.08)
    return Samples(middle[:, :, 0], whole, shapely, marked, dotted, stray.any(axis=2).mean() > 0.9)


def find_palette(colors: Colors, count: int | None, job: Job) -> Colors:
    """Merges the nearest groups until `count` are left, or else up to the widest leap."""
    stages, gaps = merging(colors, count or 1, job)
    # Noise gives a steady rise of distances; the step up to a real difference is a leap.
    leaps = np.diff(np.log(np.minimum([*gaps, _DIFFERENT], _DIFFERENT)))
    leaps[:-MAX_COLORS] = -1
    return stages[-1 if count else int(leaps.argmax())]


def merging(colors: Colors, count: int, job: Job) -> tuple[list[Colors], list[float]]:
    """Lists the palettes down to `count` colors, and the widest gap that was closed for each."""
    centers, weights = _rough_groups(colors, job)
    stages, gaps = [centers], [_SAME]
    apart = distance(centers[:, None], centers)
    np.fill_diagonal(apart, np.inf)
    centers = centers.copy()
    while len(stages[-1]) > count:
        job.check()
        kept, gone = np.unravel_index(apart.argmin(), apart.shape)
        gaps.append(max(gaps[-1], float(apart[kept, gone])))
        pair = [kept, gone]
        centers[kept] = np.average(centers[pair], axis=0, weights=weights[pair])
        weights[pair] = weights[pair].sum(), 0
        apart[kept] = apart[:, kept] = np.where(weights, distance(centers, centers[kept]), np.inf)
        apart[gone] = apart[:, gone] = apart[kept, kept] = np.inf
        stages.append(centers[weights > 0])
    return stages, gaps


def _rough_groups(colors: Colors, job: Job) -> tuple[Colors, NDArray[np.int64]]:
    radius = _SAME / 2
    while True:
        left = colors[:: len(colors) // 20_000 + 1]
        groups: list[Colors] = []
        while len(left) and len(groups) < _MOST_GROUPS:
            job.check()
            near = distance(left, left[0]) <= radius
            groups.append(left[near])
            left = left[~near]
        if not len(left):
            centers = np.array([group.mean(axis=0) for group in groups], np.float32)
            return centers, np.array([len(group) for group in groups])
        radius *= 1.6


def assign(colors: Colors, palette: Colors, play: float, job: Job) -> tuple[NDArray[np.intp], Mask]:
    """Returns the nearest color of the palette for each of these, and whether that is in doubt.

    `play` is how far a color may stray by design.
    """
    apart = np.full((len(palette) + 1, len(colors)), np.inf, np.float32)
    for index, color in enumerate(palette):
        job.check()
        apart[index] = distance(colors, color)
    chosen = apart.argmin(axis=0)
    nearest, second = np.partition(apart, 1, axis=0)[:2]
    share, spread = (0.7, play) if play else (0.4, 12)
    return chosen, (nearest > share * second) | (nearest > spread + 4 * np.median(nearest))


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
        if near.any() and np.ptp(patches[own]) == 0:
            shaded |= own
            if merge and alone:
                merged[own] = np.where(near, apart, np.inf).argmin()
    return merged, shaded


def _same_hue(colors: Colors, color: Colors) -> Mask:
    """Finds the colors with this one's hue. Grays have none."""
    tints, tint = colors - colors.mean(axis=1, keepdims=True), color - color.mean()
    same: Mask = tints @ tint > 0.99 * np.linalg.norm(tints, axis=1) * np.linalg.norm(tint) + 20
    return same
