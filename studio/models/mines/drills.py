"""A tab that sets one drill after another."""

from contextlib import suppress
from typing import Any

import numpy as np

from studio.common.jobs import Job
from studio.common.puzzle import PackDetails
from studio.common.text import tr, tr_later
from studio.mines.board import COVERED, Position, PositionPuzzle
from studio.mines.drills import Topic, drill, lost_positions
from studio.mines.game_log import GameLog
from studio.models.document import Document, Mode
from studio.models.profile import Profile
from studio.models.series import Series
from studio.models.settings import Setting

TOPIC = Setting("mines/drill", Topic.ONE_ONE.value)


def blank_drill() -> PositionPuzzle:
    """Stands in while there is no position to ask about."""
    return PositionPuzzle(Position(np.full((8, 8), COVERED, np.int8)))


def new_drills(profile: Profile) -> Document:
    document = Document(profile, [blank_drill()], PackDetails(tr("Drills")), Mode.PLAY)
    stored = profile.settings.get(TOPIC)
    DrillSeries(document, Topic(stored) if stored in list(Topic) else Topic.ONE_ONE)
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
        """Only the first answer to a drill counts."""
        if self.unanswered:
            self.right, self.asked, self.unanswered = self.right + right, self.asked + 1, False

    def choose(self, topic: Topic) -> None:
        self.topic, self.right, self.asked, self.seen = topic, 0, 0, frozenset()
        self.unanswered = False
        self.document.profile.settings.set(TOPIC, topic.value)


def next_drill(
    topic: Topic, log: GameLog, seen: frozenset[str], job: Job
) -> tuple[Position | None, frozenset[str]]:
    """With the lost games seen so far. After the oldest, the newest comes again."""
    if topic is not Topic.LOSSES:
        return drill(topic, job=job), seen
    for game_id, position in lost_positions(log, seen, job):
        return position, seen | {game_id}
    return next_drill(topic, log, frozenset(), job) if seen else (None, seen)
