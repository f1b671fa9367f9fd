from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QGuiApplication
from PySide6.QtWidgets import QLineEdit, QSpinBox

from studio.board.symmetry import Symmetry
from studio.board.tilings import TILINGS
from studio.flood.board import DEFAULT_SYMBOLS, FloodBoard, FloodPuzzle
from studio.flood.design.palette import adopt_colors, palette_of
from studio.flood.textbook import solve_textbook
from studio.free.board import FreeBoard, FreePuzzle
from studio.ui.models import par
from studio.ui.models.document import Mode
from studio.ui.models.par import ParSearch
from tests.driver import RIGHT
from tests.flood.ui.boards import LESSON, blank, drawn, endless, puzzle, random_puzzle

SHIFT = Qt.KeyboardModifier.ShiftModifier


def test_a_fast_drag_leaves_no_gap_and_is_one_undo_step(studio):
    studio.open_puzzles([blank(3, 5)])
    studio.key("3")
    studio.drag([(0, 0), (0, 4), (2, 4), (2, 9)])
    assert drawn(studio) == "33333 11113 11113"
    studio.key("Ctrl+Z")
    assert drawn(studio) == "11111 11111 11111"
    assert not studio.document.modified
    studio.key("Ctrl+Y")
    assert drawn(studio) == "33333 11113 11113"
    studio.key("Ctrl+Z", "Ctrl+Shift+Z")
    assert drawn(studio) == "33333 11113 11113"


@pytest.mark.parametrize(
    ("keys", "cells", "expected"),
    [
        ("5 L", [(3, 0), (0, 0), (3, 3)], "1223 3111 1231 5555"),
        ("5 U", [(1, 1), (3, 3), (2, 2)], "1223 3551 1551 2321"),
        ("5 G", [(1, 1)], "1223 3555 1235 2325"),
        ("5 C", [(1, 0)], "1225 5111 1251 2521"),
        ("E", [(0, 0), (0, 2)], "1__3 3111 1231 2321"),
        ("5 W", [(1, 0)], "1223 5115 1231 2321"),
        ("5 W W W W W", [(0, 1)], "1523 3115 5231 2351"),
        ("X", [], "3221 1113 1321 1232"),
        ("Y", [], "2321 1231 3111 1223"),
        ("Z", [], "2131 3212 2312 1113"),
    ],
)
def test_tools(studio, keys, cells, expected):
    studio.open_puzzles([puzzle(LESSON)])
    studio.key(*keys.split())
    if cells:
        studio.drag(cells)
    assert drawn(studio) == expected
    assert studio.document.history.count() == 1


def test_right_click_picks_and_shift_click_draws_a_line(studio):
    studio.open_puzzles([puzzle(LESSON)])
    studio.click((0, 3), RIGHT)
    studio.click((3, 0))
    studio.click((3, 3), modifiers=SHIFT)
    assert drawn(studio) == "1223 3111 1231 3333"


def test_the_start_moves_with_its_tool_and_with_the_board(studio):
    document = studio.open_puzzles([puzzle("123 4_6")])
    studio.key("S")
    studio.click((1, 1))
    assert document.puzzle.board.start == (0, 0)
    studio.click((0, 2))
    studio.key("Z")
    assert document.puzzle.board.start == (2, 1)


def test_a_selection_moves_twice_without_taking_what_it_passed_over(studio):
    studio.open_puzzles([puzzle("56234 11111")])
    studio.key("M")
    studio.drag([(0, 0), (0, 1)])
    studio.drag([(0, 0), (0, 2)])
    assert drawn(studio) == "11564 11111"
    studio.drag([(0, 2), (1, 2)])
    assert drawn(studio) == "11234 11561"


def test_a_block_is_pasted_into_another_board(studio):
    studio.open_puzzles([puzzle("56 34")])
    studio.key("Ctrl+A", "Ctrl+C")
    assert QGuiApplication.clipboard().text() == "5\t6\n3\t4\n"
    studio.open_puzzles([blank(2, 3)])
    studio.key("Right", "Right", "Ctrl+V")
    assert drawn(studio) == "115 113"


def test_random_fill_spares_locks_holes_and_what_is_not_selected(studio):
    document = studio.open_puzzles([puzzle("1111111111 " * 8 + "1_11111111")])
    studio.key("K")
    studio.drag([(4, 0), (4, 9)])
    studio.key("M")
    studio.drag([(2, 0), (8, 9)])
    studio.key("D")
    cells = document.puzzle.board.cells
    assert not cells[[0, 1, 4]].any()
    assert cells[8, 1] == -1
    assert len(np.unique(cells[5:8])) > 2


