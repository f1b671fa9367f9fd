"""Shows a Flood-it state, and lets a new move spread from the start."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import QEasingCurve, QObject, QVariantAnimation

from studio.board.grid import Mask
from studio.flood.rules import FloodState
from studio.flood.ui.scene import FloodScene
from studio.ui.models.settings import ANIMATION, SYMBOLS
from studio.ui.page import Page

_SPREAD_MS = 280
_FASTEST_ANIMATED = 4


class Spread(QObject):
    """Animates the flooding of a move's cells."""

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self._page = page
        self._before: FloodState | None = None
        self._state: FloodState | None = None
        self._marked: Mask | None = None
        self._wave = QVariantAnimation(self, startValue=0.0, endValue=1.0)
        self._wave.setEasingCurve(QEasingCurve.Type.OutQuad)
        self._wave.valueChanged.connect(self.redraw)
        self._wave.finished.connect(self.redraw)

    def show(self, state: FloodState, marked: Mask | None = None, speed: float = 1) -> None:
        """Shows the state, animated if it is one move past the last and `speed` is not 0."""
        last, self._state, self._marked = self._state, state, marked
        if last is None or last.moves != state.moves:
            self._wave.stop()
            follows = last is not None and last.moves == state.moves[:-1]
            if follows and 0 < speed <= _FASTEST_ANIMATED and self._page.settings.get(ANIMATION):
                self._before = last
                self._wave.setDuration(round(_SPREAD_MS / max(speed, 0.5)))
                self._wave.start()
        self.redraw()

    def redraw(self) -> None:
        state, before = self._state, self._before
        if state is None:
            return
        symbols = self._page.settings.get(SYMBOLS)
        scene = FloodScene(state.current, state.flooded, self._marked, symbols=symbols)
        self._page.show_scene(scene)
        running = self._wave.state() == QVariantAnimation.State.Running
        if before is not None and running and self._page.view.input is self._page:
            rows, cols = np.indices(state.board.shape, sparse=True)
            distance = np.hypot(rows - state.board.start[0], cols - state.board.start[1])
            reach = self._wave.currentValue() * distance[state.flooded].max()
            wet = state.flooded & (distance <= reach)
            cells = np.where(wet, state.current.cells, before.current.cells)
            board = state.board.with_cells(cells)
            scene = replace(scene, board=board, flooded=before.flooded | wet, marked=None)
            self._page.view.show_passing(scene)
