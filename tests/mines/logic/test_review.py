from collections import Counter

import numpy as np
import pytest

from studio.base.errors import InputError
from studio.mines.board import COVERED, Position
from studio.mines.logic import ClickKind, judge_click
from tests.mines.logic.brute import (
    cells_in,
    layouts,
    position_of,
    random_positions,
    sealed_cells,
    wins_by_cell,
)
from tests.mines.logic.checker import check


def test_verdicts_match_brute_force():
    kinds = set()
    for position in random_positions(9, 100):
        possible, covered = layouts(position), sorted(cells_in(position.covered))
        chance = {c: sum(c in mines for mines in possible) / len(possible) for c in covered}
        lowest = min(chance.values())
        for cell in covered[::3]:
            judgment = judge_click(position, cell)
            kinds.add(judgment.kind)
            assert judgment.chance == pytest.approx(chance[cell])
            if chance[cell] == 0:
                assert judgment.kind is ClickKind.SAFE
                continue
            if chance[cell] == 1:
                assert judgment.kind is ClickKind.KNOWN_MINE
                assert check(position, judgment.slides[1:])[cell] is True
                continue
            rivals = covered if lowest else sealed_cells(position, cell)
            assert judgment.kind is (ClickKind.FORCED_GUESS if rivals else ClickKind.NEEDLESS_GUESS)
            marked = judgment.slides[0].notes
            assert min(map(chance.get, marked)) == min(map(chance.get, rivals or covered))
    assert kinds == set(ClickKind) - {ClickKind.UNDECIDED}


def test_a_guess_that_has_to_be_made_is_not_needless_for_being_early():
    met = Counter()
    for position in random_positions(10, 400, most_cells=15):
        ways = layouts(position)
        undecided = frozenset.union(*ways) - frozenset.intersection(*ways)
        if cells_in(position.covered) == frozenset.union(*ways):
            continue
        for cell in sorted(undecided)[::2]:
            sealed, judgment = sealed_cells(position, cell), judge_click(position, cell)
            assert (judgment.kind is ClickKind.FORCED_GUESS) == bool(sealed)
            met[min(len(sealed or ()), 4)] += 1
            if sealed:
                assert {c for c, note in judgment.slides[0].notes.items() if note.tints} == sealed
                wins = wins_by_cell(position)
                assert max(map(wins.get, sealed)) == max(wins.values())
    assert min(met[size] for size in (0, 2, 3, 4)) > 2


def test_a_needless_guess_names_the_safe_cell_and_why():
    position = position_of("11..", "....", "....", total=3)
    verdict, *proof = judge_click(position, (1, 1)).slides
    assert verdict.spoken().startswith(
        "Needless guess. The chance of a mine in Y (row 2, column 2) was 50%, "
        "while X (row 2, column 3) "
        "could be proven safe."
    )
    assert check(position, proof)[1, 2] is False


def test_a_chord_is_judged_by_its_riskiest_cell():
    position = position_of("11..", "....", "....", total=3)
    assert judge_click(position, (0, 2), (1, 2)).kind is ClickKind.SAFE
    assert judge_click(position, (0, 2), (1, 1), (1, 2)).cell == (1, 1)


def test_a_chord_states_its_whole_risk_and_may_be_no_guess_at_all():
    position = position_of("11..", "....", "....", total=3)
    assert judge_click(position, (1, 0), (1, 1)).kind is ClickKind.KNOWN_MINE
    verdict = judge_click(position_of("1..", "...", total=2), (0, 1), (1, 0)).slides[0]
    assert "was 33%" in verdict.text and "the risk was 67%" in verdict.text


def test_past_the_limit_a_guess_is_called_neither_forced_nor_needless():
    cells = np.full((9, 9), COVERED)
    cells[1::2, 1::2] = 3
    judgment = judge_click(Position(cells, total=30), (0, 0), work=0)
    assert judgment.kind is ClickKind.UNDECIDED


@pytest.mark.parametrize("cell", [(0, 0), (5, 5)])
def test_only_a_covered_cell_can_be_judged(cell):
    with pytest.raises(InputError, match="not a covered cell"):
        judge_click(position_of("1.", "..", total=1), cell)
