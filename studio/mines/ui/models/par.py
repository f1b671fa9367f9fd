"""Par for the board on show, its quick estimate, and the best that a game can still do."""

from functools import partial

from studio.mines.clicks import zini
from studio.mines.hindsight import best_total, standing
from studio.mines.playthrough import Playthrough
from studio.mines.ui.models.series import board_of
from studio.ui.models.document import Document
from studio.ui.models.par import ParSearch
from studio.ui.task import Task

_FIRST_SECONDS = 60.0


class MinePar(ParSearch):
    """Works only when a page asks, so that no search starts during a timed game."""

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._patience = _FIRST_SECONDS
        self.zini: Task[int] = self.task()
        # The fewest clicks in which the game last followed can still end, if that is proven.
        self.best_total: Task[int | None] = self.task()

    def solve(self) -> None:
        """The search that the user asks for. After one that ran out of time it gets more."""
        self.search(self._patience)

    def search_on(self) -> None:
        self._patience *= 2
        self.solve()

    def find_zini(self) -> None:
        board = board_of(self.document)
        self.zini.ensure(board, partial(zini, board))

    def follow(self, play: Playthrough) -> None:
        """Works out the game's best total. The last one stays on show until then."""
        work = partial(best_total, *standing(play))
        self.best_total.ensure((play.state, play.clicks), work, keep_value=True)

    def rest(self) -> None:
        self.zini.cancel()
        self.best_total.clear()
        if self.solver.busy or self.document.level.result is None:
            self.give_way(for_good=False)
