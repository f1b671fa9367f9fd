"""What the window needs to know about Minesweeper."""

from dataclasses import replace
from typing import TypeVar

import numpy as np

from studio.base.text import tr, tr_count
from studio.mines import faces
from studio.mines.board import COVERED, HOLE, SAFE, MineBoard, MinePuzzle, Position, PositionPuzzle
from studio.mines.rules import after_start
from studio.mines.ui.design import MineDesignPage
from studio.mines.ui.models.findings import Findings
from studio.mines.ui.models.keeper import CLEARED
from studio.mines.ui.models.quiz import QuizSession
from studio.mines.ui.models.replay import Source
from studio.mines.ui.painting.scene import MineScene
from studio.mines.ui.pencil.design import PencilDesignPage
from studio.mines.ui.pencil.play import SOLVED, PencilPlayPage, PencilReplayPage
from studio.mines.ui.play import PlayPage
from studio.mines.ui.position import PositionPage
from studio.mines.ui.quiz import QuizPage
from studio.mines.ui.replay import MineReplayPage
from studio.ui.models.document import Document, Level, Mode
from studio.ui.models.par import par_text
from studio.ui.models.profile import Profile
from studio.ui.page import Caption, Screens, Shell
from studio.ui.painting.scene import Scene

_Puzzle = TypeVar("_Puzzle", MinePuzzle, PositionPuzzle)


def _first_sight(puzzle: MinePuzzle) -> Scene:
    """With the start opened, so that the boards of a pack differ."""
    return MineScene.of(puzzle.board, faces.game_tiles(after_start(puzzle.board)))


def _picture(puzzle: MinePuzzle) -> Scene:
    return MineScene.of(
        puzzle.board, np.where(puzzle.board.mines, faces.PAINTED_MINE, faces.RAISED)
    )


def _caption(profile: Profile, level: Level) -> Caption:
    board = level.puzzle.board
    assert isinstance(board, MineBoard | Position)
    if isinstance(board, Position) and board.total_assumed:
        return Caption(tr("Total not known"))
    if isinstance(board, MineBoard) and board.pencil:
        text = tr_count("Pencil · {n} mine", "Pencil · {n} mines", board.total)
        return Caption(text, done=bool(profile.progress.get(board, SOLVED)))
    cleared = bool(profile.progress.get(board, CLEARED))
    par = par_text(level.result) if level.result else ""
    return Caption(tr_count("{n} mine", "{n} mines", board.total), done=cleared, spoiler=par)


def _solve(shell: Shell, document: Document) -> None:
    """By logic, unless the fewest clicks are on show."""
    if (document.mode, document.variant) != (Mode.REPLAY, Source.FEWEST):
        document.show(Mode.REPLAY, Source.SOLVER)
    elif not document.session(Findings).solver.busy:
        document.session(Findings).search_on()


def _solve_position(shell: Shell, document: Document) -> None:
    if isinstance(shell.page, PositionPage):
        shell.page.advisor.ask_hint((0, 0))
    else:
        document.session(QuizSession).ask_hint()


def _blank(puzzle: _Puzzle) -> _Puzzle:
    """Keeps the tiling, the outline and the rules."""
    cells = np.where(puzzle.board.solid, SAFE if isinstance(puzzle, MinePuzzle) else COVERED, HOLE)
    return type(puzzle)(replace(puzzle.board, cells=cells, start=None, locks=None))


MINE_SCREENS = Screens[MinePuzzle](
    pages={Mode.DESIGN: MineDesignPage, Mode.PLAY: PlayPage, Mode.REPLAY: MineReplayPage},
    solve=_solve,
    thumbnail=_first_sight,
    picture=_picture,
    caption=_caption,
    blank=_blank,
    first_mode=lambda puzzle: Mode.DESIGN if puzzle.recording is None else Mode.REPLAY,
)
POSITION_SCREENS = Screens[PositionPuzzle](
    pages={Mode.DESIGN: PositionPage, Mode.PLAY: QuizPage},
    solve=_solve_position,
    thumbnail=lambda puzzle: MineScene.of(puzzle.board, faces.position_tiles(puzzle.board)),
    caption=_caption,
    blank=_blank,
    is_question=True,
    plays_imports=True,
    first_mode=lambda puzzle: Mode.DESIGN,
)
PENCIL_SCREENS = Screens[MinePuzzle](
    pages={Mode.DESIGN: PencilDesignPage, Mode.PLAY: PencilPlayPage, Mode.REPLAY: PencilReplayPage},
    solve=lambda shell, document: document.show(Mode.REPLAY),
    thumbnail=lambda puzzle: MineScene.of(puzzle.board, faces.pencil_tiles(puzzle.board)),
    picture=_picture,
    caption=_caption,
    blank=_blank,
    first_mode=lambda puzzle: Mode.DESIGN,
    plays_imports=True,
)
