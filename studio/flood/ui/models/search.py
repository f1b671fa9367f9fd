"""The searches about the board on show: the one that the user asks for, and those for the panel."""

import math
from dataclasses import replace
from functools import partial

from studio.base.text import as_sentence, tr
from studio.board.grid import Mask
from studio.flood.board import FloodBoard, FloodPuzzle, Moves
from studio.flood.coach import solve_on
from studio.flood.design.counting import BestSolutions, best_solutions, count_text
from studio.flood.design.difficulty import Difficulty, Fork, assess, find_fork, forcing_areas
from studio.flood.rules import SearchProgress, Solution
from studio.flood.ui.scene import MoveTimeline
from studio.ui.models.document import Document
from studio.ui.models.par import ParSearch
from studio.ui.models.replay import Replay
from studio.ui.models.session import Session
from studio.ui.task import Task

# Nobody asked for the first count, so it does not run on.
QUIET_COUNT_SECONDS = 10.0


def flood_puzzle(document: Document) -> FloodPuzzle:
    return document.puzzle_as(FloodPuzzle)


def board_of(document: Document) -> FloodBoard:
    return flood_puzzle(document).board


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
        self._board = board_of(document)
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


class SearchSession(Session):
    """The search that the user asked for, and the replay of what it finds."""

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.board = board_of(document)
        self.replay = Replay(self, MoveTimeline(self.board))
        self.started = False
        # The player's moves that the search goes on from. Every count here includes them.
        self.played: Moves = ()
        self.best: Solution | None = None
        self.worker = self.task(self._finish, self._take_progress, shows_error=True)
        document.result_changed.connect(self._follow_result)

    @property
    def trying(self) -> SearchProgress | None:
        """What is being tried, unless the user is replaying the best so far."""
        progress: SearchProgress | None = self.worker.progress
        return progress if self.worker.busy and not self._replaying else None

    @property
    def _replaying(self) -> bool:
        return self.replay.playing or self.replay.step != len(self.played)

    def start(self, played: Moves = ()) -> None:
        """Goes on from all that is known, until par is proven or the user stops it."""
        self.document.session(ParSearch).give_way(for_good=not played)
        self.worker.clear()
        puzzle, earlier = flood_puzzle(self.document), flood_result(self.document)
        known = [game for game in (earlier, self.best if played == self.played else None) if game]
        self.started, self.played, self.best = True, played, None
        self.replay.load(MoveTimeline(self.board, played), len(played))
        if played:
            state = self.board.after(played)
            self.worker.start(lambda job: solve_on(state, known, job, math.inf))
        elif earlier is not None and earlier.optimal:
            self._finish(earlier)
            self.changed.emit()
        else:
            self.worker.start(
                lambda job: puzzle.kind.solve(puzzle, earlier, job=job, time_limit=math.inf)
            )

    def _take_progress(self, progress: SearchProgress) -> None:
        self._take(progress.best)
        if not self._replaying:
            self._load_best()

    def _follow_result(self) -> None:
        """Takes over the result of another search, which may have gone farther."""
        if self.best is not None and not self.played and not self.worker.busy:
            self.best = flood_result(self.document)
            self._load_best()
            self.changed.emit()

    def _finish(self, result: Solution) -> None:
        self._take(result)
        self._load_best()
        if not self._replaying:
            self.replay.play()

    def _take(self, result: Solution) -> None:
        if not self.played:
            self.document.record(result)
            self.best = flood_result(self.document)
            return
        made = len(self.played)
        self.best = replace(
            result,
            moves=self.played + result.moves,
            lower_bound=made + result.lower_bound,
            limits=tuple(replace(tried, limit=made + tried.limit) for tried in result.limits),
        )

    def _load_best(self) -> None:
        if self.best is not None and self.best.moves != self.replay.timeline.moves:
            self.replay.load(MoveTimeline(self.board, self.best.moves), len(self.played))
