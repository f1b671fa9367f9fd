"""`info`: what each puzzle of a file is."""

import json
from argparse import Namespace
from typing import Any

from studio.cli.console import DONE, Progress, complain, one_line
from studio.cli.inputs import file_name, read, tell_assumptions
from studio.common.grid import cell_name, cells_of
from studio.common.text import tr_count
from studio.flood.board import FloodPuzzle
from studio.formats.grid.numbering import used_colors
from studio.formats.puzzle import Puzzle
from studio.mines.board import FLAGGED, MinePuzzle, Position, PositionPuzzle

Facts = dict[str, Any]

_PHRASES = {
    "colors": "colors: {}",
    "mines": "mines: {}",
    "3bv": "3BV: {}",
    "openings": "openings: {}",
    "limit": "move limit: {}",
    "played": "moves played: {}",
    "result": "recorded game: {}",
    "seconds": "time: {:.3f} s",
}


def run(arguments: Namespace) -> int:
    reading = read(arguments)
    tell_assumptions(arguments, reading)
    positions = (puzzle.board for puzzle in reading.puzzles if isinstance(puzzle, PositionPuzzle))
    if not reading.total_guessed and any(position.total_assumed for position in positions):
        complain(f"{file_name(arguments)}: A position's number of mines is only assumed.")
    if reading.title and not arguments.json and len(reading.puzzles) > 1:
        print(one_line(reading.title))
    with Progress(len(reading.puzzles), "puzzle") as progress:
        for number, puzzle in enumerate(reading.puzzles, 1):
            facts = facts_of(puzzle) | {"format": reading.format.name}
            progress.advance()
            with progress.aside():
                print(json.dumps(facts) if arguments.json else _sentence(number, puzzle, facts))
    return DONE


def facts_of(puzzle: Puzzle) -> Facts:
    board = puzzle.board
    start = None if board.start is None else [board.start[0] + 1, board.start[1] + 1]
    facts: Facts = {"game": puzzle.game, "rows": board.rows, "cols": board.cols, "start": start}
    match puzzle:
        case FloodPuzzle():
            facts |= _flood_facts(puzzle)
        case MinePuzzle():
            facts |= _mine_facts(puzzle)
        case PositionPuzzle():
            facts |= _position_facts(puzzle.board)
    return facts | {"title": puzzle.title}


def _flood_facts(puzzle: FloodPuzzle) -> Facts:
    board = puzzle.board
    labels = (*board.symbols, None)
    return {
        "cells": [[labels[color] for color in row] for row in board.cells.tolist()],
        "colors": len(used_colors(board)),
        "limit": puzzle.limit,
        "solution": None if puzzle.solution is None else [labels[m] for m in puzzle.solution],
        "history": [labels[move] for move in puzzle.history],
        "played": puzzle.played,
    }


def _mine_facts(puzzle: MinePuzzle) -> Facts:
    from studio.mines.metrics import openings, three_bv

    board = puzzle.board
    facts: Facts = {
        "cells": board.counts.tolist(),
        "mines": board.total,
        "3bv": None if board.pencil else three_bv(board),
        "openings": None if board.pencil else openings(board),
        "no_guess": None,
        "open": [[row + 1, col + 1] for row, col in cells_of(board.clues)],
        "pencil": board.pencil,
        "unique": None,
    }
    if board.clues.any():
        from studio.mines.pencil.uniqueness import is_unique

        facts["unique"] = is_unique(board)
    if board.start is not None:
        from studio.mines.design import verdict

        facts["no_guess"] = verdict(board).fair
    if puzzle.recording is not None:
        from studio.mines.playthrough import Playthrough

        score = Playthrough(board, puzzle.recording).score()
        result = "unfinished" if score.outcome.value == "playing" else score.outcome.value
        facts |= {"result": result, "seconds": score.time_ms / 1000}
    return facts


def _position_facts(position: Position) -> Facts:
    return {
        "cells": [[n if n >= 0 else None for n in row] for row in position.cells.tolist()],
        "mines": position.total,
        **dict.fromkeys(("3bv", "openings", "no_guess", "unique")),
        "flags": [[row + 1, col + 1] for row, col in cells_of(position.cells == FLAGGED)],
    }


def _kind(puzzle: Puzzle) -> str:
    match puzzle:
        case FloodPuzzle():
            return "Flood-it"
        case MinePuzzle():
            return "Pencil Minesweeper" if puzzle.board.pencil else "Minesweeper"
        case PositionPuzzle():
            return "Minesweeper position"


def _sentence(number: int, puzzle: Puzzle, facts: Facts) -> str:
    board = puzzle.board
    parts = [f"{_kind(puzzle)}, {board.rows} × {board.cols}"]
    if board.start is not None:
        parts.append(f"start: {cell_name(board.start)}")
    parts += [
        phrase.format(facts[key])
        for key, phrase in _PHRASES.items()
        if facts.get(key) is not None and (key != "played" or facts["history"])
    ]
    if facts.get("solution") is not None:
        moves = tr_count("{n} move", "{n} moves", len(facts["solution"]))
        parts.append(f"stored solution: {moves}")
    if facts.get("no_guess") is not None:
        parts.append("needs no guess" if facts["no_guess"] else "needs a guess")
    if facts.get("pencil"):
        parts.append(f"clues: {len(facts['open'])}")
        if facts["unique"] is not None:
            parts.append("one solution" if facts["unique"] else "more than one solution")
    title = f"{one_line(puzzle.title)}: " if puzzle.title else ""
    return f"{number}. {title}{'; '.join(parts)}"
