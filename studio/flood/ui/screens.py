"""How the window shows Flood-it."""

from dataclasses import replace

import numpy as np

from studio.base.text import tr, tr_later
from studio.flood.board import FloodPuzzle
from studio.flood.ui.dealt import DealtPage
from studio.flood.ui.design import FloodDesignPage
from studio.flood.ui.models.game import Game, record_on
from studio.flood.ui.models.search import SearchSession, board_of
from studio.flood.ui.models.series import FloodSeries
from studio.flood.ui.play import PlayPage
from studio.flood.ui.replay import SolvePage
from studio.flood.ui.review import ReviewPage
from studio.flood.ui.scene import FloodScene
from studio.flood.ui.why import WhyPage
from studio.ui.models.document import Document, Level, Mode
from studio.ui.models.par import par_text
from studio.ui.models.profile import Profile
from studio.ui.models.settings import SHOW_PAR
from studio.ui.page import Caption, Page, Screens, Shell

KEYS = (
    ("1 … 9, 0", tr_later("Choose or play that color")),
    (tr_later("Right click, Alt+click"), tr_later("Pick a color in Design")),
)


def _design_page(shell: Shell, document: Document) -> Page:
    # It names the best first moves, which only a dealt game keeps secret.
    if FloodSeries.of(document):
        document.session(Game).note_help()
    return FloodDesignPage(shell, document)


def _play_page(shell: Shell, document: Document) -> Page:
    if document.variant == "review":
        document.session(Game).note_help()
        return ReviewPage(shell, document)
    series = FloodSeries.of(document)
    return DealtPage(shell, document, series) if series else PlayPage(shell, document)


def _replay_page(shell: Shell, document: Document) -> Page:
    document.session(Game).note_help()
    if document.variant == "watch" and not board_of(document).cut_off.any():
        from studio.flood.ui.lesson.page import LessonPage

        return LessonPage(shell, document)
    if document.variant.startswith("why"):
        return WhyPage(shell, document)
    return SolvePage(shell, document)


def _solve(shell: Shell, document: Document) -> None:
    search = document.session(SearchSession)
    if search.played or not search.worker.busy:
        search.start()
    document.show(Mode.REPLAY)


def _caption(profile: Profile, level: Level) -> Caption:
    board = level.puzzle.board
    text = f"{board.rows} × {board.cols}"
    if profile.settings.get(SHOW_PAR) and level.best_known is not None:
        saved = tr("Saved: {moves}").format(moves=level.best_known)
        text = par_text(level.result) if level.result else saved
    record = record_on(profile.progress, board)
    if record is None:
        return Caption(text)
    proven_since = level.result is not None and level.result.lower_bound == record.unaided
    return Caption(text, done=True, star=record.par or proven_since)


def _blank(puzzle: FloodPuzzle) -> FloodPuzzle:
    cells = np.zeros(puzzle.board.shape, np.int8)
    return type(puzzle)(replace(puzzle.board, cells=cells, start=(0, 0), locks=None))


FLOOD_SCREENS = Screens[FloodPuzzle](
    pages={Mode.DESIGN: _design_page, Mode.PLAY: _play_page, Mode.REPLAY: _replay_page},
    solve=_solve,
    thumbnail=lambda puzzle: FloodScene(puzzle.board),
    caption=_caption,
    blank=_blank,
    first_mode=lambda puzzle: Mode.PLAY if puzzle.history else Mode.DESIGN,
)
