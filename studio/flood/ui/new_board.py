"""Asks what a new Flood-it board or pack should be, and makes it."""

import numpy as np
from PySide6.QtWidgets import QCheckBox, QComboBox

from studio.base.jobs import Job
from studio.base.text import tr
from studio.board.grid import MAX_SIDE
from studio.flood.board import MAX_COLORS, FloodPuzzle, blank_puzzle
from studio.flood.design.generator import generate, generate_pack
from studio.flood.design.palette import in_standard_colors
from studio.ui.dialogs import FormDialog
from studio.ui.models.document import Document
from studio.ui.models.pack_solver import PackSolver
from studio.ui.models.settings import Setting
from studio.ui.page import Shell
from studio.ui.widgets.controls import named, number_box

_ROWS, _COLS = Setting("flood/new-rows", 12), Setting("flood/new-columns", 12)
_COLORS = Setting("flood/new-colors", 6)
_BLANK, _RANDOM, _TO_PAR, _PACK = range(4)


class NewBoardDialog(FormDialog):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell.area.window(), tr("New Flood-it board"), tr("Create"))
        settings = shell.profile.settings
        self.kind = named(QComboBox(), tr("Start with"))
        self.kind.addItems(
            [
                tr("A blank board"),
                tr("A random board"),
                tr("A board of a given par"),
                tr("A pack of rising difficulty"),
            ]
        )
        self.rows = number_box(tr("Rows"), 1, MAX_SIDE, settings.get(_ROWS))
        self.cols = number_box(tr("Columns"), 1, MAX_SIDE, settings.get(_COLS))
        self.colors = number_box(tr("Colors"), 2, MAX_COLORS, settings.get(_COLORS))
        self.par = number_box(tr("Par"), 1, 999, 15)
        self.levels = number_box(tr("Level count"), 2, 100, 10)
        for field in self.kind, self.rows, self.cols, self.colors, self.par, self.levels:
            self.add(field.accessibleName(), field)
        self.unique = QCheckBox(tr("Only one best solution"))
        self.add("", self.unique)
        self.kind.currentIndexChanged.connect(self._follow_kind)
        self._follow_kind()

    def _follow_kind(self) -> None:
        self.show_field(self.par, self.kind.currentIndex() == _TO_PAR)
        self.show_field(self.unique, self.kind.currentIndex() in (_RANDOM, _TO_PAR))
        self.show_field(self.levels, self.kind.currentIndex() == _PACK)


def new_board(shell: Shell) -> None:
    dialog = NewBoardDialog(shell)
    if not shell.dialogs.run(dialog):
        return
    rows, cols, colors = dialog.rows.value(), dialog.cols.value(), dialog.colors.value()
    kind, par, levels = dialog.kind.currentIndex(), dialog.par.value(), dialog.levels.value()
    unique = dialog.unique.isChecked()
    for setting, value in (_ROWS, rows), (_COLS, cols), (_COLORS, colors):
        shell.profile.settings.set(setting, value)

    def make(job: Job) -> list[FloodPuzzle]:
        rng = np.random.default_rng()
        if kind == _BLANK:
            return [blank_puzzle(rows, cols, colors)]
        if kind == _PACK:
            return generate_pack(rows, cols, colors, levels, rng, job=job)
        wanted = par if kind == _TO_PAR else None
        return [generate(rows, cols, colors, rng, par=wanted, unique=unique, job=job)]

    if puzzles := shell.wait_for(tr("Generating…"), make):
        document = Document(shell.profile, list(map(in_standard_colors, puzzles)))
        if puzzles[0].solution is not None:
            document.history.resetClean()
        shell.add_document(document)
        PackSolver.of(document).confirm_pars()
