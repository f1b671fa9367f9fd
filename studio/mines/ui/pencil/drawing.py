"""Draws pencil puzzles for export, and their solutions step by step."""

import math
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSizeF

from studio.base.jobs import Job
from studio.base.text import tr
from studio.board.geometry import Geometry
from studio.mines import faces
from studio.mines.board import MineBoard, MinePuzzle
from studio.mines.pencil.marking import Walkthrough, rules
from studio.mines.ui.painting.drawing import MineDrawing, mine_count
from studio.mines.ui.painting.scene import MineScene
from studio.ui.export.typesetting import Strip, draw_strips, height_of, text_lines
from studio.ui.painting.cells import CellPainter
from studio.ui.painting.scene import Look, Scene, Timeline
from studio.ui.painting.shapes import PAPER, placed

# The words are set on a sheet this wide, which is then scaled to the cells.
_WIDTH, _MARGIN = 1000, 30
_FEWEST_COLUMNS = 16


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

    def unplayed(self, puzzle: MinePuzzle) -> Scene:
        return self.question(puzzle)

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
        self._counts = mine_count(board.total), tr("Solution")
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
