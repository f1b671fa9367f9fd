import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QLabel, QTreeView

from studio.base.paths import resource
from studio.files.reading import read_file
from studio.flood.board import HOLE, FloodBoard, FloodPuzzle
from studio.flood.design.generator import random_board
from studio.flood.textbook import trail
from studio.flood.textbook.search import EventKind, TextbookSearch
from studio.flood.ui.models import watch
from studio.flood.ui.watch_page import Pseudocode
from studio.ui.models.document import Mode
from tests.flood.repainting import LESSON

LARGE = random_board(14, 14, 6, np.random.default_rng(0))


@pytest.fixture(autouse=True)
def brief_counting(monkeypatch):
    monkeypatch.setattr(watch, "FIRST_COUNT_SECONDS", 0.05)


def watch_board(studio, board):
    studio.open_puzzles([FloodPuzzle(board)]).show(Mode.REPLAY, "watch")
    studio.wait_idle()


def press(studio, *keys):
    for key in keys:
        studio.key(key)
        studio.wait_idle()
    return studio.texts()


def test_the_lesson_of_the_manual(studio):
    studio.open_puzzles(read_file(resource("samples", "flood-it.puzzle")).puzzles, Mode.REPLAY)
    studio.document.choose(1)
    studio.settle()
    studio.click_button("Watch the search")
    studio.wait_idle()
    assert "Started with a limit of 3" in studio.texts()
    assert "Skipped color 1" in press(studio, "Right")
    assert "Tried color 2" in press(studio, "Right")
    assert "Cut, as 1 move made + 3 colors left exceed" in press(studio, "Right")
    assert "Depth 1 + bound 3 = 4, over the limit" in studio.texts()
    assert "took back color 2" in press(studio, "Right")
    assert "Raised it to 4" in press(studio, "L")
    assert "took back color 2" in press(studio, "O")
    assert "took back color 3" in press(studio, "O")
    assert "Solved in 5 moves" in press(studio, "End")
    assert studio.scene.flooded.all()
    assert "Tried color 2" in press(studio, "Left")
    assert {"185", "26", "9"} <= set(studio.texts().splitlines())
    assert "Started with a limit of 5" in press(studio, "B")
    studio.click_button("None")
    assert "Started with a limit of 0" in studio.texts()


def test_cells_say_which_kind_they_are(studio):
    watch_board(studio, LESSON)
    model = studio.view.model()
    names = [model.index(0, col).data(Qt.ItemDataRole.AccessibleTextRole) for col in range(4)]
    kinds = ["flooded", "on the frontier", "on the frontier", "untouched"]
    assert [name.rpartition(", ")[2] for name in names] == kinds


def test_a_row_of_the_tree_leads_back_to_its_moment(studio):
    watch_board(studio, LESSON)
    press(studio, "End")
    studio.page.findChild(QTreeView).setFocus()
    press(studio, "Home", "Right", "Down", "Down", "*", "Return")
    event = studio.page.session.current
    assert (event.kind, event.limit, event.node.path) == (EventKind.TRIED, 3, (1,))


def test_a_run_without_end_can_be_stopped_and_stepped_back(studio, monkeypatch):
    monkeypatch.setattr(trail, "MOST_MARKS", 16)
    watch_board(studio, LARGE)
    session = studio.page.session
    assert "over " in studio.texts()
    studio.key("End")
    studio.wait(lambda: session.current.number > 20_000)
    studio.click_button("Stop")
    studio.wait_idle()
    first_stop = session.current.number
    studio.key("End")
    studio.wait(lambda: session.current.number > first_stop + 20_000)
    press(studio, "Space")
    stopped_at = session.current.number
    assert stopped_at > first_stop
    assert not session.replay.playing
    assert len(session.place.trail.marks) <= 16
    press(studio, "Left")
    assert session.current.number == session.replay.step == stopped_at - 1

    session.replay.seek(12_000)
    session.replay.seek(5_000)
    studio.wait_idle()
    search = TextbookSearch(LARGE)
    assert session.current.order == next(search.events_after(search.first, 5_000)).order


def test_playing_goes_on_past_the_steps_known_at_first(studio, monkeypatch):
    monkeypatch.setattr(trail, "STRIDES_AHEAD", 0)
    monkeypatch.setattr(trail, "MOST_NEARBY", 3)
    monkeypatch.setattr("studio.flood.textbook.search.STRIDE_WORK", 1)
    watch_board(studio, LESSON)
    session = studio.page.session
    known = session.replay.length
    monkeypatch.setattr(watch.SearchTimeline, "stay_ms", lambda self, step: 1)
    studio.key("Space")
    studio.wait(lambda: session.current.number > 2 * known, timeout=20_000)


def test_a_large_board_is_watched_without_the_slow_bound(studio):
    watch_board(studio, FloodBoard(np.indices((60, 60))[0] // 20))
    assert "board too large" in studio.texts()
    assert "Started with a limit of 0" in press(studio, "B")
    assert "Solved in 2 moves" in press(studio, "End")


def test_the_place_is_kept_and_the_run_stops_while_another_mode_is_shown(studio):
    watch_board(studio, LARGE)
    session = studio.page.session
    studio.key("End")
    studio.wait(lambda: session.current.number)
    studio.click_button("Back to the solution")
    studio.wait_idle()
    studio.click_button("Watch the search")
    assert studio.page.session is session
    assert f"Step {session.current.number:,}" in studio.texts()


def test_the_counts_are_copied_as_a_table(studio):
    watch_board(studio, LESSON)
    studio.trigger("Copy the node counts")
    lines = QGuiApplication.clipboard().text().splitlines()
    assert {"None\t3\t25", "Colors left\t3\t3", "Colors left\t4\t8"} <= set(lines)


def test_boards_with_nothing_to_search(studio):
    watch_board(studio, FloodBoard(np.array([[0, HOLE, 1]])))
    assert "holes cut row 1, column 3 off" in press(studio, "Right")
    watch_board(studio, FloodBoard(np.zeros((2, 2))))
    assert "Solved in 0 moves" in press(studio, "End")


def test_the_pseudocode_lights_the_line_of_each_step_and_the_panel_fits(studio):
    def lit():
        lines = studio.page.findChild(Pseudocode).findChildren(QLabel)
        (text,) = [line.text() for line in lines if line.property("tone")]
        return text

    studio.window.resize(1280, 720)
    studio.open_puzzles(read_file(resource("samples", "flood-it.puzzle")).puzzles).choose(1)
    studio.document.show(Mode.REPLAY, "watch")
    assert "IDA*" in studio.texts() and lit().startswith("limit =")
    steps = ["Right"] * 4 + ["L", "End"]
    for key, words in zip(steps, ["skip", "play", "cut", "back", "+= 1", "par"], strict=True):
        press(studio, key)
        assert words in lit()
    assert studio.page.panel.verticalScrollBar().maximum() == 0


def test_a_fast_search_without_nodes_says_why(studio):
    watch_board(studio, FloodBoard(np.array([[0, 1, 2]])))
    assert "none: its first guess met the bound" in studio.texts()
