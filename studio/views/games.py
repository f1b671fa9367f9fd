"""The table of games."""

from studio.flood.board import FloodPuzzle
from studio.formats.puzzle import Puzzle
from studio.mines.board import MinePuzzle, PositionPuzzle
from studio.views.flood.screens import FLOOD_SCREENS
from studio.views.mines.screens import MINE_SCREENS, POSITION_SCREENS
from studio.views.page import Screens

_SCREENS = {FloodPuzzle: FLOOD_SCREENS, MinePuzzle: MINE_SCREENS, PositionPuzzle: POSITION_SCREENS}


def screens_of(puzzle: Puzzle) -> Screens:
    return _SCREENS[type(puzzle)]
