"""How a puzzle plays once a format has moved its start, filled its holes or covered its cells."""

import time
from collections import defaultdict
from collections.abc import Sequence

from studio.base.jobs import Job, Steps
from studio.base.text import tr
from studio.board.puzzle import Puzzle
from studio.files.publishing.publisher import publisher_of
from studio.files.publishing.titles import named_levels
from studio.files.storage import Format, Part, Warn

# A quick solution stands in for a proof once the time is up.
LEVEL_SECONDS, PACK_SECONDS = 3.0, 10.0
_MOST_REMARKS = 10


def refit(
    puzzles: Sequence[Puzzle], format: Format, job: Job, warn: Warn, spoilers: bool = True
) -> list[Puzzle]:
    """Gives each puzzle the move limit of its board as exported, and tells how play changes.

    Without `spoilers`, it does not give away whether a board is fair.
    """
    result = list(puzzles)
    if format.drawing or format.replay or format.keeps == ~Part.NONE:
        return result
    remarks: dict[str, list[int]] = defaultdict(list)
    end = time.monotonic() + PACK_SECONDS
    for index in format.places_held(puzzles):
        job.check()
        job.report(Steps(index, len(puzzles)))
        puzzle, seconds = puzzles[index], min(LEVEL_SECONDS, max(end - time.monotonic(), 0))
        if puzzle.kind.has_secrets and not spoilers:
            seconds = 0
        if format.refit:
            result[index], remark = format.refit(puzzle, job)
        else:
            result[index], remark = publisher_of(puzzle).refit(puzzle, format, seconds, job)
        if remark:
            remarks[remark].append(index + 1)
    tell_remarks(remarks, len(puzzles), warn)
    return result


def tell_remarks(remarks: dict[str, list[int]], total: int, warn: Warn) -> None:
    """Each remark once, with the numbers of the levels that it is about."""
    listed = list(remarks.items())
    if rest := sorted(number for _, numbers in listed[_MOST_REMARKS:] for number in numbers):
        listed[_MOST_REMARKS:] = [(tr("Likewise, with other figures."), rest)]
    for remark, numbers in listed:
        text = tr("{levels}: {remark}") if total > 1 else "{remark}"
        warn(text.format(levels=named_levels(numbers), remark=remark))
