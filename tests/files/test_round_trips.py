"""What is written reads back the same, or the export warns that it will not."""

import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import Phase, assume, given, settings
from hypothesis import strategies as st

from studio.base.errors import UnmetError
from studio.board.kind import KINDS
from studio.board.puzzle import PackDetails
from studio.files.errors import FormatError
from studio.files.registry import FORMATS, format_for_path
from studio.files.writing import losses, obstacle, share_code, tatham_link, write_bytes
from studio.flood.board import FloodBoard, FloodPuzzle
from studio.flood.rules import solves
from studio.mines.board import (
    COVERED,
    FLAGGED,
    HOLE,
    MineBoard,
    MinePuzzle,
    Position,
    PositionPuzzle,
)
from studio.mines.recording import Event, Input, Recording
from tests.files.helpers import (
    any_puzzles,
    flood_puzzles,
    mine_puzzles,
    pattern,
    picture,
    position_puzzles,
    read,
    read_file,
    shapes,
)

VERSION_1 = Path(__file__).with_name("version-1.puzzle")
# The cells come from a seed, which leaves nothing worth shrinking.
few = settings(max_examples=20, phases=[Phase.generate])


@pytest.fixture(autouse=True)
def no_time_to_solve(monkeypatch):
    monkeypatch.setattr("studio.files.web.levels.PACK_SECONDS", 0)


def writing(kind):
    return [
        name
        for name, entry in FORMATS.items()
        if entry.writable and kind in (entry.kinds or KINDS) and not entry.drawing
    ]


@few
@given(st.lists(any_puzzles, min_size=1, max_size=3), st.text(max_size=9))
def test_the_studios_own_file_keeps_everything(puzzles, title):
    data = write_bytes(puzzles, "puzzle", PackDetails(title))
    reading = read(data)
    assert (reading.puzzles, reading.title, reading.notes) == (tuple(puzzles), title, ())
    assert read(json.dumps(json.loads(data), sort_keys=True)).puzzles == reading.puzzles


@settings(few, max_examples=50)
@given(any_puzzles)
def test_a_share_code_keeps_everything(puzzle):
    code = share_code(puzzle)
    assert read(code).puzzles == (puzzle,)
    assert read(f"Try this one: {code[:9]}\r\n{code[9:]}\n").puzzles == (puzzle,)


@pytest.mark.parametrize("words", ["enjoy", "HARD", "(hard!)", "- have fun", "Level 3", "试试"])
def test_a_code_may_be_followed_by_words(words):
    (puzzle,) = read("121\n332").puzzles
    for code in share_code(puzzle), write_bytes([puzzle], "colorfill").decode().strip():
        reading = read(f"{code} {words}\nthanks")
        assert reading.puzzles == (puzzle,)
        assert words in reading.notes[0] and "thanks" in reading.notes[1]


def degenerate(rng, kind):
    """A puzzle of a few cells and signs, which says little about its kind."""
    shape = rng.integers(1, 5, 2)
    holes, mines, opened, flags = (rng.random(shape) < rng.choice([0, 0.4, 1]) for _ in range(4))
    holes[0, 0] = False
    title = str(rng.choice(["", "", "1", "a b", "Mines: 3"]))
    if kind == "flood":
        symbols = tuple(rng.choice(["xF", "01", "19", "12"]))
        return FloodPuzzle(FloodBoard(np.where(holes, -1, mines), symbols=symbols), title)
    board = MineBoard(np.where(holes, HOLE, mines))
    if kind == "mines":
        return MinePuzzle(board, title)
    cells = np.where((opened & ~mines) | holes, board.counts, np.where(flags, FLAGGED, COVERED))
    return PositionPuzzle(Position(cells, total=board.total), title)


@pytest.mark.parametrize("name", ["grid", "csv"])
@pytest.mark.parametrize("kind", ["flood", "mines", "position"])
def test_degenerate_puzzles_read_back_as_their_kind(name, kind):
    rng = np.random.default_rng(1)
    for _ in range(150):
        puzzle = degenerate(rng, kind)
        (back,) = read(written := write_bytes([puzzle], name)).puzzles
        # Clues that allow only one layout are a pencil puzzle.
        board = back.board.position(back.board.clues) if back.kind.name == "pencil" else back.board
        assert (type(board), back.title) == (type(puzzle.board), puzzle.title), written
        assert pattern(board) == pattern(puzzle.board), written


