from itertools import combinations

import numpy as np

from studio.mines.analysis import Limits, analyze, best_cell, hint
from studio.mines.board import COVERED, Position
from tests.mines.analysis.brute import (
    cells_in,
    fits,
    layouts,
    painted,
    position_of,
    random_positions,
)


def test_a_hint_has_the_fewest_numbers_that_prove_any_cell_safe():
    sizes = set()
    for position in random_positions(4, 500, most_cells=30, most_mines=10):
        analysis = analyze(position)
        if (analysis.position.cells == 0).any() or not analysis.safe.any():
            continue
        advice = hint(analysis)
        assert advice.safe and analysis.safe[advice.cell]
        assert all(analysis.mines[cell] for cell in advice.mines)
        numbers, safe = cells_in(~position.covered), cells_in(analysis.safe)
        if not advice.fewest:
            # Only the total proves anything here.
            assert all(fits(position, numbers, [cell]) for cell in safe)
            continue
        sizes.add(len(advice.clues))
        assert not fits(position, advice.clues, [advice.cell])
        for fewer in combinations(numbers, len(advice.clues) - 1):
            assert all(fits(position, fewer, [cell]) for cell in safe)
    assert sizes >= {2, 3, 4}


def test_a_hint_from_the_total_holds_with_only_its_numbers_and_mines():
    checked = 0
    for position in random_positions(5, 300):
        advice = hint(analyze(position))
        if advice is None or not advice.safe or advice.fewest:
            continue
        checked += 1
        hidden = cells_in(~position.covered) - set(advice.clues)
        cells = position.cells.copy()
        for cell in hidden:
            cells[cell] = COVERED
        for mines in layouts(Position(cells, total=position.total)):
            if mines.issuperset(advice.mines) and mines.isdisjoint(hidden):
                assert advice.cell not in mines
    assert checked > 10


def test_the_reason_for_a_one_one_pattern():
    advice = hint(analyze(position_of("11..", "....", "....", total=3)), near=(1, 2))
    assert (advice.cell, advice.clues) == ((1, 2), ((0, 0), (0, 1)))
    assert advice.reason == (
        "The cell at row 2, column 3 is safe: the 1 at row 1, column 1 puts a mine among the "
        "cells it shares with the 1 at row 1, column 2, which has room for no more."
    )


def test_with_no_safe_cell_the_hint_is_the_best_guess_and_its_chance():
    analysis = analyze(position_of("1.....", "......", "......", "......", total=5))
    advice = hint(analysis)
    assert not advice.safe
    assert advice.cell == best_cell(analysis)
    assert advice.chance == analysis.chances[advice.cell]
    assert advice.reason.startswith("No cell is safe.") and "20%" in advice.reason


def test_nothing_is_advised_when_only_mines_are_left():
    analysis = analyze(position_of("1.", total=1))
    assert hint(analysis) is None and best_cell(analysis) is None


def test_past_the_limit_a_hint_is_still_true_or_says_that_it_estimates():
    board, position = painted((16, 30), density=0.22, shown=0.3, seed=3)
    advice = hint(analyze(position, limits=Limits(0)))
    assert advice.safe and not board.mines[advice.cell]
    assert not fits(position, advice.clues, [advice.cell])

    cells = np.full((9, 9), COVERED)
    cells[1::2, 1::2] = 3
    advice = hint(analyze(Position(cells, total=30), limits=Limits(0)))
    assert not advice.safe
    assert "estimated" in advice.reason and "No cell is safe" not in advice.reason
