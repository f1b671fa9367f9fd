"""Tells which sign a patch of ink is, by the directions of its outline. It needs no font."""

from functools import cache
from itertools import product

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from studio.files.picture.pixels import Singles

# The signs besides the digits 0 to 8.
QUESTION, FLAG, MINE = 9, 10, 11

# Each way to write a sign is a list of strokes, parted by commas. A stroke is a list of points,
# each two digits: across and down, from 0 to 9. One that ends in * is filled.
_WRITING = {
    0: ["40 90 99 09 00 40", "40 90 99 09 00 40, 27 72"],
    1: ["50 59", "22 60, 60 69", "13 60, 60 69", "20 60, 60 69", "12 50, 50 59, 19 99",
        "03 40, 40 50, 50 59, 09 99", "10 50, 50 59, 19 99", "21 50, 50 59, 29 89"],
    2: ["02 10 80 93 65 18 09, 09 99", "02 00 90 94 06 09, 09 99", "00 90 94 04 09, 09 99",
        "01 30 80 84 09, 09 99, 99 97", "02 10 80 93 36 09, 09 99"],
    3: ["01 20 80 84 34, 34 94 99 29 08", "00 90 94 34, 34 94 99 09",
        "00 90, 90 44, 44 94 99 29 08", "02 10 90 94 44, 44 95 99 19 07",
        "00 90, 90 99, 99 09, 24 94"],
    4: ["70 06, 06 96, 70 79", "60 07, 07 97, 70 79", "30 04, 04 94, 70 79", "00 05 95, 80 89",
        "40 06, 06 96, 73 79", "10 15, 15 95, 70 79"],
    5: ["80 10, 10 14, 14 43 94 99 29 08", "90 00, 00 04, 04 94 99 09",
        "90 20, 20 14, 14 94 99 19 07", "80 10, 10 15, 15 43 94 99 19 07"],
    6: ["81 60 00 09 99 94 34 05", "80 00 09 99 94 04", "60 23 06 09 99 94 34 05"],
    7: ["00 90, 90 39", "00 90, 90 93 56 59", "02 00, 00 90, 90 49"],
    8: ["44 14 10 80 84 44, 44 94 99 09 04 44", "44 03 00 90 93 44, 44 95 99 09 05 44",
        "40 90 99 09 00 40, 04 94"],
    QUESTION: ["02 10 90 93 44 46, 49 49", "01 30 90 94 34 36, 39 39"],
    FLAG: ["50 02 54*, 50 59, 09 99 77 27*", "60 02 65*, 60 69, 29 99", "10 92 15*, 10 19",
           "20 93 25*, 20 29, 09 49", "00 90 95 05*, 00 09", "00 50 51 91 96 46 45 05*, 00 09",
           "80 03 86*, 80 89", "00 94 07*, 00 09", "00 90 63 96 06*, 00 09",
           "30 92 35*, 30 39, 09 79 57 17*", "01 70 95 26*, 01 39", "90 00 09, 04 74"],
    MINE: ["30 60 93 96 69 39 06 03*", "32 62 73 76 67 37 26 23*, 40 59, 04 95, 11 88, 18 81"],
}  # fmt: skip
# The width of a sign and of its strokes, as shares of its height, and its slant.
_TYPES = [(0.6, 0.09, 0.0), (0.66, 0.17, 0.0), (0.75, 0.25, 0.0), (1.0, 0.23, 0.0)]
_TYPES += [(0.6, 0.14, 0.22)]
_DRAWINGS = [(0.7, 0.07, 0.0), (0.95, 0.12, 0.0)]
_DRAWN, _SIDE, _ZONES, _DIRECTIONS = 48, 20, 5, 8
# A wider sign is stretched to a square; a narrower one, which can only be a 1, stays narrow.
_NARROW = 0.55


def boxes(ink: Singles) -> Singles:
    """Finds the top, bottom, left and right of the ink in each square, in pixels."""
    sides = []
    for along in ink.max(axis=2), ink.max(axis=1):
        inked = along > 0.4
        sides += [inked.argmax(axis=1), inked.shape[1] - inked[:, ::-1].argmax(axis=1)]
    return np.stack(sides, axis=1).astype(np.float32)


