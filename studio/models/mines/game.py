"""The game being played on a tab's board: its clock, its aids, and its place in the statistics."""

from functools import partial

from PySide6.QtCore import QElapsedTimer, QTimer, Signal

from studio.common.errors import StudioError
from studio.common.grid import Cell
from studio.common.jobs import Job
from studio.mines.analysis import Judgment
from studio.mines.board import MineBoard, MinePuzzle
from studio.mines.coach import judge_move
from studio.mines.design import deal, deal_no_guess
from studio.mines.levels import Deal, Level
from studio.mines.play import Playthrough
from studio.mines.recording import Event, Input, Recording
from studio.mines.rules import QUESTION, Outcome
from studio.mines.statistics import Aid, Game, Summary
from studio.models.document import Document, Mode, Session
from studio.models.mines.advisor import Advisor
from studio.models.mines.dealer import board_of, clear_table, put_on_table, table_of
from studio.models.mines.settings import DEAL, LEFT_CHORD, QUESTION_MARKS, statistics_of
from studio.workers.worker import Worker

# In a board's progress.
CLEARED = "mines-cleared"
_AIDS_NOTE = "minesweeper-aids"
_SAVE_MS = 1000


class GameSession(Session):
    changed = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.statistics = statistics_of(document.profile)
        self.advisor = Advisor(self)
        self.advisor.changed.connect(self._count_help)
        self._settings = document.profile.settings
        self._settings.changed.connect(self._follow_setting)
        self._watch = QElapsedTimer()
        self._saver = QTimer(self, singleShot=True)
        self._saver.timeout.connect(self._save_unfinished)
        self._dealer, self._coach = Worker(self), Worker(self)
        self._dealer.finished.connect(self._take_board)
        self._dealer.failed.connect(self._refuse)
        self._coach.finished.connect(self._take_judgment)
        document.page_changed.connect(self._count_peek)
        self.game = self._restored() or self._fresh()
        self._begin(self.game)
        self.pause()

    @property
    def play(self) -> Playthrough:
        return self.game.play

    @property
    def under_way(self) -> bool:
        return self.play.started_ms is not None and not self.play.state.over

    @property
    def paused(self) -> bool:
        return self.under_way and not self._watch.isValid()

    @property
    def dealing(self) -> bool:
        return self._dealer.busy

    @property
    def dealing_ms(self) -> int:
        return self._now() - self._first.ms if self.dealing else 0

    @property
    def time_ms(self) -> int:
        return self.play.time_at(self._now())

    @property
    def mines(self) -> int:
        return self.table[0].mines if self.table else self.play.board.total

    def feed(self, kind: Input, cell: Cell | None) -> None:
        """Input is dropped while the board is hidden, or is still being dealt."""
        play = self.play
        if self.paused or self.dealing or play.state.over:
            return
        idle = not (self.under_way or play.mouse.held)
        if (kind is Input.CANCEL and not play.mouse.held) or (
            kind is Input.MOVE and (idle or cell == play.mouse.cell)
        ):
            return
        event = Event(self._now(), kind, cell)
        if self.undealt and play.would_open(event):
            self._deal(event)
        else:
            self._apply(event)

    def flag_around(self, cell: Cell) -> None:
        for other in self.play.state.forced_flags(cell):
            if self.play.state.marks[other] == QUESTION:
                self.feed(Input.FLAG, other)
            self.feed(Input.FLAG, other)

    def pause(self) -> None:
        self._stopped_ms = self._now()
        self._watch.invalidate()
        if self.under_way or self.play.mouse.held:
            # The event also keeps the time since the last click, for the saved game.
            self._apply(Event(self._stopped_ms, Input.CANCEL, None))
        self._save_unfinished()
        self.changed.emit()

    def resume(self) -> None:
        if not self._watch.isValid():
            self._watch.start()
            self.changed.emit()

    def new_game(self, level: Level | None = None) -> None:
        """Deals anew at a table, and starts any other board again."""
        self._give_up()
        if table := table_of(self.document):
            clear_table(self.document, level or table[0])
        self._begin(self._fresh())

    def same_board_again(self) -> None:
        if not self.undealt:
            self._give_up()
            self._begin(self._fresh())

    def go_on(self, play: Playthrough) -> None:
        """Takes over another game of this board."""
        self._give_up()
        self._begin(Game(play, self.game.deal, self.game.aids | Aid.UNDO))

    def canUndo(self) -> bool:
        return bool(self.play.moves) and not (self.undealt or self.paused)

    def canRedo(self) -> bool:
        return False

    def undo(self) -> None:
        """A finished game stays in the statistics as it ended; what follows is another."""
        if self.canUndo():
            game, before = self.game, self.play.before(len(self.play.moves) - 1)
            earlier = Game(before, game.deal, game.aids | Aid.UNDO)
            if not self.play.state.over:
                earlier.id = game.id
                self.statistics.save(earlier, resumable=earlier.play.started_ms is not None)
            self._begin(earlier)

    def redo(self) -> None:
        """Clicking again does it."""

    def close(self) -> None:
        self._settings.changed.disconnect(self._follow_setting)
        self.document.page_changed.disconnect(self._count_peek)
        self.blockSignals(True)
        self.pause()
        self.statistics.in_play.discard(self.game.id)
        super().close()

    def _now(self) -> int:
        return self._stopped_ms + (self._watch.elapsed() if self._watch.isValid() else 0)

    def _restored(self) -> Game | None:
        puzzle, table = self.document.puzzle, table_of(self.document)
        assert isinstance(puzzle, MinePuzzle)
        game = self.statistics.resume(puzzle.board)
        if game is not None and table is None:
            # Away from its table the board could be studied without this session knowing.
            game.aids |= Aid.SEEN
        if game is None and table is not None and puzzle.recording is not None:
            aids = Aid(self.document.notes.get(_AIDS_NOTE) or 0)
            return Game(Playthrough(puzzle.board, puzzle.recording), table[1], aids)
        return game

    def _fresh(self) -> Game:
        board, table = board_of(self.document), table_of(self.document)
        seen = board.start is not None if table else self.statistics.seen(board)
        rules = Recording((), self._settings.get(QUESTION_MARKS), self._settings.get(LEFT_CHORD))
        return Game(Playthrough(board, rules), table and table[1], Aid.SEEN if seen else Aid.NONE)

    def _begin(self, game: Game) -> None:
        self.statistics.in_play.discard(self.game.id)
        self.statistics.in_play.add(game.id)
        self.game, self.table = game, table_of(self.document)
        self.undealt = self.table is not None and game.play.board.start is None
        # Why no board could be dealt, and what kind of click lost the game.
        self.problem = ""
        self.loss: Judgment | None = None
        self.new_record = False
        self.summary = self.statistics.summary(*self.table) if self.table else Summary()
        self._stopped_ms = game.play.events[-1].ms if game.play.events else 0
        self._watch.start()
        self._dealer.cancel()
        self._coach.cancel()
        self._follow_mouse_settings()
        self._follow_board()

    def _deal(self, first: Event) -> None:
        assert self.table is not None
        (rows, cols, mines), kind = self.table
        self._first, self.problem = first, ""
        if kind is Deal.NO_GUESS:
            self._dealer.start(lambda job: deal_no_guess((rows, cols), mines, first.cell, job=job))
            self.changed.emit()
            return
        try:
            board = deal((rows, cols), mines, first.cell, opening=kind is Deal.OPENING)
        except StudioError as error:
            self._refuse(str(error))
        else:
            self._take_board(board)

    def _take_board(self, board: MineBoard) -> None:
        table = table_of(self.document)
        if table is None:
            # The empty table has been saved or put in a pack, and is the user's own board now.
            self.new_game()
            return
        put_on_table(self.document, board, *table)
        self.game.play, self.undealt = Playthrough(board, self.play.recording), False
        if self.statistics.seen(board) or self.document.mode is not Mode.PLAY:
            self.game.aids |= Aid.SEEN
        self._apply(self._first._replace(ms=self._now()))
        self._follow_mouse_settings()

    def _refuse(self, message: str) -> None:
        self.problem = message
        self._apply(Event(self._now(), Input.CANCEL, None))

    def _apply(self, event: Event) -> None:
        if self.play.feed(event) is None:
            self.changed.emit()
            return
        if self.play.state.over:
            self._finish()
        self._follow_board()

    def _follow_board(self) -> None:
        state = self.play.state
        self.advisor.follow(
            None if self.undealt or state.over else state.position, state.board.start
        )
        self._save_soon()
        if state.outcome is Outcome.LOST:
            self._coach.start(partial(_judge_loss, self.play))
        self.changed.emit()

    def _finish(self) -> None:
        game, play, document = self.game, self.play, self.document
        won, time_ms = play.state.outcome is Outcome.WON, play.score().time_ms
        best = self.statistics.summary(*self.table).best_ms if self.table else None
        self.statistics.save(game)
        if self.table is not None:
            self.summary = self.statistics.summary(*self.table)
            self.new_record = won and not game.aids and (best is None or time_ms < best)
        if table := table_of(document):
            document.notes[_AIDS_NOTE] = int(game.aids)
            put_on_table(document, play.board, *table, play.recording)
        elif won:
            document.profile.progress.put(play.board, CLEARED, True)
            document.refresh(document.row)

    def _give_up(self) -> None:
        if self.under_way:
            self.play.feed(Event(self._now(), Input.CANCEL, None))
            self.statistics.save(self.game)

    def _save_soon(self) -> None:
        if self.under_way and not self._saver.isActive():
            # A long game takes longer to save, and so is saved less often.
            self._saver.start(max(_SAVE_MS, len(self.play.events)))

    def _save_unfinished(self) -> None:
        self._saver.stop()
        if self.under_way:
            self.statistics.save(self.game, resumable=True)

    def _take_judgment(self, judgment: Judgment) -> None:
        self.loss = judgment
        self.changed.emit()

    def _count_help(self) -> None:
        advice = self.advisor.advice
        if advice.analysis is not None or advice.hint is not None:
            self.game.aids |= Aid.HELP
            self._save_soon()
        self.changed.emit()

    def _count_peek(self) -> None:
        """Design shows the mines, and Replay shows the board while the clock stands still."""
        if self.under_way and self.document.mode is not Mode.PLAY:
            self.game.aids |= Aid.SEEN
            self._save_unfinished()

    def _follow_setting(self, setting: object) -> None:
        if setting is DEAL and self.undealt and table_of(self.document):
            self.new_game()
        self._follow_mouse_settings()

    def _follow_mouse_settings(self) -> None:
        """A change is an event of the game, so that its replay follows the same rules."""
        mouse = self.play.mouse
        for setting, in_force, toggle in (
            (QUESTION_MARKS, mouse.question_marks, Input.TOGGLE_QUESTION_MARKS),
            (LEFT_CHORD, mouse.left_chord, Input.TOGGLE_LEFT_CHORD),
        ):
            if self._settings.get(setting) != in_force:
                self.play.feed(Event(self._now(), toggle, None))


def _judge_loss(finished: Playthrough, job: Job) -> Judgment | None:
    return judge_move(finished, len(finished.moves) - 1, job)
