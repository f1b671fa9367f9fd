"""The commands and their options."""

import math
import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace, RawDescriptionHelpFormatter
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple, NoReturn

from studio.base.errors import InputError
from studio.console import PROGRAM, at_least


class _Parser(ArgumentParser):
    """Raises InputError where argparse would print its usage and exit."""

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message} (see {self.prog} --help)")


def parse(argv: list[str]) -> Namespace:
    """`command` is None for the window."""
    if argv and argv[0] in _COMMANDS:
        name = argv[0]
        run, add_options, summary = _COMMANDS[name]
        parser = _Parser(f"{PROGRAM} {name}", description=f"{summary[0].upper()}{summary[1:]}.")
        add_options(parser)
        return parser.parse_args(argv[1:], Namespace(command=name, run=run))
    parser = _window_parser()
    arguments = parser.parse_args(argv, Namespace(command=None))
    if arguments.version:
        from importlib.metadata import version

        print(PROGRAM, version(PROGRAM))
        parser.exit()
    for name in arguments.files[:1]:
        if re.fullmatch("[a-z-]{2,}", name) and not Path(name).exists():
            parser.error(f"{name} is neither a file nor one of {', '.join(_COMMANDS)}")
    return arguments


def _window_parser() -> _Parser:
    commands = "".join(f"  {name:15}{each.summary}\n" for name, each in _COMMANDS.items())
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
    return parser


def _seconds(text: str) -> float:
    try:
        seconds = float(text)
    except ValueError:
        seconds = math.nan
    if not 0 <= seconds < math.inf:
        raise ArgumentTypeError(f"expected a number of seconds, not {text!r}")
    return seconds


def _start(text: str) -> tuple[int, int] | str:
    if text.lower() in ("center", "centre"):
        return "center"
    cell = re.fullmatch(r"\s*0*([1-9]\d{0,8})\s*,\s*0*([1-9]\d{0,8})\s*", text)
    if not cell:
        raise ArgumentTypeError(f"expected ROW,COL counted from 1, or center, not {text!r}")
    return int(cell[1]) - 1, int(cell[2]) - 1


def _add_shape(parser: ArgumentParser) -> None:
    from studio.board.tilings import TILINGS

    parser.add_argument("--tiling", type=str.lower, choices=TILINGS, help="the shape of the cells")
    parser.add_argument(
        "--start", type=_start, metavar="ROW,COL|center", help="the start cell, counted from 1"
    )


def _add_input(parser: ArgumentParser) -> None:
    from studio.board.kind import games

    parser.add_argument("file", metavar="FILE", help="the file to read, or - for standard input")
    parser.add_argument(
        "--format", metavar="NAME", type=str.lower, help=f"the file's format: see {PROGRAM} formats"
    )
    parser.add_argument("--game", choices=list(games()), help="the file's game")
    parser.add_argument(
        "--signs", metavar="ROLE=SIGN,...", help="what Minesweeper signs mean: covered=x,zero=."
    )
    parser.add_argument("--target", metavar="SYMBOL", help="the color that Free Flood-it ends in")
    _add_shape(parser)


def _add_json(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON object on each line")


def _add_total(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--mines", type=at_least(0), metavar="N", help="the number of mines of a position"
    )


def _add_to(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--to", metavar="NAME", type=str.lower, help="the format to write, whatever the extension"
    )


def _solve(parser: ArgumentParser) -> None:
    _add_input(parser)
    _add_json(parser)
    add = parser.add_argument
    add("--count", action="store_true", help="also count a Flood-it board's best solutions")
    add("--time-limit", type=_seconds, metavar="SECONDS", help="for each board")
    add("--memory", type=at_least(1), default=512, metavar="MB", help="for all jobs (default: 512)")
    add("--jobs", type=at_least(1), metavar="N", help="threads (default: one for each core)")
    add("--method", choices=("fast", "textbook"), default="fast", help="default: fast")


def _describe(parser: ArgumentParser) -> None:
    _add_input(parser)
    _add_total(parser)
    _add_json(parser)


def _generate(parser: ArgumentParser) -> None:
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
        _add_to(game)
        _add_shape(game)
        commands_of(name).add_generate_options(game)


def _convert(parser: ArgumentParser) -> None:
    _add_input(parser)
    parser.add_argument("output", metavar="OUT", help="the file to write, or - with --to")
    _add_to(parser)
    _add_total(parser)
    parser.add_argument(
        "--pencil", action="store_true", help="turn positions with one layout into pencil puzzles"
    )
    parser.add_argument("--no-solutions", action="store_true", help="leave the solutions out")
    parser.add_argument("--no-hints", action="store_true", help="offer no hints in a web page")
    parser.add_argument(
        "--black-and-white", action="store_true", help="name each color by its symbol in a PDF"
    )


def _import(parser: ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", metavar="PATH", help="a replay, or a folder of them")


def _desktop_entry(parser: ArgumentParser) -> None:
    parser.add_argument("--remove", action="store_true", help="take the entry out again")


class _Command(NamedTuple):
    """A subcommand. It is `run` by a function of this package, which is loaded only then."""

    run: str
    add_options: Callable[[ArgumentParser], None]
    summary: str


# fmt: off
_COMMANDS = {
    "solve": _Command("solve:run", _solve, "print the par of each board, in moves or clicks"),
    "info": _Command("reports:info", _describe, "describe each puzzle of a file"),
    "analyze": _Command("analyze:run", _describe,
                        "give the chance of a mine under each covered cell"),
    "generate": _Command("outputs:generate", _generate, "make random boards"),
    "convert": _Command("outputs:convert", _convert,
                        "write a file in another format, or as a picture"),
    "check": _Command("reports:check", _describe,
                      "name each fault that would spoil a pack for its players"),
    "stats": _Command("reports:stats", _add_json, "print the recorded games, as CSV"),
    "import": _Command("reports:import_replays", _import, "add replays to the recorded games"),
    "formats": _Command("reports:formats", lambda parser: None,
                        "list the formats that --format and --to can name"),
    "desktop-entry": _Command("reports:desktop_entry", _desktop_entry,
        "add the studio to the desktop's menu, and have it open .puzzle files"),
}
# fmt: on
