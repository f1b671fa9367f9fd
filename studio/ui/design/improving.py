"""Tuning, repairs and the choice of clues: the search for a better board, and its controls."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from studio.base.jobs import Job, Steps
from studio.base.text import as_sentence, tr
from studio.board.grid import Mask
from studio.ui.models.document import Document, Mode
from studio.ui.models.editor import Improvement
from studio.ui.models.session import Session
from studio.ui.page import Page
from studio.ui.task import Task
from studio.ui.widgets.controls import ProgressLine, Text, action_button, row
from studio.ui.widgets.panel import Section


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
        """Runs `improve` on the board. The label names the undo step."""
        self._label, self.document.editor.remark = label, ""
        self.search.start(partial(improve, self.document.puzzle.board))

    def _follow_mode(self) -> None:
        """Ends the search outside Design, so that no board changes under a player."""
        if self.document.mode is not Mode.DESIGN:
            self.search.clear()

    def _apply(self, found: Improvement) -> None:
        document, before = self.document, found.origin or self.document.puzzle.board
        # A stroke under way is about to end this search, and must not be lost to it.
        if document.editor.draft is None:
            document.edit_board(found.board, self._label)
            document.editor.before, document.editor.remark = before, found.message
            document.editor.changed.emit()


class ImproveSection(Section):
    """Add any controls, then `add_buttons` with the commands that `offer` made."""

    def __init__(
        self, page: Page, heading: str, describe: Callable[[Any], str], stop_key: str = ""
    ) -> None:
        """`describe` puts the search's latest report, or None, into words."""
        super().__init__(heading)
        self._page, self._describe, self._stop_key = page, describe, stop_key
        self._message, self._progress = Text(role="muted"), ProgressLine(heading)
        page.panel.add(self)

    @property
    def improver(self) -> Improver:
        return self._page.document.session(Improver)

    def offer(
        self,
        label: str,
        improve: Callable[[], Callable[[Any, Job], Improvement]],
        key: str,
        tip: str,
        enabled: Callable[[], object] | None = None,
    ) -> QAction:
        """Adds a command that starts a search. `improve` reads the controls, and returns it."""
        return self._page.command(
            label,
            lambda: self.improver.start(label, improve()),
            key,
            tip=tip,
            enabled=enabled,
            visible=lambda: not self.improver.search.busy,
        )

    def add_buttons(self, *actions: QAction, after: Sequence[QWidget] = ()) -> None:
        stop = self._page.command(
            tr("Stop"),
            lambda: self.improver.search.stop(),
            self._stop_key or (),
            visible=lambda: self.improver.search.busy,
        )
        controls = row(*after, *map(action_button, (*actions, stop)))
        if after:
            controls.setStretch(0, 1)
        self.add(controls, self._progress, self._message)

    def follow(self) -> None:
        search, remark = self.improver.search, self._page.document.editor.remark
        self._progress.setVisible(search.busy and isinstance(search.progress, Steps))
        self._progress.show_steps(search.progress)
        text = self._describe(search.progress) if search.busy else search.error or remark
        failed = search.error or self.improver.obstacle is not None
        self._message.say(text and as_sentence(text), "bad" if failed else "")
