"""Minesweeper in any signs and layouts, and what frames a grid of either game."""

import random

import numpy as np
import pytest

import studio
from studio.base.errors import InputError
from studio.files.errors import FormatError
from studio.files.registry import FORMATS
from studio.files.writing import write_bytes
from studio.flood.board import FloodPuzzle
from studio.mines.board import MineBoard, MinePuzzle, PositionPuzzle
from tests.files.helpers import picture, pictures, read
from tests.files.twins import twin

OPEN, FLAGGED = "01... 01... 12... .....", "01... 01F.. 12... ....."
MINES = ".*.. .... *..*"


def rows(puzzle):
    return picture(puzzle).replace(" ", "").replace("/", " ")


def said(reading):
    return " ".join([*reading.notes, reading.taken])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("# # # #\nF 2 F 1\n1 2 1 1", ".... F2F1 1211"),
        ("% % % %\nF 2 F 1\n1 2 1 1", ".... F2F1 1211"),
        ("# 2 # #\n# # # #\n# 1 # 1", ".2.. .... .1.1"),
        ("-----\n12---\n01---\n01---", "..... 12... 01... 01..."),
        ("- - - -\n* 2 * 1\n1 2 1 1", ".... F2F1 1211"),
        ("2\n____\n*2*1\n1211", ".... F2F1 1211"),
        ("3\n 2  \n    \n 1 1", ".2.. .... .1.1"),
        ("//1x\n//1x\n112x\nxxxx", "001. 001. 112. ...."),
        ("01???\n01*??\n12???\n?????", FLAGGED),
        ("0 1 x x x\n0 1 F x x\n1 2 x x x\nx x x x x", FLAGGED),
        ("0️⃣1️⃣⬜⬜⬜\n0️⃣1️⃣🚩⬜⬜\n1️⃣2️⃣⬜⬜⬜\n⬜⬜⬜⬜⬜", FLAGGED),
        (":zero::one::x:\n:zero::one::x:\n:one::two::x:\n:x::x::x:", "01. 01. 12. ..."),
        (".1xxx\n.1xxx\n12xxx\nxxxxx", OPEN),
        ("01   \n01   \n12   \n     \n", OPEN),
        ("01___\n01___\n12___\n_____", OPEN),
        ("    0 1 2 3 4\n0 | 0 1 . . .\n1 | 0 1 . . .\n2 | 1 2 . . .\n3 | . . . . .", OPEN),
        ("  A B C D E\n\n1 0 1 . . .\n2 0 1 . . .\n3 1 2 . . .\n4 . . . . .", OPEN),
        ("4 01??? 4\n3 01??? 3\n2 12??? 2\n1 ????? 1\n  abcde", OPEN),
        ("1 0 1 . . .\n2 0 1 . . .\n3 1 2 . . .\n4 . . . . .", OPEN),
        ("| | A | B |\n|---|---|---|\n| 1 | 1 | ? |\n| 2 | ? | ? |", "1. .."),
        (
            "┌─┬─┬─┐\n│ │1│■│\n├─┼─┼─┤\n│1│2│■│\n├─┼─┼─┤\n│■│■│■│\n└─┴─┴─┘",
            "01. 12. ...",
        ),
        ('["-----", "12---", "01---"]', "..... 12... 01..."),
        (
            "[[0,1,-1,-1], [0,1,-2,-1], [1,2,-1,-1], [-1,-1,-1,-1]]",
            "01.. 01F. 12.. ....",
        ),
    ],
)
def test_positions(text, expected):
    (puzzle,) = read(text).puzzles
    assert (type(puzzle), rows(puzzle)) == (PositionPuzzle, expected)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (" *  \n  * \n*   \n", ".*.. ..*. *..."),
        (" *  \n    \n*  *\n", MINES),
        (" *\n\n*  *\n", MINES),
        ("+----+\n| *  |\n|    |\n|*  *|\n+----+", MINES),
        ('[" *  ", "    ", "*  *"]', MINES),
        (".#..\n....\n#..#", MINES),
        ("EMEE\nEEEE\nMEEM", MINES),
        ("0x00\n0000\nx00x", MINES),
        ("1910\n2221\n9119", MINES),
        ("1X1 \n2221\nX11X", MINES),
        ("3 4\n.#..\n....\n#..#\n0 0", MINES),
        ("2 2\n. .\n. *", ".. .*"),
        ("1\n3 4\n.#..\n....\n#..#", MINES),
    ],
)
def test_boards(text, expected):
    (puzzle,) = read(text).puzzles
    assert (type(puzzle), rows(puzzle)) == (MinePuzzle, expected)


