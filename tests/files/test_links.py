"""The addresses and files of puzz.link, and the board links of the ZiNi calculators."""

import json
import random
from urllib.parse import quote

import numpy as np
import pytest

import studio
from studio.base.errors import UnmetError
from studio.base.jobs import Job, Stopped
from studio.files import limits
from studio.files.errors import FormatError
from studio.files.writing import losses, obstacle, write_bytes
from studio.mines.board import MineBoard, MinePuzzle, PositionPuzzle
from studio.mines.files import grids
from studio.mines.pencil.choosing import generate
from studio.ui.export import export
from tests.files.helpers import picture, read
from tests.files.test_damage import survive

TAIL = "6/5/i3i2h1i1j3h1i2i"
ADDRESS = f"https://puzz.link/p?mines/{TAIL}"
SOLVED = "..*o*. .o*.o. ..o... *o..o. **o*.."
OPEN_ADDRESS = "https://puzz.link/p?mines/6/6/g5h1j4i445g3l0q"
CLUES = "...3.. .2..1. ..1... .3..1. ..2..."
FILE = "pzprv3\nmines\n5\n6\n" + "".join(" ".join(row) + " \n" for row in CLUES.split())
FILE += ". . . . . . \n" * 5
BOARD_LINK = "https://llamasweeper.com/#/game/zini-explorer?b=43&m=20g"


def rows(text, **options):
    return [picture(p).replace(" ", "").replace("/", " ") for p in read(text, **options).puzzles]


def exported(*puzzles):
    said = []
    return export("puzzlink", puzzles, warn=said.append).decode(), " ".join(said)


@pytest.mark.parametrize(
    "text",
    [
        ADDRESS,
        f"http://pzv.jp/p.html?mines/{TAIL}",
        f"pzv.jp/p?mines/{TAIL}/",
        f"https://puzz.link/p.html?mines_edit/{TAIL}",
        f"https://puzz.link/p?mines_play/{TAIL}#top",
        f"https://puzz.link/p?type=editor&mines/{TAIL}",
        f"http://pzv.jp/p.html?m+mines/{TAIL}",
        f"https://pzprxs.vercel.app/p?mines/{TAIL}",
        f"mines/{TAIL}",
        ADDRESS.upper(),
        f"<{ADDRESS}>",
        f"> {ADDRESS}",
        f"Try [this one]({ADDRESS}), it is easy.",
        f"Today's puzzle:\r\n\r\n{ADDRESS}.\r\neasy\r\n",
        f"今日の問題{ADDRESS}です",
        f"```\n{ADDRESS}\n```",
        f'<a href="{ADDRESS}">Puzzle</a>',
        json.dumps({"url": ADDRESS}).replace("/", "\\/"),
        f"https://example.com/out?u={quote(ADDRESS, safe='')}&h=1",
        f"https://puzz.link/p?mines%2F{quote(TAIL, safe='')}=&fbclid=abc",
        f"{ADDRESS[:-9]}\n{ADDRESS[-9:-4]}\n{ADDRESS[-4:]}\nthanks",
        ADDRESS.removesuffix("i"),
        ADDRESS.encode("utf-16"),
    ],
)
def test_an_address_as_people_paste_it(text):
    reading = read(text)
    assert (reading.format.name, rows(text)) == ("puzzlink", [SOLVED])
    assert reading.puzzles[0].board.pencil and not reading.total_guessed


@pytest.mark.parametrize(
    "text",
    [
        FILE,
        FILE.replace("\n", "\r\n").encode("utf-8-sig"),
        FILE.replace("pzprv3", "pzprv3.1").replace(" ", "\t"),
        FILE.replace("\n", "/"),
        FILE.upper(),
        f"My puzzle\n```\n{FILE}```",
        FILE[: FILE.index(". . . . . . ")],
        FILE + 'history:{\n "datas": [[["C", 1, 1, 0, 1]]]\n}',
        "https://puzz.link/p?type=editor&" + quote(FILE.replace("\n", "/")),
    ],
)
def test_a_file_as_people_save_it(text):
    assert (read(text).format.name, rows(text), read(text).notes) == ("pzprv3", [SOLVED], ())


def test_a_file_gives_its_author_and_comment_and_says_that_marks_are_dropped():
    info = json.dumps({"metadata": {"author": 'Ann "A"', "comment": "One\nway"}}, indent=1)
    reading = read(FILE.replace(". . . . . . ", ". . # + . . ", 1) + "info:" + info)
    assert (reading.details.author, reading.puzzles[0].note) == ('Ann "A"', "One\nway")
    assert "not the moves" in reading.notes[0]
    assert rows(FILE * 2) == [SOLVED] * 2


