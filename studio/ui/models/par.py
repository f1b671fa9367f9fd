"""Par for a board of any game: the search for it in the background, and the words for it."""

from functools import partial

from studio.base.text import tr
from studio.board.kind import Result
from studio.ui.models.document import Document
from studio.ui.models.session import Session

# Nobody asked for this search, so it does not run on; Solve does.
_QUIET_SECONDS = 10.0


class ParSearch(Session):
    """The bounds go to the level's `result`."""

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.solver = self.task(self._take, lambda news: self._take(news.best), shows_error=True)
        self._board = document.puzzle.board
        self._tried = False
        document.result_changed.connect(self.changed)

    @property
    def error(self) -> str:
        return self.solver.error

    @property
    def proven(self) -> bool:
        return self.document.level.proven

    def find(self) -> None:
        """Searches for a while, unless that has been tried."""
        if not (self._tried and self._is_current):
            self.search(_QUIET_SECONDS)

    def search(self, seconds: float) -> None:
        puzzle = self.document.puzzle
        solve = partial(puzzle.kind.solve, puzzle, self.document.level.result)
        self._board, self._tried = puzzle.board, True
        if not self.proven:
            self.solver.start(lambda job: solve(job=job, time_limit=seconds))

    def stop(self) -> None:
        """Ends the search, and keeps what it has found."""
        self.solver.stop()

    def give_way(self, for_good: bool) -> None:
        """Cancels the background search. Unless that is for good, `find` starts it again."""
        self._tried = for_good
        self.solver.cancel()

    @property
    def _is_current(self) -> bool:
        """Whether it searched the board on show, since a series' sessions outlive its boards."""
        return self._board.plays_like(self.document.puzzle.board)

    def _take(self, result: Result) -> None:
        if self._is_current:
            self.document.record(result)
        else:
            self.give_way(for_good=False)


def par_text(result: Result) -> str:
    if result.optimal:
        return tr("Par {par}").format(par=len(result.moves))
    return tr("Par {least} to {most}").format(least=result.lower_bound, most=len(result.moves))


def bounds_figure(least: int, most: int) -> str:
    if least == most:
        return str(most)
    return tr("between {least} and {most}").format(least=least, most=most)


def bounds_sentence(result: Result) -> str:
    return tr("The best is between {least} and {most}.").format(
        least=result.lower_bound, most=len(result.moves)
    )
