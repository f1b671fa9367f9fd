"""Plain grids as people really save and type them."""

from dataclasses import replace

import pytest

from studio.files.errors import FormatError
from studio.files.writing import write_bytes
from studio.mines.board import PositionPuzzle
from tests.files.helpers import picture, pictures, read

R = "1 2 1 / 3 3 2"
CLEAN = "1,2,1\n3,3,2\n"
MINES = ". . . * / . . . . / . . * ."


@pytest.mark.parametrize(
    "text",
    [
        "121\n332",
        "121\r\n332\r\n",
        "121\r332\r",
        "121\r\r\n332\r\r\n",
        "121\n332\n\x1a",
        "\n\n  121  \n\t332\n \n\n",
        "121\n\n332\n\n",
        "1 2 1\n3  3   2 \n",
        "1\t2\t1\t\n3\t3\t2\t\n",
        "\t1\t2\t1\n\t3\t3\t2\n",
        "1;2;1;\n3;3;2;\n",
        "1, 2, 1,\n3 ,3 ,2\n",
        "1,\t2,\t1\n3,\t3,\t2\n",
        "1,2 1\n3; 3 2\n",
        "Sunday puzzle\n1 - 2 - 1\n3 - 3 - 2\n",
        "1-2-1\n3-3-2\n",
        "1/2/1\n3/3/2\n",
        "1:2:1\n3:3:2\n",
        "1,2,1\n332\n",
        ",,,\n,1,2,1,,\n,3,3,2,,\n,,,\n",
        '"1","2","1"\n"3","3","2"\n',
        '"1" "2" "1"\n"3" "3" "2"\n',
        "'1', '2', '1'\n'3', '3', '2'\n",
        '"1,2,1"\n"3,3,2"\n',
        '"121",\n"332",\n',
        "１２１\n３３２\n",
        "１，２，１\n３、３、２\n",
        "1\u30002\u30001\n3\xa03\xa02\n",
        "1.0,2.0,1.0\n3.0,3.0,2.0\n",
        "1,00;2,00;1,00\n3,00;3,00;2,00\n",
        "1.000e+00 2.000e+00 1.000e+00\n3E+00 3E+00 2E+00\n",
        "sep=;\n1;2;1\n3;3;2\n",
        "```csv\n1,2,1\n3,3,2\n```\n",
        "| 1 | 2 | 1 |\n|---|---|---|\n| 3 | 3 | 2 |\n",
        "+---+---+---+\n| 1 | 2 | 1 |\n+---+---+---+\n| 3 | 3 | 2 |\n+---+---+---+\n",
        "# a comment\n121\n// another\n332\n",
        "1 2 1  # top row\n3 3 2 // bottom row\n",
        "#1 2 1\n1 2 1\n3 3 2\n",
        "My board\n121\n332\n",
        "Spiral\n121\n332\n",
        "Fun\n121\n332\n",
        "level1\n121\n332\n",
        "Level 1\n1 2 1\n3 3 2\n",
        "Level 3 of 12\n1 2 1\n3 3 2\n",
        "My first board\n1 2 1\n3 3 2\n",
        "A board\n1 2 1\n3 3 2\n",
        "My board,,\n,,\n1,2,1\n3,3,2\n",
        "My pack\nby me\n\n121\n332\n",
        "Title: test\nDate: 2026-01-02\n\n121\n\n332\n",
        "Puzzle\n======\n121\n332\n",
        "2026-01-02\n121\n332\n",
        "(2 rows)\n121\n332\n",
        "(2)\n121\n332\n",
        "12:30\n121\n332\n",
        "Ann\n12:30\n\n1 2 1\n3 3 2\n",
        "1.\n121\n332\n",
        "     [,1] [,2] [,3]\n[1,]    1    2    1\n[2,]    3    3    2\n",
        '> print(m)\n     [,1] [,2] [,3]\n[1,] "1"  "2"  "1" \n[2,] "3"  "3"  "2" \n',
        "[Level 1]\n121\n332\n",
        "2x3:\n121\n332\n",
        "第一关\n121\n332\n",
        "第 1 关\n1 2 1\n3 3 2\n",
        "第一关\n1,2,1\n3,3,2\n",
        "121\n332\nHave fun!\n",
        "A,B,C\n1,2,1\n3,3,2\n",
        "col1,col2,col3\n1,2,1\n3,3,2\n",
        ",0,1,2\n0,1,2,1\n1,3,3,2\n",
        ",A,B,C\n1,1,2,1\n2,3,3,2\n",
        "2 3\n1 2 1\n3 3 2\n",
        "2 3\n121\n332\n",
        "3x2\n121\n332\n",
        "[[1, 2, 1], [3, 3, 2]]",
        "[[1,2,1],\n [3,3,2],\n]\n",
        "[\n  [\n    1,\n    2,\n    1\n  ],\n  [\n    3,\n    3,\n    2\n  ]\n]",
        "[1, 2, 1],\n[3, 3, 2]\n",
        "[[1 2 1]\n [3 3 2]]",
        "[[1. 2. 1.]\n [3. 3. 2.]]",
        "array([[1, 2, 1],\n       [3, 3, 2]], dtype=int8)",
        "board = np.array([[1, 2, 1], [3, 3, 2]])",
        "const board = [\n  [1, 2, 1], // top\n  [3, 3, 2],\n];",
        "int a[2][3] = {{1, 2, 1}, {3, 3, 2}};",
        "int[][] a = new int[][] {{1, 2, 1}, {3, 3, 2}};",
        "((1, 2, 1), (3, 3, 2))",
        "[1 2 1; 3 3 2]",
        "[['1', '2', '1'], ['3', '3', '2']]",
        '["121", "332"]',
        "My board\n[[1, 2, 1], [3, 3, 2]]",
        '{"rows": 2, "start": [1, 1], "cells": [["1", "2", "1"], ["3", "3", "2"]]}',
        "［［１，２，１］，［３，３，２］］",
    ],
)
def test_each_spelling_reads_as_the_clean_grid(text):
    assert pictures(text) == [R]


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "gbk"]
)
def test_encodings_keep_the_title(encoding):
    (puzzle,) = read(f"第一关：入门\r\n{CLEAN}".encode(encoding)).puzzles
    assert (puzzle.title, picture(puzzle)) == ("第一关：入门", R)