@pytest.mark.parametrize("name", ["grid", "csv"])
def test_packs_read_back_whatever_their_labels_and_titles(name):
    rng = np.random.default_rng(2)
    alphabets = ["1234", "0123", "abcd", "RGBY", "FPxH", "9x0o", "甲乙丙丁", "🟥🟦🟩🟨"]
    alphabets += [("red", "blue", "pink", "gray"), ("cat", "dog", "eel", "fox")]
    titles = ["", "", "100", "1-2-1", "bad", "10 mines", "2027-01-04"]

    def level():
        symbols = tuple(alphabets[rng.integers(len(alphabets))])
        board = FloodBoard(rng.integers(0, 4, rng.integers(1, 5, 2)), symbols=symbols)
        return FloodPuzzle(board, str(rng.choice(titles)))

    for _ in range(150):
        pack = [level() for _ in range(rng.integers(1, 4))]
        back = read(written := write_bytes(pack, name)).puzzles
        assert [(pattern(p.board), p.title) for p in back] == [
            (pattern(p.board), p.title) for p in pack
        ], written


def test_a_row_that_looks_like_a_date_is_a_row():
    text = "0000.0.11\n..0..0...\n.1.......\n"
    assert read(text, format="position").puzzles[0].board.shape == (3, 9)
    assert read("2027.1.11\n" + text, format="position").puzzles[0].board.shape == (3, 9)


def test_only_a_grid_that_could_be_another_kind_names_its_own():
    assert write_bytes(read("1..\n...", mines=1).puzzles, "grid") == b"1..\n...\n"
    assert write_bytes(read("1.\n11", mines=1, format="position").puzzles, "grid") == (
        b"# kind: position\n1.\n11\n"
    )
    (edited,) = read("# kind: position,\nMy game,\n1,.\n1,1\nMines: 1").puzzles
    assert (picture(edited), edited.title, edited.board.total) == ("1 . / 1 1", "My game", 1)


def test_a_share_code_is_short_and_notices_damage():
    cells = np.random.default_rng(1).integers(0, 6, (14, 14))
    code = share_code(FloodPuzzle(FloodBoard(cells)))
    assert len(code) <= 100
    for damaged in (code[:-4], code[:30] + code[30:].swapcase()):
        with pytest.raises(FormatError, match="damaged or cut off"):
            read(damaged)


@pytest.mark.parametrize("name", writing("flood"))
@few
@given(st.data())
def test_flood_formats(name, data):
    entry = FORMATS[name]
    fitting = shapes.map(lambda shape: entry.shape or ((shape[0],) * 2 if entry.square else shape))
    boards = flood_puzzles(fitting, entry.colors, extras=False)
    boards = boards.filter(lambda puzzle: puzzle.board.cells.size > 1 or name != "tatham")
    puzzles = data.draw(st.lists(boards, min_size=1, max_size=3 if entry.many else 1))
    written = write_bytes(puzzles, name)
    expected = [pattern(puzzle.board) for puzzle in puzzles]
    chosen = read(written, format=name, game="flood")
    assert [pattern(puzzle.board) for puzzle in chosen.puzzles] == expected
    if all(min(puzzle.board.shape) > 5 for puzzle in puzzles):
        assert read(written, game="flood").puzzles == chosen.puzzles


# These take only some boards, or only positions or games, and have tests of their own.
_CHOOSY = ("mine", "evf", "rawvf", "tatham", "tatham-plain", "puzzlink")


@pytest.mark.parametrize("name", [name for name in writing("mines") if name not in _CHOOSY])
@few
@given(st.data())
def test_mine_formats(name, data):
    most = 3 if FORMATS[name].many else 1
    puzzles = data.draw(st.lists(mine_puzzles(extras=False), min_size=1, max_size=most))
    written = write_bytes(puzzles, name)
    chosen = read(written, format=name, game="mines").puzzles
    assert list(map(picture, chosen)) == list(map(picture, puzzles))
    if not losses(puzzles, name):
        assert [puzzle.board for puzzle in chosen] == [puzzle.board for puzzle in puzzles]
    if all(min(puzzle.board.shape) > 5 for puzzle in puzzles):
        assert read(written, game="mines").puzzles == chosen


@few
@given(position_puzzles())
def test_positions(puzzle):
    assert read(write_bytes([puzzle], "mine")).puzzles == (puzzle,)


