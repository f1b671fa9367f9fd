"""Measures how each cell looks (ground, rim and ink), and groups the cells that look alike."""

from dataclasses import dataclass, fields, replace

import numpy as np
from PIL import Image

from studio.base.jobs import Job
from studio.board.geometry import SQUARES
from studio.board.grid import Grid, Mask, Shape
from studio.files.picture.frame import OVERHANG, Frame
from studio.files.picture.pixels import LUMA, Colors, Indexes, Pixels, Singles, distance
from studio.mines.files.picture.glyphs import boxes, misfits, outlines, unit

# Every cell is scaled to this many pixels a side.
_SIDE = 32
_OFF = np.abs(np.arange(_SIDE) - (_SIDE - 1) / 2) / _SIDE
_RADIUS = np.maximum(_OFF[:, None], _OFF)
_MARGIN = (_RADIUS > 0.27) & (_RADIUS < 0.39)
_OUTSIDE = (_RADIUS > 0.38) & (_RADIUS < 0.45)
_ALONG = slice(8, 24)
_FAINTEST_INK = 20
_CELLS_AT_ONCE = 300
_MOST_CLUSTERS = 60
_SHADE, _OTHER_COLOR = 22, 70


@dataclass(frozen=True, eq=False)
class Looks:
    """Each array has a row for each cell, or for each cluster of them."""

    ground: Colors
    # How much lighter than the ground each side is, at three depths: a bevel, a line or a gap.
    rim: Singles
    # The middle of the cell in a few pixels, which the pointer may hide only in part.
    sketch: Colors
    # The rest is zero for a blank cell.
    contrast: Singles
    ink: Colors
    outline: Singles
    # The ink's top, bottom, left and right, as shares of the cell.
    box: Singles

    def __len__(self) -> int:
        return len(self.ground)

    @property
    def parts(self) -> list[Singles]:
        return [getattr(self, part.name) for part in fields(self)]

    @property
    def inked(self) -> Mask:
        return self.contrast > 0

    def __getitem__(self, which: Indexes | Mask | slice) -> "Looks":
        return Looks(*(part[which] for part in self.parts))

    def means(self, clusters: Indexes) -> "Looks":
        """Averages the cells of each cluster."""
        members = np.equal.outer(np.arange(clusters.max() + 1), clusters).astype(np.float32)
        sums = (np.tensordot(members, part, 1) for part in self.parts)
        means = Looks(*((total.T / members.sum(axis=1)).T for total in sums))
        return replace(means, outline=unit(means.outline))

    def ground_gaps(self, others: "Looks") -> Singles:
        """Measures how unlike these are to the others, ink aside, in levels of color."""
        rims = distance(self.rim[:, None], others.rim) / 3
        return np.hypot(distance(self.ground[:, None], others.ground), rims)

    def ink_gaps(self, others: "Looks") -> Singles:
        """Measures how unlike the signs are. Up to 1, they are the same."""
        shapes = (1 - self.outline @ others.outline.T) / 0.05
        colors = distance(self.ink[:, None], others.ink) / 55
        places = np.abs(self.box[:, None] - others.box).max(axis=2) / 0.16
        return np.asarray(np.max([shapes, colors, places], axis=0))

    def gaps(self, others: "Looks") -> Singles:
        """Measures how unlike the cells are. Up to 1, they look the same."""
        grounds = self.ground_gaps(others)
        inked = np.maximum(self.ink_gaps(others), grounds / 45)
        gaps = np.where(self.inked[:, None], inked, grounds / 9)
        return np.where(self.inked[:, None] == others.inked, gaps, np.float32(np.inf))


def look_at(pixels: Pixels, frame: Frame, job: Job) -> Looks:
    """Measures the cells, in reading order."""
    rows, cols = frame.rows, frame.cols
    # A frame may overhang the picture a little.
    spare = round(OVERHANG * max(rows.pitch, cols.pitch)) + 1
    padded = np.pad(pixels, ((spare, spare), (spare, spare), (0, 0)), "edge")
    image, band = Image.fromarray(padded), _CELLS_AT_ONCE // cols.count + 1
    pieces = []
    for top in range(0, rows.count, band):
        job.check()
        part = rows.part(top, min(top + band, rows.count))
        box = np.clip(np.add(Frame(part, cols).crop, spare), 0, image.size * 2).tolist()
        size = cols.count * _SIDE, part.count * _SIDE
        scaled = np.asarray(image.resize(size, Image.Resampling.BICUBIC, tuple(box)))
        tiles = scaled.reshape(part.count, _SIDE, cols.count, _SIDE, 3).swapaxes(1, 2)
        pieces.append(_measure(tiles.reshape(-1, _SIDE, _SIDE, 3).astype(np.float32)))
    parts = zip(*(piece.parts for piece in pieces), strict=True)
    return _without_texture(Looks(*map(np.concatenate, parts)), frame.shape)


