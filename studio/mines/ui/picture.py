"""Minesweeper's views in the picture dialog: a position as it was read, and a drawing's mines."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple, cast

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QBoxLayout, QCheckBox, QLabel, QSlider

from studio.base.jobs import Job
from studio.base.text import as_sentence, tr, tr_later
from studio.board.grid import Cell
from studio.files.picture.decode import Picture
from studio.files.picture.drawing import Drawing
from studio.mines import faces
from studio.mines.board import COVERED, FLAGGED, MineBoard, MinePuzzle, Position, PositionPuzzle
from studio.mines.files.picture.reading import Lesson, MinesReading, PastGame, read_looks, recall
from studio.mines.logic import Contradiction, analyze
from studio.mines.presets import Preset
from studio.mines.ui.design import tile_swatch
from studio.mines.ui.painting.scene import MineScene
from studio.mines.ui.position import TotalSection
from studio.ui.picture.result_view import ReadView, ResultView
from studio.ui.widgets.controls import Text, Tone, action_button, named, row

_KEYS = {str(n): n for n in range(9)} | {".": COVERED, "F": FLAGGED}
_NAMES = list(_KEYS.values())


class _State(NamedTuple):
    """The reading with its corrections, and then what follows from it."""

    reading: MinesReading
    lessons: tuple[Lesson, ...]
    position: Position
    recalled: bool
    problem: str = ""


def _work_out(
    as_read: MinesReading,
    lessons: Sequence[Lesson],
    total: int | None,
    past: Sequence[PastGame],
    job: Job,
) -> _State:
    known, known_total = recall(past, as_read, job)
    lessons, total = (*known, *lessons), known_total if total is None else total
    reading = read_looks(as_read.looks, as_read.frame, lessons, job) if lessons else as_read
    recalled = bool(known) or known_total is not None
    state = _State(reading, lessons, reading.position(total, job), recalled)
    job.report(state)
    try:
        analyze(state.position, job=job)
    except Contradiction as error:
        return state._replace(problem=as_sentence(str(error)))
    return state


class PositionView(ReadView[MinesReading, Lesson]):
    hint = tr_later("To correct a cell, choose it and then what it is, or type 0 to 8, . or F.")
    squares_only = True

    def __init__(self) -> None:
        super().__init__(tr("What the chosen cell is"))
        self._state: _State | None = None
        self._total: int | None = None
        # What the user has said of the very cells that were chosen.
        self._said: dict[Cell, int] = {}
        # Whether a correction has been made that the state does not have yet.
        self._behind = False
        self._wants_doubt = self._recalled = self._chosen = False

        choices = [(n, tr("Open cell")) for n in range(9)]
        choices += [(faces.RAISED, tr("Covered")), (faces.FLAG_FACE, tr("Flag"))]
        self.swatches.show_swatches(
            [tile_swatch(key, *face) for key, face in zip(_KEYS, choices, strict=True)]
        )
        self.swatches.chosen.connect(lambda index: self._rename(_NAMES[index]))
        self.all_alike = QCheckBox()
        self.all_alike.setChecked(True)
        self.all_alike.toggled.connect(self._redraw)
        self.total = TotalSection()
        in_a_row = cast(QBoxLayout, self.total.layout())
        in_a_row.setDirection(QBoxLayout.Direction.LeftToRight)
        in_a_row.setStretch(1, 100)
        in_a_row.addStretch(1)
        self.total.chosen.connect(self._set_total)
        self.verdict = Text(role="muted")
        # Its room is kept, so that the board and the choices do not move under the pointer.
        (policy := self.verdict.sizePolicy()).setRetainSizeWhenHidden(True)
        self.verdict.setSizePolicy(policy)
        self._layout.addLayout(
            row(self.all_alike, None, *map(action_button, (self._next, self._undo)))
        )
        self._layout.addWidget(self.total)
        self._layout.addWidget(self.verdict)
        self._redraw()

    @property
    def ready(self) -> bool:
        return self._state is not None and not self._behind

    def puzzle(self, title: str) -> PositionPuzzle:
        assert self.reading is not None
        return PositionPuzzle(self.reading.position(self._total), title)

    def memory(self, laid_on: Picture | None) -> PastGame:
        assert self._state is not None
        shape = laid_on.pixels.shape if laid_on else None
        # Corrections that break the rules would spoil the next screenshot too.
        lessons, total = ((), None) if self._state.problem else (self._state.lessons, self._total)
        return PastGame(self._state.reading, lessons, total, shape)

    def follow_choice(self, cell: Cell) -> None:
        self._chosen = True
        self._redraw()

    def take_key(self, event: QKeyEvent) -> bool:
        if (name := _KEYS.get(event.text().upper())) is not None:
            self._rename(name)
        return name is not None

    def _rename(self, name: int) -> None:
        if (reading := self.reading) is not None:
            cell = self.view.cursor_cell
            self._wants_doubt = bool(reading.doubtful[cell])
            self._said[cell] = name
            # If the user has given a cell like this another name, they only look alike.
            differs = any(
                reading.clusters[other] == reading.clusters[cell]
                and name != said == reading.cells[other]
                for other, said in self._said.items()
            )
            self._correct(reading.lesson(cell, name, differs or not self.all_alike.isChecked()))

    def _set_total(self, total: int | None) -> None:
        self._total = total
        # The click on the button that ends the typing must still find it enabled.
        self._apply(self._behind)

    def _begin(self, fresh: bool) -> None:
        self._wants_doubt, self._said = True, {}
        if self._result is None:
            self._state = None
            self._redraw()
        self._apply()

    def _apply(self, behind: bool = True) -> None:
        self._undo.setEnabled(bool(self._corrections))
        if self._result is not None:
            self._behind, lessons = behind, tuple(self._corrections)
            past = [game for game in self.past if isinstance(game, PastGame)]
            self.task.start(partial(_work_out, self._result, lessons, self._total, past))

    def _take(self, value: _State) -> None:
        self._state, self._behind = value, False
        if value.recalled:
            # From now on they are the user's own, to change or to take back.
            self.past, self._corrections, self._recalled = (), list(value.lessons), True
            self._total = None if value.position.total_assumed else value.position.total
        self._redraw()
        if self._wants_doubt:
            self._wants_doubt = False
            self.go_to_doubt()

    def _size(self, reading: MinesReading) -> str:
        size = "{} × {}.".format(*reading.cells.shape)
        recalled = tr("{size} Earlier corrections were used.").format(size=size)
        return recalled if self._recalled else size

    def _redraw(self) -> None:
        for control in self.swatches, self.all_alike, self.total:
            control.setEnabled(self._state is not None)
        if (state := self._state) is None:
            self.all_alike.setText(_all_alike(0))
            self.verdict.clear()
            self._show(None)
            return
        reading, tiles = state.reading, faces.position_tiles(state.position)
        row, col = np.minimum(self.view.cursor_cell, np.subtract(tiles.shape, 1)).tolist()
        alike = reading.clusters == reading.clusters[row, col]
        # Unasked, rings would look like errors. The sea of covered cells needs none.
        if self._chosen and self.all_alike.isChecked() and 1 < alike.sum() < alike.size / 3:
            tiles[alike] |= faces.CLUE
        self._show(reading, MineScene.of(state.position, tiles))
        self.swatches.ring(_NAMES.index(int(reading.cells[row, col])))
        self.all_alike.setText(_all_alike(int(alike.sum())))
        self.total.show_total(state.position)
        self.verdict.say(state.problem, "bad")


def _all_alike(count: int) -> str:
    return tr("&All that look alike: {count}").format(count=count)


class MinesDrawingView(ResultView[Drawing]):
    hint = tr_later("The dark cells become mines. Design then helps to make the board fair.")

    def __init__(self) -> None:
        super().__init__(tr("The level"))
        self.darkness = named(QSlider(Qt.Orientation.Horizontal), tr("More mines"))
        self.darkness.setMaximum(101)
        self.darkness.valueChanged.connect(self._redraw)
        self.outlined = QCheckBox(tr("Cut out along the outline"))
        self.outlined.clicked.connect(self._balance)
        ends = QLabel(tr("Fewer mines")), QLabel(tr("More mines"))
        self._layout.addLayout(row(ends[0], self.darkness, ends[1]))
        self._layout.addWidget(self.outlined)

    def puzzle(self, title: str) -> MinePuzzle:
        drawing = self._result
        assert drawing is not None
        mines = drawing.dark_cells(self.darkness.value())
        board = MineBoard.from_mines(mines, tiling=drawing.frame.tiling)
        outside = ~drawing.subject & self.outlined.isChecked()
        return MinePuzzle(board.with_cells(np.where(outside, board.hole, board.cells)), title)

    def _begin(self, fresh: bool) -> None:
        if (drawing := self._result) is None:
            self.view.board_model.show(None)
            return
        self.outlined.setVisible(not drawing.subject.all())
        if fresh:
            # A silhouette needs its background, or it would be all mines or none.
            dark = drawing.dark_cells(drawing.middle_lightness(drawing.subject))[drawing.subject]
            self.outlined.setChecked(not drawing.subject.all() and 0 < float(dark.mean()) < 0.6)
            self._balance()
        self._redraw()

    def _balance(self) -> None:
        if drawing := self._result:
            among = drawing.subject if self.outlined.isChecked() else None
            self.darkness.setValue(drawing.middle_lightness(among))
            self._redraw()

    def _redraw(self) -> None:
        if self._result is not None:
            board = self.puzzle("").board
            self.view.board_model.show(MineScene.of(board, faces.design_tiles(board)))
            self.changed.emit()

    def _summary(self) -> tuple[str, Tone]:
        board = self.puzzle("").board
        return as_sentence(Preset(*board.shape, board.total).size), ""


PICTURE_VIEWS = PositionView, MinesDrawingView
