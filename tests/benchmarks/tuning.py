"""Generates every par from 5 to 23 on 10 × 10 with 6 colors, and tunes boards by a few moves."""

import argparse
import statistics
import time

import numpy as np

from studio.base.errors import UnmetError
from studio.board.tilings import TILINGS
from studio.flood.dealing import Preset
from studio.flood.design.difficulty import assess
from studio.flood.design.tuning import Target, tune
from studio.flood.solver import solve
from studio.flood.solver.kernel import KERNEL
from tests.flood.boards import random_board
from tests.flood.repainting import generate

PARS = range(5, 24)
TARGET_SECONDS = 5


def timed(run, *args, **options):
    began = time.process_time()
    try:
        result = run(*args, **options)
    except UnmetError:
        result = None
    return result, time.process_time() - began


def main(argv=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=5)
    rngs = [np.random.default_rng(seed) for seed in range(parser.parse_args(argv).seeds)]
    KERNEL.load()
    unit = statistics.mean(timed(solve, random_board(10, 10, 6, rngs[0]))[1] for _ in range(200))

    print("par  found  median CPU s  worst CPU s  worst, in solves of a random board")
    slowest, missed = 0, 0
    for par in PARS:
        runs = [timed(generate, 10, 10, 6, rng, par=par) for rng in rngs]
        found = sum(bool(made) and len(solve(made.board).moves) == par for made, _ in runs)
        seconds = [taken for _, taken in runs]
        slowest, missed = max(slowest, *seconds), missed + len(runs) - found
        median, worst = statistics.median(seconds), max(seconds)
        print(f"{par:3}  {found:5}  {median:12.2f}  {worst:11.2f}  {worst / unit:6.0f}")

    print("\nTuning 14 × 14, 6 colors\nstep  reached  median cells changed  median CPU s")
    for step in -4, -2, -1, 1, 2, 4:
        boards = [(random_board(14, 14, 6, rng), rng) for rng in rngs]
        runs = [
            timed(tune, board, Target(len(solve(board).moves) + step), rng) for board, rng in boards
        ]
        reached = sum(tuned.reached for tuned, _ in runs)
        cells = statistics.median(int(tuned.changed.sum()) for tuned, _ in runs)
        median = statistics.median(taken for _, taken in runs)
        print(f"{step:+4}  {reached:7}  {cells:20}  {median:12.2f}")

    print("\nAs many cells as 14 × 14, 6 colors\ntiling    mean par  proof, ms  rating, ms")
    for name in "square", "hexagon", "triangle":
        size = Preset(14, 14, 6).on(TILINGS[name])[:3]
        boards = [random_board(*size, rng, tiling=TILINGS[name]) for rng in rngs * 10]
        solutions, proofs = zip(*(timed(solve, board) for board in boards), strict=True)
        par = statistics.mean(len(solution.moves) for solution in solutions)
        rating = statistics.mean(timed(assess, board)[1] for board in boards)
        print(f"{name:9} {par:8.1f}  {1000 * statistics.mean(proofs):9.2f}  {1000 * rating:10.0f}")

    met = not missed and slowest <= TARGET_SECONDS
    print(f"\nGenerating: {missed} missed, slowest {slowest:.2f} s")
    print(f"Target: none missed, each within {TARGET_SECONDS} s: {'met' if met else 'MISSED'}")


if __name__ == "__main__":
    main()
