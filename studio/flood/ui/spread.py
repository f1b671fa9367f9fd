"""Shows a Flood-it state: a new move spreads from its cell, and a win plays the flood again."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

import numpy as np

from studio.board.grid import Cell, Mask
from studio.flood.state import State
from studio.flood.ui.scene import MOST_STARS, FloodScene
from studio.ui.board_view import animate
from studio.ui.models.settings import SYMBOLS
from studio.ui.page import Page

_SPREAD_MS, _WIN_MS = 280, 2200
_FASTEST_ANIMATED = 4
# The shares of a win's time at which the flood begins again, and at which the stars follow.
_AGAIN, _STARS = 0.16, 0.7


class Spread:
    """Shows states on a page's board, and animates the step from one to the next."""

    def __init__(self, page: Page) -> None:
        self._page = page
        self._state: State | None = None

    def show(
        self,
        state: State,
        marked: Mask | None = None,
        speed: float = 1,
        pins: Mapping[Cell, str] | None = None,
        stars: int | None = None,
    ) -> None:
        """Shows the state, animated if it is one move past the last and `speed` is not 0.

        A game that is won has `stars`, from 0 to `MOST_STARS`.
        """
        last, page = self._state, self._page
        self._state = state
        scene = FloodScene(state.current, state.outlined, marked, pins=pins or {})
        if stars is not None:
            board = state.board
            scene = replace(scene, flooded=board.solid, beneath=board, stars=(stars, MOST_STARS))
        page.show_scene(replace(scene, symbols=page.settings.get(SYMBOLS)))
        if last is None or (last.moves, last.board) == (state.moves, state.board):
            return
        if state.moves and last.moves == state.moves[:-1] and 0 < speed <= _FASTEST_ANIMATED:
            origin = state.board.cell_of(state.moves[-1])
            animate(page, partial(_spreading, last, origin), round(_SPREAD_MS / max(speed, 0.5)))
            if stars is not None:
                animate(page, _Victory(state), _WIN_MS)
        elif page.view.input is page:
            page.view.motions.stop()


def _spreading(before: State, origin: Cell, scene: FloodScene, share: float) -> FloodScene:
    if scene.flooded is None:
        return scene
    distance = scene.distances(origin)
    reached = distance <= (1 - (1 - share) ** 2) * distance[scene.flooded].max(initial=0)
    board = scene.board.with_cells(np.where(reached, scene.board.cells, before.current.cells))
    outlined = reached if before.outlined is None else reached | before.outlined
    return replace(scene, board=board, flooded=scene.flooded & outlined, marked=None)


class _Victory:
    """Lets the last move spread, plays the whole game again, and then brings the stars.

    The flood keeps its last color, since a quick run of colors would flash.
    """

    def __init__(self, won: State) -> None:
        self._moves, self._state = won.moves, won.board.after()
        self._wet = np.zeros(won.board.shape, np.bool_)

    def __call__(self, scene: FloodScene, share: float) -> FloodScene:
        if scene.stars is None or share < _AGAIN:
            return replace(scene, beneath=None, stars=None)
        if share >= _STARS:
            shown = MOST_STARS * (share - _STARS) / (1 - _STARS)
            return replace(scene, stars=(scene.stars[0], shown))
        made = int((share - _AGAIN) / (_STARS - _AGAIN) * (len(self._moves) + 1))
        for move in self._moves[len(self._state.moves) : made]:
            self._state = self._state.play(move)
            if self._state.outlined is not None:
                self._wet = self._wet | self._state.outlined
        return replace(scene, flooded=self._wet, stars=None)
