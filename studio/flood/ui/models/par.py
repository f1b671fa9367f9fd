"""Par and difficulty of the Flood-it board on show, worked out quietly in the background."""

from dataclasses import replace

from studio.flood.board import FloodPuzzle, Moves
from studio.flood.design.difficulty import Difficulty, assess
from studio.flood.solution import Solution
from studio.ui.models.document import Document
from studio.ui.models.par import ParSearch
from studio.ui.task import Task


def flood_puzzle(document: Document) -> FloodPuzzle:
    return document.puzzle_as(FloodPuzzle)


def flood_result(document: Document) -> Solution | None:
    result = document.level.result
    assert result is None or isinstance(result, Solution)
    return result


def learn(document: Document, moves: Moves, lower_bound: int) -> None:
    """Gives the level what a hint or a review came upon, if that is news."""
    result = flood_result(document)
    if result is None:
        document.record(Solution(moves, lower_bound))
    elif len(moves) < len(result.moves) or lower_bound > result.lower_bound:
        document.record(replace(result, moves=moves, lower_bound=lower_bound))


class LivePar(ParSearch):
    """Goes on to the difficulty once par is proven, if that is wanted."""

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.difficulty: Task[Difficulty | None] = self.task()
        self._wants_difficulty = False
        document.result_changed.connect(self._assess)

    def find(self, difficulty: bool = False) -> None:
        """Starts whatever has not been tried yet."""
        self._wants_difficulty |= difficulty
        super().find()
        self._assess()

    def _assess(self) -> None:
        board, result = flood_puzzle(self.document).board, flood_result(self.document)
        if self._wants_difficulty and result and result.optimal:
            self.difficulty.ensure(board, lambda job: assess(board, job=job, solution=result))
