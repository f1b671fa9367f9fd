"""The sections of Play's panel: the news, and this game's figures."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from studio.base.text import as_sentence, tr, tr_later
from studio.board.grid import Cell
from studio.mines.game_log import Aid
from studio.mines.playthrough import Score
from studio.mines.presets import Deal
from studio.mines.rules import FLAG, GameState, Outcome
from studio.mines.slides import LETTER, Slide
from studio.mines.ui.figures import par_figure, score_figures, seconds, split_text, zini_figure
from studio.mines.ui.lesson import LessonSection, advice_slide
from studio.mines.ui.models.findings import Findings
from studio.mines.ui.models.game import GameSession
from studio.mines.ui.models.settings import LEFT_CHORD
from studio.mines.ui.page import FramedPage
from studio.mines.ui.painting.par_timelines import clicks_text
from studio.ui.models.settings import SIDE_PANEL
from studio.ui.style import theme
from studio.ui.widgets.controls import Text
from studio.ui.widgets.panel import PANEL_KEY, Figures, Section

_AIDS = {
    Aid.HELP: tr_later("No record: this game had help."),
    Aid.UNDO: tr_later("No record: a move was taken back."),
    Aid.CHOSEN: tr_later("No record: this game's 3BV was chosen."),
    Aid.SEEN | Aid.SOLVER: tr_later("No record: this board was seen or shared."),
}
_SPOILS = tr_later("That would give the mines away, and this game could no longer count as a win.")


class GameNews(LessonSection):
    """Puts the news where it can be seen: in the panel, the status line, or a veil on the board."""

    def __init__(self, page: FramedPage, par: Findings) -> None:
        super().__init__(page, self._ask_hint)
        self._session, self._par = page.game, par
        # The words that hide the board, if any do.
        self.veil = ""
        # The game's state when the banner offered to give its mines away.
        self._offered_at: GameState | None = None

    def show_news(self) -> None:
        page, session = self._page, self._session
        news, status = _news_words(session, self._par), _status_words(session)
        veil = news.headline if session.paused or session.loading or session.deals_slowly else ""
        if veil != self.veil:
            self.veil = veil
            page.view.viewport().update()
        said = (not veil and session.advisor.slide) or news
        if said.headline and not page.settings.get(SIDE_PANEL):
            status = LETTER.sub(r"\1", f"{said.headline} · {said.text or status}")
        if status != page.hint:
            page.set_status(status)
        self.follow(news if news.headline else self._before_the_game(), bool(veil))
        if session.play.state is not self._offered_at:
            self.withdraw_offer()

    def offer(self, run: Callable[[], object]) -> None:
        """Offers a command that would spoil the game. Playing on declines it."""
        self._offered_at = self._session.play.state
        self._page.shell.tell(tr(_SPOILS), "warn", [(tr("Do it anyway"), run)])

    def withdraw_offer(self) -> None:
        if self._offered_at is not None and self._page.shell.told == tr(_SPOILS):
            self._page.shell.tell("")
        self._offered_at = None

    def paint_veil(self, painter: QPainter) -> None:
        if not self.veil:
            return
        rect = painter.transform().inverted()[0].mapRect(QRectF(self._page.view.viewport().rect()))
        color, font = QColor(theme().stage), painter.font()
        color.setAlpha(205)
        font.setBold(True)
        font.setPixelSize(max(min(30, int(rect.width()) // 6), 1))
        painter.fillRect(rect, color)
        painter.setFont(font)
        painter.setPen(QColor(theme().text))
        painter.drawText(rect, Qt.AlignmentFlag.AlignCenter, self.veil)

    def _ask_hint(self, near: Cell) -> None:
        if not (state := self._session.play.state).over:
            self._advisor.ask_hint(near, state.marks == FLAG)

    def _before_the_game(self) -> Slide:
        page, session, notes = self._page, self._session, {}
        if session.history.undo_goes_back:
            notes[tr("Last game given up")] = tr("Ctrl+Z brings it back, as you left it.")
        if session.game.undealt and (span := session.chosen_span):
            text = tr("The next board will have a 3BV of {low} to {high}, and set no record.")
            notes[tr("Range of 3BV")] = text.format(**span._asdict())
        if session.game.deal is Deal.NO_LUCK and not session.play.moves:
            notes[Deal.NO_LUCK.label] = Deal.NO_LUCK.promise
        if page.shell.area.too_wide and not session.play.moves:
            text = tr("{key} hides this panel, to make room for the board.")
            notes[tr("A wide board")] = text.format(key=PANEL_KEY)
        return Slide(next(iter(notes), ""), "\n".join(notes.values()))


def _news_words(session: GameSession, par: Findings) -> Slide:
    outcome, for_par = session.play.state.outcome, session.game.for_par
    if outcome is Outcome.WON and for_par:
        return _par_won(par.over(sum(session.play.clicks)))
    if outcome is Outcome.WON:
        record = session.keeper.new_record
        text = "★ " + tr("New best time: {time}") if record else tr("Cleared in {time}")
        return Slide(text.format(time=seconds(session.keeper.time_ms)), "", "good")
    if outcome is Outcome.LOST:
        return Slide(tr("Hit a mine"), "", "bad")
    if session.paused:
        return Slide(tr("Paused"), tr("Click the board or press P to go on."))
    if session.loading:
        return Slide(tr("Loading…"))
    if session.deals_slowly:
        text = tr("Looking for such a board. F2 cancels.")
        return Slide(tr("Dealing…"), "" if session.game.marks_start else text)
    if session.problem:
        return Slide(tr("No board was dealt"), as_sentence(session.problem), "bad")
    advice = advice_slide(session.advisor)
    return _par_pace(par) if for_par and not advice.headline else advice


def _par_won(over: int | None) -> Slide:
    if over is None:
        return Slide(tr("Cleared"), "", "good")
    if over > 0:
        return Slide(tr("Cleared, {clicks} over par").format(clicks=clicks_text(over)), "", "good")
    if over < 0:
        text = tr("Par begins at the start, which this game can do without.")
        return Slide(tr("Cleared"), text, "good")
    return Slide(tr("Cleared in par"), tr("No shorter solution exists."), "good")


def _par_pace(par: Findings) -> Slide:
    if (over := par.over(total := par.best_total.value)) is None:
        return Slide(tr("Playing for par"))
    if over <= 0:
        return Slide(tr("On course for par"), tr("No click has cost anything so far."), "good")
    text = tr("The best that you can still do is {total}.").format(total=total)
    return Slide(tr("{clicks} over par").format(clicks=clicks_text(over)), text, "warn")


def _status_words(session: GameSession) -> str:
    state = session.play.state
    if session.history.undo_goes_back:
        return tr("Ctrl+Z brings back the game that you left.")
    if session.history.just_left:
        return tr("Shift+F2 brings back the game that you left.")
    if state.over:
        return tr("F2 starts again, R reviews this game, and Ctrl+Z takes the last click back.")
    if session.game.undealt:
        return tr("Click any cell: the first click is safe. Arrows, Space and F play too.")
    if state.board.start is not None and not state.opened[state.board.start]:
        return tr("Start at the cell with the green cross.")
    if session.document.profile.settings.get(LEFT_CHORD):
        return tr("Left opens, right flags, and a left click on a number opens around it.")
    return tr("Left opens, right flags, both buttons or the middle one open around a number.")


class ScoreSection(Section):
    def __init__(self, session: GameSession, par: Findings) -> None:
        super().__init__(tr("This game"))
        self._session, self._par = session, par
        self._verdict, self._split = Text(), Text(role="muted")
        self._figures, self._aids = Figures(), Text(role="muted")
        self._figures.setToolTip(
            tr(
                "3BV is the fewest left clicks that clear the board, and efficiency is 3BV per "
                "click. Par is the fewest with flags and chords, and ZiNi a quick estimate of it. "
                "They are hidden during a fair game, since they give cells away."
            )
        )
        self._split.setToolTip(tr("A wasted click changed nothing."))
        self.add(self._verdict, self._split, self._figures, self._aids)

    def show_figures(self) -> None:
        session, par, game = self._session, self._par, self._session.game
        score = replace(session.play.score(), time_ms=session.keeper.time_ms)
        values, verdict, split = score_figures(score, game.disclosed), "", ""
        if session.play.state.over or game.for_par:
            del values[tr("Clicks")]
            values[tr("ZiNi")], verdict = zini_figure(par), self._verdict_words(score)
            text = tr("Clicks: {split}; {wasted} wasted")
            split = text.format(split=split_text(score), wasted=score.wasted)
        elif game.disclosed:
            values[tr("Par")] = par_figure(session.document.level.result)
        if score.outcome is Outcome.WON or game.for_par:
            # A win's headline has the time.
            del values[tr("Time")]
        if game.for_par:
            del values[tr("3BV per second")]
        self._figures.show_values(values)
        self._split.say(split)
        self._verdict.say(verdict)
        self._aids.say(self._aid_words())

    def _verdict_words(self, score: Score) -> str:
        result, total = self._session.document.level.result, self._par.best_total.value
        if score.outcome is Outcome.WON:
            text = tr("You took {clicks}; par is {par}.")
        elif score.outcome is Outcome.PLAYING:
            text = tr("{clicks} so far; par is {par}.")
        elif (over := self._par.over(total)) is None:
            text = tr("You made {clicks}; par is {par}.")
        elif over > 0:
            text = tr("Par is {fewest}. Before the mine, you could still have finished in {total}.")
        else:
            text = tr("Par is {fewest}. Before the mine, it was still within your reach.")
        clicks, fewest = clicks_text(sum(score.clicks)), result and clicks_text(len(result.moves))
        text = text.format(clicks=clicks, fewest=fewest, par=par_figure(result), total=total)
        if self._par.proven or not self._par.solver.busy:
            return text
        return f"{text} {tr('Still searching…')}"

    def _aid_words(self) -> str:
        session = self._session
        if session.game.for_par:
            return tr("A game for par stays out of the records.")
        aids = session.game.aids if session.keeper.category else Aid.NONE
        return next((tr(words) for aid, words in _AIDS.items() if aids & aid), "")
