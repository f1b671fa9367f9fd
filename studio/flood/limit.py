"""Whether a board can be flooded within its move limit."""

from studio.base.jobs import BestSoFar, Job
from studio.base.text import tr
from studio.flood.board import FloodPuzzle
from studio.flood.solution import Solution


def above_limit(puzzle: FloodPuzzle, seconds: float, job: Job) -> Solution | None:
    """Searches within the move limit. Returns None if that is met, or else the best found."""
    board, limit, stored = puzzle.board, puzzle.limit, puzzle.solution
    if limit is None or (
        stored is not None and len(stored) <= limit and board.after(stored).solved
    ):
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
