"""Finds the grids in a picture that may be a board, of whatever game.

A lattice is laid over the whole picture. A block that is surely cells then grows by whole rows and
columns, for as long as they are like the cells that it has.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice
from typing import Self

import numpy as np

from studio.base.jobs import Job
from studio.board.grid import Mask
from studio.files.picture import lattice
from studio.files.picture.frame import Crop, Frame, Lines, colors_at, cut_out
from studio.files.picture.pixels import Colors, Floats, Pixels, Singles, distance, square_of

Block = tuple[slice, slice]

# The least step in color that is a line, and the greatest that is still the same ground.
_LINE, _SAME_GROUND = 3, 26
# The two shades of a checkerboard differ by less than this.
_SAME_KIND = 39
# The strength of the picture's own border, which may be the board's.
_BORDER = 256
_SHIFTS = (0, 0), (0, 0.25), (0, 0.5), (0, 0.75), (0.25, 0), (0.5, 0), (0.75, 0)
# Points of a cell. A straight line that meets an inner one meets the ring too, and is no mark.
_POINTS = square_of(-0.33, -0.17, -0.08, 0, 0.08, 0.17, 0.33)
_ON_RING = np.abs(_POINTS).max(axis=1) > 0.3
_RIM = 1.33 * _POINTS[_ON_RING]
# A banner may hide this many rows of a board.
_MOST_HIDDEN = 3


def frames(pixels: Pixels, job: Job) -> Iterator[Frame]:
    """Yields where the board may be, the likeliest first."""
    found = _frames(pixels, job)
    if first := next(found, None):
        yield first
        # A larger grid, such as a table or a second board, drowns out the pitch of a smaller one.
        rest = pixels.copy()
        cut_out(rest, first.crop)[0][:] = 0
        yield from islice(_frames(rest, job), 1)
        yield from found


def _frames(pixels: Pixels, job: Job) -> Iterator[Frame]:
    for rank, (height, width) in enumerate(lattice.pitches(pixels, job)):
        for fit in (lattice.on_edges, lattice.around_ink)[: 2 if rank < 2 and height > 8 else 1]:
            job.check()
            cell = fit(pixels, height, width)
            # Text beside the board may have pulled the lines aside.
            shifts = _SHIFTS if rank < 2 and fit is lattice.on_edges else _SHIFTS[:1]
            tried = (_boards(pixels, cell.moved(x * width, y * height), job) for x, y in shifts)
            if rough := next(chain.from_iterable(tried), None):
                # The board alone gives better lines, which may bring more of it into step.
                margin = 0.3 * np.array([-width, -height, width, height])
                part, left, top = cut_out(pixels, Crop(*(rough.crop + margin)))
                cell = fit(part, height, width).moved(left, top)
                yield from list(_boards(pixels, cell, job)) or [rough]


def _boards(pixels: Pixels, cell: Frame, job: Job) -> Iterator[Frame]:
    """Yields the board on this cell's lattice, and again with any rows that fade into the page."""
    rows, cols = cell.rows.across(pixels.shape[0]), cell.cols.across(pixels.shape[1])
    if min(rows.count, cols.count) < 2:
        return
    overlay = _Overlay.over(pixels, Frame(rows, cols))
    turned, block = overlay.transposed(), overlay.seed(job)
    if block is None:
        return
    for fading in False, True:
        before: Block | None = None
        while block != before:
            job.check()
            tall, open_ended = overlay.grown(*block, fading)
            wide, open_sided = turned.grown(block[1], tall, fading)
            before, block = block, (tall, wide)
        found = rows.part(tall.start, tall.stop), cols.part(wide.start, wide.stop)
        unseen = fading or open_ended or open_sided
        cut = _is_cut(pixels, *found) or _is_cut(pixels.swapaxes(0, 1), *found[::-1])
        yield Frame(*found, unseen or cut)
        if not unseen:
            return


def _sides(pixels: Pixels, rows: Lines, cols: Lines) -> Singles:
    """Measures the line on the left of each cell, and on the right of the last."""
    shares = np.linspace(0.28, 0.72, 12).reshape(6, 2)
    if rows.pitch < 10:
        shares = shares[::2, :1] + 0.04
    ys = rows.first + (np.arange(rows.count)[:, None, None] + shares) * rows.pitch
    bands = pixels[ys.astype(np.intp).clip(0, len(pixels) - 1)].mean(axis=2, dtype=np.float32)
    edges = lattice.straight_edges(bands, cols.pitch, len(shares))[:, 0]
    reach = round(0.16 * cols.pitch)
    xs = cols.first + np.arange(cols.count + 1)[:, None] * cols.pitch + np.arange(-reach, reach + 1)
    # A gradient is as steep beside a line as on it, and grain as strong in the middle of a cell.
    on, between = (
        np.ptp(edges[:, (xs + shift).astype(np.intp).clip(0, pixels.shape[1] - 1)], axis=2)
        for shift in (0, cols.pitch / 2)
    )
    strengths: Singles = on - np.quantile(between, 0.4)
    for border in 0, pixels.shape[1]:
        strengths[:, np.abs(xs[:, reach] - border) <= reach + 1] = _BORDER
    return strengths


