"""Flood-it on the command line."""

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from studio.base.errors import UnmetError
from studio.base.jobs import Job
from studio.base.parallel import cores_for
from studio.base.paths import data_folder
from studio.base.solving import Bounded
from studio.board.grid import Cell
from studio.board.kind import Result
from studio.board.puzzle import Puzzle
from studio.commands import GameCommands, Results, Solver, read_log, solve_all
from studio.console import Progress, at_least
from studio.flood import solver
from studio.flood.board import FloodBoard, blank_puzzle


@dataclass(frozen=True)
class _Counted(Bounded[int]):
    """A solution with the number of best ones, or with why they were not counted."""

    best_solutions: int | None = None
    why_not: str = ""


class FloodCommands(GameCommands):
    no_answer = "unsolvable"

    def add_generate_options(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("--colors", type=at_least(1), default=6, metavar="K", help="default: 6")
        add("--par", type=at_least(0), metavar="N", help="the proven fewest moves")
        add("--unique", action="store_true", help="with exactly one best solution")
        gap = "always taking the most cells needs at least N moves more than par"
        add("--greedy-gap", type=at_least(0), default=0, metavar="N", help=gap)

    def generate(
        self, arguments: Namespace, start: Cell | None, rng: "np.random.Generator"
    ) -> Puzzle:
        from studio.flood.design.generator import generate
        from studio.flood.design.tuning import Target

        size = arguments.rows, arguments.cols, arguments.colors
        target = Target(arguments.par, greedy_gap=arguments.greedy_gap, unique=arguments.unique)
        return generate(blank_puzzle(*size, arguments.tiling, start or (0, 0)), target, rng)

    def solve(self, puzzles: Sequence[Any], arguments: Namespace, progress: Progress) -> Results:
        jobs = arguments.jobs
        solve: Solver = partial(solver.solve, cores=cores_for(jobs))
        if arguments.method == "textbook":
            solve, jobs = _textbook, 1
        if arguments.count:
            solve = partial(_solve_and_count, solve)
        return solve_all(solve, [puzzle.board for puzzle in puzzles], arguments, progress, jobs)

    def remarks(self, result: Result) -> tuple[dict[str, Any], str, str]:
        if not isinstance(result, _Counted):
            return super().remarks(result)
        count = result.best_solutions
        words = f"{count} best solution{'s' * (count != 1)}"
        words = "best solutions not counted" if count is None else words
        return {"best_solutions": count}, f" ({words})" * result.optimal, result.why_not

    def recorded_games(self, job: Job) -> list[dict[str, object]]:
        from studio.flood.dealing import FILE_NAME, GameLog

        return read_log(GameLog(data_folder() / FILE_NAME, read_only=True), job)


def _textbook(board: FloodBoard, *, memory_mb: float, **terms: Any) -> Bounded[int]:
    from studio.flood.textbook import solve_textbook

    return solve_textbook(board, **terms)


def _solve_and_count(
    solve: Solver, board: FloodBoard, *, time_limit: float | None, **terms: Any
) -> _Counted:
    """The count gets the time that the proof leaves."""
    from studio.flood.design.counting import best_solutions

    found = solve(board, time_limit=time_limit, **terms)
    counted = partial(_Counted, found.moves, found.lower_bound, found.nodes, found.seconds)
    if not found.optimal:
        return counted(why_not="par is not proven, so the best solutions were not counted")
    left = None if time_limit is None else time_limit - found.seconds
    try:
        return counted(best_solutions(board, len(found.moves), time_limit=left, **terms).count)
    except UnmetError as error:
        return counted(why_not=str(error))
