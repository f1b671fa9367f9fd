"""Games of a chosen difficulty or 3BV, and how they count."""

import pytest
from PySide6.QtTest import QTest

from studio.mines.design import Difficulty, deal_no_guess
from studio.mines.game_log import Aid
from studio.mines.presets import BEGINNER, Deal
from studio.mines.ui.models.settings import three_bv_setting
from studio.ui.dealing import GameBox
from studio.ui.models.document import Mode
from tests.mines.design.rating import left_clicks, word_for
from tests.mines.ui.table import clear_board, history, open_board, session, state


def choose(table, text):
    box = table.page.findChildren(GameBox)[1]
    box.setCurrentText(text)
    box.activated.emit(box.currentIndex())
    table.settle()


def choose_range(table, *ends):
    def fill_in(dialog):
        dialog.switch.setChecked(bool(ends))
        for box, end in zip(dialog.boxes, ends, strict=False):
            box.selectAll()
            QTest.keyClicks(box, str(end))
        return dialog.confirm.isEnabled()

    table.answers.append(fill_in)
    choose(table, "Range of 3BV…")


def begin(table):
    table.click((4, 4))
    table.wait_idle()
    return state(table).board


@pytest.mark.parametrize("word", [Difficulty.EASY, Difficulty.MEDIUM, Difficulty.HARD])
def test_each_difficulty_is_remembered_and_has_its_own_records(table, word):
    choose(table, f"No guessing, {word}")
    table.restart()
    assert word_for(begin(table)) == word
    table.restart()
    table.key("P")
    clear_board(table)
    assert "New best time" in table.texts()
    assert session(table).statistics.categories() == [(BEGINNER, f"no-guess-{word}")]


def test_a_range_is_remembered_for_its_level_and_sets_no_record(table):
    choose_range(table, 4, 5)
    assert table.page.findChildren(GameBox)[1].currentText() == Deal.OPENING.label
    table.restart()
    assert "3BV of 4 to 5" in table.texts() and left_clicks(begin(table)) in (4, 5)
    clear_board(table)
    assert "Cleared in" in table.texts() and not session(table).game.recording.standing.fair
    assert [entry.aids for entry in history(table)] == [Aid.CHOSEN]
    assert session(table).keeper.summary.games == 0
    table.key("2")
    assert left_clicks(begin(table)) > 5 and not session(table).game.aids
    table.key("1")
    assert "3BV of 4 to 5" in table.texts() and "Last game given up" in table.texts()
    choose_range(table)
    begin(table)
    assert not session(table).game.aids


def test_a_range_that_is_not_met_says_so_and_a_senseless_one_is_not_taken(table):
    choose_range(table, 71, 71)
    begin(table)
    assert "Found no such board with a 3BV of 71 to 71" in table.texts()
    choose_range(table, 20, 10)
    assert table.window.profile.settings.get(three_bv_setting(BEGINNER)) == "71 71"
    table.window.profile.settings.set(three_bv_setting(BEGINNER), "9 x")
    assert begin(table).total == 10 and not session(table).game.aids


@pytest.mark.parametrize("word", [Difficulty.EASY, Difficulty.MEDIUM, Difficulty.HARD])
def test_design_tells_the_difficulty(studio, word):
    open_board(studio, deal_no_guess((9, 9), 10, difficulty=word, seed=0), Mode.DESIGN)
    studio.wait(lambda: f"Fair, {word}" in studio.texts())
