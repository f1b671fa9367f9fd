"""State that outlives a page: sessions on the current board, and a tab's series of deals."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, Self, TypeVar

from PySide6.QtCore import QObject, Signal

from studio.board.puzzle import Puzzle
from studio.ui.models.settings import Setting, Settings
from studio.ui.task import Task, Value, cancel_tasks

if TYPE_CHECKING:
    from studio.ui.models.document import Document


class Session(QObject):
    """State about the current board, such as a game or a search, that outlives a page.

    It is closed when the board is edited or another level is chosen, and its tasks with it,
    so nothing about an older board can reach the screen.
    """

    changed = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.document = document

    def task(
        self,
        done: Callable[[Value], object] | None = None,
        report: Callable[[Any], object] | None = None,
        shows_error: bool = False,
    ) -> Task[Value]:
        """Makes a task whose every change is a change of this session."""
        task = Task(self, done, report, shows_error)
        task.changed.connect(self.changed)
        return task

    def close(self) -> None:
        # A page that heard of it would ask for a new session, while the board is still the old one.
        self.blockSignals(True)
        cancel_tasks(self)
        # It lives on until the event loop deletes it, and must hear of no other board.
        self.document.disconnect(self)
        self.deleteLater()

    def retranslate(self) -> None:
        """Gets rid of words in the old language: by closing, unless it holds the user's play."""
        self.document.sessions.pop(type(self)).close()


AnySession = TypeVar("AnySession", bound=Session)


def store_preset(settings: Settings, setting: Setting[str], numbers: Iterable[object]) -> None:
    settings.set(setting, " ".join(map(str, numbers)))


class Series(QObject):
    """Deals one board after another into a tab. A subclass holds one game's terms.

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
        """Returns the JSON values from which the series goes on after a restart."""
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
        document.refresh()
        document.touched.emit()
