import csv
import threading
import time

import pytest
from PySide6.QtWidgets import QLabel

from studio.flood.dealing import Deal, Preset
from studio.flood.kind import FLOOD
from studio.flood.rules import Solution
from studio.flood.solver import solve
from studio.flood.textbook.search import solve_textbook
from studio.flood.ui.models import game
from studio.flood.ui.models.series import (
    FloodSeries,
    level_setting,
    new_series,
    slack_setting,
    statistics_of,
)
from studio.ui.dealing import GameBox
from studio.ui.models.document import Mode
from studio.ui.models.profile import FLOOD_RECORD
from studio.ui.models.settings import ANIMATION
from studio.ui.page import screens_of
from tests.flood.test_dealing import DAILY
from tests.flood.ui.boards import LESSON, drawn, puzzle

SLACK = slack_setting(FLOOD)


@pytest.fixture(autouse=True)
def seeded(monkeypatch):
    seeds = map(str, range(1000))
    new = classmethod(
        lambda cls, preset: cls(preset, "2026-12-25" if preset.daily else next(seeds))
    )
    monkeypatch.setattr(Deal, "new", new)


def deal(studio, slack=2, wait=True):
    for setting, value in (ANIMATION, False), (level_setting("flood"), "6 6 4"), (SLACK, slack):
        studio.window.profile.settings.set(setting, value)
    studio.click_button("Play Flood-it")
    if wait:
        studio.wait_idle()


def best_keys(studio):
    state = studio.page.game.state
    return [state.board.symbols[color] for color in solve(state.current).moves]


def dawdle(studio):
    state = studio.page.game.state
    gains = {color: state.gain(color).sum() for color in range(state.board.colors)}
    studio.key(state.board.symbols[min(filter(gains.get, gains), key=gains.get)])


def logged(studio):
    return statistics_of(studio.window.profile).history()


def choose(studio, text):
    box = studio.page.findChildren(GameBox)[0]
    box.activated.emit(box.findText(text))
    studio.settle()


def test_one_click_deals_and_f2_has_the_next_board_ready_with_its_limit(studio):
    deal(studio)
    for _ in range(3):
        fewest = len(solve_textbook(studio.document.puzzle.board).moves)
        assert f"{fewest + 2} (par + 2)" in studio.texts()
        studio.key(*best_keys(studio))
        assert "Flooded in par!" in studio.texts()
        studio.wait_idle()
        studio.action("New game").trigger()
        assert studio.page.game.limit is not None
        studio.wait_idle()
    assert "3 of 3" in studio.texts() and "3 (best 3)" in studio.texts()
    assert not studio.document.modified and len({entry.deal for entry in logged(studio)}) == 3


@pytest.mark.parametrize(("game", "shape"), [("flood", (14, 14)), ("free-flood", (16, 16))])
def test_the_first_game_of_either_kind_is_of_the_classic_size(studio, game, shape):
    document = new_series(studio.window.profile, game)
    studio.window.add_document(document)
    assert FloodSeries.of(document).deal.preset.name == "Classic"
    assert document.puzzle.board.shape == shape


def test_a_stray_f2_can_be_taken_back_even_after_more_keys_and_a_restart(studio):
    deal(studio)
    studio.key(*best_keys(studio)[:2])
    before = drawn(studio)
    studio.key("F2", "Ctrl+Z")
    assert drawn(studio) == before
    studio.key("F2", "F2")
    dawdle(studio)
    assert [entry.finished for entry in logged(studio)] == [False]
    studio.restart()
    studio.click_button("Back to the game that you left")
    assert drawn(studio) == before
    studio.key(*best_keys(studio))
    (won,) = [entry for entry in logged(studio) if entry.won]
    assert (won.over_par, won.aided, won.clicks) == (0, False, won.moves)


def test_the_first_ending_decides_and_undo_is_an_aid(studio):
    deal(studio, slack=0)
    while not studio.page.game.over:
        dawdle(studio)
    assert "Out of moves" in studio.texts()
    studio.key("F3")
    studio.key(*best_keys(studio), "F2")
    dawdle(studio)
    studio.key("Ctrl+Z")
    studio.key(*best_keys(studio))
    studio.wait_idle()
    lost, won = logged(studio)
    assert (lost.finished, lost.won, lost.aided) == (True, False, False)
    assert (won.won, won.aided, won.clicks) == (True, True, won.moves + 1)
    assert "1 of 2" in studio.texts() and "0 (best 0)" in studio.texts()


def test_a_game_under_way_keeps_its_slack(studio):
    deal(studio)
    box = studio.page._slack
    box.activated.emit(box.findText("8 moves to spare"))
    assert "(par + 8)" in studio.texts()
    dawdle(studio)
    box.activated.emit(box.findText("0 moves to spare"))
    studio.restart()
    assert "(par + 8)" in studio.texts()
    studio.key("F2")
    studio.wait_idle()
    assert "(par + 0)" in studio.texts()


