"""Design mode for a Minesweeper board: paint mines, and see whether the board is fair."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox

from studio.base.jobs import Job
from studio.base.text import tr, tr_count, tr_later
from studio.board.board import Board
from studio.board.geometry import SQUARES
from studio.board.grid import Grid, Mask
from studio.mines import faces
from studio.mines.board import HOLE, MINE, OPEN, SAFE, MineBoard
from studio.mines.design import Verdict, fair_starts, move_mines, open_cells, verdict
from studio.mines.faces import stuck_place
from studio.mines.metrics import openings
from studio.mines.playthrough import Playthrough
from studio.mines.slides import Slide
from studio.mines.ui.figures import par_figure, size_text
from studio.mines.ui.models.par import MinePar
from studio.mines.ui.models.series import board_of
from studio.mines.ui.models.settings import FAIR_STARTS, FILL_PERCENT
from studio.mines.ui.page import MinePage
from studio.mines.ui.painting.scene import MineScene
from studio.ui.design.improving import ImproveSection
from studio.ui.design.page import DesignPage
from studio.ui.design.tools import TOOLS
from studio.ui.models.document import Document, Mode
from studio.ui.models.editor import Improvement
from studio.ui.models.session import Session
from studio.ui.page import Shell
from studio.ui.painting.scene import Scene
from studio.ui.task import Task
from studio.ui.widgets.controls import Text, action_button, number_box, row
from studio.ui.widgets.panel import Figures
from studio.ui.widgets.swatches import Swatch

_FIGURES_TIP = tr_later(
    "3BV is the fewest left clicks that clear the board. Par also uses flags and chords."
)


def by_moving_mines(board: MineBoard, job: Job) -> Improvement:
    fair = move_mines(board, job=job)
    moved = int(np.count_nonzero(board.mines & ~fair.mines))
    message = tr_count("Moving {n} mine made it fair.", "Moving {n} mines made it fair.", moved)
    return _repaired(board, fair, message)


def by_opening_cells(board: MineBoard, job: Job) -> Improvement:
    fair = open_cells(board, job=job)
    opened = int(np.count_nonzero(fair.clues & ~board.clues))
    message = tr_count(
        "Opening {n} cell from the start made it fair.",
        "Opening {n} cells from the start made it fair.",
        opened,
    )
    return _repaired(board, fair, message)


def _repaired(board: MineBoard, fair: MineBoard, message: str) -> Improvement:
    if (fair.cells == board.cells).all():
        message = tr("Starting at the green cross made it fair.")
    elif fair.start != board.start:
        message = tr("{repair} The green cross is the start.").format(repair=message)
    return Improvement(fair, message)


class FairnessSession(Session):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.verdict: Task[Verdict] = self.task()
        self.starts: Task[Mask] = self.task()

    def check(self, starts_too: bool) -> None:
        """Starts whatever has not been worked out for the board on show."""
        board = board_of(self.document)
        self.verdict.ensure(board, lambda job: verdict(board, job=job))
        if self.verdict.value is None:
            self.starts.clear()
        elif starts_too:
            self.starts.ensure(board, lambda job: fair_starts(board, job=job))


def switch_rules(document: Document) -> None:
    """Turns an ordinary board into a pencil puzzle, or back. A start becomes a clue."""
    cells = (board := board_of(document)).cells.copy()
    if board.start is not None:
        cells[board.start] = OPEN
    switched = replace(board, cells=cells, pencil=not board.pencil)
    document.edit_board(switched, tr("Change the rules"))


def tile_swatch(key: str, tile: int, name: str) -> Swatch:
    look = MineScene(np.full((1, 1), tile, np.int32), SQUARES)
    return Swatch(key, look, f"{name} ({key})" if key.isdigit() else name)


def hole_swatch(key: str) -> Swatch:
    return Swatch(key, None, f"{tr('Hole')} ({key})")


class MinePaintingPage(MinePage, DesignPage):
    """Paints mines. A subclass shows its verdict at each redraw, under the heading."""

    blank = SAFE
    right_ink = SAFE

    def __init__(self, shell: Shell, document: Document, heading: str) -> None:
        super().__init__(shell, document)
        self._ink_name = Text(role="muted")
        self._ink_name.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.under.addWidget(self._ink_name)
        name = tr("Mines in a random fill")
        self._density = number_box(name, 1, 99, self.settings.get(FILL_PERCENT))
        self._density.setSuffix("%")
        self._density.valueChanged.connect(partial(self.settings.set, FILL_PERCENT))
        self.board_section.add(row(Text(name, "muted", wrap=False), None, self._density))
        self.headline, self._verdict_text = Text(role="title"), Text(role="muted")
        self._verdict_text.setMinimumHeight(2 * self._verdict_text.fontMetrics().lineSpacing())
        self._verdict_text.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.figures = Figures()
        self.verdict = self.panel.section(heading, self.headline, self._verdict_text, self.figures)

    def add_play_button(self) -> None:
        play = self.command(tr("Play this board"), lambda: self.document.show(Mode.PLAY))
        self.panel.section("", action_button(play, "primary"))

    def show_verdict(self, verdict: Slide, board: MineBoard, figures: dict[str, object]) -> None:
        self.headline.say(verdict.headline, verdict.tone)
        self._verdict_text.setText(verdict.text)
        mines = f"{board.total} ({board.total / max(board.solid.sum(), 1):.0%})"
        self.figures.show_values({tr("Mines"): mines} | figures)

    def random_cells(self, board: Board, rng: np.random.Generator) -> Grid:
        values, cells = np.zeros_like(board.cells), int(board.solid.sum())
        values[board.solid] = rng.permutation(cells) < round(cells * self._density.value() / 100)
        return values

    def redraw(self) -> None:
        super().redraw()
        ink = self.inks()[self.editor.ink or 0].name
        text = tr("Painting: {ink}. The right button erases.").format(ink=ink)
        self._ink_name.setText(text if TOOLS[self.editor.tool].paints else " ")
        self.set_status(self.hint, size_text(board_of(self.document)))


class MineDesignPage(MinePaintingPage):
    manual = "minesweeper#Design a fair board"

    def __init__(self, shell: Shell, document: Document) -> None:
        super().__init__(shell, document, tr("Fairness"))
        self.figures.setToolTip(tr(_FIGURES_TIP))
        self.starts = QCheckBox()
        self.starts.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.starts.setChecked(self.settings.get(FAIR_STARTS))
        self.starts.toggled.connect(self._toggle_starts)
        self.verdict.add(self.starts)
        self.add_play_button()
        self._add_repairs()
        self.command(
            tr("Remove the start"),
            self._remove_start,
            visible=lambda: document.puzzle.board.start,
            menu=self.board_menu,
        )
        self.add_fewest_command()
        self.command(
            tr("Turn into a pencil puzzle"), partial(switch_rules, document), menu=self.board_menu
        )
        self.begin()

    def inks(self) -> Mapping[int, Swatch]:
        return {
            MINE: tile_swatch("1", faces.PAINTED_MINE, tr("Mine")),
            SAFE: tile_swatch("2", faces.RAISED, tr("Covered, with no mine")),
            OPEN: tile_swatch("3", 1, tr("Open from the start")),
            HOLE: hole_swatch("4"),
        }

    def scene_of(self, board: Board) -> Scene:
        assert isinstance(board, MineBoard)
        tiles, verdict, starts = faces.design_tiles(board), self._verdict, self._fair_starts
        if verdict is not None and board == self.document.puzzle.board:
            tiles[stuck_place(board.geometry, verdict.stuck, verdict.opened)] |= faces.STUCK
            for hard in verdict.hard:
                tiles[hard] |= faces.CLUE
            if starts is not None:
                tiles[starts] |= faces.FAIR_START
        return MineScene.of(board, tiles)

    def board_edited(self) -> None:
        session = self.document.session(FairnessSession)
        session.verdict.changed.connect(self._check, Qt.ConnectionType.UniqueConnection)
        self._check()
        self.watch(FairnessSession)
        self.watch(MinePar).find()

    def redraw(self) -> None:
        super().redraw()
        board, verdict, starts = board_of(self.document), self._verdict, self._fair_starts
        values: dict[str, object] = {
            tr("3BV"): Playthrough(board).score().three_bv,
            tr("Par"): par_figure(self.document.level.result),
            tr("Openings"): openings(board),
        }
        if verdict and verdict.fair:
            values[tr("Hardest step")] = verdict.hardest.label
        if verdict and verdict.hard:
            times = tr_count("{n} time, ringed", "{n} times, ringed", len(verdict.hard))
            values[tr("Hard reasoning")] = times
        self.show_verdict(_verdict_slide(verdict), board, values)
        if verdict and self.improving:
            self.improving.setVisible(not verdict.fair or bool(self.editor.remark))
        self.starts.setText(
            tr("Show fair start cells")
            if starts is None
            else tr("Show fair start cells ({count})").format(count=int(starts.sum()))
        )

    def leave(self) -> None:
        """Out of sight, nothing should take time from a game."""
        super().leave()
        if MinePar in self.document.sessions:
            self.document.session(MinePar).rest()
        if FairnessSession in self.document.sessions:
            self.document.session(FairnessSession).starts.cancel()

    @property
    def _verdict(self) -> Verdict | None:
        return self.document.session(FairnessSession).verdict.value

    @property
    def _fair_starts(self) -> Mask | None:
        starts = self.document.session(FairnessSession).starts.value
        return starts if self.starts.isChecked() else None

    def _add_repairs(self) -> None:
        searching = tr("Searching for a small change…")
        self.improving = section = ImproveSection(self, tr("Make it fair"), lambda _: searching)

        def unfair() -> bool:
            return not (self._verdict and self._verdict.fair)

        moves = tr("Moves a few unlocked mines.")
        opens = tr("Keeps every mine, and opens a few cells from the start.")
        section.add_buttons(
            section.offer(tr("Move mines"), lambda: by_moving_mines, "V", moves, unfair),
            section.offer(tr("Open cells"), lambda: by_opening_cells, "O", opens, unfair),
        )

    def _check(self) -> None:
        self.document.session(FairnessSession).check(self.starts.isChecked())

    def _toggle_starts(self, shown: bool) -> None:
        self.settings.set(FAIR_STARTS, shown)
        self._check()
        self.redraw()

    def _remove_start(self) -> None:
        board = replace(board_of(self.document), start=None)
        self.document.edit_board(board, tr("Remove the start"))


def _verdict_slide(verdict: Verdict | None) -> Slide:
    if verdict is None:
        return Slide(tr("Checking…"))
    if verdict.fair:
        return Slide(tr(verdict.difficulty.word), verdict.summary, "good")
    if verdict.fair is None and not verdict.stuck.any():
        return Slide(tr("No start yet"), verdict.summary)
    headline = tr("Undecided") if verdict.fair is None else tr("Stuck at the shaded cells")
    return Slide(headline, verdict.summary, "warn")
