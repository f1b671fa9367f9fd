"""The ways into Minesweeper, its positions and its pencil puzzles."""

from functools import partial

import numpy as np

from studio.base.text import tr_later
from studio.board.grid import Shape
from studio.mines.board import COVERED, MineBoard, MinePuzzle, Position, PositionPuzzle
from studio.mines.ui.models.settings import CELL_SIZE, DEAL, LEFT_CHORD, QUESTION_MARKS
from studio.ui.painting.scene import Scene
from studio.ui.ways_in import Way, WaysIn, dealing, designing, later


def blank_board(shape: Shape = (12, 16), pencil: bool = False) -> MinePuzzle:
    return MinePuzzle(MineBoard(np.zeros(shape, np.int8), pencil=pencil))


def blank_position() -> PositionPuzzle:
    return PositionPuzzle(Position(np.full((9, 9), COVERED, np.int8), total=10, total_assumed=True))


def _game_under_way() -> Scene:
    from studio.mines import faces
    from studio.mines.rules import GameState
    from studio.mines.ui.painting.scene import MineScene

    mines = np.zeros((6, 6), np.bool_)
    mines[[0, 1, 3, 4, 4, 5], [4, 4, 3, 1, 5, 3]] = True
    state = GameState.begin(MineBoard.from_mines(mines)).open((0, 0))
    return MineScene.of(state.board, faces.game_tiles(state.mark((1, 4)).mark((3, 3))))


_new = later("studio.mines.ui.pencil.design:new_board")
_play = dealing("studio.mines.ui.models.series:new_series")
_daily = Way(
    tr_later("Minesweeper board of the day"),
    dealing("studio.mines.ui.models.series:new_series", True),
)
_drills = Way(tr_later("Minesweeper drills"), dealing("studio.mines.ui.models.quiz:new_drills"))
_samples = Way(
    tr_later("Minesweeper samples"), lambda shell: shell.open_sample("minesweeper.puzzle")
)

MINE_WAYS = WaysIn(
    tr_later("Minesweeper"),
    new=[Way(tr_later("Minesweeper board…"), _new, "Ctrl+Shift+N")],
    play=[Way(tr_later("Minesweeper"), _play, "Ctrl+G"), _daily],
    samples=[_samples],
    statistics=[
        Way(tr_later("Minesweeper statistics"), later("studio.mines.ui.statistics:show_statistics"))
    ],
    start_page={
        10: Way(tr_later("Play Minesweeper"), _play, picture=_game_under_way),
        70: _samples,
        90: Way(tr_later("Paint a Minesweeper board"), designing(blank_board)),
    },
    folders=later("studio.mines.ui.statistics:bring_in"),
    blank=blank_board,
    settings=(DEAL, LEFT_CHORD, QUESTION_MARKS),
    cell_size=(tr_later("Minesweeper cell size"), CELL_SIZE),
    keys="studio.mines.ui.play:KEYS",
    series={"minesweeper": "studio.mines.ui.models.series:MineSeries"},
)

POSITION_WAYS = WaysIn(
    tr_later("Position"),
    new=[Way(tr_later("Minesweeper position"), designing(blank_position))],
    play=[_drills],
    start_page={80: _drills},
    series={"drill": "studio.mines.ui.models.quiz:DrillSeries"},
)

PENCIL_WAYS = WaysIn(
    tr_later("Pencil puzzle"),
    new=[Way(tr_later("Pencil puzzle…"), lambda shell: _new(shell, True))],
    blank=partial(blank_board, (10, 10), pencil=True),
    keys="studio.mines.ui.pencil.play:KEYS",
)
