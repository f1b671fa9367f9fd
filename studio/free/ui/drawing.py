"""Draws Free Flood-it for print."""

from dataclasses import replace

from studio.base.text import tr
from studio.flood.board import Moves
from studio.flood.ui.drawing import FloodDrawing
from studio.flood.ui.scene import FloodScene, numbered


class FreeDrawing(FloodDrawing):
    def name_and_rule(self) -> tuple[str, str]:
        return tr("Free Flood-it"), tr(
            "Make the board one color in few moves. A move recolors any area, which then joins "
            "its neighbors of that color."
        )

    def solved_scene(self, scene: FloodScene, moves: Moves) -> tuple[FloodScene, str]:
        return replace(scene, pins=numbered(scene.board, moves)), tr(
            "Play the colors under each board. The circled numbers show where the moves are made."
        )
