"""Where cells lie in a picture, and the colors at points of them."""

import math
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from studio.board.grid import Cell, Shape

# Rows × columns × RGB.
Pixels = NDArray[np.uint8]
Floats = NDArray[np.float64]
Singles = NDArray[np.float32]
# With RGB on the last axis.
Colors = NDArray[np.float32]

LUMA = np.array([0.3, 0.59, 0.11], np.float32)
# Colors nearer than this, in RGB, may be one color with noise on it.
ALIKE = 30.0
# The share of a cell that the picture may cut off.
OVERHANG = 0.4


class Crop(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    def fitting(self, longest: int) -> Shape:
        """Returns rows and columns that keep these proportions."""
        height, width = self.bottom - self.top, self.right - self.left
        cell = max(height, width) / longest
        return max(round(height / cell), 1), max(round(width / cell), 1)


@dataclass(frozen=True)
class Lines:
    """The borders of `count` cells along one axis."""

    first: float
    pitch: float
    count: int

    @property
    def last(self) -> float:
        return self.at(self.count)

    def at(self, index: float) -> float:
        return self.first + index * self.pitch

    def part(self, start: int, stop: int) -> "Lines":
        return Lines(self.at(start), self.pitch, stop - start)

    def across(self, length: int) -> "Lines":
        """Continues the lines over all the cells that fit in a picture of this length."""
        start = math.ceil(-self.first / self.pitch - OVERHANG)
        stop = math.floor((length - self.first) / self.pitch + OVERHANG)
        return self.part(start, max(start, stop))

    def nearest(self, low: float, high: float, length: int) -> "Lines":
        """Takes the lines from the one nearest `low` to the one nearest `high`: a cell at least."""
        every = self.across(length)
        start, stop = (round((place - every.first) / self.pitch) for place in (low, high))
        start = max(min(start, every.count - 1), 0)
        return every.part(start, max(min(stop, every.count), start + 1))

    def index_in(self, other: "Lines", index: int) -> int | None:
        """Finds one of these cells among the other's."""
        start, stop = ((self.at(index + side) - other.first) / other.pitch for side in (0, 1))
        found = round(start)
        in_step = max(abs(start - found), abs(stop - found - 1)) <= 0.3
        return found if in_step and 0 <= found < other.count else None


@dataclass(frozen=True)
class Frame:
    """Where the cells of a board lie."""

    rows: Lines
    cols: Lines
    # Whether more cells may lie beside it: hidden, cut off, or just like the page.
    may_go_on: bool = False

    @classmethod
    def dividing(cls, crop: Crop, shape: Shape) -> Self:
        return cls(
            Lines(crop.top, (crop.bottom - crop.top) / shape[0], shape[0]),
            Lines(crop.left, (crop.right - crop.left) / shape[1], shape[1]),
        )

    @property
    def crop(self) -> Crop:
        return Crop(self.cols.first, self.rows.first, self.cols.last, self.rows.last)

    @property
    def shape(self) -> Shape:
        return self.rows.count, self.cols.count

    def moved(self, right: float, down: float) -> Self:
        return replace(
            self,
            rows=replace(self.rows, first=self.rows.first + down),
            cols=replace(self.cols, first=self.cols.first + right),
        )

    def snapped(self, crop: Crop, width: int, height: int) -> "Frame":
        """Takes the whole cells of this grid, continued over the picture, nearest the crop."""
        return Frame(
            self.rows.nearest(crop.top, crop.bottom, height),
            self.cols.nearest(crop.left, crop.right, width),
        )


@dataclass(frozen=True)
class Place:
    """A cell's place in the picture, which outlives a new frame."""

    frame: Frame
    cell: Cell

    def cell_in(self, frame: Frame) -> Cell | None:
        row = self.frame.rows.index_in(frame.rows, self.cell[0])
        col = self.frame.cols.index_in(frame.cols, self.cell[1])
        return None if row is None or col is None else (row, col)


def cut_out(pixels: Pixels, crop: Crop) -> tuple[Pixels, int, int]:
    """Returns a part of a picture, with its left and top."""
    left, top, right, bottom = (max(round(side), 0) for side in crop)
    return pixels[top:bottom, left:right], left, top


def colors_at(pixels: Pixels, frame: Frame, offsets: Floats) -> Colors:
    """Returns rows × columns × offsets × RGB. An offset is (down, right) from a cell's middle."""

    def places(lines: Lines, axis: int) -> NDArray[np.intp]:
        steps = np.arange(lines.count)[:, None] + 0.5 + offsets[:, axis]
        return np.clip(lines.first + steps * lines.pitch, 0, pixels.shape[axis] - 1).astype(np.intp)

    return pixels[places(frame.rows, 0)[:, None], places(frame.cols, 1)[None]].astype(np.float32)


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
