"""Holds the game on show, stamps its input with the time, and keeps it in the log."""

from PySide6.QtCore import QElapsedTimer, QObject, QTimer

from studio.board.grid import Cell
from studio.mines.board import MinePuzzle
from studio.mines.game_log import Aid, Game, Summary
from studio.mines.playthrough import Playthrough
from studio.mines.presets import Category
from studio.mines.recording import Event, Input, Recording
from studio.mines.rules import Outcome
from studio.mines.ui.models.series import MineSeries, board_of
from studio.mines.ui.models.settings import LEFT_CHORD, QUESTION_MARKS, statistics_of
from studio.ui.models.document import Document

# In a board's progress.
CLEARED = "mines-cleared"
_SAVE_MS = 1000


class Stopwatch:
    def __init__(self) -> None:
        self._timer, self._before_ms, self.running = QElapsedTimer(), 0, False

    @property
    def ms(self) -> int:
        return self._before_ms + (self._timer.elapsed() if self.running else 0)

    def run(self, running: bool) -> None:
        self._before_ms, self.running = self.ms, running
        self._timer.start()

    def set(self, ms: int) -> None:
        self._before_ms = ms
        self._timer.start()


class GameKeeper(QObject):
    def __init__(self, parent: QObject, document: Document) -> None:
        super().__init__(parent)
        self._document, self._settings = document, document.profile.settings
        self.log, self.clock = statistics_of(document.profile), Stopwatch()
        self.game = self.fresh_game()
        # What the game was dealt as, and the player's records there.
        self.category: Category | None = None
        self.summary, self.new_record = Summary(), False
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._save_running)

    @property
    def running(self) -> bool:
        return self.game.play.under_way and self.clock.running

    @property
    def _unfinished(self) -> bool:
        """Whether the log should have the game as one under way."""
        return self.game.play.under_way and not self.game.for_par

    @property
    def time_ms(self) -> int:
        return self.game.play.time_at(self.clock.ms)

    def stamp(self, kind: Input, cell: Cell | None = None) -> Event:
        return Event(self.clock.ms, kind, cell)

    def add(self, kind: Input, cell: Cell | None = None) -> None:
        """Records an event that cannot change the board."""
        self.game.play.feed(self.stamp(kind, cell))

    def is_worth_keeping(self, event: Event) -> bool:
        play, mouse = self.game.play, self.game.play.mouse
        if play.state.over:
            return False
        if event.input is Input.MOVE:
            return event.cell != mouse.cell and (play.under_way or mouse.held)
        return event.input is not Input.CANCEL or mouse.held

    def go_on_from(self, play: Playthrough) -> None:
        self.game.play, self.game.saved = play, None
        self.clock.set(play.events[-1].ms if play.events else 0)
        if play.mouse.held:
            # The game was saved in the middle of a click.
            self.add(Input.CANCEL)
        self.follow_settings()

    def follow_settings(self) -> None:
        """Records a change of the mouse rules as an event, so that a replay follows it."""
        mouse = self.game.play.mouse
        if mouse.question_marks != self._settings.get(QUESTION_MARKS):
            self.add(Input.TOGGLE_QUESTION_MARKS)
        if mouse.left_chord != self._settings.get(LEFT_CHORD):
            self.add(Input.TOGGLE_LEFT_CHORD)

    def fresh_game(self) -> Game:
        board, series = board_of(self._document), MineSeries.of(self._document)
        # A board that its first click dealt has been played, whatever the log knows of it.
        clicked = series and (board.start is None or not series.category.deal.marks_start)
        seen = board.start is not None if clicked else self.log.seen(board)
        rules = Recording((), self._settings.get(QUESTION_MARKS), self._settings.get(LEFT_CHORD))
        deal = series.category.deal if series else None
        return Game(Playthrough(board, rules), deal, Aid.SEEN if seen else Aid.NONE)

    def saved_game(self) -> Game | None:
        """The board's unfinished game, or a series' last finished one, with its moves to be fed."""
        puzzle, series = self._document.puzzle_as(MinePuzzle), MineSeries.of(self._document)
        # Another tab may hold a copy of the board, but the game belongs to its series.
        saved = self.log.resume(puzzle.board, in_play_too=series is not None)
        if saved is not None and series is None:
            # Away from its series the board could be studied unnoticed.
            saved.aids |= Aid.SEEN
            self.log.note(saved)
        if saved is None and series is not None and puzzle.recording is not None:
            return Game.resumed(puzzle.board, series.category.deal, series.aids, puzzle.recording)
        return saved

    def keep(self, game: Game) -> None:
        """Makes this the game on show."""
        self.log.in_play.discard(self.game.id)
        self.log.in_play.add(game.id)
        self.game, series = game, MineSeries.of(self._document)
        self.category = series.category if series else None
        self.summary, self.new_record = self._read_summary(), False

    def add_aid(self, aid: Aid) -> None:
        game = self.game
        if not (game.undealt or game.play.state.over or aid in game.aids):
            game.aids |= aid
            self.log.note(game)
            if game.marks_start and game.play.started_ms is None:
                # Or a restart would offer the same board as one that nobody has seen.
                self.log.save(game)

    def take_back(self, before: Playthrough) -> Game:
        """Makes the game after an undo. A finished game stays in the log, so this is another."""
        game, aids = self.game, self.game.aids | Aid.UNDO
        earlier = Game(before, game.deal, aids, date=game.date, for_par=game.for_par)
        if self._unfinished:
            earlier.id = self.game.id
            self.log.note(earlier)
            if before.started_ms is None:
                self.log.save(earlier)
        return earlier

    def finish(self) -> None:
        if self.game.for_par:
            return
        game, play, document = self.game, self.game.play, self._document
        won = play.state.outcome is Outcome.WON
        best = self._read_summary().best_ms
        ranked = game.ranked and self.category is not None
        self.new_record = won and ranked and (best is None or play.score().time_ms < best)
        self.log.save(game)
        self.summary = self._read_summary()
        if series := MineSeries.of(document):
            series.put_finished(game)
        elif won:
            document.profile.progress.put(play.board, CLEARED, True)
            document.refresh()

    def give_up(self) -> None:
        if self._unfinished:
            self.add(Input.CANCEL)
            self.log.save(self.game)
        else:
            # It may be a saved game that is still being loaded.
            self.log.note(self.game, resumable=False)

    def save_soon(self) -> None:
        if self.running and not self._timer.isActive():
            # A long game takes longer to save, and so is saved less often.
            self._timer.start(max(_SAVE_MS, len(self.game.play.events)))

    def save_unfinished(self) -> None:
        self._timer.stop()
        if self._unfinished:
            self.log.save(self.game, resumable=True)

    def _read_summary(self) -> Summary:
        return self.log.summary(*self.category) if self.category else Summary()

    def _save_running(self) -> None:
        """Keeps the time spent on thinking too, or a crash would wind the clock back."""
        if self.running:
            self.add(Input.MOVE, self.game.play.mouse.cell)
            self.save_unfinished()
            self.save_soon()
