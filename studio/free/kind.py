"""Free Flood-it as a kind of puzzle: Flood-it's, with other rules."""

# Annotations would load NumPy's generators at each start.
from __future__ import annotations

from collections.abc import Sequence
from typing import Any, ClassVar

import numpy as np

from studio.base.jobs import Job
from studio.base.text import tr_later
from studio.board.geometry import Geometry
from studio.board.grid import Grid
from studio.flood.board import FloodBoard, FloodPuzzle, color_of
from studio.flood.kind import FloodKind, recast
from studio.free.board import FreeBoard, FreePuzzle


class FreeKind(FloodKind):
    name = game = "free-flood"
    label = tr_later("Free Flood-it")
    storage = "studio.free.storage:FreeStorage"
    drawing = "studio.free.ui.drawing:FreeDrawing"
    ways_in = "studio.free.ui.ways_in:WAYS_IN"
    picture_views = "studio.free.ui.picture:PICTURE_VIEWS"
    commands = "studio.free.commands:FreeCommands"
    par_summary = tr_later("Free Flood-it: par is proven for {proven} of {total}, at {span}.")

    presets: ClassVar[dict[tuple[int, int, int], str]] = {
        (12, 12, 4): tr_later("Small"),
        (16, 16, 5): tr_later("Classic"),
        (22, 22, 6): tr_later("Large"),
    }
    where = tr_later("Anywhere")
    slack = 1
    usual, daily = (16, 16, 5), (18, 18, 5)

    def adopt(self, puzzle: FloodPuzzle) -> FreePuzzle:
        if isinstance(puzzle, FreePuzzle):
            return puzzle
        return recast(puzzle.unplayed(), FreePuzzle, board=recast(puzzle.board, FreeBoard))

    def draft(self, like: FloodBoard, rng: np.random.Generator) -> FloodBoard:
        return like.with_cells(self.dealt_cells(like.geometry, like.colors, rng.bytes(16).hex()))

    def draft_for(
        self, like: FloodBoard, par: int, rng: np.random.Generator, job: Job
    ) -> FloodBoard:
        from studio.free.drafts import designed_to_par

        return designed_to_par(like, par, rng.bytes(16).hex(), job)

    def dealt_cells(self, geometry: Geometry, colors: int, seed: str) -> Grid:
        from studio.free.drafts import designed_cells

        return designed_cells(geometry, colors, seed)

    def spell(self, puzzle: FloodPuzzle, moves: Sequence[int]) -> list[Any]:
        board = puzzle.board
        played = zip(map(board.cell_of, moves), map(color_of, moves), strict=True)
        return [[row + 1, col + 1, board.symbols[color]] for (row, col), color in played]

    def facts(self, puzzle: FloodPuzzle) -> tuple[dict[str, Any], list[str]]:
        assert isinstance(puzzle, FreePuzzle)
        (facts, phrases), target = super().facts(puzzle), puzzle.board.target
        return facts | {"target": target}, phrases + [f"target: {target}"] * (target is not None)


FREE = FreeKind()
