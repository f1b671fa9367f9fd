"""Hints, the cost of moves, the review of a game, and whether a move limit can be met."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from studio.base.errors import UnmetError
from studio.base.jobs import UNWATCHED, Job, Stopped, Timed
from studio.base.solving import BestSoFar
from studio.base.text import tr
from studio.flood.board import FloodBoard, FloodPuzzle, Moves
from studio.flood.rules import Solution
from studio.flood.state import State

SECONDS_PER_POSITION = 2.0
# Earlier positions are harder, so after this many failed proofs the rest get a glance only.
_FAILURES_BEFORE_HURRY = 3
_GLANCE_SECONDS = 0.1


class Span(NamedTuple):
    """A number that is proven to lie between two others."""

    least: int
    most: int

    @property
    def proven(self) -> bool:
        return self.least == self.most


class Hint(NamedTuple):
    move: int
    # The best game found that goes on with it, and a bound on all games from this position.
    game: Solution
    # Whether the move keeps that total, which can be known while the total is not.
    proven: bool

    @property
    def total(self) -> Span:
        """The best total for the whole game, the moves already made included."""
        return Span(self.game.lower_bound, len(self.game.moves))


def best_way_after(state: State, move: int, best: Moves, job: Job) -> Moves | None:
    """Finds a way on that begins with this move and is as short as `best`, which is proven."""
    if move == best[0]:
        return best
    rest = state.play(move).solve_within(len(best) - 1, job.quiet())
    return None if rest is None else (move, *rest)


def solve_on(state: State, known: Sequence[Solution], job: Job, seconds: float | None) -> Solution:
    """Searches for the best way on. It starts from whole games that are known, whose bounds must
    hold for all games through this position, as the level's own does."""
    ways = [way for game in known if (way := state.way_on(game.moves)) is not None]
    least = max([0, *(game.lower_bound - len(state.moves) for game in known)])
    shortest = min(ways, key=len, default=None)
    return state.solve(job=job, time_limit=seconds, known=shortest, at_least=least)


def hint(
    state: State,
    *,
    job: Job = UNWATCHED,
    time_limit: float | None = SECONDS_PER_POSITION,
    known: Sequence[Solution] = (),
) -> Hint | None:
    """Finds a move that keeps the best total. Returns None if the board is flooded."""
    if state.solved:
        return None
    best = solve_on(state, known, job.quiet(), time_limit)
    game = Solution(state.moves + best.moves, len(state.moves) + best.lower_bound)
    return Hint(best.moves[0], game, best.optimal or state.is_safe(best.moves[0]))


def losing_moves(
    state: State,
    *,
    job: Job = UNWATCHED,
    time_limit: float | None = SECONDS_PER_POSITION,
    known: Sequence[Solution] = (),
) -> dict[int, bool | None]:
    """Tells which moves lose ground, with None for undecided. Reports the answer as it firms up."""
    loses = {move: False if state.is_safe(move) else None for move in state.options()}
    job.report(dict(loses))
    best = solve_on(state, known, job.quiet(), time_limit)
    for move in [move for move in loses if best.optimal and loses[move] is None]:
        try:
            loses[move] = best_way_after(state, move, best.moves, Timed(job, time_limit)) is None
        except (Stopped, UnmetError):
            continue
        job.report(dict(loses))
    return loses


class Verdict(NamedTuple):
    """What one move of a game cost."""

    lost: Span
    # A move that led to a shorter finish than any found after the one played.
    better: int | None


class Review(NamedTuple):
    verdicts: tuple[Verdict, ...]
    par: Span
    # The best total still possible after the moves; for a finished game, its length.
    total: Span
    # The shortest whole game found, once every move has been looked at.
    best: Moves | None

    @property
    def mistakes(self) -> list[int]:
        return [index for index, verdict in enumerate(self.verdicts) if verdict.lost.least]

    @property
    def undecided(self) -> int:
        return sum(not verdict.lost.proven for verdict in self.verdicts)