@pytest.mark.parametrize(
    "layout",
    [
        "4\n{}",
        "{}\n4",
        "{}\n\nMines: 4",
        "5x4, 4 mines\n{}",
        "4 5 4\n{}",
        "5x4x4\n{}",
        "4 5\n4\n{}",
        "# Level 3, mines = 4\n{}",
        "Mines left: 3\n{}",
        "{}\n剩余雷数：3",
        "💣 4\n{}",
    ],
)
@pytest.mark.parametrize("covered", ".#")
def test_the_total_may_stand_above_or_below(layout, covered):
    reading = read(layout.format(FLAGGED.replace(" ", "\n").replace(".", covered)))
    (puzzle,) = reading.puzzles
    assert (rows(puzzle), puzzle.board.total, puzzle.board.total_assumed) == (FLAGGED, 4, False)


@pytest.mark.parametrize("title", ["Minesweeper 3", "扫雷 3", "Level 3"])
def test_a_numbered_title_is_no_total(title):
    assert read(f"{title}\n01??\n12??\n????").total_guessed


@pytest.mark.parametrize("layout", ["Mines: {1}\n{0}\n", "{0}\n{1} mines\n", "{0}\n\n{1}\n"])
def test_each_position_of_a_pack_has_its_own_total(layout):
    totals = [2, 3, 4, 5, 2, 3, 4]
    text = "\n".join(layout.format("####\n12##\n01##", total) for total in totals)
    assert [(rows(p), p.board.total) for p in read(text).puzzles] == [
        (".... 12.. 01..", total) for total in totals
    ]


def test_twins_in_random_signs_and_layouts():
    second_best = 0
    for seed in range(200):
        truth = twin(random.Random(seed))
        reading = read(truth.text)
        (puzzle,) = reading.puzzles
        if picture(puzzle) != truth.picture:
            second_best += 1
            offered = [pictures(truth.text, **other.options) for other in reading.alternatives]
            assert [truth.picture] in offered, truth.text
        elif truth.is_position:
            assert puzzle.board.total_assumed != truth.states_total, truth.text
            assert puzzle.board.total_assumed or puzzle.board.total == truth.total, truth.text
        else:
            assert isinstance(puzzle, MinePuzzle), truth.text
    assert second_best <= 2


def test_what_was_taken_is_said_and_the_rest_is_offered():
    text = ".1x\n.1x\n12x\nxxx"
    reading = read(text)
    assert '"x" is covered, "." is 0' in said(reading)
    others = [read(text, **other.options).puzzles[0] for other in reading.alternatives]
    assert [(type(other), rows(other)) for other in others] == [
        (FloodPuzzle, ".1x .1x 12x xxx"),
    ]


def test_the_signs_can_be_chosen():
    with pytest.warns(UserWarning, match='"." is a mine, "#" is safe'):
        assert rows(studio.loads(".#.\n###", signs="mine=.")[0]) == "*.* ..."
    assert rows(studio.loads(" a\naa", signs="mine=a,safe=space")[0]) == ".* **"
    for wrong in "x=covered", "mine=x,flag=F", 3:
        with pytest.raises(InputError, match="signs"):
            studio.loads("1x", signs=wrong)
        with pytest.raises(InputError, match="signs"):
            studio.loads("3x3:0,0,u010", signs=wrong)


