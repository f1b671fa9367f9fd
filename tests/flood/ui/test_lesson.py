from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QGuiApplication, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QPushButton

from studio.base.paths import resource
from studio.board.tilings import TILINGS
from studio.flood.board import HOLE, FloodBoard, FloodPuzzle
from studio.flood.textbook import trail
from studio.flood.textbook.search import TextbookSearch
from studio.flood.ui.common import ColorText
from studio.flood.ui.lesson import session as lesson
from studio.flood.ui.lesson.page import Pseudocode
from studio.flood.ui.lesson.tree_view import TreeView
from studio.ui.models.document import Mode
from tests.files.helpers import read_file
from tests.flood.boards import random_board
from tests.flood.repainting import LESSON

LARGE = random_board(14, 14, 6, np.random.default_rng(0))


@pytest.fixture(autouse=True)
def brief_counting(monkeypatch):
    monkeypatch.setattr(lesson, "FIRST_COUNT_SECONDS", 0.05)


def watch_board(studio, board):
    studio.open_puzzles([FloodPuzzle(board)]).show(Mode.REPLAY, "watch")
    studio.wait_idle()


def press(studio, *keys):
    for key in keys:
        studio.key(key)
        studio.wait_idle()
    spoken = [text.accessibleName() for text in studio.page.findChildren(ColorText)]
    return "\n".join([studio.texts(), *spoken])


def open_lesson(studio):
    studio.window.resize(1280, 720)
    studio.open_puzzles(read_file(resource("samples", "flood-it.puzzle")).puzzles).choose(2)
    studio.document.show(Mode.REPLAY, "watch")
    studio.wait_idle()
    return studio.page.session, studio.page.findChild(TreeView)


def click(studio, tree, box):
    QTest.mouseClick(tree.viewport(), Qt.MouseButton.LeftButton, pos=box.center().toPoint())
    studio.wait_idle()


def test_the_lesson_of_the_manual(studio):
    studio.open_puzzles(read_file(resource("samples", "flood-it.puzzle")).puzzles, Mode.REPLAY)
    studio.document.choose(2)
    studio.settle()
    studio.click_button("Watch the search")
    studio.wait_idle()
    assert "Started with a limit of 3" in studio.texts()
    assert "Skipped Color 1" in press(studio, "Right")
    assert "Tried Color 2" in press(studio, "Right")
    assert "Cut: 1 made and 3 to go exceed" in press(studio, "Right")
    assert "g + h = 1 + 3 > 3" in studio.texts()
    assert "took back Color 2" in press(studio, "Right")
    assert "Raised it to 4" in press(studio, "L")
    assert "took back Color 2" in press(studio, "O")
    assert "took back Color 3" in press(studio, "O")
    assert "Solved in 5 moves" in press(studio, "End")
    assert studio.scene.flooded.all()
    assert "Tried Color 2" in press(studio, "Left")
    assert {"185", "26", "9"} <= set(studio.texts().splitlines())
    assert "Started with a limit of 5" in press(studio, "B")
    studio.click_button("None")
    assert "Started with a limit of 0" in studio.texts()


def test_a_wrong_par_is_marked_and_never_recorded(studio):
    session, _ = open_lesson(studio)
    session.count()
    studio.wait_idle()
    before = studio.document.level.to_save()
    assert "Wrong: it claims par 7, but par is 5" in press(studio, "B", "B", "End")
    assert studio.page.findChild(ColorText).property("tone") == "bad"
    assert studio.document.level.to_save() == before == studio.page.puzzle_shown()
    assert studio.document.level.best_known == 5


@pytest.mark.parametrize("tiling", TILINGS.values(), ids=TILINGS)
def test_the_board_shows_each_move_that_the_bound_counts(studio, tiling):
    watch_board(studio, replace(LESSON, tiling=tiling))
    for counts in "colors", "waves", "areas", "nothing":
        press(studio, "Down")
        scene, h = studio.scene, studio.page.session.current.node.estimate
        left = ~scene.flooded
        if counts == "waves":
            assert set(scene.numbers[left].tolist()) == set(range(1, h + 1))
        else:
            groups = scene.board.cells
            if counts == "areas":
                groups = scene.geometry.sides.areas(groups)
            expected = [] if counts == "nothing" else sorted(set(groups[left].tolist()))
            assert sorted(groups[cell] for cell in scene.counted) == expected
            assert all("adds 1 to h" in scene.describe(cell) for cell in scene.counted)
            assert len(expected) == h
        assert scene.geometry.tiling is tiling
        press(studio, "B")


