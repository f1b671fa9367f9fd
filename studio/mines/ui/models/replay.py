"""Chooses the timeline that Minesweeper's Replay shows, lists its steps and reviews its clicks."""

from datetime import UTC, datetime
from enum import StrEnum
from functools import partial
from heapq import nlargest
from typing import NamedTuple

from PySide6.QtCore import QAbstractListModel, QObject, Qt

from studio.base.jobs import Job
from studio.base.text import tr
from studio.mines.board import MineBoard, MinePuzzle
from studio.mines.coach import Review, Skill, lessons_of, review, skills
from studio.mines.hindsight import Outlooks, outlooks
from studio.mines.playthrough import Playthrough
from studio.mines.presets import Deal
from studio.mines.recording import STUDIO, Click, Credit, Input, Recording, Standing
from studio.mines.ui.models.advisor import Advisor
from studio.mines.ui.models.game import GameSession
from studio.mines.ui.models.par import MinePar
from studio.mines.ui.models.series import MineSeries
from studio.mines.ui.painting.par_timelines import FewestTimeline, HindsightTimeline
from studio.mines.ui.painting.timelines import (
    ClickTimeline,
    ListedTimeline,
    MineTimeline,
    OpeningTimeline,
    SolverTimeline,
    TimedTimeline,
)
from studio.ui.models.document import ROOT, Document, Index
from studio.ui.models.replay import Replay
from studio.ui.models.session import Session
from studio.ui.task import Task

TONE_ROLE, TIME_ROLE = Qt.ItemDataRole.UserRole, Qt.ItemDataRole.UserRole + 1
_LONGEST_PAUSES = 10
_PACE_MS = 250
# Playing a longer solution through at each improvement would take the search's time.
_QUICK_CLICKS = 2000


class Source(StrEnum):
    """The variants of Replay mode."""

    GAME = "game"
    FILE = "file"
    SOLVER = "solver"
    FEWEST = "fewest"


SOLUTIONS = Source.SOLVER, Source.FEWEST


class Subject(NamedTuple):
    """What a listed timeline is made from."""

    board: MineBoard
    # A game, the fewest clicks, or None for the solver's play by logic.
    moves: Recording | tuple[Click, ...] | None
    hindsight: bool

    def load(self, job: Job) -> ListedTimeline:
        if self.moves is None:
            return SolverTimeline(self.board, job)
        if isinstance(self.moves, tuple):
            return FewestTimeline(self.board, self.moves, job)
        play = Playthrough(self.board, self.moves, job)
        return HindsightTimeline(play, job) if self.hindsight else ClickTimeline(play)


