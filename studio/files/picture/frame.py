"""Where cells lie in a picture, and the colors at points of them."""

import math
import re
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from studio.board.geometry import SQUARES, Geometry, Tiling
from studio.board.grid import MAX_SIDE, Cell, Mask, Shape, cells_of
from studio.board.tilings import TILINGS
from studio.files.picture.pixels import ALIKE, Colors, Floats, Indexes, Pixels, Rgb, distance

# The share of a cell that the picture may cut off.
OVERHANG = 0.4

# The name of the note in an exported PNG, and its text if the board cannot be read back.
KEYWORD, UNREADABLE = "Puzzle Studio", "Minesweeper, not on squares"
_LABEL_FORM = r"1: # x # cells of # pixels(?:, start #,#)?(?:, ([a-z-]+))?"
_LABEL = re.compile(_LABEL_FORM.replace("#", "([1-9][0-9]{0,2})"))


class Crop(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def size(self) -> Floats:
        return np.array([self.right - self.left, self.bottom - self.top])

    def fitting(self, longest: float, tiling: Tiling = SQUARES) -> Shape:
        """Fills the crop with cells as large as `longest` squares along its longer side."""
        step = tiling.pitch
        cols, rows = self.size / self.size.max() * longest * np.sqrt(step.prod()) / step
        return min(max(round(rows), 1), MAX_SIDE), min(max(round(cols), 1), MAX_SIDE)


@dataclass(frozen=True)
class Lines:
    """The borders of `count` cells along one axis."""

    first: float
    pitch: float
    count: int

    def at(self, index: float) -> float:
        return self.first + index * self.pitch

    def part(self, start: float, stop: float) -> "Lines":
        return Lines(float(self.at(start)), self.pitch, int(stop - start))

    def across(self, length: int) -> "Lines":
        """Continues the lines over all the cells that fit in a picture of this length."""
        start = math.ceil(-self.first / self.pitch - OVERHANG)
        stop = math.floor((length - self.first) / self.pitch + OVERHANG)
        return self.part(start, max(start, stop))


@dataclass(frozen=True)
class Frame:
    """Where the cells of a board lie."""

    rows: Lines
    cols: Lines
    # Whether more cells may lie beside it: hidden, cut off, or just like the page.
    may_go_on: bool = False
    tiling: Tiling = SQUARES
    # A rectangle that may cut through cells. Those with their middle outside it are holes.
    window: Crop | None = None
    # The color of the page that shows around a board that is no rectangle.
    page: Rgb | None = None

    @classmethod
    def of_one(cls, origin: Floats, pitch: Floats, tiling: Tiling) -> Self:
        cols, rows = map(Lines, origin.tolist(), pitch.tolist(), (1, 1))
        return cls(rows, cols, tiling=tiling)

    @classmethod
    def dividing(cls, crop: Crop, shape: Shape, tiling: Tiling = SQUARES) -> Self:
        width, height = (crop.size / tiling.geometry(shape).extent * tiling.pitch).tolist()
        rows, cols = Lines(crop.top, height, shape[0]), Lines(crop.left, width, shape[1])
        return cls(rows, cols, tiling=tiling)

    @property
    def crop(self) -> Crop:
        width, height = (self.geometry.extent * self.scale).tolist()
        left, top = self.origin
        return self.window or Crop(left, top, left + width, top + height)

    @property
    def shape(self) -> Shape:
        return self.rows.count, self.cols.count

    @property
    def geometry(self) -> Geometry:
        return self.tiling.geometry(self.shape)

    @property
    def origin(self) -> tuple[float, float]:
        return self.cols.first, self.rows.first

    @property
    def pitch(self) -> Floats:
        return np.array([self.cols.pitch, self.rows.pitch])

    @property
    def scale(self) -> Floats:
        """The pixels in one unit of the tiling, across and down."""
        return self.pitch / self.tiling.pitch

    @cached_property
    def corners(self) -> Floats:
        """Rows × columns × corners × (x, y)."""
        (rows, cols), (high, wide) = np.indices(self.shape), self.tiling.period
        first = np.array([self.geometry.polygon((row, col)) for row, col in np.ndindex(high, wide)])
        periods = np.stack([cols - cols % wide, rows - rows % high], axis=2)[:, :, None]
        corners = first[rows % high * wide + cols % wide] / self.tiling.pitch + periods
        return np.asarray(corners * self.pitch + self.origin)

    @cached_property
    def centers(self) -> Floats:
        return self.geometry.centers * self.scale + self.origin

    @cached_property
    def cell_size(self) -> Floats:
        """The width and height of the largest oval in a cell."""
        corners = np.array(self.geometry.polygon((0, 0)))
        sides = (corners + np.roll(corners, 1, axis=0)) / 2 - corners.mean(axis=0)
        return np.asarray(2 * np.hypot(*sides.T).min() * self.scale)

    @property
    def inside(self) -> Mask:
        crop, slack = self.crop, 0.2 * self.cell_size
        within = (self.centers > crop[:2] - slack) & (self.centers < crop[2:] + slack)
        return np.asarray(within.all(axis=2))

    @cached_property
    def pairs(self) -> Indexes:
        """The spots of all the cells that share a side, in two rows."""
        return self.geometry.sides.pairs(np.arange(self.geometry.size).reshape(self.shape))

    def holes(self, pixels: Pixels) -> Mask:
        """Finds the places that lie outside the window, or show the page."""
        off = ~self.inside
        if self.page:
            rings = np.stack([colors_around(pixels, self, share) for share in (0.25, 0.5)])
            apart = np.median(distance(rings, np.array(self.page, np.float32)), axis=3).max(axis=0)
            # JPEG smears the board's colors into the part of a cell that the window cuts off.
            cut = np.abs(self.corners - self.crop[:2] - self.crop.size / 2) > self.crop.size / 2 + 3
            off |= apart < np.where(cut.any(axis=(2, 3)), ALIKE, ALIKE / 3)
        return off

    def moved(self, right: float, down: float) -> Self:
        rows = replace(self.rows, first=self.rows.first + down)
        cols = replace(self.cols, first=self.cols.first + right)
        window = self.window and Crop(*np.add(self.window, (right, down) * 2).tolist())
        return replace(self, rows=rows, cols=cols, window=window)

    def around(self, kept: Mask) -> Self:
        """Takes the fewest rows and columns that hold these cells and begin as the tiling does."""
        period, frames = self.tiling.period, []
        for first in self.tiling.geometry(period).centers.reshape(-1, 2):
            shift = first - self.geometry.centers[0, 0]
            if (cells := self.tiling.cells_at(self.geometry.centers[kept] - shift)) is not None:
                rows, cols = zip(cells.min(0) // period * period, cells.max(0) + 1, strict=True)
                moved = self.moved(*(shift * self.scale).tolist())
                frames.append((moved.rows.part(*rows), moved.cols.part(*cols)))
        down, across = min(frames, key=lambda lines: lines[0].count * lines[1].count)
        return replace(self, rows=down, cols=across)

    def snapped(self, crop: Crop) -> Self:
        """Continues this grid, and takes its cells whose middles are in the crop: one at least."""
        period, cuts = np.array(self.tiling.period[::-1]), self.window or self.tiling is not SQUARES
        if cuts and not self.window:
            # The notches of a ragged edge are not cells that were cut.
            crop = Crop(*(crop + np.outer((0.25, -0.25), self.cell_size).ravel()).tolist())
        first, last = (np.reshape(crop, (2, 2)) - self.origin) // self.pitch
        cols, rows = zip((first // period - 1) * period, last + 1, strict=True)
        wide = replace(self, rows=self.rows.part(*rows), cols=self.cols.part(*cols), window=crop)
        off = np.abs(wide.centers - crop[:2] - crop.size / 2).sum(axis=2)
        found = wide.around(wide.inside | (off == off.min()))
        return replace(found, may_go_on=False, window=crop if cuts else None)


@dataclass(frozen=True)
class Place:
    """A cell's place in the picture, which outlives a new frame."""

    frame: Frame
    cell: Cell

    def cell_in(self, frame: Frame) -> Cell | None:
        if frame.tiling is not self.frame.tiling:
            return None
        off = np.abs(frame.corners - self.frame.corners[self.cell]) / frame.cell_size
        return next(iter(cells_of(off.max(axis=(2, 3)) <= 0.3)), None)


class Label(NamedTuple):
    """The note in an exported PNG that gives its grid, which tiny or hollow boards do not show."""

    shape: Shape
    # None if a move may be made anywhere.
    start: Cell | None
    cell_size: int
    tiling: Tiling = SQUARES

    @property
    def frame(self) -> Frame:
        """Where the cells lie. Rows and columns are whole pixels apart."""
        width, height = np.maximum(np.floor(self.tiling.pitch * self.cell_size + 0.5), 1).tolist()
        rows, cols = map(Lines, (0, 0), (height, width), self.shape)
        return Frame(rows, cols, tiling=self.tiling)

    def text(self) -> str:
        start = f", start {self.start[0] + 1},{self.start[1] + 1}" if self.start else ""
        tiling = "" if self.tiling is SQUARES else f", {self.tiling.name}"
        return "1: {} x {} cells of {} pixels".format(*self.shape, self.cell_size) + start + tiling

    @classmethod
    def parse(cls, text: str, image_size: tuple[int, int]) -> "Label | None":
        """Returns None unless it still fits the image, which may have been cropped since."""
        match = _LABEL.fullmatch(text)
        if not match or not (tiling := TILINGS.get(match[6] or SQUARES.name)):
            return None
        rows, cols, size, row, col = (int(number or 0) for number in match.groups()[:5])
        if max(rows, cols) > MAX_SIDE or row > rows or col > cols:
            return None
        label = cls((rows, cols), (row - 1, col - 1) if row else None, size, tiling)
        return label if np.abs(label.frame.crop.size - image_size).max() < 1 else None


def cut_out(pixels: Pixels, crop: Crop) -> tuple[Pixels, int, int]:
    """Returns a part of a picture, with its left and top."""
    left, top, right, bottom = (max(round(side), 0) for side in crop)
    return pixels[top:bottom, left:right], left, top


def pixels_at(pixels: Pixels, points: Floats, window: Crop | None = None) -> Pixels:
    """Looks up points, given as (x, y). Those outside the window are mirrored into it."""
    if window:
        inset = 1 + window.size.max() / 300
        mirrored = 2 * points.clip(window[:2], window[2:]) - points
        points = mirrored.clip(window[:2] + inset, window[2:] - inset)
    xs, ys = np.moveaxis(points.astype(np.intp), -1, 0)
    return np.asarray(pixels[ys.clip(0, len(pixels) - 1), xs.clip(0, pixels.shape[1] - 1)])


def colors_at(pixels: Pixels, frame: Frame, offsets: Floats) -> Colors:
    """Returns rows × columns × offsets × RGB. An offset is in cell sizes from a cell's middle."""
    points = frame.centers[:, :, None] + offsets * frame.cell_size
    return pixels_at(pixels, points, frame.window).astype(np.float32)


def colors_around(pixels: Pixels, frame: Frame, *shares: float) -> Colors:
    """Returns the colors at these shares of the way to each corner and each side."""
    rim = np.concatenate([frame.corners, (frame.corners + np.roll(frame.corners, 1, 2)) / 2], 2)
    points = [share * rim + (1 - share) * frame.centers[:, :, None] for share in shares]
    return pixels_at(pixels, np.concatenate(points, 2), frame.window).astype(np.float32)
