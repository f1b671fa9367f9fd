import random

import numpy as np
import pytest
from PIL import Image, ImageDraw
from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton

from studio.board.tilings import TILINGS
from studio.ui.picture.dialog import PictureDialog
from studio.ui.style import apply_theme
from studio.ui.task import running_jobs, shut_down
from tests.files.picture.screenshots import (
    COLORS,
    encode,
    on_page,
    plain_board,
    random_cells,
    same_areas,
)

CELLS = random_cells(random.Random(2), 6, 8, 4)
PITCH, LEFT, TOP = 24, 37, 83
PAGE = on_page(plain_board(CELLS, COLORS, PITCH))
BUTTON, PLAIN = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier


@pytest.fixture
def settle(qtbot):
    return lambda: qtbot.waitUntil(lambda: running_jobs() == 0, timeout=60_000)


@pytest.fixture
def show(qtbot, settle):
    apply_theme("dark")

    def show(data):
        dialog = PictureDialog(data if isinstance(data, bytes) else encode(data), None)
        qtbot.addWidget(dialog)
        dialog.show()
        assert not dialog.confirm.isEnabled()
        settle()
        return dialog

    yield show
    assert shut_down(10_000)


def drag(dialog, *points):
    """Through points of the picture."""
    view = dialog.crop_view
    first, *_, last = places = [view.to_view().map(QPointF(*p)).toPoint() for p in points]
    QTest.mousePress(view, BUTTON, PLAIN, first)
    for place in places:
        QTest.mouseMove(view, place)
    QTest.mouseRelease(view, BUTTON, PLAIN, last)


def click(dialog, text):
    (button,) = (
        b for b in dialog.findChildren(QAbstractButton) if b.text() == text and b.isVisible()
    )
    QTest.mouseClick(button, BUTTON)


def test_enter_accepts_what_was_read(show):
    dialog = show(PAGE)
    assert dialog.message.text() == "6 × 8, 4 colors."
    assert dialog.minimumSizeHint().width() <= 1100
    assert dialog.minimumSizeHint().height() <= 560
    QTest.keyClick(dialog.shown.view, Qt.Key.Key_Return)
    assert dialog.result() == dialog.DialogCode.Accepted
    assert same_areas(dialog.puzzle("").board.cells, CELLS)


def test_a_doubtful_cell_is_chosen_and_one_key_corrects_it(show):
    page = PAGE.copy()
    shade = tuple(round(0.85 * part) for part in COLORS[CELLS[0, 0]])
    page.paste(shade, (LEFT + 3 * PITCH, TOP + 2 * PITCH, LEFT + 4 * PITCH, TOP + 3 * PITCH))
    dialog = show(page)
    view = dialog.shown.view
    assert "1 cell is doubtful" in dialog.message.text()
    assert view.currentIndex().data(Qt.ItemDataRole.AccessibleTextRole).endswith("doubtful")
    assert view.cursor_cell == (2, 3)
    QTest.keyClick(view, Qt.Key.Key_1)
    assert dialog.message.text() == "6 × 8, 4 colors."
    assert (dialog.puzzle("").board.cells[2, 3], dialog.puzzle("").board.colors) == (0, 4)
    click(dialog, "Undo")
    assert "1 cell is doubtful" in dialog.message.text()


def test_a_cell_clicked_in_the_picture_becomes_the_start_or_a_hole(show):
    dialog = show(PAGE)
    for cell, point in ((2, 3), (120, 140)), ((4, 1), (70, 190)):
        drag(dialog, point, point)
        assert dialog.shown.view.cursor_cell == cell
        if cell == (2, 3):
            click(dialog, "Start here")
    QTest.keyClick(dialog.shown.view, Qt.Key.Key_Delete)
    assert dialog.puzzle("").board.start == (2, 3)
    assert np.argwhere(dialog.puzzle("").board.cells < 0).tolist() == [[4, 1]]


def test_sides_snap_to_cells_by_mouse_and_by_keyboard(show, settle):
    dialog = show(PAGE)
    drag(dialog, (LEFT + 8 * PITCH, 150), (LEFT + 6.2 * PITCH, 150))
    settle()
    assert same_areas(dialog.puzzle("").board.cells, CELLS[:, :6])
    QTest.keyClick(dialog.crop_view, Qt.Key.Key_Down)
    QTest.keyClick(dialog.crop_view, Qt.Key.Key_Right, Qt.KeyboardModifier.ShiftModifier)
    settle()
    assert same_areas(dialog.puzzle("").board.cells, CELLS[1:, :7])
    assert (dialog.rows.value(), dialog.cols.value()) == (5, 7)
    click(dialog, "Find again")
    settle()
    assert same_areas(dialog.puzzle("").board.cells, CELLS)


def test_snap_stays_off_once_it_is_off(show, settle):
    dialog = show(PAGE)
    assert dialog.snap.isChecked()
    dialog.snap.setChecked(False)
    click(dialog, "Find again")
    settle()
    assert not dialog.snap.isChecked()
    assert dialog.shown.start_taken.text() == "Start: row 1, column 1"


