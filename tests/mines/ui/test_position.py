import numpy as np
import pytest

from studio.mines import faces
from studio.mines.board import COVERED, Position, PositionPuzzle
from studio.mines.files.storage import POSITION_CELLS
from studio.mines.logic import assume_total
from tests.mines.logic.brute import position_of

NAMES = {"\n": "Return", "<": "Backspace", "!": "Ctrl+Return"}


def press(studio, keys):
    studio.key(*(NAMES.get(key, key) for key in keys))


def rows(studio):
    return " ".join(POSITION_CELLS.rows(studio.document.puzzle.board.cells))


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ("1F.\n11\n0", "1F. 11. 0.."),
        ("12<3\n\n<<<2", "12. ... ..."),
        ("1..\n222333444", "1.. 222 333"),
        ("1...2\n1\n\n1", "1...2 1.... ..... 1...."),
        ("1...2<<", "1.. ... ..."),
        ("1.\n1.\n!", "1. 1."),
    ],
)
def test_a_position_is_typed_like_text(studio, keys, expected):
    studio.open_puzzles([PositionPuzzle(Position(np.full((3, 3), COVERED), total=1))])
    press(studio, keys)
    assert rows(studio) == expected


def test_each_typed_row_is_one_undo_step(studio):
    studio.open_puzzles([PositionPuzzle(Position(np.full((2, 3), COVERED), total=1))])
    press(studio, "1F1\n111")
    studio.key("Ctrl+Z")
    assert rows(studio) == "1F1 ..."
    studio.key("Ctrl+Z")
    assert rows(studio) == "... ..." and not studio.document.modified
    studio.key("Ctrl+Shift+Z", "Ctrl+Shift+Z", "Home", "Backspace")
    assert rows(studio) == "1F. 111"


def test_the_standard_total_is_offered(studio):
    studio.trigger("Minesweeper position")
    press(studio, "1")
    studio.key("Shift+C")
    studio.wait_idle()
    assert "assume a total of 10" in studio.texts()
    assert studio.scene.tiles[5, 5] & faces.ESTIMATE
    studio.click_button("10 mines, the standard")
    studio.wait_idle()
    assert not studio.document.puzzle.board.total_assumed and "assume" not in studio.texts()
    assert not studio.scene.tiles[5, 5] & faces.ESTIMATE


def test_nothing_is_safe_on_an_assumed_total_even_after_a_restart(studio):
    studio.open_puzzles([PositionPuzzle(assume_total(position_of("1..", total=0)))])
    studio.restart()
    studio.key("Shift+C")
    studio.wait_idle()
    assert "No cell is proven safe" in studio.texts() and "How many mines" in studio.texts()
    studio.page.total.setFocus()
    press(studio, "1\n")
    studio.wait_idle()
    assert "1 cell is safe" in studio.texts()
    press(studio, "<\n")
    assert studio.document.puzzle.board.total_assumed


def blank_position(studio):
    studio.open_puzzles([PositionPuzzle(Position(np.full((2, 3), COVERED), total=1))])


@pytest.mark.parametrize("covered", "?#xu-_")
def test_the_usual_signs_type_and_spaces_part_them(studio, covered):
    blank_position(studio)
    studio.key(covered, "Space", "1", "Space", "p", "Return", covered, "Space", covered, "2")
    assert rows(studio) == ".1F ..2" and not studio.window.told


def test_no_other_key_edits_or_is_dropped_in_silence(studio):
    blank_position(studio)
    press(studio, "12")
    for key in "zyd9[w=":
        studio.key(key)
        assert rows(studio) == "12. ..." and f'"{key}" was not typed' in studio.window.told.lower()
    press(studio, "\n1111")
    assert "last row is full" in studio.window.told
    studio.key("Escape", "y")
    assert rows(studio) == "111 12."


def test_h_gives_a_hint_while_typing(studio):
    blank_position(studio)
    press(studio, "0h")
    studio.wait_idle()
    assert "No need to guess" in studio.texts() and rows(studio) == "0.. ..."
