"""`analyze`: the chance of a mine under each covered cell, for people and for bots."""

import codecs
import json
from argparse import Namespace
from collections.abc import Iterator
from itertools import chain

from studio.base.errors import InputError
from studio.base.text import tr
from studio.board.geometry import SQUARES
from studio.board.grid import cell_name, check_size
from studio.cli.inputs import file_name, opened, read, tell_assumptions
from studio.console import BAD_INPUT, DONE, complain
from studio.files.errors import FormatError
from studio.files.limits import MAX_BYTES
from studio.files.reading import stream_bytes
from studio.files.source import tiling_named
from studio.mines.board import HOLE, MinePuzzle, Position, PositionPuzzle
from studio.mines.files.storage import POSITION_CELLS, first_position
from studio.mines.logic import Analysis, Contradiction, analyze, best_cell, percent
from studio.mines.logic.hints import AnalyzeResult


def run(arguments: Namespace) -> int:
    with opened(arguments) as stream:
        lines, head = iter(lambda: stream.readline(MAX_BYTES + 1), b""), []
        for line in lines:
            head.append(line)
            if line.strip():
                break
        if head and _is_request(head[-1]) and arguments.format in (None, "lists"):
            return _answer_requests(chain(head, lines), arguments)
        data = b"".join(head) + stream_bytes(stream, file_name(arguments))
    return _answer_file(data, arguments)


def _is_request(line: bytes) -> bool:
    """Tells a bot's line from the beginning of a longer document, and from a .puzzle."""
    line = line.removeprefix(codecs.BOM_UTF8).strip()
    unfinished = line.endswith((b"{", b"[", b","))
    return line.startswith(b"{") and not (unfinished or b"\0" in line or b'"puzzles"' in line)


def _answer_requests(lines: Iterator[bytes], arguments: Namespace) -> int:
    status = DONE
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        try:
            answer = _as_json(analyze(_requested(line, arguments)))
        except InputError as error:
            answer = json.dumps({"error": str(error)})
            # That a position is impossible is an answer to a sound question.
            if not isinstance(error, Contradiction):
                complain(f"{file_name(arguments)}: line {number}: {error}")
                status = BAD_INPUT
        print(answer, flush=True)
    return status


def _answer_file(data: bytes, arguments: Namespace) -> int:
    name = file_name(arguments)
    reading = read(arguments, MinePuzzle.game, data)
    # Without a total, a grid that is all covered reads as a board that has no mine.
    no_mines = reading.format.name in ("grid", "typed") and any(
        isinstance(puzzle, MinePuzzle) and not puzzle.board.total for puzzle in reading.puzzles
    )
    if reading.total_guessed or no_mines:
        raise FormatError("the number of mines is not given; add --mines N", name=name)
    tell_assumptions(arguments, reading)
    status = DONE
    for number, puzzle in enumerate(reading.puzzles, 1):
        if not isinstance(puzzle, MinePuzzle | PositionPuzzle):
            continue
        place = f"position {number}: " * (len(reading.puzzles) > 1)
        try:
            analysis = analyze(first_position(puzzle))
        except Contradiction as error:
            complain(f"{name}: {place}{error}")
            status = BAD_INPUT
            if arguments.json:
                print(json.dumps({"error": str(error)}))
        else:
            if analysis.assumption:
                complain(f"{name}: {place}{analysis.assumption} Add --mines N.")
            gap = "\n" * (number > 1)
            print(_as_json(analysis) if arguments.json else gap + _as_grid(analysis))
    return status


def _as_json(analysis: Analysis) -> str:
    return json.dumps(vars(AnalyzeResult.of(analysis)))


def _as_grid(analysis: Analysis) -> str:
    position: Position = analysis.position
    lines = ["    " + "".join(f"{col + 1:>5}" for col in range(position.cols))]
    on_total = analysis.rough & position.total_assumed
    for row in range(position.rows):
        cells = zip(position.cells[row], analysis.chances[row], on_total[row], strict=True)
        lines.append(f"{row + 1:>4}" + "".join(f"{_cell_text(*cell):>5}" for cell in cells))
    if not analysis.exact:
        lines.append("These are estimates: the position is too hard to count exactly.")
    if on_total.any():
        lines.append(f"Chances with ~ assume a mine total of {position.total}.")
    if best := best_cell(analysis):
        risk = "safe" if analysis.safe[best] else f"a guess, {percent(analysis.chances[best])} risk"
        if analysis.safe_if_standard[best]:
            risk = f"safe if there are {position.total} mines"
        lines.append(f"Open next: {cell_name(best)} ({risk})")
    return "\n".join(lines)


def _cell_text(number: int, chance: float, on_total: bool) -> str:
    if number >= 0:
        return f"[{number}]"
    return "" if number == HOLE else "~" * bool(on_total) + percent(chance)


def _requested(line: bytes, arguments: Namespace) -> Position:
    """Takes {"rows": ["1..", "..."], "mines": 1}, and raises InputError for anything else."""
    try:
        request = json.loads(line)
    except (ValueError, RecursionError):
        request = None
    if not isinstance(request, dict):
        raise FormatError(tr("the line is not a JSON object"))
    rows, total = request.get("rows"), request.get("mines", arguments.mines)
    if not (isinstance(rows, list) and set(map(type, rows)) == {str}):
        raise FormatError(tr('"rows" must be a list of strings'))
    if type(total) is not int or total < 0:
        raise FormatError(tr('"mines" must be a whole number from 0'))
    check_size(len(rows), len(rows[0]))
    tiling = tiling_named(request.get("tiling", arguments.tiling) or SQUARES.name)
    return Position(POSITION_CELLS.grid(rows), total=total, tiling=tiling)
