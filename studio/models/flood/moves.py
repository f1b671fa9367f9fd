"""A list of moves under a replay cursor."""

from functools import cached_property

import numpy as np
from PySide6.QtCore import QObject, Signal

from studio.common.grid import Labels, Mask
from studio.flood.board import FloodBoard, Moves
from studio.flood.rules import NEVER, FloodState, flood_times
from studio.models.replay import ReplayCursor


class Timeline:
    """Any step of a game, without playing up to it."""

    def __init__(self, board: FloodBoard, moves: Moves) -> None:
        self.board, self.moves = board, moves

    @cached_property
    def times(self) -> Labels:
        return flood_times(self.board, self.moves)

    @cached_property
    def flooded_counts(self) -> list[int]:
        gains = np.bincount(self.times[self.times != NEVER], minlength=len(self.moves) + 1)
        counts: list[int] = gains.cumsum().tolist()
        return counts

    def state(self, step: int) -> FloodState:
        if step == 0:
            return FloodState.after(self.board)
        return FloodState(self.board, self.moves[:step], self.times <= step)

    def gain_after(self, step: int) -> Mask | None:
        return self.times == step + 1 if step < len(self.moves) else None


class MoveReplay(QObject):
    loaded = Signal()

    def __init__(self, parent: QObject, board: FloodBoard) -> None:
        super().__init__(parent)
        self.timeline = Timeline(board, ())
        self.cursor = ReplayCursor(self)

    def load(self, moves: Moves, step: int = 0) -> None:
        self.cursor.seek(0)
        self.timeline = Timeline(self.timeline.board, moves)
        self.cursor.set_length(len(moves))
        self.loaded.emit()
        self.cursor.seek(step)