@pytest.mark.parametrize("name", writing("flood"))
@few
@given(flood_puzzles(most_colors=6))
def test_whatever_changes_is_warned_of(name, puzzle):
    if obstacle([puzzle], name):
        with pytest.raises(UnmetError):
            write_bytes([puzzle], name)
        return
    (back,) = read(write_bytes([puzzle], name), format=name, game="flood").puzzles
    warnings = " ".join(losses([puzzle], name))
    assert pattern(back.board) == pattern(puzzle.board) or "Holes" in warnings
    assert back.board.start == puzzle.board.start or "start cell is not" in warnings
    assert back.limit == puzzle.limit or "limit" in warnings or not puzzle.limit
    assert (back.board.locks is None) == (puzzle.board.locks is None) or "Locked" in warnings


def test_a_plain_board_loses_nothing():
    puzzles = read("123456\n" * 6).puzzles
    assert {name: losses(puzzles, name) for name in writing("flood") if name != "floodtest"} == {
        name: [] for name in writing("flood") if name != "floodtest"
    }


@pytest.mark.parametrize(
    ("text", "name", "cause"),
    [
        ("121\n332", "lines", "only square"),
        ("123\n456\n789", "judge", "at most 6 colors"),
        ("121\n332", "mbf", "kind of puzzle"),
        ("*" + " ." * 255, "mbf", "1 × 256"),
        ("..*", "avf", "not written"),
        ("1x1:0,0", "tatham", "fewer than 2 cells"),
    ],
)
def test_what_a_format_cannot_hold_is_refused(text, name, cause):
    assert cause in obstacle(read(text).puzzles, name)


@pytest.mark.parametrize("name", ["tatham", "tatham-plain"])
@few
@given(st.lists(mine_puzzles(extras=False), min_size=1, max_size=3))
def test_tatham_mines_ids(name, puzzles):
    written = write_bytes(puzzles, name)
    assert read(written).puzzles == read(written, format=name).puzzles == tuple(puzzles)
    assert bool(losses(puzzles, name)) == any(puzzle.board.cells.size < 10 for puzzle in puzzles)


def test_the_smallest_boards_that_tathams_games_take():
    """Debian's build of 2023 takes each of these, and no ID with fewer cells."""
    assert write_bytes(read("1x2:01,1").puzzles, "tatham") == b"1x2:01,1\n"
    nine, ten = (read("*" + "." * safe).puzzles for safe in (8, 9))
    assert write_bytes(nine, "tatham-plain") == b"9x1:u800\n"
    assert "fewer than 10" in losses(nine, "tatham")[0] and not losses(ten, "tatham")


@few
@given(flood_puzzles(most_colors=10, extras=False) | mine_puzzles(extras=False))
def test_tatham_links_read_back(puzzle):
    assume(puzzle.board.cells.size > 8)
    link = tatham_link(puzzle)
    assert f"/puzzles/js/{puzzle.game}.html#" in link
    (back,) = read(link).puzzles
    assert (pattern(back.board), back.board.start) == (pattern(puzzle.board), puzzle.board.start)


def test_titles_stay_text_in_a_spreadsheet():
    puzzle = replace(read("12\n21").puzzles[0], title='=SUM(1,"2")\n+3')
    written = write_bytes([puzzle], "csv")
    assert written == b'"# =SUM(1,""2"") +3"\n1,2\n2,1\n'
    assert read(written).puzzles[0].title == '=SUM(1,"2") +3'


def test_extensions_in_any_case():
    names = [format_for_path(path).name for path in ("a.PUZZLE", "b.Txt", "c.CSV", "d.abf")]
    assert names == ["puzzle", "grid", "csv", "mbf"]


def test_a_version_1_file_and_code_open_forever():
    reading = read_file(VERSION_1)
    flood, mines, position = reading.puzzles
    assert reading.title == "Every field 全部"
    assert (flood.title, picture(flood)) == ("Shape", "red blue _ / teal teal blue")
    assert (flood.board.start, flood.board.palette[2]) == ((0, 1), "#008080")
    assert flood.board.locked.tolist() == [[True, False, False], [False, False, False]]
    assert (flood.solution, flood.limit, flood.history, flood.played) == ((0, 2, 1), 4, (2, 0), 1)
    assert solves(flood.board, flood.solution)
    assert (picture(mines), mines.board.start) == ("o . * / . . .", (1, 0))
    events = (Event(-5, Input.MOVE, None), Event(0, Input.OPEN, (1, 2)))
    assert mines.recording == Recording(events, question_marks=True, left_chord=True)
    assert (picture(position), position.board.total) == ("1 F . / . . .", 2)
    code = (
        "ps1:w2Nk+s-CwMh9EsZXCs5ILEhV0lEqrsxNys8B21IENFBHKSmnFCRekgq0MVYHxfy0NAMgAEoqg+i0NAjLA"
        "ghBKpEsNTQ2AspBXWOig+RuY0OgBMzxhjoILyrr6QFl9IBkLAA+7DQ"
    )
    assert read(code).puzzles == (flood,)


