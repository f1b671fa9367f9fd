import time

import numpy as np
import pytest
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from studio.board.grid import cells_of
from studio.mines import clicks, faces
from studio.mines.board import MineBoard, MinePuzzle
from studio.mines.clicks.kernel import KERNEL
from studio.mines.game_log import Aid
from studio.mines.presets import Deal
from studio.mines.recording import Action, Standing
from studio.mines.rules import GameState
from studio.mines.ui.models.settings import DEAL
from studio.ui.models.document import Mode
from studio.ui.page import screens_of
from tests.driver import LEFT, MIDDLE, RIGHT
from tests.mines.clicks.reference import breadth_first_clicks
from tests.mines.games import drawn, scattered, script
from tests.mines.ui.table import (
    accented,
    clear_board,
    faces_of,
    history,
    open_board,
    session,
    state,
)

# Open a side, flag, and chord there and twice more. Its 3BV is 8.
RING = drawn("... .*. ...")
PAR = 5
BUTTONS = {Action.OPEN: LEFT, Action.FLAG: RIGHT, Action.CHORD: MIDDLE}


def says(studio, words):
    studio.wait_idle()
    return words in studio.texts()


def play_best(studio):
    for click in clicks.solve(state(studio).board).moves:
        studio.click(click.cell, BUTTONS[click.action])


def test_the_ring_has_the_par_that_these_tests_take():
    assert breadth_first_clicks(GameState.begin(RING)) == PAR


def test_design_shows_par_after_each_stroke(studio):
    open_board(studio, drawn("... ... ..."), Mode.DESIGN)
    assert says(studio, "3BV\n1\nPar\n1")
    studio.key("1")
    studio.click((1, 1))
    assert says(studio, f"3BV\n8\nPar\n{PAR}")
    studio.key("Ctrl+Z")
    assert says(studio, "3BV\n1\nPar\n1")


def test_solve_offers_both_replays(studio):
    open_board(studio, RING, Mode.DESIGN)
    studio.key("F5")
    studio.click_button("Fewest clicks")
    assert says(studio, f"{PAR} clicks\nProven best")
    studio.key("Right", "Right")
    assert "cells for 1 flag" in studio.texts()
    studio.key("End")
    assert (faces_of(studio) == 1).sum() == 8
    studio.click_button("Solve by logic")
    assert says(studio, "Step 1 of")


def test_a_search_with_no_proof_shows_its_bounds_and_stops(studio):
    document = open_board(studio, scattered(1, (70, 70), 1000), Mode.DESIGN)
    studio.key("Shift+F5")
    studio.wait(lambda: "The best is between" in studio.texts() and "Click 1 of" in studio.texts())
    studio.click_button("Stop")
    assert says(studio, "Not proven")
    result = document.level.result
    assert f"between {result.lower_bound} and {len(result.moves)}" in studio.texts()
    assert f"Click 1 of {len(result.moves)}" in studio.texts()
    studio.click_button("Search on")
    assert "Searching" in studio.texts()


def test_a_win_is_set_against_par_and_reviewed(studio, qtmodeltester):
    open_board(studio, RING)
    studio.click((0, 1))
    studio.click((0, 1))
    clear_board(studio)
    assert says(studio, f"You took 9 clicks; par is {PAR}.")
    assert "9 left, 0 right, 0 chords; 1 wasted" in studio.texts()
    assert f"ZiNi\n{clicks.zini(RING)}" in studio.texts()
    studio.key("E")
    assert says(studio, "Clicks lost\n4,") and "This is hindsight" in studio.texts()
    qtmodeltester.check(studio.page.list.model())
    studio.key("N")
    assert "Wasted" in studio.texts() and accented(studio, faces.COSTLY) == [(0, 1)]
    studio.key("N")
    assert "goes from 6 to 7" in studio.texts() and len(accented(studio, faces.BETTER)) == 1
    studio.key("E")
    assert says(studio, "Guesses")


def test_a_loss_says_what_was_still_possible(studio):
    open_board(studio, RING)
    for cell in (0, 1), (0, 1), (1, 1):
        studio.click(cell)
    assert says(
        studio, f"Par is {PAR} clicks. Before the mine, you could still have finished in 6."
    )


