"""Free Flood-it on the command line."""

from argparse import ArgumentParser, Namespace

import numpy as np

from studio.base.errors import InputError
from studio.board.grid import Cell
from studio.board.puzzle import Puzzle
from studio.commands import GameCommands
from studio.console import at_least
from studio.flood.board import blank_puzzle
from studio.free.kind import FREE


class FreeCommands(GameCommands):
    def add_generate_options(self, parser: ArgumentParser) -> None:
        parser.add_argument("--colors", type=at_least(1), default=4, metavar="K", help="default: 4")
        parser.add_argument("--par", type=at_least(0), metavar="N", help="the proven fewest moves")

    def generate(
        self, arguments: Namespace, start: Cell | None, rng: "np.random.Generator"
    ) -> Puzzle:
        from studio.flood.design.generator import generate
        from studio.flood.design.tuning import Target

        if start is not None:
            raise InputError("Free Flood-it has no start; leave out --start")
        size = arguments.rows, arguments.cols, arguments.colors
        return generate(
            FREE.adopt(blank_puzzle(*size, arguments.tiling)), Target(arguments.par), rng
        )
