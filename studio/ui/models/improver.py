"""Tuning, repairs and the choice of clues: searches for a better board than the one on show."""

from collections.abc import Callable
from functools import partial
from typing import Any

from studio.base.jobs import Job
from studio.board.grid import Mask
from studio.ui.models.document import Document, Mode, Session
from studio.ui.models.editor import Improvement
from studio.ui.task import Task


class Improver(Session):
    """Applies what it finds at once, as one undo step, so that Save writes what is on screen."""

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.search: Task[Improvement] = self.task(self._apply, shows_error=True)
        self._label = ""
        document.page_changed.connect(self._follow_mode)

    @property
    def obstacle(self) -> Mask | None:
        return self.search.value and self.search.value.obstacle

    def start(self, label: str, improve: Callable[[Any, Job], Improvement]) -> None:
        """`improve` gets the board. The label names the undo step."""
        self._label, self.document.editor.remark = label, ""
        self.search.start(partial(improve, self.document.puzzle.board))

    def _follow_mode(self) -> None:
        """No board changes under a player."""
        if self.document.mode is not Mode.DESIGN:
            self.search.clear()

    def _apply(self, found: Improvement) -> None:
        document, before = self.document, found.origin or self.document.puzzle.board
        # A stroke under way is about to end this search, and must not be lost to it.
        if document.editor.draft is None:
            document.edit_board(found.board, self._label)
            document.editor.before, document.editor.remark = before, found.message
            document.editor.changed.emit()
