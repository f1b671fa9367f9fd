"""`solve`: the par of each board."""

import json
from argparse import Namespace
from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from dataclasses import asdict, dataclass
from functools import partial
from typing import Any

from studio.cli.console import DONE, UNMET, Progress, complain
from studio.cli.inputs import file_name, read, tell_assumptions
from studio.common.errors import UnmetError
from studio.common.jobs import Job
from studio.common.parallel import cores_for, solve_each
from studio.common.solving import BestSoFar, Bounded
from studio.flood import solver
from studio.flood.board import FloodBoard, FloodPuzzle
from studio.formats.errors import FormatError, NoBoardsError
from studio.mines.board import MineBoard, Position
from studio.results import NO_ANSWER, SolveResult

Results = Generator[Bounded[Any] | UnmetError, None, None]


@dataclass(frozen=True)
class _Counted(Bounded[int]):
    """A solution with the number of best ones, or with why they were not counted."""

    best_solutions: int | None = None
    why_not: str = ""


def run(arguments: Namespace) -> int:
    try:
        reading = read(arguments, arguments.game or FloodPuzzle.game, needed=False)
    except NoBoardsError:
        # The judge's answer to a lone 0 is nothing.
        return DONE
    name = file_name(arguments)
    boards = {number: puzzle.board for number, puzzle in enumerate(reading.puzzles, 1)}
    if all(isinstance(board, Position) for board in boards.values()):
        raise FormatError(NO_ANSWER, name=name)
    tell_assumptions(arguments, reading)
    floods = {number: board for number, board in boards.items() if isinstance(board, FloodBoard)}
    if 0 < len(floods) < len(boards):
        complain(f"{name}: The Minesweeper puzzles were left out.")
        boards = dict(floods)
    if arguments.count and not floods:
        complain("Only Flood-it's best solutions are counted, so --count is left out.")
    solve_boards = _pars if floods else _fewest_clicks
    status = DONE
    with (
        Progress(len(boards), "board") as progress,
        closing(solve_boards(list(boards.values()), arguments, progress)) as results,
    ):
        for number, board in boards.items():
            result = UnmetError(NO_ANSWER) if isinstance(board, Position) else next(results)
            progress.advance()
            with progress.aside():
                if isinstance(result, UnmetError):
                    complain(f"{name}: board {number}: {result}")
                    status = UNMET
                elif isinstance(result, _Counted) and result.why_not:
                    complain(f"{name}: board {number}: {result.why_not}")
                print(_answer(board, result, arguments.json), flush=True)
    return status


def _answer(
    board: FloodBoard | MineBoard | Position, result: Bounded[Any] | UnmetError, as_json: bool
) -> str:
    if isinstance(result, UnmetError) or isinstance(board, Position):
        word = "unsolvable" if isinstance(board, FloodBoard) else "no answer"
        return json.dumps({"error": str(result)}) if as_json else word
    if as_json:
        fields = asdict(SolveResult.of(board, result))
        if isinstance(result, _Counted):
            fields["best_solutions"] = result.best_solutions
        return json.dumps(fields)
    if isinstance(result, _Counted) and result.optimal:
        if (count := result.best_solutions) is None:
            return f"{_bounds(result)} (best solutions not counted)"
        return f"{_bounds(result)} ({count} best solution{'s' * (count != 1)})"
    return _bounds(result)


def _bounds(solution: Bounded[Any]) -> str:
    moves = len(solution.moves)
    return str(moves) if solution.optimal else f"{moves} (at least {solution.lower_bound})"


def _pars(boards: Sequence[Any], arguments: Namespace, progress: Progress) -> Results:
    limit, memory = arguments.time_limit, arguments.memory
    solve: Callable[..., Bounded[int]] = partial(solver.solve, cores=cores_for(arguments.jobs))
    textbook = arguments.method == "textbook"
    if textbook:
        solve = _textbook
    if arguments.count:
        solve = partial(_solve_and_count, solve)
    if textbook or (len(boards) == 1 and progress.shown):
        return _in_turn(solve, boards, progress, time_limit=limit, memory_mb=memory)
    solve_all = partial(solve_each, solve) if arguments.count else solver.solve_all
    return solve_all(boards, jobs=arguments.jobs, time_limit=limit, memory_mb=memory)


def _textbook(board: FloodBoard, *, memory_mb: float, **terms: Any) -> Bounded[int]:
    from studio.flood.textbook import solve_textbook

    return solve_textbook(board, **terms)


def _solve_and_count(
    solve: Callable[..., Bounded[int]], board: FloodBoard, *, time_limit: float | None, **terms: Any
) -> _Counted:
    """The count gets the time that the proof leaves."""
    from studio.flood.counting import best_solutions

    found = solve(board, time_limit=time_limit, **terms)
    counted = partial(_Counted, found.moves, found.lower_bound, found.nodes, found.seconds)
    if not found.optimal:
        return counted(why_not="par is not proven, so the best solutions were not counted")
    left = None if time_limit is None else time_limit - found.seconds
    try:
        return counted(best_solutions(board, len(found.moves), time_limit=left, **terms).count)
    except UnmetError as error:
        return counted(why_not=str(error))


def _fewest_clicks(boards: Sequence[Any], arguments: Namespace, progress: Progress) -> Results:
    from studio.mines import clicks

    limit, memory = arguments.time_limit, arguments.memory
    if arguments.method == "textbook":
        complain("Minesweeper has no textbook method, so the fast one is used.")
    known = [board for board in boards if isinstance(board, MineBoard)]
    if len(known) == 1 and progress.shown:
        return _in_turn(clicks.solve, known, progress, time_limit=limit, memory_mb=memory)
    return solve_each(clicks.solve, known, jobs=arguments.jobs, time_limit=limit, memory_mb=memory)


def _in_turn(
    solve: Callable[..., Bounded[Any]], boards: Sequence[Any], progress: Progress, **options: Any
) -> Results:
    """One board after another, with its bounds shown as they close in."""

    def show(search: object) -> None:
        if isinstance(search, BestSoFar):
            progress.say(_bounds(search.best))

    job = Job(show if progress.shown else None)
    for board in boards:
        try:
            yield solve(board, job=job, **options)
        except UnmetError as error:
            yield error
