"""Design mode, less what each game adds: its inks, its scene and its verdict."""

import io
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from PySide6.QtCore import QMimeData, Qt, QTimer
from PySide6.QtGui import QAction, QActionGroup, QGuiApplication, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QAbstractSpinBox, QBoxLayout

from studio.base.errors import InputError
from studio.base.text import as_sentence, tr, tr_later
from studio.board import editing
from studio.board.board import Board
from studio.board.editing import Box, Piece
from studio.board.geometry import Points
from studio.board.grid import Grid
from studio.board.symmetry import LEFT_RIGHT, TOP_BOTTOM, Symmetry, least_turn
from studio.ui.design.canvas import Canvas
from studio.ui.design.improving import Improver, ImproveSection
from studio.ui.design.size_dialog import SizeDialog
from studio.ui.design.tools import TOOLS, Brush, Pan, Select, Start
from studio.ui.models import edits
from studio.ui.models.document import Document
from studio.ui.models.editor import Floating
from studio.ui.models.session import AnySession
from studio.ui.page import Shell
from studio.ui.widgets.controls import (
    ParagraphField,
    TitleField,
    action_button,
    column,
    icon_button,
    keep_when_typed,
    make_action,
    row,
)
from studio.ui.widgets.swatches import Swatch, SwatchList

_SYMMETRIES = {
    Symmetry.NONE: tr_later("No symmetry"),
    Symmetry.LEFT_RIGHT: tr_later("Mirror left and right"),
    Symmetry.TOP_BOTTOM: tr_later("Mirror top and bottom"),
    Symmetry.BOTH: tr_later("Mirror both ways"),
    Symmetry.HALF_TURN: tr_later("Half turn"),
    Symmetry.THIRD_TURN: tr_later("Thirds of a turn"),
    Symmetry.QUARTER_TURN: tr_later("Quarter turns"),
    Symmetry.SIXTH_TURN: tr_later("Sixths of a turn"),
}


def _mime_type(board: Board) -> str:
    return f"application/x-puzzle-studio-{type(board).__name__.lower()}-block"


