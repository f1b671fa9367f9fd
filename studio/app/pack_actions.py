"""The Pack menu, whose actions the level list shows too."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Qt, Slot
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu

from studio.app.opening import Opener
from studio.app.workspace import Workspace
from studio.base.jobs import Steps
from studio.base.text import tr
from studio.board.puzzle import Puzzle
from studio.ui.models import packs
from studio.ui.models.document import Document, Mode
from studio.ui.models.pack_solver import PackSolver
from studio.ui.page import Shell, screens_of
from studio.ui.ways_in import all_ways_in
from studio.ui.widgets.controls import make_action

_UNIQUE = Qt.ConnectionType.UniqueConnection


class PackActions(QObject):
    def __init__(self, parent: QObject, shell: Shell, workspace: Workspace, opener: Opener) -> None:
        super().__init__(parent)
        self._shell, self._workspace = shell, workspace
        self._summary = ""
        self.all: list[QAction] = []
        self._enabled: dict[QAction, Callable[[Document], bool]] = {}

        def several(document: Document) -> bool:
            return len(document.levels) > 1

        def not_first(document: Document) -> bool:
            return document.row > 0

        def not_last(document: Document) -> bool:
            return document.row + 1 < len(document.levels)

        def solvable(document: Document) -> bool:
            return several(document) and any(level.kind.has_par for level in document.levels)

        self._add(tr("Next level"), lambda d: d.choose(d.row + 1), "Ctrl+PgDown", when=not_last)
        self._add(tr("Previous level"), lambda d: d.choose(d.row - 1), "Ctrl+PgUp", when=not_first)
        self._separate()
        self.add_level = self._add(tr("Add level"), _in_design(_add_blank), "Ctrl+Shift+A", "add")
        kinds = QMenu(tr("Add level of a kind"), shell.area)
        for ways in all_ways_in():
            if ways.blank is not None:
                add = partial(self._run, _in_design(partial(_add_made, ways.blank)))
                kinds.addAction(make_action(self, tr(ways.title), add))
        self.all.append(kinds.menuAction())
        self._enabled[self.all[-1]] = lambda document: True
        self.buttons = [
            self.add_level,
            self._add(tr("Duplicate level"), _in_design(packs.duplicate), "Ctrl+D", "duplicate"),
            self._add(
                tr("Delete level"), _in_design(packs.delete), "Ctrl+Shift+D", "delete", several
            ),
        ]
        self._add(tr("Move level up"), _moving(-1), "Alt+Up", when=not_first)
        self._add(tr("Move level down"), _moving(1), "Alt+Down", when=not_last)
        self._separate()
        self._add(tr("Paste as new level"), _in_design(opener.paste_levels), "Ctrl+Shift+V")
        self._add(tr("Add levels from files…"), _in_design(opener.choose_levels))
        self._separate()
        self._add(tr("Pack details…"), _in_design(self._describe), "Ctrl+I")
        self.overview = self._add(
            tr("Overview…"), _in_design(self._show_overview), "Ctrl+Shift+O", "overview", several
        )
        self.check = self._add(tr("Check before publishing…"), _in_design(self._check), "F7")
        self._separate()
        by_par = _in_design(partial(self._sort, packs.sort_by_par, False))
        self.buttons.append(self._add(tr("Sort by par"), by_par, "", "sort", solvable))
        by_difficulty = _in_design(partial(self._sort, packs.sort_by_difficulty, True))
        self._add(tr("Sort by difficulty"), by_difficulty, when=several)
        solve_all = self._add(tr("Solve all"), self._solve_all, "Ctrl+F5", "solve", solvable)
        self.buttons += [solve_all, self.overview]

    def follow(self) -> None:
        document = self._workspace.current
        for action, when in self._enabled.items():
            action.setEnabled(document is not None and when(document))

    def move_to(self, row: int) -> None:
        self._run(_in_design(lambda document: packs.move(document, row)))

    def _add(
        self,
        text: str,
        run: Callable[[Document], object],
        key: str = "",
        icon_name: str = "",
        when: Callable[[Document], bool] = lambda document: True,
    ) -> QAction:
        action = make_action(self, text, lambda: self._run(run), key or (), icon_name)
        self.all.append(action)
        self._enabled[action] = when
        return action

    def _separate(self) -> None:
        self.all.append(QAction(self))
        self.all[-1].setSeparator(True)

    def _run(self, run: Callable[[Document], object]) -> None:
        self._shell.settle()
        if (page := self._shell.page) is not None:
            page.reveal(partial(run, page.document))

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


def _moving(by: int) -> Callable[[Document], None]:
    return _in_design(lambda document: packs.move(document, document.row + by))


def _in_design(run: Callable[[Document], object]) -> Callable[[Document], None]:
    """A pack is changed in Design, where Undo takes the change back."""

    def edit(document: Document) -> None:
        document.show(Mode.DESIGN)
        run(document)

    return edit
