"""Par for a board of either game, worked out in the background."""

from typing import Any

from studio.common.solving import BestSoFar
from studio.flood.board import FloodPuzzle
from studio.formats.puzzle import Puzzle
from studio.mines.board import MinePuzzle, PositionPuzzle
from studio.models.document import Document, Session
from studio.models.level import Result
from studio.workers.worker import Worker

# Nobody asked for this search, so it does not run on; Solve does.
_QUIET_SECONDS = 10.0


def solve_puzzle(puzzle: Puzzle, known: Result | None, **terms: Any) -> Result:
    """Goes on from what is known. The terms are those that both games' `solve` take."""
    match puzzle:
        case FloodPuzzle():
            from studio.flood import solver

            moves, least = (known.moves, known.lower_bound) if known else (puzzle.solution, 0)
            return solver.solve(puzzle.board, known=moves, at_least=least, **terms)
        case MinePuzzle():
            from studio.mines import clicks

            return clicks.solve(puzzle.board, known=known, **terms)
        case PositionPuzzle():
            raise TypeError("a position has no par")


class ParSearch(Session):
    """The bounds go to the level's `result`."""

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.error = ""
        self.solver = Worker(self)
        self._board = document.puzzle.board
        self._tried = False
        self.solver.progressed.connect(self._take_progress)
        self.solver.finished.connect(self._take_result)
        self.solver.failed.connect(self._take_error)
        self.solver.busy_changed.connect(self.changed)
        document.result_changed.connect(self.changed)

    @property
    def proven(self) -> bool:
        result = self.document.level.result
        return result is not None and result.optimal

    def find(self) -> None:
        """Searches for a while, unless that has been tried."""
        if not (self._tried and self._is_current):
            self.search(_QUIET_SECONDS)

    def search(self, seconds: float) -> None:
        puzzle, known = self.document.puzzle, self.document.level.result
        self._board, self._tried, self.error = puzzle.board, True, ""
        if not self.proven:
            self.solver.start(lambda job: solve_puzzle(puzzle, known, job=job, time_limit=seconds))

    def stop(self) -> None:
        """What has been found so far is kept."""
        self.solver.stop()

    def give_way(self, for_good: bool) -> None:
        """To a game, or to a search that was asked for. Unless for good, `find` starts again."""
        self._tried = for_good
        self.solver.cancel()

    @property
    def _is_current(self) -> bool:
        """A series' sessions outlive its boards."""
        return self._board.plays_like(self.document.puzzle.board)

    def _take_progress(self, progress: BestSoFar[Result]) -> None:
        if self._is_current:
            self.document.record(progress.best)
        else:
            self.give_way(for_good=False)

    def _take_result(self, result: Result) -> None:
        if self._is_current:
            self.document.record(result)

    def _take_error(self, message: str) -> None:
        self.error = message
