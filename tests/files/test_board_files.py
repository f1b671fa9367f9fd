"""Metasweeper's .board."""

import pytest

from studio.files.errors import FormatError
from tests.files.helpers import picture, read
from tests.files.replays.builders import REAL, board_file

VIEW = "[view] 001U 012? 01FU"
POSITION = "0 0 1 . / 0 1 2 . / 0 1 F ."


@pytest.mark.parametrize(
    ("sections", "expected", "note"),
    [
        ([REAL], ". . . * / . . . . / . . * .", ""),
        ([VIEW], POSITION, ""),
        (["[view] 0️⃣0️⃣1️⃣⬜ 0️⃣1️⃣2️⃣❓ 0️⃣1️⃣🚩⬜"], POSITION, ""),
        ([REAL, VIEW], "o o o * / o o o . / o o * .", "flags were left out"),
        ([VIEW, "#comment", REAL], "o o o * / o o o . / o o * .", "flags were left out"),
        (["[view] #01X 012U 01@U"], "F 0 1 . / 0 1 2 . / 0 1 . .", "was lost"),
        ([REAL, "[view] 001F 0122 01F1"], ". . . * / . . . . / . . * .", "was won"),
    ],
)
def test_the_mines_the_view_or_both(sections, expected, note):
    reading = read(board_file(*sections))
    (puzzle,) = reading.puzzles
    assert (reading.format.name, picture(puzzle), puzzle.board.total) == ("board", expected, 2)
    assert note in " ".join(reading.notes) and bool(note) == bool(reading.notes)


def test_a_comment_becomes_the_note_and_the_heading_may_be_missing():
    text = "comment: 难：see 1:2\r\nrows: 1\r\ncolumns: 2\r\nmines: 1\r\n[real]\r\n1*"
    assert read(text).puzzles[0].note == "难：see 1:2"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (board_file(), "line 10: there is neither"),
        (board_file(REAL, mines="many"), "no number for mines"),
        (board_file(REAL, mines=3), "line 13: the header gives 3"),
        (board_file(VIEW, mines=5), "line 13: there are more mines than covered cells"),
        (board_file(REAL, size=(3, 999)), "line 12: .*3 × 999"),
        (board_file(REAL, size=(4, 4)), "line 15: the file ends after 3"),
        (board_file(VIEW + " #UUU"), "line 16: this row does not fit"),
        (board_file("[view] 001U 012 01FU"), "line 14: this row does not fit"),
        (board_file("[real] 001* 01U2 01*1"), 'line 14: "U" at row 2, column 3'),
        (board_file("[real] 001* 0132 01*1"), "line 14: row 2, column 3 says 3"),
        (board_file(REAL, "[view] 001U 013U 01UU"), "line 19: row 2, column 3 says 3"),
        (board_file(REAL, "[view] 0011 012U 01UU"), "line 18: row 1, column 4 is open"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_faults_name_their_place_and_cause(data, cause):
    with pytest.raises(FormatError, match=cause):
        read(data)
