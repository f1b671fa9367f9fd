"""The game on a tab's board: its input, the next game after it, and the ways back."""

from collections import deque
from functools import partial

from PySide6.QtCore import Signal

from studio.board.grid import Cell
from studio.mines.board import MineBoard, MinePuzzle
from studio.mines.design import Span
from studio.mines.game_log import Aid, Game
from studio.mines.logic.luck import no_luck
from studio.mines.playthrough import Move, Playthrough
from studio.mines.presets import Category, Deal, Preset
from studio.mines.recording import WHOLE_INPUTS, Event, Input
from studio.mines.rules import QUESTION
from studio.mines.ui.models.advisor import GameAdvisor
from studio.mines.ui.models.keeper import GameKeeper
from studio.mines.ui.models.series import Dealer, MineSeries
from studio.mines.ui.models.settings import DEAL, stored_span
from studio.ui.models.document import Document, Mode
from studio.ui.models.session import Session
from studio.ui.task import Task

_MOST_KEPT = 10
# A quick hand makes a few clicks before it notices that the game is another.
_UNNOTICED_MOVES = 3
# A saved game of more events is played again in the background.
_QUICK_EVENTS = 2000


class GameHistory:
    """Undoes moves, and brings back games that were left, which the log has as given up."""

    def __init__(self, session: "GameSession") -> None:
        self._session, self._keeper, self._log = session, session.keeper, session.statistics
        self.undone: list[Move] = []
        self._left: deque[Game] = deque(maxlen=_MOST_KEPT)
        # Whether the game before this one was left running.
        self._interrupted = False

    @property
    def can_go_back(self) -> bool:
        """Whether a game was left that this tab can show. Only a series takes another board."""
        if not self._left:
            return False
        same_board = self._left[-1].play.board is self._session.play.board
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
        session = self._session
        running = session.play.under_way or session.loading
        self._keeper.give_up()
        if running:
            self._log.unlisted.add(session.game.id)
            self._left.append(session.game)
        self._interrupted = running or (self._interrupted and not session.play.state.over)
        session.advisor.reset()
        return running

    def go_back(self) -> None:
        """Returns to the game that was left last, paused, so that one more Ctrl+Z does nothing."""
        if not self.can_go_back:
            return
        session, left = self._session, self._left.pop()
        if left.id not in self._log.unlisted:
            # The statistics have told its 3BV, and can replay it.
            left.aids |= Aid.SEEN
        self._log.note(left, resumable=True)
        if self.leave():
            self._left.rotate()
        if (series := MineSeries.of(session.document)) and left.deal:
            series.put_back(Category(left.preset, left.deal), left.play.board)
        self._interrupted = False
        session.begin(left)
        session.pause()
        session.loaded.emit()

    def expose_board(self) -> None:
        """Notes that the board on show has been seen, in the games that were left on it."""
        for left in self._left:
            if left.play.board is self._session.play.board:
                left.aids |= Aid.SEEN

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


