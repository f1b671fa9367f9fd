"""The choice of what to deal in Play: the tiling, the level and the kind of game."""

from functools import partial

from PySide6.QtWidgets import QCheckBox, QSizePolicy

from studio.base.text import tr
from studio.board.geometry import Tiling
from studio.board.grid import MAX_SIDE
from studio.mines.design import Span, check_settings, check_span, usual_span
from studio.mines.presets import DAILY, DEAL_NAMES, EXPERT, NAMES, Category, Deal, Preset, levels_on
from studio.mines.ui.figures import seconds
from studio.mines.ui.models.game import GameSession
from studio.mines.ui.models.series import MineSeries
from studio.mines.ui.models.settings import DEAL, stored_preset, stored_span, three_bv_setting
from studio.ui.dealing import GameBox, NumbersDialog, ask_custom_level
from studio.ui.models.session import store_preset
from studio.ui.models.settings import Setting
from studio.ui.page import Page
from studio.ui.widgets.controls import make_action, number_box
from studio.ui.widgets.panel import Section
from studio.ui.widgets.tiling_chooser import TilingChooser

CUSTOM_LEVEL = Setting("mines/custom-level", "24 36 160")


class DealSection(Section):
    """Also gives its page the Level menu."""

    def __init__(self, page: Page, session: GameSession, series: MineSeries) -> None:
        super().__init__()
        self._page, self._session, self._series = page, session, series
        self._settings, self.tilings = page.settings, TilingChooser(side=26)
        self.tilings.changed.connect(self._play_tiling)
        self._levels = GameBox(tr("Level"), tr("Starts a new game (1 to 5)"), self._play)
        self._levels.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        tip = tr("A game under way stays as it was dealt.")
        self._deals = GameBox(tr("New games"), tip, self._choose_deal)
        self.add(self.tilings, self._levels, self._deals)
        menu = page.submenu(tr("Level"))
        for index, name in enumerate([*map(tr, NAMES.values()), tr("Custom…"), Deal.DAILY.label]):
            choose = partial(self._levels.activated.emit, index)
            menu.addAction(make_action(page, name, choose, str(index + 1)))
        menu.addAction(make_action(page, tr("Range of 3BV…"), self._choose_span))

    def follow_game(self) -> str:
        """Shows what is being dealt, and returns it in words."""
        preset, deal = self._series.category
        levels = {each: each.name for each in levels_on(preset.tiling)}
        others = {None: tr("Custom…"), DAILY: Deal.DAILY.label, preset: preset.name}
        self._levels.offer(levels | others, DAILY if deal is Deal.DAILY else preset)
        self._deals.offer(
            {each: each.label for each in DEAL_NAMES} | {None: tr("Range of 3BV…")},
            Deal(self._settings.get(DEAL)).on(preset),
            {each: each.promise for each in DEAL_NAMES},
        )
        self._deals.setVisible(deal is not Deal.DAILY)
        self.tilings.tiling, span = preset.tiling, self._session.chosen_span
        return f"{preset.name} · {deal.label}" + (f" · 3BV {span.low}–{span.high}" if span else "")

    def result_words(self) -> tuple[list[str], bool]:
        (preset, deal), game, day = self._series.category, self._session.game, self._series.day
        level = [deal.label, str(day)] if deal is Deal.DAILY else [preset.name, deal.label]
        text = tr("Hit a mine after {time}") if game.play.state.hit else tr("Cleared in {time}")
        outcome = text.format(time=seconds(game.play.score().time_ms, 2))
        return [tr("Minesweeper"), *level, outcome], not game.ranked

    def _choose_deal(self, deal: Deal | None) -> None:
        if deal is None:
            self._choose_span()
        else:
            self._settings.set(DEAL, deal.value)
            if deal.on(self._session.preset) is not deal:
                self._start(EXPERT)
            elif self._session.play.state.over:
                self._start(self._session.preset)
            elif self._series.category.deal is not deal:
                self._page.shell.confirm(tr("A game under way stays as it was dealt."))
        self._page.view.setFocus()

    def _choose_span(self) -> None:
        span = stored_span(self._settings, preset := self._session.preset)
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

    def _play(self, level: Preset | Category | None) -> None:
        if level := level or self._ask_custom():
            self._start(level)
            self._page.view.setFocus()
        self.follow_game()

    def _play_tiling(self) -> None:
        """Deals the same named level on the chosen tiling, or else the same numbers."""
        preset, tiling = self._session.preset, self.tilings.tiling
        twins = dict(zip(levels_on(preset.tiling), levels_on(tiling), strict=True))
        if tiling is not preset.tiling:
            self._start(twins.get(preset, preset._replace(tiling=tiling)))

    def _start(self, level: Preset | Category) -> None:
        self._session.new_game(level)
        self._session.loaded.emit()
        if self._settings.get(DEAL) == Deal.EVIL.value and self._session.game.deal is Deal.HARD:
            self._page.shell.confirm(tr("Evil boards are too rare at this level, so this is hard."))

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
