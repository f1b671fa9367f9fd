"""Shows slides in the panel: a verdict, the chances in words, or a proof step by step."""

import re
from collections.abc import Callable
from html import escape

from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent

from studio.base.text import as_sentence, tr, tr_count
from studio.board.grid import Cell
from studio.mines.logic import percent
from studio.mines.slides import LETTER, Slide
from studio.mines.ui.models.advisor import Advisor
from studio.mines.ui.page import MinePage
from studio.mines.ui.painting.art import colors_for
from studio.mines.ui.painting.scene import letter_colors
from studio.ui.style import theme
from studio.ui.widgets.controls import Text, Tone, action_button, button, row
from studio.ui.widgets.panel import Section


def advice_slide(advisor: Advisor) -> Slide:
    """Sums up the chances. It is empty when none are on show."""
    analysis = advisor.analysis
    if problem := advisor.advice.problem:
        return Slide(tr("Cannot be analyzed"), as_sentence(problem), "bad")
    if advisor.keeps_waiting:
        return Slide(tr("Counting…"))
    if analysis is None or not advisor.shows_chances:
        return Slide("")
    safe, open_to_guess = int(analysis.safe.sum()), analysis.position.covered & ~analysis.mines
    if not analysis.exact:
        text = tr(
            "This position is too large to count exactly. Figures with ~ are estimates, "
            "and more cells may be safe. 0 and 100 are still certain."
        )
        return Slide(
            tr_count("{n} cell is proven safe", "{n} cells are proven safe", safe), text, "warn"
        )
    if not open_to_guess.any():
        return Slide(tr("Nothing left to open"))
    if analysis.position.total_assumed:
        text = tr("Figures with ~ assume a total of {total}. The others hold for every total.")
        text = text.format(total=analysis.position.total)
        if not safe:
            return Slide(tr("No cell is proven safe"), text, "warn")
    elif safe:
        text = tr("Each figure is the chance of a mine, in percent. Hint shows why a cell is safe.")
    else:
        text = tr("The lowest chance of a mine is {chance}. Hint picks the best guess.")
        lowest = float(analysis.chances[open_to_guess].min())
        return Slide(tr("No cell is safe"), text.format(chance=percent(lowest)), "warn")
    return Slide(tr_count("{n} cell is safe", "{n} cells are safe", safe), text, "good")


def _badge(found: re.Match[str]) -> str:
    fill, ink = letter_colors(found[1], colors_for(theme()))
    return f'<b style="background-color:{fill};color:{ink}">&nbsp;{found[1]}&nbsp;</b>'


def _say_lettered(label: Text, text: str, tone: Tone = "") -> None:
    """Shows [A] as the badge that the board has. All else stays text."""
    rich = LETTER.search(text) is not None
    label.setTextFormat(Qt.TextFormat.RichText if rich else Qt.TextFormat.PlainText)
    if rich:
        # Badges of neighboring lines would touch.
        text = f'<div style="line-height:120%">{LETTER.sub(_badge, escape(text, False))}</div>'
    label.say(text, tone)


class SlideSection(Section):
    """Shows a slide's words, and hides if it has none. A screen reader announces what is new."""

    def __init__(self, heading: str = "") -> None:
        super().__init__(heading)
        self._slide, self._caption = Slide(""), Text(role="muted")
        self._headline, self._text = Text(role="title"), Text()
        self.add(self._headline, self._caption, self._text)

    def say(self, slide: Slide) -> None:
        _say_lettered(self._headline, slide.headline, slide.tone)
        _say_lettered(self._text, slide.text)
        self._caption.say(slide.caption)
        self.setVisible(bool(slide.headline or slide.text))
        if slide != self._slide and (spoken := slide.spoken()):
            self._text.setAccessibleName(spoken)
            self._headline.setAccessibleName(LETTER.sub(r"\1", slide.headline))
            QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self._text, spoken))
        self._slide = slide


class LessonSection(SlideSection):
    """Shows the advisor's slides. H turns to the next, or after the last asks at the cursor."""

    def __init__(self, page: MinePage, ask: Callable[[Cell], None] | None = None) -> None:
        super().__init__()
        self._page, self._advisor, self._ask, self._reserved = page, page.advisor, ask, 0
        self.hint = page.command(tr("Hint") if ask else tr("Next step"), self._go_on, "H")
        self._back = page.command(tr("Step back"), lambda: page.advisor.turn(-1), "Shift+H")
        self._buttons, self._next = Section(), button(tr("Next step"), self._go_on, "primary")
        self._buttons.add(row(action_button(self._back), self._next))
        # Above the sentence, so that they stay under the pointer from step to step.
        self._column.insertWidget(1, self._buttons)

    def reserve(self, height: int) -> None:
        """Keeps this much room, so that what is below does not move from step to step."""
        self._reserved = height
        self._column.addStretch()

    def follow(self, otherwise: Slide, veiled: bool = False) -> None:
        """Shows the advisor's slide, or else the one given, and points at what a new one marks."""
        advisor, before = self._advisor, self._slide
        self.say(slide := otherwise if veiled or advisor.slide is None else advisor.slide)
        self._buttons.setVisible(len(advisor.slides) > 1 and not veiled)
        self._back.setEnabled(advisor.can_turn(-1))
        self._next.setEnabled(advisor.can_turn(1))
        self._next.setText(slide.onward or tr("Next step"))
        if self._ask is None:
            self.hint.setEnabled(advisor.can_turn(1))
        if self._reserved:
            self.setMinimumHeight(max(self._reserved, self._column.heightForWidth(self.width())))
        if slide != before and slide.focus is not None:
            self._page.point_at(slide.focus)

    def _go_on(self) -> None:
        self._page.show_panel()
        if self._advisor.can_turn(1):
            self._advisor.turn(1)
        elif self._ask is not None:
            self._ask(self._page.view.cursor_cell)
