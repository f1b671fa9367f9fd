"""The menu of ready palettes, and of the one that the user keeps."""

import re
from collections.abc import Sequence
from functools import partial

from PySide6.QtGui import QAction, QColor, QIcon, QPainter, QPixmap
from PySide6.QtWidgets import QMenu

from studio.base.text import tr
from studio.flood.board import MAX_COLORS
from studio.flood.design.palette import READY_PALETTES, palette_of, with_palette
from studio.flood.ui.models.par import flood_puzzle
from studio.ui.models.settings import Setting
from studio.ui.page import Page
from studio.ui.widgets.controls import make_action

OWN_PALETTE = Setting("flood/own-palette", "")


class PaletteMenu(QMenu):
    def __init__(self, page: Page, change_one: QAction) -> None:
        super().__init__(tr("Palette"), page)
        self._page = page
        self.addAction(change_one)
        self.addSeparator()
        for name, looks in READY_PALETTES.items():
            ready = make_action(self, tr(name), partial(self._use, looks))
            ready.setIcon(_sample(looks))
            self.addAction(ready)
        self.addSeparator()
        self._own = make_action(self, tr("My palette"), lambda: self._use(self._own_looks()))
        keep = make_action(self, tr("Keep these colors as my palette"), self._keep)
        self.addActions([self._own, keep])
        self._show_own()

    def _own_looks(self) -> list[str]:
        looks = re.findall("#[0-9a-f]{6}", self._page.settings.get(OWN_PALETTE).lower())
        return looks[:MAX_COLORS]

    def _show_own(self) -> None:
        looks = self._own_looks()
        self._own.setEnabled(bool(looks))
        self._own.setIcon(_sample(looks) if looks else QIcon())

    def _use(self, looks: Sequence[str]) -> None:
        self._page.settle()
        board = with_palette(flood_puzzle(self._page.document).board, looks)
        self._page.document.edit_board(board, tr("Palette"))

    def _keep(self) -> None:
        looks = palette_of(flood_puzzle(self._page.document).board)
        self._page.settings.set(OWN_PALETTE, " ".join(looks))
        self._show_own()
        self._page.shell.confirm(tr("These colors are now “My palette”, for any board."))


def _sample(looks: Sequence[str]) -> QIcon:
    """The first six colors, in two rows."""
    picture = QPixmap(48, 48)
    picture.fill(QColor(0, 0, 0, 0))
    with QPainter(picture) as painter:
        for index, look in enumerate(looks[:6]):
            painter.fillRect(index % 3 * 16, index // 3 * 24, 16, 24, QColor(look))
    return QIcon(picture)
