"""Asks for a board's new size and tiling."""

from PySide6.QtWidgets import QCheckBox, QWidget

from studio.base.text import tr
from studio.board import editing
from studio.board.board import Board
from studio.board.grid import MAX_SIDE
from studio.ui.dialogs import FormDialog
from studio.ui.widgets.controls import Text, number_box
from studio.ui.widgets.tiling_chooser import TilingChooser


class SizeDialog(FormDialog):
    def __init__(self, parent: QWidget, board: Board) -> None:
        super().__init__(parent, tr("Size and tiling"), tr("Change"))
        self._board, self._offered = board, board.shape
        self.rows = number_box(tr("Rows"), 1, MAX_SIDE, board.rows)
        self.cols = number_box(tr("Columns"), 1, MAX_SIDE, board.cols)
        self.chooser = TilingChooser(board.tiling)
        for field in self.chooser, self.rows, self.cols:
            self.add(field.accessibleName(), field)
        self.centered = QCheckBox(tr("Keep the drawing in the center"))
        self._stretched = Text(tr("The drawing is stretched over the new cells."), "muted")
        self.add("", self.centered)
        self.add("", self._stretched)
        self.chooser.changed.connect(self._follow_tiling)
        self._follow_tiling()

    def changed_board(self, blank: int) -> Board:
        shape = self.rows.value(), self.cols.value()
        if self.chooser.tiling is self._board.tiling:
            return editing.resize(self._board, shape, blank, self.centered.isChecked())
        return editing.retile(self._board, self.chooser.tiling, shape)

    def _follow_tiling(self) -> None:
        # A size that the user has typed stays.
        if (self.rows.value(), self.cols.value()) == self._offered:
            rows, cols = self._offered = editing.shape_on(self.chooser.tiling, self._board)
            self.rows.setValue(rows)
            self.cols.setValue(cols)
        self.show_field(self.centered, self.chooser.tiling is self._board.tiling)
        self.show_field(self._stretched, self.chooser.tiling is not self._board.tiling)
