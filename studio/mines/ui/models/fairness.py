"""Checks a painted board for fairness while it is painted, and works out repairs."""

import numpy as np

from studio.base.jobs import Job
from studio.base.text import tr, tr_count
from studio.board.grid import Mask
from studio.mines.board import OPEN, MineBoard
from studio.mines.design import Verdict, fair_starts, move_mines, open_cells, verdict
from studio.mines.ui.models.series import board_of
from studio.ui.models.document import Document, Session
from studio.ui.models.editor import Improvement
from studio.ui.task import Task


def by_moving_mines(board: MineBoard, job: Job) -> Improvement:
    fair = move_mines(board, job=job)
    moved = int(np.count_nonzero(board.mines & ~fair.mines))
    message = tr_count("Moving {n} mine made it fair.", "Moving {n} mines made it fair.", moved)
    return _repaired(board, fair, message if moved else "")


def by_opening_cells(board: MineBoard, job: Job) -> Improvement:
    fair = open_cells(board, job=job)
    opened = int(np.count_nonzero((fair.cells == OPEN) & (board.cells != OPEN)))
    message = tr_count(
        "Opening {n} cell from the start made it fair.",
        "Opening {n} cells from the start made it fair.",
        opened,
    )
    return _repaired(board, fair, message if opened else "")


def _repaired(board: MineBoard, fair: MineBoard, message: str) -> Improvement:
    if not message:
        message = tr("Starting at the green cross made it fair.")
    elif fair.start != board.start:
        message = tr("{repair} The green cross is the start.").format(repair=message)
    return Improvement(fair, message)


class FairnessSession(Session):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.verdict: Task[Verdict] = self.task()
        self.starts: Task[Mask] = self.task()

    def check(self, starts_too: bool) -> None:
        """Starts whatever has not been worked out for the board on show."""
        board = board_of(self.document)
        self.verdict.ensure(board, lambda job: verdict(board, job=job))
        if self.verdict.value is None:
            self.starts.clear()
        elif starts_too:
            self.starts.ensure(board, lambda job: fair_starts(board, job=job))
