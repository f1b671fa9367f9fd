"""Asks what a new board or pencil puzzle should be, and makes it."""

from functools import partial

import numpy as np
from PySide6.QtWidgets import QComboBox

from studio.base.text import tr
from studio.board.grid import MAX_SIDE
from studio.mines.board import MineBoard, MinePuzzle
from studio.mines.pencil.choosing import generate
from studio.mines.ui.pencil.design import EaseBox
from studio.ui.dialogs import FormDialog
from studio.ui.models.document import Document, Mode
from studio.ui.page import Shell
from studio.ui.widgets.controls import named, number_box
from studio.ui.widgets.tiling_chooser import TilingChooser


class NewBoardDialog(FormDialog):
    def __init__(self, shell: Shell, pencil: bool) -> None:
        title = tr("New pencil puzzle") if pencil else tr("New Minesweeper board")
        super().__init__(shell.area.window(), title, tr("Create"))
        self.kind = named(QComboBox(), tr("Start with"))
        self.kind.addItems([tr("A random board"), tr("A blank board")])
        self.tilings = TilingChooser()
        self.rows = number_box(tr("Rows"), 2, MAX_SIDE, 10 if pencil else 12)
        self.cols = number_box(tr("Columns"), 2, MAX_SIDE, 10 if pencil else 16)
        self.mines = number_box(tr("Mines"), 1, 99, 25)
        self.ease = EaseBox(shell.profile.settings)
        for field in self.kind, self.tilings, self.rows, self.cols, self.mines, self.ease:
            self.add(field.accessibleName(), field)
        self.kind.currentIndexChanged.connect(self._follow_kind)
        for side in self.rows, self.cols:
            side.valueChanged.connect(self._follow_size)
        if not pencil:
            # An ordinary board has Random fill, and Play deals them.
            self.kind.setCurrentIndex(1)
            self.show_field(self.kind, False)
            self.tilings.setFocus()

    @property
    def blank(self) -> bool:
        return self.kind.currentIndex() == 1

    def _follow_kind(self) -> None:
        for field in self.mines, self.ease:
            self.show_field(field, not self.blank)

    def _follow_size(self) -> None:
        cells = self.rows.value() * self.cols.value()
        self.mines.setMaximum(cells - 1)
        self.mines.setValue(cells // 4)


def new_board(shell: Shell, pencil: bool = False) -> None:
    dialog = NewBoardDialog(shell, pencil)
    if not shell.dialogs.run(dialog):
        return
    shape, tiling = (dialog.rows.value(), dialog.cols.value()), dialog.tilings.tiling
    make = partial(generate, shape, dialog.mines.value(), dialog.ease.ease, tiling=tiling)
    if dialog.blank:
        blank = MineBoard(np.zeros(shape, np.int8), pencil=pencil, tiling=tiling)
        shell.add_document(Document(shell.profile, [MinePuzzle(blank)]))
    elif board := shell.wait_for(tr("Generating…"), lambda job: make(job=job)):
        # Design would show the solution to someone who came to play.
        shell.add_document(Document(shell.profile, [MinePuzzle(board)], mode=Mode.PLAY))
