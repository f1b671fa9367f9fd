"""A tab that deals one game of Minesweeper after another."""

from contextlib import suppress
from typing import Any

import numpy as np

from studio.common.puzzle import PackDetails
from studio.common.text import tr, tr_later
from studio.mines.board import OPEN, MineBoard, MinePuzzle
from studio.mines.game_log import Aid, Game, layout_key
from studio.mines.presets import Category, Deal, Preset
from studio.models.document import Document, Mode
from studio.models.mines.settings import DEAL, LEVEL, statistics_of, stored_preset
from studio.models.profile import Profile
from studio.models.series import Series, store_preset


def board_of(document: Document) -> MineBoard:
    return document.puzzle_as(MinePuzzle).board


def new_series(profile: Profile, preset: Preset | None = None) -> Document:
    preset = preset or stored_preset(profile.settings, LEVEL)
    document = Document(profile, [_undealt(preset)], PackDetails(tr("Minesweeper")), Mode.PLAY)
    MineSeries(document, Category(preset, Deal.OPENING)).clear(preset)
    return document


class MineSeries(Series):
    title = tr_later("Minesweeper")

    def __init__(self, document: Document, category: Category, aids: Aid = Aid.NONE) -> None:
        super().__init__(document)
        self.category = category
        # Those of the finished game that the tab's puzzle holds.
        self.aids = aids

    @classmethod
    def restore(cls, document: Document, stored: dict[str, Any]) -> None:
        """Values that are damaged, or about another board, leave the board the user's own."""
        with suppress(LookupError, TypeError, ValueError):
            terms, board = stored["minesweeper"], document.puzzle.board
            if isinstance(board, MineBoard) and terms["board"] == _mark(board):
                preset = Preset(*board.shape, int(terms["level"][2]))
                aids = Aid(stored.get("minesweeper-aids") or 0)
                if not (board.cells == OPEN).any():
                    cls(document, Category(preset, Deal(terms["deal"])), aids)
        if cls.of(document):
            # A paused game is not given up, even before its tab is first shown.
            log = statistics_of(document.profile)
            paused = {entry.id for entry in log.unfinished(board_of(document))}
            log.in_play |= paused
            document.destroyed.connect(lambda: log.in_play.difference_update(paused))

    def stored(self) -> dict[str, Any]:
        (preset, deal), mark = self.category, _mark(board_of(self.document))
        terms = {"level": list(preset), "deal": deal.value, "board": mark}
        return {"minesweeper": terms, "minesweeper-aids": int(self.aids)}

    def clear(self, preset: Preset) -> None:
        """Makes ready for a new game, of the kind that the settings ask for."""
        settings = self.document.profile.settings
        self.category = Category(preset, Deal(settings.get(DEAL)))
        self.put(_undealt(preset))
        store_preset(settings, LEVEL, preset)

    def put_back(self, category: Category, board: MineBoard) -> None:
        self.category = category
        self.put(MinePuzzle(board))
        store_preset(self.document.profile.settings, LEVEL, category.preset)

    def put_finished(self, game: Game) -> None:
        self.aids = game.aids
        self.put(MinePuzzle(game.play.board, recording=game.recording))


def _mark(board: MineBoard) -> str:
    return f"{layout_key(board).hex()} {board.start}"


def _undealt(preset: Preset) -> MinePuzzle:
    """An empty board with no start stands in until the first click places the mines."""
    return MinePuzzle(MineBoard(np.zeros((preset.rows, preset.cols), np.int8)))
