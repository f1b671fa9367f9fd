"""The command line. A subcommand imports only what it needs, and none needs a display."""

import atexit
import gc
import math
import os
import re
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace, RawDescriptionHelpFormatter
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, NoReturn

from studio import console
from studio.base.errors import InputError, StudioError
from studio.base.jobs import Stopped
from studio.console import PROGRAM, UNMET, at_least, complain


def main(argv: Sequence[str] | None = None) -> int:
    """Returns the exit status."""
    console.prepare_streams()
    try:
        try:
            return _run(list(sys.argv[1:] if argv is None else argv))
        finally:
            if sys.stdout is not None:
                sys.stdout.flush()
    except StudioError as error:
        complain(str(error))
        return console.BAD_INPUT if isinstance(error, InputError) else UNMET
    except (KeyboardInterrupt, Stopped):
        return console.INTERRUPTED
    except MemoryError:
        complain("there is not enough memory")
        return UNMET
    except OSError as error:
        # A reader that has seen enough, such as `head`, is no reason to complain.
        if not console.reader_left(error):
            complain(f"{error.filename or 'standard output'}: {error.strerror or error}")
        console.discard(sys.stdout)
        return UNMET


def _run(argv: list[str]) -> int:
    # NumPy would start a pool of threads for large matrices, of which there are none.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        arguments = parse(argv)
    except SystemExit as finished:
        return int(finished.code or 0)
    except InputError as error:
        if sys.stderr is None:
            from studio.app.crash_handler import refuse

            refuse(str(error))
        raise
    if arguments.command is None:
        from studio.app.launch import run

        return run(arguments.files)
    # Collecting garbage on the way out would take a tenth of a short command's time.
    atexit.register(gc.freeze)
    status: int = resolve_name(f"studio.cli.{arguments.run}")(arguments)
    return status


class _Parser(ArgumentParser):
    """Raises InputError where argparse would print its usage and exit."""

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message} (see {self.prog} --help)")


def parse(argv: list[str]) -> Namespace:
    """`command` is None for the window."""
    if argv and (name := argv[0]) in _COMMANDS:
        run, options, summary = _COMMANDS[name]
        parser = _Parser(f"{PROGRAM} {name}", description=f"{summary[0].upper()}{summary[1:]}.")
        _add(parser, options)
        if name == "generate":
            _add_games(parser)
        return parser.parse_args(argv[1:], Namespace(command=name, run=run))
    commands = "".join(f"  {name:15}{summary}\n" for name, (*_, summary) in _COMMANDS.items())
    parser = _Parser(
        PROGRAM,
        usage="%(prog)s [FILE ...]\n       %(prog)s COMMAND [options]",
        description="Design, solve and play Flood-it and Minesweeper.\n"
        "Without a command, the window opens.",
        epilog=f"commands:\n{commands}\nFor a command's options: {PROGRAM} COMMAND --help",
        formatter_class=RawDescriptionHelpFormatter,
    )
    parser.add_argument("files", nargs="*", metavar="FILE", help="files to open in the window")
    parser.add_argument("--version", action="store_true", help="print the version")
    arguments = parser.parse_args(argv, Namespace(command=None))
    if arguments.version:
        from importlib.metadata import version

        print(PROGRAM, version(PROGRAM))
        parser.exit()
    for name in arguments.files[:1]:
        if re.fullmatch("[a-z-]{2,}", name) and not Path(name).exists():
            parser.error(f"{name} is neither a file nor one of {', '.join(_COMMANDS)}")
    return arguments


def _seconds(text: str) -> float:
    with suppress(ValueError):
        if 0 <= float(text) < math.inf:
            return float(text)
    raise ArgumentTypeError(f"expected a number of seconds, not {text!r}")


def _start(text: str) -> tuple[int, int] | str:
    if text.lower() in ("center", "centre"):
        return "center"
    cell = re.fullmatch(r"\s*0*([1-9]\d{0,8})\s*,\s*0*([1-9]\d{0,8})\s*", text)
    if not cell:
        raise ArgumentTypeError(f"expected ROW,COL counted from 1, or center, not {text!r}")
    return int(cell[1]) - 1, int(cell[2]) - 1


