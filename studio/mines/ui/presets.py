"""The choice of what to deal: the level, the kind of game, and a range of 3BV."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox

from studio.base.text import tr, tr_later
from studio.board.grid import MAX_SIDE
from studio.mines.design import Span, check_settings, check_span, usual_span
from studio.mines.game_log import Aid
from studio.mines.presets import NAMES, Deal, Preset
from studio.mines.ui.models.game import GameSession
from studio.mines.ui.models.series import MineSeries, new_series
from studio.mines.ui.models.settings import (
    CUSTOM_LEVEL,
    DEAL,
    stored_preset,
    stored_span,
    three_bv_setting,
)
from studio.ui.dealing import GameBox, NumbersDialog, PresetBox, ask_custom_level
from studio.ui.models.series import store_preset
from studio.ui.page import Page
from studio.ui.widgets.controls import make_action, number_box
from studio.ui.widgets.panel import Section

_TIPS = {
    Deal.EASY: tr_later("One number at a time clears the board."),
    Deal.MEDIUM: tr_later("Some step needs two numbers together."),
    Deal.HARD: tr_later("Some step needs three or more numbers, or the mine total."),
}


class DealSection(Section):
    """Also gives its page the Level menu."""

    started = Signal()

    def __init__(self, page: Page, session: GameSession) -> None:
        super().__init__()
        self._page, self._session, self._settings = page, session, page.settings
        self._presets = PresetBox(NAMES, tr("Starts a new game (1, 2, 3, 4)"))
        self._presets.chosen.connect(self._play_preset)
        self._deals = GameBox(tr("New games"), tr("A game under way stays as it was dealt."))
        self._deals.addItems([*(deal.label for deal in Deal), tr("Range of 3BV…")])
        for deal, tip in _TIPS.items():
            self._deals.setItemData(list(Deal).index(deal), tr(tip), Qt.ItemDataRole.ToolTipRole)
        self._deals.activated.connect(self._choose_deal)
        self.add(self._presets, self._deals)
        menu = page.submenu(tr("Level"))
        for key, preset in enumerate([*NAMES, None], 1):
            text = preset.name if preset else tr("Custom…")
            menu.addAction(make_action(page, text, partial(self._play_preset, preset), str(key)))
        menu.addAction(make_action(page, tr("Range of 3BV…"), self._choose_span))

    def follow_game(self) -> str:
        """Shows what is being dealt, and returns it in words."""
        game, category = self._session.game, self._session.keeper.category
        if category is None:
            return ""
        self._presets.show_preset(category.preset)
        self._deals.setCurrentIndex(list(Deal).index(Deal(self._settings.get(DEAL))))
        words = f"{category.preset.name} · {category.deal.label}"
        chosen = game.undealt or Aid.CHOSEN in game.aids
        if chosen and (span := stored_span(self._settings, category.preset)):
            words += f" · 3BV {span.low}–{span.high}"
        return words

    def _choose_deal(self, index: int) -> None:
        if index < len(Deal):
            self._settings.set(DEAL, list(Deal)[index].value)
        else:
            self._choose_span()
        self._page.view.setFocus()

    def _choose_span(self) -> None:
        if (category := self._session.keeper.category) is None:
            return
        preset, span = category.preset, stored_span(self._settings, category.preset)
        switch = QCheckBox(tr("Keep to a range for {level}").format(level=preset.name))
        switch.setChecked(span is not None)
        usual = usual_span(preset[:2], preset.mines)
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

    def _play_preset(self, preset: Preset | None) -> None:
        page, preset = self._page, preset or self._ask_custom()
        if preset is None:
            self.follow_game()
        elif MineSeries.of(page.document) is None:
            page.shell.add_document(new_series(page.document.profile, preset))
        else:
            self._session.new_game(preset)
            self.started.emit()
            page.view.setFocus()

    def _ask_custom(self) -> Preset | None:
        last = stored_preset(self._settings, CUSTOM_LEVEL)
        mines = number_box(tr("Mines"), 0, MAX_SIDE**2, last.mines)
        remark = partial(_level_remark, Deal(self._settings.get(DEAL)))
        chosen = ask_custom_level(self._page.shell, CUSTOM_LEVEL, last[:2], 1, mines, remark)
        return Preset(*chosen) if chosen else None


def _span_remark(preset: Preset, usual: Span, *ends: int) -> str:
    if ends:
        check_span(preset[:2], preset.mines, Span(*ends))
    return tr(
        "Most boards of this level have a 3BV of about {low} to {high}. "
        "A game whose 3BV was chosen is kept, but sets no record."
    ).format(**usual._asdict())


def _level_remark(deal: Deal, rows: int, cols: int, mines: int) -> str:
    check_settings((rows, cols), mines, opening=deal is Deal.OPENING)
    text = tr("Mines lie in {share:.0%} of the cells. Expert has 21%.")
    return text.format(share=mines / (rows * cols))
