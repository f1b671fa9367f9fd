"""Times Expert deals of a chosen difficulty or 3BV, from first clicks all over the board."""

import argparse
from functools import partial
from statistics import median

import numpy as np

from studio.mines.design import Difficulty, Span, deal, deal_no_guess
from tests.benchmarks.mines_analysis import EXPERT, cpu_ms
from tests.benchmarks.reporting import report_at_most

SPANS = Span(100, 120), Span(170, 170), Span(220, 250)


def deals(name, make, count):
    """A deal that finds no board raises, and so fails the benchmark."""
    starts = np.random.default_rng(0).integers(EXPERT, size=(count, 2)).tolist()
    times = [cpu_ms(make, EXPERT, 99, tuple(start), seed=n) for n, start in enumerate(starts)]
    report_at_most(f"{name} (slowest {max(times):.0f} ms), median of {count}", median(times), 1000)


def main(argv=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--boards", type=int, default=50)
    count = parser.parse_args(argv).boards
    for span in None, *SPANS:
        terms = f", 3BV {span.low}-{span.high}" if span else ""
        if span:
            deals(f"Expert{terms}", partial(deal, opening=True, three_bv=span), count)
        for difficulty in list(Difficulty)[: 3 if span else None]:
            make = partial(deal_no_guess, difficulty=difficulty, three_bv=span)
            deals(f"Expert, {difficulty}{terms}", make, count)


if __name__ == "__main__":
    main()
