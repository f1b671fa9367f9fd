"""The steps of a pencil puzzle's solution, and the place in them."""

from studio.mines.pencil.steps import Walkthrough
from studio.models.document import Document, Session
from studio.models.mines.series import board_of
from studio.models.replay import ReplayCursor
from studio.workers.worker import Worker


class PencilReplay(Session):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.board = board = board_of(document)
        self.solution: Walkthrough | None = None
        self.problem = ""
        self.cursor = ReplayCursor(self)
        self._solver = Worker(self)
        self._solver.finished.connect(self._take_solution)
        self._solver.failed.connect(self._fail)
        self._solver.start(lambda job: Walkthrough(board, job))

    def close(self) -> None:
        super().close()
        self.cursor.pause()

    def _take_solution(self, solution: Walkthrough) -> None:
        """The answer shows at once; playing goes through it from the beginning."""
        self.solution = solution
        self.cursor.set_length(len(solution.steps))
        self.cursor.seek(self.cursor.length)
        self.changed.emit()

    def _fail(self, message: str) -> None:
        self.problem = message
        self.changed.emit()
