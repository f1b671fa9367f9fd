"""What stays of the side panel while it is hidden."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QSizePolicy

from studio.base.text import tr
from studio.ui.style import theme

PANEL_KEY = "F9"
_WIDTH = 24


class PanelTab(QAbstractButton):
    """A strip along the window's edge, which says how to get the panel back."""

    def __init__(self) -> None:
        super().__init__()
        self.setText(tr("Show the side panel ({key})").format(key=PANEL_KEY))
        self.setToolTip(self.text())
        self.setFixedWidth(_WIDTH)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Expanding)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            if self.underMouse() or self.hasFocus():
                painter.fillRect(self.rect(), QColor(theme().control))
            painter.setPen(QColor(theme().accent))
            painter.rotate(90)
            along = QRect(0, -self.width(), self.height(), self.width())
            painter.drawText(along, Qt.AlignmentFlag.AlignCenter, self.text())
