"""Design mode for both kinds of Flood-it: the board, its colors and its rules."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from PySide6.QtGui import QAction, QColor, QIcon, QPainter, QPixmap
from PySide6.QtWidgets import QMenu

from studio.base.text import tr
from studio.board.board import Board
from studio.board.grid import Grid
from studio.board.kind import all_kinds
from studio.flood.board import HOLE, MAX_COLORS, FloodBoard, FloodPuzzle
from studio.flood.design.palette import (
    READY_PALETTES,
    add_color,
    adopt_colors,
    change_color,
    in_colors_of,
    palette_of,
    remove_color,
    with_palette,
)
from studio.flood.kind import FloodKind
from studio.flood.ui.common import LimitBox, board_details, color_swatches
from studio.flood.ui.design_panel import ParSection, TuneSection
from studio.flood.ui.models.game import Game
from studio.flood.ui.models.search import Study, board_of, flood_puzzle
from studio.flood.ui.scene import FloodScene
from studio.ui.dealing import GameBox
from studio.ui.design.page import DesignPage
from studio.ui.models.document import Document
from studio.ui.models.par import ParSearch
from studio.ui.models.settings import SYMBOLS, Setting
from studio.ui.page import Page, Shell
from studio.ui.style import icon
from studio.ui.widgets.controls import icon_button, row
from studio.ui.widgets.swatches import Swatch, face_picture

OWN_PALETTE = Setting("flood/own-palette", "")
_KINDS = [kind for kind in all_kinds() if isinstance(kind, FloodKind)]


class FloodDesignPage(DesignPage):
    def __init__(self, shell: Shell, document: Document) -> None:
        self.has_start = document.puzzle.board.start is not None
        super().__init__(shell, document)
        self._add_color_commands()
        self.rules = GameBox(tr("Rules"), tr("Where a move is played"), self._set_rules)
        self.rules.offer({kind: tr(kind.where) for kind in _KINDS}, flood_puzzle(document).kind)
        self._target = GameBox(tr("Target"), tr("The color to end in"), self._set_target)
        self._limit = LimitBox(self.view)
        self._limit.chosen.connect(self._set_limit)
        self.board_section.add(row(self.rules, self._target), self._limit)
        self._target.setVisible(not self.has_start)
        self.par = ParSection(self)
        self.panel.add(self.par)
        self.improving = self.tuning = TuneSection(self)
        self.settings.changed.connect(self.redraw)
        self.begin()

    def _add_color_commands(self) -> None:
        menu = self.submenu(tr("Colors"))
        add = partial(self.command, menu=menu)
        self._add = add(tr("Add a color"), self._add_color, (), "add")
        self._remove = add(tr("Remove this color"), self._remove_color, (), "remove")
        self._change_look = add(tr("Change this color…"), self._recolor)
        add(tr("Paint holes"), lambda: self.choose_ink(HOLE), "E")
        palettes = PaletteMenu(self, self._change_look).menuAction()
        palettes.setIcon(icon("palette"))
        palettes.setIconVisibleInMenu(False)
        menu.addAction(palettes)
        for action in self._add, self._remove, palettes:
            self.ink_row.addWidget(icon_button(action))
        self.ink_list.double_clicked.connect(self._change_look.trigger)

    @property
    def _board(self) -> FloodBoard:
        return board_of(self.document)

    def inks(self) -> Mapping[int, Swatch]:
        return dict(enumerate(color_swatches(self._board))) | {
            HOLE: Swatch("", None, tr("Hole (E)"))
        }

    def scene_of(self, board: Board) -> FloodScene:
        assert isinstance(board, FloodBoard)
        scene = FloodScene(board, symbols=self.settings.get(SYMBOLS))
        if board != self._board:
            return scene
        if board.cut_off.any():
            return replace(scene, dimmed=board.cut_off)
        return self.par.overlaid(scene)

    def random_cells(self, board: Board, rng: np.random.Generator) -> Grid:
        return flood_puzzle(self.document).kind.draft(self._board, rng).cells

    def looks(self) -> Sequence[str]:
        return palette_of(self._board)

    def fit_block(self, block: Grid, looks: Sequence[str]) -> tuple[Board, Grid]:
        board, cells = adopt_colors(self._board, block, looks)
        if board.colors == MAX_COLORS and not set(looks) <= set(palette_of(board)):
            self.shell.confirm(tr("The palette is full, so new colors take the nearest look."))
        return board, cells

    def board_edited(self) -> None:
        board = self._board
        if self.editor.ink is None:
            # On a blank board, the first stroke should show.
            self.editor.ink = (int(board.cells[board.start or (0, 0)]) + 1) % board.colors
        self.watch(ParSearch).find()
        self.watch(Study)
        if self.editor.overlay:
            self.document.session(Game).note_help()
        swatches = [] if self.has_start else color_swatches(board)
        ends = {each.text: tr("End in color {color}").format(color=each.text) for each in swatches}
        target = None if board.target_color is None else board.symbols[board.target_color]
        self._target.offer({None: tr("Any color")} | ends, target)
        for place, swatch in enumerate(swatches, 1):
            picture = face_picture(swatch, False, 16, self.devicePixelRatioF())
            self._target.setItemIcon(place, picture)
        self.set_status(self.hint, board_details(board))

    def redraw(self) -> None:
        self.par.follow()
        self._limit.show_limit(flood_puzzle(self.document).limit, self.document.level.result)
        super().redraw()
        self._add.setEnabled(self._board.colors < MAX_COLORS)
        self._remove.setEnabled(self._board.colors > 2 and self.editor.ink != HOLE)
        self._change_look.setEnabled(self.editor.ink != HOLE)

    def _set_rules(self, kind: FloodKind) -> None:
        self.settle()
        self._edit_watching_target(kind.adopt(flood_puzzle(self.document)), tr("Change the rules"))

    def _edit_watching_target(self, puzzle: FloodPuzzle, label: str) -> None:
        lost = self._board.target_color is not None and puzzle.board.target_color is None
        self.document.edit(puzzle, label)
        if lost:
            text = f"{self.shell.told} {tr('The level no longer has a color to end in.')}"
            self.shell.tell(text.strip(), "warn", [(tr("Undo"), self.document.history.undo)])

    def _set_target(self, symbol: str | None) -> None:
        target: dict[str, Any] = {"target": symbol}
        self.document.edit_board(replace(self._board, **target), tr("The color to end in"))

    def _set_limit(self, limit: int | None) -> None:
        self.document.edit(replace(flood_puzzle(self.document), limit=limit), tr("Move limit"))

    def _add_color(self) -> None:
        self.editor.ink = self._board.colors
        self.document.edit_board(add_color(self._board), tr("Add a color"))

    def _remove_color(self) -> None:
        color = self.editor.ink or 0
        self.editor.ink = max(color - 1, 0)
        puzzle = flood_puzzle(self.document).with_board(remove_color(self._board, color))
        self._edit_watching_target(puzzle, tr("Remove color"))

    def _recolor(self) -> None:
        color = self.editor.ink or 0
        if look := self.shell.dialogs.color(palette_of(self._board)[color]):
            self.document.edit_board(change_color(self._board, color, look), tr("Change color"))


class PaletteMenu(QMenu):
    """The ready palettes, and the one that the user keeps."""

    def __init__(self, page: Page, change_one: QAction) -> None:
        super().__init__(tr("Palette"), page)
        self._page = page
        self.addAction(change_one)
        self.addSeparator()
        for name, looks in READY_PALETTES.items():
            page.command(tr(name), partial(self._use, looks), menu=self).setIcon(_sample(looks))
        self.addSeparator()
        self._own = page.command(tr("My palette"), lambda: self._use(self._own_looks()), menu=self)
        page.command(tr("Keep these colors as my palette"), self._keep, menu=self)
        if len(page.document.levels) > 1:
            page.command(tr("Use these colors for the whole pack"), self._share, menu=self)
        self._show_own()

    def _own_looks(self) -> list[str]:
        looks = re.findall("#[0-9a-f]{6}", self._page.settings.get(OWN_PALETTE).lower())
        return looks[:MAX_COLORS]

    def _show_own(self) -> None:
        looks = self._own_looks()
        self._own.setVisible(bool(looks))
        self._own.setIcon(_sample(looks))

    def _use(self, looks: Sequence[str]) -> None:
        board = with_palette(board_of(self._page.document), looks)
        self._page.document.edit_board(board, tr("Palette"))

    def _share(self) -> None:
        document = self._page.document
        puzzles = {
            level: level.puzzle.with_board(in_colors_of(board_of(document), level.puzzle.board))
            for level in document.levels
            if isinstance(level.puzzle, FloodPuzzle)
        }
        document.edit_levels(puzzles, tr("Palette"))

    def _keep(self) -> None:
        looks = palette_of(board_of(self._page.document))
        self._page.settings.set(OWN_PALETTE, " ".join(looks))
        self._show_own()
        self._page.shell.confirm(tr("These colors are now “My palette”, for any board."))


def _sample(looks: Sequence[str]) -> QIcon:
    """Draws the first six colors, in two rows."""
    picture = QPixmap(48, 48)
    picture.fill(QColor(0, 0, 0, 0))
    with QPainter(picture) as painter:
        for index, look in enumerate(looks[:6]):
            painter.fillRect(index % 3 * 16, index // 3 * 24, 16, 24, QColor(look))
    return QIcon(picture)
