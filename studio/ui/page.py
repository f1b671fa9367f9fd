"""A page is one mode of one level: the board, what lies under it, and the side panel."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any, ClassVar, Generic, Protocol, cast

from PySide6 import QtWidgets
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction, QKeyEvent
from PySide6.QtWidgets import QWidget

from studio.base.jobs import Job
from studio.base.text import tr
from studio.board.editing import Box
from studio.board.kind import load
from studio.board.puzzle import Puzzle
from studio.ui.board_area import BoardArea
from studio.ui.board_view import BoardInput
from studio.ui.dialogs import Dialogs, Result
from studio.ui.models.document import AnyPuzzle, Document, Level, Mode
from studio.ui.models.profile import Profile
from studio.ui.models.settings import SIDE_PANEL, Settings
from studio.ui.painting.scene import Scene
from studio.ui.widgets.banner import Offer
from studio.ui.widgets.controls import Key, Tone, column, make_action, row
from studio.ui.widgets.panel import Panel, PanelTab


class Shell(Protocol):
    """What a page may ask of the window."""

    area: BoardArea
    dialogs: Dialogs
    profile: Profile

    def tell(
        self, text: str, tone: Tone = "", offers: Sequence[Offer] = (), whole_file: bool = False
    ) -> None:
        """Shows a banner until the next edit or undo, or level unless it is on the whole file."""

    @property
    def host(self) -> QWidget:
        """The parent of pages."""

    @property
    def page(self) -> "Page | None": ...

    @property
    def add_level(self) -> QAction: ...

    @property
    def told(self) -> str:
        """What the banner says now."""

    def confirm(self, text: str) -> None:
        """Shows a passing word in the status bar."""

    def settle(self) -> None:
        """Has the page turn half-made input into an edit."""

    def add_document(self, document: Document) -> None: ...

    def open_sample(self, name: str, mode: Mode = Mode.PLAY, row: int = 0) -> None: ...

    def wait_for(self, label: str, work: Callable[[Job], Result]) -> Result | None:
        """Runs a job behind a progress dialog. None if it is canceled, or fails and says so."""


class Undoable(Protocol):
    """The part of QUndoStack that a game has too."""

    def canUndo(self) -> bool: ...

    def canRedo(self) -> bool: ...

    def undo(self) -> None: ...

    def redo(self) -> None: ...


class Commands:
    """Lets a QObject make actions that follow conditions."""

    @cached_property
    def _conditions(self) -> list[tuple[Callable[[bool], None], Callable[[], object]]]:
        return []

    def command(
        self,
        text: str,
        run: Callable[[], object],
        keys: Key | Sequence[Key] = (),
        icon_name: str = "",
        tip: str = "",
        *,
        enabled: Callable[[], object] | None = None,
        visible: Callable[[], object] | None = None,
        checked: Callable[[], object] | None = None,
        menu: QtWidgets.QMenu | None = None,
    ) -> QAction:
        """Adds an action to a menu. A page's own actions are shown in the Puzzle menu."""

        def settle_and_run() -> None:
            self.settle()
            run()

        owner = cast(QWidget, self)
        action = make_action(owner, text, settle_and_run, keys, icon_name, tip)
        action.setCheckable(checked is not None)
        states = action.setEnabled, action.setVisible, action.setChecked
        for apply, holds in zip(states, (enabled, visible, checked), strict=True):
            if holds is not None:
                self._conditions.append((apply, holds))
        (menu or owner).addAction(action)
        return action

    def update_commands(self) -> None:
        for apply, holds in self._conditions:
            apply(bool(holds()))

    def settle(self) -> None:
        """Called before each command."""


