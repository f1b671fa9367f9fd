"""Draws Minesweeper boards, positions and pencil puzzles for export."""

import math
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSizeF

from studio.base.errors import StudioError, UnmetError
from studio.base.jobs import Job
from studio.base.text import tr, tr_count
from studio.board.geometry import SQUARES, Geometry
from studio.files.picture.frame import UNREADABLE
from studio.mines import faces
from studio.mines.board import MineBoard, MinePuzzle, Position, PositionPuzzle
from studio.mines.logic import analyze
from studio.mines.pencil.choosing import solvable_on_paper
from studio.mines.pencil.marking import Walkthrough, rules
from studio.mines.playthrough import Playthrough
from studio.mines.rules import after_start
from studio.mines.ui.painting.scene import MineScene
from studio.mines.ui.painting.timelines import MineTimeline, SolverTimeline
from studio.ui.export.drawing import Drawing, Figure, P, Strip, draw_strips, height_of, text_lines
from studio.ui.painting.cells import CellPainter
from studio.ui.painting.scene import Look, Scene, Timeline
from studio.ui.painting.shapes import PAPER, placed

# A pencil sheet's words are set on a page this wide, which is then scaled to the cells.
_WIDTH, _MARGIN = 1000, 30
_FEWEST_COLUMNS = 16


def _mine_count(total: int) -> str:
    return tr_count("{n} mine", "{n} mines", total)


def _scene_of(position: Position) -> MineScene:
    return MineScene.of(position, faces.position_tiles(position))


class _AnyMineDrawing(Drawing[P]):
    def name_and_rule(self) -> tuple[str, str]:
        return tr("Minesweeper"), rules()

    def png_note(self, puzzle: P, cell: int) -> str:
        return "" if puzzle.board.tiling is SQUARES else UNREADABLE


class MineDrawing(_AnyMineDrawing[MinePuzzle]):
    hides_solution = True

    def still(self, puzzle: MinePuzzle, look: Look, solved: bool) -> Scene:
        if solved:
            return MineScene.of(puzzle.board, faces.design_tiles(puzzle.board))
        return self.question(puzzle)

    def question(self, puzzle: MinePuzzle) -> MineScene:
        """Returns the board to solve. Paper cannot be clicked, so the first click is made."""
        return _scene_of(after_start(puzzle.board).position)

    def timeline(self, puzzle: MinePuzzle, job: Job) -> Timeline:
        if puzzle.recording:
            return _TimedClicks(Playthrough(puzzle.board, puzzle.recording, job))
        return _Deductions(SolverTimeline(puzzle.board, job.quiet()))

    def figures(self, puzzle: MinePuzzle, look: Look, job: Job) -> tuple[Figure, Figure]:
        caption = count = _mine_count(puzzle.board.total)
        if solvable_on_paper(puzzle.board, job.quiet()) is False:
            caption += " · " + tr("Cannot be solved on paper")
        # Pale tiles take a pencil.
        question = Figure(caption, self.question(puzzle).muted())
        return question, Figure(count, MineScene.of(puzzle.board, faces.design_tiles(puzzle.board)))


class PositionDrawing(_AnyMineDrawing[PositionPuzzle]):
    def still(self, puzzle: PositionPuzzle, look: Look, solved: bool) -> Scene:
        return _scene_of(puzzle.board)

    def timeline(self, puzzle: PositionPuzzle, job: Job) -> Timeline:
        raise UnmetError(tr("a position has no known mines, so there is no game to animate"))

    def figures(self, puzzle: PositionPuzzle, look: Look, job: Job) -> tuple[Figure, Figure]:
        position = puzzle.board
        caption = tr("Total not known") if position.total_assumed else _mine_count(position.total)
        return Figure(caption, _scene_of(position).muted()), _chances(position, job)


def _chances(position: Position, job: Job) -> Figure:
    tiles = faces.position_tiles(position)
    try:
        analysis = analyze(position, job=job.quiet())
    except StudioError:
        return Figure(tr("No layout of mines fits these numbers"), MineScene.of(position, tiles))
    tiles[position.covered] = faces.RAISED
    caption = tr("Chance of a mine, in %") if analysis.exact else tr("Estimated chances, in %")
    if position.total_assumed:
        total = analysis.position.total
        caption = tr("Chances in %; ~ assumes a total of {total}").format(total=total)
    return Figure(caption, MineScene.of(position, faces.with_chances(tiles, analysis)))


