"""What is worked out about the board on show: par, and whatever else a page asks for."""

from collections.abc import Callable
from functools import partial
from typing import Any

from studio.mines.game_log import Game
from studio.mines.hindsight import best_total, standing
from studio.mines.ui.models.series import board_of
from studio.ui.models.document import Document
from studio.ui.models.par import ParSearch
from studio.ui.task import Task, Value

_FIRST_SECONDS = 60.0


class Findings(ParSearch):
    """Works only when a page asks, so that no search starts during a timed game."""

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._patience = _FIRST_SECONDS
        self._tasks: dict[object, Task[Any]] = {}
        # The fewest clicks in which the game last followed can still end, if that is proven.
        self.best_total: Task[int | None] = self.task()

    def solve(self) -> None:
        """Searches for par at the user's request, with more time than in the background."""
        self.search(self._patience)

    def search_on(self) -> None:
        self._patience *= 2
        self.solve()

    def over(self, clicks: int | None) -> int | None:
        """Tells by how much so many clicks are over par, if both are known."""
        best = self.document.level.result
        return clicks - len(best.moves) if best and best.optimal and clicks is not None else None

    def of(self, work: Callable[..., Value]) -> Value | None:
        """Returns what this function makes of the board, or None until that is `changed`."""
        if work not in self._tasks:
            self._tasks[work] = Task(self, lambda value: self.changed.emit())
        board, task = board_of(self.document), self._tasks[work]
        task.ensure(board, lambda job: work(board, job=job))
        return task.value

    def follow(self, game: Game) -> None:
        """Works out what a game may show. The last best total stays until there is a new one."""
        play = game.play
        if not game.disclosed:
            self.rest()
            return
        self.find()
        if play.state.hit or game.for_par:
            work = partial(best_total, *standing(play))
            self.best_total.ensure((play.state, play.clicks), work, keep_value=True)

    def rest(self) -> None:
        """Stops all work, which out of sight would only take time from a game."""
        for task in self._tasks.values():
            task.cancel()
        self.best_total.clear()
        if self.solver.busy or self.document.level.result is None:
            self.give_way(for_good=False)
