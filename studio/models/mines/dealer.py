"""Deals a board at the first click."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject

from studio.common.errors import StudioError
from studio.mines.board import MineBoard
from studio.mines.design import Difficulty, Span, deal, deal_no_guess
from studio.mines.presets import Deal, Preset
from studio.mines.recording import Event, Input
from studio.workers.task import Task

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
        self._task.changed.connect(lambda: self._task.error and refused(self._task.error))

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

    def _hand_over(self, board: MineBoard) -> None:
        self._dealt(board, self._events)