def test_a_western_title_is_not_taken_for_chinese():
    assert read(f"Rätsel für Zoë\n{CLEAN}".encode("cp1252")).puzzles[0].title == "Rätsel für Zoë"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Red,blue\nRED,Blue", ["Red blue / Red blue"]),
        ("light blue,red\nred,red", ["light blue red / red red"]),
        ("Two colors\nred blue\nblue red", ["red blue / blue red"]),
        ("red\nblue\nred", ["red / blue / red"]),
        ("#f00 #00f\n#00f #f00", ["#f00 #00f / #00f #f00"]),
        ("红蓝\n蓝红", ["红 蓝 / 蓝 红"]),
        ("🟥🟦\n⬛️🟥", ["🟥 🟦 / ⬛ 🟥"]),
        ("cat dog\ndog cat", ["cat dog / dog cat"]),
        ("Spiral\nabcab\nbacca", ["a b c a b / b a c c a"]),
        ("Board\nRGBRG\nBBGRR", ["R G B R G / B B G R R"]),
        ("level_01\n\nabca\nbcab", ["a b c a / b c a b"]),
        ('"My board"\nRGB\nBBG', ["R G B / B B G"]),
        ("12:30\n12312\n33211", ["1 2 3 1 2 / 3 3 2 1 1"]),
        ("test\n1212\n2121", ["1 2 1 2 / 2 1 2 1"]),
        ("RGB\nBBG", ["R G B / B B G"]),
        ("1a1\nzaz\n1za", ["1 a 1 / z a z / 1 z a"]),
        ("#12\n1#2", ["_ 1 2 / 1 _ 2"]),
        ("a b #\n# # #\n# c a", ["a b _ / _ _ _ / _ c a"]),
        ("#@&\n@#&", ["# @ & / @ # &"]),
        ("#ff0000 _\n#0000ff #ff0000", ["#ff0000 _ / #0000ff #ff0000"]),
        ("# 1\nred,tan\ntan,red\n\n# 2\n#f00,#00f,#f00", ["red tan / tan red", "#f00 #00f #f00"]),
        ("1.2.3.1\n2.3.1.2\n3.3.2.1", ["1 2 3 1 / 2 3 1 2 / 3 3 2 1"]),
        ("red-blue-red\nblue-red-red", ["red blue red / blue red red"]),
        ("10 2\n2 11", ["10 2 / 2 11"]),
        ("1_2\n112", ["1 _ 2 / 1 1 2"]),
        ("[[1, null], [2, None]]", ["1 _ / 2 _"]),
        ("[['red', 'blue'], ['blue', 'red']]", ["red blue / blue red"]),
        ("[['10', '11'], ['12', '10']]", ["10 11 / 12 10"]),
        ("1\n2\n3", ["1 / 2 / 3"]),
        ("abcde", ["a b c d e"]),
        ("RGBY", ["R G B Y"]),
        ("test\n1212\n\n2121\n\n1122", ["1 2 1 2 / 2 1 2 1 / 1 1 2 2"]),
        ("12312", ["1 2 3 1 2"]),
        ("[1, 2, 3]", ["1 2 3"]),
        ("1 2\n1 3", ["1 2 / 1 3"]),
        ("2 3 3\n1 2 1\n3 3 2", ["2 3 3 / 1 2 1 / 3 3 2"]),
        ("12\n21\n\n123\n321", ["1 2 / 2 1", "1 2 3 / 3 2 1"]),
        ("12\n\n21\n\n\n\n13\n\n31", ["1 2 / 2 1", "1 3 / 3 1"]),
        ("One\n12\n21\nTwo\n13\n31", ["1 2 / 2 1", "1 3 / 3 1"]),
        ("[[[1, 2], [2, 1]], [[1, 3]]]", ["1 2 / 2 1", "1 3"]),
        ("[[1, 2], [2, 1]]\n[[1, 3]]", ["1 2 / 2 1", "1 3"]),
        ("2\n1 0\n0 1\n1\n5\n0\n", ["1 0 / 0 1", "5"]),
        ("2\n1 0 0\n1 1 5", ["1 0 / 0 1", "5"]),
        ("Contest input\n2,\n1,0\n0,1\n0,\n", ["1 0 / 0 1"]),
        ("2\n12\n21\n", ["1 2 / 2 1"]),
        ("2\nred blue\nblue red\n", ["red blue / blue red"]),
        ("...*\n....\n..*.", [MINES]),
        ("001*\n0122\n01*1", [MINES]),
        ("0 0 1 −1\n0 1 2 2\n0 1 -1 1", [MINES]),
        ("001-1\n0122\n01-11", [MINES]),
        ("[[0, 0, 1, -1], [0, 1, 2, 2], [0, 1, -1, 1]]", [MINES]),
        ("['0', '0', '1', '-1']\n['0', '1', '2', '2']\n['0', '1', '-1', '1']", [MINES]),
        ('{"rows": ["...*", "....", "..*."], "mines": 2}', [MINES]),
        ("．．．＊\n．．．．\n．．＊．", [MINES]),
        ("…*\n….\n..*.", [MINES]),
        ("Field #1:\n001*\n0122\n01*1\n\nField #2:\n*1\n", [MINES, "* ."]),
        ("3 4\n...*\n....\n..*.\n1 2\n*.\n0 0\n", [MINES, "* ."]),
        ("2 2\n* .\n. .\n0 0\n", ["* . / . ."]),
    ],
)
def test_other_boards(text, expected):
    assert pictures(text) == expected