def test_a_newer_version_is_refused_whatever_it_holds():
    for text in (
        '{"format": "puzzle-studio", "version": 3, "puzzles": [{"game": "sokoban"}]}',
        '{"format": "puzzle-studio", "puzzles": {"a": 1}, "version": 3}',
        '{"format": "puzzle-studio", "version": 3}',
    ):
        with pytest.raises(FormatError, match=r"newer Puzzle Studio .* version 3"):
            read(text)


def test_a_stored_solution_that_does_not_flood_is_dropped():
    reading = read(VERSION_1.read_text("utf-8").replace('"132"', '"13"'))
    assert reading.puzzles[0].solution is None
    assert "does not flood" in reading.notes[0]


def test_another_start_drops_the_moves():
    text = write_bytes(read_file(VERSION_1).puzzles[:1], "puzzle")
    (moved,) = read(text, start=(1, 0)).puzzles
    assert (moved.solution, moved.history, moved.title) == (None, (), "Shape")


@pytest.mark.parametrize("name", ["grid", "csv", "counts", "bits"])
@pytest.mark.parametrize("title", ["می\u200cخواهم", "👩\u200d🔧 \U0001fa77", "第一关\u3000入门"])
def test_a_title_is_written_as_typed(name, title):
    puzzle = replace(read("*..\n...").puzzles[0], title=title)
    written = write_bytes([puzzle], name)
    assert title in written.decode()
    assert read(written, format=name).puzzles == (puzzle,)


def test_a_csv_has_the_mark_that_excel_needs_unless_it_is_ascii():
    assert write_bytes(read("红绿\n绿蓝").puzzles, "csv").decode() == "\ufeff红,绿\n绿,蓝\n"
    assert write_bytes(read("12\n23").puzzles, "csv") == b"1,2\n2,3\n"


@pytest.mark.parametrize("name", ["puzzle", "code"])
@pytest.mark.parametrize("value", ["Spring cup", True, 3, None, [[1]]])
def test_no_unknown_key_spoils_a_puzzle_of_another_kind(name, value):
    kinds = read_file(VERSION_1).puzzles
    pencil = MinePuzzle(replace(kinds[1].board, pencil=True))
    keys = {"total_assumed", "standing"}
    for puzzle in (*kinds, pencil):
        keys.update(json.loads(write_bytes([puzzle], "puzzle"))["puzzles"][0])
    unknown = json.dumps(dict.fromkeys(sorted(keys - {"title", "note"}), value))
    for puzzle in (*kinds, *(each.unplayed() for each in kinds), pencil):
        (back,) = read(write_bytes([replace(puzzle, unknown=unknown)], name)).puzzles
        assert replace(back, unknown="") == puzzle
        assert list(json.loads(back.unknown).values()) == list(json.loads(unknown).values())


@pytest.mark.parametrize(
    "wrap",
    [
        "```json\n{}\n```".format,
        "// my pack\n{}".format,
        "Here it is:\n\n```\n{}```\nHave fun!".format,
        lambda text: "".join(f"> {line}\n" for line in text.splitlines()),
        lambda text: json.dumps(json.loads(text) | {"about": "Long. " * 2000}, sort_keys=True),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("utf-8-sig"),
    ],
)
def test_a_puzzle_file_is_one_however_it_arrives(wrap):
    reading = read(wrap(VERSION_1.read_text("utf-8")))
    assert (reading.format.name, reading.puzzles) == ("puzzle", read_file(VERSION_1).puzzles)


def test_a_puzzle_file_in_another_encoding_is_told_so():
    with pytest.raises(FormatError, match=r"line 4: a \.puzzle file must be saved as UTF-8"):
        read(VERSION_1.read_text("utf-8").encode("gbk"))
