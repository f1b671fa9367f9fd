import numpy as np
import pytest

from studio.mines import faces
from studio.mines.game_log import Aid
from studio.mines.rules import Outcome
from studio.ui.models.document import Mode
from tests.driver import RIGHT
from tests.mines.games import drawn, script
from tests.mines.ui.table import (
    ONE_TWO_ONE,
    accented,
    ask,
    faces_of,
    lettered,
    open_board,
    session,
    state,
)


def test_review_opens_on_the_losing_click_and_play_goes_on_from_there(studio, qtmodeltester):
    open_board(studio, ONE_TWO_ONE)
    studio.click((2, 5))
    studio.click((0, 0))
    studio.click_button("Review")
    studio.wait_idle()
    qtmodeltester.check(studio.page.list.model())
    assert "Known mine" in studio.texts() and "0 forced, 0 needless" in studio.texts()
    assert "[X] is a mine" in ask(studio, "H") and lettered(studio)["X"] == (0, 0)
    studio.click_button("Go on from here")
    studio.click((0, 1))
    assert state(studio).outcome is Outcome.WON and session(studio).game.aids & Aid.UNDO
    results = [entry.score.outcome for entry in session(studio).statistics.history(None)]
    assert results == [Outcome.LOST, Outcome.WON]


def test_a_recording_plays_by_click_and_in_real_time(studio):
    open_board(studio, ONE_TWO_ONE, Mode.REPLAY, script("lc25 lr25 lc01 mv01 lr01"))
    studio.wait_idle()
    studio.click_item(studio.page.list, 1)
    assert "Click 2 of 2" in studio.texts() and accented(studio, faces.CURRENT) == [(0, 1)]
    studio.key("T", "Home", *["Right"] * 5)
    assert faces_of(studio)[0, 1] == faces.PRESSED
    studio.key("Space")
    studio.wait(lambda: "Cleared" in studio.texts())


def test_an_opening_spreads_cell_by_cell(studio):
    open_board(studio, ONE_TWO_ONE, Mode.REPLAY, script("open25"))
    studio.wait_idle()
    studio.key("O", "Home", "Right")
    assert (faces_of(studio) < faces.RAISED).sum() == 1 and "3 cells in the queue" in studio.texts()
    assert (faces_of(studio) == faces.QUEUED).sum() == 3
    studio.key("Esc")
    assert "Click 1 of 1" in studio.texts()


def test_solve_gives_reasons_and_marks_guesses(studio):
    open_board(studio, drawn("*. .. ..", start=(2, 0)), Mode.DESIGN)
    studio.key("F5")
    studio.wait_idle()
    studio.key("N")
    assert "a 50/50 that nothing can resolve" in studio.texts() and lettered(studio)["A"][0] == 0


def test_solve_deals_a_board_when_none_is_dealt_yet(table):
    table.key("Ctrl+3")
    assert "Nothing to replay yet" in table.texts()
    table.key("F5")
    table.wait_idle()
    table.key("End")
    assert (faces_of(table) < faces.RAISED).any() and session(table).game.aids & Aid.SEEN


def test_a_position_of_a_replay_opens_for_analysis(studio):
    open_board(studio, ONE_TWO_ONE, Mode.REPLAY, script("open25 open01"))
    studio.wait_idle()
    studio.key("Right", "A")
    studio.wait_idle()
    assert np.count_nonzero(studio.document.puzzle.board.covered) == 3
    assert "1 cell is safe" in studio.texts()


def test_a_real_replay_is_reviewed(studio, shared):
    studio.open_file(shared / "mines/files/beginner.avf")
    studio.wait(lambda: "forced" in studio.texts())
    assert "3.070 s" in studio.texts() and "28 of 28" in studio.texts()


def test_solve_deals_a_board_whatever_was_flagged(table):
    table.click((4, 4), RIGHT)
    table.key("F5")
    table.wait(lambda: "Step 1 of" in table.texts())


def test_a_recording_opens_as_itself_though_its_board_has_an_old_game(studio):
    open_board(studio, ONE_TWO_ONE)
    studio.click((2, 5))
    studio.key("Ctrl+W")
    open_board(studio, ONE_TWO_ONE, Mode.REPLAY, script("open25 open01"))
    studio.wait_idle()
    assert "Click 1 of 2" in studio.texts()


def lost_recording(studio):
    open_board(studio, ONE_TWO_ONE, Mode.REPLAY, script("lc25 lr25 lc25 lr25 lc00 lr00"))
    studio.wait_idle()


def test_a_lost_recording_says_so_and_accounts_for_its_clicks(studio):
    lost_recording(studio)
    assert "Hit a mine" in studio.texts() and "2 + 1 wasted" in studio.texts()


def test_both_reviews_number_the_clicks_alike_and_keep_the_place(studio):
    lost_recording(studio)
    assert "It changes nothing." in ask(studio, "Right") and "Click 2 of 3" in studio.texts()
    assert "Wasted: costs 1 click" in ask(studio, "E") and "Click 2 of 3" in studio.texts()
    assert "Known mine" in ask(studio, "Right", "E") and "Click 3 of 3" in studio.texts()
    assert studio.page.list.currentIndex().data() == "3.  Known mine"
    assert studio.page.list.model().rowCount() == 2
    assert "Click 1 of 3" in ask(studio, "Home", "O", "End", "E")


@pytest.mark.parametrize("key", ["F2", "Shift+F3"])
def test_the_keys_that_start_a_game_work_in_replay(studio, key):
    lost_recording(studio)
    studio.key(key)
    assert studio.document.mode is Mode.PLAY and session(studio).game.for_par == (key != "F2")


def test_statistics_open_from_replay_and_outlast_an_export(studio, tmp_path):
    def export(dialog):
        studio.click_button("Export all as CSV…", dialog)
        assert dialog.isVisible()

    lost_recording(studio)
    studio.answers.extend([export, tmp_path / "games.csv"])
    studio.key("F4")
    assert (tmp_path / "games.csv").exists()
