import threading
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image, ImageDraw
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QAbstractItemModelTester, QTest
from PySide6.QtWidgets import QLineEdit, QSpinBox, QToolButton

from studio.files.writing import write_bytes
from studio.flood.rules import Solution
from studio.flood.textbook import solve_textbook
from studio.flood.ui.models.game import Game
from studio.mines.board import MineBoard, MinePuzzle
from studio.ui.models import pack_solver
from studio.ui.models.document import ROOT, Document, Mode
from studio.ui.page import screens_of
from tests.driver import LEFT, PLAIN
from tests.flood.ui.boards import drawn, endless, puzzle, random_puzzle


def titles(document):
    return "".join(level.puzzle.title or "-" for level in document.levels)


@pytest.fixture
def pack(studio):
    rows = {"a": "1234", "b": "12", "c": "123"}
    document = studio.open_puzzles([puzzle(row, title=title) for title, row in rows.items()])
    for model in document, studio.view.model():
        QAbstractItemModelTester(
            model, QAbstractItemModelTester.FailureReportingMode.Warning, model
        )
    return document


@pytest.mark.parametrize(
    ("action", "expected"),
    [
        ("Add level", "ab-c"),
        ("Duplicate level", "abbc"),
        ("Delete level", "ac"),
        ("Move level up", "bac"),
        ("Move level down", "acb"),
    ],
)
def test_each_change_can_be_undone(studio, pack, action, expected):
    studio.click_item(studio.window.host.levels.list, 1)
    studio.trigger(action)
    assert titles(pack) == expected
    assert studio.window.host.levels.list.currentIndex().row() == pack.row
    studio.key("Ctrl+Z")
    assert (titles(pack), drawn(studio), pack.modified) == ("abc", "12", False)


def test_dragging_reorders(studio, pack):
    view = studio.window.host.levels.list
    first, last = (view.visualRect(pack.index(row)).center() for row in (0, 2))
    QTest.mousePress(view.viewport(), LEFT, PLAIN, first)
    QTest.mouseMove(view.viewport(), last)
    QTest.mouseRelease(view.viewport(), LEFT, PLAIN, last)
    assert titles(pack) == "bca"


def test_undo_returns_to_the_level_that_it_changes(studio, pack):
    studio.key("6")
    studio.click((0, 1))
    studio.key("Ctrl+PgDown", "Ctrl+Z")
    assert (pack.row, drawn(studio)) == (0, "1234")


def test_solve_all_then_sort_by_par(studio):
    puzzles = [random_puzzle(side, seed=side) for side in (6, 3, 5, 4)]
    document = studio.open_puzzles([*puzzles, puzzle("1_2")])
    studio.trigger("Solve all")
    studio.wait_idle()
    studio.trigger("Sort by par")
    pars = sorted(len(solve_textbook(each.board).moves) for each in puzzles)
    assert [level.best_known for level in document.levels] == [*pars, None]


def test_solve_all_stops(studio):
    document = studio.open_puzzles([puzzle("12"), *[endless()] * 9])
    studio.trigger("Solve all")
    studio.wait(lambda: "Solved 1 of" in studio.texts() or "Solved 0 of 9" in studio.texts())
    studio.click_button("Stop")
    studio.wait_idle()
    assert document.levels[-1].result is None


def test_stop_keeps_what_solve_all_has_found(studio, monkeypatch):
    begun, study = threading.Event(), pack_solver._study
    monkeypatch.setattr(pack_solver, "_study", lambda *a, **k: begun.set() or study(*a, **k))
    document = studio.open_puzzles([endless(), endless(), puzzle("12")])
    document.choose(2)
    studio.trigger("Solve all")
    studio.wait(begun.is_set)
    studio.click_button("Stop")
    studio.wait_idle()
    assert any(level.best_known for level in document.levels[:2]) and document.modified


@pytest.mark.parametrize("stored", [(1, 0, 1, 2), (1,)], ids=["too long", "no solution"])
def test_a_stored_solution_is_not_par_until_it_is_proven(studio, stored):
    document = studio.open_puzzles([puzzle("12"), replace(puzzle("123"), solution=stored)])

    def caption():
        return screens_of(document.puzzle).caption(document.profile, document.levels[1]).text

    assert "Par" not in caption()
    studio.key("Ctrl+PgDown")
    studio.wait_idle()
    assert caption() == "Par 2"
    assert document.level.to_save().solution == (1, 2)


