"""Files of other programs, against what those programs and independent readers say they hold."""

import csv
import json

import pytest

from studio.board.grid import cells_of
from studio.files.errors import FormatError
from studio.files.storage import storage_of
from studio.files.writing import write_bytes
from studio.flood.rules import solves
from studio.mines.board import FLAGGED, PositionPuzzle
from studio.mines.playthrough import Playthrough
from tests.files.helpers import picture, pictures, read, read_file

MINES = ". . . * / . . . . / . . * ."


def test_minesweeper_files_hold_what_was_recorded(shared):
    folder = shared / "mines/files"
    for name, expected in json.loads((folder / "expected.json").read_text()).items():
        (puzzle,) = read((folder / name).read_bytes()).puzzles
        board = puzzle.board
        found = {"rows": board.rows, "cols": board.cols, "mines": board.total}
        if isinstance(puzzle, PositionPuzzle):
            found["flags"] = [list(cell) for cell in cells_of(board.cells == FLAGGED)]
        else:
            found["mine_positions"] = [list(cell) for cell in cells_of(board.mines)]
        if "result" in expected:
            score = Playthrough(board, puzzle.recording).score()
            found |= {"result": score.outcome.value, "time_ms": score.time_ms}
            found |= {key: getattr(score.clicks, key) for key in ("left", "right", "chords")}
        assert found == {key: expected[key] for key in found}, name


def test_tatham_mines_ids_are_read_and_written_as_the_real_program_does(shared):
    for case in map(json.loads, (shared / "mines/tatham.jsonl").read_text().splitlines()):
        for key, format in (("id", "tatham"), ("plain_id", "tatham-plain")):
            (puzzle,) = read(case[key]).puzzles
            assert picture(puzzle).replace(" ", "").split("/") == case["rows"]
            assert puzzle.board.start == (case["first_click"]["row"], case["first_click"]["col"])
            assert write_bytes([puzzle], format).decode() == case[key] + "\n"


def test_tatham_flood_ids_are_flooded_by_their_known_solutions(shared):
    path = shared / "flood/files/tatham-flood.txt"
    puzzles = read_file(path).puzzles
    with (shared / "flood/files/tatham-flood.optima.tsv").open() as table:
        for puzzle, case in zip(puzzles, csv.DictReader(table, delimiter="\t"), strict=True):
            board = puzzle.board
            assert f"{board.cols}x{board.rows}" == case["size"]
            assert (puzzle.limit, puzzle.solution) == (int(case["limit"]), None)
            assert solves(board, map(board.symbols.index, case["one_optimal_solution"]))
    assert write_bytes(puzzles, "tatham").split() == path.read_bytes().split()


def test_games_under_way(shared):
    folder = shared / "flood/files"
    (saved,) = read_file(folder / "tatham-solve-restart-undo.sav").puzzles
    assert (saved.history, saved.played, saved.limit) == ((3, 0, 1, 5, 3), 3, 21)
    assert len(saved.solution) == 21
    (icon,) = read_file(folder / "tatham-icon.sav").puzzles
    assert (icon.board.shape, icon.history, icon.played) == ((6, 6), (3, 2, 0, 5, 3), 5)
    first, second = read_file(folder / "colorfill-ids.txt").puzzles
    assert (len(first.history), first.played, second.board.shape) == (6, 4, (9, 16))
    written = write_bytes([first, second], "colorfill")
    assert written.split() == (folder / "colorfill-ids.txt").read_bytes().split()


@pytest.mark.parametrize(
    ("name", "count", "side", "start"),
    [
        ("pc19.txt", 1000, 14, (0, 0)),
        ("b10c35.txt", 1000, 10, (0, 0)),
        ("b24c4.txt", 1000, 24, (0, 0)),
        ("floodtest.txt", 1000, 19, (9, 9)),
        ("files/tatham-copy.txt", 1, 12, (0, 0)),
    ],
)
def test_board_sets_hold_the_characters_of_their_files(shared, name, count, side, start):
    path = shared / "flood" / name
    puzzles = read_file(path).puzzles
    assert len(puzzles) == count
    assert {(puzzle.board.shape, puzzle.board.start) for puzzle in puzzles} == {
        ((side, side), start)
    }
    cells = "".join(map(picture, puzzles)).replace(" ", "").replace("/", "")
    assert cells == "".join(path.read_text().split())


def test_counted_formats_hold_the_words_of_their_files(shared):
    for path in (shared / "flood/99problems").iterdir():
        (puzzle,) = read_file(path).puzzles
        rows, cols, _, *cells, optimum = path.read_text().split()
        assert picture(puzzle).replace("/ ", "").split() == cells
        assert (puzzle.board.shape, puzzle.limit) == ((int(rows), int(cols)), int(optimum))
    for path in (shared / "flood/files").glob("puchert-*"):
        assert (
            picture(read_file(path).puzzles[0]).replace("/ ", "").split()
            == path.read_text().split()[4:]
        )
    judge = shared / "flood/poj.txt"
    assert write_bytes(read_file(judge).puzzles, "judge").split() == judge.read_bytes().split()


