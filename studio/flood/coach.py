"""Hints, and what each color would cost, from any position of a game.

A larger flood never needs more moves than a smaller one. So a move leaves the moves still needed
as they were or lowers them by one: it loses one move against best play, or none.
"""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from studio.base.errors import UnmetError
from studio.base.jobs import UNWATCHED, Job, Stopped, Timed
from studio.base.text import tr, tr_count
from studio.flood.board import Moves
from studio.flood.rules import FloodState, flood_times, solves
from studio.flood.solution import Solution
from studio.flood.solver import solve, solve_within

SECONDS_PER_POSITION = 2.0


@dataclass(frozen=True)
class Span:
    """A number that is proven to lie between two others."""

    least: int
    most: int

    @property
    def proven(self) -> bool:
        return self.least == self.most

    @property
    def text(self) -> str:
        if self.proven:
            return str(self.least)
        return tr("{least} to {most}").format(least=self.least, most=self.most)


NO_LOSS, ONE_LOST, LOSS_UNKNOWN = Span(0, 0), Span(1, 1), Span(0, 1)


@dataclass(frozen=True)
class Hint:
    """The color to play next."""

    color: int
    # The best game found that goes on with it, and a bound on all games from this position.
    game: Solution
    # Whether the color keeps that total, which can be known while the total is not.
    proven: bool
    symbol: str

    @property
    def total(self) -> Span:
        """The best total for the whole game, the moves already made included."""
        return Span(self.game.lower_bound, len(self.game.moves))

    @property
    def sentence(self) -> str:
        if self.total.proven:
            return tr_count(
                "Play color {color}. It keeps the best total, {n} move.",
                "Play color {color}. It keeps the best total, {n} moves.",
                self.total.most,
                color=self.symbol,
            )
        text = (
            tr("Play color {color}. It keeps the best total, which is between {least} and {most}.")
            if self.proven
            else tr(
                "Try color {color}. It can finish in a total of {most}. "
                "That is not proven best: the best total is at least {least}."
            )
        )
        return text.format(color=self.symbol, least=self.total.least, most=self.total.most)


def options(state: FloodState) -> list[int]:
    """The colors that flood something."""
    return sorted(set(state.board.cells[state.frontier].tolist()))


def is_safe(state: FloodState, color: int) -> bool:
    """Whether a move is known to lose nothing without a search: it ends a color, or is forced."""
    left = (state.board.cells == color) & ~state.flooded
    return bool(left.any() and state.frontier[left].all()) or options(state) == [color]


def keeps_best(state: FloodState, color: int, needed: int, job: Job) -> bool:
    """Whether a position that needs exactly `needed` moves can begin them with this color."""
    if is_safe(state, color):
        return True
    return solve_within(state.play(color).current, needed - 1, job=job) is not None


def way_on(state: FloodState, game: Moves) -> Moves:
    """Cuts a whole game, which floods the board from any position, to the moves still needed."""
    board = state.current
    start = bisect_left(range(1, len(game) + 1), True, key=lambda at: not solves(board, game[at:]))
    useful = set(np.unique(flood_times(board, game[start:])).tolist())
    return tuple(color for time, color in enumerate(game[start:], 1) if time in useful)


def solve_on(
    state: FloodState, known: Sequence[Solution], *, job: Job, time_limit: float | None
) -> Solution:
    """The best way on from a position. It starts from whole games that are known, whose bounds
    must hold for all games through this position, as the level's own does."""
    moves = min((way_on(state, game.moves) for game in known), key=len, default=None)
    least = max([0, *(game.lower_bound - len(state.moves) for game in known)])
    return solve(state.current, job=job, time_limit=time_limit, known=moves, at_least=least)


def hint(
    state: FloodState,
    *,
    job: Job = UNWATCHED,
    time_limit: float | None = SECONDS_PER_POSITION,
    known: Sequence[Solution] = (),
) -> Hint | None:
    """Finds a move that keeps the best total. Returns None if the board is flooded."""
    if state.solved:
        return None
    best = solve_on(state, known, job=job.quiet(), time_limit=time_limit)
    color = best.moves[0]
    game = Solution(state.moves + best.moves, len(state.moves) + best.lower_bound)
    return Hint(color, game, best.optimal or is_safe(state, color), state.board.symbols[color])


def color_costs(
    state: FloodState,
    *,
    job: Job = UNWATCHED,
    time_limit: float | None = SECONDS_PER_POSITION,
    known: Sequence[Solution] = (),
) -> dict[int, Span]:
    """The moves that each color loses against best play. Reports the same dict as it firms up."""
    costs = {color: NO_LOSS if is_safe(state, color) else LOSS_UNKNOWN for color in options(state)}
    job.report(dict(costs))
    best = solve_on(state, known, job=job.quiet(), time_limit=time_limit)
    if state.solved or not best.optimal:
        return costs
    costs[best.moves[0]] = NO_LOSS
    for color in [color for color, cost in costs.items() if not cost.proven]:
        job.report(dict(costs))
        try:
            keeps = keeps_best(state, color, len(best.moves), Timed(job, time_limit))
        except (Stopped, UnmetError):
            continue
        costs[color] = NO_LOSS if keeps else ONE_LOST
    return costs