def test_a_board_is_played_while_the_solver_is_not_there_yet(studio, monkeypatch):
    compiled, measure = threading.Event(), Deal.measure
    monkeypatch.setattr(Deal, "measure", lambda self, job: compiled.wait(30) and measure(self, job))
    deal(studio, wait=False)
    keys = best_keys(studio)
    studio.key(*keys[:2])
    assert "being worked out" in studio.texts() and "2 moves" in studio.texts()
    compiled.set()
    studio.wait_idle()
    assert f"Moves left\n{len(keys)}" in studio.texts()
    studio.key(*keys[2:])
    assert [(entry.over_par, entry.aided) for entry in logged(studio)] == [(0, False)]


def test_a_limit_that_rests_on_no_proof_is_not_called_par(studio, monkeypatch):
    monkeypatch.setattr(
        Deal, "measure", lambda self, job: Solution(solve(self.puzzle().board).moves, 1)
    )
    deal(studio)
    studio.answers.append(lambda dialog: dialog.boxes[0].setValue(3))
    choose(studio, "Custom…")
    studio.wait_idle()
    assert FloodSeries.of(studio.document).deal.preset == Preset(3, 20, 6)
    studio.key(*best_keys(studio))
    assert "(best found + 2)" in studio.texts() and "par" not in studio.texts().lower()
    assert [(entry.won, entry.par) for entry in logged(studio)] == [(True, None)]


def test_the_board_of_the_day_counts_once(studio):
    studio.click_button("Board of the day")
    studio.wait_idle()
    assert studio.document.puzzle.board == Deal(DAILY, "2026-12-25").puzzle().board
    studio.key(*best_keys(studio), "F2")
    assert not FloodSeries.of(studio.document).deal.preset.daily
    choose(studio, "Board of the day")
    studio.key("F3")
    dawdle(studio)
    assert [(entry.won, entry.aided) for entry in logged(studio)] == [(True, False)]


def test_a_closed_tab_is_given_up_and_the_dialog_exports_it(studio, tmp_path):
    deal(studio)
    dawdle(studio)
    assert logged(studio) == []
    studio.key("Ctrl+W")

    def export(dialog):
        assert "ends a streak" in "".join(label.text() for label in dialog.findChildren(QLabel))
        assert dialog.history.index(0, 1).data() == "Unfinished"
        studio.click_button("Export all as CSV…", dialog)

    studio.answers.extend([export, path := tmp_path / "games.csv"])
    studio.trigger("Flood-it statistics")
    (row,) = csv.DictReader(path.read_text().splitlines())
    assert (row["game"], row["moves"], row["won"], row["mines"]) == ("flood", "1", "false", "")


def test_an_edited_board_is_the_users_own(studio):
    deal(studio)
    studio.key("Ctrl+1", "X", "Ctrl+2")
    before = drawn(studio)
    studio.key("F2")
    assert drawn(studio) == before and "Wins" not in studio.texts()


@pytest.mark.parametrize("stored", [None, [6, 6, 4, False, "other"], [0, 6, 4, False, "0"], "x"])
def test_damaged_notes_leave_the_board_the_users_own(studio, stored):
    document = studio.open_puzzles([puzzle(LESSON)])
    FloodSeries.restore(document, {"flood-it": stored})
    assert FloodSeries.of(document) is None


def starred(studio):
    document = studio.document
    return screens_of(document.puzzle).caption(document.profile, document.level).star


@pytest.mark.parametrize("keys", ["H", "C", "F5", "Shift+F5", "Ctrl+3", "2 R", "Ctrl+1 O"])
def test_help_costs_the_star_across_both_kinds_of_restart(studio, keys):
    studio.open_puzzles([puzzle(LESSON)], Mode.PLAY)
    studio.key(*keys.split())
    studio.wait_idle()
    studio.key("Ctrl+2")
    studio.restart()
    studio.wait_idle()
    studio.key("F2", *"3123")
    assert "Flooded in par, with help" in studio.texts() and not starred(studio)


def test_a_star_can_be_earned_a_day_after_help_and_then_stays(studio, monkeypatch):
    studio.open_puzzles([puzzle(LESSON)], Mode.PLAY)
    studio.key("H")
    studio.wait_idle()
    studio.key(*"3123")
    tomorrow = time.time() + 25 * 3600
    monkeypatch.setattr(game, "time", type("Clock", (), {"time": lambda: tomorrow}))
    studio.key("Ctrl+Z", "3")
    assert not starred(studio)
    studio.key("F2", "2", "Ctrl+Z", *"3123", "R")
    studio.wait_idle()
    studio.key("Ctrl+2", "F2", *"3123")
    assert starred(studio)


@pytest.mark.parametrize("proven", [True, False])
def test_a_star_from_before_help_was_noted_stays(studio, proven):
    record = {"moves": 4, "par": proven}
    studio.window.profile.progress.put(puzzle(LESSON).board, FLOOD_RECORD, record)
    studio.open_puzzles([puzzle(LESSON)], Mode.PLAY)
    studio.key("H")
    studio.wait_idle()
    studio.key(*"3123")
    assert starred(studio)


def test_play_says_that_the_limit_of_a_deal_is_not_saved_with_an_edited_board(studio):
    deal(studio)
    studio.key("Ctrl+1")
    studio.action("Candy").trigger()
    studio.key("Ctrl+2")
    assert studio.page.game.limit and studio.document.puzzle.limit is None
    assert "only for your game" in studio.texts()
    studio.click_button("Move limit")
    assert "only for your game" not in studio.texts()
