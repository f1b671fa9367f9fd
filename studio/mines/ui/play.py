"""Play mode: the board of a game, its commands, and the sections of its panel."""

from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QHideEvent, QKeyEvent, QPainter

from studio.base.text import tr, tr_later
from studio.board.geometry import Geometry
from studio.board.grid import Cell
from studio.mines import faces
from studio.mines.board import MinePuzzle
from studio.mines.presets import Deal, Preset
from studio.mines.recording import Input
from studio.mines.rules import FLAG, Outcome
from studio.mines.ui import common
from studio.mines.ui.common import LessonSection, add_fewest_command, add_for_par_command
from studio.mines.ui.frame import MineFrame, attach_frame
from studio.mines.ui.models.advisor import MinePar
from studio.mines.ui.models.game import GameSession
from studio.mines.ui.models.replay import ReplaySession, Source
from studio.mines.ui.models.series import MineSeries
from studio.mines.ui.models.settings import PAR_MINES
from studio.mines.ui.painting.art import Mood
from studio.mines.ui.painting.scene import Cause
from studio.mines.ui.play_panel import DealSection, GameNews, RecordsSection, ScoreSection
from studio.mines.ui.statistics import show_statistics
from studio.ui.board_view import Pointer
from studio.ui.dealing import add_result_command
from studio.ui.models.document import Document, Mode
from studio.ui.page import Page, Shell
from studio.ui.widgets.controls import action_button, row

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


