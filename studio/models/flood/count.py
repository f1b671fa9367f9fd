"""The best solutions of the board on show, counted in the background."""

from studio.common.text import as_sentence, tr
from studio.flood.board import FloodBoard
from studio.flood.counting import BestSolutions, best_solutions, count_text
from studio.models.document import Document, Session
from studio.models.flood.par import flood_puzzle, flood_result
from studio.workers.worker import Worker

# Nobody asked for the first count, so it does not run on.
QUIET_SECONDS = 10.0


class SolutionCount(Session):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.best: BestSolutions | None = None
        self.worker = Worker(self)
        self._board: FloodBoard | None = None
        self._why_not = ""
        self.worker.finished.connect(self._take)
        self.worker.failed.connect(self._fail)
        self.worker.busy_changed.connect(self.changed)
        document.result_changed.connect(self.find)

    @property
    def text(self) -> str:
        """Empty until par is proven."""
        if self.best is not None:
            return count_text(self.best.count)
        return tr("Counting the best solutions…") if self.worker.busy else self._why_not

    def find(self) -> None:
        """Counts for a while, unless that has been tried."""
        if self._board is None or not self._board.plays_like(flood_puzzle(self.document).board):
            self.count(QUIET_SECONDS)

    def count(self, seconds: float | None = None) -> None:
        board, result = flood_puzzle(self.document).board, flood_result(self.document)
        self.best, self._board, self._why_not = None, None, ""
        if result is None or not result.optimal:
            self.worker.cancel()
            return
        self._board, par = board, len(result.moves)
        self.worker.start(lambda job: best_solutions(board, par, job=job, time_limit=seconds))

    def stop(self) -> None:
        self._why_not = tr("The best solutions were not counted.")
        self.worker.cancel()

    def _take(self, best: BestSolutions) -> None:
        self.best = best

    def _fail(self, message: str) -> None:
        self._why_not = as_sentence(message)
