"""The side panel, and the lists of figures in it."""

from collections.abc import Mapping

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QFrame,
    QGridLayout,
    QHBoxLayout,
    QLayout,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from studio.ui.widgets.controls import Text

PANEL_WIDTH = 300
NO_VALUE = "–"
# In place of a figure that is still being worked out.
PENDING = "…"


def figure(value: float | None, form: str) -> str:
    return NO_VALUE if value is None else format(value, form)


class Headline(QHBoxLayout):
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
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(0, 0, 0, 0)
        self._column.setSpacing(7)
        if heading:
            self.add(Text(heading.upper(), "heading"))

    def add(self, *items: QWidget | QLayout) -> None:
        for item in items:
            if isinstance(item, QLayout):
                self._column.addLayout(item)
            else:
                self._column.addWidget(item)


class Panel(QScrollArea):
    def __init__(self) -> None:
        super().__init__(widgetResizable=True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFixedWidth(PANEL_WIDTH)
        content = QWidget()
        self._column = QVBoxLayout(content)
        self._column.setContentsMargins(16, 16, 16, 12)
        self._column.setSpacing(18)
        self._column.addStretch()
        self.setWidget(content)

    def add(self, widget: QWidget, stretch: int = 0) -> None:
        self._column.insertWidget(self._column.count() - 1, widget, stretch)

    def section(self, heading: str, *items: QWidget | QLayout) -> Section:
        section = Section(heading)
        self.add(section)
        section.add(*items)
        return section


class Figures(QWidget):
    """Names on the left, values on the right."""

    def __init__(self) -> None:
        super().__init__()
        self._grid = QGridLayout(self)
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
