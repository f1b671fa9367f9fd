"""A tab that deals one game of Minesweeper after another."""

from collections.abc import Callable
from contextlib import suppress
from datetime import date
from functools import partial
from typing import Any

import numpy as np
from PySide6.QtCore import QObject

from studio.base.errors import StudioError
from studio.base.text import tr, tr_later
from studio.board.grid import Cell
from studio.board.puzzle import PackDetails
from studio.mines.board import OPEN, MineBoard, MinePuzzle
from studio.mines.design import Difficulty, Span, daily_board, deal, deal_no_guess
from studio.mines.game_log import Aid, Game
from studio.mines.game_table import layout_key
from studio.mines.presets import DAILY, Category, Deal, Preset
from studio.mines.recording import Event, Input
from studio.mines.ui.models.settings import DEAL, LEVEL, preset_words, statistics_of, stored_preset
from studio.ui.models.document import Document, Mode
from studio.ui.models.profile import Profile
from studio.ui.models.session import Series, store_preset
from studio.ui.task import Task

_QUICK_MS = 600
_Dealt = Callable[[MineBoard | str, list[Event]], None]
_NO_GUESS = {Deal.NO_GUESS: None} | {Deal[each.name]: each for each in Difficulty}


def _make(series: "MineSeries", span: Span | None, first: Cell | None) -> Callable[..., MineBoard]:
    (preset, kind), day = series.category, series.day
    terms = preset.shape, preset.mines, first
    if kind is Deal.DAILY:
        return lambda job: daily_board(day)
    if kind in _NO_GUESS:
        level = _NO_GUESS[kind]
        return partial(deal_no_guess, *terms, difficulty=level, three_bv=span, tiling=preset.tiling)
    return partial(deal, *terms, opening=kind is not Deal.SAFE, three_bv=span, tiling=preset.tiling)


class Dealer(QObject):
    """Places the mines, and keeps the input that comes meanwhile.

    A slow deal takes no more input, and the page says so: clicks made out of impatience would
    lose the game before it was seen. The next Evil board is dealt ahead.
    """

    def __init__(self, parent: QObject, dealt: _Dealt) -> None:
        """`dealt` gets the board, or else why there is none, and the events that waited for it."""
        super().__init__(parent)
        self._dealt, self._events = dealt, list[Event]()
        self._ahead: Callable[[], None] | None = None
        self._task: Task[MineBoard] = Task(self, shows_error=True)
        self._task.ended.connect(self._follow_task)

    @property
    def busy(self) -> bool:
        return bool(self._events)

    def is_slow(self, now_ms: int) -> bool:
        """Tells whether input is now dropped, as it is at once in a deal with no first click."""
        first = self._events[0] if self._events else None
        return first is not None and (first.cell is None or now_ms - first.ms > _QUICK_MS)

    def start(self, series: "MineSeries", first: Event, span: Span | None = None) -> None:
        self._events, (preset, kind) = [first], series.category
        make = _make(series, span, first.cell)
        subject = preset if kind is Deal.EVIL else object()
        begin = partial(self._task.ensure, subject, lambda job: make(job=job))
        self._ahead = begin if kind is Deal.EVIL else None
        if kind in _NO_GUESS or kind.marks_start or span:
            begin()
            self._follow_task()
            return
        try:
            self._hand_over(make())
        except StudioError as error:
            self._hand_over(str(error))

    def keep(self, event: Event) -> None:
        if not self.is_slow(event.ms):
            self._events.append(event)
        elif self._events[-1].input is not Input.CANCEL:
            self._events.append(Event(self._events[-1].ms, Input.CANCEL, None))

    def cancel(self) -> None:
        self._events = []
        if self._ahead is None:
            self._task.cancel()

    def _follow_task(self) -> None:
        if self.busy and not self._task.busy:
            self._hand_over(self._task.value or self._task.error)

    def _hand_over(self, board: MineBoard | str) -> None:
        events, self._events = self._events, []
        self._task.clear()
        if self._ahead is not None and isinstance(board, MineBoard):
            self._ahead()
        self._dealt(board, events)


def board_of(document: Document) -> MineBoard:
    return document.puzzle_as(MinePuzzle).board


def new_series(profile: Profile, daily: bool = False) -> Document:
    stand_in = MinePuzzle(_undealt(DAILY.preset))
    document = Document(profile, [stand_in], PackDetails(tr("Minesweeper")), Mode.PLAY)
    MineSeries(document, DAILY).clear(DAILY if daily else None)
    return document


class MineSeries(Series):
    title = tr_later("Minesweeper")

    def __init__(self, document: Document, category: Category, aids: Aid = Aid.NONE) -> None:
        super().__init__(document)
        self.category = category
        # Those of the finished game that the tab's puzzle holds.
        self.aids = aids
        # Of the board of the day.
        self.day = date.today()

    @classmethod
    def restore(cls, document: Document, stored: dict[str, Any]) -> None:
        """Makes the tab deal again, unless the values are damaged or about another board."""
        with suppress(LookupError, TypeError, ValueError):
            terms, board = stored["minesweeper"], document.puzzle.board
            if isinstance(board, MineBoard) and terms["board"] == _mark(board):
                preset = Preset(*board.shape, int(terms["level"][2]), board.tiling)
                day = date.fromisoformat(terms.get("day") or str(date.today()))
                aids = Aid(stored.get("minesweeper-aids") or 0)
                if not (board.cells == OPEN).any():
                    cls(document, Category(preset, Deal(terms["deal"])), aids).day = day
        if cls.of(document):
            # A paused game is not given up, even before its tab is first shown.
            log = statistics_of(document.profile)
            paused = {entry.id for entry in log.unfinished(board_of(document))}
            log.in_play |= paused
            document.destroyed.connect(lambda: log.in_play.difference_update(paused))

    def stored(self) -> dict[str, Any]:
        (preset, deal), mark = self.category, _mark(board_of(self.document))
        terms = {"level": preset[:3], "deal": deal.value, "board": mark, "day": str(self.day)}
        return {"minesweeper": terms, "minesweeper-aids": int(self.aids)}

    def clear(self, level: Preset | Category | None = None) -> None:
        """Makes ready for a new game: by default of the last level, as the settings deal it."""
        settings, (preset, kind) = self.document.profile.settings, self.category
        # A day has only one board.
        level = level or (stored_preset(settings, LEVEL) if kind is Deal.DAILY else preset)
        if isinstance(level, Preset):
            level = Category(level, Deal(settings.get(DEAL)).on(level))
        self.day = date.today()
        self.put_back(level, _undealt(level.preset))

    def put_back(self, category: Category, board: MineBoard) -> None:
        self.category = category
        self.put(MinePuzzle(board))
        if category != DAILY:
            store_preset(self.document.profile.settings, LEVEL, preset_words(category.preset))

    def put_finished(self, game: Game) -> None:
        self.aids = game.aids
        self.put(MinePuzzle(game.play.board, recording=game.recording))


def _mark(board: MineBoard) -> str:
    return f"{layout_key(board).hex()} {board.start}"


def _undealt(preset: Preset) -> MineBoard:
    """Makes the empty board, with no start, that stands in until the mines are placed."""
    return MineBoard(np.zeros(preset.shape, np.int8), tiling=preset.tiling)