def _measure(tiles: Colors) -> Looks:
    ground = _ground(tiles)
    apart = tiles - ground[:, None, None]
    light = apart @ LUMA
    down, across = light[:, :, _ALONG].mean(axis=2), light[:, _ALONG].mean(axis=1)
    sides = np.stack([down[:, :6], down[:, :-7:-1], across[:, :6], across[:, :-7:-1]], axis=1)
    rim = sides.reshape(len(tiles), 12, 2).mean(axis=2)
    # JPEG keeps brightness sharp, and smears color.
    tint = apart - light[..., None]
    strength = np.sqrt(2 * light**2 + 0.3 * np.einsum("...c,...c->...", tint, tint))
    contrast = np.sort(strength[:, _RADIUS < 0.25], axis=1)[:, -8]
    (inked,) = np.nonzero(contrast > _FAINTEST_INK)
    ink = _ink(strength[inked] / contrast[inked, None, None])
    box = boxes(ink) / np.float32(_SIDE)
    is_sign = _is_sign(ink, box, strength[inked], contrast[inked])
    inked, ink, box = inked[is_sign], ink[is_sign], box[is_sign]
    core = (ink * strength[inked]) ** 4
    colors = np.einsum("nyx,nyxc->nc", core, tiles[inked]) / core.sum(axis=(1, 2))[:, None]

    def for_all(values: Singles) -> Singles:
        spread = np.zeros((len(tiles), *values.shape[1:]), np.float32)
        spread[inked] = values
        return spread

    sketch = (tiles[:, 5:-5:2, 5:-5:2] + tiles[:, 6:-4:2, 6:-4:2]).reshape(len(tiles), -1, 3) / 2
    return Looks(ground, rim, sketch, *map(for_all, (contrast[inked], colors, outlines(ink), box)))


def _ground(tiles: Colors) -> Colors:
    """Takes the color of the margin, or that just outside it if a large digit fills it."""
    margin, outside = (np.median(tiles[:, ring], axis=1) for ring in (_MARGIN, _OUTSIDE))

    def share(ring: Mask, color: Colors) -> Singles:
        return np.asarray((distance(tiles[:, ring], color[:, None]) < 40).mean(axis=1))

    hidden = (share(_OUTSIDE, margin) < 0.25) & (share(_MARGIN, margin) < 0.75)
    return np.where((hidden & (share(_RADIUS < 0.33, outside) > 0.15))[:, None], outside, margin)


