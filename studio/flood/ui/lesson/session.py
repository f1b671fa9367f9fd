"""Holds where the lesson's search stands, and the threads that move it."""

from PySide6.QtCore import Signal

from studio.base.text import tr
from studio.flood.board import FloodPuzzle
from studio.flood.textbook.bounds import Bound
from studio.flood.textbook.search import Comparison, Event, EventKind, TextbookSearch, compare
from studio.flood.textbook.trail import Goal, Place, Trail, to_step, travel
from studio.flood.ui.lesson.scene import step_scene
from studio.ui.models.document import Document
from studio.ui.models.replay import Replay
from studio.ui.models.session import Session
from studio.ui.painting.scene import Look, Scene, Timeline
from studio.ui.task import Task

# The replay controls count in Qt's 32-bit integers, with room left to step on by hand.
LAST_STEP = 2_000_000_000
FIRST_COUNT_SECONDS = 0.5
FURTHER_COUNT_SECONDS = 10.0
_STAY_MS = {EventKind.SKIPPED: 700, EventKind.BACKTRACKED: 900}
_USUAL_STAY_MS = 1400


class SearchTimeline(Timeline):
    """The steps known so far. It shows its own place until the search has reached the next."""

    def __init__(self, place: Place) -> None:
        self.place, self.length = place, place.trail.known_steps

    def scene(self, step: int, look: Look) -> Scene:
        return step_scene(self.place.trail.search, self.place.event, look)

    def label(self, step: int) -> str:
        text = tr("{step} of {length}") if self.place.trail.finished else tr("Step {step}")
        return text.format(step=f"{step:,}", length=f"{self.length:,}")

    def stay_ms(self, step: int) -> int:
        return _STAY_MS.get(self.place.event.kind, _USUAL_STAY_MS)


class LessonSession(Session):
    """Runs the textbook search on a board that has a solution. `changed` is for the node counts."""

    # The event on show, or whether the search is running.
    moved = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.board = document.puzzle_as(FloodPuzzle).board
        self.comparison = Comparison()
        # Whether it is on its way, at full speed, to a goal whose step is not known yet.
        self.running = False
        # Whether playback has caught up with the search and waits for more steps.
        self._starved = False
        self.replay = Replay(self, SearchTimeline(self._beginning(Bound.COLORS)))
        self.replay.moved.connect(self._follow_step)
        self.replay.changed.connect(self._yield_to_playback)
        self._traveler = Task(self, self._arrive, self._pass_through)
        self._traveler.changed.connect(self._follow_failure)
        self.counter = self.task(self._take_counts, self._take_counts)
        self._travel(to_step(0))
        self.count(FIRST_COUNT_SECONDS)

    @property
    def place(self) -> Place:
        return self.replay.timeline.place

    @property
    def search(self) -> TextbookSearch:
        return self.place.trail.search

    @property
    def current(self) -> Event:
        return self.place.event

    def choose_bound(self, bound: Bound) -> None:
        """Starts the search over, if the bound is another."""
        if bound is self.search.bound:
            return
        self.running = self._starved = False
        self._show(self._beginning(bound))
        self._travel(to_step(0))

    def run_to(self, goal: Goal) -> None:
        self.replay.pause()
        self.running = True
        self._travel(lambda event: goal(event) or event.number >= LAST_STEP)
        self.moved.emit()

    def stop(self) -> None:
        self._starved = False
        self.replay.pause()
        if self.running:
            self._traveler.stop()

    def count(self, seconds: float = FURTHER_COUNT_SECONDS) -> None:
        board, so_far = self.board, self.comparison
        self.counter.start(lambda job: compare(board, so_far, seconds, job))

    def _beginning(self, bound: Bound) -> Place:
        search = TextbookSearch(self.board, bound)
        return Place.reach(Trail.begin(search), search.first, to_step(0))

    def _travel(self, goal: Goal) -> None:
        trail = self.place.trail
        self._traveler.start(lambda job: travel(trail, goal, job))

    def _show(self, place: Place) -> None:
        """Brings the replay to the place."""
        self.replay.load(SearchTimeline(place), place.event.number)
        self.moved.emit()

    def _follow_step(self) -> None:
        if self.running and self.replay.step != self.current.number:
            self.running = False
            self._traveler.cancel()
        near = self.place.at(self.replay.step)
        if near is not None:
            self.replay.update(SearchTimeline(near))
            self.moved.emit()
        at_the_edge = self.replay.step == self.replay.length and not self.place.trail.finished
        self._starved = at_the_edge and self.replay.playing
        if (near is None or at_the_edge) and not self._traveler.busy:
            self._travel(to_step(self.replay.step))

    def _follow_failure(self) -> None:
        if self._traveler.error:
            self.running = False
            self.moved.emit()

    def _yield_to_playback(self) -> None:
        if self.running and self.replay.playing:
            self.stop()

    def _pass_through(self, place: Place) -> None:
        if self.running:
            self._show(place)
            self._take_counts(self.comparison)

    def _arrive(self, place: Place) -> None:
        if self.running:
            self.running = False
            self._show(place)
        else:
            self.replay.update(SearchTimeline(place))
            if self._starved:
                self.replay.play()
        self._take_counts(self.comparison)
        # The replay may have moved on meanwhile.
        self._follow_step()

    def _take_counts(self, comparison: Comparison) -> None:
        for bound, event in self.comparison.reached.items():
            comparison = comparison.including(bound, event)
        # The search on show may have come farther than the one that counts.
        self.comparison = comparison.including(self.search.bound, self.place.trail.farthest)
        self.changed.emit()
