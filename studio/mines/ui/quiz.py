"""Play mode for a position: ask whether to guess, or name a safe cell and hear if it is."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from studio.base.text import as_sentence, tr
from studio.board.grid import Cell
from studio.mines import faces
from studio.mines.board import PositionPuzzle
from studio.mines.quiz import Topic, none_safe
from studio.mines.slides import Slide
from studio.mines.ui.figures import size_text
from studio.mines.ui.lesson import LessonSection, advice_slide
from studio.mines.ui.models.quiz import DrillSeries, QuizSession, drill_score
from studio.mines.ui.page import MinePage
from studio.mines.ui.position import TotalSection, position_inks
from studio.ui.board_view import Pointer
from studio.ui.dealing import GameBox
from studio.ui.models.document import Document, Mode
from studio.ui.page import Shell
from studio.ui.widgets.controls import Text, action_button, button, row
from studio.ui.widgets.panel import Figures
from studio.ui.widgets.swatches import SwatchList


class QuizPage(MinePage):
    manual = "patterns"

    def __init__(self, shell: Shell, document: Document) -> None:
        super().__init__(shell, document)
        self.quiz = quiz = document.session(QuizSession)
        self._series = series = DrillSeries.of(document)
        self.advisor = quiz.advisor
        self.fitted, elsewhere = series is not None, quiz.from_elsewhere
        self._inks = position_inks(quiz.position) if elsewhere else {}
        say = partial(quiz.ask, none_safe)
        other = self.command(tr("No cell is safe"), say, "G", enabled=lambda: not quiz.blank)
        self._lesson = LessonSection(self, quiz.ask_hint)
        onward = self.next_level_command(lambda: True) if series is None else None
        onward = onward or self.command(tr("Next position"), quiz.next_drill, "N")
        self.command(tr("Restart"), quiz.restart, "F2")
        self._figures, self._assumed = Figures(), Text(role="muted")
        self._total = TotalSection()
        self._total.chosen.connect(self._settle_total)
        self._unknown = button(tr("Not known"), lambda: self._settle_total(None))
        self._total.add(self._unknown)
        section = self.panel.section(
            tr("Drill") if series else tr("Position") if elsewhere else tr("Quiz")
        )
        if series:
            self.topics = GameBox(tr("Practice"), tr("F1 shows the patterns."), self._choose_topic)
            section.add(self.topics.offer({topic: topic.label for topic in Topic}, series.topic))
        if elsewhere:
            # Where numbers go to 12, C is one of them.
            key = "Shift+C" if any(ink.text == "C" for ink in self._inks.values()) else "C"
            self.undoable, other = quiz, self.add_chances_command(key)
            self._lesson.hint.setIconText(tr("Must I guess?"))
            self._add_inks()
        hint = action_button(self._lesson.hint)
        section.add(self._total, self._figures, self._assumed)
        section.add(row(hint, action_button(other)), action_button(onward))
        self.panel.add(self._lesson)
        quiz.changed.connect(self._redraw)
        self._redraw()
        if quiz.blank and not quiz.dealer.busy:
            quiz.next_drill()

    def _add_inks(self) -> None:
        self.ink_list = SwatchList(tr("The cell turned out to be"), side=34)
        self.ink_list.show_swatches(list(self._inks.values()))
        self.ink_list.chosen.connect(self._enter)
        self.view.show_cursor()
        label = Text(tr("The cell turned out to be"), "muted")
        label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.under.addWidget(label)
        self.under.addWidget(self.ink_list)

    def point_at(self, cell: Cell) -> None:
        """Keeps the cursor on the cell that a proof is about, whose number is typed next."""
        super().point_at(cell)
        advisor = self.advisor
        hint = advisor.advice.hint if self._inks and advisor.slides else None
        if hint and advisor.slides[advisor.index] in hint.answer:
            self.view.move_cursor(hint.cell, reveal=False)

    def _enter(self, index: int) -> None:
        if self.quiz.position.solid[cell := self.view.cursor_cell]:
            self.quiz.enter(cell, list(self._inks)[index])

    def leave(self) -> None:
        if self._series and self.document.mode is Mode.DESIGN:
            # Design shows the answer.
            self._series.score(False)

    def board_pressed(self, pointer: Pointer) -> None:
        if pointer.cell is None:
            return
        if pointer.button == Qt.MouseButton.RightButton:
            self.quiz.click(pointer.cell, flag=True)
        elif self._inks:
            # It only chooses the cell to enter, since a verdict on it would be an answer.
            self.view.move_cursor(pointer.cell)
            self.view.show_cursor()
        elif pointer.button == Qt.MouseButton.LeftButton:
            self.quiz.click(pointer.cell)

    def take_key(self, event: QKeyEvent) -> bool:
        keys = [ink.text for ink in self._inks.values()]
        if event.text().upper() in keys and event.key() != Qt.Key.Key_F:
            self._enter(keys.index(event.text().upper()))
            return True
        return self.key_on_cell(event, self.quiz.click, partial(self.quiz.click, flag=True))

    def _redraw(self) -> None:
        quiz, position, document = self.quiz, self.quiz.position, self.document
        tiles = self.advisor.decorate(faces.position_tiles(position, quiz.flags))
        self.show_tiles(position, tiles, self.advisor.slide)
        self._lesson.follow(self._question())
        if self.advisor.slides:
            self.show_panel()
        figures: dict[str, object] = {}
        if not (quiz.blank or position.total_assumed):
            figures[tr("Mines left")] = position.total - int(quiz.flags.sum())
        if series := self._series:
            score = tr("{solved} of {total}")
            figures[tr("Right first time")] = score.format(solved=series.right, total=series.asked)
            right, asked = drill_score(self.settings, series.topic)
            figures[tr("With earlier visits")] = score.format(solved=right, total=asked)
        self._figures.show_values(figures)
        assumed = tr(
            "The mine total is not known. Safe means safe for every total, and chances are rough."
        )
        self._assumed.say(assumed * (position.total_assumed and not quiz.awaits_total))
        self._total.setVisible(document.puzzle_as(PositionPuzzle).board.total_assumed)
        self._total.show_total(position)
        self._unknown.setVisible(quiz.awaits_total)
        self._lesson.hint.setEnabled(not quiz.blank)
        hint = tr("Left click or Space picks a safe cell. Right click or F flags a certain mine.")
        if self._inks:
            hint = tr("Choose a cell and type its number. Space asks whether it is safe.")
        self.set_status(hint, "" if quiz.blank else size_text(position))

    def _question(self) -> Slide:
        quiz = self.quiz
        if quiz.judge.error:
            return Slide(tr("Cannot be analyzed"), as_sentence(quiz.judge.error), "bad")
        if quiz.dealer.busy:
            return Slide(tr("Dealing…"))
        if quiz.blank:
            text = tr("A game that you lose while a safe cell is there will come up here.")
            return Slide(tr("No such game yet"), text)
        if (advice := advice_slide(self.advisor)).headline:
            return advice
        if self._inks:
            text = tr("H tells whether you must guess, then where to look, and then why.")
            return Slide(tr("Stuck?"), text)
        text = tr("Click one that can be proven safe.")
        if quiz.awaits_total:
            text = tr("First settle the mine total, above. Then click one that can be proven safe.")
        return Slide(tr("Which cell is safe?"), text)

    def _settle_total(self, total: int | None) -> None:
        self.quiz.settle_total(total)
        if not self._total.box.hasFocus():
            self.view.setFocus()

    def _choose_topic(self, topic: Topic) -> None:
        self.quiz.next_drill(topic)
        self.view.setFocus()
