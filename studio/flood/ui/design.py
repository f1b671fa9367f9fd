"""Design mode."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QToolButton

from studio.base.text import tr
from studio.board.board import Board
from studio.board.grid import Grid, Labels
from studio.flood.board import HOLE, MAX_COLORS, FloodBoard
from studio.flood.design.palette import (
    add_color,
    adopt_colors,
    change_color,
    palette_of,
    remove_color,
)
from studio.flood.rules import NEVER, flood_times
from studio.flood.ui.common import board_details, color_swatches
from studio.flood.ui.limit_box import LimitBox
from studio.flood.ui.models.count import SolutionCount
from studio.flood.ui.models.game import Game
from studio.flood.ui.models.par import LivePar, flood_puzzle, flood_result
from studio.flood.ui.palette_menu import PaletteMenu
from studio.flood.ui.par_section import ParSection, TuneSection
from studio.flood.ui.scene import FloodScene
from studio.ui.design.clipboard import Block
from studio.ui.design.page import DesignPage
from studio.ui.models.document import Document
from studio.ui.models.settings import SYMBOLS
from studio.ui.page import Shell
from studio.ui.style import icon
from studio.ui.widgets.controls import action_button, icon_button, make_action
from studio.ui.widgets.swatches import Swatch


class FloodDesignPage(DesignPage):
    def __init__(self, shell: Shell, document: Document) -> None:
        super().__init__(shell, document)
        self._order: Labels | None = None
        self._add = self.command(tr("Add a color"), self._add_color, (), "add")
        self._remove = self.command(tr("Remove this color"), self._remove_color, (), "remove")
        self._change_look = make_action(self, tr("Change this color…"), self._recolor)
        palettes = PaletteMenu(self, self._change_look).menuAction()
        palettes.setIcon(icon("palette"))
        palettes.setIconVisibleInMenu(False)
        self.addAction(palettes)
        for action in self._add, self._remove, palettes:
            chooser = icon_button(action)
            chooser.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
            self.ink_row.addWidget(chooser)
        self.ink_list.double_clicked.connect(self._change_look.trigger)
        self.command(tr("Paint holes"), lambda: self.choose_ink(HOLE), "E")
        self.separate_commands()
        self._limit = LimitBox(self.view)
        self._limit.chosen.connect(self._set_limit)
        self.board_section.add(self._limit)
        tip = tr("Writes on each cell the move of the solution that floods it.")
        self._overlay = self.command(tr("Show flood order"), self._toggle_order, "O", tip=tip)
        self._overlay.setCheckable(True)
        self._overlay.setChecked(self.editor.shows_order)
        self._par = ParSection(self)
        self._par.add(action_button(self._overlay))
        self.panel.add(self._par)
        self.improving = self.tuning = TuneSection(self)
        self.begin()

    @property
    def _board(self) -> FloodBoard:
        return flood_puzzle(self.document).board

    def inks(self) -> Mapping[int, Swatch]:
        return dict(enumerate(color_swatches(self._board))) | {
            HOLE: Swatch("", None, tr("Hole (E)"))
        }

    def scene_of(self, board: Board) -> FloodScene:
        assert isinstance(board, FloodBoard)
        settled = board == self._board
        return FloodScene(
            board,
            dimmed=board.cut_off if settled and board.cut_off.any() else None,
            numbers=self._order if settled else None,
            symbols=self.settings.get(SYMBOLS),
            canvas=True,
        )

    def random_cells(self, board: Board, rng: np.random.Generator) -> Grid:
        colors = rng.integers(self._board.colors, size=board.shape, dtype=np.int8)
        return np.where(board.cells == HOLE, board.cells, colors)

    def looks(self) -> Sequence[str]:
        return palette_of(self._board)

    def fit_block(self, block: Block) -> tuple[Board, Grid]:
        board, cells = adopt_colors(self._board, block.cells, block.looks)
        if board.colors == MAX_COLORS and not set(block.looks) <= set(palette_of(board)):
            self.shell.confirm(tr("The palette is full, so new colors take the nearest look."))
        return board, cells

    def board_edited(self) -> None:
        par, unique = self.document.session(LivePar), Qt.ConnectionType.UniqueConnection
        if self.editor.ink is None:
            # On a blank board, the first stroke should show.
            self.editor.ink = (int(self._board.cells[self._board.start]) + 1) % self._board.colors
        par.find(difficulty=True)
        par.changed.connect(self._show_par, unique)
        count = self.document.session(SolutionCount)
        count.find()
        count.changed.connect(self._show_par, unique)
        self._order = None
        self.set_status(self.hint, board_details(self._board))
        self._show_par()

    def redraw(self) -> None:
        super().redraw()
        self._add.setEnabled(self._board.colors < MAX_COLORS)
        self._remove.setEnabled(self._board.colors > 2 and self.editor.ink != HOLE)
        self._change_look.setEnabled(self.editor.ink != HOLE)

    def setting_changed(self, setting: object) -> None:
        self.redraw()

    def _show_par(self) -> None:
        result = flood_result(self.document)
        self._par.follow(self.document.session(LivePar))
        self.tuning.follow_par()
        self._limit.show_limit(flood_puzzle(self.document).limit, result)
        if self._overlay.isChecked() and result is not None:
            self.document.session(Game).note_help()
            times = flood_times(self._board, result.moves)
            self._order = np.where(times == NEVER, 0, times)
            self.redraw()

    def _toggle_order(self) -> None:
        self.editor.shows_order = self._overlay.isChecked()
        self._order = None
        self._show_par()
        self.redraw()

    def _set_limit(self, limit: int | None) -> None:
        self.document.edit(replace(flood_puzzle(self.document), limit=limit), tr("Move limit"))

    def _add_color(self) -> None:
        self.editor.ink = self._board.colors
        self.document.edit_board(add_color(self._board), tr("Add a color"))

    def _remove_color(self) -> None:
        color = self.editor.ink or 0
        self.editor.ink = max(color - 1, 0)
        self.document.edit_board(remove_color(self._board, color), tr("Remove color"))

    def _recolor(self) -> None:
        self.settle()
        color = self.editor.ink or 0
        if look := self.shell.dialogs.color(palette_of(self._board)[color]):
            self.document.edit_board(change_color(self._board, color, look), tr("Change color"))
