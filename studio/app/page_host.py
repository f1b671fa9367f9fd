"""The middle of the window: the current document's page, beside its list of levels."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from studio.app.start_page import StartPage
from studio.base.text import tr
from studio.ui.board_view import BoardInput
from studio.ui.levels import LevelPanel
from studio.ui.models.document import Document, Level, Mode
from studio.ui.page import Page, screens_of
from studio.ui.widgets.controls import Text, discard, named, row

if TYPE_CHECKING:
    from studio.app.window import MainWindow

# A longer note scrolls.
_SHORT, _LINES = 240, 3


class PageHost(QWidget):
    """Builds the page that the document asks for, and drops the one before."""

    def __init__(self, window: MainWindow) -> None:
        super().__init__()
        self._window = window
        self._document: Document | None = None
        self.page: Page | None = None
        self._kind: object = None
        self._level: Level | None = None
        self.levels: LevelPanel | None = None
        self.start_page: QWidget | None = None
        self._row = row(spacing=0)
        self.setLayout(self._row)

    def present(self, document: Document | None) -> None:
        """Shows a document, or with None the start page."""
        self.clear()
        self._document = document
        if document is None:
            self.start_page = StartPage(self._window, self._window.opener)
            self._row.addWidget(self.start_page)
            self.start_page.show()
            self._window.follow_page()
            return
        document.page_changed.connect(self._build_page)
        document.puzzle_changed.connect(self._follow_edit)
        document.history.indexChanged.connect(self._follow_history)
        document.game_dropped.connect(self._tell_of_dropped_game)
        self._level = document.level
        self._window.area.drop_zoom()
        self._build_page()

    def clear(self) -> None:
        if self._document is not None:
            self._document.disconnect(self)
            self._document.history.disconnect(self)
        self._drop_page()
        self._window.area.view.board_model.show(None)
        discard(self.levels, self.start_page)
        self._document = self.levels = self.start_page = None

    def _follow_history(self) -> None:
        self._window.banner.dismiss()

    def _tell_of_dropped_game(self) -> None:
        assert self._document is not None
        text = tr("The recorded game does not fit the changed board, and has been taken off it.")
        self._window.tell(text, "warn", [(tr("Undo"), self._document.history.undo)])

    def _follow_edit(self) -> None:
        """Design follows edits by itself, unless one changes the rules."""
        document = self._document
        if document is None:
            return
        if document.mode is not Mode.DESIGN or document.puzzle.kind is not self._kind:
            self._build_page()

    def _build_page(self) -> None:
        document = self._document
        assert document is not None
        if document.level is not self._level:
            self._level = document.level
            if not self._window.banner.passing.whole_file:
                self._window.banner.dismiss()
        browsing = self.levels is not None and self.levels.list.hasFocus()
        self._drop_page()
        if len(document.levels) > 1 and self.levels is None:
            pack = self._window.menus.pack
            self.levels = LevelPanel(document, pack.buttons, pack.edits)
            self.levels.list.about_to_choose.connect(self._window.settle)
            self._row.insertWidget(0, self.levels)
        if self.levels is not None:
            self.levels.setVisible(len(document.levels) > 1)
        self._kind = document.puzzle.kind
        pages = screens_of(document.puzzle).pages
        if document.mode not in pages:
            document.mode = next(iter(pages))
        self.page = pages[document.mode](self._window, document)
        if document.mode is Mode.PLAY and (note := document.puzzle.note.strip()):
            self.page.under.insertWidget(0, _note_view(note))
        self.page.changed.connect(self._window.follow)
        self._row.addWidget(self.page, 1)
        self.page.show()
        self.page.order_tabs()
        if browsing and self.levels is not None and self.levels.isVisible():
            self.levels.list.setFocus()
        else:
            self._window.area.setFocus()
        self._window.follow_page()

    def _drop_page(self) -> None:
        page, self.page = self.page, None
        if page is None:
            return
        page.leave()
        # It lives on until the event loop deletes it, and the next level may be of another game.
        for source in page.settings, page.document, *page.document.findChildren(QObject):
            source.disconnect(page)
        # The one board view moves from page to page, and keeps its zoom and its cursor.
        area = self._window.area
        area.attach(BoardInput())
        self.setFocus()
        area.setParent(self)
        discard(page)


def _note_view(note: str) -> QWidget:
    """Shows what the author has to say to the player, and leaves the board its room."""
    if len(note) <= _SHORT and note.count("\n") < _LINES:
        label = Text(note)
        label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        label.setMinimumWidth(1)
        return label
    view = named(QPlainTextEdit(note, readOnly=True, tabChangesFocus=True), tr("Note"))
    view.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    view.setFixedHeight((_LINES + 1) * view.fontMetrics().lineSpacing() + 4)
    return view
