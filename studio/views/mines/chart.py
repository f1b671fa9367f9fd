"""The charts of the statistics."""

from collections.abc import Callable, Sequence
from itertools import accumulate, pairwise

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from studio.common.text import tr
from studio.mines.playthrough import Pace
from studio.render.shapes import draw_dot
from studio.views.mines.common import seconds
from studio.views.style import theme

_MOST_DOTS = 1000
_Align = Qt.AlignmentFlag


class _Chart(QWidget):
    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QColor(theme().muted))
            self._paint(painter)

    def _paint(self, painter: QPainter) -> None:
        raise NotImplementedError

    def _paint_scale(
        self, painter: QPainter, top: int, label: Callable[[int], str], lines_above: int = 0
    ) -> QRectF:
        """Returns the plot, which leaves a line of text free below it."""
        metrics = self.fontMetrics()
        left, line = metrics.horizontalAdvance(label(top)) + 12, metrics.height()
        plot = QRectF(self.rect()).adjusted(left, line * (0.5 + lines_above), -8, -line - 6)
        for value in 0, top // 2, top:
            y = round(plot.bottom() - plot.height() * value / top) + 0.5
            painter.setPen(QColor(theme().line))
            painter.drawLine(QPointF(plot.left(), y), QPointF(plot.right(), y))
            painter.setPen(QColor(theme().muted))
            box = QRectF(0, y - line / 2, left - 8, line)
            painter.drawText(box, _Align.AlignRight, label(value))
        return plot


def _steps(points: Sequence[QPointF]) -> QPainterPath:
    path = QPainterPath(points[0])
    for before, point in pairwise(points):
        path.lineTo(point.x(), before.y())
        path.lineTo(point)
    return path


class TimeChart(_Chart):
    """Winning times, game by game, with the best so far as a line."""

    def __init__(self) -> None:
        super().__init__(accessibleName=tr("Chart of winning times"))
        self.setMinimumSize(300, 150)
        self.times_ms: Sequence[int] | None = None
        self._bests: Sequence[int] = ()

    def show_times(self, times_ms: Sequence[int] | None) -> None:
        """Plots the times, or nothing while they are not known."""
        self.times_ms = times_ms and times_ms[-_MOST_DOTS:]
        self._bests = list(accumulate(times_ms or (), min))[-_MOST_DOTS:]
        self.update()

    def _paint(self, painter: QPainter) -> None:
        if not (times := self.times_ms):
            text = "" if times is None else tr("Wins without help show here.")
            painter.drawText(self.rect(), _Align.AlignCenter, text)
            return
        longest = max(*times, 1000)
        plot = self._paint_scale(painter, longest, lambda time_ms: seconds(time_ms, 1))
        caption = tr("Each win, oldest first. The line is the best time so far.")
        painter.drawText(self.rect(), _Align.AlignBottom | _Align.AlignRight, caption)

        def place(index: int, time_ms: int) -> QPointF:
            x = plot.left() + plot.width() * min(1, (index + 0.5) / len(times))
            return QPointF(x, plot.bottom() - plot.height() * time_ms / longest)

        bests = [place(*each) for each in enumerate([*self._bests, self._bests[-1]])]
        painter.strokePath(_steps(bests), QPen(QColor(theme().good), 1.5))
        radius = 3.5 if len(times) < 100 else 1.8
        for index, time_ms in enumerate(times):
            draw_dot(painter, place(index, time_ms), radius, QColor(theme().accent))


class PaceChart(_Chart):
    """Solved 3BV over time, in one game and in the player's best."""

    def __init__(self) -> None:
        super().__init__(accessibleName=tr("Chart of solved 3BV over time"))
        self.setMinimumSize(220, 120)
        self.pace: Pace = ()
        self.best: Pace = ()

    def show_paces(self, pace: Pace = (), best: Pace = ()) -> None:
        self.pace, self.best = pace, best
        self.update()

    def _paint(self, painter: QPainter) -> None:
        if not self.pace:
            return
        points = [*self.pace, *self.best]
        longest, most = max(100, *(x for x, _ in points)), max(2, *(y for _, y in points))
        painter.drawText(self.rect(), _Align.AlignTop | _Align.AlignLeft, tr("Solved 3BV"))
        plot = self._paint_scale(painter, most, str, lines_above=1)
        below = QRectF(plot.left(), 0, plot.width(), self.height())
        painter.drawText(below, _Align.AlignBottom | _Align.AlignLeft, seconds(0, 0))
        painter.drawText(below, _Align.AlignBottom | _Align.AlignRight, seconds(longest, 1))
        own = QPen(QColor(theme().accent), 2)
        best = QPen(QColor(theme().good), 1.5, Qt.PenStyle.DotLine)
        for pace, pen in (self.best, best), (self.pace, own):
            scale_x, scale_y = plot.width() / longest, plot.height() / most
            if line := [plot.bottomLeft() + QPointF(x * scale_x, -y * scale_y) for x, y in pace]:
                painter.strokePath(_steps(line), pen)
                draw_dot(painter, line[-1], 3, pen.color())
        if self.best:
            self._paint_key(painter, plot.right(), tr("Your best time"), best)

    def _paint_key(self, painter: QPainter, right: float, text: str, pen: QPen) -> None:
        metrics = self.fontMetrics()
        left, middle = right - metrics.horizontalAdvance(text), metrics.height() / 2
        painter.setPen(QColor(theme().muted))
        painter.drawText(QPointF(left, metrics.ascent()), text)
        painter.setPen(pen)
        painter.drawLine(QPointF(left - 26, middle), QPointF(left - 6, middle))
