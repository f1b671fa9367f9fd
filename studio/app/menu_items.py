"""Makes the actions of the window's menus, and enables those that can be used."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu

from studio.app.workspace import Workspace
from studio.ui.models.document import Document, Mode
from studio.ui.page import Shell
from studio.ui.widgets.controls import Key, make_action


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
