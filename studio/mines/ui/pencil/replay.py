"""Replay mode for a pencil puzzle: its solution, and the deductions that lead there."""

from functools import partial

from studio.base.text import as_sentence, tr
from studio.mines import faces
from studio.mines.slides import Slide
from studio.mines.ui import common
from studio.mines.ui.frame import attach_frame
from studio.mines.ui.lesson import Lettered
from studio.mines.ui.models.series import board_of
from studio.mines.ui.painting.drawing import PencilTimeline
from studio.ui.models.document import Document, Session
from studio.ui.models.replay import Replay
from studio.ui.page import Shell
from studio.ui.replay import ReplayPage
from studio.ui.widgets.controls import Text


class PencilReplay(Session):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.board = board_of(document)
        self.replay = Replay[PencilTimeline | None](self, None)
        self.solver = self.task(self._show_answer, shows_error=True)
        self.solver.start(partial(PencilTimeline, self.board))

    def _show_answer(self, timeline: PencilTimeline) -> None:
        self.replay.load(timeline, timeline.length)


class PencilReplayPage(ReplayPage[PencilTimeline | None]):
    manual = "minesweeper#Pencil puzzles"

    def __init__(self, shell: Shell, document: Document) -> None:
        self.session = document.session(PencilReplay)
        super().__init__(shell, document, self.session.replay)
        board = self.session.board
        self._headline, self._text = Text(role="title"), Text(role="muted")
        self._pattern, self._reason = Text(role="muted"), Lettered()
        self.panel.section(tr("Solution"), self._headline, self._text)
        self._this_step = self.panel.section(tr("This step"), self._pattern, self._reason)
        attach_frame(self, None, board.shape)
        self.session.changed.connect(self.show_step)
        hint = tr("Space plays the deductions back. Left and right go one step.")
        self.set_status(hint, common.size_text(board))
        self.show_step()

    def show_step(self) -> None:
        super().show_step()
        timeline, step, error = self.replay.timeline, self.replay.step, self.session.solver.error
        slide = timeline.solution.slide(step) if timeline else Slide("")
        self._this_step.setVisible(bool(slide.text))
        self._pattern.say(slide.caption)
        self._reason.say(slide.text)
        self._reason.setAccessibleName(slide.spoken())
        if timeline is None:
            # The answer need not wait for its proofs.
            board = self.session.board
            common.show_tiles(self, board, faces.pencil_tiles(board, board.mines))
            self._headline.say("" if error else tr("Solving…"))
            self._text.say(error and as_sentence(error))
            return
        found = timeline.solution.found
        words = {True: tr("Unique"), False: tr("One of several"), None: tr("Undecided")}
        self._headline.say(words[found.unique], "good" if found.unique else "warn")
        self._text.say(found.summary)
