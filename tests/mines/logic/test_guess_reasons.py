import re
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from studio.mines.logic import analyze
from studio.mines.logic.guess import Guess, best_guess, explain_guess
from tests.mines.logic.brute import (
    cells_in,
    layouts,
    painted,
    position_of,
    touching,
    wins_by_cell,
)
from tests.mines.logic.test_guess import stuck_positions


def explained(analysis):
    guess = best_guess(analysis)
    return guess.cell, explain_guess(analysis, guess)


def figures(text):
    """The numbers of the reason itself, after the two chances of a mine."""
    return [float(n) for n in re.findall(r"\d+(?:\.\d)?", text.partition(", but ")[2])]


def is_toss(position, cells):
    """Whether swapping mines and safe cells there always gives a layout that looks the same."""
    possible = set(layouts(position))
    return len({mines & cells for mines in possible}) == 2 and all(
        mines ^ cells in possible
        and all(
            len(mines & (near := touching(cell, position))) == len((mines ^ cells) & near)
            for cell in cells_in(position.covered) - mines - cells
        )
        for mines in possible
    )


def next_move(position, cell):
    """If the cell is safe: how many numbers it can show, and by layout the cells then proven
    safe and the lowest risk."""
    by_number, proven, risks = {}, [], []
    for mines in layouts(position):
        if cell not in mines:
            by_number.setdefault(len(mines & touching(cell, position)), []).append(mines)
    for part in by_number.values():
        others = cells_in(position.covered) - {cell}
        chances = [np.mean([other in mines for mines in part]) for other in others]
        proven += [chances.count(0)] * len(part)
        risks += [min(chances) % 1] * len(part)
    return len(by_number), np.array(proven), np.array(risks)


def test_the_wins_and_the_tosses_that_are_named_are_true():
    seen = Counter()
    for position, analysis in stuck_positions(11, 2200, most_layouts=40):
        cell, reason = explained(analysis)
        assert "[A]" in reason.text and len(reason.text) < 230
        assert ("[B]" in reason.text) == (reason.safest is not None)
        assert ("tinted" in reason.text) == bool(reason.toss)
        if reason.safest:
            assert analysis.chances[reason.safest] == pytest.approx(np.nanmin(analysis.chances))
            assert analysis.chances[reason.safest] < analysis.chances[cell]
        if reason.toss:
            assert is_toss(position, set(reason.toss))
            seen["toss"] += 1
        else:
            even = cells_in(
                (analysis.chances == 0.5) & position.geometry.touching.beside(~position.covered)
            )
            pairs = [{one, other} for one in even for other in even & touching(one, position)]
            assert not any(is_toss(position, pair) for pair in pairs)
        if "perfect play" in reason.text:
            wins = wins_by_cell(position)
            claimed = [wins[cell], len(layouts(position)), wins[reason.safest]]
            assert figures(reason.text)[:3] == claimed and claimed[0] > claimed[2]
            seen["wins"] += 1
    assert seen["toss"] > 20 and seen["wins"] > 3


def test_what_is_said_of_the_next_move_is_true_and_favors_the_guess():
    seen = Counter()
    for position, analysis in stuck_positions(12, 150, most_layouts=200):
        for cell in sorted(cells_in(position.covered & ~analysis.mines))[::2]:
            reason = explain_guess(analysis, Guess(cell))
            if reason.safest is None:
                continue
            both = [next_move(position, cell), next_move(position, reason.safest)]
            claims = {
                "of the time": ([100 * (proven > 0).mean() for _, proven, _ in both], 1, 1),
                "more cells": ([proven.mean() for _, proven, _ in both], 0.051, 1),
                "the move after": ([100 * risks.mean() for _, _, risks in both], 1, -1),
            }
            for words, (truth, rounding, sign) in claims.items():
                if words in reason.text:
                    ours, theirs = figures(reason.text)[:2]
                    assert [ours, theirs] == pytest.approx(truth, abs=rounding)
                    assert sign * (ours - theirs) > 0
                    seen[words] += 1
            if "nothing new" in reason.text:
                assert both[0][0] > 1 and both[1][0] == 1
                seen["nothing new"] += 1
    assert len(seen) == 4


def test_a_walled_in_pair_is_a_toss_with_any_total():
    position = position_of("." * 22, "13" + "." * 20, total=6)
    for assumed in (False, True):
        cell, reason = explained(analyze(replace(position, total_assumed=assumed)))
        assert reason.toss == ((0, 0), (0, 1)) and cell in reason.toss
        assert "sooner or later" in reason.text and ("assumed" in reason.text) == assumed


def test_even_odds_that_a_later_number_can_settle_are_no_toss():
    assert not explained(analyze(position_of(".1.......", total=3)))[1].toss


def test_two_layouts_are_a_toss_only_if_the_total_is_known():
    position = position_of("..", total=1)
    assert explained(analyze(position))[1].toss == ((0, 0), (0, 1))
    assert not explained(analyze(replace(position, total_assumed=True)))[1].toss


def test_an_estimate_is_called_one():
    _, position = painted((30, 30), density=0.4, shown=0.3, seed=1)
    analysis = analyze(position, work=1000)
    assert not analysis.exact
    assert "estimated" in explained(analysis)[1].text
