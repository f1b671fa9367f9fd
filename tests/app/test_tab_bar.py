import sys

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tests.flood.ui.boards import puzzle


def names(studio):
    tabs = studio.window.top_bar.tabs
    return [tabs.tabText(place) for place in range(tabs.count())]


@pytest.mark.parametrize("size", [(1280, 720), (900, 560)])
def test_many_tabs_stay_readable_and_the_current_one_in_view(studio, size):
    studio.window.resize(*size)
    for count in range(1, 13):
        studio.open_puzzles([puzzle("12", title="A rather long title")])
        studio.settle()
        tabs = studio.window.top_bar.tabs
        assert all(tabs.tabRect(place).width() >= 130 for place in range(count))
        # Under Wine, three tabs are one pixel too wide for the small window, and do not scroll.
        slack = int(sys.platform == "win32")
        assert tabs.rect().adjusted(0, 0, slack, 0).contains(tabs.tabRect(tabs.currentIndex()))
    assert studio.window.size().toTuple() == size


def test_the_tabs_menu_lists_them_and_closes_the_others_until_canceled(studio):
    for title in "abcd":
        studio.open_puzzles([puzzle("12", title=title)])
    studio.window.workspace.documents[2].history.resetClean()
    studio.window.menus.tabs.aboutToShow.emit()
    studio.trigger("b")
    studio.answers.append(None)
    studio.trigger("Close other tabs")
    assert names(studio) == ["b", "c •", "d"]
    studio.answers.append("Discard")
    studio.trigger("Close other tabs")
    assert names(studio) == ["b"]


def test_tabs_of_one_name_have_numbers_that_last(studio):
    for title in "", "", "Own", "":
        studio.open_puzzles([puzzle("12", title=title)])
    assert names(studio) == ["Untitled 1", "Untitled 2", "Own", "Untitled 3"]
    tabs = studio.window.top_bar.tabs
    QTest.mouseClick(tabs, Qt.MouseButton.MiddleButton, pos=tabs.tabRect(0).center())
    studio.restart()
    assert names(studio) == ["Untitled 2", "Own", "Untitled 3"]
    studio.key("Ctrl+W")
    assert names(studio) == ["Untitled", "Own"]


def test_a_tabs_cross_closes_it(studio):
    for title in "abc":
        studio.open_puzzles([puzzle("12", title=title)])
    tabs = studio.window.top_bar.tabs
    QTest.mouseClick(tabs.tabButton(1, tabs.ButtonPosition.RightSide), Qt.MouseButton.LeftButton)
    assert names(studio) == ["a", "c"]


def test_a_tab_has_one_line_and_comes_forward_to_ask_about_saving(studio, monkeypatch):
    changed = studio.open_puzzles([puzzle("12", title="a\u2028b")])
    changed.history.resetClean()
    studio.open_puzzles([puzzle("12", title="c")])
    assert names(studio) == ["a b •", "c"]
    shown = []
    monkeypatch.setattr(studio.window.dialogs, "ask", lambda *_: shown.append(studio.document))
    studio.trigger("Close other tabs")
    monkeypatch.undo()
    assert shown == [changed] and studio.document is not changed