def test_a_new_rectangle_finds_the_board_inside_it(show, settle):
    other = random_cells(random.Random(3), 3, 5, 3)
    page = PAGE.copy()
    page.paste(plain_board(other, COLORS, 17), (60, 15))
    dialog = show(page)
    dialog.whole.setChecked(True)
    drag(dialog, (45, 5), (170, 75))
    settle()
    assert same_areas(dialog.puzzle("").board.cells, other)


def test_size_and_colors_can_be_set(show, settle):
    dialog = show(PAGE)
    dialog.rows.setValue(12)
    settle()
    assert same_areas(dialog.puzzle("").board.cells, CELLS.repeat(2, axis=0))
    assert not dialog.snap.isChecked()
    dialog.shown.colors.setValue(3)
    settle()
    assert dialog.puzzle("").board.colors == 3


def test_with_no_board_found_the_user_can_still_lay_a_grid(show, settle):
    dialog = show(Image.new("RGB", (90, 60), "red"))
    assert "no board was found" in dialog.message.text()
    assert not dialog.confirm.isEnabled()
    dialog.rows.setValue(3)
    settle()
    assert dialog.confirm.isEnabled()
    assert dialog.puzzle("").board.shape == (3, 14)


def test_a_damaged_picture_says_so(show):
    dialog = show(encode(PAGE)[:200])
    assert "damaged or cut off" in dialog.message.text()
    assert not dialog.confirm.isEnabled()
    assert not dialog.rows.isEnabled()


def test_cancel_stops_the_reading(qtbot, settle):
    dialog = PictureDialog(encode(PAGE), None)
    qtbot.addWidget(dialog)
    dialog.reject()
    settle()
    assert dialog.shown.reading is None
    assert shut_down(10_000)


def disc():
    image = Image.new("RGBA", (300, 200))
    ImageDraw.Draw(image).ellipse((0, 0, 299, 199), "#f0c020")
    ImageDraw.Draw(image).ellipse((90, 50, 190, 150), "#102040")
    return image


def test_a_drawing_becomes_a_level_of_the_wanted_size_and_par(show, settle):
    dialog = show(disc())
    assert dialog.drawn.isChecked() and "Par 1" in dialog.message.text()
    assert dialog.message.text().startswith("No board was found")
    dialog.cols.setValue(15)
    dialog.shown.split.click()
    dialog.shown.par.setValue(8)
    settle()
    settle()
    puzzle = dialog.puzzle("Sun")
    assert dialog.confirm.isEnabled() and "Par 8" in dialog.message.text()
    assert (puzzle.board.shape, len(puzzle.solution), puzzle.title) == ((10, 15), 8, "Sun")
    assert puzzle.board.cells[0, 0] == -1


def test_the_same_drawing_becomes_a_minesweeper_board(show, settle):
    dialog = show(disc())
    dialog.game.setCurrentIndex(dialog.game.findData("mines"))
    board = dialog.puzzle("").board
    assert board.mines[8, 11] and not board.mines[8, 2] and not board.mines[0, 0]
    assert not board.solid[0, 0] and board.solid[8, 2]
    dialog.shown.outlined.click()
    assert dialog.puzzle("").board.solid.all()
    dialog.shown.darkness.setValue(101)
    assert dialog.puzzle("").board.mines[8, 2]


@pytest.mark.parametrize("game", ["flood", "free-flood", "mines"])
@pytest.mark.parametrize("tiling", list(TILINGS.values())[1:], ids=str)
def test_a_drawing_keeps_its_proportions_on_every_tiling(show, settle, tiling, game):
    dialog = show(disc())
    dialog.game.setCurrentIndex(dialog.game.findData(game))
    dialog.tiling.tiling = tiling
    settle()
    dialog.cols.setValue(21)
    settle()
    settle()
    board = dialog.puzzle("").board
    assert (board.tiling, board.cols) == (tiling, 21)
    x, y = np.moveaxis(board.geometry.centers / board.geometry.extent * (300, 200), 2, 0)
    assert np.divide(*board.geometry.extent) == pytest.approx(1.5, rel=0.15)
    outer, inner = np.hypot(x / 150 - 1, y / 100 - 1), np.hypot(x - 140, y - 100)
    assert board.solid[outer < 0.93].all() and not board.solid[outer > 1.1].any()
    (dark,), (light,) = set(board.cells[inner < 44]), set(board.cells[(inner > 56) & (outer < 0.9)])
    assert dark != light


def test_a_picture_that_was_read_as_a_game_can_be_taken_as_a_drawing_and_back(show, settle):
    dialog = show(PAGE)
    dialog.drawn.click()
    settle()
    assert dialog.puzzle("").board.shape != CELLS.shape
    dialog.drawn.click()
    settle()
    assert same_areas(dialog.puzzle("").board.cells, CELLS)
