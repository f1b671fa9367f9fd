"""`convert`: any file that the studio reads to any that it writes."""

from argparse import Namespace

from studio.cli.console import DONE
from studio.cli.inputs import read, tell_assumptions
from studio.cli.outputs import choose_target, write


def run(arguments: Namespace) -> int:
    target = choose_target(arguments.output, arguments.to)
    reading = read(arguments)
    tell_assumptions(arguments, reading)
    puzzles = reading.puzzles
    if arguments.pencil:
        from studio.mines.pencil.layout import with_pencil_puzzles

        puzzles = tuple(with_pencil_puzzles(puzzles))
    write(arguments.output, target, puzzles, reading.details)
    return DONE
