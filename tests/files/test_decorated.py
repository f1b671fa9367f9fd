"""Grids with what chats, editors and statistics programs put around their rows."""

import pytest

import studio
from studio.files.errors import FormatError
from studio.files.writing import write_bytes
from studio.mines.board import COVERED, MinePuzzle
from tests.files.helpers import pictures, read

ROWS = ["12312", "33211", "21323", "11232"]
CLEAN = pictures("\n".join(ROWS))


def lines(form, separator=""):
    return "\n".join(form.format(n=n, row=separator.join(row)) for n, row in enumerate(ROWS, 1))


@pytest.mark.parametrize(
    "text",
    [
        lines("`{row}`"),
        lines("`{row}`", " "),
        lines("• {row}", " "),
        "```" + lines("{row}") + "```",
        "```" + lines("{row}") + "\n```",
        '"' + lines("{row}") + '"',
        lines("{n}. {row}"),
        lines("{n}) {row}", " "),
        lines("{n}: {row}", ","),
        lines("     {n}\t{row}"),
        lines("{n} {row}"),
        lines("{n} | {row}", " "),
        '"","V1","V2","V3","V4","V5"\n' + lines('"{n}",{row}', ","),
        "0,1,2,3,4\n" + lines("{row}", ","),
        lines("{row}", ",").replace("\n", ";"),
        lines("{row}", " ").replace("\n", "; ") + ";",
        " ".join(ROWS),
    ],
)
def test_a_decorated_grid_reads_as_the_clean_one(text):
    assert pictures(text) == CLEAN


@pytest.mark.parametrize("separator", [" ", ",", "\t", " | "])
def test_a_first_column_that_counts_stays_where_nothing_sets_it_off(separator):
    text = "\n".join(separator.join(f"{n}{row}") for n, row in enumerate(ROWS, 1))
    assert read(text).puzzles[0].board.shape == (4, 6)


@pytest.mark.parametrize(
    "header", ["           111\n  123456789012", "            11\n  012345678901"]
)
def test_labels_of_two_digits_may_take_two_lines(header):
    rows = [(row * 3)[:12] for row in ROWS]
    labeled = [f"{n} {row}" for n, row in enumerate(rows, 1)]
    assert pictures("\n".join([header, *labeled])) == pictures("\n".join(rows))


def test_a_wall_of_signs_is_holes():
    walled = "\n".join(["#" * 7, lines("#{row}#"), "#" * 7])
    assert read(walled).puzzles == read(walled.replace("#", "_")).puzzles
    assert '"#"' in read(walled).notes[0]


@pytest.mark.parametrize(
    ("text", "covered"),
    [
        ("00000\n00111\n001Fx", 1),
        ("01F-1000\n012-1000\n001-1000\n001-1000\n001-1000", 5),
        ("....11\n....1F\n....11\n......", 18),
        ("_____\n_____\n_____\nMines: 3", 15),
    ],
)
def test_a_typed_position_keeps_its_rows_and_signs(text, covered):
    (puzzle,), rows = read(text).puzzles, text.removesuffix("\nMines: 3").split()
    assert puzzle.kind.name == "position" and puzzle.board.shape == (len(rows), len(rows[0]))
    assert (puzzle.board.cells == COVERED).sum() == covered


@pytest.mark.parametrize("title", ["a, b", "Mines: 5", ""])
@pytest.mark.parametrize("cells", ["..*\n...\n*..", ". \n*"])
def test_counts_come_back_under_any_title(title, cells):
    board = read(cells, format="counts").puzzles[0].board
    assert read(write_bytes([MinePuzzle(board, title)], "counts")).puzzles[0].board == board


def test_hexagons_that_are_indented_the_other_way_are_not_sheared():
    drawn = " 2 2 1\n3 1 2\n 1 3 3"
    with pytest.raises(FormatError, match="indents the second row"):
        read(drawn, tiling="hexagon")
    assert studio.solve(read("_ _ _\n" + drawn, tiling="hexagon").puzzles[0]).moves == 2


def test_a_link_in_markdown_is_one_puzzle():
    link = "https://puzz.link/p?mines/6/5/i3i2h1i1j3h1i2i"
    assert read(f"[{link}]({link})").puzzles == read(link).puzzles