class PlayPage(Page):
    manual = "minesweeper"
    uses_middle_button = True

    def __init__(self, shell: Shell, document: Document) -> None:
        super().__init__(shell, document)
        self.session = document.session(GameSession)
        self.undoable = self.session.history
        self._par = document.session(MinePar)
        self._moves_shown = len(self.session.play.moves)
        self._deals_games = MineSeries.of(document) is not None
        self._add_game_commands()
        self._add_help_commands()
        self._add_study_commands()
        self._add_panel()
        self.frame = MineFrame(self.view, self._new.text())
        self.frame.face.clicked.connect(self._new.trigger)
        self._geometry: Geometry | None = None
        self._ticker = QTimer(self, interval=_TICK_MS)
        self._ticker.timeout.connect(self._tick)
        if not self.session.play.under_way:
            self.session.resume()
        self.session.changed.connect(self._redraw)
        self._par.changed.connect(self._show_par)
        self.watch_series(MineSeries.of(document))
        self._redraw()
        shell.area.arranged.connect(self._show_news)
        # Once the page is laid out, and once a long game is back.
        self.session.loaded.connect(self._point_at_play)
        QTimer.singleShot(0, self, self._point_at_play)

    def leave(self) -> None:
        self.session.changed.disconnect(self._redraw)
        self._par.changed.disconnect(self._show_par)
        self.shell.area.arranged.disconnect(self._show_news)
        self._ticker.stop()
        self._news.withdraw_offer()
        self.session.pause()
        self._par.rest()

    def reveal(self, run: Callable[[], object]) -> None:
        if self.session.at_stake:
            self._news.offer(run)
        else:
            run()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.WindowBlocked and self.session.play.under_way:
            self.session.pause()
        return super().event(event)

    def hideEvent(self, event: QHideEvent) -> None:
        """A minimized window pauses the game."""
        if event.spontaneous() and self.session.play.under_way:
            self.session.pause()

    def setting_changed(self, setting: object) -> None:
        if self.view.input is self:
            self._redraw()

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
        if event.key() == Qt.Key.Key_Escape and not self.session.play.state.over:
            self._news.withdraw_offer()
            self.session.advisor.deck.close()
            return True
        keys = dict.fromkeys(common.OPEN_KEYS, self._press) | {
            Qt.Key.Key_F: partial(self._press, flag=True)
        }
        return common.key_on_cell(self.view, event, keys)

    def _press(self, cell: Cell, flag: bool = False) -> None:
        session, is_open = self.session, self.session.play.state.opened[cell]
        if session.paused:
            session.resume()
        elif flag and is_open:
            session.flag_around(cell)
        else:
            session.feed(Input.FLAG if flag else Input.CHORD if is_open else Input.OPEN, cell)

    def paint_overlay(self, painter: QPainter, size: float) -> None:
        self._news.paint_veil(painter)

    def _add_game_commands(self) -> None:
        session, history = self.session, self.session.history
        label = tr("New game") if self._deals_games else tr("Restart")
        self._new = self.command(label, session.new_game, "F2")
        self._again = self.command(
            tr("Same board"),
            session.same_board_again,
            "F3",
            enabled=lambda: not session.game.undealt,
            visible=lambda: self._deals_games,
        )
        back = tr("Back to the game that you left")
        self.command(back, history.go_back, "Shift+F2", visible=lambda: history.can_go_back)
        self._deals = DealSection(self, session) if self._deals_games else None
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
        session, advisor = self.session, self.session.advisor
        cost = tr("A game with help sets no record, and ends a streak.")
        self._lesson = LessonSection(self, lambda: advisor.deck, self._ask_hint)
        self._lesson.hint.setIconText(tr("Must I guess?"))
        self._lesson.hint.setToolTip(f"{self._lesson.hint.toolTip()}\n{cost}")
        self._news = GameNews(self, session, self._par, self._lesson)
        self._chances = common.add_chances_command(
            self,
            lambda: advisor,
            tip=cost,
            enabled=lambda: advisor.position is not None and not session.paused,
        )
        self.separate_commands()

    def _add_study_commands(self) -> None:
        session, keeper, settings = self.session, self.session.keeper, self.settings
        menu = self.submenu(tr("Study"))
        self._review, _ = (
            self.command(
                text,
                partial(self._show_review, hindsight=key == "E"),
                key,
                visible=lambda: session.play.state.over and session.play.moves,
                menu=menu,
            )
            for text, key in ((tr("Review"), "R"), (tr("Review efficiency"), "E"))
        )
        self._for_par = add_for_par_command(
            self, visible=lambda: session.play.state.over or keeper.for_par, menu=menu
        )
        self._mines = self.command(
            tr("Show mines"),
            lambda: settings.set(PAR_MINES, not settings.get(PAR_MINES)),
            "M",
            visible=lambda: keeper.for_par and not session.play.state.over,
            checked=lambda: settings.get(PAR_MINES),
            menu=menu,
        )
        add_fewest_command(self, menu)
        self._result = add_result_command(
            self,
            self._result_words,
            lambda: self._deals_games and session.play.state.over and not keeper.for_par,
        )
        self._statistics = self.command(
            tr("Statistics…"), lambda: show_statistics(self.shell, keeper.category), "F4", menu=menu
        )

    def _add_panel(self) -> None:
        game = self.panel.section(tr("Game"))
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
        self._score = ScoreSection(self.session, self._par)
        self._records = RecordsSection(self.session, self._statistics)
        self._score.add(row(action_button(self._result, "link"), None))
        for section in self._lesson, self._score, self._records:
            self.panel.add(section)

    def _redraw(self) -> None:
        session = self.session
        if (board := session.play.board).geometry is not self._geometry:
            self._geometry = board.geometry
            attach_frame(self, self.frame, board.shape)
        self._show_board()
        if not (session.play.under_way or session.dealer.busy) or session.paused:
            self._ticker.stop()
        elif not self._ticker.isActive():
            self._ticker.start()
        self.frame.show_time(session.keeper.time_ms)
        self._score.follow_game()
        self._records.follow_game()
        self._show_news()
        self._show_controls()

    def _show_board(self) -> None:
        session, play, advisor = self.session, self.session.play, self.session.advisor
        state, pressed = play.state, play.mouse.pressed(play.state)
        # The reason for a loss, and its chances, are told on the board as the player saw it.
        looks_back = state.hit and (advisor.deck.index or advisor.shows_chances)
        told = play.state_after(len(play.moves) - 1) if looks_back else state
        tiles = advisor.decorate(faces.game_tiles(told, pressed))
        if session.keeper.for_par and self.settings.get(PAR_MINES):
            tiles = faces.with_mines(tiles, state.board)
        mood = Mood.TENSE if pressed or session.dealer.busy else common.mood_of(state)
        if session.paused:
            tiles, mood = np.full_like(tiles, faces.RAISED), Mood.ASLEEP
        won, cause = state.outcome is Outcome.WON, None
        record = won and session.keeper.new_record
        if won and not self._deals_games:
            tiles |= faces.PICTURE
        if len(play.moves) > self._moves_shown:
            cell = state.hit[0] if state.hit else play.moves[-1].cell
            cause = Cause(cell, state.outcome, state.spread, record)
        self._moves_shown, slide = len(play.moves), None if session.paused else advisor.deck.slide
        common.show_tiles(self, state.board, tiles, slide, cause)
        self.frame.show_game(session.mines - common.flags_shown(state), mood, record)

    def _tick(self) -> None:
        self.frame.show_time(self.session.keeper.time_ms)
        self._score.show_figures()
        if self.session.dealer.busy:
            self._show_news()

    def _show_par(self) -> None:
        self._score.show_figures()
        self._show_news()

    def _show_news(self) -> None:
        self._news.show()
        # A reason needs the room.
        slide = self.session.advisor.deck.slide
        self._score.setVisible(not (slide and slide.caption))

    def _show_controls(self) -> None:
        session, over = self.session, self.session.play.state.over
        size = Preset(*session.play.board.shape, session.mines).size
        self.set_status(self.hint, (self._deals and self._deals.follow_game()) or size)
        silent = over and not session.advisor.deck.slides
        self._lesson.hint.setEnabled(not (session.game.undealt or silent or self._news.veil))
        for button in self._during:
            button.setVisible(not (over or session.keeper.for_par))
        self._same.setVisible(over and self._deals_games)

    def _point_at_play(self) -> None:
        """Moves the cursor to the last click, or else to where the first is likely to fall."""
        moves, board = self.session.play.moves, self.session.play.board
        first = board.start or (board.rows // 2, board.cols // 2)
        if self.view.input is self:
            common.point_at(self.view, moves[-1].cell if moves else first)

    def _result_words(self) -> tuple[list[str], bool]:
        game, series = self.session.game, MineSeries.of(self.document)
        assert series is not None
        (preset, deal), state = series.category, game.play.state
        level = [deal.label, str(series.day)] if deal is Deal.DAILY else [preset.name, deal.label]
        text = tr("Hit a mine after {time}") if state.hit else tr("Cleared in {time}")
        outcome = text.format(time=common.seconds(game.play.score().time_ms, 2))
        return [tr("Minesweeper"), *level, outcome], not game.ranked

    def _ask_hint(self, near: Cell) -> None:
        state = self.session.play.state
        if not state.over:
            self.session.advisor.ask_hint(near, state.marks == FLAG)

    def _show_review(self, hindsight: bool) -> None:
        self.document.session(ReplaySession).hindsight = hindsight
        self.document.show(Mode.REPLAY, Source.GAME)
