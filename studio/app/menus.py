"""The window's actions and menus."""

import sys
from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain
from typing import Any

from PySide6.QtCore import QObject, Qt, Signal, Slot
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu, QMenuBar

from studio.app import help as manual
from studio.app.opening import Opener
from studio.app.saving import Saver, copy_code, copy_link, export_file
from studio.app.settings_dialog import SettingsDialog
from studio.app.workspace import Workspace
from studio.base.jobs import Steps
from studio.base.text import tr
from studio.board.kind import load
from studio.board.puzzle import Puzzle
from studio.ui.board_area import KeptSize
from studio.ui.levels import LevelPanel
from studio.ui.models import edits
from studio.ui.models.document import Document, Mode
from studio.ui.models.pack_solver import PackSolver, summary
from studio.ui.models.settings import CLASSIC, SIDE_PANEL, Setting
from studio.ui.page import Shell, screens_of
from studio.ui.ways_in import Way, WaysIn, all_ways_in
from studio.ui.widgets.controls import Key, make_action
from studio.ui.widgets.panel import PANEL_KEY

_Standard = QKeySequence.StandardKey
_ZOOM_STEP = 1.25
_LONGEST_NAME = 60
_SWITCHES: list[tuple[Setting[bool], Sequence[Key]]] = [(SIDE_PANEL, [PANEL_KEY]), (CLASSIC, [])]
_CELL_SIZES = 16, 20, 24, 28, 32, 40, 48, 64
# Qt's own is Ctrl+Shift+Backtab, which a real keyboard does not set off under X11.
_PREVIOUS_TAB: list[Key] = ["Meta+Shift+Tab" if sys.platform == "darwin" else "Ctrl+Shift+Tab"]
_UNIQUE = Qt.ConnectionType.UniqueConnection


def in_design(document: Document) -> bool:
    return document.mode is Mode.DESIGN


class MenuItems(QObject):
    def __init__(self, parent: QObject, shell: Shell, workspace: Workspace) -> None:
        super().__init__(parent)
        self.shell, self.workspace = shell, workspace
        self._conditions: dict[QAction, Callable[[Document], object]] = {}

    def follow(self) -> None:
        document = self.workspace.current
        for action, when in self._conditions.items():
            action.setEnabled(document is not None and bool(when(document)))

    def add(
        self,
        menu: QMenu,
        text: str,
        run: Callable[[], object],
        keys: Key | Sequence[Key] = (),
        icon_name: str = "",
    ) -> QAction:
        def settle_and_run() -> None:
            self.shell.settle()
            run()

        menu.addAction(action := make_action(self, text, settle_and_run, keys, icon_name))
        return action

    def on_document(
        self,
        menu: QMenu,
        text: str,
        run: Callable[[Document], object],
        keys: Key | Sequence[Key] = (),
        icon_name: str = "",
        when: Callable[[Document], object] = lambda document: True,
    ) -> QAction:
        workspace = self.workspace
        action = self.add(
            menu, text, lambda: workspace.current and run(workspace.current), keys, icon_name
        )
        self._conditions[action] = when
        return action

    def submenu(self, menu: QMenu, title: str) -> QMenu:
        """Adds a menu that needs a document."""
        inner = menu.addMenu(title)
        self._conditions[inner.menuAction()] = lambda document: True
        return inner

    def revealing(self, run: Callable[[Document], object]) -> Callable[[Document], None]:
        """Wraps a command that shows what Play hides, so that the page can ask first."""

        def reveal(document: Document) -> None:
            if self.shell.page is not None:
                self.shell.page.reveal(partial(run, document))

        return reveal


