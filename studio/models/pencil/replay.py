"""The steps of a pencil puzzle's solution, and the place in them."""

from functools import partial

from studio.models.document import Document, Session
from studio.models.mines.series import board_of
from studio.models.replay import Replay
from studio.render.pencil_export import PencilTimeline


class PencilReplay(Session):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.board = board_of(document)
        self.replay = Replay[PencilTimeline | None](self, None)
        self.solver = self.task(self._show_answer, shows_error=True)
        self.solver.start(partial(PencilTimeline, self.board))

    def _show_answer(self, timeline: PencilTimeline) -> None:
        self.replay.load(timeline, timeline.length)
