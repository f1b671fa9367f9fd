import io

import numpy as np
from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtTest import QTest

from studio.mines import faces
from studio.mines.board import Position
from tests.files.picture.mosaics import on_paper
from tests.files.picture.screenshots import encode
from tests.files.picture.skins import COVERED, FLAGGED, dotted, game
from tests.files.picture.test_mines import CELLS, SIZE, first, page


def paste(studio, image, act=lambda dialog: None):
    def answer(dialog):
        studio.wait_idle()
        act(dialog)
        studio.wait_idle()
        assert dialog.confirm.isEnabled()

    QGuiApplication.clipboard().setImage(QImage.fromData(encode(image)))
    studio.answers.append(answer)
    studio.key("Ctrl+V")
    return studio.document.puzzle


def press(studio, dialog, cell, key):
    dialog.shown.choose(cell)
    QTest.keyClicks(dialog.shown.view, key)
    studio.wait_idle()


def choose_game(studio, dialog, key):
    QTest.keyClick(dialog.game, key)
    studio.wait_idle()


def test_only_contradictions_are_shown_beside_the_picture_and_no_answer(studio):
    def act(dialog):
        view = dialog.shown
        assert dialog.message.text() == "9 × 11."
        assert not view.verdict.text()
        assert dialog.minimumSizeHint().width() <= 1240
        assert dialog.minimumSizeHint().height() <= 600
        view.total.box.setValue(99)
        studio.wait_idle()
        assert "99" in view.verdict.text()
        view.total.box.setValue(16)
        studio.wait_idle()
        position = Position(CELLS.astype(np.int8), total=16)
        tiles = faces.position_tiles(position)
        assert np.array_equal(view.view.board_model.scene.board.tiles & ~faces.CLUE, tiles)

    position = paste(studio, page(), act).board
    assert np.array_equal(position.cells, CELLS)
    assert (position.total, position.total_assumed) == (16, False)


def test_one_click_renames_a_cluster_and_a_key_one_cell(studio):
    flag = first(CELLS, FLAGGED)

    def act(dialog):
        view = dialog.shown
        view.choose(flag)
        covered = view.swatches.visualRect(view.swatches.model().index(9)).center()
        QTest.mouseClick(view.swatches.viewport(), Qt.MouseButton.LeftButton, pos=covered)
        studio.wait_idle()
        assert np.array_equal(view.reading.cells, np.where(CELLS == FLAGGED, COVERED, CELLS))
        view.all_alike.setChecked(False)
        press(studio, dialog, flag, "f")

    assert np.argwhere(paste(studio, page(), act).board.cells == FLAGGED).tolist() == [list(flag)]
    assert np.argwhere(paste(studio, page()).board.cells == FLAGGED).tolist() == [list(flag)]


def test_a_correction_never_undoes_an_earlier_one(studio):
    one, other = map(tuple, np.argwhere(CELLS == 1)[:2].tolist())

    def act(dialog):
        view = dialog.shown
        before = view.swatches.geometry()
        press(studio, dialog, one, "7")
        assert view.verdict.text() and view.swatches.geometry() == before
        press(studio, dialog, other, "1")
        assert (view.reading.cells[one], view.reading.cells[other]) == (7, 1)

    paste(studio, page(), act)
    # They broke the rules, and so are forgotten.
    assert np.array_equal(paste(studio, page()).board.cells, CELLS)


def test_a_second_screenshot_needs_no_correction(studio):
    early, late = game(3, SIZE, 0.6), game(3, SIZE, 0.7)

    def teach(dialog):
        choose_game(studio, dialog, Qt.Key.Key_End)
        assert "doubtful" in dialog.message.text()
        for number in np.unique(early[early > 0]).tolist():
            press(studio, dialog, first(early, number), str(number))
        dialog.shown.total.box.setValue(16)

    def check(dialog):
        assert dialog.message.text() == "9 × 11. Earlier corrections were used."

    assert np.array_equal(paste(studio, dotted(early), teach).board.cells, early)
    position = paste(studio, dotted(late), check).board
    assert np.array_equal(position.cells, late)
    assert (position.total, position.total_assumed) == (16, False)


def test_a_total_that_was_just_typed_does_not_hold_up_the_button(studio):
    def act(dialog):
        dialog.shown.total.box.setValue(17)
        assert dialog.confirm.isEnabled()
        assert dialog.puzzle("").board.total == 17

    paste(studio, page(), act)


def test_a_frame_that_was_laid_serves_the_next_screenshot(studio):
    def drop_a_column(dialog):
        QTest.keyClick(dialog.crop_view, Qt.Key.Key_Right)

    later = game(4, SIZE, 0.7)
    assert np.array_equal(paste(studio, page(), drop_a_column).board.cells, CELLS[:, 1:])
    assert np.array_equal(paste(studio, page(later)).board.cells, later[:, 1:])


def test_a_game_on_paper_shows_its_best_moves_and_opens_in_replay(studio):
    def act(dialog):
        par = dialog.shown.moves.model().rowCount()
        assert f"Par {par}." in dialog.message.text()
        assert dialog.shown.view.board_model.scene.board.pins
        assert dialog.tiling.tiling.name == "triangle-columns"

    puzzle = paste(studio, Image.open(io.BytesIO(on_paper(101).data)), act)
    assert (puzzle.game, studio.document.mode) == ("free-flood", "replay")
    assert puzzle.kind.solves(puzzle, puzzle.solution)


def test_the_game_can_be_chosen(studio):
    puzzle = paste(studio, page(), lambda dialog: choose_game(studio, dialog, Qt.Key.Key_Home))
    assert puzzle.game == "flood"
