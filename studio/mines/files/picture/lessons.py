"""Keeps the user's corrections, which hold for a look and so outlive a frame or a screenshot."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from studio.board.grid import Mask
from studio.files.picture.frame import Frame, Place
from studio.mines.files.picture.looks import Indexes, Looks, by_size


@dataclass(frozen=True, eq=False)
class Lesson:
    looks: Looks
    # A number, COVERED or FLAGGED.
    name: int
    # The one cell that it is about; without that, it is about a cluster.
    place: Place | None = None

    def cells(self, looks: Looks, clusters: Indexes, frame: Frame) -> Mask:
        """The cells that it applies to, in reading order."""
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
    """The clusters, with one for each lesson that applies, and the names of those."""
    parted = clusters.copy()
    for number, lesson in enumerate(lessons):
        parted[lesson.cells(looks, clusters, frame)] = -1 - number
    ordered = by_size(parted)
    pairs = zip(ordered[parted < 0].tolist(), parted[parted < 0].tolist(), strict=True)
    return ordered, {index: lessons[-1 - number].name for index, number in pairs}
