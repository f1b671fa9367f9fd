"""Makes cells that look like any picture: pixel art, an icon or a photograph."""

from dataclasses import dataclass
from itertools import combinations

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from studio.base.color import Lab, differences, lab_of, look_of
from studio.base.errors import InputError
from studio.base.jobs import UNWATCHED, Job
from studio.base.text import tr
from studio.board.geometry import SQUARES, Tiling
from studio.board.grid import Grid, Mask, Shape
from studio.files.picture.decode import Picture
from studio.files.picture.frame import Crop, Frame, cut_out, pixels_at
from studio.files.picture.lattice import pixel_grid
from studio.files.picture.pixels import ALIKE, Pixels, color_codes, palettes, repeats, square_of

_USUAL_SIDE, _PHOTO_SIDE = 24, 36
# Pixel art of a size between these gets a cell for each of its pixels.
_SMALLEST_ART, _LARGEST_ART = 8, 64
# Less than half, so that thin lines stay whole.
_LEAST_COVER = 0.35
_ART_COLORS = 48
_SAMPLES = square_of(-0.4, -0.2, 0, 0.2, 0.4)
# Nearer colors cannot be told apart in play.
_LEAST_DIFFERENCE = 7.0
# A pair of eyes matters more than its share of the cells.
_SIZE_POWER = 0.4
_RARE_SHARE = 0.015


