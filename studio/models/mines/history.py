"""The ways back in Play: to an earlier click, or to a running game that was left for another."""

from __future__ import annotations

from collections import deque
from typing import TYPE_CHECKING, NamedTuple

from studio.mines.game_log import Aid, Game
from studio.mines.mouse import WHOLE_INPUTS
from studio.mines.playthrough import Move
from studio.mines.presets import Category
from studio.mines.recording import Recording
from studio.models.mines.series import MineSeries

if TYPE_CHECKING:
    from studio.models.mines.game import GameSession

_MOST_KEPT = 10
# A quick hand makes a few clicks before it notices that the game is another.
_UNNOTICED_MOVES = 3


class _LeftGame(NamedTuple):
    game: Game
    category: Category | None
    for_par: bool
    # Its moves, if they were still being loaded.
    unloaded: Recording | None


class GameHistory:
    """A left game is in the log as given up, but as if paused unless its board shows meanwhile."""

    def __init__(self, session: GameSession) -> None:
        self._session, self._keeper, self._log = session, session.keeper, session.statistics
        self.undone: list[Move] = []
        self._left: deque[_LeftGame] = deque(maxlen=_MOST_KEPT)
        # Whether the game before this one was left running.
        self._interrupted = False

    @property
    def can_go_back(self) -> bool:
        """Only a series can take another board."""
        if not self._left:
            return False
        same_board = self._left[-1].game.play.board is self._session.play.board
        return same_board or MineSeries.of(self._session.document) is not None

    @property
    def undo_goes_back(self) -> bool:
        session = self._session
        begun = session.loading or (session.play.moves and not session.game.undealt)
        return self._interrupted and not begun and self.can_go_back

    @property
    def just_left(self) -> bool:
        few = len(self._session.play.moves) <= _UNNOTICED_MOVES
        return self._interrupted and few and self.can_go_back

    def leave(self) -> bool:
        """Gives the game up. Returns whether it was running, and so is kept to go back to."""
        session, keeper = self._session, self._keeper
        running = session.play.under_way or session.loading
        keeper.give_up()
        if running:
            self._log.unlisted.add(session.game.id)
            unloaded = session.saved if session.loading else None
            self._left.append(_LeftGame(session.game, keeper.category, keeper.for_par, unloaded))
        self._interrupted = running or (self._interrupted and not session.play.state.over)
        session.advisor.reset()
        return running

    def go_back(self) -> None:
        """Returns to the game that was left last, paused, so that one more Ctrl+Z does nothing."""
        if not self.can_go_back:
            return
        session, left = self._session, self._left.pop()
        if left.game.id not in self._log.unlisted:
            # The statistics have told its 3BV, and can replay it.
            left.game.aids |= Aid.SEEN
        self._log.take_up(left.game)
        if self.leave():
            self._left.rotate()
        if (series := MineSeries.of(session.document)) and left.category:
            series.put_back(left.category, left.game.play.board)
        self._keeper.for_par, self._interrupted = left.for_par, False
        session.begin(left.game, left.unloaded)
        session.pause()
        session.loaded.emit()

    def expose_board(self) -> None:
        """Notes that the board on show has been seen, in the games that were left on it."""
        for left in self._left:
            if left.game.play.board is self._session.play.board:
                left.game.aids |= Aid.SEEN

    def canUndo(self) -> bool:
        session = self._session
        has_move = bool(session.play.moves) and not (session.game.undealt or session.paused)
        return has_move or self.undo_goes_back

    def canRedo(self) -> bool:
        return bool(self.undone) and not self._session.paused

    def undo(self) -> None:
        session, play = self._session, self._session.play
        if self.undo_goes_back:
            self.go_back()
        elif self.canUndo():
            undone = [*self.undone, play.moves[-1]]
            session.begin(self._keeper.take_back(play.before(len(play.moves) - 1)))
            self.undone, session.played = undone, True
            session.changed.emit()

    def redo(self) -> None:
        if self.canRedo():
            *rest, move = self.undone
            self._session.feed(WHOLE_INPUTS[move.action], move.cell)
            self.undone = rest
            self._session.changed.emit()
