"""The share of Expert games that the studio's own advice wins, from a safe or an opening start."""

import argparse
import math
import time
from functools import lru_cache

import numpy as np

from studio.mines.board import COVERED, Position
from studio.mines.design import deal
from studio.mines.logic import analyze, best_cell
from studio.mines.logic.deduction import OPENED, Deducer

SHAPE, MINES = (16, 30), 99
TARGET, PUBLISHED = 0.40, 0.41
# Where a first click that is promised an opening is made, and the best published figure for that.
OPENING_START, PUBLISHED_OPENING = (3, 3), 0.543


class Player:
    """Logic opens every provable cell; each guess is `best_cell` of what a player would see."""

    def __init__(self):
        self.guess_seconds = []
        # Advice depends on the position alone, and the first positions of games often repeat.
        self.advice = lru_cache(maxsize=5000)(self._advise)

    def _advise(self, position):
        began = time.process_time()
        cell = best_cell(analyze(position))
        self.guess_seconds.append(time.process_time() - began)
        return cell

    def wins(self, board):
        play = Deducer(board)
        play.open([board.geometry.spot(board.start)])
        while not play.advance():
            cell = self.advice(board.position(play.mask(OPENED)))
            if board.mines[cell]:
                return False
            play.open([board.geometry.spot(cell)])
        return True


def wilson_interval(won, games, z=1.96):
    center = (won + z * z / 2) / (games + z * z)
    margin = z * math.sqrt(won * (games - won) / games + z * z / 4) / (games + z * z)
    return center - margin, center + margin


def main(argv=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=20_000)
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--opening", action="store_true", help="start at a zero")
    options = parser.parse_args(argv)
    player, won = Player(), 0
    if options.opening:
        first, published = OPENING_START, PUBLISHED_OPENING
    else:
        first, published = player.advice(Position(np.full(SHAPE, COVERED), total=MINES)), PUBLISHED
    for games, seed in enumerate(range(options.first_seed, options.first_seed + options.games), 1):
        won += player.wins(deal(SHAPE, MINES, first, opening=options.opening, seed=seed))
        if games % 1000 == 0 or games == options.games:
            low, high = wilson_interval(won, games)
            print(
                f"won {won} of {games}: {won / games:.2%} (95% interval {low:.2%} to {high:.2%}), "
                f"{time.process_time():.0f} s of CPU",
                flush=True,
            )
    rate, seconds = won / options.games, player.guess_seconds
    slowest = max(seconds)
    if not options.opening:
        print(f"win rate {rate:.2%}, target {TARGET:.0%}: {'met' if rate >= TARGET else 'MISSED'}")
    print(f"best published figure {published:.1%}: ", end="")
    print("passed" if low > published else "not reached" if high < published else "in the interval")
    print(
        f"{len(seconds)} guesses: median {np.median(seconds) * 1e3:.1f} ms, "
        f"99.9% within {np.quantile(seconds, 0.999) * 1e3:.0f} ms, "
        f"slowest {slowest * 1e3:.0f} ms, target 200 ms: {'met' if slowest <= 0.2 else 'MISSED'}"
    )


if __name__ == "__main__":
    main()
