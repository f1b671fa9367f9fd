"""The Pack menu, whose actions the level list shows too."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, Qt, Slot
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu

from studio.app.menu_items import MenuItems
from studio.app.opening import Opener
from studio.base.jobs import Steps
from studio.base.text import tr
from studio.board.puzzle import Puzzle
from studio.ui.models import packs
from studio.ui.models.document import Document, Mode
from studio.ui.models.pack_solver import PackSolver
from studio.ui.page import screens_of
from studio.ui.ways_in import all_ways_in

_UNIQUE = Qt.ConnectionType.UniqueConnection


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
        duplicate = edit(levels, tr("Duplicate level"), packs.duplicate, "Ctrl+D", "duplicate")
        delete = edit(
            levels, tr("Delete level"), packs.delete, "Ctrl+Shift+D", "delete", _some_stay
        )
        edit(levels, tr("Move level up"), partial(packs.shift, -1), "Alt+Up", when=_not_first)
        edit(levels, tr("Move level down"), partial(packs.shift, 1), "Alt+Down", when=_not_last)
        levels.addSeparator()
        edit(
            levels, tr("Sort by par"), partial(self._sort, packs.sort_by_par, False), when=_solvable
        )
        by_difficulty = partial(self._sort, packs.sort_by_difficulty, True)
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
        summary = packs.summary(document, spoilers=not playing)
        self._summary = summary or tr("All levels have been looked at.")
        offers = [] if playing else [(tr("Overview…"), self.overview.trigger)]
        self._shell.tell(self._summary, "", offers, whole_file=True)
        document.page_changed.connect(self._hide_spoilers, _UNIQUE)

    @Slot()
    def _hide_spoilers(self) -> None:
        document = self._workspace.current
        if document and document.mode is Mode.PLAY and self._shell.told == self._summary:
            self._shell.tell("")


def _add_blank(document: Document) -> None:
    packs.add(document, [screens_of(document.puzzle).blank(document.puzzle)])


def _add_made(make: Callable[[], Puzzle], document: Document) -> None:
    packs.add(document, [make()])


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
