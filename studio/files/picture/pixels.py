"""The types of pixels and colors, and the arithmetic that all picture readers share."""

import numpy as np
from numpy.typing import NDArray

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


def repeats(colors: Colors | Pixels) -> Indexes:
    """Counts, for each of a cell's samples, how many have exactly its color."""
    codes = color_codes(colors)
    return np.asarray((codes[..., None] == codes[..., None, :]).sum(axis=-1))
