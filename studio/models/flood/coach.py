"""Hints, the cost of each color, and the review, for the game on show."""

from PySide6.QtCore import Signal

from studio.flood.coach import Hint, Span, color_costs, hint
from studio.flood.review import Review, review
from studio.models.document import Document, Session
from studio.models.flood.game import Game
from studio.models.flood.moves import MoveReplay
from studio.workers.worker import Worker


class Coach(Session):
    """All that it holds is about the present position: a move clears it."""

    changed = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._game = document.session(Game)
        self.hint: Hint | None = None
        self.costs: dict[int, Span] = {}
        self.shows_costs = False
        self.hinter, self._pricer = Worker(self), Worker(self)
        self.hinter.finished.connect(self._take_hint)
        self.hinter.busy_changed.connect(self.changed)
        self._pricer.progressed.connect(self._take_costs)
        self._pricer.finished.connect(self._take_costs)
        self._game.changed.connect(self._follow_game)

    def ask_hint(self) -> None:
        state = self._game.state
        self.hinter.start(lambda job: hint(state, job=job))

    def show_costs(self, shown: bool) -> None:
        self.shows_costs, self.costs = shown, {}
        self._pricer.cancel()
        state = self._game.state
        if shown and not self._game.over:
            self._pricer.start(lambda job: color_costs(state, job=job))
        self.changed.emit()

    def _follow_game(self) -> None:
        self.hint = None
        self.hinter.cancel()
        self.show_costs(self.shows_costs)

    def _take_hint(self, found: Hint | None) -> None:
        self.hint = found

    def _take_costs(self, costs: dict[int, Span]) -> None:
        self.costs = costs
        self.changed.emit()


class GameReview(Session):
    changed = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._game = document.session(Game)
        self.replay = MoveReplay(self, self._game.board)
        self.review: Review | None = None
        self.worker = Worker(self)
        self.worker.progressed.connect(self._take)
        self.worker.finished.connect(self._finish)

    def catch_up(self) -> None:
        """Reviews the game as it stands, unless that is done already."""
        board, moves = self._game.board, self._game.state.moves
        if moves != self.replay.timeline.moves:
            self.review = None
            self.replay.load(moves)
            self.worker.start(lambda job: review(board, moves, job=job))

    def _take(self, found: Review) -> None:
        self.review = found
        self.changed.emit()

    def _finish(self, found: Review) -> None:
        if found.mistakes and self.replay.cursor.step == 0 and not self.replay.cursor.playing:
            self.replay.cursor.seek(found.mistakes[0].index)
        self._take(found)
