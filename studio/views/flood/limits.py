"""The rounds of IDA*: a bar for the nodes of each depth limit."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from studio.common.text import tr
from studio.flood.solution import LimitTried
from studio.views.style import theme

_ROWS = 5
_ROW_HEIGHT = 22


class LimitBars(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(tr("Nodes at each depth limit"))
        self.setToolTip(tr("Nodes at each depth limit, on a logarithmic scale"))
        self._rows: list[tuple[str, int, str, bool]] = []

    def show_limits(self, limits: Sequence[LimitTried], searching: bool) -> None:
        unfinished = tr("searching") if searching else tr("stopped")
        words = {True: tr("found"), False: tr("none"), None: unfinished}
        self._rows = [
            (
                tr("Limit {limit}").format(limit=tried.limit),
                tried.nodes,
                words[tried.found],
                tried.found is not False,
            )
            for tried in limits[-_ROWS:]
        ]
        self.setAccessibleDescription("; ".join(f"{row[0]}: {row[2]}" for row in self._rows))
        self.setFixedHeight(len(self._rows) * _ROW_HEIGHT)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        longest = math.log(max((row[1] for row in self._rows), default=0) + 100)
        middle, look = Qt.AlignmentFlag.AlignVCenter, theme()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for index, (name, nodes, word, lit) in enumerate(self._rows):
                line = QRectF(0, index * _ROW_HEIGHT, self.width(), _ROW_HEIGHT)
                painter.setPen(QColor(look.text))
                painter.drawText(line, middle, name)
                painter.setPen(QColor(look.muted))
                painter.drawText(line, middle | Qt.AlignmentFlag.AlignRight, word)
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(QColor(look.accent if lit else look.bar))
                length = (self.width() - 145) * math.log(nodes + 2) / longest
                painter.drawRoundedRect(QRectF(72, line.center().y() - 4.5, length, 9), 3, 3)
