"""Minesweeper on the command line, but for `analyze`."""

import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from typing import Any

import numpy as np

from studio.base.errors import InputError
from studio.base.jobs import Job
from studio.base.paths import data_folder
from studio.board.grid import Cell
from studio.board.puzzle import Puzzle
from studio.commands import GameCommands, read_log
from studio.console import at_least, complain
from studio.mines.board import MinePuzzle


class MineCommands(GameCommands):
    def add_generate_options(self, parser: ArgumentParser) -> None:
        add, levels = parser.add_argument, ("easy", "medium", "hard", "evil")
        add("--mines", type=at_least(0), metavar="N", help="default: one cell in six")
        add("--no-guess", action="store_true", help="logic alone clears each board")
        hardest = "the hardest step needs one number, two, or more; evil needs more again and again"
        add("--difficulty", type=str.lower, choices=levels, help=f"with --no-guess: {hardest}")
        add("--3bv", dest="three_bv", type=_span, metavar="LOW-HIGH", help="the range of 3BV")
        add("--pencil", action="store_true", help="puzzles for paper, with no clue to spare")

    def generate(
        self, arguments: Namespace, start: Cell | None, rng: "np.random.Generator"
    ) -> Puzzle:
        from studio.mines.dealing import Span, deal

        shape = arguments.rows, arguments.cols
        terms: dict[str, Any] = {"seed": rng, "tiling": arguments.tiling}
        total = shape[0] * shape[1] // 6 if arguments.mines is None else arguments.mines
        span = arguments.three_bv and Span(*arguments.three_bv)
        difficulty = arguments.difficulty
        if arguments.pencil:
            from studio.mines.pencil.choosing import generate

            if start is not None:
                raise InputError("a pencil puzzle has no start; leave out --start")
            if span or difficulty:
                raise InputError(f"--{'3bv' if span else 'difficulty'} does not go with --pencil")
            total = max(total, 1) if arguments.mines is None else total
            return MinePuzzle(generate(shape, total, **terms))
        if arguments.no_guess:
            from studio.mines.design import Difficulty, deal_no_guess

            terms["difficulty"] = difficulty and Difficulty(difficulty)
            return MinePuzzle(deal_no_guess(shape, total, start, three_bv=span, **terms))
        if difficulty:
            raise InputError("only a board that needs no guess has a difficulty; add --no-guess")
        return MinePuzzle(deal(shape, total, start, three_bv=span, **terms))

    def recorded_games(self, job: Job) -> list[dict[str, object]]:
        from studio.mines.game_log import FILE_NAME, GameLog

        recorded = read_log(GameLog(data_folder() / FILE_NAME, read_only=True), job)
        if lacking := sum(game["zini"] is None for game in recorded):
            complain(
                f"games whose figures are not all worked out: {lacking}; "
                "the window's Statistics does that while it is open, if the recording is sound"
            )
        return recorded


def _span(text: str) -> tuple[int, int]:
    ends = re.fullmatch(r"\s*(\d{1,9})\s*-\s*(\d{1,9})\s*", text)
    if not ends or int(ends[1]) > int(ends[2]):
        raise ArgumentTypeError(f"expected LOW-HIGH, the lower first, as in 30-40, not {text!r}")
    return int(ends[1]), int(ends[2])