def _is_cut(pixels: Pixels, rows: Lines, cols: Lines) -> bool:
    """Tells whether the lines between the columns run on into a part of another row."""
    if rows.at(0.3) < 0 or rows.at(rows.count - 0.3) > len(pixels):
        return True
    for first, outer in (rows.at(-0.5), 0), (rows.at(rows.count + 0.15), rows.count - 1):
        strip = Lines(first, 0.35 * rows.pitch, 1)
        if strip.at(0.25) >= 0 and strip.at(0.75) <= len(pixels):
            inside, beyond = (
                (_sides(pixels, lines, cols)[0, 1:-1] > _LINE).sum()
                for lines in (rows.part(outer, outer + 1), strip)
            )
            if beyond > max(0.7 * inside, 0.3 * cols.count, 2):
                return True
    return False


def best_block(scores: Floats, job: Job) -> Block:
    """Finds the rectangle with the greatest sum."""
    (rows,), (cols,) = np.nonzero(scores.max(axis=1) > 0), np.nonzero(scores.max(axis=0) > 0)
    sums = np.pad(scores[:, cols[0] : cols[-1] + 1].cumsum(axis=0).cumsum(axis=1), (1, 0))
    best, block = -np.inf, (slice(0, 1), slice(0, 1))
    for top in rows[:: len(rows) // 100 + 1].tolist():
        job.check()
        bottoms = rows[rows >= top] + 1
        strips = sums[bottoms] - sums[top]
        gains = strips - np.minimum.accumulate(strips, axis=1)
        strip, right = np.unravel_index(gains.argmax(), gains.shape)
        if gains[strip, right] > best:
            best, left = gains[strip, right], strips[strip, :right].argmin()
            wide = slice(int(cols[0] + left), int(cols[0] + right))
            block = slice(top, int(bottoms[strip])), wide
    return block


def _best_run(sums: Floats, within: slice) -> slice:
    """Finds the unbroken run of high sums with the greatest total."""
    sums = sums - 0.3 * np.median(sums[sums > 0])
    runs = np.cumsum(sums <= 0)
    (kept,) = np.nonzero((sums > 0) & (runs == np.bincount(runs, sums.clip(0)).argmax()))
    # A weak end is left out, until it shows itself to be like the rest.
    first, last = (sums[kept[[0, -1]]] < 0.6 * np.median(sums[kept])) & (len(kept) > 4)
    return slice(within.start + int(kept[0] + first), within.start + int(kept[-1] + 1 - last))


@dataclass(frozen=True)
class _Overlay:
    """A lattice over a whole picture. It grows a block by rows; its transpose does the columns."""

    ground: Colors
    # Of one color; a mark alone in the middle of one color; mostly of one color.
    blank: Mask
    marked: Mask
    tidy: Mask
    # The lines on the left of each cell, and above it, with one more at the end.
    upright: Singles
    level: Singles

    @classmethod
    def over(cls, pixels: Pixels, frame: Frame) -> Self:
        small = min(frame.rows.pitch, frame.cols.pitch) < 8
        ring = colors_at(pixels, frame, square_of(-0.2, 0.2) if small else _POINTS[_ON_RING])
        inside = colors_at(pixels, frame, square_of(0, 0) if small else _POINTS[~_ON_RING])
        count = ring.shape[2]
        ground = np.sort(ring, axis=2)[:, :, count // 2]
        # One odd point is grain.
        inner = np.sort(distance(inside, ground[:, :, None]), axis=2)[..., -2]
        outer = np.sort(distance(ring, ground[:, :, None]), axis=2)
        # The corners of the ring may lie outside a round cell.
        blank = (inner < _SAME_GROUND) & (outer[..., count * 5 // 6 - 1] < _SAME_GROUND)
        marked = (inner >= _SAME_GROUND) & (outer[..., -2] < 0.3 * inner)
        if not small:
            # A large digit leaves only the very rim free.
            rim = distance(colors_at(pixels, frame, _RIM), ground[:, :, None]).max(axis=2)
            marked |= (inner >= _SAME_GROUND) & (rim < 0.3 * inner) & (outer[..., -8] < 0.3 * inner)
        tidy = outer[..., count * 3 // 8] < _SAME_KIND
        upright = _sides(pixels, frame.rows, frame.cols)
        level = _sides(pixels.swapaxes(0, 1), frame.cols, frame.rows).T
        return cls(ground, blank, marked, tidy, upright, level)

    def transposed(self) -> "_Overlay":
        masks = self.blank.T, self.marked.T, self.tidy.T
        return _Overlay(self.ground.swapaxes(0, 1), *masks, self.level.T, self.upright.T)

    def seed(self, job: Job) -> Block | None:
        """Finds a block that is surely inside the board: rich in corners, or in lone marks."""
        upright, level = self.upright > _LINE, self.level > _LINE
        boxed = upright[:, 1:] & upright[:, :-1] & level[1:] & level[:-1]
        upright, level = upright & (self.upright < _BORDER), level & (self.level < _BORDER)
        cornered = (upright[:, 1:] | upright[:, :-1]) & (level[1:] | level[:-1])
        kinds = [boxed & self.tidy, cornered & self.blank, self.marked, self.blank | boxed]
        scores = np.select(kinds, [1.0, 0.7, 0.6, -0.3], -1.0)
        if (scores > 0).sum() < 4:
            return None
        rows, cols = best_block(scores, job)
        # Buttons may be in step with the board, but something else lies between.
        rows = _best_run(scores[rows, cols].sum(axis=1), rows)
        cols = _best_run(scores[rows, cols].sum(axis=0), cols)
        return (rows, cols) if min(rows.stop - rows.start, cols.stop - cols.start) > 1 else None

    def grown(self, rows: slice, cols: slice, fading: bool) -> tuple[slice, bool]:
        """Returns the rows of the board, and whether one of its ends could not be seen."""
        top, open_above = self._end(rows.start, -1, rows, cols, fading)
        bottom, open_below = self._end(rows.stop - 1, 1, rows, cols, fading)
        return slice(top, bottom + 1), open_above or open_below

    def _end(
        self, last: int, step: int, rows: slice, cols: slice, fading: bool
    ) -> tuple[int, bool]:
        """Walks outward to the last row that shows itself to be cells.

        A row does so by lines or marks like the block's. One with neither, such as a flood or
        zeros, counts if such a row follows, or if it is walled in on the lattice's lines.
        """
        ground, lines = self.ground[rows, cols], self.upright[:, cols.start + 1 : cols.stop]
        own = lines[rows]
        weakest = np.quantile(own[own > _LINE], 0.1) if own.max() > _LINE else 0
        lined = lines > max(_LINE, 0.3 * weakest)
        known = ground[self.tidy[rows, cols]]
        # One of each shade is enough.
        known = known[np.unique(known // 6 @ (1 << 16, 1 << 8, 1), return_index=True)[1]]
        # Some skins draw no line between two cells of one kind.
        joined = ~lined[rows] & (distance(ground[:, 1:], ground[:, :-1]) < _SAME_GROUND)
        unlined = self.level[last + (step > 0), cols] <= _LINE
        runs_on = (self.blank | self.marked)[last, cols] & unlined
        unruled = joined.sum() >= max(2, 0.03 * joined.size) or runs_on.sum() > 1
        hidden, open_ended = 0, False
        for row in range(last + step, -1 if step < 0 else len(self.ground), step):
            apart = distance(self.ground[row, cols, None], known).min(axis=1, initial=_BORDER)
            tidy, marked, blank = (it[row, cols] for it in (self.tidy, self.marked, self.blank))
            walls = self.upright[row, [cols.start, cols.stop]]
            walled = _LINE < walls.min() < _BORDER
            closed = self.level[row + (step > 0), cols] > _LINE
            familiar = (apart < 2 * _SAME_GROUND).mean() > 0.5 or (walled and blank.all())
            ruled = lined[row].mean() > 0.65 and familiar and tidy.mean() > 0.6
            # Among known grounds, a new one counts if it has a mark, or ends on the lattice.
            like = tidy & (apart < _SAME_GROUND)
            like |= (marked | blank & closed) & (like.mean() > 0.24)
            boxed_in = walled and closed.all() and lined[row].any()
            fits = like.mean() > 0.74 and ((blank | marked).mean() > 0.4 or boxed_in)
            fits &= unruled or lined[row].mean() > 0.3
            signs = marked.sum() + lined[row].sum()
            if ruled or (fits and signs >= (1 if row == last + step else 2)):
                if hidden and not walled:
                    break
                last, hidden, open_ended = row, 0, False
            elif fits and not hidden:
                fenced = walls.min() > _LINE or _LINE < walls.max() < _BORDER
                open_ended = not (fenced and closed.mean() > 0.6)
                last = last if open_ended and not fading else row
            elif walled and hidden < _MOST_HIDDEN:
                hidden += 1
            else:
                # Walls that run on this far, around what may be cells, are the board's own.
                open_ended |= bool(walled and tidy.all() and closed.any())
                # Numbers on a known ground may be cells too, though no line parts them.
                open_ended |= bool(marked.sum() > 2 and like.mean() > 0.74)
                break
        return last, open_ended