@pytest.mark.parametrize(
    ("text", "place", "cause"),
    [
        ("121\n33\n212", "line 2", "row 2 has 2 cells, but row 1 has 3"),
        ("12:30\n121\n33\n212", "line 3", "row 2 has 2 cells"),
        ("  [,1] [,2]\n[1,] 1 2\n  [,3]\n[1,] 3", "line 3", "R has wrapped the matrix"),
        ("12\n332\n212", "line 1", "row 1 has 2 cells"),
        ("1 2\n3 3 2\n2 1 2\n1 1 1", "line 1", "row 1 has 2 cells"),
        ("1 2 1\n3 3 2\n2", "line 3", "row 3 has 1 cell,"),
        ("1 2 3\n1 2\n3 2 1", "line 2", "row 2 has 2 cells"),
        ("1 2 3\n1 2\n1", "line 2", "row 2 has 2 cells"),
        ("1 2 2\n1 2 1 2\n2 1 1", "line 2", "row 2 has 4 cells"),
        ("red blue\nred blue red\nred red blue", "line 1", "row 1 has 2 cells"),
        ("red blue\nblue red\nbl", "line 3", "row 3 has"),
        ("CCA\nAA\nAC", "line 1", "row 1 has 3 cells"),
        ("b;a\nf;a\nd", "line 3", "row 3 has 1 cell"),
        ("dog cat\ndog cat cat\ncat dog dog", "line 1", "row 1 has 2 cells"),
        ("abc\nabca\nbcab", "line 1", "row 1 has 3 cells"),
        ("121\nsomething else\n332", "line 2", "row 2 has 2 cells"),
        ("1,2,1\n3,,2", "line 2", "row 2, column 2 is empty"),
        ("1,2,\n,3,2", "line 2", "row 2, column 1 is empty"),
        ("NaN,2,1,3\n3,3,2,1", "line 1", '"NaN" at row 1, column 1 is not a color'),
        ("#DIV/0!,2,1,3\n3,3,2,1", "line 1", "row 1, column 1 is not a color"),
        ("1,2,1\n3,2.5,2", "line 2", '"2.5" at row 2, column 2'),
        ("121\n3?2", "line 2", '"?" at row 2, column 2'),
        ("121\n3\x002\n121\n121", "byte 1", "not a format"),
        ("2026\n1 2\n2 1", "line 1", "2026 × 2026"),
        ("3\n1 2 1\n3 3 2\n", "line 3", "ends after 6 of the board's 9 cells"),
        ("2\n1 0\n0 x\n0\n", "line 3", '"x"'),
        ("2\n1 0\n0 1\n0\n2\n", "line 5", "after the closing 0"),
        ("3 3\n0 0\n1 2 1\n3 3", "line 4", "ends after 5 of the board's 9 cells"),
        ("2 3\n5 0\n1 2 1\n3 3 2", "line 2", "outside"),
        ("3 3 3\n1 2 1 3 3 2", "line 2", "ends after 6 of the board's 9 cells"),
        ("3 4\n...*\n....\n", "line 3", "ends after 2 of the board's 3 rows"),
        ("4x3x2\n001H\n012H\n", "line 3", "ends after 2 of the board's 3 rows"),
        ("0 1 -1\n0 2 1", "line 2", "row 2, column 2 says 2, but it touches 1 mine"),
        ("..*\n.x.", "line 2", '"x" at row 2, column 2 is not a Minesweeper cell'),
        ("[[1, 2, 1],\n [3, 3", "line 2", "bracket"),
        ("[[1, 2, 1],\n [3, 3]]", "line 2", "row 2 has 2 cells"),
        ("This is not a puzzle at all.", "line 1", "no board"),
        ("Dear Ann,\nhow are you?\nYours, Bo", "line 1", "no board"),
        ("[[;]]", "line 1", "1 × 0"),
        ("2 3\n0 0\nred blue red\nred\0 red blue", "line 2", "row 2, column 1 is not a color"),
        ("garbage", "line 1", "no board"),
        ("# only a comment\n", "line 1", "no board"),
        (" \n\n", "line 1", "empty"),
        ("12" * 18 + "\n" + "12" * 17, "line 2", "34 cells do not make a square"),
        ("___\n___", "line 1", "only holes"),
    ],
)
def test_faults_name_the_place_and_the_cause(text, place, cause):
    with pytest.raises(FormatError) as raised:
        read(text, name="board.txt")
    assert str(raised.value).startswith(f"board.txt: {place}: ")
    assert cause in raised.value.cause


