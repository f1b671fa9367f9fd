import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tests.flood.ui.boards import puzzle


def names(studio):
    tabs = studio.window.top_bar.tabs
    return [tabs.tabText(place) for place in range(tabs.count())]


@pytest.mark.parametrize("size", [(1280, 720), (900, 560)])
def test_up_to_twelve_tabs_are_all_in_view(studio, size):
    studio.window.resize(*size)
    for count in range(1, 13):
        studio.open_puzzles([puzzle("12", title="A rather long title" * (count % 2))])
        studio.settle()
        tabs = studio.window.top_bar.tabs
        places = [tabs.tabRect(place) for place in range(count)]
        assert all(tabs.rect().contains(place) and place.width() >= 58 for place in places)
    assert studio.window.size().toTuple() == size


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
