"""Reads a Minesweeper position, with its doubts and with what the user has corrected."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from studio.base.jobs import UNWATCHED, Job
from studio.base.text import tr
from studio.board.geometry import SQUARES
from studio.board.grid import Cell, Grid, Mask, check_size, frozen
from studio.files.errors import FormatError
from studio.files.picture.decode import Picture
from studio.files.picture.frame import Frame, Place
from studio.files.picture.pixels import Floats, Indexes, distance
from studio.files.picture.reading import Reading
from studio.files.source import Source
from studio.mines.board import Position, PositionPuzzle
from studio.mines.files.picture import doubts
from studio.mines.files.picture.looks import Looks, alike, by_size, cluster, look_at, merged
from studio.mines.files.picture.naming import name_clusters
from studio.mines.logic import assume_total

MOST_CELLS = 10_000
# The usual sizes, short side first.
_USUAL = (8, 8), (9, 9), (8, 10), (14, 18), (16, 16), (16, 30), (20, 24)


@dataclass(frozen=True, eq=False)
class Lesson:
    """A correction. It holds for a look, and so outlives a frame or a screenshot."""

    looks: Looks
    # A number, COVERED or FLAGGED.
    name: int
    # The one cell that it is about; without that, it is about a cluster.
    place: Place | None = None

    def cells(self, looks: Looks, clusters: Indexes, frame: Frame) -> Mask:
        """Finds the cells that it applies to, in reading order."""
        gaps = looks.gaps(self.looks).min(axis=1)
        if self.place is None:
            shares = np.bincount(clusters, gaps <= 1) / np.bincount(clusters)
            return np.asarray(shares[clusters] >= 0.5)
        chosen = np.zeros(frame.shape, np.bool_)
        if (cell := self.place.cell_in(frame)) is not None:
            chosen[cell] = True
        return np.asarray(chosen.ravel() & (gaps <= 2))


def taught(
    lessons: Sequence[Lesson], looks: Looks, clusters: Indexes, frame: Frame
) -> tuple[Indexes, dict[int, int]]:
    """Returns the clusters, with one for each lesson that applies, and the names of those."""
    parted = clusters.copy()
    for number, lesson in enumerate(lessons):
        parted[lesson.cells(looks, clusters, frame)] = -1 - number
    ordered = by_size(parted)
    pairs = zip(ordered[parted < 0].tolist(), parted[parted < 0].tolist(), strict=True)
    return ordered, {index: lessons[-1 - number].name for index, number in pairs}


@dataclass(frozen=True, eq=False)
class MinesReading(Reading):
    cells: Grid
    # The cells that look alike share a number.
    clusters: Indexes
    looks: Looks

    def puzzle(self, source: Source) -> PositionPuzzle:
        read = tr(
            "read the picture as Minesweeper, {rows} × {cols} cells; "
            "open it in the window to check or correct that"
        ).format(rows=self.cells.shape[0], cols=self.cells.shape[1])
        for note in read, *self.warnings():
            source.note(note)
        return PositionPuzzle(self.position(source.mines, source.job))

    def position(self, total: int | None = None, job: Job = UNWATCHED) -> Position:
        position = Position(self.cells)
        return assume_total(position, job) if total is None else position.with_total(total)

    def lesson(self, cell: Cell, name: int, alone: bool = False) -> Lesson:
        """Renames this cell, and all of its cluster unless it is `alone`."""
        index = cell[0] * self.cells.shape[1] + cell[1]
        if alone:
            return Lesson(self.looks[index : index + 1], name, Place(self.frame, cell))
        members = self.looks[(self.clusters == self.clusters[cell]).ravel()]
        return Lesson(members.means(alike(members, UNWATCHED)), name)


def read_mines(picture: Picture, frame: Frame, job: Job) -> MinesReading:
    check_size(*frame.shape)
    if frame.tiling is not SQUARES or picture.label:
        raise FormatError(tr("a picture of Minesweeper must show a game on squares"))
    if frame.rows.count * frame.cols.count > MOST_CELLS:
        raise FormatError(
            tr("a picture of Minesweeper may show at most {most:,} cells").format(most=MOST_CELLS)
        )
    return read_looks(look_at(picture.pixels, frame, job), frame, (), job)


def read_looks(looks: Looks, frame: Frame, lessons: Sequence[Lesson], job: Job) -> MinesReading:
    shape = frame.shape
    clusters, given = taught(lessons, looks, cluster(looks, shape, job), frame)
    naming = name_clusters(looks, clusters, shape, given, job)
    cells = naming.names[clusters].reshape(shape)
    shown = merged(clusters, looks, naming.names)
    inked, grid = looks.inked.reshape(shape), clusters.reshape(shape)
    broken = doubts.against_the_rules(cells, inked, job)
    doubtful = naming.doubtful[grid] | doubts.strays(looks, clusters, naming.names).reshape(shape)
    doubtful |= doubts.of_flags(cells, shown, looks) | doubts.painted_flags(cells, grid, inked)
    doubtful |= inked & (not given and not naming.legible.any())
    # The user's word settles a look, but the rules still hold.
    named = np.isin(grid, list(given))
    doubtful = doubtful & ~named | broken
    broken |= naming.denied[grid] & ~named
    legible, shown = naming.legible[grid], shown.reshape(shape)
    # One row off a usual size is more often a mistake than a choice.
    # So is an edge on which alone the rules are broken.
    off = np.abs(np.subtract(_USUAL, sorted(shape))).sum(axis=1).min()
    cut = broken.sum() > broken[1:-1, 1:-1].sum() == 0
    frame = replace(frame, may_go_on=frame.may_go_on or bool(off == 1 or (cut and off)))
    support = _support(frame, looks, shown, cells, legible, broken, doubtful, off == 0)
    # Zeros and covered cells are told apart by the numbers, and are unsure if many of those fail.
    doubtful |= (cells <= 0) & ~named & (broken[1:-1, 1:-1].sum() > 3 + 0.15 * (cells > 0).sum())
    game = PositionPuzzle.game
    return MinesReading(game, frame, frozen(doubtful), support, frozen(cells), shown, looks)


def _support(
    frame: Frame,
    looks: Looks,
    clusters: Indexes,
    cells: Grid,
    legible: Mask,
    broken: Mask,
    doubtful: Mask,
    usual: bool,
) -> Floats:
    """Counts the numbers that obey the rules, and against them whatever breaks one."""
    inked = looks.inked.reshape(cells.shape)
    # A sign that is no digit may still be a number, if it recurs.
    recurring = inked & (cells > 0) & (np.bincount(clusters.ravel())[clusters] > 2)
    # Tables have such signs too, but not two kinds of blank cell.
    parted = min((~inked & (cells == 0)).sum(), (~inked & (cells < 0)).sum()) > 2
    # Blank cells that touch look alike, as those of Flood-it do not.
    pairs = frame.pairs[:, ~looks.inked[frame.pairs].any(axis=0)]
    clashing = np.zeros(cells.size, np.bool_)
    clashing[pairs[0, distance(*looks.ground[pairs]) > 40]] = True
    # Numbers on the edge go wrong whenever the picture shows only a part of the board.
    inner = np.pad(np.ones(cells.shape, np.bool_)[1:-1, 1:-1], 1)[: len(cells), : cells.shape[1]]
    kinds = [
        broken & recurring & ~legible,
        broken & inner,
        broken,
        clashing.reshape(cells.shape),
        legible & (cells > 0),
        recurring,
        inked & doubtful,
    ]
    support = np.select(kinds, [0, -2, -0.5, -0.5, 1, 0.4 if parted else 0.01, -0.5], 0.0)
    # Only its size, or a first number, tells a new game from any other empty grid.
    if (usual or legible.any()) and (support < 0).sum() < 0.1 * cells.size:
        support[~inked & (support == 0)] = min(8 / cells.size, 0.1) * (1 + usual / 2)
    return support


@dataclass(frozen=True, eq=False)
class PastGame:
    """What the user corrected in an earlier screenshot, for the next of its skin or game."""

    # With the corrections made.
    reading: MinesReading
    lessons: tuple[Lesson, ...]
    total: int | None
    # The shape of the picture's pixels, if the user had to lay the frame.
    framed_in: tuple[int, ...] | None = None

    def read_again(self, picture: Picture, job: Job) -> MinesReading | None:
        """Reads a later picture of the same game in the frame that the user laid."""
        if self.framed_in != picture.pixels.shape:
            return None
        reading = read_mines(picture, self.reading.frame, job)
        taught = read_looks(reading.looks, reading.frame, self.lessons, job)
        return reading if self.is_game_of(taught) else None

    def has_skin_of(self, other: MinesReading) -> bool:
        """Whether most of the commonest looks of this game occur in the other."""
        common = self.reading.looks.means(by_size(self.reading.clusters.ravel()))[:3]
        return bool((common.gaps(other.looks).min(axis=1) <= 1.5).mean() > 0.6)

    def is_game_of(self, other: MinesReading) -> bool:
        """Whether the two show the same numbers, wherever both show one."""
        then, now = self.reading.cells, other.cells
        if then.shape != now.shape:
            return False
        both = (then >= 0) & (now >= 0) & (then + now > 0)
        # An open cell never closes, whichever of the two is the later.
        kept = both.sum() >= 0.8 * min((then > 0).sum(), (now > 0).sum())
        return bool(kept and both.sum() >= 3 and np.mean(then[both] == now[both]) > 0.9)


def recall(
    past: Sequence[PastGame], reading: MinesReading, job: Job
) -> tuple[list[Lesson], int | None]:
    """Finds the lessons about this skin, and for the same game those about cells and the total."""
    alike = [earlier for earlier in reversed(past) if earlier.has_skin_of(reading)]
    if not alike:
        return [], None
    lessons = [lesson for lesson in alike[0].lessons if lesson.place is None]
    taught = read_looks(reading.looks, reading.frame, lessons, job) if lessons else reading
    for earlier in alike:
        if earlier.is_game_of(taught):
            return list(earlier.lessons), earlier.total
    return lessons, None
