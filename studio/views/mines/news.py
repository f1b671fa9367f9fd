"""What Play says about the state of a game."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from studio.common.text import as_sentence, tr
from studio.mines.par_timelines import clicks_text
from studio.mines.rules import Outcome
from studio.mines.slides import Tone
from studio.models.mines.game import GameSession
from studio.models.mines.par import MinePar
from studio.models.mines.settings import LEFT_CHORD
from studio.views.board_view import BoardView
from studio.views.mines import common
from studio.views.style import theme

# A headline, a sentence and their tone.
News = tuple[str, str, Tone]


def paint_veil(painter: QPainter, view: BoardView, words: str) -> None:
    rect = QRectF(view.viewport().rect().translated(view.scrolled()))
    veil, font = QColor(theme().stage), painter.font()
    veil.setAlpha(205)
    font.setBold(True)
    font.setPixelSize(max(min(30, int(rect.width()) // 6), 1))
    painter.fillRect(rect, veil)
    painter.setFont(font)
    painter.setPen(QColor(theme().text))
    painter.drawText(rect, Qt.AlignmentFlag.AlignCenter, words)


def news_words(session: GameSession, par: MinePar) -> News:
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
    if session.dealing_slowly:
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


def status_words(session: GameSession) -> str:
    state = session.play.state
    if state.over:
        return tr("F2 starts again, R reviews this game, and Ctrl+Z takes the last click back.")
    if session.game.undealt:
        return tr("Click any cell: the first click is safe. Arrows, Space and F play too.")
    if state.board.start is not None and not state.opened[state.board.start]:
        return tr("Start at the cell with the green cross.")
    if session.document.profile.settings.get(LEFT_CHORD):
        return tr("Left opens, right flags, and a left click on a number opens around it.")
    return tr("Left opens, right flags, both buttons or the middle one open around a number.")