def _add(parser: ArgumentParser, names: str) -> None:
    """Adds the arguments with these names."""
    from studio.board.kind import games
    from studio.board.tilings import TILINGS

    def add(name: str, metavar: str | None, help: str, **terms: Any) -> None:
        if name in names.split():
            parser.add_argument(name, help=help, metavar=metavar, **terms)

    add("file", "FILE", "the file to read, or - for standard input")
    add("output", "OUT", "the file to write, or - with --to")
    add("paths", "PATH", "a replay, or a folder of them", nargs="+")
    add("--format", "NAME", f"the file's format: see {PROGRAM} formats", type=str.lower)
    add("--game", None, "the file's game", choices=list(games()))
    add("--signs", "ROLE=SIGN,...", "what Minesweeper signs mean: covered=x,zero=.")
    add("--target", "SYMBOL", "the color that Free Flood-it ends in")
    add("--tiling", None, "the shape of the cells", type=str.lower, choices=TILINGS)
    add("--start", "ROW,COL|center", "the start cell, counted from 1", type=_start)
    add("--mines", "N", "the number of mines of a position", type=at_least(0))
    add("--to", "NAME", "the format to write, whatever the extension", type=str.lower)
    add("--time-limit", "SECONDS", "for each board", type=_seconds)
    add("--memory", "MB", "for all jobs (default: 512)", type=at_least(1), default=512)
    add("--jobs", "N", "threads (default: one for each core)", type=at_least(1))
    add("--method", None, "default: fast", choices=("fast", "textbook"), default="fast")
    for name in filter(_SWITCHES.__contains__, names.split()):
        parser.add_argument(name, action="store_true", help=_SWITCHES[name])


def _add_games(parser: ArgumentParser) -> None:
    from studio.board.kind import games
    from studio.commands import commands_of

    choice = parser.add_subparsers(dest="game", required=True, metavar="|".join(games()))
    for name, kind in games().items():
        game = choice.add_parser(name, help=f"{kind.label} boards")
        add = game.add_argument
        add("--rows", type=at_least(1), required=True, metavar="R")
        add("--cols", type=at_least(1), required=True, metavar="C")
        add("--count", type=at_least(1), default=1, metavar="N", help="boards (default: 1)")
        add("--seed", type=int, metavar="S", help="the same seed gives the same boards")
        add("-o", "--output", default="-", metavar="FILE", help="default: standard output")
        _add(game, "--to --tiling --start")
        commands_of(name).add_generate_options(game)


_SWITCHES = {
    "--json": "print one JSON object on each line",
    "--count": "also count a Flood-it board's best solutions",
    "--pencil": "turn positions with one layout into pencil puzzles",
    "--no-solutions": "leave the solutions out",
    "--no-hints": "offer no hints in a web page",
    "--black-and-white": "name each color by its symbol in a PDF",
    "--remove": "take the entry out again",
}
_INPUT = "file --format --game --signs --target --tiling --start"
_SOLVE = f"{_INPUT} --json --count --time-limit --memory --jobs --method"
_DESCRIBE = f"{_INPUT} --mines --json"
_CONVERT = f"{_INPUT} output --to --mines --pencil --no-solutions --no-hints --black-and-white"
# For each command: the function of this package that runs it, its arguments, and a summary.
_COMMANDS = {
    "solve": ("reports:solve", _SOLVE, "print the par of each board, in moves or clicks"),
    "info": ("reports:info", _DESCRIBE, "describe each puzzle of a file"),
    "analyze": ("analyze:run", _DESCRIBE, "give the chance of a mine under each covered cell"),
    "generate": ("outputs:generate", "", "make random boards"),
    "convert": ("outputs:convert", _CONVERT, "write a file in another format, or as a picture"),
    "check": ("reports:check", _DESCRIBE, "name each fault that would spoil a pack for players"),
    "stats": ("reports:stats", "--json", "print the recorded games, as CSV"),
    "import": ("reports:import_replays", "paths", "add replays to the recorded games"),
    "formats": ("reports:formats", "", "list the formats that --format and --to can name"),
    "desktop-entry": ("reports:desktop_entry", "--remove", "add the studio to the desktop's menu"),
}
