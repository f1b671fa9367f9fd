"""Tells how puzzles play as exported: with a start moved, holes filled, or printed on paper."""

import time
from collections import defaultdict
from collections.abc import Sequence

from studio.base.jobs import UNWATCHED, Job, Steps
from studio.base.text import tr, tr_count
from studio.board.puzzle import Puzzle
from studio.files.publishing import publisher_of
from studio.files.publishing.titles import about_levels, named_levels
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
    if format.drawing or format.replay or format.keeps == set(Part):
        return result
    remarks = [[""] for _ in puzzles]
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
        remarks[index] = [remark]
    tell_remarks(remarks, warn)
    return result


def tell_remarks(remarks: Sequence[Sequence[str]], warn: Warn) -> None:
    """Takes the remarks on each level, and gives each once, with the numbers of its levels."""
    levels = defaultdict(list)
    for number, said in enumerate(remarks, 1):
        for remark in filter(None, said):
            levels[remark].append(number)
    listed = list(levels.items())
    if rest := sorted(number for _, numbers in listed[_MOST_REMARKS:] for number in numbers):
        listed[_MOST_REMARKS:] = [(tr("Likewise, with other figures."), rest)]
    for remark, numbers in listed:
        warn(about_levels(numbers, len(remarks), remark))


def unsolvable(puzzles: Sequence[Puzzle], format: Format, job: Job = UNWATCHED) -> list[int]:
    """Lists the places of the boards that would be printed with several solutions."""
    printed = (puzzles if format.many else puzzles[:1]) if format.drawing else ()
    return [
        index
        for index, puzzle in enumerate(printed)
        if publisher_of(puzzle).unsolvable_on_paper(puzzle, format, job)
    ]


def paper_warnings(places: Sequence[int], total: int) -> list[str]:
    if not places:
        return []
    if total == 1:
        return [tr("This board cannot be solved on paper: its numbers allow several solutions.")]
    warning = tr_count(
        "{levels} cannot be solved on paper: its numbers allow several solutions.",
        "{levels} cannot be solved on paper: their numbers allow several solutions.",
        len(places),
        levels=named_levels([index + 1 for index in places]),
    )
    return [warning]


def with_clues(puzzles: Sequence[Puzzle], places: Sequence[int], job: Job) -> list[Puzzle]:
    """Turns the boards at these places into pencil puzzles with one solution."""
    mended = list(puzzles)
    for index in places:
        mended[index] = publisher_of(mended[index]).for_paper(mended[index], job.quiet())
    return mended
