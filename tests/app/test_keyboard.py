import gc

import pytest
import shiboken6
from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible
from PySide6.QtWidgets import QApplication, QTreeWidget, QWidgetItem

from studio.ui.models.settings import THEME
from tests.flood.ui.boards import LESSON, puzzle


def tab_stops(studio):
    """What a screen reader says at each press of Tab, from the board round to the board."""
    names = []
    while not names or not studio.view.hasFocus():
        assert len(names) < 80, "Tab never returns to the board"
        studio.key("Tab")
        focus = QAccessible.queryAccessibleInterface(QApplication.focusWidget())
        names.append(focus.text(QAccessible.Text.Name))
    return names


@pytest.mark.parametrize(
    ("keys", "order"),
    [
        (["Ctrl+1"], ["Brush", "Paint", "Title", "Rotate", "Move limit", "Tune"]),
        (["Ctrl+2"], ["Colors to play", "Move limit", "Hint", "Solve from here"]),
        (["Ctrl+3"], ["Moves", "Step back", "Replay position", "Watch the search"]),
        (["Ctrl+3", "W"], ["Step back", "Step over", "Present", "Back to the solution"]),
    ],
)
def test_tab_follows_the_layout_and_every_stop_has_a_name(studio, keys, order):
    studio.open_puzzles([puzzle(LESSON)] * 2)
    studio.key(*keys)
    studio.wait_idle()
    studio.window.tell("A question", "warn", [("An answer", print)])
    names = tab_stops(studio)
    assert all(names)
    assert [name for name in names if name in order] == order
    assert names[names.index("An answer") + 1] == "Dismiss"
    assert "Levels" in names


def test_no_wrapper_outlives_the_board_s_place_in_a_page(studio):
    """PySide would hand it out again for the next object at that address."""
    studio.open_puzzles([puzzle("12")])
    place = studio.page.under
    before = {id(each) for each in shiboken6.getAllValidWrappers() if type(each) is QWidgetItem}
    assert id(place.itemAt(0)) not in before
    shiboken6.invalidate(place.itemAt(0))


def test_the_menus_outlive_the_list_of_shortcuts(studio):
    studio.trigger("Keyboard shortcuts")
    tree = studio.window.findChild(QTreeWidget)
    (line,) = tree.findItems("Save", Qt.MatchFlag.MatchRecursive)
    assert line.parent().text(0) == "File"
    tree.window().close()
    gc.collect()
    studio.window.profile.settings.set(THEME, "dark")
    studio.settle()
    studio.click_button("Paint a puzzle")
    assert studio.action("Save").isEnabled()
