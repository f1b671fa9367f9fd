"""Counts the best solutions of random boards, and makes boards that have only one."""

import statistics

import numpy as np

from studio.flood.design.counting import best_solutions
from studio.flood.solver import solve
from studio.flood.solver.kernel import KERNEL
from tests.benchmarks.reporting import report_at_most
from tests.benchmarks.tuning import timed
from tests.flood.repainting import generate
from tests.flood.solver.reference import random_board


def main():
    KERNEL.load()
    boards = [random_board(seed, 14, 14, 6) for seed in range(40)]
    proofs = [timed(solve, board) for board in boards]
    counts = [
        timed(best_solutions, b, len(s.moves)) for b, (s, _) in zip(boards, proofs, strict=True)
    ]
    seconds = [taken for _, taken in counts]
    median = statistics.median(seconds)
    report_at_most("Counting 14 × 14, 6 colors, median CPU time", median, 0.3, "s")
    ratio = median / statistics.median(taken for _, taken in proofs)
    middle = statistics.median(best.count for best, _ in counts)
    print(f"{ratio:.0f} times a proof; slowest {max(seconds):.2f} s; median count {middle:.0f}")
    for side in 10, 14:
        rngs = map(np.random.default_rng, range(5))
        runs = [timed(generate, side, side, 6, rng, unique=True) for rng in rngs]
        found, median = sum(bool(made) for made, _ in runs), statistics.median(t for _, t in runs)
        print(f"One best solution, {side} × {side}: {found} of 5 found, median {median:.1f} s")


if __name__ == "__main__":
    main()
