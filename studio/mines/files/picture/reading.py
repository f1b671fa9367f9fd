"""From pixels to a Minesweeper position, with everything that is unsure about it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from studio.base.jobs import UNWATCHED, Job
from studio.base.text import tr, tr_count
from studio.board.geometry import SQUARES
from studio.board.grid import (
    Cell,
    Grid,
    Mask,
    cell_name,
    cells_of,
    check_size,
    frozen,
)
from studio.files.errors import FormatError
from studio.files.picture.decode import Picture
from studio.files.picture.frame import Floats, Frame, Place, distance
from studio.files.picture.reading import Reading
from studio.files.source import Source
from studio.mines.board import Position, PositionPuzzle
from studio.mines.files.picture import doubts
from studio.mines.files.picture.doubts import deduce, wrong_flags
from studio.mines.files.picture.lessons import Lesson, taught
from studio.mines.files.picture.looks import (
    Indexes,
    Looks,
    alike,
    cluster,
    look_at,
    means,
    merged,
)
from studio.mines.files.picture.naming import name_clusters
from studio.mines.logic import assume_total

MOST_CELLS = 10_000
# The usual sizes, short side first.
_USUAL = (8, 8), (9, 9), (8, 10), (14, 18), (16, 16), (16, 30), (20, 24)
_MOST_NAMED = 20


@dataclass(frozen=True, eq=False)
class MinesReading(Reading):
    cells: Grid
    # The cells that look alike share a number.
    clusters: Indexes
    looks: Looks

    def puzzle(self, source: Source) -> PositionPuzzle:
        for warning in self.warnings():
            source.note(warning)
        return PositionPuzzle(self.position(source.mines, source.job))

    def position(self, total: int | None = None, job: Job = UNWATCHED) -> Position:
        position = Position(self.cells)
        return assume_total(position, job) if total is None else position.with_total(total)

    def lesson(self, cell: Cell, name: int, alone: bool = False) -> Lesson:
        """That this cell has another name, and all of its cluster unless it is `alone`."""
        index = cell[0] * self.cells.shape[1] + cell[1]
        if alone:
            return Lesson(self.looks[index : index + 1], name, Place(self.frame, cell))
        members = self.looks[(self.clusters == self.clusters[cell]).ravel()]
        return Lesson(means(members, alike(members, UNWATCHED)), name)

    def warnings(self) -> list[str]:
        """What was taken and what is unsure, for a user who is not shown the result."""
        notes = [
            tr(
                "read the picture as Minesweeper, {rows} × {cols} cells; "
                "open it in the window to check or correct that"
            ).format(rows=self.cells.shape[0], cols=self.cells.shape[1])
        ]
        if self.frame.may_go_on:
            notes.append(tr("the board's edge is doubtful: it may have other rows or columns"))
        if unsure := cells_of(self.doubtful):
            named = [*map(cell_name, unsure[:_MOST_NAMED]), *["…"][: len(unsure) > _MOST_NAMED]]
            notes.append(
                tr_count(
                    "{n} cell is doubtful: {cells}",
                    "{n} cells are doubtful: {cells}",
                    len(unsure),
                    cells=tr("; ").join(named),
                )
            )
        return notes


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
    broken = doubts.against_the_rules(cells, looks.inked.reshape(shape), job)
    doubtful = naming.doubtful[clusters] | doubts.strays(looks, clusters, naming.names)
    doubtful |= (
        wrong_flags(cells, deduce(cells, looks.inked.reshape(shape))[2])
        | doubts.lone_flags(cells, shown, looks)
    ).ravel()
    if not (given or naming.legible.any()):
        doubtful |= looks.inked
    # The user's word settles a look, but the rules still hold.
    named = np.isin(clusters, list(given)).reshape(shape)
    doubtful = doubtful.reshape(shape) & ~named | broken
    painted = doubts.painted_flags(cells, clusters.reshape(shape), looks.inked.reshape(shape))
    painted &= ~named
    doubtful |= painted
    broken = broken | naming.denied[clusters].reshape(shape) & ~named
    legible = naming.legible[clusters].reshape(shape)
    shown = shown.reshape(shape)
    # One row off a usual size is more often a mistake than a choice.
    # So is an edge on which alone the rules are broken.
    off = np.abs(np.subtract(_USUAL, sorted(shape))).sum(axis=1).min()
    cut = broken.sum() > broken[1:-1, 1:-1].sum() == 0
    frame = replace(frame, may_go_on=frame.may_go_on or bool(off == 1 or (cut and off)))
    support = _support(looks, shown, cells, legible, broken, doubtful, off == 0)
    return MinesReading(
        PositionPuzzle.game, frame, frozen(doubtful), support, frozen(cells), shown, looks
    )


def _support(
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
    pairs = SQUARES.geometry(cells.shape).sides.pairs(np.arange(cells.size).reshape(cells.shape))
    pairs = pairs[:, ~looks.inked[pairs].any(axis=0)]
    clashing = np.zeros(cells.size, np.bool_)
    clashing[pairs[0, distance(*looks.ground[pairs]) > 40]] = True
    # Numbers on the edge go wrong whenever the picture shows only a part of the board.
    inner = np.pad(np.ones(cells.shape, np.bool_)[1:-1, 1:-1], 1)[: len(cells), : cells.shape[1]]
    kinds = [
        broken & recurring & ~legible,
        broken & inner,
        broken,
        clashing.reshape(cells.shape),
        legible,
        recurring,
        inked & doubtful,
    ]
    support = np.select(kinds, [0, -2, -0.5, -0.5, 1, 0.4 if parted else 0.01, -0.5], 0.0)
    # Only its size, or a first number, tells a new game from any other empty grid.
    if (usual or legible.any()) and (support < 0).sum() < 0.1 * cells.size:
        support[~inked & (support == 0)] = min(8 / cells.size, 0.1) * (1 + usual / 2)
    return support
