"""A headline and a sentence whose letters match the board's, with the way to the next slide."""

import re
from collections.abc import Callable
from html import escape

from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent

from studio.base.text import tr
from studio.board.grid import Cell
from studio.mines.slides import LETTER, Slide
from studio.mines.ui import common
from studio.mines.ui.models.advisor import Deck
from studio.mines.ui.painting.art import colors_for
from studio.mines.ui.painting.scene import letter_colors
from studio.ui.page import Page
from studio.ui.style import theme
from studio.ui.widgets.controls import Text, Tone, action_button, button, row
from studio.ui.widgets.panel import Section


class Lettered(Text):
    """Shows [A] as the badge that the board has. All else stays text."""

    def say(self, text: str, tone: Tone = "") -> None:
        rich = LETTER.search(text) is not None
        self.setTextFormat(Qt.TextFormat.RichText if rich else Qt.TextFormat.PlainText)
        if rich:
            # Badges of neighboring lines would touch.
            text = f'<div style="line-height:120%">{LETTER.sub(_badge, escape(text, False))}</div>'
        super().say(text, tone)


def _badge(found: re.Match[str]) -> str:
    fill, ink = letter_colors(found[1], colors_for(theme()))
    return f'<b style="background-color:{fill};color:{ink}">&nbsp;{found[1]}&nbsp;</b>'


class LessonSection(Section):
    """Shows a deck's slide. H turns to the next one, or after the last asks at the cursor."""

    def __init__(
        self, page: Page, deck: Callable[[], Deck], ask: Callable[[Cell], None] | None = None
    ) -> None:
        super().__init__()
        self._page, self._deck, self._ask, self._slide = page, deck, ask, Slide("")
        self.hint = page.command(tr("Hint") if ask else tr("Next step"), self._go_on, "H")
        self._back = page.command(tr("Step back"), lambda: deck().turn(-1), "Shift+H")
        self._headline, self._text = Lettered(role="title"), Lettered()
        self._caption = Text(role="muted")
        self._buttons, self._next = Section(), button(tr("Next step"), self._go_on, "primary")
        self._buttons.add(row(action_button(self._back), self._next))
        # Above the sentence, so that they stay under the pointer from step to step.
        self.add(self._headline, self._buttons, self._caption, self._text)

    def reserve(self, height: int) -> None:
        """Keeps this much room, so that what is below does not move from step to step."""
        self.setMinimumHeight(height)
        self._column.addStretch()

    def follow(self, otherwise: Slide, veiled: bool = False) -> None:
        """Shows the deck's slide, or else the one given. A screen reader announces what is new."""
        deck = self._deck()
        slide = otherwise if veiled or deck.slide is None else deck.slide
        self._buttons.setVisible(len(deck.slides) > 1 and not veiled)
        self._back.setEnabled(deck.can_turn(-1))
        self._next.setEnabled(deck.can_turn(1))
        self._next.setText(slide.onward or tr("Next step"))
        if self._ask is None:
            self.hint.setEnabled(deck.can_turn(1))
        self._headline.say(slide.headline, slide.tone)
        self._caption.say(slide.caption)
        self._text.say(slide.text)
        self.setVisible(bool(slide.headline))
        if slide != self._slide and slide.headline:
            self._text.setAccessibleName(spoken := slide.spoken())
            self._headline.setAccessibleName(LETTER.sub(r"\1", slide.headline))
            QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self._text, spoken))
            if slide.focus is not None:
                common.point_at(self._page.view, slide.focus)
        self._slide = slide

    def _go_on(self) -> None:
        self._page.show_panel()
        if self._deck().can_turn(1):
            self._deck().turn(1)
        elif self._ask is not None:
            self._ask(self._page.view.cursor_cell)