def test_a_total_given_apart_makes_a_position_of_what_could_be_a_board():
    for text in "1x1\n111", "1*.\n11.":
        assert isinstance(read(text).puzzles[0], MinePuzzle)
        assert isinstance(read(text, mines=1).puzzles[0], PositionPuzzle)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2\n3\n123\n231\n312\n2\n12\n21", ["123 231 312", "12 21"]),
        ("1\n3\n1 2 3\n2 3 1\n3 1 2", ["123 231 312"]),
        ("2\n2 3\nRGB\nGBR\n\n2 2\nRG\nGR", ["RGB GBR", "RG GR"]),
        ("3x2_121332", ["121 332"]),
        ("Seeds\n3x3-012120201\n2x2-0110", ["012 120 201", "01 10"]),
        ("  A B C\n1 1 2 3\n2 3 2 1", ["123 321"]),
        ("    1 2 3\n  -------\nA | r g b\nB | b g r", ["rgb bgr"]),
        ("#f00\n#0f0\n#00f", ["#f00 #0f0 #00f"]),
        ("# 10 mines\nabab\nbbba\nabbb", ["abab bbba abbb"]),
        ("1_2\n112", ["1_2 112"]),
        ("xoxo\nooxx\nxxoo", ["xoxo ooxx xxoo"]),
    ],
)
def test_flood_boards(text, expected):
    puzzles = read(text).puzzles
    assert [(type(p), rows(p)) for p in puzzles] == [(FloodPuzzle, each) for each in expected]


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("1 2 3\n3 2 1\nMade by Ann", "Made by Ann"),
        ("My board\n1,2,3\n3,2,1\nby,Ann,Lee", "by,Ann,Lee"),
        ("123\n321\nAnn", "Ann"),
        ("# # #\n1 2 3\n3 2 1", "# # #"),
    ],
)
def test_a_line_as_wide_as_the_grid_is_never_left_out_in_silence(text, line):
    reading = read(text)
    assert [rows(puzzle) for puzzle in reading.puzzles] == ["123 321"]
    assert f'"{line}"' in said(reading)
    assert {"format": "rows"} in [other.options for other in reading.alternatives]


def test_a_last_row_of_new_words_is_kept_with_a_word():
    assert "taken as a row" in said(read("cat dog\ndog cat\nthe end"))


@pytest.mark.parametrize("text", ["1_1\n111", "xoxo\nooxx\nxxoo", "1a\naa"])
def test_colors_that_could_be_minesweeper_say_so(text):
    reading = read(text)
    assert isinstance(reading.puzzles[0], FloodPuzzle)
    assert {"game": "mines"} in [other.options for other in reading.alternatives]