def test_a_grid_of_0_and_1_must_be_asked_about():
    reading = read("010\n001")
    (other,) = reading.alternatives
    assert reading.must_ask
    assert pictures("010\n001", **other.options) == [". * . / . . *"]
    assert not read("010\n001", game="flood").must_ask


@pytest.mark.parametrize(
    ("text", "taken", "other"),
    [
        ("123456" * 6 + "\n" + "654321" * 6, [(6, 6)] * 2, [(2, 36)]),
        (("123456" * 6 + "\n") * 36, [(36, 36)], [(6, 6)] * 36),
        ("121323312", [(1, 9)], [(3, 3)]),
        ("2 2\n0 0\n1 2\n2 1", [(2, 2)], [(4, 2)]),
        ("2 3 3\n1 2 1\n3 3 2", [(3, 3)], [(2, 3)]),
        ("2\n1\n2\n2\n1", [(2, 2)], [(5, 1)]),
        ("2 1 0 0 2 0", [(1, 6)], [(2, 2)]),
        ("1,2,1\n,,\n3,3,2\n2,1,1", [(3, 3)], [(1, 3), (2, 3)]),
        ("my first board\n1 2 1\n3 3 2", [(2, 3)], [(3, 3)]),
    ],
)
def test_the_reading_not_taken_is_offered(text, taken, other):
    reading = read(text)
    assert [puzzle.board.shape for puzzle in reading.puzzles] == taken
    assert reading.taken
    assert not reading.must_ask
    (alternative,) = reading.alternatives
    assert [puzzle.board.shape for puzzle in read(text, **alternative.options).puzzles] == other


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("My board\n121\n332", '"My board"'),
        ("red blue red\nblue rde green", '"rde" on line 2'),
        ("121\n3l2", '"l" on line 2'),
        ("aAb\nbba", "different colors"),
        ("_12\n112", "the start is row 1, column 2"),
        ("12\n21\n\n12\n21\n\n12", "cut off"),
        ("2\n1 0\n0\n0", "a cell may be missing"),
        ("2\n1 6\n2 1", "above 5"),
    ],
)
def test_assumptions_are_told(text, note):
    assert any(note in told for told in read(text).notes)


