"""Finds the size and the borders of cells from edges that repeat, however faint they are."""

import numpy as np

from studio.base.jobs import Job
from studio.board.grid import MAX_SIDE, Shape
from studio.files.picture.frame import Crop, Frame, Lines, cut_out
from studio.files.picture.pixels import ALIKE, Floats, Pixels, Singles, distance

_SMALLEST_CELL = 3.8
# Spreadsheets and terminals draw cells that are far from square.
_MOST_STRETCH = 5.5
_MOST_ROWS = 240
# From one pitch that is tried to the next, as a logarithm.
_STEP = 0.004


def pitches(pixels: Pixels, job: Job) -> list[tuple[float, float]]:
    """Returns the likeliest heights and widths of a cell, best first."""
    if (largest := min(max(pixels.shape[:2]) / 3, min(pixels.shape[:2]) / 2)) <= 5:
        return []
    tried = np.exp(np.arange(np.log(_SMALLEST_CELL), np.log(largest), _STEP))
    down = _repetition(pixels.swapaxes(0, 1), tried)
    job.check()
    across = _repetition(pixels, tried)
    square = np.sqrt(down * across)
    pairs = [(pitch, pitch) for pitch in _peaks(square, tried)[:3]]
    for height, width in zip(_peaks(down, tried)[:1], _peaks(across, tried), strict=False):
        if 0.02 < abs(np.log(height / width)) < np.log(_MOST_STRETCH):
            pairs.insert(int(square.max() ** 2 > 0.7 * down.max() * across.max()), (height, width))
    return pairs


def _softened(steps: Singles) -> Singles:
    """Makes a faint line count nearly as much as a black one, and noise not at all."""
    strong = np.maximum(steps - 2, 0)
    return np.asarray(strong / (strong + 10), np.float32)


