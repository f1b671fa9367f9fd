from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from studio.files.limits import FileBudget
from studio.files.native import entry_of, puzzle_of
from studio.files.reading import read_bytes
from studio.mines.board import COVERED, Position, PositionPuzzle
from studio.mines.design import deal
from studio.mines.design.fairness import begin
from studio.mines.logic import Contradiction, analyze, assume_total, best_cell, hint
from studio.mines.logic.deduction import OPENED, Reasoning
from studio.mines.slides import Sign
from tests.mines.logic.brute import cells_in, layouts, position_of, random_positions
from tests.mines.logic.checker import check


def layouts_by_total(position):
    totals = range(int(position.covered.sum()) + 1)
    return {total: found for total in totals if (found := layouts(position.with_total(total)))}


def test_only_what_holds_for_every_total_is_certain():
    decided_by_total = 0
    for known in random_positions(5, 250, most_cells=12):
        position = assume_total(known)
        by_total, analysis = layouts_by_total(position), analyze(position)
        every = [mines for found in by_total.values() for mines in found]
        covered = cells_in(position.covered)
        assert position.total in by_total
        assert analysis.position == position
        safe, mines = covered.difference(*every), covered.intersection(*every)
        assert cells_in(analysis.safe) == cells_in(analysis.chances < 0.001) == safe
        assert cells_in(analysis.mines) == cells_in(analysis.chances > 0.999) == mines
        decided_by_total += cells_in(analysis.supposing.safe) != safe
        for cell in covered:
            chances = {n: np.mean([cell in m for m in found]) for n, found in by_total.items()}
            assert analysis.chances[cell] == pytest.approx(chances[position.total], abs=0.0011)
            assert analysis.rough[cell] or np.ptp(list(chances.values())) < 1e-9
        advice = hint(analysis)
        assert (advice is None) == (best_cell(analysis) is None) == (covered == mines)
        if advice is not None:
            assert advice.cell not in mines
            assert advice.safe == bool(safe) == (advice.cell in safe)
            assert advice.safe or "assumed total" in advice.answer[0].text
    assert decided_by_total > 3


def test_a_hint_that_rests_on_the_standard_total_says_so_and_follows_from_it():
    met = 0
    for seed in range(150):
        play = begin(board := deal((9, 9), 10, (4, 4), opening=True, seed=seed))
        play.advance(Reasoning.MANY_NUMBERS)
        position = board.position(play.mask(OPENED))
        analysis = analyze(assume_total(position))
        assert np.array_equal(analysis.safe_if_standard, analyze(position).safe)
        if analysis.safe_if_standard.any():
            advice, met = hint(analysis), met + 1
            assert not advice.safe and check(position, advice.answer)[advice.cell] is False
            assert all("if there are 10 mines" in slide.headline for slide in advice.answer)
    assert met > 2


def test_a_toss_up_does_not_rest_on_the_total():
    rough = analyze(assume_total(position_of(".1...", total=0))).rough
    assert rough.tolist() == [[False, False, False, True, True]]


@pytest.mark.parametrize(
    ("shape", "total"), [((9, 9), 10), ((8, 8), 10), ((16, 16), 40), ((30, 16), 99), ((6, 6), 6)]
)
def test_a_standard_size_has_the_standard_total(shape, total):
    assert assume_total(Position(np.full(shape, COVERED))).total == total


def test_a_standard_total_that_the_numbers_rule_out_is_not_assumed():
    cells = np.full((9, 9), COVERED)
    cells[1, 1] = cells[1, 4] = 8
    stale = Position(cells, total=10, total_assumed=True)
    assert analyze(stale).position.total == assume_total(stale).total > 16


def test_numbers_at_odds_are_reported_by_the_analysis():
    with pytest.raises(Contradiction, match="too few covered"):
        analyze(assume_total(position_of("3.", total=0)))


def test_a_file_keeps_that_the_total_is_assumed():
    puzzle = PositionPuzzle(assume_total(position_of("1..", "...", total=0)))
    assert puzzle_of(entry_of(puzzle), FileBudget()) == puzzle
    given = replace(puzzle, board=puzzle.board.with_total(2))
    assert "total_assumed" not in entry_of(given)
    assert not puzzle_of(entry_of(given), FileBudget()).board.total_assumed


def test_a_hint_accounts_for_every_cell_that_the_standard_total_makes_safe():
    path = Path(__file__).parents[4] / "shared/faults/total-decides.txt"
    if not path.exists():
        pytest.skip("needs the reference cases")
    found = hint(analyze(read_bytes(path.read_bytes()).puzzles[0].board))
    last = found.answer[-1]
    assert "proves 6 cells safe" in found.nudges[0].text
    assert sum(note.sign is Sign.SAFE for note in last.notes.values()) == 5
    assert last.text.endswith("1 more safe cell follows.")
