"""Checks a pencil board for uniqueness while it is painted, and chooses its clues."""

from dataclasses import replace

import numpy as np

from studio.base.jobs import Job
from studio.base.text import tr, tr_count
from studio.mines.board import OPEN, MineBoard
from studio.mines.pencil.choosing import Ease, Undecidable, choose_clues
from studio.mines.pencil.uniqueness import Uniqueness, uniqueness
from studio.mines.ui.models.series import board_of
from studio.ui.models.document import Document, Session
from studio.ui.models.editor import Improvement
from studio.ui.models.settings import Setting
from studio.ui.task import Task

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
