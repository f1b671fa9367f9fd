"""Flood-it's views in the picture dialog: a board as it was read, and the level from a drawing."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QWidget

from studio.base.jobs import Job
from studio.base.text import as_sentence, tr, tr_count, tr_later
from studio.board.grid import Cell, cell_name
from studio.files.picture.drawing import Drawing
from studio.flood.board import HOLE, MAX_COLORS, FloodBoard, FloodPuzzle
from studio.flood.design.palette import without_unused_colors
from studio.flood.design.shading import Shaded, shade
from studio.flood.files.picture import (
    Correction,
    FloodReading,
    Role,
    adopted,
    drawn_board,
    read_flood,
)
from studio.flood.ui.common import board_details, color_swatches
from studio.flood.ui.scene import FloodScene
from studio.ui.models.par import par_text
from studio.ui.painting.scene import Scene
from studio.ui.picture.result_view import ReadView, ResultView, labeled, show_number
from studio.ui.widgets.controls import Text, Tone, action_button, make_action, number_box, row
from studio.ui.widgets.swatches import Swatch

_DRAWING_COLORS, _USUAL_PAR = 8, 15

Maker = Callable[[FloodBoard, Job], Shaded]


class FloodReadView(ReadView[FloodReading, Correction]):
    game = FloodPuzzle.game
    hint = tr_later("To correct a cell, choose it and then its color, or type the color's number.")

    def __init__(self) -> None:
        super().__init__(tr("Color of the chosen cell"))
        # The reading in the user's count of colors, which a moved frame keeps.
        self._counted: FloodReading | None = None
        self._count: int | None = None
        self.colors = number_box(tr("Colors"), 1, MAX_COLORS, 6)
        self.colors.valueChanged.connect(self._recount)
        self.swatches.chosen.connect(self._paint)
        self._start = make_action(self, tr("Start here"), lambda: self._set(Role.START))
        self.start_taken = Text(role="muted", wrap=False)
        start, *others = map(action_button, (self._start, self._next, self._undo))
        self._start_row = QWidget()
        self._start_row.setLayout(row(self.start_taken, start, None))
        self._layout.addWidget(self._start_row)
        self._layout.addLayout(row(labeled(self.colors), None, *others))
        self._apply()

    @property
    def ready(self) -> bool:
        return self.reading is not None and not (self.task.busy or self.task.error)

    def puzzle(self, title: str) -> FloodPuzzle:
        assert self.reading is not None
        return adopted(without_unused_colors(self.reading.board), self.game, title)

    def follow_choice(self, cell: Cell) -> None:
        if self.reading is not None:
            board = self.reading.board
            self.swatches.ring(int(board.cells[cell]) % (board.colors + 1))
            self._start.setEnabled(cell != board.start and bool(board.cells[cell] != HOLE))

    def take_key(self, event: QKeyEvent) -> bool:
        if self.reading is None:
            return False
        board = self.reading.board
        if event.text() in board.symbols:
            self._paint(board.symbols.index(event.text()))
        elif event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self._set(Role.HOLE)
        else:
            return False
        return True

    def _paint(self, index: int) -> None:
        if self.reading is not None:
            palette = self.reading.board.palette
            self._set(palette[index] if index < len(palette) else Role.HOLE)

    def _set(self, value: str | Role) -> None:
        if self.reading is None:
            return
        cell = self.view.cursor_cell
        was_doubtful = self.reading.doubtful[cell]
        self._correct(Correction(self.reading.frame, cell, value))
        self.choose(cell)
        if was_doubtful and not self.reading.doubtful[cell]:
            self.go_to_doubt()

    def _take_back(self) -> None:
        undone = self._corrections[-1]
        super()._take_back()
        if self.reading is not None:
            self.choose(undone.cell_in(self.reading.frame) or self.view.cursor_cell)

    def _begin(self, fresh: bool) -> None:
        self._recount(None if fresh else self._count)

    def _recount(self, count: int | None) -> None:
        self._count = count
        if (found := self._result) and count:
            self.task.start(partial(read_flood, found.picture, found.frame, colors=count))
        else:
            self._take(found)

    def _take(self, value: FloodReading | None) -> None:
        self._counted = value
        self._apply()
        if self.reading is not None:
            show_number(self.colors, self._count or self.reading.board.colors)
            self.choose(self.reading.board.start)
            self.go_to_doubt()

    def _apply(self) -> None:
        self.colors.setEnabled(self._counted is not None)
        if self._counted is None:
            self._show(None)
            self._start.setEnabled(False)
            self.start_taken.clear()
            self.swatches.show_swatches([])
            return
        reading = self._counted.corrected(self._corrections)
        board = reading.board
        self._show(reading, self._scene(board))
        self.start_taken.setText(tr("Start: {cell}").format(cell=cell_name(board.start)))
        self.swatches.show_swatches([*color_swatches(board), Swatch("", None, tr("Hole"))])
        self.changed.emit()

    def _scene(self, board: FloodBoard) -> Scene:
        return FloodScene(board, canvas=True)

    def _size(self, reading: FloodReading) -> str:
        board = without_unused_colors(reading.board)
        size = {"rows": board.rows, "cols": board.cols}
        return tr_count(
            "{rows} × {cols}, {n} color.", "{rows} × {cols}, {n} colors.", board.colors, **size
        )


class FloodDrawingView(ResultView[Drawing]):
    game = FloodPuzzle.game
    hint = tr_later("Flat areas make a low par. Shades raise it, and the drawing stays.")

    def __init__(self) -> None:
        super().__init__(tr("The level"))
        self._shaded: Shaded | None = None
        self.colors = number_box(tr("Colors"), 1, MAX_COLORS, _DRAWING_COLORS)
        self.split = QCheckBox(tr("Split areas into shades"))
        self.fill = QCheckBox(tr("Fill the background"))
        self.par = number_box(tr("Wanted par"), 1, 99, _USUAL_PAR)
        self._layout.addLayout(row(labeled(self.colors), None))
        self._shading_row = QWidget()
        self._shading_row.setLayout(row(self.split, self.fill, None, labeled(self.par), spacing=12))
        self._layout.addWidget(self._shading_row)
        toggles = self.split.toggled, self.fill.toggled
        for signal in *toggles, self.par.valueChanged, self.colors.valueChanged:
            signal.connect(lambda: self._begin(fresh=False))

    @property
    def ready(self) -> bool:
        """The nearest level so far can be taken while the search goes on."""
        return self._shaded is not None

    def summary(self) -> tuple[str, Tone]:
        return super().summary() or (tr("Making the level…"), "")

    def puzzle(self, title: str) -> FloodPuzzle:
        assert self._shaded is not None
        puzzle = adopted(self._shaded.board, self.game, title)
        return replace(puzzle, solution=self._shaded.solution.moves)

    def _begin(self, fresh: bool) -> None:
        drawing, colors, make = self._result, self.colors.value(), self._maker()
        self.par.setEnabled(self.split.isChecked() or self.fill.isChecked())
        self._shaded = None
        if drawing is None:
            self.view.board_model.show(None)
        else:
            self.task.start(lambda job: make(drawn_board(drawing, colors, job), job))

    def _maker(self) -> Maker:
        par, split, fill = self.par.value(), self.split.isChecked(), self.fill.isChecked()
        # Seeded, so that going back to a choice gives the same level.
        rng = np.random.default_rng(par)
        return lambda board, job: shade(board, par, rng, split=split, fill=fill, job=job)

    def _take(self, value: Shaded) -> None:
        self._shaded = value
        self.view.board_model.show(FloodScene(value.board))

    def _summary(self) -> tuple[str, Tone]:
        assert self._shaded is not None and self._result is not None
        board, solution = self._shaded.board, self._shaded.solution
        parts = [as_sentence(board_details(board)), as_sentence(par_text(solution))]
        if board.colors > self.colors.value():
            parts.insert(1, tr("Shades count as colors."))
        bridges = int(np.count_nonzero((board.cells != HOLE) & ~self._result.solid))
        if bridges and (board.cells == HOLE).any():
            parts.append(
                tr_count(
                    "{n} cell was added to join the parts.",
                    "{n} cells were added to join the parts.",
                    bridges,
                )
            )
        reached = solution.optimal and len(solution.moves) == self.par.value()
        if self.task.busy:
            parts.append(tr("Searching…"))
        elif self.par.isEnabled() and not reached:
            missed = tr("Par {target} was not reached: try another size, or other colors.")
            return " ".join([*parts, missed.format(target=self.par.value())]), "warn"
        return " ".join(parts), ""


PICTURE_VIEWS = FloodReadView, FloodDrawingView
