"""Design mode for both kinds of Flood-it: colors, rules, par as you paint, and tuning."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QAction, QColor, QIcon, QPainter, QPixmap
from PySide6.QtWidgets import QComboBox, QMenu, QToolButton

from studio.base.jobs import Job
from studio.base.text import as_sentence, tr, tr_later
from studio.board.board import Board
from studio.board.grid import Grid
from studio.board.kind import all_kinds
from studio.flood.board import HOLE, MAX_COLORS, FloodBoard, FloodPuzzle
from studio.flood.design.difficulty import Grade
from studio.flood.design.palette import (
    READY_PALETTES,
    add_color,
    adopt_colors,
    change_color,
    in_colors_of,
    palette_of,
    remove_color,
    with_palette,
)
from studio.flood.design.tuning import Target, Tuned, tune
from studio.flood.kind import FloodKind
from studio.flood.rules import NEVER, flood_times
from studio.flood.ui.common import (
    ColorText,
    LimitBox,
    board_details,
    chip,
    color_swatches,
    why_command,
    why_unproven,
)
from studio.flood.ui.models.game import Game
from studio.flood.ui.models.search import Study, board_of, flood_puzzle
from studio.flood.ui.scene import FloodScene, numbered, pins_of
from studio.ui.dealing import GameBox
from studio.ui.design.improving import ImproveSection
from studio.ui.design.page import Block, DesignPage
from studio.ui.models import edits
from studio.ui.models.document import Document, Mode
from studio.ui.models.editor import Improvement
from studio.ui.models.par import ParSearch, par_text
from studio.ui.models.settings import SYMBOLS, Setting
from studio.ui.page import Page, Shell
from studio.ui.style import icon
from studio.ui.widgets.controls import (
    Text,
    action_button,
    icon_button,
    named,
    number_box,
    row,
)
from studio.ui.widgets.panel import NO_VALUE, PENDING, Headline, Section
from studio.ui.widgets.swatches import Swatch, face_picture

OWN_PALETTE = Setting("flood/own-palette", "")
_KINDS = [kind for kind in all_kinds() if isinstance(kind, FloodKind)]
# The label, key and tip of each overlay.
_OVERLAYS = {
    "order": (tr_later("Flood order"), "O", tr_later("Numbers the solution's moves on the board.")),
    "forcing": (
        tr_later("What forces par"),
        "Shift+O",
        tr_later("Lights the areas that force par."),
    ),
    "first": (tr_later("Best first moves"), "Alt+Shift+O", ""),
}
_PAR, _GAP, _UNIQUE = "par", "gap", "unique"
_BY_MOUSE_AND_KEYS = (
    Qt.TextInteractionFlag.LinksAccessibleByMouse | Qt.TextInteractionFlag.LinksAccessibleByKeyboard
)
_TRIES_FOR_ANOTHER = 5
_SHOWN_FIRST_MOVES, _BOX_WIDTH = 5, 64


class FloodDesignPage(DesignPage):
    def __init__(self, shell: Shell, document: Document) -> None:
        self.has_start = document.puzzle.board.start is not None
        super().__init__(shell, document)
        self._add_color_commands()
        self.rules = GameBox[int](tr("Rules"), tr("Where a move is played"))
        self.rules.addItems([tr(kind.where) for kind in _KINDS])
        self.rules.setCurrentIndex([kind.game for kind in _KINDS].index(document.puzzle.game))
        self.rules.activated.connect(self._set_rules)
        self._target = GameBox[int](tr("Target"), tr("The color to end in"))
        self._target.activated.connect(self._set_target)
        self._limit = LimitBox(self.view)
        self._limit.chosen.connect(self._set_limit)
        self.board_section.add(row(self.rules, self._target), self._limit)
        self._target.setVisible(not self.has_start)
        self.par = ParSection(self)
        self.panel.add(self.par)
        self.improving = self.tuning = TuneSection(self)
        self.begin()

    def _add_color_commands(self) -> None:
        menu = self.submenu(tr("Colors"))
        self._add = self.command(tr("Add a color"), self._add_color, (), "add", menu=menu)
        self._remove = self.command(
            tr("Remove this color"), self._remove_color, (), "remove", menu=menu
        )
        self._change_look = self.command(tr("Change this color…"), self._recolor, menu=menu)
        self.command(tr("Paint holes"), lambda: self.choose_ink(HOLE), "E", menu=menu)
        palettes = PaletteMenu(self, self._change_look).menuAction()
        palettes.setIcon(icon("palette"))
        palettes.setIconVisibleInMenu(False)
        menu.addAction(palettes)
        for action in self._add, self._remove, palettes:
            chooser = icon_button(action)
            chooser.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
            self.ink_row.addWidget(chooser)
        self.ink_list.double_clicked.connect(self._change_look.trigger)

    @property
    def _board(self) -> FloodBoard:
        return board_of(self.document)

    def inks(self) -> Mapping[int, Swatch]:
        return dict(enumerate(color_swatches(self._board))) | {
            HOLE: Swatch("", None, tr("Hole (E)"))
        }

    def scene_of(self, board: Board) -> FloodScene:
        assert isinstance(board, FloodBoard)
        scene = FloodScene(board, symbols=self.settings.get(SYMBOLS))
        if board != self._board:
            return scene
        if board.cut_off.any():
            return replace(scene, dimmed=board.cut_off)
        return self.par.overlaid(scene)

    def random_cells(self, board: Board, rng: np.random.Generator) -> Grid:
        return flood_puzzle(self.document).kind.draft(self._board, rng).cells

    def looks(self) -> Sequence[str]:
        return palette_of(self._board)

    def fit_block(self, block: Block) -> tuple[Board, Grid]:
        board, cells = adopt_colors(self._board, block.cells, block.looks)
        if board.colors == MAX_COLORS and not set(block.looks) <= set(palette_of(board)):
            self.shell.confirm(tr("The palette is full, so new colors take the nearest look."))
        return board, cells

    def board_edited(self) -> None:
        board = self._board
        if self.editor.ink is None:
            # On a blank board, the first stroke should show.
            self.editor.ink = (int(board.cells[board.start or (0, 0)]) + 1) % board.colors
        self.watch(ParSearch).find()
        self.watch(Study)
        if self.editor.overlay:
            self.document.session(Game).note_help()
        self._target.clear()
        self._target.addItem(tr("Any color"))
        for swatch in [] if self.has_start else color_swatches(board):
            picture = face_picture(swatch, False, 16, self.devicePixelRatioF())
            self._target.addItem(picture, tr("End in {color}").format(color=swatch.text))
        self._target.setCurrentIndex(0 if board.target_color is None else board.target_color + 1)
        self.set_status(self.hint, board_details(board))

    def redraw(self) -> None:
        self.par.follow()
        self._limit.show_limit(flood_puzzle(self.document).limit, self.document.level.result)
        super().redraw()
        self._add.setEnabled(self._board.colors < MAX_COLORS)
        self._remove.setEnabled(self._board.colors > 2 and self.editor.ink != HOLE)
        self._change_look.setEnabled(self.editor.ink != HOLE)

    def setting_changed(self, setting: object) -> None:
        self.redraw()

    def _set_rules(self, index: int) -> None:
        self.settle()
        self.document.edit(_KINDS[index].adopt(flood_puzzle(self.document)), tr("Change the rules"))

    def _set_target(self, index: int) -> None:
        target: dict[str, Any] = {"target": self._board.symbols[index - 1] if index else None}
        self.document.edit_board(replace(self._board, **target), tr("The color to end in"))

    def _set_limit(self, limit: int | None) -> None:
        self.document.edit(replace(flood_puzzle(self.document), limit=limit), tr("Move limit"))

    def _add_color(self) -> None:
        self.editor.ink = self._board.colors
        self.document.edit_board(add_color(self._board), tr("Add a color"))

    def _remove_color(self) -> None:
        color = self.editor.ink or 0
        self.editor.ink = max(color - 1, 0)
        self.document.edit_board(remove_color(self._board, color), tr("Remove color"))

    def _recolor(self) -> None:
        color = self.editor.ink or 0
        if look := self.shell.dialogs.color(palette_of(self._board)[color]):
            self.document.edit_board(change_color(self._board, color, look), tr("Change color"))


class PaletteMenu(QMenu):
    """The ready palettes, and the one that the user keeps."""

    def __init__(self, page: Page, change_one: QAction) -> None:
        super().__init__(tr("Palette"), page)
        self._page = page
        self.addAction(change_one)
        self.addSeparator()
        for name, looks in READY_PALETTES.items():
            page.command(tr(name), partial(self._use, looks), menu=self).setIcon(_sample(looks))
        self.addSeparator()
        self._own = page.command(tr("My palette"), lambda: self._use(self._own_looks()), menu=self)
        page.command(tr("Keep these colors as my palette"), self._keep, menu=self)
        share = page.command(tr("Use these colors for the whole pack"), self._share, menu=self)
        share.setVisible(len(page.document.levels) > 1)
        self._show_own()

    def _own_looks(self) -> list[str]:
        looks = re.findall("#[0-9a-f]{6}", self._page.settings.get(OWN_PALETTE).lower())
        return looks[:MAX_COLORS]

    def _show_own(self) -> None:
        looks = self._own_looks()
        self._own.setVisible(bool(looks))
        self._own.setIcon(_sample(looks))

    def _use(self, looks: Sequence[str]) -> None:
        board = with_palette(board_of(self._page.document), looks)
        self._page.document.edit_board(board, tr("Palette"))

    def _share(self) -> None:
        document = self._page.document
        puzzles = {
            level: level.puzzle.with_board(in_colors_of(board_of(document), level.puzzle.board))
            for level in document.levels
            if isinstance(level.puzzle, FloodPuzzle)
        }
        edits.edit_levels(document, puzzles, tr("Palette"))

    def _keep(self) -> None:
        looks = palette_of(board_of(self._page.document))
        self._page.settings.set(OWN_PALETTE, " ".join(looks))
        self._show_own()
        self._page.shell.confirm(tr("These colors are now “My palette”, for any board."))


def _sample(looks: Sequence[str]) -> QIcon:
    """The first six colors, in two rows."""
    picture = QPixmap(48, 48)
    picture.fill(QColor(0, 0, 0, 0))
    with QPainter(picture) as painter:
        for index, look in enumerate(looks[:6]):
            painter.fillRect(index % 3 * 16, index // 3 * 24, 16, 24, QColor(look))
    return QIcon(picture)


class ParSection(Section):
    """Par and what follows from it. Each figure is a link to what it means."""

    def __init__(self, page: Page) -> None:
        super().__init__(tr("Best solution"))
        self._document = document = page.document
        self._headline, self._about, self._figures = Headline(), Text(role="muted"), Section()
        why, menu = why_command(page, "Shift+Y"), page.submenu(tr("Show on the board"))
        self._overlays = order, forcing, first = [
            page.command(tr(label), partial(self._toggle, name), key, tip=tr(tip), menu=menu)
            for name, (label, key, tip) in _OVERLAYS.items()
        ]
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
        for name, action in zip(_OVERLAYS, self._overlays, strict=True):
            action.setCheckable(True)
            action.setChecked(name == document.editor.overlay)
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
        goal = self.goal.currentData()
        targets = {_PAR: Target(self.target.value()), _GAP: Target(greedy_gap=self.gap.value())}
        target = targets.get(goal) or Target(
            unique=goal == _UNIQUE, grade=Grade.__members__.get(goal)
        )
        if not (self._last and self._last[1] == target and self._document.editor.before):
            self._last = board_of(self._document), target
        return partial(_tuned, *self._last)

    def _choose_goal(self) -> None:
        self._document.editor.tuning_goal = self.goal.currentData()
        self.follow()
