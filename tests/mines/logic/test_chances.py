import json
from dataclasses import replace
from math import comb

import numpy as np
import pytest

from studio.base.jobs import Job, Stopped
from studio.mines.board import COVERED, FLAGGED, Position
from studio.mines.logic import Contradiction, analyze, percent
from tests.mines.logic.brute import (
    cells_in,
    fits,
    layouts,
    painted,
    position_of,
    random_positions,
)


def test_the_reference_positions_match(shared):
    lines = (shared / "mines" / "positions.jsonl").read_text().splitlines()
    assert len(lines) == 99
    for case in map(json.loads, lines):
        analysis = analyze(position_of(*case["rows"], total=case["mines"]))
        expected = np.array(case["probabilities"], float)
        assert analysis.exact
        np.testing.assert_allclose(analysis.chances, expected, rtol=0, atol=1e-8)
        assert (analysis.safe == (expected == 0)).all()
        assert (analysis.mines == (expected == 1)).all()


def test_chances_and_proofs_match_brute_force():
    for position in random_positions(1, 250):
        possible, analysis = layouts(position), analyze(position)
        for cell in cells_in(position.covered):
            mined = sum(cell in mines for mines in possible)
            assert analysis.chances[cell] == pytest.approx(mined / len(possible), abs=1e-12)
            assert analysis.safe[cell] == (mined == 0) == (analysis.chances[cell] == 0)
            assert analysis.mines[cell] == (mined == len(possible)) == (analysis.chances[cell] == 1)
        assert np.isnan(analysis.chances[~position.covered]).all()


def test_a_position_is_refused_just_when_no_layout_fits():
    random = np.random.default_rng(2)
    blamed = set()
    for position in random_positions(2, 300):
        cells = position.cells.copy()
        cell = tuple(random.integers(position.shape))
        cells[cell] = max(cells[cell], 0) + random.integers(2)
        position = Position(cells, total=position.total + int(random.integers(-1, 2)))
        if layouts(position):
            assert analyze(position).exact
            continue
        with pytest.raises(Contradiction) as error:
            analyze(position)
        numbers = error.value.cells
        blamed.add(min(len(numbers), 3))
        if numbers:
            assert not fits(position, numbers)
            assert all(fits(position, set(numbers) - {spared}) for spared in numbers)
        else:
            assert fits(position, cells_in(~position.covered))
    assert blamed == {0, 1, 2, 3}


@pytest.mark.parametrize(
    ("rows", "total", "message"),
    [
        (["4.", ".."], 3, "the 4 at row 1, column 1 has too few covered neighbors"),
        (["0.1"], 1, "the 0 at row 1, column 1; the 1 at row 1, column 3"),
        (["2.", ".."], 1, "need at least 2 mines, but the total is 1"),
        (["1..", "..."], 4, "room for at most 3 mines, but the total is 4"),
        (["..", ".."], -1, "the total is -1"),
        (["..", ".."], 10**30, "room for at most 4 mines"),
    ],
)
def test_a_contradiction_is_named(rows, total, message):
    with pytest.raises(Contradiction, match=message):
        analyze(position_of(*rows, total=total))


def test_flags_are_not_trusted():
    position = position_of("1..", "...", total=1)
    flagged = position.with_cells(np.where(position.covered, FLAGGED, position.cells))
    np.testing.assert_array_equal(analyze(flagged).chances, analyze(position).chances)


def test_a_large_board_matches_the_same_chances_in_whole_numbers():
    # Each ".1.1." holds one mine or two, so thousands of groups share the total.
    cells = np.full((256, 256), COVERED)
    cells[::4, 1::8] = cells[::4, 3::8] = 1
    cells = cells[1:]
    groups, total = 63 * 32, 9000
    free = int((cells == COVERED).sum()) - 13 * groups
    # One mine has 3 places and two have 5 × 5.
    term = comb(free, total - groups) * 3**groups
    layout_count = doubles_sum = 0
    for doubles in range(groups + 1):
        layout_count += term
        doubles_sum += term * doubles
        loose = total - groups - doubles
        term = term * (groups - doubles) * 25 * loose // ((doubles + 1) * 3 * (free - loose + 1))
    doubled = doubles_sum / (layout_count * groups)
    analysis = analyze(Position(cells, total=total))
    assert analysis.exact
    assert analysis.chances[3, 0] == pytest.approx(doubled / 5, abs=1e-9)
    assert analysis.chances[3, 2] == pytest.approx((1 - doubled) / 3, abs=1e-9)
    assert np.nansum(analysis.chances) == pytest.approx(total)


@pytest.mark.parametrize("total", [0, 1, 32768, 65535, 65536])
def test_an_untouched_large_board_is_even(total):
    analysis = analyze(Position(np.full((256, 256), COVERED), total=total))
    np.testing.assert_allclose(analysis.chances, total / 65536)
    assert (analysis.safe.all(), analysis.mines.all()) == (total == 0, total == 65536)


def test_past_the_limit_chances_are_marked_estimates_and_proofs_stay_true():
    board, position = painted((16, 30), density=0.22, shown=0.3, seed=3)
    exact = analyze(position)
    assert exact.exact
    for work in (0, 500, 1500):
        rough = analyze(position, work=work)
        assert not rough.exact
        assert not (rough.safe & ~exact.safe).any()
        assert not (rough.mines & ~exact.mines).any()
        assert ((rough.chances == 0) == rough.safe).all()
        assert ((rough.chances == 1) == rough.mines).all()
        assert np.nanmean(abs(rough.chances - exact.chances)) < 0.04
        assert np.nansum(rough.chances) == pytest.approx(board.total, abs=2)


def test_an_impossible_total_is_noticed_even_past_the_limit():
    _, position = painted((16, 30), density=0.22, shown=0.3, seed=3)
    with pytest.raises(Contradiction, match="at least"):
        analyze(replace(position, total=30), work=0)


def test_a_stopped_job_stops():
    job = Job()
    job.stop()
    with pytest.raises(Stopped):
        analyze(painted((30, 30), density=0.25, shown=0.3, seed=1)[1], job=job)


def test_only_a_certainty_is_shown_as_one():
    shown = [percent(chance) for chance in (0, 1e-300, 0.004, 1 / 3, 0.9977, 1)]
    assert shown == ["0%", "<1%", "<1%", "33%", ">99%", "100%"]