@pytest.mark.parametrize("text", [CLEAN, "# title\n121\n332", "2\n1 0\n0 1\n0\n", "..*.\n...."])
def test_a_clean_file_has_nothing_to_tell(text):
    reading = read(text)
    assert (reading.notes, reading.alternatives) == ((), ())


def test_19_by_19_unbroken_digits_start_in_the_center():
    row = "1234561234561234561"
    for text in ((row + "\n") * 19, row * 19):
        reading = read(text)
        assert reading.puzzles[0].board.start == (9, 9)
        assert read(text, **reading.alternatives[0].options).puzzles[0].board.start == (0, 0)
    for text in ((" ".join(row) + "\n") * 19, (row.replace("6", "0") + "\n") * 19):
        assert read(text).puzzles[0].board.start == (0, 0)


def test_titles_go_to_their_boards_and_the_pack():
    reading = read("My pack\n\nLevel 1\n12\n21\n\n# Level 2\n\n13\n31\n\n23\n32")
    assert reading.title == "My pack"
    assert [puzzle.title for puzzle in reading.puzzles] == ["Level 1", "Level 2", ""]


def test_a_label_has_one_color_throughout_a_file():
    first, second = read("b c\nc b\n\na c\nc a").puzzles
    assert first.board.cells[0, 1] == second.board.cells[0, 1]
    assert first.board.symbols == second.board.symbols == ("a", "b", "c")


def test_a_file_may_have_more_labels_than_one_board_can():
    text = "\n".join(f"{n} {n + 100}\n{n + 100} {n}\n" for n in range(30))
    assert pictures(text, format="grid")[29] == "29 129 / 129 29"


def test_color_names_give_their_palette():
    board = read("red 蓝色\n#0F0 red").puzzles[0].board
    shades = dict(zip(board.symbols, board.palette, strict=True))
    channels = {name: bytes.fromhex(shade[1:]) for name, shade in shades.items()}
    strongest = {name: rgb.index(max(rgb)) for name, rgb in channels.items()}
    assert strongest == {"red": 0, "#0F0": 1, "蓝色": 2}


