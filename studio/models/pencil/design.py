"""Checks a pencil board for uniqueness while it is painted, and chooses its clues."""

from dataclasses import replace
from functools import partial

import numpy as np

from studio.common.grid import Mask
from studio.common.jobs import Job
from studio.common.text import tr, tr_count
from studio.mines.board import OPEN, MineBoard
from studio.mines.pencil.choosing import Ease, Undecidable, choose_clues
from studio.mines.pencil.uniqueness import Uniqueness, uniqueness
from studio.models.document import Document, Session
from studio.models.editor import Proposal
from studio.models.mines.series import board_of
from studio.models.settings import Setting
from studio.workers.worker import Worker

EASE = Setting("pencil/ease", Ease.MEDIUM.value, choices=tuple((ease.value, "") for ease in Ease))


def switch_rules(document: Document) -> None:
    """Turns an ordinary board into a pencil puzzle, or back. A start becomes a clue."""
    board = board_of(document)
    cells = board.cells.copy()
    if board.start is not None:
        cells[board.start] = OPEN
    document.edit_board(
        replace(board, cells=cells, pencil=not board.pencil), tr("Change the rules")
    )


def _propose(board: MineBoard, ease: Ease, job: Job) -> Proposal | Undecidable:
    try:
        chosen = choose_clues(board, ease, job=job)
    except Undecidable as obstacle:
        return obstacle
    count = int(np.count_nonzero(chosen.clues))
    message = tr_count("{n} clue decides every mine.", "{n} clues decide every mine.", count)
    return Proposal(chosen, tr("Choose the clues"), message)


class ClueSession(Session):
    """Whether a pencil board's clues decide every mine, and the search for clues that do."""

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.board = board = board_of(document)
        self.found: Uniqueness | None = None
        self.problem = ""
        # The cells that no choice of clues decides, once that has been tried.
        self.hopeless: Mask | None = None
        self._judge, self.chooser = Worker(self), Worker(self)
        self._judge.finished.connect(self._take_verdict)
        self.chooser.finished.connect(self._take_clues)
        self.chooser.busy_changed.connect(self.changed)
        for worker in self._judge, self.chooser:
            worker.failed.connect(self._fail)
        self._judge.start(lambda job: uniqueness(board, job=job))

    @property
    def undecided(self) -> Mask:
        if self.hopeless is not None:
            return self.hopeless
        return np.zeros(self.board.shape, np.bool_) if self.found is None else self.found.undecided

    def choose(self, ease: Ease) -> None:
        self.problem = ""
        self.chooser.start(partial(_propose, self.board, ease))

    def _take_verdict(self, found: Uniqueness) -> None:
        self.found = found
        self.changed.emit()

    def _take_clues(self, outcome: Proposal | Undecidable) -> None:
        if isinstance(outcome, Undecidable):
            self.hopeless = outcome.cells
            self._fail(str(outcome))
        else:
            self.document.editor.proposal = outcome
            self.document.editor.changed.emit()

    def _fail(self, message: str) -> None:
        self.problem = message
        self.changed.emit()
