"""No game or click is lost, and no record is set with knowledge that a player should not have."""

import threading

import numpy as np
import pytest
from PySide6.QtCore import QCoreApplication, QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QApplication, QComboBox, QLabel

from studio.board.grid import cells_of
from studio.mines import faces
from studio.mines.board import MineBoard
from studio.mines.game_log import Aid
from studio.mines.presets import BEGINNER, Deal
from studio.mines.rules import FLAG, Outcome
from studio.mines.ui.models import game, keeper, series
from studio.mines.ui.models.settings import DEAL
from studio.ui.models.document import Mode
from tests.driver import PLAIN, RIGHT
from tests.mines.ui.table import clear_board, faces_of, history, insist, session, state


@pytest.fixture
def gate(table, monkeypatch):
    """No-guess deals wait until it is set. Their mines fill the fifth row, and one corner."""
    opened, mines = threading.Event(), np.zeros((9, 9), np.bool_)
    mines[4, :] = mines[8, 8] = True

    def deal(shape, total, start, **terms):
        opened.wait(20)
        return MineBoard.from_mines(mines, start)

    monkeypatch.setattr(series, "deal_no_guess", deal)
    monkeypatch.setattr(series, "_QUICK_MS", 60_000)
    table.window.profile.settings.set(DEAL, Deal.NO_GUESS.value)
    yield opened
    opened.set()


def test_clicks_made_during_a_deal_are_played(table, gate):
    table.click((3, 0))
    table.click((4, 0), RIGHT)
    table.click((5, 3))
    table.press((3, 8))
    gate.set()
    table.wait_idle()
    table.release((3, 8))
    assert cells_of(state(table).opened) == [(3, 0), (3, 8), (5, 3)]
    assert cells_of(state(table).marks == FLAG) == [(4, 0)]


def test_a_slow_deal_says_so_and_takes_no_more_clicks(table, gate, monkeypatch):
    monkeypatch.setattr(series, "_QUICK_MS", 0)
    table.click((3, 0))
    table.wait(lambda: "Dealing" in table.texts())
    table.click((4, 0))
    gate.set()
    table.wait_idle()
    assert cells_of(state(table).opened) == [(3, 0)] and not state(table).over


def test_leaving_during_a_deal_keeps_the_click_and_allows_no_free_look(table, gate):
    table.click((3, 0))
    table.key("Ctrl+G")
    gate.set()
    table.wait_idle()
    table.key("Ctrl+W")
    assert state(table).opened[3, 0]
    insist(table, "Ctrl+1", "Ctrl+2")
    assert session(table).game.aids == Aid.SEEN


def test_design_shows_a_board_that_is_dealt_while_it_is_open(table, gate):
    table.click((3, 0))
    insist(table, "Ctrl+1")
    gate.set()
    table.wait_idle()
    assert "10 (12%)" in table.texts() and session(table).game.aids == Aid.SEEN


@pytest.mark.parametrize("way", ["code", "link", "save"])
def test_a_game_whose_mines_were_given_out_sets_no_record(table, tmp_path, way):
    table.click((4, 4))
    if way == "save":
        table.answers.append(tmp_path / "running.puzzle")
        table.key("Ctrl+S")
        assert "RECORDS" not in table.texts()
    else:
        links = "Copy a link to Tatham's web version"
        table.trigger("Copy the board's code" if way == "code" else links)
        table.click_button("Do it anyway")
    session(table).resume()
    clear_board(table)
    assert history(table)[-1].aids == Aid.SEEN and "No record" in table.texts()


def test_closing_the_tab_gives_the_game_up(table):
    table.click((4, 4))
    assert session(table).statistics.summary(BEGINNER, Deal.OPENING).games == 0
    table.key("P", "Ctrl+W", "Ctrl+G")
    assert "0% of 1" in table.texts()


def test_the_wheel_over_the_panel_changes_nothing(table):
    table.click((4, 4))
    before = session(table).game
    for box in table.page.findChildren(QComboBox):
        at, phase = QPointF(5, 5), Qt.ScrollPhase.NoScrollPhase
        turn = QPoint(), QPoint(0, -120), Qt.MouseButton.NoButton, PLAIN, phase, False
        QCoreApplication.sendEvent(box, QWheelEvent(at, at, *turn))
    assert session(table).game is before
    assert table.window.profile.settings.get(DEAL) == Deal.OPENING


def test_a_dialog_stops_the_clock(table):
    table.click((4, 4))
    QCoreApplication.sendEvent(table.window, QEvent(QEvent.Type.WindowBlocked))
    assert session(table).paused


def test_a_replay_from_the_history_leaves_the_running_game_alone(table):
    table.click((4, 4))
    table.click(cells_of(state(table).board.mines)[0])
    table.key("Ctrl+Z", "P")
    table.answers.append(lambda dialog: None)
    table.key("F4")
    table.wait_idle()
    table.key("End")
    assert "Hit a mine" in table.texts()
    table.key("Ctrl+W")
    assert [entry.score.outcome for entry in history(table)] == [Outcome.LOST]


