"""Writes the puzzles of `convert` and `generate`, and warns of what the format drops."""

import sys
from collections.abc import Sequence

from studio.base.atomic import write_atomically
from studio.base.errors import InputError, UnmetError
from studio.board.puzzle import NO_DETAILS, PackDetails
from studio.cli.console import PROGRAM, Progress, complain
from studio.files.pack import Puzzle
from studio.files.registry import FORMATS, Format, format_for_path
from studio.files.writing import losses
from studio.ui.export import export


def choose_target(path: str, name: str | None, default: Format | None = None) -> Format:
    target = FORMATS.get(name) if name else format_for_path(path) or default
    if target is None or not target.writable:
        problem = f"cannot write the format {name}" if name else f"{path}: unknown extension"
        raise InputError(f"{problem}; choose a format with --to (see {PROGRAM} formats)")
    return target


def write(
    path: str, target: Format, puzzles: Sequence[Puzzle], details: PackDetails = NO_DETAILS
) -> None:
    name = "standard output" if path == "-" else path
    found: list[str] = []
    with Progress(len(puzzles), "board") as progress:
        try:
            data = export(target.name, puzzles, progress.job(), details=details, warn=found.append)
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
