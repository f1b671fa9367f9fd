"""A tab that deals one game after another, of either game."""

from collections.abc import Iterable
from typing import Any, Self

from PySide6.QtCore import QObject

from studio.board.puzzle import Puzzle
from studio.ui.models.document import Document
from studio.ui.models.settings import Setting, Settings


def store_preset(settings: Settings, setting: Setting[str], numbers: Iterable[object]) -> None:
    settings.set(setting, " ".join(map(str, numbers)))


class Series(QObject):
    """A subclass holds one game's terms of dealing.

    The tab deals only while nobody has touched it. Any edit, or a save, makes the board the
    user's own, which no deal may replace.
    """

    # The tab's name, not yet translated.
    title: str

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.document = document

    @classmethod
    def of(cls, document: Document) -> Self | None:
        return None if document.origin or document.modified else document.findChild(cls)

    def stored(self) -> dict[str, Any]:
        """The JSON values from which the series goes on after a restart."""
        raise NotImplementedError

    def put(self, puzzle: Puzzle) -> None:
        """Deals a board. It is no edit, so the sessions and the page stay."""
        document, level = self.document, self.document.level
        assert self.of(document) is self
        if puzzle.board is not level.puzzle.board:
            document.editor.forget_board()
            level.result = None
        level.puzzle = puzzle
        # An edit that was undone would put an earlier game back over this one.
        document.history.clear()
        document.refresh(document.row)
        document.touched.emit()