def _repetition(pixels: Pixels, tried: Floats) -> Floats:
    """Scores each pitch: how much more often edges lie a multiple of it apart than a little off."""
    # An edge must run on for a few pixels, which those of small print seldom do.
    ys = np.arange(0, len(pixels) - 8, len(pixels) // _MOST_ROWS + 1)[:, None] + (0, 4, 8)
    edges = _softened(straight_edges(pixels[ys], 0, 3)[:, 0])
    size = 1 << (2 * edges.shape[1]).bit_length() - 1
    power = (np.abs(np.fft.rfft(edges, size)) ** 2).sum(axis=0)
    pairs = np.fft.irfft(power, size)[: size // 2]
    lags, places = np.outer((1, 2, 3), tried), np.arange(len(pairs))
    before, after = (
        np.interp(lags + side * tried, places + 0.5, pairs.cumsum()) for side in (-0.5, 0.5)
    )
    rise = np.interp(lags, places, pairs, right=0) - (after - before) / tried
    return np.asarray(np.maximum(rise.mean(axis=0) + rise[:2].min(axis=0), 0))


def _peaks(scores: Floats, tried: Floats) -> list[float]:
    """Ranks the pitches. A multiple repeats as well as the pitch does, so it comes after it."""
    # The best pitch within 2% of each one.
    windows = np.lib.stride_tricks.sliding_window_view(np.pad(scores, 5, constant_values=-1), 11)
    best = np.arange(len(scores)) + windows.argmax(axis=1) - 5
    strong = np.argsort(-scores)[: min(150, int((scores > 0.15 * scores.max()).sum())), None]
    parts = strong - np.rint(np.log([6, 5, 4, 3, 2, 1]) / _STEP).astype(np.intp)
    near = best[parts.clip(0)]
    found: list[float] = []
    for pitch in dict.fromkeys(tried[near[(parts >= 0) & (scores[near] > 0.6 * scores[strong])]]):
        if all(abs(np.log(pitch / other)) > 0.06 for other in found):
            found.append(float(pitch))
    return found


def straight_edges(bands: Pixels | Singles, pitch: float, run: int) -> Singles:
    """Measures the step in color, left to right, that `run` bands in a row on axis -3 all share."""
    half = max(round(pitch / 24), 1)
    steps = np.zeros(bands.shape, np.int16)
    steps[..., half:-half, :] = bands[..., 2 * half :, :]
    steps[..., half:-half, :] -= bands[..., : -2 * half, :].astype(np.int16)
    count = bands.shape[-3] - run + 1
    low = high = steps[..., :count, :, :]
    for shift in range(1, run):
        following = steps[..., shift : shift + count, :, :]
        low, high = np.minimum(low, following), np.maximum(high, following)
    red, green, blue = np.moveaxis(np.maximum(low, -high), -1, 0)
    return np.asarray(np.maximum(np.maximum(red, green), np.maximum(blue, 0)), np.float32)


def on_edges(pixels: Pixels, height: float, width: float) -> Frame:
    """Fits one cell of about this size, whose lines lie on the borders of all."""
    return Frame(_upright(pixels.swapaxes(0, 1), height, width), _upright(pixels, width, height))


def _upright(pixels: Pixels, pitch: float, height: float) -> Lines:
    """Fits the lines between the columns. Only the sides of cells are long and straight."""
    ys = np.arange(0, len(pixels) - 0.5, max(height / 6, len(pixels) / 400, 1)).astype(np.intp)
    bands = pixels[ys]
    run = int(np.clip(0.85 * height * len(ys) / len(pixels), 2, 5))
    profile, every = (
        _repeating(straight_edges(bands, pitch, min(count, len(ys))), pitch) for count in (run, 2)
    )
    # Digits keep the pitch too, and in some skins little else does.
    size = 1 << (32 * len(profile)).bit_length()
    both = np.stack([profile - profile.mean(), (every - every.mean()) / 2])
    power = (np.abs(np.fft.rfft(both, size)) ** 2).sum(axis=0)
    off = np.linspace(-0.03, 0.03, 601)
    waves = np.outer(np.arange(1, min(pitch // 3, 6) + 1), size / (pitch * (1 + off)))
    # A few cells give a broad peak, which the window's edges would pull aside.
    likely = np.exp(-((off / 0.025) ** 2))
    scores = np.interp(waves, np.arange(len(power)), power).sum(axis=0) * likely
    pitch *= 1 + float(off[scores.argmax()])
    # Round cells have no long edges.
    profile = profile + 0.15 * every
    turns = np.exp(2j * np.pi * (np.arange(len(profile)) + 0.5) / pitch)
    middle = np.angle(profile @ turns)
    for _ in range(2):
        near = np.cos(np.angle(turns) - middle) > 0
        middle = np.angle((profile * near) @ turns)
    return Lines(float(middle / (2 * np.pi) * pitch), pitch, 1)


def _repeating(steps: Singles, pitch: float) -> Floats:
    """Sums the edges in each column. Those with another a cell away weigh most."""
    edges, shift = _softened(steps), round(pitch)
    wide = np.pad(edges, ((0, 0), (shift, shift)))
    return np.asarray((edges * (0.05 + wide[:, : -2 * shift] + wide[:, 2 * shift :])).sum(axis=0))


def around_ink(pixels: Pixels, height: float, width: float) -> Frame:
    """Fits a cell so that slanted edges lie in its middle, for a skin with no borders."""
    gray = pixels[..., 1].astype(np.int16)
    down, across = gray[2:, 1:-1] - gray[:-2, 1:-1], gray[1:-1, 2:] - gray[1:-1, :-2]
    slanted = np.minimum(np.abs(down), np.abs(across)) > 20

    def moved(lines: Lines, axis: int) -> Lines:
        profile = slanted.sum(axis=axis)
        turns = np.exp(2j * np.pi * (np.arange(len(profile)) + 1.5) / lines.pitch)
        return Lines(float(np.angle(-profile @ turns) / (2 * np.pi) * lines.pitch), lines.pitch, 1)

    cell = on_edges(pixels, height, width)
    return Frame(moved(cell.rows, 1), moved(cell.cols, 0))


def bare_frame(pixels: Pixels) -> Frame | None:
    """Finds a board that is all of its picture but for a plain margin. Its cells may be tiny."""
    if not pixels.size:
        return None
    corner = pixels[0, 0].astype(np.float32)
    step = max(pixels.shape) // 100 + 1
    (ys,) = np.nonzero((distance(pixels[:, ::step].astype(np.float32), corner) > ALIKE).any(axis=1))
    (xs,) = np.nonzero((distance(pixels[::step].astype(np.float32), corner) > ALIKE).any(axis=0))
    if not len(ys) or not len(xs):
        return None
    whole, crop = Crop(0, 0, *pixels.shape[1::-1]), Crop(xs[0], ys[0], xs[-1] + 1, ys[-1] + 1)
    # A margin is on all four sides. Anything less may be cells.
    crop = whole if np.equal(crop, whole).any() else Crop(*map(int, crop))
    part = cut_out(pixels, crop)[0]
    if part.size < 0.06 * pixels.size:
        return None
    shape = pixel_grid(part, range(2, min(max(part.shape[:2]), MAX_SIDE) + 1))
    return shape and Frame.dividing(crop, shape)


def pixel_grid(pixels: Pixels, sides: range) -> Shape | None:
    """Finds the coarsest grid of squares that fills a picture and has all edges on its lines.

    Such a picture is pixel art at some scale. `sides` are the counts to try along its longer side.
    """
    edges = _changes(pixels), _changes(pixels.swapaxes(0, 1))
    height, width = np.divide(pixels.shape[:2], max(pixels.shape[:2])).tolist()
    for longest in sides if edges[0].any() or edges[1].any() else ():
        shape = max(round(longest * height), 1), max(round(longest * width), 1)
        if all(map(_on_lines, edges, shape)):
            return shape
    return None


def _changes(pixels: Pixels) -> Floats:
    """Counts the pixels of each row that differ clearly from the one above."""
    sparse = pixels[:, :: pixels.shape[1] // 200 + 1].astype(np.int16)
    changes = np.abs(np.diff(sparse, axis=0, prepend=sparse[:1])) @ np.ones(3, np.int16) > 60
    return np.asarray(changes.sum(axis=1), np.float64)


def _on_lines(edges: Floats, cells: int) -> bool:
    pitch = len(edges) / cells
    off = np.abs((np.arange(len(edges)) + pitch / 2) % pitch - pitch / 2)
    return bool(edges[off <= min(pitch / 5, 1.2)].sum() >= 0.97 * edges.sum())
