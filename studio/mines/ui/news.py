"""What Play says about the state of a game."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from studio.base.text import as_sentence, tr, tr_later
from studio.mines.rules import GameState, Outcome
from studio.mines.slides import LETTER, Slide, Tone
from studio.mines.ui import common
from studio.mines.ui.lesson import LessonSection
from studio.mines.ui.models.game import GameSession
from studio.mines.ui.models.par import MinePar
from studio.mines.ui.models.settings import LEFT_CHORD, stored_span
from studio.mines.ui.painting.par_timelines import clicks_text
from studio.ui.models.settings import SIDE_PANEL
from studio.ui.page import Page
from studio.ui.style import theme
from studio.ui.widgets.panel_tab import PANEL_KEY

# A headline, a sentence and their tone.
News = tuple[str, str, Tone]
_SPOILS = tr_later("That would give the mines away, and this game could no longer count as a win.")


class GameNews:
    """Puts the news where it can be seen: in the panel, the status line, or a veil on the board."""

    def __init__(
        self, page: Page, session: GameSession, par: MinePar, section: LessonSection
    ) -> None:
        self._page, self._session, self._par, self._section = page, session, par, section
        # The words that hide the board, if any do.
        self.veil = ""
        # The game's state when the banner offered to give its mines away.
        self._offered_at: GameState | None = None

    def show(self) -> None:
        page, session = self._page, self._session
        headline, text, tone = _news_words(session, self._par)
        veil = headline if session.paused or session.loading or _dealing_slowly(session) else ""
        if veil != self.veil:
            self.veil = veil
            page.view.viewport().update()
        status, slide = _status_words(session), session.advisor.deck.slide
        if (slide or headline) and not page.settings.get(SIDE_PANEL):
            said = (
                (slide.headline, slide.text) if slide and not veil else (headline, text or status)
            )
            status = LETTER.sub(r"\1", " · ".join(said))
        elif not headline:
            headline, text, tone = self._before_the_game()
        if status != page.hint:
            page.set_status(status)
        self._section.follow(Slide(headline, text, tone), veiled=bool(veil))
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
        view = self._page.view
        rect = QRectF(view.viewport().rect().translated(view.scrolled()))
        color, font = QColor(theme().stage), painter.font()
        color.setAlpha(205)
        font.setBold(True)
        font.setPixelSize(max(min(30, int(rect.width()) // 6), 1))
        painter.fillRect(rect, color)
        painter.setFont(font)
        painter.setPen(QColor(theme().text))
        painter.drawText(rect, Qt.AlignmentFlag.AlignCenter, self.veil)

    def _before_the_game(self) -> News:
        page, session, notes = self._page, self._session, {}
        if session.history.undo_goes_back:
            notes[tr("Game given up")] = tr("Ctrl+Z brings it back, as you left it.")
        category = session.keeper.category if session.game.undealt else None
        if category and (span := stored_span(page.settings, category.preset)):
            text = tr("The next board will have a 3BV of {low} to {high}, and set no record.")
            notes[tr("Range of 3BV")] = text.format(**span._asdict())
        if page.shell.area.too_wide and not session.play.moves:
            text = tr("{key} hides this panel, to make room for the board.")
            notes[tr("A wide board")] = text.format(key=PANEL_KEY)
        return next(iter(notes), ""), "\n".join(notes.values()), ""


def _dealing_slowly(session: GameSession) -> bool:
    return session.dealer.is_slow(session.recorder.clock.ms)


def _news_words(session: GameSession, par: MinePar) -> News:
    outcome, for_par = session.play.state.outcome, session.keeper.for_par
    if outcome is Outcome.WON and for_par:
        return _par_won(session, par)
    if outcome is Outcome.WON:
        text = tr("New best time: {time}") if session.keeper.new_record else tr("Cleared in {time}")
        return text.format(time=common.seconds(session.recorder.time_ms)), "", "good"
    if outcome is Outcome.LOST:
        return tr("Hit a mine"), "", "bad"
    if session.paused:
        return tr("Paused"), tr("Click the board or press P to go on."), ""
    if session.loading:
        return tr("Loading…"), "", ""
    if _dealing_slowly(session):
        return tr("Dealing…"), tr("Looking for such a board. F2 cancels."), ""
    if session.problem:
        return tr("No board was dealt"), as_sentence(session.problem), "bad"
    advice = common.advice_words(session.advisor)
    return _par_pace(session, par) if for_par and not advice[0] else advice


def _par_won(session: GameSession, par: MinePar) -> News:
    result, clicks = session.document.level.result, sum(session.play.clicks)
    if result is None or not par.proven:
        return tr("Cleared"), "", "good"
    if (over := clicks - len(result.moves)) > 0:
        return tr("Cleared, {clicks} over par").format(clicks=clicks_text(over)), "", "good"
    if over < 0:
        return tr("Cleared"), tr("Par begins at the start, which this game can do without."), "good"
    return tr("Cleared in par"), tr("No shorter solution exists."), "good"


def _par_pace(session: GameSession, par: MinePar) -> News:
    result, total = session.document.level.result, par.best_total
    if result is None or not par.proven or total is None:
        return tr("Playing for par"), "", ""
    if (over := total - len(result.moves)) <= 0:
        return tr("On course for par"), tr("No click has cost anything so far."), "good"
    text = tr("The best that you can still do is {total}.").format(total=total)
    return tr("{clicks} over par").format(clicks=clicks_text(over)), text, "warn"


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
