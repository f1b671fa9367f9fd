"""Times Minesweeper chances, hints, reviews, verdicts and no-guess boards, beside ms_toollib."""

import argparse
import json
import multiprocessing
import time
from dataclasses import replace
from pathlib import Path
from statistics import median

import ms_toollib
import numpy as np

from studio.mines.board import COVERED, Position
from studio.mines.design import deal, deal_no_guess, verdict
from studio.mines.design.fairness import begin
from studio.mines.logic import analyze, autoplay, hint, judge_click, sweep
from studio.mines.logic.deduction import OPENED, Reasoning
from tests.benchmarks.reporting import report_at_most
from tests.mines.logic.brute import position_of, spread

EXPERT = (16, 30)
POSITIONS = Path(__file__).resolve().parents[3] / "shared" / "mines" / "positions.jsonl"
PEER_COVERED, PEER_PATIENCE = 10, 5


def cpu_ms(run, *args, **options):
    """Every call begins with nothing counted yet."""
    sweep.forget()
    began = time.process_time()
    run(*args, **options)
    return (time.process_time() - began) * 1e3


def peer_ms(position):
    rows = np.where(position.covered, PEER_COVERED, position.cells).tolist()
    return cpu_ms(ms_toollib.cal_probability_onboard, rows, position.total)


def patient_peer_ms(position):
    """The peer cannot be interrupted, so it gets a process of its own."""
    with multiprocessing.Pool(1) as pool:
        pool.apply(peer_ms, [position_of("1.", "..", total=1)])
        try:
            return pool.apply_async(peer_ms, [position]).get(PEER_PATIENCE)
        except multiprocessing.TimeoutError:
            return float("inf")


def chances(path):
    cases = [json.loads(line) for line in path.read_text().splitlines()]
    kinds = [(case["kind"], position_of(*case["rows"], total=case["mines"])) for case in cases]
    expert = [position for kind, position in kinds if kind.startswith("expert")]
    times = [[(cpu_ms(analyze, replace(p)), peer_ms(p)) for p in expert] for _ in range(5)]
    ours, theirs = np.median(np.min(times, axis=0), axis=0)
    report_at_most(f"Expert chances, median of {len(expert)}", ours, 5)
    report_at_most(f"  beside ms_toollib's {theirs:.3g} ms", ours / theirs, 0.333, "times")
    painted = [position for kind, position in kinds if kind == "scattered-clues"]
    pairs = [(cpu_ms(analyze, p), patient_peer_ms(p)) for p in painted]
    print("Painted clues, ms (ms_toollib's):", *(f"{a:.0f} ({b:.0f})" for a, b in pairs))
    ours, theirs = zip(*pairs, strict=True)
    report_at_most("  slowest", max(ours), 1000)
    report_at_most("  median beside ms_toollib's", median(ours) / median(theirs), 1, "times")
    report_at_most(
        "Slowest hint in the file", max(cpu_ms(lambda p=p: hint(analyze(p))) for _, p in kinds), 200
    )


def boards(count):
    start = EXPERT[0] // 2, EXPERT[1] // 2
    # Either median swings widely over a hundred deals, and so does the machine's speed.
    times = [
        (
            cpu_ms(deal_no_guess, EXPERT, 99, seed=seed),
            cpu_ms(ms_toollib.laymine_solvable, *EXPERT, 99, *start, 1_000_000),
        )
        for seed in range(10 * count)
    ]
    ours, theirs = map(median, zip(*times, strict=True))
    report_at_most(f"No-guess Expert, median of {len(times)}", ours, 100)
    report_at_most(f"  beside ms_toollib's {theirs:.3g} ms", ours / theirs, 0.333, "times")
    dense = median(cpu_ms(deal_no_guess, EXPERT, 170, seed=seed) for seed in range(count))
    report_at_most("No-guess 30 × 16 with 170 mines, median", dense, 200)
    dealt = [deal(EXPERT, 99, start, opening=True, seed=seed) for seed in range(count)]
    report_at_most("Expert verdict, slowest", max(cpu_ms(verdict, board) for board in dealt), 200)


def proofs(count):
    """Every position of Expert games in which two numbers open nothing, but a cell is safe."""
    times, lengths, unshown = [], [], 0
    for seed in range(count):
        board = deal(EXPERT, 99, (8, 15), opening=True, seed=seed)
        play = begin(board)
        while not play.advance(Reasoning.TWO_NUMBERS):
            position = board.position(play.mask(OPENED))
            if not (advice := hint(analyze(position))).safe:
                break
            times.append(cpu_ms(lambda p=position: hint(analyze(p))))
            lengths.append(len(advice.answer))
            unshown += "too many to show" in advice.answer[-1].text
            play.open([board.geometry.spot(advice.cell)])
    print(f"{len(times)} hard hints: median {median(lengths)} steps, at most {max(lengths)}")
    print(f"  {unshown} with too many cases to show; median {median(times):.1f} ms")
    report_at_most("  slowest", max(times), 200)


def review():
    board = deal_no_guess(EXPERT, 99, seed=0)
    opened, clicks = spread(board, np.zeros(EXPERT, bool), [board.start]), []
    for cell in (cell for step in autoplay(board) for cell in step.opens):
        if not opened[cell]:
            clicks.append((board.position(opened), cell))
            opened = spread(board, opened, [cell])
    taken = cpu_ms(lambda: [judge_click(*click) for click in clicks])
    report_at_most(f"Review of an Expert game of {len(clicks)} clicks", taken, 1000)


def main(argv=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=Path, default=POSITIONS)
    parser.add_argument("--boards", type=int, default=100)
    options = parser.parse_args(argv)
    hint(analyze(Position(np.full(EXPERT, COVERED), total=99)))
    if options.positions.exists():
        chances(options.positions)
    else:
        print(f"Chances are not timed: {options.positions} is not here.")
    boards(options.boards)
    proofs(10 * options.boards)
    review()


if __name__ == "__main__":
    main()