class _TimedClicks(MineTimeline):
    """A step for each click of a game, after the pause that the player made."""

    real_time = True

    def __init__(self, play: Playthrough) -> None:
        self.play, self.length = play, len(play.moves)
        self._clock = [0, *(move.time_ms for move in play.moves)]

    def label(self, step: int) -> str:
        return tr("{seconds:.2f} s").format(seconds=self._clock[step] / 1000)

    def stay_ms(self, step: int) -> int:
        return self._clock[step + 1] - self._clock[step]


class _Deductions(MineTimeline):
    """The solver's play with one step for each proof, since a GIF has no room for the reasons."""

    def __init__(self, solver: SolverTimeline) -> None:
        self._solver, self.play, self.length = solver, solver.play, len(solver.steps)

    def moves_made(self, step: int) -> int:
        return self._solver.moves_before[step]

    def label(self, step: int) -> str:
        if step and self._solver.steps[step - 1].guess:
            return tr("Step {step} of {length}: a guess").format(step=step, length=self.length)
        return super().label(step)


class PencilTimeline(Timeline):
    """A step for each slide of each proof, and then the solution."""

    step_ms = 900

    def __init__(self, board: MineBoard, job: Job) -> None:
        self._board, self.solution = board, Walkthrough(board, job)
        self.length = self.solution.length

    def scene(self, step: int, look: Look) -> MineScene:
        slide = replace(self.solution.slide(step), spotlight=False)
        return MineScene.of(self._board, self.solution.tiles(step), slide)


class PencilDrawing(MineDrawing):
    def still(self, puzzle: MinePuzzle, look: Look, solved: bool) -> Scene:
        return _Sheet(puzzle) if solved else self.question(puzzle)

    def question(self, puzzle: MinePuzzle) -> MineScene:
        return MineScene.of(puzzle.board, faces.pencil_tiles(puzzle.board))

    def timeline(self, puzzle: MinePuzzle, job: Job) -> Timeline:
        return PencilTimeline(puzzle.board, job.quiet())


class _Sheet(Scene):
    """A puzzle beside its solution, as in a puzzle book: one grid of tiles, with words over it."""

    def __init__(self, puzzle: MinePuzzle) -> None:
        board, self.heading = puzzle.board, puzzle.title or tr("Minesweeper")
        # Each board begins where the tiling's pattern does.
        (down, across), (wide, high) = board.tiling.period, board.tiling.pitch
        margin = _rounded_up(1 + board.cols // 24, across)
        half = _rounded_up(max(board.cols + margin, _FEWEST_COLUMNS // 2), across)
        cols = 2 * half + margin
        self._cell = cell = _WIDTH / cols / wide
        self._left, self._middle = margin * _WIDTH / cols, (margin + half) * _WIDTH / cols
        self._counts = _mine_count(board.total), tr("Solution")
        room = _WIDTH - 2 * self._left
        title = text_lines(self.heading, room, 28, bold=True)
        self._header = [*title, *text_lines(rules(), room, 17), Strip(12)]
        top = _rounded_up((height_of(self._header) + 2 * _MARGIN) / cell / high, down)
        self._top = top * cell * high
        tiles = np.full((top + board.rows + margin, cols), faces.HOLE_FACE, np.int32)
        for left, mines in (margin, None), (margin + half, board.mines):
            part = MineScene.of(board, faces.pencil_tiles(board, mines))
            tiles[top:-margin, left : left + board.cols] = part.tiles
        self._grid = MineScene(tiles, board.tiling)

    @property
    def geometry(self) -> Geometry:
        return self._grid.geometry

    def draw(self, cells: CellPainter) -> None:
        painter, header, top = cells.painter, self._header, self._top - _MARGIN
        painter.fillRect(QRectF(QPointF(), QSizeF(*self.geometry.extent) * cells.size), PAPER)
        self._grid.draw(cells)
        with placed(painter, QPointF(), cells.size / self._cell):
            draw_strips(painter, header, self._left, top - height_of(header))
            for left, words in zip((self._left, self._middle), self._counts, strict=True):
                draw_strips(painter, text_lines(words, _WIDTH / 2, 17, bold=True), left, top)


def _rounded_up(number: float, step: int) -> int:
    return step * math.ceil(number / step)
