"""Colors in CIELAB, where distance is about how different they look."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

Lab = NDArray[np.float64]

# From linear sRGB to XYZ, as shares of the D65 white.
_XYZ = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])
_XYZ /= _XYZ.sum(axis=1, keepdims=True)
_AXES = np.array([[0, 116, 0], [500, -500, 0], [0, 200, -200]])
_BLACK = np.array([16, 0, 0])


def lab_of(rgb: NDArray[Any]) -> Lab:
    """The last axis holds red, green and blue, from 0 to 255."""
    share = rgb / 255
    xyz = np.where(share > 0.04045, ((share + 0.055) / 1.055) ** 2.4, share / 12.92) @ _XYZ.T
    lab: Lab = np.where(xyz > 0.008856, np.cbrt(xyz), 7.787 * xyz + 4 / 29) @ _AXES.T - _BLACK
    return lab


def rgb_of(looks: Iterable[str]) -> NDArray[np.uint8]:
    return np.array([list(bytes.fromhex(look[1:])) for look in looks], np.uint8)


def look_of(rgb: Sequence[int] | NDArray[Any]) -> str:
    """As "#rrggbb"."""
    return "#" + bytes(map(round, np.asarray(rgb).tolist())).hex()


def differences(colors: Lab, palette: Lab) -> NDArray[np.float64]:
    """From each color to each of the palette's (CIE76). About 2 is just noticeable."""
    apart: NDArray[np.float64] = np.linalg.norm(colors[..., None, :] - palette, axis=-1)
    return apart
