"""A small bar chart."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from studio.ui.style import theme

_LABEL_WIDTH = 34


class BarChart(QWidget):
    """Upright bars, of which the first few are lit."""

    clicked = Signal(int)

    def __init__(self, name: str, height: int = 80) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFixedHeight(height)
        self._values: Sequence[float] = ()
        self._labels: Sequence[str] = ()
        self._lit = 0

    def show_values(self, values: Sequence[float], lit: int, labels: Sequence[str] = ()) -> None:
        if (values, lit, labels) != (self._values, self._lit, self._labels):
            self._values, self._lit, self._labels = values, lit, labels
            self.setAccessibleDescription("; ".join(labels))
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
            painter.setPen(QColor(theme().muted))
            floor = self.height() - self.fontMetrics().size(
                0, "".join(self._labels[:1])
            ).height() * bool(self._labels)
            for bar in range(0, len(self._labels), math.ceil(_LABEL_WIDTH / pitch)):
                label = QRectF(bar * pitch, floor, max(pitch * 0.82, _LABEL_WIDTH), self.height())
                painter.drawText(label, Qt.AlignmentFlag.AlignHCenter, self._labels[bar])
            painter.setPen(Qt.PenStyle.NoPen)
            for bar in range(count):
                index = bar * len(self._values) // count
                height = max(floor * self._values[index] / highest, 2)
                painter.setBrush(QColor(theme().accent if index < self._lit else theme().bar))
                rect = QRectF(bar * pitch, floor - height, pitch * 0.82, height)
                painter.drawRoundedRect(rect, 1.5, 1.5)
