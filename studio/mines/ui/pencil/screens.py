"""What the window needs to know about pencil Minesweeper."""

import numpy as np

from studio.base.text import tr_count
from studio.mines import faces
from studio.mines.board import MineBoard, MinePuzzle
from studio.mines.ui import common
from studio.mines.ui.pencil.design import PencilDesignPage
from studio.mines.ui.pencil.game import SOLVED
from studio.mines.ui.pencil.play import PencilPlayPage
from studio.mines.ui.pencil.replay import PencilReplayPage
from studio.ui.models.document import Mode
from studio.ui.models.level import Level
from studio.ui.models.profile import Profile
from studio.ui.page import Caption, Screens


def _caption(profile: Profile, level: Level) -> Caption:
    board = level.puzzle.board
    assert isinstance(board, MineBoard)
    text = tr_count("Pencil · {n} mine", "Pencil · {n} mines", board.total)
    return Caption(text, done=bool(profile.progress.get(board, SOLVED)))


PENCIL_SCREENS = Screens[MinePuzzle](
    pages={Mode.DESIGN: PencilDesignPage, Mode.PLAY: PencilPlayPage, Mode.REPLAY: PencilReplayPage},
    solve=lambda shell, document: document.show(Mode.REPLAY),
    thumbnail=lambda puzzle: common.scene(faces.pencil_tiles(puzzle.board)),
    caption=_caption,
    blank=lambda puzzle: MinePuzzle(MineBoard(np.zeros_like(puzzle.board.cells), pencil=True)),
    first_mode=lambda puzzle: Mode.DESIGN,
    plays_imports=True,
)