def test_digits_and_dots_are_a_position():
    guessed, given = read("1..\n..."), read("...\n...", mines=2)
    assert isinstance(guessed.puzzles[0], PositionPuzzle)
    assert guessed.total_guessed
    assert (given.puzzles[0].board.total, given.total_guessed) == (2, False)


def test_the_start_can_be_chosen():
    assert read("121\n332", start="center").puzzles[0].board.start == (1, 1)
    with pytest.raises(FormatError, match="row 1, column 4, is a mine"):
        read("...*\n....", start=(0, 3))


@pytest.mark.parametrize("gap", ["", "   ", ",,"])
def test_an_empty_row_that_would_leave_a_board_of_one_row_parts_nothing(gap):
    text = f"1,2,3\n2,3,1\n3,1,2\n{gap}\n1,1,2\n"
    reading = read(text)
    assert reading.puzzles == read("1,2,3\n2,3,1\n3,1,2\n1,1,2").puzzles
    assert len(read(text, **reading.alternatives[0].options).puzzles) == 2


def test_a_column_of_remarks_beside_names_of_colors_is_named():
    (note,) = read("red,blue,green,Remarks\nblue,red,red,checked\ngreen,green,blue,checked").notes
    assert "is unlike the other cells" in note


@pytest.mark.parametrize("text", ["# a\n221\n\n# b\n212\n222", "# a\n1\n2\n\n# b\n21\n12"])
def test_a_pack_that_begins_with_a_thin_board_is_read_back(text):
    puzzles = [replace(puzzle, title="") for puzzle in read(text, format="grid").puzzles]
    for name in "grid", "csv":
        assert list(read(write_bytes(puzzles, name)).puzzles) == puzzles


def test_a_sign_between_all_cells_is_one_itself_if_the_rules_prove_that():
    assert read("1.1\n1.1\n1.1").puzzles[0].board.shape == (3, 3)


@pytest.mark.parametrize("name", ["grid", "csv"])
@pytest.mark.parametrize("cells", ['"total": 1, "cells": ["..."]', '"cells": ["*_", "__"]'])
def test_a_grid_with_no_number_or_safe_cell_is_read_back(name, cells):
    text = '{"format": "puzzle-studio", "version": 2, "puzzles": [{"game": "mines", %s}]}'
    (puzzle,) = read(text % cells).puzzles
    (again,) = read(write_bytes([puzzle], name)).puzzles
    assert (again.kind, again.board.cells.tolist()) == (puzzle.kind, puzzle.board.cells.tolist())


def test_what_is_no_board_is_not_blamed_on_a_color():
    with pytest.raises(FormatError, match="no board was found"):
        read("#####\n#@$.#\n#####")
    assert "not as places of cells" in read("(1,2) (3,4) (5,6)").notes[0]


@pytest.mark.parametrize(
    "text",
    [
        "for i in range(10):\n    x = i * 2\n    print(x)",
        "@cache\ndef fib(n):\n    return n if n < 2 else 1",
        "if done:\n    args = (cls, base, state)\n    return args",
        "milk\neggs\nrice\ntea\n2 apples",
    ],
)
def test_code_and_lists_of_words_are_no_boards(text):
    with pytest.raises(FormatError, match="no board was found"):
        read(text)


@pytest.mark.parametrize(
    "dressed",
    [
        "Ann: {}\n{}\n{}",
        "[10:32, 4/1/2027] Ann Lee: {}\n{}\n{}",
        "a b c d\n-------\n{}\n{}\n{}",
    ],
)
def test_a_senders_name_and_a_ruled_header_are_no_cells(dressed):
    rows = "0 1 ? ?", "0 1 ? ?", "1 2 ? ?"
    reading = read(dressed.format(*rows))
    assert reading.puzzles[0].board == read("\n".join(rows)).puzzles[0].board
    assert dressed[:4] in reading.notes[0]


def test_a_number_in_a_title_is_no_first_row():
    assert read("Seed: 1231231\n1 2 3 1\n3 3 2 1").puzzles[0].board.shape == (2, 4)
