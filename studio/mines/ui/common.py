"""What the Minesweeper pages share: the board, words, commands, and the section for reasons."""

import re
from collections.abc import Callable, Mapping
from html import escape
from typing import Any

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent, QAction, QKeyEvent
from PySide6.QtWidgets import QMenu

from studio.base.text import as_sentence, tr, tr_count
from studio.board.board import Board
from studio.board.editing import Box
from studio.board.grid import Cell
from studio.board.kind import Result
from studio.mines import slides
from studio.mines.board import MineBoard, Position
from studio.mines.faces import Tiles
from studio.mines.logic import percent
from studio.mines.playthrough import Score
from studio.mines.presets import Preset
from studio.mines.rules import GameState, Outcome
from studio.mines.slides import LETTER, Slide
from studio.mines.ui.models.advisor import Advisor, Deck
from studio.mines.ui.models.game import GameSession
from studio.mines.ui.models.replay import Source
from studio.mines.ui.painting.art import Mood, colors_for
from studio.mines.ui.painting.scene import Cause, MineScene, Wave, letter_colors
from studio.ui.board_view import BoardView, animate
from studio.ui.models.document import Mode
from studio.ui.models.par import bounds_figure
from studio.ui.page import Page
from studio.ui.style import theme
from studio.ui.widgets.controls import Text, Tone, action_button, button, row
from studio.ui.widgets.panel import NO_VALUE, PENDING, Section, figure

_CELLS_AROUND = 3
OPEN_KEYS = Qt.Key.Key_Space, Qt.Key.Key_Return, Qt.Key.Key_Enter


def point_at(view: BoardView, cell: Cell) -> None:
    """Moves the cursor there, and centers it unless the numbers around it are in view too."""
    view.move_cursor(cell, reveal=False)
    if view.cursor_shown:
        view.pointed.emit(cell)
    margin = _CELLS_AROUND * view.cell_size
    room = view.viewport().rect().adjusted(margin, margin, -margin, -margin)
    if not room.contains(view.center_of(cell)):
        view.scrollTo(view.currentIndex(), BoardView.ScrollHint.PositionAtCenter)


def key_on_cell(
    view: BoardView, event: QKeyEvent, actions: Mapping[Any, Callable[[Cell], object]]
) -> bool:
    """Runs a key's action at the cursor, once for each press. False if the key has none."""
    if event.key() not in actions or not view.hasFocus():
        return False
    view.show_cursor()
    if not event.isAutoRepeat():
        actions[event.key()](view.cursor_cell)
    return True


def show_tiles(
    page: Page, board: Board, tiles: Tiles, slide: Slide | None = None, cause: Cause | None = None
) -> None:
    """Repaints only what differs from the board on show, in motion if a click is the cause."""
    new, old = MineScene.of(board, tiles, slide), page.view.board_model.scene
    if not isinstance(old, MineScene) or old.geometry is not new.geometry:
        page.show_scene(new)
        return
    differs = old.tiles != new.tiles
    rows, cols = np.flatnonzero(differs.any(1)).tolist(), np.flatnonzero(differs.any(0)).tolist()
    if (old.notes, old.spotlight) != (new.notes, new.spotlight):
        page.show_scene(new)
    elif rows:
        page.show_scene(new, Box.between((rows[0], cols[0]), (rows[-1], cols[-1])))
    if rows and cause:
        wave = Wave(old.tiles, new, cause)
        animate(page, wave, wave.ms)


def mood_of(state: GameState) -> Mood:
    return {Outcome.WON: Mood.WON, Outcome.LOST: Mood.LOST}.get(state.outcome, Mood.CALM)


def flags_shown(state: GameState) -> int:
    return state.board.total if state.outcome is Outcome.WON else state.flags


def seconds(time_ms: int | None, decimals: int = 3) -> str:
    if time_ms is None:
        return NO_VALUE
    return tr("{seconds} s").format(seconds=f"{time_ms / 1000:.{decimals}f}")


