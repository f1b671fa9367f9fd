"""The best solutions that a pack's share of time can find."""

import time
from collections.abc import Sequence
from typing import Any

from studio.common.jobs import Job, Steps
from studio.common.solving import Bounded
from studio.flood import solver
from studio.flood.board import FloodPuzzle
from studio.mines import clicks
from studio.mines.board import MinePuzzle

PACK_SECONDS = 30.0
# Every level has a short turn before any has a long one, so that a hard board starves no other.
_TURNS = 0.25, 10.0

Best = Bounded[Any]


def best_solutions(puzzles: Sequence[FloodPuzzle | MinePuzzle], job: Job) -> list[Best]:
    end = time.monotonic() + PACK_SECONDS
    found: dict[int, Best] = {}
    waiting, done = list(range(len(puzzles))), 0
    for turn in _TURNS:
        for place, index in enumerate(waiting):
            job.check()
            job.report(Steps(done, len(puzzles)))
            share = max(end - time.monotonic(), 0) / (len(waiting) - place)
            if share or index not in found:
                found[index] = _solve(puzzles[index], found.get(index), min(share, turn), job)
            done += found[index].optimal or turn == _TURNS[-1]
        waiting = [index for index in waiting if not found[index].optimal]
    job.check()
    return list(found.values())


def _solve(
    puzzle: FloodPuzzle | MinePuzzle, earlier: Best | None, seconds: float, job: Job
) -> Best:
    match puzzle:
        case FloodPuzzle():
            known = puzzle.solution if earlier is None else earlier.moves
            best: Best = solver.solve(
                puzzle.board, job=job.quiet(), time_limit=seconds, known=known
            )
            return best if earlier is None else best.merged(earlier)
        case MinePuzzle() if puzzle.board.pencil:
            return Bounded((), 0)
        case MinePuzzle():
            return clicks.solve(puzzle.board, job=job.quiet(), time_limit=seconds, known=earlier)
