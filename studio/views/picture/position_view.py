"""A Minesweeper position as it was read, with its chances. The user renames clusters or cells."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple, cast

import numpy as np
from PySide6.QtCore import Slot
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QBoxLayout, QCheckBox

from studio.common.grid import Cell
from studio.common.jobs import Job
from studio.common.text import as_sentence, tr, tr_count, tr_later
from studio.formats.picture.mines.lessons import Lesson
from studio.formats.picture.mines.memory import PastGame, recall
from studio.formats.picture.mines.reading import MinesReading, read_looks
from studio.mines import tiling
from studio.mines.analysis import Analysis, Contradiction, analyze
from studio.mines.analysis.hints import if_standard
from studio.mines.board import COVERED, FLAGGED, Position
from studio.views.mines import common
from studio.views.mines.painting import tile_swatch
from studio.views.mines.total import TotalSection
from studio.views.picture.read_view import ReadView
from studio.views.widgets.controls import Text, action_button, row
from studio.workers.worker import Worker

_KEYS = {str(n): n for n in range(9)} | {".": COVERED, "F": FLAGGED}
_NAMES = list(_KEYS.values())


class _State(NamedTuple):
    """The reading with its corrections, and then what follows from it."""

    reading: MinesReading
    lessons: tuple[Lesson, ...]
    position: Position
    recalled: bool
    analysis: Analysis | None = None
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
        analysis = analyze(state.position, job=job)
    except Contradiction as error:
        return state._replace(problem=as_sentence(str(error)))
    return state._replace(position=analysis.position, analysis=analysis)


class PositionView(ReadView):
    hint = tr_later("To correct a cell, choose it and then what it is, or type 0 to 8, . or F.")

    def __init__(self, past: Sequence[PastGame]) -> None:
        super().__init__(tr("What the chosen cell is"), self._take_back)
        self._past = tuple(past)
        self._as_read: MinesReading | None = None
        self._state: _State | None = None
        self._lessons: list[Lesson] = []
        self._total: int | None = None
        # Whether a correction has been made that the state does not have yet.
        self.behind = False
        self._wants_doubt = self._recalled = False
        self.worker = Worker(self)
        self.worker.progressed.connect(self._take)
        self.worker.finished.connect(self._take)

        faces = [(n, tr("Open cell")) for n in range(9)]
        faces += [(tiling.RAISED, tr("Covered")), (tiling.FLAG_FACE, tr("Flag"))]
        self.swatches.show_swatches(
            [tile_swatch(key, *face) for key, face in zip(_KEYS, faces, strict=True)]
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
        self._layout.addLayout(
            row(self.all_alike, None, *map(action_button, (self._next, self._undo)))
        )
        self._layout.addWidget(self.total)
        self._layout.addWidget(self.verdict)
        self.show_reading(None)

    @property
    def reading(self) -> MinesReading | None:
        return self._state and self._state.reading

    @property
    def position(self) -> Position:
        assert self._state is not None
        return self._state.reading.position(self._total)

    def as_past(self, framed_in: tuple[int, ...] | None) -> PastGame:
        assert self._state is not None
        return PastGame(self._state.reading, self._state.lessons, self._total, framed_in)

    def show_reading(self, reading: MinesReading | None) -> None:
        self._as_read, self._wants_doubt = reading, True
        if reading is None:
            self.worker.cancel()
            self._state, self.behind = None, False
            self._redraw()
        self._restart()

    def summary(self) -> str:
        words = "{} × {}.".format(*self.view.board_model.shape)
        return (
            tr("{size} Earlier corrections were used.").format(size=words)
            if self._recalled
            else words
        )

    def follow_choice(self, cell: Cell) -> None:
        self._redraw()

    def take_key(self, event: QKeyEvent) -> bool:
        if (name := _KEYS.get(event.text().upper())) is not None:
            self._rename(name)
        return name is not None

    def _rename(self, name: int) -> None:
        if (reading := self.reading) is not None:
            cell = self.view.cursor_cell
            self._lessons.append(reading.lesson(cell, name, not self.all_alike.isChecked()))
            self._wants_doubt = bool(reading.doubtful[cell])
            self._restart()

    def _take_back(self) -> None:
        self._lessons.pop()
        self._restart()

    def _set_total(self, total: int | None) -> None:
        self._total = total
        # The click on the button that ends the typing must still find it enabled.
        self._restart(self.behind)

    def _restart(self, behind: bool = True) -> None:
        self._undo.setEnabled(bool(self._lessons))
        if self._as_read is not None:
            self.behind = behind
            lessons = tuple(self._lessons)
            self.worker.start(partial(_work_out, self._as_read, lessons, self._total, self._past))
        self.changed.emit()

    @Slot(object)
    def _take(self, state: _State) -> None:
        self._state, self.behind = state, False
        if state.recalled:
            # From now on they are the user's own, to change or to take back.
            self._past, self._lessons, self._recalled = (), list(state.lessons), True
            self._total = None if state.position.total_assumed else state.position.total
            self._undo.setEnabled(bool(self._lessons))
        self._redraw()
        if self._wants_doubt:
            self._wants_doubt = False
            self.go_to_doubt()
        self.changed.emit()

    def _redraw(self) -> None:
        for control in self.swatches, self.all_alike, self.total:
            control.setEnabled(self._state is not None)
        if (state := self._state) is None:
            self.all_alike.setText(_all_alike(0))
            self.verdict.clear()
            self.show_scene(None)
            return
        reading, tiles = state.reading, tiling.position_tiles(state.position)
        if state.analysis is not None:
            tiles = tiling.with_chances(tiles, state.analysis.chances, state.analysis.rough)
        row, col = np.minimum(self.view.cursor_cell, np.subtract(tiles.shape, 1)).tolist()
        alike = reading.clusters == reading.clusters[row, col]
        # The sea of covered cells needs no outline to be seen as one.
        if self.all_alike.isChecked() and 1 < alike.sum() < alike.size / 3:
            tiles[alike] |= tiling.CLUE
        self.show_scene(common.scene(tiles), reading.doubtful)
        self.swatches.ring(_NAMES.index(int(reading.cells[row, col])))
        self.all_alike.setText(_all_alike(int(alike.sum())))
        self.total.show_total(state.position)
        self.verdict.say(_verdict(state), "bad" if state.problem else "")


def _all_alike(count: int) -> str:
    return tr("&All that look alike: {count}").format(count=count)


def _verdict(state: _State) -> str:
    if state.analysis is None:
        return state.problem or tr("Counting…")
    safe = int(state.analysis.safe.sum())
    words = as_sentence(tr_count("{n} cell is proven safe", "{n} cells are proven safe", safe))
    if not safe and state.analysis.safe_if_standard.any():
        words = if_standard(state.analysis).text
    if state.position.total_assumed:
        text = tr("Figures with ~ assume a total of {total}. The others hold for every total.")
        return f"{words} {text.format(total=state.position.total)}"
    return f"{words} {tr('Each figure is the chance of a mine, in percent.')}"
