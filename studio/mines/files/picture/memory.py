"""What the user corrected in earlier screenshots, for the next ones of the same skin or game."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from studio.base.jobs import Job
from studio.files.picture.decode import Picture
from studio.mines.files.picture.lessons import Lesson
from studio.mines.files.picture.looks import by_size, means
from studio.mines.files.picture.reading import MinesReading, read_looks, read_mines


@dataclass(frozen=True, eq=False)
class PastGame:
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
        common = means(self.reading.looks, by_size(self.reading.clusters.ravel()))[:3]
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
    """The lessons about this skin; for the very same game, also those about cells and the total."""
    alike = [earlier for earlier in reversed(past) if earlier.has_skin_of(reading)]
    if not alike:
        return [], None
    lessons = [lesson for lesson in alike[0].lessons if lesson.place is None]
    taught = read_looks(reading.looks, reading.frame, lessons, job) if lessons else reading
    for earlier in alike:
        if earlier.is_game_of(taught):
            return list(earlier.lessons), earlier.total
    return lessons, None
