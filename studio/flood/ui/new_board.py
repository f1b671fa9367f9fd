"""Asks what a new Flood-it board or pack should be, and makes it."""

from dataclasses import replace

import numpy as np
from PySide6.QtWidgets import QCheckBox, QComboBox

from studio.base.jobs import Job
from studio.base.text import tr, tr_later
from studio.board.grid import MAX_SIDE
from studio.board.tilings import TILINGS
from studio.flood.board import MAX_COLORS, FloodPuzzle, blank_puzzle
from studio.flood.dealing import Preset
from studio.flood.design.generator import generate, generate_pack
from studio.flood.design.palette import in_standard_colors
from studio.flood.design.tuning import Target
from studio.flood.kind import FLOOD, FloodKind
from studio.flood.ui.models.series import tiling_setting
from studio.ui.dialogs import FormDialog
from studio.ui.models.document import Document
from studio.ui.models.pack_solver import PackSolver
from studio.ui.models.settings import Setting
from studio.ui.page import Shell
from studio.ui.widgets.controls import named, number_box
from studio.ui.widgets.tiling_chooser import TilingChooser

_ROWS, _COLS = Setting("flood/new-rows", 12), Setting("flood/new-columns", 12)
_COLORS = Setting("flood/new-colors", 6)
_TILING = replace(tiling_setting("flood"), key="flood/new-tiling")
_METHODS = (
    tr_later("A blank board"),
    tr_later("A random board"),
    tr_later("A board of a given par"),
    tr_later("A pack of rising difficulty"),
)
_BLANK, _RANDOM, _TO_PAR, _PACK = range(4)


class NewBoardDialog(FormDialog):
    def __init__(self, shell: Shell, kind: FloodKind) -> None:
        super().__init__(
            shell.area.window(), tr("New {game} board").format(game=tr(kind.label)), tr("Create")
        )
        settings = shell.profile.settings
        self.method = named(QComboBox(), tr("Start with"))
        self.method.addItems(list(map(tr, _METHODS)))
        self._tiling = TILINGS[settings.get(_TILING)]
        self.tiling = TilingChooser(self._tiling)
        self.rows = number_box(tr("Rows"), 1, MAX_SIDE, settings.get(_ROWS))
        self.cols = number_box(tr("Columns"), 1, MAX_SIDE, settings.get(_COLS))
        self.colors = number_box(tr("Colors"), 2, MAX_COLORS, settings.get(_COLORS))
        self.par = number_box(tr("Par"), 1, 999, 15 if kind is FLOOD else 6)
        self.gap = number_box(tr("Greedy play fails by"), 0, 99, 0)
        self.levels = number_box(tr("Level count"), 2, 100, 10)
        numbers = self.rows, self.cols, self.colors, self.par, self.gap, self.levels
        for field in self.method, self.tiling, *numbers:
            self.add(field.accessibleName(), field)
        self._has_start = kind is FLOOD
        self.unique = QCheckBox(tr("Only one best solution"))
        self.add("", self.unique)
        self.method.currentIndexChanged.connect(self._follow_method)
        self._follow_method()
        self.tiling.changed.connect(self._follow_tiling)

    def _follow_tiling(self) -> None:
        """Keeps the board's proportions and about its number of cells."""
        old = Preset(self.rows.value(), self.cols.value(), 0, tiling=self._tiling.name)
        self._tiling = self.tiling.tiling
        self.rows.setValue(old.on(self._tiling).rows)
        self.cols.setValue(old.on(self._tiling).cols)

    def _follow_method(self) -> None:
        self.show_field(self.par, self.method.currentIndex() == _TO_PAR)
        generated = self.method.currentIndex() in (_RANDOM, _TO_PAR)
        self.show_field(self.gap, generated)
        self.show_field(self.unique, generated and self._has_start)
        self.show_field(self.levels, self.method.currentIndex() == _PACK)


def new_board(shell: Shell, kind: FloodKind = FLOOD) -> None:
    dialog = NewBoardDialog(shell, kind)
    if not shell.dialogs.run(dialog):
        return
    size = dialog.rows.value(), dialog.cols.value(), dialog.colors.value()
    tiling = dialog.tiling.tiling
    for setting, value in zip((_ROWS, _COLS, _COLORS), size, strict=True):
        shell.profile.settings.set(setting, value)
    shell.profile.settings.set(_TILING, tiling.name)
    method, levels = dialog.method.currentIndex(), dialog.levels.value()
    par = dialog.par.value() if method == _TO_PAR else None
    target = Target(par, greedy_gap=dialog.gap.value(), unique=dialog.unique.isChecked())

    def make(job: Job) -> list[FloodPuzzle]:
        blank, rng = kind.adopt(blank_puzzle(*size, tiling)), np.random.default_rng()
        if method == _PACK:
            return generate_pack(blank, levels, rng, job)
        return [blank if method == _BLANK else generate(blank, target, rng, job)]

    if puzzles := shell.wait_for(tr("Generating…"), make):
        document = Document(shell.profile, list(map(in_standard_colors, puzzles)))
        if puzzles[0].solution is not None:
            document.history.resetClean()
        shell.add_document(document)
        PackSolver.of(document).confirm_pars()
