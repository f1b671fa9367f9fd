"""A small bar chart."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from studio.ui.style import theme


class BarChart(QWidget):
    """Upright bars, of which the first few are lit."""

    clicked = Signal(int)

    def __init__(self, name: str, height: int = 80) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFixedHeight(height)
        self._values: Sequence[float] = ()
        self._lit = 0

    def show_values(self, values: Sequence[float], lit: int) -> None:
        if (values, lit) != (self._values, self._lit):
            self._values, self._lit = values, lit
            self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._values:
            self.clicked.emit(int(event.position().x() * len(self._values) / self.width()))

    def paintEvent(self, event: QPaintEvent) -> None:
        count = min(len(self._values), self.width() // 2)
        if not count:
            return
        pitch, highest = self.width() / count, max(self._values) or 1
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            for bar in range(count):
                index = bar * len(self._values) // count
                height = max(self.height() * self._values[index] / highest, 2)
                painter.setBrush(QColor(theme().accent if index < self._lit else theme().bar))
                rect = QRectF(bar * pitch, self.height() - height, pitch * 0.82, height)
                painter.drawRoundedRect(rect, 1.5, 1.5)
