"""How quickly boards are painted and printed, in CPU time. QT_SCALE_FACTOR sets the scale."""

import statistics
import sys
from dataclasses import replace

import numpy as np
from PySide6.QtWidgets import QApplication

from studio.board.tilings import TILINGS
from studio.flood.board import FloodBoard, FloodPuzzle
from studio.flood.solver import solve
from studio.flood.ui.scene import MoveTimeline
from studio.mines import faces
from studio.mines.design import deal
from studio.mines.rules import GameState, Outcome
from studio.mines.ui.painting.scene import Cause, MineScene, Wave
from studio.ui.board_area import BoardArea
from studio.ui.export import export
from studio.ui.painting.scene import Look
from tests.benchmarks.mines_window import cpu_ms
from tests.benchmarks.reporting import report_at_most

# 2,000 cells that fill the room, for each tiling.
SHAPES = {"square": (36, 56), "hexagon": (39, 52), "triangle": (27, 75)}


def flood_scene(shape, tiling):
    cells = np.random.default_rng(0).integers(0, 6, shape, np.int8)
    moves = tuple(range(6)) * (sum(shape) // 12)
    board = FloodBoard(cells, tiling=tiling)
    return MoveTimeline(board, moves).scene(len(moves) - 1, Look(symbols=True))


def mine_scene(shape, tiling):
    board = deal(shape, shape[0] * shape[1] // 6, seed=0, tiling=tiling)
    played = np.random.default_rng(0).random(shape) < np.linspace(0, 1.5, shape[1])
    tiles = np.where(board.mines, faces.FLAG_FACE, board.counts)
    return MineScene.of(board, np.where(played, tiles, faces.RAISED))


def repaint_ms(area, scene):
    area.view.board_model.show(scene)
    return cpu_ms(area.view.viewport().repaint)


def repaints(area):
    for name, shape in [*SHAPES.items(), *((name, (256, 256)) for name in SHAPES)]:
        for game, make in ("Flood-it", flood_scene), ("Minesweeper", mine_scene):
            scene = make(shape, TILINGS[name])
            first, *times = (repaint_ms(area, scene) for _ in range(10))
            figure = f"{game}, {name} {shape[0]} × {shape[1]} (first paint {first:.0f} ms)"
            report_at_most(figure, statistics.median(times), 16)


def opening(area):
    board = deal((16, 30), 30, (8, 15), opening=True, seed=0)
    before, after = GameState.begin(board), GameState.begin(board).open((8, 15))
    scene = MineScene.of(board, faces.game_tiles(after))
    repaint_ms(area, MineScene.of(board, faces.game_tiles(before)))
    wave = Wave(faces.game_tiles(before), scene, Cause((8, 15), Outcome.PLAYING, after.spread))
    times = [
        cpu_ms(lambda share: repaint_ms(area, wave(scene, share)), share)
        for share in np.arange(0, 1, 16 / wave.ms)
    ]
    report_at_most(f"Slowest frame of an opening of {len(after.spread)} cells", max(times), 16)


def booklet():
    boards = map(FloodBoard, np.random.default_rng(0).integers(0, 6, (1000, 14, 14), np.int8))
    puzzles = [FloodPuzzle(board) for board in boards]
    puzzles = [replace(each, solution=solve(each.board).moves) for each in puzzles]
    report_at_most("A PDF of 1,000 levels", cpu_ms(export, "pdf", puzzles) / 1000, 4, "s")


def main():
    application = QApplication.instance() or QApplication([])
    area = BoardArea()
    area.resize(960, 620)
    area.show()
    application.processEvents()
    repaints(area)
    opening(area)
    if "--no-pdf" not in sys.argv:
        booklet()


if __name__ == "__main__":
    main()
