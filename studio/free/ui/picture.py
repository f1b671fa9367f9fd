"""Free Flood-it's views in the picture dialog, which show the best moves on the board."""

from dataclasses import replace

from studio.base.jobs import Job
from studio.base.text import as_sentence, tr, tr_later
from studio.flood.board import FloodBoard, FloodPuzzle, color_of
from studio.flood.design.palette import without_unused_colors
from studio.flood.design.shading import Shaded
from studio.flood.files.picture import FloodReading, adopted
from studio.flood.rules import Solution
from studio.flood.ui.picture import FloodDrawingView, FloodReadView, Maker
from studio.flood.ui.scene import FloodScene, numbered
from studio.free.kind import FREE
from studio.ui.models.par import par_text
from studio.ui.painting.scene import Scene
from studio.ui.task import Task
from studio.ui.widgets.controls import Text, row
from studio.ui.widgets.swatches import Swatch, SwatchList

_SECONDS = 10.0


def _solved(board: FloodBoard, job: Job) -> Solution:
    return FREE.solve(adopted(board, FREE.game), job=job.quiet(), time_limit=_SECONDS)


class FreeReadView(FloodReadView):
    game, solves = FREE.game, True
    hint = tr_later("The numbers show where to play. To correct a cell, choose it and its color.")

    def __init__(self) -> None:
        super().__init__()
        self.moves = SwatchList(tr("Best moves"), side=30)
        self._solver: Task[Solution] = Task(self, lambda _: self._apply())
        self._start_row.hide()
        best = row(Text(tr("Best moves"), "muted", wrap=False), self.moves)
        best.setStretch(1, 1)
        self._layout.insertLayout(1, best)

    def puzzle(self, title: str) -> FloodPuzzle:
        puzzle, found = super().puzzle(title), self._solver.value
        return replace(puzzle, solution=found.moves) if found else puzzle

    def _scene(self, board: FloodBoard) -> Scene:
        board = adopted(board, FREE.game).board
        tidy = without_unused_colors(board)
        self._solver.ensure(tidy, lambda job: _solved(tidy, job))
        moves = self._solver.value.moves if self._solver.value else ()
        looks = enumerate((tidy.palette[color_of(move)] for move in moves), 1)
        name = tr("Move {step} of {length}").format
        self.moves.show_swatches(
            [Swatch(str(step), look, name(step=step, length=len(moves))) for step, look in looks]
        )
        return FloodScene(board, canvas=True, pins=numbered(board, moves))

    def _size(self, reading: FloodReading) -> str:
        found = self._solver.value
        par = as_sentence(par_text(found)) if found else tr("Searching…")
        return f"{super()._size(reading)} {par}"


class FreeDrawingView(FloodDrawingView):
    game = FREE.game
    hint = tr_later("Fewer colors and cells make larger areas, and an easier level.")

    def __init__(self) -> None:
        super().__init__()
        self._shading_row.hide()

    def _maker(self) -> Maker:
        return _as_drawn


def _as_drawn(board: FloodBoard, job: Job) -> Shaded:
    free = adopted(board, FREE.game)
    job.report(Shaded(free.board, FREE.solve(free, job=job.quiet(), time_limit=0)))
    return Shaded(free.board, _solved(board, job))


PICTURE_VIEWS = FreeReadView, FreeDrawingView
