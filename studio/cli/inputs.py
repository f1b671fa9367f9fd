"""Reads the FILE of a subcommand, and says what had to be assumed."""

import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from typing import BinaryIO

from studio.base.errors import InputError
from studio.console import PROGRAM, complain, shell_quoted
from studio.files.errors import FormatError
from studio.files.reading import Reading, open_file, read_bytes, stream_bytes, wrong_game
from studio.files.registry import FORMATS


def file_name(arguments: Namespace) -> str:
    return "standard input" if arguments.file == "-" else str(arguments.file)


@contextmanager
def opened(arguments: Namespace) -> Iterator[BinaryIO]:
    if arguments.format not in (None, *(name for name, each in FORMATS.items() if each.readable)):
        raise InputError(f"no format is called {arguments.format} (see {PROGRAM} formats)")
    if arguments.file != "-":
        with open_file(arguments.file) as file:
            yield file
    elif sys.stdin is None:
        raise InputError("standard input is closed")
    else:
        yield sys.stdin.buffer


def read(
    arguments: Namespace, implied: str | None = None, data: bytes | None = None, needed: bool = True
) -> Reading:
    """Reads the file. An `implied` game settles a doubt, but turns no mines into colors.

    If it is `needed`, a file that holds none of it is refused. Only Flood-it is ever not needed.
    """
    name = file_name(arguments)
    if data is None:
        with opened(arguments) as stream:
            data = stream_bytes(stream, name)

    keys = "format", "start", "mines", "signs", "tiling", "target"
    chosen = {key: vars(arguments).get(key) for key in keys}
    reading = read_bytes(data, name=name, game=arguments.game, **chosen)
    if implied:
        if any(other.options.get("game") == implied for other in reading.alternatives):
            first, reading = reading, read_bytes(data, name=name, game=implied, **chosen)
            if not (needed or first.must_ask):
                reading.notes += (f"Read as Flood-it; for {first.taken}, add --game mines.",)
        if needed and all(puzzle.game != implied for puzzle in reading.puzzles):
            raise wrong_game(implied, reading.puzzles[0], name)
        reading.alternatives = tuple(o for o in reading.alternatives if "game" not in o.options)
    elif reading.must_ask:
        cause = "a grid of only 0 and 1 fits both games; add --game flood or --game mines"
        raise FormatError(cause, name=name)
    return reading


def tell_assumptions(arguments: Namespace, reading: Reading) -> None:
    for sentence in reading.assumptions(_add_flag):
        complain(f"{file_name(arguments)}: {sentence}")


def _add_flag(key: str, value: object) -> str:
    text = ",".join(map(str, value)) if isinstance(value, tuple) else str(value)
    return f"add --{key} {shell_quoted(text)}"
