"""The size of the cells, and the side panel that can make room for them."""

from PySide6.QtCore import QCoreApplication, QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QMenu

from studio.mines.presets import Preset
from studio.mines.ui.models.settings import CELL_SIZE
from tests.driver import PLAIN
from tests.mines.ui.table import ONE_TWO_ONE, open_board, session

TAB = "Show the side panel (F9)"


def choose_size(studio, text):
    menus = studio.window.findChildren(QMenu)
    menu = next(menu for menu in menus if menu.title() == "Minesweeper cell size")
    menu.aboutToShow.emit()
    next(action for action in menu.actions() if action.text() == text).trigger()


def test_a_zoom_holds_for_every_game_until_the_board_is_fitted(table):
    fitted = table.view.cell_size
    table.key("Ctrl+-", "Ctrl+-")
    size = table.view.cell_size
    assert size < fitted and f"stay at {size} pixels" in table.window.statusBar().currentMessage()
    for step in "3", "Ctrl+G", "Ctrl+3", "Ctrl+2", "1":
        table.key(step)
        assert table.view.cell_size == size
    table.restart()
    assert table.view.cell_size == size
    table.key("Ctrl+0")
    table.restart()
    assert table.view.cell_size == fitted


def test_only_minesweeper_games_have_the_fixed_size(table):
    choose_size(table, "24 pixels")
    assert table.view.cell_size == 24
    table.key("Ctrl+Shift+G")
    assert table.view.cell_size > 24
    table.key("Ctrl+=", "Ctrl+0", "Ctrl+G", "Ctrl+1", "Ctrl+=", "Ctrl+2")
    assert table.view.cell_size == 24
    choose_size(table, "Fit to the window")
    assert table.view.cell_size > 24


def test_neither_an_overview_nor_a_senseless_size_is_kept(table):
    fitted = table.view.cell_size
    table.window.area.zoom(0.1)
    assert table.view.cell_size < 8
    table.window.profile.settings.set(CELL_SIZE, 99_999)
    table.restart()
    assert table.view.cell_size == fitted


def test_the_counters_grow_with_the_cells_and_stay_apart(table):
    frame, heights = table.page.frame, []
    table.key("3")
    for size in 16, 32, 48, 64:
        choose_size(table, f"{size} pixels")
        heights.append(frame.clock.height())
        assert frame.mines.geometry().right() < frame.face.x()
        assert frame.face.geometry().right() < frame.clock.x()
    assert heights == sorted(set(heights)) and heights[-1] > 2.5 * heights[0]


def test_the_panel_hides_for_good_and_comes_back_by_key_click_or_hint(studio):
    open_board(studio, ONE_TWO_ONE)
    studio.key("F9", "Ctrl+1")
    assert not studio.page.panel.isVisible()
    studio.click_button(TAB)
    assert studio.page.panel.isVisible()
    studio.key("Ctrl+2", "F9")
    studio.restart()
    assert not studio.page.panel.isVisible()
    studio.key("F9")
    assert studio.page.panel.isVisible()
    studio.key("F9")
    studio.click((2, 5))
    studio.key("H")
    assert studio.page.panel.isVisible()


def test_without_the_panel_the_status_line_has_the_news(table):
    table.key("F9")
    table.click((4, 4))
    table.key("P")
    assert "Paused" in table.texts()
    table.key("2")
    assert "Ctrl+Z brings back" in table.texts()


def test_a_wide_board_has_cells_that_can_be_hit_and_fits_without_the_panel(table):
    session(table).new_game(Preset(8, 60, 80))
    table.settle()
    bar = table.view.horizontalScrollBar()
    assert table.view.cell_size == 20 and "F9 hides this panel" in table.texts()
    bar.setValue(0)
    at, phase = QPointF(5, 5), Qt.ScrollPhase.NoScrollPhase
    turn = QPoint(), QPoint(0, -120), Qt.MouseButton.NoButton, PLAIN, phase, False
    QCoreApplication.sendEvent(table.view.viewport(), QWheelEvent(at, at, *turn))
    assert bar.value() > 0
    table.key("F9")
    assert table.view.cell_size == 20 and not bar.isVisible()
