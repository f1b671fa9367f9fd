"""What the window needs to know about pencil Minesweeper."""

import numpy as np

from studio.common.text import tr_count
from studio.mines import tiling
from studio.mines.board import MineBoard, MinePuzzle
from studio.models.document import Mode
from studio.models.level import Level
from studio.models.pencil.game import SOLVED
from studio.models.profile import Profile
from studio.views.mines import common
from studio.views.page import Caption, Screens
from studio.views.pencil.design import PencilDesignPage
from studio.views.pencil.play import PencilPlayPage
from studio.views.pencil.replay import PencilReplayPage


def _caption(profile: Profile, level: Level) -> Caption:
    board = level.puzzle.board
    assert isinstance(board, MineBoard)
    text = tr_count("Pencil · {n} mine", "Pencil · {n} mines", board.total)
    return Caption(text, done=bool(profile.progress.get(board, SOLVED)))


PENCIL_SCREENS = Screens[MinePuzzle](
    pages={Mode.DESIGN: PencilDesignPage, Mode.PLAY: PencilPlayPage, Mode.REPLAY: PencilReplayPage},
    solve=lambda shell, document: document.show(Mode.REPLAY),
    thumbnail=lambda puzzle: common.scene(tiling.pencil_tiles(puzzle.board)),
    caption=_caption,
    blank=lambda puzzle: MinePuzzle(MineBoard(np.zeros_like(puzzle.board.cells), pencil=True)),
    first_mode=lambda puzzle: Mode.DESIGN,
    plays_imports=True,
)
