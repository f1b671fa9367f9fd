"""What Minesweeper's pages build on: the board with its frame, its keys, and shared commands."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeyEvent
from PySide6.QtWidgets import QAbstractSpinBox, QMenu

from studio.base.text import tr, tr_later
from studio.board.board import Board
from studio.board.editing import Box
from studio.board.geometry import Geometry
from studio.board.grid import Cell
from studio.mines.faces import Tiles
from studio.mines.rules import GameState, Outcome
from studio.mines.slides import Slide
from studio.mines.ui.frame import MineFrame, attach_frame
from studio.mines.ui.models.advisor import Advisor
from studio.mines.ui.models.game import GameSession
from studio.mines.ui.models.replay import Source
from studio.mines.ui.models.series import MineSeries
from studio.mines.ui.painting.art import Mood
from studio.mines.ui.painting.scene import Cause, MineScene, Wave
from studio.mines.ui.statistics import show_statistics
from studio.ui.board_view import animate
from studio.ui.models.document import Mode
from studio.ui.page import Page

_CELLS_AROUND = 3
_Key = Qt.Key
_MOODS = {Outcome.PLAYING: Mood.CALM, Outcome.WON: Mood.WON, Outcome.LOST: Mood.LOST}
KNOWS_MINES = tr_later("Knows where the mines are, and uses flags and chords.")
OnCell = Callable[[Cell], object]


class MinePage(Page):
    frame: MineFrame | None = None
    # Of a page that gives hints or reasons.
    advisor: Advisor
    # Whether the board fills the room, whatever size of cells the player has chosen.
    fitted = False
    _geometry: Geometry | None = None

    def show_tiles(
        self, board: Board, tiles: Tiles, slide: Slide | None = None, cause: Cause | None = None
    ) -> None:
        """Repaints only what differs from the board on show, in motion if a click is the cause."""
        new, old = MineScene.of(board, tiles, slide), self.view.board_model.scene
        if new.geometry is not self._geometry or not isinstance(old, MineScene):
            self._geometry = new.geometry
            attach_frame(self, self.frame, board.shape, self.fitted)
            self.show_scene(new)
            return
        rows, cols = (np.flatnonzero((old.tiles != new.tiles).any(a)).tolist() for a in (1, 0))
        if (old.notes, old.spotlight) != (new.notes, new.spotlight):
            self.show_scene(new)
        elif rows:
            self.show_scene(new, Box.between((rows[0], cols[0]), (rows[-1], cols[-1])))
        if rows and cause:
            wave = Wave(old.tiles, new, cause)
            animate(self, wave, wave.ms)

    def settle(self) -> None:
        """Also gives the keys back to the board, after a number was typed."""
        super().settle()
        if isinstance(self.focusWidget(), QAbstractSpinBox):
            self.view.setFocus()

    def point_at(self, cell: Cell) -> None:
        """Moves the cursor there, and centers it unless the numbers around it are in view too."""
        view, margin = self.view, _CELLS_AROUND * self.view.cell_size
        view.move_cursor(cell, reveal=False)
        if view.cursor_shown:
            view.pointed.emit(cell)
        room = view.viewport().rect().adjusted(margin, margin, -margin, -margin)
        if not room.contains(view.center_of(cell)):
            view.scrollTo(view.currentIndex(), view.ScrollHint.PositionAtCenter)

    def key_on_cell(
        self, event: QKeyEvent, open: OnCell, flag: OnCell, erase: OnCell | None = None
    ) -> bool:
        """Runs a key's action at the cursor, once for each press. False if the key has none."""
        if event.key() == _Key.Key_Escape:
            self.advisor.show()
            return True
        actions: dict[int, OnCell | None] = {_Key.Key_F: flag}
        actions |= dict.fromkeys((_Key.Key_Space, _Key.Key_Return, _Key.Key_Enter), open)
        actions |= dict.fromkeys((_Key.Key_Delete, _Key.Key_Backspace), erase)
        if (action := actions.get(event.key())) is None or not self.view.hasFocus():
            return False
        self.view.show_cursor()
        if not event.isAutoRepeat():
            action(self.view.cursor_cell)
        return True

    def add_chances_command(self, key: str = "C", **terms: Any) -> QAction:
        terms["checked"] = lambda: self.advisor.shows_chances
        return self.command(tr("Mine chances"), self.advisor.toggle_chances, key, **terms)

    def add_fewest_command(self, menu: QMenu | None = None) -> None:
        solve = partial(self.reveal, lambda: self.document.show(Mode.REPLAY, Source.FEWEST))
        text = tr("Solve in the fewest clicks")
        self.command(text, solve, "Shift+F5", tip=tr(KNOWS_MINES), menu=menu)


class FramedPage(MinePage):
    """Play and Replay, which have a counter, a face and a clock, and can begin another game."""

    frame: MineFrame

    @property
    def game(self) -> GameSession:
        return self.document.session(GameSession)

    def show_state(self, state: GameState, mood: Mood | None = None, record: bool = False) -> None:
        left = 0 if state.outcome is Outcome.WON else self.game.preset.mines - state.flags
        self.frame.show_game(left, mood or _MOODS[state.outcome], record)

    def add_new_commands(self, menu: QMenu | None = None) -> tuple[QAction, QAction]:
        """Adds the ways to a new board and to the same one, which are one outside a series."""
        game, deals = self.game, MineSeries.of(self.document) is not None
        text = tr("New game") if deals else tr("Restart")
        new = self.add_play_command(text, game.new_game, "F2", menu=menu)
        add = partial(self.add_play_command, enabled=lambda: not game.game.undealt, menu=menu)
        return new, add(tr("Same board"), game.same_board_again, "F3", visible=lambda: deals)

    def add_for_par_command(self, **terms: Any) -> QAction:
        begin = partial(self.game.same_board_again, for_par=True)
        tip = tr("This board as a puzzle: clear it in the fewest clicks.")
        return self.add_play_command(tr("Play again for par"), begin, "Shift+F3", tip=tip, **terms)

    def add_play_command(
        self, text: str, begin: Callable[[], object], key: str, **terms: Any
    ) -> QAction:
        """Adds a command that begins a game, and shows it in Play."""

        def play() -> None:
            begin()
            self.document.show(Mode.PLAY)

        return self.command(text, play, key, **terms)

    def add_statistics_command(self, menu: QMenu | None = None) -> QAction:
        keeper = self.game.keeper
        return self.command(
            tr("Statistics…"), lambda: show_statistics(self.shell, keeper.category), "F4", menu=menu
        )