def test_resizing_keeps_the_drawing(studio):
    def three_by_two(dialog):
        for box, value in zip(dialog.findChildren(QSpinBox), (3, 2), strict=True):
            box.setValue(value)

    studio.open_puzzles([puzzle("234 566")])
    studio.answers.append(three_by_two)
    studio.key("Ctrl+R")
    assert drawn(studio) == "23 56 11"


def test_the_palette_can_be_edited(studio):
    document = studio.open_puzzles([puzzle("123")])
    studio.trigger("Add a color")
    studio.click((0, 0))
    studio.answers.append("#102030")
    studio.trigger("Change this color…")
    studio.key("2")
    studio.trigger("Remove this color")
    assert drawn(studio) == "713"
    assert document.puzzle.board.palette[-1] == "#102030"
    corner = studio.view.viewport().grab().toImage().pixelColor(15, 15)
    assert corner.name() == "#102030"


def test_painting_by_keyboard_alone(studio):
    studio.open_puzzles([blank(2, 4)])
    studio.key("4", "Right", "Space", "Down", "Shift+Space", "Right", "Right", "Space")
    assert drawn(studio) == "1411 1444"


def test_a_title_being_typed_is_saved(studio, tmp_path):
    document = studio.open_puzzles([blank()])
    studio.page.findChild(QLineEdit).setFocus()
    studio.key("B", "X")
    studio.answers.append(tmp_path / "a.puzzle")
    studio.key("Ctrl+S")
    assert '"bx"' in document.path.read_text()


def test_par_and_difficulty_follow_each_stroke(studio):
    document = studio.open_puzzles([puzzle(LESSON)])
    studio.wait_idle()
    assert "Par 4\nProven" in studio.texts()
    assert "7 (par + 3)" in studio.texts()
    studio.page.par.links[1].linkActivated.emit("")
    studio.wait_idle()
    assert "The lines part at move 1" in studio.texts()
    studio.key("Ctrl+1")
    studio.key("6")
    studio.click((3, 3))
    assert "Par 4" not in studio.texts()
    studio.wait_idle()
    assert f"Par {len(solve_textbook(document.puzzle.board).moves)}\nProven" in studio.texts()


def test_the_overlay_shows_when_each_cell_is_flooded(studio):
    studio.open_puzzles([puzzle("1233")])
    studio.wait_idle()
    studio.key("O")
    assert studio.scene.numbers.tolist() == [[0, 1, 2, 2]]


def test_cut_off_cells_are_named(studio):
    studio.open_puzzles([puzzle("12_3")])
    studio.wait_idle()
    assert "row 1, column 4" in studio.texts()


def test_par_of_an_older_board_is_never_shown(studio):
    document = studio.open_puzzles([endless()])
    studio.wait(lambda: document.level.result)
    studio.key("2", "U")
    studio.drag([(0, 0), (29, 29)])
    studio.wait_idle()
    assert "Par 0\nProven" in studio.texts()


def test_a_proof_from_another_search_reaches_the_panel(studio, monkeypatch):
    monkeypatch.setattr(par, "_QUIET_SECONDS", 0)
    studio.open_puzzles([random_puzzle(10), puzzle("12")])
    studio.wait_idle()
    assert "Not proven yet" in studio.texts()
    studio.trigger("Solve all")
    studio.wait_idle()
    assert "Not proven yet" not in studio.texts()
    assert "Difficulty\n–" not in studio.texts()


def test_the_start_says_why_it_refuses_a_hole(studio):
    studio.open_puzzles([puzzle("12 3_")])
    for key, cell in ("S", (1, 1)), ("E", (0, 0)):
        studio.window.banner.dismiss()
        studio.key(key)
        studio.click(cell)
        assert "cannot be on a hole" in studio.banner
    assert not studio.document.modified


def test_the_hint_follows_the_hand(studio):
    studio.open_puzzles([puzzle("12")])
    assert "Right click" in studio.page.hint
    studio.key("Right")
    assert "Shift+Space" in studio.page.hint


def test_tuned_cells_stay_marked_until_the_board_changes(studio):
    document = studio.open_puzzles([puzzle("1112")])
    before = document.puzzle.board
    studio.page.tuning.target.setValue(3)
    studio.click_button("Tune")
    studio.wait_idle()
    document.edit(replace(document.puzzle, title="New"), "Rename")
    assert document.editor.before == before != document.puzzle.board
    studio.key("Z")
    assert document.editor.before is None


