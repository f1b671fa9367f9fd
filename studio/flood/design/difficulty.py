"""How hard a board is to play in par. resources/manual/difficulty.md gives the method."""

import math
from dataclasses import dataclass
from enum import Enum

from studio.base.errors import UnmetError
from studio.base.jobs import UNWATCHED, Job, Stopped, Timed
from studio.base.text import tr, tr_later
from studio.flood.board import FloodBoard, Moves
from studio.flood.coach import keeps_best, options
from studio.flood.rules import Flood, FloodState, regions_of
from studio.flood.solution import Solution
from studio.flood.solver import solve


class Grade(Enum):
    """The word for a difficulty."""

    TRIVIAL = tr_later("Trivial")
    EASY = tr_later("Easy")
    MEDIUM = tr_later("Medium")
    HARD = tr_later("Hard")
    EXPERT = tr_later("Expert")


LOWEST_SCORES = {Grade.EXPERT: 35, Grade.HARD: 20, Grade.MEDIUM: 10}


@dataclass(frozen=True)
class Difficulty:
    par: int
    # The moves that a player needs who always takes the most cells.
    greedy: int
    # The first moves that keep par.
    first_moves: tuple[int, ...]
    # The steps of the solution at which some color floods cells and yet loses a move.
    decisions: int
    # A player who picks at random keeps to the best moves at every step once in 2 ** bits games.
    bits: float

    @property
    def greedy_gap(self) -> int:
        return self.greedy - self.par

    @property
    def score(self) -> float:
        return self.bits + self.greedy_gap

    @property
    def level(self) -> Grade:
        if not self.decisions:
            return Grade.TRIVIAL
        return next((word for word, low in LOWEST_SCORES.items() if self.score >= low), Grade.EASY)

    def shortfall(self, wanted: Grade) -> float:
        """About how far the score must rise to earn a word, or fall if negative. 0 if it has."""
        if wanted is self.level:
            return 0
        low = LOWEST_SCORES.get(wanted, 0)
        if self.score < low or not self.decisions:
            return max(low - self.score, 0) + 1
        above = min(score for score in LOWEST_SCORES.values() if score > low)
        return (0 if wanted is Grade.TRIVIAL else above) - self.score - 1

    @property
    def word(self) -> str:
        return tr(self.level.value)


def most_cells_moves(board: FloodBoard) -> Moves:
    """The game of a player who always takes the most cells, and the lowest color on a tie."""
    regions = regions_of(board)
    flood, moves = Flood(regions), []

    def gain(color: int) -> int:
        return sum(map(regions.sizes.__getitem__, flood.frontier[color]))

    while flood.frontier:
        moves.append(max(sorted(flood.frontier), key=gain))
        flood.play(moves[-1])
    return tuple(moves)


def assess(
    board: FloodBoard,
    *,
    job: Job = UNWATCHED,
    time_limit: float | None = 5.0,
    solution: Solution | None = None,
) -> Difficulty | None:
    """Rates a board. Returns None if the proofs take too long, and raises Stopped if stopped."""
    board.check_solvable()
    timed = Timed(job, time_limit)
    if solution is None or not solution.optimal:
        solution = solve(board, job=timed)
    try:
        if solution.optimal:
            return _walk(board, len(solution.moves), timed)
    except (Stopped, UnmetError):
        pass
    job.check()
    return None


def _walk(board: FloodBoard, par: int, timed: Job) -> Difficulty:
    """Follows the best move that takes the most cells, whichever solution the solver prefers."""
    state = FloodState.after(board)
    first_moves: tuple[int, ...] = ()
    decisions, bits = 0, 0.0
    for needed in range(par, 0, -1):
        timed.check()
        colors = options(state)
        good = tuple(color for color in colors if keeps_best(state, color, needed, timed))
        first_moves = first_moves or good
        decisions += len(good) < len(colors)
        bits += math.log2(len(colors) / len(good))
        state = max(map(state.play, good), key=lambda after: int(after.flooded.sum()))
    return Difficulty(par, len(most_cells_moves(board)), first_moves, decisions, bits)
