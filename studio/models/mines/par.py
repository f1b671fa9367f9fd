"""Par of the Minesweeper board on show, and what a game is measured by besides."""

from functools import partial

from studio.mines.board import MineBoard
from studio.mines.clicks import zini
from studio.mines.hindsight import best_total, standing
from studio.mines.playthrough import Playthrough
from studio.models.document import Document
from studio.models.mines.series import board_of
from studio.models.par import ParSearch
from studio.workers.worker import Worker

_FIRST_SECONDS = 60.0


class MinePar(ParSearch):
    """Works only when a page asks, so that no search starts during a timed game."""

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.zini: int | None = None
        # The fewest clicks in which the game last followed can still end, if that is proven.
        self.best_total: int | None = None
        self._zini_board: MineBoard | None = None
        self._followed: object = None
        self._patience = _FIRST_SECONDS
        self._estimator, self._pacer = Worker(self), Worker(self)
        self._estimator.finished.connect(self._take_zini)
        self._pacer.finished.connect(self._take_total)

    def solve(self) -> None:
        """The search that the user asks for. After one that ran out of time it gets more."""
        self.search(self._patience)

    def search_on(self) -> None:
        self._patience *= 2
        self.solve()

    def find_zini(self) -> None:
        if (board := board_of(self.document)) is not self._zini_board:
            self._zini_board, self.zini = board, None
            self._estimator.start(partial(zini, board))

    def follow(self, play: Playthrough) -> None:
        """The last total stays on show until the next is known."""
        if (now := (play.state, play.clicks)) != self._followed:
            self._followed = now
            self._pacer.start(partial(best_total, *standing(play)))

    def rest(self) -> None:
        if self.zini is None:
            self._zini_board = None
        self._followed = self.best_total = None
        self._estimator.cancel()
        self._pacer.cancel()
        if self.solver.busy or self.document.level.result is None:
            self.give_way(for_good=False)

    def _take_zini(self, clicks: int) -> None:
        self.zini = clicks
        self.changed.emit()

    def _take_total(self, total: int | None) -> None:
        self.best_total = total
        self.changed.emit()
