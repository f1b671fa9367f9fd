"""`solve`: the par of each board."""

import json
from argparse import Namespace
from contextlib import closing

from studio.base.errors import StudioError
from studio.board.kind import games
from studio.cli.inputs import file_name, read, tell_assumptions
from studio.commands import bounds_text, commands_of
from studio.console import DONE, UNMET, Progress, complain
from studio.files.errors import FormatError, NoBoardsError
from studio.results import SolveResult


def run(arguments: Namespace) -> int:
    try:
        reading = read(arguments, arguments.game or next(iter(games())), needed=False)
    except NoBoardsError:
        # The judge's answer to a lone 0 is nothing.
        return DONE
    name, present = file_name(arguments), {puzzle.game for puzzle in reading.puzzles}
    # Moves are not clicks, so one list of numbers is about one game.
    game, *others = (game for game in games() if game in present)
    puzzles = {n: each for n, each in enumerate(reading.puzzles, 1) if each.game == game}
    if all(puzzle.kind.why_no_answer for puzzle in puzzles.values()):
        raise FormatError(next(iter(puzzles.values())).kind.why_no_answer, name=name)
    tell_assumptions(arguments, reading)
    for other in others:
        complain(f"{name}: The {games()[other].label} puzzles were left out.")
    commands, status = commands_of(game), DONE
    with (
        Progress(len(puzzles), "board") as progress,
        closing(commands.solve(list(puzzles.values()), arguments, progress)) as results,
    ):
        for (number, puzzle), result in zip(puzzles.items(), results, strict=True):
            progress.advance()
            if isinstance(result, StudioError):
                status, warning = UNMET, str(result)
                answer = json.dumps({"error": warning}) if arguments.json else commands.no_answer
            else:
                fields, words, warning = commands.remarks(result)
                answer = bounds_text(result) + words
                if arguments.json:
                    answer = json.dumps(vars(SolveResult.of(puzzle, result)) | fields)
            with progress.aside():
                if warning:
                    complain(f"{name}: board {number}: {warning}")
                print(answer, flush=True)
    return status
