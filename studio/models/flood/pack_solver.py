"""Solves every Flood-it level of a pack."""

from collections import deque

from PySide6.QtCore import QObject

from studio.common.jobs import Job, Steps
from studio.flood.board import FloodBoard
from studio.flood.solution import Solution
from studio.flood.solver import solve_all
from studio.models.document import Document
from studio.models.level import Level, plays_alike
from studio.models.settings import MEMORY_MB
from studio.workers.worker import Worker

# One hard board must not hold up the rest; it keeps its bounds.
SECONDS_PER_BOARD = 20.0


class PackSolver(QObject):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._document = document
        self._found: deque[tuple[Level, FloodBoard, Solution]] = deque()
        self.steps = Steps(0, 0)
        self.worker = Worker(self)
        self.worker.progressed.connect(self._collect)
        self.worker.finished.connect(self._collect)

    @classmethod
    def of(cls, document: Document) -> "PackSolver":
        return document.findChild(cls) or cls(document)

    def start(self, seconds: float = SECONDS_PER_BOARD) -> None:
        todo = [
            (level, level.puzzle.board)
            for level in self._document.levels
            if isinstance(level.puzzle.board, FloodBoard)
            and not (level.result and level.result.optimal)
        ]
        found, memory = self._found, self._document.profile.settings.get(MEMORY_MB)

        def work(job: Job) -> Steps:
            boards = (board for _, board in todo)
            results = solve_all(boards, job=job, time_limit=seconds, memory_mb=memory)
            done = 0
            for (level, board), result in zip(todo, results, strict=False):
                if isinstance(result, Solution):
                    found.append((level, board, result))
                done += 1
                job.report(Steps(done, len(todo)))
            return Steps(done, len(todo))

        self.steps = Steps(0, len(todo))
        self.worker.start(work)

    def _collect(self, steps: Steps) -> None:
        self.steps = steps
        while self._found:
            level, board, result = self._found.popleft()
            if plays_alike(level.puzzle.board, board):
                level.record(result)
        self._document.refresh_all()