class StepList(QAbstractListModel):
    """Lists a timeline's steps, or in hindsight only its runs of costly clicks."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.show(None)

    def show(self, timeline: ListedTimeline | None) -> None:
        self.beginResetModel()
        self.timeline, self.first_step = timeline, timeline.first_step if timeline else 0
        runs = timeline.costly_runs() if isinstance(timeline, HindsightTimeline) else []
        self._runs = {steps[0]: _run_text(steps, lost) for steps, lost in runs}
        self._steps = range(self.first_step, self.first_step + (timeline.length if timeline else 0))
        # The step that each row leads to.
        self.rows = list(self._runs) if isinstance(timeline, HindsightTimeline) else self._steps
        self.endResetModel()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        if self.timeline is None or not index.isValid():
            return None
        step = self.rows[index.row()]
        if role == Qt.ItemDataRole.DisplayRole:
            return self._runs.get(step) or f"{index.row() + 1}.  {self.timeline.title(step)[0]}"
        if role == TIME_ROLE and isinstance(self.timeline, ClickTimeline):
            return self.pause_ms(step)
        return self.timeline.title(step)[1] if role == TONE_ROLE and not self._runs else None

    def pause_ms(self, step: int) -> int:
        """Tells how long a click took, since the one before it."""
        moves = self.timeline.play.moves if self.timeline else []
        return moves[step].time_ms - moves[step - 1].time_ms if step else 0

    def marked(self) -> list[int]:
        """Lists the steps that are guesses, or that cost clicks."""
        timeline = self.timeline
        return [s for s in self._steps if timeline and timeline.title(s)[1] in ("warn", "bad")]

    def retitle(self) -> None:
        if isinstance(self.timeline, HindsightTimeline):
            self.show(self.timeline)
        elif rows := self.rowCount():
            self.dataChanged.emit(self.index(0), self.index(rows - 1))


def _run_text(steps: list[int], lost: int) -> str:
    many, one = tr("Clicks {first} to {last}: {lost} lost"), tr("Click {first}: {lost} lost")
    return (many if len(steps) > 1 else one).format(
        first=steps[0] + 1, last=steps[-1] + 1, lost=lost
    )


class ReplaySession(Session):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.game = document.session(GameSession)
        self.par = document.session(MinePar)
        self.replay = Replay[MineTimeline | None](self, None)
        self.advisor, self.steps = Advisor(self), StepList(self)
        self.advisor.changed.connect(self.changed)
        self.source: Source | None = None
        # Whether a game is reviewed for efficiency, rather than for its guesses.
        self.hindsight = False
        self._loaded: Subject | None = None
        self._came_from: tuple[MineTimeline, int] | None = None
        self.loader = self.task(self._take_timeline, shows_error=True)
        self._reviewer = self.task(self._take_review, self._take_review)
        # The patterns of the game on show, the weakest first.
        self.coach: Task[list[Skill]] = self.task()

    @property
    def timeline(self) -> MineTimeline | None:
        """The listed timeline, or a closer look at it: real time, or one opening."""
        return self.replay.timeline

    @property
    def loading(self) -> bool:
        working = self.loader.busy or (self.source is Source.FEWEST and self.par.solver.busy)
        return self.timeline is None and (working or self.game.loading or self.game.dealer.busy)

    @property
    def shows_game(self) -> bool:
        return self.source in (Source.GAME, Source.FILE)

    @property
    def shows_hindsight(self) -> bool:
        return self.hindsight and self.shows_game

    @property
    def shows_no_luck(self) -> bool:
        if self.source is Source.FILE and (stored := self.recording()):
            return stored.standing is Standing.NO_LUCK
        return self.game.game.deal is Deal.NO_LUCK

    @property
    def in_real_time(self) -> bool:
        return isinstance(self.timeline, TimedTimeline)

    @property
    def in_opening(self) -> bool:
        return isinstance(self.timeline, OpeningTimeline)

    @property
    def moves_made(self) -> int:
        return self.timeline.moves_made(self.replay.step) if self.timeline else 0

    def sources(self) -> list[Source]:
        puzzle = self.document.puzzle_as(MinePuzzle)
        there = {
            Source.GAME: self.game.play.started_ms is not None or self.game.loading,
            Source.FILE: puzzle.recording is not None and not MineSeries.of(self.document),
        }
        return [source for source in Source if source in SOLUTIONS or there[source]]

    def open(self) -> None:
        """Shows what the document's variant asks for, from where it was left if it is the same."""
        game, sources, asked = self.game, self.sources(), self.document.variant
        if asked in sources:
            self.source = Source(asked)
        elif Source.FILE in sources and not game.played:
            self.source = Source.FILE
        else:
            self.source = None if game.game.undealt else sources[0]
        if self.source in SOLUTIONS:
            game.deal_for_solver()
        wanted = self._subject()
        if wanted != self._loaded or (self.timeline is None and not self.loader.busy):
            self._loaded = wanted
            self.loader.clear()
            self.rest()
            self.steps.show(None)
            self.replay.load(None)
            if wanted is not None:
                self.loader.start(wanted.load)
        self._review()
        self._find_par()
        self.changed.emit()

    def follow_par(self) -> None:
        """Loads a shorter solution; during the search only if that disturbs nobody."""
        wanted = self._subject() if self.source is Source.FEWEST else None
        if wanted and wanted != self._loaded and not self.loader.busy:
            shown, replay = self.steps.timeline, self.replay
            watched = replay.playing or replay.step > self.steps.first_step
            if not (shown and self.par.solver.busy and (watched or shown.length > _QUICK_CLICKS)):
                self._loaded = wanted
                self.loader.start(wanted.load)
        self.changed.emit()

    def rest(self) -> None:
        """Stops all work, which out of sight would only take time from a game."""
        self.replay.pause()
        self.loader.cancel()
        self._reviewer.cancel()
        self.coach.clear()
        self.par.rest()

    def seek_listed(self, step: int) -> None:
        self.replay.load(self.steps.timeline, step)

    def toggle_real_time(self) -> None:
        listed, moves = self.steps.timeline, self.moves_made
        if isinstance(listed, ClickTimeline) and not self.in_real_time:
            timed = TimedTimeline(listed.play)
            self.replay.load(timed, timed.step_before(moves) if moves < listed.length - 1 else 0)
            self.replay.play()
        elif isinstance(listed, ClickTimeline):
            self.replay.load(listed, moves)

    def opening_at_hand(self) -> int | None:
        """Returns the move on show, if it opens more cells than it clicks."""
        move = self.timeline.move_shown(self.replay.step) if self.timeline else None
        if self.timeline is None or move is None:
            return None
        made = self.timeline.play.moves[move]
        return move if len(made.spread) > len(made.targets) else None

    def toggle_opening(self) -> None:
        if self.in_opening and self._came_from:
            self.replay.load(*self._came_from)
        elif self.timeline and (move := self.opening_at_hand()) is not None:
            self._came_from = self.timeline, self.replay.step
            self.replay.load(OpeningTimeline(self.timeline.play, move), 0)
            self.replay.play()

    def next_marked(self) -> bool:
        """Goes to the next step that is marked, and round to the first. False if none is."""
        marked = self.steps.marked()
        here = self.replay.step if self.timeline is self.steps.timeline else self.moves_made
        if marked:
            self.seek_listed(next((step for step in marked if step > here), marked[0]))
        return bool(marked)

    def next_pause(self) -> None:
        """Goes to the click after the longest pause, and from there to the next longest."""
        longest = nlargest(_LONGEST_PAUSES, self.steps.rows, key=self.steps.pause_ms)
        if longest:
            after = longest.index(self.moves_made) + 1 if self.moves_made in longest else 0
            self.seek_listed(longest[after % len(longest)])

    def can_go_on(self) -> bool:
        return self.timeline is not None and bool(self.timeline.play.moves)

    def go_on(self) -> None:
        """Makes the step on show the game in Play. A finished game loses its last click."""
        assert self.timeline is not None
        play, moves = self.timeline.play, self.moves_made
        if moves < len(play.moves) or play.state.over:
            self.game.go_on(play.before(min(moves, len(play.moves) - 1)))
        elif self.source is not Source.GAME:
            self.game.go_on(Playthrough(play.board, play.recording))
            self.game.feed(Input.CANCEL, None)

    def recording(self) -> Recording | None:
        """Returns the player's recording on show, or None for a solver's play."""
        if self.source is Source.FILE:
            return self.document.puzzle_as(MinePuzzle).recording
        return self.game.play.recording if self.source is Source.GAME else None

    def game_shown(self) -> Recording | None:
        """Returns the game on show, for a replay file. A solver's play is given an even pace."""
        if self.source is Source.GAME:
            return self.game.game.recording
        if self.source is Source.FILE or self.steps.timeline is None:
            return self.recording()
        events = enumerate(self.steps.timeline.play.events)
        paced = tuple(event._replace(ms=index * _PACE_MS) for index, event in events)
        credit = Credit(STUDIO, date=datetime.now(UTC))
        return Recording(paced, standing=Standing.AIDED, credit=credit)

    def _take_timeline(self, timeline: ListedTimeline) -> None:
        self.steps.show(timeline)
        # One's own lost game opens on the click that lost it.
        lost = self.source is Source.GAME and bool(timeline.play.state.hit)
        first = timeline.length - 1 if lost and not self.hindsight else timeline.first_step
        self.replay.load(timeline, first)
        self._review()
        self.follow_par()

    def _subject(self) -> Subject | None:
        """Returns what to load, or None until the board, the game or a first solution is there."""
        game, result = self.game, self.document.level.result
        if game.game.undealt or (game.loading and self.source is Source.GAME):
            return None
        if self.source is Source.FEWEST:
            return Subject(game.play.board, result.moves, False) if result else None
        return Subject(game.play.board, self.recording(), self.shows_hindsight)

    def _find_par(self) -> None:
        if self.source is Source.FEWEST and not self.game.game.undealt:
            self.par.solve()
            self.par.find_zini()
        elif self.shows_hindsight:
            self.par.find()

    def _review(self) -> None:
        timeline = self.steps.timeline
        if isinstance(timeline, ClickTimeline):
            play = timeline.play
            self.coach.ensure(play, lambda job: skills([lessons_of(play, job)]))
        if isinstance(timeline, ClickTimeline) and len(timeline.review) < timeline.length:
            self._reviewer.start(partial(review, timeline.play, timeline.review))
        elif isinstance(timeline, HindsightTimeline) and not timeline.complete:
            self._reviewer.start(partial(outlooks, timeline.play, timeline.outlooks))

    def _take_review(self, judged: Review | Outlooks) -> None:
        timeline = self.steps.timeline
        if isinstance(timeline, ClickTimeline) and isinstance(judged, tuple):
            timeline.review = judged
        elif isinstance(timeline, HindsightTimeline) and not isinstance(judged, tuple):
            timeline.outlooks = judged
        self.steps.retitle()
