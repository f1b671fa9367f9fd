"""The words for a Minesweeper board's par, and the commands that lead to it."""

from PySide6.QtGui import QAction

from studio.base.text import tr, tr_count
from studio.board.kind import Result
from studio.mines.playthrough import Score
from studio.mines.ui.models.game import GameSession
from studio.mines.ui.models.replay import Source
from studio.ui.models.document import Mode
from studio.ui.page import Page
from studio.ui.par_words import bounds_figure
from studio.ui.widgets.panel import PENDING


def add_fewest_command(page: Page) -> QAction:
    return page.command(
        tr("Solve in the fewest clicks"),
        lambda: page.reveal(lambda: page.document.show(Mode.REPLAY, Source.FEWEST)),
        "Shift+F5",
        tip=tr("Knows where the mines are, and uses flags and chords."),
    )


def add_for_par_command(page: Page) -> QAction:
    def play() -> None:
        page.document.session(GameSession).same_board_again(for_par=True)
        page.document.show(Mode.PLAY)

    tip = tr("This board as a puzzle: clear it in the fewest clicks.")
    return page.command(tr("Play again for par"), play, "Shift+F3", tip=tip)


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
