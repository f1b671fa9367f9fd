"""Finds the board's grid in a picture: guesses lines on each axis, then tries them in pairs."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain
from typing import NamedTuple

import numpy as np

from studio.common.grid import MAX_SIDE, Shape
from studio.common.jobs import Job
from studio.flood.board import MAX_COLORS
from studio.formats.picture.cells import ALIKE, color_codes, distance, sample
from studio.formats.picture.decode import Pixels
from studio.formats.picture.extent import Overlay, core, corners
from studio.formats.picture.lines import MIN_PITCH, Edges, Lines

# Spreadsheets and terminals draw cells that are far from square.
_MOST_STRETCH = 4.0


class Crop(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float


@dataclass(frozen=True)
class Frame:
    """Where the cells of a board lie."""

    rows: Lines
    cols: Lines
    # Whether more cells seem to lie beside it, hidden or cut off.
    may_go_on: bool = False

    @classmethod
    def dividing(cls, crop: Crop, shape: Shape) -> "Frame":
        return cls(
            Lines.between(crop.top, crop.bottom, shape[0]),
            Lines.between(crop.left, crop.right, shape[1]),
        )

    @property
    def crop(self) -> Crop:
        return Crop(self.cols.first, self.rows.first, self.cols.last, self.rows.last)

    @property
    def shape(self) -> Shape:
        return self.rows.count, self.cols.count

    def snapped(self, crop: Crop, width: int, height: int) -> "Frame":
        """The whole cells of this grid, continued over the picture, that are nearest the crop."""
        return Frame(
            self.rows.nearest(crop.top, crop.bottom, height),
            self.cols.nearest(crop.left, crop.right, width),
        )


def locate(pixels: Pixels, within: Crop, job: Job) -> Frame | None:
    left, top = max(round(within.left), 0), max(round(within.top), 0)
    part = pixels[top : max(round(within.bottom), 0), left : max(round(within.right), 0)]
    if not part.size:
        return None
    frame = _pixel_art(part) or _Search(part, job).best() or _bare_board(part, job)
    return frame and replace(
        frame,
        rows=replace(frame.rows, first=frame.rows.first + top),
        cols=replace(frame.cols, first=frame.cols.first + left),
    )


@dataclass(frozen=True)
class _Trial:
    frame: Frame
    score: float
    # The share of its cells that are of one color.
    plain: float

    def explains(self, finer: "_Trial") -> bool:
        """Whether the finer grid has only mistaken the marks on these cells for cells."""
        own, other = self.frame, finer.frame
        return self.plain > 0.93 and all(
            lines.pitch > 1.5 * fine.pitch
            and lines.first - fine.pitch < fine.first
            and lines.last + fine.pitch > fine.last
            and fine.last - fine.first > lines.pitch
            for lines, fine in ((own.rows, other.rows), (own.cols, other.cols))
        )


class _Search:
    def __init__(self, pixels: Pixels, job: Job) -> None:
        self._pixels, self._job = pixels, job
        self._col_edges = Edges(pixels, job)
        self._row_edges = Edges(pixels.swapaxes(0, 1), job)

    def best(self) -> Frame | None:
        tried = [found for pair in self._pairs() if (found := self._try(*pair))]
        tried.sort(key=lambda found: -found.score)
        tried[:4] = map(self._polish, tried[:4])
        sound = [found for found in tried if found.score > 0]
        whole = [found for found in sound if not any(other.explains(found) for other in sound)]
        return self._polish(max(whole, key=lambda found: found.score)).frame if whole else None

    def _pairs(self) -> list[tuple[Lines, Lines]]:
        by_rows = self._partners(self._row_edges, self._col_edges)
        by_cols = ((rows, cols) for cols, rows in self._partners(self._col_edges, self._row_edges))
        pairs: list[tuple[Lines, Lines]] = []
        for rows, cols in chain(by_rows, by_cols):
            stretched = abs(math.log(rows.pitch / cols.pitch)) > math.log(_MOST_STRETCH)
            if not stretched and not any(rows.matches(r) and cols.matches(c) for r, c in pairs):
                pairs.append((rows, cols))
        return pairs

    def _partners(self, own: Edges, other: Edges) -> Iterator[tuple[Lines, Lines]]:
        """Guesses on one axis, each with lines across it: one clear axis is enough."""
        for rank, lines in enumerate(own.profile().guesses(self._job, 6)):
            across = other.profile(lines)
            square = across.with_pitch(lines.pitch)
            yield own.profile(square).refine(lines), across.refine(square)
            yield lines, square
            if rank < 2:
                yield from ((lines, guess) for guess in across.guesses(self._job, 3))

    def _polish(self, trial: _Trial) -> _Trial:
        """Fits the lines again to the board alone, which may bring more of it into step."""
        for _ in range(3):
            frame = trial.frame
            better = self._try(
                self._row_edges.profile(frame.cols).refine(frame.rows),
                self._col_edges.profile(frame.rows).refine(frame.cols),
            )
            if better is None or better.score < 0.9 * trial.score:
                break
            trial = better
            if better.frame.shape == frame.shape:
                break
        return trial

    def _try(self, rows: Lines, cols: Lines) -> _Trial | None:
        rows, cols = rows.across(self._row_edges.length), cols.across(self._col_edges.length)
        if not rows.count or not cols.count:
            return None
        samples = sample(self._pixels, rows, cols, self._job)
        block = core(samples, self._job)
        if block is None:
            return None
        overlay = Overlay(samples, rows, cols, self._row_edges, self._col_edges)
        block = overlay.grow(block, self._job)
        rows, cols = (
            rows.part(block[0].start, block[0].stop),
            cols.part(block[1].start, block[1].stop),
        )
        board = samples[block]
        # A board repeats a few colors, which a photograph does not.
        counts = np.sort(np.unique(color_codes(board.colors // 20), return_counts=True)[1])
        repetition = float(counts[-24:].sum() / counts.sum())
        evidence = int(corners(board).sum()) * repetition**2 - 0.5 * int((~board.plain).sum())
        # Chance lines up a few corners in any picture, and more the finer the grid is.
        size = math.sqrt(rows.pitch * cols.pitch)
        evidence -= 1.5 + 30 / size + (10 / size) ** 3
        squareness = 1.0 if abs(math.log(rows.pitch / cols.pitch)) < 0.05 else 0.7
        frame = Frame(rows, cols, overlay.may_go_on(block))
        return _Trial(frame, evidence * size**0.8 * squareness, float(board.plain.mean()))


def _pixel_art(pixels: Pixels) -> Frame | None:
    """A picture that is nothing but cells of a few pixels each, too small to have edges."""
    height, width = pixels.shape[:2]
    if max(height, width) > MAX_SIDE * MIN_PITCH:
        return None
    codes = color_codes(pixels)
    down, across = codes[1:] != codes[:-1], codes[:, 1:] != codes[:, :-1]
    changes = [1 + np.flatnonzero(down.any(axis=1)), 1 + np.flatnonzero(across.any(axis=0))]
    pitch = int(np.gcd.reduce(np.concatenate([*changes, [height, width]])))
    cells = codes[::pitch, ::pitch]
    if pitch > MIN_PITCH or max(cells.shape) > MAX_SIDE or np.unique(cells).size > MAX_COLORS:
        return None
    # Larger cells that are unevenly scaled, and drawings, change far less often than boards.
    if min((down.sum(), across.sum())) < 0.3 * pitch * cells.size:
        return None
    return Frame.dividing(Crop(0, 0, width, height), (height // pitch, width // pitch))


def _bare_board(pixels: Pixels, job: Job) -> Frame | None:
    """A board with too few corners to stand out, such as stripes, alone in its picture."""
    height, width = pixels.shape[:2]
    step = max(height, width) // 600 + 1
    thin = pixels[::step, ::step].astype(np.float32)
    content = distance(thin, thin[0, 0]) > ALIKE
    if not content.any():
        return None
    crop = Crop(0, 0, width, height)
    (ys,), (xs,) = np.nonzero(content.any(axis=1)), np.nonzero(content.any(axis=0))
    if ys[0] and xs[0] and ys[-1] < len(thin) - 1 and xs[-1] < thin.shape[1] - 1:
        crop = Crop(*(float(side * step) for side in (xs[0], ys[0], xs[-1] + 1, ys[-1] + 1)))
    row_edges, col_edges = (Edges(part, job).profile() for part in (pixels.swapaxes(0, 1), pixels))
    for rows in range(1, min(MAX_SIDE, int((crop.bottom - crop.top) / 12)) + 1):
        cols = (crop.right - crop.left) / (crop.bottom - crop.top) * rows
        if abs(cols - round(cols)) > 0.12 or not 1 <= round(cols) <= MAX_SIDE:
            continue
        frame = Frame.dividing(crop, (rows, round(cols)))
        samples = sample(pixels, frame.rows, frame.cols, job)
        if (
            samples.plain.all()
            and (distance(samples.colors, samples.colors[0, 0]) > ALIKE).any()
            and row_edges.share_on(frame.rows) > 0.75
            and col_edges.share_on(frame.cols) > 0.75
        ):
            return frame
    return None
