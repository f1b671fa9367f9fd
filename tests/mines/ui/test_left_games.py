"""A game that a stray key has ended comes back whole, and counts as what it was."""

import threading

import numpy as np
import pytest
from PySide6.QtTest import QTest

from studio.board.grid import cells_of
from studio.mines.game_log import Aid
from studio.mines.presets import BEGINNER, EXPERT, Deal
from studio.mines.rules import Outcome
from studio.mines.ui.models import game
from studio.ui.models.document import Mode
from tests.driver import LEFT, RIGHT
from tests.mines.ui.table import (
    ONE_TWO_ONE,
    clear_board,
    faces_of,
    history,
    insist,
    open_board,
    session,
    state,
)


def begin(table):
    table.click((4, 4))
    table.click(cells_of(state(table).board.mines)[0], RIGHT)
    assert session(table).play.under_way
    return faces_of(table)


@pytest.mark.parametrize("stray", ["1", "2", "3", "F2", "F3", "face", "2 3 F2"])
def test_undo_brings_the_game_back_and_it_can_still_set_a_record(table, stray):
    before = begin(table)
    session(table).keeper.clock.set(session(table).play.started_ms + 40_000)
    if stray == "face":
        QTest.mouseClick(table.page.frame.face, LEFT)
    else:
        table.key(*stray.split())
    assert not state(table).opened.any() and "Ctrl+Z brings it back" in table.texts()
    assert "0% of 1" in table.texts() or stray[0] in "23"
    session(table).keeper.clock.set(500_000)
    table.key("Ctrl+Z", "Ctrl+Z")
    assert session(table).paused and 40_000 <= session(table).keeper.time_ms < 100_000
    assert "Beginner" in table.page.details and "Ctrl+Z brings" not in table.texts()
    assert "0% of 1" not in table.texts()
    table.key("P")
    assert np.array_equal(faces_of(table), before) and len(session(table).play.moves) == 2
    clear_board(table)
    assert "New best time" in table.texts() and "100% of 1" in table.texts()
    assert [(e.score.outcome, e.ranked) for e in history(table)] == [(Outcome.WON, True)]


def test_the_game_comes_back_after_others_were_begun(table):
    table.key("3")
    before = begin(table)
    table.key("1")
    other = begin(table)
    assert "Shift+F2 brings back" in table.texts()
    table.key("2")
    table.click((4, 4))
    table.key("Shift+F2", "P")
    assert np.array_equal(faces_of(table), other)
    table.key("Shift+F2")
    table.restart()
    table.key("P")
    assert np.array_equal(faces_of(table), before) and not session(table).game.aids
    assert session(table).keeper.category == (EXPERT, Deal.OPENING)
    assert session(table).statistics.summary(BEGINNER, Deal.OPENING).games == 1


@pytest.mark.parametrize("look", ["statistics", "same board", "design", "par"])
def test_a_look_at_the_board_in_between_costs_the_record(table, look):
    begin(table)
    left = session(table).game
    if look == "statistics":
        table.answers.append(None)
        table.key("F2", "F4")
    elif look == "par":
        session(table).same_board_again(for_par=True)
    else:
        table.key("F3")
        table.key("Ctrl+1", "Ctrl+2") if look == "design" else table.click((4, 4))
    table.key("Shift+F2")
    assert session(table).game is left and not session(table).game.for_par
    assert session(table).statistics.entry(left.id).aids == Aid.SEEN


def test_undo_does_not_reach_back_past_a_finished_game(table):
    begin(table)
    table.key("F2")
    begin(table)
    clear_board(table)
    table.key("F2")
    assert not table.page.undoable.canUndo() and "Ctrl+Z brings" not in table.texts()


def test_a_saved_board_is_not_replaced_by_a_game_that_was_left(table, tmp_path):
    begin(table)
    table.key("F2")
    begin(table)
    board = state(table).board
    table.answers.append(tmp_path / "mine.puzzle")
    table.key("Ctrl+S", "Shift+F2")
    assert table.document.puzzle.board is state(table).board is board


def test_a_restart_of_a_painted_board_is_undone(studio):
    open_board(studio, ONE_TWO_ONE)
    studio.click((2, 5))
    before = faces_of(studio)
    studio.key("F2", "Ctrl+Z", "P")
    assert np.array_equal(faces_of(studio), before)


def test_a_game_that_was_still_loading_comes_back(table, monkeypatch):
    before, opened, replay = begin(table), threading.Event(), game.Playthrough

    def slowly(board, recording=None, job=None):
        if job is not None:
            opened.wait(20)
        return replay(board, recording)

    monkeypatch.setattr(game, "_QUICK_EVENTS", 0)
    monkeypatch.setattr(game, "Playthrough", slowly)
    table.restart()
    table.key("3", "Ctrl+Z")
    opened.set()
    table.wait_idle()
    assert session(table).paused
    table.restart()
    table.wait_idle()
    table.key("P")
    assert np.array_equal(faces_of(table), before)


@pytest.mark.parametrize("dealt", [True, False])
def test_the_function_keys_work_in_replay(table, dealt):
    if not dealt:
        open_board(table, ONE_TWO_ONE)
    table.click((2, 5))
    board = state(table).board
    table.answers.append(None)
    insist(table, "Ctrl+3", "F4")
    assert table.window.dialogs.asked == ["Minesweeper statistics"]
    if dealt:
        table.key("F3")
        assert table.document.mode is Mode.PLAY and state(table).board is board
        assert not session(table).play.moves
        insist(table, "Ctrl+Z", "Ctrl+3")
    table.key("F2")
    assert table.document.mode is Mode.PLAY and not session(table).play.moves
    assert session(table).game.undealt is dealt
    table.key("Ctrl+Z")
    assert state(table).board is board and state(table).opened[2, 5]
