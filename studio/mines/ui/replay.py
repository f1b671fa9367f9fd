"""Replay mode: a game with a verdict on each click, or a solution with its reasons."""

from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeyEvent
from PySide6.QtWidgets import QMenu

from studio.base.jobs import Steps
from studio.base.text import as_sentence, tr, tr_later
from studio.board.kind import Result
from studio.mines import faces
from studio.mines.board import MinePuzzle, PositionPuzzle
from studio.mines.rules import FLAG
from studio.mines.slides import Slide
from studio.mines.ui.frame import MineFrame
from studio.mines.ui.lesson import LessonSection
from studio.mines.ui.models.quiz import QuizSession, new_drills
from studio.mines.ui.models.replay import SOLUTIONS, ReplaySession, Source
from studio.mines.ui.page import KNOWS_MINES, FramedPage
from studio.mines.ui.painting.par_timelines import clicks_text
from studio.mines.ui.painting.timelines import ClickTimeline, Frame, MineTimeline
from studio.mines.ui.replay_panel import StepList, replay_figures
from studio.ui.models.document import Document, Mode
from studio.ui.page import Shell
from studio.ui.replay import BestSection, ReplayPage
from studio.ui.widgets.controls import ProgressLine, Text, action_button, row
from studio.ui.widgets.panel import Figures

_HINDSIGHT = tr_later(
    "This is hindsight: it knows where the mines are. "
    "A better click may have been a guess at the time."
)
_SEES_NUMBERS = tr_later("Sees only what a player would, and may guess.")
# The name, tip and keys of each.
_SOURCES = {
    Source.GAME: (tr_later("Your game"), "", []),
    Source.FILE: (tr_later("Recording"), "", []),
    Source.SOLVER: (tr_later("Solve by logic"), _SEES_NUMBERS, []),
    Source.FEWEST: (tr_later("Fewest clicks"), KNOWS_MINES, ["Shift+F5"]),
}


