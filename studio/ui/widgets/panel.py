"""The side panel, and the figures and charts in it."""

import math
from collections.abc import Mapping, Sequence

from PySide6 import QtWidgets
from PySide6.QtCore import QRect, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from studio.base.text import tr
from studio.ui.style import theme
from studio.ui.widgets.controls import Text, column

PANEL_WIDTH = 300
NO_VALUE = "–"
# In place of a figure that is still being worked out.
PENDING = "…"
PANEL_KEY = "F9"
_WIDTH = 24
_LABEL_WIDTH = 34


def figure(value: float | None, form: str) -> str:
    return NO_VALUE if value is None else format(value, form)


class Headline(QtWidgets.QHBoxLayout):
    """A section's main figure, with a badge at the other end of its line."""

    def __init__(self) -> None:
        super().__init__()
        self.text, self.badge = Text(role="headline", wrap=False), Text(role="badge", wrap=False)
        self.badge.setFixedHeight(22)
        self.setContentsMargins(0, 0, 0, 0)
        self.setSpacing(2)
        self.addWidget(self.text)
        self.addStretch()
        self.addWidget(self.badge)


class Section(QWidget):
    """A heading with widgets under it, which can be hidden together."""

    def __init__(self, heading: str = "") -> None:
        super().__init__()
        self._column = column(spacing=7)
        self.setLayout(self._column)
        if heading:
            self.add(Text(heading.upper(), "heading"))

    def add(self, *items: QWidget | QtWidgets.QLayout) -> None:
        for item in items:
            if isinstance(item, QtWidgets.QLayout):
                self._column.addLayout(item)
            else:
                self._column.addWidget(item)


class Panel(QtWidgets.QScrollArea):
    def __init__(self) -> None:
        super().__init__(widgetResizable=True)
        self.setFrameShape(QtWidgets.QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFixedWidth(PANEL_WIDTH)
        content = QWidget()
        self._column = column(None, spacing=18)
        self._column.setContentsMargins(16, 16, 16, 12)
        content.setLayout(self._column)
        self.setWidget(content)

    def add(self, widget: QWidget, stretch: int = 0) -> None:
        self._column.insertWidget(self._column.count() - 1, widget, stretch)

    def section(self, heading: str, *items: QWidget | QtWidgets.QLayout) -> Section:
        section = Section(heading)
        self.add(section)
        section.add(*items)
        return section


class Figures(QWidget):
    """Names on the left, values on the right."""

    def __init__(self) -> None:
        super().__init__()
        self._grid = QtWidgets.QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setVerticalSpacing(5)
        self._grid.setColumnStretch(0, 1)
        self._rows: list[tuple[Text, Text]] = []

    def show_values(self, values: Mapping[str, object]) -> None:
        while len(self._rows) < len(values):
            name, value = Text(role="muted"), Text(wrap=False)
            self._grid.addWidget(name, len(self._rows), 0)
            self._grid.addWidget(value, len(self._rows), 1, Qt.AlignmentFlag.AlignRight)
            self._rows.append((name, value))
        entries = iter(values.items())
        for name, value in self._rows:
            label, figure = next(entries, ("", ""))
            name.say(label)
            value.say(str(figure))


class PanelTab(QtWidgets.QAbstractButton):
    """A strip along the window's edge, which says how to get the panel back."""

    def __init__(self) -> None:
        super().__init__()
        self.setText(tr("Show the side panel ({key})").format(key=PANEL_KEY))
        self.setToolTip(self.text())
        self.setFixedWidth(_WIDTH)
        self.setSizePolicy(
            QtWidgets.QSizePolicy.Policy.Fixed, QtWidgets.QSizePolicy.Policy.Expanding
        )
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


class BarChart(QWidget):
    """Upright bars, of which the first few are lit."""

    clicked = Signal(int)

    def __init__(self, name: str, height: int = 80) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFixedHeight(height)
        self._values: Sequence[float] = ()
        self._labels: Sequence[str] = ()
        self._lit, self._top = 0, 1.0

    def show_values(
        self, values: Sequence[float], lit: int, labels: Sequence[str] = (), top: float = 0
    ) -> None:
        """Shows the bars. Unless the scale's `top` is given, the highest fills the height."""
        self._top = top or max(values, default=0) or 1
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
        pitch = self.width() / count
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QColor(theme().muted))
            label_height = self.fontMetrics().size(0, "".join(self._labels[:1])).height()
            floor = self.height() - (label_height if self._labels else 0)
            for bar in range(0, len(self._labels), math.ceil(_LABEL_WIDTH / pitch)):
                label = QRectF(bar * pitch, floor, max(pitch * 0.82, _LABEL_WIDTH), self.height())
                painter.drawText(label, Qt.AlignmentFlag.AlignHCenter, self._labels[bar])
            painter.setPen(Qt.PenStyle.NoPen)
            for bar in range(count):
                index = bar * len(self._values) // count
                height = max(floor * self._values[index] / self._top, 2)
                painter.setBrush(QColor(theme().accent if index < self._lit else theme().bar))
                rect = QRectF(bar * pitch, floor - height, pitch * 0.82, height)
                painter.drawRoundedRect(rect, 1.5, 1.5)
