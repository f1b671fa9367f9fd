"""A row of small pictures, one for each tiling."""

import numpy as np
from PySide6.QtCore import QPointF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QIcon, QPainter, QPen, QPixmap, QPolygonF
from PySide6.QtWidgets import QButtonGroup, QToolButton, QWidget

from studio.base.text import tr
from studio.board.geometry import SQUARES, Tiling
from studio.board.tilings import TILINGS
from studio.ui.style import theme
from studio.ui.widgets.controls import named, row


class TilingChooser(QWidget):
    """Tab reaches it, and the arrow keys choose."""

    changed = Signal()

    def __init__(self, tiling: Tiling = SQUARES, side: int = 36) -> None:
        super().__init__()
        self.setAccessibleName(tr("Tiling"))
        self._tilings, self._group = list(TILINGS.values()), QButtonGroup(self)
        for index, each in enumerate(self._tilings):
            button = named(QToolButton(), each.title())
            button.setCheckable(True)
            button.setProperty("role", "flat")
            button.setToolTip(each.title())
            button.setIcon(_picture(each, round(side * self.devicePixelRatioF())))
            button.setIconSize(QSize(side, side))
            self._group.addButton(button, index)
        self.setLayout(row(*self._group.buttons(), None, spacing=2))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._group.idToggled.connect(self._follow)
        self.tiling = tiling

    @property
    def tiling(self) -> Tiling:
        return self._tilings[self._group.checkedId()]

    @tiling.setter
    def tiling(self, tiling: Tiling) -> None:
        self._group.button(self._tilings.index(tiling)).setChecked(True)

    def _follow(self, index: int, checked: bool) -> None:
        if checked:
            self.setFocusProxy(self._group.button(index))
            self.changed.emit()


def _picture(tiling: Tiling, side: int) -> QIcon:
    """Draws the cells around one cell."""
    geometry, middle = tiling.geometry((1, 1)), (0, 0)
    cells = [*geometry.touching.on_plane(middle), middle]
    corners = np.array([geometry.polygon(cell) for cell in cells])
    low, high = corners.min(axis=(0, 1)), corners.max(axis=(0, 1))
    corners = (corners - (low + high) / 2) * 0.96 * side / (high - low).max() + side / 2
    picture = QPixmap(side, side)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(QColor(theme().text), side / 36))
        for cell, polygon in zip(cells, corners.tolist(), strict=True):
            painter.setBrush(QColor(theme().accent if cell == middle else theme().control))
            painter.drawPolygon(QPolygonF([QPointF(x, y) for x, y in polygon]))
    return QIcon(picture)
