"""`convert` and `generate`, which write puzzles and warn of what the format drops."""

import sys
from argparse import Namespace
from collections.abc import Sequence

import numpy as np

from studio.base.atomic import write_atomically
from studio.base.errors import InputError, UnmetError
from studio.board.geometry import SQUARES
from studio.board.grid import check_size
from studio.board.puzzle import NO_DETAILS, PackDetails, Puzzle
from studio.cli.inputs import read, tell_assumptions
from studio.commands import commands_of
from studio.console import DONE, PROGRAM, Progress, complain
from studio.files.limits import FileBudget
from studio.files.registry import FORMATS, NATIVE, format_for_path
from studio.files.source import start_cell, tiling_named
from studio.files.storage import Format
from studio.files.writing import losses
from studio.ui.export import USUAL, Options, export


def convert(arguments: Namespace) -> int:
    target = choose_target(arguments.output, arguments.to)
    reading = read(arguments)
    tell_assumptions(arguments, reading)
    puzzles = reading.puzzles
    if arguments.pencil:
        from studio.mines.pencil.uniqueness import with_pencil_puzzles

        puzzles = tuple(with_pencil_puzzles(puzzles))
    solutions, hints = not arguments.no_solutions, not arguments.no_hints
    options = Options(solutions, hints, black_and_white=arguments.black_and_white)
    write(arguments.output, target, puzzles, reading.details, options)
    return DONE


def generate(arguments: Namespace) -> int:
    target = choose_target(arguments.output, arguments.to, NATIVE)
    shape, seed = (arguments.rows, arguments.cols), arguments.seed
    check_size(*shape)
    FileBudget().boards(arguments.count, arguments.count * shape[0] * shape[1])
    start = None if arguments.start is None else start_cell(arguments.start, shape)
    arguments.tiling = tiling_named(arguments.tiling or SQUARES.name)
    make = commands_of(arguments.game).generate
    # NumPy takes no negative seed.
    rng = np.random.default_rng(None if seed is None else [abs(seed), int(seed < 0)])
    puzzles = []
    with Progress(arguments.count, "board") as progress:
        for _ in range(arguments.count):
            puzzles.append(make(arguments, start, rng))
            progress.advance()
    write(arguments.output, target, puzzles)
    return DONE


def choose_target(path: str, name: str | None, default: Format | None = None) -> Format:
    target = FORMATS.get(name) if name else format_for_path(path) or default
    if target is None or not target.writable:
        problem = f"cannot write the format {name}" if name else f"{path}: unknown extension"
        raise InputError(f"{problem}; choose a format with --to (see {PROGRAM} formats)")
    return target


def write(
    path: str,
    target: Format,
    puzzles: Sequence[Puzzle],
    details: PackDetails = NO_DETAILS,
    options: Options = USUAL,
) -> None:
    name = "standard output" if path == "-" else path
    found: list[str] = []
    with Progress(len(puzzles), "board") as progress:
        try:
            job, warn = progress.job(), found.append
            data = export(target.name, puzzles, job, details=details, warn=warn, options=options)
        except UnmetError as error:
            raise UnmetError(f"{name}: {error}") from None
    if path == "-" and sys.stdout is None:
        raise UnmetError("standard output is closed")
    if path == "-":
        rest = memoryview(data)
        # Unbuffered output takes only as much as fits.
        while rest:
            rest = rest[sys.stdout.buffer.write(rest) :]
    else:
        write_atomically(path, data)
    for warning in losses(puzzles, target, details) + found:
        complain(f"{name}: {warning}")
