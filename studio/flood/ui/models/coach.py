"""Hints, the cost of each color, and the review, for the game on show."""

from studio.flood.board import Moves
from studio.flood.coach import Hint, Review, Span, hint, losing_moves, review
from studio.flood.solution import Solution
from studio.flood.ui.models.game import Game
from studio.flood.ui.models.par import flood_result, learn
from studio.flood.ui.scene import MoveTimeline
from studio.ui.models.document import Document, Session
from studio.ui.models.replay import Replay
from studio.ui.task import Task


class Coach(Session):
    """All that it shows is about the present position: a move clears it."""

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._game = document.session(Game)
        self.hint: Hint | None = None
        # The last hint's position and game, which later hints go on from.
        self._last: tuple[Moves, Solution] | None = None
        # For each color, whether it loses a move, or None while that is undecided.
        self.costs: dict[int, bool | None] = {}
        self.shows_costs = False
        self.hinter: Task[Hint | None] = self.task(self._take_hint)
        self._pricer: Task[dict[int, bool | None]] = self.task(self._take_costs, self._take_costs)
        self._game.changed.connect(self._follow_game)

    @property
    def _known(self) -> list[Solution]:
        known = [result] if (result := flood_result(self.document)) else []
        if self._last and self._game.state.moves[: len(self._last[0])] == self._last[0]:
            known.append(self._last[1])
        return known

    def ask_hint(self) -> None:
        state, known = self._game.state, self._known
        self.hinter.start(lambda job: hint(state, job=job, known=known))

    def show_costs(self, shown: bool) -> None:
        self.shows_costs, self.costs = shown, {}
        self._pricer.cancel()
        state, known = self._game.state, self._known
        if shown and not self._game.over:
            self._pricer.start(lambda job: losing_moves(state, job=job, known=known))
        self.changed.emit()

    def _follow_game(self) -> None:
        self.hint = None
        self.hinter.cancel()
        self.show_costs(self.shows_costs)

    def _take_hint(self, found: Hint | None) -> None:
        self.hint, made = found, self._game.state.moves
        if found is not None:
            self._last = made, found.game
            # Where no move does harm, the start needs as many moves as any later position.
            bounds_par = not (made and self._game.state.can_harm)
            learn(self.document, found.game.moves, (found.total.least - len(made)) * bounds_par)

    def _take_costs(self, costs: dict[int, bool | None]) -> None:
        self.costs = costs


class GameReview(Session):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._game = document.session(Game)
        self.replay = Replay(self, MoveTimeline(self._game.board))
        self.review: Review | None = None
        self.worker: Task[Review] = self.task(self._finish, self._take)

    def catch_up(self) -> None:
        """Reviews the game as it stands, unless that is done already with all that is known."""
        board, moves, known = self._game.board, self._game.state.moves, flood_result(self.document)
        if moves != self.replay.timeline.moves:
            self.review = None
            self.replay.load(MoveTimeline(board, moves))
        elif not self._is_behind(known):
            return
        self.worker.start(lambda job: review(board, moves, job=job, known=known))

    def _is_behind(self, known: Solution | None) -> bool:
        if known is None or self.review is None or self.worker.busy:
            return False
        return self.review.par != Span(known.lower_bound, len(known.moves))

    def _take(self, found: Review) -> None:
        self.review = found

    def _finish(self, found: Review) -> None:
        if found.mistakes and self.replay.step == 0 and not self.replay.playing:
            self.replay.seek(found.mistakes[0])
        if found.best is not None:
            learn(self.document, found.best, found.par.least)
        self._take(found)