class Page(QWidget, BoardInput, Commands):
    """Holds no state worth keeping: the window builds it anew whenever that is convenient.

    It does so when the tab, level, mode, theme or language changes, and outside Design also when
    the puzzle is edited. State belongs in a `Session`.
    """

    # The status line, or what can be undone.
    changed = Signal()
    # What F1 opens: a page of the manual, and after a # one of its headings.
    manual: ClassVar[str]

    def __init__(self, shell: Shell, document: Document) -> None:
        # Qt styles a widget and all its children anew at each change of parent.
        super().__init__(shell.host)
        self.shell, self.document = shell, document
        self.view = shell.area.view
        self.undoable: Undoable | None = None
        # What the mouse and keys do now, and what this board is.
        self.hint, self.details = "", ""
        self.panel = Panel()
        self.stage = QtWidgets.QFrame()
        self.stage.setProperty("role", "stage")
        self.under = column(spacing=10)
        self.beside = row(self.under, spacing=12)
        self.beside.setContentsMargins(12, 14, 12, 12)
        self.beside.setStretch(0, 1)
        self.stage.setLayout(self.beside)
        self._panel_tab = PanelTab()
        self._panel_tab.clicked.connect(self.show_panel)
        self.setLayout(row(self.stage, self.panel, self._panel_tab, spacing=0))
        self._follow_panel()
        self.under.addWidget(shell.area, 1)
        shell.area.attach(self)
        shell.area.show()
        self.settings.changed.connect(self._follow_panel)

    @property
    def settings(self) -> Settings:
        return self.document.profile.settings

    def show_scene(self, scene: Scene, changed: Box | None = None) -> None:
        if self.view.input is self:
            self.view.board_model.show(scene, changed)

    def show_panel(self) -> None:
        """Brings back a hidden side panel, for a command whose answer is in it."""
        self.settings.set(SIDE_PANEL, True)

    def set_status(self, hint: str, details: str | None = None) -> None:
        self.hint, self.details = hint, self.details if details is None else details
        self.update_commands()
        self.changed.emit()

    def way_to(self, text: str, mode: Mode, variant: str, key: str, **more: Any) -> QAction:
        """Adds a command that shows another page."""
        return self.command(text, lambda: self.document.show(mode, variant), key, **more)

    def next_level_command(
        self, won: Callable[[], object], keys: Key | Sequence[Key] = "N"
    ) -> QAction:
        """Adds the way on, which shows once the level is won unless it is the last."""
        document = self.document
        return self.command(
            tr("Next level"),
            lambda: document.choose(document.row + 1),
            keys,
            visible=lambda: won() and document.row + 1 < len(document.levels),
        )

    def submenu(self, title: str) -> QtWidgets.QMenu:
        menu = QtWidgets.QMenu(title, self)
        self.addAction(menu.menuAction())
        return menu

    def separate_commands(self) -> None:
        separator = QAction(self)
        separator.setSeparator(True)
        self.addAction(separator)

    def order_tabs(self) -> None:
        """Makes Tab go from the board through the controls in the order of the layout."""
        widgets = _laid_out(self.layout())
        reachable = (each for each in widgets if each.focusPolicy() != Qt.FocusPolicy.NoFocus)
        for first, second in pairwise([self.view, *reachable]):
            self.setTabOrder(first, second)

    def puzzle_shown(self) -> Puzzle:
        """Returns the puzzle with the moves on show as its solution or recording, to animate."""
        return self.document.level.to_save()

    def game_shown(self) -> Puzzle:
        """Returns the same for a replay file, which needs a recording even of the solver."""
        return self.puzzle_shown()

    def settle(self) -> None:
        """Turns half-made input, such as a number being typed, into an edit.

        Buttons and lists take no focus at a click, so a field never hears that it was left.
        """
        if isinstance(field := self.focusWidget(), QtWidgets.QAbstractSpinBox):
            field.interpretText()

    def reveal(self, run: Callable[[], object]) -> None:
        """Runs a command that shows or gives out what Play hides. A page may first offer it."""
        run()

    def leave(self) -> None:
        """Called just before the page goes."""

    def copy(self, cut: bool = False) -> bool:
        """Copies the selection. With False the window copies the board's share code."""
        return False

    def paste(self) -> bool:
        """Pastes cells. With False the window opens what the clipboard holds."""
        return False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Makes the page's keys work from a button of its panel too."""
        if self.view.hasFocus() or not self.take_key(event):
            event.ignore()

    def _follow_panel(self) -> None:
        parts = self._panel_tab, self.panel
        coming, going = parts[::-1] if self.settings.get(SIDE_PANEL) else parts
        if (focused := self.focusWidget()) is not None and going.isAncestorOf(focused):
            self.view.setFocus()
        going.hide()
        coming.show()


def _laid_out(layout: QtWidgets.QLayout | None) -> Iterator[QWidget]:
    # Not by `itemAt`: PySide keeps its wrapper of an item that Qt has deleted, and later hands
    # that out for whatever new object has the same address.
    if layout is None or (owner := layout.parentWidget()) is None:
        return
    parts = [child for child in owner.children() if isinstance(child, QWidget)]
    inner = [child for child in layout.children() if isinstance(child, QtWidgets.QLayout)]
    places: dict[int, QWidget | QtWidgets.QLayout] = {layout.indexOf(part): part for part in parts}
    places |= {layout.indexOf(part): part for part in inner}
    for part in (places[place] for place in sorted(places) if place >= 0):
        if isinstance(part, QtWidgets.QLayout):
            yield from _laid_out(part)
            continue
        yield part
        content = part.widget() if isinstance(part, Panel) else part
        yield from _laid_out(content.layout() if content else None)


@dataclass(frozen=True)
class Caption:
    """What the level list says under a title."""

    text: str
    done: bool = False
    star: bool = False
    # Takes the place of the text outside Play, where it would give cells away.
    spoiler: str = ""


@dataclass(frozen=True)
class Screens(Generic[AnyPuzzle]):
    """How the window shows one kind of puzzle."""

    pages: Mapping[Mode, Callable[[Shell, Document], Page]]
    # The Solve action, in any mode.
    solve: Callable[[Shell, Document], None]
    thumbnail: Callable[[AnyPuzzle], Scene]
    caption: Callable[[Profile, Level], Caption]
    # A new level to follow this one.
    blank: Callable[[AnyPuzzle], AnyPuzzle]
    # The mode in which a file opens.
    first_mode: Callable[[AnyPuzzle], Mode]
    # In place of the thumbnail in Design, where that hides what the designer has painted.
    picture: Callable[[AnyPuzzle], Scene] | None = None
    # Whether one that is read from a screenshot is there to be asked, and is no work to save.
    is_question: bool = False
    # Whether other programs' files give only the clues, so that Design would give the answer away.
    plays_imports: bool = False


def screens_of(puzzle: Puzzle) -> Screens[Any]:
    screens: Screens[Any] = load(puzzle.kind.screens)
    return screens
