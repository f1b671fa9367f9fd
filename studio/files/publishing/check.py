"""What would spoil a pack for its players. Only what is proven is called a fault."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace

from studio.base.jobs import UNWATCHED, Job, Steps
from studio.base.text import tr
from studio.board.puzzle import Puzzle
from studio.files.publishing import Finding, Fix, publisher_of
from studio.files.publishing.titles import renumbered


def check_pack(
    puzzles: Sequence[Puzzle],
    job: Job = UNWATCHED,
    *,
    spared: Puzzle | None = None,
    known: dict[Puzzle, list[Finding]] | None = None,
) -> Iterator[Finding]:
    """Checks the levels in order. Nothing is said of the mines of `spared`, a game under way.

    `known` remembers the slow part from one call to the next.
    """
    known = {} if known is None else known
    firsts: dict[Hashable, int] = {}
    secret = _likeness(spared) if spared and spared.kind.has_secrets else None
    for index, (puzzle, titled) in enumerate(zip(puzzles, renumbered(puzzles), strict=True)):
        job.check()
        job.report(Steps(index, len(puzzles)))
        if (likeness := _likeness(puzzle)) == secret:
            found = [Finding(tr("This board is in play, so it is checked only in Design."))]
        elif puzzle in known:
            found = known[puzzle]
        else:
            found = known[puzzle] = list(publisher_of(puzzle).findings(puzzle, job))
        first = firsts.setdefault(likeness, index)
        for finding in found:
            yield replace(finding, index=index)
        for finding in _pack_findings(puzzle, titled, None if first == index else first):
            yield replace(finding, index=index, minor=True)


def _pack_findings(puzzle: Puzzle, titled: Puzzle, repeated: int | None) -> Iterator[Finding]:
    if repeated is not None:
        yield Finding(tr("This board repeats level {number}.").format(number=repeated + 1))
    if not puzzle.title.strip():
        yield Finding(tr("This level has no title."))
    elif titled.title != puzzle.title:
        fix = Fix(tr("Renumber"), lambda job: titled)
        yield Finding(tr("The title names another place in the pack."), fixes=(fix,))


def _likeness(puzzle: Puzzle) -> Hashable:
    board, cells = puzzle.board, publisher_of(puzzle).likeness(puzzle)
    return puzzle.kind, board.variant, board.shape, board.start, cells
