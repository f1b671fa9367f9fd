"""Design mode for a Minesweeper board: paint mines, and see whether the board is fair."""

from collections.abc import Callable, Mapping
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
from studio.mines.ui.models.findings import Findings
from studio.mines.ui.models.series import board_of
from studio.mines.ui.models.settings import FAIR_STARTS, FILL_PERCENT
from studio.mines.ui.page import MinePage
from studio.mines.ui.painting.scene import MineScene
from studio.ui.design.improving import ImproveSection
from studio.ui.design.page import DesignPage
from studio.ui.design.tools import TOOLS
from studio.ui.models.document import Document, Mode
from studio.ui.models.editor import Improvement
from studio.ui.page import Shell
from studio.ui.painting.scene import Scene
from studio.ui.widgets.controls import Text, action_button, number_box, row
from studio.ui.widgets.panel import Figures
from studio.ui.widgets.swatches import Swatch

_FIGURES_TIP = tr_later(
    "3BV is the fewest left clicks that clear the board. Par also uses flags and chords."
)


def _repair(way: Callable[..., MineBoard], board: MineBoard, job: Job) -> Improvement:
    fair = way(board, job=job)
    if moved := int(np.count_nonzero(board.mines & ~fair.mines)):
        message = tr_count("Moving {n} mine made it fair.", "Moving {n} mines made it fair.", moved)
    elif opened := int(np.count_nonzero(fair.clues & ~board.clues)):
        message = tr_count(
            "Opening {n} cell from the start made it fair.",
            "Opening {n} cells from the start made it fair.",
            opened,
        )
    else:
        return Improvement(fair, tr("Starting at the green cross made it fair."))
    if fair.start != board.start:
        message = tr("{repair} The green cross is the start.").format(repair=message)
    return Improvement(fair, message)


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

    @property
    def findings(self) -> Findings:
        return self.document.session(Findings)

    def add_ways_on(self, other_rules: str) -> None:
        play = self.command(tr("Play this board"), lambda: self.document.show(Mode.PLAY))
        self.panel.section("", action_button(play, "primary"))
        self.command(other_rules, self._switch_rules, menu=self.board_menu)

    def show_verdict(self, verdict: Slide, board: MineBoard, figures: dict[str, object]) -> None:
        self.headline.say(verdict.headline, verdict.tone)
        self._verdict_text.setText(verdict.text)
        mines = f"{board.total} ({board.total / max(board.solid.sum(), 1):.0%})"
        self.figures.show_values({tr("Mines"): mines} | figures)

    def leave(self) -> None:
        super().leave()
        if isinstance(findings := self.document.sessions.get(Findings), Findings):
            findings.disconnect(self)
            findings.rest()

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

    def _switch_rules(self) -> None:
        """Turns an ordinary board into a pencil puzzle, or back. A start becomes a clue."""
        cells = (board := board_of(self.document)).cells.copy()
        if board.start is not None:
            cells[board.start] = OPEN
        switched = replace(board, cells=cells, pencil=not board.pencil)
        self.document.edit_board(switched, tr("Change the rules"))


class MineDesignPage(MinePaintingPage):
    manual = "minesweeper#Design a fair board"

    def __init__(self, shell: Shell, document: Document) -> None:
        super().__init__(shell, document, tr("Fairness"))
        self.figures.setToolTip(tr(_FIGURES_TIP))
        self.starts = QCheckBox()
        self.starts.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.starts.setChecked(self.settings.get(FAIR_STARTS))
        self.starts.toggled.connect(partial(self.settings.set, FAIR_STARTS))
        self.starts.toggled.connect(self.redraw)
        self.verdict.add(self.starts)
        self.add_ways_on(tr("Turn into a pencil puzzle"))
        self._add_repairs()
        self.command(
            tr("Remove the start"),
            self._remove_start,
            visible=lambda: document.puzzle.board.start,
            menu=self.board_menu,
        )
        self.add_fewest_command()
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
        self.watch(Findings).find()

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

    @property
    def _verdict(self) -> Verdict | None:
        return self.findings.of(verdict)

    @property
    def _fair_starts(self) -> Mask | None:
        wanted = self.settings.get(FAIR_STARTS) and self._verdict
        return self.findings.of(fair_starts) if wanted else None

    def _add_repairs(self) -> None:
        searching = tr("Searching for a small change…")
        self.improving = section = ImproveSection(self, tr("Make it fair"), lambda _: searching)
        offer = partial(section.offer, enabled=lambda: not (self._verdict and self._verdict.fair))
        moves = tr("Moves a few unlocked mines.")
        opens = tr("Keeps every mine, and opens a few cells from the start.")
        section.add_buttons(
            offer(tr("Move mines"), lambda: partial(_repair, move_mines), "V", moves),
            offer(tr("Open cells"), lambda: partial(_repair, open_cells), "O", opens),
        )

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
