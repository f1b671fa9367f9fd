from dataclasses import replace

import pytest
from PySide6.QtTest import QAbstractItemModelTester, QTest

from studio.flood.textbook import solve_textbook
from studio.views.games import screens_of
from tests.driver import LEFT, PLAIN
from tests.views.flood.boards import drawn, endless, puzzle, random_puzzle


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
    studio.click_item(studio.window.stage.levels.list, 1)
    studio.trigger(action)
    assert titles(pack) == expected
    assert studio.window.stage.levels.list.currentIndex().row() == pack.row
    studio.key("Ctrl+Z")
    assert (titles(pack), drawn(studio), pack.modified) == ("abc", "12", False)


def test_dragging_reorders(studio, pack):
    view = studio.window.stage.levels.list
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
