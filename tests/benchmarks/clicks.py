"""The fewest clicks of random Minesweeper boards, beside the reference sketch if it is there."""

import argparse
import gc
import importlib.util
import math
import os
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from studio.base.jobs import Job
from studio.mines.board import MineBoard
from studio.mines.clicks import solve, solve_from, zini
from studio.mines.clicks.kernel import KERNEL
from studio.mines.rules import GameState
from tests.benchmarks.reporting import report, report_at_most
from tests.mines.clicks.reference import after, clears, random_board

SKETCH = Path(__file__).resolve().parents[3] / "shared/clicks/fewest_clicks.py"
# Nothing was tuned on the boards from this seed on.
FIRST_SEED = 10_000
EXPERT = 16, 30, 99


def timed(function, *arguments, **options):
    began = time.process_time()
    return function(*arguments, **options), 1e3 * (time.process_time() - began)


def boards(count, size):
    return [random_board(FIRST_SEED + number, *size) for number in range(count)]


def proofs(size, count):
    runs = [(board, *timed(solve, board)) for board in boards(count, size)]
    assert all(clears(GameState.begin(board), found.moves) for board, found, _ in runs)
    times, proven = [ms for _, _, ms in runs], sum(found.optimal for _, found, _ in runs)
    print(
        f"{size[0]}×{size[1]}/{size[2]}: {proven} of {count} proven, "
        f"mean par {np.mean([len(found.moves) for _, found, _ in runs]):.1f}, "
        f"mean ZiNi {np.mean([zini(board) for board, _, _ in runs]):.1f}, "
        f"median {np.median(times):.1f} ms, worst {max(times):.0f} ms",
        flush=True,
    )
    return times, proven


def beside_the_sketch(count):
    spec = importlib.util.spec_from_file_location("sketch", SKETCH)
    sketch = sys.modules["sketch"] = importlib.util.module_from_spec(spec)
    with tempfile.TemporaryDirectory() as folder:
        os.environ["NUMBA_CACHE_DIR"] = folder
        spec.loader.exec_module(sketch)
        sketch.Board(["*..", "...", "..."]).solve()
    ours, theirs = [], []
    for board in boards(count, EXPERT):
        rows = ["".join(row) for row in np.where(board.mines, "*", ".")]
        (_, par), ms = timed(lambda rows: sketch.Board(rows).solve(), rows)
        theirs.append(ms)
        found, ms = timed(solve, board)
        ours.append(ms)
        assert len(found.moves) == found.lower_bound == par
    ratio = np.median(theirs) / np.median(ours)
    figure = f"Expert, sketch {np.median(theirs):.1f} ms, studio {np.median(ours):.1f} ms"
    report(f"{figure}: {ratio:.1f} times", "3 times", ratio >= 3)


def beside_ms_toollib(count):
    import ms_toollib

    experts = boards(count, EXPERT)
    same = sum(zini(board) == ms_toollib.cal_zini(board.counts.tolist()) for board in experts)
    report(f"ZiNi equals ms_toollib's on {same} of {count} Expert boards", "all", same == count)


def review():
    state, total = GameState.begin(random_board(FIRST_SEED, *EXPERT)), 0
    clicks = solve_from(state).moves
    for click in clicks:
        state = after(state, click.action, click.cell)
        total += timed(solve_from, state)[1]
    print(f"The rest of an Expert game after each of {len(clicks)} clicks: {total:.0f} ms in all")


def bounds(name, board, **options):
    found, ms = timed(solve, board, **options)
    figures = f"{found.lower_bound} to {len(found.moves)}, ZiNi {zini(board)}"
    print(f"{name}: {figures}, after {ms / 1e3:.1f} s", flush=True)


class StoppedAt(Job):
    """Stops at a CPU time, so that other programs do not count."""

    def __init__(self, seconds):
        super().__init__()
        self.end = time.process_time() + seconds

    @property
    def stopped(self):
        return time.process_time() >= self.end


def largest():
    # As the window does. Otherwise a collection would walk all that the peers have imported.
    gc.freeze()
    board, waits = random_board(FIRST_SEED, 256, 256, 13_500), []
    job = Job(lambda _: job.stop())
    found, ms = timed(solve, board, job=job)
    assert clears(GameState.begin(board), found.moves)
    report_at_most("256×256, first solution", ms, 2000)
    for seconds in np.linspace(0, 1.5, 12):
        solve(board, job=(job := StoppedAt(seconds)), time_limit=math.inf)
        waits.append(1e3 * (time.process_time() - job.end))
    report_at_most("256×256, slowest Stop", max(waits), 100)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=["proofs", "peers", "largest", "bounds"])
    parts = parser.parse_args().parts
    KERNEL.load()
    if "proofs" in parts:
        proofs((9, 9, 10), 200)
        proofs((16, 16, 40), 200)
        times, _ = proofs(EXPERT, 1000)
        report_at_most("Expert, median", np.median(times), 10)
        report_at_most("Expert, worst", max(times), 500)
        proofs((20, 30, 130), 100)
        _, proven = proofs((30, 30, 180), 100)
        report(f"30×30/180: {proven} of 100 proven", "as a rule", proven >= 90)
        proofs((40, 40, 320), 10)
        review()
    if "peers" in parts:
        beside_ms_toollib(1000)
        if SKETCH.exists():
            beside_the_sketch(200)
    if "largest" in parts:
        largest()
    if "bounds" in parts:
        rows, cols = np.indices((16, 30))
        bounds("16×30, a mine every 3×3", MineBoard.from_mines((rows % 3 == 1) & (cols % 3 == 1)))
        for side, mines in (50, 500), (100, 2000), (256, 13_500):
            bounds(f"{side}×{side}/{mines}", random_board(FIRST_SEED, side, side, mines))


if __name__ == "__main__":
    main()
