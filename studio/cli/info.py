"""`info`: what each puzzle of a file is."""

import json
from argparse import Namespace
from typing import Any

from studio.board.grid import cell_name
from studio.cli.console import DONE, Progress, complain, one_line
from studio.cli.inputs import file_name, read, tell_assumptions
from studio.files.pack import Puzzle


def run(arguments: Namespace) -> int:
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
    if board.start is not None:
        phrases.append(f"start: {cell_name(board.start)}")
    return fields | own_fields | {"title": puzzle.title}, phrases + own_phrases
