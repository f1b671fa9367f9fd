"""What lies between the menus and the status bar: the tabs, and the page or the start page."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import cast

from PySide6.QtCore import QObject, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QIcon, QMouseEvent
from PySide6.QtWidgets import (
    QFrame,
    QMenu,
    QPlainTextEdit,
    QTabBar,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from studio.app.menus import Menus
from studio.app.opening import Opener
from studio.app.workspace import Workspace
from studio.base.text import plain_tip, tr
from studio.ui.board_view import BoardInput
from studio.ui.levels import LevelPanel, picture_of
from studio.ui.models.document import Document, Level, Mode
from studio.ui.page import Page, Shell, screens_of
from studio.ui.painting.scene import Scene
from studio.ui.style import icon
from studio.ui.ways_in import Way, all_ways_in
from studio.ui.widgets.controls import Text, action_button, button, icon_button, named, row

_LONGEST_TIP = 400
_SIDE = QTabBar.ButtonPosition.RightSide
_WIDEST, _NARROWEST = 200, 132
# A longer note scrolls.
_SHORT, _LINES = 240, 3
_PICTURE_SIDE, _CARD = 120, QSize(164, 192)


class TopBar(QWidget):
    def __init__(self, workspace: Workspace, menus: Menus) -> None:
        super().__init__()
        self.tabs = TabBar(workspace, menus.tabs)
        self.tabs.close_requested.connect(menus.close_requested)
        self._list = named(QToolButton(), tr("Tabs"))
        self._list.setToolTip(tr("Tabs"))
        self._list.setProperty("role", "flat")
        self._list.setIcon(icon("tabs"))
        self._list.setMenu(menus.tabs)
        self._list.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self._list.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        solver = action_button(menus.solve)
        solver.setIcon(menus.solve.icon())
        modes = (action_button(action, "mode") for action in menus.modes.values())
        buttons = row(self._list, None, *modes, spacing=4)
        buttons.addSpacing(24)
        buttons.addLayout(row(*map(icon_button, menus.steps), solver, spacing=4))
        buttons.setContentsMargins(0, 0, 0, 5)
        self.setLayout(layout := row(self.tabs, buttons, spacing=4))
        layout.setContentsMargins(8, 0, 12, 0)
        layout.setAlignment(self.tabs, Qt.AlignmentFlag.AlignBottom)
        workspace.touched.connect(self.follow)

    def follow(self) -> None:
        self.tabs.follow()
        self._list.setVisible(self.tabs.count() > 2)
        self.setVisible(self.tabs.count() > 0)


class TabBar(QTabBar):
    """Crowded tabs narrow only while they can still be read, and then scroll."""

    close_requested = Signal(object)

    def __init__(self, workspace: Workspace, menu: QMenu) -> None:
        super().__init__(drawBase=False, expanding=False, movable=True, usesScrollButtons=True)
        self._workspace, self._menu = workspace, menu
        self.setAccessibleName(tr("Open files"))
        # Names that begin alike differ at their ends.
        self.setElideMode(Qt.TextElideMode.ElideMiddle)
        self.currentChanged.connect(self._switch)
        self.tabMoved.connect(workspace.move)

    def follow(self) -> None:
        documents, current = self._workspace.documents, self._workspace.current
        with QSignalBlocker(self):
            while self.count() > len(documents):
                self.removeTab(0)
            while self.count() < len(documents):
                self.setTabButton(self.addTab(""), _SIDE, self._closer())
            for place, name in enumerate(self._workspace.names()):
                document = documents[place]
                text = name.replace("&", "&&") + (" •" if document.modified else "")
                if text != self.tabText(place):
                    self.setTabText(place, text)
                self.setTabToolTip(place, plain_tip(str(document.path or name[:_LONGEST_TIP])))
            if current is not None:
                self.setCurrentIndex(documents.index(current))

    def tabSizeHint(self, index: int) -> QSize:
        return super().tabSizeHint(index).boundedTo(QSize(_WIDEST, _WIDEST))

    def minimumTabSizeHint(self, index: int) -> QSize:
        return self.tabSizeHint(index).boundedTo(QSize(_NARROWEST, _WIDEST))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        place = self.tabAt(event.position().toPoint())
        if event.button() == Qt.MouseButton.MiddleButton and place >= 0:
            self.close_requested.emit(self._workspace.documents[place])

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self.setCurrentIndex(self.tabAt(event.pos()))
        self._menu.popup(event.globalPos())

    def _closer(self) -> QToolButton:
        closer = named(QToolButton(), tr("Close tab"))
        closer.setProperty("role", "flat")
        closer.setIcon(icon("close"))
        closer.setIconSize(QSize(14, 14))
        closer.setFixedSize(22, 22)
        closer.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        closer.clicked.connect(self._close)
        return closer

    def _close(self) -> None:
        closers = [self.tabButton(place, _SIDE) for place in range(self.count())]
        self.close_requested.emit(
            dict(zip(closers, self._workspace.documents, strict=True))[cast(QWidget, self.sender())]
        )

    def _switch(self, place: int) -> None:
        self._workspace.switch_to(self._workspace.documents[place])


class PageHost(QWidget):
    """Builds the page that the document asks for, and drops the one before."""

    # Another page, or a change in its status.
    changed = Signal()
    page_replaced = Signal()
    # With True for an edit or an undo, and False for another level.
    moved_on = Signal(bool)

    def __init__(
        self,
        shell: Shell,
        make_start: Callable[[], QWidget],
        make_levels: Callable[[Document], LevelPanel],
    ) -> None:
        super().__init__()
        self._shell, self._make_start, self._make_levels = shell, make_start, make_levels
        self._document: Document | None = None
        self.page: Page | None = None
        self._kind: object = None
        self._level: Level | None = None
        self.levels: LevelPanel | None = None
        self.start_page: QWidget | None = None
        self._row = row(spacing=0)
        self.setLayout(self._row)

    def present(self, document: Document | None) -> None:
        """With no document, the start page."""
        self.clear()
        self._document = document
        if document is None:
            self.start_page = self._make_start()
            self._row.addWidget(self.start_page)
            self.start_page.show()
            self.page_replaced.emit()
            return
        document.page_changed.connect(self._build_page)
        document.puzzle_changed.connect(self._follow_edit)
        document.history.indexChanged.connect(self._follow_history)
        document.game_dropped.connect(self._tell_of_dropped_game)
        self._level = document.level
        self._shell.area.drop_zoom()
        self._build_page()

    def clear(self) -> None:
        if self._document is not None:
            self._document.disconnect(self)
            self._document.history.disconnect(self)
        self._drop_page()
        self._shell.area.view.board_model.show(None)
        for widget in self.levels, self.start_page:
            if widget is not None:
                _discard(widget)
        self._document = self.levels = self.start_page = None

    def _follow_history(self) -> None:
        self.moved_on.emit(True)

    def _tell_of_dropped_game(self) -> None:
        assert self._document is not None
        text = tr("The recorded game does not fit the changed board, and has been taken off it.")
        self._shell.tell(text, "warn", [(tr("Undo"), self._document.history.undo)])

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
            self.moved_on.emit(False)
        browsing = self.levels is not None and self.levels.list.hasFocus()
        self._drop_page()
        if len(document.levels) > 1 and self.levels is None:
            self.levels = self._make_levels(document)
            self._row.insertWidget(0, self.levels)
        if self.levels is not None:
            self.levels.setVisible(len(document.levels) > 1)
        self._kind = document.puzzle.kind
        pages = screens_of(document.puzzle).pages
        if document.mode not in pages:
            document.mode = next(iter(pages))
        self.page = pages[document.mode](self._shell, document)
        if document.mode is Mode.PLAY and (note := document.puzzle.note.strip()):
            self.page.under.insertWidget(0, _note_view(note))
        self.page.changed.connect(self.changed)
        self._row.addWidget(self.page, 1)
        self.page.show()
        self.page.order_tabs()
        if browsing and self.levels is not None and self.levels.isVisible():
            self.levels.list.setFocus()
        else:
            self._shell.area.setFocus()
        self.page_replaced.emit()

    def _drop_page(self) -> None:
        page, self.page = self.page, None
        if page is None:
            return
        page.leave()
        # It lives on until the event loop deletes it, and the next level may be of another game.
        for source in page.settings, page.document, *page.document.findChildren(QObject):
            source.disconnect(page)
        # The one board view moves from page to page, and keeps its zoom and its cursor.
        area = self._shell.area
        area.attach(BoardInput())
        self.setFocus()
        area.setParent(self.window())
        _discard(page)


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


def _discard(widget: QWidget) -> None:
    """It may be inside one of its own handlers, so it cannot be deleted yet."""
    widget.hide()
    widget.deleteLater()


class StartPage(QFrame):
    def __init__(self, shell: Shell, opener: Opener) -> None:
        super().__init__()
        self.setProperty("role", "stage")
        self._shell, self._column = shell, QVBoxLayout(self)
        places = {place: way for ways in all_ways_in() for place, way in ways.start_page.items()}
        ways = [places[place] for place in sorted(places)]
        cards = [self._card(way, way.picture()) for way in ways if way.picture]
        links = [button(tr(way.label), partial(way.run, shell)) for way in ways if not way.picture]
        recent = [
            button(path.name[:28].replace("&", "&&"), partial(opener.open_paths, [path]), "link")
            for path in opener.recent.paths()[:4]
        ]
        self.setFocusProxy(cards[0])
        self._column.setSpacing(10)
        self._column.addStretch(2)
        self._say("Puzzle Studio", "headline")
        self._say(tr("Design, solve and play Flood-it and Minesweeper."), "muted")
        self._add_row(cards, 18)
        self._add_row([button(tr("Open a file…"), opener.choose_files), *links], 14)
        self._say(
            tr("Drop or paste a file, a code, a screenshot, or a picture for a level."), "muted"
        )
        if recent:
            self._column.addSpacing(14)
            self._say(tr("Recent").upper(), "heading")
            self._add_row(recent, 0)
        self._column.addStretch(3)

    def _say(self, words: str, role: str) -> None:
        self._column.addWidget(text := Text(words, role))
        text.setAlignment(Qt.AlignmentFlag.AlignCenter)

    def _add_row(self, widgets: Sequence[QWidget], gap: int) -> None:
        self._column.addSpacing(gap)
        self._column.addLayout(row(None, *widgets, None, spacing=10))

    def _card(self, way: Way, scene: Scene) -> QToolButton:
        card = QToolButton()
        card.setProperty("role", "card")
        card.setText(tr(way.label))
        card.setIcon(QIcon(picture_of(scene, _PICTURE_SIDE, self._shell.area.devicePixelRatioF())))
        card.setIconSize(QSize(_PICTURE_SIDE, _PICTURE_SIDE + 14))
        card.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
        card.setMinimumSize(_CARD)
        card.setCursor(Qt.CursorShape.PointingHandCursor)
        card.clicked.connect(lambda: way.run(self._shell))
        return card