def review(
    board: FloodBoard,
    moves: Moves,
    *,
    job: Job = UNWATCHED,
    time_limit: float | None = SECONDS_PER_POSITION,
    known: Solution | None = None,
) -> Review:
    """Judges a game, finished or not. It reports, and when stopped returns, a partial Review.

    It works from the last move back, since late positions are the quickest to prove. It starts
    from what is `known` about the board.
    """
    board.check_solvable()
    end, failures = board.after(moves), 0
    # For the position before each move and after the last: a bound on the game's best total, and
    # the shortest finish found.
    least = [max(made, known.lower_bound if known else 0) for made in range(len(moves) + 1)]
    finishes: dict[int, Moves] = {}
    # For each move, how much it can have lost at most.
    stakes = [board.cells.size if end.can_harm else 1] * len(moves)
    for index in reversed(range(len(moves) + 1)):
        state = end.earlier(index)
        ways = [state.way_on(known.moves) if known else None]
        if safe := index < len(moves) and state.is_safe(moves[index]):
            stakes[index] = 0
        if index < len(moves):
            counts = state.play(moves[index]) is not state
            ways.insert(0, (moves[index],) * counts + finishes[index + 1])
        finish = min((way for way in ways if way is not None), key=len, default=None)
        if finish is None or not safe:
            seconds, needed = time_limit, least[index] - index
            if seconds is not None and failures >= _FAILURES_BEFORE_HURRY:
                seconds = min(seconds, _GLANCE_SECONDS)
            best = state.solve(job=job.quiet(), time_limit=seconds, known=finish, at_least=needed)
            failures += not best.optimal
            finish, least[index] = best.moves, index + best.lower_bound
        finishes[index] = finish
        if job.stopped:
            break
        if job.watched:
            job.report(_summed_up(moves, least, finishes, stakes))
    return _summed_up(moves, least, finishes, stakes)


def _summed_up(
    moves: Moves, least: list[int], finishes: dict[int, Moves], stakes: list[int]
) -> Review:
    """Tightens the bounds, since the best total never falls and rises by a move's stake at most."""
    first, least = min(finishes), least.copy()
    most = [max(i, first) + len(finishes[max(i, first)]) for i in range(len(least))]
    for i in reversed(range(len(moves))):
        least[i] = max(least[i], least[i + 1] - stakes[i])
    least = list(accumulate(least, max))
    verdicts = []
    for i, move in enumerate(moves):
        most[i + 1] = min(most[i + 1], most[i] + stakes[i])
        lost = Span(max(least[i + 1] - most[i], 0), min(most[i + 1] - least[i], stakes[i]))
        finish = finishes.get(i, ())
        shorter = finish and finish[0] != move and i + len(finish) < most[i + 1]
        verdicts.append(Verdict(lost, finish[0] if shorter else None))
    par, total = Span(least[0], most[0]), Span(least[-1], most[-1])
    return Review(tuple(verdicts), par, total, finishes.get(0))


def above_limit(puzzle: FloodPuzzle, seconds: float, job: Job) -> Solution | None:
    """Searches within the move limit. Returns None if that is met, or else the best found."""
    board, limit, stored = puzzle.board, puzzle.limit, puzzle.solution
    if limit is None or (stored and len(stored) <= limit and board.after(stored).solved):
        return None

    def stop_within_limit(progress: object) -> None:
        if isinstance(progress, BestSoFar) and len(progress.best.moves) <= limit:
            search.stop()

    search = Job(stop_within_limit, job)
    best = board.after().solve(job=search, time_limit=seconds, known=stored)
    job.check()
    return best if len(best.moves) > limit else None


def limit_sentence(limit: int, best: Solution) -> str:
    """Says that a limit is below the best solution found."""
    if best.optimal:
        text = tr("The move limit is {limit}, but par is {most}.")
    elif limit < best.lower_bound:
        text = tr("The move limit is {limit}, but par is at least {least}.")
    else:
        text = tr(
            "Whether the move limit of {limit} can be met could not be decided in time: par is "
            "between {least} and {most}."
        )
    return text.format(limit=limit, least=best.lower_bound, most=len(best.moves))