def test_the_first_arrow_key_keeps_a_zoomed_board_where_it_is(studio):
    studio.open_puzzles([blank(100, 100)])
    studio.window.area.zoom(6)
    place = studio.view.scrolled()
    studio.key("Right")
    assert studio.view.scrolled() == place
    assert min(studio.view.cursor_cell) > 30


@pytest.mark.parametrize(
    "target", [(), ("#0000ff", "#FF0000"), tuple(f"#{7 * n:02x}0000" for n in range(34))]
)
@pytest.mark.parametrize("source", [(), ("#ff0000", "#00ff00", "#0000ff")])
def test_pasted_cells_keep_their_look(studio, source, target):
    def painted(cells, palette):
        symbols = DEFAULT_SYMBOLS[: len(palette) or 3]
        return FloodPuzzle(FloodBoard(np.array(cells), symbols=symbols, palette=palette))

    def looks():
        board = studio.document.puzzle.board
        return [None if c < 0 else palette_of(board)[c].lower() for c in board.cells[0]]

    studio.open_puzzles([painted([[2, 0, -1]], source)])
    copied = looks()
    studio.key("Ctrl+A", "Ctrl+C")
    studio.open_puzzles([painted([[0, 0, 0, 1]], target)])
    untouched = looks()[3:]
    studio.key("Ctrl+V")
    assert looks() == copied + untouched


def test_a_full_palette_takes_the_nearest_look():
    reds = tuple(f"#{7 * n:02x}0000" for n in range(36))
    board = FloodBoard(np.zeros((1, 1)), symbols=DEFAULT_SYMBOLS, palette=reds)
    same, cells = adopt_colors(board, np.array([[0, 1]], np.int8), ["#ff0000", "#0f0101"])
    assert (same, cells.tolist()) == (board, [[35, 2]])


def test_live_par_goes_on_after_solving_from_a_game(studio):
    document = studio.open_puzzles([endless()], Mode.PLAY)
    studio.key(*"123456789", "Shift+F5", "Esc", "Ctrl+1")
    assert document.session(ParSearch).solver.busy
    studio.wait(lambda: "Searching…" in studio.texts())


@pytest.mark.parametrize("way", ["brush", "replace", "move", "paste"])
def test_every_way_of_putting_a_hole_on_the_start_is_refused_in_the_banner(studio, way):
    document = studio.open_puzzles([puzzle("12 1_")])
    if way in ("brush", "replace"):
        studio.key("E", "B" if way == "brush" else "C")
        studio.click((0, 0))
    else:
        studio.key("M")
        studio.click((1, 1))
        if way == "move":
            studio.drag([(1, 1), (0, 0)])
        else:
            studio.key("Ctrl+C")
            studio.click((0, 0))
            studio.key("Ctrl+V")
    assert "The start stays as it was" in studio.banner and drawn(studio)[0] == "1"
    studio.click_button("Move the start")
    studio.click((0, 1))
    assert (document.puzzle.board.start, studio.banner) == ((0, 1), "")


def test_the_first_stroke_does_not_move_the_title_field(studio):
    studio.window.resize(1280, 720)
    studio.open_puzzles([blank(3, 5)])
    studio.wait_idle()
    before = studio.page.title_field.geometry()
    studio.drag([(2, 0), (2, 4)])
    studio.wait_idle()
    assert studio.page.title_field.geometry() == before


@pytest.mark.parametrize("tiling", TILINGS.values(), ids=TILINGS)
def test_a_changed_cell_shows_a_good_part_of_its_old_color(studio, tiling):
    board = replace(puzzle("1111 1211 1111").board, tiling=tiling)
    document = studio.open_puzzles([FloodPuzzle(board)])
    document.editor.before = board.with_cells(np.where(board.cells == 1, 2, 0).astype(np.int8))
    document.editor.changed.emit()
    image = studio.view.viewport().grab().toImage()
    pixels = np.frombuffer(image.constBits(), np.uint32)
    old, new = ((pixels == QColor(palette_of(board)[color]).rgb()).sum() for color in (2, 1))
    assert 0.12 < old / (old + new) < 0.35


def test_the_symmetry_is_still_on_after_a_restart(studio):
    studio.open_puzzles([puzzle("121")])
    studio.key("W", "W")
    studio.restart()
    assert studio.document.editor.symmetry is Symmetry.TOP_BOTTOM


def test_a_board_that_ends_in_the_wrong_color_says_so(studio):
    board = FreeBoard(np.array([[0, 1]]), target="3")
    studio.open_puzzles([FreePuzzle(board)], Mode.PLAY)
    assert "End in the color" in studio.texts()
    studio.key("2")
    studio.click((0, 0))
    assert "One color is left, but the board must end in" in studio.texts()
