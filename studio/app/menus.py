"""The window's actions and menus."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu

from studio.app.pack_actions import PackActions
from studio.app.settings_dialog import SettingsDialog
from studio.base.text import tr
from studio.ui.board_area import KeptSize
from studio.ui.models.document import Document, Mode
from studio.ui.models.settings import CLASSIC, SIDE_PANEL, Setting
from studio.ui.page import Commands, Undoable, screens_of
from studio.ui.ways_in import Way, WaysIn, all_ways_in, later
from studio.ui.widgets.controls import Key, make_action
from studio.ui.widgets.panel import PANEL_KEY

if TYPE_CHECKING:
    from studio.app.window import MainWindow

_Standard = QKeySequence.StandardKey
# A text, what choosing it does if anything, and whether it is ticked.
_Entry = tuple[str, Callable[[], object] | None, bool]
_ZOOM_STEP = 1.25
_LONGEST_NAME = 60
_SWITCHES: list[tuple[Setting[bool], Sequence[Key]]] = [(SIDE_PANEL, [PANEL_KEY]), (CLASSIC, [])]
_CELL_SIZES = 16, 20, 24, 28, 32, 40, 48, 64
# Qt's own is Ctrl+Shift+Backtab, which a real keyboard does not set off under X11.
_PREVIOUS_TAB: list[Key] = ["Meta+Shift+Tab" if sys.platform == "darwin" else "Ctrl+Shift+Tab"]


class Menus(QObject, Commands):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self.window, self._workspace = window, window.workspace
        titles = tr("&File"), tr("&Edit"), tr("&View"), tr("&Puzzle"), tr("Pac&k"), tr("&Help")
        self._menus = list(map(window.menuBar().addMenu, titles))
        file, edit, view, self._puzzle_menu, pack, help_menu = self._menus
        self._fill_edit_menu(edit)
        self._fill_view_menu(view)
        solve = self.revealing(lambda document: screens_of(document.puzzle).solve(window, document))
        self.solve = self.on_document(self._puzzle_menu, tr("Solve"), solve, "F5", "solve")
        # Scripts find it by this name, among the window's own children.
        self.solve.setObjectName("solve")
        self.solve.setParent(window)
        self._puzzle_menu.addSeparator()
        self._fixed = len(self._puzzle_menu.actions())
        self.pack = PackActions(self, pack)
        self._fill_file_menu(file)
        self._fill_help_menu(help_menu)

    def settle(self) -> None:
        self.window.settle()

    def on_document(
        self,
        menu: QMenu,
        text: str,
        run: Callable[[Document], object],
        *look: Any,
        when: Callable[[Document], object] = lambda document: True,
        **more: Any,
    ) -> QAction:
        """Adds a `command` that needs a document."""
        enabled = self._with_document(when)
        return self.command(
            text, self._with_document(run), *look, enabled=enabled, menu=menu, **more
        )

    def submenu(self, menu: QMenu, title: str) -> QMenu:
        """Adds a menu that needs a document."""
        inner = menu.addMenu(title)
        self._conditions.append((inner.menuAction().setEnabled, lambda: self._workspace.current))
        return inner

    def revealing(self, run: Callable[[Document], object]) -> Callable[[Document], object]:
        """Wraps a command that shows what Play hides, so that the page can ask first."""
        return lambda d: self.window.page.reveal(partial(run, d)) if self.window.page else None

    def remove(self) -> None:
        self.window.menuBar().clear()
        self.solve.setObjectName("")
        for part in self.solve, *self._menus, self:
            part.deleteLater()

    def follow_page(self) -> None:
        for action in self._puzzle_menu.actions()[self._fixed :]:
            self._puzzle_menu.removeAction(action)
        if self.window.page is not None:
            self._puzzle_menu.addActions(self.window.page.actions())

    def _with_document(self, run: Callable[[Document], object]) -> Callable[[], object]:
        return lambda: self._workspace.current and run(self._workspace.current)

    def _history(self, run: Callable[[Undoable], object]) -> Callable[[Document], object]:
        """Applies the function to what the page can undo, if anything."""
        window = self.window
        return lambda _: window.page and window.page.undoable and run(window.page.undoable)

    def _fill_file_menu(self, menu: QMenu) -> None:
        window, add = self.window, partial(self.on_document, menu)
        self._add_ways(menu.addMenu(tr("New")), lambda ways: ways.new)
        self._add_ways(play := menu.addMenu(tr("Play")), lambda ways: ways.play)
        play.addSeparator()
        self._add_ways(play, lambda ways: ways.samples)
        self.command(tr("Open…"), window.opener.choose_files, _Standard.Open, menu=menu)
        _fill_when_shown(menu.addMenu(tr("Open recent")), self._recent_files)
        menu.addSeparator()
        add(tr("Save"), window.saver.save, _Standard.Save)
        add(tr("Save as…"), window.saver.save_as, "Ctrl+Shift+S")
        add(tr("Export…"), partial(window.saver.export, self.pack.check.trigger), "Ctrl+E")
        menu.addSeparator()
        add(tr("Close tab"), window.close_document, ["Ctrl+W", _Standard.Close])
        leave = self.command(tr("Quit"), window.close, ["Ctrl+Q", _Standard.Quit], menu=menu)
        leave.setMenuRole(QAction.MenuRole.QuitRole)

    def _fill_edit_menu(self, menu: QMenu) -> None:
        window, add = self.window, partial(self.on_document, menu)
        redo_keys = _Standard.Redo, "Ctrl+Y", "Ctrl+Shift+Z"
        undo, can_undo = self._history(lambda h: h.undo()), self._history(lambda h: h.canUndo())
        redo, can_redo = self._history(lambda h: h.redo()), self._history(lambda h: h.canRedo())
        self.steps = [
            add(tr("Undo"), undo, _Standard.Undo, "undo", when=can_undo),
            add(tr("Redo"), redo, redo_keys, "redo", when=can_redo),
        ]
        menu.addSeparator()
        code = self.revealing(window.saver.copy_code)
        add(tr("Cut"), lambda _: self._copy(cut=True), _Standard.Cut, when=_in_design)
        add(tr("Copy"), lambda document: self._copy(cut=False) or code(document), _Standard.Copy)
        self.command(tr("Paste"), self._paste, _Standard.Paste, menu=menu)
        share = partial(self.on_document, self.submenu(menu, tr("Share")))
        share(tr("Copy the board's code"), code, "Ctrl+Shift+C")
        share(tr("Copy a link to Tatham's web version"), self.revealing(window.saver.copy_link))
        menu.addSeparator()
        settings = self.command(tr("Settings…"), self._show_settings, "Ctrl+,", menu=menu)
        settings.setMenuRole(QAction.MenuRole.PreferencesRole)

    def _fill_view_menu(self, menu: QMenu) -> None:
        area, settings = self.window.area, self.window.profile.settings
        modes, zoom = self.submenu(menu, tr("Mode")), self.submenu(menu, tr("Zoom"))
        names = zip(Mode, (tr("Design"), tr("Play"), tr("Replay")), "123", strict=True)
        self.modes = {mode: self._add_mode(modes, mode, name, key) for mode, name, key in names}
        add = partial(self.command, menu=zoom)
        add(tr("Zoom in"), lambda: area.zoom(_ZOOM_STEP), [_Standard.ZoomIn, "Ctrl+="])
        add(tr("Zoom out"), lambda: area.zoom(1 / _ZOOM_STEP), _Standard.ZoomOut)
        add(tr("Fit to the window"), area.fit, "Ctrl+0")
        for title, kept in filter(None, (ways.cell_size for ways in all_ways_in())):
            sizes = partial(self._cell_sizes, KeptSize(settings, kept))
            _fill_when_shown(zoom.addMenu(tr(title)), sizes)
        self.tabs = self.submenu(menu, tr("Tabs"))
        add = partial(self.command, menu=self.tabs)
        add(tr("Next tab"), lambda: self._workspace.step(1), _Standard.NextChild)
        add(tr("Previous tab"), lambda: self._workspace.step(-1), _PREVIOUS_TAB)
        self.on_document(self.tabs, tr("Close other tabs"), self._close_others)
        self.tabs.addSeparator()
        _fill_when_shown(self.tabs, self._open_tabs)
        menu.addSeparator()
        for setting, keys in _SWITCHES:
            flip, is_on = partial(self._flip, setting), partial(settings.get, setting)
            self.command(tr(setting.label), flip, keys, checked=is_on, menu=menu)
        menu.addSeparator()
        self._add_ways(menu.addMenu(tr("Statistics")), lambda ways: ways.statistics)

    def _fill_help_menu(self, menu: QMenu) -> None:
        def shown(name: str) -> Callable[[], object]:
            return partial(later(f"studio.app.{name}"), self.window)

        add = partial(self.command, menu=menu)
        add(tr("Manual"), shown("help:show_manual"), "F1")
        add(tr("Keyboard shortcuts"), shown("help:show_shortcuts"), ["Ctrl+/", "?"])
        menu.addSeparator()
        if sys.platform != "darwin":
            add(tr("Add to the menu of applications…"), shown("desktop:add_or_remove"))
        about = add(tr("About Puzzle Studio"), shown("help:show_about"))
        about.setMenuRole(QAction.MenuRole.AboutRole)

    def _add_ways(self, menu: QMenu, choose: Callable[[WaysIn], Sequence[Way]]) -> None:
        for way in chain.from_iterable(map(choose, all_ways_in())):
            self.command(tr(way.label), partial(way.run, self.window), way.keys, menu=menu)

    def _add_mode(self, menu: QMenu, mode: Mode, name: str, key: str) -> QAction:
        def enter(document: Document) -> None:
            if mode is not document.mode:
                self.revealing(lambda _: document.show(mode))(document)
            self.update_commands()

        def offered(document: Document) -> bool:
            return mode in screens_of(document.puzzle).pages

        shown = self._with_document(lambda document: document.mode is mode)
        return self.on_document(menu, name, enter, f"Ctrl+{key}", when=offered, checked=shown)

    def _copy(self, cut: bool) -> bool:
        return self.window.page is not None and self.window.page.copy(cut)

    def _paste(self) -> None:
        if self.window.page is None or not self.window.page.paste():
            self.window.opener.paste()

    def _flip(self, setting: Setting[bool]) -> None:
        settings = self.window.profile.settings
        settings.set(setting, not settings.get(setting))

    def _show_settings(self) -> None:

        dialog = SettingsDialog(self.window, self.window.profile.settings)
        if self.window.dialogs.run(dialog):
            dialog.apply()

    def _close_others(self, kept: Document) -> None:
        for document in [each for each in self._workspace.documents if each is not kept]:
            if not self.window.close_document(document):
                return

    def _cell_sizes(self, kept: KeptSize) -> Iterator[_Entry]:
        def choose(size: int) -> None:
            kept.set(size)
            self.window.area.drop_zoom()

        for size in sorted({0, kept.get(), *_CELL_SIZES}):
            text = tr("{size} pixels").format(size=size) if size else tr("Fit to the window")
            yield text, partial(choose, size), size == kept.get()

    def _open_tabs(self) -> Iterator[_Entry]:
        workspace = self._workspace
        shown = workspace.documents.index(workspace.current) if workspace.current else 0
        # An entry outlives the menu's closing, so it must not hold on to its document.
        for place, name in enumerate(workspace.names()):
            text = name[:_LONGEST_NAME] + " •" * workspace.documents[place].modified
            yield text, partial(workspace.step, place - shown), place == shown

    def _recent_files(self) -> list[_Entry]:
        opener = self.window.opener
        paths = opener.recent.paths()
        entries: list[_Entry] = [(str(p), partial(opener.open_paths, [p]), False) for p in paths]
        return entries or [(tr("No recent files"), None, False)]


def _fill_when_shown(menu: QMenu, entries: Callable[[], Iterable[_Entry]]) -> None:
    """Ends the menu with a list that is made anew each time."""
    group = QActionGroup(menu)

    def fill() -> None:
        for action in group.actions():
            menu.removeAction(action)
            group.removeAction(action)
            action.deleteLater()
        for text, run, current in entries():
            menu.addAction(action := make_action(group, text.replace("&", "&&"), run or str))
            action.setEnabled(run is not None)
            action.setCheckable(current)
            action.setChecked(current)

    menu.aboutToShow.connect(fill)


def _in_design(document: Document) -> bool:
    return document.mode is Mode.DESIGN
