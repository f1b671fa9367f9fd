"""Live par, difficulty and tuning, in the Design panel."""

from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QComboBox

from studio.base.jobs import Job
from studio.base.text import as_sentence, tr, tr_count
from studio.flood.board import FloodBoard
from studio.flood.design.difficulty import Difficulty, Grade
from studio.flood.design.tuning import Target, Tuned, Unique, tune
from studio.flood.solver import can_prove
from studio.flood.ui.common import too_large_sentence
from studio.flood.ui.models.count import SolutionCount
from studio.flood.ui.models.par import LivePar, flood_puzzle
from studio.ui.design.improving import ImproveSection
from studio.ui.models.editor import Improvement
from studio.ui.page import Page
from studio.ui.par_words import par_text
from studio.ui.widgets.controls import Text, named, number_box
from studio.ui.widgets.panel import NO_VALUE, Figures, Headline, Section


class ParSection(Section):
    def __init__(self, page: Page) -> None:
        super().__init__(tr("Best solution"))
        self._document = page.document
        self._headline = Headline()
        self._about, self._figures = Text(role="muted"), Figures()
        self._figures.setToolTip(
            tr(
                "Greedy play always floods the most cells. A decision is a step of the solution "
                "at which some color would cost a move."
            )
        )
        self.add(self._headline, self._figures, self._about)

    def follow(self, par: LivePar) -> None:
        result, board = self._document.level.result, flood_puzzle(self._document).board
        self._figures.show_values(_difficulty_figures(par.difficulty.value, board))
        if result is None:
            self._headline.text.say(tr("No solution") if board.cut_off.any() else tr("Par …"))
            self._headline.badge.say("")
            self._about.say(par.error and as_sentence(par.error), "bad")
            return
        self._headline.text.say(par_text(result))
        self._headline.badge.say(tr("Proven") if result.optimal else "", "good")
        if not result.moves:
            about = tr("The board has one color. Paint some more, or press D to fill it at random.")
        elif result.optimal:
            unknown = par.difficulty.value is None and not par.difficulty.busy
            about = self._document.session(SolutionCount).text
            if unknown:
                about += "\n" + tr("Its difficulty takes too long to work out.")
        elif par.solver.busy:
            about = tr("Searching…")
        elif can_prove(board):
            about = tr("Not proven yet. Solve (F5) searches on.")
        else:
            about = too_large_sentence()
        self._about.say(about)


def _difficulty_figures(difficulty: Difficulty | None, board: FloodBoard) -> dict[str, str]:
    """The names stay while the values are worked out, so that the panel holds still."""
    names = tr("Difficulty"), tr("Greedy play"), tr("Best first moves"), tr("Decisions")
    if difficulty is None or difficulty.par == 0:
        return dict.fromkeys(names, NO_VALUE)
    first = ", ".join(board.symbols[color][:6] for color in difficulty.first_moves[:4])
    first += "…" if len(difficulty.first_moves) > 4 else ""
    values = (
        difficulty.word,
        tr("{moves} (par + {gap})").format(moves=difficulty.greedy, gap=difficulty.greedy_gap),
        tr_count("Color {list}", "Colors {list}", len(difficulty.first_moves), list=first),
        tr("{part} of {whole}").format(part=difficulty.decisions, whole=difficulty.par),
    )
    return dict(zip(names, values, strict=True))


def _tuned(target: Target, board: FloodBoard, job: Job) -> Improvement:
    tuned = tune(board, target, np.random.default_rng(), job=job)
    return Improvement(tuned.board, tuned.sentence)


def _tuning_words(nearest: Tuned | None) -> str:
    if nearest is None:
        return tr("Measuring the board as it is…")
    text = tr("Nearest so far: {standing}. Boards tried: {tries}.")
    return text.format(standing=nearest.standing, tries=nearest.tries)


class TuneSection(ImproveSection):
    def __init__(self, page: Page) -> None:
        super().__init__(page, tr("Tune to"), _tuning_words, "Shift+T")
        self._document = page.document
        # None stands for the par in the box beside it.
        self._goals: dict[str, Target | None] = {tr("Par"): None, tr("One best solution"): Unique()}
        self._goals |= {tr(grade.value): grade for grade in Grade}
        self.goal = named(QComboBox(), tr("Tune to"))
        self.goal.addItems(list(self._goals))
        self.goal.setCurrentIndex(page.document.editor.tuning_goal)
        self.goal.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.goal.view().setMinimumWidth(self.goal.view().sizeHintForColumn(0) + 24)
        self.goal.currentIndexChanged.connect(self._choose_goal)
        self.target = number_box(tr("Target par"), 1, 999, page.document.editor.target_par or 1)
        self.target.valueChanged.connect(self._choose_par)
        tip = tr("Changes unlocked cells until the board is proven to meet the target.")
        start = self.offer(tr("Tune"), self._tuning, "T", tip)
        self.target.lineEdit().returnPressed.connect(start.trigger)
        self.add_buttons(start, after=[self.goal, self.target])

    def follow_par(self) -> None:
        """The box shows the board's own par, unless it holds a wish that is not met yet."""
        result, editor = self._document.level.result, self._document.editor
        if result is None:
            return
        if result.optimal and editor.target_par == len(result.moves):
            editor.target_par = None
        if editor.target_par is None:
            with QSignalBlocker(self.target):
                self.target.setValue(len(result.moves))

    def follow(self) -> None:
        self.target.setVisible(self._goals[self.goal.currentText()] is None)
        super().follow()

    def _tuning(self) -> Callable[[FloodBoard, Job], Improvement]:
        self.target.interpretText()
        self._page.view.setFocus()
        return partial(_tuned, self._goals[self.goal.currentText()] or self.target.value())

    def _choose_goal(self, index: int) -> None:
        self._document.editor.tuning_goal = index
        self.follow()

    def _choose_par(self, par: int) -> None:
        self._document.editor.target_par = par
