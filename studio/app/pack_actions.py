"""The Pack menu, whose actions the level list shows too."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu

from studio.base.jobs import Steps
from studio.base.text import tr
from studio.board.puzzle import Puzzle
from studio.ui.models import edits
from studio.ui.models.document import Document, Mode
from studio.ui.models.pack_solver import PackSolver, summary
from studio.ui.page import screens_of
from studio.ui.ways_in import all_ways_in

if TYPE_CHECKING:
    from studio.app.menus import Menus

_Run = Callable[[Document], object]


class PackActions:
    def __init__(self, menus: Menus, menu: QMenu) -> None:
        self._window = window = menus.window

        def show(menu: QMenu, text: str, run: _Run, *look: str, **more: Any) -> QAction:
            return menus.on_document(menu, text, menus.revealing(run), *look, **more)

        def edit(menu: QMenu, text: str, run: _Run, *look: str, **more: Any) -> QAction:
            return show(menu, text, partial(_in_design, run), *look, **more)

        go = partial(show, menus.submenu(menu, tr("Go to")))
        go(tr("Next level"), lambda d: d.choose(d.row + 1), "Ctrl+PgDown", when=_not_last)
        go(tr("Previous level"), lambda d: d.choose(d.row - 1), "Ctrl+PgUp", when=lambda d: d.row)
        self.edits = levels = menus.submenu(menu, tr("Levels"))
        add = partial(edit, levels)
        self.add_level = add(tr("Add level"), partial(_add_blank, None), "Ctrl+Shift+A", "add")
        kinds = levels.addMenu(tr("Add level of a kind"))
        for ways in all_ways_in():
            if ways.blank is not None:
                edit(kinds, tr(ways.title), partial(_add_blank, ways.blank))
        add(tr("Paste as new level"), window.opener.paste_levels, "Ctrl+Shift+V")
        add(tr("Add levels from files…"), window.opener.choose_levels)
        levels.addSeparator()
        duplicate = add(tr("Duplicate level"), edits.duplicate, "Ctrl+D", "duplicate")
        delete = add(tr("Delete level"), edits.delete, "Ctrl+Shift+D", "delete", when=_some_stay)
        up = add(tr("Move level up"), lambda d: edits.shift(d, -1), "Alt+Up", when=_can_rise)
        down = add(tr("Move level down"), lambda d: edits.shift(d, 1), "Alt+Down", when=_can_sink)
        self._wordings = {
            duplicate: (duplicate.text(), tr("Duplicate levels")),
            delete: (delete.text(), tr("Delete levels")),
            up: (up.text(), tr("Move levels up")),
            down: (down.text(), tr("Move levels down")),
        }
        levels.aboutToShow.connect(self._reword)
        levels.addSeparator()
        add(tr("Sort by par"), partial(self._sort, False), when=_solvable)
        add(tr("Sort by difficulty"), partial(self._sort, True), when=_several)
        solve = show(levels, tr("Solve all"), self._solve_all, "Ctrl+F5", "solve", when=_solvable)
        menu.addSeparator()
        edit(menu, tr("Pack details…"), self._describe, "Ctrl+I")
        look = "Ctrl+Shift+O", "overview"
        self.overview = edit(menu, tr("Overview…"), self._show_overview, *look, when=_several)
        self.check = edit(menu, tr("Check before publishing…"), self._check, "F7")
        self.buttons = [self.add_level, duplicate, delete, solve, self.overview]

    def _reword(self) -> None:
        document = self._window.workspace.current
        for action, texts in self._wordings.items():
            action.setText(texts[document is not None and len(document.chosen) > 1])

    def _describe(self, document: Document) -> None:
        from studio.ui.pack.details import DetailsDialog

        self._window.dialogs.run(DetailsDialog(self._window, document))

    def _show_overview(self, document: Document) -> None:
        from studio.ui.pack.overview import OverviewDialog

        dialog = OverviewDialog(self._window, document)
        if self._window.dialogs.run(dialog):
            document.choose(dialog.grid.currentIndex().row())
        PackSolver.of(document).glance_at(())

    def _check(self, document: Document) -> None:
        from studio.ui.pack.check import CheckWindow

        for earlier in self._window.findChildren(CheckWindow):
            earlier.reject()
        check = CheckWindow(self._window, document)
        self._window.workspace.switched.connect(check.reject)
        self._window.menus.destroyed.connect(check.reject)
        check.show()

    def _sort(self, by_difficulty: bool, document: Document) -> None:
        solver = PackSolver.of(document)
        work = solver.rating_job(thorough=by_difficulty)
        steps = self._window.wait_for(tr("Sorting…"), work) if work else Steps(0, 0)
        solver.collect()
        if steps is not None and steps.done == steps.total:
            edits.sort(document, by_difficulty)

    def _solve_all(self, document: Document) -> None:
        PackSolver.of(document).start(partial(self._sum_up, document))

    def _sum_up(self, document: Document) -> None:
        window, playing = self._window, document.mode is Mode.PLAY
        text = summary(document, not playing) or tr("All levels have been looked at.")

        def hide_spoilers() -> None:
            if document.mode is Mode.PLAY and window.told == text:
                window.tell("")

        if document is window.workspace.current:
            offers = [] if playing else [(tr("Overview…"), window.menus.pack.overview.trigger)]
            window.tell(text, "", offers, whole_file=True)
            document.page_changed.connect(hide_spoilers)


def _in_design(change: _Run, document: Document) -> None:
    """Changes a pack in Design, where Undo takes that back."""
    document.show(Mode.DESIGN)
    change(document)


def _add_blank(make: Callable[[], Puzzle] | None, document: Document) -> None:
    edits.add(document, [make() if make else screens_of(document.puzzle).blank(document.puzzle)])


def _several(document: Document) -> bool:
    return len(document.levels) > 1


def _some_stay(document: Document) -> bool:
    return len(document.levels) > len(document.chosen)


def _can_rise(document: Document) -> bool:
    return not document.chosen.issuperset(document.levels[: len(document.chosen)])


def _can_sink(document: Document) -> bool:
    return not document.chosen.issuperset(document.levels[-len(document.chosen) :])


def _not_last(document: Document) -> bool:
    return document.row + 1 < len(document.levels)


def _solvable(document: Document) -> bool:
    return _several(document) and any(level.kind.has_par for level in document.levels)