class GameSession(Session):
    """Passes input to the game. Its parts keep time, deal, log, advise and undo."""

    # Another game has come, and the board should show where it stands.
    loaded = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._settings = document.profile.settings
        self.keeper = GameKeeper(self, document)
        self.statistics = self.keeper.log
        self.advisor, self.dealer = GameAdvisor(self), Dealer(self, self._take_board)
        self.history = GameHistory(self)
        self._loader = Task(self, self._take_play)
        self._loader.ended.connect(self.loaded)
        self._settings.changed.connect(self._follow_setting)
        self.advisor.changed.connect(self._follow_advice)
        document.page_changed.connect(self._check_mode)
        document.shared.connect(self._follow_sharing)
        # Whether the game has gone on since the board was shown, rather than just come back.
        self.played = False
        self.begin(self.keeper.saved_game() or self.game)
        self.keeper.clock.run(False)
        self._check_mode()

    @property
    def game(self) -> Game:
        return self.keeper.game

    @property
    def play(self) -> Playthrough:
        return self.game.play

    @property
    def paused(self) -> bool:
        return self.play.under_way and not self.keeper.running

    @property
    def loading(self) -> bool:
        """Whether a long saved game is being played again. Until then `play` has no moves."""
        return self._loader.busy

    @property
    def deals_slowly(self) -> bool:
        return self.dealer.is_slow(self.keeper.clock.ms)

    @property
    def at_stake(self) -> bool:
        """Whether a look at the mines would now cost the player a win."""
        game, waiting = self.game, self.loading or self.dealer.busy
        return game.ranked and not self.play.state.over and (waiting or not game.undealt)

    @property
    def preset(self) -> Preset:
        """The board's size and mines, even before they are placed."""
        return self.keeper.category.preset if self.keeper.category else self.game.preset

    @property
    def chosen_span(self) -> Span | None:
        """The range of 3BV that this game is held to, or will be."""
        held = Aid.CHOSEN in self.game.aids or (self.game.undealt and not self.game.marks_start)
        return stored_span(self._settings, self.preset) if held else None

    def feed(self, kind: Input, cell: Cell | None) -> None:
        """Takes the player's input, unless the board is hidden."""
        if not (self.paused or self.loading):
            self._take(self.keeper.stamp(kind, cell))

    def deal_for_solver(self) -> None:
        """Makes the first click in the middle, unless a deal was already tried."""
        if self.game.undealt and not (self.dealer.busy or self.problem):
            board, self.game.play = self.play.board, self.keeper.fresh_game().play
            self.game.aids |= Aid.SOLVER
            self.feed(Input.OPEN, (board.rows // 2, board.cols // 2))

    def flag_around(self, cell: Cell) -> None:
        for other in self.play.state.forced_flags(cell):
            if self.play.state.marks[other] == QUESTION:
                self.feed(Input.FLAG, other)
            self.feed(Input.FLAG, other)

    def pause(self) -> None:
        if self.keeper.clock.running:
            self.keeper.clock.run(False)
            # The event also keeps the time since the last click, for the saved game.
            let_go = self.keeper.stamp(Input.CANCEL)
            (self._apply if self.play.under_way else self._take)(let_go)
        self.keeper.save_unfinished()
        self.changed.emit()

    def resume(self) -> None:
        if not (self.keeper.clock.running or self.loading):
            self.keeper.clock.run(True)
            self.keeper.save_soon()
            self.changed.emit()

    def new_game(self, level: Preset | Category | None = None) -> None:
        """Deals anew in a series, and starts any other board again."""
        self.history.leave()
        if series := MineSeries.of(self.document):
            series.clear(level)
        self.begin(self.keeper.fresh_game())

    def same_board_again(self, for_par: bool = False) -> None:
        if not self.game.undealt:
            self.history.leave()
            game = self.keeper.fresh_game()
            if for_par:
                game.for_par, game.aids = True, game.aids | Aid.SEEN | Aid.HELP
                self.history.expose_board()
            self.begin(game)

    def go_on(self, play: Playthrough) -> None:
        """Takes over another game of this board."""
        self.history.leave()
        self.begin(Game(play, self.game.deal, self.game.aids | Aid.UNDO, for_par=self.game.for_par))
        self.played = True

    def begin(self, game: Game) -> None:
        """Shows this game, after playing its saved moves again."""
        self.keeper.keep(game)
        # Why no board could be dealt.
        self.problem = ""
        self.advisor.tell()
        self.history.undone, saved = [], game.saved
        self.keeper.clock.run(True)
        self.dealer.cancel()
        self._loader.cancel()
        if saved is not None and len(saved.events) > _QUICK_EVENTS:
            self._loader.start(partial(Playthrough, game.play.board, saved))
        else:
            self._take_play(game.play if saved is None else Playthrough(game.play.board, saved))
        if (series := MineSeries.of(self.document)) and game.undealt and game.marks_start:
            self.dealer.start(series, self.keeper.stamp(Input.CANCEL))
            self.changed.emit()

    def retranslate(self) -> None:
        self.problem = ""
        self.advisor.follow(None)
        self._follow_board()

    def close(self) -> None:
        self._settings.disconnect(self)
        self.blockSignals(True)
        self.pause()
        self.statistics.in_play.discard(self.game.id)
        super().close()

    def _take_play(self, play: Playthrough) -> None:
        self.keeper.go_on_from(play)
        self._follow_board()

    def _take(self, event: Event) -> None:
        if self.dealer.busy:
            self.dealer.keep(event)
        elif self.game.undealt and self.play.would_open(event):
            self.problem, series = "", MineSeries.of(self.document)
            if series is None or self.game.marks_start:
                self.new_game()
                return
            if span := self.chosen_span:
                self.game.aids |= Aid.CHOSEN
            self.dealer.start(series, event, span)
            self.changed.emit()
        elif self.keeper.is_worth_keeping(event):
            self._apply(event)

    def _take_board(self, board: MineBoard | str, waiting: list[Event]) -> None:
        if isinstance(board, str):
            self.problem = board
            self.game.aids &= ~(Aid.SOLVER | Aid.CHOSEN)
            self._apply(self.keeper.stamp(Input.CANCEL))
            return
        series = MineSeries.of(self.document)
        if series is None:
            # The empty board has been saved or put in a pack, and is the user's own now.
            self.new_game()
            return
        series.put(MinePuzzle(board))
        self.game.play = Playthrough(board, self.play.recording)
        if self.statistics.seen(board):
            self.keeper.add_aid(Aid.SEEN)
        self._check_mode()
        # The wait is not the player's time.
        self.keeper.clock.set(waiting[-1].ms)
        for event in waiting:
            self._take(event)
        self.keeper.follow_settings()
        if self.paused:
            self.keeper.save_unfinished()
        if self.document.mode is Mode.DESIGN:
            self.document.puzzle_changed.emit()
        self._follow_board()
        if self.game.marks_start:
            self.loaded.emit()

    def _apply(self, event: Event) -> None:
        if self.game.deal is Deal.NO_LUCK and not self.game.for_par:
            self._move_mines(self.play.would_open(event))
        if self.play.feed(event) is None:
            self.changed.emit()
            return
        self.history.undone, self.played = [], True
        self.advisor.follow_mark(self.play.moves[-1].cell)
        self.history.expose_board()
        if self.play.state.over:
            self.keeper.finish()
        self._follow_board()

    def _move_mines(self, cells: list[Cell]) -> None:
        series, play = MineSeries.of(self.document), self.play
        if not (series and cells and play.under_way):
            return
        if (board := no_luck(play.state, cells)) != play.board:
            play.move_mines(board)
            series.put(MinePuzzle(board))
            # The tab finds its game again by the layout.
            self.keeper.save_unfinished()

    def _follow_board(self) -> None:
        self.advisor.follow_game(self.game)
        self.keeper.save_soon()
        self.changed.emit()

    def _follow_advice(self) -> None:
        if self.advisor.has_helped:
            self._take_aid(Aid.HELP)
        self.changed.emit()

    def _follow_sharing(self) -> None:
        self._take_aid(Aid.SEEN)
        self.changed.emit()

    def _check_mode(self) -> None:
        """Marks the game as seen outside Play, where its board shows and its clock stands still."""
        if self.document.mode is not Mode.PLAY:
            self._take_aid(Aid.SEEN)

    def _take_aid(self, aid: Aid) -> None:
        self.keeper.add_aid(aid)
        self.history.expose_board()

    def _follow_setting(self, setting: object) -> None:
        waiting = self.game.undealt or (self.game.deal is Deal.EVIL and not self.play.moves)
        if setting is DEAL and waiting and MineSeries.of(self.document):
            self.new_game()
        self.keeper.follow_settings()
