"""Minesweeper's columns, figures and charts in the statistics. Any game can be replayed."""

from collections.abc import Callable, Sequence
from itertools import accumulate, pairwise
from statistics import fmean

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPaintEvent, QPen
from PySide6.QtWidgets import QComboBox, QWidget

from studio.base.jobs import Job
from studio.base.records import BEST, RECENT, Records
from studio.base.text import tr
from studio.mines.board import MinePuzzle
from studio.mines.game_log import Entry, GameLog
from studio.mines.playthrough import Pace, Playthrough
from studio.mines.presets import NAMES, Category, Deal
from studio.mines.ui.common import seconds
from studio.mines.ui.models.settings import DEAL, LEVEL, statistics_of, stored_preset
from studio.ui.models.document import Document, Mode
from studio.ui.page import Shell
from studio.ui.painting.shapes import draw_dot
from studio.ui.par_words import bounds_figure
from studio.ui.statistics import Column, StatisticsDialog, date_text, rank, streak_text
from studio.ui.style import theme
from studio.ui.task import Task
from studio.ui.widgets.controls import button, named, row
from studio.ui.widgets.panel import NO_VALUE, PENDING, Figures, Section, figure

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


def show_statistics(shell: Shell, category: Category | None = None) -> None:
    settings, log = shell.profile.settings, statistics_of(shell.profile)
    category = category or Category(stored_preset(settings, LEVEL), Deal(settings.get(DEAL)))
    dialog = MineStatistics(shell.area.window(), log, category)
    if not (dialog.run(shell, "minesweeper.csv") and (entry := dialog.chosen())):
        return
    if (game := log.load(entry.id)) is None:
        shell.tell(tr("The recording of this game is damaged."), "bad")
        return
    puzzle = MinePuzzle(game[0], f"{entry.preset.name}, {date_text(entry.played)}", game[1])
    shell.add_document(Document(shell.profile, [puzzle], mode=Mode.REPLAY))


def _columns() -> list[Column[Entry]]:
    return [
        Column(tr("Time"), lambda e: seconds(e.cost), lambda e: (*rank(e), e.cost)),
        Column(
            tr("3BV"),
            lambda e: f"{e.score.solved_three_bv} / {e.score.three_bv}",
            lambda e: (-e.score.solved_three_bv,),
        ),
        Column(
            tr("3BV/s"),
            lambda e: figure(e.score.speed, ".2f"),
            lambda e: (*rank(e), -(e.score.speed or 0)),
        ),
        Column(tr("Clicks"), lambda e: str(sum(e.score.clicks)), lambda e: (sum(e.score.clicks),)),
        Column(
            tr("Efficiency"),
            lambda e: figure(e.score.efficiency, ".0%"),
            lambda e: (*rank(e), -(e.score.efficiency or 0)),
        ),
    ]


