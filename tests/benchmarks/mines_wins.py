"""The share of Expert games that the studio's own advice wins, from a safe first click."""

import argparse
import math
import time

import numpy as np

from studio.mines.analysis import analyze, best_cell
from studio.mines.analysis.clues import spot_of
from studio.mines.analysis.play import OPENED, Play, Reasoning
from studio.mines.board import COVERED, Position
from studio.mines.design import deal

SHAPE, MINES = (16, 30), 99
TARGET, PUBLISHED = 0.40, 0.41


def wins(board, guess_seconds):
    """Logic opens every provable cell; each guess is `best_cell` of what a player would see."""
    play = Play(board.mines)
    play.open([spot_of(board.start)])
    while not play.advance(Reasoning.MINE_TOTAL):
        began = time.process_time()
        cell = best_cell(analyze(board.position(play.mask(OPENED))))
        guess_seconds.append(time.process_time() - began)
        if board.mines[cell]:
            return False
        play.open([spot_of(cell)])
    return True


def wilson_interval(won, games, z=1.96):
    center = (won + z * z / 2) / (games + z * z)
    margin = z * math.sqrt(won * (games - won) / games + z * z / 4) / (games + z * z)
    return center - margin, center + margin


def main(argv=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=20_000)
    parser.add_argument("--first-seed", type=int, default=0)
    options = parser.parse_args(argv)
    first = best_cell(analyze(Position(np.full(SHAPE, COVERED), total=MINES)))
    won, guess_seconds = 0, []
    for games, seed in enumerate(range(options.first_seed, options.first_seed + options.games), 1):
        won += wins(deal(SHAPE, MINES, first, seed=seed), guess_seconds)
        if games % 1000 == 0 or games == options.games:
            low, high = wilson_interval(won, games)
            print(
                f"won {won} of {games}: {won / games:.2%} (95% interval {low:.2%} to {high:.2%}), "
                f"{time.process_time():.0f} s of CPU",
                flush=True,
            )
    rate, slowest = won / options.games, max(guess_seconds, default=0)
    print(f"win rate {rate:.2%}, target {TARGET:.0%}: {'met' if rate >= TARGET else 'MISSED'}")
    print(f"best published figure {PUBLISHED:.0%}: ", end="")
    print("passed" if low > PUBLISHED else "not reached" if high < PUBLISHED else "in the interval")
    print(
        f"{len(guess_seconds)} guesses: median {np.median(guess_seconds or [0]) * 1e3:.1f} ms, "
        f"slowest {slowest * 1e3:.0f} ms, target 200 ms: {'met' if slowest <= 0.2 else 'MISSED'}"
    )


if __name__ == "__main__":
    main()