class Menus(MenuItems):
    close_requested = Signal(object)

    def __init__(
        self, bar: QMenuBar, shell: Shell, workspace: Workspace, opener: Opener, saver: Saver
    ) -> None:
        super().__init__(window := bar.window(), shell, workspace)
        self._bar, self._window, self._opener, self._saver = bar, window, opener, saver
        self._switches: dict[Setting[bool], QAction] = {}
        titles = tr("&File"), tr("&Edit"), tr("&View"), tr("&Puzzle"), tr("Pac&k"), tr("&Help")
        self._menus = list(map(bar.addMenu, titles))
        file, edit, view, self._puzzle_menu, pack, help_menu = self._menus
        self._fill_file_menu(file)
        self._fill_edit_menu(edit)
        self._fill_view_menu(view)
        solve = self.revealing(lambda document: screens_of(document.puzzle).solve(shell, document))
        self.solve = self.on_document(self._puzzle_menu, tr("Solve"), solve, "F5", "solve")
        # Scripts find it by this name, among the window's own children.
        self.solve.setObjectName("solve")
        self.solve.setParent(window)
        self._puzzle_menu.addSeparator()
        self._fixed = len(self._puzzle_menu.actions())
        self.pack = PackActions(self, pack, opener)
        self._fill_help_menu(help_menu)

    def level_panel(self, document: Document) -> LevelPanel:
        panel = LevelPanel(document, self.pack.buttons, self.pack.edits)
        panel.list.about_to_choose.connect(self.shell.settle)
        return panel

    def remove(self) -> None:
        self._bar.clear()
        self.solve.setObjectName("")
        for part in self.solve, *self._menus, self:
            part.deleteLater()

    def follow_page(self) -> None:
        for action in self._puzzle_menu.actions()[self._fixed :]:
            self._puzzle_menu.removeAction(action)
        if self.shell.page is not None:
            self._puzzle_menu.addActions(self.shell.page.actions())

    def follow_state(self) -> None:
        self.follow()
        document, page = self.workspace.current, self.shell.page
        undoable = None if page is None else page.undoable
        self.steps[0].setEnabled(undoable is not None and undoable.canUndo())
        self.steps[1].setEnabled(undoable is not None and undoable.canRedo())
        for mode, action in self.modes.items():
            action.setChecked(document is not None and document.mode is mode)
        for setting, action in self._switches.items():
            action.setChecked(self.shell.profile.settings.get(setting))

    def _fill_file_menu(self, menu: QMenu) -> None:
        self._add_ways(menu.addMenu(tr("New")), lambda ways: ways.new)
        self._add_ways(play := menu.addMenu(tr("Play")), lambda ways: ways.play)
        play.addSeparator()
        self._add_ways(play, lambda ways: ways.samples)
        self.add(menu, tr("Open…"), self._opener.choose_files, _Standard.Open)
        self._recent = menu.addMenu(tr("Open recent"))
        self._recent.aboutToShow.connect(self._list_recent)
        menu.addSeparator()
        self.on_document(menu, tr("Save"), self._saver.save, _Standard.Save)
        self.on_document(menu, tr("Save as…"), self._saver.save_as, "Ctrl+Shift+S")
        export = partial(export_file, self.shell, self._saver, lambda: self.pack.check.trigger())
        self.on_document(menu, tr("Export…"), export, "Ctrl+E")
        menu.addSeparator()
        self.on_document(
            menu, tr("Close tab"), self.close_requested.emit, ["Ctrl+W", _Standard.Close]
        )
        leave = self.add(menu, tr("Quit"), self._window.close, ["Ctrl+Q", _Standard.Quit])
        leave.setMenuRole(QAction.MenuRole.QuitRole)

    def _fill_edit_menu(self, menu: QMenu) -> None:
        shell = self.shell
        redo_keys: list[Key] = [_Standard.Redo, "Ctrl+Y", "Ctrl+Shift+Z"]
        self.steps = [
            self.add(menu, tr("Undo"), lambda: self._step(True), _Standard.Undo, "undo"),
            self.add(menu, tr("Redo"), lambda: self._step(False), redo_keys, "redo"),
        ]
        menu.addSeparator()
        self.on_document(
            menu,
            tr("Cut"),
            lambda _: shell.page and shell.page.copy(True),
            _Standard.Cut,
            when=in_design,
        )
        self.on_document(menu, tr("Copy"), self._copy, _Standard.Copy)
        self.add(menu, tr("Paste"), self._paste, _Standard.Paste)
        share = self.submenu(menu, tr("Share"))
        self._copy_code = self.revealing(partial(copy_code, shell))
        self.on_document(share, tr("Copy the board's code"), self._copy_code, "Ctrl+Shift+C")
        link = self.revealing(partial(copy_link, shell))
        self.on_document(share, tr("Copy a link to Tatham's web version"), link)
        menu.addSeparator()
        settings = self.add(menu, tr("Settings…"), self._show_settings, "Ctrl+,")
        settings.setMenuRole(QAction.MenuRole.PreferencesRole)

    def _fill_view_menu(self, menu: QMenu) -> None:
        area, workspace = self.shell.area, self.workspace
        modes, zoom = self.submenu(menu, tr("Mode")), self.submenu(menu, tr("Zoom"))
        self.modes: dict[Mode, QAction] = {}
        names = tr("Design"), tr("Play"), tr("Replay")
        for number, (mode, name) in enumerate(zip(Mode, names, strict=True), 1):
            enter, offered = partial(self._enter, mode), partial(_has_mode, mode)
            self.modes[mode] = self.on_document(modes, name, enter, f"Ctrl+{number}", when=offered)
            self.modes[mode].setCheckable(True)
        self.add(zoom, tr("Zoom in"), lambda: area.zoom(_ZOOM_STEP), [_Standard.ZoomIn, "Ctrl+="])
        self.add(zoom, tr("Zoom out"), lambda: area.zoom(1 / _ZOOM_STEP), _Standard.ZoomOut)
        self.add(zoom, tr("Fit to the window"), area.fit, "Ctrl+0")
        for title, kept in filter(None, (ways.cell_size for ways in all_ways_in())):
            sizes = zoom.addMenu(tr(title))
            sizes.aboutToShow.connect(partial(self._list_cell_sizes, sizes, kept))
        self.tabs = self.submenu(menu, tr("Tabs"))
        self.add(self.tabs, tr("Next tab"), lambda: workspace.step(1), _Standard.NextChild)
        self.add(self.tabs, tr("Previous tab"), lambda: workspace.step(-1), _PREVIOUS_TAB)
        self.on_document(self.tabs, tr("Close other tabs"), self._close_others)
        self._listed_tabs = QActionGroup(self)
        self.tabs.addSeparator()
        self.tabs.aboutToShow.connect(self._list_tabs)
        menu.addSeparator()
        for setting, keys in _SWITCHES:
            self._switches[setting] = self.add(
                menu, tr(setting.label), partial(self._flip, setting), keys
            )
            self._switches[setting].setCheckable(True)
        menu.addSeparator()
        self._add_ways(menu.addMenu(tr("Statistics")), lambda ways: ways.statistics)

    def _fill_help_menu(self, menu: QMenu) -> None:
        window, shell = self._window, self.shell
        self.add(
            menu,
            tr("Manual"),
            lambda: manual.show_manual(window, shell.page.manual if shell.page else ""),
            "F1",
        )
        self.add(
            menu,
            tr("Keyboard shortcuts"),
            lambda: manual.show_shortcuts(self._bar),
            ["Ctrl+/", "?"],
        )
        menu.addSeparator()
        if sys.platform != "darwin":
            self.add(
                menu,
                tr("Add to the menu of applications…"),
                lambda: load("studio.app.desktop:add_or_remove")(shell),
            )
        about = self.add(menu, tr("About Puzzle Studio"), lambda: manual.show_about(window))
        about.setMenuRole(QAction.MenuRole.AboutRole)

    def _add_ways(self, menu: QMenu, choose: Callable[[WaysIn], Sequence[Way]]) -> None:
        for way in chain.from_iterable(map(choose, all_ways_in())):
            self.add(menu, tr(way.label), partial(way.run, self.shell), way.keys)

    def _step(self, back: bool) -> None:
        if (page := self.shell.page) is not None and page.undoable is not None:
            (page.undoable.undo if back else page.undoable.redo)()

    def _enter(self, mode: Mode, document: Document) -> None:
        if mode is not document.mode:
            self.revealing(lambda d: d.show(mode))(document)
        self.follow_state()

    def _copy(self, document: Document) -> None:
        if self.shell.page is None or not self.shell.page.copy():
            self._copy_code(document)

    def _paste(self) -> None:
        if self.shell.page is None or not self.shell.page.paste():
            self._opener.paste()

    def _flip(self, setting: Setting[bool]) -> None:
        settings = self.shell.profile.settings
        settings.set(setting, not settings.get(setting))

    def _show_settings(self) -> None:
        dialog = SettingsDialog(self._window, self.shell.profile.settings)
        if self.shell.dialogs.run(dialog):
            dialog.apply()

    def _list_cell_sizes(self, menu: QMenu, kept: Setting[int]) -> None:
        current = KeptSize(self.shell.profile.settings, kept).get()
        menu.clear()
        for size in sorted({0, current, *_CELL_SIZES}):
            text = tr("{size} pixels").format(size=size) if size else tr("Fit to the window")
            action = make_action(menu, text, partial(self._choose_cell_size, kept, size))
            action.setCheckable(True)
            action.setChecked(size == current)
            menu.addAction(action)

    def _choose_cell_size(self, kept: Setting[int], size: int) -> None:
        self.shell.profile.settings.set(kept, size)
        self.shell.area.drop_zoom()

    def _list_tabs(self) -> None:
        workspace = self.workspace
        for action in self._listed_tabs.actions():
            self.tabs.removeAction(action)
            action.deleteLater()
        for document, name in zip(workspace.documents, workspace.names(), strict=True):
            text = name[:_LONGEST_NAME].replace("&", "&&") + " •" * document.modified
            action = make_action(self._listed_tabs, text, partial(workspace.switch_to, document))
            action.setCheckable(True)
            action.setChecked(document is workspace.current)
            self.tabs.addAction(action)

    def _close_others(self, kept: Document) -> None:
        for document in [each for each in self.workspace.documents if each is not kept]:
            self.close_requested.emit(document)
            if document in self.workspace.documents:
                # The user was asked about saving it, and canceled.
                return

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


