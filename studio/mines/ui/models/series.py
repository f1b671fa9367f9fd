"""A tab that deals one game of Minesweeper after another, each at its first click."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

import numpy as np
from PySide6.QtCore import QObject

from studio.base.errors import StudioError
from studio.base.text import tr, tr_later
from studio.board.puzzle import PackDetails
from studio.mines.board import OPEN, MineBoard, MinePuzzle
from studio.mines.design import Difficulty, Span, deal, deal_no_guess
from studio.mines.game_log import Aid, Game, layout_key
from studio.mines.presets import Category, Deal, Preset
from studio.mines.recording import Event, Input
from studio.mines.ui.models.settings import DEAL, LEVEL, statistics_of, stored_preset
from studio.ui.models.document import Document, Mode
from studio.ui.models.profile import Profile
from studio.ui.models.series import Series, store_preset
from studio.ui.task import Task

_QUICK_MS = 600
_NO_GUESS = {
    Deal.NO_GUESS: None,
    Deal.EASY: Difficulty.EASY,
    Deal.MEDIUM: Difficulty.MEDIUM,
    Deal.HARD: Difficulty.HARD,
}


class Dealer(QObject):
    """Places the mines around a first click, and keeps the input that comes meanwhile.

    A slow deal takes no more input, and the page says so: clicks made out of impatience would
    lose the game before it was seen.
    """

    def __init__(
        self,
        parent: QObject,
        dealt: Callable[[MineBoard, list[Event]], None],
        refused: Callable[[str], None],
    ) -> None:
        """`dealt` gets the board and the events that waited for it, or `refused` the cause."""
        super().__init__(parent)
        self._dealt, self._refused = dealt, refused
        self._events: list[Event] = []
        # The range of 3BV that the last deal was held to.
        self.span: Span | None = None
        self._task = Task(self, self._hand_over, shows_error=True)
        self._task.changed.connect(self._follow_task)

    @property
    def busy(self) -> bool:
        return self._task.busy

    def is_slow(self, now_ms: int) -> bool:
        return self.busy and now_ms - self._events[0].ms > _QUICK_MS

    def start(self, preset: Preset, kind: Deal, span: Span | None, first: Event) -> None:
        self._events, self.span = [first], span
        terms = (preset.rows, preset.cols), preset.mines, first.cell
        if kind in _NO_GUESS:
            make = partial(deal_no_guess, *terms, difficulty=_NO_GUESS[kind], three_bv=span)
        else:
            make = partial(deal, *terms, opening=kind is Deal.OPENING, three_bv=span)
        if kind in _NO_GUESS or span:
            self._task.start(lambda job: make(job=job))
            return
        try:
            board = make()
        except StudioError as error:
            self._refused(str(error))
        else:
            self._hand_over(board)

    def keep(self, event: Event) -> None:
        if not self.is_slow(event.ms):
            self._events.append(event)
        elif self._events[-1].input is not Input.CANCEL:
            self._events.append(Event(self._events[-1].ms, Input.CANCEL, None))

    def cancel(self) -> None:
        self._task.cancel()

    def _follow_task(self) -> None:
        if self._task.error:
            self._refused(self._task.error)

    def _hand_over(self, board: MineBoard) -> None:
        self._dealt(board, self._events)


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
