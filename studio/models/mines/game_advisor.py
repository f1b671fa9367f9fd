"""Help during a game, and the verdict on its loss."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject

from studio.common.text import tr
from studio.mines.analysis import Judgment
from studio.mines.coach import judge_move
from studio.mines.game_log import Game
from studio.models.mines.advisor import Advisor
from studio.workers.task import Task


class GameAdvisor(Advisor):
    """After a loss, the chances are those from before the fatal click."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._judge = Task(self, self._show_verdict)
        # A game's end puts the chances away, to show the mines. Undo brings them back.
        self._over = self._had_chances = False

    @property
    def has_helped(self) -> bool:
        return self.advice.analysis is not None or self.advice.hint is not None

    def reset(self) -> None:
        """Puts all help away, so that the next game begins without any."""
        self.shows_chances = self._had_chances = False
        self.follow(None)

    def follow_game(self, game: Game, judged: bool) -> None:
        play, state = game.play, game.play.state
        self._judge.cancel()
        if state.over != self._over:
            self._over = state.over
            shown = self._had_chances and not state.over
            self.shows_chances, self._had_chances = shown, self.shows_chances
            self.follow(None)
        if not state.hit:
            self.follow(None if game.undealt or state.over else state.position, play.board.start)
            return
        self.follow(play.state_after(len(play.moves) - 1).position)
        if judged:
            self._judge.start(partial(judge_move, play, len(play.moves) - 1))

    def _show_verdict(self, judgment: Judgment | None) -> None:
        assert judgment is not None, "a click on a mine is always judged"
        verdict, *proof = judgment.slides
        headline = tr("Lost: {verdict}").format(verdict=verdict.headline.lower())
        self.deck.show((replace(verdict, headline=headline), *proof))
        self.changed.emit()
