"""The types of pixels and colors, and the arithmetic that all picture readers share."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from studio.base.jobs import Job

# Rows × columns × RGB.
Pixels = NDArray[np.uint8]
Rgb = tuple[int, int, int]
Floats = NDArray[np.float64]
Singles = NDArray[np.float32]
Indexes = NDArray[np.intp]
# With RGB on the last axis.
Colors = NDArray[np.float32]

LUMA = np.array([0.3, 0.59, 0.11], np.float32)
# Colors nearer than this, in RGB, may be one color with noise on it.
ALIKE = 30.0
_MOST_GROUPS = 160


def square_of(*steps: float) -> Floats:
    """Returns the offsets of a square grid of points."""
    return np.stack(np.meshgrid(steps, steps), axis=2).reshape(-1, 2)


def distance(first: Colors, second: Colors) -> Colors:
    difference = first - second
    return np.asarray(np.sqrt(np.einsum("...c,...c->...", difference, difference)))


def color_codes(colors: Colors | Pixels) -> NDArray[np.int32]:
    """Gives each RGB triple one number."""
    return np.asarray(colors.astype(np.int32) @ np.array([1 << 16, 1 << 8, 1], np.int32))


def palettes(
    colors: Colors, counts: Indexes, radius: float, job: Job, power: float = 1, most: float = np.inf
) -> Iterator[tuple[Colors, float]]:
    """Merges groups of colors pair by pair, and yields their centers with the least gap left.

    The nearest pair goes first; but while more than `most` are left, so do light ones (Ward).
    A group weighs its count to the `power`.
    """
    # Each of the first groups begins at the color farthest from all.
    groups, nearest = np.zeros(len(colors), np.intp), distance(colors, colors[0])
    while nearest.max() > radius and groups.max() < _MOST_GROUPS:
        job.check()
        apart = distance(colors, colors[nearest.argmax()])
        groups[apart < nearest], nearest = groups.max() + 1, np.minimum(nearest, apart)
    weights, sizes = counts**power, np.bincount(groups, counts)
    sums = np.stack([np.bincount(groups, channel * weights) for channel in colors.T], axis=1)
    centers = np.asarray(sums / np.bincount(groups, weights)[:, None], np.float32)
    while len(centers):
        job.check()
        apart, weights = distance(centers[:, None], centers), sizes**power
        np.fill_diagonal(apart, np.inf)
        yield centers.copy(), float(apart.min())
        cost = apart**2 / (1 / weights + 1 / weights[:, None]) if len(centers) > most else apart
        kept, gone = pair = list(np.unravel_index(cost.argmin(), cost.shape))
        centers[kept] = np.average(centers[pair], axis=0, weights=weights[pair])
        sizes[kept] += sizes[gone]
        centers, sizes = np.delete(centers, gone, axis=0), np.delete(sizes, gone)


def repeats(colors: Colors | Pixels) -> Indexes:
    """Counts, for each of a cell's samples, how many have exactly its color."""
    codes = color_codes(colors)
    return np.asarray((codes[..., None] == codes[..., None, :]).sum(axis=-1))
