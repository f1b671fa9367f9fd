"""Minesweeper's columns, figures and charts in the statistics. Any game can be replayed."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby
from math import ceil
from pathlib import Path
from statistics import fmean, median

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from studio.base.jobs import Job
from studio.base.records import RECENT, Records
from studio.base.text import tr, tr_count
from studio.mines.board import MinePuzzle
from studio.mines.coach import Lessons, Skill, remember, skills
from studio.mines.game_log import Aid, Entry, GameLog
from studio.mines.importing import Imported, import_replays
from studio.mines.playthrough import Pace, Playthrough
from studio.mines.presets import NAMES, Category, Deal
from studio.mines.quiz import Topic
from studio.mines.ui.figures import seconds
from studio.mines.ui.models.quiz import new_drills
from studio.mines.ui.models.settings import DEAL, LEVEL, statistics_of, stored_preset
from studio.ui.dealing import GameBox
from studio.ui.models.document import Document, Mode
from studio.ui.models.par import bounds_figure
from studio.ui.page import Shell
from studio.ui.painting.shapes import draw_dot
from studio.ui.statistics import Column, StatisticsDialog, date_text, rank, result_text, streak_text
from studio.ui.style import theme
from studio.ui.task import Task
from studio.ui.widgets.controls import Text, Tone, button, row
from studio.ui.widgets.panel import NO_VALUE, PENDING, Figures, Section, figure

_Align = Qt.AlignmentFlag
_WEEK_S, _MOST_DOTS = 7 * 86400, 1000
# 1970 began on a Thursday, and weeks begin on Mondays.
_FIRST_MONDAY_S = 4 * 86400
_MOST_SKILLS = _MOST_NAMED = 3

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


def show_statistics(shell: Shell, category: Category | None = None) -> None:
    settings, log = shell.profile.settings, statistics_of(shell.profile)
    category = category or Category(stored_preset(settings, LEVEL), Deal(settings.get(DEAL)))
    dialog = MineStatistics(shell, category)
    if dialog.run(shell, "minesweeper.csv") and (entry := dialog.chosen()):
        if (game := log.load(entry.id)) is None:
            shell.tell(tr("The recording of this game is damaged."), "bad")
            return
        puzzle = MinePuzzle(game[0], f"{entry.preset.name}, {date_text(entry.played)}", game[1])
        shell.add_document(Document(shell.profile, [puzzle], mode=Mode.REPLAY))


def bring_in(shell: Shell, paths: Sequence[Path]) -> None:
    """Adds replays to the history, from files and folders."""
    if done := _import(shell, paths):
        offer = tr("Statistics…"), partial(show_statistics, shell, done.category)
        shell.tell(*_import_words(done), [offer], whole_file=True)


def _import(shell: Shell, paths: Sequence[Path]) -> Imported | None:
    work = partial(import_replays, statistics_of(shell.profile), paths)
    return shell.wait_for(tr("Importing replays…"), work) if paths else None


def _import_words(done: Imported) -> tuple[str, Tone]:
    words = [tr_count("{n} replay was added.", "{n} replays were added.", done.added)]
    if done.known:
        words.append(tr("Already in the history: {count}.").format(count=len(done.known)))
    if skipped := [path.name for path in done.problems]:
        names = ", ".join(skipped[:_MOST_NAMED] + ["…"] * (len(skipped) > _MOST_NAMED))
        text = tr("Skipped, with no readable game: {count} ({names}).")
        words.append(text.format(count=len(skipped), names=names))
    return " ".join(words), "warn" if skipped else "good"


def _result_text(entry: Entry) -> str:
    if not entry.imported:
        return result_text(entry)
    text = tr("{result}, imported") if entry.counted else tr("{result}, imported, not counted")
    return text.format(result=result_text(replace(entry, aids=Aid.NONE)))


def _columns() -> list[Column[Entry]]:
    def rate(name: str, of: Callable[[Entry], float | None], form: str) -> Column[Entry]:
        return Column(name, lambda e: figure(of(e), form), lambda e: (*rank(e), -(of(e) or 0)))

    return [
        Column(tr("Time"), lambda e: seconds(e.cost), lambda e: (*rank(e), e.cost)),
        Column(
            tr("3BV"),
            lambda e: f"{e.score.solved_three_bv} / {e.score.three_bv}",
            lambda e: (-e.score.solved_three_bv,),
        ),
        rate(tr("3BV/s"), lambda e: e.score.speed, ".2f"),
        Column(tr("Clicks"), lambda e: str(sum(e.score.clicks)), lambda e: (sum(e.score.clicks),)),
        rate(tr("Efficiency"), lambda e: e.score.efficiency, ".0%"),
    ]


class MineStatistics(StatisticsDialog[Entry, Category]):
    """Accepted when the user wants to replay the chosen game."""

    def __init__(self, shell: Shell, first: Category) -> None:
        self._shell, log = shell, statistics_of(shell.profile)
        note = tr(
            "Each dealt board counts once, from its first click. Help, undo or a look at its mines "
            "make the game aided: it ends a streak, and is no win in the win rate."
        )
        super().__init__(shell.area.window(), log, _columns(), note, _result_text)
        self.setWindowTitle(tr("Minesweeper statistics"))
        self.resize(1180, 660)
        self._fastest: Entry | None = None
        self.chart, self.details = Chart(tr("Chart of winning times")), GameDetails(log)
        self._coach, self._news = CoachSection(log, self._drill), Text()
        self._replay = button(tr("Replay"), self.accept, "primary")
        self.deal = GameBox[Deal](tr("Kind of game"), chosen=lambda deal: self.load())
        self.deal.setSizeAdjustPolicy(self.deal.SizeAdjustPolicy.AdjustToContents)
        self._lay_out()
        self.table.activated.connect(self.accept)
        self.table.selectionModel().currentRowChanged.connect(self._show_chosen)
        self.history.modelReset.connect(self._choose_first)
        self._show_category(first)

    def category(self) -> Category | None:
        return Category(self.preset.value, self.deal.value) if self.preset.value else None

    def load(self) -> None:
        """Offers only the kinds of game that the level has been played in."""
        played = {deal for preset, deal in self._played if preset == self.preset.value}
        if deals := {deal: deal.label for deal in Deal if deal in played}:
            self.deal.offer(deals, self.deal.value if self.deal.value in deals else min(deals))
        self.deal.setEnabled(self.category() is not None)
        self.top.setVisible(self.category() is not None)
        super().load()

    def show_records(self, records: Records[Entry] | None) -> None:
        super().show_records(records)
        wins = records.unaided if records else []
        self.chart.show_weeks([(entry.played, entry.cost) for entry in wins])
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
        times = {f"{place}.": seconds(e.cost) for place, e in enumerate(records.best, 1)}
        scores = [entry.score for entry in records.unaided]
        speed = max(filter(None, (score.speed for score in scores)), default=None)
        efficiency = max(filter(None, (score.efficiency for score in scores)), default=None)
        return [
            {
                tr("Games"): games,
                tr("Win rate"): figure(len(records.unaided) / games if games else None, ".1%"),
                tr("Wins in a row"): streak_text(records.streak),
            },
            {name.format(n=RECENT): value for name, value in lately.items()},
            (times or {tr("Time"): NO_VALUE})
            | {tr("3BV/s"): figure(speed, ".2f"), tr("Efficiency"): figure(efficiency, ".0%")},
        ]

    def _lay_out(self) -> None:
        totals, recent, best = map(self.section, (tr("All games"), tr("Recently"), tr("Best")))
        (left := Section()).add(totals, recent)
        recent.setContentsMargins(0, 8, 0, 0)
        for part, width in (left, 240), (best, 130), (self._coach, 280), (self.details, 280):
            part.setFixedWidth(width)
        self.top.setLayout(top := row(left, best, self.chart, self._coach, spacing=24))
        top.setStretch(2, 1)
        for part in best, self._coach:
            top.setAlignment(part, Qt.AlignmentFlag.AlignTop)
        self.choices.addWidget(self.deal)
        self.choices.addWidget(self._news, 1)
        self.games.addWidget(self.details)
        ask = self._shell.dialogs
        files = button(tr("Import replays…"), partial(self._import, ask.files_to_open))
        folder = button(tr("Import a folder…"), partial(self._import, ask.folder_to_open))
        self.foot.insertLayout(1, row(files, folder))
        self.table.setColumnWidth(1, self.fontMetrics().horizontalAdvance("0" * 24))
        self.foot.insertWidget(self.foot.count() - 1, self._replay)
        self.setTabOrder(self.preset, self.deal)
        self.setTabOrder(self.deal, self.table)

    def _show_category(self, category: Category | None) -> None:
        """Lists the levels that have been played, and shows the games of one."""
        self._played = [*filter(None, [category]), *statistics_of(self._shell.profile).categories()]
        names = {each: each.name for each in [*NAMES, *(each.preset for each in self._played)]}
        painted = {None: tr("Painted and loaded boards")}
        self.preset.offer(names | painted, category and category.preset)
        if category:
            self.deal.offer({category.deal: category.deal.label}, category.deal)
        self._coach.load()
        self.load()

    def _import(self, ask: Callable[[Path], list[Path]]) -> None:
        if done := _import(self._shell, ask(Path.home())):
            self._news.say(*_import_words(done))
            self._show_category(done.category if done.added or done.known else self.category())

    def _drill(self, topic: Topic) -> None:
        self.reject()
        self._shell.add_document(new_drills(self._shell.profile, topic))

    def _choose_first(self) -> None:
        self.table.selectRow(0)
        self._replay.setEnabled(bool(self.history.entries))
        if not self.history.entries:
            self._show_chosen()

    def _show_chosen(self) -> None:
        self.details.show_game(self.chosen(), self._fastest)


class CoachSection(Section):
    """The weakest patterns and the needless losses of the latest games, on any level."""

    def __init__(self, log: GameLog, drill: Callable[[Topic], None]) -> None:
        super().__init__(tr("Coach"))
        self._figures, self._note, self.skills = Figures(), Text(role="muted"), list[Skill]()
        self._drill = button(tr("Drill the weakest pattern"), lambda: drill(self.skills[0].topic))
        self.add(self._figures, self._note, self._drill)
        self._show(())
        self.load = partial(Task(self, self._show, self._show).start, partial(remember, log))

    def _show(self, games: Sequence[Lessons]) -> None:
        self.skills, values = skills(games), {}
        if losses := [game.needless_loss for game in games if game.needless_loss is not None]:
            text = tr("{solved} of {total}").format(solved=sum(losses), total=len(losses))
            values[tr("Needless losses")] = text
        for topic, met, missed, usual_ms in self.skills[:_MOST_SKILLS]:
            text = tr("{missed} of {met} missed, {time}")
            values[topic.label] = text.format(missed=missed, met=met, time=seconds(usual_ms, 1))
        self._figures.show_values(values)
        note = tr_count("From your last game.", "From your last {n} games.", len(games))
        self._note.say(note if values else tr("Patterns that you miss or are slow on show here."))
        self._drill.setVisible(bool(self.skills))


class GameDetails(Section):
    """The pace and the clicks of one recorded game."""

    def __init__(self, log: GameLog) -> None:
        super().__init__(tr("This game"))
        self._log = log
        self.chart, self._figures = Chart(tr("Chart of solved 3BV over time")), Figures()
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
