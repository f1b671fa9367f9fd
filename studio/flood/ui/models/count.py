"""The best solutions of the board on show, counted in the background."""

from studio.base.text import as_sentence, tr
from studio.flood.board import FloodBoard
from studio.flood.design.counting import BestSolutions, best_solutions, count_text
from studio.flood.ui.models.par import flood_puzzle, flood_result
from studio.ui.models.document import Document, Session
from studio.ui.task import Task

# Nobody asked for the first count, so it does not run on.
QUIET_SECONDS = 10.0


class SolutionCount(Session):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.worker: Task[BestSolutions] = self.task(shows_error=True)
        self._board: FloodBoard | None = None
        document.result_changed.connect(self.find)

    @property
    def best(self) -> BestSolutions | None:
        return self.worker.value

    @property
    def text(self) -> str:
        """Empty until par is proven."""
        if self.best is not None:
            return count_text(self.best.count)
        if self.worker.busy:
            return tr("Counting the best solutions…")
        if self.worker.error:
            return as_sentence(self.worker.error)
        return "" if self._board is None else tr("The best solutions were not counted.")

    def find(self) -> None:
        """Counts for a while, unless that has been tried."""
        if self._board is None or not self._board.plays_like(flood_puzzle(self.document).board):
            self.count(QUIET_SECONDS)

    def count(self, seconds: float | None = None) -> None:
        board, result = flood_puzzle(self.document).board, flood_result(self.document)
        if result is None or not result.optimal:
            self._board = None
            self.worker.clear()
            return
        self._board, par = board, len(result.moves)
        self.worker.start(lambda job: best_solutions(board, par, job=job, time_limit=seconds))

    def stop(self) -> None:
        self.worker.cancel()
