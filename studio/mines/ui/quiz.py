"""Play mode for a position: find a cell that is certainly safe, and hear at once if it is."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from studio.base.text import as_sentence, tr
from studio.mines import faces
from studio.mines.board import PositionPuzzle
from studio.mines.presets import Preset
from studio.mines.quiz import Topic
from studio.mines.slides import Slide
from studio.mines.ui import common
from studio.mines.ui.frame import attach_frame
from studio.mines.ui.lesson import LessonSection
from studio.mines.ui.models.quiz import DrillSeries, QuizSession
from studio.mines.ui.play import OPEN_KEYS
from studio.mines.ui.position import TotalSection
from studio.ui.board_view import Pointer
from studio.ui.dealing import GameBox
from studio.ui.models.document import Document, Mode
from studio.ui.page import Page, Shell
from studio.ui.widgets.controls import Text, action_button, button, row
from studio.ui.widgets.panel import Figures


class QuizPage(Page):
    manual = "patterns"

    def __init__(self, shell: Shell, document: Document) -> None:
        super().__init__(shell, document)
        self.quiz = quiz = document.session(QuizSession)
        self._series, self._shape = DrillSeries.of(document), (0, 0)
        self._none_safe = self.command(tr("No cell is safe"), quiz.say_none_safe, "G")
        self._lesson = LessonSection(self, lambda: quiz.deck, quiz.ask_hint)
        onward = tr("Next position") if self._series else tr("Next level")
        self._next = self.command(onward, self._go_on, "N")
        self.command(tr("Restart"), quiz.restart, "F2")
        self._figures, self._assumed = Figures(), Text(role="muted")
        self._total = TotalSection()
        self._total.chosen.connect(self._settle_total)
        self._unknown = button(tr("Not known"), lambda: self._settle_total(None))
        self._total.add(self._unknown)
        section = self.panel.section(tr("Drill") if self._series else tr("Quiz"))
        if self._series:
            self.topics = GameBox(tr("Practice"), tr("F1 shows the patterns."))
            self.topics.addItems([topic.label for topic in Topic])
            self.topics.setCurrentIndex(list(Topic).index(self._series.topic))
            self.topics.activated.connect(self._choose_topic)
            section.add(self.topics)
        buttons = action_button(self._lesson.hint), action_button(self._none_safe)
        section.add(self._total, self._figures, self._assumed)
        section.add(row(*buttons), action_button(self._next))
        self.panel.add(self._lesson)
        quiz.changed.connect(self._redraw)
        self.watch_series(self._series)
        self._redraw()
        if quiz.blank and not quiz.dealer.busy:
            quiz.next_drill()

    def leave(self) -> None:
        if self._series and self.document.mode is Mode.DESIGN:
            # Design shows the answer.
            self._series.score(False)

    def board_pressed(self, pointer: Pointer) -> None:
        if pointer.cell is not None and pointer.button == Qt.MouseButton.LeftButton:
            self.quiz.open(pointer.cell)
        elif pointer.cell is not None and pointer.button == Qt.MouseButton.RightButton:
            self.quiz.flag(pointer.cell)

    def take_key(self, event: QKeyEvent) -> bool:
        if event.key() == Qt.Key.Key_Escape:
            self.quiz.deck.close()
            return True
        opens = event.key() in OPEN_KEYS
        if not (opens or event.key() == Qt.Key.Key_F) or not self.view.hasFocus():
            return False
        self.view.show_cursor()
        if not event.isAutoRepeat():
            (self.quiz.open if opens else self.quiz.flag)(self.view.cursor_cell)
        return True

    def _redraw(self) -> None:
        quiz, position, document = self.quiz, self.quiz.position, self.document
        if position.shape != self._shape:
            self._shape = position.shape
            attach_frame(self, None, position.shape, fitted=self._series is not None)
        common.show_tiles(
            self, position, faces.position_tiles(position, quiz.flags), quiz.deck.slide
        )
        self._lesson.follow(self._question())
        if quiz.deck.slides:
            self.show_panel()
        figures: dict[str, object] = {}
        if not (quiz.blank or position.total_assumed):
            figures[tr("Mines left")] = position.total - int(quiz.flags.sum())
        if series := self._series:
            score = tr("{solved} of {total}").format(solved=series.right, total=series.asked)
            figures[tr("Right first time")] = score
        self._figures.show_values(figures)
        assumed = tr(
            "The mine total is not known. Safe means safe for every total, and chances are rough."
        )
        self._assumed.say(assumed * (position.total_assumed and not quiz.awaits_total))
        self._total.setVisible(document.puzzle_as(PositionPuzzle).board.total_assumed)
        self._total.show_total(position)
        self._unknown.setVisible(quiz.awaits_total)
        for action in self._none_safe, self._lesson.hint:
            action.setEnabled(not quiz.blank)
        self._next.setVisible(bool(series) or document.row + 1 < len(document.levels))
        hint = tr("Left click or Space picks a safe cell. Right click or F flags a certain mine.")
        size = Preset(*position.shape, position.total).size
        self.set_status(hint, "" if quiz.blank or position.total_assumed else size)

    def _question(self) -> Slide:
        quiz = self.quiz
        if quiz.judge.error:
            return Slide(tr("Cannot be analyzed"), as_sentence(quiz.judge.error), "bad")
        if quiz.dealer.busy:
            return Slide(tr("Dealing…"))
        if quiz.blank:
            text = tr("A game that you lose while a safe cell is there will come up here.")
            return Slide(tr("No such game yet"), text)
        text = tr("Click one that can be proven safe.")
        if quiz.awaits_total:
            text = tr("First settle the mine total, above. Then click one that can be proven safe.")
        return Slide(tr("Which cell is safe?"), text)

    def _settle_total(self, total: int | None) -> None:
        self.quiz.settle_total(total)
        if not self._total.box.hasFocus():
            self.view.setFocus()

    def _choose_topic(self, index: int) -> None:
        self.quiz.next_drill(list(Topic)[index])
        self.view.setFocus()

    def _go_on(self) -> None:
        if self._series:
            self.quiz.next_drill()
        else:
            self.document.choose(self.document.row + 1)
