"""The charts of the statistics: winning times over weeks, and the pace of one game."""

from collections.abc import Sequence
from itertools import groupby
from math import ceil
from statistics import median

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from studio.base.text import tr
from studio.mines.playthrough import Pace
from studio.mines.ui.common import seconds
from studio.ui.painting.shapes import draw_dot
from studio.ui.statistics import date_text
from studio.ui.style import theme

_Align = Qt.AlignmentFlag
_WEEK_S, _MOST_DOTS = 7 * 86400, 1000
# 1970 began on a Thursday, and weeks begin on Mondays.
_FIRST_MONDAY_S = 4 * 86400

Points = Sequence[tuple[float, float]]


class Chart(QWidget):
    """Plots the player's own points, and a second series to set them against."""

    def __init__(self, name: str) -> None:
        super().__init__(accessibleName=name)
        self.setMinimumSize(220, 120)
        self.own: Points = ()
        self.other: Points = ()
        self._dots, self._heading, self._key, self._ends = False, "", "", ("", "")

    def show_weeks(self, wins: Points) -> None:
        """Plots winning times by their dates, oldest first, and the median of each week."""
        weeks = groupby(wins, lambda win: (win[0] - _FIRST_MONDAY_S) // _WEEK_S)
        medians = [[median(axis) for axis in zip(*week, strict=True)] for _, week in weeks]
        self.own = [(x, y / 1000) for x, y in wins[:: len(wins) // _MOST_DOTS + 1]]
        self.other = [(x, y / 1000) for x, y in medians]
        self._dots, self._key = True, tr("Median of each week")
        self._heading = tr("Seconds") if wins else tr("Wins without help show here.")
        if wins:
            self._ends = date_text(wins[0][0])[:10], date_text(wins[-1][0])[:10]
        self.update()

    def show_paces(self, pace: Pace = (), best: Pace = ()) -> None:
        """Plots the solved 3BV over time, in one game and in the player's best."""
        self.own, self.other = pace, best
        self._heading, self._key = tr("Solved 3BV") if pace else "", tr("Your best time")
        self._ends = seconds(0, 0), seconds(max((x for x, _ in (*pace, *best)), default=0), 1)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QColor(theme().muted))
            painter.drawText(self.rect(), 0 if self.own else _Align.AlignCenter, self._heading)
            if self.own:
                self._plot(painter)

    def _plot(self, painter: QPainter) -> None:
        xs, ys = zip(*self.own, *self.other, strict=True)
        first, span, top = min(xs), max(xs) - min(xs) or 1, 2 * max(ceil(max(ys) / 2), 1)
        plot = self._paint_scales(painter, top)
        scale_x, scale_y = plot.width() / span, plot.height() / top
        own, other = (
            [plot.bottomLeft() + QPointF((x - first) * scale_x, -y * scale_y) for x, y in points]
            for points in (self.own, self.other)
        )
        accent, good = QColor(theme().accent), QColor(theme().good)
        for point in own if self._dots else own[-1:]:
            draw_dot(painter, point, 3 if len(own) < 100 or not self._dots else 1.5, accent)
        painter.setPen(QPen(good, 2))
        painter.drawPolyline(other)
        if other:
            painter.drawText(self.rect(), _Align.AlignRight, f"— {self._key}")
            draw_dot(painter, other[-1], 3, good)
        painter.setPen(QPen(accent, 2))
        painter.drawPolyline([] if self._dots else own)

    def _paint_scales(self, painter: QPainter, top: int) -> QRectF:
        """Returns the plot, which leaves a line of text free above and below it."""
        metrics = self.fontMetrics()
        left, line = metrics.horizontalAdvance(str(top)) + 12, metrics.height()
        plot = QRectF(self.rect()).adjusted(left, line * 1.7, -8, -line - 6)
        for end, side in zip(self._ends, (_Align.AlignLeft, _Align.AlignRight), strict=True):
            painter.drawText(self.rect().adjusted(left, 0, -8, 0), _Align.AlignBottom | side, end)
        for value in 0, top // 2, top:
            y = round(plot.bottom() - plot.height() * value / top)
            painter.fillRect(QRectF(plot.left(), y, plot.width(), 1), QColor(theme().line))
            box = QRectF(0, y - line / 2, left - 8, line)
            painter.drawText(box, _Align.AlignRight, str(value))
        return plot