class MineReplayPage(FramedPage, ReplayPage[MineTimeline | None]):
    manual = "minesweeper#Review and replay"
    uses_cursor = True

    def __init__(self, shell: Shell, document: Document) -> None:
        self.session = session = document.session(ReplaySession)
        session.open()
        super().__init__(shell, document, session.replay)
        self.advisor = session.advisor
        show = self.submenu(tr("Show"))
        self._add_sources(show)
        self._add_looks(show)
        self._add_lesson(show)
        self.frame = MineFrame(self.view, tr("Play or pause"))
        self.frame.face.clicked.connect(self.replay.toggle)
        session.changed.connect(self.show_step)
        session.game.changed.connect(self._follow_deal)
        session.par.changed.connect(session.follow_par)
        self.show_step()

    def leave(self) -> None:
        super().leave()
        self.session.disconnect(self)
        self.session.par.changed.disconnect(self.session.follow_par)
        self.session.rest()

    def puzzle_shown(self) -> MinePuzzle:
        board = self.session.game.play.board
        return MinePuzzle(board, self.document.puzzle.title, self.session.recording())

    def game_shown(self) -> MinePuzzle:
        return replace(self.puzzle_shown(), recording=self.session.game_shown())

    def take_key(self, event: QKeyEvent) -> bool:
        if event.key() == Qt.Key.Key_Escape:
            if self.session.in_opening:
                self.session.toggle_opening()
            self.session.par.stop()
            return True
        return super().take_key(event)

    def _add_sources(self, menu: QMenu) -> None:
        session, par = self.session, self.session.par
        buttons = {each: action_button(self._add_source(each, menu)) for each in session.sources()}
        choices = self.panel.section("", row(*map(buttons.pop, SOLUTIONS), spacing=4))
        if buttons:
            add = partial(self.command, checked=lambda: session.hindsight, menu=menu)
            tip = tr("Marks each click that made the best total worse, and shows a better one.")
            efficiency = add(tr("Efficiency"), self._toggle_hindsight, "E", tip=tip)
            choices.add(row(*buttons.values(), action_button(efficiency), spacing=4))
        stop = self.command(
            tr("Stop"), par.stop, visible=lambda: self._shows_fewest and par.solver.busy
        )
        search_on = self.command(
            tr("Search on"),
            par.search_on,
            visible=lambda: self._best and not (par.solver.busy or par.proven),
        )
        self.separate_commands()
        self._solution = BestSection()
        self._solution.add(row(action_button(stop, "primary"), action_button(search_on)))
        self.panel.add(self._solution)

    def _add_source(self, source: Source, menu: QMenu) -> QAction:
        def shown() -> bool:
            return source is self.session.source and not self.session.hindsight

        (label, tip, keys), choose = _SOURCES[source], partial(self._choose, source)
        return self.command(tr(label), choose, keys, tip=tr(tip), checked=shown, menu=menu)

    def _add_looks(self, menu: QMenu) -> None:
        session = self.session
        timed = self.command(
            tr("Real time"),
            session.toggle_real_time,
            "T",
            enabled=lambda: session.timeline,
            visible=lambda: session.shows_game and not session.hindsight,
            checked=lambda: session.in_real_time,
            menu=menu,
        )
        opening = self.command(
            tr("Watch opening"),
            session.toggle_opening,
            "O",
            tip=tr("Shows how this click's opening spreads, one cell of the queue at a time."),
            enabled=lambda: session.in_opening or session.opening_at_hand(),
            checked=lambda: session.in_opening,
            menu=menu,
        )
        self.controls.addLayout(row(action_button(opening), action_button(timed)))

    def _add_lesson(self, show: QMenu) -> None:
        session, add = self.session, partial(self.command, enabled=lambda: self.session.timeline)
        text = tr("Next guess")
        self._next = add(text, self._seek_marked, "N", visible=lambda: not self._shows_fewest)
        pause = self.command(
            tr("Longest pause"),
            session.next_pause,
            "L",
            tip=tr("Goes to the clicks that took longest, in turn."),
            visible=lambda: isinstance(session.listed, ClickTimeline),
        )
        text = tr("Drill the weakest pattern")
        self._drill = add(text, self._open_drill, "D", visible=lambda: session.coach.value)
        self._lesson = LessonSection(self)
        self._lesson.reserve(85 if self._shows_fewest else 120)
        add(tr("Analyze this position"), self._open_position, "A")
        go_on, chances = self._add_ways_to_play(), self.add_chances_command(menu=show)
        self._progress, self._rough = ProgressLine(tr("Solving")), Text(role="muted")
        self.panel.section("", self._progress, self._lesson, self._rough).add(
            row(action_button(self._next), action_button(pause), spacing=4),
            row(action_button(go_on), action_button(chances), spacing=4),
        )
        self._figures, self.list = Figures(), StepList(session)
        self._hindsight, drill = Text(tr(_HINDSIGHT), "muted"), action_button(self._drill, "link")
        self.panel.section("", self._figures, self._hindsight, row(drill, None))
        self.panel.add(self.list, 1)

    def _add_ways_to_play(self) -> QAction:
        self.separate_commands()
        session, menu = self.session, self.submenu(tr("Play"))
        go_on = self.add_play_command(
            tr("Go on from here"), session.go_on, "G", enabled=session.can_go_on, menu=menu
        )
        self.add_new_commands(menu)
        self.add_for_par_command(enabled=lambda: not session.game.game.undealt, menu=menu)
        self.add_statistics_command()
        return go_on

    @property
    def _shows_fewest(self) -> bool:
        return self.session.source is Source.FEWEST

    @property
    def _best(self) -> Result | None:
        return self.document.level.result if self._shows_fewest else None

    def _follow_deal(self) -> None:
        """Opens the replay if it has been waiting for a board, or for a saved game."""
        if self.session.timeline is None and not self.session.par.solver.busy:
            self.session.open()

    def show_step(self) -> None:
        session, timeline = self.session, self.session.timeline
        if timeline is None:
            self._show_waiting()
        else:
            self._show_frame(timeline.frame(self.replay.step), timeline.knows_mines)
        self._progress.setVisible(session.loading)
        self._progress.show_steps(session.loader.progress or Steps(0, 1))
        self._solution.setVisible(self._best is not None)
        if best := self._best:
            par = session.par
            self._solution.show_best(clicks_text(len(best.moves)), best, par.solver.busy, par.error)
        self._next.setText(tr("Next loss") if session.hindsight else tr("Next guess"))
        if weak := session.coach.value:
            missed, slow = tr("Missed: {pattern}. Drill it"), tr("Slowest: {pattern}. Drill it")
            text = missed if weak[0].missed else slow
            self._drill.setIconText(text.format(pattern=weak[0].topic.label))
        self.set_status(self._status_words(), session.game.preset.size)
        self._figures.show_values(replay_figures(session))
        # A proof needs the room.
        self._figures.setVisible(not ((slide := self.advisor.slide) and slide.caption))
        self._hindsight.setVisible(session.hindsight and session.listed is not None)
        self.list.follow()

    def _show_waiting(self) -> None:
        session, board = self.session, self.session.game.play.board
        self.show_tiles(board, np.full(board.shape, faces.RAISED, np.int32))
        self.frame.show_game(session.game.preset.mines, self.frame.face.mood)
        self.advisor.tell()
        if problem := session.loader.error or session.game.problem:
            words = Slide(tr("Nothing to replay"), as_sentence(problem), "bad")
        elif session.loading:
            words = Slide(tr("Solving…") if session.source in SOLUTIONS else tr("Loading…"))
        else:
            text = tr("Play a game, or press F5 to watch the solver play one.")
            words = Slide(tr("Nothing to replay yet"), text)
        self._lesson.follow(words)

    def _show_frame(self, frame: Frame, knows_mines: bool) -> None:
        session, state = self.session, frame.state
        advised = not (state.over or session.in_opening)
        self.advisor.follow(state.position if advised else None)
        tiles = self.advisor.decorate(frame.tiles)
        self.advisor.tell(frame.slides)
        tiles = faces.with_mines(tiles, state.board, self._shows_fewest) if knows_mines else tiles
        self.show_tiles(state.board, tiles, self.advisor.slide)
        self.show_state(state)
        self.frame.show_time(frame.time_ms)
        analysis = self.advisor.analysis if self.advisor.shows_chances else None
        rough = tr("Figures with ~ are estimates: this position is too large to count exactly.")
        self._rough.say(rough if analysis and not analysis.exact else "")
        if frame.focus and frame.focus != self.view.cursor_cell and not frame.slides[0].notes:
            self.point_at(frame.focus)
        self._lesson.follow(frame.slides[0])

    def _status_words(self) -> str:
        if self._shows_fewest:
            return tr("Space plays or pauses, and the arrow keys step.")
        if self.session.hindsight:
            return tr(
                "Space plays or pauses, the arrow keys step, and N finds the next costly click."
            )
        return tr("Space plays or pauses, the arrow keys step, and N finds the next guess.")

    def _choose(self, source: Source, hindsight: bool = False) -> None:
        self.session.hindsight = hindsight
        if source is self.session.source:
            self.session.open()
        else:
            self.document.show(Mode.REPLAY, source)

    def _seek_marked(self) -> None:
        if not self.session.next_marked():
            no_loss = tr("No costly click has been found in this game.")
            no_guess = tr("No guess has been found in this game.")
            self.shell.confirm(no_loss if self.session.hindsight else no_guess)

    def _toggle_hindsight(self) -> None:
        session = self.session
        source = session.source if session.shows_game else None
        self._choose(source or session.sources()[0], not session.hindsight)

    def _open_drill(self) -> None:
        if weak := self.session.coach.value:
            self.shell.add_document(new_drills(self.document.profile, weak[0].topic))

    def _open_position(self) -> None:
        if (timeline := self.session.timeline) is not None:
            state = timeline.frame(self.replay.step).state
            puzzle = PositionPuzzle(state.position.with_flags(state.marks == FLAG), tr("Position"))
            document = Document(self.document.profile, [puzzle], mode=Mode.PLAY)
            document.session(QuizSession).advisor.toggle_chances()
            self.shell.add_document(document)
