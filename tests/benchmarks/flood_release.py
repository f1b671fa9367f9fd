"""The Flood-it solver beside a checkout of the last release, in one run.

`proofs`, `wide`, `b24c6` and `small` measure CPU time on one thread. The other rows measure wall
time, so they need a quiet machine with two cores. Every figure is of a whole command, start-up
included. The random boards have seeds from 1000 on, which the solver was not tuned on.
"""

import argparse
import json
import statistics
import sys
import tempfile
import warnings
from pathlib import Path

from studio.flood.solver.kernel import KERNEL
from tests.benchmarks.flood import HOME, Bench, stop_delay
from tests.benchmarks.reporting import report
from tests.flood.solver.reference import random_board

FIRST_SEED = 1000
# Seeds and sides of boards that take several seconds.
LONG_SEARCHES = [(1007, 34)]


def boards(bench, side, count, first=FIRST_SEED):
    """As lines of digits, which both versions read alike."""
    path = bench.folder / f"random-{side}-{first}-{count}.txt"
    cells = (random_board(seed, side, side, 6).cells for seed in range(first, first + count))
    path.write_text("".join("".join(map(str, 1 + board.ravel())) + "\n" for board in cells))
    return path


def answers(run):
    return [json.loads(line) for line in run.output.splitlines()]


def beside(bench, path, target, repeats=1):
    """Takes turns, and keeps each side's best time. Both must prove the very same solutions."""
    ours, theirs = [], []
    for _ in range(repeats):
        ours.append(bench.solve(path, "--json"))
        theirs.append(bench.solve(path, "--json", checkout=bench.arguments.release))
    new, old = (min(runs, key=lambda run: run.cpu) for runs in (ours, theirs))
    found = [[(a["solution"], a["optimal"]) for a in answers(run)] for run in (new, old)]
    same = found[0] == found[1] and all(optimal for _, optimal in found[0])
    total, ratio = sum(len(moves) for moves, _ in found[0]), old.cpu / new.cpu
    figure = f"{path.stem}: {new.cpu:.2f} s, release {old.cpu:.2f} s: {ratio:.2f} times; {total}"
    report(
        figure + " moves" + ", NOT THE SAME" * (not same),
        f"{target} times",
        same and ratio >= target,
    )


def proofs(bench):
    for side, count in (28, 8), (30, 5):
        beside(bench, boards(bench, side, count), 1)


def wide(bench):
    for side in 32, 34:
        run = bench.solve(boards(bench, side, 12), "--json")
        found, proven = answers(run), sum(answer["optimal"] for answer in answers(run))
        # A board's `seconds` are wall time, so they are scaled to the CPU time of all.
        cpu = [run.cpu * a["seconds"] / sum(a["seconds"] for a in found) for a in found]
        times = f"median {statistics.median(cpu):.1f} s, worst {max(cpu):.1f} s"
        figure = (
            f"{side} × {side}: {proven} of {len(found)} proven; {times}; {run.megabytes:.0f} MB"
        )
        report(figure, "all, in 512 MB", proven == len(found) and run.megabytes <= 512)


def b24c6(bench):
    beside(bench, bench.cases / "b24c6.txt", 1)


def small(bench):
    for name in "pc19", "b12c12", "b14c8":
        beside(bench, bench.cases / f"{name}.txt", 1, repeats=3)
    beside(bench, bench.problems()[0], 1, repeats=3)


# The best of three each, since one pair shows mostly the machine's changing speed.
_IN_TURN = (1, 2) * 3


def two_jobs(bench, path, target):
    runs = [bench.solve(path, jobs=jobs) for jobs in _IN_TURN]
    one, two = (min(run.wall for run in runs[first::2]) for first in (0, 1))
    same = len({run.output for run in runs}) == 1
    figure = f"{path.stem}: {one:.1f} s, with two jobs {two:.1f} s: {one / two:.2f} times"
    report(figure, f"{target} times", same and one / two >= target)


def threads(bench):
    for seed, side in LONG_SEARCHES:
        two_jobs(bench, boards(bench, side, 1, seed), 1.5)
        command = [
            sys.executable,
            "-m",
            "tests.benchmarks.flood_window",
            "--prove",
            f"{seed},{side}",
        ]
        one, two = (
            float(bench.run([*command, "--cores", cores], "window", one_core=False).output)
            for cores in "12"
        )
        figure = f"In the window: {one:.1f} s, on two cores {two:.1f} s: {one / two:.2f} times"
        report(figure, "1.5 times", one / two >= 1.5)


def jobs(bench):
    for path in bench.cases / "b18c6.txt", boards(bench, 14, 10_000):
        two_jobs(bench, path, 1.7)
        release = bench.arguments.release
        walls = [bench.solve(path, jobs=jobs, checkout=release).wall for jobs in _IN_TURN]
        one, two = min(walls[::2]), min(walls[1::2])
        print(f"  the release: {one:.1f} s and {two:.1f} s: {one / two:.2f} times")


def stop(bench):
    for side, colors in (32, 8), (32, 36), (100, 6), (256, 6), (256, 36):
        board = random_board(FIRST_SEED, side, side, colors)
        worst = 1000 * max(stop_delay(board, after) for after in (0.7, 1.5, 3, 5))
        report(
            f"Stop on {side} × {side}, {colors} colors: worst {worst:.0f} ms", "100 ms", worst < 100
        )


ROWS = {r.__name__: r for r in (proofs, wide, b24c6, small, threads, jobs, stop)}


def main(argv=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("release", type=lambda text: Path(text).resolve(), help="its folder")
    parser.add_argument("rows", nargs="*", metavar="ROW", help=", ".join(ROWS))
    parser.add_argument("--shared", type=Path, default=HOME.parent / "shared")
    arguments = parser.parse_args(argv)
    if unknown := set(arguments.rows) - set(ROWS):
        parser.error(f"no such row: {', '.join(sorted(unknown))}")
    warnings.simplefilter("ignore", UserWarning)  # how each file was read
    KERNEL.load()
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(arguments, Path(scratch))
        # The release compiles now, and not while it is timed.
        bench.solve(boards(bench, 14, 1), checkout=arguments.release)
        for name in arguments.rows or ROWS:
            print(f"\n{name}", flush=True)
            ROWS[name](bench)


if __name__ == "__main__":
    main()
