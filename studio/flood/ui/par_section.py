"""Live par, difficulty and tuning, in the Design panel."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QComboBox, QGridLayout, QPushButton, QWidget

from studio.base.jobs import Job
from studio.base.text import as_sentence, tr
from studio.flood.board import FloodBoard, color_of
from studio.flood.design.difficulty import Grade
from studio.flood.design.tuning import Target, Tuned, tune
from studio.flood.rules import NEVER, flood_times
from studio.flood.ui.common import color_swatches, odds_text, swatch_strip, too_large_sentence
from studio.flood.ui.models.game import Game
from studio.flood.ui.models.par import Study, flood_puzzle
from studio.flood.ui.scene import FloodScene, numbered, pins_of
from studio.ui.design.improving import ImproveSection
from studio.ui.models.document import Mode
from studio.ui.models.editor import Improvement
from studio.ui.models.par import ParSearch
from studio.ui.page import Page
from studio.ui.par_words import par_text
from studio.ui.widgets.controls import (
    Text,
    Tone,
    action_button,
    button,
    make_action,
    named,
    number_box,
    row,
)
from studio.ui.widgets.panel import NO_VALUE, PENDING, Headline, Section
from studio.ui.widgets.swatches import Swatch

_ORDER, _FORCING, _FIRST = "order", "forcing", "first"
_PAR, _GAP, _UNIQUE = "par", "gap", "unique"
_TRIES_FOR_ANOTHER = 5
_SHOWN_FIRST_MOVES, _BOX_WIDTH = 5, 64


class ParSection(Section):
    """Par and what follows from it. Each figure is a link to what it means."""

    def __init__(self, page: Page) -> None:
        super().__init__(tr("Best solution"))
        self._document = document = page.document
        self._headline, self._about = Headline(), Text(role="muted")
        why = page.command(
            tr("Why this par?"),
            lambda: document.show(Mode.REPLAY, "why"),
            "Shift+Y",
            visible=lambda: document.level.proven and document.level.best_known,
        )
        self._overlays = {
            name: make_action(page, label, partial(self._toggle, name), key, tip=tip)
            for name, label, key, tip in (
                (_ORDER, tr("Flood order"), "O", tr("Numbers the solution's moves on the board.")),
                (
                    _FORCING,
                    tr("What forces par"),
                    "Shift+O",
                    tr("Lights the areas without which par would be lower."),
                ),
                (_FIRST, tr("Best first moves"), "Alt+Shift+O", ""),
            )
        }
        for action in self._overlays.values():
            action.setCheckable(True)
        page.submenu(tr("Show on the board")).addActions(list(self._overlays.values()))
        self._links: list[QPushButton] = []
        self._figures = QWidget()
        grid = QGridLayout(self._figures)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setVerticalSpacing(0)
        grid.setColumnStretch(0, 1)
        for place, (name, run) in enumerate(
            [
                (tr("Difficulty"), why.trigger),
                (tr("Greedy play"), why.trigger),
                (tr("Decisions"), why.trigger),
                (tr("Best first moves"), self._overlays[_FIRST].trigger),
                (tr("Best solutions"), lambda: document.show(Mode.REPLAY)),
            ][: None if document.puzzle.board.start else -1]
        ):
            self._links.append(link := button("", run, "link"))
            link.setAccessibleDescription(name)
            grid.addWidget(Text(name, "muted", False), place, 0)
            grid.addWidget(link, place, 1, Qt.AlignmentFlag.AlignRight)
        toggles = (action_button(self._overlays[name]) for name in (_ORDER, _FORCING))
        self.add(self._headline, self._figures, row(*toggles), self._about)

    def follow(self) -> None:
        document, overlay = self._document, self._document.editor.overlay
        study, result = document.session(Study), document.level.result
        study.rate()
        study.count_once()
        if overlay == _FORCING:
            study.find_forcing()
        hopeless = flood_puzzle(document).board.cut_off.any()
        self._headline.text.say(
            par_text(result) if result else tr("No solution") if hopeless else tr("Par …")
        )
        self._headline.badge.say(tr("Proven") if study.proven else "", "good")
        # The rows stay while their values are worked out, so that the panel holds still.
        has_moves = not (hopeless or flood_puzzle(document).board.after().solved)
        self._figures.setVisible(has_moves)
        for name, action in self._overlays.items():
            action.setVisible(has_moves)
            action.setChecked(name == overlay)
        self._show_figures(study)
        self._about.say(*self._describe(study))

    def overlaid(self, scene: FloodScene) -> FloodScene:
        """Adds the chosen overlay to the board, as far as it is worked out."""
        overlay, board = self._document.editor.overlay, scene.board
        study, result = self._document.session(Study), self._document.level.result
        rated = study.difficulty.value
        if overlay == _FORCING and study.proven:
            found = (
                study.forcing.value if study.forcing.value is not None else study.forcing.progress
            )
            return scene if found is None else replace(scene, dimmed=~found, flooded=found)
        if overlay == _FIRST and rated and rated.first_moves:
            marked = np.any([board.after().gain(move) for move in rated.first_moves], axis=0)
            pins = {cell: "1" for move in rated.first_moves for cell in pins_of(board, move)}
            return replace(scene, marked=marked, pins=pins)
        if overlay != _ORDER or result is None:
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

    def _show_figures(self, study: Study) -> None:
        rated, counted = study.difficulty.value, study.counter.value
        values = [PENDING if study.difficulty.busy else NO_VALUE] * 4
        first: list[Swatch] = []
        if rated:
            colors = sorted(set(map(color_of, rated.first_moves)))
            first = color_swatches(flood_puzzle(self._document).board, colors)
            values = [
                tr(rated.grade.value),
                tr("{moves} (par + {gap})").format(moves=len(rated.greedy), gap=rated.greedy_gap),
                tr("{part} of {whole}").format(part=len(rated.decisions), whole=len(rated.best)),
                "…" * (len(first) > _SHOWN_FIRST_MOVES),
            ]
            self._links[0].setToolTip(
                tr("A good player's games in par: {odds}").format(odds=odds_text(rated))
            )
        values.append(
            f"{counted.count:,}" if counted else PENDING if study.counter.busy else NO_VALUE
        )
        for link, value in zip(self._links, values, strict=False):
            link.setText(value)
            link.setEnabled(value not in (PENDING, NO_VALUE) or bool(rated))
        picture = swatch_strip(first[:_SHOWN_FIRST_MOVES], self.devicePixelRatioF())
        self._links[3].setIcon(picture)
        self._links[3].setIconSize(picture.deviceIndependentSize().toSize())
        self._links[3].setAccessibleName(", ".join(swatch.name for swatch in first))

    def _describe(self, study: Study) -> tuple[str, Tone]:
        par, result = self._document.session(ParSearch), self._document.level.result
        if result is None:
            return par.error and as_sentence(par.error), "bad"
        if not result.moves:
            return tr(
                "The board has one color. Paint some more, or press D to fill it at random."
            ), ""
        if par.solver.busy and not result.optimal:
            return tr("Searching…"), ""
        if not result.optimal:
            provable = flood_puzzle(self._document).board.after().provable
            return tr(
                "Not proven yet. Solve (F5) searches on."
            ) if provable else too_large_sentence(), ""
        if self._document.editor.overlay == _FORCING and (found := study.forcing.value) is not None:
            if found.any():
                return tr(
                    "Each lit area can be painted over in a neighbor's color to lower par."
                ), ""
            return tr("No single area forces par."), ""
        if study.difficulty.value is None and not study.difficulty.busy:
            return tr("Its difficulty takes too long to work out."), ""
        return study.counter.error and study.count_text, ""


def _tuned(origin: FloodBoard, target: Target, shown: FloodBoard, job: Job) -> Improvement:
    """Tries a few times for a board other than the one on show."""
    for _ in range(_TRIES_FOR_ANOTHER):
        tuned = tune(origin, target, np.random.default_rng(), job=job)
        if tuned.board != shown or origin == shown or job.stopped:
            break
    return Improvement(tuned.board, tuned.sentence, origin=origin)


def _tuning_words(nearest: Tuned | None) -> str:
    if nearest is None:
        return tr("Measuring the board as it is…")
    text = tr("Nearest so far: {standing}. Boards tried: {tries}.")
    return text.format(standing=nearest.standing, tries=nearest.tries)


class TuneSection(ImproveSection):
    def __init__(self, page: Page) -> None:
        super().__init__(page, tr("Tune to"), _tuning_words, "Shift+T")
        self._document, editor = page.document, page.document.editor
        self.goal = named(QComboBox(), tr("Tune to"))
        self.goal.addItem(tr("Par"), _PAR)
        self.goal.addItem(tr("Greedy fails by"), _GAP)
        if page.document.puzzle.board.start:
            self.goal.addItem(tr("One best solution"), _UNIQUE)
        for grade in Grade:
            self.goal.addItem(tr(grade.value), grade.name)
        self.goal.setCurrentIndex(max(self.goal.findData(editor.tuning_goal), 0))
        self.goal.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.goal.view().setMinimumWidth(self.goal.view().sizeHintForColumn(0) + 24)
        self.goal.currentIndexChanged.connect(self._choose_goal)
        self.target = number_box(tr("Target par"), 1, 999, editor.target_par or 1)
        self.target.valueChanged.connect(self._choose_par)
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
        """The box shows the board's own par, unless it holds a wish that is not met yet."""
        result, editor = self._document.level.result, self._document.editor
        if result and result.optimal and editor.target_par == len(result.moves):
            editor.target_par = None
        if result and editor.target_par is None and not self.target.hasFocus():
            with QSignalBlocker(self.target):
                self.target.setValue(len(result.moves))
        self.target.setVisible(self.goal.currentData() == _PAR)
        self.gap.setVisible(self.goal.currentData() == _GAP)
        super().follow()

    def _tuning(self) -> Callable[[FloodBoard, Job], Improvement]:
        """A second press for the same target starts from the board before the first."""
        self._page.view.setFocus()
        goal, board = self.goal.currentData(), flood_puzzle(self._document).board
        targets = {
            _PAR: Target(self.target.value()),
            _GAP: Target(greedy_gap=self.gap.value()),
            _UNIQUE: Target(unique=True),
        }
        target = targets.get(goal) or Target(grade=Grade[goal])
        if self._last and self._last[1] == target and self._document.editor.before is not None:
            origin = self._last[0]
        else:
            origin = board
        self._last = origin, target
        return partial(_tuned, origin, target)

    def _choose_goal(self) -> None:
        self._document.editor.tuning_goal = self.goal.currentData()
        self.follow()

    def _choose_par(self, par: int) -> None:
        self._document.editor.target_par = par