@dataclass(frozen=True, eq=False)
class Drawing:
    """A picture as cells, each with a color that the picture has there."""

    frame: Frame
    rgb: Pixels
    # False where the picture is transparent.
    solid: Mask
    # Whether each cell is one pixel of pixel art.
    exact: bool = False
    photo: bool = False

    @property
    def is_blank(self) -> bool:
        return bool(self.solid.all() and (self.rgb == self.rgb[0, 0]).all()) or not self.solid.any()

    def in_colors(self, colors: int, job: Job = UNWATCHED) -> tuple[Grid, tuple[str, ...]]:
        """Numbers the solid cells by at most this many of the picture's colors, and names those."""
        if not self.solid.any():
            raise InputError(tr("this part of the picture is all transparent"))
        used = self.rgb[self.solid]
        found, place, counts = np.unique(used, axis=0, return_inverse=True, return_counts=True)
        # At this size a shape is known by its light and dark more than by its hues.
        lab = lab_of(found) * (1.5, 1, 1)
        chosen = _palette(lab, counts, colors, job)
        if len(found) > colors and not self.photo:
            chosen = _without_blends(chosen, found, counts)
        nearest = differences(lab, lab[chosen]).argmin(axis=1).astype(np.int8)
        return nearest[place.ravel()], tuple(map(look_of, found[chosen]))

    @property
    def subject(self) -> Mask:
        """The cells that are not transparent, or else those inside a plain background."""
        if not self.solid.all():
            return self.solid
        sides = self.frame.geometry.sides
        rim = sides.count(self.solid) < sides.most
        plain = np.linalg.norm(self.rgb - np.median(self.rgb[rim], axis=0), axis=2) < ALIKE
        areas = sides.areas(plain)
        inner = ~np.isin(areas, areas[rim & plain])
        return inner if plain[rim].mean() > 0.6 and inner.any() else self.solid

    def dark_cells(self, darker_than: int) -> Mask:
        """Finds the cells below a lightness, which runs from 0 to 100."""
        return self.solid & (lab_of(self.rgb)[..., 0] < darker_than)

    def middle_lightness(self, among: Mask | None = None) -> int:
        """Finds where dark and light part best (Otsu). What is transparent counts as white."""
        lightness = np.where(self.solid, lab_of(self.rgb)[..., 0], 100).astype(int)
        lightness = lightness if among is None else lightness[among]
        counts = np.bincount(lightness.ravel(), minlength=101)
        dark, total = counts.cumsum(), (counts * np.arange(101)).cumsum()
        pairs = np.maximum(dark * (dark[-1] - dark), 1)
        parted = (total[-1] * dark / dark[-1] - total) ** 2 / pairs
        best = np.flatnonzero(parted == parted.max())
        return min(int(best[len(best) // 2]) + 1, 100)


def draw(
    picture: Picture, crop: Crop | None = None, shape: Shape | None = None, tiling: Tiling = SQUARES
) -> Drawing:
    """Lays cells over the crop, or over all that is not transparent, in a shape that suits it."""
    whole = picture.pixels if picture.rgba is None else picture.rgba
    crop = crop or Crop(*Image.fromarray(_opaque(whole)).getbbox() or picture.whole)
    photo = _is_photo(picture)
    own = None if shape or tiling is not SQUARES else _art_shape(cut_out(picture.pixels, crop)[0])
    shape = shape or own or crop.fitting(_PHOTO_SIDE if photo else _USUAL_SIDE, tiling)
    frame = Frame.dividing(crop, shape, tiling)
    found = pixels_at(whole, frame.centers[:, :, None] + _SAMPLES * frame.cell_size)
    samples, opaque = found[..., :3], _opaque(found)
    solid = opaque.mean(axis=2) > _LEAST_COVER
    # A color that many samples have, or else the one nearest the median: a mean would invent
    # colors along every edge.
    values = np.where((opaque | ~solid[..., None])[..., None], samples, np.float32(np.nan))
    off = np.abs(values - np.nanmedian(values, axis=2, keepdims=True)).sum(axis=3)
    off -= 1000 * (3 * repeats(samples) > len(_SAMPLES))
    typical = np.nanargmin(off, axis=2)[..., None, None]
    rgb = np.take_along_axis(samples, typical, 2)[:, :, 0]
    return Drawing(frame, rgb, solid, own is not None, photo)


def _opaque(pixels: Pixels) -> Mask:
    return np.asarray((pixels[..., 3:] >= 128).all(axis=-1))


def _is_photo(picture: Picture) -> bool:
    """Tells a photograph from a drawing, most of which is flat."""
    codes = color_codes(picture.pixels[:: len(picture.pixels) // 100 + 1])
    return bool(2 * np.count_nonzero(np.diff(codes)) > codes.size)


def _art_shape(pixels: Pixels) -> Shape | None:
    """Returns a cell for each pixel, if the picture is pixel art at any scale."""
    height, width = pixels.shape[:2]
    sides = range(_SMALLEST_ART, min(_LARGEST_ART, max(height, width) // 2) + 1)
    if shape := pixel_grid(pixels, sides):
        return shape
    if not 0 < max(height, width) <= _LARGEST_ART:
        return None
    # A smooth icon of that size has a new color at every edge.
    crisp = max(height, width) <= _USUAL_SIDE or len(np.unique(color_codes(pixels))) <= _ART_COLORS
    return (height, width) if crisp else None


def _palette(lab: Lab, counts: NDArray[np.int64], most: int, job: Job) -> list[int]:
    """Chooses the colors that stand for all, darkest first."""
    stages = palettes(lab.astype(np.float32), counts, _LEAST_DIFFERENCE / 2, job, _SIZE_POWER, most)
    centers = next(it for it, gap in stages if len(it) <= most and gap >= _LEAST_DIFFERENCE)
    # A color that many cells have is preferred to one that lies a little nearer the center.
    apart, importance = differences(centers.astype(float), lab), counts**_SIZE_POWER
    chosen = np.where(apart == apart.min(axis=0), (apart + 1) / importance, np.inf).argmin(axis=1)
    return sorted(set(chosen.tolist()), key=lambda index: lab[index, 0])


def _without_blends(chosen: list[int], rgb: Pixels, counts: NDArray[np.int64]) -> list[int]:
    """Drops rare colors that lie between two common ones, as they come from smoothed edges."""
    lab = lab_of(rgb)
    shares = np.bincount(differences(lab, lab[chosen]).argmin(axis=1), counts) / counts.sum()
    common = [color for color, share in zip(chosen, shares, strict=True) if share >= _RARE_SHARE]
    blends = [lab_of(np.linspace(rgb[a], rgb[b], 32)) for a, b in combinations(common, 2)]
    if not blends:
        return chosen
    between = np.concatenate(blends)
    mixed = {c for c in chosen if differences(lab[[c]], between).min() <= _LEAST_DIFFERENCE}
    return [color for color in chosen if color in common or color not in mixed]
