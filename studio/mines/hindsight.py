"""What each click of a game cost, judged with the mines known.

The best total is the clicks made so far plus the fewest that finish the game. It begins at par and
ends at the player's clicks, so its rises add up to the difference.
"""

from collections.abc import Mapping
from math import dist
from typing import NamedTuple

from studio.base.jobs import UNWATCHED, Job
from studio.board.grid import Cell
from studio.mines.clicks import ClickSolution, solve_from
from studio.mines.playthrough import Counted, Playthrough
from studio.mines.recording import Action, Click
from studio.mines.rules import FLAG, GameState

_SECONDS_PER_STATE = 2.0
# Earlier states are harder, so after this many in a row with no proof the rest are not tried.
_MOST_FAILURES = 3


class Outlook(NamedTuple):
    """The proven fewest clicks from some state, and one that they can begin with."""

    clicks: int
    best: Click | None


# By the number of moves made. None where there is no proof.
Outlooks = Mapping[int, Outlook | None]


def outlooks(play: Playthrough, known: Outlooks, job: Job = UNWATCHED) -> Outlooks:
    """Works back from the end, past what is `known`, and reports the outlooks as they grow."""
    found, failures = dict(known), 0
    for moves in range(_last_safe(play), -1, -1):
        if moves not in found and failures < _MOST_FAILURES:
            found[moves] = _outlook(play, moves, job)
            job.report(dict(found))
        failures = 0 if found.setdefault(moves, None) else failures + 1
    return found


def loss(counted: Counted, known: Outlooks) -> int | None:
    """Tells by how much this click raised the best total, if that is proven.

    It is -1 only where a player saves a click by leaving out the start, with which par begins.
    """
    if counted.wasted:
        return 1
    before, after = known.get(counted.moves), known.get(counted.moves + 1)
    return 1 + after.clicks - before.clicks if before and after else None


def standing(play: Playthrough) -> tuple[GameState, int]:
    """Returns a game's state and clicks; if it is lost, those before the click that lost it."""
    clicks = play.moves[-1].clicks_before if play.state.hit else play.clicks
    return play.state_after(_last_safe(play)), sum(clicks)


def best_total(state: GameState, clicks: int, job: Job = UNWATCHED) -> int | None:
    """Adds the fewest clicks that finish a game to those made. None if there is no proof."""
    solution = _proven(state, job)
    return None if solution is None else clicks + len(solution.moves)


def _outlook(play: Playthrough, moves: int, job: Job) -> Outlook | None:
    state = play.state_after(moves)
    if (solution := _proven(state, job)) is None:
        return None
    best = _nearest(state, solution, play.moves[moves].cell) if moves < len(play.moves) else None
    return Outlook(len(solution.moves), best)


def _last_safe(play: Playthrough) -> int:
    return len(play.moves) - bool(play.state.hit)


def _proven(state: GameState, job: Job) -> ClickSolution | None:
    solution = solve_from(state, job=job.quiet(), time_limit=_SECONDS_PER_STATE)
    job.check()
    return solution if solution.optimal else None


def _nearest(state: GameState, solution: ClickSolution, cell: Cell) -> Click:
    """Picks the nearest click of a best solution that can be made now, and so may come first."""
    first, board = solution.moves[0], state.board
    if first.cell == board.start or (state.marks[~board.mines] == FLAG).any():
        # The start comes first, and so does taking off a wrong flag.
        return first
    center = board.geometry.center
    by_distance = sorted(solution.moves, key=lambda click: dist(center(click.cell), center(cell)))
    return next(c for c in by_distance if c.action is not Action.CHORD or state.chord_cells(c.cell))
