"""A position that is played as a quiz."""

from collections.abc import Callable
from functools import partial

from studio.common.grid import Cell, Mask
from studio.common.jobs import Job
from studio.mines import quiz
from studio.mines.analysis import Analysis, analyze, hint
from studio.mines.board import FLAGGED, Position, PositionPuzzle
from studio.mines.drills import Topic
from studio.mines.quiz import Answer
from studio.mines.slides import Slide
from studio.models.document import Document, Mode, Session
from studio.models.mines.deck import Deck
from studio.models.mines.drills import DrillSeries, blank_drill, next_drill
from studio.models.mines.settings import statistics_of
from studio.workers.worker import Worker

# It also gets the job, by name.
Judge = Callable[..., Answer]


class QuizSession(Session):
    """The player's flags are notes, and leave the position as it is."""

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.deck = Deck(self)
        self.deck.turned.connect(self.changed)
        self.dealer, self._judge = Worker(self), Worker(self)
        self.dealer.finished.connect(self._take_drill)
        self._judge.finished.connect(self._take_answer)
        for worker in self.dealer, self._judge:
            worker.failed.connect(self._fail)
        self.restart()

    @property
    def position(self) -> Position:
        return self.document.puzzle_as(PositionPuzzle).board

    @property
    def blank(self) -> bool:
        return DrillSeries.of(self.document) is not None and bool(self.position.covered.all())

    def restart(self) -> None:
        self._judge.cancel()
        self.flags: Mask = self.position.cells == FLAGGED
        self._flagging: Cell | None = None
        # Clicks made while a flag is judged: a new job would cancel that one.
        self._waiting: list[Callable[[], None]] = []
        self.problem = ""
        self.deck.show()
        self.changed.emit()

    def retranslate(self) -> None:
        self.deck.show()

    def next_drill(self, topic: Topic | None = None) -> None:
        if series := DrillSeries.of(self.document):
            if topic is not None:
                series.choose(topic)
            log = statistics_of(self.document.profile)
            self.dealer.start(partial(next_drill, series.topic, log, series.seen))
            self.restart()

    def open(self, cell: Cell) -> None:
        if self._flagging is not None:
            self._waiting.append(partial(self.open, cell))
        elif self.position.covered[cell] and not self.flags[cell]:
            self._ask(partial(quiz.opened, cell=cell))

    def flag(self, cell: Cell) -> None:
        if self._flagging is not None:
            self._waiting.append(partial(self.flag, cell))
        elif self.flags[cell]:
            self.flags[cell] = False
            self.changed.emit()
        elif self.position.covered[cell]:
            self._ask(partial(quiz.flagged, cell=cell), flagging=cell)

    def say_none_safe(self) -> None:
        self._ask(quiz.none_safe)

    def ask_hint(self) -> None:
        self._ask(_hints)

    def _ask(self, judge: Judge, flagging: Cell | None = None) -> None:
        if not (self.blank or self.dealer.busy):
            position, flags = self.position, self.flags.copy()
            self._flagging = flagging
            self._judge.start(lambda job: judge(analyze(position, job=job), flags, job=job))

    def _take_answer(self, answer: Answer) -> None:
        self.deck.show(answer.slides)
        is_note = self._flagging is not None and answer.right is not False
        if self._flagging is not None:
            self.flags[self._flagging] = is_note
        if not is_note and (series := DrillSeries.of(self.document)):
            series.score(bool(answer.right))
        waiting = self._end_flagging()
        # After a wrong flag they are dropped, so that its lesson stays on screen.
        if is_note:
            for click in waiting:
                click()
        self.changed.emit()

    def _end_flagging(self) -> list[Callable[[], None]]:
        """Returns the clicks that waited for it."""
        waiting, self._waiting = self._waiting, []
        self._flagging = None
        return waiting

    def _take_drill(self, found: tuple[Position | None, frozenset[str]]) -> None:
        if series := DrillSeries.of(self.document):
            position, series.seen = found
            series.put(blank_drill() if position is None else PositionPuzzle(position))
            series.unanswered = position is not None
            if self.document.mode is Mode.DESIGN:
                series.score(False)
                self.document.puzzle_changed.emit()
        self.restart()

    def _fail(self, message: str) -> None:
        self._end_flagging()
        self.problem = message
        self.changed.emit()


def _hints(analysis: Analysis, flags: Mask, job: Job) -> Answer:
    """A hint is neither right nor wrong. Whether a cell is safe is the question itself."""
    found = hint(analysis, job=job, flags=flags)
    slides: tuple[Slide, ...] = (found.nudges[-1], *found.answer) if found else ()
    return Answer(None, slides)