def test_a_hasty_search_does_not_replace_a_better_stored_solution(studio):
    document = studio.open_puzzles([puzzle("12"), puzzle("123", solution=(1, 2))])
    document.levels[1].record(Solution((2, 1, 2), 1))
    assert document.levels[1].to_save().solution == (1, 2)


def test_what_solve_all_found_is_not_lost_at_a_quit(studio, tmp_path):
    path = tmp_path / "pack.puzzle"
    path.write_bytes(write_bytes([puzzle("12"), puzzle("123")], "puzzle"))
    studio.open_file(path)
    studio.trigger("Solve all")
    studio.wait_idle()
    studio.restart()
    assert studio.document.modified
    assert studio.document.levels[1].best_known == 2
    studio.key("Ctrl+S")
    studio.trigger("Solve all")
    studio.wait_idle()
    assert not studio.document.modified


def test_the_level_on_show_is_in_view_from_the_start(studio):
    document = Document(studio.window.profile, [puzzle("12")] * 40)
    document.choose(39)
    studio.window.add_document(document)
    studio.settle()
    view = studio.window.host.levels.list
    assert view.viewport().rect().contains(view.visualRect(document.index(39)))


def test_a_single_level_offers_a_second(studio):
    document = studio.open_puzzles([puzzle("12")])
    studio.click_button("Add level")
    assert len(document.levels) == 2


@pytest.mark.parametrize("way_out", ["level", "tab", "button", "save"])
def test_what_is_being_typed_stays_with_its_level(studio, tmp_path, way_out):
    studio.open_puzzles([puzzle("13")])
    document = studio.open_puzzles([puzzle("12", limit=5), puzzle("14")])
    studio.wait_idle()
    for name, keys in ("Title", ["7"]), ("Move limit", ["Ctrl+A", "8"]):
        studio.window.workspace.switch_to(document)
        document.choose(0)
        studio.settle()
        fields = studio.page.findChildren(QLineEdit) + studio.page.findChildren(QSpinBox)
        next(field for field in fields if field.accessibleName() == name).setFocus()
        studio.key(*keys)
        if way_out == "level":
            studio.click_item(studio.window.host.levels.list, 1)
        elif way_out == "tab":
            tabs = studio.window.top_bar.tabs
            QTest.mouseClick(tabs, LEFT, PLAIN, tabs.tabRect(0).center() - QPoint(15, 0))
        elif way_out == "button":
            studio.click_button("Rotate")
        else:
            studio.answers.append(tmp_path / "typed.puzzle")
            studio.key("Ctrl+Shift+S")
    found = [(level.puzzle.title, level.puzzle.limit) for level in document.levels]
    assert found == [("7", 8), ("", None)]


def test_the_list_of_levels_works_by_keyboard(studio, pack):
    view = studio.window.host.levels.list
    view.setFocus()
    for key, row in ("Down", 1), ("End", 2), ("Up", 1), ("Home", 0):
        studio.key(key)
        assert (pack.row, view.hasFocus()) == (row, True)


def test_a_long_list_does_not_ask_about_every_level(studio):
    asked = []

    class Counting(Document):
        def rowCount(self, parent=ROOT):
            asked.append(parent)
            return super().rowCount(parent)

    studio.window.add_document(Counting(studio.window.profile, [puzzle("12")] * 20_000))
    studio.key("Ctrl+PgDown", "Ctrl+D", "D")
    studio.document.refresh()
    studio.settle()
    assert 0 < len(asked) < 10_000


def test_undo_returns_from_a_level_of_the_other_game(studio):
    field = MinePuzzle(MineBoard.from_mines(np.eye(3, dtype=bool)))
    document = studio.open_puzzles([field, puzzle("12")])
    studio.key("Z", "Ctrl+PgDown", "Z", "Ctrl+Z", "Ctrl+Z")
    assert (document.row, document.puzzle) == (0, field)
    studio.key("Ctrl+Y", "Ctrl+Y")
    assert (document.row, drawn(studio)) == (1, "1 2")


def test_a_closed_session_hears_of_no_other_level(studio):
    document = studio.open_puzzles([puzzle("12"), puzzle("13")], Mode.PLAY)
    game = document.session(Game)
    document.choose(1)
    document.edit(replace(document.puzzle, limit=9), "Move limit")
    assert game.limit is None


