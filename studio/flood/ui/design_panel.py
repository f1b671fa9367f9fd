"""Par in the Design panel: its figures as you paint, and tuning to a target."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QComboBox

from studio.base.jobs import Job
from studio.base.text import as_sentence, tr
from studio.flood.board import FloodBoard
from studio.flood.design.difficulty import Grade
from studio.flood.design.tuning import Target, Tuned, tune
from studio.flood.rules import NEVER, flood_times
from studio.flood.ui.common import ColorText, chip, why_command, why_unproven
from studio.flood.ui.models.game import Game
from studio.flood.ui.models.search import Study, board_of
from studio.flood.ui.scene import FloodScene, numbered, pins_of
from studio.ui.dealing import GameBox
from studio.ui.design.improving import ImproveSection
from studio.ui.models.document import Mode
from studio.ui.models.editor import Improvement
from studio.ui.models.par import ParSearch, par_text
from studio.ui.page import Page
from studio.ui.widgets.controls import Text, action_button, number_box, row
from studio.ui.widgets.panel import NO_VALUE, PENDING, Headline, Section

_PAR, _GAP, _UNIQUE = "par", "gap", "unique"
_BY_MOUSE_AND_KEYS = (
    Qt.TextInteractionFlag.LinksAccessibleByMouse | Qt.TextInteractionFlag.LinksAccessibleByKeyboard
)
_TRIES_FOR_ANOTHER = 5
_SHOWN_FIRST_MOVES, _BOX_WIDTH = 5, 64


class ParSection(Section):
    """Par and what follows from it. Each figure is a link to what it means."""

    def __init__(self, page: Page) -> None:
        super().__init__(tr("Best solution"))
        self._document = document = page.document
        self._headline, self._about, self._figures = Headline(), Text(role="muted"), Section()
        why, menu = why_command(page, "Shift+Y"), page.submenu(tr("Show on the board"))

        def overlay(name: str, label: str, key: str, tip: str = "") -> QAction:
            toggle, editor = partial(self._toggle, name), document.editor
            return page.command(
                label, toggle, key, tip=tip, checked=lambda: editor.overlay == name, menu=menu
            )

        tip = tr("Numbers the solution's moves on the board.")
        order = overlay("order", tr("Flood order"), "O", tip)
        tip = tr("Lights the areas that force par.")
        forcing = overlay("forcing", tr("What forces par"), "Shift+O", tip)
        first = overlay("first", tr("Best first moves"), "Alt+Shift+O")
        targets = dict.fromkeys([tr("Difficulty"), tr("Greedy play"), tr("Decisions")], why.trigger)
        targets[first.text()] = first.trigger
        if document.puzzle.board.start:
            targets[tr("Best solutions")] = lambda: document.show(Mode.REPLAY)
        self.links = [ColorText(wrap=False) for _ in targets]
        for link, (name, run) in zip(self.links, targets.items(), strict=True):
            link.setAccessibleDescription(name)
            link.setTextInteractionFlags(_BY_MOUSE_AND_KEYS)
            link.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            link.linkActivated.connect(lambda _, run=run: run())
            self._figures.add(row(Text(name, "muted", False), None, link))
        self._figures.add(row(action_button(order), action_button(forcing)))
        self.add(self._headline, self._figures, self._about)

    def follow(self) -> None:
        document, board = self._document, board_of(self._document)
        study, result = document.session(Study), document.level.result
        hopeless = board.cut_off.any()
        study.rate()
        study.count_once()
        if document.editor.overlay == "forcing":
            study.find_forcing()
        unknown = tr("No solution") if hopeless else tr("Par …")
        self._headline.text.say(par_text(result) if result else unknown)
        self._headline.badge.say(tr("Proven") if study.proven else "", "good")
        # The rows stay while their values are worked out, so that the panel holds still.
        self._figures.setVisible(not (hopeless or (result and not result.moves)))
        for link, value in zip(self.links, _figures(study), strict=False):
            link.tell(board, value, link=value not in (PENDING, NO_VALUE))
        self._about.say(self._describe(study), "" if result else "bad")

    def overlaid(self, scene: FloodScene) -> FloodScene:
        """Adds the chosen overlay to the board, as far as it is worked out."""
        overlay, board = self._document.editor.overlay, scene.board
        study, result = self._document.session(Study), self._document.level.result
        found = study.forcing.progress if study.forcing.busy else study.forcing.value
        if overlay == "forcing" and found is not None:
            return replace(scene, dimmed=~found, flooded=found)
        if overlay == "first" and (rated := study.difficulty.value) and rated.first_moves:
            marked = np.any([board.after().gain(move) for move in rated.first_moves], axis=0)
            pins = dict(pin for move in rated.first_moves for pin in pins_of(board, move).items())
            return replace(scene, marked=marked, pins=pins)
        if overlay != "order" or result is None:
            return scene
        if board.start:
            times = flood_times(board, result.moves)
            return replace(scene, numbers=np.where(times == NEVER, 0, times))
        return replace(scene, pins=numbered(board, result.moves))

    def _toggle(self, overlay: str) -> None:
        editor = self._document.editor
        editor.overlay = "" if editor.overlay == overlay else overlay
        self._document.session(Game).note_help()
        editor.changed.emit()

    def _describe(self, study: Study) -> str:
        par, result = self._document.session(ParSearch), self._document.level.result
        if result is None:
            return par.error and as_sentence(par.error)
        if not result.moves:
            return tr("The board has one color. Paint some more, or press D to fill it at random.")
        if not result.optimal and par.solver.busy:
            return tr("Searching…")
        if not result.optimal:
            too_large = why_unproven(board_of(self._document))
            return too_large or tr("Not proven yet. Solve (F5) searches on.")
        if self._document.editor.overlay == "forcing" and study.forcing.value is not None:
            lit = tr("Each lit area can be painted over in a neighbor's color to lower par.")
            return lit if study.forcing.value.any() else tr("No single area forces par.")
        if self._document.editor.overlay == "first" and not self._document.puzzle.board.start:
            return tr("Only the most tempting moves were tried, so others may be as good.")
        if study.difficulty.value is None and not study.difficulty.busy:
            return tr("Its difficulty takes too long to work out.")
        return study.counter.error and study.count_text


def _figures(study: Study) -> list[str]:
    rated, counted = study.difficulty.value, study.counter.value
    count = f"{counted.count:,}" if counted else PENDING if study.counter.busy else NO_VALUE
    if rated is None:
        return [PENDING if study.difficulty.busy else NO_VALUE] * 4 + [count]
    first = sorted(set(map(chip, rated.first_moves)))
    # With no start, only the most tempting moves are tried.
    has_more = len(first) > _SHOWN_FIRST_MOVES or study.document.puzzle.board.start is None
    return [
        tr(rated.grade.value),
        tr("{moves} (par + {gap})").format(moves=len(rated.greedy), gap=rated.greedy_gap),
        tr("{part} of {whole}").format(part=len(rated.decisions), whole=len(rated.best)),
        " ".join(first[:_SHOWN_FIRST_MOVES]) + "…" * has_more,
        count,
    ]


def _tuned(origin: FloodBoard, target: Target, shown: FloodBoard, job: Job) -> Improvement:
    """Tries a few times for a board other than the one on show."""
    for _ in range(_TRIES_FOR_ANOTHER):
        tuned = tune(origin, target, np.random.default_rng(), job=job)
        if tuned.board != shown or origin == shown or job.stopped:
            break
    marks = " " + tr("Each changed cell shows its old color in a corner.")
    return Improvement(tuned.board, tuned.sentence + marks * (tuned.board != origin), origin=origin)


def _tuning_words(nearest: Tuned | None) -> str:
    if nearest is None:
        return tr("Measuring the board as it is…")
    text = tr("Nearest so far: {standing}. Boards tried: {tries}.")
    return text.format(standing=nearest.standing, tries=nearest.tries)


class TuneSection(ImproveSection):
    def __init__(self, page: Page) -> None:
        super().__init__(page, tr("Tune to"), _tuning_words, "Shift+T")
        self._document, editor = page.document, page.document.editor
        goals = {_PAR: tr("Par"), _GAP: tr("Greedy fails by")}
        if page.document.puzzle.board.start:
            goals[_UNIQUE] = tr("One best solution")
        goals |= {grade.name: tr(grade.value) for grade in Grade}
        self.goal = GameBox[str](tr("Tune to"))
        self.goal.offer(goals, editor.tuning_goal if editor.tuning_goal in goals else _PAR)
        self.goal.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.goal.view().setMinimumWidth(self.goal.view().sizeHintForColumn(0) + 24)
        self.goal.currentIndexChanged.connect(self._choose_goal)
        self.target = number_box(tr("Target par"), 1, 999, editor.target_par or 1)
        self.target.valueChanged.connect(partial(setattr, editor, "target_par"))
        self.gap = number_box(tr("Greedy play fails by"), 1, 99, 2)
        tip = tr("Changes unlocked cells until the board is proven to meet the target.")
        start = self.offer(tr("Tune"), self._tuning, "T", tip)
        for box in self.target, self.gap:
            box.setFixedWidth(_BOX_WIDTH)
            box.lineEdit().returnPressed.connect(start.trigger)
        self.add_buttons(start, after=[self.goal, self.target, self.gap])
        # The last press: the board that it began with, and its target.
        self._last: tuple[FloodBoard, Target] | None = None

    def follow(self) -> None:
        """Shows the board's own par in the box, unless that holds a wish that is not met yet."""
        result, editor = self._document.level.result, self._document.editor
        if result and result.optimal and editor.target_par == len(result.moves):
            editor.target_par = None
        if result and editor.target_par is None and not self.target.hasFocus():
            with QSignalBlocker(self.target):
                self.target.setValue(len(result.moves))
        self.target.setVisible(self.goal.value == _PAR)
        self.gap.setVisible(self.goal.value == _GAP)
        super().follow()

    def _tuning(self) -> Callable[[FloodBoard, Job], Improvement]:
        """Returns the search. A second for the same target starts from the first one's board."""
        self._page.view.setFocus()
        goal = self.goal.value
        targets = {_PAR: Target(self.target.value()), _GAP: Target(greedy_gap=self.gap.value())}
        target = targets.get(goal) or Target(
            unique=goal == _UNIQUE, grade=Grade.__members__.get(goal)
        )
        if not (self._last and self._last[1] == target and self._document.editor.before):
            self._last = board_of(self._document), target
        return partial(_tuned, *self._last)

    def _choose_goal(self) -> None:
        self._document.editor.tuning_goal = self.goal.value
        self.follow()