def _without_texture(looks: Looks, shape: Shape) -> Looks:
    """Drops ink that is part of the skin: faint ink that is no digit, and patterns on tiles."""
    strong = np.sort(looks.contrast)[-3:].min()
    faint = looks.contrast < max(0.25 * strong, 1.6 * _FAINTEST_INK)
    misfit = misfits(looks.outline)
    shapeless = misfit.min(axis=1) > 0.12
    texture = faint & (shapeless | (looks.box[:, 3] - looks.box[:, 2] > 0.66))
    # No number or flag fills a block of three by three.
    grid = looks.outline.reshape(*shape, -1)
    across = (grid[:, 1:] * grid[:, :-1]).sum(axis=2) > 0.95
    down = (grid[1:] * grid[:-1]).sum(axis=2) > 0.95
    threes = across[:, 1:] & across[:, :-1]
    filled = threes[:-2] & threes[1:-1] & threes[2:] & down[1:, 1:-1] & down[:-1, 1:-1]
    if filled.sum() >= 3:
        patterns = grid[1:-1, 1:-1][filled][:: filled.sum() // 50 + 1]
        patterned = (looks.outline @ patterns.T).max(axis=1) > 0.92
        # A digit that does is a Flood-it color's. Frames and panels are like 0 or 8 at most.
        patterned &= misfit[:, 1:8].min(axis=1) > np.minimum(misfit.min(axis=1), 0.06)
        looks.ground[patterned] = looks.sketch[patterned].mean(axis=1)
        texture |= patterned
    for part in looks.contrast, looks.ink, looks.outline, looks.box:
        part[texture] = 0
    return looks


def _is_sign(ink: Singles, box: Singles, strength: Singles, contrast: Singles) -> Mask:
    """Tells signs, which have sharp sides, from gloss and shading."""
    middle = strength[:, 7:-7, 6:-6]
    steepest = np.abs(middle[:, :, 3:] - middle[:, :, :-3]).max(axis=(1, 2), initial=0)
    sharp = steepest > np.minimum(0.4 * contrast, 35)
    tall = box[:, 1] - box[:, 0] > 0.13
    return np.asarray((ink.max(axis=(1, 2), initial=0) > 0.5) & tall & sharp)


def _ink(strength: Singles) -> Singles:
    """Keeps what is joined to the middle of each cell, without the lines and bevels around it."""
    solid = strength > 0.4
    free = solid.copy()
    for view, kept in (solid, free), (solid.swapaxes(1, 2), free.swapaxes(1, 2)):
        lines = (view[:, :, 4:-4].mean(axis=2) > 0.9) & (_OFF > 0.3) | (_OFF > 0.46)
        for half in slice(15, None, -1), slice(16, None):
            kept[:, half][np.logical_or.accumulate(lines[:, half], axis=1)] = False
    # A circle may be drawn round a digit.
    joined = free & (np.hypot(_OFF[:, None], _OFF) < 0.27)
    for _ in range(8):
        joined = _widened(joined) & free
    return np.where(_widened(joined) & (joined | ~solid), np.clip(2 * strength - 0.4, 0, 1), 0)


def _widened(mask: Mask) -> Mask:
    wide = mask.copy()
    wide[:, 1:] |= mask[:, :-1]
    wide[:, :-1] |= mask[:, 1:]
    wide[:, :, 1:] |= mask[:, :, :-1]
    wide[:, :, :-1] |= mask[:, :, 1:]
    return wide


def alike(looks: Looks, job: Job) -> Indexes:
    """Groups the cells that look the same, more loosely if there are very many looks."""
    reach = 1.0
    while True:
        clusters = np.full(len(looks), -1)
        for index in range(_MOST_CLUSTERS):
            job.check()
            (left,) = np.nonzero(clusters < 0)
            if not left.size:
                return clusters
            rest = looks[left]
            near = rest[:1].gaps(rest)[0] <= reach
            near[0] = True
            # The first cell may lie at the edge of its cluster.
            near = rest[near].means(np.zeros(near.sum(), np.intp)).gaps(rest)[0] <= reach
            near[0] |= not near.any()
            clusters[left[near]] = index
        reach *= 2


def cluster(looks: Looks, shape: Shape, job: Job) -> Indexes:
    """Groups alike cells, and then blank ones that touch, as a zero touches no covered cell.

    That joins the shades of a checkerboard or a gradient. One stray cell joins nothing.
    """
    pairs = SQUARES.geometry(shape).touching.pairs(np.arange(len(looks)).reshape(shape))
    pairs = pairs[:, ~looks.inked[pairs].any(axis=0)]
    cells, neighbors = np.concatenate([pairs, pairs[::-1]], axis=1)
    clusters = alike(looks, job)
    count = clusters.max() + 1
    steps = distance(looks.ground[cells], looks.ground[neighbors])
    near = steps < _OTHER_COLOR
    cells, neighbors, steps = cells[near], neighbors[near], steps[near]
    shades = np.hypot(steps, distance(looks.rim[cells], looks.rim[neighbors]) / 3) < _SHADE
    while True:
        contacts = np.unique(cells * count + clusters[neighbors])
        keys = clusters[contacts // count] * count + contacts % count
        # How many cells of one cluster touch the other.
        touching = np.bincount(keys, minlength=count * count).reshape(count, count)
        np.fill_diagonal(touching, 0)
        sizes = np.maximum(np.bincount(clusters, minlength=count), 1)
        bond = touching / sizes[:, None] / np.where(np.minimum(touching, touching.T) > 2, 0.45, 0.6)
        bond[clusters[cells[shades]], clusters[neighbors[shades]]] += 1
        np.fill_diagonal(bond, 0)
        if bond.max() < 1:
            return by_size(clusters)
        gone, kept = np.unravel_index((bond * (1 + 0.001 * touching.T)).argmax(), bond.shape)
        clusters = np.where(clusters == gone, kept, clusters)


def merged(clusters: Indexes, looks: Looks, names: Grid) -> Indexes:
    """Joins the clusters that have one name and that the eye would not tell apart."""
    typical = looks.means(clusters)
    same = (typical.gaps(typical) < 2) & (names[:, None] == names)
    return np.asarray(same.argmax(axis=1)[clusters])


def by_size(clusters: Indexes) -> Indexes:
    """Numbers the clusters from the largest down."""
    _, clusters, sizes = np.unique(clusters, return_inverse=True, return_counts=True)
    return np.argsort(np.argsort(-sizes, kind="stable"))[clusters]