class MineStatistics(StatisticsDialog[Entry, Category]):
    """Accepted when the user wants to replay the chosen game."""

    def __init__(self, parent: QWidget, log: GameLog, first: Category) -> None:
        note = tr(
            "Each dealt board counts once, from its first click. Help, undo or a look at its mines "
            "make the game aided: it ends a streak, and is no win in the win rate."
        )
        super().__init__(parent, log, _columns(), note)
        self.setWindowTitle(tr("Minesweeper statistics"))
        self.resize(1020, 630)
        self._work_out = log.work_out
        self._fastest: Entry | None = None
        self.chart, self.details = TimeChart(), GameDetails(log)
        self._replay = button(tr("Replay"), self.accept, "primary")
        self._add_choices(first, log.categories())
        self._lay_out()
        self.table.activated.connect(self.accept)
        self.table.selectionModel().currentRowChanged.connect(self._show_chosen)
        self.history.modelReset.connect(self._choose_first)
        self.load()

    def category(self) -> Category | None:
        preset = self._presets[self.preset.currentIndex()]
        return preset and Category(preset, list(Deal)[self.deal.currentIndex()])

    def load(self) -> None:
        self.deal.setEnabled(self.category() is not None)
        self.top.setVisible(self.category() is not None)
        super().load()

    def complete(self, entry: Entry, job: Job) -> None:
        if not entry.complete:
            self._work_out(entry, job)

    def show_records(self, records: Records[Entry] | None) -> None:
        super().show_records(records)
        self.chart.show_times(records.costs if records else None)
        self._fastest = records.best[0] if records and records.best else None

    def figures(self, records: Records[Entry]) -> list[dict[str, object]]:
        games, recent, wins = records.games, records.recent, records.unaided[-RECENT:]
        speeds = [speed for entry in wins if (speed := entry.score.speed) is not None]
        time_ms = round(fmean(entry.cost for entry in wins)) if wins else None
        lately = {
            tr("Won of the last {n}"): figure(fmean(recent) if recent else None, ".0%"),
            tr("Mean time, last {n} wins"): seconds(time_ms, 1),
            tr("Mean 3BV/s, last {n} wins"): figure(fmean(speeds) if speeds else None, ".2f"),
        }
        times = [seconds(entry.cost) for entry in records.best] + [NO_VALUE] * BEST
        return [
            {
                tr("Games"): games,
                tr("Win rate"): figure(len(records.unaided) / games if games else None, ".1%"),
                tr("Wins in a row"): streak_text(records.streak),
            },
            {name.format(n=RECENT): value for name, value in lately.items()},
            {f"{place}.": time for place, time in enumerate(times[:BEST], 1)},
        ]

    def _add_choices(self, first: Category, played: list[Category]) -> None:
        self._presets = [*dict.fromkeys([*NAMES, *(each[0] for each in (first, *played))]), None]
        self.preset.addItems(
            [each.name if each else tr("Painted and loaded boards") for each in self._presets]
        )
        self.preset.setCurrentIndex(self._presets.index(first[0]))
        self.deal = named(QComboBox(), tr("Kind of game"))
        self.deal.addItems([deal.label for deal in Deal])
        self.deal.setCurrentIndex(list(Deal).index(first[1]))
        self.choices.addLayout(row(self.deal, None), 1)
        for box in self.preset, self.deal:
            box.currentIndexChanged.connect(self.load)

    def _lay_out(self) -> None:
        totals, recent, best = map(
            self.section, (tr("All games"), tr("Recently"), tr("Best times"))
        )
        (left := Section()).add(totals, recent)
        recent.setContentsMargins(0, 8, 0, 0)
        for part, width in (left, 270), (best, 120), (self.details, 280):
            part.setFixedWidth(width)
        self.top.setLayout(top := row(left, best, self.chart, spacing=32))
        top.setStretch(2, 1)
        top.setAlignment(best, Qt.AlignmentFlag.AlignTop)
        self.games.addWidget(self.details)
        self.foot.insertWidget(self.foot.count() - 1, self._replay)
        self.setTabOrder(self.preset, self.deal)
        self.setTabOrder(self.deal, self.table)

    def _choose_first(self) -> None:
        self.table.selectRow(0)
        self._replay.setEnabled(bool(self.history.entries))
        if not self.history.entries:
            self._show_chosen()

    def _show_chosen(self) -> None:
        self.details.show_game(self.chosen(), self._fastest)


class GameDetails(Section):
    """The pace and the clicks of one recorded game."""

    def __init__(self, log: GameLog) -> None:
        super().__init__(tr("This game"))
        self._log = log
        self.chart, self._figures = PaceChart(), Figures()
        self._column.addWidget(self.chart, 1)
        self.add(self._figures)
        self._study = Task(self, self._show_clicks, lambda paces: self.chart.show_paces(*paces))

    def show_game(self, entry: Entry | None, best: Entry | None = None) -> None:
        self._study.cancel()
        self.setVisible(entry is not None)
        self.chart.show_paces()
        if entry is None:
            return
        log, rival = self._log, None if best is None or best.id == entry.id else best

        def pace(game: Entry | None, job: Job) -> Pace:
            saved = log.load(game.id) if game else None
            return Playthrough(*saved, job).pace(job) if saved else ()

        def study(job: Job) -> Entry:
            job.report((pace(entry, job), pace(rival, job)))
            return log.work_out(entry, job)

        self._show_clicks(entry, PENDING)
        self._study.start(study)

    def _show_clicks(self, entry: Entry, unknown: str = NO_VALUE) -> None:
        score, zini, par = entry.score, unknown, unknown
        if known := entry.targets:
            zini, par = str(known.zini), bounds_figure(known.bound, known.fewest)
        self._figures.show_values(
            {
                tr("Left + right + chords"): " + ".join(map(str, score.clicks)),
                tr("Of those, wasted"): unknown if score.wasted is None else score.wasted,
                tr("Par"): par,
                "ZiNi": zini,
            }
        )
