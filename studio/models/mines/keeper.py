"""Keeps the game on show in the log, while it runs and when it ends."""

from PySide6.QtCore import QObject, QTimer

from studio.mines.board import MinePuzzle
from studio.mines.game_log import Aid, Game, Summary
from studio.mines.playthrough import Playthrough
from studio.mines.presets import Category
from studio.mines.recording import Input, Recording
from studio.mines.rules import Outcome
from studio.models.document import Document
from studio.models.mines.recorder import Recorder
from studio.models.mines.series import MineSeries
from studio.models.mines.settings import statistics_of

# In a board's progress.
CLEARED = "mines-cleared"
_SAVE_MS = 1000


class GameKeeper(QObject):
    def __init__(self, parent: QObject, document: Document, recorder: Recorder) -> None:
        super().__init__(parent)
        self._document, self._recorder = document, recorder
        self.log = statistics_of(document.profile)
        # What the game was dealt as, and the player's records there.
        self.category: Category | None = None
        self.summary, self.new_record = Summary(), False
        # A game for par is a puzzle: nothing of it is kept.
        self.for_par = False
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._save_running)

    @property
    def _game(self) -> Game:
        return self._recorder.game

    def saved_game(self) -> tuple[Game, Recording] | None:
        """The board's unfinished game, or a series' last finished one, with its moves to be fed."""
        puzzle, series = self._document.puzzle_as(MinePuzzle), MineSeries.of(self._document)
        # Another tab may hold a copy of the board, but the game belongs to its series.
        saved = self.log.resume(puzzle.board, in_play_too=series is not None)
        if saved is not None and series is None:
            # Away from its series the board could be studied unnoticed.
            saved[0].aids |= Aid.SEEN
            self.log.note_aids(saved[0])
        if saved is None and series is not None and puzzle.recording is not None:
            game = Game(Playthrough(puzzle.board), series.category.deal, series.aids)
            game.take_remarks(puzzle.recording)
            return game, puzzle.recording
        return saved

    def keep(self, game: Game) -> None:
        """Makes this the game on show."""
        self.release()
        self.log.in_play.add(game.id)
        self._recorder.game, series = game, MineSeries.of(self._document)
        self.category = series.category if series else None
        self.summary = self.log.summary(*self.category) if self.category else Summary()
        self.new_record = False

    def release(self) -> None:
        self.log.in_play.discard(self._game.id)

    def add_aid(self, aid: Aid) -> None:
        game = self._game
        if not (game.undealt or game.play.state.over or aid in game.aids):
            game.aids |= aid
            self.log.note_aids(game)

    def take_back(self, before: Playthrough) -> Game:
        """A finished game stays in the log as it ended; what follows is another."""
        earlier = Game(before, self._game.deal, self._game.aids | Aid.UNDO, date=self._game.date)
        if self._game.play.under_way and not self.for_par:
            earlier.id = self._game.id
            self.log.note_aids(earlier)
            if before.started_ms is None:
                self.log.save(earlier)
        return earlier

    def finish(self) -> None:
        if self.for_par:
            return
        game, play, document = self._game, self._game.play, self._document
        won = play.state.outcome is Outcome.WON
        best = self.log.summary(*self.category).best_ms if self.category else None
        self.log.save(game)
        if self.category is not None:
            self.summary = self.log.summary(*self.category)
            fastest = best is None or play.score().time_ms < best
            self.new_record = won and not game.aids and fastest
        if series := MineSeries.of(document):
            series.put_finished(game)
        elif won:
            document.profile.progress.put(play.board, CLEARED, True)
            document.refresh(document.row)

    def give_up(self) -> None:
        if self._game.play.under_way and not self.for_par:
            self._recorder.add(Input.CANCEL)
            self.log.save(self._game)
        else:
            # It may be a saved game that is still being loaded.
            self.log.give_up(self._game)

    def save_soon(self) -> None:
        if self._recorder.running and not self._timer.isActive():
            # A long game takes longer to save, and so is saved less often.
            self._timer.start(max(_SAVE_MS, len(self._game.play.events)))

    def save_unfinished(self) -> None:
        self._timer.stop()
        if self._game.play.under_way and not self.for_par:
            self.log.save(self._game, resumable=True)

    def _save_running(self) -> None:
        """Keeps the time spent on thinking too, or a crash would wind the clock back."""
        if self._recorder.running:
            self._recorder.add(Input.MOVE, self._game.play.mouse.cell)
            self.save_unfinished()
            self.save_soon()
