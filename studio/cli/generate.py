"""`generate`: random boards of any game."""

from argparse import Namespace

import numpy as np

from studio.board.grid import check_size
from studio.cli.console import DONE, Progress
from studio.cli.game_commands import commands_of
from studio.cli.outputs import choose_target, write
from studio.files.limits import FileBudget
from studio.files.registry import NATIVE
from studio.files.source import start_cell


def run(arguments: Namespace) -> int:
    target = choose_target(arguments.output, arguments.to, NATIVE)
    shape, seed = (arguments.rows, arguments.cols), arguments.seed
    check_size(*shape)
    FileBudget().boards(arguments.count, arguments.count * shape[0] * shape[1])
    start = None if arguments.start is None else start_cell(arguments.start, shape)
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
