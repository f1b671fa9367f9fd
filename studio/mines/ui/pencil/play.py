"""Plays a pencil puzzle by marking each cell as mine or safe, and replays its deductions."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QUndoStack

from studio.base.text import as_sentence, tr, tr_later
from studio.board.editing import line_mask
from studio.board.grid import Cell
from studio.mines import faces
from studio.mines.pencil.marking import Mark, Marking, marking_tiles, rules
from studio.mines.rules import Outcome
from studio.mines.slides import Slide
from studio.mines.ui.figures import size_text
from studio.mines.ui.lesson import LessonSection, SlideSection
from studio.mines.ui.models.advisor import Advisor
from studio.mines.ui.models.series import board_of
from studio.mines.ui.page import MinePage
from studio.mines.ui.painting.drawing import PencilTimeline
from studio.mines.ui.painting.scene import Cause
from studio.ui.board_view import Pointer
from studio.ui.models.document import Document, Swap
from studio.ui.models.replay import Replay
from studio.ui.models.session import Session
from studio.ui.page import Shell
from studio.ui.replay import ReplayPage
from studio.ui.widgets.controls import Text, action_button, row
from studio.ui.widgets.panel import Figures

# In a board's progress.
MARKS, SOLVED = "pencil-marks", "pencil-solved"
_UNDO_STEPS = 1000


class PencilGame(Session):
    """It has no clock, and no part in the statistics."""

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        board, self.history = board_of(document), QUndoStack(self, undoLimit=_UNDO_STEPS)
        self.marking = Marking.from_text(board, document.profile.progress.get(board, MARKS))

    def play(self, other: Marking) -> None:
        def swap() -> None:
            nonlocal other
            self.marking, other = other, self.marking
            progress, board = self.document.profile.progress, other.board
            progress.put(board, MARKS, self.marking.text)
            if self.marking.won:
                progress.put(board, SOLVED, True)
                self.document.refresh()
            self.changed.emit()

        if other is not self.marking:
            self.history.push(Swap("", swap))

    def retranslate(self) -> None:
        """Stays open, with its undo history, since it keeps no words."""


KEYS = (
    (tr_later("Right click, F"), tr_later("Mark a mine")),
    (tr_later("Left click, Space, Enter"), tr_later("Mark a safe cell")),
    (tr_later("The same, on a number"), tr_later("Mark around a number that leaves no choice")),
    (tr_later("Delete, Backspace"), tr_later("Erase a mark")),
)

_BUTTONS = {Qt.MouseButton.LeftButton: Mark.SAFE, Qt.MouseButton.RightButton: Mark.MINE}


class _Stroke(NamedTuple):
    """A drag under way, which becomes one undo step."""

    marking: Marking
    last: Cell
    # Only cells like the first change, so that a sweep of safe marks spares the mines.
    old: Mark
    new: Mark


class PencilPlayPage(MinePage):
    manual = "minesweeper#Pencil puzzles"

    def __init__(self, shell: Shell, document: Document) -> None:
        super().__init__(shell, document)
        self.game = game = document.session(PencilGame)
        self.undoable = game.history
        game.history.indexChanged.connect(self.changed)
        self._stroke: _Stroke | None = None
        # The marks that a hint was asked about, until it has come.
        self._asked: Marking | None = None
        blank = Marking.begin(game.marking.board)
        restart = self.command(
            tr("Restart"), partial(game.play, blank), "F2", enabled=lambda: game.marking.marks.any()
        )
        onward = self.next_level_command(lambda: self.game.marking.won)
        self._figures, self.advisor = Figures(), Advisor(self)
        self._news = LessonSection(self, self._ask_hint)
        hint = action_button(self._news.hint)
        buttons = row(hint, action_button(restart), action_button(onward, "primary"))
        self.panel.section(tr("Pencil puzzle"), Text(rules(), "muted"), self._figures, buttons)
        self.panel.add(self._news)
        self.game.changed.connect(self.advisor.show)
        self.advisor.changed.connect(self._redraw)
        self._redraw()

    def settle(self) -> None:
        stroke, self._stroke = self._stroke, None
        if stroke is not None:
            self.game.play(stroke.marking)

    def board_pressed(self, pointer: Pointer) -> None:
        if pointer.cell is not None and pointer.button in _BUTTONS:
            self.settle()
            self._begin(pointer.cell, _BUTTONS[pointer.button])

    def board_moved(self, pointer: Pointer) -> None:
        self._drag(pointer.place)

    def board_released(self, pointer: Pointer) -> None:
        self.settle()

    def board_interrupted(self) -> None:
        self.settle()

    def take_key(self, event: QKeyEvent) -> bool:
        actions = (partial(self._begin, mark=mark) for mark in (Mark.SAFE, Mark.MINE, Mark.NONE))
        if taken := self.key_on_cell(event, *actions):
            self.settle()
        return taken

    def _ask_hint(self, near: Cell) -> None:
        proofs, self._asked = self.document.session(PencilReplay), self.game.marking
        proofs.changed.connect(self._show_hint, Qt.ConnectionType.UniqueConnection)
        self._show_hint()

    def _show_hint(self) -> None:
        timeline = self.document.session(PencilReplay).solver.value
        if timeline and self._asked is self.game.marking:
            self.advisor.show(tuple(timeline.solution.hint(self.game.marking)))

    def _begin(self, cell: Cell, mark: Mark) -> None:
        marking = self.game.marking
        if not marking.board.clues[cell]:
            old, new = Mark(marking.marks[cell]), marking.toggled(cell, mark)
            self._stroke = _Stroke(marking, cell, old, new)
            self._drag(cell)
        elif mark is not Mark.NONE:
            self.game.play(marking.finish_clue(cell))

    def _drag(self, place: Cell) -> None:
        if self._stroke is not None:
            marking, last, old, new = self._stroke
            crossed = line_mask(marking.board.geometry, last, place) & (marking.marks == old)
            self._stroke = _Stroke(marking.mark(crossed, new), place, old, new)
            if self._stroke.marking is not marking:
                self.advisor.show()

    def _redraw(self) -> None:
        marking, board = (self._stroke or self.game).marking, self.game.marking.board
        tiles = marking_tiles(marking) | faces.PICTURE * marking.won
        cause = Cause(self.view.cursor_cell, Outcome.WON if marking.won else Outcome.PLAYING)
        self.show_tiles(board, tiles, self.advisor.slide, cause)
        self._figures.show_values({tr("Mines"): board.total, tr("Mines left"): marking.mines_left})
        self._news.follow(_news_of(marking))
        self._news.hint.setEnabled(not marking.won)
        hint = (
            tr("F2 starts again, and Ctrl+Z takes the last mark back.")
            if marking.won
            else tr("Right click or F marks a mine. Left click or Space marks a safe cell.")
        )
        self.set_status(hint, size_text(board))


def _news_of(marking: Marking) -> Slide:
    if marking.won:
        return Slide(tr("Solved"), tr("Every mine is marked."), "good")
    if marking.broken.any():
        return Slide(tr("A mark is wrong"), tr("The framed numbers can no longer be met."), "bad")
    if marking.mines_left < 0:
        return Slide(tr("A mark is wrong"), tr("More mines are marked than the board has."), "bad")
    if marking.mines_left > marking.blank.sum():
        return Slide(tr("A mark is wrong"), tr("Too few cells are left for the mines."), "bad")
    return Slide("")


class PencilReplay(Session):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.board = board_of(document)
        self.replay = Replay[PencilTimeline | None](self, None)
        self.solver = self.task(self._show_answer, shows_error=True)
        self.solver.start(partial(PencilTimeline, self.board))

    def _show_answer(self, timeline: PencilTimeline) -> None:
        self.replay.load(timeline, timeline.length)


class PencilReplayPage(MinePage, ReplayPage[PencilTimeline | None]):
    manual = "minesweeper#Pencil puzzles"

    def __init__(self, shell: Shell, document: Document) -> None:
        self.session = document.session(PencilReplay)
        super().__init__(shell, document, self.session.replay)
        self._verdict, self._reason = SlideSection(tr("Solution")), SlideSection(tr("This step"))
        self.panel.add(self._verdict)
        self.panel.add(self._reason)
        self.session.changed.connect(self.show_step)
        hint = tr("Space plays the deductions back. Left and right go one step.")
        self.set_status(hint, size_text(board := self.session.board))
        # The answer need not wait for its proofs.
        self.show_tiles(board, faces.pencil_tiles(board, board.mines))
        self.show_step()

    def show_step(self) -> None:
        super().show_step()
        timeline, error = self.replay.timeline, self.session.solver.error
        reason = timeline.solution.slide(self.replay.step) if timeline else Slide("")
        self._reason.say(replace(reason, headline=""))
        if timeline is None:
            self._verdict.say(Slide("", as_sentence(error)) if error else Slide(tr("Solving…")))
            return
        found = timeline.solution.found
        words = {True: tr("Unique"), False: tr("One of several"), None: tr("Undecided")}
        self._verdict.say(
            Slide(words[found.unique], found.summary, "good" if found.unique else "warn")
        )
