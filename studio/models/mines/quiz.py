"""A position that is played as a quiz."""

from collections.abc import Callable
from functools import partial

from studio.common.grid import Cell, Mask
from studio.common.jobs import Job
from studio.mines import quiz
from studio.mines.analysis import analyze
from studio.mines.board import FLAGGED, Position, PositionPuzzle
from studio.mines.drills import Topic
from studio.mines.quiz import Answer
from studio.models.document import Document, Mode, Session
from studio.models.mines.deck import Deck
from studio.models.mines.drills import DrillSeries, blank_drill, next_drill
from studio.models.mines.settings import statistics_of

# It also gets the job, by name.
Judge = Callable[..., Answer]


class QuizSession(Session):
    """The player's flags are notes, and leave the position as it is."""

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.deck = Deck(self)
        self.deck.turned.connect(self.changed)
        self.dealer = self.task(self._take_drill)
        self.judge = self.task(self._take_answer, shows_error=True)
        # What the player has said of a total that is only assumed. None is "not known".
        self._total: int | None = None
        self._total_settled = False
        self.restart()

    @property
    def position(self) -> Position:
        position = self.document.puzzle_as(PositionPuzzle).board
        return position if self._total is None else position.with_total(self._total)

    @property
    def awaits_total(self) -> bool:
        return self.position.total_assumed and not self._total_settled

    @property
    def blank(self) -> bool:
        return DrillSeries.of(self.document) is not None and bool(self.position.covered.all())

    def restart(self) -> None:
        self.judge.clear()
        self.flags: Mask = self.position.cells == FLAGGED
        self._flagging: Cell | None = None
        # Clicks made while a flag is judged: a new job would cancel that one.
        self._waiting: list[Callable[[], None]] = []
        self.deck.show()
        self.changed.emit()

    def retranslate(self) -> None:
        self.deck.show()

    def settle_total(self, total: int | None) -> None:
        self._total, self._total_settled = total, True
        self.restart()

    def next_drill(self, topic: Topic | None = None) -> None:
        if series := DrillSeries.of(self.document):
            if topic is not None:
                series.choose(topic)
            log = statistics_of(self.document.profile)
            self.dealer.start(partial(next_drill, series.topic, log, series.seen))
            self.restart()

    def open(self, cell: Cell) -> None:
        if self._flagging is not None and self.judge.busy:
            self._waiting.append(partial(self.open, cell))
        elif self.position.covered[cell] and not self.flags[cell]:
            self._ask(partial(quiz.opened, cell=cell), cell)

    def flag(self, cell: Cell) -> None:
        if self._flagging is not None and self.judge.busy:
            self._waiting.append(partial(self.flag, cell))
        elif self.flags[cell]:
            self.flags[cell] = False
            self.changed.emit()
        elif self.position.covered[cell]:
            self._ask(partial(quiz.flagged, cell=cell), cell, flagging=True)

    def say_none_safe(self) -> None:
        self._ask(quiz.none_safe)

    def ask_hint(self) -> None:
        self._ask(quiz.hinted)

    def _ask(self, judge: Judge, cell: Cell | None = None, flagging: bool = False) -> None:
        position, flags, awaits_total = self.position, self.flags.copy(), self.awaits_total

        def work(job: Job) -> Answer:
            analysis = analyze(position, job=job)
            if awaits_total and quiz.needs_total(analysis, cell):
                return Answer(None, (quiz.ask_total(),))
            return judge(analysis, flags, job=job)

        if not (self.blank or self.dealer.busy):
            self._flagging, self._waiting = cell if flagging else None, []
            self.judge.start(work)

    def _take_answer(self, answer: Answer) -> None:
        self.deck.show(answer.slides)
        flagged, waiting = self._flagging, self._waiting
        self._flagging, self._waiting = None, []
        if flagged is not None and answer.right is not False:
            self.flags[flagged] = True
            # Not after a wrong flag, so that its lesson stays on screen.
            for click in waiting:
                click()
        elif series := DrillSeries.of(self.document):
            series.score(bool(answer.right))

    def _take_drill(self, found: tuple[Position | None, frozenset[str]]) -> None:
        if series := DrillSeries.of(self.document):
            position, series.seen = found
            series.put(blank_drill() if position is None else PositionPuzzle(position))
            series.unanswered = position is not None
            if self.document.mode is Mode.DESIGN:
                series.score(False)
                self.document.puzzle_changed.emit()
        self.restart()