def test_an_unaided_game_neither_shows_nor_seeks_par(table, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(KERNEL, "load", lambda: pytest.fail("it was asked for"))
        table.click((4, 4))
        assert "Par\n" not in table.texts() and table.document.level.result is None
    table.key("H")
    table.wait(lambda: table.document.level.result)
    assert says(table, f"Par\n{len(clicks.solve(state(table).board).moves)}")


def test_a_par_that_is_known_stays_out_of_play(studio):
    board = scattered(3, (16, 30), 99)
    document = studio.open_puzzles([MinePuzzle(board), MinePuzzle(RING)])
    studio.wait(lambda: all(level.result for level in document.levels))
    studio.wait_idle()
    levels, par = studio.window.host.levels.list, str(len(document.level.result.moves))
    studio.key("Ctrl+2")
    words = [studio.texts(), *(action.toolTip() for action in studio.window.findChildren(QAction))]
    for widget in studio.window.findChildren(QWidget):
        words += widget.toolTip(), widget.accessibleName(), widget.accessibleDescription()
    assert not any(par in each for each in words)
    shown = levels.grab().toImage()
    for level in document.levels:
        level.result = None
    assert levels.grab().toImage() == shown


def test_a_game_for_par_counts_clicks_and_is_not_kept(table):
    table.click((4, 4))
    clear_board(table)
    log, board = session(table).statistics, state(table).board
    before, par = (history(table), table.document.puzzle), len(clicks.solve(board).moves)
    table.click_button("Play again for par")
    assert says(table, f"0 clicks so far; par is {par}.") and "On course" in table.texts()
    assert accented(table, faces.PROVEN_MINE) == cells_of(board.mines)
    table.key("M")
    assert not accented(table, faces.PROVEN_MINE)
    table.click(board.start)
    table.click(cells_of(~board.mines & ~state(table).opened)[0], RIGHT)
    assert says(table, "2 clicks over par")
    table.key("Ctrl+Z")
    assert says(table, "On course")
    table.key("Ctrl+1", "Ctrl+2", "Shift+F3")
    play_best(table)
    assert says(table, "Cleared in par")
    assert session(table).game.recording.standing is Standing.AIDED
    table.key("Shift+F3")
    table.click(board.start)
    assert table.document.puzzle == before[1]
    table.key("F2")
    assert history(table) == before[0] and log.history(None) == []
    table.click((4, 4))
    assert "Par\n" not in table.texts() and not session(table).game.aids
    clear_board(table)
    assert len(history(table)) == 2
    assert says(table, f"par is {len(clicks.solve(state(table).board).moves)}.")


def test_a_recording_is_reviewed_for_efficiency_and_played_for_par(studio):
    open_board(studio, RING, Mode.REPLAY, script("open01 flag11 chord01 chord10 chord12"))
    studio.click_button("Efficiency")
    assert says(studio, "Clicks lost\n0")
    studio.trigger("Play again for par")
    assert says(studio, "On course for par")


def test_a_long_pack_gets_the_pars_in_view_and_all_on_request(studio):
    boards = [MineBoard.from_mines(np.eye(3, dtype=bool)), *[RING] * 58, drawn("*...")]
    document = studio.open_puzzles([MinePuzzle(board) for board in boards])
    studio.wait(lambda: document.levels[3].result)
    studio.wait_idle()
    caption = screens_of(document.puzzle).caption(document.profile, document.levels[3])
    assert caption.spoiler == f"Par {PAR}" and document.levels[30].result is None
    studio.trigger("Solve all")
    studio.wait_idle()
    assert not document.modified
    studio.trigger("Sort by par")
    assert [level.best_known for level in document.levels] == [1, *[PAR] * 59]


def test_the_fewest_clicks_deal_a_board_when_none_is_dealt_yet(table):
    table.document.profile.settings.set(DEAL, Deal.NO_GUESS.value)
    table.key("Shift+F5")
    table.wait(lambda: "Click 1 of" in table.texts())
    assert says(table, f"{len(clicks.solve(state(table).board).moves)} clicks\nProven best")
    assert session(table).game.aids & Aid.SEEN


def test_a_board_that_begins_cleared_has_a_par_of_no_clicks(studio):
    open_board(studio, drawn("*o"), Mode.REPLAY, script("mv"))
    studio.key("E")
    assert says(studio, "Par\n0")
    studio.key("Shift+F5")
    assert says(studio, "0 clicks\nProven best")


def test_a_win_says_that_par_is_still_being_sought(studio, monkeypatch):
    def endless(puzzle, known, job, time_limit):
        while True:
            job.check()
            time.sleep(0.01)

    monkeypatch.setattr("studio.mines.kind.MINES.solve", endless)
    open_board(studio, drawn("*."))
    studio.click((0, 1))
    assert "Still searching…" in studio.texts()
    studio.key("F2")
    assert "Still searching…" not in studio.texts()
