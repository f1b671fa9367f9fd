"""Checks a painted board for fairness while it is painted, and works out repairs."""

from collections.abc import Callable
from functools import partial

import numpy as np

from studio.common.grid import Mask
from studio.common.jobs import Job
from studio.common.text import tr, tr_count
from studio.mines.board import OPEN, MineBoard
from studio.mines.design import Verdict, fair_starts, move_mines, open_cells, verdict
from studio.mines.tiling import stuck_place
from studio.models.document import Document, Session
from studio.models.editor import Proposal
from studio.models.mines.series import board_of
from studio.workers.worker import Worker

Repair = Callable[[MineBoard, Job], Proposal]


def by_moving_mines(board: MineBoard, job: Job) -> Proposal:
    fair = move_mines(board, job=job)
    moved = int(np.count_nonzero(board.mines & ~fair.mines))
    message = tr_count("Moving {n} mine makes it fair.", "Moving {n} mines makes it fair.", moved)
    return _proposal(board, fair, tr("Move mines"), message if moved else "")


def by_opening_cells(board: MineBoard, job: Job) -> Proposal:
    fair = open_cells(board, job=job)
    opened = int(np.count_nonzero((fair.cells == OPEN) & (board.cells != OPEN)))
    message = tr_count(
        "Opening {n} cell from the start makes it fair.",
        "Opening {n} cells from the start makes it fair.",
        opened,
    )
    return _proposal(board, fair, tr("Open cells"), message if opened else "")


def _proposal(board: MineBoard, fair: MineBoard, label: str, message: str) -> Proposal:
    if not message:
        message = tr("Starting at the green cross makes it fair.")
    elif fair.start != board.start:
        message = tr("{repair} The green cross is the start.").format(repair=message)
    return Proposal(fair, label, message)


class FairnessSession(Session):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._judge, self._scout, self.repairer = Worker(self), Worker(self), Worker(self)
        self._judge.finished.connect(self._take_verdict)
        self._scout.finished.connect(self._take_starts)
        self.repairer.finished.connect(self._propose)
        self.repairer.busy_changed.connect(self.changed)
        for worker in self._judge, self._scout, self.repairer:
            worker.failed.connect(self._fail)
        self._check(board_of(document))

    def follow_deal(self) -> None:
        """A series' sessions outlive its boards."""
        if (board := board_of(self.document)) is not self.board:
            self._check(board)

    def rest(self) -> None:
        """Out of sight, nothing but a repair that was asked for should take time from a game."""
        self._scout.cancel()

    def find_starts(self) -> None:
        board = self.board
        if self.verdict is not None and self.starts is None and not self._scout.busy:
            self._scout.start(lambda job: fair_starts(board, job=job))

    def repair(self, way: Repair) -> None:
        self.problem = ""
        self.repairer.start(partial(way, self.board))

    def _check(self, board: MineBoard) -> None:
        self.board, self.problem = board, ""
        self.verdict: Verdict | None = None
        self.stuck: Mask = np.zeros(board.shape, np.bool_)
        self.starts: Mask | None = None
        self._scout.cancel()
        self.repairer.cancel()
        self._judge.start(lambda job: verdict(board, job=job))

    def _take_verdict(self, found: Verdict) -> None:
        self.verdict, self.stuck = found, stuck_place(found.stuck, found.opened)
        self.changed.emit()

    def _take_starts(self, starts: Mask) -> None:
        self.starts = starts
        self.changed.emit()

    def _propose(self, proposal: Proposal) -> None:
        if self.board == board_of(self.document):
            self.document.editor.proposal = proposal
            self.document.editor.changed.emit()

    def _fail(self, message: str) -> None:
        self.problem = message
        self.changed.emit()
