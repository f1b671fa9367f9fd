"""Play mode: the board of a game, its commands, and the sections of its panel."""

from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QPainter

from studio.base.text import tr, tr_later
from studio.board.grid import Cell
from studio.mines import faces
from studio.mines.board import MinePuzzle
from studio.mines.recording import Input
from studio.mines.rules import Outcome
from studio.mines.ui.deal_section import DealSection
from studio.mines.ui.figures import summary_figures
from studio.mines.ui.frame import MineFrame
from studio.mines.ui.models.findings import Findings
from studio.mines.ui.models.game import GameSession
from studio.mines.ui.models.replay import ReplaySession, Source
from studio.mines.ui.models.series import MineSeries
from studio.mines.ui.models.settings import PAR_MINES
from studio.mines.ui.page import FramedPage
from studio.mines.ui.painting.art import Mood
from studio.mines.ui.painting.scene import Cause
from studio.mines.ui.play_panel import GameNews, ScoreSection
from studio.ui.board_view import Pointer
from studio.ui.dealing import add_result_command
from studio.ui.models.document import Document, Mode
from studio.ui.page import Shell
from studio.ui.style import theme
from studio.ui.widgets.controls import action_button, row
from studio.ui.widgets.panel import Figures

KEYS = (
    (tr_later("Left click, Space, Enter"), tr_later("Open a cell")),
    (tr_later("Right click, F"), tr_later("Place or remove a flag")),
    (
        tr_later("Both buttons, middle click, Shift+click, Space"),
        tr_later("Open around a number that has all its flags"),
    ),
    (tr_later("Ctrl+click, F"), tr_later("Flag around a number that needs all its covered cells")),
    (tr_later("Arrow keys, Home, End"), tr_later("Move the keyboard cursor")),
)

_Button, _Modifier = Qt.MouseButton, Qt.KeyboardModifier
_BUTTONS = {
    _Button.LeftButton: (Input.LEFT_DOWN, Input.LEFT_UP),
    _Button.RightButton: (Input.RIGHT_DOWN, Input.RIGHT_UP),
    _Button.MiddleButton: (Input.MIDDLE_DOWN, Input.MIDDLE_UP),
}
_TICK_MS = 100


