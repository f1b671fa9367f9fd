"""The window's actions and menus."""

import sys
from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QMenuBar

from studio.app import help as manual
from studio.app import sharing
from studio.app.opening import Opener
from studio.app.pack_actions import PackActions
from studio.app.saving import Saver
from studio.app.workspace import Workspace
from studio.base.text import tr
from studio.ui.board_area import KeptSize
from studio.ui.levels import LevelPanel
from studio.ui.models.document import Document, Mode
from studio.ui.models.settings import ANIMATION, SHOW_PAR, SIDE_PANEL, SYMBOLS, Setting
from studio.ui.page import Shell, Undoable, screens_of
from studio.ui.ways_in import Way, WaysIn, all_ways_in
from studio.ui.widgets.controls import Key, make_action
from studio.ui.widgets.panel_tab import PANEL_KEY

_Standard = QKeySequence.StandardKey
_ZOOM_STEP = 1.25
_CELL_SIZES = 16, 20, 24, 28, 32, 40, 48, 64
# Qt's own is Ctrl+Shift+Backtab, which a real keyboard does not set off under X11.
_PREVIOUS_TAB: list[Key] = ["Meta+Shift+Tab" if sys.platform == "darwin" else "Ctrl+Shift+Tab"]


class Menus(QObject):
    close_requested = Signal(object)

    def __init__(
        self, bar: QMenuBar, shell: Shell, workspace: Workspace, opener: Opener, saver: Saver
    ) -> None:
        super().__init__(window := bar.window())
        self._bar, self._window, self._shell = bar, window, shell
        self._workspace, self._opener, self._saver = workspace, opener, saver
        self._needing_document: list[QAction] = []
        self._switches: dict[Setting[bool], QAction] = {}
        self._menus: list[QMenu] = []
        self._add_file_menu()
        self._add_edit_menu()
        self._add_view_menu()
        self._puzzle_menu = self._menu(tr("&Puzzle"))
        self.solve = self._on_document(
            self._puzzle_menu,
            tr("Solve"),
            self._revealing(lambda d: screens_of(d.puzzle).solve(shell, d)),
            "F5",
            "solve",
        )
        # Scripts find it by this name, among the window's own children.
        self.solve.setObjectName("solve")
        self.solve.setParent(window)
        self._puzzle_menu.addSeparator()
        self._fixed = len(self._puzzle_menu.actions())
        self.pack = PackActions(self, shell, workspace, opener)
        self._menu(tr("Pac&k")).addActions(self.pack.all)
        self._add_help_menu()
        self.steps = [self._undo, self._redo]

    def level_panel(self, document: Document) -> LevelPanel:
        panel = LevelPanel(document, self.pack.buttons)
        panel.list.addActions(self.pack.all)
        panel.list.about_to_choose.connect(self._shell.settle)
        panel.list.dropped.connect(self.pack.move_to)
        return panel

    def remove(self) -> None:
        self._bar.clear()
        self.solve.setObjectName("")
        for part in self.solve, *self._menus, self:
            part.deleteLater()

    def follow_page(self) -> None:
        for action in self._puzzle_menu.actions()[self._fixed :]:
            self._puzzle_menu.removeAction(action)
        if self._shell.page is not None:
            self._puzzle_menu.addActions(self._shell.page.actions())

    def follow_state(self) -> None:
        document, undoable = self._workspace.current, self._undoable()
        for action in self._needing_document:
            action.setEnabled(document is not None)
        self._undo.setEnabled(undoable is not None and undoable.canUndo())
        self._redo.setEnabled(undoable is not None and undoable.canRedo())
        for mode, action in self.modes.items():
            action.setEnabled(document is not None and mode in screens_of(document.puzzle).pages)
            action.setChecked(document is not None and document.mode is mode)
        for setting, action in self._switches.items():
            action.setChecked(self._shell.profile.settings.get(setting))
        self.pack.follow()

    def _add_file_menu(self) -> None:
        shell, menu = self._shell, self._menu(tr("&File"))
        self._add_ways(menu.addMenu(tr("New")), lambda ways: ways.new)
        self._add_ways(menu.addMenu(tr("Play")), lambda ways: ways.play)
        menu.addSeparator()
        self._add(menu, tr("Open…"), self._opener.choose_files, _Standard.Open)
        self._recent = menu.addMenu(tr("Open recent"))
        self._recent.aboutToShow.connect(self._list_recent)
        self._add_ways(menu.addMenu(tr("Samples")), lambda ways: ways.samples)
        menu.addSeparator()
        self._on_document(menu, tr("Save"), self._saver.save, _Standard.Save)
        self._on_document(menu, tr("Save as…"), self._saver.save_as, "Ctrl+Shift+S")
        export = partial(sharing.export_file, shell, self._saver, lambda: self.pack.check.trigger())
        self._on_document(menu, tr("Export…"), export, "Ctrl+E")
        menu.addSeparator()
        self._on_document(
            menu, tr("Close tab"), self.close_requested.emit, ["Ctrl+W", _Standard.Close]
        )
        leave = self._add(menu, tr("Quit"), self._window.close, ["Ctrl+Q", _Standard.Quit])
        leave.setMenuRole(QAction.MenuRole.QuitRole)

    def _add_edit_menu(self) -> None:
        shell, menu = self._shell, self._menu(tr("&Edit"))
        self._undo = self._add(menu, tr("Undo"), lambda: self._step(True), _Standard.Undo, "undo")
        redo_keys: list[Key] = [_Standard.Redo, "Ctrl+Y", "Ctrl+Shift+Z"]
        self._redo = self._add(menu, tr("Redo"), lambda: self._step(False), redo_keys, "redo")
        menu.addSeparator()
        self._on_document(
            menu, tr("Cut"), lambda d: shell.page and shell.page.copy(True), _Standard.Cut
        )
        self._on_document(menu, tr("Copy"), self._copy, _Standard.Copy)
        self._add(menu, tr("Paste"), self._paste, _Standard.Paste)
        menu.addSeparator()
        self._copy_code = self._revealing(partial(sharing.copy_code, shell))
        self._on_document(menu, tr("Copy the board's code"), self._copy_code, "Ctrl+Shift+C")
        copy_link = self._revealing(partial(sharing.copy_link, shell))
        self._on_document(menu, tr("Copy a link to Tatham's web version"), copy_link)
        menu.addSeparator()
        settings = self._add(menu, tr("Settings…"), self._show_settings, "Ctrl+,")
        settings.setMenuRole(QAction.MenuRole.PreferencesRole)

    def _add_view_menu(self) -> None:
        shell, menu = self._shell, self._menu(tr("&View"))
        self.modes: dict[Mode, QAction] = {}
        names = tr("Design"), tr("Play"), tr("Replay")
        for number, (mode, name) in enumerate(zip(Mode, names, strict=True), 1):
            self.modes[mode] = self._on_document(
                menu, name, partial(self._enter, mode), f"Ctrl+{number}"
            )
            self.modes[mode].setCheckable(True)
        menu.addSeparator()
        area = shell.area
        self._on_document(
            menu, tr("Zoom in"), lambda d: area.zoom(_ZOOM_STEP), [_Standard.ZoomIn, "Ctrl+="]
        )
        self._on_document(
            menu, tr("Zoom out"), lambda d: area.zoom(1 / _ZOOM_STEP), _Standard.ZoomOut
        )
        self._on_document(menu, tr("Fit to the window"), lambda d: area.fit(), "Ctrl+0")
        for title, kept in filter(None, (ways.cell_size for ways in all_ways_in())):
            sizes = menu.addMenu(tr(title))
            sizes.aboutToShow.connect(partial(self._list_cell_sizes, sizes, kept))
        menu.addSeparator()
        for setting in SIDE_PANEL, SYMBOLS, SHOW_PAR, ANIMATION:
            self._switches[setting] = self._add(
                menu, tr(setting.label), partial(self._flip, setting)
            )
            self._switches[setting].setCheckable(True)
        self._switches[SIDE_PANEL].setShortcut(PANEL_KEY)
        menu.addSeparator()
        self._add_ways(menu, lambda ways: ways.statistics)
        menu.addSeparator()
        self._on_document(
            menu, tr("Next tab"), lambda d: self._workspace.step(1), _Standard.NextChild
        )
        self._on_document(
            menu, tr("Previous tab"), lambda d: self._workspace.step(-1), _PREVIOUS_TAB
        )

    def _add_help_menu(self) -> None:
        window, menu = self._window, self._menu(tr("&Help"))
        shell = self._shell
        self._add(
            menu,
            tr("Manual"),
            lambda: manual.show_manual(window, shell.page.manual if shell.page else ""),
            "F1",
        )
        self._add(menu, tr("How IDA* works"), lambda: manual.show_manual(window, "ida-star"))
        self._add(
            menu,
            tr("Keyboard shortcuts"),
            lambda: manual.show_shortcuts(self._bar),
            ["Ctrl+/", "?"],
        )
        menu.addSeparator()
        if sys.platform != "darwin":
            entry = self._add(menu, tr("Add to the menu of applications…"), self._add_to_desktop)
            menu.aboutToShow.connect(partial(self._name_desktop_action, entry))
        about = self._add(menu, tr("About Puzzle Studio"), lambda: manual.show_about(window))
        about.setMenuRole(QAction.MenuRole.AboutRole)

    def _menu(self, title: str) -> QMenu:
        self._menus.append(self._bar.addMenu(title))
        return self._menus[-1]

    def _add(
        self,
        menu: QMenu,
        text: str,
        run: Callable[[], object],
        keys: Key | Sequence[Key] = (),
        icon_name: str = "",
    ) -> QAction:
        def settle_and_run() -> None:
            self._shell.settle()
            run()

        action = make_action(self, text, settle_and_run, keys, icon_name)
        menu.addAction(action)
        return action

    def _add_ways(self, menu: QMenu, choose: Callable[[WaysIn], Sequence[Way]]) -> None:
        for way in chain.from_iterable(map(choose, all_ways_in())):
            self._add(menu, tr(way.label), partial(way.run, self._shell), way.keys)

    def _on_document(
        self,
        menu: QMenu,
        text: str,
        run: Callable[[Document], object],
        keys: Key | Sequence[Key] = (),
        icon_name: str = "",
    ) -> QAction:
        workspace = self._workspace
        action = self._add(
            menu, text, lambda: workspace.current and run(workspace.current), keys, icon_name
        )
        self._needing_document.append(action)
        return action

    def _revealing(self, run: Callable[[Document], object]) -> Callable[[Document], None]:
        def reveal(document: Document) -> None:
            if self._shell.page is not None:
                self._shell.page.reveal(partial(run, document))

        return reveal

    def _undoable(self) -> Undoable | None:
        return None if self._shell.page is None else self._shell.page.undoable

    def _step(self, back: bool) -> None:
        if (undoable := self._undoable()) is not None:
            (undoable.undo if back else undoable.redo)()

    def _enter(self, mode: Mode, document: Document) -> None:
        if mode is not document.mode:
            self._revealing(lambda d: d.show(mode))(document)
        self.follow_state()

    def _copy(self, document: Document) -> None:
        if self._shell.page is None or not self._shell.page.copy():
            self._copy_code(document)

    def _paste(self) -> None:
        if self._shell.page is None or not self._shell.page.paste():
            self._opener.paste()

    def _flip(self, setting: Setting[bool]) -> None:
        settings = self._shell.profile.settings
        settings.set(setting, not settings.get(setting))

    def _show_settings(self) -> None:
        from studio.app.settings_dialog import SettingsDialog

        dialog = SettingsDialog(self._window, self._shell.profile.settings)
        if self._shell.dialogs.run(dialog):
            dialog.apply()

    def _list_cell_sizes(self, menu: QMenu, kept: Setting[int]) -> None:
        current = KeptSize(self._shell.profile.settings, kept).get()
        menu.clear()
        for size in sorted({0, current, *_CELL_SIZES}):
            text = tr("{size} pixels").format(size=size) if size else tr("Fit to the window")
            action = make_action(menu, text, partial(self._choose_cell_size, kept, size))
            action.setCheckable(True)
            action.setChecked(size == current)
            menu.addAction(action)

    def _choose_cell_size(self, kept: Setting[int], size: int) -> None:
        self._shell.profile.settings.set(kept, size)
        self._shell.area.drop_zoom()

    def _name_desktop_action(self, action: QAction) -> None:
        from studio.app.desktop import is_installed

        action.setText(
            tr("Remove or renew the menu entry…")
            if is_installed()
            else tr("Add to the menu of applications…")
        )

    def _add_to_desktop(self) -> None:
        from studio.app.desktop import add_or_remove

        add_or_remove(self._shell)

    def _list_recent(self) -> None:
        opener = self._opener
        self._recent.clear()
        for path in opener.recent.paths():
            text = str(path).replace("&", "&&")
            self._recent.addAction(
                make_action(self._recent, text, partial(opener.open_paths, [path]))
            )
        if self._recent.isEmpty():
            self._recent.addAction(tr("No recent files")).setEnabled(False)