def outlines(ink: Singles) -> Singles:
    """Describes each square of ink by a unit vector: how its outline runs in each zone."""
    top, bottom, left, right = boxes(ink).T
    height = bottom - top
    width = np.maximum(right - left, _NARROW * height)
    down = _resampling((top + bottom) / 2, height, ink.shape[1])
    across = _resampling((left + right) / 2, width, ink.shape[2])
    slope_y, slope_x = np.gradient(down @ ink @ across.swapaxes(1, 2), axis=(1, 2))
    turn = np.arctan2(slope_y, slope_x)[:, None] * np.float32(_DIRECTIONS / (2 * np.pi))
    off = np.abs(turn - np.arange(-3, 5, dtype=np.float32)[:, None, None])
    shares = np.maximum(1 - np.minimum(off, _DIRECTIONS - off), 0)
    zones = _bells(np.linspace(2.5, _SIDE - 2.5, _ZONES), np.array(2.0), _SIDE)
    pooled = zones @ (shares * np.hypot(slope_y, slope_x)[:, None]) @ zones.T
    vectors = pooled.reshape(len(ink), _DIRECTIONS * _ZONES**2) ** 0.7
    return unit(vectors)


def unit(vectors: Singles) -> Singles:
    return np.asarray(vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-6))


def misfits(vectors: Singles) -> Singles:
    """Measures each outline against each sign: under 0.1 is a good likeness, and 0.2 is none."""
    return np.stack([1 - (vectors @ _known(sign).T).max(axis=1) for sign in _WRITING], axis=1)


def _resampling(middle: Singles, length: Singles, size: int) -> Singles:
    step = length[:, None] / (_SIDE - 4)
    places = middle[:, None] + step * (np.arange(_SIDE) - (_SIDE - 1) / 2)
    return _bells(places, np.maximum(0.7 * step, 0.5)[..., None], size)


def _bells(places: NDArray[np.floating], spread: NDArray[np.floating], size: int) -> Singles:
    off = (np.arange(size) + 0.5 - places[..., None]) / spread
    return np.asarray(np.exp(-0.5 * np.minimum(off**2, 50)) / spread, np.float32)


@cache
def _known(sign: int) -> Singles:
    """Describes each way to write a sign, in each type, with corners and with curves."""
    builds, curves = (_TYPES, (False, True)) if sign < FLAG else (_DRAWINGS, (False,))
    ways = product(_WRITING[sign], builds, curves)
    return outlines(np.stack([_draw(strokes, *build, curved) for strokes, build, curved in ways]))


def _draw(strokes: str, width: float, weight: float, slant: float, curved: bool) -> Singles:
    image = Image.new("L", (_DRAWN, _DRAWN))
    pen, height = ImageDraw.Draw(image), _DRAWN - 6
    radius = weight * height / 2
    scale = (np.array([width, 1]) * height - 2 * radius) / 9
    for stroke in strokes.split(","):
        points = np.array([[int(x), int(y)] for x, y, *_ in map(list, stroke.split())])
        path = points * scale + radius + 3
        path[:, 0] += slant * (height - path[:, 1])
        for _ in range(2 * curved):
            # Cuts each corner off (Chaikin).
            path = path.repeat(2, axis=0)
            path[1:-1] = (path[:-2] + 2 * path[1:-1] + path[2:]) / 4
        if stroke.endswith("*"):
            pen.polygon(path.ravel().tolist(), 255)
            continue
        pen.line(path.ravel().tolist(), 255, round(2 * radius))
        for index, (x, y) in enumerate(path.tolist()):
            joint = pen.ellipse if curved or 0 < index < len(path) - 1 else pen.rectangle
            joint((x - radius + 0.5, y - radius + 0.5, x + radius - 0.5, y + radius - 0.5), 255)
    return np.asarray(image, np.float32) / np.float32(255)