class PlayPage(FramedPage):
    manual = "minesweeper"
    uses_middle_button = True

    def __init__(self, shell: Shell, document: Document) -> None:
        super().__init__(shell, document)
        self.session = document.session(GameSession)
        self.undoable, self.advisor = self.session.history, self.session.advisor
        self._par = document.session(Findings)
        self._moves_shown = len(self.session.play.moves)
        self._series, self._theme = MineSeries.of(document), theme()
        self._add_game_commands()
        self._add_help_commands()
        self._add_study_commands()
        self._add_panel()
        self.frame = MineFrame(self.view, self._new.text())
        self.frame.face.clicked.connect(self._new.trigger)
        self._ticker = QTimer(self, interval=_TICK_MS)
        self._ticker.timeout.connect(self._show_progress)
        if not self.session.play.under_way:
            self.session.resume()
        self.session.changed.connect(self._redraw)
        self._par.changed.connect(self._show_progress)
        self.settings.changed.connect(self._redraw)
        self._redraw()
        shell.area.arranged.connect(self._show_news)
        # Once the page is laid out, and once a long game is back.
        self.session.loaded.connect(self._point_at_play)
        QTimer.singleShot(0, self, self._point_at_play)

    def leave(self) -> None:
        for source in self.session, self._par, self.shell.area:
            source.disconnect(self)
        self._ticker.stop()
        self._lesson.withdraw_offer()
        if theme() == self._theme:
            self.session.pause()
        else:
            # The page comes straight back in its new look.
            self.board_interrupted()
        self._par.rest()

    def reveal(self, run: Callable[[], object]) -> None:
        if self.session.at_stake:
            self._lesson.offer(run)
        else:
            run()

    def event(self, event: QEvent) -> bool:
        """Pauses the game behind a dialog, and in a minimized window."""
        minimized = event.type() == QEvent.Type.Hide and event.spontaneous()
        if (minimized or event.type() == QEvent.Type.WindowBlocked) and self.session.play.under_way:
            self.session.pause()
        return super().event(event)

    def puzzle_shown(self) -> MinePuzzle:
        game = self.session.game
        recording = game.recording if game.play.moves else None
        return MinePuzzle(game.play.board, self.document.puzzle.title, recording)

    def board_pressed(self, pointer: Pointer) -> None:
        session, cell = self.session, pointer.cell
        left = pointer.button == _Button.LeftButton
        if session.paused:
            session.resume()
        elif left and pointer.modifiers & _Modifier.ShiftModifier:
            session.feed(Input.SHIFT_LEFT_DOWN, cell)
        elif left and pointer.modifiers & _Modifier.ControlModifier:
            if cell is not None:
                session.flag_around(cell)
        elif pointer.button in _BUTTONS:
            session.feed(_BUTTONS[pointer.button][0], cell)

    def board_moved(self, pointer: Pointer) -> None:
        self.session.feed(Input.MOVE, pointer.cell)

    def board_released(self, pointer: Pointer) -> None:
        if pointer.button in _BUTTONS:
            self.session.feed(_BUTTONS[pointer.button][1], pointer.cell)

    def board_left(self) -> None:
        self.session.feed(Input.MOVE, None)

    def board_interrupted(self) -> None:
        self.session.feed(Input.CANCEL, None)

    def take_key(self, event: QKeyEvent) -> bool:
        if event.key() == Qt.Key.Key_Escape:
            self._lesson.withdraw_offer()
            if self.session.play.state.over:
                # The verdict on a loss stays.
                return False
        return self.key_on_cell(event, self._press, partial(self._press, flag=True))

    def _press(self, cell: Cell, flag: bool = False) -> None:
        session, is_open = self.session, self.session.play.state.opened[cell]
        if session.paused:
            session.resume()
        elif flag and is_open:
            session.flag_around(cell)
        else:
            session.feed(Input.FLAG if flag else Input.CHORD if is_open else Input.OPEN, cell)

    def paint_overlay(self, painter: QPainter, size: float) -> None:
        self._lesson.paint_veil(painter)

    def _add_game_commands(self) -> None:
        session, history = self.session, self.session.history
        self._new, self._again = self.add_new_commands()
        back = tr("Back to the game that you left")
        self.command(back, history.go_back, "Shift+F2", visible=lambda: history.can_go_back)
        self._deals = DealSection(self, session, self._series) if self._series else None
        self._next = self.next_level_command(lambda: session.play.state.outcome is Outcome.WON)
        self._pause = self.command(
            tr("Pause"),
            lambda: session.resume() if session.paused else session.pause(),
            ["P", "Pause"],
            enabled=lambda: session.play.under_way,
            checked=lambda: session.paused,
        )
        self.separate_commands()

    def _add_help_commands(self) -> None:
        session, advisor = self.session, self.advisor
        cost = tr("A game with help sets no record, and ends a streak.")
        self._lesson = GameNews(self, self._par)
        self._lesson.hint.setIconText(tr("Must I guess?"))
        self._lesson.hint.setToolTip(f"{self._lesson.hint.toolTip()}\n{cost}")
        self._chances = self.add_chances_command(
            tip=cost, enabled=lambda: advisor.position is not None and not session.paused
        )
        self.separate_commands()

    def _add_study_commands(self) -> None:
        session, settings = self.session, self.settings
        menu = self.submenu(tr("Study"))
        add_review = partial(
            self.command, visible=lambda: session.play.state.over and session.play.moves, menu=menu
        )
        self._review = add_review(tr("Review"), self._show_review, "R")
        add_review(tr("Review efficiency"), partial(self._show_review, True), "E")
        self._for_par = self.add_for_par_command(
            visible=lambda: session.play.state.over or session.game.for_par, menu=menu
        )
        self._mines = self.command(
            tr("Show mines"),
            lambda: settings.set(PAR_MINES, not settings.get(PAR_MINES)),
            "M",
            visible=lambda: session.game.for_par and not session.play.state.over,
            checked=lambda: settings.get(PAR_MINES),
            menu=menu,
        )
        self.add_fewest_command(menu)
        self._statistics = self.add_statistics_command(menu)

    def _add_panel(self) -> None:
        session, game = self.session, self.panel.section(tr("Game"))
        if self._deals is not None:
            game.add(self._deals)
        # At the end of a game, other buttons take the places of those that it no longer needs.
        self._during = [*map(action_button, (self._pause, self._lesson.hint, self._chances))]
        self._same = action_button(self._again)
        game.add(
            row(
                action_button(self._new),
                self._during[0],
                self._same,
                action_button(self._mines),
                action_button(self._next, "primary"),
            ),
            row(*self._during[1:], action_button(self._review), action_button(self._for_par)),
        )
        self._score, self._summary = ScoreSection(session, self._par), Figures()
        if self._deals is not None:
            result = add_result_command(
                self,
                self._deals.result_words,
                lambda: session.play.state.over and not session.game.for_par,
            )
            self._score.add(row(action_button(result, "link"), None))
        self.panel.add(self._lesson)
        self.panel.add(self._score)
        link = row(action_button(self._statistics, "link"), None)
        self._records = self.panel.section(tr("Records"), self._summary, link)

    def _redraw(self) -> None:
        session = self.session
        self._show_board()
        if not (session.play.under_way or session.dealer.busy) or session.paused:
            self._ticker.stop()
        elif not self._ticker.isActive():
            self._ticker.start()
        self._par.follow(session.game)
        self._show_progress()
        self._show_controls()

    def _show_board(self) -> None:
        session, play, advisor = self.session, self.session.play, self.advisor
        state, pressed = play.state, play.mouse.pressed(play.state)
        # The reason for a loss, and its chances, are told on the board as the player saw it.
        looks_back = state.hit and (advisor.index or advisor.shows_chances)
        told = play.state_after(len(play.moves) - 1) if looks_back else state
        tiles = advisor.decorate(faces.game_tiles(told, pressed))
        if session.game.for_par and self.settings.get(PAR_MINES):
            tiles = faces.with_mines(tiles, state.board)
        mood = Mood.TENSE if pressed or session.dealer.busy else None
        if session.paused:
            tiles, mood = np.full_like(tiles, faces.RAISED), Mood.ASLEEP
        won, cause = state.outcome is Outcome.WON, None
        record = won and session.keeper.new_record
        if won and self._series is None:
            tiles |= faces.PICTURE
        if len(play.moves) > self._moves_shown:
            cell = state.hit[0] if state.hit else play.moves[-1].cell
            cause = Cause(cell, state.outcome, state.spread, record)
        self._moves_shown, slide = len(play.moves), None if session.paused else advisor.slide
        self.show_tiles(state.board, tiles, slide, cause)
        self.show_state(state, mood, record)

    def _show_progress(self) -> None:
        """Shows what changes with no input: the time, par, and news of a slow deal."""
        self.frame.show_time(self.session.keeper.time_ms)
        self._score.show_figures()
        self._show_news()

    def _show_news(self) -> None:
        self._lesson.show_news()
        # A reason needs the room.
        slide = self.advisor.slide
        self._score.setVisible(not (slide and slide.caption))

    def _show_controls(self) -> None:
        session, keeper, play = self.session, self.session.keeper, self.session.play
        details = self._deals.follow_game() if self._deals else session.preset.size
        self.set_status(self.hint, details)
        # Advice, par, and the reason for a loss need the room.
        crowded = play.state.hit or session.game.for_par or (play.under_way and session.game.aids)
        self._records.setVisible(keeper.category is not None and not crowded)
        self._summary.show_values(summary_figures(keeper.summary))
        silent = (over := play.state.over) and not session.advisor.slides
        self._lesson.hint.setEnabled(not (session.game.undealt or silent or self._lesson.veil))
        for button in self._during:
            button.setVisible(not (over or session.game.for_par))
        self._same.setVisible(over and self._series is not None)

    def _point_at_play(self) -> None:
        """Moves the cursor to the last click, or else to where the first is likely to fall."""
        moves, board = self.session.play.moves, self.session.play.board
        first = board.start or (board.rows // 2, board.cols // 2)
        if self.view.input is self:
            self.point_at(moves[-1].cell if moves else first)

    def _show_review(self, hindsight: bool = False) -> None:
        self.document.session(ReplaySession).hindsight = hindsight
        self.document.show(Mode.REPLAY, Source.GAME)
