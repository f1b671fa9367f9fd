"""The types of pixels and colors, and the arithmetic that all picture readers share."""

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
    result: Colors = np.sqrt(np.einsum("...c,...c->...", difference, difference))
    return result


def color_codes(colors: Colors | Pixels) -> NDArray[np.int32]:
    """Gives each RGB triple one number."""
    codes: NDArray[np.int32] = colors.astype(np.int32) @ np.array([1 << 16, 1 << 8, 1], np.int32)
    return codes


def rough_groups(colors: Colors, radius: float, job: Job) -> Indexes:
    """Numbers groups of near colors. Each new group begins at the color farthest from all."""
    groups, nearest = np.zeros(len(colors), np.intp), distance(colors, colors[0])
    while nearest.max() > radius and groups.max() < _MOST_GROUPS:
        job.check()
        apart = distance(colors, colors[nearest.argmax()])
        groups[apart < nearest], nearest = groups.max() + 1, np.minimum(nearest, apart)
    return groups


def group_means(colors: Colors, groups: Indexes, weights: Floats) -> Colors:
    sums = np.stack([np.bincount(groups, channel * weights) for channel in colors.T], axis=1)
    return np.asarray(sums / np.bincount(groups, weights)[:, None], np.float32)


def repeats(colors: Colors | Pixels) -> Indexes:
    """Counts, for each of a cell's samples, how many have exactly its color."""
    codes = color_codes(colors)
    return np.asarray((codes[..., None] == codes[..., None, :]).sum(axis=-1))
