"""How hard a board is to play in par, and why. resources/manual/difficulty.md gives the method."""

import math
from collections import Counter
from dataclasses import dataclass
from enum import Enum

import numpy as np

from studio.base.errors import UnmetError
from studio.base.jobs import UNWATCHED, Job, Stopped, Timed
from studio.base.text import tr_later
from studio.board.grid import Mask
from studio.flood.board import FloodBoard, Moves, color_of
from studio.flood.coach import best_way_after
from studio.flood.rules import Solution, regions_of
from studio.flood.state import State

# The rating's player takes the most, but this often picks any move, weighted by what it takes.
WHIM = 0.1
# A board with no start has too many moves to prove them all. Others than these count as wrong.
_MOST_TEMPTING = 8


class Grade(Enum):
    """The word for a difficulty."""

    TRIVIAL = tr_later("Trivial")
    EASY = tr_later("Easy")
    MEDIUM = tr_later("Medium")
    HARD = tr_later("Hard")
    EXPERT = tr_later("Expert")


# One trap adds about 6 to the score.
_SCORES = {
    Grade.TRIVIAL: (0, 0),
    Grade.EASY: (0, 4),
    Grade.MEDIUM: (4, 14),
    Grade.HARD: (14, 28),
    Grade.EXPERT: (28, math.inf),
}


@dataclass(frozen=True)
class Difficulty:
    # The best solution that takes the most wherever it has the choice.
    best: Moves
    # For each of its steps, how often the player makes a move that keeps par.
    chances: tuple[float, ...]
    # The game of a player who always takes the most.
    greedy: Moves
    # The first moves that are proven to keep par.
    first_moves: Moves

    @property
    def greedy_gap(self) -> int:
        return len(self.greedy) - len(self.best)

    @property
    def decisions(self) -> list[int]:
        """The steps at which some move would lose ground."""
        return [step for step, chance in enumerate(self.chances) if chance < 1]

    @property
    def bits(self) -> float:
        """The player reaches par about once in 2 ** bits games."""
        return sum(math.log2(1 / chance) for chance in self.chances)

    @property
    def score(self) -> float:
        """The odds say how likely a mistake is, and the greedy gap how much it costs."""
        return self.bits + 2 * self.greedy_gap

    @property
    def grade(self) -> Grade:
        return next(grade for grade, (_, high) in _SCORES.items() if self.score <= high)

    def shortfall(self, wanted: Grade) -> float:
        """Tells about how far the score must rise to earn a word, or fall if negative."""
        low, high = _SCORES[wanted]
        if wanted is self.grade:
            return 0
        return low - self.score + 1 if self.score <= low else high - self.score - 1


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
        solution = board.after().solve(job=timed)
    try:
        if solution.optimal:
            return _walk(board.after(), solution.moves, timed)
    except (Stopped, UnmetError):
        pass
    job.check()
    return None


def _walk(start: State, way: Moves, job: Job) -> Difficulty:
    """Follows the best move that takes the most, whichever solution the solver prefers."""
    state, chances = start, []
    first_moves: Moves = ()
    while way:
        job.check()
        gains = state.options()
        ranked = sorted(gains, key=gains.__getitem__, reverse=True)
        good: dict[int, Moves | None] = {}
        for move in ranked[: _MOST_TEMPTING if state.board.start is None else None]:
            if good and state.is_safe(move):
                good[move] = None
            elif found := best_way_after(state, move, way, job):
                good[move] = found
        way = next(filter(None, good.values()), way)
        good[way[0]] = way
        first_moves = first_moves or tuple(sorted(good))
        chances.append(_chance(gains, set(good)))
        state, way = state.play(way[0]), way[1:]
    return Difficulty(state.moves, tuple(chances), start.greedy_moves(), first_moves)


def _chance(gains: dict[int, int], good: set[int]) -> float:
    """Works out how often the player picks a good move. One that gains nothing counts as one."""
    weights = {move: max(gains.get(move, 0), 1) for move in gains.keys() | good}
    most = max(weights.values())
    greedy = {move for move, weight in weights.items() if weight == most}
    missed = sum(weights[move] for move in weights.keys() - good) / sum(weights.values())
    return 1 - (1 - WHIM) * len(greedy - good) / len(greedy) - WHIM * missed


@dataclass(frozen=True)
class Fork:
    """A whole game beside the best solution that follows it farthest."""

    line: Moves
    best: Moves
    # How many moves the two have in common. The next one is the game's first mistake.
    step: int

    @property
    def loss(self) -> int:
        return len(self.line) - len(self.best)

    @property
    def repeated(self) -> tuple[int, int, int]:
        """The color that costs the game most from the fork on, and how often each plays it."""
        line, best = (Counter(map(color_of, m[self.step :])) for m in (self.line, self.best))
        color = max(reversed(line), key=lambda color: line[color] - best[color])
        return color, line[color], best[color]


def find_fork(board: FloodBoard, game: Moves, best: Moves, job: Job = UNWATCHED) -> Fork:
    """Compares a game with a proven best solution. An unfinished game gets its best ending."""
    end = board.after(game)
    line = game + end.solve_for(job, known=end.way_on(best)).moves
    for step, move in enumerate(line):
        if (way := best_way_after(board.after(line[:step]), move, best[step:], job)) is None:
            return Fork(line, best, step)
        best = line[:step] + way
    return Fork(line, best, len(line))


def forcing_areas(board: FloodBoard, par: int, job: Job = UNWATCHED) -> Mask:
    """Finds the areas that force par: painted over in a neighbor's color, each would lower it.

    It reports those found so far.
    """
    regions, forcing = regions_of(board), np.zeros(board.shape, np.bool_)
    for region, neighbors in enumerate(regions.neighbors):
        area = regions.labels == region
        if board.start and area[board.start]:
            continue
        for color in {regions.colors[neighbor] for neighbor in neighbors}:
            job.check()
            without = board.with_cells(np.where(area, np.int8(color), board.cells))
            if without.after().solve_within(par - 1, job.quiet()) is not None:
                forcing = forcing | area
                job.report(forcing)
                break
    return forcing
