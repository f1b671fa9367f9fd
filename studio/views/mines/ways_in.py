"""The ways into Minesweeper, its positions and its pencil puzzles."""

from functools import partial

import numpy as np

from studio.common.grid import Shape
from studio.common.text import tr_later
from studio.mines import tiling
from studio.mines.board import COVERED, MineBoard, MinePuzzle, Position, PositionPuzzle
from studio.mines.rules import GameState
from studio.models.mines.settings import CELL_SIZE, DEAL, LEFT_CHORD, QUESTION_MARKS
from studio.render.mines import MineScene
from studio.views.style import theme
from studio.views.ways_in import Way, WaysIn, dealing, designing, later


def blank_board(shape: Shape = (12, 16), pencil: bool = False) -> MinePuzzle:
    return MinePuzzle(MineBoard(np.zeros(shape, np.int8), pencil=pencil))


def blank_position() -> PositionPuzzle:
    return PositionPuzzle(Position(np.full((9, 9), COVERED, np.int8), total=10, total_assumed=True))


def _game_under_way() -> MineScene:
    mines = np.zeros((6, 6), np.bool_)
    mines[[0, 1, 3, 4, 4, 5], [4, 4, 3, 1, 5, 3]] = True
    state = GameState.begin(MineBoard.from_mines(mines)).open((0, 0))
    return MineScene(tiling.game_tiles(state.mark((1, 4)).mark((3, 3))), theme().dark)


_play = dealing("studio.models.mines.series:new_series")
_drills = Way(tr_later("Minesweeper drills"), dealing("studio.models.mines.quiz:new_drills"))
_samples = Way(
    tr_later("Minesweeper samples"), lambda shell: shell.open_sample("minesweeper.puzzle")
)

MINE_WAYS = WaysIn(
    tr_later("Minesweeper"),
    new=[Way(tr_later("Minesweeper board"), designing(blank_board), "Ctrl+Shift+N")],
    play=[Way(tr_later("Minesweeper"), _play, "Ctrl+G")],
    samples=[_samples],
    statistics=[
        Way(
            tr_later("Minesweeper statistics"),
            later("studio.views.mines.statistics:show_statistics"),
        )
    ],
    start_page={
        10: Way(tr_later("Play Minesweeper"), _play, picture=_game_under_way),
        70: _samples,
        90: Way(tr_later("Paint a Minesweeper board"), designing(blank_board)),
    },
    blank=blank_board,
    settings=(DEAL, LEFT_CHORD, QUESTION_MARKS),
    cell_size=(tr_later("Minesweeper cell size"), CELL_SIZE),
    keys="studio.views.mines.controls:KEYS",
    series={"minesweeper": "studio.models.mines.series:MineSeries"},
)

POSITION_WAYS = WaysIn(
    tr_later("Position"),
    new=[Way(tr_later("Minesweeper position"), designing(blank_position))],
    play=[_drills],
    start_page={80: _drills},
    series={"drill": "studio.models.mines.quiz:DrillSeries"},
)

PENCIL_WAYS = WaysIn(
    tr_later("Pencil puzzle"),
    new=[Way(tr_later("Pencil puzzle…"), later("studio.views.pencil.new_puzzle:new_puzzle"))],
    blank=partial(blank_board, (10, 10), pencil=True),
    keys="studio.views.pencil.play:KEYS",
)
