"""Designs a pencil puzzle, and asks what a new puzzle or ordinary board should be."""

from collections.abc import Mapping
from functools import partial

import numpy as np

from studio.base.jobs import Job
from studio.base.text import tr, tr_count
from studio.board.board import Board
from studio.board.grid import MAX_SIDE
from studio.mines import faces
from studio.mines.board import HOLE, MINE, OPEN, SAFE, MineBoard, MinePuzzle
from studio.mines.pencil.choosing import Ease, Undecidable, choose_clues, generate
from studio.mines.pencil.uniqueness import uniqueness
from studio.mines.slides import Slide
from studio.mines.ui.design import MinePaintingPage, hole_swatch, tile_swatch
from studio.mines.ui.models.findings import Findings
from studio.mines.ui.models.series import board_of
from studio.mines.ui.painting.scene import MineScene
from studio.ui.dealing import GameBox
from studio.ui.design.improving import Improver, ImproveSection
from studio.ui.dialogs import FormDialog
from studio.ui.models.document import Document, Mode
from studio.ui.models.editor import Improvement
from studio.ui.models.settings import Setting, Settings
from studio.ui.page import Shell
from studio.ui.painting.scene import Scene
from studio.ui.widgets.controls import number_box
from studio.ui.widgets.swatches import Swatch
from studio.ui.widgets.tiling_chooser import TilingChooser

EASE = Setting("pencil/ease", Ease.MEDIUM.value, choices=tuple((ease.value, "") for ease in Ease))


def with_chosen_clues(ease: Ease, board: MineBoard, job: Job) -> Improvement:
    try:
        chosen = choose_clues(board, ease, job=job)
    except Undecidable as obstacle:
        return Improvement(board, str(obstacle), obstacle.cells)
    count = int(np.count_nonzero(chosen.clues))
    message = tr_count("{n} clue decides every mine.", "{n} clues decide every mine.", count)
    return Improvement(chosen, message)


def _ease_box(settings: Settings) -> GameBox[Ease]:
    box = GameBox[Ease](tr("Clues"), chosen=lambda ease: settings.set(EASE, ease.value))
    return box.offer({ease: ease.label for ease in Ease}, Ease(settings.get(EASE)))


class PencilDesignPage(MinePaintingPage):
    manual = "designing#Pencil puzzles"
    has_start = False

    def __init__(self, shell: Shell, document: Document) -> None:
        super().__init__(shell, document, tr("Solution"))
        self.ease = _ease_box(self.settings)
        self.improving = section = ImproveSection(self, tr("Clues"), lambda progress: "")
        choose = section.offer(
            tr("Choose the clues"),
            lambda: partial(with_chosen_clues, self.ease.value),
            "O",
            tr("Keeps every mine, and spares locked cells. Each try gives other clues."),
            enabled=lambda: 0 < board_of(document).total < document.puzzle.board.solid.sum(),
        )
        section.add(self.ease)
        section.add_buttons(choose)
        self.add_ways_on(tr("Turn into an ordinary board"))
        self.begin()

    def inks(self) -> Mapping[int, Swatch]:
        return {
            MINE: tile_swatch("1", faces.PAPER_MINE, tr("Mine")),
            SAFE: tile_swatch("2", faces.PAPER_BLANK, tr("Blank, with no mine")),
            OPEN: tile_swatch("3", faces.PAPER_CLUE + 1, tr("Clue")),
            HOLE: hole_swatch("4"),
        }

    def scene_of(self, board: Board) -> Scene:
        assert isinstance(board, MineBoard)
        tiles, found = faces.design_tiles(board), self.findings.of(uniqueness)
        if board == self.document.puzzle.board:
            if (obstacle := self.document.session(Improver).obstacle) is not None:
                tiles[obstacle] |= faces.STUCK
            # Before the first clue nothing is decided, and marks would only hide the drawing.
            elif found is not None and board.clues.any():
                tiles[found.undecided] |= faces.STUCK
        return MineScene.of(board, tiles)

    def board_edited(self) -> None:
        self.watch(Findings)

    def redraw(self) -> None:
        super().redraw()
        board = self.shown_board
        assert isinstance(board, MineBoard)
        self.show_verdict(self._verdict_slide(), board, {tr("Clues"): int(board.clues.sum())})

    def _verdict_slide(self) -> Slide:
        if not board_of(self.document).clues.any():
            return Slide(tr("No clues yet"), tr("Paint the mines, then choose the clues."))
        if (found := self.findings.of(uniqueness)) is None:
            return Slide(tr("Checking…"))
        words = {True: tr("Unique"), False: tr("Not unique"), None: tr("Undecided")}
        return Slide(words[found.unique], found.summary, "good" if found.unique else "warn")


class NewBoardDialog(FormDialog):
    def __init__(self, shell: Shell, pencil: bool) -> None:
        title = tr("New pencil puzzle") if pencil else tr("New Minesweeper board")
        super().__init__(shell.area.window(), title, tr("Create"))
        self.kind = GameBox[bool](tr("Start with"))
        # An ordinary board has Random fill, and Play deals them.
        self.kind.offer({True: tr("A random board"), False: tr("A blank board")}, pencil)
        self.tilings = TilingChooser()
        self.rows = number_box(tr("Rows"), 2, MAX_SIDE, 10 if pencil else 12)
        self.cols = number_box(tr("Columns"), 2, MAX_SIDE, 10 if pencil else 16)
        self.mines = number_box(tr("Mines"), 1, 99, 25)
        self.ease = _ease_box(shell.profile.settings)
        for field in self.kind, self.tilings, self.rows, self.cols, self.mines, self.ease:
            self.add(field.accessibleName(), field)
        self.kind.currentIndexChanged.connect(self._follow_kind)
        for side in self.rows, self.cols:
            side.valueChanged.connect(self._follow_size)
        self.show_field(self.kind, pencil)
        self._follow_kind()
        (self.kind if pencil else self.tilings).setFocus()

    def _follow_kind(self) -> None:
        for field in self.mines, self.ease:
            self.show_field(field, self.kind.value)

    def _follow_size(self) -> None:
        cells = self.rows.value() * self.cols.value()
        self.mines.setMaximum(cells - 1)
        self.mines.setValue(cells // 4)


def new_board(shell: Shell, pencil: bool = False) -> None:
    dialog = NewBoardDialog(shell, pencil)
    if not shell.dialogs.run(dialog):
        return
    shape, tiling = (dialog.rows.value(), dialog.cols.value()), dialog.tilings.tiling
    make = partial(generate, shape, dialog.mines.value(), dialog.ease.value, tiling=tiling)
    if not dialog.kind.value:
        blank = MineBoard(np.zeros(shape, np.int8), pencil=pencil, tiling=tiling)
        shell.add_document(Document(shell.profile, [MinePuzzle(blank)]))
    elif board := shell.wait_for(tr("Generating…"), lambda job: make(job=job)):
        # Design would show the solution to someone who came to play.
        shell.add_document(Document(shell.profile, [MinePuzzle(board)], mode=Mode.PLAY))