def _has_mode(mode: Mode, document: Document) -> bool:
    return mode in screens_of(document.puzzle).pages


class PackActions(QObject):
    def __init__(self, items: MenuItems, menu: QMenu, opener: Opener) -> None:
        super().__init__(items)
        self._items, self._shell, self._workspace = items, items.shell, items.workspace
        self._summary = ""
        add, edit = items.on_document, self._add_edit
        go = items.submenu(menu, tr("Go to"))
        add(
            go,
            tr("Next level"),
            items.revealing(lambda d: d.choose(d.row + 1)),
            "Ctrl+PgDown",
            when=_not_last,
        )
        add(
            go,
            tr("Previous level"),
            items.revealing(lambda d: d.choose(d.row - 1)),
            "Ctrl+PgUp",
            when=_not_first,
        )
        self.edits = levels = items.submenu(menu, tr("Levels"))
        self.add_level = edit(levels, tr("Add level"), _add_blank, "Ctrl+Shift+A", "add")
        kinds = levels.addMenu(tr("Add level of a kind"))
        for ways in all_ways_in():
            if ways.blank is not None:
                edit(kinds, tr(ways.title), partial(_add_made, ways.blank))
        edit(levels, tr("Paste as new level"), opener.paste_levels, "Ctrl+Shift+V")
        edit(levels, tr("Add levels from files…"), opener.choose_levels)
        levels.addSeparator()
        duplicate = edit(levels, tr("Duplicate level"), edits.duplicate, "Ctrl+D", "duplicate")
        delete = edit(
            levels, tr("Delete level"), edits.delete, "Ctrl+Shift+D", "delete", _some_stay
        )
        edit(levels, tr("Move level up"), partial(edits.shift, -1), "Alt+Up", when=_not_first)
        edit(levels, tr("Move level down"), partial(edits.shift, 1), "Alt+Down", when=_not_last)
        levels.addSeparator()
        edit(
            levels, tr("Sort by par"), partial(self._sort, edits.sort_by_par, False), when=_solvable
        )
        by_difficulty = partial(self._sort, edits.sort_by_difficulty, True)
        edit(levels, tr("Sort by difficulty"), by_difficulty, when=_several)
        solve_all = items.revealing(self._solve_all)
        solve = add(levels, tr("Solve all"), solve_all, "Ctrl+F5", "solve", _solvable)
        menu.addSeparator()
        edit(menu, tr("Pack details…"), self._describe, "Ctrl+I")
        self.overview = edit(
            menu, tr("Overview…"), self._show_overview, "Ctrl+Shift+O", "overview", _several
        )
        self.check = edit(menu, tr("Check before publishing…"), self._check, "F7")
        self.buttons = [self.add_level, duplicate, delete, solve, self.overview]

    def _add_edit(
        self, menu: QMenu, text: str, run: Callable[[Document], object], *rest: Any, **named: Any
    ) -> QAction:
        """Adds a command that changes a pack. It goes to Design, where Undo takes that back."""

        def edit(document: Document) -> None:
            document.show(Mode.DESIGN)
            run(document)

        return self._items.on_document(menu, text, self._items.revealing(edit), *rest, **named)

    def _describe(self, document: Document) -> None:
        from studio.ui.pack.details import DetailsDialog

        self._shell.dialogs.run(DetailsDialog(self._shell.area.window(), document))

    def _show_overview(self, document: Document) -> None:
        from studio.ui.pack.overview import OverviewDialog

        dialog = OverviewDialog(self._shell.area.window(), document)
        if self._shell.dialogs.run(dialog):
            document.choose(dialog.grid.place)
        PackSolver.of(document).glance_at(())

    def _check(self, document: Document) -> None:
        from studio.ui.pack.check import CheckWindow

        for earlier in self._shell.area.window().findChildren(CheckWindow):
            earlier.reject()
        window = CheckWindow(self._shell, document)
        self._workspace.switched.connect(window.reject)
        self.destroyed.connect(window.reject)
        window.show()

    def _sort(self, sort: Callable[[Document], None], thorough: bool, document: Document) -> None:
        solver = PackSolver.of(document)
        work = solver.rating_job(thorough)
        steps = self._shell.wait_for(tr("Sorting…"), work) if work else Steps(0, 0)
        solver.collect()
        if steps is not None and steps.done == steps.total:
            sort(document)

    def _solve_all(self, document: Document) -> None:
        solver = PackSolver.of(document)
        solver.ended.connect(self._sum_up, _UNIQUE)
        solver.start()

    @Slot(object)
    def _sum_up(self, document: Document) -> None:
        if document is not self._workspace.current:
            return
        playing = document.mode is Mode.PLAY
        self._summary = summary(document, not playing) or tr("All levels have been looked at.")
        offers = [] if playing else [(tr("Overview…"), self.overview.trigger)]
        self._shell.tell(self._summary, "", offers, whole_file=True)
        document.page_changed.connect(self._hide_spoilers, _UNIQUE)

    @Slot()
    def _hide_spoilers(self) -> None:
        document = self._workspace.current
        if document and document.mode is Mode.PLAY and self._shell.told == self._summary:
            self._shell.tell("")


def _add_blank(document: Document) -> None:
    edits.add(document, [screens_of(document.puzzle).blank(document.puzzle)])


def _add_made(make: Callable[[], Puzzle], document: Document) -> None:
    edits.add(document, [make()])


def _several(document: Document) -> bool:
    return len(document.levels) > 1


def _some_stay(document: Document) -> bool:
    return len(document.levels) > len(document.chosen)


def _not_first(document: Document) -> bool:
    return document.row > 0


def _not_last(document: Document) -> bool:
    return document.row + 1 < len(document.levels)


def _solvable(document: Document) -> bool:
    return _several(document) and any(level.kind.has_par for level in document.levels)
