"""The figures of a whole Minesweeper replay, and the list of its steps."""

from bisect import bisect_right
from collections import Counter

from PySide6.QtCore import QItemSelectionModel, QModelIndex, Qt
from PySide6.QtGui import QColor, QPainter, QPalette
from PySide6.QtWidgets import (
    QListView,
    QSizePolicy,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from studio.base.text import tr, tr_count
from studio.mines.coach import luck
from studio.mines.logic import ClickKind, percent
from studio.mines.metrics import three_bv
from studio.mines.rules import Outcome
from studio.mines.ui import common
from studio.mines.ui.common import par_figure, split_text
from studio.mines.ui.models.replay import TIME_ROLE, TONE_ROLE, ReplaySession
from studio.mines.ui.painting.par_timelines import FewestTimeline, HindsightTimeline, clicks_text
from studio.mines.ui.painting.timelines import ClickTimeline, SolverTimeline
from studio.ui.models.document import Index
from studio.ui.style import theme
from studio.ui.widgets.controls import Text
from studio.ui.widgets.panel import PENDING, Figures, Section


class SummarySection(Section):
    def __init__(self, session: ReplaySession) -> None:
        super().__init__()
        self._session, self._figures, self._note = session, Figures(), Text(role="muted")
        self.add(self._figures, self._note)

    def follow(self) -> None:
        values: dict[str, str] = {}
        note, par = "", self._session.par
        match self._session.steps.timeline:
            case ClickTimeline() as timeline:
                values = _guess_figures(timeline, self._session.shows_no_luck)
            case HindsightTimeline() as timeline:
                values = {
                    tr("Clicks"): str(timeline.length),
                    tr("Par"): par_figure(self._session.document.level.result),
                } | _loss_figures(timeline)
                note = tr(
                    "This is hindsight: it knows where the mines are. "
                    "A better click may have been a guess at the time."
                )
            case SolverTimeline() as timeline:
                hit = timeline.play.state.hit
                values[tr("Result")] = tr("Hit a mine") if hit else tr("Cleared")
                values[tr("Guesses")] = str(sum(step.guess for step in timeline.steps))
            case FewestTimeline(play=play):
                values = {
                    tr("Clicks"): split_text(play.score()),
                    tr("3BV"): str(three_bv(play.board)),
                    tr("ZiNi"): PENDING if par.zini is None else str(par.zini),
                }
            case _:
                pass
        self._figures.show_values(values)
        self._note.say(note)


def _guess_figures(timeline: ClickTimeline, no_luck: bool) -> dict[str, str]:
    kinds = Counter(judgment.kind for judgment in timeline.review if judgment)
    score = timeline.play.score()
    results = {Outcome.WON: tr("Cleared"), Outcome.LOST: tr("Hit a mine")}
    figures = common.score_figures(score)
    values = {results.get(score.outcome, tr("Unfinished")): figures.pop(tr("Time"))} | figures
    if score.wasted:
        # The steps leave out the clicks that changed nothing.
        text = tr("{steps} + {wasted} wasted")
        values[tr("Clicks")] = text.format(steps=timeline.length, wasted=score.wasted)
    guesses = tr("{forced} forced, {needless} needless").format(
        forced=kinds[ClickKind.FORCED_GUESS], needless=kinds[ClickKind.NEEDLESS_GUESS]
    )
    checked = len(timeline.review) == timeline.length
    values[tr("Guesses")] = guesses if checked else tr("Checking…")
    if checked and not no_luck and (chance := luck(timeline.review)) < 1:
        rough = "~" * bool(kinds[ClickKind.UNDECIDED])
        values[tr("Luck")] = tr("{chance} to survive them").format(chance=rough + percent(chance))
    if kinds[ClickKind.UNDECIDED]:
        values[tr("Undecided")] = str(kinds[ClickKind.UNDECIDED])
    return values


def _loss_figures(timeline: HindsightTimeline) -> dict[str, str]:
    if not timeline.complete:
        return {tr("Clicks lost"): tr("Checking…")}
    losses = timeline.losses()
    costly = [lost for lost in losses if lost is not None and lost > 0]
    text = tr_count("{lost}, in {n} place", "{lost}, in {n} places", len(costly), lost=sum(costly))
    values = {tr("Clicks lost"): text if costly else "0"}
    if unproven := losses.count(None):
        values[tr("Not proven")] = clicks_text(unproven)
    return values


class _StepDelegate(QStyledItemDelegate):
    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        if (time_ms := index.data(TIME_ROLE)) is not None:
            chosen = option.state & QStyle.StateFlag.State_Selected
            painter.setPen(option.palette.highlightedText().color() if chosen else theme().muted)
            right = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
            painter.drawText(option.rect.adjusted(0, 0, -6, 0), right, common.seconds(time_ms, 2))

    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        super().initStyleOption(option, index)
        tone = index.data(TONE_ROLE)
        if tone in ("warn", "bad"):
            option.palette.setColor(QPalette.ColorRole.Text, QColor(getattr(theme(), tone)))
            option.font.setBold(True)


class StepListView(QListView):
    def __init__(self, session: ReplaySession) -> None:
        super().__init__(uniformItemSizes=True)
        self._session, self._following = session, False
        self.setAccessibleName(tr("Steps"))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setLayoutMode(QListView.LayoutMode.Batched)
        self.setModel(session.steps)
        self.setItemDelegate(_StepDelegate(self))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)
        self.setMinimumHeight(60)
        self.selectionModel().currentChanged.connect(self._choose_row)
        # A long list is laid out in batches, and cannot scroll to a row before its turn.
        self.verticalScrollBar().rangeChanged.connect(lambda: self.scrollTo(self.currentIndex()))

    def follow(self) -> None:
        session, steps, self._following = self._session, self._session.steps, True
        listed = session.replay.step if session.timeline is steps.timeline else session.moves_made
        if steps.timeline is session.timeline or isinstance(steps.timeline, ClickTimeline):
            flags = QItemSelectionModel.SelectionFlag.ClearAndSelect
            self.selectionModel().setCurrentIndex(
                steps.index(bisect_right(steps.rows, listed) - 1), flags
            )
            self.scrollTo(self.currentIndex())
        self._following = False

    def _choose_row(self, index: QModelIndex) -> None:
        if index.isValid() and not self._following:
            self._session.seek_listed(self._session.steps.rows[index.row()])