def test_clues_with_several_layouts_are_a_position_until_the_total_decides():
    reading = read(OPEN_ADDRESS)
    assert rows(OPEN_ADDRESS) == [".5..1. ...4.. .445.3 ...... 0..... ......"]
    assert reading.total_guessed and reading.puzzles[0].board.total_assumed
    assert rows("mines/3/1/1h") == ["1.."]
    assert rows("mines/3/1/1h", mines=1) == ["o*."]
    assert rows("mines/3/1/1h", mines=2) == ["o**"]
    assert rows("mines/3/1/8h") == ["8.."]
    assert rows("https://puzz.link/p?mines/2/2") == [".. .."]


def test_a_question_mark_is_a_safe_cell():
    for text in "mines/3/1/.1g", "pzprv3/mines/1/3/- 1 . /":
        assert rows(text) == ["oo*"]
        assert '"?"' in read(text).notes[0]
    assert rows("mines/4/1/.1h") == [".1.."]


def test_several_addresses_and_the_text_between_them():
    other = "https://puzz.link/p?nurikabe/2/2/1i"
    reading = read(f"1.\n{ADDRESS}\n2.\n{other}\n{OPEN_ADDRESS} or {ADDRESS}")
    assert [type(each) for each in reading.puzzles] == [MinePuzzle, PositionPuzzle, MinePuzzle]
    assert any("Line 4" in note for note in reading.notes)
    assert "variant" in read(f"https://puzz.link/p?mines/v:/{TAIL}").notes[0]


@pytest.mark.parametrize("link", [ADDRESS, BOARD_LINK])
def test_a_link_that_only_says_where_a_board_is_from(link):
    (grid,) = read("121\n332").puzzles
    assert read(f"# {link}\n121\n332").puzzles[0].board == grid.board
    assert read(f"From {link}\n121\n332").puzzles[0].board == grid.board
    noted = write_bytes([type(grid)(grid.board, note=f"{link}\n{FILE}")], "puzzle")
    assert read(noted).format.name == "puzzle"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (ADDRESS[:-8], "line 1: the link is cut off"),
        (ADDRESS + "1", "more cells than its 5 × 6"),
        (ADDRESS.replace("i3", "i9"), "row 1, column 4 is not a number from 0 to 8"),
        ("mines/2/1/-10", "more cells"),
        ("https://puzz.link/p?nurikabe/2/2/1i", "no Minesweeper puzzle"),
        ("https://puzz.link/p?mines/60000/60000/z", "60000 × 60000"),
        ("https://puzz.link/p?mines/0/5/", "5 × 0"),
        ("mines/256/256/\n" * 2000, "cells"),
        (FILE.replace("mines", "sudoku"), '"sudoku", not Minesweeper'),
        (FILE[:44], "cut off"),
        (FILE.replace(". 2 .", "2 .", 1), "line 6: the row should have 6 cells"),
        (FILE.replace("3 .", "é .", 1), "row 1, column 4"),
        ("pzprv3\nmines\n60000\n60000\n.", "60000 × 60000"),
        (BOARD_LINK[:-1], "cut off"),
        (BOARD_LINK + "0", "more cells than its 3 × 4"),
        (BOARD_LINK.replace("20g", "2zg"), "only 0 to 9 and a to v"),
        ("?b=6000060000&m=0", "60000 × 60000"),
        ("?b=256256&m=\n" * 2000, "cells"),
    ],
    ids=lambda value: value[-30:],
)
def test_what_is_refused_names_its_cause(text, cause):
    with pytest.raises(FormatError, match=cause):
        read(text)


@pytest.mark.parametrize(
    "text",
    [
        BOARD_LINK,
        BOARD_LINK + "&c=AbC-_",
        "https://davidnhill.github.io/JSMinesweeper/index.html?board=4x3x2&b=43&m=20g",
        "https://pttacgfans.github.io/Minesweeper-ZiNi-Calculator/?b=43&amp;m=20G",
        "b=43&m=20g",
        "?m=20g&b=43",
        f"Look at {BOARD_LINK}.",
        BOARD_LINK[:-1] + "\ng",
    ],
)
def test_a_board_link(text):
    assert (read(text).format.name, rows(text)) == ("board-link", ["...* .... ..*."])


@pytest.mark.parametrize(
    ("size", "shape"),
    [("1", (9, 9)), ("2", (16, 16)), ("3", (16, 30)), ("912", (12, 9)), ("1209", (9, 12))],
)
def test_the_sizes_of_board_links(size, shape):
    mines = np.random.default_rng(1).random(shape) < 0.2
    bits = "".join(map(str, mines.ravel().astype(int))) + "0000"
    digits = [np.base_repr(int(bits[at : at + 5], 2), 32) for at in range(0, mines.size, 5)]
    assert (read(f"?b={size}&m={''.join(digits)}").puzzles[0].board.mines == mines).all()


