"""Draws Free Flood-it for print."""

from dataclasses import replace

from studio.base.jobs import Job
from studio.base.text import tr
from studio.flood.board import FloodPuzzle, Moves
from studio.flood.design.palette import palette_of
from studio.flood.ui.drawing import FloodDrawing
from studio.flood.ui.scene import FloodScene, numbered
from studio.free.board import FreeBoard
from studio.ui.export.drawing import Figure
from studio.ui.painting.scene import Look


class FreeDrawing(FloodDrawing):
    def name_and_rule(self) -> tuple[str, str]:
        return tr("Free Flood-it"), tr(
            "Make the board one color in few moves. A move recolors any area, which then joins "
            "its neighbors of that color."
        )

    def figures(self, puzzle: FloodPuzzle, look: Look, job: Job) -> tuple[Figure, Figure]:
        question, answer = super().figures(puzzle, look, job)
        assert isinstance(question.scene, FloodScene)
        board = question.scene.board
        if isinstance(board, FreeBoard) and (color := board.target_color) is not None:
            caption = f"{question.caption} · {tr('End in the color below')}"
            swatch = palette_of(board)[color], board.symbols[color][:3] if look.symbols else ""
            question = replace(question, caption=caption, swatches=[swatch])
        return question, answer

    def solved_scene(self, scene: FloodScene, moves: Moves) -> tuple[FloodScene, str]:
        return replace(scene, pins=numbered(scene.board, moves)), tr(
            "Play the colors under each board. The circled numbers show where the moves are made."
        )