def test_a_mistyped_number_leaves_it_minesweeper():
    reading = read("01xx\n01xx\n17xx\n1xxx\n12xx\n01xx")
    assert isinstance(reading.puzzles[0], PositionPuzzle) and "mistyped" in said(reading)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("# 2 # #\n# # #\n# 1 # 1", "line 2: row 2 has 3 cells, but row 1 has 4"),
        ("0 1 x x\n0 1 x\n1 2 x x", "line 2: row 2 has 3 cells, but row 1 has 4"),
        ("3\n3\n123\n231\n312\n2\n12\n21", "line 8: the file ends after 2 of its 3 boards"),
        ("1\n3\n123\n231\n31", "line 5: this row does not fit"),
        ("4x4_01201102", "line 1: 8 cells do not make a board of 4 rows"),
        ("999x999_0120", "line 1: a board has 1 to 256 rows"),
        ("#1\n" * 257, "line 257: a board has at most 256 rows"),
    ],
    ids=lambda value: value[:20],
)
def test_faults_name_the_place_and_the_cause(text, message):
    with pytest.raises(FormatError, match=message):
        read(text)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("001ab\n002cd\n112Fe\nfghij", "001.. 002.. 112F. ....."),
        ("001ab\n002cd\n112Fe\nfghij\n4 mines", "001.. 002.. 112F. ....."),
        ("A B C D E\n1 1 2 1 1\n0 0 0 0 0\n2 mines", "..... 11211 00000"),
        ("1 2 1\nA B C\n2 mines", "121 ..."),
        ("ABC\nD1E\nFGH\n1 mine", "... .1. ..."),
        ("01ab?\n01c??\n12d??\n?????", OPEN),
        ("> 01???\n> 01???\n> 12???\n> ?????", OPEN),
        ("> 01???\r> 01???\r> 12???\r> ?????\r>", OPEN),
        ("Any ideas?\n> > 01...\n> > 01...\n> > 12...\n> > .....", OPEN),
        ("01???/01???/12???/?????\n", OPEN),
        ("01... / 01... / 12... / ..... / 4 mines", OPEN),
        ("[ ][ ][ ][ ][ ]\n[ ] 1  2  1 [ ]\n[ ][ ][ ][ ][ ]", "..... .121. ....."),
        ("     \n 121 \n     \n", "..... .121. ....."),
    ],
)
@pytest.mark.parametrize("mines", [None, 2])
def test_positions_from_forums(text, expected, mines):
    (puzzle,) = read(text, mines=mines).puzzles
    assert (type(puzzle), rows(puzzle)) == (PositionPuzzle, expected)


@pytest.mark.parametrize("text", ["1 2 1\nA B C", "abc\nd1e\nfgh", "1 7 1\nA B C\n2 mines"])
def test_doubtful_letters_are_offered_as_minesweeper(text):
    assert {"game": "mines"} in [other.options for other in read(text).alternatives]
    assert isinstance(read(text, game="mines").puzzles[0], PositionPuzzle)


@pytest.mark.parametrize(
    "footer", ["4 left", "4 unflagged mines", "4 to go", "mines: 4/5", "4 of 5 mines left"]
)
def test_a_counter_leaves_out_the_flags(footer):
    reading = read(f"001??\n002??\n112F?\n?????\n{footer}")
    assert (reading.puzzles[0].board.total, reading.total_guessed) == (5, False)
    assert ("besides the flags" in said(reading)) == ("5" not in footer)


def test_boxes_are_cells_even_if_the_total_is_out_of_reach():
    assert rows(read("[ ][ ][ ]\n[ ] 1 [ ]\n[ ][ ][ ]", mines=5).puzzles[0]) == "... .1. ..."


def test_a_line_of_spaces_is_not_dropped_in_silence():
    assert "Line 1 has only spaces" in said(read("   \n1 2 1\n0 0 0"))
    short = read("  \n01   \n01   \n12   \n     \n")
    assert rows(short.puzzles[0]) == OPEN
    assert "Line 1 has only spaces" in said(short)
    assert "only spaces" not in said(read(" \n1 2 1\n0 0 0"))


@pytest.mark.parametrize(
    ("text", "name"), [("2 3\n*10\n100\n0 0", "uva"), ("3x2x1\n1HH\nHzH", "mine")]
)
def test_a_wrong_cell_under_a_size_is_named_by_its_own_line(text, name):
    with pytest.raises(FormatError, match=r"line 3: .*row 2, column 2"):
        read(text, format=name)


@pytest.mark.parametrize("name", ["grid", "csv", "bits", "counts"])
@pytest.mark.parametrize("cells", [(1, 0), (0, 1, 1), (1, 1, 0, 0)])
def test_a_pack_of_single_cells_reads_back(name, cells):
    pack = [MinePuzzle(MineBoard.from_mines(np.full((1, 1), bool(cell)))) for cell in cells]
    text = write_bytes(pack, FORMATS[name]).decode()
    for chosen in [name] if name in ("bits", "counts") else [name, None]:
        assert [p.board for p in read(text, format=chosen).puzzles] == [p.board for p in pack]
