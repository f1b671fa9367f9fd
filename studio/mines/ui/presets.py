"""The choice of what to deal: the level, the kind of game, and a range of 3BV."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QSizePolicy

from studio.base.text import tr, tr_later
from studio.board.geometry import Tiling
from studio.board.grid import MAX_SIDE
from studio.mines.design import Span, check_settings, check_span, usual_span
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
from studio.mines.ui.models.game import GameSession
from studio.mines.ui.models.settings import (
    CUSTOM_LEVEL,
    DEAL,
    stored_preset,
    stored_span,
    three_bv_setting,
)
from studio.ui.dealing import GameBox, NumbersDialog, ask_custom_level
from studio.ui.models.session import store_preset
from studio.ui.page import Page
from studio.ui.widgets.controls import make_action, number_box
from studio.ui.widgets.panel import Section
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
