"""Finds a board of colored cells on any tiling, even one with a few large areas and faint creases.

Each edge counts as a complex number with twice its angle, so that grain cancels out. A tiling's
sides repeat, so a few waves of the edges' spectrum tell how well it fits at any size and place.
"""

from dataclasses import replace
from functools import cache

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from studio.base.jobs import Job
from studio.board.geometry import SQUARES, Tiling
from studio.board.grid import Mask
from studio.files.picture.finder import best_block
from studio.files.picture.frame import Crop, Frame, Lines, colors_around, colors_at, pixels_at
from studio.files.picture.pixels import (
    ALIKE,
    LUMA,
    Colors,
    Floats,
    Pixels,
    Rgb,
    distance,
    square_of,
)

Waves = NDArray[np.complex64]

_WORKING_SIDE, _SMALLEST_CELL = 640, 9
_HARMONICS = np.mgrid[-6:7, -6:7].reshape(2, -1).T
_MIDDLE = square_of(*np.linspace(-0.25, 0.25, 7))
_PHASES = square_of(*np.linspace(-0.5, 0.5, 28, endpoint=False))
# Noise and text fit some lattice with a lower score.
_LEAST_SCORE = 4
# Thin creases fit a lattice of half their size as well, so size counts with this power.
_FOR_SIZE = 0.15
# The grain of paper, as a share of its brightness.
GRAINY = 0.005


def mosaic(pixels: Pixels, tilings: list[Tiling], job: Job) -> Frame | None:
    """Finds the board on the tiling that fits best. Squares must be of paper."""
    if not (cell := _lattice(pixels, tilings, job)):
        return None
    frame, area = spread(pixels, cell, job)
    if not (frame and frame.page) or is_paper(grain(pixels, frame)):
        # A design may have most of its borders on a lattice of twice the size.
        corner = (cell.origin + cell.corners[0, 0, 0]) / 2
        finer, finer_area = spread(pixels, Frame.of_one(corner, cell.pitch / 2, cell.tiling), job)
        frame = finer if finer_area > 1.12 * area else frame
    plain = frame and frame.tiling is SQUARES and not is_paper(grain(pixels, frame))
    return None if plain else frame


def grain(pixels: Pixels, frame: Frame) -> Floats:
    """Measures how rough the middle of each cell is. A gradient is smooth, and a mark is too."""
    light = (colors_at(pixels, frame, _MIDDLE) @ LUMA).reshape(*frame.shape, 7, 7)
    twists = np.sort(np.abs(np.diff(np.diff(light, axis=2))).reshape(*frame.shape, -1))
    grains: Floats = twists[..., :24].mean(axis=2) / (light.mean(axis=(2, 3)) + 20)
    # JPEG's ripples around a mark would pass for grain, as would blur in a small cell.
    grains[np.ptp(light, axis=(2, 3)) >= 2 * ALIKE] = 0
    return grains * bool(frame.cell_size.min() > 18)


def is_paper(grains: Floats) -> bool:
    return bool(np.quantile(grains, 0.8) > GRAINY)


def is_pale(colors: Colors) -> Mask:
    """Finds the colors that the backdrop behind paper may have."""
    return np.asarray((colors.min(axis=2) > 140) & (np.ptp(colors, axis=2) < 52))


@cache
def _waves(tiling: Tiling) -> tuple[NDArray[np.intp], Waves]:
    """Returns the strong waves in a tiling's sides: how often each fits a period, and its size."""
    rows, cols = (Lines(0, 1 / count, count) for count in tiling.period)
    corners = Frame(rows, cols, tiling=tiling).corners
    sides = np.roll(corners, 1, axis=2) - corners
    vectors = sides * tiling.period[::-1] * tiling.pitch @ (1, 1j)
    turns = np.exp(-2j * np.pi * (corners + sides / 2) @ _HARMONICS.T)
    each = np.sinc(sides @ _HARMONICS.T) * turns
    sizes = np.einsum("rcs,rcsw->w", -(vectors**2) / np.abs(vectors), each)
    strong = (np.abs(sizes) > 0.2 * np.abs(sizes).max()) & _HARMONICS.any(axis=1)
    return _HARMONICS[strong], (sizes[strong] / np.linalg.norm(sizes[strong])).astype(np.complex64)


