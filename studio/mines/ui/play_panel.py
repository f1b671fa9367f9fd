"""The sections of Play's panel: what to deal, the news, this game's figures and the records."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QAction, QColor, QPainter
from PySide6.QtWidgets import QCheckBox, QSizePolicy

from studio.base.text import as_sentence, tr, tr_later
from studio.board.geometry import Tiling
from studio.board.grid import MAX_SIDE
from studio.mines.design import Span, check_settings, check_span, usual_span
from studio.mines.game_log import Aid
from studio.mines.playthrough import Score
from studio.mines.presets import (
    DAILY,
    DAILY_NAME,
    DEAL_NAMES,
    EXPERT,
    NAMES,
    Category,
    Deal,
    Preset,
    levels_on,
)
from studio.mines.rules import GameState, Outcome
from studio.mines.slides import LETTER, Slide, Tone
from studio.mines.ui import common
from studio.mines.ui.common import LessonSection, par_figure, split_text
from studio.mines.ui.models.advisor import MinePar
from studio.mines.ui.models.game import GameSession
from studio.mines.ui.models.settings import (
    CUSTOM_LEVEL,
    DEAL,
    LEFT_CHORD,
    stored_preset,
    stored_span,
    three_bv_setting,
)
from studio.mines.ui.painting.par_timelines import clicks_text
from studio.ui.dealing import GameBox, NumbersDialog, ask_custom_level
from studio.ui.models.session import store_preset
from studio.ui.models.settings import SIDE_PANEL
from studio.ui.page import Page
from studio.ui.style import theme
from studio.ui.widgets.controls import Text, action_button, make_action, number_box, row
from studio.ui.widgets.panel import NO_VALUE, PANEL_KEY, PENDING, Figures, Section
from studio.ui.widgets.tiling_chooser import TilingChooser

_CUSTOM = tr_later("Custom…")
_TIPS = {
    Deal.EASY: tr_later("One number at a time clears the board."),
    Deal.MEDIUM: tr_later("Some step needs two numbers together."),
    Deal.HARD: tr_later("Some step needs three or more numbers, or the mine total."),
    Deal.EVIL: tr_later("Needs such steps again and again. Start at the green cross."),
    Deal.NO_LUCK: tr_later("A guess that has to be made is safe, and any other hits a mine."),
}


class DealSection(Section):
    """Also gives its page the Level menu."""

    def __init__(self, page: Page, session: GameSession) -> None:
        super().__init__()
        self._page, self._session, self._settings = page, session, page.settings
        self._levels = GameBox(tr("Level"), tr("Starts a new game (1 to 5)"))
        self._levels.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._levels.activated.connect(self._play)
        # What each row of that list deals. None asks.
        self._choices: list[Preset | Category | None] = []
        self._deals = GameBox(tr("New games"), tr("A game under way stays as it was dealt."))
        self._deals.addItems([*(deal.label for deal in DEAL_NAMES), tr("Range of 3BV…")])
        for deal, tip in _TIPS.items():
            self._deals.setItemData(list(Deal).index(deal), tr(tip), Qt.ItemDataRole.ToolTipRole)
        self._deals.activated.connect(self._choose_deal)
        self.tilings = TilingChooser(side=26)
        self.tilings.changed.connect(self._play_tiling)
        self.add(self.tilings, self._levels, self._deals)
        menu = page.submenu(tr("Level"))
        for index, name in enumerate([*NAMES.values(), _CUSTOM, DAILY_NAME]):
            menu.addAction(make_action(page, tr(name), partial(self._play, index), str(index + 1)))
        menu.addAction(make_action(page, tr("Range of 3BV…"), self._choose_span))

    def follow_game(self) -> str:
        """Shows what is being dealt, and returns it in words."""
        category = self._session.keeper.category
        if category is None:
            return ""
        preset, daily = category.preset, category == DAILY
        choices = [*dict.fromkeys([*levels_on(preset.tiling), None, DAILY, preset])]
        if choices != self._choices:
            self._choices, names = choices, {None: _CUSTOM, DAILY: DAILY_NAME}
            self._levels.clear()
            self._levels.addItems(
                [c.name if isinstance(c, Preset) else tr(names[c]) for c in choices]
            )
        self._levels.setCurrentIndex(choices.index(DAILY if daily else preset))
        self._deals.setCurrentIndex(list(Deal).index(Deal(self._settings.get(DEAL)).on(preset)))
        self._deals.setVisible(not daily)
        self.tilings.tiling = preset.tiling
        words = f"{preset.name} · {category.deal.label}"
        if span := self._session.chosen_span:
            words += f" · 3BV {span.low}–{span.high}"
        return words

    def _choose_deal(self, index: int) -> None:
        if index < len(DEAL_NAMES):
            deal, category = list(Deal)[index], self._session.keeper.category
            self._settings.set(DEAL, deal.value)
            if category and deal.on(category.preset) is not deal:
                self._start(EXPERT)
        else:
            self._choose_span()
        self._page.view.setFocus()

    def _choose_span(self) -> None:
        if (category := self._session.keeper.category) is None:
            return
        preset, span = category.preset, stored_span(self._settings, category.preset)
        switch = QCheckBox(tr("Keep to a range for {level}").format(level=preset.name))
        switch.setChecked(span is not None)
        usual = usual_span(preset.shape, preset.mines, preset.tiling)
        boxes = [
            number_box(name, 1, preset.rows * preset.cols, end)
            for name, end in zip((tr("Lowest 3BV"), tr("Highest 3BV")), span or usual, strict=True)
        ]
        remark = partial(_span_remark, preset, usual)
        dialog = NumbersDialog(
            self.window(), tr("Range of 3BV"), tr("Apply"), boxes, remark, switch
        )
        if self._page.shell.dialogs.run(dialog):
            store_preset(self._settings, three_bv_setting(preset), dialog.numbers())
            if self._session.game.undealt:
                self._session.new_game()
        self._session.changed.emit()

    def _play(self, index: int) -> None:
        if level := self._choices[index] or self._ask_custom():
            self._start(level)
            self._page.view.setFocus()
        self.follow_game()

    def _play_tiling(self) -> None:
        """Deals the same named level on the chosen tiling, or else the same numbers."""
        if category := self._session.keeper.category:
            preset, tiling = category.preset, self.tilings.tiling
            twins = dict(zip(levels_on(preset.tiling), levels_on(tiling), strict=True))
            if tiling is not preset.tiling:
                self._start(twins.get(preset, preset._replace(tiling=tiling)))

    def _start(self, level: Preset | Category) -> None:
        self._session.new_game(level)
        self._session.loaded.emit()

    def _ask_custom(self) -> Preset | None:
        last, tiling = stored_preset(self._settings, CUSTOM_LEVEL), self.tilings.tiling
        mines = number_box(tr("Mines"), 0, MAX_SIDE**2, last.mines)
        remark = partial(_level_remark, Deal(self._settings.get(DEAL)), tiling)
        chosen = ask_custom_level(self._page.shell, CUSTOM_LEVEL, last.shape, 1, mines, remark)
        return Preset(chosen[0], chosen[1], chosen[2], tiling) if chosen else None


def _level_remark(deal: Deal, tiling: Tiling, rows: int, cols: int, mines: int) -> str:
    check_settings((rows, cols), mines, opening=deal is Deal.OPENING, tiling=tiling)
    text = tr("Mines lie in {share:.0%} of the cells. Expert has 21%.")
    return text.format(share=mines / (rows * cols))


def _span_remark(preset: Preset, usual: Span, *ends: int) -> str:
    if ends:
        check_span(preset.shape, preset.mines, Span(*ends))
    return tr(
        "Most boards of this level have a 3BV of about {low} to {high}. "
        "A game whose 3BV was chosen is kept, but sets no record."
    ).format(**usual._asdict())


# A headline, a sentence and their tone.
News = tuple[str, str, Tone]
_AIDS = {
    Aid.HELP: tr_later("No record: this game had help."),
    Aid.UNDO: tr_later("No record: a move was taken back."),
    Aid.CHOSEN: tr_later("No record: this game's 3BV was chosen."),
    Aid.SEEN | Aid.SOLVER: tr_later("No record: this board was seen or shared."),
}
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
        rect = painter.transform().inverted()[0].mapRect(QRectF(self._page.view.viewport().rect()))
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
        if session.game.undealt and (span := session.chosen_span):
            text = tr("The next board will have a 3BV of {low} to {high}, and set no record.")
            notes[tr("Range of 3BV")] = text.format(**span._asdict())
        if page.shell.area.too_wide and not session.play.moves:
            text = tr("{key} hides this panel, to make room for the board.")
            notes[tr("A wide board")] = text.format(key=PANEL_KEY)
        return next(iter(notes), ""), "\n".join(notes.values()), ""


def _dealing_slowly(session: GameSession) -> bool:
    return session.dealer.is_slow(session.keeper.clock.ms)


def _news_words(session: GameSession, par: MinePar) -> News:
    outcome, for_par = session.play.state.outcome, session.keeper.for_par
    if outcome is Outcome.WON and for_par:
        return _par_won(session, par)
    if outcome is Outcome.WON:
        record = session.keeper.new_record
        text = "★ " + tr("New best time: {time}") if record else tr("Cleared in {time}")
        return text.format(time=common.seconds(session.keeper.time_ms)), "", "good"
    if outcome is Outcome.LOST:
        return tr("Hit a mine"), "", "bad"
    if session.paused:
        return tr("Paused"), tr("Click the board or press P to go on."), ""
    if session.loading:
        return tr("Loading…"), "", ""
    if _dealing_slowly(session):
        text = tr("Looking for such a board. F2 cancels.")
        return tr("Dealing…"), "" if session.game.marks_start else text, ""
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


class ScoreSection(Section):
    def __init__(self, session: GameSession, par: MinePar) -> None:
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

    @property
    def _disclosed(self) -> bool:
        """Whether the figures that give cells away may be shown."""
        game = self._session.game
        helped = game.aids & (Aid.HELP | Aid.UNDO) and not game.undealt
        return game.play.state.over or bool(helped)

    def follow_game(self) -> None:
        session, par, state = self._session, self._par, self._session.play.state
        if not self._disclosed:
            par.rest()
        else:
            par.find()
            par.find_zini()
            if state.hit or session.keeper.for_par:
                par.follow(session.play)
        self.show_figures()

    def show_figures(self) -> None:
        session, disclosed = self._session, self._disclosed
        score = replace(session.play.score(), time_ms=session.keeper.time_ms)
        values = common.score_figures(score, disclosed)
        summed_up = session.play.state.over or session.keeper.for_par
        if summed_up:
            del values[tr("Clicks")]
            values[tr("ZiNi")] = PENDING if self._par.zini is None else str(self._par.zini)
        elif disclosed:
            values[tr("Par")] = par_figure(session.document.level.result)
        if score.outcome is Outcome.WON or session.keeper.for_par:
            # A win's headline has the time.
            del values[tr("Time")]
        if session.keeper.for_par:
            del values[tr("3BV per second")]
        self._figures.show_values(values)
        split = tr("Clicks: {split}; {wasted} wasted")
        self._split.say(
            split.format(split=split_text(score), wasted=score.wasted) if summed_up else ""
        )
        self._verdict.say(self._verdict_words(score) if summed_up else "")
        self._aids.say(self._aid_words())

    def _verdict_words(self, score: Score) -> str:
        result, total = self._session.document.level.result, self._par.best_total
        if score.outcome is Outcome.WON:
            text = tr("You took {clicks}; par is {par}.")
        elif score.outcome is Outcome.PLAYING:
            text = tr("{clicks} so far; par is {par}.")
        elif result is None or not result.optimal or total is None:
            text = tr("You made {clicks}; par is {par}.")
        elif total > len(result.moves):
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
        if session.keeper.for_par:
            return tr("A game for par stays out of the records.")
        aids = session.game.aids if session.keeper.category else Aid.NONE
        return next((tr(words) for aid, words in _AIDS.items() if aids & aid), "")


class RecordsSection(Section):
    """The player's records in the kind of game on show."""

    def __init__(self, session: GameSession, statistics: QAction) -> None:
        super().__init__(tr("Records"))
        self._session, self._figures = session, Figures()
        self.add(self._figures, row(action_button(statistics, "link"), None))

    def follow_game(self) -> None:
        keeper, game = self._session.keeper, self._session.game
        # Advice, par, and the reason for a loss need the room.
        crowded = game.play.state.hit or keeper.for_par or (game.play.under_way and game.aids)
        self.setVisible(keeper.category is not None and not crowded)
        games, wins, best_ms = keeper.summary
        won = tr("{rate:.0%} of {games}").format(rate=wins / (games or 1), games=games)
        self._figures.show_values(
            {
                tr("Best time"): common.seconds(best_ms),
                tr("Won without aid"): won if games else NO_VALUE,
            }
        )
