"""Winning times, game by game, with the best so far as a line."""

from collections.abc import Sequence
from itertools import accumulate

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from studio.common.text import tr
from studio.render.shapes import draw_dot
from studio.views.mines.common import seconds
from studio.views.style import theme

_MOST_DOTS = 1000
_Align = Qt.AlignmentFlag


class TimeChart(QWidget):
    def __init__(self) -> None:
        super().__init__(accessibleName=tr("Chart of winning times"))
        self.setMinimumSize(300, 150)
        self.times_ms: Sequence[int] = ()

    def show_times(self, times_ms: Sequence[int]) -> None:
        self.times_ms = times_ms
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QColor(theme().muted))
            if not self.times_ms:
                painter.drawText(
                    self.rect(), _Align.AlignCenter, tr("Wins without help show here.")
                )
                return
            longest = max(*self.times_ms, 1000)
            metrics = self.fontMetrics()
            left, line = metrics.horizontalAdvance(seconds(longest, 1)) + 12, metrics.height()
            plot = QRectF(self.rect()).adjusted(left, line / 2, -8, -line - 6)
            caption = tr("Each win, oldest first. The line is the best time so far.")
            painter.drawText(self.rect(), _Align.AlignBottom | _Align.AlignRight, caption)
            for share in 0, 0.5, 1:
                y = round(plot.bottom() - share * plot.height()) + 0.5
                painter.setPen(QColor(theme().muted))
                label = QRectF(0, y - line / 2, left - 8, line)
                painter.drawText(label, _Align.AlignRight, seconds(round(share * longest), 1))
                painter.setPen(QColor(theme().line))
                painter.drawLine(QPointF(plot.left(), y), QPointF(plot.right(), y))
            self._paint_times(painter, plot, longest)

    def _paint_times(self, painter: QPainter, plot: QRectF, longest: int) -> None:
        times = self.times_ms[-_MOST_DOTS:]
        bests = list(accumulate(self.times_ms, min))[-_MOST_DOTS:]

        def place(index: float, time_ms: int) -> QPointF:
            x = plot.left() + plot.width() * (index + 0.5) / len(times)
            return QPointF(x, plot.bottom() - plot.height() * time_ms / longest)

        record = QPainterPath(place(0, bests[0]))
        for index, best in enumerate(bests):
            record.lineTo(place(index, best))
            record.lineTo(place(min(index + 1, len(times) - 0.5), best))
        painter.strokePath(record, QPen(QColor(theme().good), 1.5))
        radius = 3.5 if len(times) < 100 else 1.8
        for index, time_ms in enumerate(times):
            draw_dot(painter, place(index, time_ms), radius, QColor(theme().accent))