def _match(
    tiling: Tiling, heard: Waves, periods: Floats, phases: Floats
) -> tuple[float, Floats, Floats]:
    """Finds the best period and phase, given the picture's waves for each period."""
    waves, sizes = _waves(tiling)
    turns = np.exp(2j * np.pi * waves @ phases.T).astype(np.complex64)
    scores = (heard * sizes.conj() @ turns).real
    period, phase = np.unravel_index(scores.argmax(), scores.shape)
    return float(scores.max()), periods[period], phases[phase]


def _edges(pixels: Pixels, factor: int) -> Waves:
    """Measures the edges of a picture that is shrunk by a factor."""
    small = np.asarray(Image.fromarray(pixels).reduce(factor), np.float32)
    fall, rise = small[1:, 1:] - small[:-1, :-1], small[:-1, 1:] - small[1:, :-1]
    field = (fall + rise + 1j * (fall - rise)) ** 2 @ np.ones(3, np.complex64)
    # A faint crease counts nearly as much as the border between two colors.
    field /= np.abs(field) + 200
    return np.asarray(field / max(float(np.linalg.norm(field)), 1), np.complex64)


def _lattice(pixels: Pixels, tilings: list[Tiling], job: Job) -> Frame | None:
    """Finds one cell of the tiling that fits best: roughly by the spectrum, and then exactly."""
    factor = -(-max(pixels.shape) // _WORKING_SIDE)
    if min(pixels.shape[:2]) <= 4 * _SMALLEST_CELL * factor:
        return None
    field = _edges(pixels, factor)
    # Phases count from the middle, where a period that is a little off does least harm.
    middle, padded = np.array(field.shape[::-1]) // 2, -(-np.array(field.shape[::-1]) // 32) * 64
    spectrum = np.fft.fft2(field, padded[::-1].tolist())
    scales = np.exp(np.arange(np.log(_SMALLEST_CELL), np.log(min(field.shape) / 3.9), 0.006))
    stretches = np.exp(np.outer(np.linspace(-0.03, 0.03, 7), (1, -1)))
    matches = []
    for tiling in tilings:
        job.check()
        waves, sizes = _waves(tiling)
        periods = (scales[:, None, None] * stretches * tiling.pitch).reshape(-1, 2)
        periods *= tiling.period[::-1]
        bins = np.rint(waves * (padded / periods[:, None])).astype(np.intp)
        heard = spectrum[bins[..., 1] % padded[1], bins[..., 0] % padded[0]]
        loudness = np.abs(heard) @ np.abs(sizes)
        loud = np.argsort(-loudness * periods[:, 0] ** _FOR_SIZE)[:120]
        heard = heard[loud] * np.exp(2j * np.pi * bins[loud] @ (middle / padded))
        heard *= periods[loud, :1] ** _FOR_SIZE
        score, period, phase = _match(tiling, heard.astype(np.complex64), periods[loud], _PHASES)
        # A long straight line fits a lattice of any size.
        score = score / period[0] ** _FOR_SIZE - 2 * np.median(loudness)
        matches.append((score, tiling, period, phase))
    score, tiling, period, phase = max(matches, key=lambda match: match[0])
    if score < _LEAST_SCORE:
        return None
    # The spectrum's bins are too coarse for the last pixel.
    near, waves = np.linspace(0.988, 1.012, 13), _waves(tiling)[0]
    rates = np.arange(-6, 7) / (near[:, None, None] * period[:, None])
    across, down = (
        np.exp(-2j * np.pi * rates[:, axis, :, None] * (np.arange(length) - middle[axis]))
        for axis, length in enumerate(field.shape[::-1])
    )
    table = np.tensordot(np.tensordot(down.astype(np.complex64), field, 1), across.T, 1)
    heard = table[:, waves[:, 1] + 6, waves[:, 0] + 6].swapaxes(0, 1).reshape(len(waves), -1).T
    _, period, phase = _match(tiling, heard, period * square_of(*near), phase + _PHASES / 10)
    origin = (middle + 1 + phase * period) * factor
    return Frame.of_one(origin, period * factor / tiling.period[::-1], tiling)


def spread(pixels: Pixels, cell: Frame, job: Job) -> tuple[Frame | None, float]:
    """Grows a block that is rich in borders over all rows whose cells are of one color each.

    Also returns the area of those cells, which a finer lattice must beat.
    """
    whole = Crop(0, 0, *pixels.shape[1::-1])
    frame = replace(cell, window=whole).snapped(whole)
    rims = colors_around(pixels, frame, 0.6)
    colors = np.median(rims, axis=2)
    spread = distance(rims, colors[:, :, None]).max(axis=2)
    inner = distance(colors_at(pixels, frame, _MIDDLE), colors[:, :, None]).max(axis=2)
    # Some games write on every cell.
    if (inner > 2 * ALIKE)[spread < ALIKE].sum() < 0.1 * (spread < ALIKE).sum():
        spread = np.maximum(spread, inner / 2)
    pairs = frame.pairs[:, distance(*colors.reshape(-1, 3)[frame.pairs]) > ALIKE]
    noise = np.median(spread.flat[pairs]) if pairs.size else 0
    mixed = frame.inside & (spread > 10 + colors.max(axis=2) / 12 + 1.5 * min(noise, 20))
    pure = frame.inside & ~mixed
    bordering = frame.geometry.mask(pairs[:, pure.flat[pairs].all(axis=0)].ravel())
    if bordering.sum() < 6:
        return None, 0
    rows, cols = best_block(bordering - 4.0 * mixed, job)
    crowded = pairs.shape[1] > bordering[rows, cols].size
    rows = _grown(rows, mixed[:, cols])
    cols = _grown(cols, mixed[rows].T)
    kept = np.zeros_like(pure)
    kept[rows, cols] = pure[rows, cols]
    page, grains = _page(pixels, _bounds(pixels, frame, kept)), grain(pixels, frame)
    blank = kept & (distance(colors, np.array(page or np.nan, np.float32)) < 0.7 * ALIKE)
    if blank.any() and np.median(grains[blank]) > GRAINY / 4:
        page = None
    else:
        kept &= ~blank
        # A button may lie on the lattice by chance, but it has few neighbors.
        parts = frame.geometry.sides.areas(kept)
        kept &= np.bincount(parts.ravel())[parts] > kept.sum() / 20
    # Dealt squares on a rough page are for the other finder, which sees where they end.
    if cell.tiling is SQUARES and crowded and not page and bordering[rows, cols].mean() < 0.8:
        return None, np.inf
    # JPEG's noise is a weak grain that some colors lack, so only a strong one shows the edge.
    if kept.any() and is_paper(grains[kept] / 2):
        kept = _without_bars(kept, kept & ((grains > GRAINY / 4) | is_pale(colors)))
    if not kept.any():
        return None, 0
    window = _bounds(pixels, frame, kept)
    found = replace(frame.snapped(window), page=page, window=window)
    solid = ~found.holes(pixels) & (window.size > 3.5 * frame.cell_size).all()
    return found.around(solid) if solid.any() else None, kept.sum() * frame.pitch.prod()


def _without_bars(kept: Mask, sheet: Mask) -> Mask:
    """Drops the rows and columns that lie on the lattice, but are not paper or its backdrop."""
    rows, cols = (sheet.sum(axis) > 0.2 * kept.sum(axis) for axis in (1, 0))
    rest = kept & np.outer(rows, cols)
    # If JPEG wiped the grain off a dark color, a smooth row may be paper too.
    return rest if (sheet & rest).sum() > 0.9 * rest.sum() else kept


def _grown(rows: slice, mixed: Mask) -> slice:
    """Widens the rows up to one with more mixed cells than a pointer explains."""
    stops = np.pad(mixed.sum(axis=1) > 1 + mixed.shape[1] / 20, 1, constant_values=True)
    (ends,) = np.nonzero(stops)
    # The outermost rows may be a bar of buttons.
    spare = min(3, (rows.stop - rows.start) // 3)
    return slice(ends[ends <= rows.start + spare].max(), ends[ends > rows.stop - spare].min() - 1)


def _bounds(pixels: Pixels, frame: Frame, cells: Mask) -> Crop:
    corners = frame.corners[cells].reshape(-1, 2).clip(0, pixels.shape[1::-1])
    return Crop(*corners.min(axis=0).tolist(), *corners.max(axis=0).tolist())


def _page(pixels: Pixels, crop: Crop) -> Rgb | None:
    """Finds the color that most of two opposite sides of the crop have exactly."""
    corners, shares = np.reshape(crop, (2, 2)), np.linspace(0, 1, 50)
    for axis in 0, 1:
        sides = np.roll([(end, share) for end in (0, 1) for share in shares], axis, axis=1)
        colors = pixels_at(pixels, corners[0] + sides * crop.size, crop).astype(np.float32)
        red, green, blue = usual = np.median(colors, axis=0)
        if (distance(colors, usual) < 5).mean() > 0.7:
            return int(red), int(green), int(blue)
    return None
