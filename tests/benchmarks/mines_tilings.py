"""Times chances and par on each tiling beside squares, and a click under No luck."""

import argparse
from statistics import median

import numpy as np

from studio.board.geometry import SQUARES
from studio.board.grid import cells_of
from studio.board.tilings import TILINGS
from studio.mines.clicks import solve
from studio.mines.design import deal
from studio.mines.design.fairness import begin
from studio.mines.logic import analyze, best_cell
from studio.mines.logic.deduction import OPENED, Reasoning
from studio.mines.logic.luck import no_luck
from studio.mines.presets import levels_on
from studio.mines.rules import GameState
from tests.benchmarks.mines_analysis import cpu_ms
from tests.benchmarks.reporting import report_at_most

SECONDS, FIRST_SEED = 1, 7000


def boards(preset, count):
    shape, start = (preset.rows, preset.cols), (preset.rows // 2, preset.cols // 2)
    return [
        deal(shape, preset.mines, start, opening=True, tiling=preset.tiling, seed=seed)
        for seed in range(FIRST_SEED, FIRST_SEED + count)
    ]


def stuck_games(board):
    """Each state in which single numbers are stuck, in a game that never hits a mine."""
    play = begin(board)
    while not play.advance(Reasoning.ONE_NUMBER):
        yield (state := GameState(board, play.mask(OPENED), np.zeros(board.shape, np.int8)))
        cell = best_cell(analyze(state.position))
        if board.mines[cell]:
            return
        play.open([board.geometry.spot(cell)])


def main(argv=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--boards", type=int, default=61)
    count = parser.parse_args(argv).boards
    solve(deal((9, 9), 10))
    for level in 1, 2:
        on_squares = {}
        for tiling in SQUARES, TILINGS["hexagon"], TILINGS["triangle"]:
            preset = list(levels_on(tiling))[level]
            dealt = boards(preset, count)
            games = [state for board in dealt for state in stuck_games(board)]
            for work, ms in (
                ("chances", median(cpu_ms(analyze, state.position) for state in games)),
                ("par", median(cpu_ms(solve, board, time_limit=SECONDS) for board in dealt)),
            ):
                ratio = ms / on_squares.setdefault(work, ms)
                report_at_most(f"{preset.size}, {tiling}: {work}, {ms:.2f} ms", ratio, 3, "times")
            clicks = [(state, cells_of(state.covered)) for state in games[:60]]
            times = [cpu_ms(no_luck, state, [c]) for state, cells in clicks for c in cells[::60]]
            report_at_most(f"  No luck (median {median(times):.1f} ms), slowest", max(times), 50)


if __name__ == "__main__":
    main()
