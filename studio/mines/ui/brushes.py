"""What the Design pages of an ordinary board and of a pencil puzzle share."""

from functools import partial

import numpy as np
from PySide6.QtCore import Qt

from studio.base.text import tr
from studio.board.board import Board
from studio.board.grid import Grid
from studio.mines.board import SAFE, MineBoard
from studio.mines.presets import Preset
from studio.mines.ui import common
from studio.mines.ui.models.series import board_of
from studio.mines.ui.models.settings import FILL_PERCENT
from studio.ui.design.page import DesignPage
from studio.ui.models.document import Document, Mode
from studio.ui.page import Shell
from studio.ui.widgets.controls import Text, action_button, number_box, row
from studio.ui.widgets.swatches import Swatch


def tile_swatch(key: str, tile: int, name: str) -> Swatch:
    look = common.scene(np.full((1, 1), tile, np.int32))
    return Swatch(key, look, f"{name} ({key})" if key.isdigit() else name)


class MinePaintingPage(DesignPage):
    """A subclass puts `headline` and `verdict_text` into its panel."""

    blank = SAFE
    right_ink = SAFE

    def __init__(self, shell: Shell, document: Document) -> None:
        super().__init__(shell, document)
        self._ink_name = Text(role="muted")
        self._ink_name.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.under.addWidget(self._ink_name)
        name = tr("Mines in a random fill")
        self._density = number_box(name, 1, 99, self.settings.get(FILL_PERCENT))
        self._density.setSuffix("%")
        self._density.valueChanged.connect(partial(self.settings.set, FILL_PERCENT))
        self.board_section.add(row(Text(name, "muted", wrap=False), None, self._density))
        self.headline, self.verdict_text = Text(role="title"), Text(role="muted")
        self.verdict_text.setMinimumHeight(2 * self.verdict_text.fontMetrics().lineSpacing())
        self.verdict_text.setAlignment(Qt.AlignmentFlag.AlignTop)

    def add_play_button(self) -> None:
        play = self.command(tr("Play this board"), lambda: self.document.show(Mode.PLAY))
        self.panel.section("", action_button(play, "primary"))

    def random_cells(self, board: Board, rng: np.random.Generator) -> Grid:
        cells = board.cells.size
        mines = round(cells * self._density.value() / 100)
        return (rng.permutation(cells) < mines).astype(np.int8).reshape(board.shape)

    def redraw(self) -> None:
        super().redraw()
        ink = self.inks()[self.editor.ink or 0].name
        self._ink_name.setText(tr("Painting: {ink}. The right button erases.").format(ink=ink))
        board = board_of(self.document)
        self.set_status(self.hint, Preset(*board.shape, board.total).size)


def mines_figure(board: MineBoard) -> str:
    return f"{board.total} ({board.total / board.cells.size:.0%})"
