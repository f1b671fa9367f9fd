"""Tuning the board on show to a target."""

import numpy as np

from studio.common.text import tr
from studio.flood.targets import Target, Tuned
from studio.flood.tuning import tune
from studio.models.document import Document, Session
from studio.models.editor import Proposal
from studio.models.flood.par import flood_puzzle
from studio.workers.worker import Worker


class Tuner(Session):
    """What it finds becomes the editor's proposal."""

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.message = ""
        self.worker = Worker(self)
        self.worker.progressed.connect(self._take_progress)
        self.worker.finished.connect(self._finish)
        self.worker.failed.connect(self._say)
        self.worker.busy_changed.connect(self.changed)

    def start(self, target: Target) -> None:
        board = flood_puzzle(self.document).board
        self.message = tr("Measuring the board as it is…")
        self.worker.start(lambda job: tune(board, target, np.random.default_rng(), job=job))

    def stop(self) -> None:
        self.message = ""
        self.worker.stop()

    def _take_progress(self, nearest: Tuned) -> None:
        self._say(
            tr("Nearest so far: {standing}. Boards tried: {tries}.").format(
                standing=nearest.standing, tries=nearest.tries
            )
        )

    def _finish(self, tuned: Tuned) -> None:
        self.message = "" if tuned.changed.any() else tuned.sentence
        if tuned.changed.any():
            self.document.editor.proposal = Proposal(tuned.board, tr("Tune"), tuned.sentence)
            self.document.editor.changed.emit()

    def _say(self, message: str) -> None:
        self.message = message
        self.changed.emit()
