import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu

from studio.ui.models.document import Mode
from studio.ui.page import screens_of
from studio.ui.ways_in import all_ways_in

WAYS = {way.label: way for ways in all_ways_in() for way in (*ways.play, *ways.samples)}


@pytest.mark.parametrize("label", WAYS)
def test_no_screen_has_over_45_items_in_its_menus(studio, label):
    WAYS[label].run(studio.window)
    menus = studio.window.menuBar().findChildren(
        QMenu, options=Qt.FindChildOption.FindDirectChildrenOnly
    )
    for mode in (each for each in Mode if each in screens_of(studio.document.puzzle).pages):
        studio.document.show(mode)
        studio.settle()
        items = [
            a for menu in menus for a in menu.actions() if a.isVisible() and not a.isSeparator()
        ]
        assert 25 < len(items) <= 45, (mode, [item.text() for item in items])