def test_a_pack_of_both_games_is_solved_and_sorted_from_any_level(studio):
    mines = MinePuzzle(MineBoard.from_mines(np.eye(3, dtype=bool)), "m")
    levels = [mines, puzzle("1234", title="b"), puzzle("12", title="a")]
    document = studio.open_puzzles(levels)
    studio.trigger("Solve all")
    studio.wait_idle()
    studio.trigger("Sort by par")
    assert titles(document) == "abm"
    assert [level.best_known for level in document.levels[:2]] == [1, 3]


def test_levels_are_added_from_files_and_from_pictures(studio, tmp_path):
    document = studio.open_puzzles([puzzle("12", title="a")])
    (text := tmp_path / "b.txt").write_text("# b\n123\n321\n")
    image = Image.new("RGBA", (200, 200))
    ImageDraw.Draw(image).ellipse((0, 0, 199, 199), "red")
    image.save(tmp_path / "c.png")
    studio.answers += [
        text,
        tmp_path / "c.png",
        lambda dialog: studio.wait(dialog.confirm.isEnabled),
    ]
    studio.trigger("Add levels from files…")
    studio.trigger("Add levels from files…")
    assert titles(document) == "abc" and document.puzzle.board.palette == ("#ff0000",)
    studio.answers.append(tmp_path / "missing.txt")
    studio.trigger("Add levels from files…")
    assert titles(document) == "abc" and "missing.txt" in studio.banner


def test_several_levels_are_moved_copied_and_deleted_together(studio):
    document = studio.open_puzzles([puzzle("12", title=title) for title in "abcde"])
    view = studio.window.host.levels.list
    at = [view.visualRect(document.index(row)).center() for row in range(5)]
    QTest.mouseClick(view.viewport(), LEFT, Qt.KeyboardModifier.ControlModifier, at[2])
    studio.settle()
    QTest.mousePress(view.viewport(), LEFT, PLAIN, at[2])
    QTest.mouseMove(view.viewport(), at[4])
    QTest.mouseRelease(view.viewport(), LEFT, PLAIN, at[4])
    assert titles(document) == "bdeac"
    studio.key("Alt+Up", "Ctrl+D")
    assert titles(document) == "bdacace"
    view.setFocus()
    studio.key("Home", "Shift+Down", "Shift+Down", "Ctrl+Shift+D")
    assert titles(document) == "cace"
    studio.key("Ctrl+A", "Ctrl+Shift+D")
    assert titles(document) == "cace"
    studio.key(*["Ctrl+Z"] * 4)
    assert (titles(document), document.modified) == ("abcde", False)


def test_play_has_no_buttons_that_edit_the_pack(studio, pack):
    def buttons():
        return [b for b in studio.window.host.levels.findChildren(QToolButton) if b.isVisible()]

    assert buttons()
    studio.key("Ctrl+2")
    assert not buttons()


def test_selected_levels_move_by_one_place_and_go_at_the_delete_key(studio):
    document = studio.open_puzzles([puzzle("12", title=title) for title in "abcde"])
    view = studio.window.host.levels.list
    studio.click_item(view, 1)
    at = view.visualRect(document.index(3)).center()
    QTest.mouseClick(view.viewport(), LEFT, Qt.KeyboardModifier.ControlModifier, at)
    studio.key("Alt+Down")
    assert titles(document) == "acbed"
    studio.key("Alt+Down")
    assert titles(document) == "acebd"
    studio.window.menus.pack.edits.aboutToShow.emit()
    offered = [each.text() for each in studio.window.menus.pack.edits.actions() if each.isEnabled()]
    assert {"Delete levels", "Move levels up"} <= set(offered) and "Move levels down" not in offered
    studio.key("Del")
    assert titles(document) == "ace"
    studio.key("Ctrl+Z")
    view.setFocus()
    studio.key("Del")
    assert len(document.levels) < 5


def test_a_long_message_covers_no_control_and_a_short_one_moves_none(studio, pack):
    window = studio.window
    room = window.host.geometry()
    window.tell("Short", offers=[("Undo", str)])
    studio.settle()
    assert window.host.geometry() == room
    window.tell("One\nTwo\nThree\nFour")
    studio.settle()
    for control in window.host.findChildren(QToolButton):
        if control.isVisible():
            assert control.mapTo(window, control.rect().bottomLeft()).y() < window.banner.y()
    window.banner.dismiss()
    studio.settle()
    assert window.host.geometry() == room
