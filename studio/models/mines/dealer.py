"""Makes a tab a table where one game after another is dealt."""

from dataclasses import replace

import numpy as np

from studio.common.text import tr
from studio.mines.board import OPEN, MineBoard, MinePuzzle
from studio.mines.levels import Deal, Level
from studio.mines.recording import Recording
from studio.mines.statistics import layout_key
from studio.models.document import Document, Mode
from studio.models.mines.settings import DEAL, LEVEL, store_level, stored_level
from studio.models.profile import Profile

_NOTE = "minesweeper"


def board_of(document: Document) -> MineBoard:
    assert isinstance(document.puzzle, MinePuzzle)
    return document.puzzle.board


def new_table(profile: Profile, level: Level | None = None) -> Document:
    level = level or stored_level(profile.settings, LEVEL)
    document = Document(profile, [MinePuzzle(_empty(level))], tr("Minesweeper"), Mode.PLAY)
    clear_table(document, level)
    return document


def clear_table(document: Document, level: Level) -> None:
    """An empty board with no start stands in until the first click places the mines."""
    settings = document.profile.settings
    put_on_table(document, _empty(level), level, Deal(settings.get(DEAL)))
    store_level(settings, LEVEL, level)


def put_on_table(
    document: Document, board: MineBoard, level: Level, deal: Deal, game: Recording | None = None
) -> None:
    document.notes[_NOTE] = {"level": list(level), "deal": deal.value, "board": _mark(board)}
    document.deal(replace(MinePuzzle(board, recording=game), title=document.puzzle.title))


def table_of(document: Document) -> tuple[Level, Deal] | None:
    """None for the user's own board, which a dealt one becomes once it is edited or saved."""
    note, board = document.notes.get(_NOTE), board_of(document)
    if document.path or len(document.levels) > 1 or (board.cells == OPEN).any():
        return None
    try:
        if note and note["board"] == _mark(board):
            return Level(board.rows, board.cols, int(note["level"][2])), Deal(note["deal"])
    except (LookupError, TypeError, ValueError):
        pass
    return None


def _mark(board: MineBoard) -> str:
    return f"{layout_key(board).hex()} {board.start}"


def _empty(level: Level) -> MineBoard:
    return MineBoard(np.zeros((level.rows, level.cols), np.int8))
