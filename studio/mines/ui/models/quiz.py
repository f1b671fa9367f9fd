"""A position that is played as a quiz, and a tab that sets one drill after another."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

import numpy as np

from studio.base.jobs import Job
from studio.base.text import tr, tr_later
from studio.board.grid import Cell, Mask
from studio.board.puzzle import PackDetails
from studio.mines import quiz
from studio.mines.board import COVERED, FLAGGED, Position, PositionPuzzle
from studio.mines.game_log import GameLog
from studio.mines.logic import analyze
from studio.mines.quiz import Answer, Topic, drill, lost_positions
from studio.mines.ui.models.advisor import Advisor
from studio.mines.ui.models.settings import statistics_of
from studio.ui.models.document import Document, Mode
from studio.ui.models.profile import Profile
from studio.ui.models.session import Series, Session
from studio.ui.models.settings import Setting, Settings

TOPIC = Setting("mines/drill", Topic.ONE_ONE.value, choices=tuple((t.value, "") for t in Topic))


def blank_drill() -> PositionPuzzle:
    """Stands in while there is no position to ask about."""
    return PositionPuzzle(Position(np.full((8, 8), COVERED, np.int8)))


def drill_score(settings: Settings, topic: Topic) -> tuple[int, int]:
    """Reads how many drills of this topic were right at the first try, and how many were set."""
    right, asked = (max(settings.get(each), 0) for each in _score_settings(topic))
    return min(right, asked), asked


def _score_settings(topic: Topic) -> list[Setting[int]]:
    return [Setting(f"mines/drills-{part}/{topic.value}", 0) for part in ("right", "asked")]


def new_drills(profile: Profile, topic: Topic | None = None) -> Document:
    document = Document(profile, [blank_drill()], PackDetails(tr("Drills")), Mode.PLAY)
    DrillSeries(document, topic or Topic(profile.settings.get(TOPIC)))
    return document


class DrillSeries(Series):
    title = tr_later("Drills")

    def __init__(self, document: Document, topic: Topic) -> None:
        super().__init__(document)
        self.topic, self.right, self.asked = topic, 0, 0
        self.unanswered = not document.puzzle_as(PositionPuzzle).board.covered.all()
        # The lost games that have been set in this round.
        self.seen: frozenset[str] = frozenset()

    @classmethod
    def restore(cls, document: Document, stored: dict[str, Any]) -> None:
        with suppress(LookupError, TypeError, ValueError):
            terms, board = stored["drill"], document.puzzle.board
            if isinstance(board, Position) and terms["board"] == board.cells.tobytes().hex():
                cls(document, Topic(terms["topic"]))

    def stored(self) -> dict[str, Any]:
        board = self.document.puzzle.board
        return {"drill": {"topic": self.topic.value, "board": board.cells.tobytes().hex()}}

    def score(self, right: bool) -> None:
        """Counts an answer, if it is the first to this drill."""
        if self.unanswered:
            self.right, self.asked, self.unanswered = self.right + right, self.asked + 1, False
            settings = self.document.profile.settings
            for setting, gain in zip(_score_settings(self.topic), (int(right), 1), strict=True):
                settings.set(setting, settings.get(setting) + gain)

    def choose(self, topic: Topic) -> None:
        self.topic, self.right, self.asked, self.seen = topic, 0, 0, frozenset()
        self.unanswered = False
        self.document.profile.settings.set(TOPIC, topic.value)


def next_drill(
    topic: Topic, log: GameLog, seen: frozenset[str], job: Job
) -> tuple[Position | None, frozenset[str]]:
    """Finds a drill, and the lost games seen so far. After the oldest, the newest comes again."""
    if topic is not Topic.LOSSES:
        return drill(topic, job=job), seen
    for game_id, position in lost_positions(log, seen, job):
        return position, seen | {game_id}
    return next_drill(topic, log, frozenset(), job) if seen else (None, seen)


class QuizSession(Session):
    """A quiz under way. The player's flags and total leave the position as it is."""

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        checks = DrillSeries.of(document) is None
        self.advisor = Advisor(self, checks, first_stage=0 if self.from_elsewhere else -1)
        self.advisor.changed.connect(self.changed)
        self.dealer = self.task(self._take_drill)
        self.judge = self.task(self._take_answer, shows_error=True)
        # The position, once the player has given a total that was only assumed, or knows none.
        self._settled: Position | None = None
        history = document.history
        self.canUndo, self.undo = history.canUndo, partial(self._keep_saved, history.undo)
        self.canRedo, self.redo = history.canRedo, partial(self._keep_saved, history.redo)
        self.restart()

    @property
    def position(self) -> Position:
        return self._settled or self.document.puzzle_as(PositionPuzzle).board

    @property
    def awaits_total(self) -> bool:
        return self.position.total_assumed and self._settled is None

    @property
    def from_elsewhere(self) -> bool:
        """Whether it is a game in another program, rather than a drill or a designer's level."""
        document = self.document
        own = len(document.levels) > 1 or (document.origin and document.origin.native)
        return not (own or DrillSeries.of(document))

    @property
    def blank(self) -> bool:
        return DrillSeries.of(self.document) is not None and bool(self.position.covered.all())

    def restart(self) -> None:
        self.judge.clear()
        self.flags: Mask = self.position.cells == FLAGGED
        self._flagging: Cell | None = None
        # Clicks made while a flag is judged: a new job would cancel that one.
        self._waiting: list[tuple[Cell, bool]] = []
        self.retranslate()
        self.changed.emit()

    def retranslate(self) -> None:
        self.advisor.follow(None)
        self.advisor.follow(None if self.blank or self.dealer.busy else self.position)

    def settle_total(self, total: int | None) -> None:
        position = self.document.puzzle_as(PositionPuzzle).board
        self._settled = position if total is None else position.with_total(total)
        self.restart()

    def next_drill(self, topic: Topic | None = None) -> None:
        if series := DrillSeries.of(self.document):
            if topic is not None:
                series.choose(topic)
            log = statistics_of(self.document.profile)
            self.dealer.start(partial(next_drill, series.topic, log, series.seen))
            self.restart()

    def click(self, cell: Cell, flag: bool = False) -> None:
        if self._flagging is not None and self.judge.busy:
            self._waiting.append((cell, flag))
        elif self.flags[cell]:
            self.flags[cell] = not flag
            self.changed.emit()
        elif self.position.covered[cell]:
            self.ask(partial(quiz.flagged if flag else quiz.opened, cell=cell), cell, flag)

    def ask_hint(self, near: Cell = (0, 0)) -> None:
        """Gives up the drill's point, and asks."""
        if series := DrillSeries.of(self.document):
            series.score(False)
        self.judge.cancel()
        self.advisor.ask_hint(near, self.flags.copy())

    def enter(self, cell: Cell, value: int) -> None:
        """Writes what a cell turned out to be, in another program."""
        position = self.position.with_flags(self.flags)
        cells = position.cells.copy()
        cells[cell] = value
        edit = partial(self.document.edit_board, position.with_cells(cells), tr("Typing"))
        self._keep_saved(edit)

    def _keep_saved(self, edit: Callable[[], None]) -> None:
        """Edits without asking to be saved, since it only follows another program's game."""
        history = self.document.history
        saved = history.isClean()
        edit()
        if saved:
            history.setClean()

    def ask(
        self, judge: Callable[..., Answer], cell: Cell | None = None, flagging: bool = False
    ) -> None:
        position, flags, awaits_total = self.position, self.flags.copy(), self.awaits_total

        def work(job: Job) -> Answer:
            analysis = analyze(position, job=job)
            question = quiz.ask_total(analysis, cell) if awaits_total else None
            return question or judge(analysis, flags, job=job)

        if not (self.blank or self.dealer.busy):
            self._flagging, self._waiting = cell if flagging else None, []
            self.judge.start(work)

    def _take_answer(self, answer: Answer) -> None:
        self.advisor.tell(answer.slides)
        flagged, waiting = self._flagging, self._waiting
        self._flagging, self._waiting = None, []
        if flagged is not None and answer.right is not False:
            self.flags[flagged] = True
            # Not after a wrong flag, so that its lesson stays on screen.
            for click in waiting:
                self.click(*click)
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
