"""Chooses the timeline that Minesweeper's Replay shows, and reviews its clicks."""

from datetime import UTC, datetime
from enum import StrEnum
from functools import partial
from heapq import nlargest
from typing import Any, NamedTuple

from studio.base.jobs import Job
from studio.mines.board import MineBoard, MinePuzzle
from studio.mines.coach import Skill, lessons_of, review, skills
from studio.mines.hindsight import outlooks
from studio.mines.playthrough import Playthrough
from studio.mines.recording import STUDIO, Click, Credit, Input, Recording, Standing
from studio.mines.ui.models.advisor import Advisor
from studio.mines.ui.models.findings import Findings
from studio.mines.ui.models.game import GameSession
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
from studio.ui.models.document import Document
from studio.ui.models.replay import Replay
from studio.ui.models.session import Session
from studio.ui.task import Task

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

    def load(self, job: Job) -> ListedTimeline:
        if self.moves is None:
            return SolverTimeline(self.board, job)
        if isinstance(self.moves, tuple):
            return FewestTimeline(self.board, self.moves, job)
        return ClickTimeline(Playthrough(self.board, self.moves, job))


class ReplaySession(Session):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.game = document.session(GameSession)
        self.par = document.session(Findings)
        self.replay = Replay[MineTimeline | None](self, None)
        self.advisor = Advisor(self)
        self.advisor.changed.connect(self.changed)
        self.source: Source | None = None
        self.listed: ListedTimeline | None = None
        # Whether a game is reviewed for efficiency, rather than for its guesses.
        self.hindsight = False
        self._loaded: Subject | None = None
        # The listed step whose opening is on show.
        self._came_from = 0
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
    def in_real_time(self) -> bool:
        return isinstance(self.timeline, TimedTimeline)

    @property
    def in_opening(self) -> bool:
        return isinstance(self.timeline, OpeningTimeline)

    @property
    def place(self) -> int:
        """The listed step that is on show, or that a closer look has come to."""
        if self.timeline and self.listed and self.in_real_time:
            return self.listed.step_before(self.timeline.moves_made(self.replay.step))
        return self._came_from if self.in_opening else self.replay.step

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
        self.hindsight &= self.shows_game
        if self.source in SOLUTIONS:
            game.deal_for_solver()
        wanted = self._subject()
        if wanted != self._loaded or (self.timeline is None and not self.loader.busy):
            self._loaded, self.listed = wanted, None
            self.loader.clear()
            self.rest()
            self.replay.load(None)
            if wanted is not None:
                self.loader.start(wanted.load)
        self._review()
        if self.source is Source.FEWEST and not game.game.undealt:
            self.par.solve()
        elif self.hindsight:
            self.par.find()
        self.changed.emit()

    def follow_par(self) -> None:
        """Loads a shorter solution; during the search only if that disturbs nobody."""
        wanted = self._subject() if self.source is Source.FEWEST else None
        watched = self.replay.playing or self.place > FewestTimeline.first_step
        disturbs = self.listed and (watched or self.listed.length > _QUICK_CLICKS)
        waits = self.loader.busy or (disturbs and self.par.solver.busy)
        if wanted and wanted != self._loaded and not waits:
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
        self.replay.load(self.listed, step)

    def toggle_real_time(self) -> None:
        if self.in_real_time:
            self.seek_listed(self.place)
        elif self.listed:
            timed, moves = TimedTimeline(self.listed.play), self.listed.moves_made(self.place)
            at_end = moves >= len(timed.play.moves) - 1
            self.replay.load(timed, 0 if at_end else timed.step_before(moves))
            self.replay.play()

    def opening_at_hand(self) -> OpeningTimeline | None:
        """Returns the opening of the move on show, if it opens more cells than it clicks."""
        timeline = self.timeline
        if timeline is None or (move := timeline.move_shown(self.replay.step)) is None:
            return None
        made = timeline.play.moves[move]
        spreads = len(made.spread) > len(made.targets)
        return OpeningTimeline(timeline.play, move) if spreads else None

    def toggle_opening(self) -> None:
        if self.in_opening:
            self.seek_listed(self.place)
        elif opening := self.opening_at_hand():
            self._came_from = self.replay.step
            self.replay.load(opening)
            self.replay.play()

    def next_marked(self) -> bool:
        """Goes to the next guess or costly click, and round to the first. False if none is."""
        listed, place = self.listed, self.place
        steps = range(listed.length if listed else 0)
        marked = [step for step in steps if listed and listed.title(step).tone in ("warn", "bad")]
        if marked:
            self.seek_listed(next((step for step in marked if step > place), marked[0]))
        return bool(marked)

    def next_pause(self) -> None:
        """Goes to the click after the longest pause, and from there to the next longest."""
        if isinstance(listed := self.listed, ClickTimeline):
            longest = nlargest(_LONGEST_PAUSES, listed.rows(), key=listed.pause_ms) or [0]
            after = longest.index(self.place) + 1 if self.place in longest else 0
            self.seek_listed(longest[after % len(longest)])

    def can_go_on(self) -> bool:
        return self.timeline is not None and bool(self.timeline.play.moves)

    def go_on(self) -> None:
        """Makes the step on show the game in Play. A finished game loses its last click."""
        assert self.timeline is not None
        play, moves = self.timeline.play, self.timeline.moves_made(self.replay.step)
        if moves < len(play.moves) or play.state.over:
            self.game.go_on(play.before(min(moves, len(play.moves) - 1)))
        elif self.source is not Source.GAME:
            self.game.go_on(Playthrough(play.board, play.recording))
            self.game.feed(Input.CANCEL, None)

    def recording(self) -> Recording | None:
        """Returns the player's recording on show, or None for a solver's play."""
        if self.source is Source.FILE:
            return self.document.puzzle_as(MinePuzzle).recording
        return self.game.game.recording if self.source is Source.GAME else None

    def game_shown(self) -> Recording | None:
        """Returns the game on show, for a replay file. A solver's play is given an even pace."""
        if self.shows_game or self.listed is None:
            return self.recording()
        events = enumerate(self.listed.play.events)
        paced = tuple(event._replace(ms=index * _PACE_MS) for index, event in events)
        credit = Credit(STUDIO, date=datetime.now(UTC))
        return Recording(paced, standing=Standing.AIDED, credit=credit)

    def _take_timeline(self, timeline: ListedTimeline) -> None:
        self.listed = timeline
        # One's own lost game opens on the click that lost it.
        lost = self.source is Source.GAME and timeline.play.state.hit and not self.hindsight
        self.seek_listed(timeline.length - 1 if lost else timeline.first_step)
        self._review()
        self.follow_par()

    def _subject(self) -> Subject | None:
        """Returns what to load, or None until the board, the game or a first solution is there."""
        game, result = self.game, self.document.level.result
        if game.game.undealt or (game.loading and self.source is Source.GAME):
            return None
        if self.source is Source.FEWEST:
            return Subject(game.play.board, result.moves) if result else None
        return Subject(game.play.board, self.recording())

    def _review(self) -> None:
        """Judges a game in the way that is asked for. Both have the same steps."""
        listed, kind = self.listed, HindsightTimeline if self.hindsight else ClickTimeline
        if isinstance(listed, HindsightTimeline | ClickTimeline) and not isinstance(listed, kind):
            place, self.listed = self.place, kind(listed.play)
            self.seek_listed(place)
        if isinstance(self.listed, HindsightTimeline):
            self.coach.clear()
            self._reviewer.start(partial(outlooks, self.listed.play, self.listed.outlooks))
        elif isinstance(self.listed, ClickTimeline):
            self.coach.ensure(play := self.listed.play, lambda job: skills([lessons_of(play, job)]))
            self._reviewer.start(partial(review, play, self.listed.review))

    def _take_review(self, judged: Any) -> None:
        if isinstance(self.listed, ClickTimeline):
            self.listed.review = judged
        elif isinstance(self.listed, HindsightTimeline):
            self.listed.outlooks = judged
