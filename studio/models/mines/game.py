"""The game being played on a tab's board: its moves, and the next game after it."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Signal

from studio.common.grid import Cell
from studio.common.jobs import Job
from studio.common.text import tr
from studio.mines.analysis import Judgment
from studio.mines.board import MineBoard, MinePuzzle
from studio.mines.coach import judge_move
from studio.mines.game_log import Aid, Game
from studio.mines.mouse import WHOLE_INPUTS
from studio.mines.playthrough import Move, Playthrough
from studio.mines.presets import Preset
from studio.mines.recording import Event, Input, Recording
from studio.mines.rules import QUESTION, Outcome
from studio.models.document import Document, Mode, Session
from studio.models.mines.advisor import Advisor
from studio.models.mines.aids import AidWatcher
from studio.models.mines.dealer import Dealer
from studio.models.mines.keeper import GameKeeper
from studio.models.mines.left_games import LeftGame, LeftGames
from studio.models.mines.recorder import Recorder, mouse_rules
from studio.models.mines.series import MineSeries, board_of
from studio.models.mines.settings import DEAL, statistics_of, stored_span
from studio.workers.worker import Worker

# A saved game of more events is played again in the background.
_QUICK_EVENTS = 2000
_UNNOTICED_MOVES = 3


class GameSession(Session):
    loaded = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.statistics = statistics_of(document.profile)
        self._settings = document.profile.settings
        self._settings.changed.connect(self._follow_setting)
        self.recorder = Recorder(self._settings, self._fresh())
        self.keeper = GameKeeper(self, document, self.recorder)
        self.advisor, self.dealer = Advisor(self), Dealer(self)
        self._aids = AidWatcher(self, document, self.advisor)
        self._loader, self._coach = Worker(self), Worker(self)
        self._left = LeftGames(self.statistics)
        self._aids.noticed.connect(self._take_aid)
        self.advisor.changed.connect(self.changed)
        document.shared.connect(self.changed)
        self.dealer.dealt.connect(self._take_board)
        self.dealer.refused.connect(self._refuse)
        self._loader.finished.connect(self._take_play)
        self._loader.finished.connect(self.loaded)
        self._coach.finished.connect(self._take_judgment)
        # Whether the game has gone on since the board was shown, rather than just come back.
        self.played = False
        # Whether the game before this one was left running.
        self._interrupted = False
        self._undone: list[Move] = []
        self._begin(*self.keeper.saved_game() or (self.game, None))
        self.recorder.clock.stop()
        self._aids.check_mode()

    @property
    def game(self) -> Game:
        return self.recorder.game

    @property
    def play(self) -> Playthrough:
        return self.game.play

    @property
    def paused(self) -> bool:
        return self.play.under_way and not self.recorder.running

    @property
    def loading(self) -> bool:
        """Until a long saved game is back, `play` is a stand-in with no moves."""
        return self._loader.busy

    @property
    def dealing_slowly(self) -> bool:
        return self.dealer.is_slow(self.recorder.clock.ms)

    @property
    def mines(self) -> int:
        category = self.keeper.category
        return category.preset.mines if category else self.play.board.total

    @property
    def can_go_back(self) -> bool:
        """Only a series can take another board."""
        left = self._left.last
        same_board = left is not None and left.game.play.board is self.play.board
        return same_board or bool(left and MineSeries.of(self.document))

    @property
    def undo_goes_back(self) -> bool:
        begun = self.loading or (self.play.moves and not self.game.undealt)
        return self._interrupted and not begun and self.can_go_back

    @property
    def just_left(self) -> bool:
        """A quick hand makes a few clicks before it notices that the game is another."""
        return self._interrupted and len(self.play.moves) <= _UNNOTICED_MOVES and self.can_go_back

    def feed(self, kind: Input, cell: Cell | None) -> None:
        """Input is dropped while the board is hidden."""
        if not (self.paused or self.loading):
            self._take(self.recorder.stamp(kind, cell))

    def deal_for_solver(self) -> None:
        """Makes the first click in the middle, unless a deal was already tried."""
        if self.game.undealt and not (self.dealer.busy or self.problem):
            board, self.game.play = self.play.board, self._fresh().play
            self.game.aids |= Aid.SOLVER
            self.feed(Input.OPEN, (board.rows // 2, board.cols // 2))

    def flag_around(self, cell: Cell) -> None:
        for other in self.play.state.forced_flags(cell):
            if self.play.state.marks[other] == QUESTION:
                self.feed(Input.FLAG, other)
            self.feed(Input.FLAG, other)

    def pause(self) -> None:
        if self.recorder.clock.running:
            self.recorder.clock.stop()
            # The event also keeps the time since the last click, for the saved game.
            let_go = self.recorder.stamp(Input.CANCEL)
            (self._apply if self.play.under_way else self._take)(let_go)
        self.keeper.save_unfinished()
        self.changed.emit()

    def resume(self) -> None:
        if not (self.recorder.clock.running or self.loading):
            self.recorder.clock.start()
            self.keeper.save_soon()
            self.changed.emit()

    def new_game(self, preset: Preset | None = None) -> None:
        """Deals anew in a series, and starts any other board again."""
        self._leave()
        if series := MineSeries.of(self.document):
            series.clear(preset or series.category.preset)
        self.keeper.for_par = False
        self._begin(self._fresh())

    def same_board_again(self, for_par: bool = False) -> None:
        if not self.game.undealt:
            self._leave()
            self.keeper.for_par, game = for_par, self._fresh()
            if for_par:
                game.aids |= Aid.SEEN | Aid.HELP
                self._left.expose(game.play.board)
            self._begin(game)

    def go_on(self, play: Playthrough) -> None:
        """Takes over another game of this board."""
        self._leave()
        self._begin(Game(play, self.game.deal, self.game.aids | Aid.UNDO))
        self.played = True

    def go_back(self) -> None:
        """To the game that was left last. It is paused, so one more Ctrl+Z takes no click back."""
        if not self.can_go_back:
            return
        left = self._left.take()
        if self._leave():
            self._left.put_last_behind()
        if (series := MineSeries.of(self.document)) and left.category:
            series.put_back(left.category, left.game.play.board)
        self.keeper.for_par, self._interrupted = left.for_par, False
        self.advisor.shows_chances = False
        self._begin(left.game, left.saved)
        self.pause()
        self.loaded.emit()

    def canUndo(self) -> bool:
        has_move = bool(self.play.moves) and not (self.game.undealt or self.paused)
        return has_move or self.undo_goes_back

    def canRedo(self) -> bool:
        return bool(self._undone) and not self.paused

    def undo(self) -> None:
        if self.undo_goes_back:
            self.go_back()
        elif self.canUndo():
            undone = [*self._undone, self.play.moves[-1]]
            self._begin(self.keeper.take_back(self.play.before(len(self.play.moves) - 1)))
            self._undone, self.played = undone, True
            self.changed.emit()

    def redo(self) -> None:
        if self.canRedo():
            *rest, move = self._undone
            self.feed(WHOLE_INPUTS[move.action], move.cell)
            self._undone = rest
            self.changed.emit()

    def retranslate(self) -> None:
        self.problem = ""
        self.advisor.follow(None)
        self._follow_board()

    def close(self) -> None:
        self._settings.changed.disconnect(self._follow_setting)
        self._aids.blockSignals(True)
        self.blockSignals(True)
        self.pause()
        self.keeper.release()
        super().close()

    def _leave(self) -> bool:
        """Gives the game up. Returns whether it was running, and so is kept to go back to."""
        keeper, running = self.keeper, self.play.under_way or self.loading
        keeper.give_up()
        if running:
            saved = self._saved if self.loading else None
            self._left.add(LeftGame(self.game, keeper.category, keeper.for_par, saved))
        self._interrupted = running or (self._interrupted and not self.play.state.over)
        return running

    def _take_aid(self, aid: Aid) -> None:
        self.keeper.add_aid(aid)
        self._left.expose(self.play.board)

    def _fresh(self) -> Game:
        board, series = board_of(self.document), MineSeries.of(self.document)
        seen = board.start is not None if series else self.statistics.seen(board)
        play = Playthrough(board, mouse_rules(self._settings))
        return Game(play, series.category.deal if series else None, Aid.SEEN if seen else Aid.NONE)

    def _begin(self, game: Game, saved: Recording | None = None) -> None:
        self.keeper.keep(game)
        # Why no board could be dealt.
        self.problem = ""
        self.advisor.deck.show()
        self._undone, self._saved = [], saved
        self.recorder.clock.start()
        for worker in self.dealer, self._loader, self._coach:
            worker.cancel()
        if saved is not None and len(saved.events) > _QUICK_EVENTS:
            self._loader.start(partial(Playthrough, game.play.board, saved))
        else:
            self._take_play(game.play if saved is None else Playthrough(game.play.board, saved))

    def _take_play(self, play: Playthrough) -> None:
        self.recorder.go_on_from(play)
        self._follow_board()

    def _take(self, event: Event) -> None:
        category = self.keeper.category
        if self.dealer.busy:
            self.dealer.keep(event)
        elif category and self.game.undealt and self.play.would_open(event):
            self.problem = ""
            self.dealer.start(*category, stored_span(self._settings, category.preset), event)
            self.changed.emit()
        elif self.recorder.is_worth_keeping(event):
            self._apply(event)

    def _take_board(self, board: MineBoard, waiting: list[Event]) -> None:
        series = MineSeries.of(self.document)
        if series is None:
            # The empty board has been saved or put in a pack, and is the user's own now.
            self.new_game()
            return
        series.put(MinePuzzle(board))
        self.game.play = Playthrough(board, self.play.recording)
        if self.statistics.seen(board):
            self.keeper.add_aid(Aid.SEEN)
        if self.dealer.span:
            self.keeper.add_aid(Aid.CHOSEN)
        self._aids.check_mode()
        # The wait is not the player's time.
        self.recorder.clock.set(waiting[-1].ms)
        for event in waiting:
            self._take(event)
        self.recorder.follow_settings()
        if self.paused:
            self.keeper.save_unfinished()
        if self.document.mode is Mode.DESIGN:
            self.document.puzzle_changed.emit()

    def _refuse(self, message: str) -> None:
        self.problem = message
        self._apply(self.recorder.stamp(Input.CANCEL))

    def _apply(self, event: Event) -> None:
        if self.play.feed(event) is None:
            self.changed.emit()
            return
        self._undone, self.played = [], True
        self.advisor.follow_mark(self.play.moves[-1].cell)
        self._left.expose(self.play.board)
        if self.play.state.over:
            self.keeper.finish()
        self._follow_board()

    def _follow_board(self) -> None:
        state = self.play.state
        position = None if self.game.undealt or state.over else state.position
        self.advisor.follow(position, state.board.start)
        self.keeper.save_soon()
        if state.outcome is Outcome.LOST and not self.keeper.for_par:
            self._coach.start(partial(_judge_loss, self.play))
        self.changed.emit()

    def _take_judgment(self, judgment: Judgment) -> None:
        verdict, *proof = judgment.slides
        headline = tr("Lost: {verdict}").format(verdict=verdict.headline.lower())
        self.advisor.deck.show((replace(verdict, headline=headline), *proof))
        self.changed.emit()

    def _follow_setting(self, setting: object) -> None:
        if setting is DEAL and self.game.undealt and MineSeries.of(self.document):
            self.new_game()
        self.recorder.follow_settings()


def _judge_loss(finished: Playthrough, job: Job) -> Judgment | None:
    return judge_move(finished, len(finished.moves) - 1, job)
