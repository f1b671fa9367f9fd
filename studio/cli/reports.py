"""The subcommands that print their answers, but for `analyze`."""

import json
from argparse import Namespace
from contextlib import closing
from itertools import chain
from pathlib import Path
from typing import Any

from studio.base.errors import StudioError, UnmetError
from studio.base.paths import data_folder
from studio.board.geometry import SQUARES
from studio.board.grid import cell_name
from studio.board.kind import games
from studio.board.puzzle import Puzzle
from studio.cli.inputs import file_name, read, tell_assumptions
from studio.commands import bounds_text, commands_of
from studio.console import DONE, UNMET, Progress, complain, one_line
from studio.files.errors import FormatError, NoBoardsError
from studio.files.registry import FORMATS
from studio.results import SolveResult, results_csv


def solve(arguments: Namespace) -> int:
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


def info(arguments: Namespace) -> int:
    reading = read(arguments)
    tell_assumptions(arguments, reading)
    assumed = any(getattr(puzzle.board, "total_assumed", False) for puzzle in reading.puzzles)
    if assumed and not reading.total_guessed:
        complain(f"{file_name(arguments)}: A position's number of mines is only assumed.")
    if reading.title and not arguments.json and len(reading.puzzles) > 1:
        print(one_line(reading.title))
    with Progress(len(reading.puzzles), "puzzle") as progress:
        for number, puzzle in enumerate(reading.puzzles, 1):
            fields, phrases = facts_of(puzzle)
            title = f"{one_line(puzzle.title)}: " if puzzle.title else ""
            progress.advance()
            with progress.aside():
                if arguments.json:
                    print(json.dumps(fields | {"format": reading.format.name}))
                else:
                    print(f"{number}. {title}{'; '.join(phrases)}")
    return DONE


def facts_of(puzzle: Puzzle) -> tuple[dict[str, Any], list[str]]:
    board, (own_fields, own_phrases) = puzzle.board, puzzle.kind.facts(puzzle)
    start = None if board.start is None else [board.start[0] + 1, board.start[1] + 1]
    fields = {"game": puzzle.game, "rows": board.rows, "cols": board.cols, "start": start}
    phrases = [f"{puzzle.kind.label}, {board.rows} × {board.cols}"]
    if board.tiling is not SQUARES:
        phrases.append(f"tiling: {board.tiling.name}")
    if board.start is not None:
        phrases.append(f"start: {cell_name(board.start)}")
    fields |= own_fields | {"title": puzzle.title, "tiling": board.tiling.name}
    return fields, phrases + own_phrases


def check(arguments: Namespace) -> int:
    from studio.files.publishing import check_pack

    reading = read(arguments)
    tell_assumptions(arguments, reading)
    status = DONE
    with Progress(len(reading.puzzles), "puzzle") as progress:
        for finding in check_pack(reading.puzzles, progress.job()):
            number, title = finding.index + 1, reading.puzzles[finding.index].title
            named = f"puzzle {number} ({one_line(title)})" if title else f"puzzle {number}"
            with progress.aside():
                if not finding.fault:
                    complain(f"{file_name(arguments)}: {named}: {finding.message}")
                    continue
                status = UNMET
                fields = {"puzzle": number, "message": finding.message}
                print(json.dumps(fields) if arguments.json else f"{named}: {finding.message}")
    return status


def stats(arguments: Namespace) -> int:
    import logging

    # What the window would log is said here in one line.
    logging.getLogger().addHandler(logging.NullHandler())
    with Progress(1, "game") as progress:
        logs = [commands_of(name).recorded_games(progress.job()) for name in games()]
    recorded = sorted(chain(*logs), key=lambda game: str(game["played"]))
    if arguments.json:
        for game in recorded:
            print(json.dumps(game))
    else:
        print(results_csv(recorded), end="")
    return DONE


def import_replays(arguments: Namespace) -> int:
    from studio.mines import game_log, importing

    log = game_log.GameLog(data_folder() / game_log.FILE_NAME)
    with closing(log), Progress(1, "file") as progress:
        done = importing.import_replays(log, list(map(Path, arguments.paths)), progress.job())
    for problem in done.problems.values():
        complain(problem)
    for path in done.known:
        complain(f"{path}: the history has this game already")
    if trouble := log.database.trouble:
        raise UnmetError(f"cannot write {log.database.path}: {trouble}")
    print(f"replays added: {done.added}")
    return UNMET if done.problems else DONE


def formats(arguments: Namespace) -> int:
    for entry in FORMATS.values():
        ways = ", ".join(["read"] * entry.readable + ["write"] * entry.writable)
        label = "Drawing" if entry.drawing else entry.label
        print(f"{entry.name:14}{ways:13}{label} ({' '.join(entry.extensions)})")
    return DONE


def desktop_entry(arguments: Namespace) -> int:
    from studio.app.desktop import install, remove

    print(f"Removed {remove()}" if arguments.remove else f"Wrote {install(complain)}")
    return DONE
