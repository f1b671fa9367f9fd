"""What the subcommands ask of each game."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from functools import partial
from typing import TYPE_CHECKING, Any

from studio.base.errors import InputError, StudioError, UnmetError
from studio.base.jobs import Job
from studio.base.parallel import cores_for, solve_each
from studio.base.solving import BestSoFar
from studio.board.grid import Cell
from studio.board.kind import Result, games, load
from studio.board.puzzle import Puzzle
from studio.console import Progress, complain

if TYPE_CHECKING:
    import numpy as np

Solver = Callable[..., Result]
Results = Generator[Result | StudioError, None, None]


class GameCommands:
    """Keep a subclass's module quick to import: every subcommand's parser may load it."""

    # For a board that `solve` has no number for.
    no_answer = "no answer"

    def add_generate_options(self, parser: ArgumentParser) -> None: ...

    def generate(
        self, arguments: Namespace, start: Cell | None, rng: "np.random.Generator"
    ) -> Puzzle:
        """Makes one board, whose tiling is `arguments.tiling`."""
        raise NotImplementedError

    def solve(self, puzzles: Sequence[Any], arguments: Namespace, progress: Progress) -> Results:
        """Yields a result or an error for each puzzle, in order."""
        if arguments.count:
            complain("Only Flood-it's best solutions are counted, so --count is left out.")
        if arguments.method == "textbook":
            label = games()[puzzles[0].game].label
            complain(f"{label} has no textbook method, so the fast one is used.")
        solve = partial(_solve, cores=cores_for(arguments.jobs))
        return solve_all(solve, puzzles, arguments, progress, arguments.jobs)

    def remarks(self, result: Result) -> tuple[dict[str, Any], str, str]:
        """Returns more JSON fields, words to follow the par, and a warning."""
        return {}, "", ""

    def recorded_games(self, job: Job) -> list[dict[str, object]]:
        return []


def commands_of(game: str) -> GameCommands:
    commands: GameCommands = load(games()[game].commands)()
    return commands


def bounds_text(solution: Result) -> str:
    moves = len(solution.moves)
    return str(moves) if solution.optimal else f"{moves} (at least {solution.lower_bound})"


def _solve(puzzle: Puzzle, **terms: Any) -> Result:
    try:
        return puzzle.kind.solve(puzzle, **terms)
    except InputError as error:
        # Among others, a puzzle with no par is only one more that has no answer.
        raise UnmetError(str(error)) from None


def solve_all(
    solve: Solver, boards: Sequence[Any], arguments: Namespace, progress: Progress, jobs: int | None
) -> Results:
    """Solves the boards. If they go one at a time, their bounds are shown as they close in."""

    def show(search: object) -> None:
        if isinstance(search, BestSoFar):
            progress.say(bounds_text(search.best))

    def watched(board: Any, job: Job, **terms: Any) -> Result:
        return solve(board, job=Job(show, job), **terms)

    terms = {"jobs": jobs, "time_limit": arguments.time_limit, "memory_mb": arguments.memory}
    is_shown = progress.shown and 1 in (jobs, len(boards))
    return solve_each(watched if is_shown else solve, boards, **terms)


def read_log(log: Any, job: Job) -> list[dict[str, object]]:
    """Exports a game's log, closes it, and tells of any damage."""
    with closing(log):
        database = log.database
        if database.trouble:
            raise UnmetError(f"cannot read {database.path}: {database.trouble}")
        if database.damaged:
            complain(f"{database.path} is damaged; these are the games that are sound")
        recorded: list[dict[str, object]] = log.exported(job)
    return recorded