def test_a_long_game_comes_back_without_holding_up_the_window(table, monkeypatch):
    table.click((4, 4))
    table.click(cells_of(state(table).board.mines)[0], RIGHT)
    before, opened, replay = faces_of(table), threading.Event(), game.Playthrough

    def slowly(board, recording=None, job=None):
        if job is None:
            return replay(board, recording)
        opened.wait(20)
        return replay(board, recording, job)

    monkeypatch.setattr(game, "_QUICK_EVENTS", 0)
    monkeypatch.setattr(game, "Playthrough", slowly)
    table.restart()
    table.click((0, 0))
    assert "Loading" in table.texts()
    # Neither a quit nor a look at the mines goes unnoticed in the meantime.
    insist(table, "Ctrl+1", "Ctrl+3")
    opened.set()
    table.wait(lambda: "Click 1 of 2" in table.texts())
    table.restart()
    table.key("Ctrl+2")
    table.wait_idle()
    table.key("P")
    assert np.array_equal(faces_of(table), before) and session(table).game.aids == Aid.SEEN


def test_a_crash_does_not_wind_the_clock_back(table, monkeypatch):
    monkeypatch.setattr(keeper, "_SAVE_MS", 10)
    table.click((4, 4))

    def saved_ms():
        saved = session(table).statistics.load(session(table).game.id)
        return game.Playthrough(*saved).score().time_ms if saved else 0

    table.wait(lambda: saved_ms() > 100, timeout=20_000)


def lose(table):
    table.click(cells_of(state(table).board.mines)[0])
    table.wait_idle()


@pytest.mark.parametrize("ending", [lose, clear_board])
@pytest.mark.parametrize("aid", ["H", "C", "Ctrl+Z", "Ctrl+1 Ctrl+2 P"])
def test_an_aided_game_between_two_wins_counts_and_ends_the_streak(table, aid, ending):
    for keys, end in ([], clear_board), (aid.split(), ending), ([], clear_board):
        table.key("F2")
        table.click((4, 4))
        insist(table, *keys)
        table.wait_idle()
        end(table)
    assert "67% of 3" in table.texts()
    said = []
    table.answers.append(
        lambda dialog: said.extend(each.text() for each in dialog.findChildren(QLabel)) or False
    )
    table.key("F4")
    assert {"1 (best 1)", "66.7%"} <= set(said)


def test_a_loss_that_is_taken_back_and_a_deal_for_the_solver_count_no_second_game(table):
    table.click((4, 4))
    lose(table)
    table.key("Ctrl+Z")
    clear_board(table)
    table.key("F2", "F5")
    table.wait_idle()
    table.key("Ctrl+2", "P")
    lose(table)
    table.key("F2")
    assert "0% of 1" in table.texts()


def test_after_a_loss_the_chances_are_those_before_it_and_the_next_game_has_none(table):
    table.click((4, 4))
    table.key("C")
    table.wait_idle()
    chances = faces_of(table)
    lose(table)
    assert (faces_of(table) == faces.MINE_FACE).sum() == 9
    table.key("C")
    table.wait_idle()
    # The verdict marks the fatal cell, and the safe one that was there.
    assert set(cells_of(faces_of(table) != chances)) == set(table.scene.notes)
    assert len(table.scene.notes) <= 2 and (chances >= faces.CHANCE).any()
    table.key("Ctrl+Z")
    table.wait_idle()
    assert np.array_equal(faces_of(table), chances)
    lose(table)
    table.key("C", "F2", "C")
    table.click((4, 4))
    table.wait_idle()
    assert set(faces_of(table)[~state(table).opened]) == {faces.RAISED}
    assert not session(table).game.aids


@pytest.mark.parametrize("again", ["F2", "F3", "2"])
def test_chances_that_were_left_on_do_not_follow_into_the_next_game(table, again):
    table.click((4, 4))
    table.key("C", again)
    table.click((4, 4))
    table.wait_idle()
    assert Aid.HELP not in session(table).game.aids


STRAYS = ["Ctrl+1", "Ctrl+3", "F5", "Shift+F5", "Ctrl+C", "Ctrl+Shift+C", "Ctrl+D", "Ctrl+I", "F7"]


@pytest.mark.parametrize("paused", [False, True])
def test_no_stray_key_or_click_gives_a_counted_game_away(table, paused):
    table.click((4, 4))
    table.key(*["P"] * paused)
    before, clipboard = faces_of(table), QApplication.clipboard()
    clipboard.setText("as it was")
    table.key(*["H", "C"] * paused)
    for key in [*STRAYS, "Ctrl+Shift+A", "Ctrl+Shift+V"]:
        table.key(key)
        assert "give the mines away" in table.banner, key
        table.key("Escape")
        assert not table.banner
    table.click_button("Design")
    assert table.document.mode is Mode.PLAY and table.window.menus.modes[Mode.PLAY].isChecked()
    assert np.array_equal(faces_of(table), before) and clipboard.text() == "as it was"
    session(table).resume()
    clear_board(table)
    assert "New best time" in table.texts() and not table.banner
    table.click_button("Design")
    assert table.document.mode is Mode.DESIGN