@pytest.mark.parametrize(
    ("text", "expected", "start"),
    [
        (";ColorFill;3;2;3;-1;121332;0;1;", "1 2 1 / 3 3 2", (0, 0)),
        ("; ColorFill; 3;2;3;-4;121\n332;0;2", "1 2 1 / 3 3 2", (1, 2)),
        (";ColorFill;3;2;3;1;121332;0;2;", "1 2 1 / 3 3 2", (0, 1)),
        ("2 3\n1 2\nred blue red\ngreen green blue", "red blue red / green green blue", (1, 2)),
        ("# R\n2 3 3\n1 2 1 3 3 2\n3", "1 2 1 / 3 3 2", (0, 0)),
        ("2 4 3\n1 2 1 1\n3 3 2 2", "1 2 1 1 / 3 3 2 2", (0, 0)),
        ("3x2c3m0:010221,3", "0 1 0 / 2 2 1", (0, 0)),
        ("2:0110,", "0 1 / 1 0", (0, 0)),
        ("Try this:\n３ｘ２：０１０２２１，３", "0 1 0 / 2 2 1", (0, 0)),
        ("flood.html#3x2%3A010221%2C3", "0 1 0 / 2 2 1", (0, 0)),
        ("4x3:1,0,u102", MINES, (0, 1)),
        ("4x3:0,0,m6A4", MINES, (0, 0)),
        (bytes.fromhex("0403000203000202"), MINES, None),
        ("04 03 00 02 03 00 02 02", MINES, None),
        (
            b"*rmv\0\2" + bytes(7) + b"\1\0\1" + bytes(20) + bytes.fromhex("0403000203000202"),
            MINES,
            None,
        ),
        ("4x3x2\r\n001H\r\n012H\r\n01FH", "0 0 1 . / 0 1 2 . / 0 1 F .", None),
        ("|| 1️⃣ || || 💣 ||\n1️⃣ || :one: ||", ". * / . .", (1, 0)),
    ],
)
def test_examples_that_are_not_square(text, expected, start):
    (puzzle,) = read(text).puzzles
    assert (picture(puzzle), puzzle.board.start) == (expected, start)


def test_colorfill_steps_are_ranks_and_idle_ones_are_dropped():
    reading = read(";ColorFill;3;2;6;-1;161336;2;1123;")
    (puzzle,) = reading.puzzles
    assert ([puzzle.board.symbols[move] for move in puzzle.history], puzzle.played) == (
        ["3", "6"],
        1,
    )
    assert "flood nothing" in reading.notes[0]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("12x12c6m5#967543368167853", "seed"),
        ("12x12c6m5", "seed"),
        ("flood.html#12x12c6m5%23967543368167853", "seed"),
        ("9x9:r10,u,abcdef", "after the first click"),
        ("3x2:01022,3", "5 cells do not"),
        ("3x2:010221", "cut off"),
        ("9x9:1,3,m962ca836", "cut off"),
        (";ColorFill;3;2;3;-1;161336;2;136;", "moves do not fit"),
        ("ps3:AAAA", "newer"),
    ],
)
def test_codes_without_a_board(text, cause):
    with pytest.raises(FormatError, match=f"line 1: .*{cause}"):
        read(text)


def test_exact_outputs():
    puzzles = read("3 4\n...*\n....\n..*.\n1 2\n*.\n0 0\n").puzzles
    assert write_bytes(puzzles, "uva") == b"Field #1:\n001*\n0122\n01*1\n\nField #2:\n*1\n"
    assert write_bytes(puzzles, "mbf") == bytes.fromhex("0403000203000202")
    started = read("..*\n...", start=(0, 0)).puzzles
    assert write_bytes(started, "discord").decode().splitlines() == [
        ":zero:||:one:||||:boom:||",
        "||:zero:||||:one:||||:one:||",
    ]
    assert pictures(write_bytes(started, "mine")) == ["0 1 . / 0 1 ."]


def test_inputs_that_were_misread_are_read_as_meant_or_refused(shared):
    folder = shared / "faults/text"
    for name, meant in json.loads((folder / "expected.json").read_text()).items():
        try:
            reading = read_file(folder / name)
        except FormatError as error:
            assert not meant["must_read"] and "is not a color" not in str(error)
            continue
        (puzzle,) = reading.puzzles
        board, rows = puzzle.board, [row.replace("#", "_") for row in meant["rows"]]
        if puzzle.kind.name == "pencil":
            assert meant["kind"] == "pencil" or {"format": "position"} in (
                other.options for other in reading.alternatives
            )
            puzzle = PositionPuzzle(board.position(board.clues))
        assert puzzle.game == meant["game"], name
        assert storage_of(puzzle).grid_rows(puzzle) == rows, name
        if "solution" in meant:
            assert board.mines.tolist() == [[c == "*" for c in row] for row in meant["solution"]]
        if "mines" in meant:
            assert meant["mines"] == (None if reading.total_guessed else board.total), name
        if "start" in meant:
            assert [index + 1 for index in board.start] == meant["start"]
        assert puzzle.kind.limit(puzzle) == meant.get("limit")