class DesignPage(Canvas):
    """A subclass adds its sections to the panel, then calls `begin`."""

    has_start = True
    # Keys that the page has its own use for, and that no tool or board command gets.
    own_keys: Collection[str] = ()

    def __init__(self, shell: Shell, document: Document) -> None:
        super().__init__(shell, document)
        self.undoable = document.history
        # Searches begin and end several at a time, and one redraw serves them all.
        self._redraw_soon = QTimer(self, singleShot=True)
        self._redraw_soon.timeout.connect(self.redraw)
        self._tools: dict[str, QAction] = {}
        self._symmetries: dict[Symmetry, QAction] = {}
        self.beside.insertLayout(0, self._tool_strip())
        self.ink_list = SwatchList(tr("Paint"))
        self.ink_list.chosen.connect(self._choose_ink)
        self.ink_row = row(self.ink_list, spacing=2)
        self.under.addLayout(self.ink_row)
        self.improving: ImproveSection | None = None
        self.title_field = TitleField(tr("Title"), partial(self._reword, "title", tr("Rename")))
        self.title_field.returnPressed.connect(self.view.setFocus)
        self.note_field = ParagraphField(
            tr("Note"), partial(self._reword, "note", tr("Note")), tr("A note for the player"), 1
        )
        self.board_menu = self.submenu(tr("Board"))
        buttons = row(*map(icon_button, self._board_actions()), None, spacing=2)
        if len(document.levels) == 1:
            # The list of levels, which has this button, appears with the second.
            buttons.addWidget(action_button(shell.add_level, "link"))
        self.board_section = self.panel.section(
            tr("Board"), self.title_field, self.note_field, buttons
        )
        self._add_selection_actions()
        self.separate_commands()
        if not self.has_start:
            self._tools[Start.name].setEnabled(False)
            if self.editor.tool == Start.name:
                self.editor.tool = Brush.name

    def inks(self) -> Mapping[int, Swatch]:
        """Lists the values to paint with, the default first. A swatch's text is also its key."""
        raise NotImplementedError

    def random_cells(self, board: Board, rng: np.random.Generator) -> Grid:
        """Draws a value for every cell. Random fill takes those that are selected and unlocked."""
        raise NotImplementedError

    def board_edited(self) -> None:
        """Called at the start and after each edit, undo or redo."""

    def watch(self, kind: type[AnySession]) -> AnySession:
        """Redraws the page whenever the present board's session of this kind changes."""
        session = self.document.session(kind)
        session.changed.connect(self._redraw_soon.start, Qt.ConnectionType.UniqueConnection)
        return session

    def begin(self) -> None:
        self.editor.changed.connect(self.redraw)
        self.document.puzzle_changed.connect(self._follow_puzzle)
        for box in self.panel.findChildren(QAbstractSpinBox):
            keep_when_typed(box)
        self._follow_puzzle()

    def redraw(self) -> None:
        editor, inks = self.editor, self.inks()
        if editor.ink is None or editor.ink not in inks:
            editor.ink = next(iter(inks))
        self.ink_list.show_swatches(list(inks.values()))
        self.ink_list.ring(list(inks).index(editor.ink))
        self._tools[editor.tool].setChecked(True)
        self._symmetries[editor.symmetry].setChecked(True)
        self._symmetry.setChecked(editor.symmetry is not Symmetry.NONE)
        if self.improving is not None:
            self.improving.follow()
        if self.view.input is self:
            self.view.panning = editor.tool == Pan.name
            hand, cross = Qt.CursorShape.OpenHandCursor, Qt.CursorShape.CrossCursor
            self.view.viewport().setCursor(hand if self.view.panning else cross)
        self.show_scene(self.scene_of(self.shown_board))
        self.show_hint()

    def choose_ink(self, ink: int) -> None:
        """Takes up a paint, and the brush unless the tool in hand paints."""
        self.editor.ink = ink
        self.editor.take(self.editor.tool if TOOLS[self.editor.tool].paints else Brush.name)

    def take_key(self, event: QKeyEvent) -> bool:
        keyed = self.ink_list.index_of_key(event.text())
        if event.text().isdigit() and keyed is not None:
            self._choose_ink(keyed)
        elif event.text() in ("[", "]"):
            step = 1 if event.text() == "]" else -1
            self._choose_ink((self.ink_list.ringed + step) % len(self.ink_list.swatches))
        else:
            return super().take_key(event)
        return True

    def leave(self) -> None:
        super().leave()
        self._redraw_soon.blockSignals(True)

    def settle(self) -> None:
        self.finish_stroke()
        super().settle()

    def copy(self, cut: bool = False) -> bool:
        if self.editor.selection is None:
            return False
        board, packed, data = self.document.puzzle.board, io.BytesIO(), QMimeData()
        box, scene = self.editor.selection.within(board.shape), self.scene_of(board)
        looks = np.array(self.looks(), str)
        np.savez(packed, cells=board.cells[box.slices], looks=looks, corner=(box.top, box.left))
        data.setData(_mime_type(board), packed.getvalue())
        # As text it pastes into a spreadsheet.
        rows, cols = (range(part.start, part.stop) for part in box.slices)
        lines = ("\t".join(scene.text((r, c)) or "_" for c in cols) + "\n" for r in rows)
        data.setText("".join(lines))
        QGuiApplication.clipboard().setMimeData(data)
        if cut:
            self._clear()
        return True

    def paste(self) -> bool:
        board, data = self.document.puzzle.board, QGuiApplication.clipboard().mimeData()
        if data is None or not data.hasFormat(_mime_type(board)):
            return False
        with np.load(io.BytesIO(data.data(_mime_type(board)).data())) as packed:
            beneath, block = self.fit_block(packed["cells"], packed["looks"].tolist())
            # It tells how the first cell lies in the tiling.
            origin = tuple(packed["corner"])
        selection = self.editor.selection
        corner = (selection.top, selection.left) if selection else self.view.cursor_cell
        piece = Piece.of(board.tiling, block, origin).shifted(origin, corner)
        self.editor.tool = Select.name
        self._put(Floating(piece, beneath), tr("Paste"))
        return True

    def looks(self) -> Sequence[str]:
        """Returns the "#rrggbb" of each value, for copied cells, if the game has a palette."""
        return ()

    def fit_block(self, block: Grid, looks: Sequence[str]) -> tuple[Board, Grid]:
        """Readies the board for cells from any other, and puts those into the board's values."""
        return self.document.puzzle.board, block

    def _free(self, *keys: str) -> list[str]:
        return [key for key in keys if key not in self.own_keys]

    def _tool_strip(self) -> QBoxLayout:
        add, group = partial(self.command, menu=self.submenu(tr("Tool"))), QActionGroup(self)
        for name, tool in TOOLS.items():
            take, keys = partial(self.editor.take, name), self._free(*tool.keys)
            action = add(tr(tool.label), take, keys, name, tr(tool.hint))
            action.setCheckable(True)
            self._tools[name] = group.addAction(action)
        menu, group = self.submenu(tr("Symmetry")), QActionGroup(self)
        for symmetry, label in _SYMMETRIES.items():
            action = self.command(tr(label), partial(self._choose_symmetry, symmetry), menu=menu)
            action.setCheckable(True)
            self._symmetries[symmetry] = group.addAction(action)
        self.command(tr("Next symmetry"), self._next_symmetry, "W", menu=menu)
        self._symmetry = make_action(self, tr("Symmetry") + " (W)", self.redraw, (), "symmetry")
        self._symmetry.setCheckable(True)
        chooser = icon_button(self._symmetry)
        chooser.setMenu(menu)
        tools = column(*map(icon_button, self._tools.values()), spacing=3)
        return column(tools, chooser, None, spacing=11)

    def _board_actions(self) -> list[QAction]:
        fill_tip = tr("Fills the selection, or the whole board, and spares holes and locked cells.")
        add = partial(self.command, menu=self.board_menu)
        actions = [
            add(tr("Size and tiling…"), self._resize, "Ctrl+R", "resize"),
            add(tr("Random fill"), self._random_fill, "D", "random", fill_tip),
            self._motion(tr("Flip left to right"), "X", "flip-horizontal", LEFT_RIGHT),
            self._motion(tr("Flip top to bottom"), "Y", "flip-vertical", TOP_BOTTOM),
            self._motion(tr("Rotate"), "Z", "rotate", None),
        ]
        trim = tr("Trim to the outline")
        add(trim, lambda: self._change(editing.trim, trim))
        return actions

    def _motion(self, label: str, key: str, icon: str, mirror: Points | None) -> QAction:
        def run() -> None:
            board = self.document.puzzle.board
            if self.editor.selection is not None:
                lifted = self.editor.lift(board, self.blank)
                piece = lifted.piece.moved(least_turn(board.tiling) if mirror is None else mirror)
                self._put(Floating(piece, lifted.beneath), label)
            elif mirror is None:
                self._change(editing.rotate, label)
            else:
                self._change(partial(editing.flip, left_right=mirror is LEFT_RIGHT), label)

        tip = tr("Acts on the selection, or on the whole board.")
        return self.command(label, run, self._free(key), icon, tip, menu=self.board_menu)

    def _put(self, floating: Floating, label: str) -> None:
        self.editor.hold(floating)
        self.document.edit_board(floating.result, label)
        self.tell_of_start(floating.spares_start)
        self.editor.changed.emit()

    def _add_selection_actions(self) -> None:
        # The key that a Mac marks "delete" is Backspace. Qt's standard one takes Ctrl+D on X11.
        clear_keys = "Del", "Backspace"
        add = partial(self.command, menu=self.submenu(tr("Selection")))
        add(tr("Select all"), self._select_all, QKeySequence.StandardKey.SelectAll)
        add(tr("Clear cells"), self._clear, clear_keys)
        add(tr("Lock cells"), lambda: self._lock(True), "Ctrl+L")
        add(tr("Unlock cells"), lambda: self._lock(False), "Ctrl+Shift+L")

    def _follow_puzzle(self) -> None:
        self.title_field.show_text(self.document.puzzle.title)
        self.note_field.show_text(self.document.puzzle.note)
        # The tiling alone decides, and the answer for its one cell is cached.
        one_cell = self.document.puzzle.board.tiling.geometry((1, 1))
        for symmetry, action in self._symmetries.items():
            action.setVisible(symmetry.center(one_cell) is not None)
        if not self._symmetries[self.editor.symmetry].isVisible():
            self.editor.symmetry = Symmetry.NONE
        if self.improving is not None:
            self.watch(Improver)
        self.board_edited()
        self.redraw()

    def _choose_ink(self, index: int) -> None:
        self.choose_ink(list(self.inks())[index])

    def _choose_symmetry(self, symmetry: Symmetry) -> None:
        self.editor.symmetry = symmetry
        self.editor.changed.emit()
        self.set_status(tr(_SYMMETRIES[symmetry]))

    def _next_symmetry(self) -> None:
        order = [each for each, action in self._symmetries.items() if action.isVisible()]
        self._choose_symmetry(order[(order.index(self.editor.symmetry) + 1) % len(order)])

    def _change(self, change: Callable[[Board], Board], label: str) -> None:
        try:
            self.document.edit_board(change(self.document.puzzle.board), label)
        except InputError as error:
            self.shell.tell(as_sentence(str(error)), "bad")

    def _select_all(self) -> None:
        self.editor.selection = Box(0, 0, *self.document.puzzle.board.shape)
        self.editor.floating = None
        self.editor.changed.emit()

    def _clear(self) -> None:
        if self.editor.selection is not None:
            board = self.document.puzzle.board
            cleared = editing.paint(board, self.editor.selected(board), self.blank)
            self.document.edit_board(cleared, tr("Clear cells"))
        elif len(self.document.chosen) > 1:
            edits.delete(self.document)

    def _lock(self, locked: bool) -> None:
        label = tr("Lock cells") if locked else tr("Unlock cells")
        self._change(lambda board: editing.lock(board, self.editor.selected(board), locked), label)

    def _random_fill(self) -> None:
        def fill(board: Board) -> Board:
            values = self.random_cells(board, np.random.default_rng())
            symmetry = self.editor.symmetry
            values = values.ravel()[symmetry.orbits(board.geometry)]
            # The outline stays.
            free = symmetry.spread(board.geometry, self.editor.selected(board)) & board.solid
            return editing.paint(board, free & ~board.locked, values)

        self._change(fill, tr("Random fill"))

    def _resize(self) -> None:
        dialog = SizeDialog(self.window(), self.document.puzzle.board)
        if self.shell.dialogs.run(dialog):
            self.editor.selection = self.editor.floating = None
            self.document.edit_board(dialog.changed_board(self.blank), tr("Resize"))

    def _reword(self, field: str, label: str, text: str, goes_on: bool) -> None:
        changes: dict[str, Any] = {field: text}
        self.document.edit(replace(self.document.puzzle, **changes), label, goes_on)
