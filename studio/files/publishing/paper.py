"""Which printed puzzles a reader could not solve."""

from collections.abc import Sequence

from studio.base.jobs import UNWATCHED, Job
from studio.base.text import tr, tr_count
from studio.board.puzzle import Puzzle
from studio.files.publishing.publisher import publisher_of
from studio.files.publishing.titles import named_levels
from studio.files.storage import Format


def unsolvable(puzzles: Sequence[Puzzle], format: Format, job: Job = UNWATCHED) -> list[int]:
    """The places of the boards that this format prints as a puzzle with several solutions."""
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
    """The boards at these places become pencil puzzles with one solution."""
    mended = list(puzzles)
    for index in places:
        mended[index] = publisher_of(mended[index]).for_paper(mended[index], job.quiet())
    return mended
