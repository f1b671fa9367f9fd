import numpy as np
import pytest

from studio.mines.board import COVERED, Position
from studio.mines.logic import analyze, best_cell, hint
from studio.mines.logic.budget import Budget
from studio.mines.logic.endgame import sealed_guess
from studio.mines.logic.forecast import Forecast, Tosses
from studio.mines.logic.guess import Lookahead
from tests.mines.logic.brute import (
    cells_in,
    layouts,
    painted,
    position_of,
    random_positions,
    touching,
    wins_by_cell,
)

PLENTY = 10**7


def stuck_positions(seed, count, most_layouts):
    for position in random_positions(seed, count, most_cells=16):
        analysis = analyze(position)
        if not analysis.safe.any() and 1 < len(layouts(position)) <= most_layouts:
            yield position, analysis


def test_an_endgame_is_played_perfectly_even_where_the_safest_cell_is_not_best():
    bolder = 0
    for position, analysis in stuck_positions(6, 500, most_layouts=40):
        wins, cell = wins_by_cell(position), best_cell(analysis)
        assert wins[cell] == max(wins.values())
        bolder += analysis.chances[cell] > np.nanmin(analysis.chances) + 1e-9
    assert bolder


def test_a_guess_called_unavoidable_is_a_best_move():
    found = 0
    for position, analysis in stuck_positions(7, 500, most_layouts=40):
        forecast = Forecast(analysis, Budget(PLENTY))
        tosses = Tosses(analysis, forecast, Budget(PLENTY))
        for spot in {sealed_guess(forecast, Budget(PLENTY)), tosses.unavoidable} - {None}:
            wins = wins_by_cell(position)
            assert wins[forecast.geometry.cell(spot)] == max(wins.values())
            found += 1
    assert found > 20


def test_the_look_ahead_matches_brute_force():
    for position, analysis in stuck_positions(8, 120, most_layouts=500):
        forecast = Forecast(analysis, Budget(PLENTY))
        for cell in sorted(cells_in(position.covered & ~analysis.mines))[::3]:
            if not forecast.neighbors(forecast.geometry.spot(cell)):
                continue
            by_number = {}
            for mines in (possible := [m for m in layouts(position) if cell not in m]):
                by_number.setdefault(len(mines & touching(cell, position)), []).append(mines)
            parts = [by_number[number] for number in sorted(by_number)]
            outcomes = forecast.outcomes(forecast.geometry.spot(cell), Budget(PLENTY))
            assert outcomes.shares == pytest.approx([len(part) / len(possible) for part in parts])
            for part, chances in zip(parts, outcomes.chances, strict=True):
                mined = [
                    [forecast.geometry.cell(box[0]) in mines for mines in part]
                    for box in outcomes.boxes
                ]
                assert chances == pytest.approx(np.mean(mined, axis=1))


def test_the_look_ahead_alone_wins_more_layouts_than_the_safest_cell():
    lead = 0.0
    for position, analysis in stuck_positions(9, 600, most_layouts=60):
        forecast = Forecast(analysis, Budget(PLENTY))
        tosses = Tosses(analysis, forecast, Budget(PLENTY))
        if (spot := Lookahead(forecast, tosses, Budget(PLENTY)).best()) is not None:
            wins = wins_by_cell(position)
            safest = cells_in(analysis.chances < np.nanmin(analysis.chances) + 1e-9)
            lead += wins[forecast.geometry.cell(spot)] - np.mean([wins[cell] for cell in safest])
    assert lead > 0


def test_a_game_begins_in_a_corner():
    row, col = best_cell(analyze(Position(np.full((16, 30), COVERED), total=99)))
    assert row in (0, 15) and col in (0, 29)


def test_a_sealed_toss_comes_first_and_the_hint_says_why():
    # The 3 fills the third column with mines, which wall in the top left pair.
    analysis = analyze(position_of("." * 22, "13" + "." * 20, total=6))
    advice = hint(analysis)
    assert advice.cell in ((0, 0), (0, 1)) and analysis.chances[advice.cell] == pytest.approx(0.5)
    assert "50/50" in advice.answer[0].text


@pytest.mark.parametrize("shown", [0, 0.002])
def test_a_large_board_gets_a_guess_of_low_risk(shown):
    _, position = painted((200, 200), density=0.2, shown=shown, seed=1)
    position = position.with_cells(np.where(position.cells == 0, COVERED, position.cells))
    analysis = analyze(position)
    assert not analysis.safe.any()
    assert analysis.chances[hint(analysis).cell] < np.nanmin(analysis.chances) + 0.05
