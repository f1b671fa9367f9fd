"""Par, difficulty and best solutions of the board on show, worked out in the background."""

from dataclasses import replace
from functools import partial

from studio.base.text import as_sentence, tr
from studio.board.grid import Mask
from studio.flood.board import FloodPuzzle, Moves
from studio.flood.design.counting import BestSolutions, best_solutions, count_text
from studio.flood.design.difficulty import Difficulty, Fork, assess, find_fork, forcing_areas
from studio.flood.solution import Solution
from studio.ui.models.document import Document, Session
from studio.ui.task import Task

# Nobody asked for the first count, so it does not run on.
QUIET_COUNT_SECONDS = 10.0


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


class Study(Session):
    """What can be worked out once par is proven. A page asks for what it shows, at each change."""

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._board = flood_puzzle(document).board
        self.difficulty: Task[Difficulty | None] = self.task()
        self.counter: Task[BestSolutions] = self.task(shows_error=True)
        self.forcing: Task[Mask] = self.task()
        self.fork: Task[Fork] = self.task()
        self._counted = False
        document.result_changed.connect(self.changed)

    @property
    def proven(self) -> Solution | None:
        return flood_result(self.document) if self.document.level.proven else None

    @property
    def count_text(self) -> str:
        if self.counter.value is not None:
            return count_text(self.counter.value.count)
        if self.counter.busy:
            return tr("Counting the best solutions…")
        if self.counter.error:
            return as_sentence(self.counter.error)
        return tr("The best solutions were not counted.") if self._counted else ""

    def rate(self) -> None:
        if best := self.proven:
            board = self._board
            self.difficulty.ensure(board, lambda job: assess(board, job=job, solution=best))

    def count_once(self) -> None:
        """Counts for a while, unless that has been tried. Only a board with a start can be."""
        if not self._counted and self._board.start:
            self.count(QUIET_COUNT_SECONDS)

    def count(self, seconds: float | None = None) -> None:
        if best := self.proven:
            self._counted, board, par = True, self._board, len(best.moves)
            self.counter.start(lambda job: best_solutions(board, par, job=job, time_limit=seconds))

    def find_forcing(self) -> None:
        if best := self.proven:
            self.forcing.ensure(self._board, partial(forcing_areas, self._board, len(best.moves)))

    def compare(self, game: Moves | None) -> None:
        """Finds where a game, or with None greedy play, parts from the best."""
        self.rate()
        if (best := self.proven) and not self.difficulty.busy:
            start, rated = self._board.after(), self.difficulty.value
            moves = rated.best if rated else best.moves
            self.fork.ensure(
                (game,),
                lambda job: find_fork(start.board, game or start.greedy_moves(), moves, job),
            )