@pytest.mark.parametrize("text", [ADDRESS, FILE, BOARD_LINK])
def test_the_limit_on_puzzles_and_a_stop(monkeypatch, text):
    monkeypatch.setattr(limits, "_PUZZLES", limits._PUZZLES._replace(most=3))
    assert len(read(f"{text}\n" * 3).puzzles) == 3
    with pytest.raises(FormatError, match="at most 3 puzzles"):
        read(f"{text}\n" * 4)
    job = Job()
    job.stop()
    with pytest.raises(Stopped):
        read(text, job=job)


def test_a_file_has_only_so_much_work_for_proofs(monkeypatch):
    monkeypatch.setattr(grids, "_MOST_WORK", 10_000)
    reading = read(f"{ADDRESS}\n" * 30)
    assert [type(reading.puzzles[i]) for i in (0, -1)] == [MinePuzzle, PositionPuzzle]
    assert "too hard to check" in reading.notes[0]


def test_damaged_links_and_files():
    texts = [ADDRESS, OPEN_ADDRESS, FILE, FILE + 'info:{"author": "A\\u00e9"}', BOARD_LINK]
    assert survive((text.encode() for text in texts), 100) > 100


def test_what_is_read_is_written_as_it_was():
    for address in ADDRESS, OPEN_ADDRESS, "https://puzz.link/p?mines/9/5/zz1j":
        puzzles = read(address).puzzles
        assert exported(*puzzles) == (address + "\n", "")
        assert not losses(puzzles, "puzzlink")


def test_an_export_adds_the_clues_that_stand_in_for_the_total():
    with_more = 0
    for seed in range(12):
        board = generate((7, 8), 9, seed=seed)
        text, said = exported(MinePuzzle(board))
        back = read(text).puzzles[0].board
        assert (back.mines == board.mines).all() and back.clues[board.clues].all()
        added = int(back.clues.sum() - board.clues.sum())
        assert f"so {added} clue" in said if added else not said
        with_more += added > 0
    assert with_more > 5


def test_a_position_and_an_ordinary_board_are_exported_as_pencil_puzzles():
    position = read("1...", format="position", mines=1).puzzles
    assert rows(exported(*position)[0]) in (["o*o."], ["o*.o"], ["o*oo"])
    mines = np.array(random.Random(1).choices([True, False], [1, 5], k=480)).reshape(16, 30)
    board = MinePuzzle(MineBoard.from_mines(mines, tuple(np.argwhere(~mines)[0])))
    assert (read(exported(board)[0]).puzzles[0].board.mines == mines).all()
    assert losses([board], "puzzlink") == ["An ordinary board becomes a pencil puzzle."]


def test_a_mine_that_only_the_total_tells_of_is_not_exported():
    puzzles = [*read("12\n21").puzzles, *read("**.\n**.\n...").puzzles]
    with pytest.raises(UnmetError, match="Level 2: a mine touches only other mines"):
        exported(*puzzles)


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_python_turns_a_position_into_a_pencil_puzzle():
    (puzzle,) = studio.loads("Pattern\n3x2x2\n121\nHHH", pencil=True)
    assert (puzzle.board.cells.tolist(), puzzle.title) == ([[2, 2, 2], [1, 0, 1]], "Pattern")
    for text, cause in (
        ("2x2x1\n1H\nHH", "puzzle 1: several layouts fit the numbers: row 1, column 2"),
        ("2x2x2\n1H\nHH", "no layout"),
        ("12\n21", "no position"),
    ):
        with pytest.raises(studio.UnmetError, match=cause):
            studio.loads(text, pencil=True)


def test_typed_clues_are_a_pencil_puzzle_unless_they_look_like_a_game():
    text = CLUES.replace(" ", "\n")
    assert rows(text) == [SOLVED]
    assert {"format": "position"} in [other.options for other in read(text).alternatives]
    assert rows(text, format="position") == [CLUES]
    assert rows("121\n...\n2 mines") == ["121 ..."]
    assert rows(text.replace("...3", "..F3")) == [CLUES.replace("...3", "..F3")]


def test_holes_among_clues_are_not_taken_for_covered_cells():
    text = "5 5 3\n# - - - #\n- 2 - 1 -\n- 1 # - 1\n1 - 1 - -\n# - - 1 #"
    assert np.flatnonzero(~read(text).puzzles[0].board.solid).tolist() == [0, 4, 12, 20, 24]
    assert rows(text, signs="covered=-,flag=#")[0].startswith("F...F")


def test_published_puzzles_open_with_their_answers_and_survive_an_address(shared):
    cases = json.loads((shared / "mines/pencil-360.json").read_text("utf-8"))["data"].values()
    for index, case in enumerate(cases):
        (puzzle,) = read(case["problem"]).puzzles
        answer = [cell == "x" for cell in case["solution"].split()[2:]]
        assert puzzle.board.pencil and puzzle.board.mines.ravel().tolist() == answer
        assert (~puzzle.board.solid).sum() == case["problem"].count("#")
        if not (index % 10 or obstacle([puzzle], "puzzlink")):
            assert read(exported(puzzle)[0]).puzzles[0].board.mines.ravel().tolist() == answer
