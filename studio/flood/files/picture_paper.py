"""Reads colors off folded paper, whose cells differ in shade and may lie over a backdrop."""

import numpy as np

from studio.base.jobs import Job
from studio.board.grid import Mask
from studio.files.picture.frame import ALIKE, LUMA, Colors, Floats, Frame, distance
from studio.files.picture.mosaic import GRAINY
from studio.flood.board import MAX_COLORS
from studio.flood.files.picture_colors import merging

# Folds and light change paper by less than these: once evened out, and from cell to cell.
SAME_PAPER, _FOLD = 26.0, 50.0
# Glare moves every channel toward this value.
_GLARE = 330
_PALE, _MOST_TINT = 140, 52


def backdrop(frame: Frame, colors: Colors, grains: Floats) -> tuple[Mask, Mask]:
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


def evened(frame: Frame, colors: Colors, solid: Mask, job: Job) -> tuple[Colors, Colors]:
    """Returns the colors with the light evened out, and their palette."""
    x, y = ((frame.centers - frame.centers.mean(axis=(0, 1))) / frame.crop.size).reshape(-1, 2).T
    waves, shade = np.stack([x, y, x * x, x * y, y * y], axis=1), np.log(_GLARE - colors)
    # Glare is the smooth light that best explains the small steps between neighbors.
    pairs = frame.pairs[:, solid.flat[frame.pairs].all(axis=0)]
    steps = distance(*colors.reshape(-1, 3)[pairs])
    slopes, changes = (
        np.subtract(*it[pairs[:, steps < ALIKE]]) for it in (waves, shade.reshape(-1, 3))
    )
    weights = np.linalg.solve(slopes.T @ slopes + 0.03 * np.eye(5), slopes.T @ changes)
    glare = ((waves - waves.mean(axis=0)) @ weights).reshape(colors.shape).astype(np.float32)
    results = []
    for share in 0, 0.6, 1, 1.3:
        unlit = _unlit((_GLARE - np.exp(shade - share * glare)).clip(0))
        seen = _shared(frame, unlit, unlit)
        stages, gaps = merging(seen[solid], 1, job)
        last = max(int(np.searchsorted(gaps, SAME_PAPER)), len(stages) - MAX_COLORS + 3) - 1
        # Alike colors are two if there are sharp steps where they meet.
        for palette in stages[last::-1][:3]:
            sides = distance(seen.reshape(-1, 1, 3)[pairs[:, steps > _FOLD]], palette).argmin(
                axis=2
            )
            if np.equal(*sides).sum() < 4:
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
