"""Solves Free Flood-it on one thread: published levels, random boards and the largest boards.

--levels names a file of levels, and --peer a solver that reads region graphs, one on each line.
"""

import argparse
import json
import statistics
import subprocess
import time
from pathlib import Path

from studio.base.parallel import Cores
from studio.flood.rules import regions_of
from studio.free.areas import solves
from studio.free.solver.anytime import FreeAttempt
from tests.benchmarks.reporting import report, report_at_most
from tests.free.reference import level_board, noise


def timed(board, **terms):
    began = time.process_time()
    found = FreeAttempt.solve(board, cores=Cores(1), **terms)
    seconds = time.process_time() - began
    assert solves(board, found.moves)
    return found, seconds


def published(path):
    quick, second_game = [], []
    for level in map(json.loads, path.read_text().splitlines()):
        if level["par"] is not None:
            found, seconds = timed(level_board(level))
            assert found.optimal
            assert len(found.moves) == level["par"]
            quick += [seconds] * (level["sketch_seconds"] <= 0.5)
            second_game += [seconds] * level["name"].startswith("kami2")
    report_at_most(f"The slowest of {len(quick)} common levels", 1000 * max(quick), 50)
    print(f"Their median: {1000 * statistics.median(quick):.2f} ms")
    report_at_most(f"The slowest of KAMI 2's {len(second_game)}", max(second_game), 10, "s")


def by_peer(peer, board):
    """Returns the peer's par and CPU time."""
    regions = regions_of(board)
    edges = [(a, b) for a, others in enumerate(regions.neighbors) for b in others if a < b]
    graph = [len(regions.colors), -1, *regions.colors, len(edges), *sum(edges, ())]
    answer = subprocess.check_output([peer, "600"], input=" ".join(map(str, graph)), text=True)
    return int(answer.split()[0]), float(answer.split()[3])


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--levels", type=Path)
    parser.add_argument("--peer")
    parser.add_argument("--first-seed", type=int, default=1000)
    parser.add_argument("--boards", type=int, default=10)
    options = parser.parse_args()
    timed(noise(5, 5, 4, 0))
    if options.levels:
        published(options.levels)
    for side, colors in (14, 4), (9, 6):
        boards = [noise(side, side, colors, options.first_seed + n) for n in range(options.boards)]
        runs = list(map(timed, boards))
        assert all(found.optimal for found, _ in runs)
        name, times = f"{side} × {side}, {colors} colors", [seconds for _, seconds in runs]
        print(f"{name}: mean {1000 * statistics.mean(times):.1f} ms, most {1000 * max(times):.0f}")
        if options.peer:
            pars, others = zip(*(by_peer(options.peer, board) for board in boards), strict=True)
            assert list(pars) == [len(found.moves) for found, _ in runs]
            ratio = sum(others) / sum(times)
            report(f"{name}: {ratio:.0f} times as fast as the peer", "5 times", ratio >= 5)
    for holes in 0, 0.4:
        found, seconds = timed(noise(256, 256, 6, options.first_seed, holes))
        bounds = f"{found.lower_bound} to {len(found.moves)} moves"
        report_at_most(f"256 × 256, {holes:.0%} holes, {bounds}", seconds, 2, "s")


if __name__ == "__main__":
    main()
