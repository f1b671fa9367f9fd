"""What Replay's panel says of the whole timeline: its figures, and the list of its steps."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence

from PySide6.QtCore import QAbstractListModel, QModelIndex, Qt
from PySide6.QtGui import QColor, QPainter, QPalette
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from studio.base.text import tr, tr_count
from studio.board.kind import Result
from studio.mines.coach import luck
from studio.mines.logic import ClickKind, percent
from studio.mines.recording import Standing
from studio.mines.ui.figures import par_figure, score_figures, seconds, split_text, zini_figure
from studio.mines.ui.models.replay import ReplaySession
from studio.mines.ui.painting.par_timelines import HindsightTimeline, clicks_text
from studio.mines.ui.painting.timelines import ClickTimeline, ListedTimeline, SolverTimeline, ending
from studio.ui.models.document import ROOT, Index
from studio.ui.style import theme

TONE_ROLE, TIME_ROLE = Qt.ItemDataRole.UserRole, Qt.ItemDataRole.UserRole + 1


def replay_figures(session: ReplaySession) -> dict[str, str]:
    if (listed := session.listed) is None:
        return {}
    if isinstance(listed, HindsightTimeline):
        return _loss_figures(listed, session.document.level.result)
    if isinstance(listed, ClickTimeline):
        no_luck = (shown := session.recording()) is not None and shown.standing is Standing.NO_LUCK
        return _guess_figures(listed, no_luck)
    if isinstance(listed, SolverTimeline):
        guesses = sum(step.guess for step in listed.steps)
        return {tr("Result"): ending(listed.play.state).headline, tr("Guesses"): str(guesses)}
    score, zini = listed.play.score(), zini_figure(session.par)
    return {tr("Clicks"): split_text(score), tr("3BV"): str(score.three_bv), tr("ZiNi"): zini}


def _guess_figures(timeline: ClickTimeline, no_luck: bool) -> dict[str, str]:
    kinds = Counter(judgment.kind for judgment in timeline.review if judgment)
    score, moves = timeline.play.score(), len(timeline.play.moves)
    figures = score_figures(score)
    values = {ending(timeline.play.state).headline: figures.pop(tr("Time"))} | figures
    if score.wasted:
        text = tr("{steps} + {wasted} wasted")
        values[tr("Clicks")] = text.format(steps=moves, wasted=score.wasted)
    guesses = tr("{forced} forced, {needless} needless").format(
        forced=kinds[ClickKind.FORCED_GUESS], needless=kinds[ClickKind.NEEDLESS_GUESS]
    )
    checked = len(timeline.review) == moves
    values[tr("Guesses")] = guesses if checked else tr("Checking…")
    if checked and not no_luck and (chance := luck(timeline.review)) < 1:
        rough = "~" * bool(kinds[ClickKind.UNDECIDED])
        values[tr("Luck")] = tr("{chance} to survive them").format(chance=rough + percent(chance))
    if kinds[ClickKind.UNDECIDED]:
        values[tr("Undecided")] = str(kinds[ClickKind.UNDECIDED])
    return values


def _loss_figures(timeline: HindsightTimeline, par: Result | None) -> dict[str, str]:
    values = {tr("Clicks"): str(timeline.length), tr("Par"): par_figure(par)}
    if not timeline.complete:
        return values | {tr("Clicks lost"): tr("Checking…")}
    runs = [lost for _, lost in timeline.costly_runs()]
    text = tr_count("{lost}, in {n} place", "{lost}, in {n} places", len(runs), lost=sum(runs))
    values[tr("Clicks lost")] = text if runs else "0"
    if unproven := timeline.losses().count(None):
        values[tr("Not proven")] = clicks_text(unproven)
    return values


class _Steps(QAbstractListModel):
    _timeline: ListedTimeline | None = None
    # The step that each row leads to.
    rows: Sequence[int] = ()
    _runs: Sequence[tuple[list[int], int]] = ()

    def show(self, timeline: ListedTimeline) -> None:
        rows = self.rows if timeline is self._timeline else timeline.rows()
        if isinstance(timeline, HindsightTimeline):
            self._runs = timeline.costly_runs()
            rows = [steps[0] for steps, _ in self._runs]
        if (timeline, rows) != (self._timeline, self.rows):
            self.beginResetModel()
            self._timeline, self.rows = timeline, rows
            self.endResetModel()
        elif rows:
            self.dataChanged.emit(self.index(0), self.index(len(rows) - 1))

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        if (timeline := self._timeline) is None or not index.isValid():
            return None
        row, step = index.row(), self.rows[index.row()]
        if isinstance(timeline, HindsightTimeline):
            return _run_text(*self._runs[row]) if role == Qt.ItemDataRole.DisplayRole else None
        if role == Qt.ItemDataRole.DisplayRole:
            return f"{step + 1 - timeline.first_step}.  {timeline.title(step).headline}"
        if role == TIME_ROLE and isinstance(timeline, ClickTimeline):
            return timeline.pause_ms(step)
        return timeline.title(step).tone if role == TONE_ROLE else None


def _run_text(steps: list[int], lost: int) -> str:
    many, one = tr("Clicks {first} to {last}: {lost} lost"), tr("Click {first}: {lost} lost")
    text = many if len(steps) > 1 else one
    return text.format(first=steps[0] + 1, last=steps[-1] + 1, lost=lost)


class _StepDelegate(QStyledItemDelegate):
    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        if (time_ms := index.data(TIME_ROLE)) is not None:
            chosen = option.state & QStyle.StateFlag.State_Selected
            painter.setPen(option.palette.highlightedText().color() if chosen else theme().muted)
            right = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
            painter.drawText(option.rect.adjusted(0, 0, -6, 0), right, seconds(time_ms, 2))

    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        super().initStyleOption(option, index)
        if (tone := index.data(TONE_ROLE)) in ("warn", "bad"):
            option.palette.setColor(QPalette.ColorRole.Text, QColor(getattr(theme(), tone)))
            option.font.setBold(True)


class StepList(QListView):
    def __init__(self, session: ReplaySession) -> None:
        super().__init__(uniformItemSizes=True)
        self.setAccessibleName(tr("Steps"))
        self._session, self._steps = session, _Steps(self)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setLayoutMode(QListView.LayoutMode.Batched)
        self.setModel(self._steps)
        self.setItemDelegate(_StepDelegate(self))
        self.setSizePolicy(self.sizePolicy().horizontalPolicy(), self.sizePolicy().Policy.Ignored)
        self.setMinimumHeight(60)
        self.selectionModel().currentChanged.connect(self._choose_row)
        # A long list is laid out in batches, and cannot scroll to a row before its turn.
        self.verticalScrollBar().rangeChanged.connect(lambda: self.scrollTo(self.currentIndex()))

    def follow(self) -> None:
        self.setVisible((listed := self._session.listed) is not None)
        if listed is not None:
            self._steps.show(listed)
            self.setCurrentIndex(self._index_on_show())
            self.scrollTo(self.currentIndex())

    def _index_on_show(self) -> QModelIndex:
        return self._steps.index(bisect_right(self._steps.rows, self._session.place) - 1)

    def _choose_row(self, index: QModelIndex) -> None:
        if index.isValid() and index != self._index_on_show():
            self._session.seek_listed(self._steps.rows[index.row()])