def test_the_tree_grows_and_leads_to_each_moment(studio):
    session, tree = open_lesson(studio)
    for count in range(1, 6):
        assert len(tree.boxes()) == count == session.current.total_nodes
        press(studio, "Down")
    studio.window.resize(1600, 720)
    press(studio, "End")
    assert [branch.node.path for branch in tree.path][::2] == [(2, 1, 2, 0, 1), (2, 1, 2), (2,)]
    boxes = tree.boxes()
    assert len(boxes) == 26
    assert not any(a.intersects(b) for a in boxes.values() for b in boxes.values() if a is not b)
    for branch in reversed(boxes):
        click(studio, tree, boxes[branch])
        assert session.current.order == (branch.limit, *branch.node.path)
    press(studio, "End")
    click(studio, tree, next(iter(tree.headings().values())))
    assert "Raised it to 4" in press(studio)
    press(studio, "Up")
    assert session.current.order == (3, 2)
    assert "Started with" in press(studio, "Shift+L")
    assert len(tree.boxes()) == 1


def test_a_long_search_keeps_its_path_and_its_limits_in_sight(studio):
    watch_board(studio, LARGE)
    session, tree = studio.page.session, studio.page.findChild(TreeView)
    session.run_to(trail.to_step(50_000))
    studio.wait_idle()
    boxes = tree.boxes()
    assert len(session.place.branches) > 2000 and len(boxes) < 100
    assert all(0 <= boxes[branch].center().x() <= tree.width() for branch in tree.path)
    first, box = next(iter(tree.headings().items()))
    click(studio, tree, box)
    assert session.current.order == (first.limit + 1,)


@pytest.mark.parametrize("end", ["Esc", "F11", "close", "leave"])
def test_presenting_shows_the_board_the_tree_and_the_code_alone(studio, end):
    def key(name):
        QTest.keyClick(slide.windowHandle(), QKeySequence(name)[0].key())
        studio.wait_idle()

    session, tree = open_lesson(studio)
    code = studio.page.findChild(Pseudocode).findChild(QLabel)
    usual = code.fontInfo().pixelSize()
    studio.key("F11")
    slide = tree.window()
    studio.wait(slide.isActiveWindow)
    assert slide.isFullScreen() and slide is code.window() is studio.view.window()
    assert code.fontInfo().pixelSize() > usual
    assert not slide.findChildren(QPushButton)
    for name in "L", "Right", "PgDown":
        key(name)
    assert session.current.order == (4, 1)
    if end == "close":
        slide.close()
    elif end == "leave":
        studio.document.show(Mode.PLAY)
    else:
        key(end)
    studio.settle()
    assert studio.view.window() is studio.window and studio.view.isVisible()
    assert [w for w in QApplication.topLevelWidgets() if w.isVisible()] == [studio.window]
    if end != "leave":
        assert code.isVisible() and code.fontInfo().pixelSize() == usual
        assert "Cut" in press(studio, "Down", "Right")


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
    monkeypatch.setattr(trail, "STRIDES_BEHIND", 8)
    monkeypatch.setattr("studio.flood.textbook.search.STRIDE_WORK", 1)
    watch_board(studio, LESSON)
    session = studio.page.session
    known = session.replay.length
    monkeypatch.setattr(lesson.SearchTimeline, "stay_ms", lambda self, step: 1)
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
    assert "No solution" in studio.texts()
    watch_board(studio, FloodBoard(np.zeros((2, 2))))
    assert "Solved in 0 moves" in press(studio, "End")


def test_the_pseudocode_lights_the_line_of_each_step_and_the_panel_fits(studio):
    def lit():
        lines = studio.page.findChild(Pseudocode).findChildren(QLabel)
        (text,) = [line.text() for line in lines if line.property("tone")]
        return text.strip()

    open_lesson(studio)
    assert "IDA*" in studio.texts() and lit().startswith("limit =")
    steps = ["Right"] * 4 + ["L", "End"]
    for key, words in zip(steps, ["skip", "play", "cut", "back", "+= 1", "par"], strict=True):
        press(studio, key)
        assert words in lit()
    assert studio.page.panel.verticalScrollBar().maximum() == 0


def test_a_fast_search_without_nodes_says_why(studio):
    watch_board(studio, FloodBoard(np.array([[0, 1, 2]])))
    assert "0: its guess met h" in studio.texts()


def test_a_solution_of_eight_moves_is_in_sight_from_the_root(studio):
    studio.window.resize(1280, 720)
    watch_board(studio, FloodBoard(np.arange(9).reshape(1, 9) % 3))
    press(studio, "End")
    tree = studio.page.findChild(TreeView)
    assert len(tree.path) == 9 and not tree.verticalScrollBar().maximum()


def test_no_node_is_cut_at_the_left_edge_of_a_small_window(studio):
    _, tree = open_lesson(studio)
    press(studio, "End")
    room = QRectF(tree.viewport().rect())
    assert len(tree.boxes()) == 26 and all(map(room.contains, tree.boxes().values()))
    studio.click_button("None")
    press(studio, "End")
    assert tree.horizontalScrollBar().value()
    assert not any(box.left() < 0 < box.right() for box in tree.boxes().values())