def score_figures(score: Score, with_three_bv: bool = True) -> dict[str, str]:
    figures = {
        tr("Time"): seconds(score.time_ms, 1 if score.outcome is Outcome.PLAYING else 3),
        tr("Clicks"): str(sum(score.clicks)),
    }
    solved = tr("{solved} of {total}").format(solved=score.solved_three_bv, total=score.three_bv)
    telling = {
        tr("3BV"): solved,
        tr("3BV per second"): figure(score.speed, ".2f"),
        tr("Efficiency"): figure(score.efficiency, ".0%"),
    }
    return figures | telling if with_three_bv else figures


def size_text(board: MineBoard | Position) -> str:
    if isinstance(board, Position) and board.total_assumed:
        return f"{board.rows} × {board.cols}"
    return Preset(*board.shape, board.total).size


def advice_words(advisor: Advisor) -> tuple[str, str, slides.Tone]:
    """A headline, a sentence and their tone; empty when no chances are on show."""
    analysis = advisor.analysis
    if problem := advisor.advice.problem:
        return tr("Cannot be analyzed"), as_sentence(problem), "bad"
    if advisor.busy and not advisor.only_checks:
        return tr("Counting…"), "", ""
    if analysis is None or not advisor.shows_chances:
        return "", "", ""
    safe, open_to_guess = int(analysis.safe.sum()), analysis.position.covered & ~analysis.mines
    if not analysis.exact:
        text = tr(
            "This position is too large to count exactly. Figures with ~ are estimates, "
            "and more cells may be safe. 0 and 100 are still certain."
        )
        return tr_count("{n} cell is proven safe", "{n} cells are proven safe", safe), text, "warn"
    if not open_to_guess.any():
        return tr("Nothing left to open"), "", ""
    if analysis.position.total_assumed:
        text = tr("Figures with ~ assume a total of {total}. The others hold for every total.")
        text = text.format(total=analysis.position.total)
        if not safe:
            return tr("No cell is proven safe"), text, "warn"
    elif safe:
        text = tr("Each figure is the chance of a mine, in percent. Hint shows why a cell is safe.")
    else:
        text = tr("The lowest chance of a mine is {chance}. Hint picks the best guess.")
        lowest = float(analysis.chances[open_to_guess].min())
        return tr("No cell is safe"), text.format(chance=percent(lowest)), "warn"
    return tr_count("{n} cell is safe", "{n} cells are safe", safe), text, "good"


def add_fewest_command(page: Page, menu: QMenu | None = None) -> QAction:
    return page.command(
        tr("Solve in the fewest clicks"),
        lambda: page.reveal(lambda: page.document.show(Mode.REPLAY, Source.FEWEST)),
        "Shift+F5",
        tip=tr("Knows where the mines are, and uses flags and chords."),
        menu=menu,
    )


def add_chances_command(
    page: Page, advisor: Callable[[], Advisor], key: str = "C", **terms: Any
) -> QAction:
    return page.command(
        tr("Mine chances"),
        lambda: advisor().show_chances(not advisor().shows_chances),
        key,
        checked=lambda: advisor().shows_chances,
        **terms,
    )


def add_for_par_command(page: Page, **terms: Any) -> QAction:
    def play() -> None:
        page.document.session(GameSession).same_board_again(for_par=True)
        page.document.show(Mode.PLAY)

    tip = tr("This board as a puzzle: clear it in the fewest clicks.")
    return page.command(tr("Play again for par"), play, "Shift+F3", tip=tip, **terms)


def par_figure(result: Result | None) -> str:
    return PENDING if result is None else bounds_figure(result.lower_bound, len(result.moves))


def split_text(score: Score) -> str:
    left, right, chords = score.clicks
    return tr_count(
        "{left} left, {right} right, {n} chord",
        "{left} left, {right} right, {n} chords",
        chords,
        left=left,
        right=right,
    )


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
                point_at(self._page.view, slide.focus)
        self._slide = slide

    def _go_on(self) -> None:
        self._page.show_panel()
        if self._deck().can_turn(1):
            self._deck().turn(1)
        elif self._ask is not None:
            self._ask(self._page.view.cursor_cell)
