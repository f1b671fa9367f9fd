"""Checks a pencil board for uniqueness while it is painted, and chooses its clues."""

from dataclasses import replace

import numpy as np

from studio.common.jobs import Job
from studio.common.text import tr, tr_count
from studio.mines.board import OPEN, MineBoard
from studio.mines.pencil.choosing import Ease, Undecidable, choose_clues
from studio.mines.pencil.uniqueness import Uniqueness, uniqueness
from studio.models.document import Document, Session
from studio.models.editor import Improvement
from studio.models.mines.series import board_of
from studio.models.settings import Setting
from studio.workers.task import Task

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


def with_chosen_clues(ease: Ease, board: MineBoard, job: Job) -> Improvement:
    try:
        chosen = choose_clues(board, ease, job=job)
    except Undecidable as obstacle:
        return Improvement(board, str(obstacle), obstacle.cells)
    count = int(np.count_nonzero(chosen.clues))
    message = tr_count("{n} clue decides every mine.", "{n} clues decide every mine.", count)
    return Improvement(chosen, message)


class ClueSession(Session):
    """Whether a pencil board's clues decide every mine."""

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        board = board_of(document)
        self.found: Task[Uniqueness] = self.task()
        self.found.start(lambda job: uniqueness(board, job=job))
