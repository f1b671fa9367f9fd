"""Checks a pack for what would spoil it, and says what publishing asks of each kind."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from studio.base.jobs import UNWATCHED, Job, Steps
from studio.base.text import tr
from studio.board.kind import load
from studio.board.puzzle import Puzzle
from studio.files.publishing.titles import renumbered

if TYPE_CHECKING:
    from studio.files.storage import Format

P = TypeVar("P", bound=Puzzle)

CHECK_SECONDS = 20.0


class Fix(NamedTuple):
    label: str
    # Gives the mended puzzle, or raises UnmetError.
    make: Callable[[Job], Puzzle]


def ready_fix(label: str, mended: Puzzle) -> tuple[Fix]:
    return (Fix(label, lambda job: mended),)


@dataclass(frozen=True)
class Finding:
    """A fault, or else a warning, about the level at `index`."""

    message: str
    fault: bool = False
    fixes: tuple[Fix, ...] = ()
    index: int = 0
    # True where it casts no doubt on the board itself.
    minor: bool = False


@dataclass(frozen=True)
class Offers:
    """The help that an author lets players have."""

    solutions: bool = True
    hints: bool = True


ALL_HELP = Offers()


class PageLevel(NamedTuple):
    """A kind's own part of a `Level` of resources/web/common.js."""

    fields: dict[str, Any]
    # For the author.
    remarks: list[str]
    # False if more time could give more.
    finished: bool


class Publisher(Generic[P]):
    def findings(self, puzzle: P, job: Job) -> Iterator[Finding]:
        """Yields what would spoil the puzzle for a player. Only what is proven is a fault."""
        return iter(())

    def likeness(self, puzzle: P) -> Hashable:
        """Returns a value that is equal for boards of one size and start that play alike."""
        return puzzle.board.cells.tobytes()

    def refit(self, puzzle: P, format: "Format", seconds: float, job: Job) -> tuple[P, str]:
        """Adapts the puzzle to what the format keeps, and says how it then plays differently.

        With no `seconds`, the remark may not rest on any search.
        """
        return puzzle, ""

    def unsolvable_on_paper(self, puzzle: P, format: "Format", job: Job) -> bool:
        return False

    def for_paper(self, puzzle: P, job: Job) -> P:
        """Mends a puzzle that is `unsolvable_on_paper`."""
        return puzzle

    def why_not_on_page(self, puzzle: P) -> str:
        """Says why the web page cannot play the puzzle, if that is so."""
        return tr("Left out of play, since the page cannot play this kind.")

    def on_page(self, puzzle: P, offers: Offers, seconds: float, job: Job) -> PageLevel:
        """Works out, in about so many seconds, all that the web page would need a solver for."""
        raise NotImplementedError


def publisher_of(puzzle: Puzzle) -> Publisher[Any]:
    publisher: Publisher[Any] = load(puzzle.kind.publisher)()
    return publisher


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
            found = [Finding(tr("Checked only in Design, so as not to give this board away."))]
        elif puzzle in known:
            found = known[puzzle]
        else:
            found = known[puzzle] = list(publisher_of(puzzle).findings(puzzle, job))
        yield from (replace(finding, index=index) for finding in found)
        lesser = partial(Finding, index=index, minor=True)
        if (first := firsts.setdefault(likeness, index)) != index:
            yield lesser(tr("This board repeats level {number}.").format(number=first + 1))
        if not puzzle.title.strip():
            yield lesser(tr("This level has no title."))
        elif titled.title != puzzle.title:
            fixes = ready_fix(tr("Renumber"), titled)
            yield lesser(tr("The title names another place in the pack."), fixes=fixes)


def _likeness(puzzle: Puzzle) -> Hashable:
    board, cells = puzzle.board, publisher_of(puzzle).likeness(puzzle)
    return puzzle.kind, board.variant, board.shape, board.start, cells
